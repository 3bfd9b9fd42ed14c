//! The last step of an edit: applies a resolved queue to the tree, in one pass. Nothing here can fail.

use std::collections::VecDeque;
use std::mem;

use foldhash::HashMap;

use super::{Insertion, PlaceEdits, Queue};
use crate::ast::{Block, Function, Item, Module, Name, Statement};
use crate::table::InstructionSet;
use crate::text::Spanned;
use crate::visit::{Names, Visit};

impl<I: InstructionSet> Queue<I> {
    pub(super) fn apply_to_module(mut self, module: &mut Module<I>) {
        module.items.retain_mut(|item| {
            if let Item::Function(function) = item {
                self.function(function);
            }
            !self.is_replaced(item.id())
        });
        if !self.globals.is_empty() {
            self.add_globals(module);
        }
    }

    pub(super) fn apply_to_function(mut self, function: &mut Function<I>) {
        self.function(function);
    }

    /// Puts each new variable before the first function, but after every name that its initializer uses.
    pub(super) fn add_globals(self, module: &mut Module<I>) {
        let first_function = module.items.iter().position(|item| matches!(item, Item::Function(_)));
        let first_function = first_function.unwrap_or(module.items.len());
        // For each name, the index of the first item that sees it.
        let mut seen_from = HashMap::default();
        for (index, item) in module.items.iter().enumerate() {
            for name in item.declared_names() {
                seen_from.entry(name.clone()).or_insert(index + 1);
            }
        }
        let mut placed = Vec::new();
        for declaration in self.globals {
            let mut index = first_function;
            let note = |name: &Name| index = index.max(seen_from.get(name).copied().unwrap_or(0));
            Visit::<I>::visit_declaration(&mut Names(note), &declaration);
            seen_from.insert(declaration.variables[0].name.clone(), index);
            placed.push((index, declaration));
        }
        placed.sort_by_key(|(index, _)| *index);
        let mut placed = placed.into_iter().peekable();
        for (index, item) in mem::take(&mut module.items).into_iter().enumerate() {
            while let Some((_, declaration)) = placed.next_if(|(place, _)| *place == index) {
                module.items.push(declaration.into());
            }
            module.items.push(item);
        }
        module.items.extend(placed.map(|(_, declaration)| declaration.into()));
    }

    fn function(&mut self, function: &mut Function<I>) {
        let edits = self.functions.remove(&function.id());
        if let Some(parameters) = self.parameters.get(&function.name) {
            function.parameters.extend_from_slice(parameters);
        }
        let Some(body) = &mut function.body else { return };
        let Some(edits) = edits else { return self.block(body) };
        if let Some(first) = body.statements.iter().find(|statement| may_run(statement)) {
            let place = self.places.entry(first.id()).or_insert_with(|| PlaceEdits::at(first.span()));
            place.before.push_front(Insertion::plain(statements_of(edits.start).collect()));
            self.block(body);
        } else {
            self.block(body);
            body.statements.extend(statements_of(edits.start));
        }
        body.statements.splice(..0, edits.declarations);
    }

    fn block(&mut self, block: &mut Block<I>) {
        let mut edited = Vec::new();
        for (index, statement) in block.statements.iter_mut().enumerate() {
            edited.extend(self.places.remove(&statement.id()).map(|edits| (index, edits)));
            match statement {
                Statement::Block(inner) => self.block(inner),
                Statement::Prototype(prototype) => self.function(prototype),
                _ => {}
            }
        }
        if edited.is_empty() {
            return;
        }
        let old = mem::take(&mut block.statements);
        let out = &mut block.statements;
        out.reserve(old.len() + edited.len());
        let mut edited = edited.into_iter().peekable();
        // Code that goes after a label is held back until the pragmas of that label have passed.
        let mut after_label = Vec::new();
        for (index, statement) in old.into_iter().enumerate() {
            // A pragma such as `nounroll` must stay at the head of its loop.
            if !matches!(statement, Statement::Pragma(_)) || is_about_next_instruction(&statement) {
                out.append(&mut after_label);
            }
            let Some((_, edits)) = edited.next_if(|(at, _)| *at == index) else {
                out.push(statement);
                continue;
            };
            let is_label = matches!(statement, Statement::Label(_));
            let is_instruction = matches!(statement, Statement::Instruction(_));
            let pragma = out.pop_if(|last| is_instruction && is_about_next_instruction(last));
            out.extend(statements_of(edits.before));
            match edits.replacement {
                None => out.extend(pragma.into_iter().chain([statement])),
                // The pragma was a promise about the old instruction.
                Some(replacement) => out.extend(in_place_of(&statement, replacement.statements)),
            }
            if is_label {
                after_label.extend(statements_of(edits.after));
            } else {
                out.extend(statements_of(edits.after));
            }
        }
        out.append(&mut after_label);
    }
}

fn statements_of<I>(insertions: VecDeque<Insertion<I>>) -> impl Iterator<Item = Statement<I>> {
    insertions.into_iter().flat_map(|insertion| insertion.statements)
}

/// Whether `statement` is an instruction, may hold one, or is a label. The start of a function is before all of these.
pub(super) fn may_run<I>(statement: &Statement<I>) -> bool {
    matches!(statement, Statement::Instruction(_) | Statement::Label(_) | Statement::Block(_) | Statement::Invalid(_))
}

/// Whether `statement` is a pragma that describes the instruction after it, and so must stay beside that.
fn is_about_next_instruction<I>(statement: &Statement<I>) -> bool {
    let Statement::Pragma(pragma) = statement else { return false };
    pragma.strings.iter().any(|string| string.starts_with("used_bytes_mask"))
}

/// Gives the span of `old` to the first new statement of the same kind, so that the printer keeps `old`'s comments.
fn in_place_of<I>(old: &Statement<I>, mut new: Vec<Statement<I>>) -> Vec<Statement<I>> {
    if !matches!(old, Statement::Block(_))
        && new.iter().all(|statement| statement.span() != old.span())
        && let Some(first) = new.iter_mut().find(|it| mem::discriminant(*it) == mem::discriminant(old))
    {
        *first.span_mut() = old.span();
    }
    new
}
