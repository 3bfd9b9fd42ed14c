//! Every device of the manual's notation, on its own blocks as they are pasted.

use std::fmt::Display;
use std::str::FromStr;

use ptx_instr::view::Role;
use ptx_instr::{Instruction, Operand, PtxParseError, ScalarType, StateSpace};
use ptx_instr_downstream::manual::{v9_0, v9_4, v9_5};

/// Parses text that is in the manual's order, and so prints back exactly.
#[track_caller]
fn exact<T: FromStr<Err = PtxParseError> + Display>(text: &str) -> T {
    let parsed: T = text.parse().unwrap();
    assert_eq!(parsed.to_string(), text);
    parsed
}

fn text(operand: &Option<Operand>) -> Option<String> {
    operand.as_ref().map(ToString::to_string)
}

#[test]
fn nearly_all_blocks_compile() {
    assert_eq!((v9_0::COUNT, v9_4::COUNT, v9_5::COUNT), (4, 219, 9));
}

#[test]
fn one_line_is_enough() {
    mod alone {
        ptx_instr::ptx_instr! { fma.rnd<.ftz><.sat>.f32 d, a, b, c; }
    }
    let mut one: alone::FmaF32 = exact("fma.rp.sat.f32 %f1, %f2, %f3, %f4;");
    assert_eq!((one.rnd, one.ftz, one.sat), (alone::Rnd::Rp, false, true));
    one.ftz = true;
    assert_eq!(alone::Fma::from(one).to_string(), "fma.rp.ftz.sat.f32 %f1, %f2, %f3, %f4;");
    assert!("fma.f32 %f1, %f2, %f3, %f4;".parse::<alone::Fma>().is_err());
}

#[test]
fn an_undefined_type_is_any_type() {
    mod any {
        ptx_instr::ptx_instr! { copy.type d, a; }
    }
    let shared: Vec<ScalarType> = any::Type::ALL.iter().map(|ty| (*ty).into()).collect();
    assert_eq!(shared, ScalarType::ALL);
    assert!("copy.type a, b;".parse::<any::Copy>().is_err());
    assert_eq!(exact::<v9_0::fma::FmaOob>("fma.rn.oob.relu.f16 d, a, b, c;").ty, v9_0::fma::Type::F16);
}

#[test]
fn joined_pages_keep_their_own_sets() {
    use v9_0::add::Add;
    use v9_0::fma::Fma;
    assert!(matches!(exact("fma.rz.f64 d, a, b, c;"), Fma::F64(_)));
    assert!(matches!(exact("fma.rn.ftz.relu.f16x2 d, a, b, c;"), Fma::ReluF16x2(_)));
    assert!(matches!(exact("fma.rm.sat.f32.bf16 d, a, b, c;"), Fma::F32Abtype(_)));
    assert!("fma.rz.f16 d, a, b, c;".parse::<Fma>().is_err());
    assert!(matches!(exact("add.sat.s32 d, a, b;"), Add::S32(form) if form.sat));
    assert!(matches!(exact("add.u16x2 d, a, b;"), Add::Plain(_)));
}

#[test]
fn an_optional_run_is_all_or_none() {
    use v9_0::min::Min;
    assert!(matches!(exact("min.NaN.xorsign.abs.f32 d, a, b;"), Min::F32(form) if form.xorsign_abs && form.nan));
    assert!(matches!(exact("min.abs.f32 d, a, b, c;"), Min::F32C(form) if form.abs));
    assert!("min.xorsign.f32 d, a, b;".parse::<Min>().is_err());
    exact::<v9_4::mbarrier_arrive::MbarrierArrive>("mbarrier.arrive.release.cta.shared::cta.b64 s, [a], 2;");
    assert!("mbarrier.arrive.release.b64 s, [a];".parse::<v9_4::mbarrier_arrive::MbarrierArrive>().is_err());
}

#[test]
fn piece_sets_and_hyphenated_names() {
    use v9_0::tcgen05_mma_ws::{CollectorUsage, Tcgen05MmaWs};
    let Tcgen05MmaWs::ADesc(form) =
        exact("tcgen05.mma.ws.cta_group::1.kind::f16.collector::b2::lastuse [d], a, b, i, p, z;")
    else {
        panic!()
    };
    assert_eq!(
        (form.collector_usage, text(&form.zero_column_mask_desc)),
        (Some(CollectorUsage::B2Lastuse), Some("z".into()))
    );
    assert!(matches!(exact("tcgen05.mma.ws.cta_group::1.kind::i8 [d], [a], b, i, p;"), Tcgen05MmaWs::KindI8ATmem(_)));
    exact::<v9_4::clusterlaunchcontrol_query_cancel::ClusterlaunchcontrolQueryCancel>(
        "clusterlaunchcontrol.query_cancel.get_first_ctaid::y.b32.b128 r, q;",
    );
}

#[test]
fn sets_are_scoped_by_group() {
    use v9_4::{set_half::Set, sured::Sured, tcgen05_ld::Tcgen05Ld};
    exact::<Tcgen05Ld>("tcgen05.ld.red.sync.aligned.32x32b.x2.min.f32 {a, b}, r, [t];");
    exact::<Set>("set.ltu.and.ftz.f16.f32 d, a, b, !p;");
    exact::<Sured>("sured.b.add.1d.u32.trap [s, {x}], v;");
    assert!("sured.p.add.1d.u32.trap [s, {x}], v;".parse::<Sured>().is_err());
}

#[test]
fn choices_suffixes_and_members() {
    exact::<v9_4::mad_cc::Mad>("mad.hi.cc.u32 d, a, b, c;");
    assert!("mad.cc.u32 d, a, b, c;".parse::<v9_4::mad_cc::Mad>().is_err());
    exact::<v9_4::sust::Sust>("sust.b.a2d.b8.zero [s, {x, y}], v;");
    exact::<v9_4::fabric_try_get::FabricTryGetAsync>(
        "fabric.try_get.async.shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric.relaxed.sys.b128 [d], [l, o], 16, [m];",
    );
    exact::<v9_4::tensormap_cp_fenceproxy::TensormapCpFenceproxy>(
        "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [d], [s], 128;",
    );
    exact::<v9_4::tcgen05_cp::Tcgen05Cp>("tcgen05.cp.cta_group::1.64x128b.warpx2::02_13.b8x16.b6x16_p32 [t], d;");
    exact::<v9_4::spcompress::Spcompress>("spcompress.b8.b2.sp::2:4.x1 m, c, d, s;");
    let space: v9_4::isspacep::IsspacepPlain = exact("isspacep.const p, a;");
    assert_eq!(StateSpace::from(space.space), StateSpace::Const);
}

#[test]
fn tuples_pairs_vectors_and_lists() {
    exact::<v9_4::tex::Tex>("tex.level.2d.v4.f32.f32 {a, b, c, d}|p, [t, s, {x, y}], lod;");
    exact::<v9_4::tex::Tex>("tex.level.2d.v4.f32.f32 {a, b, c, d}, [t, {x, y}], lod, {1, 2};");
    let pair: v9_4::setp::SetpBoolOp = exact("setp.lt.and.s32 p|q, a, 1, !c;");
    assert_eq!((text(&pair.q), pair.c), (Some("q".into()), Operand::Not("c".parse().unwrap())));
    exact::<v9_4::call::Call>("call.uni (r), f, (a, 1, b);");
    exact::<v9_4::tcgen05_mma::Tcgen05Mma>("tcgen05.mma.cta_group::1.kind::f16 [d], a, b, i, {m0, m1, m2, m3}, p;");
    exact::<v9_4::tcgen05_mma::Tcgen05Mma>("tcgen05.mma.cta_group::1.kind::f16 [d], a, b, i, p, 2;");
    exact::<v9_4::clusterlaunchcontrol_query_cancel::ClusterlaunchcontrolQueryCancel>(
        "clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128 {x, y, z, _}, q;",
    );
    exact::<v9_4::ld::Ld>("ld.global.f32 d, [a+4].unified;");
    exact::<v9_4::wmma_load::WmmaLoad>("wmma.load.b.sync.aligned.col.m8n8k128.b1 {r}, [p], 128;");
}

#[test]
fn selectors_and_opcode_sets() {
    use v9_4::vadd4::{Asel, Mask, Vadd4, Vop};
    let Vadd4::Plain(form) = exact("vmin4.s32.u32.u32 d.b2, a.b7031, b, c;") else { panic!() };
    assert_eq!(
        (form.vop, form.mask, form.asel, form.bsel),
        (Vop::Vmin4, Some(Mask::B2), Asel::new([7, 0, 3, 1]), None)
    );
    assert!("vmin4.s32.u32.u32 d, a.b8000, b, c;".parse::<Vadd4>().is_err());
    let form: v9_4::vmad::VmadPlain = exact("vmad.s32.s32.s32 d, -a.h1, b, -c;");
    assert_eq!((form.negate_a, form.negate_b, form.negate_c), (true, false, true));
}

#[test]
fn literal_operands_compare_by_value_and_modifiers_place_the_policy() {
    use v9_4::cp_async::CpAsync;
    let parse = |text: &str| text.parse::<CpAsync>();
    assert_eq!(
        parse("cp.async.cg.shared.global [d], [s], 0x10;").unwrap().to_string(),
        "cp.async.cg.shared.global [d], [s], 16;"
    );
    assert!(
        parse("cp.async.cg.shared.global [d], [s], 8;").is_err()
            && parse("cp.async.ca.shared.global [d], [s], 2;").is_err()
    );
    let Ok(CpAsync::CaSrcSize(form)) = parse("cp.async.ca.shared.global.L2::cache_hint [d], [s], 4, p;") else {
        panic!()
    };
    assert_eq!((text(&form.src_size), text(&form.cache_policy)), (None, Some("p".into())));
}

#[test]
fn roles_follow_the_convention() {
    let roles = |operands: &mut dyn Iterator<Item = Role>| operands.map(Role::is_written).collect::<Vec<_>>();
    let shuffle: Instruction<v9_4::shfl::Shfl> = exact("shfl.up.b32 d|p, a, b, c;");
    assert_eq!(roles(&mut shuffle.operands().map(|it| it.role)), [true, true, false, false, false]);
    let store: Instruction<v9_4::stmatrix::Stmatrix> = exact("stmatrix.sync.aligned.m8n8.x1.b16 [p], {r};");
    assert_eq!(roles(&mut store.operands().map(|it| it.role)), [false, false]);
}

#[test]
fn the_manuals_slips_are_read_as_they_were_meant() {
    type Apply = v9_4::applypriority_async_bulk_tensor::ApplypriorityAsyncBulkTensor;
    exact::<Apply>("applypriority.async.bulk.tensor.1d.global.bulk_group.L2::evict_normal [m, {x}];");
    assert!(
        "applypriority.async.bulk.tensor.1d.completion_mechansim.L2::evict_normal [m, {x}];".parse::<Apply>().is_err()
    );

    exact::<v9_4::cvt::Cvt>("cvt.rn.satfinite.e4m3x2.f16x2 d, a;");
    exact::<v9_4::cvt::Cvt>("cvt.rn.satfinite.e5m2x2.bf16x2 d, a;");
    assert!("cvt.rn.satfinite.e4m3x2.fp16x2 d, a;".parse::<v9_4::cvt::Cvt>().is_err());

    type Reduce = v9_4::cp_reduce_async_bulk_tensor::CpReduceAsyncBulkTensor;
    let plain = "cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group";
    exact::<Reduce>(&format!("{plain} [m, {{x}}], [s];"));
    exact::<Reduce>(&format!("{plain}.L2::cache_hint [m, {{x}}], [s], policy;"));

    exact::<v9_4::membar::Fence>("fence.proxy.alias.acquire.sys;");
    exact::<v9_4::membar::Fence>("membar.gl;");
}
