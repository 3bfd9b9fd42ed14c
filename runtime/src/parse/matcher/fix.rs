//! Finds the one-word changes that make an invalid mnemonic valid, and words them as advice.
//!
//! `explain/` and the checker take their advice from here, so every suggestion is known to match a form.

use std::cmp::Reverse;

use super::Mnemonic;
use super::modifiers::Word;
use crate::diagnostic::{one_of, quoted};
use crate::table::{Catalog, Environment, Header, Modifier, Presence, Syntax, Values, split_words};
use crate::vocabulary::targets::KnownHeaders;
use crate::vocabulary::{ScalarType, StateSpace, TypeClass};

/// Bounds the search among a spec's forms, which can have any number of words.
const MAX_TRIES: usize = 20_000;
/// The most alternatives that one piece of advice lists.
const MAX_ALTERNATIVES: usize = 2;

/// A change to a mnemonic. The numbers are indices of its words.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edit {
    Add(&'static str),
    Remove(usize),
    Replace(usize, &'static str),
    Swap(usize, usize),
}

impl Edit {
    /// The index of the word that the edit removes or replaces.
    pub(super) fn word(self) -> Option<usize> {
        match self {
            Self::Remove(at) | Self::Replace(at, _) => Some(at),
            Self::Add(_) | Self::Swap(..) => None,
        }
    }

    /// The word that the edit inserts.
    pub(super) fn new_word(self) -> Option<&'static str> {
        match self {
            Self::Add(word) | Self::Replace(_, word) => Some(word),
            Self::Remove(_) | Self::Swap(..) => None,
        }
    }
}

/// An edit, and the form that the mnemonic then fits.
#[derive(Clone, Copy)]
pub(crate) struct Fix {
    pub(crate) edit: Edit,
    pub(super) syntax: &'static Syntax,
    pub(super) values: Values,
}

impl Fix {
    /// The corrected mnemonic.
    pub(crate) fn spell(&self) -> String {
        self.syntax.spell(&self.values)
    }
}

/// Whether the instruction in `environment` breaks none of its form's rules under the newest header, as far as can be
/// told.
pub(super) fn obeys_rules(environment: Environment<'_>) -> bool {
    let known = KnownHeaders::built_in();
    let header =
        Header { version: Some(known.newest_version()), target: Some(known.newest_target()), ..Header::default() };
    let environment = Environment { header, ..environment };
    let mut rules = environment.syntax.rules.iter();
    rules.all(|rule| environment.applies(rule.when) != Some(true) || environment.holds(rule.then) != Some(false))
}

impl<'a> Mnemonic<'a> {
    /// The forms whose modifiers and rules this mnemonic fits unchanged.
    pub(crate) fn matching_forms(&self, catalog: Catalog) -> Vec<(&'static Syntax, Values)> {
        let mut matches = Vec::new();
        catalog.for_each(Some(self.opcode()), &mut |syntax, _| {
            matches.extend(self.valid_values(syntax).map(|values| (syntax, values)));
        });
        matches
    }

    fn valid_values(&self, syntax: &'static Syntax) -> Option<Values> {
        let values = self.assign(syntax)?.values;
        if obeys_rules(Environment::new(syntax, &values)) { Some(values) } else { None }
    }

    /// Every edit that makes the mnemonic fit the modifiers and rules of a form, once for each such form.
    pub(crate) fn fixes(&self, catalog: Catalog) -> Vec<Fix> {
        let mut fixes = Vec::new();
        let mut tries_left = MAX_TRIES;
        catalog.for_each(Some(self.opcode()), &mut |syntax, _| {
            for edit in self.edits_towards(syntax).into_iter().take(tries_left) {
                tries_left -= 1;
                fixes.extend(self.values_after(edit, syntax).map(|values| Fix { edit, syntax, values }));
            }
        });
        fixes
    }

    /// The edits that may make the mnemonic fit `syntax`. The many that plainly cannot are left out.
    fn edits_towards(&self, syntax: &Syntax) -> Vec<Edit> {
        let modifiers = &syntax.mnemonic()[1..];
        let is_unknown = |at: &usize| !modifiers.iter().any(|modifier| modifier.has_word(self.words[*at].text));
        let unknown_words: Vec<usize> = (1..self.words.len()).filter(is_unknown).collect();
        let is_lacking = |modifier: &&Modifier| {
            modifier.presence == Presence::Required && !self.words.iter().any(|word| modifier.has_word(word.text))
        };
        let lacking: Vec<&Modifier> = modifiers.iter().filter(is_lacking).collect();
        if unknown_words.len() > 1 || lacking.len() > 1 {
            return Vec::new();
        }
        let sources = if lacking.is_empty() { modifiers.iter().collect() } else { lacking };
        let choices = sources.into_iter().flat_map(Modifier::words);
        let new_words: Vec<_> = choices.flat_map(|choice| split_words(choice)).collect();

        let mut edits = Vec::new();
        let mut changeable = unknown_words;
        if changeable.is_empty() {
            changeable.extend(1..self.words.len());
            edits.extend(new_words.iter().map(|word| Edit::Add(word)));
            for (at, word) in self.words.iter().enumerate() {
                let competes = |other: &Word<'_>| other.text != word.text && other.is_ordered_with(word);
                edits.extend((0..at).filter(|other| competes(&self.words[*other])).map(|other| Edit::Swap(other, at)));
            }
        }
        for at in changeable {
            edits.push(Edit::Remove(at));
            let others = new_words.iter().filter(|word| **word != self.words[at].text);
            edits.extend(others.map(|word| Edit::Replace(at, word)));
        }
        edits
    }

    fn values_after(&self, edit: Edit, syntax: &'static Syntax) -> Option<Values> {
        let mut edited = self.edited(edit);
        if !matches!(edit, Edit::Add(_)) {
            return edited.valid_values(syntax);
        }
        edited.assign_with(syntax, false)?;
        // The new word moves forward until it stands where it may.
        for at in (1..edited.words.len()).rev() {
            if let Some(values) = edited.valid_values(syntax) {
                return Some(values);
            }
            edited.words.swap(at - 1, at);
        }
        None
    }

    pub(crate) fn edited(&self, edit: Edit) -> Self {
        let mut words = self.words.clone();
        match edit {
            Edit::Add(word) => words.push(Word::inserted(word)),
            Edit::Remove(at) => drop(words.remove(at)),
            Edit::Replace(at, word) => words[at] = Word::inserted(word),
            Edit::Swap(one, other) => words.swap(one, other),
        }
        Self { unspaced_words: words.len(), words }
    }

    /// The `fixes` that the author most likely meant, with each edit once.
    pub(crate) fn likeliest(&self, fixes: &[Fix], catalog: Catalog) -> Vec<Fix> {
        let has = |edit: Edit| fixes.iter().any(|fix| fix.edit == edit);
        if let Some(swap) = fixes.iter().find(|fix| matches!(fix.edit, Edit::Swap(..))) {
            return vec![*swap];
        }
        let mut kept: Vec<Fix> = Vec::new();
        for fix in fixes {
            if !kept.iter().any(|earlier| earlier.edit == fix.edit) {
                kept.push(*fix);
            }
        }
        for (at, word) in self.words.iter().enumerate() {
            let replacements = |fixes: &[Fix]| -> Vec<&'static str> {
                fixes.iter().filter(|it| it.edit.word() == Some(at)).filter_map(|it| it.edit.new_word()).collect()
            };
            let mut likely = replacements(&kept);
            if likely.is_empty() {
                continue;
            }
            // Replacing a word with an unrelated one is poor advice if removing the old word, or adding the new word,
            // is a fix by itself.
            let alternatives = alternatives_to(word.text, catalog);
            let is_related = |new: &str| alternatives.contains(&new) || differ_in_digits(word.text, new);
            likely.retain(|new| is_related(new) || !(has(Edit::Remove(at)) || has(Edit::Add(new))));
            let likely = nearest_types(word.text, likely);
            kept.retain(|fix| !matches!(fix.edit, Edit::Replace(other, new) if other == at && !likely.contains(&new)));
        }
        if !kept.iter().all(|fix| self.changes_meaning(fix.edit)) {
            kept.retain(|fix| !self.changes_meaning(fix.edit));
        }
        kept
    }

    /// The type that `edit` removes and the one that it puts in, if it replaces a type with another.
    pub(crate) fn replaced_types(&self, edit: Edit) -> Option<(ScalarType, ScalarType)> {
        ScalarType::from_word(self.words[edit.word()?].text).zip(ScalarType::from_word(edit.new_word()?))
    }

    /// Whether `edit` changes what the operands mean: another width or number format, or generic addresses.
    pub(super) fn changes_meaning(&self, edit: Edit) -> bool {
        let old = edit.word().map(|at| self.words[at].text);
        match (old.and_then(ScalarType::from_word), edit.new_word().and_then(ScalarType::from_word)) {
            (Some(old), Some(new)) => {
                let is_untyped = old.class() == TypeClass::Bits || new.class() == TypeClass::Bits;
                old.bits() != new.bits() || ((old.is_float() || new.is_float()) && !is_untyped)
            }
            (None, None) => matches!(edit, Edit::Remove(_)) && old.and_then(StateSpace::of_modifier).is_some(),
            _ => true,
        }
    }

    /// Words the `fixes` as advice. The edits of the word at `focus` come first.
    pub(crate) fn advice(&self, fixes: &[Fix], focus: Option<usize>) -> Option<String> {
        let mut places: Vec<Option<usize>> = fixes.iter().map(|fix| fix.edit.word()).collect();
        places.sort_by_key(|at| (*at != focus, at.is_some(), Reverse(*at)));
        places.dedup();
        let phrases: Vec<_> = places.iter().take(MAX_ALTERNATIVES).map(|at| self.phrase(fixes, *at)).collect();
        match fixes {
            [] => None,
            [only] => Some(format!("{}: `{}`", phrases[0], only.spell())),
            _ => Some(phrases.join(", or ")),
        }
    }

    fn phrase(&self, fixes: &[Fix], at: Option<usize>) -> String {
        let edits: Vec<Edit> = fixes.iter().map(|fix| fix.edit).filter(|edit| edit.word() == at).collect();
        let new_words: Vec<_> = edits.iter().filter_map(|edit| edit.new_word()).collect();
        let Some(at) = at else {
            return match edits[0] {
                Edit::Swap(one, other) => format!("swap `{}` and `{}`", self.words[one].text, self.words[other].text),
                _ => format!("add {}", one_of(&new_words)),
            };
        };
        let word = self.mention(at);
        if new_words.is_empty() {
            format!("remove {word}")
        } else if edits.contains(&Edit::Remove(at)) {
            format!("remove {word} or replace it with {}", one_of(&new_words))
        } else {
            format!("replace {word} with {}", one_of(&new_words))
        }
    }

    /// How advice refers to the word `at`: "`.f32`", or "the second `.f32`".
    fn mention(&self, at: usize) -> String {
        let text = self.words[at].text;
        let count = |words: &[Word<'_>]| words.iter().filter(|word| word.text == text).count();
        let place = match (count(&self.words[..at]), count(&self.words[at + 1..])) {
            (0, 0) => "",
            (0, _) => "the first ",
            (1, _) => "the second ",
            (_, 0) => "the last ",
            _ => "the third ",
        };
        format!("{place}{}", quoted(text))
    }
}

/// The words that share a set with `word` in any instruction, such as `.rz` for `.rn`. Empty if no instruction has
/// `word`.
pub(super) fn alternatives_to(word: &str, catalog: Catalog) -> Vec<&'static str> {
    let mut alternatives = Vec::new();
    catalog.for_each(None, &mut |syntax, _| {
        for modifier in syntax.mnemonic().iter().filter(|modifier| modifier.words().contains(&word)) {
            alternatives.extend(modifier.words());
        }
    });
    alternatives
}

/// Whether two words differ only in their digits, as `.v2` and `.v4` do.
pub(super) fn differ_in_digits(one: &str, other: &str) -> bool {
    let is_letter = |byte: &u8| !byte.is_ascii_digit();
    one.bytes().filter(is_letter).eq(other.bytes().filter(is_letter))
}

/// If `word` is a type, the `choices` that are nearest to it: the untyped bits of its width, or else any type of its
/// width, or else the nearest width of its kind.
fn nearest_types(word: &str, choices: Vec<&'static str>) -> Vec<&'static str> {
    let Some(written) = ScalarType::from_word(word) else { return choices };
    let distance = |choice: &str| match ScalarType::from_word(choice) {
        Some(ty) if ty.bits() == written.bits() && ty.class() == TypeClass::Bits => (0, 0),
        // Packed types come after plain ones.
        Some(ty) if ty.bits() == written.bits() => (1, u32::from(choice.contains('x'))),
        Some(ty) if differ_in_digits(word, choice) => (2, ty.bits().abs_diff(written.bits())),
        _ => (3, 0),
    };
    let least = choices.iter().map(|choice| distance(choice)).min();
    choices.into_iter().filter(|choice| Some(distance(choice)) == least).collect()
}
