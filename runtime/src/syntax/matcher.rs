//! Finds the form of a statement. A module repeats a few hundred mnemonics, so each is matched only once.

use std::any::TypeId;
use std::ops::Range;

use foldhash::HashMap;

use super::bind::{Binder, Binding, Candidate};
use super::{Argument, Mnemonic, Parts, Shapes, Table, explain};
use crate::diagnostic::{Code, Diagnostic};
use crate::lexer::Token;
use crate::stream::Parsed;
use crate::{PtxTokenStream, Span};

#[derive(Default)]
pub(crate) struct Matcher<'a> {
    /// The instruction set that the rest is about.
    set: Option<TypeId>,
    known: HashMap<&'a str, Known>,
    candidates: Vec<Candidate>,
    pub(crate) arguments: Vec<Argument>,
    binding: Binding,
}

#[derive(Clone)]
struct Known {
    candidates: Range<u32>,
    has_lists: bool,
}

impl<'a> Matcher<'a> {
    #[inline]
    fn look_up(&mut self, text: &'a str, span: Span, table: &Table) -> Known {
        match self.known.get(&text[span.range()]) {
            Some(known) => known.clone(),
            None => self.learn(text, span, table),
        }
    }

    #[cold]
    fn learn(&mut self, text: &'a str, span: Span, table: &Table) -> Known {
        let (mnemonic, first) = (Mnemonic::read(text, span), self.candidates.len());
        table.for_each(Some(mnemonic.opcode()), &mut |syntax, path| {
            self.candidates.extend(mnemonic.assign(syntax).map(|values| Candidate::new(syntax, path, values)));
        });
        let mut slots = self.candidates[first..].iter().flat_map(|candidate| candidate.syntax.operands);
        let has_lists = slots.any(|slot| slot.shapes == Shapes::LIST);
        let known = Known { candidates: first as u32..self.candidates.len() as u32, has_lists };
        self.known.insert(&text[span.range()], known.clone());
        known
    }
}

impl PtxTokenStream<'_> {
    /// Reads an instruction, from its opcode to its `;`, as the first form of `table` that fits.
    pub(crate) fn match_instruction(&mut self, table: &Table, set: TypeId) -> Parsed<Parts<'_>> {
        if !matches!(self.token, Token::Mnemonic | Token::Name) {
            return Err(self.expected("an instruction"));
        }
        if self.matcher.set != Some(set) {
            self.matcher = Matcher { set: Some(set), ..Matcher::default() };
        }
        let first = self.bump();
        while self.token == Token::DotWord && !self.at_next_directive() {
            self.bump();
        }
        let (text, mnemonic) = (self.text, self.since(first.start));
        let Known { candidates, has_lists } = self.matcher.look_up(text, mnemonic, table);
        let is_counted_only = self.faults.is_full();
        let unexplained = || Box::new(Diagnostic::new(Code::Syntax, mnemonic, ""));
        if candidates.is_empty() {
            return Err(if is_counted_only {
                unexplained()
            } else {
                explain::modifiers(&Mnemonic::read(text, mnemonic), table)
            });
        }
        self.arguments(has_lists)?;
        let span = self.since(first.start);
        let Matcher { candidates: all, arguments, binding, .. } = &mut self.matcher;
        let candidates = &all[candidates.start as usize..candidates.end as usize];
        for takes_vector_registers in [false, true] {
            for candidate in candidates {
                if (Binder { text, candidate, arguments, takes_vector_registers, binding }).bind() {
                    return Ok(Parts { path: &candidate.path, binding, arguments, mnemonic, span });
                }
            }
        }
        Err(if is_counted_only {
            unexplained()
        } else {
            explain::operands(text, mnemonic, span, candidates, arguments)
        })
    }

    /// Whether a dotted word begins the next statement, after an instruction that lacks its `;`.
    #[cold]
    fn at_next_directive(&self) -> bool {
        matches!(self.word(), ".reg" | ".loc" | ".pragma") && self.at_line_start()
    }
}
