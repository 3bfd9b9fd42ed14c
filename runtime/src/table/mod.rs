//! Connects the tables of forms with the instructions in a syntax tree.
//!
//! A form is one Syntax line of the manual. Its table, [`Syntax`], lists its modifiers, operands and facts, and is
//! defined in `ptx-instr-notation`. This module adds the [`Catalog`] of all forms that a text may use, and the access
//! to the structs that `ptx_instr!` generates: `layout.rs` says where their fields are, and `fields.rs` reads and
//! writes them.

mod catalog;
pub mod column;
mod environment;
mod fields;
mod form;
mod instruction_set;
mod lanes;
mod layout;
mod loaded;
pub mod member;
mod operand;
mod parts;

pub use catalog::{Catalog, Table};
pub(crate) use catalog::{LoadedTable, Vocabularies};
pub use environment::{Environment, OperandFacts};
pub use fields::{Fields, FieldsMut, Forms, clone, into_block};
pub use form::{Field, Form};
pub use instruction_set::InstructionSet;
pub use lanes::Lanes;
pub use layout::{BlockRef, BlockTables, FormOf, Generated, assert_none_is_zero};
pub use loaded::Loaded;
pub use member::NotInSet;
pub use operand::{OperandMut, OperandRef};
pub use parts::Parts;
pub(crate) use parts::{ABSENT, Argument, Binding, Content};
pub use ptx_instr_notation::table::{
    Access, AccessKind, AddressWidth, BinaryOp, Choices, Declaration, Effect, FieldType, Header, IndirectAccess, Kind,
    Modifier, Place, Position, Presence, RegisterCount, RegisterUse, Requirement, Role, Rule, Run, Shapes, Slot, Space,
    StatedEffect, Syntax, Term, TypeOf, Values,
};
pub(crate) use ptx_instr_notation::table::{leak, leak_all, same, split_words};
pub use ptx_instr_notation::vocabulary::{DeclaredRegister, DeclaredType, TypeClass, Vocabulary};
pub use ptx_instr_notation::{MAX_MODIFIERS, MAX_OPERANDS};
