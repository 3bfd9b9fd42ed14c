//! The room that a sequence of variables takes, in a form that lets two sequences be joined in constant time.
//! `shared.rs` needs that to lay out all kernels at once.

use super::Layout;

/// Variables that are placed one after another, each at its next aligned address.
///
/// Alignments are powers of two. So wherever the sequence starts, it ends where the single variable `rest` would end if
/// that were placed `lead` bytes later. `rest` has the largest alignment in the sequence.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    lead: u64,
    rest: Layout,
}

impl Extent {
    pub(super) const EMPTY: Self = Self::of(Layout { size: 0, align: 1 });

    pub(super) const fn of(variable: Layout) -> Self {
        Self { lead: 0, rest: variable }
    }

    /// This sequence and then `next`. `None` on overflow.
    pub(super) fn followed_by(self, next: Self) -> Option<Self> {
        if next.rest.align <= self.rest.align {
            return Some(Self { rest: Layout { size: next.end_after(self.rest.size)?, ..self.rest }, ..self });
        }
        let between = self.rest.size.checked_add(next.lead)?.checked_next_multiple_of(self.rest.align)?;
        Some(Self { lead: self.lead.checked_add(between)?, rest: next.rest })
    }

    /// Where the sequence ends if it is placed from `start` on. `None` on overflow.
    pub(super) fn end_after(self, start: u64) -> Option<u64> {
        self.rest.end_after(start.checked_add(self.lead)?)
    }
}

#[cfg(test)]
mod tests {
    use super::{Extent, Layout};

    #[test]
    fn joined_sequences_end_where_their_variables_do() {
        let layouts = [(1, 1), (3, 2), (4, 4), (5, 8), (2, 16)].map(|(size, align)| Layout { size, align });
        let extent = |all: &[Layout]| all.iter().try_fold(Extent::EMPTY, |sum, it| sum.followed_by(Extent::of(*it)));
        for choice in 0..5_usize.pow(5) {
            let variables: Vec<_> = (0..5).map(|digit| layouts[choice / 5_usize.pow(digit) % 5]).collect();
            let start = choice as u64 % 19;
            let end = variables.iter().try_fold(start, |end, it| it.end_after(end));
            for cut in 0..variables.len() {
                let (first, second) = (extent(&variables[..cut]).unwrap(), extent(&variables[cut..]).unwrap());
                assert_eq!(first.followed_by(second).unwrap().end_after(start), end, "{variables:?}");
            }
        }
    }
}
