//! What is known of each form, as plain data: its Syntax line, its facts, and the way into its struct.

mod catalog;
mod declared;
mod facts;
mod fields;
mod form;
mod instruction_set;
mod lanes;
mod loaded;
mod operand;
mod parts;
mod shapes;
mod syntax;
mod term;

pub(crate) use catalog::{Catalog, LoadedTable, Vocabularies, leak, leak_all};
pub use declared::{DeclaredRegister, DeclaredType, Vocabulary};
pub use facts::{
    Access, Declared, IndirectAccess, Kind, RegisterCount, Requirement, Rule, Space, StatedEffect, TypeOf,
};
pub use fields::{BuiltIn, Fields, FormOf, Forms, ModifierField, OperandField};
pub use form::{Field, Form};
pub use instruction_set::InstructionSet;
pub use lanes::Lanes;
pub use loaded::Loaded;
pub use operand::{AccessKind, OperandMut, OperandRef};
pub use parts::Parts;
pub(crate) use parts::{ABSENT, Argument, Binding, Content};
pub use ptx_instr_notation::model::{AddressWidth, Effect, Place, Position, Presence, RegisterUse, Role};
pub use ptx_instr_notation::vocabulary::TypeClass;
pub use ptx_instr_notation::{MAX_MODIFIERS, MAX_OPERANDS};
pub use shapes::Shapes;
pub use syntax::{Choices, Modifier, Slot, Syntax, Table, Values};
pub(crate) use syntax::{same, split_words};
pub use term::{Environment, Header, OperandFacts, Term};
