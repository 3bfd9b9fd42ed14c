//! Chooses which of two modules keeps its DWARF sections, which cannot be merged.

use super::debug::has_dwarf;
use super::symbols::{Globals, Kind, Strength};
use crate::ast::{Item, Module};
use crate::edit::extract::STRINGS;
use crate::table::InstructionSet;

/// If both modules have DWARF, removes the DWARF of one, but not its line information. Returns whether both had.
///
/// `own` keeps its sections, unless they describe a function that a definition in `added` replaces.
pub(super) fn keep_one<I: InstructionSet>(own: &mut Module<I>, added: &mut Module<I>) -> bool {
    if !has_dwarf(own) || !has_dwarf(added) {
        return false;
    }
    let loser = if loses_a_function(own, added) { own } else { added };
    loser.items.retain(|item| match item {
        Item::Section(section) => section.name == STRINGS,
        _ => !matches!(item, Item::Dwarf(_)),
    });
    true
}

/// Whether a definition in `other` replaces a `.weak` function of `module`.
fn loses_a_function<I: InstructionSet>(module: &Module<I>, other: &Module<I>) -> bool {
    let (ours, theirs) = (Globals::of(module), Globals::of(other));
    let weak = ours.all.iter().filter(|it| it.strength() == Strength::Weak && matches!(it.kind, Kind::Function(_)));
    weak.flat_map(|it| theirs.overlapping(it)).any(|it| it.linkage.is_some() && it.strength() == Strength::Defined)
}
