//! The words of a module's header.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{Code, Diagnostic, PtxParseError, quoted};
use crate::text::Span;

/// A version of the PTX ISA, such as 8.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the dot.
    pub major: u16,
    /// The number after it.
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

/// Which of an architecture's features a module may use. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FeatureSet {
    /// No suffix: those that all later architectures have too.
    Baseline,
    /// `f`: those that later architectures of the same family have too.
    Family,
    /// `a`: all of them.
    Specific,
}

/// One word of a `.target` directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetSpecifier {
    /// `sm_90`
    Sm(Architecture),
    /// `compute_90`, which means the same.
    Compute(Architecture),
    /// `texmode_unified`
    TexmodeUnified,
    /// `texmode_independent`
    TexmodeIndependent,
    /// `debug`
    Debug,
    /// `map_f64_to_f32`
    MapF64ToF32,
    /// `sm_100b`: an architecture with a suffix that a later release of PTX may have.
    Unknown(UnknownTarget),
}

/// A target whose suffix is neither `a` nor `f`, such as `sm_100b`. It prints as it was written.
///
/// The suffix is a lowercase letter, and up to seven more letters or digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnknownTarget {
    is_compute: bool,
    number: u16,
    /// Zeros fill the end.
    suffix: [u8; 8],
}

impl Version {
    /// `major.minor`
    pub const fn new(major: u16, minor: u16) -> Self {
        Self { major, minor }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let (major, minor) = word.split_once('.')?;
        Some(Self::new(digits(major)?, digits(minor)?))
    }
}

impl Architecture {
    /// `sm_` with this number and suffix.
    pub const fn new(number: u16, features: FeatureSet) -> Self {
        Self { number, features }
    }

    fn from_word(word: &str) -> Option<Self> {
        TargetSpecifier::from_word(word)?.architecture()
    }

    /// Whether a module for this target may use what `needed` has.
    pub fn meets(self, needed: Self) -> bool {
        // `sm_101` was renamed.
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

    fn write(self, prefix: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.features {
            FeatureSet::Baseline => "",
            FeatureSet::Family => "f",
            FeatureSet::Specific => "a",
        };
        f.pad(&format!("{prefix}{}{suffix}", self.number))
    }
}

impl UnknownTarget {
    /// 100 for `sm_100b`.
    pub fn number(self) -> u16 {
        self.number
    }

    fn new(is_compute: bool, number: u16, text: &str) -> Option<Self> {
        if !text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            return None;
        }
        let mut suffix = [0; 8];
        suffix.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { is_compute, number, suffix })
    }
}

impl TargetSpecifier {
    const OPTIONS: [(Self, &str); 4] = [
        (Self::TexmodeUnified, "texmode_unified"),
        (Self::TexmodeIndependent, "texmode_independent"),
        (Self::Debug, "debug"),
        (Self::MapF64ToF32, "map_f64_to_f32"),
    ];

    /// The architecture, unless this is an option or has an unknown suffix.
    pub fn architecture(self) -> Option<Architecture> {
        match self {
            Self::Sm(architecture) | Self::Compute(architecture) => Some(architecture),
            _ => None,
        }
    }

    /// The architecture's number, even with an unknown suffix. `None` for an option.
    pub(crate) fn number(self) -> Option<u16> {
        match self {
            Self::Unknown(target) => Some(target.number),
            _ => Some(self.architecture()?.number),
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let (is_compute, rest) = match word.split_once('_') {
            Some(("sm", rest)) => (false, rest),
            Some(("compute", rest)) => (true, rest),
            _ => return Self::OPTIONS.iter().find(|(_, name)| *name == word).map(|(option, _)| *option),
        };
        let suffix = rest.trim_start_matches(|character: char| character.is_ascii_digit());
        let number = digits(rest.strip_suffix(suffix)?)?;
        let features = match suffix {
            "" => FeatureSet::Baseline,
            "f" => FeatureSet::Family,
            "a" => FeatureSet::Specific,
            _ => return UnknownTarget::new(is_compute, number, suffix).map(Self::Unknown),
        };
        let architecture = Architecture::new(number, features);
        Some(if is_compute { Self::Compute(architecture) } else { Self::Sm(architecture) })
    }
}

fn digits(text: &str) -> Option<u16> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.major, self.minor))
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write("sm_", f)
    }
}

impl fmt::Display for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.is_compute { "compute_" } else { "sm_" };
        let suffix = String::from_utf8_lossy(&self.suffix);
        f.pad(&format!("{prefix}{}{}", self.number, suffix.trim_end_matches('\0')))
    }
}

impl fmt::Debug for UnknownTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("UnknownTarget").field(&self.to_string()).finish()
    }
}

impl fmt::Display for TargetSpecifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sm(architecture) => architecture.write("sm_", f),
            Self::Compute(architecture) => architecture.write("compute_", f),
            Self::Unknown(target) => fmt::Display::fmt(target, f),
            _ => Self::OPTIONS.iter().filter(|(option, _)| option == self).try_for_each(|(_, name)| f.pad(name)),
        }
    }
}

macro_rules! from_words {
    ($($name:ident: $what:literal,)+) => {$(
        impl FromStr for $name {
            type Err = PtxParseError;

            fn from_str(word: &str) -> Result<Self, PtxParseError> {
                Self::from_word(word).ok_or_else(|| {
                    let message = format!("expected {}, found {}", $what, quoted(word));
                    PtxParseError::about(word, Diagnostic::new(Code::Syntax, Span::default(), message))
                })
            }
        }

        crate::__serde_as_text!($name);
    )+};
}

from_words! {
    Version: "a version such as `8.7`",
    Architecture: "an architecture such as `sm_90`",
    TargetSpecifier: "an architecture or a target option",
}
