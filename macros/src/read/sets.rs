//! Set definitions: `.type = { .u32, .s32 };`.

use std::cell::Cell;

use proc_macro2::{Delimiter, Span};

use super::Attributes;
use super::modifiers::{self, Element};
use super::tokens::Cursor;
use crate::errors::{Errors, Result, fail};

pub struct Set {
    /// As written, with its `.` or `::` if it has one.
    pub name: String,
    pub span: Span,
    pub members: Members,
    pub attributes: Attributes,
    pub group: usize,
    pub is_used: Cell<bool>,
}

#[derive(Clone)]
pub enum Members {
    Listed(Vec<Vec<Element>>),
    Template(Template),
    /// They could not be read, and that is reported.
    Faulty,
}

/// `.bxyzw, where x,y,z,w are from { 0, ..., 7 }`
#[derive(Clone, Copy, PartialEq)]
pub struct Template {
    pub prefix: char,
    pub digits: u8,
    pub radix: u8,
}

/// A set's name and the `=` after it.
fn name(cursor: &mut Cursor<'_>) -> Option<(String, Span)> {
    let mut ahead = *cursor;
    let mut name = [".", "::"].into_iter().find(|prefix| ahead.eat(prefix)).unwrap_or_default().to_owned();
    let span = ahead.span();
    name += &if name.is_empty() { ahead.hyphenated("") } else { ahead.qualified("") }.ok()?;
    while name.starts_with('.') && ahead.eat(".") {
        name = format!("{name}.{}", ahead.qualified("").ok()?);
    }
    ahead.eat("=").then(|| *cursor = ahead).map(|()| (name, span))
}

pub fn at_set(mut cursor: Cursor<'_>) -> bool {
    name(&mut cursor).is_some()
}

/// One set for each name in `.a = .b = { .. }`.
pub fn read(cursor: &mut Cursor<'_>, attributes: Attributes, group: usize, errors: &mut Errors) -> Vec<Set> {
    let start = *cursor;
    let names: Vec<_> = std::iter::from_fn(|| name(cursor)).collect();
    if attributes.has_facts() {
        errors.add(names[0].1, "facts stand before a form; a set takes only `#[name = ..]` and `///` comments");
    }
    let members = match cursor.eat_group(Delimiter::Brace) {
        Some(inner) if is_template(inner) => inner.whole(template),
        Some(inner) => listed(inner, names[0].1),
        None if is_template(*cursor) => template(cursor).inspect_err(|_| super::skip_statement(cursor, start)),
        None => cursor.expected("the members in braces").inspect_err(|_| super::skip_statement(cursor, start)),
    };
    let members = errors.keep(members).unwrap_or(Members::Faulty);
    let set = |(name, span)| Set {
        name,
        span,
        members: members.clone(),
        attributes: attributes.clone(),
        group,
        is_used: Cell::new(false),
    };
    names.into_iter().map(set).collect()
}

fn listed(mut inner: Cursor<'_>, name: Span) -> Result<Members> {
    let mut members = Vec::new();
    while !inner.is_empty() {
        if inner.eat(",") {
            continue;
        }
        let has_no_dot = inner.eat("::") || !inner.at(".");
        let first = has_no_dot.then(|| modifiers::word(&mut inner)).transpose()?;
        members.push(first.map(Element::Word).into_iter().chain(modifiers::elements(&mut inner, false)?).collect());
        if !(inner.is_empty() || inner.at(",")) {
            return inner.expected("`,`");
        }
    }
    if members.is_empty() { fail(name, "this set has no members") } else { Ok(Members::Listed(members)) }
}

fn is_template(mut cursor: Cursor<'_>) -> bool {
    cursor.eat_prefixed(".").is_some() && cursor.eat_prefixed(",") == Some("where")
}

fn template(cursor: &mut Cursor<'_>) -> Result<Members> {
    let (span, pattern) = (cursor.span(), cursor.eat_prefixed(".").unwrap_or_default());
    cursor.eat_prefixed(",");
    let mut variables = cursor.word("a digit's name")?.to_owned();
    while let Some(variable) = cursor.eat_prefixed(",") {
        variables += variable;
    }
    let values =
        (cursor.eat_word("are") && cursor.eat_word("from")).then(|| cursor.eat_group(Delimiter::Brace)).flatten();
    let Some(values) = values else { return cursor.expected("`are from { 0, ..., 7 }`") };
    let values = values.separated(",", |value| if value.eat("...") { Ok(None) } else { value.integer().map(Some) })?;
    let last = match values[..] {
        [Some(0), None, Some(last)] => Some(last),
        _ => values.iter().copied().eq((0..values.len() as i64).map(Some)).then_some(values.len() as i64 - 1),
    };
    match (pattern.strip_suffix(&variables).map(str::as_bytes), last) {
        (Some(&[prefix]), Some(last @ 1..=9)) if variables.len() <= 4 => Ok(Members::Template(Template {
            prefix: prefix.into(),
            digits: variables.len() as u8,
            radix: last as u8 + 1,
        })),
        _ => fail(
            span,
            "a template is one letter and up to four digits, which count from 0: `.hxy, where x,y are from { 0, 1 }`",
        ),
    }
}
