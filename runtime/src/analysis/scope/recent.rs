//! Tells in a few instructions that a name such as `%rd12` is in a range. Nearly every operand is such a name.
//!
//! A text of up to eight bytes is a number here, with its last byte lowest. Of two indices, the greater is then the
//! greater number, so none has to be parsed. One with leading zeros only seems greater, and is left to the scope.

use super::Symbol;
use crate::ast::{Name, Storage};
use crate::text::ShortText;
use crate::text::ascii::{before, not_digit};

/// Ranges that are each the latest of their stem, and have no hidden member. One may push out another.
#[derive(Debug, Default)]
pub(super) struct RecentRanges<'m>([Option<Range<'m>>; 32]);

#[derive(Debug)]
struct Range<'m> {
    stem: u64,
    /// The digits of its count.
    end: u64,
    storage: &'m Storage,
}

#[inline]
fn slot(stem: u64) -> usize {
    (usize::from(stem as u8) + 3 * usize::from((stem >> 8) as u8)) % 32
}

impl<'m> RecentRanges<'m> {
    pub(super) fn remember<I>(&mut self, range: Symbol<'m, I>) {
        let Symbol::Variable { declaration, variable, .. } = range else { return };
        let Some(stem) = variable.name.0.as_number() else { return };
        let digits = ShortText::from(itoa::Buffer::new().format(variable.count.unwrap_or(0)));
        let end = digits.as_number().unwrap_or(u64::MAX);
        self.0[slot(stem)] = Some(Range { stem, end, storage: &declaration.storage });
    }

    pub(super) fn forget(&mut self, stem: &Name) {
        if let Some(stem) = stem.0.as_number() {
            self.0[slot(stem)] = None;
        }
    }

    #[inline(always)]
    pub(super) fn storage_of(&self, name: &Name) -> Option<&'m Storage> {
        let name = name.0.as_number()?;
        let (index, digits) = before(name, not_digit(name))?;
        let stem = name >> (8 * digits);
        let range = self.0[slot(stem)].as_ref()?;
        if range.stem == stem && digits > 0 && index < range.end { Some(range.storage) } else { None }
    }
}
