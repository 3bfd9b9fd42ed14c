//! Words the error for an instruction that fits no form. The matcher only decides; this code runs after it has failed.
//!
//! `modifiers.rs` explains a mnemonic that fits no form, using `mismatch.rs` to find the nearest form. `operands.rs`
//! explains operands that fit no candidate.

mod mismatch;
mod modifiers;
mod operands;

pub(super) use modifiers::modifiers;
pub(super) use operands::{UnmatchedOperands, operands};

use super::bind::{Binder, Candidate};
use super::fix::obeys_rules;
use crate::ast::Operand;
use crate::diagnostic::Diagnostic;
use crate::table::{Argument, Binding, Environment, Kind, OperandFacts, OperandRef, Place, Slot, Syntax, Values};

/// The operands of a statement, and the text that their spans refer to.
#[derive(Clone, Copy)]
pub(super) struct WrittenOperands<'a> {
    pub(super) text: &'a str,
    pub(super) arguments: &'a [Argument],
}

impl WrittenOperands<'_> {
    /// Binds the operands to `candidate`. Returns the binding, which records how far it got, and whether all operands
    /// fit.
    fn bind(self, candidate: &Candidate, takes_vector_registers: bool) -> (Binding, bool) {
        let Self { text, arguments } = self;
        let mut binding = Binding::default();
        let fits = Binder { text, candidate, arguments, takes_vector_registers, binding: &mut binding }.bind();
        (binding, fits)
    }

    /// Whether `syntax` with the modifiers `values` takes these operands, as far as can be told without declarations.
    fn fit(self, syntax: &'static Syntax, values: Values) -> bool {
        // Names are not tried as vector registers here. That is rare, and would make nearly every form fit.
        let (binding, fits) = self.bind(&Candidate::new(syntax, syntax, &[], values), false);
        let bound = Bound { arguments: self.arguments, binding: &binding };
        let environment = Environment { operands: Some(&bound), ..Environment::new(syntax, &binding.values) };
        let mut slots = syntax.operands.iter().enumerate();
        fits && obeys_rules(environment) && slots.all(|(index, slot)| length_fits(&environment, slot, bound.get(index)))
    }
}

/// Operands that are bound to the slots of a form, so that facts about them can be evaluated.
struct Bound<'a> {
    arguments: &'a [Argument],
    binding: &'a Binding,
}

impl OperandFacts for Bound<'_> {
    fn get(&self, index: usize) -> Option<OperandRef<'_>> {
        Some(self.arguments.get(usize::from(self.binding.sources[index]))?.content.get())
    }
}

fn length_fits(environment: &Environment<'_>, slot: &'static Slot, operand: Option<OperandRef<'_>>) -> bool {
    let Some(OperandRef::Value(Operand::Vector(elements))) = operand else { return true };
    if slot.declarations.is_empty() || matches!(slot.place, Place::VectorFirst | Place::VectorNext) {
        return true;
    }
    environment.declarations(slot).flat_map(|declared| declared.kinds).any(|kind| match kind {
        Kind::Vector(_, length) => {
            length.and_then(|term| environment.number(term)).is_none_or(|length| length == elements.len() as i64)
        }
        kind => matches!(kind, Kind::Any),
    })
}

fn with_nearest_form(error: Diagnostic, syntax: &Syntax) -> Box<Diagnostic> {
    Box::new(error.with_note(format!("the nearest form is `{}`", syntax.line)))
}

fn with_any_help(error: Diagnostic, help: Option<String>) -> Diagnostic {
    match help {
        Some(help) => error.with_help(help),
        None => error,
    }
}
