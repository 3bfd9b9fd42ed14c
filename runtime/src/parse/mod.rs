//! Recursive descent from tokens to the tree.
//!
//! Only what holds statements is generic over the instruction set.

mod debug;
mod declaration;
mod expr;
mod function;
mod module;
mod operand;
mod quick;
mod recover;
mod section;
mod shadowing;
mod statement;

use std::fmt;
use std::str::FromStr;

pub use quick::with_shortcut;

use crate::ast::*;
use crate::traits::{display, from_str};
use crate::{InstructionSet, PtxParseError, PtxParser, PtxTokenStream};

/// `PtxParser`, `FromStr` and `Display`, from the method that reads the node.
macro_rules! entry_points {
    ($($name:ident $(<$set:ident>)? => $read:expr,)+) => {$(
        impl $(<$set: InstructionSet>)? PtxParser for $name $(<$set>)? {
            fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
                stream.finish($read)
            }
        }

        impl $(<$set: InstructionSet>)? FromStr for $name $(<$set>)? {
            type Err = PtxParseError;

            fn from_str(text: &str) -> Result<Self, PtxParseError> {
                from_str(text)
            }
        }

        impl $(<$set: InstructionSet>)? fmt::Display for $name $(<$set>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                display(self, f)
            }
        }
    )+};
}

entry_points! {
    Item<I> => PtxTokenStream::item,
    Function<I> => PtxTokenStream::linked_function,
    Block<I> => PtxTokenStream::block,
    Statement<I> => PtxTokenStream::statement,
    Instruction<I> => PtxTokenStream::instruction,
    Declaration => PtxTokenStream::linked_declaration,
    Variable => PtxTokenStream::variable,
    Initializer => |stream| stream.initializer(0),
    Parameter => PtxTokenStream::parameter,
    Operand => PtxTokenStream::operand,
    Address => PtxTokenStream::address,
    SpecialRegister => PtxTokenStream::special_register,
    Expr => PtxTokenStream::expr,
    Literal => PtxTokenStream::signed_literal,
    Guard => PtxTokenStream::guard,
    Pragma => PtxTokenStream::pragma,
    Alias => PtxTokenStream::alias,
    File => PtxTokenStream::file,
    Loc => PtxTokenStream::loc,
    Section => PtxTokenStream::section,
    VersionDirective => PtxTokenStream::version,
    TargetDirective => PtxTokenStream::target,
    AddressSize => PtxTokenStream::address_size,
}

impl<I: InstructionSet> PtxParser for I {
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError> {
        stream.finish(PtxTokenStream::op)
    }
}
