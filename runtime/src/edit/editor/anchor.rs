//! [`Anchor`]: the nodes that the editor takes as positions. It remembers each position by its [`NodeId`].

use crate::ast::*;
use crate::table::InstructionSet;

/// A node that an [`Editor`](super::Editor) takes as a position: a statement, an item, or the node that either holds.
///
/// The node must be in the edited tree, as `instructions`, `find`, `walk` or an analysis gives it. A clone has another
/// id, and is not a position.
pub trait Anchor: sealed::Node {}

pub(super) mod sealed {
    pub trait Node: crate::text::Spanned {
        fn node_id(&self) -> crate::ast::NodeId;
    }
}

macro_rules! anchors {
    ($($name:ident $(<$set:ident>)?),+) => {$(
        impl $(<$set: InstructionSet>)? Anchor for $name $(<$set>)? {}

        impl $(<$set: InstructionSet>)? sealed::Node for $name $(<$set>)? {
            fn node_id(&self) -> NodeId {
                self.id()
            }
        }
    )+};
}

anchors!(Statement<I>, Item<I>, Instruction<I>, Block<I>, Function<I>);
anchors!(Label, Declaration, Loc, Pragma, CallPrototype, TargetList, Alias);
