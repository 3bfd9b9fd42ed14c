//! All the faults of one text.

use std::ops::Deref;
use std::{fmt, mem};

use super::{Diagnostic, render};
use crate::limits::MAX_DIAGNOSTICS;
use crate::text::Span;

/// The faults of one text, in the order of their places. It dereferences to a slice.
///
/// It keeps [`MAX_DIAGNOSTICS`] of them and counts the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    omitted: usize,
    keeps_all: bool,
    /// How many earlier faults have been handed over.
    handed_over: usize,
}

impl Diagnostics {
    pub(crate) fn new(keeps_all: bool) -> Self {
        Self { keeps_all, ..Self::default() }
    }

    /// How many faults there are beyond those kept.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// Whether further faults will not be shown, so that explaining them is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.handed_over + self.kept.len() >= MAX_DIAGNOSTICS
    }

    pub(crate) fn push(&mut self, fault: Diagnostic) {
        if self.is_full() && !self.keeps_all {
            self.omitted += 1;
        } else {
            self.kept.push(fault);
        }
    }

    /// Gives the faults so far to another list. They still count towards the limit of this one.
    pub(crate) fn hand_over(&mut self) -> Self {
        if !self.keeps_all {
            self.handed_over += self.kept.len();
        }
        Self { kept: mem::take(&mut self.kept), omitted: mem::take(&mut self.omitted), ..Self::new(self.keeps_all) }
    }

    /// Adds faults that were found after these.
    pub(crate) fn append(&mut self, later: Self) {
        self.omitted += later.omitted;
        for fault in later.kept {
            self.push(fault);
        }
    }

    /// The faults of both lists, which are located, by their places.
    pub(crate) fn merged(self, other: Self) -> Self {
        let mut merged = Self { omitted: self.omitted + other.omitted, ..Self::new(self.keeps_all || other.keeps_all) };
        let mut faults: Vec<_> = self.into_iter().chain(other).collect();
        faults.sort_by_key(|fault| fault.location.span);
        for fault in faults {
            merged.push(fault);
        }
        merged
    }

    /// Gives the faults from the index `first` on this note, unless they have one.
    pub(crate) fn add_note_from(&mut self, first: usize, note: &str) {
        for fault in &mut self.kept[first..] {
            fault.note.get_or_insert_with(|| note.into());
        }
    }

    /// Gives each place its line, column and excerpt.
    pub(crate) fn located(mut self, text: &str) -> Self {
        self.kept.sort_by_key(|fault| fault.location.span.start);
        let in_text = self.kept.iter_mut().filter(|fault| fault.location.span != Span::default());
        render::locate(in_text.flat_map(|fault| std::iter::once(&mut fault.location).chain(&mut fault.related)), text);
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(fault: Diagnostic) -> Self {
        Self { kept: vec![fault], ..Self::default() }
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.kept
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.iter().enumerate() {
            write!(f, "{}{fault}", if index > 0 { "\n\n" } else { "" })?;
        }
        if self.omitted > 0 {
            write!(f, "\n\nand {} more errors", self.omitted)?;
        }
        Ok(())
    }
}
