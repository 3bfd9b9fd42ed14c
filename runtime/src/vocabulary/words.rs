//! State spaces and roundings. `ptx-instr-notation` lists them.

use ptx_instr_notation::{for_each_rounding, for_each_state_space};

use crate::diagnostic::{Code, Diagnostic, PtxParseError, one_of, quoted};
use crate::text::keywords;

macro_rules! state_spaces {
    ($($variant:ident = $word:literal;)+) => {
        keywords! {
            /// Where a variable lives, or what an instruction addresses.
            pub enum StateSpace { $($variant = $word,)+ }
        }
    };
}
for_each_state_space!(state_spaces);

impl StateSpace {
    /// The space that a word names: also `.const` for `.const[2]`.
    pub(crate) fn of_modifier(word: &str) -> Option<Self> {
        if word.starts_with(".const[") { Some(Self::Const) } else { Self::from_word(word) }
    }

    /// The space without its `::` qualifier: `.shared` for `.shared::cta`.
    pub const fn unqualified(self) -> Self {
        match self {
            Self::ParamEntry | Self::ParamFunc => Self::Param,
            Self::SharedCta | Self::SharedCluster => Self::Shared,
            other => other,
        }
    }
}

macro_rules! roundings {
    ($($variant:ident = $word:literal;)+) => {
        keywords! {
            /// A rounding modifier.
            pub enum Rounding { $($variant = $word,)+ }
        }
    };
}
for_each_rounding!(roundings);

/// The index of `word` in `words`.
pub fn position(words: &[&str], word: &str) -> Result<usize, PtxParseError> {
    words.iter().position(|known| *known == word).ok_or_else(|| {
        let message = format!("expected {}, found {}", one_of(words), quoted(word));
        PtxParseError::about(word, Diagnostic::new(Code::Syntax, Default::default(), message))
    })
}
