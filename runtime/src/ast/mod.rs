//! The syntax tree of a module, which the parser builds and all other parts of the crate work on.
//!
//! A [`Module`] is a list of [`Item`]s. A [`Function`] has a [`Block`] of [`Statement`]s, most of which are
//! [`Instruction`]s with [`Operand`]s.
//!
//! Fields are public: change them, and the module prints the change. Structs and enums are `#[non_exhaustive]`, so make
//! a node with its constructor or parse it from text. Equality ignores spans and [ids](NodeId).

mod bytes;
mod comment;
mod debug;
mod declaration;
mod evaluate;
mod expr;
mod find;
mod function;
mod header;
mod id;
mod intermediate;
mod label_counter;
#[cfg(feature = "serde")]
mod lengths;
mod literal;
mod metadata;
mod module;
mod name;
mod operand;
mod statement;
mod value;

pub use bytes::Bytes;
pub use comment::Comment;
pub use debug::{DataType, Dwarf, File, InlinedAt, Loc, Position, Section, SectionEntry};
pub use declaration::{Attribute, Declaration, FieldInitializer, Initializer, Linkage, Storage, Variable};
pub use evaluate::EvalError;
pub use expr::{BinaryOp, Chain, Conditional, Expr, Unary, UnaryOp};
pub use function::{Alias, Function, FunctionDirective, FunctionKind, Language, Parameter, Pointer};
pub use header::{AddressSize, TargetDirective, VersionDirective};
pub(crate) use id::Identity;
pub use id::NodeId;
pub use intermediate::{CodeBlock, LocIntermediate, SourceSection};
pub use literal::Literal;
pub use metadata::{MetadataNode, MetadataSection, MetadataValue};
pub use module::{Item, Module};
pub(crate) use name::is_reserved;
pub use name::{DebugName, EmbeddedSource, Name, Quoted};
pub use operand::{Address, Element, Offset, Operand};
pub use statement::{
    Block, CallPrototype, Guard, Instruction, Invalid, Label, Pragma, Statement, TargetList, TargetName,
};
pub use value::Value;

#[doc(inline)]
pub use crate::vocabulary::{
    Architecture, Component, FeatureSet, SpecialRegister, TargetSpecifier, UnknownTarget, VectorSize, Version,
    targets::{built_in_targets, is_built_in_target},
};

/// Defines a struct with a `span` and an id, which equality and serde leave out.
macro_rules! node {
    (
        $(#[$meta:meta])*
        pub struct $name:ident $(<$set:ident>)? { $($(#[$field_meta:meta])* $vis:vis $field:ident: $ty:ty,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name $(<$set>)? {
            $($(#[$field_meta])* $vis $field: $ty,)+
            /// The node's place in the source. It is empty for a node that was built in code.
            #[cfg_attr(feature = "serde", serde(skip))]
            pub span: $crate::Span,
            #[cfg_attr(feature = "serde", serde(skip))]
            pub(crate) id: $crate::ast::Identity,
        }

        impl $(<$set>)? $name $(<$set>)? {
            /// The node's identity, which a move keeps and a clone does not.
            #[inline]
            pub fn id(&self) -> $crate::ast::NodeId {
                self.id.get()
            }
        }

        impl $(<$set: PartialEq>)? PartialEq for $name $(<$set>)? {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl $(<$set>)? $crate::Spanned for $name $(<$set>)? {
            fn span(&self) -> $crate::Span {
                self.span
            }
        }
    };
}
use node;

/// Adds the usual derives to the tree's types that have no span or id of their own.
macro_rules! parts {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields, rename_all = "snake_case"))]
        #[non_exhaustive]
        $item
    )+};
}
use parts;

/// Implements `Spanned` and `id` for an enum of nodes, and `From` for each variant that has `(from Type)`.
macro_rules! node_enum {
    ($name:ident { $($variant:ident $((from $ty:ty))?),+ $(,)? }) => {
        impl<I> $crate::Spanned for $name<I> {
            fn span(&self) -> $crate::Span {
                match self { $(Self::$variant(node) => node.span,)+ }
            }
        }

        impl<I> $name<I> {
            /// The identity of the node in the variant.
            #[inline]
            pub fn id(&self) -> $crate::ast::NodeId {
                match self { $(Self::$variant(node) => node.id(),)+ }
            }

            pub(crate) fn span_mut(&mut self) -> &mut $crate::Span {
                match self { $(Self::$variant(node) => &mut node.span,)+ }
            }
        }

        $($(impl<I> From<$ty> for $name<I> {
            fn from(node: $ty) -> Self {
                Self::$variant(node.into())
            }
        })?)+
    };
}
use node_enum;
