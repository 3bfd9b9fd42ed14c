//! Parses one Syntax line: `fma.rnd{.ftz}.f32 d, a, b, c;`.

use super::cursor::{Cursor, spell};
use super::{Attributes, Element, Operand, at_label, at_next_statement, modifiers, operands, prose};
use crate::diagnostic::{Result, fail, fail_with_help};
use crate::token::{Delimiter, Text};

pub struct Form {
    pub attributes: Attributes,
    pub opcode: Text,
    pub modifiers: Vec<Element>,
    pub operands: Vec<Operand>,
    pub line: String,
    pub has_guard: bool,
    /// The index of its group: a run of forms and the run of sets after it.
    pub group: usize,
    /// An index into the block's sections.
    pub section: usize,
}

impl Form {
    /// The form's name from `Name:` or `#[name = ..]`.
    pub fn name(&self) -> Option<&str> {
        self.attributes.name.as_ref().map(|name| name.value.as_str())
    }
}

pub fn read(cursor: &mut Cursor<'_>, attributes: Attributes, group: usize, section: usize) -> Result<Form> {
    if cursor.peek_group(Delimiter::Brace).is_some() {
        return fail(cursor.location(), "this describes no instruction: blocks are a part of the statement syntax");
    }
    let has_guard = cursor.at("@");
    skip_guard(cursor)?;

    let start = *cursor;
    let opcode = opcode(cursor)?;
    let modifiers = modifiers::of_form(cursor)?;
    let mut line = spell(cursor.since(start)).replace(", ", ",");

    let after_modifiers = *cursor;
    let mut operands = Vec::new();
    if !at_end(*cursor) && !at_mnemonic_of(*cursor, &opcode.value) {
        let start = *cursor;
        operands = operands::read(cursor)?;
        line.push(' ');
        line += spell(cursor.since(start)).trim_end();
    }
    line.push(';');

    if !at_end(*cursor) && !at_next_form(*cursor, &opcode.value) && !prose::at_heading(*cursor) {
        refuse_missing_dot(after_modifiers)?;
        return cursor.expected("`,` or `;`");
    }
    Ok(Form { attributes, opcode, modifiers, operands, line, has_guard, group, section })
}

/// In a form that cannot be read, `{ftz}` after the opcode is a modifier rather than an operand.
fn refuse_missing_dot(mut cursor: Cursor<'_>) -> Result<()> {
    let Some(inner) = cursor.eat_group(Delimiter::Brace) else { return Ok(()) };
    match inner.peek_word() {
        Some(word) if !cursor.at(",") => {
            fail_with_help(inner.location(), format!("the modifier `{word}` lacks its dot"), format!("write `.{word}`"))
        }
        _ => Ok(()),
    }
}

/// Skips `@p` or `@{!}p`. A guard belongs to the statement, and is not part of a form.
fn skip_guard(cursor: &mut Cursor<'_>) -> Result<()> {
    if cursor.eat("@") {
        cursor.eat_group(Delimiter::Brace);
        cursor.eat("!");
        cursor.word("the guard's predicate")?;
    }
    Ok(())
}

fn opcode(cursor: &mut Cursor<'_>) -> Result<Text> {
    const WANTED: &str = "an opcode or a set";
    let start = *cursor;
    let opcode = cursor.name(WANTED)?;
    if opcode.value == "instruction" {
        return fail(opcode.location, "this describes no instruction: a guard is a part of the statement syntax");
    }
    if !opcode.value.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return start.expected(WANTED);
    }
    Ok(opcode)
}

fn at_end(cursor: Cursor<'_>) -> bool {
    cursor.at(";") || cursor.at("@") || at_label(cursor) || at_next_statement(cursor)
}

/// Whether `opcode` comes next with modifiers, where an operand could stand too.
fn at_mnemonic_of(mut cursor: Cursor<'_>, opcode: &str) -> bool {
    cursor.eat_word(opcode) && (cursor.at(".") || cursor.peek_group(Delimiter::Brace).is_some())
}

/// After a form without its `;`, whether the next word begins another form. Otherwise it is an operand without a comma.
fn at_next_form(mut cursor: Cursor<'_>, opcode: &str) -> bool {
    match cursor.eat_any_word() {
        Some(word) => word == opcode || cursor.at("."),
        None => false,
    }
}
