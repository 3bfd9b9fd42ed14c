//! The list in which the parser and the checker collect the diagnostics of one text. It limits the number of errors.

use std::ops::Deref;
use std::{fmt, mem};

use super::repeats::{self, Omitted};
use super::{Diagnostic, Severity, render};
use crate::limits::MAX_DIAGNOSTICS;
use crate::text::Span;

/// The errors and warnings of one text, sorted by place. The list dereferences to a slice.
///
/// The list keeps every warning and the first [`MAX_DIAGNOSTICS`] errors. Further errors are only counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    /// The errors past the limit. They are boxed to keep the parser's `Result`s small.
    omitted: Box<Omitted>,
    /// Whether the limit on errors is lifted.
    keeps_all: bool,
    /// The number of errors that count towards the limit: those in `kept`, and those already drained.
    errors_taken: usize,
}

impl Diagnostics {
    #[doc(hidden)]
    pub fn new(keeps_all: bool) -> Self {
        Self { keeps_all, ..Self::default() }
    }

    /// An empty list that counts as [full](Self::is_full), so that nobody composes help for its errors.
    #[cfg(feature = "check")]
    pub(crate) fn full() -> Self {
        Self { keeps_all: true, errors_taken: MAX_DIAGNOSTICS, ..Self::default() }
    }

    /// How many errors were counted but not kept.
    pub fn omitted(&self) -> usize {
        self.omitted.count()
    }

    /// How many diagnostics of this severity the text has, kept or not.
    pub fn count(&self, severity: Severity) -> usize {
        let kept: usize = self.iter().filter(|diagnostic| diagnostic.severity == severity).map(Diagnostic::count).sum();
        if severity == Severity::Error { kept + self.omitted() } else { kept }
    }

    /// Merges the diagnostics that have the same code and message into the first of them, which gets their
    /// [count](Diagnostic::count).
    ///
    /// Omitted errors are grouped too, so a flood of one error hides no other. Syntax errors past the limit have no
    /// message, and stay omitted.
    #[must_use]
    pub fn grouped(&self) -> Self {
        let (kept, omitted) = repeats::group(&self.kept, &self.omitted);
        Self { kept, omitted: omitted.into(), ..*self }
    }

    /// Removes the diagnostics for which `keep` is false. The [omitted](Self::omitted) errors stay counted.
    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.kept.retain(keep);
    }

    /// Whether the limit is reached, so that composing messages for further errors is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.errors_taken >= MAX_DIAGNOSTICS
    }

    /// Whether an error with this message would be kept, or be the first of its group. If not, nobody will read its
    /// help.
    pub(crate) fn would_show(&self, diagnostic: &Diagnostic) -> bool {
        !self.is_full() || (!self.keeps_all && self.omitted.would_keep(diagnostic))
    }

    #[doc(hidden)]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_warning() {
            self.kept.push(diagnostic);
        } else if self.is_full() && !self.keeps_all {
            self.omitted.push(diagnostic);
        } else {
            self.errors_taken += 1;
            self.kept.push(diagnostic);
        }
    }

    /// Moves the diagnostics so far into a new list. They still count towards this list's limit.
    pub(crate) fn drain(&mut self) -> Self {
        if self.keeps_all {
            self.errors_taken = 0;
        }
        Self { kept: mem::take(&mut self.kept), omitted: self.omitted.drain().into(), ..Self::new(self.keeps_all) }
    }

    /// Adds diagnostics that were found after those in this list.
    pub(crate) fn append(&mut self, later: Self) {
        for diagnostic in later.kept {
            self.push(diagnostic);
        }
        self.omitted.append(*later.omitted);
    }

    /// Merges two lists in the order of their places. Both must be [`located`](Self::located).
    pub(crate) fn merged(mut self, other: Self) -> Self {
        let mut merged = Self::new(self.keeps_all || other.keeps_all);
        self.kept.extend(other.kept);
        self.kept.sort_by_key(|diagnostic| diagnostic.location.span);
        merged.append(self);
        merged.omitted.append(*other.omitted);
        merged
    }

    /// Sets `note` on each diagnostic from the index `first` on that has no note yet.
    pub(crate) fn add_note_from(&mut self, first: usize, note: &str) {
        for diagnostic in &mut self.kept[first..] {
            diagnostic.note.get_or_insert_with(|| note.into());
        }
    }

    /// Sorts the diagnostics, and fills in each location's line, column and excerpt from `text`.
    #[doc(hidden)]
    pub fn located(mut self, text: &str) -> Self {
        sort_by_start(&mut self.kept);
        let all = self.kept.iter_mut().chain(self.omitted.firsts_mut());
        let in_text = all.filter(|diagnostic| diagnostic.location.span != Span::default());
        render::locate(
            in_text.flat_map(|diagnostic| std::iter::once(&mut diagnostic.location).chain(&mut diagnostic.related)),
            text,
        );
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut diagnostics = Self::default();
        diagnostics.push(diagnostic);
        diagnostics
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
        for (index, diagnostic) in self.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index > 0 { "\n\n" } else { "" })?;
        }
        if self.omitted() > 0 {
            write!(f, "\n\nand {} more errors", self.omitted())?;
        }
        Ok(())
    }
}

/// Sorts diagnostics by where they start. Those with the same start keep their order.
pub(super) fn sort_by_start(diagnostics: &mut [Diagnostic]) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.location.span.start);
}
