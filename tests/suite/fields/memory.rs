//! Conversions, loads, stores, atomics, calls and textures.

use ptx_instr::ast::Instruction;
use ptx_instr::isa::{atom, call, createpolicy, cvt, ld, mov, red, red_async, st, st_async, sured, tex, tld4, txq};
use ptx_instr::view::{AccessKind, Memory, Role};
use ptx_instr::{Inst, StateSpace};

use super::{parse, text};

fn instruction(text: &str) -> Instruction<Inst> {
    Instruction::new(text.parse::<Inst>().unwrap())
}

fn accesses(text: &str) -> Vec<(AccessKind, Memory, Option<u64>)> {
    instruction(text).memory_accesses().map(|access| (access.kind, access.memory, access.bytes)).collect()
}

/// The names that are read, and those that are written.
fn names(text: &str) -> [String; 2] {
    let instruction = instruction(text);
    [Role::is_read, Role::is_written].map(|has_role| {
        let names = instruction.names().filter(|(_, role)| has_role(*role));
        names.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn cvt_keeps_its_types_in_order() {
    for line in ["cvt.rn.f32.s32 d, a;", "cvt.f32.rn.s32 d, a;", "cvt.f32.s32.rn d, a;"] {
        let one: cvt::CvtScalar = parse(line);
        assert_eq!((one.frnd, one.dtype, one.atype), (Some(cvt::Frnd::Rn), cvt::Type::F32, cvt::Type::S32));
    }
    let one: cvt::CvtIntegral = parse("cvt.s32.sat.f32.rzi d, a;");
    assert_eq!((one.irnd, one.sat, one.dtype, one.atype), (cvt::Irnd::Rzi, true, cvt::Type::S32, cvt::Type::F32));
}

#[test]
fn cvt_tells_overlapping_forms_apart() {
    parse::<cvt::CvtScalar>("cvt.rn.f16.f32 d, a;");
    assert!(parse::<cvt::CvtScalar>("cvt.rn.relu.f16.f32 d, a;").relu);
    assert!(parse::<cvt::CvtScalar>("cvt.rz.pzo.bf16.f32 d, a;").pzo);
    assert_eq!(parse::<cvt::CvtScalar>("cvt.rm.pzo.bf16.f32 d, a;").frnd, Some(cvt::Frnd::Rm));
    parse::<cvt::CvtF8x2FromHalf>("cvt.rn.satfinite.e4m3x2.bf16x2 d, a;");
    parse::<cvt::CvtBf16x2FromF8x2>("cvt.rn.satfinite.bf16x2.e4m3x2 d, a;");

    let scaled: cvt::CvtF8x2FromF32 = parse("cvt.rn.satfinite.e5m2x2.f32.scaled::n1::ue8m0 d, x, y, s;");
    assert_eq!((scaled.b.to_string(), text(&scaled.scale_factor)), ("y".into(), Some("s".into())));
    let four: cvt::CvtF8x4Stochastic = parse("cvt.rs.satfinite.e4m3x4.f32 d, {w, x, y, z}, r;");
    assert_eq!([four.a, four.b, four.e, four.f, four.rbits].map(|it| it.to_string()), ["w", "x", "y", "z", "r"]);
}

#[test]
fn mov_writes_every_element_that_it_unpacks() {
    parse::<mov::MovScalar>("mov.b64 {lo, _}, x;");
    assert_eq!(parse::<mov::MovVector>("mov.u32.v2 {a, b}, v;").vec, mov::Vector::V2);
    assert_eq!(names("mov.b64 {lo, hi}, x;"), ["x", "lo hi"]);
    assert_eq!(names("mov.b64 x, {lo, hi};"), ["lo hi", "x"]);
}

#[test]
fn ld_and_st_choose_their_form_in_any_order() {
    let weak: ld::LdWeak = parse("ld.f32.v2.L2::cache_hint.cg.global {x, y}, [p+8], policy;");
    assert_eq!((weak.ss, weak.cop, weak.vec), (Some(ld::Ss::Global), Some(ld::Cop::Cg), Some(ld::Vector::V2)));
    assert_eq!((weak.ty, weak.a.to_string()), (ld::Type::F32, "[p+8]".into()));
    assert_eq!(text(&weak.cache_policy).as_deref(), Some("policy"));
    assert!(parse::<ld::LdWeak>("ld.u32 x, [p].unified;").unified);
    parse::<ld::LdWeak>("ld.global.L1::evict_last.u32 x, [p];");
    parse::<ld::LdVolatile>("ld.b32.volatile.global x, [p];");
    assert_eq!(parse::<ld::LdRelaxed>("ld.global.relaxed.gpu.u32 x, [p];").scope, ld::Scope::Gpu);
    parse::<ld::LdAcquire>("ld.sys.acquire.u32 x, [p];");
    assert_eq!(parse::<ld::LdMmio>("ld.relaxed.mmio.sys.u32 x, [p];").sem, ld::Sem::Relaxed);
    assert_eq!(parse::<ld::LdNc>("ld.nc.global.ca.u32 x, [p];").cop, Some(ld::NcCop::Ca));
    parse::<ld::LdNc>("ld.global.nc.L1::no_allocate.u32 x, [p];");
    assert!(parse::<ld::LdReadonly>("ld.global.nc.u32.proxy::readonly x, [p];").nc);

    assert_eq!(parse::<st::StWeak>("st.u8.wt.shared::cta [p], x;").ss, Some(st::Ss::SharedCta));
    parse::<st::StWeak>("st.weak.L1::evict_first.u32 [p], x;");
    parse::<st::StRelease>("st.global.release.cta.u32 [p], x;");
    parse::<st::StMmio>("st.release.sys.mmio.u32 [p], x;");
}

#[test]
fn atomics_choose_their_form_and_their_last_operand() {
    let scalar: atom::AtomScalar = parse("atom.and.global.L2::cache_hint.b32 d, [p], x, policy;");
    assert_eq!((scalar.op, text(&scalar.cache_policy)), (atom::Op::And, Some("policy".into())));
    let cas: atom::AtomCas = parse("atom.b64.cas.acq_rel.gpu d, [p], old, new;");
    assert_eq!((cas.sem, cas.b.to_string(), cas.c.to_string()), (Some(atom::Sem::AcqRel), "old".into(), "new".into()));
    parse::<atom::AtomExch>("atom.exch.L2::cache_hint.b32 d, [p], x, policy;");
    parse::<atom::AtomExtraOperand>("atom.exch.b32 d, [p], x, y;");
    parse::<atom::AtomScalar>("atom.add.f32 _, [p], x;");
    parse::<atom::AtomAddNoftz>("atom.add.noftz.f32 d, [p], x;");
    parse::<atom::AtomVectorF32>("atom.add.v2.f32 {d, e}, [p], {x, y};");
    parse::<red::RedVectorHalf>("red.v2.f16.max.noftz [p], {x, y};");
    parse::<red::RedVectorPacked>("red.v2.f16x2.max.noftz [p], {x, y};");

    parse::<red_async::RedAsyncMinMax>("red.async.relaxed.cluster.mbarrier::complete_tx::bytes.min.u32 [p], x, [m];");
    parse::<red_async::RedAsyncGlobal>("red.async.release.gpu.global.add.u32 [p], x;");
    parse::<st_async::StAsyncSharedCluster>("st.async.mbarrier::complete_tx::bytes.u32 [p], x, [m];");
    parse::<st_async::StAsyncGlobal>("st.async.release.gpu.u32 [p], x;");
}

#[test]
fn accesses_have_a_kind_a_space_and_a_size() {
    use AccessKind::{Atomic, Load, Store};
    let [global, cluster] = [StateSpace::Global, StateSpace::SharedCluster].map(Memory::Space);
    assert_eq!(accesses("ld.global.nc.v4.f32 {a, b, c, d}, [p];"), [(Load, global, Some(16))]);
    assert_eq!(accesses("ld.u8 x, [p];"), [(Load, Memory::Generic, Some(1))]);
    assert_eq!(accesses("st.v2.u64.shared::cluster [p], {x, y};"), [(Store, cluster, Some(16))]);
    assert_eq!(accesses("atom.global.cas.b128 d, [p], x, y;"), [(Atomic, global, Some(16))]);
    assert_eq!(accesses("red.add.noftz.v4.bf16x2 [p], {a, b, c, d};"), [(Atomic, Memory::Generic, Some(16))]);
    assert_eq!(
        accesses("st.async.shared::cluster.mbarrier::complete_tx::bytes.v2.u32 [p], {x, y}, [m];"),
        [(Store, cluster, Some(8)), (Atomic, cluster, Some(8))]
    );
    assert_eq!(accesses("st.bulk [p], 64, 0;"), [(Store, Memory::Generic, Some(64))]);
    assert_eq!(accesses("st.bulk [p], n, 0;"), [(Store, Memory::Generic, None)]);
    assert_eq!(accesses("prefetch.global.L2 [p];"), []);
}

#[test]
fn an_address_is_read_whatever_happens_to_the_memory() {
    assert_eq!(names("ld.v2.u32 {x, y}, [p];"), ["p", "x y"]);
    assert_eq!(names("st.u32 [p], x;"), ["p x", ""]);
    assert_eq!(names("atom.cas.b32 d, [p], x, y;"), ["p x y", "d"]);
    assert_eq!(names("red.add.u32 [p], x;"), ["p x", ""]);
    assert_eq!(names("alloca.u64 p, n;"), ["n", "p"]);
    assert_eq!(names("stackrestore.u64 p;"), ["p", ""]);
    assert_eq!(names("createpolicy.fractional.L2::evict_last.b64 policy, f;"), ["f", "policy"]);
}

#[test]
fn createpolicy_takes_the_primary_priority_first() {
    use createpolicy::{CreatepolicyFractional, PrimaryPriority, SecondaryPriority};
    let one: CreatepolicyFractional = parse("createpolicy.fractional.L2::evict_unchanged.b64.L2::evict_first p;");
    assert_eq!(one.primary_priority, PrimaryPriority::L2EvictUnchanged);
    assert_eq!(one.secondary_priority, Some(SecondaryPriority::L2EvictFirst));
}

#[test]
fn call_lists_may_be_left_out() {
    let full: call::CallDirect = parse("call.uni (r), f, (x, 1);");
    assert_eq!(
        (full.uni, full.ret_param.len(), full.func.to_string(), full.param_list.len()),
        (true, 1, "f".into(), 2)
    );
    let result_only: call::CallDirect = parse("call (r), f;");
    assert_eq!((result_only.ret_param.len(), result_only.param_list.len()), (1, 0));
    let bare: call::CallIndirect = parse("call p, proto;");
    assert_eq!((bare.fptr.to_string(), bare.flist.to_string()), ("p".into(), "proto".into()));
    assert_eq!(names("call (r), p, (x, y), proto;"), ["p x y proto", "r"]);
}

#[test]
fn tex_knows_an_offset_by_its_braces() {
    let fields = |rest: &str| {
        let one: tex::TexPlain = parse(&format!("tex.2d.v4.f32.f32 {{r, g, b, a}}{rest};"));
        [one.p, one.b, one.e, one.f].map(|it| text(&it).unwrap_or_default())
    };
    assert_eq!(fields(", [t, {x, y}]"), ["", "", "", ""]);
    assert_eq!(fields("|p, [t, s, {x, y}]"), ["p", "s", "", ""]);
    assert_eq!(fields(", [t, {x, y}], {i, j}"), ["", "", "{i, j}", ""]);
    assert_eq!(fields(", [t, {x, y}], depth"), ["", "", "", "depth"]);
    assert_eq!(fields(", [t, {x, y}], 0.5"), ["", "", "", "0.5"]);
    assert_eq!(fields(", [t, xy], {i, j}, depth"), ["", "", "{i, j}", "depth"]);

    let level: tex::TexLevel = parse("tex.level.u32.1d.v4.f32 {r, g, b, a}, [t, x], lod, depth;");
    assert_eq!((level.dtype, level.ctype), (tex::Dtype::U32, tex::Ctype::F32));
    assert_eq!((level.lod.to_string(), level.e, text(&level.f)), ("lod".into(), None, Some("depth".into())));
    parse::<tex::TexGradF16x2>("tex.grad.1d.v2.f16x2.f32 {x, y}, [t, {c}], {dx}, {dy};");
    assert_eq!(parse::<tld4::Tld4Plain>("tld4.2d.b.v4.f32.f32 v, [t, xy];").comp, tld4::Comp::B);
    assert_eq!(names("tex.1d.v4.f32.s32 {r, g, b, a}|p, [t, {x}];"), ["t x", "r g b a p"]);
}

#[test]
fn surface_and_query_forms() {
    parse::<txq::TxqTexture>("txq.width.b32 d, [t];");
    parse::<txq::TxqLevel>("txq.level.width.b32 d, [t], lod;");
    parse::<txq::TxqSampler>("txq.addr_mode_1.b32 d, [s];");
    assert_eq!(parse::<sured::SuredSample>("sured.p.min.1d.b64.trap [s, x], v;").ctype, sured::SampleType::B64);
    assert_eq!(names("sust.b.1d.b32.trap [s, {x}], {v};"), ["s x v", ""]);
}
