//! Keeps diagnostics from pointing at the wrong text in an edited module.
//!
//! The spans of an inserted statement refer to the text that it was parsed from, and not to the module's source. So
//! [`Module::check_with`] checks a copy in which those spans are empty.

use super::Checker;
use crate::ast::{Block, Declaration, Function, Item, Module, Parameter, Statement};
use crate::diagnostic::quoted;
use crate::print::{Originals, PtxUnparser};
use crate::table::InstructionSet;
use crate::text::Span;

impl<I: InstructionSet> Module<I> {
    /// A copy in which only the nodes that come from the module's source have spans. `None` if the module is not
    /// edited.
    pub(super) fn without_foreign_spans(&self) -> Option<Self> {
        let parsed = self.parse_again();
        let originals = Originals::new(&parsed, &self.source);
        if self.items.iter().all(|item| originals.item(item).is_some_and(|original| std::ptr::eq(original, item))) {
            return None;
        }
        let mut copy = self.clone();
        for item in &mut copy.items {
            if originals.item(item).is_none() {
                *item.span_mut() = Span::default();
            }
            match item {
                Item::Declaration(declaration) => clear_variables(declaration),
                Item::Function(function) => clear_function(function, &originals),
                _ => {}
            }
        }
        Some(copy)
    }
}

fn clear_function<I: InstructionSet>(function: &mut Function<I>, originals: &Originals<'_, I>) {
    clear_parameters(function.span, function.results.iter_mut().chain(&mut function.parameters));
    if let Some(body) = &mut function.body {
        clear_block(body, originals);
    }
}

fn clear_block<I: InstructionSet>(block: &mut Block<I>, originals: &Originals<'_, I>) {
    let is_foreign = originals.is_of_another_module(block.source);
    if originals.block(block).is_none() {
        block.span = Span::default();
    }
    for statement in &mut block.statements {
        if let Statement::Block(inner) = statement {
            clear_block(inner, originals);
        } else if is_foreign || originals.statement(statement).is_none() {
            *statement.span_mut() = Span::default();
        }
        match statement {
            Statement::Instruction(instruction) => {
                clear_unless_in(instruction.span, instruction.op.fields_mut().span_mut())
            }
            Statement::Declaration(declaration) => clear_variables(declaration),
            Statement::Prototype(function) => clear_function(function, originals),
            Statement::CallPrototype(it) => clear_parameters(it.span, it.results.iter_mut().chain(&mut it.parameters)),
            _ => {}
        }
    }
}

fn clear_variables(declaration: &mut Declaration) {
    for variable in &mut declaration.variables {
        clear_unless_in(declaration.span, &mut variable.span);
    }
}

fn clear_parameters<'a>(owner: Span, parameters: impl Iterator<Item = &'a mut Parameter>) {
    for parameter in parameters {
        clear_unless_in(owner, &mut parameter.span);
    }
}

fn clear_unless_in(owner: Span, part: &mut Span) {
    if !owner.covers(*part) {
        *part = Span::default();
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    /// Adds a note that quotes `statement` to the diagnostics from index `first` on, since they have no line to show.
    #[cold]
    pub(super) fn describe_inserted(&mut self, first: usize, statement: &Statement<I>, function: Option<&Function<I>>) {
        let function = quoted(function.map_or("", |function| &function.name));
        self.diagnostics.add_note_from(first, &format!("in {} of {function}", quoted(&statement.to_ptx())));
    }
}
