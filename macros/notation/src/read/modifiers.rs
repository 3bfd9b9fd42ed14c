//! Parses the modifiers of a form and the members of a set, which are written alike.

use super::cursor::{Cursor, spell};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, fail};
use crate::token::{Delimiter, Location};

#[derive(Clone)]
pub struct Word {
    /// The word without its dot.
    pub text: String,
    /// The endings in `{::a, ::b}` or `::{a, b}`, each with its `::`. An empty one if it may have none.
    pub suffixes: Option<Vec<String>>,
    pub location: Location,
}

#[derive(Clone)]
pub enum Element {
    Word(Word),
    /// `{.a.b}`: all or none.
    Optional(Vec<Word>),
    /// `{.a,.b}`: exactly one.
    Choice(Vec<Word>),
}

impl Element {
    /// The location of the first word.
    pub fn location(&self) -> Location {
        match self {
            Self::Word(word) => word.location,
            Self::Optional(words) | Self::Choice(words) => words[0].location,
        }
    }
}

/// The words as they are written, without their suffixes: `.a.b`.
pub fn dotted(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        text.push('.');
        text += &word.text;
    }
    text
}

/// The words before the first braces.
pub fn leading_words(elements: &[Element]) -> Vec<Word> {
    let mut words = Vec::new();
    for element in elements {
        let Element::Word(word) = element else { break };
        words.push(word.clone());
    }
    words
}

/// Parses the modifiers that follow an opcode.
pub fn of_form(cursor: &mut Cursor<'_>) -> Result<Vec<Element>> {
    let mut elements = Vec::new();
    loop {
        let mut ahead = *cursor;
        let Some(element) = element(&mut ahead)? else { return Ok(elements) };
        // The form has no `;`, and this is the name of a set.
        if matches!(element, Element::Word(_)) && ahead.at("=") {
            return Ok(elements);
        }
        elements.push(element);
        *cursor = ahead;
    }
}

/// One member of a set.
pub fn of_member(cursor: &mut Cursor<'_>, diagnostics: &mut Diagnostics) -> Result<Vec<Element>> {
    let mut previous = *cursor;
    let mut elements = Vec::new();
    let has_no_dot = cursor.eat("::") || !cursor.at(".");
    if has_no_dot {
        elements.push(Element::Word(word(cursor)?));
    }
    loop {
        let start = *cursor;
        let Some(mut element) = element(cursor)? else { return Ok(elements) };
        if !elements.is_empty() && start.at(".") && start.is_after_space() {
            let first = spell(start.since(previous));
            let second = spell(cursor.since(start));
            let warning =
                Diagnostic::warning(start.location(), format!("no comma stands between `{first}` and `{second}`"));
            diagnostics.push(warning.with_help("add `,`, or remove the space if they are one member"));
        }
        previous = start;
        // A constant bank. In a form, the brackets would be an address.
        if let Element::Word(word) = &mut element
            && word.text == "const"
            && let Some(bank) = cursor.eat_group(Delimiter::Bracket)
        {
            word.text = format!("const[{}]", bank.whole(Cursor::integer)?);
        }
        elements.push(element);
    }
}

/// A dotted word, or braces of them.
fn element(cursor: &mut Cursor<'_>) -> Result<Option<Element>> {
    let has_dot = cursor.eat(".");
    if let Some(inner) = cursor.eat_group_if(Delimiter::Brace, |inner| has_dot || inner.at(".")) {
        return Ok(Some(braced(inner)?));
    }
    if has_dot {
        return Ok(Some(Element::Word(word(cursor)?)));
    }
    Ok(None)
}

fn braced(inner: Cursor<'_>) -> Result<Element> {
    let mut runs = inner.separated(",", run)?;
    if runs.is_empty() {
        return fail(inner.location(), "expected a modifier in these braces");
    }
    if runs.len() == 1 {
        return Ok(Element::Optional(runs.remove(0)));
    }
    if let Some(run) = runs.iter().find(|run| run.len() > 1) {
        return fail(run[1].location, "each choice in braces is one word; use a set for longer ones");
    }
    Ok(Element::Choice(runs.concat()))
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
    let location = cursor.location();
    let text = cursor.qualified("a modifier")?;
    let suffixes = suffixes(cursor)?;
    // Footnote marks.
    while cursor.eat("*") {}
    Ok(Word { text, suffixes, location })
}

/// `{::a, ::b}`, or `::{a, b}` where one is required.
fn suffixes(cursor: &mut Cursor<'_>) -> Result<Option<Vec<String>>> {
    let mut ahead = *cursor;
    let is_required = ahead.eat("::");
    let has_suffixes = |inner: &Cursor<'_>| !inner.is_empty() && (is_required || inner.at("::"));
    let Some(inner) = ahead.eat_group_if(Delimiter::Brace, has_suffixes) else { return Ok(None) };
    let mut suffixes = inner.separated(",", suffix)?;
    if !is_required {
        suffixes.insert(0, String::new());
    }
    *cursor = ahead;
    Ok(Some(suffixes))
}

fn suffix(cursor: &mut Cursor<'_>) -> Result<String> {
    cursor.eat("::");
    Ok(format!("::{}", cursor.qualified("the rest of the modifier")?))
}
