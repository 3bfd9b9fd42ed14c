//! The debug information of two modules.
//!
//! Line information can be merged. DWARF cannot, since it has file indices and offsets as plain bytes. So the module that
//! has DWARF keeps all its numbers and labels, and the other gives way.

use foldhash::{HashMap, HashSet};

use crate::ast::{DebugName, File, Item, Loc, Module, Name, Section, SectionEntry, Statement};
use crate::edit::EditError;
use crate::edit::renames::{DebugRenames, Renames};
use crate::edit::taken::TakenNames;
use crate::table::InstructionSet;
use crate::visit::Visit;
use crate::visit_mut::{self, VisitMut};

pub(super) const STRINGS: &str = ".debug_str";

fn sections<I>(module: &Module<I>) -> impl Iterator<Item = &Section> {
    module.items.iter().filter_map(|item| if let Item::Section(section) = item { Some(section) } else { None })
}

pub(super) fn has_dwarf<I>(module: &Module<I>) -> bool {
    module.items.iter().any(|item| matches!(item, Item::Dwarf(_)))
        || sections(module).any(|section| section.name != STRINGS && !section.entries.is_empty())
}

/// At most one of the modules may have DWARF.
pub(super) fn merge<I: InstructionSet>(
    own: &mut Module<I>,
    added: &mut Module<I>,
    taken: &mut TakenNames,
) -> Result<(), EditError> {
    let (fixed, yielding) = if has_dwarf(added) { (added, own) } else { (own, added) };
    renumber_files(fixed, yielding);
    rename_labels(fixed, yielding, taken)?;
    move_sections(fixed, yielding, taken);
    Ok(())
}

/// Calls a closure with each `.loc`.
struct Locs<F>(F);

impl<I: InstructionSet, F: FnMut(&mut Loc)> VisitMut<I> for Locs<F> {
    fn visit_loc_mut(&mut self, loc: &mut Loc) {
        self.0(loc);
    }
}

/// A file that both have gets one number.
fn renumber_files<I: InstructionSet>(fixed: &Module<I>, yielding: &mut Module<I>) {
    let identity = |file: &File| (file.path.clone(), file.timestamp.clone(), file.size.clone());
    let mut known = HashMap::default();
    let mut used = HashSet::default();
    for item in &fixed.items {
        if let Item::File(file) = item {
            known.entry(identity(file)).or_insert(file.index);
            used.insert(file.index);
        }
    }
    if used.is_empty() {
        return;
    }
    let mut free = (1..=u32::MAX).filter(|index| !used.contains(index));
    let mut numbers = HashMap::default();
    yielding.items.retain_mut(|item| {
        let Item::File(file) = item else { return true };
        let shared = known.get(&identity(file)).copied();
        let index = shared.or_else(|| free.next()).unwrap_or(file.index);
        numbers.insert(file.index, index);
        file.index = index;
        shared.is_none()
    });
    // ptxas takes a `.loc` without its `.file`, which must not come to mean another's.
    let renumber = |file: &mut u32| *file = *numbers.entry(*file).or_insert_with(|| free.next().unwrap_or(*file));
    FileIndices(renumber).visit_module_mut(yielding);
}

/// Calls a closure with each reference to a `.file`.
struct FileIndices<F>(F);

impl<I: InstructionSet, F: FnMut(&mut u32)> VisitMut<I> for FileIndices<F> {
    fn visit_item_mut(&mut self, item: &mut Item<I>) {
        match item {
            Item::SourceSection(section) => section.blocks.iter_mut().for_each(|block| self.0(&mut block.file)),
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    fn visit_statement_mut(&mut self, statement: &mut Statement<I>) {
        match statement {
            Statement::LocIntermediate(loc) => self.0(&mut loc.position.file),
            Statement::Loc(loc) => {
                self.0(&mut loc.position.file);
                loc.inlined_at.iter_mut().for_each(|call| self.0(&mut call.position.file));
            }
            _ => visit_mut::visit_statement_mut(self, statement),
        }
    }
}

/// Puts the sections of a linked module where ptxas needs them: metadata before any instruction that uses it, and
/// embedded sources after the `.file`s that name them.
pub(super) fn order_sections<I>(items: &mut [Item<I>]) {
    let first_function = items.iter().position(|item| matches!(item, Item::Function(_))).unwrap_or(items.len());
    items[first_function..].sort_by_key(|item| !matches!(item, Item::MetadataSection(_)));
    let after_files = items.iter().rposition(|item| matches!(item, Item::File(_))).map_or(0, |last| last + 1);
    items[..after_files].sort_by_key(|item| matches!(item, Item::SourceSection(_)));
}

/// Sections know no scopes: they share their labels, and find those of functions, and their variables, by name alone.
fn rename_labels<I: InstructionSet>(
    fixed: &Module<I>,
    yielding: &mut Module<I>,
    taken: &mut TakenNames,
) -> Result<(), EditError> {
    let mut mentioned = TakenNames::default();
    for section in sections(fixed) {
        Visit::<I>::visit_section(&mut mentioned, section);
    }
    let mut debug_renames = DebugRenames::default();
    for entry in sections(yielding).flat_map(|section| &section.entries) {
        if let SectionEntry::Label(label) = entry
            && mentioned.has(label, false)
        {
            debug_renames.add(label, &taken.take(label, false, &[]), false);
        }
    }
    let mut renames = Renames::default();
    let mut rename = |name: &Name| {
        if mentioned.has(name, false) {
            renames.add(name, taken.take(name, false, &[]));
        }
    };
    for statement in yielding.functions().flat_map(|function| function.statements()) {
        match statement {
            Statement::Label(label) => rename(&label.name),
            Statement::Declaration(declaration) => {
                declaration.variables.iter().filter(|it| it.count.is_none()).for_each(|it| rename(&it.name));
            }
            Statement::Invalid(invalid) if invalid.possible_names().any(|name| mentioned.has(name, false)) => {
                return Err(EditError::unparsed("rename a label that debug sections have", invalid));
            }
            _ => {}
        }
    }
    renames.apply_to_module(yielding);
    debug_renames.apply(yielding);
    Ok(())
}

/// Appends the strings of `yielding` to those of `fixed`, and drops the empty sections that both have.
fn move_sections<I: InstructionSet>(fixed: &mut Module<I>, yielding: &mut Module<I>, taken: &mut TakenNames) {
    let names: HashSet<DebugName> = sections(fixed).map(|section| section.name.clone()).collect();
    let mut strings = Vec::new();
    yielding.items.retain_mut(|item| match item {
        Item::Section(section) if names.contains(&section.name) => {
            strings.append(&mut section.entries);
            false
        }
        _ => true,
    });
    let last_strings = fixed.items.iter_mut().rev().find_map(|item| match item {
        Item::Section(section) if section.name == STRINGS => Some(section),
        _ => None,
    });
    let Some(section) = last_strings else { return };
    // What counted from the section's start now counts from a label.
    let mut start = None;
    let rebase = |loc: &mut Loc| {
        if let Some(call) = loc.inlined_at.as_mut().filter(|call| call.function_name == STRINGS) {
            let label = start.get_or_insert_with(|| taken.take(&Name::trusted("$L__linked_strings"), false, &[]));
            call.function_name = label.clone().into();
        }
    };
    Locs(rebase).visit_module_mut(yielding);
    section.entries.extend(start.map(SectionEntry::Label));
    section.entries.append(&mut strings);
}
