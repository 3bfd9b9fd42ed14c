//! A shortcut for what compilers write nearly all the time: plain instructions, labels, `.loc` and section data.
//!
//! It reads bytes, not tokens, and builds each statement where it is to stay. It never reports an error: at anything
//! unusual it stops, and the token parser reads that statement.

use std::any::TypeId;

use super::debug::SectionContent;
use super::scanner::Scanner;
use crate::ast::{Guard, Instruction, Label, Literal, Loc, Position, SectionEntry, Statement};
use crate::syntax::{Outline, Place, Plain, Shapes};
use crate::{InstructionSet, PtxTokenStream, ScalarType, Span};

/// Where a guard's predicate is, and whether it is negated.
type GuardAt = (Span, bool);

const MOST_OPERANDS: usize = 8;

#[inline(always)]
fn push_with<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) {
    // Growing copies the list, so it grows in few, large steps. Its block gives back what it has not used.
    if list.len() == list.capacity() {
        list.reserve(if list.len() < 8 { 8 } else { (7 * list.len()).min(list.len().max(1 << 16)) });
    }
    list.extend(std::iter::once_with(make));
}

impl PtxTokenStream<'_> {
    /// Consumes as many pieces as `read` takes, from the next token on.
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
        let mut operands = [Plain::default(); MOST_OPERANDS];
        let knows_set = self.matcher.is_about(TypeId::of::<I>());
        self.quickly(|stream, scanner| {
            let (start, text) = (scanner.offset(), stream.text);
            let span = match scanner.peek() {
                b'.' => {
                    let (position, span) = (scanner.loc()?, scanner.end_of_directive(start)?);
                    push_with(statements, || Statement::Loc(Loc { position, inlined_at: None, span }));
                    span
                }
                b'$' => {
                    let (name, span) = (scanner.label()?, scanner.end_of_directive(start)?);
                    push_with(statements, || Statement::Label(Label { name: name.in_text(text), span }));
                    span
                }
                _ => {
                    let (guard, mnemonic, outline) = scanner.instruction(&mut operands).filter(|_| knows_set)?;
                    let span = scanner.since(start);
                    // Only a mnemonic and an outline that the token parser has met before, and found valid.
                    let mut parts = stream.matcher.recall(text, mnemonic.to(span), mnemonic, outline, &operands)?;
                    push_with(statements, || {
                        let guard =
                            guard.map(|(name, negated)| Box::new(Guard { predicate: name.in_text(text), negated }));
                        Statement::Instruction(Instruction { guard, op: I::build(&mut parts), span })
                    });
                    scanner.skip_gap();
                    span
                }
            };
            Some(span.end)
        });
    }

    /// In a section: lines such as `.b8 1,2` and `.b64 label`.
    pub(super) fn quick_section_lines(&mut self, content: &mut SectionContent) {
        let mut kept = content.bytes.len();
        self.quickly(|stream, scanner| {
            let (start, ty) = (scanner.offset(), scanner.data_type()?);
            let entry = match (ty, scanner.peek()) {
                (ScalarType::B8, b'0'..=b'9') => loop {
                    content.bytes.push(scanner.small_decimal()?.try_into().ok()?);
                    if !scanner.eat(b",") {
                        break None;
                    }
                },
                (_, b'0'..=b'9') => Some(SectionEntry::Integer(ty, Literal::from(scanner.small_decimal()?))),
                _ => Some(SectionEntry::Address(ty, scanner.name()?.in_text(stream.text).into(), 0)),
            };
            let end = scanner.since(start).end;
            scanner.skip_gap();
            // Anything else might continue the value.
            (scanner.peek() == b'.').then_some(())?;
            entry.into_iter().for_each(|entry| content.push(entry));
            kept = content.bytes.len();
            Some(end)
        });
        content.bytes.truncate(kept);
    }
}

impl Scanner<'_> {
    #[inline(always)]
    fn data_type(&mut self) -> Option<ScalarType> {
        let types = [(&b".b8 "[..], ScalarType::B8), (b".b32 ", ScalarType::B32), (b".b64 ", ScalarType::B64)];
        types.into_iter().find(|(word, _)| self.eat(word)).map(|(_, ty)| ty)
    }

    #[inline(always)]
    fn loc(&mut self) -> Option<Position> {
        (self.eat(b".loc\t") || self.eat(b".loc ")).then_some(())?;
        let file = self.small_decimal().filter(|_| self.eat(b" "))?;
        let line = self.small_decimal().filter(|_| self.eat(b" "))?;
        Some(Position { file, line, column: self.small_decimal()? })
    }

    #[inline(always)]
    fn label(&mut self) -> Option<Span> {
        self.name().filter(|_| self.eat(b":"))
    }

    /// The span of a statement without a `;`, unless `, inlined_at` or `.callprototype` might continue it.
    #[inline(always)]
    fn end_of_directive(&mut self, start: u32) -> Option<Span> {
        let span = self.since(start);
        self.skip_gap();
        (!matches!(self.rest(), [b',' | b'/' | b'#' | b'\x0C', ..] | [b'.', b'b' | b'c', ..])).then_some(span)
    }

    /// A guard, a mnemonic, and names, literals and `[name+literal]` up to the `;`.
    #[inline]
    fn instruction(&mut self, operands: &mut [Plain; MOST_OPERANDS]) -> Option<(Option<GuardAt>, Span, Outline)> {
        let mut guard = None;
        if self.eat(b"@") {
            let negated = self.eat(b"!");
            guard = Some((self.name()?, negated));
            self.skip_blanks();
        }
        let (mnemonic, mut outline, mut place) = (self.up_to_blank()?, Outline::EMPTY, Place::Next);
        for operand in operands {
            self.skip_blanks();
            let shape = match self.peek() {
                b'0'..=b'9' | b'-' => {
                    (operand.name, operand.number) = (Span::default(), Some(self.number()?));
                    Shapes::CONSTANT
                }
                b'[' => {
                    operand.name = self.eat(b"[").then(|| self.name())??;
                    operand.number = if self.eat(b"+") { Some(self.number()?) } else { None };
                    self.eat(b"]").then_some(Shapes::BRACKETS)?
                }
                _ => {
                    operand.name = self.name()?;
                    Shapes::NAME
                }
            };
            outline = outline.with(shape, place);
            place = match self.next_byte() {
                b',' => Place::Next,
                b';' => return Some((guard, mnemonic, outline)),
                b'|' if shape == Shapes::NAME => Place::AfterPipe,
                _ => return None,
            };
        }
        None
    }
}
