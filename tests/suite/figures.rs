//! What a kernel does, in numbers.

use std::fmt::Write;

use fastrand::Rng;
use ptx_instr::figures::{self, Accesses, KernelFigures, Kind, Options};
use ptx_instr::view::Pattern;

use crate::{SAMPLE, kernel};

/// Those of the whole tree, which must also be those of a survey.
fn figures_of(text: &str) -> Vec<KernelFigures> {
    let whole = figures::of(&ptx_instr::parse_lenient(text).0, Options::default());
    let lazy = ptx_instr::parse_lazy(text).lenient().parallel();
    let surveyed = figures::survey(&lazy, Options::default()).unwrap().kernels;
    assert_eq!(surveyed.into_iter().map(|(_, figures)| figures).collect::<Vec<_>>(), whole);
    whole
}

fn of_body(body: &str) -> KernelFigures {
    assert!(ptx_instr::parse(kernel(body)).is_ok(), "{body}");
    figures_of(&kernel(body)).remove(0)
}

fn widths(all: &[Accesses]) -> Vec<(&str, Option<u64>, usize)> {
    all.iter().map(|it| (it.space, it.bytes, it.count)).collect()
}

#[test]
fn loads_and_stores_go_by_space_and_width() {
    let figures = of_body(
        "ld.global.v8.f32 {a, b, c, d, e, f, _, _}, [p]; ld.global.v8.f32 {a, b, c, d, e, f, g, h}, [p];
        ld.global.nc.f32 a, [p]; ldu.global.f32 a, [p]; ld.shared::cta.u8 a, [p]; ld.f64 a, [p];
        ldmatrix.sync.aligned.m8n8.x1.shared.b16 {a}, [p]; tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}];
        st.local.v2.b64 [p], {a, b}; st.local.u16 [p], 1; st.local.u16 [p], a; prefetch.global.L2 [p];",
    );
    let loads = [
        ("generic", Some(8), 1),
        ("global", Some(4), 2),
        ("global", Some(24), 1),
        ("global", Some(32), 1),
        ("shared", Some(1), 1),
        ("shared", Some(16), 1),
        ("texture", None, 1),
    ];
    assert_eq!(widths(&figures.counts.loads), loads);
    assert_eq!(widths(&figures.counts.stores), [("local", Some(2), 2), ("local", Some(16), 1)]);
    assert_eq!((figures.instructions, figures.counts.instructions, figures.mix["ld"]), (12, 12, 5));
}

#[test]
fn each_instruction_is_of_its_kinds() {
    use Kind::*;
    let cases: &[(&str, &[Kind])] = &[
        ("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {a, b}, {a}, {b}, {a, b};", &[TensorCore]),
        ("wmma.mma.sync.aligned.row.col.m8n8k4.f64.f64.f64.f64 {a, b}, {a}, {b}, {a, b};", &[TensorCore]),
        ("wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {a, b}, a, b, p, 1, 1, 0, 0;", &[TensorCore]),
        ("tcgen05.mma.cta_group::1.kind::f16 [d], a, b, i, p;", &[TensorCore]),
        ("wgmma.commit_group.sync.aligned;", &[]),
        ("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [a], [b], n, [m];", &[AsyncCopies]),
        ("cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [t, {x}], [s];", &[AsyncCopies]),
        ("cp.reduce.async.bulk.global.shared::cta.bulk_group.add.f64 [a], [b], 16;", &[AsyncCopies]),
        ("cp.async.wait_all;", &[]),
        ("bar.sync 0;", &[Barriers]),
        ("barrier.cluster.arrive;", &[Barriers]),
        ("mbarrier.arrive.shared.b64 s, [m];", &[Barriers]),
        ("membar.gl;", &[Fences]),
        ("atom.global.add.f64 a, [p], b;", &[Atomics]),
        ("red.shared.add.u32 [p], 1;", &[Atomics]),
        ("cvt.f64.f32 a, b;", &[F64]),
        ("mov.f64 a, b;", &[]),
        ("div.rn.f64 a, b, c;", &[F64, SlowDivisions]),
        ("rem.u64 a, b, c;", &[SlowDivisions]),
        ("rcp.rn.f32 a, b;", &[SlowDivisions]),
        ("div.full.f32 a, b, c;", &[]),
        ("rcp.approx.f32 a, b;", &[]),
    ];
    for (statement, expected) in cases {
        let counts = of_body(statement).counts;
        let kinds: Vec<_> = Kind::ALL.iter().copied().filter(|kind| counts.total(*kind) == 1).collect();
        assert_eq!((&kinds[..], counts.loads.len(), counts.stores.len()), (*expected, 0, 0), "{statement}");
    }
}

#[test]
fn a_copy_has_its_size() {
    let copy = |bytes| format!("cp.async.ca.shared.global [a], [b], {bytes};");
    let counts = of_body(&[copy(4), copy(16), copy(4)].concat()).counts;
    let copies: Vec<_> = counts.kinds[&Kind::AsyncCopies].iter().map(|(name, count)| (&**name, *count)).collect();
    assert_eq!(copies, [("cp.async.ca.shared.global (16 B)", 1), ("cp.async.ca.shared.global (4 B)", 2)]);
}

#[test]
fn a_tensor_map_is_not_counted_as_data() {
    let store = "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group";
    let reduce = "cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group";
    for mnemonic in [store, reduce] {
        let counts = of_body(&format!("{mnemonic} [t, {{x}}], [s];")).counts;
        assert_eq!(Vec::from_iter(counts.kinds[&Kind::AsyncCopies].keys()), [mnemonic]);
    }
    assert_eq!(of_body("cp.async.bulk.prefetch.tensor.1d.L2.global [t, {x}];").counts.loads, []);
}

#[test]
fn loops_have_their_lines_and_live_registers() {
    let body = ".reg .pred p; .reg .b32 i, j; .reg .b64 wide;
        mov.u32 i, 0;
    outer:
        mov.u32 j, 0;
    inner:
        .loc 1 20 1
        .loc 2 5 1, function_name f, inlined_at 1 20 1
        .loc 2 9 1, function_name g, inlined_at 2 5 1
        setp.lt.u32 p, j, i;
        @p bra inner;
        mov.u64 wide, 0;
        st.global.u32 [wide], i;
        .loc 1 19 1
        @p bra outer;";
    let text = kernel(body) + ".file 1 \"k.cu\"";
    for text in [text.clone(), text.replace('\n', "\r\n"), text.replace('\n', "\r")] {
        let flow = figures_of(&text).remove(0).flow.unwrap();
        let describe = |it: &figures::LoopFigures| {
            let (label, source) = (it.label.as_ref().unwrap(), it.source.as_ref().unwrap());
            format!("{label} {:?} {} {} {} {source}", it.line, it.depth, it.instructions, it.live_registers)
        };
        let expected = ["outer Some(9) 1 6 3 k.cu:19", "inner Some(14) 2 2 2 <file 2>:9, inlined at k.cu:20"];
        assert_eq!(flow.loops.iter().map(describe).collect::<Vec<_>>(), expected);
        assert_eq!((flow.live_registers, flow.live_predicates), (3, 1));
    }
}

#[test]
fn a_loop_counts_its_own_instructions_and_those_of_inner_loops() {
    let body = "ld.global.u64 a, [a];
        outer: ld.global.v2.u32 {x, y}, [a]; bar.sync 0;
        inner: ld.shared.u32 x, [y]; ld.shared.u32 y, [x]; @p bra inner;
        bar.sync 0; @p bra outer;";
    let loops = of_body(body).flow.unwrap().loops;
    assert_eq!(widths(&loops[0].counts.loads), [("global", Some(8), 1), ("shared", Some(4), 2)]);
    assert_eq!(widths(&loops[1].counts.loads), [("shared", Some(4), 2)]);
    assert_eq!(Vec::from_iter(loops.iter().map(|it| it.counts.total(Kind::Barriers))), [2, 0]);
}

#[test]
fn a_spin_wait_polls_until_the_answer_lets_it_go_on() {
    let is_spin_wait = |code: &str| {
        let body = format!(".reg .pred p; .reg .b32 x, n; .reg .b64 a; again: {code} @p bra again;");
        of_body(&body).flow.unwrap().loops[0].is_spin_wait
    };
    for code in [
        "mbarrier.try_wait.parity.shared.b64 p, [a], 0;",
        "nanosleep.u32 20; ld.acquire.gpu.u32 x, [a]; setp.eq.u32 p, x, 0; vote.sync.any.pred p, p, -1;",
        "setp.eq.u32 p, x, 0; ld.volatile.u32 x, [a];",
        "atom.cas.b32 x, [a], 0, 1; setp.ne.u32 p, x, 0;",
        "mov.u32 x, %clock; setp.lt.u32 p, x, n;",
    ] {
        assert!(is_spin_wait(code), "{code}");
    }
    for code in [
        "ld.u64 a, [a]; setp.ne.u64 p, a, 0;",
        "ld.volatile.u32 x, [a]; add.u64 a, a, 4; setp.ne.u64 p, a, 0;",
        "atom.add.u32 x, [a], 1; st.u32 [x], n; setp.lt.u32 p, x, n;",
        "mbarrier.try_wait.parity.shared.b64 p, [a], 0; cp.async.ca.shared.global [x], [a], 4;",
        "add.u32 n, n, 1; inner: ld.volatile.u32 x, [a]; setp.eq.u32 p, x, 0; @p bra inner;",
    ] {
        assert!(!is_spin_wait(code), "{code}");
    }
}

#[test]
fn flow_can_be_skipped() {
    let mut options = Options::default();
    options.skip_flow = true;
    let mut expected = figures_of(SAMPLE);
    expected.iter_mut().for_each(|kernel| assert!(kernel.flow.take().is_some()));
    assert_eq!(figures::of(&ptx_instr::parse(SAMPLE).unwrap(), options), expected);
}

#[test]
fn local_memory_is_that_of_the_most_demanding_chain_of_calls() {
    let all = figures_of(
        ".func leaf() { .local .b8 a[100]; again: bra again; }
        .func left() { .local .b8 a[1]; .local .align 8 .b8 b[8]; call leaf; }
        .func right() { .local .b8 a[4]; call leaf; }
        .func recurse() { call recurse; }
        .func pointed() { .reg .b64 a; alloca.u64 a, 8; }
        .global .u64 table[] = { pointed };
        .entry diamond() { call right; call left; call left; }
        .entry recursive() { call recurse; }
        .entry indirect() { .reg .b64 p; type: .callprototype _ (); call p, type; }",
    );
    let describe = |it: &KernelFigures| (it.local_bytes, it.dynamic_local, it.callees, it.counts.indirect_calls);
    let expected = [(116, false, 3, 0), (0, true, 1, 0), (0, true, 1, 1)];
    assert_eq!(all.iter().map(describe).collect::<Vec<_>>(), expected);
    assert_eq!((all[0].counts.calls, all[0].flow.as_ref().unwrap().loops_in_callees), (5, 1));
    assert_eq!(all[0].calls, ["left", "right"]);
}

/// With more kernels than are summed up at once, and with cycles.
fn tangle(rng: &mut Rng) -> String {
    const FUNCTIONS: usize = 60;
    let mut text: String = (0..FUNCTIONS).map(|index| format!(".func f{index}();\n")).collect();
    for index in 0..FUNCTIONS + 400 {
        let (header, first) = if index < FUNCTIONS { (".func f", index.saturating_sub(2)) } else { (".entry k", 0) };
        write!(text, "{header}{index}() {{ {}", "bar.sync 0;".repeat(rng.usize(..3))).unwrap();
        (0..rng.usize(..4)).for_each(|_| write!(text, "call f{};", rng.usize(first..FUNCTIONS)).unwrap());
        text += "}\n";
    }
    text
}

#[test]
fn each_callee_counts_once() {
    let pattern: Pattern = "bar".parse().unwrap();
    for seed in 0..3 {
        let text = tangle(&mut Rng::with_seed(seed));
        let module = ptx_instr::parse(&text).unwrap();
        let graph = module.call_graph();
        let matches = ptx_instr::parse_lazy(&text).find(&pattern).unwrap();
        let totals = matches.totals(|function| function.is_kernel);
        assert_eq!(totals.len(), 400);
        for (kernel, (_, total)) in figures_of(&text).iter().zip(totals) {
            let reached = graph.reachable(&kernel.name);
            let barriers = reached.iter().flat_map(|it| it.instructions()).filter(|it| it.opcode() == "bar").count();
            assert_eq!(
                (kernel.callees + 1, kernel.counts.total(Kind::Barriers), total),
                (reached.len(), barriers, barriers)
            );
            assert_eq!(matches.reached_by(|function| function.name == kernel.name).len(), reached.len());
        }
    }
}

#[test]
fn what_cannot_be_parsed_is_passed_over() {
    assert_eq!(figures_of(&kernel("bar.sync 0; future.op a; bar.sync 0;"))[0].counts.total(Kind::Barriers), 2);
    for end in (0..SAMPLE.len()).step_by(397) {
        assert!(figures_of(&SAMPLE[..end]).len() <= 2);
    }
}

#[test]
fn the_first_statement_that_needs_the_header_is_its_cause() {
    let cases = [
        ("bar.sync 0; elect.sync _|p, -1; elect.sync r|p, -1;", ["elect.sync _|p, -1;"; 2]),
        ("mov.u32 r, %clusterid.x;", ["mov.u32 r, %clusterid.x;"; 2]),
        (
            "redux.sync.add.u32 r, r, -1; bmsk.wrap.b32 r, r, r;",
            ["bmsk.wrap.b32 r, r, r;", "redux.sync.add.u32 r, r, -1;"],
        ),
    ];
    for (body, expected) in cases {
        let text = kernel(&format!(".reg .pred p; .reg .b32 r; {body}"));
        let causes = ptx_instr::parse(&text).unwrap().requirement_causes();
        assert_eq!([causes.version, causes.target].map(|span| &text[span.unwrap().range()]), expected);
        assert_eq!(ptx_instr::parse_lazy(&text).survey(|_| ()).unwrap().causes, causes);
    }
}
