//! One match arm serves all forms of an opcode.

use ptx_instr::isa::{self, add, cvt};
use ptx_instr::{
    Comparison, Inst, Instruction, MemoryOrder, MemoryScope, Rounding, ScalarType, StateSpace, VectorSize,
};

#[test]
fn the_enum_of_forms_gives_shared_fields_in_the_common_vocabulary() {
    let load: Instruction = "ld.acquire.gpu.global.v2.u32 {x, y}, [p];".parse().unwrap();
    let Inst::Ld(ld) = &load.op else { panic!("{load:?}") };
    assert_eq!((ld.ty(), ld.a().to_string(), ld.vec()), (ScalarType::U32, "[p]".into(), Some(VectorSize::V2)));
    assert_eq!((ld.ss(), ld.sem(), ld.scope()), (Some(StateSpace::Global), load.memory_order(), load.memory_scope()));
    assert_eq!((load.memory_order(), load.memory_scope()), (Some(MemoryOrder::Acquire), Some(MemoryScope::Gpu)));
    assert_eq!(load.vector_len(), Some(2));
    assert_eq!("setp.lt.s32 p, a, b;".parse::<Instruction>().unwrap().comparison(), Some(Comparison::Lt));
}

#[test]
fn a_fixed_word_counts_like_a_field() {
    let nc: isa::ld::Ld = "ld.global.nc.f32 x, [p];".parse().unwrap();
    assert_eq!((nc.ss(), nc.nc(), nc.sem()), (Some(StateSpace::Global), true, None));
    let add: add::Add = "add.rz.f64 d, a, b;".parse().unwrap();
    assert_eq!((add.ty(), add.rnd(), add.sat()), (ScalarType::F64, Some(Rounding::Rz), false));
    for (text, types) in [
        ("cvt.rzi.s32.f64 d, a;", (ScalarType::S32, ScalarType::F64)),
        ("cvt.rn.bf16x2.f32 d, a, b;", (ScalarType::Bf16x2, ScalarType::F32)),
        ("cvt.rn.f16x2.e4m3x2 d, a;", (ScalarType::F16x2, ScalarType::E4m3x2)),
    ] {
        let cvt: cvt::Cvt = text.parse().unwrap();
        assert_eq!(((cvt.dtype(), cvt.atype()), cvt.rnd().is_some()), (types, true), "{text}");
    }
}

#[test]
fn an_accessor_sees_its_word_or_operand_under_any_name() {
    assert!("min.xorsign.abs.f32 d, a, b;".parse::<isa::min::Min>().unwrap().abs());
    let mixed: add::Add = "add.f32.f16 x, y, z;".parse().unwrap();
    assert_eq!(
        (mixed.b().to_string(), mixed.dtype(), mixed.atype()),
        ("z".into(), Some(ScalarType::F32), Some(ScalarType::F16))
    );
}

#[test]
fn sets_convert_both_ways() {
    assert_eq!(isa::ld::Type::try_from(ScalarType::F32), Ok(isa::ld::Type::F32));
    assert_eq!(isa::ld::Ss::try_from(StateSpace::Global), Ok(isa::ld::Ss::Global));
    assert!(isa::ld::Type::try_from(ScalarType::F16).is_err());
    for &scope in isa::atom::Scope::ALL {
        assert_eq!(isa::ld::Scope::try_from(MemoryScope::from(scope)).unwrap().as_str(), scope.as_str());
    }
}

mod blend {
    ptx_instr::ptx_instr! {
        blend.rnd{.sat}.f32    d, a, b;
        blend{.scope}.itype    d, a;
        .itype = { .u16, .u32 };
        .scope = { .cta, .gpu };
    }
}

#[test]
fn a_pasted_block_has_accessors_too() {
    let [float, integer] =
        ["blend.rn.sat.f32 x, y, z;", "blend.gpu.u16 x, y;"].map(|it| it.parse::<blend::Blend>().unwrap());
    assert_eq!((float.ty(), float.sat(), float.scope(), float.b().is_some()), (ScalarType::F32, true, None, true));
    assert_eq!((integer.ty(), integer.scope(), integer.b()), (ScalarType::U16, Some(MemoryScope::Gpu), None));
}

#[test]
fn other_modifiers_are_those_that_no_method_gives() {
    for (text, others) in [
        ("ld.acquire.gpu.global.v2.u32 {x, y}, [p];", &[][..]),
        ("ld.global.nc.L2::64B.f32 x, [p];", &[".nc", ".L2::64B"]),
        ("setp.lo.and.u32 p, a, b, q;", &[".and"]),
        ("mul.lo.u32 d, a, b;", &[".lo"]),
        ("add.cc.u32 d, a, b;", &[".cc"]),
    ] {
        let instruction: ptx_instr::Instruction = text.parse().unwrap();
        assert_eq!(instruction.other_modifiers().collect::<Vec<_>>(), others, "{text}");
    }
}
