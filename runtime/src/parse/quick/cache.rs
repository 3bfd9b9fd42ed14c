//! The shortcut's cache of instruction templates, by mnemonic and operand shapes. The token parser adds an entry
//! whenever it has matched a new combination.

use std::iter;

use super::template::Template;
use crate::table::{Argument, InstructionSet, Shapes};

/// A module has a few hundred mnemonics.
const BUCKETS: usize = 1024;
/// A bucket takes no more templates than this, so that no text can make a look-up slow. The token parser reads what
/// is not cached.
const BUCKET_LIMIT: usize = 16;

/// A mnemonic of up to 32 bytes, packed little-endian into four words and padded with zeros.
#[derive(Clone, Copy, Eq)]
pub(crate) struct PackedMnemonic(pub(crate) [u64; 4]);

impl PackedMnemonic {
    fn of(mnemonic: &str) -> Option<Self> {
        let mut bytes = [[0; 8]; 4];
        bytes.as_flattened_mut().get_mut(..mnemonic.len())?.copy_from_slice(mnemonic.as_bytes());
        Some(Self(bytes.map(u64::from_le_bytes)))
    }

    /// The mnemonic's bucket in the cache, by multiplicative hashing.
    #[inline(always)]
    fn bucket(self) -> usize {
        let [a, b, c, d] = self.0;
        let folded = a ^ b.rotate_left(19) ^ (c ^ d.rotate_left(11)).rotate_left(37);
        (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BUCKETS.ilog2())) as usize
    }
}

impl PartialEq for PackedMnemonic {
    /// Compares word by word, so that the scanner's mnemonic can stay in registers.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..4).all(|index| self.0[index] == other.0[index])
    }
}

/// The shapes of an instruction's operands, four bits each. For most forms, the shapes are all that the matcher looks
/// at.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct OperandShapes(u64);

impl OperandShapes {
    pub(crate) const EMPTY: Self = Self(1);
    pub(super) const LONGEST: usize = 15;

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
    mnemonic: PackedMnemonic,
    pub(crate) template: Template<I>,
    pub(crate) operand_shapes: Vec<OperandShapes>,
    /// The next template in the bucket, for this mnemonic or another.
    next: Option<Box<Self>>,
}

/// A hash table with chains. Reading the operands waits for the template, which a `HashMap` takes twice as many steps
/// to reach.
pub(crate) struct InstructionCache<I>([Option<Box<CachedInstruction<I>>>; BUCKETS]);

impl<I> Default for InstructionCache<I> {
    fn default() -> Self {
        Self([const { None }; BUCKETS])
    }
}

impl<I: InstructionSet> InstructionCache<I> {
    /// The templates of a mnemonic.
    #[inline(always)]
    pub(crate) fn get(&self, mnemonic: PackedMnemonic) -> impl Iterator<Item = &CachedInstruction<I>> {
        let bucket = iter::successors(self.0[mnemonic.bucket()].as_deref(), |cached| cached.next.as_deref());
        bucket.filter(move |cached| cached.mnemonic == mnemonic)
    }

    #[inline(never)]
    pub(crate) fn remember(&mut self, mnemonic: &str, shapes: OperandShapes, op: &I) {
        let Some(mnemonic) = PackedMnemonic::of(mnemonic) else { return };
        let Some(template) = Template::new(op) else { return };
        let mut link = &mut self.0[mnemonic.bucket()];
        for _ in 0..BUCKET_LIMIT {
            let Some(cached) = link else {
                let operand_shapes = vec![shapes];
                *link = Some(Box::new(CachedInstruction { mnemonic, template, operand_shapes, next: None }));
                return;
            };
            if cached.mnemonic == mnemonic && cached.template == template {
                cached.operand_shapes.push(shapes);
                return;
            }
            link = &mut cached.next;
        }
    }
}
