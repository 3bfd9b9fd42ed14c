//! Tells PTX from the assembly of other processors, which stands in the same files.
//!
//! Each statement gets a [`Confidence`] from its text. The code around it decides how much is needed to take it for
//! PTX.

use ptx_instr_runtime::__internal::{Token, closest, tokens};
use ptx_instr_runtime::__private::Catalog;

use super::host::{LanguageHint, Unresolved};
use super::statement::ParsedStatement;
use crate::ast::Statement;
use crate::{InstructionSet, ScalarType, StateSpace};

/// How sure it is that a text is PTX, in ascending order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Confidence {
    None,
    /// The text has one of PTX's opcodes without modifiers, as `mov` and `ret` of other processors are, or any dotted
    /// word. Or it is one word and a `;`, and the word is nearly an opcode.
    Low,
    /// A dotted word has one of PTX's opcodes, types or state spaces, as `vadd.f32` of Arm's does.
    Medium,
    /// The text has such a dotted word and a `;`, or all of it parses.
    High,
    /// A part of the text parses as a declaration, or as an instruction with modifiers.
    Certain,
}

/// Removes the statements that are not PTX, and returns why each is skipped.
pub(super) fn remove_foreign<I: InstructionSet>(statements: &mut Vec<ParsedStatement<'_, I>>) -> Vec<Unresolved> {
    let confidences: Vec<_> = statements.iter().map(confidence).collect();
    let has_ptx = confidences.contains(&Confidence::Certain);
    let mut confidences = confidences.into_iter();
    let is_foreign = |statement: &mut ParsedStatement<'_, I>| {
        let least = match statement.host.language {
            LanguageHint::Ptx => Confidence::None,
            LanguageHint::Foreign => Confidence::Certain,
            LanguageHint::Unknown if statement.has_wrong_constraint && !has_ptx => Confidence::Certain,
            LanguageHint::Device | LanguageHint::Unknown if statement.has_wrong_constraint => Confidence::High,
            LanguageHint::Device => Confidence::Low,
            LanguageHint::Unknown if has_ptx => Confidence::Medium,
            LanguageHint::Unknown => Confidence::High,
        };
        let is_ptx = confidences.next().is_some_and(|confidence| confidence >= least);
        !is_ptx && (statement.has_wrong_constraint || !has_no_instruction(statement))
    };
    let why = |ParsedStatement { host, .. }: ParsedStatement<'_, I>| match host.unknown_pieces.first() {
        Some((_, piece)) if host.language != LanguageHint::Foreign => piece.clone(),
        _ => Unresolved::foreign(host.span.clone()),
    };
    statements.extract_if(.., is_foreign).map(why).collect()
}

/// Whether the statement is empty, or has only comments, braces, labels and directives that parse.
fn has_no_instruction<I: InstructionSet>(statement: &ParsedStatement<'_, I>) -> bool {
    let fragment = &statement.fragment;
    fragment.syntax_errors.is_empty()
        && fragment.instructions().next().is_none()
        && statement.host.language != LanguageHint::Foreign
}

fn confidence<I: InstructionSet>(statement: &ParsedStatement<'_, I>) -> Confidence {
    let fragment = &statement.fragment;
    let statements = fragment.module.functions().flat_map(|function| function.statements());
    let is_distinctive = |parsed: &Statement<I>| match parsed {
        Statement::Instruction(it) => fragment.is_in_body(it.span) && it.modifiers().next().is_some(),
        Statement::Declaration(it) => fragment.is_in_body(it.span),
        _ => false,
    };
    if !statement.has_wrong_constraint && statements.into_iter().any(is_distinctive) {
        return Confidence::Certain;
    }

    // A text such as `brkpt;` parses, but another processor may have the word too.
    if fragment.syntax_errors.is_empty() && !statement.frame.adds_semicolon && !statement.has_wrong_constraint {
        return Confidence::High;
    }

    let text = &statement.body.text;
    let catalog = Catalog::of::<I>(statement.frame.spec);
    let is_opcode = |word: &str| {
        let mut is_known = false;
        catalog.for_each(Some(word), &mut |_, _| is_known = true);
        is_known
    };
    let is_vocabulary = |word: &str| ScalarType::from_word(word).is_some() || StateSpace::of_modifier(word).is_some();
    let is_typo = text.trim().strip_suffix(';').filter(|word| !word.trim().contains([' ', '.'])).is_some_and(|word| {
        let mut opcodes = Vec::new();
        catalog.for_each(None, &mut |syntax, _| opcodes.push(syntax.opcode));
        closest(word.trim_end(), opcodes).is_some()
    });
    let (mut is_low, mut is_medium, mut begins) = (is_typo, false, true);
    for (token, span) in tokens(text, 0..text.len()) {
        let word = &text[span.range()];
        match token {
            Token::Name if begins => is_low |= is_opcode(word),
            Token::DotWord => is_medium |= word == StateSpace::Reg.as_str() || ScalarType::from_word(word).is_some(),
            Token::Mnemonic => {
                let mut parts = word.split('.');
                is_low |= begins;
                is_medium |=
                    parts.next().is_some_and(is_opcode) || parts.any(|part| is_vocabulary(&format!(".{part}")));
            }
            _ => {}
        }
        begins = matches!(token, Token::Semicolon | Token::OpenBrace | Token::CloseBrace | Token::Colon);
    }
    match (is_medium, is_low) {
        (true, _) if text.contains(';') => Confidence::High,
        (true, _) => Confidence::Medium,
        (false, true) => Confidence::Low,
        (false, false) => Confidence::None,
    }
}
