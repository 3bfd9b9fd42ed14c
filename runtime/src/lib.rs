//! The lexer, tree, matcher, printers and checker behind `ptx-instr`.
//!
//! It knows no opcode: instructions come from `ptx_instr!`. Depend on `ptx-instr`, which re-exports all of this.

// Each folder uses only those above it, as `tests/layers.rs` checks. `docs/architecture.md` is the map.

mod limits;

mod text;

pub mod diagnostic;

mod vocabulary;

pub mod ast;

#[allow(missing_docs, reason = "public only through the hidden module")]
mod table;

mod parse;

mod print;

#[cfg(feature = "serde")]
mod json;

pub mod view;

pub mod visit;
#[path = "visit/visit_mut.rs"]
pub mod visit_mut;

mod analysis;

pub mod check;

pub mod edit;

mod macros;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use analysis::{layout, scope};
pub use diagnostic::PtxParseError;
pub use limits::{MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES};
pub use parse::{PtxParser, PtxTokenStream};
pub use print::PtxUnparser;
pub use table::{InstructionSet, Lanes};
pub use text::{PtxToken, PtxTokenKind, Source, Span, Spanned};
pub use vocabulary::{Rounding, ScalarType, StateSpace};
