//! A walk that can change the tree, in the manner of `syn::visit_mut`. It mirrors [`visit`](crate::visit).

use crate::ast::*;
use crate::table::{InstructionSet, OperandMut};
use crate::visit::traversal::traversal;

macro_rules! call {
    ($visitor:ident.$_shared:ident $method:ident ($node:expr)) => {
        $visitor.$method($node)
    };
}

macro_rules! define {
    ($($_shared:ident $method:ident ($visitor:ident, $node:ident: $ty:ident $(<$set:ident>)?) $body:block)+) => {
        /// Visits the nodes of a tree, to change them. `I` is its instruction set.
        pub trait VisitMut<I: InstructionSet> {$(
            #[doc = concat!("Called for each [`", stringify!($ty), "`].")]
            fn $method(&mut self, node: &mut $ty $(<$set>)?) {
                $method(self, node);
            }
        )+}

        $(
            #[doc = concat!("Visits the children of a [`", stringify!($ty), "`].")]
            pub fn $method<I: InstructionSet, V: VisitMut<I> + ?Sized>($visitor: &mut V, $node: &mut $ty $(<$set>)?) $body
        )+
    };
}

traversal!(define, operand_mut, OperandMut, fields_mut, mut);
