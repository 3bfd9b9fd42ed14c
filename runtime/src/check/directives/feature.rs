//! Language features that need a version or a target, for the checks of directives. Instructions state theirs as facts.

use crate::ast::{Architecture, FeatureSet, Version};
use crate::check::Checker;
use crate::check::needs::whose;
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::Span;

/// A part of the language, with the first version and architecture that have it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Feature {
    /// The subject of a message. A bare keyword is put in backticks.
    name: &'static str,
    version: Version,
    architecture: Option<Architecture>,
}

impl Feature {
    pub(super) const fn new(name: &'static str, major: u16, minor: u16) -> Self {
        Self { name, version: Version::new(major, minor), architecture: None }
    }

    /// Makes the feature also need `sm_NUMBER` or a later target.
    pub(super) const fn on(self, number: u16) -> Self {
        Self { architecture: Some(Architecture::new(number, FeatureSet::Baseline)), ..self }
    }

    fn subject(self) -> String {
        if self.name.contains(' ') { self.name.into() } else { format!("`{}`", self.name) }
    }
}

/// The distinct features that a long list uses, so that each is reported once.
#[derive(Default)]
pub(super) struct Features(Vec<Feature>);

impl Features {
    #[inline]
    pub(super) fn add(&mut self, feature: Feature) {
        if !self.0.contains(&feature) {
            self.0.push(feature);
        }
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn require_feature(&mut self, span: Span, feature: Feature) {
        self.require(span, || feature.subject(), Some(feature.version), feature.architecture.as_slice());
    }

    /// As [`require_feature`](Self::require_feature), for a place that takes a search to find. That is made only for an
    /// error, and for the cause of the lowest header.
    pub(super) fn require_feature_at(&mut self, place: &dyn Fn(&Self) -> Span, feature: Feature) {
        if self.search.is_some() || !self.has(Some(feature.version), feature.architecture.as_slice()) {
            self.require_feature(place(self), feature);
        }
    }

    pub(super) fn require_features(&mut self, span: Span, features: Features) {
        for feature in features.0 {
            self.require_feature(span, feature);
        }
    }

    /// Reports `subject` if the version is `removed_in` or later, and says whether it did.
    pub(super) fn refuse_since(&mut self, span: Span, subject: &str, removed_in: Version, help: &str) -> bool {
        let Some(own) = self.header.version else { return false };
        if own < removed_in {
            return false;
        }
        let whose = whose(self.options.version.is_some());
        let message = format!("{subject} was removed in `.version {removed_in}`; {whose} `{own}`");
        self.report(Diagnostic::new(Code::Version, span, message).with_help(help));
        true
    }
}
