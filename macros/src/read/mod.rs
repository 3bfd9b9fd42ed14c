//! Reads the manual's lines as they stand. No name is looked up yet.

mod attributes;
mod conditions;
mod modifiers;
mod operands;
mod sets;
mod tokens;

pub use attributes::{Attributes, Kind, Requirement, Rule, SpaceName, Target, TypeName};
pub use conditions::{Condition, Reference};
pub use modifiers::{Element, Word};
pub use operands::{Operand, Place, Presence, Shape};
use proc_macro2::{Delimiter, Span, TokenStream};
pub use sets::{Members, Set, Template};
use tokens::{Cursor, spell};

use crate::errors::{Errors, Result, fail};

#[derive(Default)]
pub struct Block {
    /// The whole block's, and then those of each section between `-----` lines.
    pub sections: Vec<Attributes>,
    pub forms: Vec<Form>,
    pub sets: Vec<Set>,
    /// Every name that a fact mentions.
    pub references: Vec<Reference>,
}

pub struct Form {
    pub attributes: Attributes,
    pub opcode: Word,
    pub modifiers: Vec<Element>,
    pub operands: Vec<Operand>,
    pub line: String,
    /// A group is a run of forms and the run of sets after it.
    pub group: usize,
    pub section: usize,
}

pub fn read(input: TokenStream, errors: &mut Errors) -> Block {
    let tokens = tokens::fold_angles(errors.keep(tokens::recut(input, 0)).unwrap_or_default());
    let mut cursor = Cursor::new(&tokens, Span::call_site());
    let mut block = Block { sections: vec![Attributes::default()], ..Block::default() };
    let (mut group, mut pending, mut pending_at) = (0, Attributes::default(), None);
    while !cursor.is_empty() {
        let (start, section) = (cursor, block.sections.len() - 1);
        if cursor.eat("--") {
            while cursor.eat("-") {}
            block.sections.push(Attributes::default());
        } else if cursor.eat("#") {
            let is_inner = cursor.eat("!");
            let target = if is_inner { &mut block.sections[section] } else { &mut pending };
            pending_at = pending_at.or((!is_inner).then_some(start.span()));
            let content = cursor.eat_group(Delimiter::Bracket).map_or_else(|| cursor.expected("`[`"), Ok);
            errors.keep(content.and_then(|content| target.read(content, &mut block.references)));
        } else if sets::at_set(cursor) {
            pending_at = None;
            block.sets.extend(sets::read(&mut cursor, std::mem::take(&mut pending), group, errors));
        } else if !cursor.eat(";") {
            pending_at = None;
            group += usize::from(block.sets.last().is_some_and(|set| set.group == group));
            match errors.keep(form(&mut cursor, std::mem::take(&mut pending), group, section)) {
                Some(form) => block.forms.push(form),
                None => skip_statement(&mut cursor, start),
            }
        }
    }
    if let Some(span) = pending_at {
        errors.add(span, "no form or set follows this attribute or `///` comment");
    }
    if block.forms.is_empty() && errors.is_empty() {
        errors.add(Span::call_site(), "the block has no form; paste a Syntax line such as `neg.f32 d, a;`");
    }
    block
}

/// Goes on after the `;` of a faulty statement, or at the next set or attribute.
fn skip_statement<'a>(cursor: &mut Cursor<'a>, start: Cursor<'a>) {
    cursor.skip(usize::from(cursor.since(start).is_empty()));
    while !(cursor.is_empty() || cursor.eat(";") || cursor.at("#") || cursor.at("--") || sets::at_set(*cursor)) {
        cursor.skip(1);
    }
}

fn form(cursor: &mut Cursor<'_>, attributes: Attributes, group: usize, section: usize) -> Result<Form> {
    if cursor.peek_group(Delimiter::Brace).is_some() {
        return fail(cursor.span(), "this describes no instruction: blocks are a part of the statement syntax");
    }
    if cursor.eat("@") {
        cursor.eat_group(Delimiter::Brace);
        cursor.eat("!");
        cursor.word("the guard's predicate")?;
    }
    let start = *cursor;
    let opcode = Word { span: cursor.span(), text: cursor.word("an opcode or a set")?.into(), suffixes: None };
    if opcode.text == "instruction" {
        return fail(opcode.span, "this describes no instruction: a guard is a part of the statement syntax");
    }
    if !opcode.text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return start.expected("an opcode or a set");
    }
    let modifiers = modifiers::elements(cursor, true)?;
    let (mnemonic, operands_start) = (spell(cursor.since(start)).replace(", ", ","), *cursor);
    let begins_form = |mut ahead: Cursor<'_>| {
        ahead.eat_word(&opcode.text) && (ahead.at(".") || ahead.peek_group(Delimiter::Brace).is_some())
    };
    let is_over = |ahead: Cursor<'_>| {
        ahead.is_empty() || ["#", "--", "@", ";"].iter().any(|it| ahead.at(it)) || sets::at_set(ahead)
    };
    let operands = if is_over(*cursor) || begins_form(*cursor) { Vec::new() } else { operands::read(cursor)? };
    let line = format!("{mnemonic} {}", spell(cursor.since(operands_start))).trim_end().to_owned() + ";";
    // Without a `;`, a word must begin the next form, and not be an operand that lacks its comma.
    let mut ahead = *cursor;
    let has_next_form = ahead.word("").is_ok_and(|word| word == opcode.text || ahead.at("."));
    if !(is_over(*cursor) || has_next_form) {
        return cursor.expected("`,` or `;`");
    }
    Ok(Form { attributes, opcode, modifiers, operands, line, group, section })
}
