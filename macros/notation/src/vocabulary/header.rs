//! PTX versions and GPU architectures, as `.version`, `.target` and `requires(..)` name them.

use std::fmt;

/// A version of the PTX ISA, such as 8.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u16,
    /// The number after the dot.
    pub minor: u16,
}

/// A GPU architecture, such as `sm_90a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Architecture {
    /// 90 for `sm_90a`.
    pub number: u16,
    /// What its suffix says.
    pub features: FeatureSet,
}

/// Which of an architecture's features a module may use. Each variant includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FeatureSet {
    /// No suffix: the features that all later architectures have too.
    Baseline,
    /// `f`: the features that later architectures of the same family have too.
    Family,
    /// `a`: all features.
    Specific,
}

impl Version {
    /// `major.minor`
    pub const fn new(major: u16, minor: u16) -> Self {
        Self { major, minor }
    }

    /// Reads `8.7`.
    pub fn from_word(word: &str) -> Option<Self> {
        let (major, minor) = word.split_once('.')?;
        Some(Self::new(decimal(major)?, decimal(minor)?))
    }
}

impl Architecture {
    /// `sm_` with this number and suffix.
    pub const fn new(number: u16, features: FeatureSet) -> Self {
        Self { number, features }
    }

    /// Reads `sm_90a`, or `compute_90a`, which means the same.
    pub fn from_word(word: &str) -> Option<Self> {
        let rest = word.strip_prefix("sm_").or_else(|| word.strip_prefix("compute_"))?;
        let mut all = [FeatureSet::Baseline, FeatureSet::Family, FeatureSet::Specific].into_iter();
        all.find_map(|features| Some(Self::new(decimal(rest.strip_suffix(features.suffix())?)?, features)))
    }

    /// Whether a module for this target may use the features of `needed`.
    #[inline]
    pub fn meets(self, needed: Self) -> bool {
        // `sm_101` is the former name of `sm_110`.
        let [own, wanted] = [self.number, needed.number].map(|number| if number == 101 { 110 } else { number });
        self.features >= needed.features
            && match needed.features {
                FeatureSet::Baseline => own >= wanted,
                FeatureSet::Family => own >= wanted && own / 10 == wanted / 10,
                FeatureSet::Specific => own == wanted,
            }
    }

    /// Whether a GPU of this architecture can run PTX for `target`. A GPU has all features, so its suffix is ignored.
    pub fn runs(self, target: Self) -> bool {
        Self { features: FeatureSet::Specific, ..self }.meets(target)
    }
}

impl FeatureSet {
    /// What follows the architecture's number: nothing, `f` or `a`.
    pub const fn suffix(self) -> &'static str {
        match self {
            Self::Baseline => "",
            Self::Family => "f",
            Self::Specific => "a",
        }
    }
}

/// Whether `target` meets one of the architectures `any_of`. Every target meets an empty list.
#[inline]
pub fn meets_any(target: Architecture, any_of: &[Architecture]) -> bool {
    any_of.is_empty() || any_of.iter().any(|needed| target.meets(*needed))
}

fn decimal(text: &str) -> Option<u16> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.major, self.minor))
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("sm_{}{}", self.number, self.features.suffix()))
    }
}
