//! The nodes that serve as positions. Each is known by where it is in memory, which stays so while the tree is borrowed.

use std::ptr;

use crate::ast::*;
use crate::table::InstructionSet;

/// A node of the tree that an [`Editor`](super::Editor) takes as a position: a statement, an item, or what one holds.
///
/// It must be the very node, as `instructions`, `find`, `walk` or an analysis gives it, and not a copy.
pub trait Anchor: sealed::Node {}

pub(super) mod sealed {
    pub trait Node: crate::text::Spanned {
        /// The address of the node itself, not that of the enum around it.
        fn key(&self) -> usize;
    }
}

fn address<T>(node: &T) -> usize {
    ptr::from_ref(node).addr()
}

macro_rules! anchors {
    ($($name:ident $(<$set:ident>)?),+) => {$(
        impl $(<$set: InstructionSet>)? Anchor for $name $(<$set>)? {}

        impl $(<$set: InstructionSet>)? sealed::Node for $name $(<$set>)? {
            fn key(&self) -> usize {
                // Its span is a field of no other node, whereas a body may begin at the address of its function.
                address(&self.span)
            }
        }
    )+};
}

anchors!(Instruction<I>, Label, Declaration, Block<I>, Function<I>, Loc, Pragma, CallPrototype, TargetList, Alias);

impl<I: InstructionSet> Anchor for Statement<I> {}

impl<I: InstructionSet> sealed::Node for Statement<I> {
    fn key(&self) -> usize {
        address(self.span_ref())
    }
}

impl<I: InstructionSet> Anchor for Item<I> {}

impl<I: InstructionSet> sealed::Node for Item<I> {
    fn key(&self) -> usize {
        address(self.span_ref())
    }
}
