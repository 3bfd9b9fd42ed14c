//! Skips the prose that is pasted along with Syntax lines, such as sub-headings.
//!
//! This works on tokens, which have no lines. For a string or a file, `text::prose` first drops whole lines.

use super::cursor::Cursor;
use super::forms::Form;
use crate::token::Delimiter;

/// Skips a sub-heading or a `defaults to` line, and says whether one came next.
pub fn skip(cursor: &mut Cursor<'_>, earlier: &[Form]) -> bool {
    let start = cursor.lookahead();
    let end = after_default(start).or_else(|| after_heading(start)).or_else(|| after_bare_heading(start, earlier));
    let Some(end) = end else { return false };
    cursor.skip(end.since(start).len());
    true
}

pub fn at_heading(cursor: Cursor<'_>) -> bool {
    after_heading(cursor.lookahead()).is_some()
}

/// No opcode of PTX begins with a capital.
pub fn is_capitalized(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
}

/// `.asel defaults to .h10`. It says what an absent selector means, and nothing about how one is written.
fn after_default(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    cursor.eat_prefixed(".");
    if !(cursor.eat_word("defaults") && cursor.eat_word("to") && cursor.eat(".")) {
        return None;
    }
    cursor.qualified("a modifier").ok()?;
    Some(cursor)
}

/// `Integer type:` or `.bf16 floating point type:`: plain words up to a colon.
fn after_heading(mut cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    if !cursor.eat(".") && !is_capitalized(cursor.peek_word()?) {
        return None;
    }
    let mut words = Vec::new();
    while let Some(word) = cursor.eat_any_word() {
        words.push(word);
        while cursor.eat("-") || cursor.eat("/") || cursor.eat_group(Delimiter::Parenthesis).is_some() {}
    }
    // A label may follow an opcode and an operand.
    let ends_in_label = words.len() <= 3 && is_capitalized(words.last()?);
    if words.len() < 2 || ends_in_label || cursor.at("::") || !cursor.eat(":") {
        return None;
    }
    Some(cursor)
}

/// Without a colon, only `Syntax` or an opcode that the block already has tells where a heading ends.
fn after_bare_heading<'a>(mut cursor: Cursor<'a>, earlier: &[Form]) -> Option<Cursor<'a>> {
    let first = cursor.eat_any_word()?;
    let Some(previous) = earlier.last() else {
        let is_title = first == "Syntax" && (cursor.peek_word().is_some() || cursor.at("#") || cursor.at("@"));
        return if is_title { Some(cursor) } else { None };
    };
    if !is_capitalized(first) {
        return None;
    }
    let mut count = 1;
    while !cursor.peek_word()?.eq(&previous.opcode.value) {
        cursor.skip(1);
        count += 1;
    }
    let mut form = cursor;
    form.skip(1);
    let has_modifiers = form.at(".") || form.peek_group(Delimiter::Brace).is_some();
    if count >= 3 && has_modifiers { Some(cursor) } else { None }
}
