//! Tells PTX from the assembly of other processors, which stands in the same files.

use std::ops::Range;

use super::host::Side;
use super::statement::Prepared;
use crate::InstructionSet;
use crate::ast::Statement;
use crate::{ScalarType, StateSpace};
use ptx_instr_runtime::__internal::{Token, tokens};
use ptx_instr_runtime::__private::Catalog;

/// How much a text looks like PTX, from the least on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    None,
    /// It has one of PTX's opcodes without modifiers, as `mov` and `ret` of other processors are, or any dotted word.
    Faint,
    /// A dotted word has one of PTX's opcodes, types or state spaces, as `vadd.f32` of Arm's does.
    Fair,
    /// It has that, and also a `;`. Or all of it parses.
    Strong,
    /// A part of it parses, with modifiers or as a declaration.
    Certain,
}

/// Removes the statements that are not PTX, and returns their places.
pub(super) fn remove_foreign<I: InstructionSet>(statements: &mut Vec<Prepared<'_, I>>) -> Vec<Range<usize>> {
    let likenesses: Vec<_> = statements.iter().map(likeness).collect();
    let has_ptx = likenesses.contains(&Likeness::Certain);
    let mut likenesses = likenesses.into_iter();
    let is_foreign = |statement: &mut Prepared<'_, I>| {
        let least = match statement.host.side {
            Side::Ptx => Likeness::None,
            Side::Foreign => Likeness::Certain,
            Side::Unknown if statement.has_wrong_constraint && !has_ptx => Likeness::Certain,
            Side::Device | Side::Unknown if statement.has_wrong_constraint => Likeness::Strong,
            Side::Device => Likeness::Faint,
            Side::Unknown if has_ptx => Likeness::Fair,
            Side::Unknown => Likeness::Strong,
        };
        let is_alike = likenesses.next().is_some_and(|likeness| likeness >= least);
        !is_alike && (statement.has_wrong_constraint || !has_no_instruction(statement))
    };
    statements.extract_if(.., is_foreign).map(|statement| statement.host.span.clone()).collect()
}

/// Whether it is empty, or has only comments, braces, labels and directives that parse.
fn has_no_instruction<I: InstructionSet>(statement: &Prepared<'_, I>) -> bool {
    let fragment = &statement.fragment;
    fragment.syntax_faults.is_empty()
        && fragment.instructions().next().is_none()
        && statement.host.side != Side::Foreign
}

fn likeness<I: InstructionSet>(statement: &Prepared<'_, I>) -> Likeness {
    let fragment = &statement.fragment;
    let statements = fragment.module.functions().flat_map(|function| function.statements());
    let is_telling = |parsed: &Statement<I>| match parsed {
        Statement::Instruction(it) => fragment.is_in_body(it.span) && it.modifiers().next().is_some(),
        Statement::Declaration(it) => fragment.is_in_body(it.span),
        _ => false,
    };
    if !statement.has_wrong_constraint && statements.into_iter().any(is_telling) {
        return Likeness::Certain;
    }

    // As `brkpt;` does, though another processor may have the word too.
    if fragment.syntax_faults.is_empty() && !statement.frame.adds_semicolon && !statement.has_wrong_constraint {
        return Likeness::Strong;
    }

    let text = &statement.body.text;
    let catalog = Catalog::of::<I>(statement.frame.spec);
    let is_opcode = |word: &str| {
        let mut is_known = false;
        catalog.for_each(Some(word), &mut |_, _| is_known = true);
        is_known
    };
    let is_vocabulary = |word: &str| ScalarType::from_word(word).is_some() || StateSpace::of_modifier(word).is_some();
    let (mut is_faint, mut is_fair, mut begins) = (false, false, true);
    for (token, span) in tokens(text, 0..text.len()) {
        let word = &text[span.range()];
        match token {
            Token::Name if begins => is_faint |= is_opcode(word),
            Token::DotWord => is_fair |= word == StateSpace::Reg.as_str() || ScalarType::from_word(word).is_some(),
            Token::Mnemonic => {
                let mut parts = word.split('.');
                is_faint |= begins;
                is_fair |= parts.next().is_some_and(is_opcode) || parts.any(|part| is_vocabulary(&format!(".{part}")));
            }
            _ => {}
        }
        begins = matches!(token, Token::Semicolon | Token::OpenBrace | Token::CloseBrace | Token::Colon);
    }
    match (is_fair, is_faint) {
        (true, _) if text.contains(';') => Likeness::Strong,
        (true, _) => Likeness::Fair,
        (false, true) => Likeness::Faint,
        (false, false) => Likeness::None,
    }
}
