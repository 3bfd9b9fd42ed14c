//! Holds features against `.version` and `.target`.

use super::Checker;
use crate::ast::{Architecture, FeatureSet, Version};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::table::{Header, InstructionSet};
use crate::text::Span;
use crate::vocabulary::targets;

impl<I: InstructionSet> Checker<'_, I> {
    /// Records that `feature` needs this version and one of these targets, and reports what the header lacks.
    pub(super) fn require(
        &mut self,
        span: Span,
        feature: impl Fn() -> String,
        version: Option<Version>,
        targets: &[Architecture],
    ) {
        self.needs.add(version, targets);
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

    pub(super) fn unmet(
        &self,
        feature: impl Fn() -> String,
        version: Option<Version>,
        targets: &[Architecture],
    ) -> Vec<Diagnostic> {
        let Header { version: own_version, target: own_target, .. } = self.header;
        let whose = |is_asked: bool| if is_asked { "the one asked for is" } else { "this module has" };
        let mut faults = Vec::new();
        if let Some((needed, own)) = version.zip(own_version).filter(|(needed, own)| targets::effective(*own) < *needed)
        {
            let message = format!(
                "{} needs `.version {needed}` or later; {} `{own}`",
                feature(),
                whose(self.options.version.is_some())
            );
            faults.push(Diagnostic::new(Code::Version, Span::default(), message));
        }
        if let Some(own) = own_target.filter(|own| !targets::meets_any(*own, targets)) {
            let message =
                format!("{} needs {}; {} `{own}`", feature(), describe(targets), whose(self.options.target.is_some()));
            faults.push(Diagnostic::new(Code::Target, Span::default(), message));
        }
        faults
    }
}

fn describe(targets: &[Architecture]) -> String {
    if let [only @ Architecture { features: FeatureSet::Baseline, .. }] = targets {
        return format!("`.target {only}` or later");
    }
    let is_current = |target: &Architecture| target.number != 101 && targets.iter().any(|needed| target.meets(*needed));
    match &targets::all().filter(is_current).map(|target| target.to_string()).collect::<Vec<_>>()[..] {
        [] => format!("the `.target` {}", one_of(&targets.iter().map(ToString::to_string).collect::<Vec<_>>())),
        [only] => format!("`.target {only}`"),
        several => format!("as its `.target` {}", one_of(several)),
    }
}
