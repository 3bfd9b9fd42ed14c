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
            indices(group).fold(1, |count: usize, index| count.saturating_mul(syntax.modifiers[index].words().len()));
        if count <= MAX_ALIASES - aliases.len() {
            spell(syntax, [UNDECIDED; MAX_MODIFIERS], group, &mut aliases);
        }
    }
    aliases
}

/// Some of a form's modifiers, with one bit for each index.
type Group = u64;

const _: () = assert!(MAX_MODIFIERS <= Group::BITS as usize);

fn indices(group: Group) -> impl Iterator<Item = usize> {
    (0..MAX_MODIFIERS).filter(move |index| group >> index & 1 == 1)
}

/// The modifiers of each group of spellings, from the most wanted on.
fn groups(syntax: &Syntax) -> Vec<Group> {
    let mut name = 1;
    let [mut fixed, mut required, mut types, mut spaces, mut flags] = [0; 5];
    let name_length = syntax.opcode.split('.').count();
    for (index, modifier) in syntax.mnemonic().iter().enumerate().skip(1) {
        let (choices, bit) = (modifier.words(), 1 << index);
        if modifier.presence == Presence::Required {
            required |= bit;
        }
        if index < name_length {
            name |= bit;
        } else if choices.iter().all(|choice| split_words(choice).any(|word| syntax.vocabulary.is_type(word))) {
            types |= bit;
        } else if choices.iter().all(|choice| StateSpace::from_word(choice).is_some()) {
            spaces |= bit;
        } else if modifier.field.is_empty() {
            fixed |= bit;
        } else if modifier.is_flag() {
            flags |= bit;
        }
    }
    // As in `mul.wide` and `mma.sp`.
    let next = required & 1 << name_length;
    let groups = [0, next, fixed, types, fixed | types, spaces, required, fixed | spaces, required | spaces];
    groups.into_iter().chain(indices(flags).map(|flag| required | 1 << flag)).map(|group| name | group).collect()
}

/// Adds each way to write the modifiers of `group` that no rule forbids.
fn spell(syntax: &'static Syntax, mut values: Values, group: Group, aliases: &mut BTreeSet<String>) {
    let Some(index) = indices(group).find(|index| values[*index] == UNDECIDED) else {
        if Environment::new(syntax, &values).broken_rules().next().is_none() {
            aliases.insert(indices(group).map(|index| syntax.modifiers[index].word(values[index])).collect());
        }
        return;
    };
    for value in (1..).take(syntax.modifiers[index].words().len()) {
        values[index] = value;
        spell(syntax, values, group, aliases);
    }
}
