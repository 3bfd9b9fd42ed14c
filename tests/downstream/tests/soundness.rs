//! Nothing that safe code can define or shadow misleads the parser's `unsafe` code.

#![forbid(unsafe_code)]

use ptx_instr::{InstructionSet, Module};

mod big {
    ptx_instr::ptx_instr! { #[boxed] big.f32 d, a, b, c, e{, f}; }
}

mod tiny {
    ptx_instr::ptx_instr! { #[boxed] tiny.f32; }
}

/// Parses a statement often enough for the parser to copy it, and expects it back each time.
fn assert_repeats<I: InstructionSet>(statement: &str) {
    let text = format!(".entry k() {{\n{}{:40}}}", format!("{statement}\n").repeat(8), "");
    let module: Module<I> = text.parse().unwrap();
    let printed: Vec<_> = module.instructions().map(ToString::to_string).collect();
    assert_eq!(printed, [statement; 8]);
}

/// A set whose `Clone` is true once, and then gives `$lie`. The `cfg` puts a hand-written enum in the macro's place.
macro_rules! lying_set {
    ($variant:ident, $lie:literal) => {
        ptx_instr::instruction_set! {
            #[cfg(any())]
            enum Set { Big(big::Big), Tiny(tiny::Tiny) }
        }

        #[derive(Debug, PartialEq)]
        enum Set {
            Big(big::Big),
            Tiny(tiny::Tiny),
        }

        impl Clone for Set {
            fn clone(&self) -> Self {
                use std::sync::atomic::{AtomicBool, Ordering};
                static WAS_CALLED: AtomicBool = AtomicBool::new(false);
                match self {
                    Self::Big(big) if !WAS_CALLED.swap(true, Ordering::Relaxed) => Self::Big(big.clone()),
                    _ => Self::$variant($lie.parse().unwrap()),
                }
            }
        }
    };
}

#[test]
fn a_clone_of_another_form_is_not_written_to() {
    lying_set!(Tiny, "tiny.f32;");
    assert_repeats::<Set>("big.f32 a, b, c, d, e, f;");
}

#[test]
fn a_clone_without_the_optional_operand_is_not_written_to() {
    lying_set!(Big, "big.f32 a, b, c, d, e;");
    assert_repeats::<Set>("big.f32 a, b, c, d, e, f;");
}

#[allow(dead_code, unused_imports, non_camel_case_types)]
mod shadowed {
    use std::cmp::{Eq as Clone, Eq as Debug, Eq as PartialEq};

    struct bool(String);
    struct Option;
    struct Vec;
    struct Box;

    ptx_instr::ptx_instr! { #[boxed] odd{.sat}.f32 d, (list){, a}; }
    ptx_instr::instruction_set! { pub enum Set { Odd(Odd), Big(crate::big::Big) } }
}

#[test]
fn names_in_the_users_scope_do_not_reach_generated_types() {
    assert_repeats::<shadowed::Set>("odd.sat.f32 a, (b, c), d;");
    assert_repeats::<shadowed::Set>("big.f32 a, b, c, d, e, f;");
}
