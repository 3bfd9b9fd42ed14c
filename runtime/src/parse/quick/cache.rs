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
        if arguments.len() > Self::LONGEST {
            return None;
        }
        let mut shapes = Self::EMPTY;
        for argument in arguments {
            if argument.minus || !argument.selector.is_empty() {
                return None;
            }
            shapes = shapes.with(argument.shape);
        }
        Some(shapes)
    }
}

/// A blank, and each combination of operand shapes for which the matcher has chosen its form.
pub(crate) struct CachedInstruction<I> {
    pub(crate) blank: Blank<I>,
    pub(crate) operand_shapes: Vec<OperandShapes>,
}

pub(crate) struct InstructionCache<I>(HashMap<PackedMnemonic, Vec<CachedInstruction<I>>>);

impl<I> Default for InstructionCache<I> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<I: InstructionSet> InstructionCache<I> {
    #[inline(always)]
    pub(crate) fn get(&self, mnemonic: PackedMnemonic) -> &[CachedInstruction<I>] {
        self.0.get(&mnemonic).map_or(&[], Vec::as_slice)
    }

    #[inline(never)]
    pub(crate) fn remember(&mut self, mnemonic: &str, shapes: OperandShapes, op: &I) {
        let Some(mnemonic) = PackedMnemonic::of(mnemonic) else { return };
        let Some(blank) = Blank::new(op) else { return };
        let instructions = self.0.entry(mnemonic).or_default();
        match instructions.iter_mut().find(|it| it.blank == blank) {
            Some(cached) => cached.operand_shapes.push(shapes),
            None => instructions.push(CachedInstruction { blank, operand_shapes: vec![shapes] }),
        }
    }
}
