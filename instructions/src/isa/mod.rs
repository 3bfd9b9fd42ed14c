//! The built-in instructions: a module for each, with a struct for each form and an enum for each set.

use ptx_instr_runtime::__private::FormOf;

/// Declares the module of each instruction, and [`Inst`] with a variant for each.
macro_rules! isa {
    ($($folder:ident { $($file:ident::$name:ident $(in $boxed:ident)?,)+ })+) => {
        $(
            mod $folder { $(pub mod $file;)+ }
            pub use $folder::{$($file),+};
        )+

        crate::instruction_set! {
            /// Any built-in instruction.
            ///
            /// Instructions with many operands are boxed, to keep statements small. Every form's struct converts into
            /// it with `From`, and [`downcast_ref`](crate::InstructionSet::downcast_ref) finds it again.
            pub enum Inst { $($($name(isa!(@member $file::$name $(, $boxed)?)),)+)+ }
        }

        $($($(
            impl From<$file::$name> for Inst {
                fn from(instruction: $file::$name) -> Self {
                    Self::$name($boxed::new(instruction))
                }
            }
        )?)+)+
    };
    (@member $member:ty) => { $member };
    (@member $member:ty, $boxed:ident) => { $boxed<$member> };
}

include!("list.rs");

impl<F: FormOf<Instruction: Into<Inst>>> From<F> for Inst {
    fn from(form: F) -> Self {
        F::Instruction::from(form).into()
    }
}
