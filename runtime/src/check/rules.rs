//! Words the error for an instruction that breaks a `rule(..)` fact, and finds the modifier or operand to point at.

use super::violation::{Part, Violation};
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::{BinaryOp, Environment, Rule, Term};
use crate::text::Span;

/// A part of a statement, as a message names it.
#[derive(PartialEq)]
pub(super) struct Mention {
    pub(super) text: String,
    pub(super) part: Part,
}

/// The modifiers, and then the operand, that decide the value of a condition.
fn mentions(environment: &Environment<'_>, term: Option<&Term>) -> Vec<Mention> {
    let Some(term) = term.map(|term| decisive(environment, term)) else { return Vec::new() };
    let Environment { syntax, values, operands, .. } = environment;
    let mut modifiers = Vec::new();
    environment.witnesses(term, &mut modifiers);
    let mut mentions = Vec::new();
    for index in modifiers {
        let word = syntax.modifiers[usize::from(index)].text(values[usize::from(index)]);
        mentions.push(Mention { text: format!("`{word}`"), part: Part::Modifier(index) });
    }
    if let Some(index) = term.first_operand()
        && let Some(operands) = operands
        && let Some(operand) = operands.get(index.into())
    {
        let text = format!("{} as `{}`", quoted(&operand.to_string()), syntax.operands[usize::from(index)].name);
        mentions.push(Mention { text, part: Part::Operand(index) });
    }
    mentions
}

/// For an `or`, the first alternative that holds. A message that named all of them would imply that all are needed.
fn decisive<'t>(environment: &Environment<'_>, term: &'t Term) -> &'t Term {
    let Term::Binary(BinaryOp::Or, left, right) = *term else { return term };
    let holding = [left, right].into_iter().find(|side| environment.holds(side) == Some(true));
    holding.map_or(term, |side| decisive(environment, side))
}

fn joined(mentions: &[Mention]) -> String {
    mentions.iter().map(|mention| mention.text.as_str()).collect::<Vec<_>>().join(" with ")
}

fn first_part(mentions: &[Mention]) -> Part {
    mentions.first().map_or(Part::Mnemonic, |mention| mention.part)
}

/// The subject of a message about a fact with this condition. If no modifier decides the condition, the subject starts
/// with the whole mnemonic.
pub(super) fn subject(environment: &Environment<'_>, when: Option<&Term>) -> Mention {
    let mut mentions = mentions(environment, when);
    let part = first_part(&mentions);
    if !matches!(part, Part::Modifier(_)) {
        let words: String = environment.words().collect();
        mentions.insert(0, Mention { text: format!("`{}{words}`", environment.word(0)), part: Part::Mnemonic });
    }
    Mention { text: joined(&mentions), part }
}

/// The violation of a rule that the instruction breaks.
#[cold]
pub(super) fn broken(environment: &Environment<'_>, rule: &Rule) -> Violation {
    let mut clashing = mentions(environment, rule.when);
    for mention in mentions(environment, Some(rule.then)) {
        if !clashing.contains(&mention) {
            clashing.push(mention);
        }
    }
    let part = match rule.then.first_operand() {
        Some(index) => Part::Operand(index),
        None => first_part(&clashing),
    };
    Violation::new(part, Diagnostic::new(Code::Rule, Span::default(), message(environment, rule, &clashing)))
}

fn message(environment: &Environment<'_>, rule: &Rule, clashing: &[Mention]) -> String {
    if let Some(message) = rule.message {
        return message.into();
    }
    let subject = subject(environment, rule.when).text;
    let mut remedies = environment.remedies(rule.then);
    remedies.dedup();
    if !remedies.is_empty() {
        return format!("{subject} needs {}", one_of(&remedies));
    }
    match clashing {
        [] => format!("{subject} is not allowed here"),
        [only] => format!("{} is not allowed here", only.text),
        [others @ .., last] => format!("{} cannot be combined with {}", joined(others), last.text),
    }
}
