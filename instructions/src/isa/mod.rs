//! The built-in instructions: a module for each, with a struct for each form and an enum for each set.

#[macro_use]
mod shared_facts;

use ptx_instr_runtime::__private::{FormOf, Generated, Table};
use ptx_instr_runtime::spec::Loaded;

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

        /// Any built-in instruction, or one of a [`Spec`](ptx_instr_runtime::spec::Spec) that its text was parsed with.
        ///
        /// Every form's struct converts into it with `From`, and
        /// [`downcast_ref`](ptx_instr_runtime::InstructionSet::downcast_ref) finds it again.
        #[repr(u16, align(8))]
        #[non_exhaustive]
        pub enum Inst {
            $($(
                #[doc = concat!("`", stringify!($name), "`")]
                $name($file::$name),
            )+)+
            /// An instruction of a spec.
            Loaded(Loaded),
        }

        // SAFETY: the enum has the `repr` that `Generated` asks for, and the table lists its variants in order.
        #[allow(unsafe_code)]
        unsafe impl Generated for Inst {
            const TABLE: &'static Table = &Table::Set(&[$($($file::$name::TABLE,)+)+ Loaded::TABLE]);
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

ptx_instr_runtime::__generated_traits!(Inst);

impl<F: FormOf<Instruction: Into<Inst>>> From<F> for Inst {
    fn from(form: F) -> Self {
        F::Instruction::from(form).into()
    }
}
