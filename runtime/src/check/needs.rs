//! Holds features against `.version` and `.target`, and finds the lowest of each that has them all.

use super::{Checker, targets};
use crate::ast::{Architecture, FeatureSet, Instruction, Version};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::syntax::{Environment, Header, Modifier, Presence, Syntax, Values};
use crate::view::Form;
use crate::{InstructionSet, Span};

/// The lowest header under which something is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The lowest `.version` that has the features, and that knows the target.
    pub version: Version,
    /// The lowest `.target`. `None` if no one target has all the features.
    pub target: Option<Architecture>,
}

/// What the features so far ask for.
#[derive(Default)]
pub(super) struct Needs {
    version: Option<Version>,
    /// From each list, one must be met.
    targets: Vec<Vec<Architecture>>,
}

impl Needs {
    pub(super) fn add(&mut self, version: Option<Version>, targets: &[Architecture]) {
        self.version = self.version.max(version);
        if !targets.is_empty() && !self.targets.iter().any(|known| known == targets) {
            self.targets.push(targets.to_vec());
        }
    }

    pub(super) fn lowest(&self) -> Requirements {
        let meets_all =
            |target: &Architecture| self.targets.iter().all(|any_of| any_of.iter().any(|it| target.meets(*it)));
        let target = targets::all().find(meets_all);
        Requirements {
            version: self.version.max(target.and_then(targets::first_version)).unwrap_or(Version::new(1, 0)),
            target,
        }
    }
}

fn requirements_of(syntax: &'static Syntax, values: &Values) -> Requirements {
    let (environment, mut needs) = (Environment::new(syntax, values), Needs::default());
    let applying = syntax.requirements.iter().filter(|it| environment.applies(it.when) == Some(true));
    applying.for_each(|it| needs.add(it.version, it.targets));
    needs.lowest()
}

impl Form {
    /// The lowest header that has this form, with the modifiers that ask for the least.
    pub fn requirements(self) -> Requirements {
        let least = |modifier: &Modifier| u16::from(modifier.presence == Presence::Required);
        let mut values: Values = std::array::from_fn(|index| self.0.modifiers.get(index).map_or(0, least));
        for (index, modifier) in self.0.modifiers.iter().enumerate() {
            let cost = |value: &u16| {
                let mut trial = values;
                trial[index] = *value;
                let Requirements { version, target } = requirements_of(self.0, &trial);
                (version, target.map_or(u16::MAX, |it| it.number))
            };
            values[index] = (least(modifier)..=modifier.words().len() as u16).min_by_key(cost).unwrap_or(1);
        }
        requirements_of(self.0, &values)
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// The lowest header that has its form and modifiers. Its operands may ask for more.
    pub fn requirements(&self) -> Requirements {
        requirements_of(self.op.fields().syntax(), &self.op.fields().values())
    }
}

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
        if let Some(own) =
            own_target.filter(|own| !targets.is_empty() && !targets.iter().any(|needed| own.meets(*needed)))
        {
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
