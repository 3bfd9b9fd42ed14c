//! Names that PTX does not allow, as other languages' compilers and hand-written generators make them.
//!
//! The lexer cuts such a name into several tokens, or takes it for a number. The parser's own error would be about
//! one of those tokens, and this module replaces it with one about the name.

use super::PtxTokenStream;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Span, Spanned, Token, tokens};

/// The help for a name that cannot be one. It also marks the faults whose name is not reported again.
pub(super) const RENAME: &str =
    "rename it wherever it stands; a name has letters, digits, `_` and `$`, or begins with `%`";

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$')
}

/// Whether it can stand next to a name in valid text, or is a fault of its own.
fn ends_word(character: char) -> bool {
    character.is_whitespace() || character.is_control() || ",;:()[]{}<>=+|!\"/\\".contains(character)
}

/// Whether `rest`, after a `:`, may be as in `.shared::cta` or the mistyped `.shared:cta`.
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
    /// What its author took for one word around the start of `fault`.
    fn word_at(&self, statement: Span, fault: &Diagnostic) -> Option<(&'a str, Span)> {
        let at = fault.span().start.checked_sub(statement.start)?;
        let (before, after) = self.text[statement.range()].split_at_checked(at as usize)?;
        let left = before.rsplit(ends_word).next()?.len() as u32;
        let right = after.split(ends_word).next()?.len() as u32;
        let span = Span::new(fault.span().start - left, fault.span().start + right);
        Some((&self.text[span.range()], span))
    }

    /// The error for a name that a directive or label has, if that is what `fault` comes from.
    pub(super) fn bad_name(&self, statement: Span, fault: &Diagnostic) -> Option<Diagnostic> {
        self.cpp_name(statement, fault).or_else(|| self.name_with_bad_character(statement, fault))
    }

    /// The error for a C++ name around `fault` in a directive.
    fn cpp_name(&self, statement: Span, fault: &Diagnostic) -> Option<Diagnostic> {
        let at = fault.span().start;
        if !self.text[statement.range()].starts_with('.') || fault.code() != Code::Syntax {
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
            let fault = Diagnostic::new(Code::Syntax, Span::new(first.start, end), message).with_help(RENAME);
            return Some(fault.with_note("PTX has no namespaces or templates, so C++ compilers write mangled names"));
        }
        None
    }

    fn name_with_bad_character(&self, statement: Span, fault: &Diagnostic) -> Option<Diagnostic> {
        let (word, span) = self.word_at(statement, fault)?;
        let before = &self.text[statement.start as usize..span.start as usize];
        let after = &self.text[span.end as usize..];
        let is_label = before.is_empty() && after.strip_prefix(':').is_some_and(|rest| !may_go_on_modifier(rest));
        if is_label && word.starts_with(|first: char| first.is_ascii_digit()) {
            return Some(starts_with_digit(word, span));
        }
        let is_in_directive =
            before.starts_with('.') && !before.starts_with(".target") && span.start < fault.span().start;
        let rest = word.strip_prefix(|first: char| first.is_ascii_alphabetic() || matches!(first, '_' | '$' | '%'))?;
        // A dot at its end is more likely a mistyped comma.
        let character = rest.trim_end_matches('.').chars().find(|character| !is_name_character(*character))?;
        let is_arithmetic = before.contains('=') && "-*&^".contains(character);
        if !(is_label || is_in_directive) || is_arithmetic || fault.code() == Code::Limit {
            return None;
        }
        let message = format!("the name {} cannot contain {}", quoted(word), quoted(&character.to_string()));
        Some(Diagnostic::new(fault.code(), span, message).with_help(RENAME))
    }

    /// Whether `fault` is at a name that has been reported, or at a parameter that is named after one.
    pub(super) fn follows_from_bad_name(&self, statement: Span, fault: &Diagnostic) -> bool {
        let text = &self.text[statement.range()];
        let Some(at) = fault.span().start.checked_sub(statement.start) else { return false };
        let is_at_fault = |(start, name): (usize, &str)| {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            (start..=start + name.len()).contains(&(at as usize))
                && (before.is_empty() || before.ends_with(ends_word))
                && (after.is_empty() || after.starts_with(ends_word) || after.starts_with("_param_"))
        };
        let reported = self.faults.iter().filter(|earlier| earlier.help() == Some(RENAME));
        let mut names = reported.filter_map(|earlier| self.text.get(earlier.span().range()));
        names.any(|name| text.match_indices(name).any(is_at_fault))
    }
}
