//! The built-in instructions: a module for each, with a struct for each form and an enum for each set.

#[macro_use]
mod shared_facts;

use ptx_instr_runtime::__private::FormOf;

/// Declares the module of each instruction, and [`Inst`] with a variant for each.
macro_rules! isa {
    ($($folder:ident { $($file:ident::$name:ident,)+ })+) => {
        $(
            mod $folder { $(pub mod $file;)+ }
            pub use $folder::{$($file),+};
        )+

        crate::instruction_set! {
            /// Any built-in instruction.
            ///
            /// Every form's struct converts into it with `From`, and
            /// [`downcast_ref`](crate::InstructionSet::downcast_ref) finds it again.
            pub enum Inst { $($($name($file::$name),)+)+ }
        }
    };
}

include!("list.rs");

impl<F: FormOf<Instruction: Into<Inst>>> From<F> for Inst {
    fn from(form: F) -> Self {
        F::Instruction::from(form).into()
    }
}
