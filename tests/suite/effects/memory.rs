//! The memory that the built-in forms touch.

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_runtime::__private::{Kind, Place, Shapes, Slot, syntax_of};

use super::{accesses_of, instruction};

/// An address may be declared with `address`, which says that it is only named.
#[test]
fn every_address_descriptor_and_handle_says_what_happens_there() {
    let is_memory = |kind: &Kind| matches!(kind, Kind::Memory(_));
    let is_declared = |slot: &Slot| {
        !slot.declarations.is_empty() && slot.declarations.iter().all(|it| it.kinds.iter().any(is_memory))
    };
    // Unlike the descriptors of matrices, these hold no address.
    let only_settings = ["idesc", "spdesc", "zero-column-mask-desc"];
    let mut silent = Vec::new();
    for syntax in Inst::forms().into_iter().map(syntax_of) {
        for (index, slot) in syntax.operands.iter().enumerate() {
            let leads_on = syntax.indirect_accesses.iter().any(|stated| usize::from(stated.operand) == index);
            let is_descriptor = slot.name.ends_with("desc") && !only_settings.contains(&slot.name);
            let is_counter = slot.name.to_lowercase().ends_with("counteroff");
            let is_stated = if is_descriptor || is_counter || slot.place == Place::TupleFirst {
                leads_on
            } else {
                slot.shapes != Shapes::ADDRESS || leads_on || is_declared(slot)
            };
            if !is_stated {
                silent.push(format!("{}.{}", syntax.name, slot.field));
            }
        }
    }
    assert_eq!(silent, [""; 0]);
}

#[track_caller]
fn assert_accesses(cases: &[(&str, &[&str])]) {
    for (text, expected) in cases {
        assert_eq!(accesses_of(&instruction(text)), *expected, "{text}");
    }
}

#[test]
fn a_sink_is_neither_loaded_nor_stored() {
    assert_accesses(&[
        ("ld.global.u8 d, [a];", &["Load Space(Global) 1 at a"]),
        ("ld.global.v4.f32 whole, [a];", &["Load Space(Global) 16 at a"]),
        ("ld.global.v4.b64 {x, _, _, w}, [a];", &["Load Space(Global) 16 at a"]),
        ("ld.global.nc.v8.f32 {_, b, c, d, e, f, g, h}, [a];", &["Load Space(Global) 28 at a"]),
        ("ldu.v2.u32 {x, _}, [a];", &["Load Generic 4 at a"]),
        ("st.global.v4.b64 [a], {x, _, z, w};", &["Store Space(Global) 24 at a"]),
        // Here it only drops a result.
        ("atom.global.add.v2.f32 {x, _}, [a], {b, c};", &["Atomic Space(Global) 8 at a"]),
    ]);
}

#[test]
fn a_copy_reads_its_source_size() {
    let cases = [
        ("ca.shared.global [d], [s], 8", 8, "8"),
        ("ca.shared.global [d], [s], 8, 3", 8, "3"),
        ("ca.shared.global [d], [s], 8, size_or_predicate", 8, "?"),
        ("cg.shared.global [d], [s], 16", 16, "16"),
        ("cg.shared.global [d], [s], 16, 0", 16, "0"),
        ("cg.shared.global.L2::cache_hint [d], [s], 16, policy", 16, "16"),
        ("cg.shared.global.L2::cache_hint [d], [s], 16, 4, policy", 16, "4"),
    ];
    for (rest, stored, loaded) in cases {
        let expected = [format!("Store Space(Shared) {stored} at dst"), format!("Load Space(Global) {loaded} at src")];
        assert_eq!(accesses_of(&instruction(&format!("cp.async.{rest};"))), expected, "{rest}");
    }
}

#[test]
fn a_part_of_a_range_is_not_the_whole() {
    assert_accesses(&[
        ("tensormap.replace.tile.rank.global.b1024.b32 [a], 2;", &["Store Space(Global) ? at addr"]),
        (
            "cp.async.bulk.global.shared::cta.bulk_group.cp_mask [d], [s], 64, mask;",
            &["Store Space(Global) ? at dst_mem", "Load Space(SharedCta) 64 at src_mem"],
        ),
        (
            "multimem.cp.async.bulk.global.shared::cta.bulk_group.cp_mask [d], [s], 64, mask;",
            &["Store Space(Global) ? at dst_mem", "Load Space(SharedCta) 64 at src_mem"],
        ),
        (
            "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes.ignore_oob [d], [s], 64, 1, 2, [m];",
            &["Store Space(SharedCta) 64 at dst_mem", "Load Space(Global) 61 at src_mem", MBARRIER],
        ),
    ]);
}

const TENSOR_MAP: &str = "Load Generic 128 at tensor_map";
const MBARRIER: &str = "Atomic Space(SharedCta) 8 at mbar";

#[test]
fn a_tensor_map_leads_to_global_memory() {
    let source = "Load Space(SharedCta) ? at src_mem";
    assert_accesses(&[
        (
            "cp.async.bulk.tensor.1d.shared::cta.global.mbarrier::complete_tx::bytes [d], [map, {x}], [m];",
            &["Store Space(SharedCta) ? at dst_mem", TENSOR_MAP, MBARRIER, "Load Space(Global) ? through tensor_map"],
        ),
        (
            "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [map, {x}], [src];",
            &[TENSOR_MAP, source, "Store Space(Global) ? through tensor_map"],
        ),
        (
            "cp.reduce.async.bulk.tensor.1d.global.shared::cta.add.bulk_group [map, {x}], [src];",
            &[TENSOR_MAP, source, "Atomic Space(Global) ? through tensor_map"],
        ),
        ("cp.async.bulk.prefetch.tensor.1d.L2.global [map, {x}];", &[TENSOR_MAP]),
    ]);
}

#[test]
fn textures_and_surfaces_are_accessed() {
    assert_accesses(&[
        ("tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}];", &["Load Texture ? through a"]),
        ("tld4.r.2d.v4.f32.f32 {a, b, c, d}|p, [t, sampler, {x, y}];", &["Load Texture ? through a"]),
        ("suld.b.1d.b32.trap v, [s, {x}];", &["Load Surface 4 through a"]),
        ("suld.b.2d.v4.b16.zero {a, b, c, d}, [s, {x, y}];", &["Load Surface 8 through a"]),
        ("sust.b.1d.b32.trap [s, {x}], v;", &["Store Surface 4 through a"]),
        ("sust.p.1d.v2.b32.trap [s, {x}], {u, v};", &["Store Surface ? through a"]),
        ("sured.b.add.1d.u32.trap [s, {x}], v;", &["Atomic Surface 4 through a"]),
        ("sured.p.min.1d.b64.trap [s, {x}], v;", &["Atomic Surface 8 through a"]),
        ("txq.width.b32 d, [t];", &[]),
        ("suq.width.b32 d, [s];", &[]),
    ]);
}

#[test]
fn a_matrix_descriptor_leads_to_shared_memory() {
    let (a, b) = ("Load Space(Shared) ? through a_desc", "Load Space(Shared) ? through b_desc");
    let d = "Update Tensor ? at d_tmem";
    assert_accesses(&[
        ("wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {x, y}, a, b, p, 1, 1, 0, 0;", &[a, b]),
        ("wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {x, y}, {e, f, g, h}, b, p, 1, 1, 0;", &[b]),
        ("wgmma.mma_async.sp.sync.aligned.m64n8k32.f16.f16.f16 {x, y}, a, b, meta, 0, p, 1, 1, 0, 0;", &[a, b]),
        ("tcgen05.mma.cta_group::1.kind::f16 [d], a, b, i, p;", &[d, a, b]),
        ("tcgen05.mma.ws.cta_group::1.kind::f16 [d], [a], b, i, p;", &[d, "Load Tensor ? at a_tmem", b]),
        (
            "tcgen05.cp.cta_group::1.128x256b [t], s;",
            &["Store Tensor ? at taddr", "Load Space(Shared) ? through s_desc"],
        ),
    ]);
}

#[test]
fn a_fabric_handle_leads_to_its_endpoint() {
    let to_here = "shared::cta.mbarrier::complete_tx::bytes.mbarrier::report::fabric";
    let from_here = "shared::cta.mbarrier::complete_tx::16B.mbarrier::report::fabric";
    let tensor = "override::global_address.relaxed.sys";
    let cases: [(String, &[&str]); 8] = [
        (format!("get.async.{to_here}.b128 [d], [id, at], 64, [m]"), &["Load Fabric 64 through src_le_id"]),
        (
            format!("pullred.async.multimem.{to_here}.add.u32.sync [d], [id, at], 64, [m], -1"),
            &["Load Fabric 64 through src_le_id"],
        ),
        (format!("put.async.{from_here}.b128 [id, at], [s], 64, [m]"), &["Store Fabric 64 through dst_le_id"]),
        (
            format!("put.async.{from_here}.cp_mask.b128 [id, at], [s], 64, [m], mask"),
            &["Store Fabric ? through dst_le_id"],
        ),
        (
            format!("red.async.{from_here}.counted::bytes.add.u32 [id, at, counter], [s], n, [m]"),
            &["Atomic Fabric ? through dst_le_id", "Atomic Fabric 8 through dst_counter_off"],
        ),
        (
            format!("atom.async.{from_here}.relaxed.sys.add.u64 [id, at], [d], [s], [m]"),
            &["Atomic Fabric 8 through dst_le_id"],
        ),
        (
            format!("get.async.tensor.1d.{to_here}.{tensor}.b128 [d], [map, id, at, {{x}}], [m]"),
            &["Load Fabric ? through tensor_map"],
        ),
        (
            format!("put.async.tensor.1d.{from_here}.{tensor}.b128 [map, id, at, {{x}}], [s], 32, [m]"),
            &["Store Fabric 32 through tensor_map"],
        ),
    ];
    for (rest, expected) in cases {
        let mut accesses = accesses_of(&instruction(&format!("fabric.try_{rest};")));
        accesses.retain(|access| access.contains("Fabric"));
        assert_eq!(accesses, expected, "{rest}");
    }
}
