//! Finds what forbids a rename, before anything is changed: a clash with the new name, or unparsed text.

use crate::ast::{Invalid, Item, Name, Statement, Variable};
use crate::edit::{EditError, EditErrorKind};
use crate::table::InstructionSet;
use crate::text::{is_in_range, split_index};
use crate::visit::{self, Visit};

/// Visits the code in which a rename takes place, and keeps the first conflict.
pub(super) struct Conflicts<'a> {
    pub(super) old: &'a str,
    pub(super) new: &'a Name,
    /// `Some(N)` if the range `%r<N>` is renamed. Both names are then stems, such as `%r`.
    pub(super) range_count: Option<u32>,
    pub(super) first: Option<EditError>,
}

impl Conflicts<'_> {
    /// Unparsed text cannot be rewritten, and may declare any of its words. So it must have neither name.
    pub(super) fn check_unparsed(&mut self, invalid: &Invalid) {
        for word in invalid.possible_names() {
            for name in [self.old, self.new.as_str()] {
                // For the name `%r5`, the word may be the stem `%r` of a range, or the other spelling `%r05`.
                let may_mean_name =
                    split_index(name).is_some_and(|split| split.0 == word || Some(split) == split_index(word));
                if word == name || may_mean_name || is_in_range(word, name, self.range_count) {
                    let problem = "occurs in a statement that could not be parsed";
                    self.first
                        .get_or_insert_with(|| EditError::about(EditErrorKind::Unparsed, name, problem).at(invalid));
                }
            }
        }
    }

    fn report_taken(&mut self, name: &str) {
        self.first.get_or_insert_with(|| EditError::about(EditErrorKind::Conflict, name, "is already taken"));
    }
}

impl<'m, I: InstructionSet> Visit<'m, I> for Conflicts<'_> {
    fn visit_item(&mut self, item: &'m Item<I>) {
        match item {
            Item::Invalid(invalid) => self.check_unparsed(invalid),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_statement(&mut self, statement: &'m Statement<I>) {
        match statement {
            Statement::Invalid(invalid) => self.check_unparsed(invalid),
            _ => visit::visit_statement(self, statement),
        }
    }

    fn visit_name(&mut self, name: &Name) {
        if name == self.new || is_in_range(name, self.new, self.range_count) {
            self.report_taken(name);
        }
    }

    fn visit_variable(&mut self, variable: &'m Variable) {
        if variable.declares(self.new) {
            self.report_taken(self.new);
        }
        visit::visit_variable::<I, _>(self, variable);
    }
}
