//! [`Renames`], the renamer that `Module::rename`, linking and inlining share.
//!
//! It works in two passes, because a scope borrows the tree. The first pass resolves every name and notes, for each
//! statement, which of its names change. The second pass writes the new names.

use foldhash::HashMap;

use crate::analysis::scope::{Observer, Scope};
use crate::ast::{
    Alias, CallPrototype, DebugName, Declaration, Function, Instruction, Item, Label, MetadataValue, Module, Name,
    NodeId, Parameter, Quoted, Section, SectionEntry, Statement, TargetList, TargetName, Variable,
};
use crate::table::InstructionSet;
use crate::text::{is_in_range, split_index, token_texts};
use crate::visit::{Names, Visit};
use crate::visit_mut::{self, VisitMut};

/// New names for any number of declarations. Applying them renames each declaration and exactly its own uses.
#[derive(Default)]
pub(in crate::edit) struct Renames {
    /// By the id of the variable, parameter, function, label, call prototype or target list that declares the name.
    declarations: HashMap<NodeId, NewName>,
    /// By the id of an instruction, variable or alias: the old and new names of its uses, sorted by the old name.
    uses: HashMap<NodeId, Vec<(Name, Name)>>,
    /// By the id of a `.branchtargets` or `.calltargets` list that changes: its new targets.
    lists: HashMap<NodeId, Vec<TargetName>>,
    debug: DebugRenames,
}

struct NewName {
    name: Name,
    /// If only one member of a range is renamed, its number. The member then gets a variable beside the range.
    member: Option<u32>,
}

impl Renames {
    /// Renames the declaration with this id. For a range, `new` is the new stem.
    pub(in crate::edit) fn add(&mut self, declaration: NodeId, new: Name) {
        self.declarations.insert(declaration, NewName { name: new, member: None });
    }

    /// Renames only the member `number` of the range with this id.
    pub(super) fn add_member(&mut self, range: NodeId, number: u32, new: Name) {
        self.declarations.insert(range, NewName { name: new, member: Some(number) });
    }

    /// Replaces `old` wherever debug information has it. With a `count`, both names are the stems of a range.
    pub(in crate::edit) fn add_to_debug_information(&mut self, old: Name, new: Name, count: Option<u32>) {
        match count {
            Some(count) => _ = self.debug.ranges.insert(old, (new, count)),
            None => _ = self.debug.plain.insert(old, new),
        }
    }

    pub(in crate::edit) fn has(&self, declaration: NodeId) -> bool {
        self.declarations.contains_key(&declaration)
    }

    pub(in crate::edit) fn apply_to_module<I: InstructionSet>(mut self, module: &mut Module<I>) {
        if !self.declarations.is_empty() {
            module.observe(&mut self);
            self.visit_module_mut(module);
        }
        if !self.debug.plain.is_empty() || !self.debug.ranges.is_empty() {
            self.debug.visit_module_mut(module);
        }
    }

    /// Renames what `function` declares. Debug information is left alone.
    pub(in crate::edit) fn apply_to_function<I: InstructionSet>(mut self, function: &mut Function<I>) {
        function.walk(|statement, scope| self.statement(statement, scope));
        self.visit_function_mut(function);
    }

    /// The new spelling of a use of the name `used`, if its declaration is renamed.
    fn new_name<I>(&self, used: &str, scope: &Scope<'_, I>) -> Option<Name> {
        let symbol = scope.resolve(used)?;
        let new = self.declarations.get(&symbol.id())?;
        match new.member {
            Some(_) => (new.member == symbol.index()).then(|| new.name.clone()),
            None => Some(with_stem(used, symbol.name()?, &new.name)),
        }
    }

    /// Notes which of the names that `visit` yields change in the node with this id.
    fn note_uses<'m, I>(&mut self, node: NodeId, scope: &Scope<'_, I>, visit: impl FnOnce(&mut dyn FnMut(&'m Name))) {
        let mut changes = Vec::new();
        visit(&mut |used| changes.extend(self.new_name(used, scope).map(|new| (used.clone(), new))));
        if !changes.is_empty() {
            changes.sort_unstable();
            self.uses.insert(node, changes);
        }
    }

    fn note_initializers<I: InstructionSet>(&mut self, declaration: &Declaration, scope: &Scope<'_, I>) {
        for variable in &declaration.variables {
            if let Some(initializer) = &variable.initializer {
                self.note_uses(variable.id(), scope, |it| Visit::<I>::visit_initializer(&mut Names(it), initializer));
            }
        }
    }

    /// A range in the list that has a renamed member is spelled out.
    fn note_list<I>(&mut self, list: &TargetList, scope: &Scope<'_, I>) {
        let mut targets = Vec::new();
        let mut has_changed = false;
        for target in &list.targets {
            let mut spelled_out = Vec::new();
            let mut is_renamed = false;
            for name in members(target) {
                let is_declared = scope.resolve(&name).is_some();
                let new = self.new_name(&name, scope);
                is_renamed |= new.is_some();
                spelled_out.push(new.unwrap_or(name).into());
                // The list is invalid then, and its range may have billions of members.
                if !is_declared {
                    break;
                }
            }
            has_changed |= is_renamed;
            targets.extend(if is_renamed { spelled_out } else { vec![target.clone()] });
        }
        if has_changed {
            self.lists.insert(list.id(), targets);
        }
    }

    fn rename_declaration(&self, id: NodeId, name: &mut Name) {
        if let Some(NewName { name: new, member: None }) = self.declarations.get(&id) {
            *name = new.clone();
        }
    }

    /// The visitor that rewrites the uses in the node with this id, if any of them changes.
    fn uses_in(&mut self, node: NodeId) -> Option<Substitution> {
        self.uses.remove(&node).map(Substitution)
    }
}

/// The name of a member of a range: `%r5` for the stem `%r` and the number 5.
pub(in crate::edit) fn member_name(stem: &str, number: u32) -> Name {
    Name::trusted(&format!("{stem}{number}"))
}

/// The names that one entry of a target list stands for: the entry itself, or the members of its range.
pub(in crate::edit) fn members(target: &TargetName) -> impl Iterator<Item = Name> {
    let single = if target.count.is_none() { Some(target.name.clone()) } else { None };
    single.into_iter().chain((0..target.count.unwrap_or(0)).map(|number| member_name(&target.name, number)))
}

/// `name`, which starts with `old`, with `new` in the place of that. A member's number keeps its spelling, as in
/// `%r05`.
fn with_stem(name: &str, old: &str, new: &str) -> Name {
    Name::trusted(&format!("{new}{}", &name[old.len()..]))
}

/// The first pass.
impl<'m, I: InstructionSet> Observer<'m, I> for Renames {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        match item {
            Item::Declaration(declaration) => self.note_initializers(declaration, scope),
            Item::Alias(_) => self.note_uses(item.id(), scope, |note| item.each_own_name(note)),
            _ => {}
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        match statement {
            Statement::Declaration(declaration) => self.note_initializers(declaration, scope),
            Statement::CallTargets(list) | Statement::BranchTargets(list) => self.note_list(list, scope),
            Statement::Instruction(_) | Statement::Alias(_) => {
                self.note_uses(statement.id(), scope, |note| statement.each_own_name(note));
            }
            _ => {}
        }
    }
}

/// The second pass.
impl<I: InstructionSet> VisitMut<I> for Renames {
    fn visit_instruction_mut(&mut self, instruction: &mut Instruction<I>) {
        if let Some(mut uses) = self.uses_in(instruction.id()) {
            uses.visit_instruction_mut(instruction);
        }
    }

    fn visit_alias_mut(&mut self, alias: &mut Alias) {
        if let Some(mut uses) = self.uses_in(alias.id()) {
            VisitMut::<I>::visit_alias_mut(&mut uses, alias);
        }
    }

    fn visit_declaration_mut(&mut self, declaration: &mut Declaration) {
        let mut former_members = Vec::new();
        for variable in &mut declaration.variables {
            let id = variable.id();
            self.rename_declaration(id, &mut variable.name);
            if let Some(NewName { name, member: Some(_) }) = self.declarations.get(&id) {
                former_members.push(Variable::new(name.clone()));
            }
            if let (Some(mut uses), Some(initializer)) = (self.uses_in(id), &mut variable.initializer) {
                VisitMut::<I>::visit_initializer_mut(&mut uses, initializer);
            }
        }
        declaration.variables.extend(former_members);
    }

    fn visit_function_mut(&mut self, function: &mut Function<I>) {
        self.rename_declaration(function.id(), &mut function.name);
        visit_mut::visit_function_mut(self, function);
    }

    fn visit_parameter_mut(&mut self, parameter: &mut Parameter) {
        if let (id, Some(name)) = (parameter.id(), &mut parameter.name) {
            self.rename_declaration(id, name);
        }
    }

    fn visit_label_mut(&mut self, label: &mut Label) {
        self.rename_declaration(label.id(), &mut label.name);
    }

    fn visit_call_prototype_mut(&mut self, prototype: &mut CallPrototype) {
        self.rename_declaration(prototype.id(), &mut prototype.name);
    }

    fn visit_target_list_mut(&mut self, list: &mut TargetList) {
        self.rename_declaration(list.id(), &mut list.name);
        if let Some(targets) = self.lists.remove(&list.id()) {
            list.targets = targets;
        }
    }

    /// The names in a section are in no scope. [`DebugRenames`] rewrites them.
    fn visit_section_mut(&mut self, _: &mut Section) {}
}

/// Replaces names by their spelling, which is safe within one statement. The pairs are sorted by the old name.
struct Substitution(Vec<(Name, Name)>);

impl<I: InstructionSet> VisitMut<I> for Substitution {
    fn visit_name_mut(&mut self, name: &mut Name) {
        if let Ok(index) = self.0.binary_search_by(|(old, _)| old.cmp(name)) {
            *name = self.0[index].1.clone();
        }
    }
}

/// New names for debug information. That has no scopes, so names are matched by their spelling.
#[derive(Default)]
struct DebugRenames {
    plain: HashMap<Name, Name>,
    /// By the old stem of a range: the new stem and the number of members.
    ranges: HashMap<Name, (Name, u32)>,
}

impl DebugRenames {
    fn new_name(&self, old: &str) -> Option<Name> {
        if let Some(new) = self.plain.get(old) {
            return Some(new.clone());
        }
        let (stem, _) = split_index(old)?;
        let (new, count) = self.ranges.get(stem)?;
        is_in_range(old, stem, Some(*count)).then(|| with_stem(old, stem, new))
    }

    fn rename(&self, name: &mut Name) {
        if let Some(new) = self.new_name(name) {
            *name = new;
        }
    }
}

impl<I: InstructionSet> VisitMut<I> for DebugRenames {
    fn visit_item_mut(&mut self, item: &mut Item<I>) {
        match item {
            Item::Dwarf(line) => {
                let words = token_texts(&line.text).filter_map(|(word, span)| Some((span, self.new_name(word)?)));
                for (span, new) in Vec::from_iter(words).iter().rev() {
                    line.text.replace_range(span.range(), new);
                }
            }
            Item::MetadataSection(section) => {
                for value in section.nodes.iter_mut().flat_map(|node| &mut node.values) {
                    if let MetadataValue::Label(label) = value
                        && let Some(new) = self.new_name(label)
                    {
                        *label = Quoted(new.as_str().into());
                    }
                }
            }
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    fn visit_section_mut(&mut self, section: &mut Section) {
        for entry in &mut section.entries {
            match entry {
                SectionEntry::Label(label) => self.rename(label),
                SectionEntry::Difference(_, labels) => {
                    self.rename(&mut labels.0);
                    self.rename(&mut labels.1);
                }
                SectionEntry::Address(_, name, _) => VisitMut::<I>::visit_debug_name_mut(self, name),
                SectionEntry::Bytes(_) | SectionEntry::Integer(..) => {}
            }
        }
    }

    fn visit_debug_name_mut(&mut self, name: &mut DebugName) {
        if let Some(new) = self.new_name(name) {
            *name = new.into();
        }
    }

    /// An instruction has no debug information, so its operands need no visit.
    fn visit_instruction_mut(&mut self, _: &mut Instruction<I>) {}
}
