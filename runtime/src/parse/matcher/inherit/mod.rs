//! Gives a page that is pasted again the facts of the built-in one.
//!
//! For `ld.global.L2::512B.b32`, a sibling of the new word stands in for it: `ld.global.L2::256B.b32`. The built-in form
//! which that fits has the facts, and they are then restated for the pasted form's own modifiers and operands.

mod restate;

use std::sync::{LazyLock, PoisonError, RwLock};

use foldhash::HashMap;
use restate::Restatement;

use super::Mnemonic;
use crate::ast::Instruction;
use crate::table::{Catalog, Fields, InstructionSet, Modifier, Presence, Syntax, Table, Values, split_words};
use crate::text::SpecId;

/// How many mnemonics are tried for one. A page gains few words at a time, so the first few nearly always do.
const MAX_STAND_INS: usize = 256;

/// By the addresses of the instruction set and of the form, and by the modifiers.
type Inherited = HashMap<(usize, usize, Values), &'static Syntax>;

static INHERITED: LazyLock<RwLock<Inherited>> = LazyLock::new(RwLock::default);

impl<I: InstructionSet> Instruction<I> {
    /// Its form, with the facts that it inherits.
    #[inline]
    pub(crate) fn facts(&self) -> &'static Syntax {
        self.facts_of(self.op.fields())
    }

    /// The same, for a caller that has its `fields` at hand.
    #[inline]
    pub(crate) fn facts_of(&self, fields: &dyn Fields) -> &'static Syntax {
        let syntax = fields.syntax();
        if syntax.is_builtin { syntax } else { with_inherited_facts(I::TABLE, syntax, &fields.values()) }
    }
}

/// A copy of `syntax` with the facts that a statement with these modifiers inherits, or else `syntax` itself.
///
/// A form that declares an operand speaks for itself, and inherits nothing.
pub(crate) fn with_inherited_facts(table: &'static Table, syntax: &'static Syntax, values: &Values) -> &'static Syntax {
    if speaks_for_itself(syntax) {
        return syntax;
    }
    let mut mnemonic = Values::default();
    let length = syntax.mnemonic().len();
    mnemonic[..length].copy_from_slice(&values[..length]);
    let key = (std::ptr::from_ref(table).addr(), std::ptr::from_ref(syntax).addr(), mnemonic);
    if let Some(known) = INHERITED.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return known;
    }
    let inherited = inherit(table, syntax, &mnemonic).unwrap_or(syntax);
    INHERITED.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(inherited)
}

/// Whether a built-in form takes these modifiers in the order of the pasted line. They are then nothing new.
pub(super) fn is_built_in_too(table: &'static Table, pasted: &'static Syntax, values: &Values) -> bool {
    let text = pasted.spell(values);
    let mnemonic = Mnemonic::of(&text);
    let builtins = builtins_before(table, pasted, mnemonic.opcode());
    !speaks_for_itself(pasted) && builtins.iter().any(|builtin| mnemonic.assign(builtin).is_some())
}

fn speaks_for_itself(syntax: &Syntax) -> bool {
    syntax.is_builtin || syntax.operands.iter().any(|slot| !slot.declarations.is_empty())
}

fn inherit(table: &'static Table, pasted: &'static Syntax, values: &Values) -> Option<&'static Syntax> {
    let builtins = builtins_before(table, pasted, pasted.modifiers[0].word(values[0]));
    if builtins.is_empty() {
        return None;
    }
    for stand_in in stand_ins(pasted, values, &builtins) {
        let text = pasted.spell(&stand_in);
        let mnemonic = Mnemonic::of(&text);
        for builtin in &builtins {
            let Some(reading) = mnemonic.assign(builtin) else { continue };
            if let Some(restatement) = Restatement::new(pasted, values, &stand_in, builtin, reading.values) {
                return Some(restatement.syntax());
            }
        }
    }
    None
}

/// A form that comes before the built-in ones in its set is meant to replace them.
fn builtins_before(table: &'static Table, pasted: &'static Syntax, opcode: &str) -> Vec<&'static Syntax> {
    let mut forms = Vec::new();
    Catalog { table, spec: SpecId::default() }.for_each(Some(opcode), &mut |syntax, _| forms.push(syntax));
    let before = forms.into_iter().take_while(|syntax| !std::ptr::eq(*syntax, pasted));
    before.filter(|syntax| syntax.is_builtin).collect()
}

/// The modifiers with each new word replaced or left out, and then with one old word replaced too.
///
/// An old word can be new to its set.
fn stand_ins(pasted: &Syntax, values: &Values, builtins: &[&Syntax]) -> Vec<Values> {
    let is_known = |choice: &str| {
        let modifiers = || builtins.iter().flat_map(|builtin| builtin.mnemonic());
        split_words(choice).all(|word| modifiers().any(|modifier| modifier.has_word(word)))
    };
    let written = || pasted.mnemonic().iter().enumerate().filter(|(index, _)| values[*index] != 0);
    let mut all = vec![*values];
    for (index, modifier) in written().filter(|(index, modifier)| !is_known(modifier.word(values[*index]))) {
        let mut replacements = siblings(modifier, values[index], is_known);
        if modifier.presence != Presence::Required {
            replacements.push(0);
        }
        all = replaced(&all, index, &replacements);
    }
    let without_new_words = all.clone();
    for (index, modifier) in written().skip(1).filter(|(index, modifier)| is_known(modifier.word(values[*index]))) {
        all.extend(replaced(&without_new_words, index, &siblings(modifier, values[index], is_known)));
    }
    all.truncate(MAX_STAND_INS);
    all
}

/// The other known members of a set, the nearest first: the manual lists a new member beside its like.
fn siblings(set: &Modifier, value: u16, is_known: impl Fn(&str) -> bool) -> Vec<u16> {
    let others = (1..=set.words().len() as u16).filter(|other| *other != value && is_known(set.word(*other)));
    let mut siblings: Vec<_> = others.collect();
    siblings.sort_by_key(|sibling| sibling.abs_diff(value));
    siblings
}

/// Each of `all` with each of the `replacements` for the modifier at `index`.
fn replaced(all: &[Values], index: usize, replacements: &[u16]) -> Vec<Values> {
    let each = all.iter().flat_map(|values| {
        replacements.iter().map(move |replacement| {
            let mut values = *values;
            values[index] = *replacement;
            values
        })
    });
    each.take(MAX_STAND_INS).collect()
}
