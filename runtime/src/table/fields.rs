//! The traits through which the runtime builds and reads the structs that `ptx_instr!` generates.
//!
//! They identify a field by its index in the form's [`Syntax`], so that one parser, printer and checker serve all forms.

use std::any::Any;
use std::fmt;

use super::{MAX_MODIFIERS, OperandFacts, OperandMut, OperandRef, Parts, Syntax, Table, Values};
use crate::ast::{Address, Operand};
use crate::text::Span;

/// Access to the fields of a form's struct, by their indices in its [`Syntax`].
pub trait Fields: Any {
    fn syntax(&self) -> &'static Syntax;
    fn span(&self) -> Span;
    fn span_mut(&mut self) -> &mut Span;
    /// Stores the value of each modifier that has a field.
    fn store_values(&self, values: &mut Values);
    fn operand(&self, index: usize) -> Option<OperandRef<'_>>;
    fn operand_mut(&mut self, index: usize) -> Option<OperandMut<'_>>;
}

/// A form's struct, or an enum or a box of such.
///
/// # Safety
/// A value holds one form's struct, which `fields` and `fields_mut` return, and besides only the tags of enums and the
/// pointers of boxes. That struct owns nothing but the operands that `operand` and `operand_mut` return. Each of those,
/// and `span_mut`, is another of its own fields or the content of one that is an `Option`.
///
/// [`Loaded`](super::Loaded) is the one exception: it keeps its operands on the heap, and is never copied by its bytes.
///
/// Nothing is asked of `Clone`, `PartialEq` or `Drop`, which a user can write. The macros name every type and attribute
/// of a form's struct through this crate, since a user can shadow any other name, even `::core`.
#[allow(unsafe_code)]
pub unsafe trait Forms: Sized {
    #[doc(hidden)]
    const TABLE: &'static Table;
    #[doc(hidden)]
    fn build(parts: &mut Parts<'_>) -> Self;
    #[doc(hidden)]
    fn fields(&self) -> &dyn Fields;
    #[doc(hidden)]
    fn fields_mut(&mut self) -> &mut dyn Fields;
}

/// Leads from a form's struct to the enum of its block.
pub trait FormOf: Sized {
    type Instruction: From<Self>;
}

// SAFETY: it adds only a box.
#[allow(unsafe_code)]
unsafe impl<T: Forms> Forms for Box<T> {
    const TABLE: &'static Table = T::TABLE;

    fn build(parts: &mut Parts<'_>) -> Self {
        Box::new(T::build(parts))
    }

    fn fields(&self) -> &dyn Fields {
        T::fields(self)
    }

    fn fields_mut(&mut self) -> &mut dyn Fields {
        T::fields_mut(self)
    }
}

/// The type of a modifier's field.
pub trait ModifierField: Copy {
    fn from_value(value: u16) -> Self;
    fn value(self) -> u16;
}

impl ModifierField for bool {
    #[inline]
    fn from_value(value: u16) -> Self {
        value != 0
    }

    #[inline]
    fn value(self) -> u16 {
        self.into()
    }
}

impl<T: ModifierField> ModifierField for Option<T> {
    #[inline]
    fn from_value(value: u16) -> Self {
        if value == 0 { None } else { Some(T::from_value(value)) }
    }

    #[inline]
    fn value(self) -> u16 {
        if let Some(chosen) = self { chosen.value() } else { 0 }
    }
}

/// The type of an operand's field.
pub trait OperandField {
    fn take(parts: &mut Parts<'_>, index: usize) -> Self;
    fn get(&self) -> Option<OperandRef<'_>>;
    fn get_mut(&mut self) -> Option<OperandMut<'_>>;
}

impl OperandField for Operand {
    #[inline]
    fn take(parts: &mut Parts<'_>, index: usize) -> Self {
        parts.take_value(index)
    }

    #[inline]
    fn get(&self) -> Option<OperandRef<'_>> {
        Some(OperandRef::Value(self))
    }

    #[inline]
    fn get_mut(&mut self) -> Option<OperandMut<'_>> {
        Some(OperandMut::Value(self))
    }
}

impl OperandField for Address {
    #[inline]
    fn take(parts: &mut Parts<'_>, index: usize) -> Self {
        parts.take_address(index)
    }

    #[inline]
    fn get(&self) -> Option<OperandRef<'_>> {
        Some(OperandRef::Address(self))
    }

    #[inline]
    fn get_mut(&mut self) -> Option<OperandMut<'_>> {
        Some(OperandMut::Address(self))
    }
}

impl OperandField for Vec<Operand> {
    #[inline]
    fn take(parts: &mut Parts<'_>, index: usize) -> Self {
        parts.take_list(index)
    }

    fn get(&self) -> Option<OperandRef<'_>> {
        Some(OperandRef::List(self))
    }

    fn get_mut(&mut self) -> Option<OperandMut<'_>> {
        Some(OperandMut::List(self))
    }
}

impl<T: OperandField> OperandField for Option<T> {
    // Not inlined, here and below: a copy in each of hundreds of forms costs more build time than it saves.
    #[inline(never)]
    fn take(parts: &mut Parts<'_>, index: usize) -> Self {
        parts.has(index).then(|| T::take(parts, index))
    }

    #[inline(never)]
    fn get(&self) -> Option<OperandRef<'_>> {
        self.as_ref()?.get()
    }

    #[inline(never)]
    fn get_mut(&mut self) -> Option<OperandMut<'_>> {
        self.as_mut()?.get_mut()
    }
}

impl OperandFacts for &dyn Fields {
    fn get(&self, index: usize) -> Option<OperandRef<'_>> {
        self.operand(index)
    }
}

impl dyn Fields {
    /// The value of each modifier. Fixed words count as present.
    #[inline]
    #[doc(hidden)]
    pub fn values(&self) -> Values {
        self.with_values(|values| *values)
    }

    /// [`values`](Self::values) for a hot loop, where copying the values just after they are stored would stall the processor.
    #[inline(always)]
    pub(crate) fn with_values<T>(&self, use_them: impl FnOnce(&Values) -> T) -> T {
        let mut values = [1; MAX_MODIFIERS];
        self.store_values(&mut values);
        use_them(&values)
    }

    /// The values among the operands, with vectors and lists taken apart.
    #[doc(hidden)]
    pub fn elements(&self) -> impl Iterator<Item = &Operand> {
        (0..self.syntax().operands.len()).filter_map(|index| self.operand(index)).flat_map(OperandRef::elements)
    }

    pub(crate) fn opcode(&self) -> &'static str {
        let syntax = self.syntax();
        if syntax.opcode.is_empty() { syntax.modifiers[0].word(self.values()[0]) } else { syntax.opcode }
    }

    /// `Debug`, with modifiers in PTX's spelling.
    pub fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let syntax = self.syntax();
        let mut fields = f.debug_struct(syntax.name);
        for (modifier, value) in syntax.modifiers.iter().zip(self.values()).filter(|(it, _)| !it.field.is_empty()) {
            match value {
                _ if modifier.is_flag() => fields.field(modifier.field, &(value != 0)),
                0 => fields.field(modifier.field, &None::<()>),
                _ => fields.field(modifier.field, &format_args!("{}", modifier.text(value))),
            };
        }
        for (index, slot) in syntax.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty()) {
            match self.operand(index) {
                Some(OperandRef::Value(operand)) => fields.field(slot.field, operand),
                Some(OperandRef::Address(address)) => fields.field(slot.field, address),
                Some(OperandRef::List(list)) => fields.field(slot.field, &list),
                None => fields.field(slot.field, &None::<()>),
            };
        }
        fields.field("span", &self.span()).finish()
    }
}
