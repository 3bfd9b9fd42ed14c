//! Warns of unreachable forms: those whose every statement is matched by an earlier form.
//!
//! Modifiers are compared in the order of their lines, since order can tell two forms apart. In doubt, a form counts as
//! reachable.

use std::collections::HashSet;

use super::{Form, Modifier, Operand};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::read::Shape;
use crate::table::{Position, Presence};
use crate::vocabulary::conventions;

pub fn report(forms: &[Form<'_>], diagnostics: &mut Diagnostics) {
    for (index, form) in forms.iter().enumerate() {
        if let Some(earlier) = forms[..index].iter().find(|earlier| covers(earlier, form)) {
            report_covered(form, earlier, diagnostics);
        }
    }
}

pub fn report_covered(form: &Form<'_>, earlier: &Form<'_>, diagnostics: &mut Diagnostics) {
    if is_illustration(form, earlier) {
        return;
    }
    let message =
        format!("this form is unreachable: `{}` comes first and takes all its statements", earlier.source.line);
    let warning = Diagnostic::warning(form.source.opcode.location, message);
    diagnostics.push(warning.with_help("move it above that form, or remove it"));
}

/// The manual repeats a line to show a guard, or what else an operand can be: `mov.type d, sreg`. Nothing is lost by
/// that, unless the line has facts.
fn is_illustration(form: &Form<'_>, earlier: &Form<'_>) -> bool {
    if form.source.attributes.has_facts() {
        return false;
    }
    let shows_more = form.source.has_guard != earlier.source.has_guard
        || form
            .operands
            .iter()
            .zip(&earlier.operands)
            .any(|(own, other)| own.source.name != other.source.name || own.source.has_offset);
    shows_more && covers_mnemonic(form, earlier)
}

fn covers(earlier: &Form<'_>, later: &Form<'_>) -> bool {
    !is_narrowed_by_facts(earlier, later) && covers_operands(earlier, later) && covers_mnemonic(earlier, later)
}

/// Whether `earlier` has facts that `later` lacks, and that the parser uses to choose a form.
fn is_narrowed_by_facts(earlier: &Form<'_>, later: &Form<'_>) -> bool {
    let mut own = earlier.attributes.iter().filter(|own| !later.attributes.iter().any(|it| std::ptr::eq(*it, **own)));
    own.any(|facts| facts.head.is_some() || !facts.declarations.is_empty() || !facts.present.is_empty())
}

fn covers_mnemonic(earlier: &Form<'_>, later: &Form<'_>) -> bool {
    let in_mnemonic = |modifier: &&Modifier<'_>| modifier.position != Position::OnOperand;
    let mut pending = later.modifiers.iter().filter(in_mnemonic).peekable();
    // What the modifier before stood for.
    let mut previous: Option<&Modifier<'_>> = None;
    for wide in earlier.modifiers.iter().filter(in_mnemonic) {
        let narrow = pending.next_if(|narrow| covers_modifier(wide, narrow));
        let is_satisfied = match (wide.presence, previous, narrow) {
            (Presence::Required, _, narrow) => narrow.is_some(),
            (Presence::Optional, ..) | (Presence::WithPrevious, None, None) => true,
            (Presence::WithPrevious, Some(previous), Some(narrow)) => {
                narrow.presence == Presence::WithPrevious
                    || (narrow.presence == Presence::Required && previous.presence == Presence::Required)
            }
            (Presence::WithPrevious, ..) => false,
        };
        if !is_satisfied {
            return false;
        }
        previous = narrow;
    }
    pending.next().is_none()
}

fn covers_modifier(wide: &Modifier<'_>, narrow: &Modifier<'_>) -> bool {
    if wide.presence == Presence::Required && narrow.presence != Presence::Required {
        return false;
    }
    if wide.template != narrow.template || wide.choices.len() < narrow.choices.len() {
        return false;
    }
    if let [only] = &narrow.choices[..] {
        return wide.choices.contains(only);
    }
    let choices: HashSet<_> = wide.choices.iter().collect();
    narrow.choices.iter().all(|choice| choices.contains(choice))
}

fn covers_operands(earlier: &Form<'_>, later: &Form<'_>) -> bool {
    let Some((paired, extra)) = earlier.operands.split_at_checked(later.operands.len()) else { return false };
    let has_present_facts = earlier.attributes.iter().any(|facts| !facts.present.is_empty());
    let is_freely_optional = |operand: &Operand<'_>| {
        let is_tied = conventions::TIED_OPERANDS.iter().any(|(tied, _)| operand.field.as_deref() == Some(tied));
        operand.source.presence == Presence::Optional && !is_tied && !has_present_facts
    };
    if !extra.iter().all(is_freely_optional) {
        return false;
    }
    let covers_attached = |wide: Option<usize>, narrow: Option<usize>| match (wide, narrow) {
        (Some(wide), Some(narrow)) => covers_modifier(&earlier.modifiers[wide], &later.modifiers[narrow]),
        (Some(wide), None) => earlier.modifiers[wide].presence != Presence::Required,
        (None, narrow) => narrow.is_none(),
    };
    let has_declarations = earlier.attributes.iter().any(|facts| !facts.declarations.is_empty());
    paired.iter().zip(&later.operands).all(|(wide, narrow)| {
        // Facts and conventions go by an operand's name.
        let name_matters = has_declarations || wide.source.presence != Presence::Required;
        (!name_matters || wide.source.name == narrow.source.name)
            && covers_operand(wide, narrow)
            && covers_attached(wide.selector, narrow.selector)
            && covers_attached(wide.minus, narrow.minus)
    })
}

fn covers_operand(wide: &Operand<'_>, narrow: &Operand<'_>) -> bool {
    if wide.source.place != narrow.source.place || wide.source.presence != narrow.source.presence {
        return false;
    }
    if !wide.values.is_empty() {
        return wide.values == narrow.values;
    }
    wide.source.shape == narrow.source.shape
        || (wide.source.shape == Shape::Value && matches!(narrow.source.shape, Shape::Number(_)))
}
