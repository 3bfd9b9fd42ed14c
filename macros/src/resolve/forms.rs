//! Names the instruction and its forms.

use super::spelling::{camel, stem};
use super::{Form, Modifier, ModifierKind, words_of};
use crate::errors::Errors;
use crate::read::{Presence, Shape};
use crate::vocabulary;

/// Sets each form's dotted name and marks the words that cannot move. Returns the name of the enum of forms.
pub fn name_instruction(forms: &mut [Form<'_>], chosen: Option<&str>) -> String {
    for index in 0..forms.len() {
        let siblings: Vec<_> =
            forms.iter().filter(|it| it.modifiers[0].choices == forms[index].modifiers[0].choices).collect();
        let shared = shared_words(&siblings);
        let head = shared.iter().take_while(|word| !vocabulary::is_movable(word)).count();
        let opcode = dotted_name(&siblings, &shared, chosen);
        let form = &mut forms[index];
        form.opcode = opcode;
        let listed = form.attributes.iter().find_map(|attributes| attributes.head.as_ref());
        for (at, modifier) in form.modifiers[1..].iter_mut().enumerate().filter(|(_, it)| it.position == "Free") {
            let is_it =
                |word: &&crate::read::Reference| modifier.name == word.text || modifier.choices.contains(&word.text);
            let is_head = listed
                .map_or(at < head, |words| words.iter().filter(is_it).inspect(|it| it.is_found.set(true)).count() > 0);
            modifier.position = if is_head { "Head" } else { "Free" };
        }
    }
    let derived =
        |form: &Form<'_>| camel(if form.opcode.is_empty() { &form.modifiers[0].choices[0] } else { &form.opcode });
    chosen.map(str::to_owned).or(forms.first().map(derived)).unwrap_or_default()
}

/// The fixed words that follow the opcode in all `forms`, as far as they can be a name.
fn shared_words(forms: &[&Form<'_>]) -> Vec<String> {
    let leading =
        forms[0].mnemonic().map_while(Modifier::fixed_word).take_while(|word| vocabulary::can_be_in_name(word));
    let is_shared = |(at, word): &(usize, &str)| {
        forms.iter().all(|form| form.mnemonic().nth(*at).and_then(Modifier::fixed_word) == Some(word))
    };
    leading.enumerate().take_while(is_shared).map(|(_, word)| word.to_owned()).collect()
}

fn dotted_name(forms: &[&Form<'_>], shared: &[String], chosen: Option<&str>) -> String {
    let Some(opcode) = forms[0].modifiers[0].fixed_word() else { return String::new() };
    // `shfl.sync` is an instruction of its own; in `mma.sync.aligned` the words only qualify.
    let is_qualifier = |at: usize| match &*shared[at] {
        "sync" => forms[0].source.line.contains(".aligned"),
        word => vocabulary::is_movable(word) && !matches!(word, "sp" | "cc"),
    };
    let mut words = vec![opcode];
    words.extend((0..shared.len()).take_while(|at| !is_qualifier(*at)).map(|at| &*shared[at]));
    // `tcgen05.wait::ld` and `tcgen05.wait::st` are `tcgen05.wait`.
    let seconds =
        || forms.iter().map(|form| form.mnemonic().next().filter(|second| second.presence == Presence::Required));
    if let ([_], Some(Some(second))) = (&words[..], seconds().next())
        && let Some((prefix, _)) = second.choices.first().and_then(|choice| choice.split_once("::"))
        && vocabulary::can_be_in_name(&prefix[1..])
        && seconds()
            .all(|it| it.is_some_and(|it| it.choices.iter().all(|choice| choice.starts_with(&format!("{prefix}::")))))
    {
        words.push(&prefix[1..]);
    }
    let mut prefixes = (1..=words.len()).map(|length| words[..length].join("."));
    prefixes.find(|prefix| Some(&*camel(prefix)) == chosen).unwrap_or_else(|| words.join("."))
}

/// What can tell forms apart, from the most telling on.
#[derive(Clone, Copy)]
enum Trait {
    FixedWords,
    RequiredSets,
    RequiredOperands,
    Members,
    Optionals,
}

const TRAITS: [Trait; 5] =
    [Trait::FixedWords, Trait::RequiredSets, Trait::RequiredOperands, Trait::Members, Trait::Optionals];

fn words(form: &Form<'_>, of: Trait) -> Vec<String> {
    let required = form.modifiers.iter().filter(|modifier| modifier.presence == Presence::Required);
    let operands = form.operands.iter().map(|operand| operand.source);
    let operand_name = |operand: &crate::read::Operand| {
        if operand.shape == Shape::Sink { "sink".into() } else { operand.name.clone() }
    };
    let mut words: Vec<String> = match of {
        Trait::FixedWords => required
            .filter(|it| it.choices.len() == 1)
            .flat_map(|it| words_of(&it.choices[0]))
            .map(Into::into)
            .collect(),
        Trait::RequiredSets => required.filter(|it| it.choices.len() != 1).map(|it| stem(&it.name).into()).collect(),
        Trait::RequiredOperands => operands.filter(|it| it.presence == Presence::Required).map(operand_name).collect(),
        Trait::Members => required.flat_map(|it| &it.choices).cloned().collect(),
        Trait::Optionals => {
            let modifiers = form.modifiers.iter().filter(|it| it.presence != Presence::Required);
            let names = modifiers.clone().map(|it| stem(&it.name).to_owned()).chain(operands.map(operand_name));
            names.chain(modifiers.flat_map(|it| it.choices.clone())).collect()
        }
    };
    let mut seen = std::collections::HashSet::new();
    words.retain(|word| seen.insert(word.clone()));
    words
}

/// The fewest of `own` that no rival has all of. A rival that has all of `own` must tell itself apart.
fn fewest<'w>(own: &'w [String], rivals: &[Vec<String>]) -> Vec<&'w String> {
    let mut rivals: Vec<_> = rivals.iter().filter(|rival| !own.iter().all(|word| rival.contains(word))).collect();
    let mut chosen = Vec::new();
    // Types come last in a line and say the most, so they win a tie.
    let merit = |word: &&String, rivals: &[&Vec<String>]| {
        (rivals.iter().filter(|rival| !rival.contains(word)).count(), vocabulary::is_type(word))
    };
    while let Some(best) = own.iter().rev().max_by_key(|word| merit(word, &rivals)).filter(|_| !rivals.is_empty()) {
        rivals.retain(|rival| rival.contains(best));
        chosen.push(best);
    }
    own.iter().filter(|word| chosen.contains(word)).collect()
}

fn derive(form: &Form<'_>, all: &[Form<'_>]) -> String {
    let mut rivals: Vec<_> = all.iter().filter(|other| !std::ptr::eq(*other, form)).collect();
    let mut chosen = Vec::new();
    for of in TRAITS {
        let own = words(form, of);
        let theirs: Vec<_> = rivals.iter().map(|rival| words(rival, of)).collect();
        chosen.extend(fewest(&own, &theirs).into_iter().cloned());
        let mut is_tied =
            theirs.iter().map(|other| other.len() == own.len() && own.iter().all(|word| other.contains(word)));
        rivals.retain(|_| is_tied.next() == Some(true));
    }
    // Alone, a form still goes by its type: `FmaF32`.
    let types = form.mnemonic().filter(|it| it.kind == ModifierKind::Fixed && it.is_type());
    if chosen.is_empty() {
        chosen.extend(types.take(1).map(|it| it.choices[0].clone()));
    }
    if chosen.is_empty() { "Plain".into() } else { camel(&chosen.join(".")) }
}

pub fn name_variants(forms: &mut [Form<'_>], errors: &mut Errors) {
    let chosen: Vec<_> = forms.iter().filter_map(|form| form.source.attributes.name.as_ref()).collect();
    let mut taken: Vec<String> = Vec::new();
    for form in forms.iter() {
        let mut name =
            form.source.attributes.name.as_ref().map_or_else(|| derive(form, forms), |(name, _)| name.clone());
        match &form.source.attributes.name {
            Some((_, span)) if taken.contains(&name) => {
                errors.add(*span, format!("another form is already named `{name}`"))
            }
            Some(_) => {}
            None if chosen.iter().any(|(other, _)| *other == name) => name += "Plain",
            None => {}
        }
        while taken.contains(&name) {
            name += "Alt";
        }
        taken.push(name);
    }
    forms.iter_mut().zip(taken).for_each(|(form, name)| form.variant = name);
}
