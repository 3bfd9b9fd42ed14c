//! The shortcut's cache of instruction templates, by mnemonic and operand shapes. The token parser adds an entry
//! whenever it has matched a new combination.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::template::Template;
use crate::table::{Argument, InstructionSet, Shapes};

/// A mnemonic of up to 32 bytes, packed little-endian into four words and padded with zeros.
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
    /// Compares word by word, so that the scanner's mnemonic can stay in registers.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..4).all(|index| self.0[index] == other.0[index])
    }
}

impl Hash for PackedMnemonic {
    /// Folds the mnemonic into two words, which the hasher takes in one round.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b, c, d] = self.0;
        state.write_u64(a ^ c.rotate_left(21));
        state.write_u64(b ^ d.rotate_left(21));
    }
}

/// The shapes of an instruction's operands, four bits each. For most forms, the shapes are all that the matcher looks
/// at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct OperandShapes(u64);

impl OperandShapes {
    pub(crate) const EMPTY: Self = Self(1);
    const LONGEST: usize = 15;

    #[inline(always)]
    pub(crate) fn with(self, shape: Shapes) -> Self {
        Self(self.0 << 4 | u64::from(shape.index()))
    }

    /// The shapes of `arguments`. `None` if one has a sign or a selector, or if there are too many.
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

/// A template, and each combination of operand shapes for which the matcher has chosen the template's form.
pub(crate) struct CachedInstruction<I> {
    pub(crate) template: Template<I>,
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
        let Some(template) = Template::new(op) else { return };
        let instructions = self.0.entry(mnemonic).or_default();
        match instructions.iter_mut().find(|it| it.template == template) {
            Some(cached) => cached.operand_shapes.push(shapes),
            None => instructions.push(CachedInstruction { template, operand_shapes: vec![shapes] }),
        }
    }
}
