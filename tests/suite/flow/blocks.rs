//! The control-flow graph.

use ptx_instr::flow::BlockId;

use super::{joined, parse};

/// The successors of each block but the exit, in the last function, and how many statements are unknown.
fn edges(items: &str) -> (String, usize) {
    let module = parse(items);
    let flow = module.control_flows().pop().unwrap();
    let name = |block: BlockId| if block == flow.exit() { "exit".to_owned() } else { block.index().to_string() };
    let blocks = flow.blocks().filter(|&block| block != flow.exit());
    let lists: Vec<_> = blocks.map(|block| joined(flow.successors(block).map(name))).collect();
    (lists.join(" | "), flow.unknown_statements().len())
}

fn kernel_edges(body: &str) -> (String, usize) {
    edges(&format!(".entry k() {{ .reg .pred p; .reg .b32 x; {body} }}"))
}

#[test]
fn branches_follow_scopes_guards_and_lists() {
    for (body, expected) in [
        ("", "exit"),
        ("mov.b32 x, 1; unused: mov.b32 x, 2;", "exit"),
        ("@p bra end; mov.b32 x, 1; end:", "1 exit | exit"),
        ("@p bra next; next: also: ret;", "1 | exit"),
        ("@p ret; @!p exit; @p trap; trap; ret;", "1 exit | 2 exit | 3 exit | exit | exit"),
        ("spin: bra spin;", "0"),
        ("{ L: @p bra L; } { L: @p bra L; } ret;", "0 1 | 1 2 | exit"),
        ("L: mov.b32 x, 1; { @p bra L; mov.b32 x, 2; L: @p bra out; } bra L; out: ret;", "1 2 | 2 | 3 4 | 0 | exit"),
        // As in ptxas, a nested block prefers a label above it to a nearer one below it.
        ("L: mov.b32 x, 1; { { @p bra L; } mov.b32 x, 2; L: ret; }", "0 1 | exit"),
        ("{ { @p bra L; } mov.b32 x, 2; L: ret; } L: ret;", "1 2 | 2 | exit | exit"),
        (
            "T: .branchtargets c<2>, d, c0; brx.idx x, T; c0: ret; c1: ret; c2: ret; d: ret;",
            "1 2 4 | exit | exit | exit | exit",
        ),
        ("T: .branchtargets L; { @p brx.idx x, T; L: ret; } L: ret;", "1 2 | exit | exit"),
    ] {
        assert_eq!(kernel_edges(body), (expected.to_owned(), 0), "{body}");
    }
}

#[test]
fn only_a_call_that_never_returns_ends_a_block() {
    let callees = ".extern .func stop() .noreturn; .extern .func go();";
    for (body, expected) in [
        ("call go; ret;", "exit"),
        ("call stop; ret;", "exit | exit"),
        ("@p call stop; ret;", "1 exit | exit"),
        ("P: .callprototype _ () .noreturn; call a, P; ret;", "exit | exit"),
    ] {
        let items = format!("{callees} .entry k() {{ .reg .pred p; .reg .b64 a; {body} }}");
        assert_eq!(edges(&items), (expected.to_owned(), 0), "{body}");
    }
}

#[test]
fn what_is_not_understood_is_reported_and_may_go_anywhere_that_it_could() {
    for (body, expected, unknown) in [
        ("leap L; ret; L: ret; M: ret;", "1 2 exit | exit | exit | exit", 1),
        ("bra nowhere; A: mov.b32 x, 1; B: ret;", "3 | 2 | exit | 1 2", 1),
        ("bra nowhere;", "1 | exit", 1),
        ("T: .branchtargets c<4000000000>; brx.idx x, T; c0: ret;", "2 | exit | 0 1", 1),
        ("mov.b32 undeclared, 1;", "exit", 1),
    ] {
        assert_eq!(kernel_edges(body), (expected.to_owned(), unknown), "{body}");
    }
}

#[test]
fn labels_and_directives_go_with_the_next_instruction() {
    let module = parse(".entry k() { .reg .pred p; top: @p bra top; .loc 1 2 3\n { a: b: ret; } end: }");
    let flow = &module.control_flows()[0];
    assert_eq!(joined(flow.blocks().map(|block| &flow.label(block).unwrap().name)), "top a end");
    assert_eq!(joined(flow.blocks().map(|block| flow.statements(block).len())), "3 4 1");
}

#[test]
fn a_loop_knows_its_latches_and_exits() {
    let module = parse(".entry k() { .reg .pred p; top: @p bra out; @p bra top; @p ret; bra top; out: ret; }");
    let flow = &module.control_flows()[0];
    let loops = flow.loops();
    let only = loops.iter().next().unwrap();
    assert_eq!((loops.iter().len(), joined(only.latches().map(|block| block.index()))), (1, "1 3".into()));
    assert_eq!(Vec::from_iter(only.exits().map(|(from, to)| (from.index(), to.index()))), [(0, 4), (2, 5)]);
}

#[test]
#[should_panic = "not one of the function `k`"]
fn a_clone_is_not_the_instruction() {
    let module = parse(".entry k() { ret; }");
    module.control_flows()[0].block_of(&module.instructions().next().unwrap().clone());
}
