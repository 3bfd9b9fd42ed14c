//! Evaluates the string and integer literals of C++, for templates, constraints and conditions.

use super::lexer::{Kind, Token};
use crate::asm::{Escapes, Text};

/// Appends the value of a token that [is a string](Token::is_string).
pub(super) fn push_string(value: &mut Text, token: &Token<'_>) {
    let text = &*token.text;
    let (content, escapes) = match (token.kind, text.find('"'), text.find('(')) {
        (Kind::String, Some(quote), _) => (quote + 1..text.len() - 1, Escapes::Cpp),
        (Kind::RawString, Some(quote), Some(open)) => (open + 1..text.len() - (open - quote + 1), Escapes::None),
        _ => (0..text.len(), Escapes::None),
    };
    let first = value.origins.len();
    value.push_literal(&text[content.clone()], token.span.start + content.start, escapes);
    // The file does not spell out what a header or `##` has made.
    if token.outside_macro.is_some() || text.len() != token.span.len() {
        value.origins[first..].fill(token.span.clone());
    }
}

/// The value of `16`, `0xFFu`, `1'000` or `true`.
pub(super) fn integer(text: &str) -> Option<i64> {
    if let Ok(truth) = text.parse::<bool>() {
        return Some(truth.into());
    }
    let plain = text.to_ascii_lowercase().replace('\'', "");
    let plain = plain.trim_end_matches(['u', 'l', 'z']);
    let (digits, radix) = match plain.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ if plain.starts_with('0') => (plain, 8),
        _ => (plain, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

/// The value of an integer literal, with any signs and parentheses around it.
pub(super) fn signed_integer(mut tokens: &[Token<'_>]) -> Option<i64> {
    let mut sign = 1_i64;
    loop {
        tokens = match tokens {
            [only] if !only.is_string() => return Some(integer(&only.text)?.wrapping_mul(sign)),
            [open, inner @ .., close] if open.is("(") && close.is(")") => inner,
            [plus, rest @ ..] if plus.is("+") => rest,
            [minus, rest @ ..] if minus.is("-") => {
                sign = -sign;
                rest
            }
            _ => return None,
        };
    }
}
