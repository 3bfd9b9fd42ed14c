//! Finds each form's opcode, such as `cp.async.bulk`, and its *head*: the words that must follow the first word
//! directly, since ptxas does not let them move.

use std::collections::HashSet;

use super::{Form, Modifier};
use crate::spelling::camel;
use crate::table::{Position, Presence};
use crate::vocabulary::conventions;

/// Sets each form's `opcode`, and marks its head. `chosen` is the block's `#![name]`. The ids of the words in
/// `head(..)` facts that match a modifier are added to `found`.
pub fn name_opcodes(forms: &mut [Form<'_>], chosen: Option<&str>, found: &mut HashSet<usize>) {
    for index in 0..forms.len() {
        let first_words = &forms[index].modifiers[0].choices;
        let siblings: Vec<_> = forms.iter().filter(|other| other.modifiers[0].choices == *first_words).collect();
        let shared = shared_words(&siblings);
        let head_length = shared.iter().take_while(|word| !conventions::is_movable(word)).count();
        let opcode = opcode_of(&siblings, &shared, chosen);

        forms[index].opcode = opcode;
        mark_head(&mut forms[index], head_length, found);
    }
}

/// The default name of a block's enum of forms. `form` is the block's first form.
pub fn rust_name(form: &Form<'_>) -> String {
    camel(if form.opcode.is_empty() { &form.modifiers[0].choices[0] } else { &form.opcode })
}

/// Marks the modifiers that a `head(..)` fact lists, or else the first `default_length`.
fn mark_head(form: &mut Form<'_>, default_length: usize, found: &mut HashSet<usize>) {
    let Some(listed) = form.attributes.iter().find_map(|attributes| attributes.head.as_ref()) else {
        for modifier in &mut form.modifiers[1..=default_length] {
            modifier.position = Position::Head;
        }
        return;
    };
    for modifier in &mut form.modifiers[1..] {
        if modifier.position == Position::OnOperand {
            continue;
        }
        for word in listed {
            if modifier.name == word.text || modifier.choices.contains(&word.text) {
                modifier.position = Position::Head;
                found.insert(word.id);
            }
        }
    }
}

/// The fixed words that follow the first word in all `forms`, as far as they can be a part of an opcode.
fn shared_words<'f>(forms: &[&'f Form<'_>]) -> Vec<&'f str> {
    let mut shared = Vec::new();
    for (index, word) in forms[0].later_words().map_while(Modifier::fixed_word).enumerate() {
        let is_shared =
            forms.iter().all(|form| form.later_words().nth(index).and_then(Modifier::fixed_word) == Some(word));
        if !is_shared || !conventions::can_be_in_name(word) || forms[0].vocabulary.is_type(word) {
            break;
        }
        shared.push(word);
    }
    shared
}

fn opcode_of(forms: &[&Form<'_>], shared: &[&str], chosen: Option<&str>) -> String {
    let Some(first_word) = forms[0].modifiers[0].fixed_word() else { return String::new() };
    let mut words = vec![first_word];
    for word in shared {
        if conventions::is_qualifier(word, &forms[0].source.line) {
            break;
        }
        words.push(word);
    }
    if words.len() == 1 {
        words.extend(shared_prefix(forms));
    }
    // With `#![name = CpAsync]`, the opcode stops at `cp.async`.
    for length in 1..words.len() {
        let shorter = words[..length].join(".");
        if chosen == Some(&camel(&shorter)) {
            return shorter;
        }
    }
    words.join(".")
}

/// What stands before the `::` in the second word of all `forms`: `wait` in `tcgen05.wait::ld` and `tcgen05.wait::st`.
fn shared_prefix<'f>(forms: &[&'f Form<'_>]) -> Option<&'f str> {
    let (prefix, _) = forms[0].later_words().next()?.choices.first()?.split_once("::")?;
    let beginning = format!("{prefix}::");
    for form in forms {
        let second = form.later_words().next()?;
        if second.presence != Presence::Required || !second.choices.iter().all(|it| it.starts_with(&beginning)) {
            return None;
        }
    }
    let word = prefix.strip_prefix('.')?;
    if conventions::can_be_in_name(word) { Some(word) } else { None }
}
