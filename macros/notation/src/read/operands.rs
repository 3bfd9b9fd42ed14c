//! Parses the operands of a form into a flat list: each member of a tuple, a pair or a vector is one entry.

use super::cursor::Cursor;
use super::modifiers::{self, Element};
use super::sets::at_set;
use crate::diagnostic::{Result, fail};
use crate::table::{Place, Presence};
use crate::token::{Delimiter, Location};

pub struct Operand {
    pub name: String,
    pub location: Location,
    pub shape: Shape,
    pub place: Place,
    pub presence: Presence,
    pub selector: Option<Element>,
    pub takes_minus: bool,
    /// Whether it is written `var+imm`. Such a form repeats another, since any operand can have an offset.
    pub has_offset: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Value,
    Braces,
    Address,
    List,
    Sink,
    Number(i64),
}

/// Parses operands for as long as a separator follows.
pub fn read(cursor: &mut Cursor<'_>) -> Result<Vec<Operand>> {
    let mut operands = Vec::new();
    let begins_with_optional = cursor.peek_group(Delimiter::Brace).is_some_and(|inner| inner.at(","));
    if !begins_with_optional {
        operands.extend(announced(cursor, Place::Next)?);
    }
    loop {
        if cursor.eat(",") {
            operands.extend(announced(cursor, Place::Next)?);
        } else if cursor.eat("|") {
            operands.extend(announced(cursor, Place::AfterPipe)?);
        } else if let Some(inner) = eat_optional_continuation(cursor) {
            operands.extend(optional_continuation(inner)?);
        } else {
            return Ok(operands);
        }
    }
}

/// What must follow a separator: any number of `{x,}`, and then an operand.
fn announced(cursor: &mut Cursor<'_>, place: Place) -> Result<Vec<Operand>> {
    let mut operands = Vec::new();
    while let Some(inner) = cursor.peek_group(Delimiter::Brace)
        && let Some(inner) = inner.before_last_comma()
    {
        cursor.skip(1);
        operands.extend(optional(inner.whole(read)?));
    }
    let mut required = one(cursor)?;
    if place == Place::AfterPipe {
        required[0].place = place;
    }
    operands.extend(required);
    Ok(operands)
}

/// The inside of `{, x}`, `{|p}` or `[|p]`.
fn eat_optional_continuation<'a>(cursor: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    if let Some(inner) = cursor.eat_group_if(Delimiter::Bracket, |inner| inner.at("|")) {
        return Some(inner);
    }
    cursor.eat_group_if(Delimiter::Brace, |inner| inner.at(",") || inner.at("|"))
}

fn optional_continuation(mut inner: Cursor<'_>) -> Result<Vec<Operand>> {
    let is_after_pipe = inner.at("|");
    inner.skip(1);
    let mut operands = optional(inner.whole(read)?);
    if is_after_pipe {
        operands[0].place = Place::AfterPipe;
    }
    Ok(operands)
}

/// Marks a group of operands as optional: they are written all together or not at all.
fn optional(mut operands: Vec<Operand>) -> Vec<Operand> {
    for (index, operand) in operands.iter_mut().enumerate() {
        if operand.presence == Presence::Required {
            operand.presence = if index == 0 { Presence::Optional } else { Presence::WithPrevious };
        }
    }
    operands
}

/// One operand as the manual writes it, which may be several here.
fn one(cursor: &mut Cursor<'_>) -> Result<Vec<Operand>> {
    // Any operand can be negated, so `{!}` says nothing.
    cursor.eat_group_if(Delimiter::Brace, |inner| inner.at("!"));
    let takes_minus = cursor.eat_group_if(Delimiter::Brace, |inner| inner.at("-")).is_some();
    let location = cursor.location();
    let mut operands = if let Some(inner) = cursor.eat_group(Delimiter::Bracket) {
        members(inner, Shape::Address, Place::TupleFirst, Place::TupleNext)?
    } else if let Some(inner) = cursor.eat_group(Delimiter::Brace) {
        vector(inner)?
    } else if let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) {
        vec![Operand { shape: Shape::List, ..inner.whole(plain)? }]
    } else {
        vec![plain(cursor)?]
    };
    let selector = selector(cursor)?;
    if let [only] = &mut operands[..] {
        only.selector = selector;
        only.takes_minus = takes_minus;
    } else if selector.is_some() || takes_minus {
        return fail(location, "a tuple or vector takes no selector or sign");
    }
    Ok(operands)
}

/// `{a, b}`, which is taken apart, or `{ mask }`, which is optional.
fn vector(inner: Cursor<'_>) -> Result<Vec<Operand>> {
    let members = members(inner, Shape::Braces, Place::VectorFirst, Place::VectorNext)?;
    for member in &members {
        if member.presence != Presence::Required || member.selector.is_some() || member.takes_minus {
            return fail(member.location, "a member of a vector is a plain name or `_`");
        }
    }
    Ok(if members.len() == 1 { optional(members) } else { members })
}

/// What stands in brackets or braces: one operand of the shape `alone`, or several in their places.
fn members(inner: Cursor<'_>, alone: Shape, first: Place, next: Place) -> Result<Vec<Operand>> {
    let mut members = inner.whole(read)?;
    for member in &members {
        if member.place != Place::Next || matches!(member.shape, Shape::Address | Shape::List) {
            let message = "a member of a tuple or vector cannot have members itself; give the whole one name";
            return fail(member.location, message);
        }
    }
    let [head, tail @ ..] = &mut members[..] else { return inner.expected("an operand") };
    if head.presence != Presence::Required {
        return fail(head.location, "the first member cannot be optional");
    }
    if tail.is_empty() {
        if head.shape != Shape::Value {
            return fail(head.location, "expected a name here");
        }
        head.shape = alone;
    } else {
        head.place = first;
        for member in tail {
            member.place = next;
        }
    }
    Ok(members)
}

/// A name, a number or `_`.
fn plain(cursor: &mut Cursor<'_>) -> Result<Operand> {
    let location = cursor.location();
    let name;
    let shape;
    if cursor.at_digit() {
        let value = cursor.integer()?;
        name = value.to_string();
        shape = Shape::Number(value);
    } else {
        name = cursor.hyphenated("an operand")?;
        shape = if name == "_" { Shape::Sink } else { Shape::Value };
    }
    Ok(Operand {
        name,
        location,
        shape,
        place: Place::Next,
        presence: Presence::Required,
        selector: None,
        takes_minus: false,
        has_offset: cursor.eat_prefixed("+").is_some(),
    })
}

/// `.dsel` or `{.asel}`
fn selector(cursor: &mut Cursor<'_>) -> Result<Option<Element>> {
    if at_set(*cursor) {
        return Ok(None);
    }
    if let Some(mut inner) = cursor.eat_group_if(Delimiter::Brace, |inner| inner.at(".")) {
        inner.skip(1);
        return Ok(Some(Element::Optional(vec![inner.whole(modifiers::word)?])));
    }
    if cursor.eat(".") {
        return Ok(Some(Element::Word(modifiers::word(cursor)?)));
    }
    Ok(None)
}
