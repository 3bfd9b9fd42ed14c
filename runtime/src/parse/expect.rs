//! Consumes a token that the grammar requires, and words the error if another token comes.

use super::{Parsed, PtxTokenStream};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::limits::MAX_NESTING;
use crate::text::{BYTE_ORDER_MARK, NOT_UTF8, Span, Token};

impl PtxTokenStream<'_> {
    #[inline]
    pub(crate) fn expect(&mut self, token: Token, wanted: &str) -> Parsed<Span> {
        if self.token == token { Ok(self.bump()) } else { Err(self.expected(wanted)) }
    }

    pub(crate) fn expect_word(&mut self, word: &str) -> Parsed<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&quoted(word))) }
    }

    pub(crate) fn end_of_input(&mut self) -> Parsed<()> {
        if self.is_empty() { Ok(()) } else { Err(self.expected("the end of the text")) }
    }

    /// Returns `depth + 1`, or an error if that exceeds the limit on nesting. `what` names the nested things.
    pub(crate) fn nest_deeper(&self, depth: usize, what: &str) -> Parsed<usize> {
        if depth < MAX_NESTING {
            return Ok(depth + 1);
        }
        Err(Diagnostic::new(Code::Limit, self.span, format!("{what} nest more than {MAX_NESTING} deep")).into())
    }

    /// The error for a next token that is not `wanted`. A token that is invalid anywhere, such as an unclosed comment,
    /// gets its own message.
    #[cold]
    pub(crate) fn expected(&self, wanted: &str) -> Box<Diagnostic> {
        let word = self.word();
        let span = self.span;
        let error = |span, message: String| Diagnostic::new(Code::Syntax, span, message);
        let opener = |length: u32| Span::new(span.start, span.start + length);
        let (before, rest) = self.text.split_at(span.start as usize);
        Box::new(match self.token {
            Token::End => error(self.since(self.previous_end), format!("expected {wanted}, found the end of the text")),
            Token::UnclosedComment => {
                error(opener(2), "this comment is never closed".into()).with_help("end it with `*/`")
            }
            Token::Preprocessor
                if !before.trim_end_matches([' ', '\t']).ends_with('\n')
                    && !before.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty() =>
            {
                error(opener(1), "unexpected `#`".into())
                    .with_help("a comment begins with `//`, and a constant has no `#`")
            }
            Token::Preprocessor => error(span, "PTX has no preprocessor".into())
                .with_help("run the file through `cpp` first; only markers like `#line 7 \"file\"` may remain"),
            Token::Unknown if word.starts_with('"') => error(opener(1), "this string is never closed".into()),
            Token::Unknown => stray_character(self.text, span),
            Token::Operator if rest.starts_with("%%") && self.peek_second().0 == Token::Name => {
                let name = self.peek_second().1;
                error(span.to(name), "this `%` is doubled, as only the template of a C++ `asm` needs it".into())
                    .with_help(format!("write {}", quoted(&self.text[name.range()])))
            }
            Token::Name
                if matches!(word, "f" | "F") && before.ends_with(|it: char| it.is_ascii_digit() || it == '.') =>
            {
                error(span, format!("a number cannot have the suffix `{word}`")).with_help("remove it")
            }
            _ if wanted.ends_with("`;`") && self.at_line_start() => {
                error(self.since(self.previous_end), "missing `;`".into()).label("add `;` here")
            }
            _ => error(span, format!("expected {wanted}, found {}", quoted(word))),
        })
    }
}

fn stray_character(text: &str, span: Span) -> Diagnostic {
    let character = text[span.start as usize..].chars().next().unwrap_or_default();
    let span = Span::new(span.start, span.start + character.len_utf8() as u32);
    let name = match character {
        '\0' => "NUL byte".into(),
        NOT_UTF8 => "byte that is not ASCII text".into(),
        BYTE_ORDER_MARK => "byte-order mark".into(),
        '\u{A0}' => "no-break space".into(),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ => format!("character U+{:04X}", u32::from(character)),
    };
    let error = Diagnostic::new(Code::Syntax, span, format!("unexpected {name}"));
    if character.is_ascii_graphic() { error } else { error.with_help("outside comments, PTX is plain ASCII") }
}
