//! Symbol resolution for linking: renames the private names that clash, and keeps one definition of each public name.

use foldhash::{HashMap, HashSet};

use super::Linked;
use super::debug::has_dwarf;
use super::symbols::{Global, Globals, Kind, Strength, difference};
use crate::ast::{Item, Module, Name, Statement};
use crate::edit::rename::Renames;
use crate::edit::taken::TakenNames;
use crate::edit::{EditError, EditErrorKind};
use crate::table::InstructionSet;

/// The private names of one module that get new names.
#[derive(Default)]
struct Renaming {
    renames: Renames,
    old_names: TakenNames,
    /// The old and new names, for [`Linked`].
    report: Vec<(Name, Name)>,
}

impl Renaming {
    fn add<I>(&mut self, global: &Global<'_, I>, taken: &mut TakenNames) {
        let is_range = global.count().is_some();
        let new = taken.take(global.name, is_range);
        for &declaration in &global.declarations {
            self.renames.add(declaration, new.clone());
        }
        self.renames.add_to_debug_information(global.name.clone(), new.clone(), global.count());
        self.old_names.add(global.name, is_range);
        self.report.push((global.name.clone(), new));
    }

    fn apply<I: InstructionSet>(self, module: &mut Module<I>) -> Result<Vec<(Name, Name)>, EditError> {
        for invalid in module.unparsed_statements() {
            if invalid.possible_names().any(|name| self.old_names.has(name, true)) {
                return Err(EditError::unparsed("rename a private name", invalid));
            }
        }
        self.renames.apply_to_module(module);
        Ok(self.report)
    }
}

/// Renames each private name that the other module has too. If both are private, the one in `added` is renamed.
pub(super) fn rename_private<I: InstructionSet>(
    own: &mut Module<I>,
    added: &mut Module<I>,
    taken: &mut TakenNames,
) -> Result<Linked, EditError> {
    let (own_globals, added_globals) = (Globals::of(own), Globals::of(added));
    let (mut here, mut there) = (Renaming::default(), Renaming::default());
    for global in own_globals.all.iter().filter(|global| global.linkage.is_none()) {
        if added_globals.overlapping(global).iter().any(|other| other.linkage.is_some()) {
            here.add(global, taken);
        }
    }
    for global in added_globals.all.iter().filter(|global| global.linkage.is_none()) {
        if !own_globals.overlapping(global).is_empty() {
            there.add(global, taken);
        }
    }
    Ok(Linked { renamed_here: here.apply(own)?, renamed_there: there.apply(added)?, ..Linked::default() })
}

/// What becomes of the public names of one module.
#[derive(Default)]
struct Outcome {
    /// The names whose declarations are removed, since those of the other module stay.
    dropped: HashSet<Name>,
    /// The alignments that code of the other module relies on, for the variables that stay.
    aligned: HashMap<Name, u32>,
}

/// Leaves each public name in only one of the modules: the one with the stronger definition.
pub(super) fn drop_superseded<I: InstructionSet>(own: &mut Module<I>, added: &mut Module<I>) -> Result<(), EditError> {
    let (own_globals, added_globals) = (Globals::of(own), Globals::of(added));
    let (mut here, mut there) = (Outcome::default(), Outcome::default());
    let (own_has_dwarf, added_has_dwarf) = (has_dwarf(own), has_dwarf(added));
    for theirs in &added_globals.all {
        for ours in own_globals.overlapping(theirs) {
            let is_ours_kept = match (ours.strength(), theirs.strength()) {
                (Strength::Defined, Strength::Defined) => {
                    let reason = "is defined in both modules; rename one, or make one `.weak` or private";
                    return Err(EditError::about(EditErrorKind::Conflict, ours.name, reason).at_span(ours.span()));
                }
                (Strength::Weak, Strength::Weak) => own_has_dwarf || !added_has_dwarf,
                (one, other) if one == other => ours.bytes() >= theirs.bytes(),
                (one, other) => one > other,
            };
            if is_ours_kept {
                supersede(ours, &mut here, theirs, &mut there, added_has_dwarf && !own_has_dwarf)?;
            } else {
                supersede(theirs, &mut there, ours, &mut here, own_has_dwarf)?;
            }
        }
    }
    here.apply(own);
    there.apply(added);
    Ok(())
}

/// Records that `kept` replaces `dropped`. `is_described` says whether the module of `dropped` keeps DWARF sections.
fn supersede<I>(
    kept: &Global<'_, I>,
    kept_outcome: &mut Outcome,
    dropped: &Global<'_, I>,
    dropped_outcome: &mut Outcome,
    is_described: bool,
) -> Result<(), EditError> {
    let refuse = |kind, reason: &str| Err(EditError::about(kind, dropped.name, reason).at_span(dropped.span()));
    if let Some(reason) = difference(kept, dropped) {
        return refuse(EditErrorKind::Mismatch, &reason);
    }
    match dropped.kind {
        Kind::Function(function) if function.body.is_some() && is_described => {
            let reason = "is superseded, but its module's DWARF sections describe it; call `strip_debug` on that first";
            return refuse(EditErrorKind::Unsupported, reason);
        }
        Kind::Variable(declaration, _) => {
            let storage = declaration.storage;
            kept_outcome.aligned.insert(kept.name.clone(), storage.align.unwrap_or(storage.element_bytes()));
        }
        Kind::Function(_) => {}
    }
    dropped_outcome.dropped.insert(dropped.name.clone());
    Ok(())
}

impl Outcome {
    fn apply<I: InstructionSet>(self, module: &mut Module<I>) {
        module.items.retain_mut(|item| match item {
            Item::Function(function) => !self.dropped.contains(&function.name),
            Item::Alias(alias) => !self.dropped.contains(&alias.name),
            Item::Declaration(declaration) => {
                if declaration.linkage.is_some() {
                    declaration.variables.retain(|variable| !self.dropped.contains(&variable.name));
                }
                let wanted = declaration.variables.iter().filter_map(|it| self.aligned.get(&it.name).copied()).max();
                if wanted > declaration.storage.align.max(Some(declaration.storage.element_bytes())) {
                    declaration.storage.align = wanted;
                }
                !declaration.variables.is_empty()
            }
            _ => true,
        });
        let is_kept = |statement: &Statement<I>| match statement {
            Statement::Prototype(prototype) => !self.dropped.contains(&prototype.name),
            Statement::Alias(alias) => !self.dropped.contains(&alias.name),
            _ => true,
        };
        for body in module.functions_mut().filter_map(|function| function.body.as_mut()) {
            body.retain(&is_kept);
        }
    }
}
