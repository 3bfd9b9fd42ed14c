//! Finds the form of a statement. A module repeats a few hundred mnemonics, so each is matched only once.

mod bind;
mod explain;
mod modifiers;

pub(crate) use modifiers::Mnemonic;
use std::any::{Any, TypeId};

use bind::{Binder, Candidate};
use foldhash::HashMap;

use super::quick::{InstructionCache, OperandShapes};
use super::{Parsed, PtxTokenStream};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::{Argument, Binding, InstructionSet, Parts, Place, Shapes, Syntax, Table};
use crate::text::{Span, Token};

#[derive(Default)]
pub(crate) struct Matcher<'a> {
    /// The instruction set that the rest is about.
    set: Option<TypeId>,
    /// The forms of each opcode so far.
    forms: HashMap<&'a str, Vec<FormAt>>,
    indices: HashMap<&'a [u8], usize>,
    known: Vec<Known>,
    pub(crate) arguments: Vec<Argument>,
    binding: Binding,
    /// A [`InstructionCache`] of that set.
    cache: Option<Box<dyn Any + Send + Sync>>,
}

/// A form, and the variants that lead to it.
type FormAt = (&'static Syntax, Box<[u16]>);

/// What is known of one mnemonic.
struct Known {
    candidates: Vec<Candidate>,
    has_lists: bool,
    /// The shape_lists that it has had, unless a form looks into an operand, at its value or its elements.
    shape_lists: Option<Vec<OperandShapes>>,
}

/// How many shape_lists of one mnemonic the shortcut learns.
const MAX_CACHED_SHAPES: usize = 16;

/// An instruction that has been read and matched.
pub(crate) struct Matched<'a> {
    pub(crate) parts: Parts<'a>,
    pub(crate) mnemonic: Span,
    /// Its shapes, if that settles the match and is new for the mnemonic.
    pub(crate) new_shapes: Option<OperandShapes>,
}

impl<'a> Matcher<'a> {
    /// Forgets what it knows of any other instruction set.
    #[inline]
    fn turn_to(&mut self, set: TypeId) {
        if self.set.replace(set).is_some_and(|before| before != set) {
            *self = Self { set: Some(set), ..Self::default() };
        }
    }

    #[inline]
    pub(crate) fn cache<I: InstructionSet>(&self) -> Option<&InstructionCache<I>> {
        self.cache.as_ref()?.downcast_ref()
    }

    pub(crate) fn remember<I: InstructionSet>(&mut self, mnemonic: &str, shapes: OperandShapes, op: &I) {
        if let Some(cache) = self
            .cache
            .get_or_insert_with(|| Box::new(InstructionCache::<I>::default()))
            .downcast_mut::<InstructionCache<I>>()
        {
            cache.remember(mnemonic, shapes, op);
        }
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
        let forms = self.forms.entry(mnemonic.opcode()).or_insert_with(|| {
            let mut forms = Vec::new();
            table.for_each(Some(mnemonic.opcode()), &mut |syntax, path| forms.push((syntax, path.into())));
            forms
        });
        for (syntax, path) in forms {
            candidates.extend(mnemonic.assign(syntax).map(|values| Candidate::new(syntax, path, values)));
        }
        let slots = || candidates.iter().flat_map(|candidate| candidate.syntax.operands);
        let has_lists = slots().any(|slot| slot.shapes == Shapes::LIST);
        let looks_inside = slots().any(|slot| !slot.values.is_empty() || slot.place == Place::VectorFirst);
        self.known.push(Known { candidates, has_lists, shape_lists: (!looks_inside).then(Vec::new) });
        self.indices.insert(&text.as_bytes()[span.range()], self.known.len() - 1);
        self.known.len() - 1
    }

    /// The first candidate that takes the arguments. Its binding is left in `self.binding`.
    fn bind(&mut self, text: &str, index: usize) -> Option<usize> {
        let Self { known, arguments, binding, .. } = self;
        let candidates = &known[index].candidates;
        [false, true].into_iter().find_map(|takes_vector_registers| {
            candidates
                .iter()
                .position(|candidate| Binder { text, candidate, arguments, takes_vector_registers, binding }.bind())
        })
    }
}

impl PtxTokenStream<'_> {
    /// Reads an instruction, from its opcode to its `;`, as the first form of `I` that fits.
    #[inline]
    pub(crate) fn match_instruction<I: InstructionSet>(&mut self) -> Parsed<Matched<'_>> {
        self.match_in(I::TABLE, TypeId::of::<I>())
    }

    fn match_in(&mut self, table: &Table, set: TypeId) -> Parsed<Matched<'_>> {
        if !matches!(self.token, Token::Mnemonic | Token::Name) {
            return Err(self.expected("an instruction"));
        }
        self.matcher.turn_to(set);
        let mut mnemonic = self.bump();
        while self.token == Token::DotWord && !self.at_next_directive() {
            mnemonic.end = self.bump().end;
        }
        let (text, index) = (self.text, self.matcher.look_up(self.text, mnemonic, table));
        if self.matcher.known[index].candidates.is_empty() {
            return Err(self.modifiers_fault(mnemonic, table));
        }
        self.arguments(self.matcher.known[index].has_lists)?;
        let span = self.since(mnemonic.start);
        let chosen = self.matcher.bind(text, index).ok_or_else(|| self.operands_fault(mnemonic, index))?;
        let Matcher { known, arguments, binding, .. } = &mut self.matcher;
        let Known { candidates, shape_lists, .. } = &mut known[index];
        let new_shapes = shape_lists.as_mut().filter(|all| all.len() < MAX_CACHED_SHAPES).and_then(|all| {
            OperandShapes::of(arguments).filter(|shapes| !all.contains(shapes)).inspect(|shapes| all.push(*shapes))
        });
        let Candidate { syntax, path, .. } = &candidates[chosen];
        binding.settle(syntax.operands, arguments);
        Ok(Matched { parts: Parts { path, binding, arguments, span }, mnemonic, new_shapes })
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
