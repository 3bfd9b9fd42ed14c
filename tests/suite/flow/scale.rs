//! Long functions on a small stack. `benches/flow.rs` measures how time and memory grow.
//!
//! `PTX_EXHAUSTIVE=1` makes them 200,000 parts long, which takes a quarter of an hour without `--release`.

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
