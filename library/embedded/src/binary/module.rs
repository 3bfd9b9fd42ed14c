//! [`EmbeddedModule`], the handle by which one module of a binary is read.

use std::fmt;
use std::sync::Arc;

use super::Error;
use super::contents::Found;
use super::payload::Payload;
use super::storage::Storage;

/// A PTX module in a [`Binary`](super::Binary), not yet read. It can outlive the `Binary`, and go to another thread.
#[derive(Clone)]
pub struct EmbeddedModule {
    number: usize,
    arch: String,
    member: Option<Arc<str>>,
    payload: Payload,
    storage: Arc<Storage>,
    /// The index of its container in the binary.
    pub(super) container: usize,
}

impl EmbeddedModule {
    pub(super) fn new(number: usize, found: Found, storage: Arc<Storage>) -> Self {
        let Found { arch, member, payload, container } = found;
        Self { number, arch: arch.to_string(), member, payload, storage, container }
    }

    /// Its number in the file, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The target that the binary files the module under: `sm_`, a number, and perhaps `a` or `f`.
    pub fn arch(&self) -> &str {
        &self.arch
    }

    /// The member of a static archive that holds it. The name is safe to print, but not to use as a path.
    pub fn member(&self) -> Option<&str> {
        self.member.as_deref()
    }

    /// The size that the file declares for its text. That includes a few bytes of padding.
    pub fn size(&self) -> u64 {
        self.payload.size()
    }

    /// Reads and decompresses its text.
    ///
    /// # Errors
    /// If it is damaged, obfuscated or too large, or the file can no longer be read.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        self.payload.read_text(&self.storage)
    }
}

impl fmt::Debug for EmbeddedModule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("EmbeddedModule");
        fields.field("number", &self.number).field("arch", &self.arch).field("member", &self.member);
        fields.finish_non_exhaustive()
    }
}
