//! The tokens of a block: the input of [`compile`](crate::compile). The macro and [`tokenize`](crate::tokenize) make
//! them.
//!
//! Their meaning depends on no spacing, line or column, since rust-analyzer and other macros may give none.

/// How deep groups can nest. Whoever makes tokens refuses more, which keeps every recursion over them shallow.
pub const MAX_DEPTH: usize = 32;

/// Where a token stands. Only its maker gives the numbers a meaning: bytes of a text, or indices of a macro's tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// The first position.
    pub start: u32,
    /// The position after the last.
    pub end: u32,
}

/// A word, a mark, a string or a group.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it stands. For a group, that includes the brackets.
    pub location: Location,
    /// Whether white space is known to stand before it. Only a warning depends on that.
    pub is_after_space: bool,
}

/// What a token is. A `///` comment is the tokens of `#[doc = ".."]`, as in Rust.
#[derive(Clone, Debug)]
pub enum TokenKind {
    /// One or more ASCII letters, digits and `_`, also where it starts with a digit.
    Word(String),
    /// One mark: `::` is two tokens.
    Punct(char),
    /// A string, without its quotes and escapes.
    String(String),
    /// Tokens in brackets.
    Group(Delimiter, Vec<Token>),
}

/// The brackets of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// `( )`
    Parenthesis,
    /// `[ ]`
    Bracket,
    /// `{ }`
    Brace,
}

/// A name, a comment or a message, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// Without quotes and escapes.
    pub value: String,
    /// Where it stands.
    pub location: Location,
}
