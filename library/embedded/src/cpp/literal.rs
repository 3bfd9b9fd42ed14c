//! Evaluates the string and integer literals of C++, for templates, constraints and conditions.

use super::Text;
use super::lexer::{Kind, Token};

impl Text {
    /// Appends the value of a token that [is a string](Token::is_string).
    pub(super) fn append(&mut self, token: &Token<'_>) {
        let text = &*token.text;
        // What `##` has made may be longer than its place.
        let origin = |offset: usize| (token.span.start + offset).min(token.span.end.saturating_sub(1));
        let content = match (token.kind, text.find('"'), text.find('(')) {
            (Kind::String, Some(quote), _) => quote + 1..text.len() - 1,
            (Kind::RawString, Some(quote), Some(open)) => open + 1..text.len() - (open - quote + 1),
            _ => 0..text.len(),
        };
        let mut at = content.start;
        while let Some(first) = text[at..content.end].chars().next() {
            let (character, length) = match first {
                '\\' if token.kind == Kind::String => escape(&text[at + 1..content.end]),
                _ => (Some(first), first.len_utf8()),
            };
            if let Some(character) = character {
                self.value.push(character);
                self.origins.extend((0..character.len_utf8()).map(|byte| origin(at + byte.min(length - 1))));
            }
            at += length;
        }
    }
}

/// What a `\` before `rest` stands for, and the escape's length. A spliced line end stands for nothing.
fn escape(rest: &str) -> (Option<char>, usize) {
    let numeric = |prefix: usize, radix: u32, most: usize| {
        let count = rest[prefix..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let code = u32::from_str_radix(&rest[prefix..prefix + count], radix).ok().and_then(char::from_u32);
        (Some(code.unwrap_or(char::REPLACEMENT_CHARACTER)), 1 + prefix + count)
    };
    let Some(first) = rest.chars().next() else { return (None, 1) };
    let character = match first {
        '\n' => return (None, 2),
        '\r' if rest.starts_with("\r\n") => return (None, 3),
        '0'..='7' => return numeric(0, 8, 3),
        'x' => return numeric(1, 16, usize::MAX),
        'u' => return numeric(1, 16, 4),
        'U' => return numeric(1, 16, 8),
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        other => other,
    };
    (Some(character), 1 + first.len_utf8())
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
