//! What a search through a file has found so far.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::payload::Payload;
use super::{Error, MAX_ERRORS};

const LONGEST_MEMBER_NAME: usize = 255;

/// Device code that is not PTX.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherCode {
    kind: CodeKind,
    arch: String,
}

/// The kind of [`OtherCode`]. It prints as a user would call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CodeKind {
    /// A cubin.
    Machine,
    /// NVVM IR for link-time optimisation.
    LtoIr,
    /// Tile IR.
    TileIr,
    /// A kind of entry that this crate does not know.
    Unknown,
}

/// An architecture. Made of a number and a known suffix, it is safe in a path.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arch {
    pub(super) number: u32,
    pub(super) suffix: &'static str,
}

/// A module that has no number yet.
pub(super) struct Found {
    pub(super) arch: Arch,
    pub(super) member: Option<Arc<str>>,
    pub(super) payload: Payload,
}

#[derive(Default)]
pub(super) struct Contents {
    pub(super) modules: Vec<Found>,
    pub(super) unlinked: Vec<Found>,
    pub(super) other_code: BTreeSet<(CodeKind, Arch)>,
    pub(super) errors: Vec<Error>,
    /// The archive's member that is being searched.
    member: Option<Arc<str>>,
}

impl Contents {
    pub(super) fn enter_member(&mut self, name: &[u8]) {
        let name = String::from_utf8_lossy(&name[..name.len().min(LONGEST_MEMBER_NAME)]);
        let is_plain = |character: char| character.is_alphanumeric() || matches!(character, ' '..='~');
        let shown = name.chars().map(|it| if is_plain(it) { it } else { char::REPLACEMENT_CHARACTER });
        self.member = Some(shown.collect::<String>().into());
    }

    pub(super) fn leave_member(&mut self) {
        self.member = None;
    }

    pub(super) fn add_module(&mut self, arch: Arch, payload: Payload) {
        self.modules.push(Found { arch, member: self.member.clone(), payload });
    }

    pub(super) fn add_other(&mut self, kind: CodeKind, arch: Arch) {
        self.other_code.insert((kind, arch));
    }

    pub(super) fn add_damage(&mut self, message: impl fmt::Display) {
        if self.has_given_up() {
            return;
        }
        self.errors.push(Error::damaged(match &self.member {
            Some(member) => format!("in the member {member}, {message}"),
            None => message.to_string(),
        }));
        if self.has_given_up() {
            self.errors.push(Error::damaged(format!("after {MAX_ERRORS} damaged places, the rest was not searched")));
        }
    }

    pub(super) fn has_code(&self) -> bool {
        !self.modules.is_empty() || !self.other_code.is_empty()
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }
}

impl OtherCode {
    pub(super) fn new((kind, arch): (CodeKind, Arch)) -> Self {
        Self { kind, arch: arch.to_string() }
    }

    /// What it is.
    pub fn kind(&self) -> CodeKind {
        self.kind
    }

    /// The architecture that it is for, such as `sm_90a`.
    pub fn arch(&self) -> &str {
        &self.arch
    }
}

impl fmt::Display for CodeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Machine => "machine code",
            Self::LtoIr => "LTO IR",
            Self::TileIr => "Tile IR",
            Self::Unknown => "code of an unknown kind",
        })
    }
}

impl fmt::Display for Arch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sm_{}{}", self.number, self.suffix)
    }
}
