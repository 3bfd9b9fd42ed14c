//! Asynchronous copies, fabric operations and barriers.

use ptx_instr::view::{AccessKind, Memory, MemoryAccess, Role};
use ptx_instr::{Inst, Instruction, StateSpace, isa};

use super::{parse, text};

const COMPLETE: &str = ".mbarrier::complete_tx::bytes";
const GLOBAL: Memory = Memory::Space(StateSpace::Global);
const SHARED: Memory = Memory::Space(StateSpace::Shared);
const CTA: Memory = Memory::Space(StateSpace::SharedCta);
const CLUSTER: Memory = Memory::Space(StateSpace::SharedCluster);

fn instruction(line: &str) -> Instruction<Inst> {
    line.parse().unwrap()
}

/// The form's name, and then each operand as `field=text`. One that is written has a `*` before it.
fn fields(line: &str) -> String {
    let instruction = instruction(line);
    let operands = instruction.operands().map(|it| {
        let mark = if it.role == Role::Written { "*" } else { "" };
        format!(" {mark}{}={}", it.name, it.value)
    });
    format!("{}{}", instruction.form().name(), operands.collect::<String>())
}

fn accesses(line: &str) -> Vec<(AccessKind, Memory, Option<u64>)> {
    instruction(line).memory_accesses().map(|it| (it.kind, it.memory, it.bytes)).collect()
}

#[track_caller]
fn assert_refused(line: &str) {
    assert!(line.parse::<Inst>().is_err(), "`{line}` parses");
}

#[test]
fn the_cache_hint_decides_what_the_last_operand_of_cp_async_is() {
    for (modifiers, rest, src_size, cache_policy) in [
        (".ca.shared.global", "", None, None),
        (".ca.shared.global", ", 2", Some("2"), None),
        (".ca.shared.global", ", !p", Some("!p"), None),
        (".ca.shared.global.L2::cache_hint", ", 2", None, Some("2")),
        (".L2::cache_hint.shared::cta.ca.global", ", n, policy", Some("n"), Some("policy")),
    ] {
        let copy: isa::cp_async::CpAsyncCa = parse(&format!("cp.async{modifiers} [s], [g], 8{rest};"));
        assert_eq!(copy.cp_size.to_string(), "8");
        assert_eq!((text(&copy.src_size).as_deref(), text(&copy.cache_policy).as_deref()), (src_size, cache_policy));
    }
    assert_eq!(fields("cp.async.cg.shared.global [s], [g], 0x10, n;"), "CpAsyncCg dst=[s] src=[g] src_size=n");
    assert_refused("cp.async.ca.shared.global.L2::cache_hint [s], [g], 8;");
    assert_refused("cp.async.ca.shared.global [s], [g], 8, n, policy;");
    assert_refused("cp.async.ca.global.shared [s], [g], 8;");
}

#[test]
fn a_bulk_copy_has_a_form_for_each_direction() {
    for (modifiers, form) in [
        (".shared::cta.global", "GlobalToShared"),
        (".weak.shared::cluster.global", "GlobalToCluster"),
        (".shared::cluster.shared::cta", "SharedToCluster"),
        (".relaxed.gpu.shared::cta.global.b128", "GlobalToSharedRelaxed"),
        (".b128.shared::cluster.sys.global.relaxed", "GlobalToClusterRelaxed"),
        (".relaxed.cluster.shared::cluster.shared::cta.b128", "SharedToClusterRelaxed"),
    ] {
        assert_eq!(
            fields(&format!("cp.async.bulk{modifiers}{COMPLETE} [d], [s], n, [m];")),
            format!("CpAsyncBulk{form} dst_mem=[d] src_mem=[s] size=n mbar=[m]")
        );
    }
    assert_refused(&format!("cp.async.bulk.global.shared::cta{COMPLETE} [d], [s], n, [m];"));
}

#[test]
fn modifiers_decide_the_optional_operands_of_a_bulk_copy() {
    for (modifiers, rest, mask, policy) in [
        (".multicast::cluster", "x", Some("x"), None),
        (".L2::cache_hint", "x", None, Some("x")),
        (".L2::cache_hint.multicast::cluster::32b", "x, y", Some("x"), Some("y")),
    ] {
        let copy: isa::cp_async_bulk::CpAsyncBulkGlobalToCluster =
            parse(&format!("cp.async.bulk.shared::cluster.global{COMPLETE}{modifiers} [d], [s], n, [m], {rest};"));
        assert_eq!((text(&copy.cta_mask).as_deref(), text(&copy.cache_policy).as_deref()), (mask, policy));
    }
    for (modifiers, rest, policy, mask) in [
        (".cp_mask", "x", None, Some("x")),
        (".L2::cache_hint", "x", Some("x"), None),
        (".cp_mask.L2::cache_hint", "x, y", Some("x"), Some("y")),
    ] {
        let copy: isa::cp_async_bulk::CpAsyncBulkSharedToGlobal =
            parse(&format!("cp.async.bulk.global.shared::cta.bulk_group{modifiers} [d], [s], n, {rest};"));
        assert_eq!((text(&copy.cache_policy).as_deref(), text(&copy.byte_mask).as_deref()), (policy, mask));
    }
    assert_eq!(
        fields(&format!("cp.async.bulk.shared::cta.global{COMPLETE}.ignore_oob [d], [s], n, 1, 2, [m];")),
        "CpAsyncBulkGlobalToShared dst_mem=[d] src_mem=[s] size=n ignore_bytes_left=1 ignore_bytes_right=2 mbar=[m]"
    );
}

#[test]
fn modifiers_decide_the_operands_of_a_tensor_copy() {
    let load = format!("cp.async.bulk.tensor.3d.shared::cluster.global{COMPLETE}");
    for (modifiers, rest, expected) in [
        (".im2col", "{w}", "im2col_info={w}"),
        (".multicast::cluster", "k", "cta_mask=k"),
        (".L2::cache_hint", "p", "cache_policy=p"),
        (".L2::cache_hint.multicast::cluster.im2col", "{w}, k, p", "im2col_info={w} cta_mask=k cache_policy=p"),
    ] {
        assert_eq!(
            fields(&format!("{load}{modifiers} [d], [t, {{x, y, z}}], [m], {rest};")),
            format!(
                "CpAsyncBulkTensorGlobalToCluster dst_mem=[d] tensor_map=t tensor_coords={{x, y, z}} \
                 mbar=[m] {expected}"
            )
        );
    }

    let store: isa::cp_async_bulk_tensor::CpAsyncBulkTensorSharedToGlobal = parse(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group.override::global_dim_stride.override::global_address \
         [t, base, {w, h}, {low}, high, {x, y}], [s];",
    );
    assert_eq!(text(&store.g_addr_to_override).unwrap(), "base");
    assert_eq!(text(&store.tensor_size_to_override).unwrap(), "{w, h}");
    assert_eq!(text(&store.tensor_lower_stride_to_override).unwrap(), "{low}");
    assert_eq!(text(&store.tensor_upper_stride_to_override).unwrap(), "high");
    assert_eq!(store.tensor_coords.to_string(), "{x, y}");
    assert_refused("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [t, base, {x}], [s];");
}

#[test]
fn copies_show_their_memory_accesses() {
    use AccessKind::{Atomic, Load, Store};
    assert_eq!(accesses("cp.async.ca.shared.global [s], [g], 8;"), [(Store, SHARED, Some(8)), (Load, GLOBAL, Some(8))]);
    assert_eq!(
        accesses(&format!("cp.async.bulk.shared::cluster.global{COMPLETE} [d], [s], 256, [m];")),
        [(Store, CLUSTER, Some(256)), (Load, GLOBAL, Some(256)), (Atomic, CLUSTER, Some(8))]
    );
    assert_eq!(
        accesses("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [d], [s], n;"),
        [(Atomic, GLOBAL, None), (Load, CTA, None)]
    );
    assert_eq!(
        accesses("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [t, {x}], [s];"),
        [(Load, Memory::Generic, Some(128)), (Load, CTA, None), (Store, GLOBAL, None)]
    );
    assert_eq!(accesses("cp.async.bulk.prefetch.L2.global [g], 16;"), []);
    assert_eq!(accesses("mbarrier.init.shared.b64 [m], 1;"), [(Store, SHARED, Some(8))]);
    assert_eq!(accesses("mbarrier.arrive.b64 _, [m];"), [(Atomic, Memory::Generic, Some(8))]);
}

#[test]
fn an_access_names_the_operand_that_holds_its_size() {
    let bulk = format!("cp.async.bulk.shared::cta.global{COMPLETE}");
    let cases: [(&str, &[&str]); 8] = [
        ("cp.async.cg.shared.global [s], [g], 16, n;", &["", "n"]),
        ("cp.async.cg.shared.global [s], [g], 16, !p;", &["", ""]),
        ("cp.async.ca.shared.global [s], [g], 8, 4;", &["8", "4"]),
        (&format!("{bulk} [d], [s], n, [m];"), &["n", "n", ""]),
        (&format!("{bulk}.ignore_oob [d], [s], n, left, right, [m];"), &["n", "up to n", ""]),
        ("cp.async.bulk.global.shared::cta.bulk_group.cp_mask [d], [s], n, mask;", &["up to n", "n"]),
        ("st.bulk [a], n, 0;", &["n"]),
        ("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [t, {x}], [s];", &["descriptor", "", ""]),
    ];
    for (line, expected) in cases {
        let size = |access: MemoryAccess<'_>| match access.size_operand {
            Some(size) if access.may_skip_bytes => format!("up to {}", size.value),
            Some(size) => size.value.to_string(),
            None if access.is_descriptor => "descriptor".into(),
            None => String::new(),
        };
        assert_eq!(instruction(line).memory_accesses().map(size).collect::<Vec<_>>(), expected, "{line}");
    }
}

#[test]
fn a_fabric_handle_is_taken_apart() {
    let put = "fabric.try_put.async.shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric.relaxed.sys.b128";
    assert_eq!(
        fields(&format!("{put}.L2::cache_hint.cp_mask [id, at], [s], n, [m], k, p;")),
        "FabricTryPutMasked dst_le_id=id dst_data_off=at src=[s] size=n bar=[m] bytemask=k cache_policy=p"
    );
    assert_eq!(
        fields(&format!("{put}.counted::bytes [id, at, c], [s], n, [m];")),
        "FabricTryPutCounted dst_le_id=id dst_data_off=at dst_counter_off=c src=[s] size=n bar=[m]"
    );
}

#[test]
fn barriers_fill_their_operands_by_count() {
    for (line, expected) in [
        ("bar.sync 0;", "BarSync a=0"),
        ("bar.cta.sync 0, 64;", "BarSync a=0 b=64"),
        ("bar.red.popc.u32 n, 0, !q;", "BarRedPopc *d=n a=0 c=!q"),
        ("bar.red.u32.popc n, 0, 64, 1;", "BarRedPopc *d=n a=0 b=64 c=1"),
        ("barrier.cta.red.aligned.pred.or r, 1, q;", "BarrierRedPred *p=r a=1 c=q"),
        ("barrier.arrive 1, 32;", "BarrierArrive a=1 b=32"),
        ("barrier.cluster.arrive.aligned.relaxed;", "BarrierClusterArrive"),
        ("bar.warp.sync mask;", "BarWarpSyncPlain membermask=mask"),
    ] {
        assert_eq!(fields(line), expected);
    }
    assert_refused("bar.sync.cta 0;");
}

#[test]
fn an_arrival_tells_its_count_from_its_mask() {
    for (rest, expected) in [
        (".b64 s, [m]", "Plain *state=s addr=[m]"),
        (".shared.b64 _, [m], 2", "Plain *state=_ addr=[m] count=2"),
        (".shared::cluster.b64 _, [m], 2", "Cluster addr=[m] count=2"),
        (".multicast::cluster::32b.b64 _, [m], 2", "Multicast *state=_ addr=[m] cta_mask=2"),
        (".b64.multicast::cluster::32b.shared::cluster _, [m], 2, k", "Multicast *state=_ addr=[m] count=2 cta_mask=k"),
        (".expect_tx.cta.release.b64 s, [m], n", "ExpectTx *state=s addr=[m] tx_count=n"),
        (".b64.noComplete s, [m], 1", "NoComplete *state=s addr=[m] count=1"),
    ] {
        assert_eq!(fields(&format!("mbarrier.arrive{rest};")), format!("MbarrierArrive{expected}"));
        assert_eq!(fields(&format!("mbarrier.arrive_drop{rest};")), format!("MbarrierArriveDrop{expected}"));
    }
    assert_refused("mbarrier.arrive.shared::cluster.b64 s, [m];");
    assert_refused("mbarrier.arrive.release.b64 s, [m];");
}

#[test]
fn a_wait_writes_its_reports_and_reads_its_state() {
    for (rest, expected) in [
        (".b64 p, [m], s", "State *wait_complete=p addr=[m] state=s"),
        (".parity.b64 p, [m], 1, ns", "Parity *wait_complete=p addr=[m] phase_parity=1 time_hint=ns"),
        (
            ".phase_type::primary.b64 p|q, v, [m], s",
            "StateReport *wait_complete=p *report_predicate=q *report_value=v addr=[m] state=s",
        ),
    ] {
        assert_eq!(fields(&format!("mbarrier.try_wait{rest};")), format!("MbarrierTryWait{expected}"));
    }
    assert_eq!(fields("mbarrier.pending_count.b64 n, s;"), "MbarrierPendingCountPlain *count=n state=s");
    assert_refused("mbarrier.test_wait.b64 p, [m], s, ns;");
}

#[test]
fn each_fence_has_its_form() {
    for (line, expected) in [
        ("fence.gpu.sc;", "FenceThread"),
        ("fence.mbarrier_init.release.cluster;", "FenceOpRestrict"),
        ("fence.proxy.async.shared::cta;", "FenceProxy"),
        ("fence.proxy.alias;", "FenceProxy"),
        ("fence.proxy.alias.acquire.sys;", "FenceProxyAlias"),
        ("fence.proxy.tensormap::generic.acquire.gpu [t], 128;", "FenceTensormapAcquire addr=[t] size=128"),
        ("membar.gl;", "MembarThread"),
    ] {
        assert_eq!(fields(line), expected);
    }
}
