//! Instructions without a generated struct: those of a spec, and one that is being changed.

use std::fmt;

use super::{Content, Fields, Forms, OperandField, OperandMut, OperandRef, Parts, Shapes, Syntax, Table, Values};
use crate::ast::Operand;
use crate::text::{Span, SpecId};

/// An instruction of a form that a [`Spec`](crate::spec::Spec) has loaded.
///
/// It has no fields of its own. The methods of [`Instruction`](crate::ast::Instruction) show and change it.
#[derive(Clone)]
pub struct Loaded(Box<Storage>);

/// The fields of an instruction of any form, in lists that follow the form's table.
#[derive(Clone)]
struct Storage {
    syntax: &'static Syntax,
    /// The spec that the form is from.
    spec: SpecId,
    values: Values,
    operands: Vec<Option<Content>>,
    span: Span,
}

impl Loaded {
    /// An instruction of any form with these modifiers, and as yet no operands.
    pub(crate) fn new(syntax: &'static Syntax, values: Values) -> Self {
        let operands = vec![None; syntax.operands.len()];
        Self(Box::new(Storage { syntax, spec: SpecId::default(), values, operands, span: Span::default() }))
    }

    pub(crate) fn set_operand(&mut self, slot: usize, operand: Option<Operand>) {
        self.0.operands[slot] = operand.map(Content::Value);
    }

    pub(crate) fn remove_modifier(&mut self, index: u8) {
        self.0.values[usize::from(index)] = 0;
    }
}

impl Fields for Loaded {
    fn syntax(&self) -> &'static Syntax {
        self.0.syntax
    }

    fn span(&self) -> Span {
        self.0.span
    }

    fn span_mut(&mut self) -> &mut Span {
        &mut self.0.span
    }

    fn store_values(&self, values: &mut Values) {
        for (index, modifier) in self.0.syntax.modifiers.iter().enumerate() {
            if !modifier.field.is_empty() {
                values[index] = self.0.values[index];
            }
        }
    }

    fn operand(&self, index: usize) -> Option<OperandRef<'_>> {
        self.0.operands.get(index)?.as_ref().map(Content::get)
    }

    fn operand_mut(&mut self, index: usize) -> Option<OperandMut<'_>> {
        Some(match self.0.operands.get_mut(index)?.as_mut()? {
            Content::Value(operand) => OperandMut::Value(operand),
            Content::Address(address) => OperandMut::Address(address),
            Content::List(list) => OperandMut::List(list),
        })
    }
}

// SAFETY: the contract makes an exception for this type.
#[allow(unsafe_code)]
unsafe impl Forms for Loaded {
    const TABLE: &'static Table = &Table::Loaded;

    fn build(parts: &mut Parts<'_>) -> Self {
        let mut operands = Vec::new();
        for (index, slot) in parts.syntax.operands.iter().enumerate() {
            operands.push(match slot.shapes {
                _ if slot.field.is_empty() => None,
                Shapes::LIST => Some(Content::List(OperandField::take(parts, index))),
                Shapes::ADDRESS => <Option<_> as OperandField>::take(parts, index).map(Content::Address),
                _ => <Option<_> as OperandField>::take(parts, index).map(Content::Value),
            });
        }
        let Parts { syntax, spec, binding, span, .. } = *parts;
        Self(Box::new(Storage { syntax, spec, values: binding.values, operands, span }))
    }

    fn fields(&self) -> &dyn Fields {
        self
    }

    fn fields_mut(&mut self) -> &mut dyn Fields {
        self
    }
}

impl dyn Fields {
    /// The spec that its form is from, if it was loaded at run time.
    pub(crate) fn spec(&self) -> Option<SpecId> {
        let loaded: &Loaded = (self as &dyn std::any::Any).downcast_ref()?;
        Some(loaded.0.spec)
    }
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        let mut operands = 0..self.0.operands.len();
        std::ptr::eq(self.0.syntax, other.0.syntax)
            && self.fields().values() == other.fields().values()
            && operands.all(|index| self.operand(index) == other.operand(index))
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fields().debug(f)
    }
}
