//! What the macro writes into a form's table about its block.

use ptx_instr::ast::Version;
use ptx_instr::{Inst, InstructionSet, ScalarType};
use ptx_instr_runtime::__private::{TypeClass, syntax_of};

mod isa {
    ptx_instr::ptx_instr! {
        copy.b256 d, a;

        #![type(.b256, 256, bits)]
        #![special(%tile, .v4.u32, 9.6, sm_130)]
    }
}

#[test]
fn a_form_carries_the_declarations_of_its_block() {
    let vocabulary = syntax_of(isa::Copy::forms()[0]).vocabulary;
    let ([ty], [register]) = (vocabulary.types, vocabulary.registers) else { panic!("one of each") };
    assert_eq!((ty.word, ty.bits, ty.class), (".b256", 256, TypeClass::Bits));
    assert_eq!((register.name, register.ty, register.is_vector), ("%tile", ScalarType::U32, true));
    assert_eq!((register.version, register.targets), (Some(Version::new(9, 6)), &["sm_130".parse().unwrap()][..]));
}

#[test]
fn only_the_forms_of_the_library_are_built_in() {
    assert!(Inst::forms().into_iter().all(|form| syntax_of(form).is_builtin));
    assert!(!syntax_of(isa::Copy::forms()[0]).is_builtin);
}
