//! Finds the modules of any file that holds PTX: a PTX text, a [binary](crate::binary), or a `cuobjdump -ptx` listing.
//!
//! [`modules`] is the short way, and fails if any part of the file is damaged. [`File`] also gives the intact modules
//! of a damaged file, beside its errors. Both take a [`Selection`], and neither reads a module until it is asked to.

// `file` decides which modules a file offers, `selection` which of them are wanted, and `source` reads one.
// `folder` lists the files that a folder stands for.

mod error;
mod file;
mod folder;
mod selection;
mod source;

use std::path::Path;

pub use error::{Error, ErrorKind};
pub use file::{File, is_binary};
pub use folder::{ptx_files, spec_files};
pub use selection::{ParseTargetError, Selection, TargetName};
pub use source::{ModuleSource, read_file, read_stream};

/// The modules of the file at `path` that `selection` chooses, in the order of their numbers. There is at least one.
///
/// The file's first bytes decide how it is read, and not its name.
///
/// ```
/// use ptx_instr::load::{self, Selection};
///
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/binaries/lz4.fatbin");
/// let mut selection = Selection::default();
/// selection.targets.push("sm_90a".parse()?);
/// let sources = load::modules(path, &selection)?;
/// assert!(sources[0].name().ends_with("lz4.fatbin#2(sm_90a)"));
///
/// let module = ptx_instr::parse(sources[0].read()?)?;
/// assert_eq!(module.kernels().next().unwrap().name, "fill");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file cannot be read, is damaged, holds no PTX, or has no module that `selection` chooses.
pub fn modules(path: impl AsRef<Path>, selection: &Selection) -> Result<Vec<ModuleSource>, Error> {
    let file = File::open(path, selection)?;
    match file.errors().first() {
        Some(error) => Err(error.clone()),
        None => Ok(file.into_modules()),
    }
}
