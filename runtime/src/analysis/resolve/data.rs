//! Turns an initialiser into bytes and relocations.

use super::build::{Outcome, error};
use super::{Binding, Relocation};
use crate::ast::{Expr, Initializer, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::Span;
use crate::vocabulary::{ScalarType, TypeClass};

/// The start of a variable's initial value.
#[derive(Default)]
pub(super) struct Data {
    pub(super) bytes: Vec<u8>,
    pub(super) relocations: Vec<Relocation>,
}

/// Evaluates the initialiser of a variable of type `ty`. `address_of` resolves a name, and errors point at `span`.
pub(super) fn evaluate<'m>(
    initializer: &'m Initializer,
    ty: ScalarType,
    span: Span,
    address_of: &mut dyn FnMut(&'m str) -> Outcome<Binding>,
) -> Outcome<Data> {
    let mut writer = Writer { data: Data::default(), ty, span, address_of };
    // The fields of a texture, sampler or surface are not bytes in memory.
    if ty.class() != TypeClass::Opaque {
        writer.initializer(initializer, None)?;
    }
    Ok(writer.data)
}

struct Writer<'a, 'm> {
    data: Data,
    ty: ScalarType,
    span: Span,
    address_of: &'a mut dyn FnMut(&'m str) -> Outcome<Binding>,
}

impl<'m> Writer<'_, 'm> {
    /// Appends the values in the order of the text: ptxas leaves no gap after a short inner list. `byte` is the byte
    /// that an enclosing mask selects.
    fn initializer(&mut self, initializer: &'m Initializer, byte: Option<u32>) -> Outcome {
        match initializer {
            Initializer::Address { symbol, generic, offset } => {
                let addend = offset
                    .as_ref()
                    .map_or(Ok(0), |offset| self.value(offset)?.as_i64().ok_or_else(|| self.misfit()))?;
                let (offset, size) = (self.data.bytes.len() as u64, self.ty.bytes().into());
                let target = (self.address_of)(symbol)?;
                self.data.relocations.push(Relocation { offset, size, target, addend, is_generic: *generic, byte });
                self.push(Value::Signed(0))
            }
            Initializer::Masked(mask, value) if matches!(**value, Initializer::Address { .. }) => {
                let mask = mask.value().as_u64().filter(|mask| *mask != 0).ok_or_else(|| self.misfit())?;
                self.initializer(value, Some(mask.trailing_zeros() / 8))
            }
            Initializer::Masked(..) => {
                let values = initializer.evaluate().ok_or_else(|| self.misfit())?;
                values.into_iter().try_for_each(|value| self.push(value))
            }
            Initializer::Constant(expr) => self.push(self.value(expr)?),
            Initializer::List(elements) => elements.iter().try_for_each(|element| self.initializer(element, None)),
            // ptxas takes named fields in the place of a list, and stores nothing for them.
            Initializer::Fields(_) => Ok(()),
        }
    }

    fn value(&self, expr: &Expr) -> Outcome<Value> {
        expr.evaluate().map_err(|reason| error(Code::Value, self.span, reason.to_string()))
    }

    fn push(&mut self, value: Value) -> Outcome {
        // A constant has 64 bits, and fills the low half of a `.b128`.
        let ty = if self.ty == ScalarType::B128 { ScalarType::B64 } else { self.ty };
        let bits = value.bits_as(ty).ok_or_else(|| self.misfit())?;
        self.data.bytes.extend(&u128::from(bits).to_le_bytes()[..self.ty.bytes() as usize]);
        Ok(())
    }

    fn misfit(&self) -> Box<Diagnostic> {
        error(Code::Type, self.span, format!("the initialiser has a value that a `{}` cannot hold", self.ty))
    }
}
