//! The matcher: finds the form of an instruction, for `parse/statement.rs`.
//!
//! 1. `modifiers.rs` finds the forms whose modifiers fit the mnemonic. A module repeats a few hundred mnemonics, so
//!    these *candidates* are cached.
//! 2. `bind.rs` puts the operands into the first candidate that takes them.
//! 3. If either step fails, `explain/` words the error, with advice from `fix.rs`.
//!
//! `inherit/` gives a pasted form the facts of the built-in form that it extends.

mod bind;
mod explain;
mod fix;
mod inherit;
mod modifiers;

use std::any::{Any, TypeId};

use bind::{Binder, Candidate};
use explain::{UnmatchedOperands, WrittenOperands};
pub(crate) use fix::Edit;
use foldhash::HashMap;
use inherit::{has_own_facts, is_built_in_too, with_inherited_facts};
pub(crate) use modifiers::Mnemonic;
use modifiers::ModifierMatch;

use super::quick::{InstructionCache, OperandShapes};
use super::{Parsed, PtxTokenStream};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::{Argument, Binding, Catalog, Environment, InstructionSet, Parts, Place, Shapes, Syntax, Table};
use crate::text::{Span, Token};

/// The matcher's caches, and its reused buffers for one instruction.
#[derive(Default)]
pub(crate) struct Matcher {
    /// The instruction set that the caches belong to.
    set: Option<TypeId>,
    /// The forms of each opcode seen so far.
    forms: HashMap<Box<str>, Vec<FormAndPath>>,
    /// The index in `mnemonics` of each mnemonic seen so far.
    indices: HashMap<Box<[u8]>, usize>,
    mnemonics: Vec<MnemonicForms>,
    pub(crate) arguments: Vec<Argument>,
    binding: Binding,
    /// The shortcut's [`InstructionCache`]. Its type is erased, since the matcher is not generic over the instruction
    /// set.
    cache: Option<Box<dyn Any + Send + Sync>>,
}

/// A form, and the indices of the enum variants that lead from the instruction set to its struct.
type FormAndPath = (&'static Syntax, Box<[u32]>);

/// The forms that one mnemonic fits.
struct MnemonicForms {
    candidates: Vec<Candidate>,
    /// Whether any candidate takes a list in parentheses.
    has_lists: bool,
    /// The operand shapes that the shortcut's cache has for this mnemonic. `None` if shapes alone do not decide the
    /// form, because a candidate looks at an operand's value or elements.
    cached_shapes: Option<Vec<OperandShapes>>,
}

/// How many combinations of operand shapes are cached for one mnemonic.
const MAX_CACHED_SHAPES: usize = 16;

impl MnemonicForms {
    fn new(candidates: Vec<Candidate>) -> Self {
        let mut has_lists = false;
        let mut looks_inside = false;
        for slot in candidates.iter().flat_map(|candidate| candidate.syntax.operands) {
            has_lists |= slot.shapes == Shapes::LIST;
            looks_inside |= !slot.values.is_empty() || slot.place == Place::VectorFirst;
        }
        let cached_shapes = if looks_inside { None } else { Some(Vec::new()) };
        Self { candidates, has_lists, cached_shapes }
    }

    /// Records and returns the shapes of `arguments`, if the cache should learn them.
    #[inline]
    fn record_shapes(&mut self, arguments: &[Argument]) -> Option<OperandShapes> {
        let cached = self.cached_shapes.as_mut()?;
        if cached.len() >= MAX_CACHED_SHAPES {
            return None;
        }
        let shapes = OperandShapes::of(arguments)?;
        if cached.contains(&shapes) {
            return None;
        }
        cached.push(shapes);
        Some(shapes)
    }
}

/// An instruction that has been read and matched.
pub(crate) struct Matched<'a> {
    pub(crate) parts: Parts<'a>,
    pub(crate) mnemonic: Span,
    /// The shapes of the operands, if they decide the form and are new for this mnemonic.
    pub(crate) new_shapes: Option<OperandShapes>,
}

impl Matcher {
    /// Clears the caches if they belong to another instruction set.
    #[inline]
    fn switch_to(&mut self, set: TypeId) {
        let previous = self.set.replace(set);
        if previous.is_some_and(|previous| previous != set) {
            *self = Self { set: Some(set), ..Self::default() };
        }
    }

    #[inline]
    pub(crate) fn cache<I: InstructionSet>(&self) -> Option<&InstructionCache<I>> {
        self.cache.as_ref()?.downcast_ref()
    }

    pub(crate) fn remember<I: InstructionSet>(&mut self, mnemonic: &str, shapes: OperandShapes, op: &I) {
        let cache = self.cache.get_or_insert_with(|| Box::new(InstructionCache::<I>::default()));
        if let Some(cache) = cache.downcast_mut::<InstructionCache<I>>() {
            cache.remember(mnemonic, shapes, op);
        }
    }

    /// The index in `mnemonics` of the mnemonic at `span`.
    #[inline]
    fn look_up(&mut self, text: &str, span: Span, catalog: Catalog) -> usize {
        match self.indices.get(&text.as_bytes()[span.range()]) {
            Some(index) => *index,
            None => self.learn(text, span, catalog),
        }
    }

    #[cold]
    fn learn(&mut self, text: &str, span: Span, catalog: Catalog) -> usize {
        let mnemonic = Mnemonic::read(text, span);
        let forms = self.forms.entry(mnemonic.opcode().into()).or_insert_with(|| {
            let mut forms = Vec::new();
            catalog.for_each(Some(mnemonic.opcode()), &mut |syntax, path| forms.push((syntax, path.into())));
            forms
        });
        let candidates = candidates(&mnemonic, forms, catalog);
        let index = self.mnemonics.len();
        self.mnemonics.push(MnemonicForms::new(candidates));
        self.indices.insert(text.as_bytes()[span.range()].into(), index);
        index
    }

    /// The first candidate that takes the arguments. Its binding is left in `self.binding`.
    fn bind(&mut self, text: &str, index: usize) -> Option<usize> {
        let Self { mnemonics, arguments, binding, .. } = self;
        let candidates = &mnemonics[index].candidates;
        // A name stands for a whole vector only if no form takes it as a scalar.
        for takes_vector_registers in [false, true] {
            for (position, candidate) in candidates.iter().enumerate() {
                let mut binder = Binder { text, candidate, arguments, takes_vector_registers, binding };
                if binder.bind() {
                    return Some(position);
                }
            }
        }
        None
    }
}

/// The forms that a mnemonic fits, in the order in which they are tried.
fn candidates(mnemonic: &Mnemonic<'_>, forms: &[FormAndPath], catalog: Catalog) -> Vec<Candidate> {
    let mut matches = Vec::new();
    for (syntax, path) in forms {
        matches.extend(mnemonic.assign(syntax).map(|found| (*syntax, path, found)));
    }
    // The order of words may be all that tells two pasted forms apart, so the one nearest to the written order comes
    // first. Built-in forms keep their places.
    for pasted in matches.split_mut(|(syntax, ..)| syntax.is_builtin) {
        pasted.sort_by_key(|(.., found)| found.swaps);
    }
    // A pasted form with facts of its own can allow modifiers that a rule of the built-in form refuses.
    if matches.iter().any(|(syntax, ..)| !syntax.is_builtin && has_own_facts(syntax)) {
        matches.retain(|(syntax, _, found)| {
            !syntax.is_builtin || Environment::new(syntax, &found.values).broken_rules().next().is_none()
        });
    }
    let has_built_in_match = matches.iter().any(|(syntax, ..)| syntax.is_builtin);
    let mut candidates = Vec::new();
    for (syntax, path, ModifierMatch { values, .. }) in matches {
        let has_struct = !syntax.module.is_empty();
        // The manual's lines do not say that `mul.s32.lo` is out of order. If the built-in form has rejected this
        // order, a spec's copy of that form must not accept it.
        if !has_built_in_match && !has_struct && is_built_in_too(catalog.table, syntax, &values) {
            continue;
        }
        // A pasted struct for a built-in mnemonic may exist to take other operands than the built-in form, so it does
        // not inherit the facts that would reject them.
        let facts = if has_built_in_match && has_struct {
            syntax
        } else {
            with_inherited_facts(catalog.table, syntax, &values)
        };
        candidates.push(Candidate::new(syntax, facts, path, values));
    }
    candidates
}

impl PtxTokenStream<'_> {
    /// Reads an instruction, from its opcode to its `;`, as the first form of `I` that fits.
    #[inline]
    pub(crate) fn match_instruction<I: InstructionSet>(&mut self) -> Parsed<Matched<'_>> {
        self.match_in(I::TABLE, TypeId::of::<I>())
    }

    fn match_in(&mut self, table: &'static Table, set: TypeId) -> Parsed<Matched<'_>> {
        if !matches!(self.token, Token::Mnemonic | Token::Name) {
            return Err(self.expected("an instruction"));
        }
        self.matcher.switch_to(set);
        let catalog = Catalog { table, spec: self.spec };
        let mut mnemonic = self.bump();
        while self.token == Token::DotWord && !self.at_next_directive() {
            mnemonic.end = self.bump().end;
        }
        let index = self.matcher.look_up(self.text, mnemonic, catalog);
        if self.matcher.mnemonics[index].candidates.is_empty() {
            return Err(self.modifiers_error(mnemonic, catalog));
        }
        self.arguments(self.matcher.mnemonics[index].has_lists)?;
        let span = self.since(mnemonic.start);
        let Some(chosen) = self.matcher.bind(self.text, index) else {
            return Err(self.operands_error(mnemonic, index, catalog));
        };
        let Matcher { mnemonics, arguments, binding, .. } = &mut self.matcher;
        let forms = &mut mnemonics[index];
        let new_shapes = forms.record_shapes(arguments);
        let Candidate { syntax, path, .. } = &forms.candidates[chosen];
        binding.convert_arguments(syntax.operands, arguments);
        let parts = Parts { spec: catalog.spec, path, binding, arguments, span };
        Ok(Matched { parts, mnemonic, new_shapes })
    }

    #[cold]
    fn modifiers_error(&mut self, span: Span, catalog: Catalog) -> Box<Diagnostic> {
        if !self.needs_messages() {
            return without_message(span);
        }
        let mnemonic = Mnemonic::read(self.text, span);
        let forms = self.matcher.forms.get(mnemonic.opcode()).into_iter().flatten();
        let has_lists = forms.flat_map(|(syntax, _)| syntax.operands).any(|slot| slot.shapes == Shapes::LIST);
        let mut ahead = PtxTokenStream::at(self.text, span.end);
        let are_read = ahead.arguments(has_lists).is_ok();
        let written = WrittenOperands { text: self.text, arguments: &ahead.matcher.arguments };
        explain::modifiers(&mnemonic, are_read.then_some(written), catalog)
    }

    #[cold]
    fn operands_error(&self, mnemonic: Span, index: usize, catalog: Catalog) -> Box<Diagnostic> {
        if !self.needs_messages() {
            return without_message(mnemonic);
        }
        let MnemonicForms { candidates, has_lists, .. } = &self.matcher.mnemonics[index];
        let written = WrittenOperands { text: self.text, arguments: &self.matcher.arguments };
        let statement = self.since(mnemonic.start);
        explain::operands(
            &UnmatchedOperands { written, mnemonic, statement, candidates, has_lists: *has_lists },
            catalog,
        )
    }

    /// Whether a dotted word begins the next statement, after an instruction that lacks its `;`.
    #[cold]
    fn at_next_directive(&self) -> bool {
        matches!(self.word(), ".reg" | ".loc" | ".pragma") && self.at_line_start()
    }
}

/// An error without a message, for when the error will only be counted.
fn without_message(span: Span) -> Box<Diagnostic> {
    Diagnostic::new(Code::Syntax, span, "").into()
}
