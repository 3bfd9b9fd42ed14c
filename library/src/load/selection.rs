//! The choice among the modules of a file, by target or by number.

use std::fmt;
use std::str::FromStr;

/// Which modules of a file to load. The default takes all but the unlinked ones.
///
/// A module must have one of the `targets` and one of the `numbers`; an empty list allows any. A PTX text is one
/// module, with the number 1. A selection prints as in `sm_90 or sm_100`, or `module 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The wanted targets. Each must match exactly: `sm_90` does not take a module for `sm_90a`.
    pub targets: Vec<TargetName>,
    /// The wanted [numbers](crate::binary::EmbeddedModule::number). A number can also name an unlinked module.
    pub numbers: Vec<usize>,
    /// Whether to add [the modules that went into device linking](crate::binary::Binary::unlinked_modules).
    pub unlinked: bool,
}

impl Selection {
    /// Whether modules for `target`, such as `sm_90`, are wanted.
    pub fn takes_target(&self, target: &str) -> bool {
        self.targets.is_empty() || self.targets.iter().any(|wanted| wanted.0 == target)
    }

    pub(super) fn takes_number(&self, number: usize) -> bool {
        self.numbers.is_empty() || self.numbers.contains(&number)
    }

    pub(super) fn takes_all(&self) -> bool {
        self.targets.is_empty() && self.numbers.is_empty()
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let targets = self.targets.iter().map(TargetName::as_str).collect::<Vec<_>>().join(" or ");
        let numbers = self.numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        match (targets.as_str(), numbers.as_str()) {
            ("", "") => f.write_str("any target"),
            (_, "") => f.write_str(&targets),
            ("", _) => write!(f, "module {numbers}"),
            _ => write!(f, "{targets} as module {numbers}"),
        }
    }
}

/// The name of a target, such as `sm_90a`. Parsing turns `compute_90` into `sm_90`.
///
/// Unlike an [`Architecture`](crate::ast::Architecture), it may have a suffix that is newer than this crate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetName(String);

impl TargetName {
    /// The name, which starts with `sm_`.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for TargetName {
    type Err = ParseTargetError;

    fn from_str(word: &str) -> Result<Self, ParseTargetError> {
        let Some(("sm" | "compute", rest)) = word.split_once('_') else { return Err(ParseTargetError(())) };
        let is_number_and_suffix = rest.starts_with(|first: char| first.is_ascii_digit())
            && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if is_number_and_suffix { Ok(Self(format!("sm_{rest}"))) } else { Err(ParseTargetError(())) }
    }
}

impl fmt::Display for TargetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The error for a word that is no [`TargetName`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseTargetError(());

impl fmt::Display for ParseTargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a target such as sm_90 or sm_100a")
    }
}

impl std::error::Error for ParseTargetError {}
