//! The public macros `ptx_instr!` and `instruction_set!`, and the hidden macros that they expand to.
//!
//! They pass on `$crate`, so generated code works whatever name the user's crate has for this one.

/// Expands a Syntax block of the PTX manual into types, a parser and a printer.
///
/// Give each call a module of its own. For the lines `fma.rnd{.ftz}.f32 d, a, b, c;` and `.rnd = { .rn, .rz };` it makes:
///
/// - a struct for each form, `FmaF32`, with `rnd: Rnd`, `ftz: bool`, a field for each operand, `span` and `new`;
/// - an enum for each set, `Rnd`;
/// - an enum of the forms, `Fma`.
///
/// Each parses with `FromStr` and prints with `Display`. Modifiers match in any order that ptxas allows, and `<.ftz>`
/// means the same as `{.ftz}`. A placeholder without a set is an error, except for `.rnd`, `.type` and
/// `.level::cache_hint`. For text that Rust's lexer refuses, the block can be a string or `include_str!("page.txt")`.
///
/// Pasted text is enough. Attributes before a form, or with `#!` for the whole block, add to it:
///
/// | Attribute | Says |
/// |---|---|
/// | `#[name = Packed]` | what the form's variant, or a set's enum, is called |
/// | `#[boxed]` | that the enum of forms holds the form in a `Box`, to keep statements small |
/// | `#[head(.mode)]` | which modifiers are a part of the dotted name, and cannot move |
/// | `#[operands(d: out .type; a: .type \| imm)]` | the operands' roles and types |
/// | `#[present(mask if .multicast)]` | when an optional operand is there |
/// | `#[requires(7.8, sm_90 if .cluster)]` | the lowest version and target |
/// | `#[uniform(.cta_group)]` | that a function uses only one member of a set |
/// | `#[registers(needs len(d) + 26)]` | how it bears on its kernel's budget of registers |
/// | `#[rule(.wide => !.u64)]` | what the sets allow and ptxas does not |
/// | `#![type(.b256, 256, bits)]` | that PTX has one more type, of this width and class |
/// | `#![special(%tile_id, .u32, 9.6, sm_130)]` | that it has one more special register |
///
/// `Packed:` before a form is short for `#[name = Packed]`, and `for Packed { .. }` holds that form's attributes anywhere
/// below. `facts name { .. }` names attributes that several forms or blocks share, and `#[use(name)]` stands for them.
///
/// In rustdoc, a form's page shows its facts and an example, and a search for `fma.rn.f32` finds it.
///
/// The repository's `docs/macro.md` and `docs/facts.md` are the full reference.
#[macro_export]
macro_rules! ptx_instr {
    ($($block:tt)*) => {
        #[cfg(not(doc))]
        $crate::__private::ptx_instr! { ($crate) $($block)* }
        #[cfg(doc)]
        $crate::__private::ptx_instr! { ($crate doc) $($block)* }
    };
}

/// Defines an instruction set: an enum of `ptx_instr!` blocks and other sets, which are tried in order.
///
/// Each member converts into the set with `From`.
#[macro_export]
macro_rules! instruction_set {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident($member:ty)),+ $(,)? }) => {
        $crate::__op_enum! {
            $(#[$meta])*
            $vis enum $name { $(#[doc = ::core::concat!("`", ::core::stringify!($variant), "`")] $(#[$variant_meta])* $variant($member),)+ }
            Set()
        }
    };
}

/// Defines an enum of forms or of instruction sets, with `From` for each member. The last tokens begin its `Table`.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_enum {
    (
        $(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident($member:ty),)+ }
        $($table:tt)+
    ) => {
        $crate::__op_enum_without_from! {
            $(#[$meta])* $vis enum $name { $($(#[$variant_meta])* $variant($member),)+ }
            $($table)+
        }

        $(impl ::core::convert::From<$member> for $name {
            #[inline]
            fn from(member: $member) -> Self {
                Self::$variant(member)
            }
        })+
    };
}

/// `__op_enum!` without the `From` conversions.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_enum_without_from {
    (
        $(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident($member:ty),)+ }
        $table:ident($($opcodes:expr)?)
    ) => {
        $(#[$meta])*
        #[derive($crate::__private::Clone, $crate::__private::Debug, $crate::__private::PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, clippy::enum_variant_names)]
        $vis enum $name {
            $($(#[$variant_meta])* $variant($member),)+
        }

        // SAFETY: the matches below compile only if each variant holds one `Forms` and nothing else, whatever the
        // user's attributes make of the enum.
        unsafe impl $crate::__private::Forms for $name {
            const TABLE: &'static $crate::__private::Table =
                &$crate::__private::Table::$table($($opcodes,)? &[$(<$member as $crate::__private::Forms>::TABLE),+]);

            fn build(parts: &mut $crate::__private::Parts<'_>) -> Self {
                const BUILDERS: &[fn(&mut $crate::__private::Parts<'_>) -> $name] =
                    &[$(|parts| $name::$variant($crate::__private::Forms::build(parts))),+];
                BUILDERS[parts.variant()](parts)
            }

            fn fields(&self) -> &dyn $crate::__private::Fields {
                match self { $(Self::$variant(member) => $crate::__private::Forms::fields(member),)+ }
            }

            fn fields_mut(&mut self) -> &mut dyn $crate::__private::Fields {
                match self { $(Self::$variant(member) => $crate::__private::Forms::fields_mut(member),)+ }
            }
        }

        $crate::__op_traits!($name);
    };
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

/// Implements serde through the form's table.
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
                $crate::__private::serialize_op(self, to)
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

/// Expands to nothing without the `serde` feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __op_serde {
    ($name:ident) => {};
}
