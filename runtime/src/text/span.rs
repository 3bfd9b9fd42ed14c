//! Spans: the ranges of source bytes that nodes and diagnostics refer to.

use std::fmt;
use std::ops::Range;

/// A range of bytes in the text that a node was parsed from.
///
/// A node built in code has the default span, which is empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    #[doc(hidden)]
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The byte range, to slice the source with.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether the span covers no text.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) fn covers(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// The span from the start of `self` to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.range().fmt(f)
    }
}

/// A node that knows where it was parsed from.
pub trait Spanned {
    /// The node's place in the source, from its first token to its last.
    fn span(&self) -> Span;
}
