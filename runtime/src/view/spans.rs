//! Finds where the parts of a node stand in the source, for diagnostics and for editors.
//!
//! Operands, modifiers and names keep no spans, which would make every statement larger. Their spans come from lexing
//! the node's text again.

use crate::ast::{Function, Guard, Instruction, Parameter, Variable};
use crate::parse::{Matched, Mnemonic, PtxTokenStream};
use crate::print::PtxUnparser;
use crate::table::{Fields, InstructionSet, Place, split_words};
use crate::text::{Span, Token, find_words, tokens};

/// Where the parts of one instruction stand in its source. [`Instruction::spans`] finds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InstructionSpans {
    guard: Option<Span>,
    mnemonic: Span,
    /// The mnemonic's words in the order of the Syntax line, each with the index of its modifier.
    words: Vec<(usize, &'static str, Span)>,
    opcode: &'static str,
    /// For each operand slot of the form, the field's name and the operand's span.
    operands: Vec<(&'static str, Option<Span>)>,
    names: Vec<Span>,
}

impl InstructionSpans {
    /// The guard, such as `@!p`.
    pub fn guard(&self) -> Option<Span> {
        self.guard
    }

    /// The opcode with all its modifiers.
    pub fn mnemonic(&self) -> Span {
        self.mnemonic
    }

    /// Each of [`Instruction::modifiers`], with its place.
    pub fn modifiers(&self) -> impl Iterator<Item = (&'static str, Span)> {
        let mut opcode = split_words(self.opcode).peekable();
        let words = self.words.iter().map(|(_, word, span)| (*word, *span));
        words.filter(move |(word, _)| opcode.next_if_eq(word).is_none())
    }

    /// The operand in the field of this name, with its sign and selector.
    pub fn operand(&self, name: &str) -> Option<Span> {
        self.operands.iter().find(|(field, _)| *field == name && !name.is_empty())?.1
    }

    /// The place of each of [`Instruction::names`], in that order.
    pub fn names(&self) -> impl Iterator<Item = Span> {
        self.names.iter().copied()
    }

    pub(crate) fn modifier_at(&self, index: usize) -> Option<Span> {
        self.words.iter().find(|(modifier, ..)| *modifier == index).map(|(.., span)| *span)
    }

    pub(crate) fn operand_at(&self, index: usize) -> Option<Span> {
        self.operands.get(index)?.1
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// Where the guard, modifiers, operands and names stand in `source`, the text that the instruction was parsed from.
    ///
    /// `None` if that text has something else at its span, as after an edit.
    pub fn spans(&self, source: &str) -> Option<InstructionSpans> {
        source.get(self.span.range())?;
        let mut stream = PtxTokenStream::at(&source[..self.span.range().end], self.span.start);
        let guard = if stream.token == Token::At { Some(stream.guard().ok()?) } else { None };
        let guard_span = guard.as_ref().map(|_| stream.since(self.span.start));

        let fields = self.op.fields();
        stream.spec = fields.spec().unwrap_or_default();
        let Matched { mut parts, mnemonic, .. } = stream.match_instruction::<I>().ok()?;
        let written = (0..fields.syntax().operands.len()).map(|slot| parts.span_of(slot)).collect();
        // The two are compared as text, since a statement parsed alone cannot tell a declared `%clock` from the special
        // register.
        let op = I::build(&mut parts);
        let is_same_form = std::ptr::eq(op.fields().syntax(), fields.syntax());
        if !is_same_form || op.to_ptx() != self.op.to_ptx() || guard.as_ref() != self.guard.as_deref() {
            return None;
        }

        let operands = operand_spans(fields, written, source);
        let names = name_spans(fields, guard.as_ref().zip(guard_span), &operands, source);
        let words = word_spans(fields, Mnemonic::read(source, mnemonic));
        Some(InstructionSpans { guard: guard_span, mnemonic, words, opcode: fields.opcode(), operands, names })
    }
}

/// The span of each word of the mnemonic. Of equal words, as in `.f32.f32`, each modifier takes the first that is
/// unused.
fn word_spans(fields: Fields<'_>, mut mnemonic: Mnemonic<'_>) -> Vec<(usize, &'static str, Span)> {
    let mut spans = Vec::new();
    for (index, (modifier, value)) in fields.syntax().mnemonic().iter().zip(fields.values()).enumerate() {
        for word in split_words(modifier.word(value)) {
            if let Some(at) = mnemonic.words.iter().position(|written| written.text == word) {
                spans.push((index, word, mnemonic.words.remove(at).span));
            }
        }
    }
    spans
}

/// The span of each operand slot. For a slot that is one member of a vector, `written` has the span of the whole
/// vector.
fn operand_spans(fields: Fields<'_>, written: Vec<Option<Span>>, source: &str) -> Vec<(&'static str, Option<Span>)> {
    let (mut spans, mut member) = (Vec::new(), 0);
    for (slot, span) in fields.syntax().operands.iter().zip(written) {
        member = if slot.place == Place::VectorNext { member + 1 } else { 0 };
        let is_member = matches!(slot.place, Place::VectorFirst | Place::VectorNext);
        spans.push((slot.field, if is_member { span.and_then(|it| member_span(source, it, member)) } else { span }));
    }
    spans
}

fn member_span(source: &str, vector: Span, index: usize) -> Option<Span> {
    let inside: Vec<_> = tokens(source, vector.range().start + 1..vector.range().end - 1).collect();
    let member = inside.split(|(token, _)| *token == Token::Comma).nth(index)?;
    Some(member.first()?.1.to(member.last()?.1))
}

fn name_spans(
    fields: Fields<'_>,
    guard: Option<(&Guard, Span)>,
    operands: &[(&str, Option<Span>)],
    source: &str,
) -> Vec<Span> {
    let mut spans = Vec::from_iter(guard.and_then(|(guard, span)| find_words(source, span, &guard.predicate)));
    for (index, (_, span)) in operands.iter().enumerate() {
        let (Some(operand), Some(mut rest)) = (fields.operand(index), *span) else { continue };
        operand.each_name(&mut |name| {
            if let Some(found) = find_words(source, rest, name) {
                rest.start = found.end;
                spans.push(found);
            }
        });
    }
    spans
}

impl<I> Function<I> {
    /// Where the name stands in `source`, the text that the node was parsed from. `None` if the text has another name
    /// there.
    pub fn name_span(&self, source: &str) -> Option<Span> {
        source.get(self.span.range())?;
        // Results come before the name, in parentheses.
        let mut depth = 0;
        for (token, span) in tokens(source, self.span.range()) {
            match token {
                Token::OpenParen => depth += 1,
                Token::CloseParen => depth -= 1,
                Token::Name | Token::Mnemonic if depth == 0 => return find_words(source, span, &self.name),
                _ => {}
            }
        }
        None
    }
}

impl Parameter {
    /// Where the name stands in `source`, the text that the node was parsed from. `None` if the text has another name
    /// there.
    pub fn name_span(&self, source: &str) -> Option<Span> {
        find_words(source, self.span, self.name.as_ref()?)
    }
}

impl Variable {
    /// Where the name stands in `source`, the text that the node was parsed from. `None` if the text has another name
    /// there.
    pub fn name_span(&self, source: &str) -> Option<Span> {
        find_words(source, self.span, &self.name).filter(|name| name.start == self.span.start)
    }
}
