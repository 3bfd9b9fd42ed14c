//! The modifiers of a form, and the members of a set, which share one notation.

use proc_macro2::{Delimiter, Span};

use super::tokens::Cursor;
use crate::errors::{Result, fail};

#[derive(Clone)]
pub struct Word {
    /// Without its dot.
    pub text: String,
    /// The endings in `{::a, ::b}` or `::{a, b}`, each with its `::`. An empty one if it may have none.
    pub suffixes: Option<Vec<String>>,
    pub span: Span,
}

#[derive(Clone)]
pub enum Element {
    Word(Word),
    /// `{.a.b}`: all or none.
    Optional(Vec<Word>),
    /// `{.a,.b}`: exactly one.
    Choice(Vec<Word>),
}

/// Reads dotted words and braces of them. In a form, a word that an `=` follows begins a set instead.
pub fn elements(cursor: &mut Cursor<'_>, in_form: bool) -> Result<Vec<Element>> {
    let mut elements = Vec::new();
    loop {
        let mut ahead = *cursor;
        let has_dot = ahead.eat(".");
        if let Some(inner) = ahead.eat_group_if(Delimiter::Brace, |inner| has_dot || inner.at(".")) {
            elements.push(braced(inner)?);
        } else if has_dot {
            let mut word = word(&mut ahead)?;
            if in_form && ahead.at("=") {
                return Ok(elements);
            }
            // In a form, the brackets would be an address.
            if !in_form
                && word.text == "const"
                && let Some(bank) = ahead.eat_group(Delimiter::Bracket)
            {
                word.text = format!("const[{}]", bank.whole(Cursor::integer)?);
            }
            elements.push(Element::Word(word));
        } else {
            return Ok(elements);
        }
        *cursor = ahead;
    }
}

fn braced(inner: Cursor<'_>) -> Result<Element> {
    let mut runs = inner.separated(",", run)?;
    match &runs[..] {
        [] => fail(inner.span(), "expected a modifier in these braces"),
        [_] => Ok(Element::Optional(runs.remove(0))),
        _ => match runs.iter().find(|run| run.len() > 1) {
            Some(run) => fail(run[1].span, "each choice in braces is one word; use a set for longer ones"),
            None => Ok(Element::Choice(runs.concat())),
        },
    }
}

/// `.a.b`. The manual sometimes has the first dot outside the braces, or a stray one at the end.
fn run(cursor: &mut Cursor<'_>) -> Result<Vec<Word>> {
    cursor.eat(".");
    let mut words = vec![word(cursor)?];
    while cursor.eat(".") && !cursor.is_empty() {
        words.push(word(cursor)?);
    }
    Ok(words)
}

/// A word after its dot.
pub fn word(cursor: &mut Cursor<'_>) -> Result<Word> {
    let (span, text) = (cursor.span(), cursor.qualified("a modifier")?);
    let suffix = |cursor: &mut Cursor<'_>| {
        cursor.eat("::");
        Ok(format!("::{}", cursor.qualified("the rest of the modifier")?))
    };
    let mut ahead = *cursor;
    let is_required = ahead.eat("::");
    let mut suffixes = None;
    if let Some(inner) =
        ahead.eat_group_if(Delimiter::Brace, |inner| !inner.is_empty() && (is_required || inner.at("::")))
    {
        let bare = (!is_required).then(String::new);
        suffixes = Some(bare.into_iter().chain(inner.separated(",", suffix)?).collect());
        *cursor = ahead;
    }
    while cursor.eat("*") {}
    Ok(Word { text, suffixes, span })
}
