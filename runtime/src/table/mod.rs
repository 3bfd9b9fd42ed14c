//! Connects the tables of forms with the instructions in a syntax tree.
//!
//! A form is one Syntax line of the manual. Its table, [`Syntax`], lists its modifiers, operands and facts, and is
//! defined in `ptx-instr-notation`. This module adds the traits through which the runtime builds and reads the structs
//! that `ptx_instr!` generates, and the [`Catalog`] of all forms that a text may use.

mod catalog;
mod environment;
mod fields;
mod form;
mod instruction_set;
mod lanes;
mod loaded;
mod operand;
mod parts;

pub use catalog::{Catalog, Table};
pub(crate) use catalog::{LoadedTable, Vocabularies};
pub use environment::{Environment, OperandFacts};
pub use fields::{Fields, FormOf, Forms, ModifierField, OperandField};
pub use form::{Field, Form};
pub use instruction_set::InstructionSet;
pub use lanes::Lanes;
pub use loaded::Loaded;
pub use operand::{OperandMut, OperandRef};
pub use parts::Parts;
pub(crate) use parts::{ABSENT, Argument, Binding, Content};
pub use ptx_instr_notation::table::{
    Access, AccessKind, AddressWidth, BinaryOp, Choices, Declaration, Effect, Header, IndirectAccess, Kind, Modifier,
    Place, Position, Presence, RegisterCount, RegisterUse, Requirement, Role, Rule, Run, Shapes, Slot, Space,
    StatedEffect, Syntax, Term, TypeOf, Values,
};
pub(crate) use ptx_instr_notation::table::{leak, leak_all, same, split_words};
pub use ptx_instr_notation::vocabulary::{DeclaredRegister, DeclaredType, TypeClass, Vocabulary};
pub use ptx_instr_notation::{MAX_MODIFIERS, MAX_OPERANDS};
