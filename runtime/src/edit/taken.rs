//! The names that are taken, and new ones beside them.

use foldhash::{HashMap, HashSet};

use crate::ast::{DebugName, Invalid, Item, Name, SpecialRegister, Statement, TargetList, Variable};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::{self, Visit};

/// Every name of the nodes that it has visited, with the members of ranges and the words of unparsed text.
#[derive(Default)]
pub(super) struct TakenNames {
    names: HashSet<Name>,
    /// `%r`, if there is a `%r5`.
    numbered_stems: HashSet<Name>,
    /// `%r`, if there is or may be a `%r<8>`.
    range_stems: HashSet<Name>,
    /// For each wish, how many numbers were tried, so that a new name costs no more than the first.
    tried: HashMap<Name, u64>,
}

impl TakenNames {
    pub(super) fn add(&mut self, name: &str, is_range: bool) {
        if is_range {
            self.range_stems.insert(Name::trusted(name));
        }
        if self.names.contains(name) {
            return;
        }
        self.names.insert(Name::trusted(name));
        if let Some((stem, _)) = split_index(name) {
            self.numbered_stems.insert(Name::trusted(stem));
        }
    }

    pub(super) fn add_unparsed(&mut self, invalid: &Invalid) {
        for name in invalid.possible_names() {
            self.add(name, true);
        }
    }

    /// Whether declaring `name`, or a range with this stem, could clash with a name here or hide it.
    pub(super) fn has(&self, name: &str, is_range: bool) -> bool {
        self.names.contains(name)
            || (is_range && self.numbered_stems.contains(name))
            || split_index(name).is_some_and(|(stem, _)| self.range_stems.contains(stem))
    }

    /// Takes `wish`, or else `wish_1` or a later one. It is none of the `others` either.
    pub(super) fn take(&mut self, wish: &Name, is_range: bool, others: &[&Self]) -> Name {
        let mut tried = self.tried.get(wish).copied().unwrap_or(0);
        loop {
            let is_taken = |name: &str| self.has(name, is_range) || others.iter().any(|it| it.has(name, is_range));
            let mut name = if tried == 0 { wish.to_string() } else { format!("{wish}_{tried}") };
            // A stem cannot end in a digit, and a range `wish_<N>` may have every number.
            let has_range = |names: &Self| names.range_stems.contains(&*format!("{wish}_"));
            if tried > 0 && (is_range || has_range(self) || others.iter().any(|it| has_range(it))) {
                name.push('_');
            }
            tried += 1;
            let count = if is_range { Some(u32::MAX) } else { None };
            if !is_taken(&name) && SpecialRegister::declared_by(&name, count).is_empty() {
                self.tried.insert(wish.clone(), tried);
                self.add(&name, is_range);
                return Name::trusted(&name);
            }
        }
    }
}

impl<'t, I: InstructionSet> Visit<'t, I> for TakenNames {
    fn visit_item(&mut self, item: &'t Item<I>) {
        match item {
            Item::Invalid(invalid) => self.add_unparsed(invalid),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_statement(&mut self, statement: &'t Statement<I>) {
        match statement {
            Statement::Invalid(invalid) => self.add_unparsed(invalid),
            _ => visit::visit_statement(self, statement),
        }
    }

    fn visit_variable(&mut self, variable: &'t Variable) {
        self.add(&variable.name, variable.count.is_some());
        visit::visit_variable::<I, _>(self, variable);
    }

    fn visit_target_list(&mut self, list: &'t TargetList) {
        self.add(&list.name, false);
        for target in &list.targets {
            self.add(&target.name, target.count.is_some());
        }
    }

    fn visit_name(&mut self, name: &'t Name) {
        self.add(name, false);
    }

    fn visit_debug_name(&mut self, name: &'t DebugName) {
        self.add(name, false);
    }
}
