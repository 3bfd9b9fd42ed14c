//! Holds features against `.version` and `.target`.

use super::Checker;
use crate::ast::{Architecture, FeatureSet, Version};
use crate::diagnostic::{Code, Diagnostic, one_of};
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
        for fault in self.unmet(feature, version, targets) {
            self.report(fault.at(span));
        }
    }

    /// Records that the module names what another defines. ptxas assembles for linking only from 3.1 on.
    pub(super) fn note_linking(&mut self) {
        let first = Version::new(3, 1);
        // An earlier module may have an `.extern` name that it never uses, so this is no fault.
        if self.header.version.is_none_or(|own| own >= first) {
            self.needs.add(Some(first), &[]);
        }
    }

    /// A fault for the version, and one for the target, if the header lacks it.
    pub(super) fn unmet(
        &self,
        feature: impl Fn() -> String,
        version: Option<Version>,
        targets: &[Architecture],
    ) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        if let Some(needed) = version
            && let Some(own) = self.header.version
            && targets::effective(own) < needed
        {
            let whose = whose(self.options.version.is_some());
            let message = format!("{} needs `.version {needed}` or later; {whose} `{own}`", feature());
            faults.push(Diagnostic::new(Code::Version, Span::default(), message));
        }
        if let Some(own) = self.header.target
            && !targets::meets_any(own, targets)
        {
            let whose = whose(self.options.target.is_some());
            let needed = match targets {
                [only @ Architecture { features: FeatureSet::Baseline, .. }] => format!("`.target {only}` or later"),
                _ => describe_targets(targets, &self.known_headers),
            };
            let message = format!("{} needs {needed}; {whose} `{own}`", feature());
            faults.push(Diagnostic::new(Code::Target, Span::default(), message));
        }
        faults
    }
}

/// Introduces the version or target in force, which the options may have put in place of the module's.
pub(super) fn whose(is_from_options: bool) -> &'static str {
    if is_from_options { "the one asked for is" } else { "this module has" }
}

/// Lists the known targets that meet one of `targets`.
fn describe_targets(targets: &[Architecture], known: &KnownHeaders) -> String {
    let is_current = |target: &Architecture| target.number != 101 && targets.iter().any(|needed| target.meets(*needed));
    let enough: Vec<_> = known.targets().filter(is_current).map(|target| target.to_string()).collect();
    match enough.as_slice() {
        [] => format!("the `.target` {}", one_of(&targets.iter().map(ToString::to_string).collect::<Vec<_>>())),
        [only] => format!("`.target {only}`"),
        several => format!("as its `.target` {}", one_of(several)),
    }
}
