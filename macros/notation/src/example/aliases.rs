//! The mnemonics by which someone looks for a form.

use std::collections::BTreeSet;

use super::draft::Draft;
use crate::model::{Form, Instruction, ModifierKind, Position, Presence, Vocabulary};
use crate::vocabulary::StateSpace;

/// The most aliases of one form. It lets `ld` have each pair of a state space and a type.
pub const MAX_ALIASES: usize = 200;

/// The instruction's name, alone and with the modifiers that people add to it: `ld`, `ld.f32`, `ld.global.f32`.
///
/// A group of spellings is left out whole if it would pass [`MAX_ALIASES`].
pub fn aliases(instruction: &Instruction, vocabulary: &Vocabulary, form: &Form) -> BTreeSet<String> {
    let mut draft = Draft::new(instruction, vocabulary, form);
    let mut aliases = BTreeSet::new();
    if !form.opcode.is_empty() {
        aliases.insert(form.opcode.clone());
    }
    for group in groups(&draft) {
        let count = group.iter().fold(1, |count: usize, index| count.saturating_mul(draft.choices[*index].len()));
        if count <= MAX_ALIASES - aliases.len() {
            spell(&mut draft, &group, &mut aliases);
        }
    }
    aliases
}

/// The modifiers of each group of spellings, from the most wanted on.
fn groups(draft: &Draft<'_>) -> [BTreeSet<usize>; 9] {
    let mut name = BTreeSet::from([0]);
    let mut fixed = BTreeSet::new();
    let mut required = BTreeSet::new();
    let mut types = BTreeSet::new();
    let mut spaces = BTreeSet::new();
    let name_length = draft.form.opcode.split('.').count();
    for (index, modifier) in draft.form.modifiers.iter().enumerate().skip(1) {
        let choices = &draft.choices[index];
        if modifier.position == Position::OnOperand {
            continue;
        }
        if modifier.presence == Presence::Required {
            required.insert(index);
        }
        if index < name_length {
            name.insert(index);
        } else if choices.iter().all(|choice| draft.type_in(choice).is_some()) {
            types.insert(index);
        } else if choices.iter().all(|choice| StateSpace::from_word(choice).is_some()) {
            spaces.insert(index);
        } else if matches!(modifier.kind, ModifierKind::Fixed(_)) {
            fixed.insert(index);
        }
    }
    // As in `mul.wide` and `mma.sp`.
    let next = required.iter().copied().filter(|index| *index == name_length).collect();
    let with = |parts: &[&BTreeSet<usize>]| parts.iter().copied().chain([&name]).flatten().copied().collect();
    [
        with(&[]),
        with(&[&next]),
        with(&[&fixed]),
        with(&[&types]),
        with(&[&fixed, &types]),
        with(&[&spaces]),
        with(&[&required]),
        with(&[&fixed, &spaces]),
        with(&[&required, &spaces]),
    ]
}

/// Adds each way to write the modifiers of `group` that no rule forbids.
fn spell(draft: &mut Draft<'_>, group: &BTreeSet<usize>, aliases: &mut BTreeSet<String>) {
    let Some(&index) = group.iter().find(|index| draft.values[**index].is_none()) else {
        if !draft.breaks_a_rule() {
            aliases.insert(draft.mnemonic());
        }
        return;
    };
    for value in (1..).take(draft.choices[index].len()) {
        draft.values[index] = Some(value);
        spell(draft, group, aliases);
    }
    draft.values[index] = None;
}
