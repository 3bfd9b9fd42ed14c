//! Names with a character that PTX does not allow, as other languages' compilers make them.
//!
//! The lexer cuts such a name in pieces, so the parser stumbles over its second one.

use super::PtxTokenStream;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Span, Spanned};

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
        let (word, span) = self.word_at(statement, fault)?;
        let before = &self.text[statement.start as usize..span.start as usize];
        let after = &self.text[span.end as usize..];
        let is_label = before.is_empty() && after.strip_prefix(':').is_some_and(|rest| !may_go_on_modifier(rest));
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

    /// Whether `fault` is at a name that has been reported.
    pub(super) fn follows_from_bad_name(&self, statement: Span, fault: &Diagnostic) -> bool {
        let mut reported = self.faults.iter().filter(|earlier| earlier.help() == Some(RENAME)).peekable();
        reported.peek().is_some()
            && self
                .word_at(statement, fault)
                .is_some_and(|(word, _)| reported.any(|earlier| self.text.get(earlier.span().range()) == Some(word)))
    }
}
