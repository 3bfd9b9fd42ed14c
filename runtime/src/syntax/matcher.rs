//! Finds the form of a statement. A module repeats a few hundred mnemonics, so each is matched only once.

use std::any::TypeId;

use foldhash::HashMap;

use super::bind::{Binder, Binding, Candidate};
use super::modifiers::is_bank;
use super::{Argument, Mnemonic, Outline, Parts, Place, Plain, Shapes, Table, explain};
use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::Token;
use crate::stream::Parsed;
use crate::{PtxTokenStream, Span};

#[derive(Default)]
pub(crate) struct Matcher<'a> {
    /// The instruction set that the rest is about.
    set: Option<TypeId>,
    indices: HashMap<&'a [u8], usize>,
    known: Vec<Known>,
    pub(crate) arguments: Vec<Argument>,
    binding: Binding,
}

/// What is known of one mnemonic.
struct Known {
    candidates: Vec<Candidate>,
    has_lists: bool,
    /// The outlines of operand lists that it has had, each with its path and binding.
    bound: Vec<(Outline, Box<[u16]>, Binding)>,
    /// How many more of those to keep. None where a form looks into an operand, at its value or its elements.
    room: usize,
}

const KEPT_BINDINGS: usize = 16;

impl<'a> Matcher<'a> {
    #[inline]
    pub(crate) fn is_about(&self, set: TypeId) -> bool {
        self.set == Some(set)
    }

    /// The match of an earlier statement with this mnemonic and outline, for these operands.
    #[inline]
    pub(crate) fn recall<'s>(
        &'s self,
        text: &'s str,
        span: Span,
        mnemonic: Span,
        outline: Outline,
        plain: &'s [Plain],
    ) -> Option<Parts<'s>> {
        let known = &self.known[*self.indices.get(&text.as_bytes()[mnemonic.range()])?];
        let (_, path, binding) = known.bound.iter().find(|(earlier, ..)| *earlier == outline)?;
        Some(Parts { path, binding, arguments: &mut [], plain, text, mnemonic, span })
    }

    #[inline]
    fn look_up(&mut self, text: &'a str, span: Span, table: &Table) -> usize {
        match self.indices.get(&text.as_bytes()[span.range()]) {
            Some(index) => *index,
            None => self.learn(text, span, table),
        }
    }

    #[cold]
    fn learn(&mut self, text: &'a str, span: Span, table: &Table) -> usize {
        let (mnemonic, mut candidates) = (Mnemonic::read(text, span), Vec::new());
        table.for_each(Some(mnemonic.opcode()), &mut |syntax, path| {
            candidates.extend(mnemonic.assign(syntax).map(|values| Candidate::new(syntax, path, values)));
        });
        let slots = || candidates.iter().flat_map(|candidate| candidate.syntax.operands);
        let has_lists = slots().any(|slot| slot.shapes == Shapes::LIST);
        let looks_inside = slots().any(|slot| !slot.values.is_empty() || slot.place == Place::VectorFirst);
        self.known.push(Known {
            candidates,
            has_lists,
            bound: Vec::new(),
            room: if looks_inside { 0 } else { KEPT_BINDINGS },
        });
        self.indices.insert(&text.as_bytes()[span.range()], self.known.len() - 1);
        self.known.len() - 1
    }

    /// The first candidate that takes the arguments. Its binding is left in `self.binding`.
    fn bind(&mut self, text: &str, index: usize) -> Option<usize> {
        let Self { known, arguments, binding, .. } = self;
        let Known { candidates, bound, room, .. } = &mut known[index];
        let chosen = [false, true].into_iter().find_map(|takes_vector_registers| {
            candidates
                .iter()
                .position(|candidate| Binder { text, candidate, arguments, takes_vector_registers, binding }.bind())
        })?;
        if let Some(outline) =
            Outline::of(arguments).filter(|new| *room > 0 && bound.iter().all(|(old, ..)| old != new))
        {
            *room -= 1;
            bound.push((outline, candidates[chosen].path.clone(), binding.clone()));
        }
        Some(chosen)
    }
}

impl PtxTokenStream<'_> {
    /// Reads an instruction, from its opcode to its `;`, as the first form of `table` that fits.
    pub(crate) fn match_instruction(&mut self, table: &Table, set: TypeId) -> Parsed<Parts<'_>> {
        if !matches!(self.token, Token::Mnemonic | Token::Name) {
            return Err(self.expected("an instruction"));
        }
        if !self.matcher.is_about(set) {
            self.matcher = Matcher { set: Some(set), ..Matcher::default() };
        }
        let mut mnemonic = self.bump();
        loop {
            mnemonic.end = match self.token {
                Token::DotWord if !self.at_next_directive() => self.bump().end,
                Token::OpenBracket if is_bank(self.text, mnemonic.end as usize) => {
                    self.bump();
                    self.bump();
                    self.bump().end
                }
                _ => break,
            };
        }
        let (text, index) = (self.text, self.matcher.look_up(self.text, mnemonic, table));
        if self.matcher.known[index].candidates.is_empty() {
            return Err(self.modifiers_fault(mnemonic, table));
        }
        self.arguments(self.matcher.known[index].has_lists)?;
        let span = self.since(mnemonic.start);
        let chosen = self.matcher.bind(text, index).ok_or_else(|| self.operands_fault(mnemonic, index))?;
        let Matcher { known, arguments, binding, .. } = &mut self.matcher;
        Ok(Parts { path: &known[index].candidates[chosen].path, binding, arguments, plain: &[], text, mnemonic, span })
    }

    #[cold]
    fn modifiers_fault(&self, mnemonic: Span, table: &Table) -> Box<Diagnostic> {
        self.explained(mnemonic, || explain::modifiers(&Mnemonic::read(self.text, mnemonic), table))
    }

    #[cold]
    fn operands_fault(&self, mnemonic: Span, index: usize) -> Box<Diagnostic> {
        let (candidates, statement) = (&self.matcher.known[index].candidates, self.since(mnemonic.start));
        self.explained(mnemonic, || {
            explain::operands(self.text, mnemonic, statement, candidates, &self.matcher.arguments)
        })
    }

    /// A fault that will only be counted needs no explanation.
    fn explained(&self, span: Span, explain: impl FnOnce() -> Box<Diagnostic>) -> Box<Diagnostic> {
        if self.faults.is_full() { Diagnostic::new(Code::Syntax, span, "").into() } else { explain() }
    }

    /// Whether a dotted word begins the next statement, after an instruction that lacks its `;`.
    #[cold]
    fn at_next_directive(&self) -> bool {
        matches!(self.word(), ".reg" | ".loc" | ".pragma") && self.at_line_start()
    }
}
