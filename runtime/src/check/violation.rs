//! A diagnostic about one part of an instruction, before it has a span.
//!
//! Instructions store no spans for their parts, and finding one means parsing the statement again. So the checks name
//! the [`Part`], and only a violation that is reported gets located.

use super::operand::Resolved;
use crate::ast::{Instruction, Name, Operand};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned, find_words};

/// A part of an instruction. A modifier or operand is identified by its index in the form.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Guard,
    Mnemonic,
    Modifier(u8),
    Operand(u8),
}

/// A diagnostic that has no span yet.
#[derive(Clone)]
pub(super) struct Violation {
    pub(super) part: Part,
    /// The name within the operand that the diagnostic should point at.
    pub(super) name: Option<Name>,
    pub(super) diagnostic: Box<Diagnostic>,
}

impl Violation {
    pub(super) fn new(part: Part, diagnostic: Diagnostic) -> Self {
        Self { part, name: None, diagnostic: Box::new(diagnostic) }
    }

    /// A violation in the operand that is being checked. The caller fills in the part.
    #[cold]
    pub(super) fn of(code: Code, message: impl Into<String>) -> Self {
        Self::new(Part::Mnemonic, Diagnostic::new(code, Span::default(), message))
    }

    pub(super) fn at_name(self, name: &Name) -> Self {
        Self { name: Some(name.clone()), ..self }
    }

    /// Points at one element of a vector or list, if that has a name.
    pub(super) fn at_element(self, element: &Operand) -> Self {
        if let Some(name) = element.name() { self.at_name(name) } else { self }
    }

    /// Points also at the operand's declaration, if it has one.
    pub(super) fn with_declaration<I>(self, resolved: &Resolved<'_, I>) -> Self {
        match resolved {
            Resolved::Register { symbol, .. } | Resolved::Symbol { symbol, .. } => self.declared_at(symbol),
            _ => self,
        }
    }

    pub(super) fn declared_at(self, symbol: &impl Spanned) -> Self {
        self.map(|diagnostic| diagnostic.related_to(symbol.span(), "declared here"))
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        self.map(|diagnostic| diagnostic.with_help(help))
    }

    fn map(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        Self { diagnostic: Box::new(change(*self.diagnostic)), ..self }
    }

    /// Gives the diagnostic the span of its part. That is the whole statement if an edit has made it differ from the
    /// source.
    #[cold]
    pub(super) fn locate<I: InstructionSet>(self, instruction: &Instruction<I>, source: &str) -> Diagnostic {
        let part = self.span_of_part(instruction, source).unwrap_or(instruction.span);
        let name = self.name.as_ref().and_then(|name| find_words(source, part, name));
        self.diagnostic.at(name.unwrap_or(part))
    }

    fn span_of_part<I: InstructionSet>(&self, instruction: &Instruction<I>, source: &str) -> Option<Span> {
        let spans = instruction.spans(source)?;
        let span = match self.part {
            Part::Guard => spans.guard(),
            Part::Mnemonic => None,
            Part::Operand(index) => spans.operand_at(index.into()),
            Part::Modifier(index) => {
                let mut slots = instruction.op.fields().syntax().operands.iter();
                match slots.position(|slot| [slot.selector, slot.minus].contains(&Some(index))) {
                    Some(operand) => spans.operand_at(operand),
                    None => spans.modifier_at(index.into()),
                }
            }
        };
        Some(span.unwrap_or(spans.mnemonic()))
    }
}
