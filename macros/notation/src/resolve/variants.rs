//! Names each form after the fewest words that tell it from the others.

use std::ptr;

use super::{Form, ModifierKind, Names, Operand, distinct};
use crate::diagnostic::Diagnostics;
use crate::model::Presence;
use crate::read::Shape;
use crate::spelling::{camel, stem, words_of};
use crate::vocabulary;

pub fn name_variants(forms: &mut [Form<'_>], diagnostics: &mut Diagnostics) {
    let mut names = Names::default();
    for index in 0..forms.len() {
        let name = match &forms[index].source.attributes.name {
            Some(chosen) => {
                if names.is_taken(&chosen.value) {
                    diagnostics.add(chosen.location, format!("another form is already named `{}`", chosen.value));
                }
                chosen.value.clone()
            }
            None => {
                let derived = derive(&forms[index], forms);
                let is_chosen_elsewhere = forms.iter().any(|other| other.source.name() == Some(&derived));
                if is_chosen_elsewhere { derived + "Plain" } else { derived }
            }
        };
        forms[index].variant = names.take(name, "Alt");
    }
}

/// What can tell forms apart, from the most telling on. Each gives a form's words of one kind.
const FEATURES: [fn(&Form<'_>) -> Vec<String>; 5] =
    [fixed_words, required_sets, required_operands, required_members, optional_parts];

fn derive(form: &Form<'_>, all: &[Form<'_>]) -> String {
    let mut rivals: Vec<_> = all.iter().filter(|other| !ptr::eq(*other, form)).collect();
    let mut chosen = Vec::new();
    for feature in FEATURES {
        let own = distinct(feature(form));
        let theirs: Vec<_> = rivals.iter().map(|rival| distinct(feature(rival))).collect();
        chosen.extend(fewest(&own, &theirs));

        // Only a rival with the very same words is left for the next feature.
        let mut tied = Vec::new();
        for (rival, words) in rivals.into_iter().zip(&theirs) {
            if words.len() == own.len() && has_all(words, &own) {
                tied.push(rival);
            }
        }
        rivals = tied;
    }
    if !chosen.is_empty() {
        return camel(&chosen.join("."));
    }
    // Alone, a form still goes by its type: `FmaF32`.
    match form.mnemonic().find(|modifier| modifier.kind == ModifierKind::Fixed && modifier.is_type(form.vocabulary)) {
        Some(ty) => camel(&ty.choices[0]),
        None => "Plain".into(),
    }
}

/// The fewest of `own` that no rival has all of. A rival that has all of `own` must tell itself apart.
fn fewest(own: &[String], rivals: &[Vec<String>]) -> Vec<String> {
    let mut rivals: Vec<_> = rivals.iter().filter(|rival| !has_all(rival, own)).collect();
    let mut chosen = Vec::new();
    while !rivals.is_empty() {
        // The word that the most rivals lack. Of equals, a type says the most, and then the earliest wins.
        let best = own.iter().rev().max_by_key(|word| {
            let lacking = rivals.iter().filter(|rival| !rival.contains(word)).count();
            (lacking, vocabulary::is_type(word))
        });
        let Some(best) = best else { break };
        rivals.retain(|rival| rival.contains(best));
        chosen.push(best);
    }
    own.iter().filter(|word| chosen.contains(word)).cloned().collect()
}

fn has_all(words: &[String], wanted: &[String]) -> bool {
    wanted.iter().all(|word| words.contains(word))
}

fn fixed_words(form: &Form<'_>) -> Vec<String> {
    let mut words = Vec::new();
    for modifier in &form.modifiers {
        if let (Presence::Required, [only]) = (modifier.presence, &modifier.choices[..]) {
            words.extend(words_of(only).map(String::from));
        }
    }
    words
}

fn required_sets(form: &Form<'_>) -> Vec<String> {
    let mut names = Vec::new();
    for modifier in &form.modifiers {
        if modifier.presence == Presence::Required && modifier.choices.len() != 1 {
            names.push(stem(&modifier.name).to_owned());
        }
    }
    names
}

fn required_operands(form: &Form<'_>) -> Vec<String> {
    form.operands.iter().filter(|operand| operand.source.presence == Presence::Required).map(operand_name).collect()
}

fn required_members(form: &Form<'_>) -> Vec<String> {
    let required = form.modifiers.iter().filter(|modifier| modifier.presence == Presence::Required);
    required.flat_map(|modifier| modifier.choices.clone()).collect()
}

fn optional_parts(form: &Form<'_>) -> Vec<String> {
    let optional: Vec<_> = form.modifiers.iter().filter(|modifier| modifier.presence != Presence::Required).collect();
    let mut words: Vec<_> = optional.iter().map(|modifier| stem(&modifier.name).to_owned()).collect();
    words.extend(form.operands.iter().map(operand_name));
    for modifier in optional {
        words.extend_from_slice(&modifier.choices);
    }
    words
}

fn operand_name(operand: &Operand<'_>) -> String {
    if operand.source.shape == Shape::Sink { "sink".into() } else { operand.source.name.clone() }
}
