//! Idioms that are right and must pass, bugs beyond the manual's examples, and code that cannot be followed.

use ptx_instr::diagnostic::Code::{self, *};
use ptx_instr::lint::Reason::{self, *};

use super::{kernel, outcome};

/// A wait for the phase of `gate` with the parity in `a`.
const WAIT: &str = "{ AGAIN: mbarrier.try_wait.parity.shared.b64 done, [gate], a; @!done bra AGAIN; }";
/// Makes `done` differ between threads, in a way that is not known.
const DATA: &str = "mad.wide.u32 wide, t, 4, data; ld.global.u32 c, [wide]; setp.eq.u32 done, c, 7;";
/// Puts a number that is the same in all threads into `d`.
const PARAMETER: &str = "ld.param.u32 d, [out];";
const ALLOCATE: &str =
    "setp.lt.u32 done, t, 32; @done tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [tile], 32;
    bar.sync 0; ld.shared.u32 x, [tile];";
const FREE: &str = "@done tcgen05.dealloc.cta_group::1.sync.aligned.b32 x, 32;";
const PRODUCT: &str = "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {a, b, c, d}, 64, 64, 1, 1, 1, 0, 0;
    wgmma.commit_group.sync.aligned;";

#[track_caller]
fn expect(body: &str, codes: &[Code], gaps: &[Reason]) {
    assert_eq!(outcome(&kernel(body)), (codes.to_vec(), gaps.to_vec()), "{body}");
}

/// `body` is right, and has this finding without the statement that stands between two `$`.
#[track_caller]
fn needs(body: &str, code: Code) {
    let [before, needed, after] = body.split('$').collect::<Vec<_>>()[..] else { panic!("{body}") };
    expect(&format!("{before}{needed}{after}"), &[], &[]);
    let (mut codes, _) = outcome(&kernel(&format!("{before}{after}")));
    codes.dedup();
    assert_eq!(codes, [code], "{body}");
}

#[test]
fn a_tree_reduction_needs_the_barrier_in_its_loop() {
    let body = "st.shared.u32 [slot], t; bar.sync 0; mov.u32 a, 64;
        LOOP: setp.lt.u32 done, t, a; mad.lo.u32 b, a, 4, slot;
        @done ld.shared.u32 x, [b]; @done st.shared.u32 [slot], x; $bar.sync 0;$
        shr.u32 a, a, 1; setp.ne.u32 done, a, 0; @done bra LOOP;";
    needs(body, SharedRace);
}

#[test]
fn a_tile_is_not_refilled_while_others_read_it() {
    let body = "mov.u32 a, 0; LOOP: st.shared.u32 [slot], a; bar.sync 0; ld.shared.u32 x, [tile+256]; $bar.sync 0;$
        add.u32 a, a, 32; setp.lt.u32 done, a, d; @done bra LOOP;";
    needs(&format!("{PARAMETER}{body}"), SharedRace);
}

#[test]
fn swizzled_addresses_are_followed_bit_by_bit() {
    let swizzle =
        |mask| format!("xor.b32 a, slot, {mask}; st.shared.u32 [a], t; bar.warp.sync -1; ld.shared.u32 x, [slot];");
    expect(&swizzle(64), &[], &[]);
    expect(&swizzle(128), &[SharedRace], &[]);
}

#[test]
fn bytes_of_one_word_do_not_race() {
    expect("shr.u32 a, t, 5; add.u32 a, a, 1024; st.shared.u8 [a], t; ld.shared.u8 x, [a];", &[], &[]);
}

#[test]
fn writes_at_one_instruction_race_only_if_their_values_differ() {
    expect("st.shared.u32 [tile], 5; ld.shared.u32 x, [tile];", &[], &[]);
    expect("st.shared.u32 [tile], t;", &[SharedRace], &[]);
    expect("ld.shared.u32 x, [tile]; add.f32 x, x, x; st.shared.u32 [tile], x;", &[SharedRace], &[]);
}

#[test]
fn atomics_race_with_plain_accesses_only() {
    needs("@first st.shared.u32 [tile], 0; $bar.sync 0;$ atom.shared.add.u32 x, [tile], 1;", SharedRace);
}

#[test]
fn a_named_barrier_orders_the_warps_that_use_it() {
    let body = "setp.ge.u32 done, t, 64; @done ret; setp.ge.u32 done, t, 32; @done bra READER;
        ld.shared.u32 x, [tile+512]; st.shared.u32 [slot], t; bar.arrive 1, 64; ret;
        READER: $bar.sync 1, 64;$ ld.shared.u32 x, [tile];";
    needs(body, SharedRace);
}

#[test]
fn a_flag_may_order_accesses() {
    let body = "setp.lt.u32 done, t, 96; @done bra READER;
        st.shared.u32 [slot], t; fence.acq_rel.cta; st.volatile.shared.u32 [tile+1024], 1; ret;
        READER: ld.volatile.shared.u32 a, [tile+1024]; setp.eq.u32 done, a, 0; @done bra READER;
        ld.shared.u32 x, [tile+384];";
    expect(body, &[], &[UnknownAccess]);
}

#[test]
fn what_depends_on_data_or_parameters_is_silent_and_counted() {
    expect(&format!("{DATA} @done st.shared.u32 [tile], t;"), &[], &[UnknownAccess]);
    expect(&format!("{DATA} @!done bra END; st.shared.u32 [tile], t; END: ret;"), &[], &[UnknownAccess]);
    expect(&format!("{PARAMETER} mad.lo.u32 a, t, d, slot; st.shared.u32 [a], t;"), &[], &[UnknownAccess]);
    expect(&format!("{PARAMETER} setp.lt.u32 done, t, d; @done st.shared.u32 [slot+2000], t;"), &[], &[]);
    expect(&format!("{PARAMETER} setp.eq.u32 done, d, 3; @!done bra END; bar.sync 0; END: ret;"), &[], &[NotReached]);
    expect(&format!("{DATA} bar.sync c;"), &[], &[UnknownSynchronization]);
    expect(&format!("@first mbarrier.init.shared.b64 [gate], 1; bar.sync 0; mov.u32 a, 0; {WAIT}"), &[], &[Stuck]);
    expect("bar.sync 0; FOREVER: bra FOREVER;", &[], &[Reason::Limit]);
}

#[test]
fn a_bound_in_a_parameter_may_keep_two_arrays_apart() {
    let fill = |offset| format!("setp.lt.u32 done, t, d; @done st.shared.u32 [slot+{offset}], t;");
    expect(&format!("{PARAMETER} {} {}", fill(0), fill(256)), &[], &[]);
    needs(&format!("{PARAMETER} {} $bar.sync 0;$ ld.shared.u32 x, [tile];", fill(0)), SharedRace);
}

#[test]
fn lints_go_on_where_the_ways_of_a_branch_on_data_meet() {
    let branch = format!("{DATA} @done bra MEET; st.global.u32 [wide], t; MEET:");
    needs(&format!("{branch} st.shared.u32 [slot], t; $bar.sync 0;$ ld.shared.u32 x, [tile];"), SharedRace);
}

#[test]
fn threads_may_return_before_a_barrier_but_not_go_around_it() {
    for count in [40, 64] {
        let skip = format!("setp.ge.u32 done, t, {count}; @done bra END; bar.sync 0; END:");
        expect(&format!("{skip} ret;"), &[], &[]);
        assert_eq!(outcome(&kernel(&format!("{skip} st.global.u32 [data], t;"))).0, [DivergentBarrier]);
    }
    let stride = "mov.u32 a, t; LOOP: bar.sync 0; add.u32 a, a, 128; setp.lt.u32 done, a, 200; @done bra LOOP;";
    assert_eq!(outcome(&kernel(&format!("{stride} st.global.u32 [data], t;"))).0, [DivergentBarrier]);
}

#[test]
fn lanes_may_meet_at_different_instructions_unless_those_are_aligned() {
    let either = |it: &str| format!("@first bra ONE; {it} bra END; ONE: {it} END: st.global.u32 [data], t;");
    expect(&either("barrier.sync 0;"), &[], &[]);
    expect(&either("shfl.sync.idx.b32 x, t, 0, 31, -1;"), &[], &[]);
    expect(&either("bar.sync 0;"), &[DivergentBarrier], &[]);
}

#[test]
fn a_mask_names_the_executing_lanes() {
    expect("vote.sync.ballot.b32 a, first, -1; @first shfl.sync.idx.b32 x, t, 0, 31, a; bar.sync 0;", &[], &[]);
    expect("shfl.sync.idx.b32 x, t, 0, 31, 0xffff;", &[MemberMask], &[]);
}

#[test]
fn a_wait_leaves_the_latest_groups_pending() {
    let copies = "cp.async.ca.shared.global [slot], [data], 4; cp.async.commit_group;
        cp.async.ca.shared.global [slot+512], [data], 4; cp.async.commit_group; cp.async.wait_group 1;";
    expect(&format!("{copies} ld.shared.u32 x, [slot];"), &[], &[]);
    expect(&format!("{copies} ld.shared.u32 x, [slot+512];"), &[MissingWait], &[]);
    needs(&format!("{copies} $bar.sync 0;$ ld.shared.u32 x, [tile];"), SharedRace);
}

#[test]
fn an_mbarrier_orders_a_bulk_copy_in_its_own_phase() {
    let copy = "@first mbarrier.arrive.expect_tx.shared.b64 _, [gate], 512;
        @first cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [tile], [data], 512, [gate];";
    let read = "ld.shared.u32 x, [slot];";
    let first_round =
        format!("@first mbarrier.init.shared.b64 [gate], 1; bar.sync 0; {copy} mov.u32 a, 0; {WAIT} {read}");
    needs(&format!("{first_round} bar.sync 0; {copy} $mov.u32 a, 1;$ {WAIT} {read}"), MissingWait);
}

#[test]
fn an_mbarrier_is_used_only_while_it_lives() {
    let init = "@first mbarrier.init.shared.b64 [gate], 128; bar.sync 0; mbarrier.arrive.shared.b64 _, [gate];";
    needs(&format!("{init} $bar.sync 0;$ @first mbarrier.inval.shared.b64 [gate];"), MbarrierLifetime);
    expect("mbarrier.arrive.shared.b64 _, [gate];", &[MbarrierLifetime], &[Stuck]);
}

#[test]
fn an_accumulator_may_be_copied_but_not_used_before_the_wait() {
    let start = format!("mov.b32 a, 0; mov.b32 b, 0; mov.b32 c, 0; mov.b32 d, 0; wgmma.fence.sync.aligned; {PRODUCT}");
    let wait = "wgmma.wait_group.sync.aligned 0;";
    needs(&format!("{start} mov.b32 x, a; ${wait}$ st.global.b32 [data], x;"), MissingWait);
    needs(&format!("{start} {wait} add.f32 a, a, a; $wgmma.fence.sync.aligned;$ {PRODUCT} {wait}"), WgmmaFence);
}

#[test]
fn a_proxy_fence_may_stand_on_either_side_of_the_barrier() {
    let copy = "@first cp.async.bulk.global.shared::cta.bulk_group [data], [tile], 512;";
    needs(&format!("st.shared.u32 [slot], t; bar.sync 0; $@first fence.proxy.async;$ {copy}"), ProxyFence);
    expect(&format!("st.shared.u32 [slot], t; fence.proxy.async.global; bar.sync 0; {copy}"), &[ProxyFence], &[]);
}

#[test]
fn tensor_memory_is_freed_after_its_last_use() {
    let load = "tcgen05.ld.sync.aligned.32x32b.x1.b32 {a}, [x];";
    let wait = "tcgen05.wait::ld.sync.aligned;";
    needs(&format!("{ALLOCATE} {load} ${wait}$ bar.sync 0; {FREE}"), MissingWait);
    needs(&format!("{ALLOCATE} {load} {wait} $bar.sync 0;$ {FREE}"), TensorMemoryLifetime);
}

#[test]
fn constant_data_may_be_read_before_the_grid_wait() {
    let reads = "ld.global.u32 x, [data]; griddepcontrol.wait; ld.global.u32 a, [data+4];";
    expect(reads, &[], &[]);
    expect(&format!("{reads} st.global.u32 [data+8], x;"), &[ReadBeforeGridWait], &[]);
}

#[test]
fn each_mix_up_of_address_spaces_is_found() {
    expect("cvta.shared.u64 wide, tile; ld.shared.u32 x, [wide];", &[AddressSpace], &[]);
    expect("cvta.shared.u64 wide, tile; cvta.to.global.u64 wide, wide; ld.global.u32 x, [wide];", &[AddressSpace], &[]);
    expect("ld.shared.u32 x, [data];", &[AddressSpace], &[]);
    expect("ld.u32 x, [data]; ld.u32 x, [tile];", &[], &[]);
}

#[test]
fn a_stride_can_show_that_a_global_address_is_misaligned() {
    expect("mad.wide.u32 wide, t, 4, data; ld.global.v2.u32 {a, b}, [wide];", &[Misaligned], &[]);
    expect("mad.wide.u32 wide, t, 8, data; ld.global.v2.u32 {a, b}, [wide+4];", &[], &[]);
}

#[test]
fn only_the_lanes_that_give_a_row_have_an_address() {
    let load =
        |matrices| format!("mov.u32 a, %laneid; mad.lo.u32 a, a, 128, 0; mov.u32 b, tile; add.u32 a, a, b; {matrices}");
    expect(&load("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {c, d}, [a];"), &[], &[]);
    expect(&load("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {b, c, d, x}, [a];"), &[OutOfBounds], &[]);
}

#[test]
fn an_array_for_fewer_warps_than_the_bound_allows_is_no_fault() {
    let codes = |bound, offset| {
        outcome(&kernel(&format!("st.shared.u32 [slot+{offset}], t;")).replace(".reqntid 128", bound)).0
    };
    assert_eq!(codes(".maxntid 1024", 0), []);
    assert_eq!(codes(".reqntid 1024", 0), [OutOfBounds]);
    assert_eq!(codes(".maxntid 512", 4), [OutOfBounds]);
}

#[test]
fn an_undefined_value_is_reported_where_it_has_an_effect() {
    let load = "@first ld.global.u32 x, [data];";
    expect(&format!("{load} selp.b32 a, x, 0, first; st.global.u32 [data], a;"), &[], &[]);
    expect(&format!("{load} add.u32 a, x, 1; @first st.global.u32 [data], a;"), &[], &[]);
    expect(&format!("{load} add.u32 a, x, 1; st.global.u32 [data], a;"), &[UninitializedRegister], &[]);
}

#[test]
fn direct_calls_are_followed_with_their_arguments() {
    let callee = ".func (.param .b32 next) put(.param .b32 at) {
        .reg .b32 a; ld.param.b32 a, [at]; st.shared.u32 [a], 1; BARRIER add.u32 a, a, 128; st.param.b32 [next], a; ret; }
        .entry";
    let call = "{ .param .b32 to, from; st.param.b32 [to], slot; call (from), put, (to); ld.param.b32 a, [from]; }
        ld.shared.u32 x, [a];";
    let text = kernel(call).replace(".entry", callee);
    assert_eq!(outcome(&text.replace("BARRIER", "bar.sync 0;")), (vec![], vec![]));
    assert_eq!(outcome(&text.replace("BARRIER", "")), (vec![SharedRace], vec![]));

    let race = "st.shared.u32 [slot], t; call f; ld.shared.u32 x, [tile];";
    for callee in [".extern .func f(); .entry", ".func f() { call f; ret; } .entry"] {
        assert_eq!(outcome(&kernel(race).replace(".entry", callee)), (vec![], vec![UnknownCall]));
    }
}

#[test]
fn nested_loops_are_cut_short_and_the_code_after_them_is_reached() {
    let levels = 0..8;
    let open: String = levels.clone().map(|it| format!(".reg .u32 i{it}; mov.u32 i{it}, 0; L{it}: ")).collect();
    let close = |it| format!("add.u32 i{it}, i{it}, 1; setp.lt.u32 done, i{it}, 1000; @done bra L{it}; ");
    let close: String = levels.rev().map(close).collect();
    expect(&format!("{open}{close} ld.shared.u32 x, [tile+2048];"), &[OutOfBounds], &[]);
}
