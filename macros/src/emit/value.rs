//! Writes the parts of a table as constant expressions. In generated code, `__` is the runtime's hidden module.
//!
//! The runtime re-exports the very types that are written here, so each expression rebuilds its value.

use proc_macro2::TokenStream;
use ptx_instr_notation::table::*;
use ptx_instr_notation::vocabulary::*;
use quote::{ToTokens, quote};

use super::ident;

/// A value that can be written as a constant expression.
pub trait Value {
    fn expression(&self) -> TokenStream;
}

macro_rules! literals {
    ($($name:ty),+) => {$(
        impl Value for $name {
            fn expression(&self) -> TokenStream {
                self.to_token_stream()
            }
        }
    )+};
}

literals!(bool, char, u8, u16, u32, i64, &str);

/// For structs. The pattern is exhaustive, so a new field does not compile until it is listed here.
macro_rules! structs {
    ($($name:ident { $($field:ident),+ })+) => {$(
        impl Value for $name {
            fn expression(&self) -> TokenStream {
                let Self { $($field),+ } = self;
                $(let $field = Value::expression($field);)+
                quote!(__::$name { $($field: #$field),+ })
            }
        }
    )+};
}

structs! {
    Access { kind, space, within, bytes, width }
    Declaration { when, role, kinds }
    DeclaredRegister { name, ty, is_vector, version, targets }
    DeclaredType { word, bits, class }
    IndirectAccess { when, operand, access }
    RegisterCount { when, usage, count }
    Requirement { when, version, targets }
    Rule { when, then, message }
    Run { first, last, step }
    StatedEffect { when, effect }
    Version { major, minor }
}

/// For enums whose variants have fields.
macro_rules! enums {
    ($($name:ident { $($variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?,)+ })+) => {$(
        impl Value for $name {
            fn expression(&self) -> TokenStream {
                match self {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                        $($(let $item = Value::expression($item);)+)?
                        $($(let $field = Value::expression($field);)+)?
                        quote!(__::$name::$variant $(($(#$item),+))? $({ $($field: #$field),+ })?)
                    }
                )+}
            }
        }
    )+};
}

enums! {
    Choices { Words(words, variants), Lanes { prefix, digits, radix }, }
    Kind {
        Typed { ty, wider, register, constant }, Integer(runs), Vector(elements, count), Opaque(ty), Memory(access),
        Sink, Special, Symbol, Label, Targets, Callee, Signature, Arguments, Results, Any,
    }
    Space { First, Fixed(space), Modifier(index), Generic, TensorMemory, Texture, Surface, Fabric, }
    Term {
        Number(number), Unknown, Not(inner), Binary(op, left, right),
        Is(index, values), Same(left, right), Count(index), Extent(letter), Bits(ty), IsFloat(ty), IsSigned(ty),
        Given(index), HasShape(index, shapes), IsRegister(index), IsPredicate(index),
        Value(index), Length(index), Sinks(index),
        Version, Target(target), AddressSize, TexmodeIndependent,
    }
    TypeOf { Fixed(ty), Modifier(index), Wide(narrow), }
}

/// For enums without fields, whose `Debug` gives the variant's name.
macro_rules! plain_enums {
    ($($name:ident),+) => {$(
        impl Value for $name {
            fn expression(&self) -> TokenStream {
                let variant = ident(&format!("{self:?}"));
                quote!(__::$name::#variant)
            }
        }
    )+};
}

plain_enums!(AccessKind, AddressWidth, BinaryOp, Effect, FeatureSet, Place, Position, Presence, RegisterUse, Role);
plain_enums!(StateSpace, TypeClass);

impl Value for ScalarType {
    fn expression(&self) -> TokenStream {
        if let Self::Declared(declared) = self {
            let declared = Value::expression(declared);
            return quote!(__::ScalarType::Declared(#declared));
        }
        let variant = ident(&format!("{self:?}"));
        quote!(__::ScalarType::#variant)
    }
}

impl Value for Architecture {
    fn expression(&self) -> TokenStream {
        let (number, features) = (self.number, self.features.expression());
        quote!(__::Architecture::new(#number, #features))
    }
}

impl Value for Shapes {
    fn expression(&self) -> TokenStream {
        let Self(bits) = self;
        quote!(__::Shapes(#bits))
    }
}

impl Value for Vocabulary {
    fn expression(&self) -> TokenStream {
        if self.is_empty() {
            return quote!(__::Vocabulary::EMPTY);
        }
        let (types, registers) = (self.types.expression(), self.registers.expression());
        quote!(__::Vocabulary { types: #types, registers: #registers })
    }
}

/// Only the fields that differ from `Slot::VALUE` are written, which keeps the expansion small.
impl Value for Slot {
    fn expression(&self) -> TokenStream {
        let mut fields = TokenStream::new();
        macro_rules! write_fields {
            ($($field:ident),+) => {
                let Self { $($field),+ } = self;
                $(if *$field != Self::VALUE.$field {
                    let value = Value::expression($field);
                    fields.extend(quote!($field: #value,));
                })+
            };
        }
        write_fields!(field, name, place, presence, shapes, values, selector, minus, present, role, declarations);
        quote!(__::Slot { #fields ..__::Slot::VALUE })
    }
}

impl Value for Modifier {
    fn expression(&self) -> TokenStream {
        let Self { field, rust_type, placeholder, choices, presence, position } = *self;
        let (presence, position) = (presence.expression(), position.expression());
        if field.is_empty() {
            let words = self.words().expression();
            return quote!(__::Modifier::fixed(#words, #position));
        }
        // A set's enum already lists its words.
        let choices = match (choices, self.set_type().map(ident)) {
            (Choices::Words(..), Some(set)) => quote!(__::Choices::Words(#set::WORDS, #set::VARIANTS)),
            _ => choices.expression(),
        };
        quote! {
            __::Modifier {
                field: #field, rust_type: #rust_type, placeholder: #placeholder, choices: #choices,
                presence: #presence, position: #position,
            }
        }
    }
}

/// The `module` is that of the macro's call.
impl Value for Syntax {
    fn expression(&self) -> TokenStream {
        macro_rules! write_fields {
            ($($field:ident),+) => {{
                let Self { module: _, $($field),+ } = self;
                $(let $field = Value::expression($field);)+
                quote!(__::Syntax { module: ::core::module_path!(), $($field: #$field),+ })
            }};
        }
        write_fields! {
            name, is_builtin, opcode, line, is_boxed, modifiers, operands, requirements, rules, uniform, registers,
            effects, indirect_accesses, vocabulary
        }
    }
}

impl<T: Value> Value for &T {
    fn expression(&self) -> TokenStream {
        let value = T::expression(self);
        quote!(&#value)
    }
}

impl<T: Value> Value for &[T] {
    fn expression(&self) -> TokenStream {
        let elements = self.iter().map(T::expression);
        quote!(&[#(#elements),*])
    }
}

impl<T: Value> Value for Option<T> {
    fn expression(&self) -> TokenStream {
        match self.as_ref().map(T::expression) {
            Some(value) => quote!(::core::option::Option::Some(#value)),
            None => quote!(::core::option::Option::None),
        }
    }
}
