//! Where in an instruction a fault is. Operands keep no spans, so the statement's text is matched again.

use crate::ast::{Instruction, Name};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Matched, Mnemonic};
use crate::{InstructionSet, PtxTokenStream, Span, Spanned};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Guard,
    Mnemonic,
    Modifier(u8),
    Operand(u8),
}

/// A diagnostic that has no span yet.
#[derive(Clone)]
pub(super) struct Fault {
    pub(super) place: Place,
    /// Narrows an operand to this name in it.
    pub(super) name: Option<Name>,
    pub(super) diagnostic: Box<Diagnostic>,
}

impl Fault {
    pub(super) fn new(place: Place, diagnostic: Diagnostic) -> Self {
        Self { place, name: None, diagnostic: Box::new(diagnostic) }
    }

    /// A fault of the operand that is being checked, whose place the caller fills in.
    #[cold]
    pub(super) fn of(code: Code, message: impl Into<String>) -> Self {
        Self::new(Place::Mnemonic, Diagnostic::new(code, Span::default(), message))
    }

    pub(super) fn at_name(self, name: &Name) -> Self {
        Self { name: Some(name.clone()), ..self }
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

    /// The diagnostic at its place, or at the whole statement if that is no longer what the source says.
    #[cold]
    pub(super) fn locate<I: InstructionSet>(self, instruction: &Instruction<I>, source: &str) -> Diagnostic {
        let span = self.find(instruction, source).unwrap_or(instruction.span);
        let mut tokens = PtxTokenStream::new(source.get(span.range()).unwrap_or_default());
        let name =
            self.name.as_ref().and_then(|name| tokens.find(|token| token.as_str().split('.').next() == Some(name)));
        let shifted = |inner: Span| Span::new(span.start + inner.start, span.start + inner.end);
        self.diagnostic.at(name.map_or(span, |token| shifted(token.span())))
    }

    fn find<I: InstructionSet>(&self, instruction: &Instruction<I>, source: &str) -> Option<Span> {
        let op = instruction.op.span();
        source.get(op.range())?;
        let mut stream = PtxTokenStream::new(source);
        stream.text.get(op.range())?;
        stream.seek(op.start);
        let Matched { mut parts, mnemonic, .. } =
            stream.match_instruction(I::TABLE, std::any::TypeId::of::<I>()).ok()?;
        let fields = instruction.op.fields();
        let slot = |is_it: &dyn Fn(&crate::syntax::Slot) -> bool| fields.syntax().operands.iter().position(is_it);
        let span = match self.place {
            Place::Guard => return Some(Span::new(instruction.span.start, op.start.max(instruction.span.start))),
            Place::Mnemonic => None,
            Place::Operand(index) => parts.span_of(index.into()),
            Place::Modifier(index) => match slot(&|slot| [slot.selector, slot.minus].contains(&Some(index))) {
                Some(operand) => parts.span_of(operand),
                None => Mnemonic::read(source, mnemonic).span_of(fields, index.into()),
            },
        };
        (I::build(&mut parts) == instruction.op).then_some(span.unwrap_or(mnemonic))
    }
}
