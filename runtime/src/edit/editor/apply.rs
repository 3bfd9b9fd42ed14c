//! Makes the queued edits, in one pass. Nothing here can fail.

use std::mem;

use foldhash::HashMap;

use super::{Insertion, Node, PlaceEdits, Queue};
use crate::ast::{Block, Function, Item, Module, Name, Statement};
use crate::table::InstructionSet;
use crate::text::Spanned;
use crate::visit::{Names, Visit};

impl<I: InstructionSet> Queue<I> {
    pub(super) fn apply_to_module(mut self, module: &mut Module<I>) {
        let mut is_kept = Vec::with_capacity(module.items.len());
        for item in &mut module.items {
            is_kept.push(self.places.remove(&item.key()).is_none());
            if let Item::Function(function) = item {
                self.function(function);
            }
        }
        let mut is_kept = is_kept.into_iter();
        module.items.retain(|_| is_kept.next().unwrap_or(true));
        if !self.globals.is_empty() {
            self.add_globals(module);
        }
    }

    pub(super) fn apply_to_function(mut self, function: &mut Function<I>) {
        self.function(function);
    }

    fn add_globals(self, module: &mut Module<I>) {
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
        let edits = self.functions.remove(&function.key());
        if let Some(parameters) = self.parameters.get(&function.name) {
            function.parameters.extend_from_slice(parameters);
        }
        let Some(body) = &mut function.body else { return };
        let Some(edits) = edits else { return self.block(body) };
        if let Some(first) = body.statements.iter().find(|statement| may_run(statement)) {
            let place = self.places.entry(first.key()).or_insert_with(|| PlaceEdits::at(first.span()));
            place.before.insert(0, Insertion::plain(edits.start));
            self.block(body);
        } else {
            self.block(body);
            body.statements.extend(edits.start);
        }
        body.statements.splice(..0, edits.declarations);
    }

    /// Keys are addresses, so each is looked up before its statement moves.
    fn block(&mut self, block: &mut Block<I>) {
        let mut edited = Vec::new();
        for (index, statement) in block.statements.iter_mut().enumerate() {
            edited.extend(self.places.remove(&statement.key()).map(|edits| (index, edits)));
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
                Some(replacement) => out.extend(in_place_of(&statement, replacement)),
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

fn statements_of<I>(insertions: Vec<Insertion<I>>) -> impl Iterator<Item = Statement<I>> {
    insertions.into_iter().flat_map(|insertion| insertion.statements)
}

/// Whether it is, holds or leads to an instruction.
pub(super) fn may_run<I>(statement: &Statement<I>) -> bool {
    matches!(statement, Statement::Instruction(_) | Statement::Label(_) | Statement::Block(_) | Statement::Invalid(_))
}

fn is_about_next_instruction<I>(statement: &Statement<I>) -> bool {
    let Statement::Pragma(pragma) = statement else { return false };
    pragma.strings.iter().any(|string| string.starts_with("used_bytes_mask"))
}

/// Gives the span of `old` to the first of its kind, so that the printer keeps the comments there.
fn in_place_of<I>(old: &Statement<I>, mut new: Vec<Statement<I>>) -> Vec<Statement<I>> {
    if !matches!(old, Statement::Block(_))
        && new.iter().all(|statement| statement.span() != old.span())
        && let Some(first) = new.iter_mut().find(|it| mem::discriminant(*it) == mem::discriminant(old))
    {
        *first.span_mut() = old.span();
    }
    new
}
