//! How the engine reaches into generated structs, and what it does for them: print, compare, debug.

use std::any::Any;
use std::fmt;

use super::{MAX_MODIFIERS, OperandFacts, Parts, Place, Presence, Shapes, Syntax, Table, Values};
use crate::ast::{Address, Operand};
use crate::view::{OperandMut, OperandRef};
use crate::{PtxUnparser, Span};

/// A form's struct, by the indices of its [`Syntax`].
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
/// A value holds one form's struct, which `fields_mut` returns, and besides only the tags of enums and the pointers of
/// boxes. That struct owns nothing but the operands that `operand_mut` returns. Each of those, and `span_mut`, is
/// another of its own fields or the content of one that is an `Option`. A clone has the same variants.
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

/// A form's struct, and the enum of its block.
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
    /// Fixed words count as present.
    #[inline]
    pub(crate) fn values(&self) -> Values {
        let mut values = [1; MAX_MODIFIERS];
        self.store_values(&mut values);
        values
    }

    pub(crate) fn write(&self, out: &mut String) {
        let (syntax, values) = (self.syntax(), self.values());
        for (modifier, value) in syntax.mnemonic().iter().zip(values) {
            modifier.write(value, out);
        }
        let write_modifier = |index: u8, out: &mut String| {
            syntax.modifiers[usize::from(index)].write(values[usize::from(index)], out);
        };
        let (mut is_first, mut closer) = (true, None);
        for (index, slot) in syntax.operands.iter().enumerate() {
            let operand = self.operand(index);
            let is_empty_list = matches!(operand, Some(OperandRef::List([]))) && slot.presence != Presence::Required;
            if is_empty_list || (operand.is_none() && !slot.field.is_empty()) {
                continue;
            }
            if let Some(close) = closer.take_if(|_| !matches!(slot.place, Place::TupleNext | Place::VectorNext)) {
                out.push(close);
            }
            match slot.place {
                Place::AfterPipe => out.push('|'),
                _ if std::mem::take(&mut is_first) => out.push(' '),
                _ => out.push_str(", "),
            }
            if let Place::TupleFirst | Place::VectorFirst = slot.place {
                let (open, close) = if slot.place == Place::TupleFirst { ('[', ']') } else { ('{', '}') };
                out.push(open);
                closer = Some(close);
            }
            slot.minus.inspect(|index| write_modifier(*index, out));
            match operand {
                Some(OperandRef::Value(Operand::Name(name))) => out.push_str(name),
                Some(operand) => operand.unparse(out),
                None if slot.shapes == Shapes::SINK => out.push('_'),
                None => out.push_str(slot.name),
            }
            slot.selector.inspect(|index| write_modifier(*index, out));
        }
        closer.into_iter().for_each(|close| out.push(close));
        out.push(';');
    }

    /// `PartialEq`, for two values of one form.
    pub fn equals(&self, other: &Self) -> bool {
        let mut operands = 0..self.syntax().operands.len();
        self.values() == other.values() && operands.all(|index| self.operand(index) == other.operand(index))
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

/// `Display`, `FromStr` and serde for a form's struct or an enum of forms.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_traits {
    ($name:ident) => {
        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::display(self, f)
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::PtxParseError;
            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, Self::Err> {
                $crate::__private::from_str(text)
            }
        }

        $crate::__op_serde!($name);
    };
}

/// Serde through the form's description.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __op_serde {
    ($name:ident) => {
        impl $crate::__private::serde::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                to: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::serialize_op($crate::__private::Forms::fields(self), to)
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                from: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::deserialize_op(from)
            }
        }
    };
}

/// Nothing, without the `serde` feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __op_serde {
    ($name:ident) => {};
}
