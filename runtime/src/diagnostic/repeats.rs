//! Groups the diagnostics that have the same code and message, and counts the errors past the limit. `list.rs` calls
//! this.

use std::collections::hash_map::Entry;
use std::{fmt, mem};

use foldhash::{HashMap, HashSet};

use super::list::sort_by_start;
use super::{Code, Diagnostic, Severity};
use crate::limits::MAX_DIAGNOSTICS;

/// How many line numbers the note on a group lists.
const LISTED_LINES: usize = 5;

/// What the diagnostics of a group have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct GroupKey {
    severity: Severity,
    code: Code,
    message: String,
}

impl GroupKey {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self { severity: diagnostic.severity, code: diagnostic.code, message: diagnostic.message.clone() }
    }
}

/// The diagnostics of a group other than its first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Repeats {
    /// The lines of the first `LISTED_LINES` repeats.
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

/// The errors past a list's limit: a count for each group, and the first error of up to [`MAX_DIAGNOSTICS`] groups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Omitted {
    total: usize,
    counts: HashMap<GroupKey, usize>,
    firsts: Vec<Diagnostic>,
    /// The groups whose first error is in `firsts`, or has been drained.
    has_first: HashSet<GroupKey>,
}

impl Omitted {
    pub(super) fn count(&self) -> usize {
        self.total
    }

    pub(super) fn firsts_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.firsts
    }

    pub(super) fn would_keep(&self, diagnostic: &Diagnostic) -> bool {
        self.has_first.len() < MAX_DIAGNOSTICS && !self.has_first.contains(&GroupKey::of(diagnostic))
    }

    pub(super) fn push(&mut self, diagnostic: Diagnostic) {
        self.total += 1;
        // Past the limit, the parser's errors have no message, so they cannot be grouped.
        if !diagnostic.message.is_empty() {
            *self.counts.entry(GroupKey::of(&diagnostic)).or_default() += 1;
            self.keep_if_first(diagnostic);
        }
    }

    fn keep_if_first(&mut self, diagnostic: Diagnostic) {
        if self.has_first.len() < MAX_DIAGNOSTICS && self.has_first.insert(GroupKey::of(&diagnostic)) {
            self.firsts.push(diagnostic);
        }
    }

    pub(super) fn drain(&mut self) -> Self {
        let has_first = mem::take(&mut self.has_first);
        mem::replace(self, Self { has_first, ..Self::default() })
    }

    pub(super) fn append(&mut self, later: Self) {
        self.total += later.total;
        for (key, count) in later.counts {
            *self.counts.entry(key).or_default() += count;
        }
        for diagnostic in later.firsts {
            self.keep_if_first(diagnostic);
        }
    }
}

/// Returns the first diagnostic of each group with its repeats, and the omitted errors that are in no returned group.
pub(super) fn group(kept: &[Diagnostic], omitted: &Omitted) -> (Vec<Diagnostic>, Omitted) {
    let mut groups: Vec<Diagnostic> = Vec::new();
    let mut indices = HashMap::<GroupKey, usize>::default();
    for diagnostic in kept {
        match indices.entry(GroupKey::of(diagnostic)) {
            Entry::Vacant(entry) => {
                entry.insert(groups.len());
                groups.push(diagnostic.clone());
            }
            Entry::Occupied(entry) => {
                let repeats = groups[*entry.get()].repeats.get_or_insert_default();
                if repeats.lines.len() < LISTED_LINES && diagnostic.location.excerpt.is_some() {
                    repeats.lines.push(diagnostic.location.line);
                } else {
                    repeats.others += 1;
                }
            }
        }
    }
    let mut left = omitted.total;
    let kept_groups = groups.len();
    groups.extend(omitted.firsts.iter().filter(|diagnostic| !indices.contains_key(&GroupKey::of(diagnostic))).cloned());
    for (index, first) in groups.iter_mut().enumerate() {
        let Some(&count) = omitted.counts.get(&GroupKey::of(first)) else { continue };
        left -= count;
        let others = if index < kept_groups { count } else { count - 1 };
        if others > 0 {
            first.repeats.get_or_insert_default().others += others;
        }
    }
    sort_by_start(&mut groups);
    (groups, Omitted { total: left, ..Omitted::default() })
}
