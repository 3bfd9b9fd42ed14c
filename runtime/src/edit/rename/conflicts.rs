//! Finds what forbids a rename, before anything is changed.

use super::RenameError;
use crate::ast::{Invalid, Item, Name, Statement, TargetList, Variable};
use crate::table::InstructionSet;
use crate::text::{is_in_range, split_index};
use crate::visit::{self, Visit};

pub(super) struct Conflicts<'a> {
    pub(super) old: &'a str,
    pub(super) new: &'a Name,
    pub(super) whole_range: Option<u32>,
    pub(super) found: Option<RenameError>,
}

impl Conflicts<'_> {
    pub(super) fn unparsed(&mut self, invalid: &Invalid) {
        for word in invalid.possible_names() {
            for name in [self.old, self.new.as_str()] {
                // The word may be a member of the renamed range, the stem of a range that has the name, or `%r05`.
                let is_alike =
                    split_index(name).is_some_and(|split| split.0 == word || Some(split) == split_index(word));
                if word == name || is_alike || is_in_range(word, name, self.whole_range) {
                    self.found = Some(RenameError::Unparsed(name.into()));
                }
            }
        }
    }
}

impl<'m, I: InstructionSet> Visit<'m, I> for Conflicts<'_> {
    fn visit_item(&mut self, item: &'m Item<I>) {
        match item {
            Item::Invalid(invalid) => self.unparsed(invalid),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_statement(&mut self, statement: &'m Statement<I>) {
        match statement {
            Statement::Invalid(invalid) => self.unparsed(invalid),
            _ => visit::visit_statement(self, statement),
        }
    }

    fn visit_name(&mut self, name: &Name) {
        if name == self.new || is_in_range(name, self.new, self.whole_range) {
            self.found = Some(RenameError::Taken(name.to_string()));
        }
    }

    fn visit_variable(&mut self, variable: &'m Variable) {
        if variable.declares(self.new) {
            self.found = Some(RenameError::Taken(self.new.to_string()));
        }
        visit::visit_variable::<I, _>(self, variable);
    }

    fn visit_target_list(&mut self, list: &'m TargetList) {
        for range in list.targets.iter().filter(|target| target.count.is_some()) {
            if is_in_range(self.old, &range.name, range.count) {
                self.found = Some(RenameError::Listed(self.old.into()));
            }
        }
        visit::visit_target_list::<I, _>(self, list);
    }
}
