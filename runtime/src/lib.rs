//! The lexer, tree, matcher, printers and checker behind `ptx-instr`, without any instruction.
//!
//! Most programs want `ptx-instr`, which re-exports all of this and adds the whole ISA. Depend on this crate instead if
//! you paste the few instructions that you need: that saves building all the others.
//!
//! ```
//! use ptx_instr_runtime::ast::Module;
//!
//! mod neg { ptx_instr_runtime::ptx_instr! { neg{.ftz}.f32 d, a; } }
//! mod ret { ptx_instr_runtime::ptx_instr! { ret; } }
//! ptx_instr_runtime::instruction_set! {
//!     enum Tiny { Neg(neg::Neg), Ret(ret::Ret) }
//! }
//!
//! // Lenient parsing keeps all other instructions as text.
//! let text = ".entry k() { neg.f32 x, x; abs.f32 x, x; ret; }";
//! let (module, unread) = Module::<Tiny>::parse_lenient(text);
//! assert_eq!((module.instructions().count(), unread.len()), (2, 1));
//! assert_eq!(module.to_string(), text);
//! ```

#![cfg_attr(not(feature = "edit"), allow(dead_code, unused_imports, reason = "the lower layers serve those left out"))]

// Each folder uses only those above it, as `tests/layers.rs` checks. `docs/architecture.md` is the map.

mod limits;

mod threads;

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

pub mod spec;

pub mod view;

pub mod visit;
#[path = "visit/visit_mut.rs"]
pub mod visit_mut;

#[cfg(feature = "analysis")]
mod analysis;

#[cfg(feature = "check")]
pub mod check;

#[cfg(feature = "edit")]
pub mod edit;

pub mod lazy;

mod macros;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

#[doc(hidden)]
#[path = "internal.rs"]
pub mod __internal;

#[cfg(feature = "analysis")]
pub use analysis::{flow, layout, resolve, scope};
pub use diagnostic::PtxParseError;
pub use limits::{MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES};
pub use parse::{PtxParser, PtxTokenStream};
pub use print::PtxUnparser;
pub use table::{FormOf, InstructionSet, Lanes, NotInSet};
pub use text::{Source, Span, Spanned};
pub use vocabulary::{
    Comparison, MemoryOrder, MemoryScope, ParseWordError, Rounding, ScalarType, StateSpace, VectorSize,
};
