//! Diagnoses names that PTX does not allow, such as `my-kernel`, `2d_blur` or `ns::scan<int>`, which code generators
//! often emit.
//!
//! The lexer cuts such a name into several tokens, or takes it for a number, so the parser's own error is about one of
//! those tokens. `recover.rs` asks this module for an error about the whole name instead.

use super::PtxTokenStream;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Span, Spanned, Token, tokens};

/// The help for an invalid name. It also marks those errors, so that later uses of the name are not reported again.
pub(super) const RENAME: &str =
    "rename it wherever it stands; a name has letters, digits, `_` and `$`, or begins with `%`";

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$')
}

/// Whether `character` ends what an author would see as one word: it can stand next to a name in valid text, or is an
/// error of its own.
fn ends_word(character: char) -> bool {
    character.is_whitespace() || character.is_control() || ",;:()[]{}<>=+|!\"/\\".contains(character)
}

/// Whether `rest`, the text after a `:`, may continue a modifier, as in `.shared::cta` or the mistyped `.shared:cta`.
fn may_go_on_modifier(rest: &str) -> bool {
    rest.starts_with(|first| first == ':' || is_name_character(first))
}

/// The length of the C++ name at the start of `text`, with its namespaces and template arguments: `ns::scan<int>`.
///
/// `None` if a `<` is not closed on its line.
fn cpp_name_length(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        let is_scope = || {
            let rest = text[at..].strip_prefix("::").or_else(|| text[..at].ends_with(':').then(|| &text[at + 1..]));
            rest.is_some_and(|rest| rest.starts_with(is_name_character))
        };
        match character {
            '<' => depth += 1,
            '>' if depth > 0 => depth -= 1,
            '\n' | ';' if depth > 0 => return None,
            ':' if is_scope() => {}
            _ if depth > 0 || is_name_character(character) => {}
            _ => return Some(at),
        }
    }
    (depth == 0).then_some(text.len())
}

/// The error for a name that the lexer has taken for a number.
pub(super) fn starts_with_digit(word: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, format!("the name {} cannot begin with a digit", quoted(word)))
        .with_help(RENAME)
}

impl<'a> PtxTokenStream<'a> {
    /// The text around the start of `error` that its author took for one word.
    fn word_at(&self, statement: Span, error: &Diagnostic) -> Option<(&'a str, Span)> {
        let at = error.span().start.checked_sub(statement.start)?;
        let (before, after) = self.text[statement.range()].split_at_checked(at as usize)?;
        let left = before.rsplit(ends_word).next()?.len() as u32;
        let right = after.split(ends_word).next()?.len() as u32;
        let span = Span::new(error.span().start - left, error.span().start + right);
        Some((&self.text[span.range()], span))
    }

    /// The error for an invalid name in a directive or label, if such a name caused `error`.
    pub(super) fn bad_name(&self, statement: Span, error: &Diagnostic) -> Option<Diagnostic> {
        self.cpp_name(statement, error).or_else(|| self.name_with_bad_character(statement, error))
    }

    /// The error for a C++ name around `error` in a directive.
    fn cpp_name(&self, statement: Span, error: &Diagnostic) -> Option<Diagnostic> {
        let at = error.span().start;
        if !self.text[statement.range()].starts_with('.') || error.code() != Code::Syntax {
            return None;
        }
        let mut end = statement.start;
        for (token, first) in tokens(self.text, statement.range()).take_while(|(_, span)| span.start <= at) {
            if token != Token::Name || first.start < end {
                continue;
            }
            let rest = &self.text[first.start as usize..statement.end as usize];
            let name = &rest[..cpp_name_length(rest)?];
            end = first.start + name.len() as u32;
            if !(first.end..end).contains(&at) {
                continue;
            }
            // Outside a function's header, `name<..>` is a range of variables.
            let mark = match name[first.range().len()..].starts_with("::") {
                true => "::",
                false if self.begins_header(statement.start) => "<",
                false => return None,
            };
            let message = format!("the name {} cannot contain `{mark}`", quoted(name));
            let error = Diagnostic::new(Code::Syntax, Span::new(first.start, end), message).with_help(RENAME);
            return Some(error.with_note("PTX has no namespaces or templates, so C++ compilers write mangled names"));
        }
        None
    }

    fn name_with_bad_character(&self, statement: Span, error: &Diagnostic) -> Option<Diagnostic> {
        let (word, span) = self.word_at(statement, error)?;
        let before = &self.text[statement.start as usize..span.start as usize];
        let after = &self.text[span.end as usize..];
        let is_label = before.is_empty() && after.strip_prefix(':').is_some_and(|rest| !may_go_on_modifier(rest));
        if is_label && word.starts_with(|first: char| first.is_ascii_digit()) {
            return Some(starts_with_digit(word, span));
        }
        let is_in_directive =
            before.starts_with('.') && !before.starts_with(".target") && span.start < error.span().start;
        let rest = word.strip_prefix(|first: char| first.is_ascii_alphabetic() || matches!(first, '_' | '$' | '%'))?;
        // A dot at the end of the word is more likely a mistyped comma.
        let character = rest.trim_end_matches('.').chars().find(|character| !is_name_character(*character))?;
        let is_arithmetic = before.contains('=') && "-*&^".contains(character);
        if !(is_label || is_in_directive) || is_arithmetic || error.code() == Code::Limit {
            return None;
        }
        let message = format!("the name {} cannot contain {}", quoted(word), quoted(&character.to_string()));
        Some(Diagnostic::new(error.code(), span, message).with_help(RENAME))
    }

    /// Whether `error` is at an invalid name that was already reported, or at a parameter that is named after such a
    /// name.
    pub(super) fn follows_from_bad_name(&self, statement: Span, error: &Diagnostic) -> bool {
        let text = &self.text[statement.range()];
        let Some(at) = error.span().start.checked_sub(statement.start) else { return false };
        let is_at_error = |(start, name): (usize, &str)| {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            (start..=start + name.len()).contains(&(at as usize))
                && (before.is_empty() || before.ends_with(ends_word))
                && (after.is_empty() || after.starts_with(ends_word) || after.starts_with("_param_"))
        };
        let reported = self.errors.iter().filter(|earlier| earlier.help() == Some(RENAME));
        let mut names = reported.filter_map(|earlier| self.text.get(earlier.span().range()));
        names.any(|name| text.match_indices(name).any(is_at_error))
    }
}
