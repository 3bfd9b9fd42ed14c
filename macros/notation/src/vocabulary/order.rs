//! Which modifiers ptxas lets move and repeat, for the runtime's matcher. That depends on the word, not on the opcode.

use super::{ScalarType, StateSpace};

/// Modifiers that keep their order among themselves, while all others move freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderedGroup {
    /// Data types.
    Types,
    /// State spaces.
    Spaces,
    /// The layouts of two matrices.
    Layouts,
    /// A bit operation, and the count of its result.
    BitCount,
    /// A primary and a secondary eviction priority.
    Priorities,
}

/// The members of the groups, besides types and state spaces.
const GROUPED_WORDS: [(&str, OrderedGroup); 5] = [
    (".row", OrderedGroup::Layouts),
    (".col", OrderedGroup::Layouts),
    (".and", OrderedGroup::BitCount),
    (".xor", OrderedGroup::BitCount),
    (".popc", OrderedGroup::BitCount),
];

/// Every word that begins so is in the group.
const GROUPED_PREFIXES: [(&str, OrderedGroup); 1] = [(".L2::evict_", OrderedGroup::Priorities)];

/// Types that give the size of an object and of no operand, and so move freely.
const MOVABLE_TYPES: [ScalarType; 1] = [ScalarType::B1024];

const REPEATABLE_WORDS: [&str; 9] =
    [".sat", ".relu", ".cc", ".NaN", ".approx", ".sync", ".satfinite", ".shiftamt", ".uni"];

impl OrderedGroup {
    /// The group of a word with its dot, unless it moves freely.
    pub fn of(word: &str) -> Option<Self> {
        if let Some(ty) = ScalarType::from_word(word) {
            return if MOVABLE_TYPES.contains(&ty) { None } else { Some(Self::Types) };
        }
        if StateSpace::from_word(word).is_some() {
            return Some(Self::Spaces);
        }
        for (member, group) in GROUPED_WORDS {
            if word == member {
                return Some(group);
            }
        }
        for (prefix, group) in GROUPED_PREFIXES {
            if word.starts_with(prefix) {
                return Some(group);
            }
        }
        None
    }
}

/// Whether this word, with its dot, may be written twice.
#[inline]
pub fn may_repeat(word: &str) -> bool {
    REPEATABLE_WORDS.contains(&word)
}

/// Whether a word with its dot is spelled like a data type, though the vocabulary has none of this name: `.e3m4x2`.
pub fn looks_like_new_type(word: &str) -> bool {
    const PATTERNS: [&str; 8] = [".b", ".u", ".s", ".f", ".bf", ".tf", ".em", ".uem"];
    let letters: String = word.chars().filter(|character| !character.is_ascii_digit()).collect();
    let letters = letters.strip_suffix('x').unwrap_or(&letters);
    word.ends_with(|last: char| last.is_ascii_digit())
        && PATTERNS.contains(&letters)
        && ScalarType::from_word(word).is_none()
}
