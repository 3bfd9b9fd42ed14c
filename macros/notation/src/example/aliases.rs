//! The mnemonics under which rustdoc's search finds a form.

use std::collections::BTreeSet;

use super::draft::Environment;
use crate::MAX_MODIFIERS;
use crate::table::{Presence, Syntax, UNDECIDED, Values, split_words};
use crate::vocabulary::StateSpace;

/// The most aliases of one form. It lets `ld` have each pair of a state space and a type.
pub const MAX_ALIASES: usize = 200;

/// The instruction's name, alone and with the modifiers that people add to it: `ld`, `ld.f32`, `ld.global.f32`.
///
/// A group of spellings is left out whole if it would pass [`MAX_ALIASES`].
pub fn aliases(syntax: &'static Syntax) -> BTreeSet<String> {
    let mut aliases = BTreeSet::new();
    if !syntax.opcode.is_empty() {
        aliases.insert(syntax.opcode.into());
    }
    for group in groups(syntax) {
        let count =
            group.iter().fold(1, |count: usize, index| count.saturating_mul(syntax.modifiers[*index].words().len()));
        if count <= MAX_ALIASES - aliases.len() {
            spell(syntax, [UNDECIDED; MAX_MODIFIERS], &group, &mut aliases);
        }
    }
    aliases
}

/// The modifiers of each group of spellings, from the most wanted on.
fn groups(syntax: &Syntax) -> Vec<BTreeSet<usize>> {
    let mut name = BTreeSet::from([0]);
    let mut fixed = BTreeSet::new();
    let mut required = BTreeSet::new();
    let mut types = BTreeSet::new();
    let mut spaces = BTreeSet::new();
    let mut flags = Vec::new();
    let name_length = syntax.opcode.split('.').count();
    for (index, modifier) in syntax.mnemonic().iter().enumerate().skip(1) {
        let choices = modifier.words();
        if modifier.presence == Presence::Required {
            required.insert(index);
        }
        if index < name_length {
            name.insert(index);
        } else if choices.iter().all(|choice| split_words(choice).any(|word| syntax.vocabulary.is_type(word))) {
            types.insert(index);
        } else if choices.iter().all(|choice| StateSpace::from_word(choice).is_some()) {
            spaces.insert(index);
        } else if modifier.field.is_empty() {
            fixed.insert(index);
        } else if modifier.is_flag() {
            flags.push(BTreeSet::from([index]));
        }
    }
    // As in `mul.wide` and `mma.sp`.
    let next = required.iter().copied().filter(|index| *index == name_length).collect();
    let with = |parts: &[&BTreeSet<usize>]| parts.iter().copied().chain([&name]).flatten().copied().collect();
    let mut groups = vec![
        with(&[]),
        with(&[&next]),
        with(&[&fixed]),
        with(&[&types]),
        with(&[&fixed, &types]),
        with(&[&spaces]),
        with(&[&required]),
        with(&[&fixed, &spaces]),
        with(&[&required, &spaces]),
    ];
    groups.extend(flags.iter().map(|flag| with(&[&required, flag])));
    groups
}

/// Adds each way to write the modifiers of `group` that no rule forbids.
fn spell(syntax: &'static Syntax, mut values: Values, group: &BTreeSet<usize>, aliases: &mut BTreeSet<String>) {
    let Some(&index) = group.iter().find(|index| values[**index] == UNDECIDED) else {
        if Environment::new(syntax, &values).broken_rules().next().is_none() {
            aliases.insert(group.iter().map(|index| syntax.modifiers[*index].word(values[*index])).collect());
        }
        return;
    };
    for value in (1..).take(syntax.modifiers[index].words().len()) {
        values[index] = value;
        spell(syntax, values, group, aliases);
    }
}
