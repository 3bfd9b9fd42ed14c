//! Cuts C++ into preprocessing tokens, with `logos`.

use std::borrow::Cow;
use std::ops::Range;

use logos::{Lexer, Logos};

/// The longest character literal that is recognised, as in `'\U0001F600'`.
const LONGEST_CHARACTER: usize = 12;
const LONGEST_DELIMITER: usize = 16;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\x0B\x0C\u{FEFF}]+")]
#[logos(skip r"\\[ \t]*\r?\n")]
pub(super) enum Kind {
    #[regex(r"[a-zA-Z_$][a-zA-Z0-9_$]*")]
    Name,
    #[regex(r"[0-9][a-zA-Z0-9_.']*")]
    Number,
    #[regex(r#"(u8)?""#, string)]
    String,
    #[regex(r#"(u8|[uUL])?R""#, raw_string)]
    RawString,
    #[token("'", character)]
    #[regex(r"[!#%&()*+,\-./:;<=>?\[\]^{|}~]|##|\.\.\.|&&|\|\||<<|>>|<=|>=|==|!=")]
    Punctuation,
    #[token("//", line_comment)]
    #[token("/*", block_comment)]
    Comment,
    #[token("\n")]
    LineEnd,
    /// A piece of the string that `#` has made, without quotes or escapes.
    Stringified,
    /// Text that is not C++, or that stands for a macro argument which is not known.
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// The token's text. It differs from the file's text at `span` if `##` or `#` has made the token.
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
    pub follows_space: bool,
    /// Whether the token names a macro and was met within that macro's own expansion, so that it is never replaced.
    pub is_unexpandable: bool,
    /// Whether the token is a name that was looked up as a macro, and is not known as one.
    pub is_undefined: bool,
    /// The id of the macro whose text the token comes from, if that is not in the file. `span` is then the macro's use.
    pub outside_macro: Option<usize>,
    /// Whether the token comes from a [tentative](super::macros::Definition::is_tentative) macro.
    pub is_tentative: bool,
}

impl Token<'_> {
    pub fn into_owned(self) -> Token<'static> {
        Token { text: self.text.into_owned().into(), ..self }
    }

    pub fn is_asm_keyword(&self) -> bool {
        self.kind == Kind::Name && matches!(&*self.text, "asm" | "__asm" | "__asm__")
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text && self.kind != Kind::Stringified
    }

    pub fn is_string(&self) -> bool {
        matches!(self.kind, Kind::String | Kind::RawString | Kind::Stringified)
    }

    /// How many parentheses are open after this token, if `open` are before it. For a `)`, `open` must not be 0.
    pub fn open_after(&self, open: usize) -> usize {
        open + usize::from(self.is("(")) - usize::from(self.is(")"))
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut previous_end = 0;
    Kind::lexer(text).spanned().map(move |(kind, span)| {
        let kind = kind.unwrap_or(Kind::Unknown);
        let gap = &text[previous_end..span.start];
        // A spliced line end is not a space.
        let follows_space = !matches!(gap, "" | "\\\n" | "\\\r\n");
        if !matches!(kind, Kind::Comment | Kind::LineEnd) {
            previous_end = span.end;
        }
        Token {
            kind,
            text: text[span.clone()].into(),
            span,
            follows_space,
            is_unexpandable: false,
            is_undefined: false,
            outside_macro: None,
            is_tentative: false,
        }
    })
}

/// `Ok` with the length up to and including the closing `quote`, or `Err` with the length of the line.
fn quoted_length(bytes: &[u8], quote: u8) -> Result<usize, usize> {
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' => return Err(at),
            b'\\' if bytes[at + 1..].starts_with(b"\r\n") => at += 3,
            b'\\' => at += 2,
            _ if byte == quote => return Ok(at + 1),
            _ => at += 1,
        }
    }
    Err(bytes.len())
}

fn string(lexer: &mut Lexer<'_, Kind>) -> Kind {
    let (length, kind) = match quoted_length(lexer.remainder().as_bytes(), b'"') {
        Ok(length) => (length, Kind::String),
        Err(line) => (line, Kind::Unknown),
    };
    lexer.bump(length);
    kind
}

/// Lexes a character literal. An apostrophe in prose, as after `#error`, is a token by itself.
fn character(lexer: &mut Lexer<'_, Kind>) {
    let rest = lexer.remainder().as_bytes();
    lexer.bump(quoted_length(&rest[..rest.len().min(LONGEST_CHARACTER)], b'\'').unwrap_or(0));
}

fn raw_string(lexer: &mut Lexer<'_, Kind>) -> Kind {
    let rest = lexer.remainder();
    let Some(open) = rest.bytes().take(LONGEST_DELIMITER + 1).position(|byte| byte == b'(') else {
        return Kind::Unknown;
    };
    let closer = format!("){}\"", &rest[..open]);
    let Some(close) = rest[open..].find(&closer) else {
        lexer.bump(rest.len());
        return Kind::Unknown;
    };
    lexer.bump(open + close + closer.len());
    Kind::RawString
}

/// Lexes a `//` comment, which a `\` at the end of the line continues.
fn line_comment(lexer: &mut Lexer<'_, Kind>) {
    let rest = lexer.remainder();
    let mut line_ends = memchr::memchr_iter(b'\n', rest.as_bytes());
    let end = line_ends.find(|&at| !rest[..at].trim_end_matches('\r').ends_with('\\'));
    lexer.bump(end.unwrap_or(rest.len()));
}

fn block_comment(lexer: &mut Lexer<'_, Kind>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find("*/").map_or(rest.len(), |at| at + 2));
}
