//! The public entry points of the parser: the trait `PtxParser`, and its implementation and `FromStr` for each node.

use std::str::FromStr;

use super::{Parsed, PtxTokenStream};
use crate::ast::*;
use crate::diagnostic::PtxParseError;
use crate::table::InstructionSet;
use crate::text::SpecId;

/// A node that can be parsed from a [`PtxTokenStream`]. Each also implements `FromStr`, for a text that holds only that
/// node.
pub trait PtxParser: Sized {
    /// Reads one node, and leaves the stream just after it.
    ///
    /// # Errors
    /// If the next tokens are not such a node.
    fn parse(stream: &mut PtxTokenStream<'_>) -> Result<Self, PtxParseError>;
}

/// `FromStr` for a node.
pub fn from_str<T: PtxParser>(text: &str) -> Result<T, PtxParseError> {
    from_str_with_spec(text, SpecId::default())
}

pub(crate) fn from_str_with_spec<T: PtxParser>(text: &str, spec: SpecId) -> Result<T, PtxParseError> {
    let mut stream = PtxTokenStream::new(text);
    stream.spec = spec;
    let node = T::parse(&mut stream)?;
    stream.finish(PtxTokenStream::end_of_input)?;
    Ok(node)
}

impl PtxTokenStream<'_> {
    /// Runs `parse` for a public entry point. The result is an error if `parse` fails, and also if it recovered from
    /// any error.
    pub(crate) fn finish<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Result<T, PtxParseError> {
        match parse(self) {
            Ok(node) if self.errors.is_empty() => return Ok(node),
            Ok(_) => {}
            Err(error) => self.errors.push(*error),
        }
        Err(PtxParseError::new(std::mem::take(&mut self.errors).located(self.text)))
    }
}

/// Implements `PtxParser` and `FromStr` for each node, given the stream's method that parses it.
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
    )+};
}

entry_points! {
    Item<I> => PtxTokenStream::item,
    Function<I> => PtxTokenStream::function_with_linkage,
    Block<I> => PtxTokenStream::block,
    Statement<I> => PtxTokenStream::statement,
    Instruction<I> => PtxTokenStream::instruction,
    Declaration => PtxTokenStream::declaration_with_linkage,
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
    LocIntermediate => PtxTokenStream::loc_intermediate,
    SourceSection => PtxTokenStream::source_section,
    MetadataSection => PtxTokenStream::metadata_section,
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
