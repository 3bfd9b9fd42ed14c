//! Prints the entries of a module or block over the text of the original entries, like applying a diff: each entry is
//! kept, edited, inserted or removed.

use std::ops::Range;

use super::{Entry, Printer};
use crate::table::InstructionSet;
use crate::text::Spanned;

/// How an entry relates to the original entries of its list.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// The entry equals the original at this index.
    Unchanged(usize),
    Edited(usize),
    /// The entry is an edited copy of an original that is also there unchanged.
    Copied,
    /// The entry is new, or was moved here from another list.
    Elsewhere,
}

impl Origin {
    fn index(self) -> Option<usize> {
        match self {
            Self::Unchanged(index) | Self::Edited(index) => Some(index),
            Self::Copied | Self::Elsewhere => None,
        }
    }
}

impl<I: InstructionSet> Printer<'_, I> {
    /// Prints `new` over the text in `range`, which holds `old` and the gaps between those.
    ///
    /// The gaps stay where they are, so no comment is lost. So does the longest subsequence of entries that kept their
    /// order.
    pub(super) fn list(&mut self, new: &[Entry<'_, I>], old: &[Entry<'_, I>], range: Range<usize>, indent: &str) {
        let origins = self.origins(new, old);
        let mut stays = longest_ascending(&origins);
        stays.push((new.len(), old.len()));
        let mut cursor = range.start;
        let mut next_new = 0;
        let mut next_old = 0;
        for (index, origin) in stays {
            let removed = &old[next_old..origin];
            let end = old.get(origin).map_or(range.end, |entry| entry.span().range().start);
            if index > next_new {
                // New entries go after the comment that ends the previous entry's line. At the start of a module, they
                // go just before the first item.
                let gap_end = removed.first().map_or(end, |entry| entry.span().range().start);
                let starts_module = cursor == range.start && indent.is_empty();
                let split = if starts_module { gap_end } else { self.out.end_of_line_comments(cursor..gap_end) };
                self.out.copy(cursor..split);
                cursor = split;
                for at in next_new..index {
                    let near = self.indent_near(old, next_old, new[at].is_label());
                    let indent = near.as_deref().unwrap_or(if new[at].is_label() { "" } else { indent });
                    self.out.break_line(indent);
                    if at > 0 && new[at].needs_blank_line_after(new[at - 1]) {
                        self.out.end_line();
                    }
                    if origins[at] == Origin::Copied && !new[at].holds_statements() {
                        self.out.write(&new[at].to_ptx(), indent);
                    } else {
                        self.inserted(new[at], indent);
                    }
                }
                self.out.break_line_before(cursor..gap_end);
            }
            for entry in removed {
                cursor = self.out.remove(cursor, entry.span().range(), end);
            }
            self.out.copy(cursor..end);
            if let Some(entry) = new.get(index) {
                self.kept(*entry, old[origin], origins[index]);
                cursor = old[origin].span().range().end;
            }
            next_new = index + 1;
            next_old = origin + 1;
        }
    }

    fn kept(&mut self, entry: Entry<'_, I>, original: Entry<'_, I>, origin: Origin) {
        if let Origin::Unchanged(_) = origin {
            return self.out.copy(original.span().range());
        }
        self.edited(entry, original);
        if entry.ends_line() {
            self.out.break_line("");
        }
    }

    fn origins(&self, new: &[Entry<'_, I>], old: &[Entry<'_, I>]) -> Vec<Origin> {
        let mut is_unchanged = vec![false; old.len()];
        let mut origins = Vec::with_capacity(new.len());
        for entry in new {
            let found = old.binary_search_by_key(&entry.span(), Spanned::span);
            origins.push(match found {
                Ok(_) if entry.original(self.originals).is_none() => Origin::Elsewhere,
                Ok(index) if *entry == old[index] => {
                    is_unchanged[index] = true;
                    Origin::Unchanged(index)
                }
                Ok(index) => Origin::Edited(index),
                Err(_) => Origin::Elsewhere,
            });
        }
        for origin in &mut origins {
            if matches!(*origin, Origin::Edited(index) if is_unchanged[index]) {
                *origin = Origin::Copied;
            }
        }
        origins
    }

    /// The indentation of the nearest old entry of the same kind: a label for a new label, and any other entry
    /// otherwise.
    fn indent_near(&self, old: &[Entry<'_, I>], at: usize, is_label: bool) -> Option<String> {
        const REACH: usize = 16;
        let nearby = (0..REACH).flat_map(|step| [Some(at + step), at.checked_sub(step + 1)]);
        let mut alike = nearby.filter_map(|index| old.get(index?)).filter(|entry| entry.is_label() == is_label);
        alike.find_map(|entry| self.out.indent_at(entry.span().range().start)).map(String::from)
    }
}

/// The longest increasing subsequence of the origins, as pairs of an entry's index and its original's index.
fn longest_ascending(origins: &[Origin]) -> Vec<(usize, usize)> {
    // For each length, the last pair of the subsequence of that length which ends lowest.
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut before = vec![None; origins.len()];
    for (index, origin) in origins.iter().enumerate() {
        let Some(origin) = origin.index() else { continue };
        let length = ends.partition_point(|(_, end)| *end < origin);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some((_, end)) if *end == origin => {}
            Some(end) => *end = (index, origin),
            None => ends.push((index, origin)),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |(index, _)| before[*index]).collect();
    run.reverse();
    run
}
