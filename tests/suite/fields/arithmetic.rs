//! Arithmetic, bit, comparison, video and warp instructions.

use ptx_instr::isa::{
    add, fma, lop3, mad, match_sync, min, mul, set, setp, shfl, shfl_sync, sin, vadd, vadd2, vadd4, vmad, vote,
    vote_sync,
};
use ptx_instr::view::Role;
use ptx_instr::{Inst, Instruction, Operand, ScalarType};
use ptx_instr_tests::fixtures::Header;

use super::{parse, text};

/// Expects the form, the values of the fields in braces, and each field in brackets to hold its own name.
macro_rules! assert_form {
    ($text:literal => $form:ty { $($field:ident: $value:expr),* } [$($operand:ident),*]) => {{
        let form: $form = parse($text);
        $(assert_eq!(form.$field, $value, "`{}` of `{}`", stringify!($field), $text);)*
        $(assert_eq!(form.$operand.to_string(), stringify!($operand), "in `{}`", $text);)*
    }};
}

#[track_caller]
fn assert_refused(texts: &[&str]) {
    for text in texts {
        assert!(text.parse::<Inst>().is_err(), "`{text}` parses");
    }
}

fn written(text: &str) -> Vec<&'static str> {
    let instruction: Instruction = text.parse().unwrap();
    instruction.operands().filter(|it| it.role == Role::Written).map(|it| it.name).collect()
}

#[test]
fn fma_of_single_and_double_precision() {
    use fma::*;
    assert_form!("fma.rn.sat.f32 d, a, b, c;" => FmaF32 { rnd: Rnd::Rn, ftz: false, sat: true } [d, a, b, c]);
    assert_form!("fma.f32.ftz.rm d, a, b, c;" => FmaF32 { rnd: Rnd::Rm, ftz: true, sat: false } [d, a, b, c]);
    assert_form!("fma.rp.ftz.f32x2 d, a, b, c;" => FmaF32x2 { rnd: Rnd::Rp, ftz: true } [d, a, b, c]);
    assert_form!("fma.rz.f64 d, a, b, c;" => FmaF64 { rnd: Rnd::Rz } [d, a, b, c]);
    assert_refused(&["fma.f32 d, a, b, c;", "fma.rn.ftz.f64 d, a, b, c;", "fma.rn.sat.f32x2 d, a, b, c;"]);
}

#[test]
fn fma_of_half_precision() {
    use fma::*;
    assert_form!("fma.rn.ftz.f16 d, a, b, c;" => FmaF16 { rnd: Nearest::Rn, ftz: true, sat: false } [d, a, b, c]);
    assert_form!("fma.rn.sat.f16x2 d, a, b, c;" => FmaF16x2 { ftz: false, sat: true } [d, a, b, c]);
    assert_form!("fma.rn.relu.f16 d, a, b, c;" => FmaF16 { ftz: false, relu: true } [d, a, b, c]);
    assert_form!("fma.relu.ftz.rn.f16x2 d, a, b, c;" => FmaF16x2 { ftz: true, relu: true } [d, a, b, c]);
    assert_form!("fma.rz.bf16 d, a, b, c;" => FmaBf16 { rnd: Rnd::Rz, relu: false } [d, a, b, c]);
    assert_form!("fma.rn.relu.bf16x2 d, a, b, c;" => FmaBf16x2 { rnd: Rnd::Rn, relu: true } [d, a, b, c]);
    assert_form!("fma.rn.oob.relu.f16 d, a, b, c;" => FmaOob { relu: true, ty: OobType::F16 } [d, a, b, c]);
    assert_form!("fma.bf16x2.oob.rn d, a, b, c;" => FmaOob { relu: false, ty: OobType::Bf16x2 } [d, a, b, c]);
    assert_form!("fma.rn.oob.sat.f16x2 d, a, b, c;" => FmaOob { sat: true, ty: OobType::F16x2 } [d, a, b, c]);
    assert_refused(&["fma.rz.f16 d, a, b, c;", "fma.rn.oob.f32 d, a, b, c;"]);
}

#[test]
fn fma_of_several_types() {
    use fma::*;
    assert_form!("fma.rz.sat.f32.bf16 d, a, b, c;"
        => FmaMixed { rnd: Rnd::Rz, sat: true, cdtype: F32Type::F32, abtype: HalfType::Bf16 } [d, a, b, c]);
    assert_form!("fma.rm.f32x2.f16x2.f32x2.f32x2 d, a, b, c;"
        => FmaMixedF32x2 { rnd: Rnd::Rm, atype: Half2Type::F16x2, btype: F32x2Type::F32x2 } [d, a, b, c]);
    assert_form!("fma.e4m3x4.e5m2x4.satfinite.e2m1x4 d, a, b, c;" => FmaFp8x4 {
        rnd: None, satfinite: true, cdtype: Fp8x4Type::E4m3x4, atype: NarrowType::E5m2x4, btype: NarrowType::E2m1x4
    } [d, a, b, c]);
    assert_refused(&["fma.f32.f16 d, a, b, c;", "fma.rn.f16.f32 d, a, b, c;"]);
}

#[test]
fn add_of_integers() {
    use add::*;
    assert_form!("add.s64 d, a, b;" => AddInt { ty: IntType::S64 } [d, a, b]);
    assert_form!("add.u32 d, a, b;" => AddInt { sat: false, cc: false, ty: IntType::U32 } [d, a, b]);
    assert_form!("add.s8x4.sat d, a, b;" => AddInt { sat: true, ty: IntType::S8x4 } [d, a, b]);
    assert_form!("add.u32.cc d, a, b;" => AddInt { cc: true, ty: IntType::U32 } [d, a, b]);
    assert_refused(&["add.b32 d, a, b;", "add.s32 1, a, b;"]);
}

#[test]
fn add_of_floats() {
    use add::*;
    assert_form!("add.f32 d, a, b;" => AddF32 { rnd: None, ftz: false, sat: false } [d, a, b]);
    assert_form!("add.sat.f32.rz.ftz d, a, b;" => AddF32 { rnd: Some(Rnd::Rz), ftz: true, sat: true } [d, a, b]);
    assert_form!("add.rm.ftz.f32x2 d, a, b;" => AddF32x2 { rnd: Some(Rnd::Rm), ftz: true } [d, a, b]);
    assert_form!("add.rp.f64 d, a, b;" => AddF64 { rnd: Some(Rnd::Rp) } [d, a, b]);
    assert_form!("add.rn.sat.f16 d, a, b;" => AddF16 { rnd: Some(Nearest::Rn), ftz: false, sat: true } [d, a, b]);
    assert_form!("add.ftz.f16x2 d, a, b;" => AddF16x2 { rnd: None, ftz: true, sat: false } [d, a, b]);
    assert_form!("add.bf16 d, a, b;" => AddBf16 { rnd: None } [d, a, b]);
    assert_form!("add.bf16x2.rn d, a, b;" => AddBf16x2 { rnd: Some(Nearest::Rn) } [d, a, b]);
    assert_refused(&["add.rz.f16 d, a, b;", "add.ftz.bf16 d, a, b;", "add.sat.f64 d, a, b;"]);
}

#[test]
fn add_of_several_types() {
    use add::*;
    assert_form!("add.rz.sat.f32.f16 d, a, c;"
        => AddMixed { rnd: Some(Rnd::Rz), sat: true, atype: HalfType::F16 } [d, a, c]);
    assert_form!("add.f32x2.bf16x2.f32x2 d, a, c;" => AddMixedF32x2 { rnd: None, atype: Half2Type::Bf16x2 } [d, a, c]);
    assert_form!("add.rz.ftz.f16x2.f32x2.f32x2 d, a, c;" => AddMixedF16x2 { rz: true } [d, a, c]);
    assert_form!("add.bf16x2.f32x2.f32x2 d, a, c;" => AddMixedBf16x2 { rz: false } [d, a, c]);
    assert_form!("add.rn.e5m2x4.e4m3x4 d, a, c;" => AddFp8x4 {
        rnd: Some(Nearest::Rn), satfinite: false, cdtype: Fp8x4Type::E5m2x4, atype: NarrowType::E4m3x4
    } [d, a, c]);
}

#[test]
fn min_of_integers() {
    use min::*;
    assert_form!("min.u16x2 d, a, b;" => MinInt { ty: IntType::U16x2 } [d, a, b]);
    assert_form!("min.s32 d, a, b;" => MinInt { relu: false, ty: IntType::S32 } [d, a, b]);
    assert_form!("min.s16x2.relu d, a, b;" => MinInt { relu: true, ty: IntType::S16x2 } [d, a, b]);
    assert_refused(&["min.s32 d, a, b, c;"]);
}

#[test]
fn min_of_floats_goes_by_the_number_of_sources() {
    use min::*;
    assert_form!("min.f32 d, a, b;" => MinF32 { ftz: false, nan: false, xorsign_abs: false } [d, a, b]);
    assert_form!("min.f32 d, a, b, c;" => MinTernaryF32 { ftz: false, nan: false, abs: false } [d, a, b, c]);
    assert_form!("min.abs.NaN.f32 d, a, b, c;" => MinTernaryF32 { ftz: false, nan: true, abs: true } [d, a, b, c]);
    assert_form!("min.f64 d, a, b;" => MinF64 {} [d, a, b]);
    assert_form!("min.ftz.f16 d, a, b;" => MinF16 { ftz: true, nan: false, xorsign_abs: false } [d, a, b]);
    assert_form!("min.NaN.f16x2 d, a, b;" => MinF16x2 { ftz: false, nan: true, xorsign_abs: false } [d, a, b]);
    assert_form!("min.xorsign.abs.bf16 d, a, b;" => MinBf16 { nan: false, xorsign_abs: true } [d, a, b]);
    assert_form!("min.NaN.bf16x2 d, a, b;" => MinBf16x2 { nan: true, xorsign_abs: false } [d, a, b]);
}

#[test]
fn xorsign_abs_is_one_flag() {
    let form: min::MinF32 = parse("min.abs.ftz.f32.xorsign d, a, b;");
    assert!(form.xorsign_abs);
    assert_eq!(form.to_string(), "min.ftz.xorsign.abs.f32 d, a, b;");
    assert_refused(&["min.xorsign.f32 d, a, b;", "min.abs.f32 d, a, b;", "min.xorsign.abs.f32 d, a, b, c;"]);
}

#[test]
fn the_mode_of_a_product_follows_the_opcode() {
    assert_form!("mul.wide.s32 d, a, b;" => mul::MulInt { mode: mul::Mode::Wide } [d, a, b]);
    assert_form!("mad.hi.s32 d, a, b, c;" => mad::MadInt { mode: mad::Mode::Hi } [d, a, b, c]);
    assert_form!("mad.hi.s32.sat d, a, b, c;" => mad::MadInt { sat: true } [d, a, b, c]);
    assert_form!("mad.lo.u32.cc d, a, b, c;" => mad::MadInt { cc: true, mode: mad::Mode::Lo } [d, a, b, c]);
    assert_refused(&["mul.s32.lo d, a, b;", "mad.cc.lo.u32 d, a, b, c;", "mad.sat.hi.s32 d, a, b, c;"]);
    assert_refused(&["mad.cc.u32 d, a, b, c;", "div.f32.full d, a, b;", "shf.wrap.l.b32 d, a, b, c;"]);
}

#[test]
fn old_spellings_have_forms_of_their_own() {
    assert_form!("sin.f32 d, a;" => sin::SinLegacy {} [d, a]);
    assert_form!("sin.approx.f32 d, a;" => sin::SinF32 { ftz: false } [d, a]);
    assert_form!("mad.sat.f32 d, a, b, c;" => mad::MadLegacyF32 { sat: true } [d, a, b, c]);
}

#[test]
fn setp_has_an_optional_second_result() {
    let one: setp::SetpPlain = parse("setp.lt.s32 p, a, b;");
    assert_eq!((one.cmp_op, ScalarType::from(one.ty), one.q), (setp::CmpOp::Lt, ScalarType::S32, None));

    let two: setp::SetpBool = parse("setp.f32.and.neu _|q, a, b, !c;");
    assert_eq!((two.cmp_op, two.bool_op), (setp::CmpOp::Neu, setp::BoolOp::And));
    assert_eq!((&two.p, text(&two.q).as_deref()), (&Operand::Sink, Some("q")));
    assert!(matches!(&two.c, Operand::Not(name) if name == "c"));

    assert_eq!(parse::<setp::SetpF16x2>("setp.eq.f16x2 p, a, b;").q, None);
    assert_refused(&["setp.eq.f16 p|q, a, b;", "setp.eq.s32 p, a, b, c;", "setp.eq.or.s32 p, a, b;"]);
}

#[test]
fn set_goes_by_the_order_of_its_types() {
    use set::*;
    assert_form!("set.eq.u32.s32 d, a, b;" => SetPlain { dtype: Dtype::U32, stype: Stype::S32 } [d, a, b]);
    assert_form!("set.lo.f16.u32 d, a, b;" => SetToF16 { cmp_op: CmpOp::Lo, stype: ToF16Stype::U32 } [d, a, b]);
    assert_form!("set.eq.u32.f16 d, a, b;" => SetF16 { dtype: HalfDtype::U32 } [d, a, b]);
    assert_form!("set.eq.or.bf16.f16 d, a, b, c;" => SetBoolToBf16 { stype: ToBf16Stype::F16 } [d, a, b, c]);
    assert_form!("set.hs.u8x4 d, a, b;" => SetPackedInt { cmp_op: IntCmpOp::Hs } [d, a, b]);
}

#[test]
fn warp_instructions_go_by_sync() {
    let old: shfl::ShflPlain = parse("shfl.up.b32 d, a, b, c;");
    assert_eq!((old.mode, old.p), (shfl::Mode::Up, None));

    let new: shfl_sync::ShflSyncPlain = parse("shfl.bfly.b32.sync d|p, a, 1, 31, -1;");
    assert_eq!((new.mode, text(&new.p).as_deref()), (shfl_sync::Mode::Bfly, Some("p")));
    assert_eq!([&new.b, &new.c, &new.membermask].map(Operand::as_i64), [Some(1), Some(31), Some(-1)]);

    assert_form!("vote.ballot.b32 d, a;" => vote::VoteBallot {} [d, a]);
    assert_form!("vote.uni.pred.sync d, a, membermask;"
        => vote_sync::VoteSyncPred { mode: vote_sync::Mode::Uni } [d, a, membermask]);
    assert_form!("match.sync.all.b64 d, a, membermask;" => match_sync::MatchSyncAll { p: None } [d, a, membermask]);
    assert_refused(&["shfl.sync.up.b32 d, a, b, c;", "shfl.up.b32 d, a, b, c, m;", "match.any.sync.b32 d|p, a, m;"]);
}

#[test]
fn scalar_video_selectors_are_fields() {
    use vadd::*;
    assert_form!("vsub.s32.u32.s32.sat d, a.b3, b;"
        => VaddPlain { vop: Op::Vsub, atype: Type::U32, sat: true, asel: Some(Selector::B3), bsel: None } [d, a, b]);
    assert_form!("vmin.u32.u32.u32.max d, a, b.h1, c;"
        => VaddSecondary { vop: Op::Vmin, asel: None, bsel: Some(Selector::H1) } [d, a, b, c]);
    assert_form!("vadd.u32.u32.u32 d.h0, a, b, c;" => VaddMerge { dsel: Some(Selector::H0) } [d, a, b, c]);
    assert_form!("vadd.u32.u32.u32 d, a, b, c;" => VaddMerge { dsel: None } [d, a, b, c]);
    assert_refused(&["vadd.u32.u32.u32 d.h0, a, b;", "vadd.u32.u32.u32.add d.h0, a, b, c;"]);
}

#[test]
fn simd_video_selectors_name_lanes() {
    let two: vadd2::Vadd2Accumulate = parse("vavrg2.u32.u32.u32.add d.h10, a, b.h03, c;");
    assert_eq!((two.mask, two.asel, text(&two.bsel).as_deref()), (Some(vadd2::Mask::H10), None, Some(".h03")));

    let four: vadd4::Vadd4Merge = parse("vmax4.s32.s32.s32 d.b32, a.b7013, b, c;");
    assert_eq!((four.mask, text(&four.asel).as_deref()), (Some(vadd4::Mask::B32), Some(".b7013")));
    assert_refused(&["vadd2.u32.u32.u32 d, a.h04, b, c;", "vadd4.u32.u32.u32 d.b01, a, b, c;"]);
}

#[test]
fn the_minus_of_vmad_is_a_flag_unless_it_is_a_constants() {
    assert_form!("vmad.s32.s32.s32 d, -a.h0, b, -1;"
        => vmad::VmadPlain { negate_a: true, negate_b: false, negate_c: false } [d, a, b]);
}

#[test]
fn results_are_written_whatever_their_name() {
    assert_eq!(written("bfi.b32 f, a, b, c, d;"), ["f"]);
    assert_eq!(written("setp.eq.and.s32 p|q, a, b, c;"), ["p", "q"]);
    assert_eq!(written("redux.sync.add.s32 d, a, -1;"), ["dst"]);
    assert_eq!(written("lop3.or.b32 d|p, a, b, c, 0x80, q;"), ["d", "p"]);
    assert_eq!(parse::<lop3::Lop3Pred>("lop3.or.b32 d|p, a, b, c, 0x80, q;").imm_lut.as_i64(), Some(0x80));
}

#[test]
fn a_sum_has_its_registers_class_and_any_width() {
    let passes = |line: &str| ptx_instr::parse(Header::new("9.0", "sm_90").host(line)).unwrap().check().is_empty();
    for source in ["%rd2+1", "%u2+1", "%laneid+1", "svar+4", "fn0"] {
        assert!(passes(&format!("add.s32 %r1, %r1, {source};")), "{source}");
    }
    for source in ["%f2+1", "%p2+1", "%vr2+1", "svar", "fn0+4", "L0+4"] {
        assert!(!passes(&format!("add.s32 %r1, %r1, {source};")), "{source}");
    }
    assert!(passes("add.f16 %h1, %h1, %f2+1;"));
    assert!(!passes("add.f32 %f1, %f1, %u2+1;"));
    assert!(!passes("not.pred %p1, svar+4;"));
}
