//! Lowers the facts about a form as a whole: `requires`, `rule`, `registers` and `uniform`.

use super::{Lowering, narrow};
use crate::read::{Condition, Reference};
use crate::table::{RegisterCount, Requirement, Rule, Term, leak};

/// Whether a fact applies to the statements of one form.
pub enum Applies {
    Never,
    /// To all statements, or to those for which the term holds.
    When(Option<&'static Term>),
}

impl Applies {
    pub fn under(term: Term) -> Self {
        match term.truth() {
            Some(false) => Self::Never,
            Some(true) => Self::When(None),
            None => Self::When(Some(leak(term))),
        }
    }
}

impl Lowering<'_> {
    pub fn applies(&mut self, condition: Option<&Condition>) -> Applies {
        let Some(condition) = condition else { return Applies::When(None) };
        Applies::under(self.condition(condition))
    }

    pub fn requirements(&mut self) -> Vec<Requirement> {
        let mut lowered = Vec::new();
        for requirement in self.form.attributes.iter().flat_map(|attributes| &attributes.requirements) {
            if let Applies::When(when) = self.applies(requirement.when.as_ref()) {
                lowered.push(Requirement { when, version: requirement.version, targets: requirement.targets });
            }
        }
        lowered
    }

    pub fn rules(&mut self) -> Vec<Rule> {
        let mut lowered = Vec::new();
        for rule in self.form.attributes.iter().flat_map(|attributes| &attributes.rules) {
            let then = self.condition(&rule.then);
            if let Applies::When(when) = self.applies(rule.when.as_ref())
                && then.truth() != Some(true)
            {
                lowered.push(Rule { when, then: leak(then), message: rule.message });
            }
        }
        lowered
    }

    pub fn registers(&mut self) -> Vec<RegisterCount> {
        let mut lowered = Vec::new();
        for fact in self.form.attributes.iter().flat_map(|attributes| &attributes.registers) {
            let count = self.condition(&fact.count);
            if let Applies::When(when) = self.applies(fact.when.as_ref()) {
                lowered.push(RegisterCount { when, usage: fact.usage, count: leak(count) });
            }
        }
        lowered
    }

    /// The modifiers that must be the same throughout a function.
    pub fn uniform(&mut self) -> Vec<u8> {
        let mut indices = Vec::new();
        for name in self.form.attributes.iter().flat_map(|attributes| &attributes.uniform) {
            indices.extend(self.find_set(name).or_else(|| self.find_fixed_member(name)));
        }
        indices
    }

    /// A form may have one member of a set in its place: `.cta_group::1` for `.cta_group`.
    fn find_fixed_member(&mut self, set: &Reference) -> Option<u8> {
        let prefix = format!("{}::", set.text);
        let index = self.form.modifiers.iter().position(|modifier| modifier.name.starts_with(&prefix))?;
        self.note_found(set);
        Some(narrow(index))
    }
}
