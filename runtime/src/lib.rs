//! The lexer, tree, matcher, printers and checker behind `ptx-instr`.
//!
//! It knows no opcode: instructions come from `ptx_instr!`. Depend on `ptx-instr`, which re-exports all of this.

pub mod ast;
pub mod check;
pub mod diagnostic;
pub mod edit;
pub mod layout;
pub mod scope;
pub mod view;
pub mod visit;
pub mod visit_mut;

mod ascii;
mod dependencies;
mod find;
#[cfg(feature = "serde")]
mod json;
mod keywords;
mod lexer;
mod macros;
mod parse;
mod print;
mod source;
mod span;
mod stream;
#[allow(missing_docs, reason = "public only through the hidden module")]
mod syntax;
mod token;
mod traits;
mod traversal;
mod vocabulary;

pub use diagnostic::PtxParseError;
pub use source::Source;
pub use span::Span;
pub use stream::PtxTokenStream;
pub use syntax::Lanes;
pub use token::{PtxToken, PtxTokenKind};
pub use traits::{InstructionSet, PtxParser, PtxUnparser, Spanned};
pub use vocabulary::{Rounding, ScalarType, StateSpace};

/// The largest text that is parsed, in bytes. Spans have 32 bits.
pub const MAX_SOURCE_BYTES: usize = u32::MAX as usize;
/// How deep blocks, initialisers and the operators of an expression can each nest.
pub const MAX_NESTING: usize = 128;
/// How many diagnostics of one text are kept. Further ones are counted.
pub const MAX_DIAGNOSTICS: usize = 100;

/// What generated code needs. It is no part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    // A user can shadow these names, and even `::core` and `::std`, but no path through this crate.
    pub use std::fmt::Debug;
    pub use std::prelude::v1::{Box, Clone, Option, PartialEq, Vec, derive};
    pub use std::primitive::bool;

    pub use ptx_instr_macros::ptx_instr;
    #[cfg(feature = "serde")]
    pub use {crate::json::deserialize_text, ::serde};

    pub use crate::ast::{Address, Architecture, BinaryOp, FeatureSet, Operand, Version};
    pub use crate::keywords::position;
    pub use crate::parse::with_shortcut;
    pub use crate::syntax::*;
    pub use crate::traits::{display, from_str};
    pub use crate::view::{AccessKind, OperandMut, OperandRef, Role};
    pub use crate::{Rounding, ScalarType, Span, StateSpace};

    /// The table behind a form, for the tests that generate statements.
    pub fn syntax_of(form: crate::view::Form) -> &'static Syntax {
        form.0
    }
}
