//! Instructions that are like an earlier one, which the token parser has found valid.

use super::blank::Draft;
use super::scanner::Scanner;
use super::{InstructionCache, OperandShapes, make_room};
use crate::ast::{Address, Component, Guard, Operand, SpecialRegister, Statement};
use crate::table::{InstructionSet, OperandMut, Place, Shapes};
use crate::text::Span;

/// Fills a blank's hole. The blank in it owns nothing, and dropping it would be a call.
#[inline(always)]
fn fill<T>(hole: &mut T, value: T) {
    std::mem::forget(std::mem::replace(hole, value));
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
        let (op_start, mnemonic, after_mnemonic) = (self.offset(), self.mnemonic()?, self.rest);
        for known in cache.cached(mnemonic) {
            make_room(statements);
            let mut draft = known.blank.draft(statements)?;
            if self.operands(&mut draft).is_some_and(|shapes| known.shape_lists.contains(&shapes)) {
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

    /// What follows `@`.
    #[inline(always)]
    fn guard(&mut self) -> Option<Box<Guard>> {
        let (negated, predicate) = (self.eat(b"!"), self.name()?);
        self.skip_blanks();
        Some(Box::new(Guard { predicate: self.name_at(predicate), negated }))
    }

    /// Up to and with the `;`. nvcc's own spacing is tried first, which needs no loop.
    #[inline(always)]
    fn operands<I: InstructionSet>(&mut self, draft: &mut Draft<'_, I>) -> Option<OperandShapes> {
        let mut shapes = OperandShapes::EMPTY;
        for (place, operand) in draft.operands() {
            match place {
                Place::Next if shapes == OperandShapes::EMPTY => _ = self.eat(b" \t"),
                Place::Next if self.eat(b", ") => {}
                Place::Next => self.punctuation(b",")?,
                // After a constant, it would be an operator.
                Place::AfterPipe if shapes == OperandShapes::EMPTY.with(Shapes::NAME) => self.punctuation(b"|")?,
                _ => return None,
            }
            shapes = shapes.with(match operand {
                OperandMut::Value(hole) => self.value(hole)?,
                OperandMut::Address(hole) => self.address(hole)?,
                OperandMut::List(hole) => {
                    *hole = self.apart(|scanner| scanner.enclosed(b"(", b")"))?;
                    Shapes::LIST
                }
            });
        }
        self.punctuation(b";").map(|()| shapes)
    }

    #[inline(always)]
    fn value(&mut self, hole: &mut Operand) -> Option<Shapes> {
        if let Some(name) = self.register() {
            fill(hole, Operand::Name(name));
            return Some(Shapes::NAME);
        }
        self.skip_blanks();
        if let Some(literal) = self.small_literal() {
            fill(hole, literal.into());
            return Some(Shapes::CONSTANT);
        }
        self.apart(|scanner| scanner.other_value(hole))
    }

    #[inline(never)]
    fn other_value(&mut self, hole: &mut Operand) -> Option<Shapes> {
        if self.peek() != b'{' {
            return self.scalar(hole);
        }
        fill(hole, Operand::Vector(self.enclosed(b"{", b"}")?.into()));
        Some(Shapes::VECTOR)
    }

    /// A literal, a name, or a special register with its axis.
    #[inline(always)]
    fn scalar(&mut self, hole: &mut Operand) -> Option<Shapes> {
        if let b'0'..=b'9' | b'-' = self.peek() {
            fill(hole, self.literal()?.into());
            return Some(Shapes::CONSTANT);
        }
        let name = self.name()?;
        let Some(mut special) = SpecialRegister::named(self.word(name)) else {
            fill(hole, Operand::Name(self.name_at(name)));
            return Some(Shapes::NAME);
        };
        if let Some(axis) = special.axis_mut() {
            *axis = [Component::X, Component::Y, Component::Z].into_iter().find(|it| self.eat(it.as_str().as_bytes()));
        }
        fill(hole, special.into());
        Some(Shapes::NAME)
    }

    /// `[name]` or `[name+literal]`
    #[inline(always)]
    fn address(&mut self, hole: &mut Address) -> Option<Shapes> {
        self.punctuation(b"[")?;
        self.skip_blanks();
        let base = self.name()?;
        fill(hole, Address::Based { base: self.name_at(base), offset: None });
        if self.punctuation(b"]").is_none()
            && let Address::Based { offset, .. } = hole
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

    /// The members of a vector or a list.
    fn enclosed(&mut self, open: &[u8; 1], close: &[u8; 1]) -> Option<Vec<Operand>> {
        self.punctuation(open)?;
        let mut members = Vec::with_capacity(2);
        while members.is_empty() || self.punctuation(b",").is_some() {
            self.skip_blanks();
            members.push(Operand::Sink);
            self.scalar(members.last_mut()?)?;
        }
        self.punctuation(close).map(|()| members)
    }
}
