//! The uses of a function that gets a new parameter.

use foldhash::HashSet;

use super::{Node, Queue};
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
        let mut uses = StaleUses { queue: self, changed: changed.map(|it| &it.name).collect(), gone: 0, error: None };
        if !uses.changed.is_empty() {
            module.observe(&mut uses);
        }
        uses.error.map_or(Ok(()), Err)
    }
}

struct StaleUses<'a, I> {
    queue: &'a Queue<I>,
    changed: HashSet<&'a Name>,
    /// How many of the coming statements are inside something that is removed or replaced.
    gone: usize,
    error: Option<EditError>,
}

fn count_statements<I>(block: &Block<I>) -> usize {
    let inner = |statement: &Statement<I>| if let Statement::Block(it) = statement { count_statements(it) } else { 0 };
    block.statements.len() + block.statements.iter().map(inner).sum::<usize>()
}

impl<I: InstructionSet> StaleUses<'_, I> {
    fn is_replaced(&self, node: &impl Node) -> bool {
        self.queue.places.get(&node.key()).is_some_and(|edits| edits.replacement.is_some())
    }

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
            Item::Function(Function { body: Some(body), .. }) if self.is_replaced(item) => {
                self.gone = count_statements(body);
            }
            _ if self.is_replaced(item) => {}
            Item::Function(_) => {}
            Item::Invalid(invalid) => invalid.possible_names().for_each(|name| self.note(name, item, scope)),
            _ => item.each_own_name(|name| self.note(name, item, scope)),
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        if self.gone > 0 {
            self.gone -= 1;
            return;
        }
        match statement {
            Statement::Block(block) if self.is_replaced(statement) => self.gone = count_statements(block),
            _ if self.is_replaced(statement) => {}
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
