//! Merges the debug information of two modules that are linked.
//!
//! Line information can be merged. DWARF cannot, since it holds file indices and offsets as plain bytes. So the module
//! that has DWARF, called `fixed` here, keeps all its numbers and labels. The other, `adapted`, gets new ones.

use foldhash::{HashMap, HashSet};

use crate::ast::{DebugName, File, Item, Loc, Module, Name, Section, SectionEntry, Statement};
use crate::edit::EditError;
use crate::edit::extract::STRINGS;
use crate::edit::rename::Renames;
use crate::edit::taken::TakenNames;
use crate::table::InstructionSet;
use crate::visit::Visit;
use crate::visit_mut::{self, VisitMut};

fn sections<I>(module: &Module<I>) -> impl Iterator<Item = &Section> {
    module.items.iter().filter_map(|item| if let Item::Section(section) = item { Some(section) } else { None })
}

pub(super) fn has_dwarf<I>(module: &Module<I>) -> bool {
    module.items.iter().any(|item| matches!(item, Item::Dwarf(_)))
        || sections(module).any(|section| section.name != STRINGS && !section.entries.is_empty())
}

/// Makes the file numbers, labels and sections of the modules fit together. At most one of the modules may have DWARF.
pub(super) fn merge<I: InstructionSet>(
    own: &mut Module<I>,
    added: &mut Module<I>,
    taken: &mut TakenNames,
) -> Result<(), EditError> {
    let (fixed, adapted) = if has_dwarf(added) { (added, own) } else { (own, added) };
    renumber_files(fixed, adapted);
    rename_labels(fixed, adapted, taken)?;
    move_sections(fixed, adapted, taken);
    Ok(())
}

/// Calls a closure with each `.loc`.
struct Locs<F>(F);

impl<I: InstructionSet, F: FnMut(&mut Loc)> VisitMut<I> for Locs<F> {
    fn visit_loc_mut(&mut self, loc: &mut Loc) {
        self.0(loc);
    }
}

/// Gives the files of `adapted` numbers that `fixed` does not use. A file that both modules list is kept only once.
fn renumber_files<I: InstructionSet>(fixed: &Module<I>, adapted: &mut Module<I>) {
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
    adapted.items.retain_mut(|item| {
        let Item::File(file) = item else { return true };
        let shared = known.get(&identity(file)).copied();
        let index = shared.or_else(|| free.next()).unwrap_or(file.index);
        numbers.insert(file.index, index);
        file.index = index;
        shared.is_none()
    });
    // ptxas accepts a `.loc` whose number no `.file` has. That number must not come to mean a file of `fixed`.
    let renumber = |file: &mut u32| *file = *numbers.entry(*file).or_insert_with(|| free.next().unwrap_or(*file));
    FileIndices(renumber).visit_module_mut(adapted);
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

/// Renames the labels and variables of `adapted` whose names occur in the sections of `fixed`.
///
/// Sections have no scopes. They share their labels, and find the labels and variables of functions by name alone.
fn rename_labels<I: InstructionSet>(
    fixed: &Module<I>,
    adapted: &mut Module<I>,
    taken: &mut TakenNames,
) -> Result<(), EditError> {
    let mut mentioned = TakenNames::default();
    for section in sections(fixed) {
        Visit::<I>::visit_section(&mut mentioned, section);
    }
    let mut renames = Renames::default();
    for entry in sections(adapted).flat_map(|section| &section.entries) {
        if let SectionEntry::Label(label) = entry
            && mentioned.has(label, false)
        {
            renames.add_to_debug_information(label.clone(), taken.take(label, false), None);
        }
    }
    let mut rename = |id, name: &Name| {
        if mentioned.has(name, false) {
            renames.add(id, taken.take(name, false));
        }
    };
    for statement in adapted.functions().flat_map(|function| function.statements()) {
        match statement {
            Statement::Label(label) => rename(label.id(), &label.name),
            Statement::Declaration(declaration) => {
                declaration.variables.iter().filter(|it| it.count.is_none()).for_each(|it| rename(it.id(), &it.name));
            }
            Statement::Invalid(invalid) if invalid.possible_names().any(|name| mentioned.has(name, false)) => {
                return Err(EditError::unparsed("rename a label that debug sections have", invalid));
            }
            _ => {}
        }
    }
    renames.apply_to_module(adapted);
    Ok(())
}

/// Appends the strings of `adapted` to those of `fixed`, and drops the empty sections that both have.
fn move_sections<I: InstructionSet>(fixed: &mut Module<I>, adapted: &mut Module<I>, taken: &mut TakenNames) {
    let names: HashSet<DebugName> = sections(fixed).map(|section| section.name.clone()).collect();
    let mut strings = Vec::new();
    adapted.items.retain_mut(|item| match item {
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
    // Offsets from the start of the section must now count from where the appended strings begin.
    let mut start = None;
    let rebase = |loc: &mut Loc| {
        if let Some(call) = loc.inlined_at.as_mut().filter(|call| call.function_name == STRINGS) {
            let label = start.get_or_insert_with(|| taken.take("$L__linked_strings", false));
            call.function_name = label.clone().into();
        }
    };
    Locs(rebase).visit_module_mut(adapted);
    section.entries.extend(start.map(SectionEntry::Label));
    section.entries.append(&mut strings);
}
