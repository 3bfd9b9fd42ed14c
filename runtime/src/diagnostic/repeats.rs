//! Faults that say the same, counted as one.

use std::collections::hash_map::Entry;
use std::{fmt, mem};

use foldhash::{HashMap, HashSet};

use super::{Code, Diagnostic, Severity};
use crate::limits::MAX_DIAGNOSTICS;

const LISTED_LINES: usize = 5;

/// What the faults of a group have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Wording(Severity, Code, String);

impl Wording {
    fn of(fault: &Diagnostic) -> Self {
        Self(fault.severity, fault.code, fault.message.clone())
    }
}

/// The faults of a group after its first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Repeats {
    /// The lines of the first few.
    lines: Vec<u32>,
    others: usize,
}

impl Repeats {
    pub(super) fn count(&self) -> usize {
        self.lines.len() + self.others
    }
}

impl fmt::Display for Repeats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} times in all", 1 + self.count())?;
        let mut lines: Vec<_> = self.lines.iter().map(u32::to_string).collect();
        lines.dedup();
        if !lines.is_empty() {
            let plural = if lines.len() == 1 { "" } else { "s" };
            write!(f, "; again on line{plural} {}{}", lines.join(", "), if self.others > 0 { ", ..." } else { "" })?;
        }
        Ok(())
    }
}

/// The errors past the limit of a list: how many there are of each wording, and the first of some wordings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Omitted {
    total: usize,
    counts: HashMap<Wording, usize>,
    firsts: Vec<Diagnostic>,
    /// The wordings of `firsts`, and of those that have been handed over.
    has_first: HashSet<Wording>,
}

impl Omitted {
    pub(super) fn count(&self) -> usize {
        self.total
    }

    pub(super) fn firsts_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.firsts
    }

    pub(super) fn would_keep(&self, fault: &Diagnostic) -> bool {
        self.has_first.len() < MAX_DIAGNOSTICS && !self.has_first.contains(&Wording::of(fault))
    }

    pub(super) fn push(&mut self, fault: Diagnostic) {
        self.total += 1;
        // The parser does not explain what is past the limit.
        if !fault.message.is_empty() {
            *self.counts.entry(Wording::of(&fault)).or_default() += 1;
            self.keep_if_first(fault);
        }
    }

    fn keep_if_first(&mut self, fault: Diagnostic) {
        if self.has_first.len() < MAX_DIAGNOSTICS && self.has_first.insert(Wording::of(&fault)) {
            self.firsts.push(fault);
        }
    }

    pub(super) fn drain(&mut self) -> Self {
        let has_first = mem::take(&mut self.has_first);
        mem::replace(self, Self { has_first, ..Self::default() })
    }

    pub(super) fn append(&mut self, later: Self) {
        self.total += later.total;
        for (wording, count) in later.counts {
            *self.counts.entry(wording).or_default() += count;
        }
        for fault in later.firsts {
            self.keep_if_first(fault);
        }
    }
}

/// The first fault of each wording with its repeats, and the errors that belong to none of those.
pub(super) fn group(kept: &[Diagnostic], omitted: &Omitted) -> (Vec<Diagnostic>, Omitted) {
    let mut groups: Vec<Diagnostic> = Vec::new();
    let mut indices = HashMap::<Wording, usize>::default();
    for fault in kept {
        match indices.entry(Wording::of(fault)) {
            Entry::Vacant(entry) => {
                entry.insert(groups.len());
                groups.push(fault.clone());
            }
            Entry::Occupied(entry) => {
                let repeats = groups[*entry.get()].repeats.get_or_insert_default();
                if repeats.lines.len() < LISTED_LINES && fault.location.excerpt.is_some() {
                    repeats.lines.push(fault.location.line);
                } else {
                    repeats.others += 1;
                }
            }
        }
    }
    let mut left = omitted.total;
    let kept_groups = groups.len();
    groups.extend(omitted.firsts.iter().filter(|fault| !indices.contains_key(&Wording::of(fault))).cloned());
    for (index, first) in groups.iter_mut().enumerate() {
        let Some(&count) = omitted.counts.get(&Wording::of(first)) else { continue };
        left -= count;
        let others = if index < kept_groups { count } else { count - 1 };
        if others > 0 {
            first.repeats.get_or_insert_default().others += others;
        }
    }
    groups.sort_by_key(|fault| fault.location.span.start);
    (groups, Omitted { total: left, ..Omitted::default() })
}
