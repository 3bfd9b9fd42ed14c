//! Names each form after the fewest words that tell it from the others.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::{Form, ModifierKind, Names, Operand, distinct};
use crate::diagnostic::Diagnostics;
use crate::read::Shape;
use crate::spelling::{camel, stem, words_of};
use crate::table::Presence;
use crate::vocabulary;

pub fn name_variants(forms: &mut [Form<'_>], diagnostics: &mut Diagnostics) {
    let mut names = Names::default();
    let profiles: Vec<Profile> = forms.iter().map(|_| Profile::default()).collect();
    for index in 0..forms.len() {
        let name = match &forms[index].source.attributes.name {
            Some(chosen) => {
                if names.is_taken(&chosen.value) {
                    diagnostics.add(chosen.location, format!("another form is already named `{}`", chosen.value));
                }
                chosen.value.clone()
            }
            None => {
                let derived = derive(index, forms, &profiles);
                let is_chosen_elsewhere = forms.iter().any(|other| other.source.name() == Some(&derived));
                if is_chosen_elsewhere { derived + "Plain" } else { derived }
            }
        };
        forms[index].variant = names.take(name, "Alt");
    }
}

/// The features that can distinguish forms, in order of preference. Each gives a form's words of one kind.
const FEATURES: [fn(&Form<'_>) -> Vec<String>; 5] =
    [fixed_words, required_sets, required_operands, required_members, optional_parts];

/// A form's words for each feature, worked out when they are first needed.
type Profile = [OnceCell<Words>; FEATURES.len()];

struct Words {
    in_order: Vec<String>,
    all: HashSet<String>,
}

impl Words {
    fn new(words: Vec<String>) -> Self {
        let in_order = distinct(words);
        Self { all: in_order.iter().cloned().collect(), in_order }
    }
}

fn derive(index: usize, forms: &[Form<'_>], profiles: &[Profile]) -> String {
    let form = &forms[index];
    let mut rivals: Vec<_> = (0..forms.len()).filter(|other| *other != index).collect();
    let mut chosen = Vec::new();
    for (feature, words_of_form) in FEATURES.iter().enumerate() {
        if rivals.is_empty() {
            break;
        }
        let words = |form: usize| profiles[form][feature].get_or_init(|| Words::new(words_of_form(&forms[form])));
        let own = words(index);
        chosen.extend(fewest(&own.in_order, rivals.iter().map(|rival| words(*rival))));
        // Only a rival with the very same words is left for the next feature.
        rivals.retain(|rival| words(*rival).all == own.all);
    }
    if !chosen.is_empty() {
        return camel(&chosen.join("."));
    }
    // Alone, a form still goes by its type: `FmaF32`.
    match form.later_words().find(|modifier| modifier.kind == ModifierKind::Fixed && modifier.is_type(form.vocabulary))
    {
        Some(ty) => camel(&ty.choices[0]),
        None => "Plain".into(),
    }
}

/// A small subset of `own` that no other form has all of. Forms that have all of `own` are ignored.
fn fewest<'w>(own: &[String], rivals: impl Iterator<Item = &'w Words>) -> Vec<String> {
    // For each rival, the indices of the words that it lacks, and for each word, how many rivals lack it.
    let mut gaps: Vec<Vec<usize>> = Vec::new();
    let mut lacking = vec![0_usize; own.len()];
    for rival in rivals {
        let gap: Vec<_> = (0..own.len()).filter(|word| !rival.all.contains(&own[*word])).collect();
        for word in &gap {
            lacking[*word] += 1;
        }
        gaps.push(gap);
    }
    let is_type: Vec<_> = own.iter().map(|word| vocabulary::is_type(word)).collect();
    let mut chosen = Vec::new();
    // The word that the most rivals lack. Of equals, a type says the most, and then the earliest wins.
    while let Some(best) = (0..own.len()).rev().max_by_key(|word| (lacking[*word], is_type[*word]))
        && lacking[best] > 0
    {
        chosen.push(best);
        for gap in gaps.extract_if(.., |gap| gap.binary_search(&best).is_ok()) {
            for word in gap {
                lacking[word] -= 1;
            }
        }
    }
    chosen.sort_unstable();
    chosen.into_iter().map(|word| own[word].clone()).collect()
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
