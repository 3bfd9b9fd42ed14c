//! The public macros `ptx_instr!` and `instruction_set!`, and the hidden macros that they expand to.
//!
//! They pass on `$crate`, so generated code works whatever name the user's crate has for this one.

/// Expands a Syntax block of the PTX manual into types, a parser and a printer.
///
/// Give each call a module of its own. For the lines `fma.rnd{.ftz}.f32 d, a, b, c;` and `.rnd = { .rn, .rz };` it
/// makes:
///
/// - a struct for each form, `FmaF32`, with `rnd: Rnd`, `ftz: bool`, a field for each operand, `span`, `new` and
///   `with_ftz`;
/// - an enum for each set, `Rnd`, which converts to and from the common `Rounding`;
/// - an enum of the forms, `Fma`, with the accessors `rnd()`, `ftz()`, `ty()` and one for each operand.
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
/// | `#[head(.mode)]` | which modifiers are a part of the opcode, and cannot move |
/// | `#[operands(d: out .type; a: .type \| imm)]` | the operands' roles and types |
/// | `#[present(mask if .multicast)]` | when an optional operand is there |
/// | `#[requires(7.8, sm_90 if .cluster)]` | the lowest version and target |
/// | `#[effects(writes_carry if .cc)]` | what it does besides giving its results |
/// | `#[computes(d = a + b if !.sat)]` | the value of a result, for the lints |
/// | `#[orders(members(mask))]` | what it waits for, and what waits for it, for the lints |
/// | `#[uniform(.cta_group)]` | that a function uses only one member of a set |
/// | `#[registers(needs len(d) + 26)]` | how it bears on its kernel's budget of registers |
/// | `#[rule(.wide => !.u64)]` | what the sets allow and ptxas does not |
/// | `#![type(.b256, 256, bits)]` | that PTX has one more type, of this width and class |
/// | `#![special(%tile_id, .u32, 9.6, sm_130)]` | that it has one more special register |
///
/// `Packed:` before a form is short for `#[name = Packed]`, and `for Packed { .. }` holds that form's attributes
/// anywhere below. `facts name { .. }` names attributes that several forms or blocks share, and `#[use(name)]` stands
/// for them.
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
        $(#[$meta])*
        #[derive($crate::__private::Clone, $crate::__private::Debug, $crate::__private::PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, clippy::enum_variant_names)]
        $vis enum $name {
            $(#[doc = ::core::concat!("`", ::core::stringify!($variant), "`")] $(#[$variant_meta])* $variant($member),)+
        }

        // SAFETY: the matches below compile only if each variant holds one `Forms` and nothing else, whatever the
        // user's attributes make of the enum.
        unsafe impl $crate::__private::Forms for $name {
            const TABLE: &'static $crate::__private::Table =
                &$crate::__private::Table::Set(&[$(<$member as $crate::__private::Forms>::TABLE),+]);

            fn build(parts: &mut $crate::__private::Parts<'_>) -> Self {
                const BUILDERS: &[fn(&mut $crate::__private::Parts<'_>) -> $name] =
                    &[$(|parts| $name::$variant($crate::__private::Forms::build(parts))),+];
                BUILDERS[usize::from(parts.variant())](parts)
            }

            fn fields(&self) -> $crate::__private::Fields<'_> {
                match self { $(Self::$variant(member) => $crate::__private::Forms::fields(member),)+ }
            }

            fn fields_mut(&mut self) -> $crate::__private::FieldsMut<'_> {
                match self { $(Self::$variant(member) => $crate::__private::Forms::fields_mut(member),)+ }
            }
        }

        $(impl ::core::convert::From<$member> for $name {
            #[inline]
            fn from(member: $member) -> Self {
                Self::$variant(member)
            }
        })+

        $crate::__op_traits!($name);
    };
}

/// The tables of a block, and the traits of its enum of forms and of each form's struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __block_traits {
    (
        $name:ident $opcodes:tt $declares_types:tt $declares_registers:tt $encoded:tt
        [$($form:ident = $index:tt)+] [$($optional_set:ident)*]
    ) => {
        static __TABLES: $crate::__private::BlockTables =
            $crate::__private::BlockTables::new($encoded, ::core::module_path!());

        // SAFETY: `ptx_instr!` has written the types from the same tables.
        unsafe impl $crate::__private::Generated for $name {
            const TABLE: &'static $crate::__private::Table = &$crate::__private::Table::Block {
                opcodes: &$opcodes,
                declares_types: $declares_types,
                declares_registers: $declares_registers,
                tables: $crate::__private::BlockRef::new(&__TABLES),
            };
        }

        // SAFETY: as above.
        $(unsafe impl $crate::__private::FormOf for $form {
            type Instruction = $name;
            const INDEX: $crate::__private::u16 = $index;
        })+

        const _: () = { $($crate::__private::assert_none_is_zero::<$optional_set>();)* };

        impl<__Form: $crate::__private::FormOf<Instruction = Self>> ::core::convert::From<__Form> for $name {
            fn from(form: __Form) -> Self {
                $crate::__private::into_block(form)
            }
        }

        $crate::__generated_traits!($name $($form)+);
    };
}

/// The standard traits of types that implement `Generated`.
#[doc(hidden)]
#[macro_export]
macro_rules! __generated_traits {
    ($($name:ident)+) => {
        $(
            impl $crate::__private::Clone for $name {
                #[inline]
                fn clone(&self) -> Self {
                    $crate::__private::clone(self)
                }
            }

            impl $crate::__private::PartialEq for $name {
                #[inline]
                fn eq(&self, other: &Self) -> $crate::__private::bool {
                    $crate::__private::equal(self, other)
                }
            }

            impl $crate::__private::Debug for $name {
                #[inline]
                fn fmt(&self, f: &mut $crate::__private::Formatter<'_>) -> $crate::__private::Formatted {
                    $crate::__private::debug(self, f)
                }
            }
        )+

        $crate::__op_traits!($($name)+);
    };
}

/// `Display`, `FromStr` and serde for types that implement `Forms`.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_traits {
    ($($name:ident)+) => {
        $(
            impl $crate::__private::Display for $name {
                #[inline]
                fn fmt(&self, f: &mut $crate::__private::Formatter<'_>) -> $crate::__private::Formatted {
                    $crate::__private::display(self, f)
                }
            }

            impl $crate::__private::FromStr for $name {
                type Err = $crate::PtxParseError;
                #[inline]
                fn from_str(text: &$crate::__private::str) -> $crate::__private::Result<Self, $crate::PtxParseError> {
                    $crate::__private::from_str(text)
                }
            }
        )+

        $crate::__op_serde!($($name)+);
    };
}

/// The methods and traits of a set's enum. `$names` has its variants, separated by spaces.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_traits {
    ($name:ident $names:tt [$($variant:ident)+] $words:tt) => {
        impl $name {
            /// Every member.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            const __WORDS: &'static [&'static $crate::__private::str] = &$words;

            /// The member as it is written.
            #[inline]
            pub const fn as_str(self) -> &'static $crate::__private::str {
                Self::__WORDS[self as usize - 1]
            }
        }

        // The derived `Eq` has a method, which would be compiled for each of several hundred sets.
        impl $crate::__private::Eq for $name {}

        impl $crate::__private::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut $crate::__private::Formatter<'_>) -> $crate::__private::Formatted {
                $crate::__private::member::debug($names, *self as usize, f)
            }
        }

        impl $crate::__private::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut $crate::__private::Formatter<'_>) -> $crate::__private::Formatted {
                $crate::__private::Formatter::pad(f, Self::as_str(*self))
            }
        }

        impl $crate::__private::FromStr for $name {
            type Err = $crate::PtxParseError;
            #[inline]
            fn from_str(word: &$crate::__private::str) -> $crate::__private::Result<Self, $crate::PtxParseError> {
                $crate::__private::member::parse(Self::ALL, Self::__WORDS, word)
            }
        }
    };
}

/// The conversions between a set's enum and a common vocabulary. `$block` is the enum of the set's block.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_conversions {
    ($name:ident $common:ident $block:ident) => {
        impl $crate::__private::From<$name> for $crate::$common {
            #[inline]
            fn from(member: $name) -> Self {
                $crate::__private::member::widen($name::as_str(member), <$block as $crate::__private::Generated>::TABLE)
            }
        }

        impl $crate::__private::TryFrom<$crate::$common> for $name {
            type Error = $crate::NotInSet;
            #[inline]
            fn try_from(word: $crate::$common) -> $crate::__private::Result<Self, $crate::NotInSet> {
                let block = <$block as $crate::__private::Generated>::TABLE;
                $crate::__private::member::narrow(Self::ALL, Self::__WORDS, word, block)
            }
        }
    };
}

/// Implements serde through the form's table.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __op_serde {
    ($($name:ident)+) => {$(
        impl $crate::__private::serde::Serialize for $name {
            fn serialize<S: $crate::__private::serde::Serializer>(
                &self,
                to: S,
            ) -> $crate::__private::Result<S::Ok, S::Error> {
                $crate::__private::serialize_op(self, to)
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(
                from: D,
            ) -> $crate::__private::Result<Self, D::Error> {
                $crate::__private::deserialize_op(from)
            }
        }
    )+};
}

/// Expands to nothing without the `serde` feature.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __op_serde {
    ($($name:ident)+) => {};
}
