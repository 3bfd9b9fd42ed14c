//! Refuses to give a `.func` a new parameter while a call, an alias or a use of its address still has the old
//! signature.

use foldhash::HashSet;

use super::Queue;
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Block, Function, Item, Module, Name, Statement};
use crate::diagnostic::quoted;
use crate::edit::{EditError, EditErrorKind};
use crate::print::PtxUnparser;
use crate::table::InstructionSet;
use crate::text::{Spanned, is_in_range};

impl<I: InstructionSet> Queue<I> {
    /// Refuses a use of a `.func` that would lack a new parameter's argument.
    pub(super) fn check_calls(&self, module: &Module<I>) -> Result<(), EditError> {
        let changed = module.functions().filter(|it| !it.is_kernel() && self.parameters.contains_key(&it.name));
        let mut uses = StaleUses {
            queue: self,
            changed: changed.map(|it| &it.name).collect(),
            statements_to_skip: 0,
            error: None,
        };
        if !uses.changed.is_empty() {
            module.observe(&mut uses);
        }
        uses.error.map_or(Ok(()), Err)
    }
}

/// Finds the first use of a changed function that the edit neither replaces nor removes.
struct StaleUses<'a, I> {
    queue: &'a Queue<I>,
    /// The functions that get a parameter.
    changed: HashSet<&'a Name>,
    /// How many of the coming statements are inside a block or function that is removed or replaced.
    statements_to_skip: usize,
    error: Option<EditError>,
}

fn count_statements<I>(block: &Block<I>) -> usize {
    let inner = |statement: &Statement<I>| if let Statement::Block(it) = statement { count_statements(it) } else { 0 };
    block.statements.len() + block.statements.iter().map(inner).sum::<usize>()
}

impl<I: InstructionSet> StaleUses<'_, I> {
    fn note(&mut self, name: &str, user: &(impl PtxUnparser + Spanned), scope: &Scope<'_, I>) {
        let is_function = matches!(scope.resolve(name), None | Some(Symbol::Function(_)));
        if self.error.is_none() && is_function && self.changed.contains(&Name::trusted(name)) {
            let (name, text) = (quoted(name), quoted(&user.to_ptx()));
            let message = format!("{name} gets a parameter, but {text} still uses it; replace or remove that too");
            self.error = Some(EditError::new(EditErrorKind::Mismatch, message).at(user));
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for StaleUses<'_, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        match item {
            Item::Function(Function { body: Some(body), .. }) if self.queue.is_replaced(item.id()) => {
                self.statements_to_skip = count_statements(body);
            }
            _ if self.queue.is_replaced(item.id()) => {}
            Item::Function(_) => {}
            Item::Invalid(invalid) => invalid.possible_names().for_each(|name| self.note(name, item, scope)),
            _ => item.each_own_name(|name| self.note(name, item, scope)),
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        if self.statements_to_skip > 0 {
            self.statements_to_skip -= 1;
            return;
        }
        match statement {
            Statement::Block(block) if self.queue.is_replaced(statement.id()) => {
                self.statements_to_skip = count_statements(block)
            }
            _ if self.queue.is_replaced(statement.id()) => {}
            Statement::Prototype(_) => {}
            Statement::Invalid(invalid) => invalid.possible_names().for_each(|name| self.note(name, statement, scope)),
            Statement::CallTargets(list) => {
                let is_listed = |name: &Name| list.targets.iter().any(|it| is_in_range(name, &it.name, it.count));
                if let Some(name) = self.changed.iter().copied().filter(|name| is_listed(name)).min() {
                    self.note(name, statement, scope);
                }
            }
            _ => statement.each_own_name(|name| self.note(name, statement, scope)),
        }
    }
}
