//! Collects the names in text that has no scopes: debug sections, and items that could not be parsed.

use foldhash::HashSet;

use crate::ast::{Item, Module, SectionEntry, Variable};
use crate::text::ascii::is_in_word;
use crate::text::split_index;

/// The names that such text mentions. Each may mean a declaration in any function, so all declarations of it stay.
#[derive(Default)]
pub(super) struct Mentions {
    names: HashSet<String>,
    /// The stems of the numbered names: `%r` for `%r5`, which may be a member of a range.
    stems: HashSet<String>,
}

impl Mentions {
    pub(super) fn of<I>(module: &Module<I>) -> Self {
        let mut mentions = Self::default();
        for item in &module.items {
            match item {
                Item::Section(section) => section.entries.iter().for_each(|entry| mentions.add_entry(entry)),
                Item::MetadataSection(section) => section.labels().for_each(|label| mentions.add(label)),
                Item::Invalid(invalid) => invalid.possible_names().for_each(|name| mentions.add(name)),
                Item::Dwarf(line) => {
                    let is_in_name = |it: char| it == '%' || u8::try_from(it).is_ok_and(is_in_word);
                    line.text.split(|character| !is_in_name(character)).for_each(|word| mentions.add(word));
                }
                _ => {}
            }
        }
        mentions
    }

    pub(super) fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub(super) fn has_variable(&self, variable: &Variable) -> bool {
        if variable.count.is_some() { self.stems.contains(variable.name.as_str()) } else { self.has(&variable.name) }
    }

    fn add_entry(&mut self, entry: &SectionEntry) {
        match entry {
            SectionEntry::Address(_, name, _) => self.add(name),
            SectionEntry::Difference(_, labels) => {
                self.add(&labels.0);
                self.add(&labels.1);
            }
            SectionEntry::Label(_) | SectionEntry::Bytes(_) | SectionEntry::Integer(..) => {}
        }
    }

    fn add(&mut self, name: &str) {
        if !self.has(name) {
            self.names.insert(name.to_owned());
            self.stems.extend(split_index(name).map(|(stem, _)| stem.to_owned()));
        }
    }
}
