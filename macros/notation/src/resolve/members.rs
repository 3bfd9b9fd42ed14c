//! Expands a set into the spellings of its members.
//!
//! `outer` lists the sets that are being expanded. Their names are literal there, as in `.mode = { .mode }`.

use std::collections::HashSet;
use std::slice;

use super::distinct;
use super::misspelling::Verdict;
use super::scope::{Found, Scope};
use crate::MAX_MEMBERS;
use crate::diagnostic::Diagnostic;
use crate::read::{Element, Members, Set, Word, dotted, leading_words};
use crate::vocabulary::conventions;

const MAX_SET_DEPTH: usize = 8;

/// What one warning costs in the block's budget.
const WARNING_STEPS: usize = 32;

/// Stands in `outer` for a set without a name, such as `{.hi,.lo}`.
const UNNAMED: &str = "";

/// The made-up member of a set that has an error.
const INVALID: &str = ".invalid";

impl<'a> Scope<'a, '_> {
    /// Each member's spelling. An empty one stands for `none`, and a template has none.
    pub fn members(&mut self, set: &'a Set, outer: &[&str]) -> Vec<String> {
        let members = match &set.members {
            Members::Listed(members) if outer.len() < MAX_SET_DEPTH => members,
            Members::Template(_) if outer.is_empty() => return Vec::new(),
            Members::Invalid => return vec![INVALID.into()],
            Members::Listed(_) | Members::Template(_) => {
                self.diagnostics.add(set.location, format!("`{}` cannot be a member of another set here", set.name));
                return vec![INVALID.into()];
            }
        };
        let outer = [outer, &[set.name.as_str()]].concat();
        let mut all = Vec::new();
        let mut seen = HashSet::new();
        for member in members {
            if all.len() > MAX_MEMBERS || self.block.budget.is_spent() {
                break;
            }
            let count_before = all.len();
            let spellings = self.spellings_of_member(member, &outer);
            for spelling in &spellings {
                if seen.insert(spelling.clone()) {
                    all.push(spelling.clone());
                }
            }
            if all.len() == count_before
                && let Some(repeated) = spellings.first()
                && repeated != INVALID
                && self.block.budget.spend(WARNING_STEPS, set.location)
            {
                let repeated = if repeated.is_empty() { "none" } else { repeated };
                let warning = Diagnostic::warning(member[0].location(), format!("the set already has `{repeated}`"));
                self.diagnostics.push(warning.with_help("remove this member, or write the one that was meant"));
            }
        }
        if all.len() > MAX_MEMBERS {
            self.diagnostics.add(set.location, format!("`{}` expands to more than {MAX_MEMBERS} members", set.name));
            all.truncate(1);
        }
        all
    }

    fn spellings_of_member(&mut self, mut elements: &[Element], outer: &[&str]) -> Vec<String> {
        if let [Element::Word(word)] = elements
            && let Some(spelling) = self.plain_spelling(word)
        {
            return vec![spelling];
        }
        let mut all = vec![String::new()];
        while let [first, ..] = elements {
            let words = leading_words(elements);
            let endings = match first {
                Element::Word(_) if dotted(&words) == ".none" => vec![String::new()],
                Element::Word(_) => self.spellings_of_run(&words, outer),
                Element::Optional(run) => [vec![String::new()], self.spellings_of_run(run, outer)].concat(),
                Element::Choice(each) => self.spellings_of_each(each, outer),
            };
            all = self.product(&all, &endings);
            elements = &elements[words.len().max(1)..];
        }
        all
    }

    /// A shortcut for what nearly every member is: one word that stands for nothing but itself.
    fn plain_spelling(&self, word: &Word) -> Option<String> {
        let block = self.block;
        let text = word.text.as_str();
        let has_pieces = word.suffixes.is_some() || text.contains(':');
        if has_pieces || text == "none" || conventions::looks_like_nested_placeholder(text) {
            return None;
        }
        if block.sets.iter().any(|set| set.name.strip_prefix('.') == Some(text)) {
            return None;
        }
        block.budget.spend(4 + block.sets.len() / 16, word.location);
        Some([".", text].concat())
    }

    /// Every spelling of any one of the words.
    pub fn spellings_of_each(&mut self, words: &[Word], outer: &[&str]) -> Vec<String> {
        let mut all = Vec::new();
        for word in words {
            all.extend(self.spellings_of_run(slice::from_ref(word), outer));
        }
        all
    }

    /// Every spelling of the words together, where some may name other sets.
    fn spellings_of_run(&mut self, mut words: &[Word], outer: &[&str]) -> Vec<String> {
        let mut all = vec![String::new()];
        while let [first, rest @ ..] = words {
            let mut endings;
            if let Some(Found { set, length }) = self.find_longest(words, outer) {
                endings = self.members(set, if outer.is_empty() { &[UNNAMED] } else { outer });
                words = &words[length..];
            } else {
                endings = self.spellings_of_word(first, outer);
                words = rest;
            }
            let literal = format!(".{}", first.text);
            if endings == slice::from_ref(&literal)
                && conventions::looks_like_nested_placeholder(&first.text)
                && !outer.contains(&literal.as_str())
                && let Verdict::Means(set) = self.judge(first)
            {
                endings = self.members(set, &[outer, &[UNNAMED]].concat());
            }
            all = self.product(&all, &endings);
        }
        all
    }

    /// Every spelling of one word: with each suffix, and with each `::` set replaced.
    pub fn spellings_of_word(&mut self, word: &Word, outer: &[&str]) -> Vec<String> {
        let mut all = Vec::new();
        for suffix in word.suffixes.as_deref().unwrap_or(&[String::new()]) {
            if !self.block.budget.spend(1 + word.text.len() / 8, word.location) {
                break;
            }
            let text = format!("{}{suffix}", word.text);
            let mut pieces = text.split("::");
            let mut spellings = vec![format!(".{}", pieces.next().unwrap_or_default())];
            for piece in pieces {
                let endings = self.spellings_of_piece(word, piece, outer);
                spellings = self.product(&spellings, &endings);
            }
            all.extend(spellings);
        }
        distinct(all)
    }

    /// Every spelling of a piece of `word`, with the `::` before it.
    fn spellings_of_piece(&mut self, word: &Word, piece: &str, outer: &[&str]) -> Vec<String> {
        let name = format!("::{piece}");
        let set = self.find(&name);
        if outer.contains(&name.as_str()) {
            return vec![name];
        }
        if let Some(set) = set {
            let members = self.members(set, &[outer, &[UNNAMED]].concat());
            return members.iter().map(|member| member.replacen('.', "::", 1)).collect();
        }
        if conventions::looks_like_piece_placeholder(piece) {
            let message =
                format!("`{name}` is a placeholder, but the block has no set for it; add `{name} = {{ .. }};`");
            self.diagnostics.add(word.location, message);
        }
        vec![name]
    }

    /// Each beginning with each ending. It stops just past the limit on a set's members.
    fn product(&self, beginnings: &[String], endings: &[String]) -> Vec<String> {
        let mut all = Vec::new();
        for beginning in beginnings {
            for ending in endings {
                let steps = 2 + (beginning.len() + ending.len()) / 16;
                if all.len() > MAX_MEMBERS || !self.block.budget.spend(steps, self.form.opcode.location) {
                    return all;
                }
                all.push(format!("{beginning}{ending}"));
            }
        }
        all
    }
}
