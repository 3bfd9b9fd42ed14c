//! What the Python package shares with the commands. It is no API: the two are built together.

use std::path::Path;

use ptx_instr::diff::Diff;

use crate::io::arguments::Selection;
pub use crate::io::arguments::parse_arch;
pub use crate::io::input::Input;
use crate::io::input::Unreadable;
use crate::io::modules::Modules;
pub use crate::io::search::{CPP_EXTENSIONS, has_extension};
pub use crate::parse::{decode, stored_module};
use crate::render::changes;
pub use crate::render::demangle::{signature as demangled, title};
pub use crate::render::json::stored_form;
pub use crate::render::kernel_name::choose;
pub use crate::render::parameter_type;
pub use crate::render::report::Status;
use crate::render::style::Palette;

/// The modules of a file, and a refusal for each place where it is damaged or if `archs` fit no module.
///
/// `-` is a file like any other.
pub fn modules_of(path: &Path, archs: Vec<String>, unlinked: bool) -> Vec<Input> {
    let path = if path == Path::new("-") { Path::new("./-") } else { path };
    let selection = Selection { archs, numbers: Vec::new(), unlinked };
    let modules = Modules::of(Input::new(path), &selection);
    match modules.none_chosen(&selection) {
        Some(message) => vec![Input::new(path).refused(Unreadable::faulty(message.replace("--arch ", "")))],
        None => modules.inputs,
    }
}

/// What `ptxtool diff` shows, without colours.
pub fn diff_text(diff: &Diff, context: usize) -> String {
    changes::text(diff, Some(context), Palette { is_colored: false })
}
