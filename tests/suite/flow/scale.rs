//! Long functions on a small stack. `benches/flow.rs` measures how time and memory grow.
//!
//! `PTX_EXHAUSTIVE=1` makes them 200,000 parts long, which takes a quarter of an hour without `--release`.

use allocation_counter::measure;
use ptx_instr_tests::shapes::Shape;

fn analyse(shape: Shape, count: usize) {
    let mut module = ptx_instr::parse(shape.module(count, count)).unwrap();
    let flow = module.control_flows().pop().unwrap();
    let depth = flow.loops().iter().map(|each| each.depth()).max().unwrap_or(0);
    let peak = flow.liveness().peak().registers;
    match shape {
        Shape::Chain => assert_eq!((depth, peak), (0, 4)),
        Shape::LongLived | Shape::EarlyExits => assert_eq!((depth, peak), (0, count + 2)),
        Shape::NestedDoWhile | Shape::NestedWhile | Shape::Irreducible => assert_eq!((depth, peak), (count, count + 2)),
        Shape::Pipeline => assert_eq!((depth, peak), (1, count + 2)),
        Shape::Interpreter => assert!(flow.unknown_statements().len() > 0 && peak == count),
    }
    assert_eq!(flow.dominators().dominates(flow.entry(), flow.exit()), shape != Shape::Interpreter);
    assert!(flow.post_dominators().dominates(flow.exit(), flow.entry()));

    let before = module.instructions().count();
    module.remove_dead_code();
    let dead = usize::from(matches!(shape, Shape::Chain | Shape::Interpreter));
    assert_eq!(module.instructions().count(), before - dead);
}

#[test]
fn nothing_recurses_on_the_graph() {
    let count = if std::env::var_os("PTX_EXHAUSTIVE").is_some() { 200_000 } else { 2_000 };
    for shape in Shape::ALL {
        let thread = std::thread::Builder::new().name(format!("{shape:?}")).stack_size(128 << 10);
        thread.spawn(move || analyse(shape, count)).unwrap().join().unwrap();
    }
}

/// A product into `count` registers from `%f{first}` on.
fn wgmma(first: usize, count: usize) -> String {
    let results: Vec<_> = (first..first + count).map(|index| format!("%f{index}")).collect();
    let shape = format!("m64n{}k16.f32.f16.f16", 2 * count);
    format!("wgmma.mma_async.sync.aligned.{shape} {{{}}}, a, a, 1, 1, 1, 0, 0;", results.join(", "))
}

fn kernel_of(count: usize, part: fn(usize) -> String) -> ptx_instr::Module {
    let parts: String = (0..count).map(part).collect();
    ptx_instr::parse(crate::kernel(&format!(".reg .pred p; .reg .b64 a; .reg .f32 %f<4000000>; {parts} ret;"))).unwrap()
}

/// Each wait can be skipped, so all earlier products may be in flight at it.
fn guarded_wait(index: usize) -> String {
    format!("{} @p bra L{index}; wgmma.wait_group.sync.aligned 0; L{index}:", wgmma(4 * index, 4))
}

fn wgmma_loop(index: usize) -> String {
    format!("L{index}: {} wgmma.wait_group.sync.aligned 1; @p bra L{index};", wgmma(0, 128))
}

/// Sets and lists of accesses live on the heap, so the bytes that are allocated show the work.
#[test]
fn asynchronous_products_cost_in_step_with_their_number() {
    for (part, registers) in [(guarded_wait as fn(usize) -> String, 4), (wgmma_loop, 128)] {
        let [small, large] = [100, 1000].map(|count| {
            let mut module = kernel_of(count, part);
            let before = module.instructions().count();
            let bytes = measure(|| {
                module.control_flows()[0].liveness();
                module.remove_dead_code();
            });
            assert_eq!(module.instructions().count(), before);
            bytes.bytes_total
        });
        let per_register = large / (1000 * registers);
        assert!(large < 15 * small && (registers < 128 || per_register < 1000), "{small} and {large} bytes");
    }
}

#[test]
fn registers_in_flight_stay_live_when_they_are_too_many_to_list() {
    for count in [10, 300] {
        let mut module =
            kernel_of(count, |index| format!("{} mov.f32 %f{}, 0f00000000;", guarded_wait(index), 4 * index));
        let flow = &module.control_flows()[0];
        assert_eq!(flow.unknown_statements().len(), if count == 10 { 0 } else { count });
        assert_eq!(flow.liveness().peak().registers, 4 * count + 2);

        // Each `mov` but the last writes a register that a later wait may find in flight. The fallback keeps all.
        module.remove_dead_code();
        assert_eq!(module.find(&"mov".parse().unwrap()).count(), if count == 10 { count - 1 } else { count });
    }
}
