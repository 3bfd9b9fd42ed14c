//! Decides whether a word that names no set is a literal modifier or a misspelt placeholder, and reports the latter.
//! It also warns of a misspelt member in a set of types.

use std::collections::HashSet;

use super::scope::{Scope, listing};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::read::{Block, Element, Members, Set, Word};
use crate::vocabulary::{self, ScalarType, conventions};

/// From this length on, a word that is one edit away from a set's name is taken for a misspelling.
const UNMISTAKABLE_LENGTH: usize = 12;

/// An index of a block's words, for telling a misspelling from a literal word.
pub struct Spellings {
    /// The members of all sets.
    members: HashSet<String>,
    /// For each set, whether its name stands in some form.
    is_mentioned: Vec<bool>,
}

impl Spellings {
    pub fn of(block: &Block) -> Self {
        let is_mentioned = |set: &Set| block.forms.iter().any(|form| form.line.contains(&set.name));
        Self {
            members: block.sets.iter().flat_map(listing).collect(),
            is_mentioned: block.sets.iter().map(is_mentioned).collect(),
        }
    }
}

/// What a word is, if no set has its name.
pub enum Verdict<'a> {
    Literal,
    /// A misspelling that can only mean this set. A warning is reported.
    Means(&'a Set),
    /// A placeholder without a set. An error is reported.
    Invalid,
}

impl<'a> Scope<'a, '_> {
    pub fn judge(&mut self, word: &Word) -> Verdict<'a> {
        let name = format!(".{}", word.text);
        let opcode = &self.form.opcode.value;
        let is_placeholder = conventions::looks_like_placeholder(&word.text, opcode);
        let Some((similar, is_mentioned)) = self.similar_set(&name, word) else {
            if !is_placeholder {
                return Verdict::Literal;
            }
            let message = format!("`{name}` is a placeholder, but the block has no set for it");
            let help = format!(
                "add `{name} = {{ .. }};` with its members, or `{name} = {{ {name} }};` if it is a modifier itself"
            );
            self.diagnostics.push(Diagnostic::error(word.location, message).with_help(help));
            return Verdict::Invalid;
        };
        // This also keeps it from being reported as unused.
        let similar = self.find(&similar.name).unwrap_or(similar);
        let other = &similar.name;
        let is_other_placeholder = conventions::looks_like_placeholder(other.trim_start_matches('.'), opcode);

        let is_slip = lacks_type(&name, similar) || (!is_mentioned && name.len() >= UNMISTAKABLE_LENGTH);
        if is_slip && is_other_placeholder && !is_placeholder {
            let warning = Diagnostic::warning(word.location, format!("`{name}` has no set, and is read as `{other}`"));
            let help = format!("write `{other}`, or add `{name} = {{ {name} }};` if it is a modifier itself");
            self.diagnostics.push(warning.with_help(help));
            return Verdict::Means(similar);
        }
        self.diagnostics.push(if is_placeholder && !is_other_placeholder && !is_mentioned {
            Diagnostic::error(similar.location, format!("no form uses `{other}`, and `{name}` has no set"))
                .with_help(format!("did you mean `{name}` here?"))
        } else {
            Diagnostic::error(word.location, format!("`{name}` has no set"))
                .with_help(format!("did you mean `{other}`?"))
        });
        Verdict::Invalid
    }

    /// A set whose name is nearly `name`, and whether some form mentions it.
    fn similar_set(&self, name: &str, word: &Word) -> Option<(&'a Set, bool)> {
        let block = self.block;
        if self.spellings.members.contains(name) || block.vocabulary.is_type(name) || vocabulary::is_space(&word.text) {
            return None;
        }
        for (set, &is_mentioned) in block.sets.iter().zip(&self.spellings.is_mentioned) {
            let tolerance = if is_mentioned { name.len() / 10 } else { name.len() / 4 }.min(2);
            let is_near = tolerance > 0
                && set.name.len().abs_diff(name.len()) <= tolerance
                && block.budget.spend(name.len().saturating_mul(name.len()) / 16, word.location)
                && strsim::osa_distance(&set.name, name) <= tolerance;
            if is_near || lacks_type(name, set) {
                return Some((set, is_mentioned));
            }
        }
        None
    }
}

/// As in `cvt`, where `.fp16x2` stands for `.fp16x2type`.
fn lacks_type(name: &str, set: &Set) -> bool {
    set.name.strip_suffix("type") == Some(name) && name.ends_with(|last: char| last.is_ascii_digit())
}

/// Warns of a member such as `.f46` in a set of types: it is not a type, but one edit away from one.
pub fn report_near_types(block: &Block, diagnostics: &mut Diagnostics) {
    let mut reported = HashSet::new();
    for set in &block.sets {
        let Members::Listed(members) = &set.members else { continue };
        let words =
            members.iter().filter_map(|member| if let [Element::Word(word)] = &member[..] { Some(word) } else { None });
        let (types, others): (Vec<_>, Vec<_>) = words.partition(|word| block.vocabulary.is_type(&word.text));
        // `{ .b0, .b1, .b2, .b3 }` numbers bytes or buffers, although `.b1` and `.b2` are types too.
        let is_numbering = types.iter().chain(&others).all(|word| word.text.len() <= 2);
        if types.len() < others.len() || is_numbering {
            continue;
        }
        for word in others {
            let name = format!(".{}", word.text);
            if !block.budget.spend(ScalarType::ALL.len() + name.len(), word.location) {
                return;
            }
            let is_near = |ty: &&str| ty.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(ty, &name) == 1;
            let is_listed = |ty: &&str| types.iter().any(|word| word.text == ty[1..]);
            // A type with the same characters is the likeliest, and then one that the set lacks.
            let rank = |ty: &&str| (!name.chars().all(|character| ty.contains(character)), is_listed(ty));
            let Some(near) = ScalarType::WORDS.iter().copied().filter(is_near).min_by_key(rank) else { continue };
            if block.sets.iter().all(|other| other.name != name) && reported.insert(word.location.start) {
                let help = format!("did you mean `{near}`? Declare a new type with `#![type({name}, WIDTH, CLASS)]`");
                diagnostics.push(Diagnostic::warning(word.location, format!("`{name}` is not a type")).with_help(help));
            }
        }
    }
}
