//! The words of a `.target` directive: an architecture, or an option.

use std::fmt;
use std::str::FromStr;

use super::{Architecture, unexpected_word};
use crate::diagnostic::PtxParseError;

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
    /// The suffix in ASCII, padded with zeros.
    suffix: [u8; 8],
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
        if let Some(architecture) = Architecture::from_word(word) {
            return Some(if is_compute { Self::Compute(architecture) } else { Self::Sm(architecture) });
        }
        let suffix = rest.trim_start_matches(|character: char| character.is_ascii_digit());
        UnknownTarget::new(is_compute, rest.strip_suffix(suffix)?.parse().ok()?, suffix).map(Self::Unknown)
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
            Self::Sm(architecture) => fmt::Display::fmt(architecture, f),
            Self::Compute(it) => f.pad(&format!("compute_{}{}", it.number, it.features.suffix())),
            Self::Unknown(target) => fmt::Display::fmt(target, f),
            _ => Self::OPTIONS.iter().filter(|(option, _)| option == self).try_for_each(|(_, name)| f.pad(name)),
        }
    }
}

impl FromStr for TargetSpecifier {
    type Err = PtxParseError;

    fn from_str(word: &str) -> Result<Self, PtxParseError> {
        Self::from_word(word).ok_or_else(|| unexpected_word("an architecture or a target option", word))
    }
}

crate::text::serde_as_text!(TargetSpecifier);
