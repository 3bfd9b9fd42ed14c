//! Computes [`Form::requirements`], by a branch-and-bound search for the valid modifiers that need the lowest header.

use std::ops::RangeInclusive;

use super::known_headers;
use super::lowest::{Needs, Requirements, inputs_of, requirements_of};
use crate::ast::Version;
use crate::table::{Environment, Form, MAX_MODIFIERS, Presence, Syntax, Term, Values};
use crate::vocabulary::targets::KnownHeaders;

impl Form {
    /// The lowest header that has this form, with the valid modifiers that ask for the least.
    ///
    /// Of a target that is not built in, it knows only what this form's own facts say.
    pub fn requirements(self) -> Requirements {
        let mut search = ModifierSearch::new(self.0);
        search.choose_from(0);
        search.best.unwrap_or_else(|| search.needs(self.0.modifiers.len()).lowest(&search.known))
    }
}

/// A bit for each modifier.
type ModifierSet = u64;

/// Chooses the modifiers in order, and backtracks as soon as a choice breaks a rule or cannot beat the best so far.
struct ModifierSearch {
    syntax: &'static Syntax,
    known: KnownHeaders,
    values: Values,
    /// The modifiers that each requirement, and each rule, looks at.
    requirement_inputs: Vec<ModifierSet>,
    rule_inputs: Vec<ModifierSet>,
    best: Option<Requirements>,
}

impl ModifierSearch {
    fn new(syntax: &'static Syntax) -> Self {
        let inputs = |term: Option<&'static Term>| term.map_or(0, |term| modifiers_in(syntax, term));
        Self {
            syntax,
            known: KnownHeaders::with(&known_headers::named_by([Form(syntax)])),
            values: [0; MAX_MODIFIERS],
            requirement_inputs: syntax.requirements.iter().map(|requirement| inputs(requirement.when)).collect(),
            rule_inputs: syntax.rules.iter().map(|rule| inputs(rule.when) | inputs(Some(rule.then))).collect(),
            best: None,
        }
    }

    /// Tries all values of the remaining modifiers, when the first `chosen` modifiers have their values.
    fn choose_from(&mut self, chosen: usize) {
        if self.breaks_a_rule(chosen) || !self.beats_the_best(self.needs(chosen).lowest(&self.known)) {
            return;
        }
        if chosen < self.syntax.modifiers.len() {
            for value in self.choices(chosen) {
                self.values[chosen] = value;
                self.choose_from(chosen + 1);
            }
            return;
        }
        let requirements = requirements_of(&Environment::new(self.syntax, &self.values), &self.known);
        if self.beats_the_best(requirements) {
            self.best = Some(requirements);
        }
    }

    /// The values of a modifier that are worth trying.
    fn choices(&self, index: usize) -> RangeInclusive<u16> {
        let modifiers = self.syntax.modifiers;
        let first = match modifiers[index].presence {
            Presence::Optional => 0,
            Presence::WithPrevious if self.values[index - 1] == 0 => return 0..=0,
            Presence::WithPrevious | Presence::Required => 1,
        };
        if self.requirement_inputs.iter().chain(&self.rule_inputs).any(|inputs| inputs & (1 << index) != 0) {
            return first..=modifiers[index].count();
        }
        let brings_the_next = modifiers.get(index + 1).is_some_and(|next| next.presence == Presence::WithPrevious);
        if brings_the_next { first..=1 } else { first..=first }
    }

    fn breaks_a_rule(&self, chosen: usize) -> bool {
        let environment = Environment::new(self.syntax, &self.values);
        let mut rules = self.syntax.rules.iter().zip(&self.rule_inputs);
        rules.any(|(rule, inputs)| inputs >> chosen == 0 && environment.keeps(rule) == Some(false))
    }

    /// What the first `chosen` modifiers ask for, whatever the others are.
    fn needs(&self, chosen: usize) -> Needs {
        let environment = Environment::new(self.syntax, &self.values);
        let mut needs = Needs::default();
        for (requirement, inputs) in self.syntax.requirements.iter().zip(&self.requirement_inputs) {
            if inputs >> chosen == 0 && environment.applies(requirement.when) == Some(true) {
                needs.add(requirement.version, requirement.targets);
            }
        }
        needs
    }

    fn beats_the_best(&self, requirements: Requirements) -> bool {
        self.best.is_none_or(|best| cost(requirements) < cost(best))
    }
}

/// Orders headers from best to worst. A header that no target meets is the worst.
fn cost(Requirements { version, target }: Requirements) -> (bool, Version, Option<u16>) {
    (target.is_none(), version, target.map(|target| target.number))
}

/// The modifiers that `term` looks at.
fn modifiers_in(syntax: &Syntax, term: &'static Term) -> ModifierSet {
    let mut modifiers = 0;
    for input in inputs_of(term) {
        modifiers |= match *input {
            Term::Is(index, _) | Term::Count(index) => 1 << index,
            Term::Same(one, other) => (1 << one) | (1 << other),
            Term::Bits(ty) | Term::IsFloat(ty) | Term::IsSigned(ty) => ty.modifier().map_or(0, |index| 1 << index),
            Term::Extent(_) => shapes(syntax),
            _ => 0,
        };
    }
    modifiers
}

/// The modifiers that may hold a shape, such as `.m16n8k32`.
fn shapes(syntax: &Syntax) -> ModifierSet {
    let mut shapes = 0;
    for (index, modifier) in syntax.modifiers.iter().enumerate() {
        if modifier.words().iter().any(|word| has_shape(word)) {
            shapes |= 1 << index;
        }
    }
    shapes
}

fn has_shape(words: &str) -> bool {
    words.split(".m").skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}
