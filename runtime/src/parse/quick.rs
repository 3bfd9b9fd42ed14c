//! A shortcut for what compilers write nearly all the time: plain instructions, labels, `.loc` and section data.
//!
//! It reads bytes, not tokens. It never reports an error: at anything unusual it stops, and the token parser reads that
//! statement.

use super::scanner::Scanner;
use super::section::SectionContent;
use crate::ast::{
    Address, Component, Guard, Label, Literal, Loc, Operand, Position, SectionEntry, SpecialRegister, Statement,
};
use crate::syntax::{Memo, Outline, Place, Shapes, Stamp};
use crate::view::OperandMut;
use crate::{InstructionSet, PtxTokenStream, ScalarType, Span};

/// Growing copies the list, so it grows in few, large steps. Its block gives back what it has not used.
#[inline(always)]
fn make_room<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve(if list.len() < 8 { 8 } else { (7 * list.len()).min(list.len().max(1 << 16)) });
    }
}

/// Appends an element without building it on the stack first.
#[inline(always)]
fn push_with<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) {
    make_room(list);
    if list.len() < list.capacity() {
        list.push(make());
    }
}

/// Fills a stencil's hole. The blank in it owns nothing, and dropping it would be a call.
#[inline(always)]
fn fill<T>(hole: &mut T, value: T) {
    std::mem::forget(std::mem::replace(hole, value));
}

impl PtxTokenStream<'_> {
    /// Consumes as many pieces as `read` takes, from the next token on. `read` tells where each ends.
    #[inline(always)]
    fn quickly(&mut self, mut read: impl FnMut(&Self, &mut Scanner<'_>) -> Option<u32>) {
        let (mut scanner, mut done) = (Scanner::new(self.text, self.span.start), None);
        while let Some(end) = read(self, &mut scanner) {
            done = Some(end);
        }
        if let Some(end) = done {
            self.seek(end);
        }
    }

    #[inline(never)]
    pub(super) fn quick_statements<I: InstructionSet>(&mut self, statements: &mut Vec<Statement<I>>) {
        let (mut scanner, mut done) = (Scanner::new(self.text, self.span.start), None);
        let memo = self.matcher.memo();
        while let Some(end) = scanner.statement(memo, statements) {
            done = Some(end);
        }
        if let Some(end) = done {
            self.seek(end);
        }
    }

    /// In a section: lines such as `.b8 1,2` and `.b64 label`.
    pub(super) fn quick_section_lines(&mut self, content: &mut SectionContent) {
        self.quickly(|_, scanner| {
            if scanner.eat(b".b8 ") {
                return content.push_bytes(|bytes| {
                    bytes.push(scanner.small_decimal()?.try_into().ok()?);
                    while scanner.eat(b",") {
                        bytes.push(scanner.small_decimal()?.try_into().ok()?);
                    }
                    scanner.end_of_data()
                });
            }
            let ty = if scanner.eat(b".b32 ") {
                ScalarType::B32
            } else {
                scanner.eat(b".b64 ").then_some(ScalarType::B64)?
            };
            let entry = match scanner.peek() {
                b'0'..=b'9' => SectionEntry::Integer(ty, Literal::from(scanner.small_decimal()?)),
                _ => {
                    let name = scanner.name()?;
                    SectionEntry::Address(ty, scanner.text_of(name).into(), 0)
                }
            };
            scanner.end_of_data().inspect(|_| content.push(entry))
        });
    }
}

impl Scanner<'_> {
    /// Where a line of a section ends, if a directive follows. Anything else might continue the value.
    #[inline(always)]
    fn end_of_data(&mut self) -> Option<u32> {
        let end = self.offset();
        if self.rest().starts_with(b"\n.") {
            self.eat(b"\n");
        } else {
            self.skip_gap();
        }
        (self.peek() == b'.').then_some(end)
    }

    #[inline(always)]
    fn loc(&mut self) -> Option<Position> {
        (self.eat(b".loc\t") || self.eat(b".loc ")).then_some(())?;
        let file = self.small_decimal().filter(|_| self.eat(b" "))?;
        let line = self.small_decimal().filter(|_| self.eat(b" "))?;
        Some(Position { file, line, column: self.small_decimal()? })
    }

    /// The span of a statement without a `;`, unless `, inlined_at` or `.callprototype` might continue it.
    #[inline(always)]
    fn end_of_directive(&mut self, start: u32) -> Option<Span> {
        let span = self.since(start);
        self.skip_gap();
        (!matches!(self.rest(), [b',' | b'/' | b'#' | b'\x0C', ..] | [b'.', b'b' | b'c', ..])).then_some(span)
    }

    /// What follows `@`.
    #[inline(always)]
    fn guard(&mut self) -> Option<Box<Guard>> {
        let (negated, predicate) = (self.eat(b"!"), self.name()?);
        self.skip_blanks();
        Some(Box::new(Guard { predicate: self.text_of(predicate), negated }))
    }

    #[inline(always)]
    fn statement<I: InstructionSet>(
        &mut self,
        memo: Option<&Memo<I>>,
        statements: &mut Vec<Statement<I>>,
    ) -> Option<u32> {
        let start = self.offset();
        let span = match self.peek() {
            b'.' => {
                let (position, span) = (self.loc()?, self.end_of_directive(start)?);
                push_with(statements, || Statement::Loc(Loc { position, inlined_at: None, span }));
                span
            }
            b'$' => {
                let name = self.name().filter(|_| self.eat(b":"))?;
                let span = self.end_of_directive(start)?;
                push_with(statements, || Statement::Label(Label { name: self.text_of(name), span }));
                span
            }
            _ => self.instruction(memo?, statements)?,
        };
        Some(span.end)
    }

    /// Only one like an earlier one, which the token parser has found valid.
    #[inline(always)]
    fn instruction<I: InstructionSet>(&mut self, memo: &Memo<I>, statements: &mut Vec<Statement<I>>) -> Option<Span> {
        let start = self.offset();
        let guard = if self.eat(b"@") { Some(self.guard()?) } else { None };
        let (op_start, mnemonic, after_mnemonic) = (self.offset(), self.mnemonic()?, *self);
        for precedent in memo.precedents(mnemonic) {
            make_room(statements);
            let mut stamp = precedent.stencil.stamp(statements);
            if self.operands(&mut stamp).is_some_and(|outline| precedent.outlines.contains(&outline)) {
                let span = self.since(start);
                stamp.finish(guard, span, self.since(op_start));
                self.skip_gap();
                return Some(span);
            }
            statements.pop();
            *self = after_mnemonic;
        }
        None
    }

    /// Up to and with the `;`.
    #[inline(always)]
    fn operands<I: InstructionSet>(&mut self, stamp: &mut Stamp<'_, I>) -> Option<Outline> {
        let mut outline = Outline::EMPTY;
        for (place, operand) in stamp.operands() {
            match place {
                Place::Next if outline == Outline::EMPTY => _ = self.eat(b" \t"),
                Place::Next if self.eat(b", ") => {}
                Place::Next => self.punctuation(b",")?,
                // After a constant, it would be an operator.
                Place::AfterPipe if outline == Outline::EMPTY.with(Shapes::NAME) => self.punctuation(b"|")?,
                _ => return None,
            }
            outline = outline.with(match operand {
                OperandMut::Value(hole) => self.value(hole)?,
                OperandMut::Address(hole) => self.address(hole)?,
                OperandMut::List(hole) => {
                    (*self, *hole) = self.enclosed(b"(", b")")?;
                    Shapes::LIST
                }
            });
        }
        self.punctuation(b";").map(|()| outline)
    }

    #[inline(always)]
    fn value(&mut self, hole: &mut Operand) -> Option<Shapes> {
        if let Some(name) = self.register() {
            fill(hole, Operand::Name(name));
            return Some(Shapes::NAME);
        }
        self.skip_blanks();
        let (before, negative) = (*self, self.eat(b"-"));
        if let Some(value) = self.small_decimal() {
            fill(hole, Literal::decimal(value.into(), negative).into());
            return Some(Shapes::CONSTANT);
        }
        let shape;
        (*self, shape) = before.other_value(hole)?;
        Some(shape)
    }

    /// This and its kin go by value, so that the caller's cursor can stay in registers.
    #[inline(never)]
    fn other_value(mut self, hole: &mut Operand) -> Option<(Self, Shapes)> {
        if self.peek() != b'{' {
            return self.scalar(hole).map(|shape| (self, shape));
        }
        let (after, elements) = self.enclosed(b"{", b"}")?;
        fill(hole, Operand::Vector(elements.into()));
        Some((after, Shapes::VECTOR))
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
            fill(hole, Operand::Name(self.text_of(name)));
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
        fill(hole, Address::Based { base: self.text_of(base), offset: None });
        if self.punctuation(b"]").is_none()
            && let Address::Based { offset, .. } = hole
        {
            self.punctuation(b"+")?;
            self.skip_blanks();
            let (before, negative) = (*self, self.eat(b"-"));
            match self.small_decimal() {
                Some(value) => fill(offset, Some(Literal::decimal(value.into(), negative).into())),
                None => {
                    *self = before;
                    fill(offset, Some(self.literal()?.into()));
                }
            }
            self.punctuation(b"]")?;
        }
        Some(Shapes::BRACKETS)
    }

    /// The members of a vector or a list.
    #[inline(never)]
    fn enclosed(mut self, open: &[u8; 1], close: &[u8; 1]) -> Option<(Self, Vec<Operand>)> {
        self.punctuation(open)?;
        let mut members = Vec::with_capacity(2);
        while members.is_empty() || self.punctuation(b",").is_some() {
            self.skip_blanks();
            members.push(Operand::Sink);
            self.scalar(members.last_mut()?)?;
        }
        self.punctuation(close).map(|()| (self, members))
    }
}
