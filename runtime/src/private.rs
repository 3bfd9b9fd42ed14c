//! What generated code needs. It is not part of the API, and changes without notice.

// A user can shadow these names, and even `::core` and `::std`, but no path through this crate.
pub use std::fmt::{Debug, Display, Formatter, Result as Formatted};
pub use std::hash::Hash;
pub use std::prelude::rust_2024::{
    Box, Clone, Copy, Eq, From, Into, None, Option, PartialEq, Result, Some, TryFrom, Vec, derive,
};
pub use std::primitive::{bool, str, u16};
pub use std::str::FromStr;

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
use crate::text::Span;
pub use crate::view::fitted;
pub use crate::vocabulary::{Comparison, MemoryOrder, MemoryScope, Rounding, ScalarType, StateSpace, VectorSize};

/// The span of an instruction that is built in code.
pub const NO_SPAN: Span = Span { start: 0, end: 0 };

/// `PartialEq` for a generated type.
#[inline]
pub fn equal<T: Forms>(left: &T, right: &T) -> bool {
    left.fields() == right.fields()
}

/// `Debug` for a generated type.
pub fn debug(op: &impl Forms, f: &mut Formatter<'_>) -> Formatted {
    op.fields().fmt(f)
}

/// The table behind a form, for the tests that generate statements.
pub fn syntax_of(form: Form) -> &'static Syntax {
    form.0
}
