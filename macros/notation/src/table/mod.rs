//! The table of a form: its Syntax line and its facts as plain data, and the evaluator of those facts.
//!
//! A *form* is one Syntax line of the manual, and a *fact* is an attribute beside it; `docs/facts.md` lists them. The
//! macro [encodes](encode) the tables for the runtime to decode, and a spec uses them as this crate has built them. The
//! runtime's parser, printer, checker and analyses interpret both alike. Every reference in a table is `'static`, so
//! its parts are [leaked](leak).
//!
//! Within a table, a modifier or an operand is identified by its index in the form.

mod encoding;
mod environment;
mod explain;
mod facts;
pub mod lanes;
mod semantics;
mod shapes;
mod syntax;
mod term;

pub use encoding::{decode, encode};
pub use environment::{Environment, Header, Operands, UNDECIDED};
pub use facts::{
    Access, AccessKind, AddressWidth, Declaration, Effect, IndirectAccess, Kind, RegisterCount, RegisterUse,
    Requirement, Role, Rule, Run, Space, StatedEffect,
};
pub use semantics::{Computation, Event, Formula, Operation, Order};
pub use shapes::Shapes;
pub use syntax::{
    Choices, FieldType, Modifier, Place, Position, Presence, Slot, Syntax, Values, needs_two_bytes, same, split_words,
};
pub use term::{BinaryOp, Term, TypeOf};

/// Gives a part of a table the lifetime `'static`. It is never freed.
pub fn leak<T>(part: T) -> &'static T {
    Box::leak(Box::new(part))
}

/// [`leak`] for a list.
pub fn leak_all<T>(parts: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(parts.into_iter().collect())
}

/// [`leak`] for text.
pub(crate) fn leak_str(text: &str) -> &'static str {
    Box::leak(text.into())
}
