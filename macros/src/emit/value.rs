//! The model's values as constant expressions of the runtime's types. `__` is the runtime's hidden module.

use proc_macro2::TokenStream;
use ptx_instr_notation::model::{
    AccessKind, AddressWidth, BinaryOp, Effect, FeatureSet, Place, Position, Presence, RegisterUse, Role,
};
use ptx_instr_notation::vocabulary::{Rounding, ScalarType, StateSpace, TypeClass};
use ptx_instr_notation::{for_each_rounding, for_each_scalar_type, for_each_state_space};
use quote::{ToTokens, quote};

pub trait Value {
    fn expression(&self) -> TokenStream;
}

/// An enum whose variants have no fields, and the same names in the runtime.
pub trait Variant {
    fn variant(&self) -> TokenStream;
}

macro_rules! same_variants {
    ($name:ident: $($variant:ident)+) => {
        impl Variant for $name {
            fn variant(&self) -> TokenStream {
                match self { $(Self::$variant => quote!($variant),)+ }
            }
        }

        impl Value for $name {
            fn expression(&self) -> TokenStream {
                let variant = self.variant();
                quote!(__::$name::#variant)
            }
        }
    };
}

same_variants!(Presence: Required Optional WithPrevious);
same_variants!(Position: Head Free OnOperand);
same_variants!(Place: Next AfterPipe TupleFirst TupleNext VectorFirst VectorNext);
same_variants!(Role: Read Written Both);
same_variants!(AccessKind: Load Store Atomic Update);
same_variants! {
    Effect: Branch IndexedBranch Call Return Exit Trap
    SideEffect Synchronizes Convergent ReadsCarry WritesCarry Asynchronous AwaitsRegisters Volatile Allocates
}
same_variants!(RegisterUse: Needs Raises Lowers);
same_variants!(AddressWidth: Any WideIfGlobal AlwaysWide);
same_variants!(TypeClass: Predicate Bits Unsigned Signed Float Opaque);
same_variants!(FeatureSet: Baseline Family Specific);
same_variants! {
    BinaryOp: Or And Equal NotEqual Less LessOrEqual Greater GreaterOrEqual Add Subtract Multiply Divide Remainder
}

macro_rules! scalar_types {
    ($($variant:ident = $word:literal, $bits:literal, $class:ident;)+) => { same_variants!(ScalarType: $($variant)+); };
}
for_each_scalar_type!(scalar_types);

macro_rules! state_spaces {
    ($($variant:ident = $word:literal;)+) => { same_variants!(StateSpace: $($variant)+); };
}
for_each_state_space!(state_spaces);

macro_rules! roundings {
    ($($variant:ident = $word:literal;)+) => { same_variants!(Rounding: $($variant)+); };
}
for_each_rounding!(roundings);

impl<T: Value> Value for Option<T> {
    fn expression(&self) -> TokenStream {
        optional(self.as_ref().map(Value::expression))
    }
}

impl<T: Value> Value for Vec<T> {
    fn expression(&self) -> TokenStream {
        let elements = self.iter().map(Value::expression);
        quote!(&[#(#elements),*])
    }
}

pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
