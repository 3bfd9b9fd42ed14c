//! All the faults of one text.

use std::ops::Deref;
use std::{fmt, mem};

use super::repeats::{self, Omitted};
use super::{Diagnostic, Severity, render};
use crate::limits::MAX_DIAGNOSTICS;
use crate::text::Span;

/// The faults of one text, in the order of their places. It dereferences to a slice.
///
/// It keeps every warning and [`MAX_DIAGNOSTICS`] errors, and counts the other errors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    /// Boxed, since every `Result` of the parser has room for this struct.
    omitted: Box<Omitted>,
    keeps_all: bool,
    /// The errors that count towards the limit: those kept, and those handed over.
    errors_taken: usize,
}

impl Diagnostics {
    #[doc(hidden)]
    pub fn new(keeps_all: bool) -> Self {
        Self { keeps_all, ..Self::default() }
    }

    /// How many errors there are beyond those kept.
    pub fn omitted(&self) -> usize {
        self.omitted.count()
    }

    /// How many faults of this severity the text has, kept or not.
    pub fn count(&self, severity: Severity) -> usize {
        let kept: usize = self.iter().filter(|fault| fault.severity == severity).map(Diagnostic::count).sum();
        if severity == Severity::Error { kept + self.omitted() } else { kept }
    }

    /// The first of all faults that have one code and message, each with their [count](Diagnostic::count).
    ///
    /// Omitted errors take part, so a flood of one fault hides no other. Faults of syntax past the limit have no message,
    /// and stay omitted.
    #[must_use]
    pub fn grouped(&self) -> Self {
        let (kept, omitted) = repeats::group(&self.kept, &self.omitted);
        Self { kept, omitted: omitted.into(), ..*self }
    }

    /// Whether further errors will not be kept, so that explaining them is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.errors_taken >= MAX_DIAGNOSTICS
    }

    /// Whether an error with this message would be kept, or be the first of its group. Only then is its fix read.
    pub(crate) fn would_show(&self, fault: &Diagnostic) -> bool {
        !self.is_full() || (!self.keeps_all && self.omitted.would_keep(fault))
    }

    #[doc(hidden)]
    pub fn push(&mut self, fault: Diagnostic) {
        if fault.is_warning() {
            self.kept.push(fault);
        } else if self.is_full() && !self.keeps_all {
            self.omitted.push(fault);
        } else {
            self.errors_taken += 1;
            self.kept.push(fault);
        }
    }

    /// Gives the faults so far to another list. They still count towards the limit of this one.
    pub(crate) fn drain(&mut self) -> Self {
        if self.keeps_all {
            self.errors_taken = 0;
        }
        Self { kept: mem::take(&mut self.kept), omitted: self.omitted.drain().into(), ..Self::new(self.keeps_all) }
    }

    /// Adds faults that were found after these.
    pub(crate) fn append(&mut self, later: Self) {
        for fault in later.kept {
            self.push(fault);
        }
        self.omitted.append(*later.omitted);
    }

    /// The faults of both lists, which are located, by their places.
    pub(crate) fn merged(mut self, other: Self) -> Self {
        let mut merged = Self::new(self.keeps_all || other.keeps_all);
        self.kept.extend(other.kept);
        self.kept.sort_by_key(|fault| fault.location.span);
        merged.append(self);
        merged.omitted.append(*other.omitted);
        merged
    }

    /// Gives the faults from the index `first` on this note, unless they have one.
    pub(crate) fn add_note_from(&mut self, first: usize, note: &str) {
        for fault in &mut self.kept[first..] {
            fault.note.get_or_insert_with(|| note.into());
        }
    }

    /// Gives each place its line, column and excerpt.
    #[doc(hidden)]
    pub fn located(mut self, text: &str) -> Self {
        self.kept.sort_by_key(|fault| fault.location.span.start);
        let all = self.kept.iter_mut().chain(self.omitted.firsts_mut());
        let in_text = all.filter(|fault| fault.location.span != Span::default());
        render::locate(in_text.flat_map(|fault| std::iter::once(&mut fault.location).chain(&mut fault.related)), text);
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(fault: Diagnostic) -> Self {
        let mut faults = Self::default();
        faults.push(fault);
        faults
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
        if self.omitted() > 0 {
            write!(f, "\n\nand {} more errors", self.omitted())?;
        }
        Ok(())
    }
}
