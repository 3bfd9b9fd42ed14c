//! Parses facts that stand apart from their forms: `for Weak, Relaxed { .. }` and `facts tensor_copy { .. }`.

use super::attributes::{AttributeReader, Attributes, Definition};
use super::cursor::Cursor;
use super::forms::Form;
use crate::diagnostic::Diagnostics;
use crate::limits::{Budget, COPY_STEPS};
use crate::model::NamedFacts;
use crate::spelling::is_free_identifier;
use crate::token::{Delimiter, Text};

pub enum Clause<'a> {
    For { names: Vec<Text>, body: Cursor<'a> },
    Facts { facts: NamedFacts, body: Cursor<'a> },
}

impl<'a> Clause<'a> {
    /// The clause that comes next. `for` and `facts` can still be opcodes, since no form ends in such braces.
    pub fn eat(cursor: &mut Cursor<'a>) -> Option<Self> {
        let mut ahead = *cursor;
        let clause = match ahead.eat_any_word()? {
            "for" => {
                let names = ahead.one_or_more(",", |name| name.name("a form's name")).ok()?;
                Self::For { names, body: eat_body(&mut ahead)? }
            }
            "facts" => {
                let name = ahead.name("a name").ok()?;
                let facts = NamedFacts { name, body: ahead.location() };
                Self::Facts { facts, body: eat_body(&mut ahead)? }
            }
            _ => return None,
        };
        *cursor = ahead;
        Some(clause)
    }
}

/// Braces, unless they continue an operand: `{, b}`, `{|p}`, `{.asel}`.
fn eat_body<'a>(cursor: &mut Cursor<'a>) -> Option<Cursor<'a>> {
    cursor.eat_group_if(Delimiter::Brace, |inner| !(inner.at(",") || inner.at("|") || inner.at(".")))
}

/// The attributes in a clause's braces.
pub fn body(mut cursor: Cursor<'_>, reader: &mut AttributeReader, diagnostics: &mut Diagnostics) -> Attributes {
    let mut attributes = Attributes::default();
    while !cursor.is_empty() {
        if !cursor.eat("#") {
            diagnostics.keep::<()>(cursor.expected("a fact such as `#[requires(7.0)]`"));
            break;
        }
        if cursor.at("!") {
            diagnostics.add(cursor.location(), "a fact in braces is written `#[..]`; remove the `!`");
            cursor.skip(1);
        }
        diagnostics.keep(reader.read(&mut cursor, &mut attributes));
    }
    if let Some(name) = attributes.name.take() {
        diagnostics.add(name.location, format!("a name stands before its form; write `{}:` there", name.value));
    }
    attributes
}

/// Reads each `facts name { .. }` of a block.
pub fn define_all(mut cursor: Cursor<'_>, reader: &mut AttributeReader, diagnostics: &mut Diagnostics) {
    reader.is_in_definition = true;
    while !cursor.is_empty() {
        match Clause::eat(&mut cursor) {
            Some(Clause::Facts { facts, body }) => define(facts, body, reader, diagnostics),
            Some(Clause::For { .. }) => {}
            None => cursor.skip(1),
        }
    }
    reader.is_in_definition = false;
}

fn define(facts: NamedFacts, cursor: Cursor<'_>, reader: &mut AttributeReader, diagnostics: &mut Diagnostics) {
    let attributes = body(cursor, reader, diagnostics);
    let Text { value: name, location } = &facts.name;
    if !is_free_identifier(name) {
        diagnostics.add(*location, format!("facts cannot be named `{name}`; choose a name such as `tensor_copy`"));
    } else if reader.definitions.iter().any(|earlier| earlier.facts.name.value == *name) {
        diagnostics.add(*location, format!("other facts are already named `{name}`"));
    } else {
        reader.definitions.push(Definition { facts, attributes, is_used: false });
    }
}

pub struct ForClause {
    pub names: Vec<Text>,
    pub attributes: Attributes,
}

impl ForClause {
    /// Adds the attributes to each form that it names, and returns the names that no form has.
    pub fn apply(&self, forms: &mut [Form], budget: &Budget) -> Vec<&Text> {
        for form in forms.iter_mut() {
            if self.names.iter().any(|name| form.name() == Some(&name.value))
                && budget.spend(COPY_STEPS * self.attributes.size, form.opcode.location)
            {
                form.attributes.append(&self.attributes);
            }
        }
        self.names.iter().filter(|name| !forms.iter().any(|form| form.name() == Some(&name.value))).collect()
    }
}

pub fn no_such_form(name: &Text, forms: &[Form], budget: &Budget) -> String {
    let Text { value: name, location } = name;
    let is_similar = |other: &&str| {
        budget.spend(1 + other.len() * name.len() / 16, *location)
            && strsim::osa_distance(other, name) <= (name.len() / 4).clamp(1, 2)
    };
    match forms.iter().filter_map(Form::name).find(is_similar) {
        Some(meant) => format!("no form is named `{name}`; did you mean `{meant}`?"),
        None => format!("no form is named `{name}`; write `{name}:` before the form"),
    }
}
