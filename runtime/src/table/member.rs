//! The functions behind the traits of a set's enum, such as `isa::ld::Type`.

use std::error::Error;
use std::fmt;

use ptx_instr_notation::vocabulary::Common;

use super::{Table, Vocabulary};
use crate::diagnostic::{PtxParseError, one_of};
use crate::vocabulary::position;

/// The error of converting a word of a common vocabulary into a set that does not have it.
///
/// ```
/// use ptx_instr::{ScalarType, isa};
///
/// let error = isa::and::Type::try_from(ScalarType::F32).unwrap_err();
/// assert_eq!(error.to_string(), "expected one of `.pred`, `.b16`, `.b32`, `.b64`, found `.f32`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotInSet {
    members: &'static [&'static str],
    found: String,
}

impl fmt::Display for NotInSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found `{}`", one_of(self.members), self.found)
    }
}

impl Error for NotInSet {}

/// `Debug`. `names` has the variants, separated by spaces, and `value` counts them from 1.
pub fn debug(names: &str, value: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(names.split(' ').nth(value - 1).unwrap_or_default())
}

/// `FromStr`.
pub fn parse<T: Copy>(members: &[T], words: &[&str], word: &str) -> Result<T, PtxParseError> {
    position(words, word).map(|index| members[index])
}

/// `From` a member, which is spelled `word`, into the set's common vocabulary. `block` is the table of the set's block.
pub fn widen<C: Common>(word: &str, block: &Table) -> C {
    C::of_word(word, declared_by(block)).expect("the vocabulary has each word of the set")
}

/// `TryFrom` a word of the set's common vocabulary. `block` is the table of the set's block.
pub fn narrow<C: Common, T: Copy>(
    members: &[T],
    words: &'static [&'static str],
    common: C,
    block: &Table,
) -> Result<T, NotInSet> {
    let index = words.iter().position(|word| C::of_word(word, declared_by(block)) == Some(common));
    index.map(|index| members[index]).ok_or_else(|| NotInSet { members: words, found: common.to_string() })
}

fn declared_by(block: &Table) -> &'static Vocabulary {
    block.layouts()[0].syntax.vocabulary
}
