//! Writes the new name in the places that were found.

use std::ptr;

use foldhash::HashSet;

use crate::ast::{
    DebugName, Declaration, Dwarf, Item, MetadataSection, MetadataValue, Name, Quoted, Section, Variable,
};
use crate::table::InstructionSet;
use crate::text::{is_in_range, token_texts};
use crate::visit::{Names, Visit};
use crate::visit_mut::{self, VisitMut};

pub(super) struct Apply<'a> {
    pub(super) places: HashSet<*const Name>,
    pub(super) old: &'a str,
    pub(super) new: Name,
    /// The count, if `old` is a range's stem.
    pub(super) whole_range: Option<u32>,
    /// The range that the name leaves, and beside which it is declared.
    pub(super) range: Option<*const Name>,
    /// Whether debug information is changed too.
    pub(super) in_debug: bool,
}

impl Apply<'_> {
    /// The new name of the range's stem, or of one of its members.
    fn member(&self, name: &str) -> Name {
        Name::trusted(&format!("{}{}", self.new, &name[self.old.len()..]))
    }

    fn metadata(&self, section: &mut MetadataSection) {
        for value in section.nodes.iter_mut().flat_map(|node| &mut node.values) {
            if matches!(value, MetadataValue::Label(label) if label == self.old) {
                *value = MetadataValue::Label(Quoted(self.new.as_str().into()));
            }
        }
    }

    fn dwarf(&self, line: &mut Dwarf) {
        let uses: Vec<_> =
            token_texts(&line.text).filter(|(word, _)| *word == self.old).map(|(_, span)| span).collect();
        for span in uses.iter().rev() {
            line.text.replace_range(span.range(), &self.new);
        }
    }
}

impl<I: InstructionSet> VisitMut<I> for Apply<'_> {
    fn visit_item_mut(&mut self, item: &mut Item<I>) {
        match item {
            Item::Dwarf(line) if self.in_debug => self.dwarf(line),
            Item::MetadataSection(section) if self.in_debug => self.metadata(section),
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    fn visit_name_mut(&mut self, name: &mut Name) {
        if self.places.remove(&ptr::from_ref(name)) {
            *name = if self.whole_range.is_some() { self.member(name) } else { self.new.clone() };
        }
    }

    fn visit_declaration_mut(&mut self, declaration: &mut Declaration) {
        visit_mut::visit_declaration_mut::<I, _>(self, declaration);
        if let Some(range) = self.range
            && declaration.variables.iter().any(|it| ptr::eq(&it.name, range))
        {
            self.range = None;
            declaration.variables.push(Variable::new(self.new.clone()));
        }
    }

    fn visit_section_mut(&mut self, section: &mut Section) {
        if !self.in_debug {
            return;
        }
        let mut note = |name: &Name| {
            if name == self.old {
                self.places.insert(ptr::from_ref(name));
            }
        };
        Visit::<I>::visit_section(&mut Names(&mut note), section);
        visit_mut::visit_section_mut::<I, _>(self, section);
    }

    fn visit_debug_name_mut(&mut self, name: &mut DebugName) {
        if !self.in_debug {
            return;
        }
        if self.whole_range.is_none() && name == self.old {
            *name = self.new.clone().into();
        } else if self.whole_range.is_some() && is_in_range(name, self.old, self.whole_range) {
            *name = self.member(name).into();
        }
    }
}
