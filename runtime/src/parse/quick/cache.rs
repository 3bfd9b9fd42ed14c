//! The instructions that the token parser has read, which the shortcut repeats with other operands.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::blank::Blank;
use crate::table::{Argument, InstructionSet, Shapes};

/// A mnemonic's bytes, eight to a number from the lowest on, and then zeros.
#[derive(Clone, Copy, Eq)]
pub(crate) struct PackedMnemonic(pub(crate) [u64; 4]);

impl PackedMnemonic {
    fn of(mnemonic: &str) -> Option<Self> {
        let mut bytes = [[0; 8]; 4];
        bytes.as_flattened_mut().get_mut(..mnemonic.len())?.copy_from_slice(mnemonic.as_bytes());
        Some(Self(bytes.map(u64::from_le_bytes)))
    }
}

impl PartialEq for PackedMnemonic {
    /// Number by number, so that the scanner's can stay in registers.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..4).all(|index| self.0[index] == other.0[index])
    }
}

impl Hash for PackedMnemonic {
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
pub(crate) struct OperandShapes(u64);

impl OperandShapes {
    pub(crate) const EMPTY: Self = Self(1);
    const LONGEST: usize = 15;

    #[inline(always)]
    pub(crate) fn with(self, shape: Shapes) -> Self {
        Self(self.0 << 4 | u64::from(shape.index()))
    }

    /// `None` where there is a sign or a selector, or too many to fit.
    pub(crate) fn of(arguments: &[Argument]) -> Option<Self> {
        let add = |shapes: Self, it: &Argument| (!it.minus && it.selector.is_empty()).then(|| shapes.with(it.shape));
        arguments.iter().try_fold(Self::EMPTY, add).filter(|_| arguments.len() <= Self::LONGEST)
    }
}

/// A blank, and the shape_lists for which matching has led to it.
pub(crate) struct CachedInstruction<I> {
    pub(crate) blank: Blank<I>,
    pub(crate) shape_lists: Vec<OperandShapes>,
}

pub(crate) struct InstructionCache<I>(HashMap<PackedMnemonic, Vec<CachedInstruction<I>>>);

impl<I> Default for InstructionCache<I> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<I: InstructionSet> InstructionCache<I> {
    #[inline(always)]
    pub(crate) fn cached(&self, mnemonic: PackedMnemonic) -> &[CachedInstruction<I>] {
        self.0.get(&mnemonic).map_or(&[], Vec::as_slice)
    }

    #[inline(never)]
    pub(crate) fn remember(&mut self, mnemonic: &str, shapes: OperandShapes, op: &I) {
        let Some(spelling) = PackedMnemonic::of(mnemonic) else { return };
        let (cached, blank) = (self.0.entry(spelling).or_default(), Blank::new(op));
        match cached.iter_mut().find(|it| it.blank == blank) {
            Some(known) => known.shape_lists.push(shapes),
            None => cached.push(CachedInstruction { blank, shape_lists: vec![shapes] }),
        }
    }
}
