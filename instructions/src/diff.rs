//! What has changed between two builds, function by function.
//!
//! `docs/inspecting.md` has an example, and says what counts as a difference.

pub use ptx_instr_runtime::diff::{Diff, FigureChange, ItemDiff, ItemKind, Line, Status};

use crate::figures::PATTERNS;
use crate::{InstructionSet, Module};

/// Compares two modules.
///
/// It sees through the names that a function declares, the order of items, layout, and debug information.
pub fn between<I: InstructionSet>(old: &Module<I>, new: &Module<I>) -> Diff {
    Diff::by(&PATTERNS, old, new)
}
