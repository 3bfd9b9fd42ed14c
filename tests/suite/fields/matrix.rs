use ptx_instr::ast::Instruction;
use ptx_instr::isa::{ldmatrix, mma, mma_sp, wgmma_mma_async as wgmma, wgmma_mma_async_sp, wmma_load, wmma_mma};
use ptx_instr::isa::{tcgen05_commit, tcgen05_ld, tcgen05_mma, tcgen05_mma_ws as ws, tcgen05_mma_ws_sp};
use ptx_instr::view::{AccessKind, Memory, Role};
use ptx_instr::{Inst, StateSpace};

use super::{parse, text};

fn instruction(text: &str) -> Instruction<Inst> {
    text.parse().unwrap()
}

fn roles(text: &str) -> Vec<(&'static str, Role)> {
    instruction(text).operands().map(|it| (it.name, it.role)).collect()
}

fn accesses(text: &str) -> Vec<(&'static str, AccessKind, Memory, Option<u64>)> {
    instruction(text).memory_accesses().map(|it| (it.address.name, it.kind, it.memory, it.bytes)).collect()
}

#[test]
fn tcgen05_mma_ws_knows_a_in_tensor_memory_by_its_brackets() {
    let kinds = [
        ("f16", ws::Kind::F16),
        ("tf32", ws::Kind::Tf32),
        ("f8f6f4", ws::Kind::F8f6f4),
        ("i8", ws::Kind::I8),
        ("ti16", ws::Kind::Ti16),
    ];
    for (word, kind) in kinds {
        for mask in [None, Some("zeros".to_owned())] {
            let tail = mask.as_ref().map(|mask| format!(", {mask}")).unwrap_or_default();
            let line = |a| format!("tcgen05.mma.ws.cta_group::1.kind::{word} [d], {a}, b, i, p{tail};");

            let desc: ws::Tcgen05MmaWsDesc = parse(&line("a"));
            assert_eq!((desc.kind, desc.collector_usage), (kind, None));
            assert_eq!(desc.d_tmem.to_string(), "[d]");
            let operands = [&desc.a_desc, &desc.b_desc, &desc.idesc, &desc.enable_input_d];
            assert_eq!(operands.map(ToString::to_string), ["a", "b", "i", "p"]);
            assert_eq!(text(&desc.zero_column_mask_desc), mask);
            assert_eq!(desc.to_string(), line("a"));

            let tmem: ws::Tcgen05MmaWsTmem = parse(&line("[a+4]"));
            assert_eq!((tmem.kind, tmem.a_tmem.to_string()), (kind, "[a+4]".into()));
            assert_eq!(text(&tmem.zero_column_mask_desc), mask);
            assert_eq!(tmem.to_string(), line("[a+4]"));
        }
    }
}

#[test]
fn tcgen05_mma_ws_prints_every_collector_back() {
    for buffer in 0..4 {
        for op in ["fill", "use", "lastuse", "discard"] {
            let collector = format!(".collector::b{buffer}::{op}");
            let moved: ws::Tcgen05MmaWsDesc =
                parse(&format!("tcgen05.mma.ws{collector}.kind::i8.cta_group::1 [d], a, b, i, p;"));
            assert_eq!(text(&moved.collector_usage), Some(collector.clone()));
            assert_eq!(moved.to_string(), format!("tcgen05.mma.ws.cta_group::1.kind::i8{collector} [d], a, b, i, p;"));
        }
    }
    for wrong in [".collector::b4::fill", ".collector::b2", ".collector::a::fill"] {
        assert!(format!("tcgen05.mma.ws.cta_group::1.kind::i8{wrong} [d], a, b, i, p;").parse::<Inst>().is_err());
    }
}

#[test]
fn tcgen05_mma_ws_takes_sp_anywhere() {
    let sparse: tcgen05_mma_ws_sp::Tcgen05MmaWsSpTmem =
        parse("tcgen05.mma.ws.cta_group::1.kind::f16.sp [d], [a], b, [meta], i, p, zeros;");
    assert_eq!(sparse.sp_meta_tmem.to_string(), "[meta]");
    assert_eq!(text(&sparse.zero_column_mask_desc), Some("zeros".into()));
}

#[test]
fn tcgen05_mma_knows_its_lane_mask_by_its_braces() {
    let tail = |operands: &str| {
        let it: tcgen05_mma::Tcgen05MmaDesc =
            parse(&format!("tcgen05.mma.cta_group::1.kind::f16 [d], a, b, i, {operands};"));
        (text(&it.disable_output_lane), it.enable_input_d.to_string(), text(&it.scale_input_d))
    };
    let mask = || Some("{w, x, y, z}".to_owned());
    assert_eq!(tail("p"), (None, "p".into(), None));
    assert_eq!(tail("p, 3"), (None, "p".into(), Some("3".into())));
    assert_eq!(tail("1, 3"), (None, "1".into(), Some("3".into())));
    assert_eq!(tail("{w, x, y, z}, p"), (mask(), "p".into(), None));
    assert_eq!(tail("{w, x, y, z}, p, 3"), (mask(), "p".into(), Some("3".into())));
}

#[test]
fn tcgen05_mma_updates_its_accumulator_and_loads_the_rest() {
    let line = "tcgen05.mma.cta_group::2.block32.kind::mxf4.block_scale [d], [a], b, i, [sa], [sb], p;";
    let scaled: tcgen05_mma::Tcgen05MmaBlockScaleTmem = parse(line);
    assert_eq!(scaled.scale_vectorsize, Some(tcgen05_mma::ScaleVectorsize::Block32));
    let load = |name| (name, AccessKind::Load, Memory::Tensor, None);
    let update = |name| (name, AccessKind::Update, Memory::Tensor, None);
    let b = ("b_desc", AccessKind::Load, Memory::Space(ptx_instr::StateSpace::Shared), None);
    assert_eq!(accesses(line), [update("d_tmem"), load("a_tmem"), load("scale_a_tmem"), load("scale_b_tmem"), b]);
    let shifting = "tcgen05.mma.cta_group::1.kind::f16.ashift [d], [a], b, i, p;";
    assert_eq!(accesses(shifting), [update("d_tmem"), update("a_tmem"), b]);
}

#[test]
fn tcgen05_ld_writes_every_register_before_its_address() {
    let split: tcgen05_ld::Tcgen05LdSplit = parse("tcgen05.ld.aligned.16x32bx2.sync.x1.pack::16b.b32 {r}, [t], 16;");
    assert_eq!((split.pack.is_some(), split.imm_half_splitoff.to_string()), (true, "16".into()));

    let line = "tcgen05.ld.red.sync.aligned.32x32b.x2.f32.NaN.max {x, y}, most, [t];";
    let red: tcgen05_ld::Tcgen05LdRedF32 = parse(line);
    assert_eq!((red.red_op, red.abs, red.nan), (tcgen05_ld::RedOp::Max, false, true));
    assert_eq!(roles(line), [("r", Role::Written), ("redval", Role::Written), ("taddr", Role::Read)]);
    assert_eq!(accesses(line), [("taddr", AccessKind::Load, Memory::Tensor, None)]);

    let line = "tcgen05.ld.spcompress.sync.aligned.32x32b.x4.min.sp::2:4.f32.b2 {m}, {x, y}, [t];";
    parse::<tcgen05_ld::Tcgen05LdSpcompress>(line);
    assert_eq!(roles(line), [("mdata", Role::Written), ("cdata", Role::Written), ("taddr", Role::Read)]);
}

#[test]
fn tcgen05_commit_has_a_mask_exactly_with_a_multicast() {
    let line = |multicast, mask| format!("tcgen05.commit.cta_group::2{multicast}.mbarrier::arrive::one.b64 [m]{mask};");
    let commit: tcgen05_commit::Tcgen05CommitPlain = parse(&line(".multicast::cluster", ", ctas"));
    assert_eq!(text(&commit.cta_mask), Some("ctas".into()));
    assert!(line(".multicast::cluster", "").parse::<Inst>().is_err());
    assert!(line("", ", ctas").parse::<Inst>().is_err());
}

#[test]
fn mma_keeps_its_layouts_and_types_in_order() {
    use mma::{AccumulatorType, F8Type, Layout};
    let half: mma::MmaF16M8n8k4 = parse("mma.f32.col.f16.f16.sync.row.f16.aligned.m8n8k4 {d}, {a}, {b}, {c};");
    assert_eq!((half.alayout, half.blayout), (Layout::Col, Layout::Row));
    assert_eq!((half.dtype, half.ctype), (AccumulatorType::F32, AccumulatorType::F16));

    let line = "mma.sync.aligned.m16n8k32.row.col.f32.e5m2.e4m3.f32 {d}, {a}, {b}, {c};";
    let byte: mma::MmaF8 = parse(line);
    assert_eq!((byte.atype, byte.btype), (F8Type::E5m2, F8Type::E4m3));
    assert_eq!(roles(line), [("d", Role::Written), ("a", Role::Read), ("b", Role::Read), ("c", Role::Read)]);
}

#[test]
fn mma_takes_its_selectors_apart() {
    let scaled: mma::MmaMxf4nvf4 = parse(
        "mma.sync.aligned.kind::mxf4nvf4.block_scale.scale_vec::2X.m16n8k64.row.col.f32.e2m1.e2m1.f32.ue8m0 \
         {d}, {a}, {b}, {c}, {sa}, {2, 1}, sb, {byte, thread};",
    );
    let a = [&scaled.scale_a_data, &scaled.byte_id_a, &scaled.thread_id_a];
    let b = [&scaled.scale_b_data, &scaled.byte_id_b, &scaled.thread_id_b];
    assert_eq!([a, b].map(|it| it.map(ToString::to_string)), [["{sa}", "2", "1"], ["sb", "byte", "thread"]]);
}

#[test]
fn mma_is_sparse_wherever_sp_stands() {
    let sparse: mma_sp::MmaSpInt8 =
        parse("mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32.sp::ordered_metadata {d}, {a}, {b}, {c}, meta, 1;");
    assert_eq!(text(&Some(sparse.spvariant)), Some(".sp::ordered_metadata".into()));
    assert_eq!([&sparse.e, &sparse.f].map(ToString::to_string), ["meta", "1"]);
}

#[test]
fn wgmma_knows_a_in_registers_by_its_braces() {
    let line = |a| format!("wgmma.mma_async.sync.aligned.m64n8k8.f32.tf32.tf32 {{w, x, y, z}}, {a}, b, p, -1, 1;");
    assert_eq!(parse::<wgmma::WgmmaMmaAsyncTf32Desc>(&line("a")).a_desc.to_string(), "a");
    let registers: wgmma::WgmmaMmaAsyncTf32Reg = parse(&line("{a0, a1, a2, a3}"));
    assert_eq!([&registers.imm_scale_a, &registers.imm_scale_b].map(ToString::to_string), ["-1", "1"]);

    let sparse: wgmma_mma_async_sp::WgmmaMmaAsyncSpF16Reg =
        parse("wgmma.mma_async.sync.sp.m64n8k32.f16.f16.f16 {x, y}, {a}, b, meta, 0, p, 1, 1, 1;");
    assert_eq!((sparse.aligned, sparse.sp_meta.to_string()), (false, "meta".into()));
}

#[test]
fn wgmma_reads_and_writes_its_accumulator() {
    let wgmma = instruction("wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {x, y}, a, b, p, 1, 1, 0, 0;");
    let names: Vec<_> = wgmma.names().map(|(name, role)| (name.as_str(), role)).collect();
    assert_eq!(names, [("x", Role::Both), ("y", Role::Both), ("a", Role::Read), ("b", Role::Read), ("p", Role::Read)]);
}

#[test]
fn wmma_has_its_old_spellings() {
    let load: wmma_load::WmmaLoadB = parse("wmma.load.b.sync.col.m16n16k16.f16 {r}, [p], 32;");
    assert_eq!((load.aligned, text(&load.stride)), (false, Some("32".into())));
    let product: wmma_mma::WmmaMmaF16 = parse("wmma.mma.sync.row.col.m16n16k16.f32.f32.satfinite {d}, {a}, {b}, {c};");
    assert!(product.satfinite && !product.aligned);
}

#[test]
fn a_thread_of_ldmatrix_or_stmatrix_names_one_row() {
    let line = "ldmatrix.sync.aligned.x2.m8n8.shared.b16.trans {x, y}, [p];";
    assert!(parse::<ldmatrix::LdmatrixB16>(line).trans);
    assert_eq!(accesses(line), [("p", AccessKind::Load, Memory::Space(StateSpace::Shared), Some(16))]);
    let line = "stmatrix.sync.aligned.m8n8.x1.b16 [p], {x};";
    assert_eq!(accesses(line), [("p", AccessKind::Store, Memory::Generic, Some(16))]);
    assert_eq!(roles(line), [("p", Role::Read), ("r", Role::Read)]);
}
