//! Renames a declaration and exactly the uses that refer to it.
//!
//! One pass resolves names on the borrowed tree and notes where they are in memory. A second changes those.

mod apply;
mod conflicts;
mod error;
mod uses;

use std::ptr;

use apply::Apply;
use conflicts::Conflicts;
pub use error::RenameError;
use foldhash::HashSet;
use uses::Uses;

use crate::ast::{Function, Invalid, Item, Module, Name, SpecialRegister, Statement};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::Visit;
use crate::visit_mut::VisitMut;

impl<I: InstructionSet> Module<I> {
    /// Renames a kernel, function or variable at module scope, with its prototypes and its uses.
    ///
    /// # Errors
    /// If `old` is not there, `new` is invalid or occurs anywhere in the module, or an unparsed statement has either.
    /// Then nothing is changed.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), RenameError> {
        self.rename_within(None, old, new)
    }

    /// Renames a register, label, parameter or variable of `function`, with its uses.
    ///
    /// `old` may be a member of a range (`%r5`), which gets a declaration of its own, or the stem (`%r`), which renames
    /// all members. Of several declarations it takes the function's own, or else the first in a nested block. Those that
    /// shadow it keep their name.
    ///
    /// # Errors
    /// If `old` is not there, `new` is invalid or occurs anywhere in the function, or an unparsed statement has either.
    /// Then nothing is changed.
    pub fn rename_in(&mut self, function: &str, old: &str, new: &str) -> Result<(), RenameError> {
        let function = self.function(function).ok_or_else(|| RenameError::NotFound(function.into()))?;
        self.rename_within(Some(ptr::from_ref(function)), old, new)
    }

    fn rename_within(&mut self, function: Option<*const Function<I>>, old: &str, new: &str) -> Result<(), RenameError> {
        let function = self.functions().find(|it| Some(ptr::from_ref(*it)) == function);
        let declaration = match function {
            Some(function) => local(function, old),
            None => self.global(old),
        };
        let Some((declared, count)) = declaration else { return Err(RenameError::NotFound(old.into())) };
        // `old` is either a range's stem, one of its members, or a name by itself.
        let whole_range = if declared == old { count } else { None };
        let is_member = count.is_some() && whole_range.is_none();
        let new = valid_name(new, whole_range)?;

        let mut conflicts = Conflicts { old, new: &new, whole_range, found: None };
        match function {
            Some(function) => {
                conflicts.visit_function(function);
                for section in self.unparsed_sections() {
                    conflicts.unparsed(section);
                }
            }
            None => conflicts.visit_module(self),
        }
        if let Some(error) = conflicts.found {
            return Err(error);
        }

        let mut uses = Uses { function, declared, old, whole_range, found: HashSet::default() };
        self.observe(&mut uses);
        let mut places = uses.found;
        let mut range = None;
        if is_member {
            range = Some(ptr::from_ref(declared));
        } else {
            places.insert(ptr::from_ref(declared));
        }
        // Debug sections name a function's labels and variables without a scope, so only a unique name is followed there.
        let in_debug = function.is_none_or(|function| !self.is_declared_outside(function, old));
        Apply { places, old, new, whole_range, range, in_debug }.visit_module_mut(self);
        Ok(())
    }

    /// Whether another function declares `name` too, or a variable at module scope has it.
    fn is_declared_outside(&self, function: &Function<I>, name: &str) -> bool {
        self.functions().any(|other| !ptr::eq(function, other) && local(other, name).is_some())
            || self.variable(name).is_some()
    }

    /// These can name the labels and variables of any function.
    fn unparsed_sections(&self) -> impl Iterator<Item = &Invalid> {
        self.items.iter().filter_map(|item| match item {
            Item::Invalid(invalid) if invalid.text().starts_with(".section") => Some(invalid),
            _ => None,
        })
    }

    /// The declared name that `name` means at module scope, with its count if that is a range.
    fn global(&self, name: &str) -> Option<(&Name, Option<u32>)> {
        if let Some((_, variable)) = self.variable(name) {
            return Some((&variable.name, variable.count));
        }
        if let Some((_, range)) = self.variables().find(|(_, it)| it.name == name) {
            return Some((&range.name, range.count));
        }
        Some((&self.function(name)?.name, None))
    }
}

/// The declared name that `name` means in `function`, with its count if that is a range.
fn local<'m, I>(function: &'m Function<I>, name: &str) -> Option<(&'m Name, Option<u32>)> {
    for parameter in function.results.iter().chain(&function.parameters) {
        if let Some(declared) = &parameter.name
            && declared == name
        {
            return Some((declared, None));
        }
    }
    let outermost = &function.body.as_ref()?.statements;
    outermost.iter().chain(function.statements()).find_map(|statement| declared_by(statement, name))
}

fn declared_by<'m, I>(statement: &'m Statement<I>, name: &str) -> Option<(&'m Name, Option<u32>)> {
    let declared = match statement {
        Statement::Declaration(declaration) => {
            let variable = declaration.variables.iter().find(|it| it.declares(name) || it.name == name)?;
            return Some((&variable.name, variable.count));
        }
        Statement::Label(label) => &label.name,
        Statement::CallPrototype(prototype) => &prototype.name,
        Statement::CallTargets(list) | Statement::BranchTargets(list) => &list.name,
        _ => return None,
    };
    if declared == name { Some((declared, None)) } else { None }
}

/// `text` as a new name, or as the new stem of a range of `count` members.
fn valid_name(text: &str, count: Option<u32>) -> Result<Name, RenameError> {
    let Ok(name) = text.parse::<Name>() else { return Err(RenameError::Invalid(text.into())) };
    let is_special = SpecialRegister::named(&name).is_some() || !SpecialRegister::declared_by(&name, count).is_empty();
    let is_numbered_stem = count.is_some() && split_index(&name).is_some();
    if is_special || is_numbered_stem {
        return Err(RenameError::Invalid(text.into()));
    }
    Ok(name)
}
