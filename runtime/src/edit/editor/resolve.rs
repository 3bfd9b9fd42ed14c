//! Finds the node of each queued edit, and all that forbids one, before anything is changed.

use foldhash::HashMap;

use super::{Editor, FunctionEdits, Node, PlaceEdits, Queue, Tree};
use crate::ast::{Block, Function, Item, Statement};
use crate::diagnostic::quoted;
use crate::edit::{EditError, EditErrorKind};
use crate::print::PtxUnparser;
use crate::table::InstructionSet;

/// The edits whose nodes were found.
struct Found<I> {
    places: HashMap<usize, PlaceEdits<I>>,
    functions: HashMap<usize, FunctionEdits<I>>,
}

impl<I> PlaceEdits<I> {
    fn is_only_removal(&self) -> bool {
        self.before.is_empty() && self.after.is_empty() && self.replacement.as_ref().is_some_and(Vec::is_empty)
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// The edits, ready to be made.
    pub(super) fn resolve(mut self) -> Result<Queue<I>, EditError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        self.refuse_shadowing()?;
        let mut found = Found { places: HashMap::default(), functions: HashMap::default() };
        match self.tree {
            Tree::Module(module) => {
                for item in &module.items {
                    self.resolve_item(item, &mut found)?;
                }
            }
            Tree::Function(function) => self.resolve_function(function, false, &mut found)?,
        }
        if let Some(name) = self.queue.functions.values().map(|edits| &edits.name).min() {
            let reason = "is not in the tree that is edited; a copy of a function is no position";
            return Err(EditError::about(EditErrorKind::NotFound, name, reason));
        }
        if let Some(span) = self.queue.places.values().map(|edits| edits.span).min() {
            let message = "a position is no statement or item of the tree that is edited; a copy of one will not do";
            return Err(EditError::new(EditErrorKind::NotFound, message).at_span(span));
        }
        let queue = Queue { places: found.places, functions: found.functions, ..self.queue };
        if let Tree::Module(module) = self.tree {
            queue.check_calls(module)?;
        }
        Ok(queue)
    }

    fn resolve_item(&mut self, item: &Item<I>, found: &mut Found<I>) -> Result<(), EditError> {
        let mut is_removed = false;
        if let Some(edits) = self.queue.places.remove(&item.key()) {
            if !edits.is_only_removal() {
                let message = format!("{} is at module scope, where no statement can go", quoted(&item.to_ptx()));
                return Err(EditError::new(EditErrorKind::Unsupported, message).at(item));
            }
            is_removed = true;
            found.places.insert(item.key(), edits);
        }
        match item {
            Item::Function(function) => self.resolve_function(function, is_removed, found),
            _ => Ok(()),
        }
    }

    fn resolve_function(
        &mut self,
        function: &Function<I>,
        is_removed: bool,
        found: &mut Found<I>,
    ) -> Result<(), EditError> {
        if let Some(edits) = self.queue.functions.remove(&function.key()) {
            let refuse = |kind, reason| Err(EditError::about(kind, &function.name, reason).at(function));
            if is_removed {
                return refuse(EditErrorKind::Conflict, "is both edited and removed");
            }
            if function.body.is_none() && !(edits.declarations.is_empty() && edits.start.is_empty()) {
                return refuse(EditErrorKind::Unsupported, "is a prototype, which has no body to put statements in");
            }
            found.functions.insert(function.key(), edits);
        }
        match &function.body {
            Some(body) => self.resolve_block(body, function, is_removed, found),
            None => Ok(()),
        }
    }

    fn resolve_block(
        &mut self,
        block: &Block<I>,
        function: &Function<I>,
        is_in_removed: bool,
        found: &mut Found<I>,
    ) -> Result<(), EditError> {
        for statement in &block.statements {
            let mut is_removed = is_in_removed;
            if let Some(mut edits) = self.queue.places.remove(&statement.key()) {
                if is_in_removed && !edits.is_only_removal() {
                    let text = quoted(&statement.to_ptx());
                    let message = format!("{text} is edited, but what holds it is removed or replaced");
                    return Err(EditError::new(EditErrorKind::Conflict, message).at(statement));
                }
                is_removed |= edits.replacement.is_some();
                self.guard_probes(&mut edits, statement, function)?;
                self.preserve_carry(&mut edits, function)?;
                found.places.insert(statement.key(), edits);
            }
            match statement {
                Statement::Block(inner) => self.resolve_block(inner, function, is_removed, found)?,
                Statement::Prototype(prototype) => self.resolve_function(prototype, is_removed, found)?,
                _ => {}
            }
        }
        Ok(())
    }
}
