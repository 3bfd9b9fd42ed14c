//! Guesses what is not known about a statement's operands, so that the rest of it can be checked, and tells when an
//! error may come from a wrong guess.

use std::collections::BTreeSet;

use foldhash::HashSet;
use ptx_instr_runtime::__private::Catalog;

use super::constraint::Operand;
use super::fragment::Fragment;
use super::host::Unresolved;
use super::statement::ParsedStatement;
use super::substitute::{Body, ConstantSource, Unknowns};
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic};
use crate::{InstructionSet, ScalarType, Spanned};

impl<I: InstructionSet> ParsedStatement<'_, I> {
    /// Some operands parse only with a value from a list, as `cp-size = { 4, 8, 16 }` does. Finds one for each.
    pub(super) fn guess_listed_values(&mut self) {
        if self.body.unresolved.is_some() || self.refused_constants().is_empty() {
            return;
        }
        let mut values = BTreeSet::new();
        Catalog::of::<I>(self.frame.spec).for_each(None, &mut |syntax, _| {
            values.extend(syntax.operands.iter().flat_map(|slot| slot.values).copied());
        });
        // An instruction's second such operand is refused only once its first is accepted, so the values are tried
        // twice. After the last value, the constants that none fits become unknown again.
        for value in values.iter().rev().chain(values.iter().rev()).map(Some).chain([None]) {
            let refused = self.refused_constants();
            if refused.is_empty() {
                return;
            }
            for constant in refused {
                match value {
                    Some(value) => self.guesses.insert(constant, *value),
                    None => self.guesses.remove(&constant),
                };
            }
            self.body = Body::new(self.host, &self.operands, Unknowns::AsNumbers, &self.guesses);
            self.fragment = Fragment::new(self.host, &self.operands, &self.body, &self.frame);
        }
    }

    /// Gives each register whose type is not known the first type that the checker takes.
    pub(super) fn guess_types(&mut self) {
        const TYPES: [ScalarType; 5] =
            [ScalarType::B32, ScalarType::B64, ScalarType::B16, ScalarType::Pred, ScalarType::B128];
        /// The checker tells of one operand per instruction, so each round may settle no more.
        const MAX_ROUNDS: usize = 32;
        if !self.operands.iter().any(Operand::is_untyped) {
            return;
        }
        for _ in 0..MAX_ROUNDS {
            let errors = self.run_checker(Options::default());
            let refused: BTreeSet<_> = errors.iter().filter_map(|error| self.untyped_operand_in(error)).collect();
            if refused.is_empty() {
                return;
            }
            for operand in refused {
                if let Operand::Register(register) = &mut self.operands[operand] {
                    register.ty = TYPES.into_iter().skip_while(|ty| *ty != register.ty).nth(1).unwrap_or(TYPES[0]);
                }
            }
            self.fragment = Fragment::new(self.host, &self.operands, &self.body, &self.frame);
        }
    }

    /// The first register of unknown type that a diagnostic of the fragment points at.
    fn untyped_operand_in(&self, diagnostic: &Diagnostic) -> Option<usize> {
        let source = self.fragment.module.source();
        let places = diagnostic.related().into_iter().chain([diagnostic.location()]);
        let texts = places.filter_map(|place| source.get(place.span().range()));
        let words = texts.flat_map(|text| text.split(|it: char| !it.is_ascii_alphanumeric() && it != '$'));
        words.filter_map(|word| self.operand_named(word)).find(|operand| self.operands[*operand].is_untyped())
    }

    /// The unknown constants at which the parser stops, as indices into [`Body::constants`].
    fn refused_constants(&self) -> Vec<usize> {
        let constants = &self.body.constants;
        let constant_at = |diagnostic: &Diagnostic| {
            let part = self.fragment.body_part(diagnostic.span());
            let index = constants.binary_search_by_key(&(part.start, part.end), |it| (it.bytes.start, it.bytes.end));
            index.ok().filter(|index| !constants[*index].is_known)
        };
        self.fragment.syntax_errors.iter().filter_map(constant_at).collect()
    }

    /// An unknown piece that was taken for a constant and is probably something else, since its instruction has one of
    /// the fragment's errors.
    pub(super) fn misread_piece(&self, found: &[Diagnostic]) -> Option<Unresolved> {
        let ends: Vec<_> = self.body.text.match_indices(';').map(|(at, _)| at).collect();
        let instruction_at = |offset: usize| ends.partition_point(|end| *end < offset);
        let errors = found.iter().filter(|it| !it.is_warning() && !matches!(it.code(), Code::Target | Code::Version));
        let faulty: HashSet<_> = errors.map(|it| instruction_at(self.fragment.body_part(it.span()).start)).collect();
        self.body.constants.iter().find_map(|constant| match constant.source {
            ConstantSource::Piece(index) if faulty.contains(&instruction_at(constant.bytes.start)) => {
                Some(self.host.unknown_pieces[index].1.clone())
            }
            _ => None,
        })
    }

    /// An operand whose type was guessed, and which one of the fragment's errors is about. It may be a constant, or
    /// have another type.
    pub(super) fn misread_operand(&self, found: &[Diagnostic]) -> Option<Unresolved> {
        let may_be_wrong = |error: &&Diagnostic| {
            let text = self.fragment.module.source().get(error.span().range()).unwrap_or_default();
            match error.code() {
                Code::Syntax => false,
                Code::Type | Code::Rule => self.untyped_operand_in(error).is_some(),
                _ => self.operand_named(text).is_some_and(|it| self.operands[it].is_untyped()),
            }
        };
        let error = found.iter().find(may_be_wrong)?;
        Some(Unresolved::new(self.place(error.span()).range(), "the type of this operand is not known"))
    }
}
