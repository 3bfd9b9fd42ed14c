//! The operands of a form, flattened: members of tuples, pairs and vectors are operands of their own.

use proc_macro2::{Delimiter, Span};

use super::modifiers::{self, Element};
use super::sets::at_set;
use super::tokens::{Cursor, Kind};
use crate::errors::{Result, fail};

pub struct Operand {
    pub name: String,
    pub span: Span,
    pub shape: Shape,
    pub place: Place,
    pub presence: Presence,
    pub selector: Option<Element>,
    pub takes_minus: bool,
    /// `var+imm`, which says nothing that another form does not.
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

/// This and [`Presence`] have the variants of the runtime's enums.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Next,
    AfterPipe,
    TupleFirst,
    TupleNext,
    VectorFirst,
    VectorNext,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Required,
    Optional,
    WithPrevious,
}

/// Reads operands for as long as a separator announces another.
pub fn read(cursor: &mut Cursor<'_>) -> Result<Vec<Operand>> {
    let mut operands = Vec::new();
    let mut announced =
        (!cursor.peek_group(Delimiter::Brace).is_some_and(|inner| inner.at(","))).then_some(Place::Next);
    loop {
        let ends_with_comma =
            |inner: &Cursor<'_>| matches!(inner.rest.last().map(|last| &last.kind), Some(Kind::Punct(',')));
        if let Some(place) = announced {
            if let Some(inner) = cursor.eat_group_if(Delimiter::Brace, ends_with_comma) {
                operands.extend(optional(Cursor::new(&inner.rest[..inner.rest.len() - 1], inner.span()).whole(read)?));
                continue;
            }
            let first = operands.len();
            operands.extend(one(cursor)?);
            if place == Place::AfterPipe {
                operands[first].place = place;
            }
        }
        announced = [(",", Place::Next), ("|", Place::AfterPipe)]
            .into_iter()
            .find(|(it, _)| cursor.eat(it))
            .map(|(_, place)| place);
        if announced.is_some() {
            continue;
        }
        let is_second_result = |inner: &Cursor<'_>| inner.at("|");
        let continues = |inner: &Cursor<'_>| inner.at(",") || inner.at("|");
        let group = cursor
            .eat_group_if(Delimiter::Bracket, is_second_result)
            .or_else(|| cursor.eat_group_if(Delimiter::Brace, continues));
        let Some(mut inner) = group else { return Ok(operands) };
        let is_after_pipe = is_second_result(&inner);
        inner.skip(1);
        let mut more = optional(inner.whole(read)?);
        if is_after_pipe {
            more[0].place = Place::AfterPipe;
        }
        operands.extend(more);
    }
}

fn optional(mut operands: Vec<Operand>) -> Vec<Operand> {
    for (index, operand) in operands.iter_mut().enumerate().filter(|(_, it)| it.presence == Presence::Required) {
        operand.presence = if index == 0 { Presence::Optional } else { Presence::WithPrevious };
    }
    operands
}

/// One operand as the manual writes it, which may be several here.
fn one(cursor: &mut Cursor<'_>) -> Result<Vec<Operand>> {
    cursor.eat_group_if(Delimiter::Brace, |inner| inner.at("!"));
    let takes_minus = cursor.eat_group_if(Delimiter::Brace, |inner| inner.at("-")).is_some();
    let span = cursor.span();
    let mut operands = if let Some(inner) = cursor.eat_group(Delimiter::Bracket) {
        members(inner, Shape::Address, Place::TupleFirst, Place::TupleNext)?
    } else if let Some(inner) = cursor.eat_group(Delimiter::Brace) {
        let members = members(inner, Shape::Braces, Place::VectorFirst, Place::VectorNext)?;
        if let Some(member) =
            members.iter().find(|it| it.presence != Presence::Required || it.selector.is_some() || it.takes_minus)
        {
            return fail(member.span, "a member of a vector is a plain name or `_`");
        }
        if members.len() == 1 { optional(members) } else { members }
    } else if let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) {
        vec![Operand { shape: Shape::List, ..inner.whole(plain)? }]
    } else {
        vec![plain(cursor)?]
    };
    let selector = if at_set(*cursor) { None } else { selector(cursor)? };
    match &mut operands[..] {
        [only] => (only.selector, only.takes_minus) = (selector, takes_minus),
        _ if selector.is_some() || takes_minus => return fail(span, "a tuple or vector takes no selector or sign"),
        _ => {}
    }
    Ok(operands)
}

/// What stands in brackets or braces: one operand of the shape `alone`, or several in their places.
fn members(inner: Cursor<'_>, alone: Shape, first: Place, next: Place) -> Result<Vec<Operand>> {
    let mut members = inner.whole(read)?;
    let is_nested =
        |member: &&Operand| member.place != Place::Next || matches!(member.shape, Shape::Address | Shape::List);
    if let Some(member) = members.iter().find(is_nested) {
        return fail(member.span, "a member of a tuple or vector cannot have members itself; give the whole one name");
    }
    match &mut members[..] {
        [] => return inner.expected("an operand"),
        [head, ..] if head.presence != Presence::Required => {
            return fail(head.span, "the first member cannot be optional");
        }
        [only] if only.shape != Shape::Value => return fail(only.span, "expected a name here"),
        [only] => only.shape = alone,
        [head, tail @ ..] => {
            head.place = first;
            tail.iter_mut().for_each(|member| member.place = next);
        }
    }
    Ok(members)
}

fn plain(cursor: &mut Cursor<'_>) -> Result<Operand> {
    let span = cursor.span();
    let (name, shape) = if cursor.peek_word().is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit()))
    {
        cursor.integer().map(|value| (value.to_string(), Shape::Number(value)))?
    } else {
        let name = cursor.hyphenated("an operand")?;
        let shape = if name == "_" { Shape::Sink } else { Shape::Value };
        (name, shape)
    };
    let has_offset = cursor.eat_prefixed("+").is_some();
    Ok(Operand {
        name,
        span,
        shape,
        place: Place::Next,
        presence: Presence::Required,
        selector: None,
        takes_minus: false,
        has_offset,
    })
}

fn selector(cursor: &mut Cursor<'_>) -> Result<Option<Element>> {
    if let Some(mut inner) = cursor.eat_group_if(Delimiter::Brace, |inner| inner.at(".")) {
        inner.skip(1);
        return Ok(Some(Element::Optional(vec![inner.whole(modifiers::word)?])));
    }
    cursor.eat(".").then(|| modifiers::word(cursor).map(Element::Word)).transpose()
}
