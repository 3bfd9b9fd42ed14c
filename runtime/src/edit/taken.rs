//! [`TakenNames`], the allocator from which every edit gets its new names.

use foldhash::{HashMap, HashSet};

use crate::ast::{DebugName, Invalid, Item, Name, SpecialRegister, Statement, TargetList, Variable};
use crate::table::InstructionSet;
use crate::text::split_index;
use crate::visit::{self, Visit};

/// A set of names in use, which hands out names that clash with none of them.
///
/// Fill it by visiting nodes. It then has every name that the nodes declare or use, the members of their ranges (`%r5`
/// for `%r<8>`), and every word of unparsed text. A name that it hands out joins the set.
#[derive(Default)]
pub(super) struct TakenNames {
    /// Names that do not start with this prefix are not recorded.
    prefix: &'static str,
    names: HashSet<Name>,
    /// Has `%r` if there is a name such as `%r5`.
    numbered_stems: HashSet<Name>,
    /// Has `%r` if there is, or may be, a range such as `%r<8>`.
    range_stems: HashSet<Name>,
    /// For each wished name, the next number to try, so that taking many names costs linear time.
    next_numbers: HashMap<Name, u64>,
}

impl TakenNames {
    /// An empty set that records only names with this prefix, which is faster to fill.
    pub(super) fn with_prefix(prefix: &'static str) -> Self {
        Self { prefix, ..Self::default() }
    }

    /// Records `name`, or with `is_range` the range that has this stem.
    pub(super) fn add(&mut self, name: &str, is_range: bool) {
        if !name.starts_with(self.prefix) {
            return;
        }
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

    /// Records each word of unparsed text, since any of them may be a name or the stem of a range.
    pub(super) fn add_unparsed(&mut self, invalid: &Invalid) {
        for name in invalid.possible_names() {
            self.add(name, true);
        }
    }

    /// Whether declaring `name`, or with `is_range` a range with this stem, could clash with a taken name or hide one.
    pub(super) fn has(&self, name: &str, is_range: bool) -> bool {
        self.names.contains(name)
            || (is_range && self.numbered_stems.contains(name))
            || split_index(name).is_some_and(|(stem, _)| self.range_stems.contains(stem))
    }

    /// Takes the first free name of `wish`, `wish_1`, `wish_2` and so on.
    pub(super) fn take(&mut self, wish: &str, is_range: bool) -> Name {
        self.take_avoiding(wish, is_range, &Self::default())
    }

    /// As [`take`](Self::take), for a name that must be free in `other` too.
    pub(super) fn take_avoiding(&mut self, wish: &str, is_range: bool, other: &Self) -> Name {
        // A stem cannot end in a digit, and a range `wish_<N>` may have every number. `wish_1_` avoids both.
        let stem = format!("{wish}_");
        let needs_suffix = is_range || self.range_stems.contains(&*stem) || other.range_stems.contains(&*stem);
        let suffix = if needs_suffix { "_" } else { "" };
        let mut number = self.next_numbers.get(wish).copied().unwrap_or(0);
        loop {
            let name = if number == 0 { wish.to_owned() } else { format!("{stem}{number}{suffix}") };
            number += 1;
            let is_special = !SpecialRegister::declared_by(&name, is_range.then_some(u32::MAX)).is_empty();
            if !is_special && !self.has(&name, is_range) && !other.has(&name, is_range) {
                self.next_numbers.insert(Name::trusted(wish), number);
                self.add(&name, is_range);
                return Name::trusted(&name);
            }
        }
    }

    /// The name that consists of the set's prefix and `number`, unless that name is taken.
    pub(super) fn numbered(&self, number: u64) -> Option<Name> {
        // A range with the prefix as its stem may have every number.
        let mut stem = self.prefix.to_owned();
        while self.range_stems.contains(&*stem) {
            stem.push('_');
        }
        Some(Name::trusted(&format!("{stem}{number}"))).filter(|name| !self.has(name, false))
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
