//! The functions behind the accessors of an enum of forms, such as `Ld::ty`.
//!
//! Each takes a *column*: for each form of the block, the index of one of its modifiers or operands. An index beyond
//! the form's own means that the form has none.

use std::str::FromStr;

use ptx_instr_notation::vocabulary::Common;

use super::{Fields, Forms, Modifier, OperandRef};
use crate::ast::{Address, Operand};

impl<'a> Fields<'a> {
    /// The column's modifier with its value, if it is written.
    fn modifier_in(self, column: &[u8]) -> Option<(&'static Modifier, u16)> {
        let index = usize::from(column[self.layout.index as usize]);
        Some((self.syntax().modifiers.get(index)?, self.value(index))).filter(|(_, value)| *value != 0)
    }

    #[inline]
    fn operand_in(self, column: &[u8]) -> Option<OperandRef<'a>> {
        self.operand(column[self.layout.index as usize].into())
    }
}

/// For a column that every form has.
#[inline]
pub fn required<T>(found: Option<T>) -> T {
    found.expect("every form has this field")
}

pub fn flag(op: &impl Forms, column: &[u8]) -> bool {
    op.fields().modifier_in(column).is_some()
}

pub fn word(op: &impl Forms, column: &[u8]) -> Option<&'static str> {
    op.fields().modifier_in(column).map(|(modifier, value)| modifier.word(value))
}

/// A modifier in a common vocabulary.
pub fn common<T: Common>(op: &impl Forms, column: &[u8]) -> Option<T> {
    T::of_word(word(op, column)?, op.fields().syntax().vocabulary)
}

/// A modifier as a member of one of the block's sets.
pub fn member<T: FromStr>(op: &impl Forms, column: &[u8]) -> Option<T> {
    let (modifier, value) = op.fields().modifier_in(column)?;
    if modifier.words().is_empty() { modifier.text(value).parse().ok() } else { modifier.word(value).parse().ok() }
}

pub fn operand<'a>(op: &'a impl Forms, column: &[u8]) -> Option<OperandRef<'a>> {
    op.fields().operand_in(column)
}

pub fn value<'a>(op: &'a impl Forms, column: &[u8]) -> Option<&'a Operand> {
    if let OperandRef::Value(value) = operand(op, column)? { Some(value) } else { None }
}

pub fn address<'a>(op: &'a impl Forms, column: &[u8]) -> Option<&'a Address> {
    if let OperandRef::Address(address) = operand(op, column)? { Some(address) } else { None }
}

pub fn list<'a>(op: &'a impl Forms, column: &[u8]) -> Option<&'a [Operand]> {
    if let OperandRef::List(list) = operand(op, column)? { Some(list) } else { None }
}
