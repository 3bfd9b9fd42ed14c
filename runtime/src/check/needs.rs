//! Checks that the header has the version and target that a feature needs, and words the error if it does not.

use super::Checker;
use crate::ast::{Architecture, FeatureSet, Version};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::Span;
use crate::vocabulary::targets::{self, KnownHeaders};

impl<I: InstructionSet> Checker<'_, I> {
    /// Records that `feature` needs this version and one of these targets, and reports what the header lacks.
    pub(super) fn require(
        &mut self,
        span: Span,
        feature: impl Fn() -> String,
        version: Option<Version>,
        targets: &[Architecture],
    ) {
        self.needs.add_for(span, version, targets);
        for error in self.unmet(feature, version, targets) {
            self.report(error.at(span));
        }
    }

    /// Records that the module names something that another module defines.
    pub(super) fn note_linking(&mut self) {
        let first = targets::FIRST_LINKING_VERSION;
        // A module of an earlier version is valid if it never uses its `.extern` name, so this reports no error.
        if self.header.version.is_none_or(|own| own >= first) {
            self.needs.add(Some(first), &[]);
        }
    }

    /// Whether the header has this version and one of these targets, as far as it is known.
    pub(super) fn has(&self, version: Option<Version>, targets: &[Architecture]) -> bool {
        self.header.version.is_none_or(|own| version.is_none_or(|needed| targets::effective(own) >= needed))
            && self.header.target.is_none_or(|own| targets::meets_any(own, targets))
    }

    /// One error if the header lacks the version, and one if it lacks the target. The errors have no span yet.
    pub(super) fn unmet(
        &self,
        feature: impl Fn() -> String,
        version: Option<Version>,
        targets: &[Architecture],
    ) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        if let (Some(needed), Some(own)) = (version, self.header.version)
            && !self.has(version, &[])
        {
            let whose = whose(self.options.version.is_some());
            let message = format!("{} needs `.version {needed}` or later; {whose} `{own}`", feature());
            errors.push(Diagnostic::new(Code::Version, Span::default(), message));
        }
        if let Some(own) = self.header.target
            && !self.has(None, targets)
        {
            errors.push(self.wrong_target(&feature(), own, targets));
        }
        errors
    }

    #[cold]
    fn wrong_target(&self, feature: &str, own: Architecture, targets: &[Architecture]) -> Diagnostic {
        let whose = whose(self.options.target.is_some());
        let error = |needed: String| {
            Diagnostic::new(Code::Target, Span::default(), format!("{feature} needs {needed}; {whose} `{own}`"))
        };
        if let [only @ Architecture { features: FeatureSet::Baseline, .. }] = targets {
            return self.with_first_version(error(format!("`.target {only}` or later")), *only);
        }
        let is_enough = |target: &Architecture| targets::meets_any(*target, targets);
        let enough: Vec<_> = self.known_headers.targets().filter(is_enough).collect();
        // Prefer the module's own GPU with a suffix, and of two suffixes the one that this `.version` knows.
        let same_gpu = enough.iter().filter(|target| target.number == own.number);
        let nearest = same_gpu.min_by_key(|target| self.later_first_version(**target));
        let error = match (nearest, targets) {
            (Some(only), _) | (None, [only]) => self.with_first_version(error(format!("`.target {only}`")), *only),
            _ => error(format!("`.target {}` or {}", targets[0], list(&targets[1..], " or "))),
        };
        let current: Vec<_> = enough.iter().copied().filter(|target| target.number != 101).collect();
        let named = if nearest.is_some() { 1 } else { targets.len() };
        if current.len() > named {
            error.with_note(format!("these targets have it: {}", list(&current, ", ")))
        } else {
            error
        }
    }

    /// The first version that knows `target`, if that is later than the header's version.
    fn later_first_version(&self, target: Architecture) -> Option<Version> {
        let first = KnownHeaders::built_in().first_version(target);
        first.filter(|_| !self.has(first, &[]))
    }

    fn with_first_version(&self, error: Diagnostic, target: Architecture) -> Diagnostic {
        match self.later_first_version(target) {
            Some(first) => error.with_help(format!("`{target}` in turn needs `.version {first}` or later")),
            None => error,
        }
    }
}

/// Introduces the version or target in force, which the options may have put in place of the module's.
pub(super) fn whose(is_from_options: bool) -> &'static str {
    if is_from_options { "the one asked for is" } else { "this module has" }
}

fn list(targets: &[Architecture], separator: &str) -> String {
    targets.iter().map(|target| format!("`{target}`")).collect::<Vec<_>>().join(separator)
}
