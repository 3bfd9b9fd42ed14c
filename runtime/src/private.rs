//! What generated code needs. It is no part of the API, and changes without notice.

// A user can shadow these names, and even `::core` and `::std`, but no path through this crate.
pub use std::fmt::Debug;
pub use std::prelude::v1::{Box, Clone, Option, PartialEq, Vec, derive};
pub use std::primitive::bool;

pub use ptx_instr_macros::ptx_instr;
#[cfg(feature = "serde")]
pub use {
    crate::json::{deserialize_op, deserialize_text, serialize_op},
    ::serde,
};

pub use crate::ast::{Address, Operand};
pub use crate::parse::{from_str, with_shortcut};
pub use crate::print::display;
pub use crate::table::*;
pub use crate::text::Span;
pub use crate::vocabulary::{Architecture, FeatureSet, ScalarType, StateSpace, Version, position};

/// The table behind a form, for the tests that generate statements.
pub fn syntax_of(form: Form) -> &'static Syntax {
    form.0
}
