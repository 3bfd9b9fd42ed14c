//! What has changed between two builds, function by function.
//!
//! `docs/inspecting.md` has an example, and says what counts as a difference.

use std::sync::LazyLock;

use ptx_instr_runtime::diff::Copies;
pub use ptx_instr_runtime::diff::{Diff, FigureChange, ItemDiff, ItemKind, Line, Status};

use crate::figures::{PATTERNS, patterns};
use crate::{InstructionSet, Module};

static COPIES: LazyLock<Copies> = LazyLock::new(|| Copies {
    loads: patterns(&["ld", "ldu"]),
    stores: patterns(&["st"]),
    moves: patterns(&["mov", "selp"]),
});

/// Compares two modules.
///
/// It sees through the names that a function declares, the order of items, layout, debug information, and types that
/// give the same machine code.
pub fn between<I: InstructionSet>(old: &Module<I>, new: &Module<I>) -> Diff {
    Diff::by(&PATTERNS, &COPIES, old, new)
}
