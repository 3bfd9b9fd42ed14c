//! Lets a pasted form inherit the facts of the built-in form that it extends.
//!
//! A new release of the manual often adds one word to an existing instruction, and a user then pastes that page without
//! facts. Take `ld.global.L2::512B.b32`, where `.L2::512B` is new. A *sibling*, a known member of the same set, stands
//! in for the new word: `ld.global.L2::256B.b32`. The built-in form that matches this *stand-in* mnemonic has the
//! facts, and [`restate`] copies them to the pasted form.

mod restate;

use std::sync::{LazyLock, PoisonError, RwLock};

use foldhash::HashMap;
use restate::FactMapping;

use super::Mnemonic;
use crate::ast::Instruction;
use crate::table::{Catalog, Fields, Form, InstructionSet, Modifier, Presence, Syntax, Table, Values, split_words};
use crate::text::SpecId;

/// The most stand-ins that are tried for one mnemonic. A release adds few words at a time, so an early stand-in fits.
const MAX_STAND_INS: usize = 256;

/// A cache of [`inherit`], whose results depend only on the key and are leaked.
static INHERITED: LazyLock<RwLock<HashMap<PastedMnemonic, &'static Syntax>>> = LazyLock::new(RwLock::default);

/// One choice of modifiers for a pasted form in an instruction set.
#[derive(PartialEq, Eq, Hash)]
struct PastedMnemonic {
    /// The address of the instruction set's static table.
    table: usize,
    form: Form,
    modifiers: Values,
}

impl<I: InstructionSet> Instruction<I> {
    /// The table of the instruction's form, with any facts that it inherits.
    #[inline]
    #[doc(hidden)]
    pub fn facts(&self) -> &'static Syntax {
        self.facts_of(self.op.fields())
    }

    /// [`facts`](Self::facts), for a caller that already has the instruction's `fields`.
    #[inline]
    pub(crate) fn facts_of(&self, fields: Fields<'_>) -> &'static Syntax {
        let syntax = fields.syntax();
        if syntax.is_builtin { syntax } else { with_inherited_facts(I::TABLE, syntax, &fields.values()) }
    }
}

/// A copy of `syntax` with the facts that a statement with these modifiers inherits, or else `syntax` itself.
///
/// A form with an `operands(..)` fact of its own inherits nothing.
pub(crate) fn with_inherited_facts(table: &'static Table, syntax: &'static Syntax, values: &Values) -> &'static Syntax {
    if has_own_facts(syntax) {
        return syntax;
    }
    let mut mnemonic = Values::default();
    let length = syntax.mnemonic().len();
    mnemonic[..length].copy_from_slice(&values[..length]);
    let key = PastedMnemonic { table: std::ptr::from_ref(table).addr(), form: Form(syntax), modifiers: mnemonic };
    if let Some(known) = INHERITED.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
        return known;
    }
    let inherited = inherit(table, syntax, &mnemonic).unwrap_or(syntax);
    INHERITED.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(inherited)
}

/// Whether a built-in form takes these modifiers in the order of the pasted line.
pub(super) fn is_built_in_too(table: &'static Table, pasted: &'static Syntax, values: &Values) -> bool {
    let text = pasted.spell(values);
    let mnemonic = Mnemonic::of(&text);
    let builtins = builtins_before(table, pasted, mnemonic.opcode());
    !has_own_facts(pasted) && builtins.iter().any(|builtin| mnemonic.assign(builtin).is_some())
}

pub(super) fn has_own_facts(syntax: &Syntax) -> bool {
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
            let Some(found) = mnemonic.assign(builtin) else { continue };
            if let Some(mapping) = FactMapping::new(pasted, values, &stand_in, builtin, found.values) {
                return Some(mapping.syntax());
            }
        }
    }
    None
}

/// The built-in forms of `opcode` that precede `pasted` in its instruction set. A pasted form that comes before a
/// built-in one replaces it, and inherits nothing from it.
fn builtins_before(table: &'static Table, pasted: &'static Syntax, opcode: &str) -> Vec<&'static Syntax> {
    let mut forms = Vec::new();
    Catalog { table, spec: SpecId::default() }.for_each(Some(opcode), &mut |syntax, _| forms.push(syntax));
    let before = forms.into_iter().take_while(|syntax| !std::ptr::eq(*syntax, pasted));
    before.filter(|syntax| syntax.is_builtin).collect()
}

/// The stand-ins to try: first with each new word replaced or left out, and then with one known word replaced too.
///
/// The second step is for a word that the instruction already has, but that is new to its set.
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

/// The other known members of a set, the nearest first: the manual lists a new member beside similar ones.
fn siblings(set: &Modifier, value: u16, is_known: impl Fn(&str) -> bool) -> Vec<u16> {
    let others = (1..=set.words().len() as u16).filter(|other| *other != value && is_known(set.word(*other)));
    let mut siblings: Vec<_> = others.collect();
    siblings.sort_by_key(|sibling| sibling.abs_diff(value));
    siblings
}

/// Every combination of a member of `all` with one of the `replacements` for the modifier at `index`.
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
