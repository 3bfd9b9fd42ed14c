//! The right form and the right field, for instructions whose forms overlap or that have several optional operands.

mod arithmetic;
mod asynchronous;
mod matrix;
mod memory;

use ptx_instr::{FormOf, Inst, InstructionSet};

/// Parses with the whole instruction set, and expects the form `F`.
#[track_caller]
fn parse<F: Clone + FormOf>(text: &str) -> F {
    let any: Inst = text.parse().unwrap();
    any.downcast_ref::<F>().unwrap_or_else(|| panic!("`{text}` is another form: {any:?}")).clone()
}

/// An optional operand's text.
fn text(operand: &Option<impl ToString>) -> Option<String> {
    operand.as_ref().map(ToString::to_string)
}
