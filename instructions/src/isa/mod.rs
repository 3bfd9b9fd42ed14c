//! The built-in instructions: a module for each, with a struct for each form and an enum for each set.

#[macro_use]
mod shared_facts;

use ptx_instr_runtime::__private::FormOf;

/// `ptx_instr!` with the flag `builtin`. It tells the runtime that the block's facts are complete, and that a pasted
/// form of the same instruction may inherit them.
macro_rules! builtin_ptx_instr {
    ($($block:tt)*) => {
        #[cfg(not(doc))]
        ptx_instr_runtime::__private::ptx_instr!((ptx_instr_runtime builtin) $($block)*);
        #[cfg(doc)]
        ptx_instr_runtime::__private::ptx_instr!((ptx_instr_runtime builtin doc) $($block)*);
    };
}

/// Declares the module of each instruction, and [`Inst`] with a variant for each.
macro_rules! isa {
    ($($folder:ident { $($file:ident::$name:ident,)+ })+) => {
        $(
            mod $folder { $(pub mod $file;)+ }
            pub use $folder::{$($file),+};
        )+

        // `From<Loaded>` would overlap with the conversion of forms below, so `instruction_set!` cannot serve.
        ptx_instr_runtime::__op_enum_without_from! {
            /// Any built-in instruction, or one of a [`Spec`](ptx_instr_runtime::spec::Spec) that its text was parsed with.
            ///
            /// Every form's struct converts into it with `From`, and
            /// [`downcast_ref`](ptx_instr_runtime::InstructionSet::downcast_ref) finds it again.
            pub enum Inst {
                $($(
                    #[doc = concat!("`", stringify!($name), "`")]
                    $name($file::$name),
                )+)+
                /// An instruction of a spec.
                Loaded(ptx_instr_runtime::spec::Loaded),
            }
            Set()
        }

        $($(impl From<$file::$name> for Inst {
            #[inline]
            fn from(instruction: $file::$name) -> Self {
                Self::$name(instruction)
            }
        })+)+
    };
}

include!("list.rs");

impl<F: FormOf<Instruction: Into<Inst>>> From<F> for Inst {
    fn from(form: F) -> Self {
        F::Instruction::from(form).into()
    }
}
