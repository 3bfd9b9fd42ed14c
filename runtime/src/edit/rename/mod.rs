//! Renames a declaration and exactly the uses that refer to it.
//!
//! This file has the public methods, which find the declaration. `conflicts.rs` checks that the new name is safe, and
//! `batch.rs` is the renamer that rewrites the tree, for linking and inlining too.

mod batch;
mod conflicts;

pub(super) use batch::{Renames, member_name, members};
use conflicts::Conflicts;

use super::{EditError, EditErrorKind};
use crate::ast::{Function, Module, Name, NodeId, SpecialRegister, Statement, Variable};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::Visit;

/// What the old name of a rename refers to.
struct Subject {
    /// The ids of its declarations. A function or an `.extern` variable may have several.
    declarations: Vec<NodeId>,
    /// The number of members, if the old name is the stem of a range.
    range_count: Option<u32>,
    /// The member's number, if the old name is one member of a range.
    member: Option<u32>,
}

impl Subject {
    fn plain(declarations: Vec<NodeId>) -> Self {
        Self { declarations, range_count: None, member: None }
    }

    /// The subject `name`, which `variable` has as its name or stem, or declares as a member.
    fn of_variable(variable: &Variable, name: &str) -> Self {
        let declarations = vec![variable.id()];
        if variable.name == name {
            return Self { declarations, range_count: variable.count, member: None };
        }
        Self { declarations, range_count: None, member: split_index(name).map(|(_, number)| number) }
    }
}

impl<I: InstructionSet> Module<I> {
    /// Renames a kernel, function or variable at module scope, with its prototypes and its uses.
    ///
    /// # Errors
    /// If `old` is not declared, `new` is invalid or occurs anywhere in the module, or an unparsed statement has either
    /// name. The module is then unchanged.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), EditError> {
        let subject = self.global_subject(old).ok_or_else(|| not_declared(old))?;
        let new = valid_name(new, subject.range_count)?;
        let mut conflicts = Conflicts { old, new: &new, range_count: subject.range_count, first: None };
        conflicts.visit_module(self);
        conflicts.first.map_or(Ok(()), Err)?;
        self.rename_subject(subject, old, &new, true);
        Ok(())
    }

    /// Renames a register, label, parameter or variable of `function`, with its uses.
    ///
    /// `old` may be a member of a range (`%r5`), which gets a declaration of its own, or the stem (`%r`), which renames
    /// all members. If several blocks declare `old`, the declaration in the outermost block is renamed, or else the
    /// first in a nested block. Declarations that shadow the renamed one keep their name.
    ///
    /// ```
    /// let mut module = ptx_instr::parse(".entry k() { .reg .u32 %r<2>; add.u32 %r1, %r0, 1; }")?;
    /// module.rename_in("k", "%r1", "%sum")?;
    /// assert_eq!(module.to_string(), ".entry k() { .reg .u32 %r<2>, %sum; add.u32 %sum, %r0, 1; }");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `old` is not declared, `new` is invalid or occurs anywhere in the function, or an unparsed statement has
    /// either name. The module is then unchanged.
    pub fn rename_in(&mut self, function: &str, old: &str, new: &str) -> Result<(), EditError> {
        let function = self.function(function).ok_or_else(|| not_declared(function))?;
        let subject = local_subject(function, old).ok_or_else(|| not_declared(old))?;
        let new = valid_name(new, subject.range_count)?;
        let mut conflicts = Conflicts { old, new: &new, range_count: subject.range_count, first: None };
        conflicts.visit_function(function);
        // A section can name the labels and variables of any function.
        for section in self.unparsed_items().filter(|item| item.text().starts_with(".section")) {
            conflicts.check_unparsed(section);
        }
        conflicts.first.map_or(Ok(()), Err)?;
        // Debug sections have no scopes, so a name in them is known to mean this declaration only if it is unique.
        let is_unique = self.variable(old).is_none()
            && self.functions().all(|other| other.id() == function.id() || local_subject(other, old).is_none());
        self.rename_subject(subject, old, &new, is_unique);
        Ok(())
    }

    fn rename_subject(&mut self, subject: Subject, old: &str, new: &Name, in_debug_information: bool) {
        let mut renames = Renames::default();
        for declaration in subject.declarations {
            match subject.member {
                Some(number) => renames.add_member(declaration, number, new.clone()),
                None => renames.add(declaration, new.clone()),
            }
        }
        if in_debug_information {
            renames.add_to_debug_information(Name::trusted(old), new.clone(), subject.range_count);
        }
        renames.apply_to_module(self);
    }

    fn global_subject(&self, name: &str) -> Option<Subject> {
        let variables = || self.variables().map(|(_, variable)| variable);
        let declaring = self.variable(name).map(|(_, variable)| variable);
        if let Some(variable) = declaring.or_else(|| variables().find(|it| it.name == name)) {
            let declarations = variables().filter(|it| it.name == variable.name && it.count == variable.count);
            let declarations = declarations.map(Variable::id).collect();
            return Some(Subject { declarations, ..Subject::of_variable(variable, name) });
        }
        let functions: Vec<_> = self.function_declarations().filter(|it| it.name == name).map(Function::id).collect();
        (!functions.is_empty()).then(|| Subject::plain(functions))
    }
}

fn local_subject<I>(function: &Function<I>, name: &str) -> Option<Subject> {
    let mut parameters = function.results.iter().chain(&function.parameters);
    if let Some(parameter) = parameters.find(|parameter| parameter.name.as_deref() == Some(name)) {
        return Some(Subject::plain(vec![parameter.id()]));
    }
    let outermost = &function.body.as_ref()?.statements;
    outermost.iter().chain(function.statements()).find_map(|statement| subject_declared_by(statement, name))
}

fn subject_declared_by<I>(statement: &Statement<I>, name: &str) -> Option<Subject> {
    let declared = match statement {
        Statement::Declaration(declaration) => {
            let variable = declaration.variables.iter().find(|it| it.declares(name) || it.name == name)?;
            return Some(Subject::of_variable(variable, name));
        }
        Statement::Label(label) => &label.name,
        Statement::CallPrototype(prototype) => &prototype.name,
        Statement::CallTargets(list) | Statement::BranchTargets(list) => &list.name,
        _ => return None,
    };
    (declared == name).then(|| Subject::plain(vec![statement.id()]))
}

fn not_declared(name: &str) -> EditError {
    EditError::about(EditErrorKind::NotFound, name, "is not declared there")
}

/// Parses `text` as a new name, or with a `range_count` as the new stem of a range.
fn valid_name(text: &str, range_count: Option<u32>) -> Result<Name, EditError> {
    let refuse = |problem| Err(EditError::about(EditErrorKind::InvalidName, text, problem));
    let Ok(name) = text.parse::<Name>() else { return refuse("is not a valid name") };
    if SpecialRegister::named(&name).is_some() || !SpecialRegister::declared_by(&name, range_count).is_empty() {
        return refuse("would hide a special register");
    }
    if range_count.is_some() && split_index(&name).is_some() {
        return refuse("ends in a digit, which the stem of a range cannot");
    }
    Ok(name)
}
