//! The step between queueing and applying: finds the node of each queued edit, and every reason to refuse an edit.
//!
//! It also turns probes into plain code. The tree is still unchanged, so an error here leaves nothing half done.

use super::{Editor, PlaceEdits, Queue, Tree};
use crate::ast::{Block, Function, Item, Statement};
use crate::diagnostic::quoted;
use crate::edit::{EditError, EditErrorKind};
use crate::print::PtxUnparser;
use crate::table::InstructionSet;

impl<I> PlaceEdits<I> {
    fn is_only_removal(&self) -> bool {
        let is_removal = self.replacement.as_ref().is_some_and(|code| code.statements.is_empty());
        is_removal && self.before.is_empty() && self.after.is_empty()
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Returns the queue, which can then be applied without error.
    pub(super) fn resolve(mut self) -> Result<Queue<I>, EditError> {
        self.error.take().map_or(Ok(()), Err)?;
        match self.tree {
            Tree::Module(module) => module.items.iter().try_for_each(|item| self.resolve_item(item))?,
            Tree::Function(function) | Tree::InModule(function, _) => self.resolve_function(function, false)?,
        }
        if let Some(name) = self.queue.functions.values().filter(|it| !it.is_found).map(|it| &it.name).min() {
            let problem = "is not in the tree that is edited; pass the original, and not a clone";
            return Err(EditError::about(EditErrorKind::NotFound, name, problem));
        }
        if let Some(span) = self.queue.places.values().filter(|it| !it.is_found).map(|it| it.span).min() {
            let message = "the statement or item to edit is not in this tree; pass the original, and not a clone";
            return Err(EditError::new(EditErrorKind::NotFound, message).at_span(span));
        }
        if let Tree::Module(module) = self.tree {
            self.queue.check_calls(module)?;
        }
        Ok(self.queue)
    }

    fn resolve_item(&mut self, item: &Item<I>) -> Result<(), EditError> {
        if let Some(edits) = self.queue.places.get_mut(&item.id()) {
            if !edits.is_only_removal() {
                let message = format!("{} is at module scope, where no statement can go", quoted(&item.to_ptx()));
                return Err(EditError::new(EditErrorKind::Unsupported, message).at(item));
            }
            edits.is_found = true;
        }
        let Item::Function(function) = item else { return Ok(()) };
        self.resolve_function(function, self.queue.is_replaced(item.id()))
    }

    fn resolve_function(&mut self, function: &Function<I>, is_removed: bool) -> Result<(), EditError> {
        if let Some(edits) = self.queue.functions.get_mut(&function.id()) {
            let refuse = |kind, problem| Err(EditError::about(kind, &function.name, problem).at(function));
            if is_removed {
                return refuse(EditErrorKind::Conflict, "is both edited and removed");
            }
            let adds_code = !edits.declarations.is_empty() || edits.start.iter().any(|it| !it.statements.is_empty());
            if function.body.is_none() && adds_code {
                return refuse(EditErrorKind::Unsupported, "is a prototype, which has no body to put statements in");
            }
            edits.is_found = true;
            self.check_new_code(function, None)?;
        }
        function.body.iter().try_for_each(|body| self.resolve_block(body, function, is_removed))
    }

    /// `is_removed` says whether an edit removes or replaces `block`, or something around it.
    fn resolve_block(&mut self, block: &Block<I>, function: &Function<I>, is_removed: bool) -> Result<(), EditError> {
        for statement in &block.statements {
            let id = statement.id();
            if let Some(edits) = self.queue.places.get(&id) {
                if is_removed && !edits.is_only_removal() {
                    let text = quoted(&statement.to_ptx());
                    let message = format!("{text} is edited, but what holds it is removed or replaced");
                    return Err(EditError::new(EditErrorKind::Conflict, message).at(statement));
                }
                self.check_new_code(function, Some(id))?;
                let mut edits = self.queue.places.remove(&id).expect("the edits were just found");
                edits.is_found = true;
                self.guard_probes(&mut edits, statement, function)?;
                self.preserve_carry(&mut edits, function)?;
                self.queue.places.insert(id, edits);
            }
            match statement {
                Statement::Block(inner) => {
                    self.resolve_block(inner, function, is_removed || self.queue.is_replaced(id))?
                }
                Statement::Prototype(it) => self.resolve_function(it, is_removed || self.queue.is_replaced(id))?,
                _ => {}
            }
        }
        Ok(())
    }
}
