//! What the Python package shares with the commands. It is no API: the two are built together.

use std::path::Path;

use ptx_instr::diff::Diff;

use crate::io::arguments::Selection;
pub use crate::io::arguments::parse_arch;
pub use crate::io::input::Input;
use crate::io::modules::Modules;
pub use crate::parse::stored_module;
use crate::render::changes;
pub use crate::render::demangle::{signature as demangled, title};
pub use crate::render::json::stored_form;
pub use crate::render::kernel_name::choose;
pub use crate::render::parameter_type;
pub use crate::render::report::Status;
use crate::render::style::Palette;

/// The modules of a file, and a refusal for each place where it is damaged. `-` is a file like any other.
pub fn modules_of(path: &Path, archs: Vec<String>, unlinked: bool) -> Vec<Input> {
    let path = if path == Path::new("-") { Path::new("./-") } else { path };
    Modules::of(Input::new(path), &Selection { archs, numbers: Vec::new(), unlinked }).inputs
}

/// What `ptxtool diff` shows, without colours.
pub fn diff_text(diff: &Diff, context: usize) -> String {
    changes::text(diff, Some(context), Palette { is_colored: false })
}
