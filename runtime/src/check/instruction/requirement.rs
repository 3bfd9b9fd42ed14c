//! Checks a form's `requires` facts against the header, and names the part of the statement that needs a newer one.

use std::cmp::Reverse;

use crate::check::rules::{self, Mention};
use crate::check::violation::{Part, Violation};
use crate::check::{Checker, lowest};
use crate::diagnostic::Code;
use crate::parse::{Edit, Mnemonic};
use crate::table::{Catalog, Environment, InstructionSet, Presence, Requirement, Syntax, Values};
use crate::vocabulary::targets::{self, KnownHeaders};

impl<I: InstructionSet> Checker<'_, I> {
    /// The violations of `requirements`, all of which apply. For each code, the strictest requirement comes first.
    pub(super) fn check_requirements(
        &mut self,
        environment: &Environment<'_>,
        requirements: &[&'static Requirement],
    ) -> Vec<Violation> {
        let mut violations = Vec::new();
        for requirement in requirements {
            for violation in self.check_requirement(environment, requirement) {
                let choices = if violation.diagnostic.code() == Code::Target { choices(requirement) } else { 0 };
                violations.push((choices, Reverse(requirement.version), violation));
            }
        }
        violations.sort_by_key(|(choices, version, _)| (*choices, *version));
        violations.into_iter().map(|(.., violation)| violation).collect()
    }

    pub(super) fn check_requirement(
        &mut self,
        environment: &Environment<'_>,
        requirement: &Requirement,
    ) -> Vec<Violation> {
        // A requirement whose condition depends on the header may not apply under the lowest header.
        if !requirement.when.is_some_and(lowest::depends_on_header) {
            self.needs.add(requirement.version, requirement.targets);
        }
        if self.has(requirement.version, requirement.targets) {
            return Vec::new();
        }
        let subject = self.subject(environment, requirement);
        let unmet = self.unmet(|| subject.text.clone(), requirement.version, requirement.targets);
        unmet.into_iter().map(|diagnostic| Violation::new(subject.part, diagnostic)).collect()
    }

    /// The subject of the message for an unmet requirement: the words that its condition names, and the words or
    /// operand that set this form apart from one that the header allows.
    #[cold]
    fn subject(&self, environment: &Environment<'_>, requirement: &Requirement) -> Mention {
        let subject = rules::subject(environment, requirement.when);
        // A condition on operands is evaluated for each statement, so the slow search below is skipped for it.
        if environment.operands.is_some() {
            return subject;
        }
        let written = environment.syntax.spell(environment.values);
        let mnemonic = Mnemonic::of(&written);
        let catalog = Catalog::of::<I>(self.module.source.spec);
        let allowed_form = |mnemonic: &Mnemonic<'_>| {
            mnemonic.matching_forms(catalog).into_iter().find(|(syntax, values)| self.allows(syntax, values))
        };
        if subject.part == Part::Mnemonic {
            let extra = allowed_form(&mnemonic).and_then(|(other, _)| extra_operand(environment.syntax, other));
            let Some(slot) = extra else { return subject };
            let text = format!("{} with the operand `{}`", subject.text, environment.syntax.operands[slot].name);
            return Mention { text, part: Part::Operand(slot as u8) };
        }
        let mut text = String::new();
        for (at, word) in mnemonic.words.iter().enumerate().skip(1) {
            let mention = format!("`{}`", word.text);
            if !subject.text.contains(&mention) && allowed_form(&mnemonic.edited(Edit::Remove(at))).is_some() {
                text += &format!("{mention} with ");
            }
        }
        Mention { text: text + &subject.text, ..subject }
    }

    /// Whether the header has all that a form with these modifiers asks for.
    fn allows(&self, syntax: &'static Syntax, values: &Values) -> bool {
        let environment = Environment { header: self.header, ..Environment::new(syntax, values) };
        let mut requirements = syntax.requirements.iter();
        requirements.all(|it| environment.applies(it.when) != Some(true) || self.has(it.version, it.targets))
    }
}

/// How many built-in targets meet the requirement.
fn choices(requirement: &Requirement) -> usize {
    KnownHeaders::built_in().targets().filter(|target| targets::meets_any(*target, requirement.targets)).count()
}

/// The first operand that `syntax` must have beyond all of `other`'s.
fn extra_operand(syntax: &Syntax, other: &Syntax) -> Option<usize> {
    let slot = other.operands.len();
    if syntax.operands.get(slot)?.presence == Presence::Required { Some(slot) } else { None }
}
