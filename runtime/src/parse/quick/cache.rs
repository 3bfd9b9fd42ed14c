//! The shortcut's cache of instruction templates, by mnemonic and operand shapes. The token parser adds an entry
//! whenever it has matched a new combination.

use std::collections::hash_map::Entry;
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
    pub(crate) template: Template<I>,
    pub(crate) operand_shapes: Vec<OperandShapes>,
    /// Another template for the same mnemonic. The first is stored in the map itself, which saves a load.
    pub(crate) next: Option<Box<Self>>,
}

pub(crate) struct InstructionCache<I>(HashMap<PackedMnemonic, CachedInstruction<I>>);

impl<I> Default for InstructionCache<I> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<I: InstructionSet> InstructionCache<I> {
    #[inline(always)]
    pub(crate) fn get(&self, mnemonic: PackedMnemonic) -> Option<&CachedInstruction<I>> {
        self.0.get(&mnemonic)
    }

    #[inline(never)]
    pub(crate) fn remember(&mut self, mnemonic: &str, shapes: OperandShapes, op: &I) {
        let Some(mnemonic) = PackedMnemonic::of(mnemonic) else { return };
        let Some(template) = Template::new(op) else { return };
        let new = |template| CachedInstruction { template, operand_shapes: vec![shapes], next: None };
        let mut cached = match self.0.entry(mnemonic) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(new(template));
                return;
            }
        };
        while cached.template != template {
            match &mut cached.next {
                Some(next) => cached = next,
                last @ None => {
                    *last = Some(Box::new(new(template)));
                    return;
                }
            }
        }
        cached.operand_shapes.push(shapes);
    }
}
