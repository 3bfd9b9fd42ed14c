//! Parses the definition of a set: `.type = { .u32, .s32 };`.

use super::cursor::Cursor;
use super::modifiers::{self, Element};
use super::{Attributes, skip_statement};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, fail, fail_with_help};
use crate::limits::{Budget, COPY_STEPS};
use crate::model::Template;
use crate::token::{Delimiter, Location, Text};

pub struct Set {
    /// The name as written, with its `.` or `::` if it has one.
    pub name: String,
    pub location: Location,
    pub members: Members,
    pub attributes: Attributes,
    /// About how many tokens it was read from.
    pub size: usize,
    /// The index of its group: a run of forms and the run of sets after it.
    pub group: usize,
}

#[derive(Clone)]
pub enum Members {
    Listed(Vec<Vec<Element>>),
    Template(Template),
    /// The members could not be parsed. The error is already reported.
    Invalid,
}

pub fn at_set(mut cursor: Cursor<'_>) -> bool {
    eat_name(&mut cursor).is_some()
}

/// `.type { .u32, .s32 }`
pub fn at_set_without_equals(cursor: Cursor<'_>) -> bool {
    let mut ahead = cursor.lookahead();
    let has_prefix = ahead.at(".") || ahead.at("::");
    has_prefix && name(&mut ahead).is_some() && ahead.peek_group(Delimiter::Brace).is_some()
}

/// One set for each name in `.a = .b = { .. }`. The cursor is [`at_set`] or [`at_set_without_equals`].
pub fn read(
    cursor: &mut Cursor<'_>,
    attributes: &Attributes,
    group: usize,
    budget: &Budget,
    diagnostics: &mut Diagnostics,
) -> Vec<Set> {
    let start = *cursor;
    let mut names = Vec::new();
    while let Some(name) = eat_name(cursor) {
        names.push(name);
    }
    if at_set_without_equals(*cursor)
        && let Some(name) = name(cursor)
    {
        let error = Diagnostic::error(name.location, format!("the set `{}` lacks its `=`", name.value));
        diagnostics.push(error.with_help("add `=` before its members"));
        names.push(name);
    }
    let location = names[0].location;
    if attributes.has_facts() {
        diagnostics.add(location, "facts stand before a form; a set takes only `#[name = ..]` and `///` comments");
    }

    let braces = cursor.peek_group(Delimiter::Brace);
    let members = match cursor.eat_group(Delimiter::Brace) {
        Some(inner) if at_template(inner) => inner.whole(template),
        Some(inner) => listed(inner, location, diagnostics),
        None if at_template(*cursor) => template(cursor),
        None => cursor.expected("the members in braces"),
    };
    if members.is_err() && braces.is_none() {
        skip_statement(cursor, start);
    }
    let members = diagnostics.keep(members).unwrap_or(Members::Invalid);

    let size = attributes.size + braces.map_or(0, |inner| inner.size());
    let mut sets = Vec::new();
    for Text { value: name, location } in names {
        if !budget.spend(COPY_STEPS * size, location) {
            break;
        }
        sets.push(Set { name, location, members: members.clone(), attributes: attributes.clone(), size, group });
    }
    sets
}

/// A set's name and the `=` after it.
fn eat_name(cursor: &mut Cursor<'_>) -> Option<Text> {
    let start = cursor.lookahead();
    let mut ahead = start;
    let name = name(&mut ahead)?;
    if !ahead.eat("=") {
        return None;
    }
    cursor.skip(ahead.since(start).len());
    Some(name)
}

/// `.sem.sco`, `::op` or `cp-size`.
fn name(ahead: &mut Cursor<'_>) -> Option<Text> {
    let prefix = if ahead.eat(".") {
        "."
    } else if ahead.eat("::") {
        "::"
    } else {
        ""
    };
    let location = ahead.location();
    ahead.peek_word()?;
    let word = if prefix.is_empty() { ahead.hyphenated("a name") } else { ahead.qualified("a name") };
    let mut name = format!("{prefix}{}", word.ok()?);
    while prefix == "." && ahead.eat(".") {
        name.push('.');
        name += &ahead.qualified("a name").ok()?;
    }
    Some(Text { value: name, location })
}

fn listed(mut inner: Cursor<'_>, name: Location, diagnostics: &mut Diagnostics) -> Result<Members> {
    let mut members = Vec::new();
    while !inner.is_empty() {
        if inner.eat(",") {
            continue;
        }
        if inner.at("#") {
            return attribute_on_member(inner);
        }
        members.push(modifiers::of_member(&mut inner, diagnostics)?);
        if !inner.is_empty() && !inner.at(",") {
            return inner.expected("`,`");
        }
    }
    if members.is_empty() {
        return fail(name, "this set has no members");
    }
    Ok(Members::Listed(members))
}

fn attribute_on_member<T>(mut cursor: Cursor<'_>) -> Result<T> {
    let location = cursor.location();
    cursor.eat("#");
    let keyword = cursor.eat_group(Delimiter::Bracket).and_then(|content| content.peek_word());
    if keyword == Some("doc") {
        return fail_with_help(location, "a member takes no `///` comment", "write `//`, or move it before the set");
    }
    cursor.eat(".");
    let member = cursor.qualified("a member").unwrap_or_else(|_| "member".into());
    let fact =
        if keyword == Some("rule") { format!("rule(.{member} => ..)") } else { format!("requires(.. if .{member})") };
    fail_with_help(location, "a member takes no attribute", format!("write `#[{fact}]` before the form"))
}

fn at_template(mut cursor: Cursor<'_>) -> bool {
    cursor.eat_prefixed(".").is_some() && cursor.eat_prefixed(",") == Some("where")
}

/// `.bxyzw, where x,y,z,w are from { 0, ..., 7 }`. The cursor is [`at_template`].
fn template(cursor: &mut Cursor<'_>) -> Result<Members> {
    const VALUES: &str = "`are from { 0, ..., 7 }`";
    let location = cursor.location();
    let pattern = cursor.eat_prefixed(".").unwrap_or_default();
    cursor.eat_prefixed(",");
    let mut variables = cursor.word("a digit's name")?.to_owned();
    while let Some(variable) = cursor.eat_prefixed(",") {
        variables += variable;
    }
    if !(cursor.eat_word("are") && cursor.eat_word("from")) {
        return cursor.expected(VALUES);
    }
    let highest = highest_digit(cursor.group(Delimiter::Brace, VALUES)?)?;

    if let Some(&[prefix]) = pattern.strip_suffix(&variables).map(str::as_bytes)
        && let Some(highest @ 1..=9) = highest
        && variables.len() <= 4
    {
        let template = Template { prefix: prefix.into(), digits: variables.len() as u8, radix: highest as u8 + 1 };
        return Ok(Members::Template(template));
    }
    fail(
        location,
        "a template is one letter and up to four digits, which count from 0: `.hxy, where x,y are from { 0, 1 }`",
    )
}

/// The last of `0, ..., 7` or `0, 1, 2`. `None` unless they count from 0.
fn highest_digit(inner: Cursor<'_>) -> Result<Option<i64>> {
    let values = inner.separated(",", |value| if value.eat("...") { Ok(None) } else { value.integer().map(Some) })?;
    if let [Some(0), None, last] = values[..] {
        return Ok(last);
    }
    let mut highest = None;
    for (expected, value) in (0..).zip(values) {
        if value != Some(expected) {
            return Ok(None);
        }
        highest = value;
    }
    Ok(highest)
}
