//! Renames many declarations in one pass, each with exactly its own uses.

use std::ptr;

use foldhash::HashMap;

use crate::analysis::scope::{Observer, Scope};
use crate::ast::{DebugName, Declaration, Function, Item, Module, Name, Statement, TargetList, TargetName};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::{Names, Visit};
use crate::visit_mut::{self, VisitMut};

/// New names, by where the old ones are in memory. So the tree must not change between `add` and `apply`.
#[derive(Default)]
pub(super) struct Renames {
    names: HashMap<*const Name, Name>,
    /// The lists with a renamed member of a range, spelled out.
    lists: HashMap<*const TargetList, Vec<TargetName>>,
}

impl Renames {
    /// `declared` is the name in a declaration: for a range, the stem.
    pub(super) fn add(&mut self, declared: &Name, new: Name) {
        self.names.insert(declared, new);
    }

    pub(super) fn get(&self, declared: &Name) -> Option<&Name> {
        self.names.get(&ptr::from_ref(declared))
    }

    pub(super) fn apply_to_module<I: InstructionSet>(mut self, module: &mut Module<I>) {
        if !self.names.is_empty() {
            module.observe(&mut self);
            self.visit_module_mut(module);
        }
    }

    /// The function itself must not have moved, nor have a new name.
    pub(super) fn apply_to_function<I: InstructionSet>(mut self, function: &mut Function<I>) {
        function.walk(|statement, scope| self.statement(statement, scope));
        self.visit_function_mut(function);
    }

    fn new_name<I>(&self, used: &str, scope: &Scope<'_, I>) -> Option<Name> {
        let symbol = scope.resolve(used)?;
        let new = self.get(symbol.name()?)?;
        Some(symbol.index().map_or_else(|| new.clone(), |index| member(new, index)))
    }

    fn note<I>(&mut self, used: &Name, scope: &Scope<'_, I>) {
        if let Some(new) = self.new_name(used, scope) {
            self.names.insert(used, new);
        }
    }

    fn note_initializers<I: InstructionSet>(&mut self, declaration: &Declaration, scope: &Scope<'_, I>) {
        for initializer in declaration.variables.iter().filter_map(|variable| variable.initializer.as_ref()) {
            Visit::<I>::visit_initializer(&mut Names(|name| self.note(name, scope)), initializer);
        }
    }

    fn note_list<I>(&mut self, list: &TargetList, scope: &Scope<'_, I>) {
        let mut spelled = Vec::new();
        let mut is_renamed = false;
        for target in &list.targets {
            for name in members(target) {
                let is_declared = scope.resolve(&name).is_some();
                let new = self.new_name(&name, scope);
                is_renamed |= new.is_some();
                spelled.push(new.unwrap_or(name).into());
                // The list is faulty then, and its range may be endless.
                if !is_declared {
                    break;
                }
            }
        }
        if is_renamed {
            self.lists.insert(list, spelled);
        }
    }
}

fn member(stem: &str, index: u32) -> Name {
    Name::trusted(&format!("{stem}{index}"))
}

/// The names that a member of a list of targets stands for.
pub(super) fn members(target: &TargetName) -> impl Iterator<Item = Name> {
    let single = if target.count.is_none() { Some(target.name.clone()) } else { None };
    single.into_iter().chain((0..target.count.unwrap_or(0)).map(|index| member(&target.name, index)))
}

impl<'m, I: InstructionSet> Observer<'m, I> for Renames {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        match item {
            Item::Declaration(declaration) => self.note_initializers(declaration, scope),
            _ => item.each_own_name(|name| self.note(name, scope)),
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        match statement {
            Statement::Declaration(declaration) => self.note_initializers(declaration, scope),
            Statement::CallTargets(list) | Statement::BranchTargets(list) => self.note_list(list, scope),
            _ => statement.each_own_name(|name| self.note(name, scope)),
        }
    }
}

impl<I: InstructionSet> VisitMut<I> for Renames {
    fn visit_name_mut(&mut self, name: &mut Name) {
        if let Some(new) = self.names.remove(&ptr::from_ref(name)) {
            *name = new;
        }
    }

    fn visit_target_list_mut(&mut self, list: &mut TargetList) {
        visit_mut::visit_target_list_mut::<I, _>(self, list);
        if let Some(spelled) = self.lists.remove(&ptr::from_ref(list)) {
            list.targets = spelled;
        }
    }
}

/// New names for debug information, which has no scopes and so goes by the text.
#[derive(Default)]
pub(super) struct DebugRenames {
    plain: HashMap<Name, Name>,
    stems: HashMap<Name, Name>,
}

impl DebugRenames {
    pub(super) fn add(&mut self, old: &Name, new: &Name, is_range: bool) {
        let names = if is_range { &mut self.stems } else { &mut self.plain };
        names.insert(old.clone(), new.clone());
    }

    pub(super) fn get(&self, old: &str) -> Option<Name> {
        if let Some(new) = self.plain.get(old) {
            return Some(new.clone());
        }
        let (stem, index) = split_index(old)?;
        Some(member(self.stems.get(stem)?, index))
    }

    pub(super) fn apply<I: InstructionSet>(self, module: &mut Module<I>) {
        if self.plain.is_empty() && self.stems.is_empty() {
            return;
        }
        for item in &mut module.items {
            let mut visitor = DebugNames { is_in_section: matches!(item, Item::Section(_)), renames: &self };
            visitor.visit_item_mut(item);
        }
    }
}

struct DebugNames<'a> {
    renames: &'a DebugRenames,
    is_in_section: bool,
}

impl<I: InstructionSet> VisitMut<I> for DebugNames<'_> {
    fn visit_name_mut(&mut self, name: &mut Name) {
        if self.is_in_section
            && let Some(new) = self.renames.get(name)
        {
            *name = new;
        }
    }

    fn visit_debug_name_mut(&mut self, name: &mut DebugName) {
        if let Some(new) = self.renames.get(name) {
            *name = new.into();
        }
    }
}
