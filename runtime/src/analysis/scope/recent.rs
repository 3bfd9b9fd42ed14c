//! A small cache that resolves a name such as `%rd12` to its range in a few instructions. Nearly every operand is such
//! a name.
//!
//! A text of up to eight bytes is handled as one integer, with its last byte lowest. Comparing the digits of two
//! indices as integers then compares the indices, so neither has to be parsed. An index with leading zeros compares as
//! too large, and falls back to the full look-up.

use super::Symbol;
use crate::ast::{Declaration, Name, Variable};
use crate::text::ShortText;
use crate::text::ascii::not_digit;

/// A direct-mapped cache of ranges that the current function declares. Each is the innermost range of its stem, and has
/// no hidden member.
#[derive(Debug, Default)]
pub(super) struct RecentRanges<'m>([Option<Range<'m>>; 32]);

#[derive(Debug)]
pub(crate) struct Range<'m> {
    stem: u64,
    /// The decimal digits of the range's count, packed like a name.
    end: u64,
    pub(crate) declaration: &'m Declaration,
    pub(crate) variable: &'m Variable,
    /// The storage's [`register_type_index`](crate::ast::Storage::register_type_index), which is slow to work out.
    pub(crate) register_type_index: Option<u8>,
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
        let register_type_index = declaration.storage.register_type_index();
        self.0[slot(stem)] = Some(Range { stem, end, declaration, variable, register_type_index });
    }

    pub(super) fn forget(&mut self, stem: &Name) {
        if let Some(stem) = stem.0.as_number() {
            self.0[slot(stem)] = None;
        }
    }

    #[inline(always)]
    pub(super) fn range_of(&self, name: &Name) -> Option<&Range<'m>> {
        Some(self.find(name.0.as_number()?)?.0)
    }

    #[inline]
    pub(super) fn symbol_of<I>(&self, name: &str) -> Option<Symbol<'m, I>> {
        let packed = (name.len() <= 8).then(|| name.bytes().fold(0, |packed, byte| packed << 8 | u64::from(byte)))?;
        let (&Range { declaration, variable, .. }, digits) = self.find(packed)?;
        let index =
            name.as_bytes()[name.len() - digits..].iter().fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0'));
        Some(Symbol::Variable { declaration, variable, index: Some(index) })
    }

    /// The range of a packed name, and the number of digits in the name's index.
    #[inline(always)]
    fn find(&self, name: u64) -> Option<(&Range<'m>, usize)> {
        // No name is all digits. The top bit keeps the shifts in range without a test.
        let index_bits = (not_digit(name) | 1 << 63).trailing_zeros() & !7;
        let stem = name >> index_bits;
        let index = name ^ stem << index_bits;
        let range = self.0[slot(stem)].as_ref()?;
        // An absent index is 0, and wraps around.
        (range.stem == stem && index.wrapping_sub(1) < range.end - 1).then_some((range, index_bits as usize / 8))
    }
}
