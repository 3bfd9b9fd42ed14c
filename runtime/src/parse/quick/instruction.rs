//! The shortcut for instructions: reads one whose mnemonic and operand shapes the token parser has already matched.

use super::scanner::Scanner;
use super::template::Draft;
use super::{InstructionCache, OperandShapes};
use crate::ast::{Address, Component, Guard, Operand, SpecialRegister, Statement};
use crate::table::{InstructionSet, OperandMut, Place, Shapes};
use crate::text::Span;

/// Sets an operand of a draft without dropping the placeholder, which owns nothing. Dropping it would cost a call.
#[inline(always)]
fn fill<T>(field: &mut T, value: T) {
    std::mem::forget(std::mem::replace(field, value));
}

impl Scanner<'_> {
    #[inline(always)]
    pub(super) fn instruction<I: InstructionSet>(
        &mut self,
        cache: &InstructionCache<I>,
        statements: &mut Vec<Statement<I>>,
    ) -> Option<Span> {
        let start = self.offset();
        let guard = if self.eat(b"@") { Some(self.guard()?) } else { None };
        let op_start = self.offset();
        let mnemonic = self.mnemonic()?;
        let after_mnemonic = self.rest;
        for cached in cache.get(mnemonic) {
            let mut draft = cached.template.draft(statements)?;
            if self.operands(&mut draft).is_some_and(|shapes| cached.operand_shapes.contains(&shapes)) {
                let span = self.since(start);
                draft.finish(guard, span, self.since(op_start));
                self.skip_gap();
                return Some(span);
            }
            statements.pop();
            self.rest = after_mnemonic;
        }
        None
    }

    /// Reads a guard after its `@`.
    #[inline(always)]
    fn guard(&mut self) -> Option<Box<Guard>> {
        let negated = self.eat(b"!");
        let predicate = self.register_or_name()?;
        self.skip_blanks();
        Some(Box::new(Guard { predicate, negated }))
    }

    /// Reads the operands into `draft`, through the `;`. The spacing of nvcc and of our printer is tried first, which
    /// needs no loop.
    #[inline(always)]
    fn operands<I: InstructionSet>(&mut self, draft: &mut Draft<'_, I>) -> Option<OperandShapes> {
        let mut shapes = OperandShapes::EMPTY;
        if !self.eat(b" \t") {
            self.skip_blanks();
        }
        for (place, operand) in draft.operands() {
            match place {
                Place::Next if shapes == OperandShapes::EMPTY || self.eat(b", ") => {}
                Place::Next => {
                    self.punctuation(b",")?;
                    self.skip_blanks();
                }
                // After a constant, a `|` would be an operator.
                Place::AfterPipe if shapes == OperandShapes::EMPTY.with(Shapes::NAME) => self.punctuation(b"|")?,
                _ => return None,
            }
            let shape = match operand {
                OperandMut::Value(field) => self.value(field)?,
                OperandMut::Address(field) => self.address(field)?,
                OperandMut::List(field) => {
                    *field = self.on_copy(|scanner| scanner.enclosed(b"(", b")"))?;
                    Shapes::LIST
                }
            };
            shapes = shapes.with(shape);
        }
        self.punctuation(b";")?;
        Some(shapes)
    }

    #[inline(always)]
    fn value(&mut self, field: &mut Operand) -> Option<Shapes> {
        if let Some(name) = self.register() {
            fill(field, Operand::Name(name));
            return Some(Shapes::NAME);
        }
        if let b'0'..=b'9' | b'-' = self.peek()
            && let Some(literal) = self.small_literal()
        {
            fill(field, literal.into());
            return Some(Shapes::CONSTANT);
        }
        self.on_copy(|scanner| scanner.other_value(field))
    }

    #[inline(never)]
    fn other_value(&mut self, field: &mut Operand) -> Option<Shapes> {
        self.skip_blanks();
        if self.peek() != b'{' {
            return self.scalar(field);
        }
        fill(field, Operand::Vector(self.enclosed(b"{", b"}")?.into()));
        Some(Shapes::VECTOR)
    }

    /// Reads a literal, a name, or a special register with its axis.
    #[inline(always)]
    fn scalar(&mut self, field: &mut Operand) -> Option<Shapes> {
        if let b'0'..=b'9' | b'-' = self.peek() {
            fill(field, self.literal()?.into());
            return Some(Shapes::CONSTANT);
        }
        let name = self.name()?;
        let Some(mut special) = SpecialRegister::named(self.word(name)) else {
            fill(field, Operand::Name(self.name_at(name)));
            return Some(Shapes::NAME);
        };
        if let Some(axis) = special.axis_mut() {
            for component in [Component::X, Component::Y, Component::Z] {
                if self.eat(component.as_str().as_bytes()) {
                    *axis = Some(component);
                    break;
                }
            }
        }
        fill(field, special.into());
        Some(Shapes::NAME)
    }

    /// Reads `[name]` or `[name+literal]`.
    #[inline(always)]
    fn address(&mut self, field: &mut Address) -> Option<Shapes> {
        self.punctuation(b"[")?;
        fill(field, Address::Based { base: self.register_or_name()?, offset: None });
        if self.punctuation(b"]").is_none()
            && let Address::Based { offset, .. } = field
        {
            self.punctuation(b"+")?;
            self.skip_blanks();
            match self.small_literal() {
                Some(literal) => fill(offset, Some(literal.into())),
                None => *offset = Some(self.literal()?.into()),
            }
            self.punctuation(b"]")?;
        }
        Some(Shapes::BRACKETS)
    }

    /// Reads the members of a vector or a list, between `open` and `close`.
    fn enclosed(&mut self, open: &[u8; 1], close: &[u8; 1]) -> Option<Vec<Operand>> {
        self.punctuation(open)?;
        let mut members = Vec::with_capacity(2);
        while members.is_empty() || self.punctuation(b",").is_some() {
            self.skip_blanks();
            if let Some(name) = self.register() {
                members.push(Operand::Name(name));
            } else {
                members.push(Operand::Sink);
                self.scalar(members.last_mut()?)?;
            }
        }
        self.punctuation(close)?;
        Some(members)
    }
}
