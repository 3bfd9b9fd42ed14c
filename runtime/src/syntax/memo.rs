//! The instructions that the token parser has read, which the shortcut repeats with other operands.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::{Argument, Shapes, Stencil};
use crate::InstructionSet;

/// A mnemonic's bytes, eight to a number from the lowest on, and then zeros.
#[derive(Clone, Copy, Eq)]
pub(crate) struct Spelling(pub(crate) [u64; 4]);

impl Spelling {
    fn of(mnemonic: &str) -> Option<Self> {
        let mut bytes = [[0; 8]; 4];
        bytes.as_flattened_mut().get_mut(..mnemonic.len())?.copy_from_slice(mnemonic.as_bytes());
        Some(Self(bytes.map(u64::from_le_bytes)))
    }
}

impl PartialEq for Spelling {
    /// Number by number, so that the scanner's can stay in registers.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..4).all(|index| self.0[index] == other.0[index])
    }
}

impl Hash for Spelling {
    /// Two words, which the hasher takes in one round.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b, c, d] = self.0;
        state.write_u64(a ^ c.rotate_left(21));
        state.write_u64(b ^ d.rotate_left(21));
    }
}

/// The shapes of a statement's operands, as one number. For most forms, matching looks at no more of them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Outline(u64);

impl Outline {
    pub(crate) const EMPTY: Self = Self(1);
    const LONGEST: usize = 15;

    #[inline(always)]
    pub(crate) fn with(self, shape: Shapes) -> Self {
        Self(self.0 << 4 | u64::from(shape.index()))
    }

    /// `None` where there is a sign or a selector, or too many to fit.
    pub(super) fn of(arguments: &[Argument]) -> Option<Self> {
        let add = |outline: Self, it: &Argument| (!it.minus && it.selector.is_empty()).then(|| outline.with(it.shape));
        arguments.iter().try_fold(Self::EMPTY, add).filter(|_| arguments.len() <= Self::LONGEST)
    }
}

/// A stencil, and the outlines for which matching has led to it.
pub(crate) struct Precedent<I> {
    pub(crate) stencil: Stencil<I>,
    pub(crate) outlines: Vec<Outline>,
}

pub(crate) struct Memo<I>(HashMap<Spelling, Vec<Precedent<I>>>);

impl<I> Default for Memo<I> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<I: InstructionSet> Memo<I> {
    #[inline(always)]
    pub(crate) fn precedents(&self, mnemonic: Spelling) -> &[Precedent<I>] {
        self.0.get(&mnemonic).map_or(&[], Vec::as_slice)
    }

    #[inline(never)]
    pub(crate) fn remember(&mut self, mnemonic: &str, outline: Outline, op: &I) {
        let Some(spelling) = Spelling::of(mnemonic) else { return };
        let (precedents, stencil) = (self.0.entry(spelling).or_default(), Stencil::new(op));
        match precedents.iter_mut().find(|it| it.stencil == stencil) {
            Some(precedent) => precedent.outlines.push(outline),
            None => precedents.push(Precedent { stencil, outlines: vec![outline] }),
        }
    }
}
