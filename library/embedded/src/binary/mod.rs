//! Finds the PTX in fatbins, ELF and PE files, static archives and `cuobjdump -ptx` listings.
//!
//! [`Binary::open`] reads the headers of fatbins, and searches a program's other data once. Each [`EmbeddedModule`]
//! is then read and decompressed when it is asked for, on any thread, so memory follows the modules in use.

// A reader for each format adds what it finds to `contents`: `fatbin` with its `entry` headers, `objects` for ELF and
// PE, `archive`, `listing`, and `data`, which searches anywhere for fatbins, `cubin`s and PTX `text`. Later, a `module`
// reads its `payload` from the `storage`. `unread` finds the code that a choice of modules misses.

mod archive;
mod contents;
mod cubin;
mod data;
mod entry;
mod error;
mod fatbin;
mod listing;
mod module;
mod objects;
mod payload;
mod storage;
mod text;
mod unread;

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::Arc;

pub use contents::{CodeKind, OtherCode};
use contents::{Container, Contents};
pub use error::{Error, ErrorKind};
pub use module::EmbeddedModule;
use storage::Storage;
pub use unread::UnreadCode;

/// The most bytes that one module may have, or the modules that `nvcc --concat` has compressed together.
pub const MAX_MODULE_BYTES: u64 = 1 << 30;
/// After so many damaged places, the rest of a file is not searched.
pub const MAX_ERRORS: usize = 100;

/// What a file is, by its first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One or more fatbin containers, as `nvcc -fatbin` writes them.
    Fatbin,
    /// An ELF executable, library or object. A cubin is one too.
    Elf,
    /// A Windows executable, library or object.
    Pe,
    /// A static archive.
    Archive,
    /// The output of `cuobjdump -ptx`.
    Listing,
}

impl Format {
    /// How many of a file's first bytes [`of`](Self::of) looks at.
    pub const PREFIX_BYTES: usize = 4096;

    /// The format of the file that begins with `bytes`. `None` for any other file, such as plain PTX.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x50, 0xED, 0x55, 0xBA, ..] => Some(Self::Fatbin),
            [0x7F, b'E', b'L', b'F', ..] => Some(Self::Elf),
            // A PE image; a COFF object for x86-64, ARM64 or x86; and an object compiled with `/bigobj`.
            [b'M', b'Z', ..] | [0x64, 0x86 | 0xAA, ..] | [0x4C, 0x01, ..] | [0, 0, 0xFF, 0xFF, 2, 0, ..] => {
                Some(Self::Pe)
            }
            _ if bytes.starts_with(b"!<arch>\n") || bytes.starts_with(b"!<thin>\n") => Some(Self::Archive),
            _ if listing::is_start(&bytes[..bytes.len().min(Self::PREFIX_BYTES)]) => Some(Self::Listing),
            _ => None,
        }
    }
}

/// The device code that a file holds.
///
/// Damage in one place does not hide what is elsewhere, so look at [`errors`](Self::errors) too.
///
/// ```
/// # use ptx_instr_embedded as ptx_instr;
/// use ptx_instr::binary::Binary;
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/binaries/lz4.fatbin");
/// let binary = Binary::open(path)?;
/// assert!(binary.errors().is_empty());
/// let module = &binary.modules()[1];
/// assert_eq!((module.number(), module.arch()), (2, "sm_90a"));
/// assert!(String::from_utf8(module.read()?)?.contains(".target sm_90a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Binary {
    format: Format,
    /// All modules. The unlinked ones come last.
    modules: Vec<EmbeddedModule>,
    first_unlinked: usize,
    other_code: Vec<OtherCode>,
    errors: Vec<Error>,
    containers: Vec<Container>,
    storage: Arc<Storage>,
}

impl Binary {
    /// Lists what the file at `path` holds. The file stays open while the result or one of its modules lives.
    ///
    /// # Errors
    /// If it cannot be read, or has no [`Format`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::list(Storage::of_file(File::open(path)?)?)
    }

    /// As [`open`](Self::open), for any reader, such as a [`Cursor`](std::io::Cursor) over bytes. The reader is read
    /// from its start.
    ///
    /// # Errors
    /// If it cannot be read, or has no [`Format`].
    pub fn new(reader: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        Self::list(Storage::of_reader(reader)?)
    }

    fn list(storage: Storage) -> Result<Self, Error> {
        let whole = 0..storage.len();
        let Some(format) = storage.format_of(&whole)? else {
            let message = "it is not a fatbin, ELF or PE file, static archive or cuobjdump listing";
            return Err(Error::new(ErrorKind::UnknownFormat, message));
        };
        let storage = Arc::new(if format == Format::Listing { listing::decoded(storage)? } else { storage });
        let mut contents = Contents::default();
        match format {
            Format::Fatbin => fatbin::list_section(&storage, whole, &mut contents)?,
            Format::Elf | Format::Pe => objects::list(&storage, whole, &mut contents)?,
            Format::Archive => archive::list(&storage, &mut contents)?,
            Format::Listing => listing::list(&storage, &mut contents)?,
        }
        contents.add_debug_ptx(&storage);
        let Contents { modules, in_data, unlinked, containers, errors, .. } = contents;
        let first_unlinked = modules.len() + in_data.len();
        let found = modules.into_iter().chain(in_data).chain(unlinked);
        let modules = (1..).zip(found).map(|(number, it)| EmbeddedModule::new(number, it, storage.clone())).collect();
        let other_code = OtherCode::of(containers.iter().flat_map(|container| &container.entries));
        Ok(Self { format, modules, first_unlinked, other_code, errors, containers, storage })
    }

    /// What kind of file it is.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The PTX modules, first those that `cuobjdump -xptx all` finds, in its order.
    ///
    /// Then come the modules among a program's other data, and those in the debug information of cubins.
    pub fn modules(&self) -> &[EmbeddedModule] {
        &self.modules[..self.first_unlinked]
    }

    /// The modules that went into device linking (`nvcc -rdc`), which a file keeps apart from its
    /// [`modules`](Self::modules). `cuobjdump -all` adds them. Where they are a file's only PTX, they are its
    /// `modules`.
    pub fn unlinked_modules(&self) -> &[EmbeddedModule] {
        &self.modules[self.first_unlinked..]
    }

    /// The device code that is not PTX: each kind once for each target, sorted.
    pub fn other_code(&self) -> &[OtherCode] {
        &self.other_code
    }

    /// The places where the file is damaged, so that modules may be missing.
    ///
    /// What is wrong inside a module comes out when it is [read](EmbeddedModule::read).
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }
}

impl fmt::Debug for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Binary");
        fields.field("format", &self.format).field("modules", &self.modules).field("other_code", &self.other_code);
        fields.field("errors", &self.errors).finish_non_exhaustive()
    }
}
