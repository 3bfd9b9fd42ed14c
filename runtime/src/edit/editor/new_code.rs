//! Checks that new code fits its place: its blocks must not nest too deep, and its text must not hide a name.
//!
//! Text is usually formatted from a template and from names of the tree. If the template declares one of those names,
//! nothing tells which of the two declarations each use was meant for. So that is an error, and not shadowing.

use super::index::{ScopeNames, nesting_depth};
use super::{Editor, Insertion};
use crate::analysis::scope::Symbol;
use crate::ast::{Block, Function, FunctionKind, Name, NodeId, Statement};
use crate::edit::{EditError, EditErrorKind};
use crate::limits::MAX_NESTING;
use crate::table::InstructionSet;

/// The names that `statements` declare, in any of their blocks. Of a range, only the members that they use.
pub(super) fn names_declared_by<I: InstructionSet>(statements: &mut Vec<Statement<I>>) -> Vec<Name> {
    let mut names = Vec::new();
    if statements.iter().all(|statement| matches!(statement, Statement::Instruction(_))) {
        return names;
    }
    // Only a function can be walked with scopes, so the statements are lent to an empty one.
    let mut holder = Function::new(FunctionKind::Kernel, Name::trusted("code"));
    holder.body = Some(Block::new(std::mem::take(statements)));
    holder.walk(|statement, scope| {
        statement.each_own_name(|name| {
            // A prototype in a body declares a name of the module, which may be repeated.
            if scope.resolve(name).is_some_and(|symbol| !matches!(symbol, Symbol::Function(_))) {
                names.push(name.clone());
            }
        });
    });
    *statements = holder.body.map(|body| body.statements).unwrap_or_default();
    names
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Checks the code that is queued at a statement of `function`, or for `None` at its start.
    pub(super) fn check_new_code(&mut self, function: &Function<I>, position: Option<NodeId>) -> Result<(), EditError> {
        let (mut depth, mut names) = (0, Vec::new());
        for Insertion { statements, declared_by_text, .. } in self.queue.code_at(function, position) {
            depth = depth.max(nesting_depth(statements));
            names.extend(declared_by_text.iter().cloned());
        }
        let span = position.map_or(function.span, |id| self.queue.places[&id].span);
        // Beyond the parser's limit the module could not be read again, and far beyond it the stack would overflow.
        if depth > 0 && depth + self.cache.function(function).places(function).depth(position) > MAX_NESTING {
            let message = format!("blocks would nest more than {MAX_NESTING} deep");
            return Err(EditError::new(EditErrorKind::Unsupported, message).at_span(span));
        }
        let Some(name) = names.iter().find(|name| self.is_visible(name, function, position)) else { return Ok(()) };
        let problem = "is declared by the new code, and would hide the one that is visible there; choose another name, \
                       or take one from `declare_register` or `declare`";
        Err(EditError::about(EditErrorKind::Conflict, name, problem).at_span(span))
    }

    /// Whether `name` will have a declaration at `position` once the queued edits are made, apart from new text.
    fn is_visible(&mut self, name: &str, function: &Function<I>, position: Option<NodeId>) -> bool {
        // A declaration may be replaced by text that declares the same name, to move it or to change its type.
        let stays = |declaration| !self.queue.is_replaced(declaration);
        if let Some(module) = self.tree.module() {
            let globals = self.cache.module_scope.get_or_insert_with(|| ScopeNames::of_module(module));
            if globals.declaring_for(name, function).any(stays) || self.cache.new_globals.has(name, false) {
                return true;
            }
        }
        let local = self.cache.function(function);
        if local.new_declarations.has(name, false) {
            return true;
        }
        let (places, declarations) = local.indexes(function);
        places.get(position).is_some_and(|place| declarations.declaring(name, place, places).any(stays))
    }
}
