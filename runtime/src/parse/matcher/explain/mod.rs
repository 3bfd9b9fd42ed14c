//! Says why a statement fits no form. The matcher only decides; this cold pass finds the nearest form and the words.

mod mismatch;
mod modifiers;
mod operands;

pub(super) use modifiers::modifiers;
pub(super) use operands::{Misfit, operands};

use super::bind::{Binder, Candidate};
use super::fix::keeps_rules;
use crate::ast::Operand;
use crate::diagnostic::Diagnostic;
use crate::table::{Argument, Binding, Environment, Kind, OperandFacts, OperandRef, Place, Slot, Syntax, Values};

/// The operands of a statement, and the text that their spans refer to.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub(super) text: &'a str,
    pub(super) arguments: &'a [Argument],
}

impl Written<'_> {
    /// How far the operands go into `candidate`, and whether that is all the way.
    fn bind(self, candidate: &Candidate, takes_vector_registers: bool) -> (Binding, bool) {
        let Self { text, arguments } = self;
        let mut binding = Binding::default();
        let fits = Binder { text, candidate, arguments, takes_vector_registers, binding: &mut binding }.bind();
        (binding, fits)
    }

    /// Whether a form with these modifiers takes them, as far as that can be told without declarations.
    fn fit(self, syntax: &'static Syntax, values: Values) -> bool {
        // A name is seldom a vector's, and would make nearly every form fit.
        let (binding, fits) = self.bind(&Candidate::new(syntax, syntax, &[], values), false);
        let bound = Bound { arguments: self.arguments, binding: &binding };
        let environment = Environment { operands: Some(&bound), ..Environment::new(syntax, &binding.values) };
        let mut slots = syntax.operands.iter().enumerate();
        fits && keeps_rules(environment) && slots.all(|(index, slot)| length_fits(&environment, slot, bound.get(index)))
    }
}

/// Operands in the slots of a form.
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

fn with_nearest_form(fault: Diagnostic, syntax: &Syntax) -> Box<Diagnostic> {
    Box::new(fault.with_note(format!("the nearest form is `{}`", syntax.line)))
}

fn with_any_help(fault: Diagnostic, help: Option<String>) -> Diagnostic {
    match help {
        Some(help) => fault.with_help(help),
        None => fault,
    }
}
