//! The error of a rename.

use std::error::Error;
use std::fmt;

use crate::diagnostic::quoted;

/// Why nothing was renamed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenameError {
    /// Nothing of this name is declared there.
    NotFound(String),
    /// This is no PTX name, or a special register's. For a range: it ends in a digit, or a member's would be special.
    Invalid(String),
    /// Something there already has this name.
    Taken(String),
    /// A `.branchtargets` or `.calltargets` list has this name as a member of a range.
    Listed(String),
    /// A statement that lenient parsing could not read may declare or use this name.
    Unparsed(String),
}

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(name) => write!(f, "{} is not declared there", quoted(name)),
            Self::Invalid(name) => write!(f, "{} cannot be the old or new name", quoted(name)),
            Self::Taken(name) => write!(f, "{} is already taken", quoted(name)),
            Self::Listed(name) => {
                write!(f, "a list of targets has {} in a range; spell that list out first", quoted(name))
            }
            Self::Unparsed(name) => write!(f, "{} occurs in a statement that could not be parsed", quoted(name)),
        }
    }
}

impl Error for RenameError {}
