//! Live registers, on what the generated functions do not have.

use ptx_instr::flow::Definition;
use ptx_instr::spec::Spec;

use super::{joined, parse};

/// What is live before each instruction of the last function, by name.
fn live(module: &ptx_instr::Module) -> String {
    let flow = module.control_flows().pop().unwrap();
    let liveness = flow.liveness();
    let before = |instruction| {
        let mut names: Vec<_> = liveness.live_before(instruction).iter().map(ToString::to_string).collect();
        names.sort();
        joined(names)
    };
    flow.function().instructions().map(before).collect::<Vec<_>>().join("|")
}

fn live_in_kernel(body: &str) -> String {
    live(&parse(&format!(".entry k() {{ .reg .pred p; .reg .b32 x, y; .reg .v2 .b32 v; {body} }}")))
}

#[test]
fn components_and_scopes_are_kept_apart() {
    for (body, expected) in [
        ("mov.b32 v.x, 1; mov.b32 v.g, 2; st.v2.b32 [0], v;", "|v.x|v.x v.y"),
        ("ld.v2.b32 v, [0]; st.b32 [0], v.y;", "|v.y"),
        ("mov.b32 v.x, 1; st.v2.b32 [0], v;", "v.y|v.x v.y"),
        ("ld.v2.b32 {x, _}, [0]; st.v2.b32 [0], {x, y};", "y|x y"),
        ("{ .reg .b32 x; mov.b32 x, 1; } st.b32 [0], x;", "x|x"),
        (".local .b32 table[4]; mov.b32 x, 1; ld.local.b32 y, table[x+1]; st.b32 [y+4], 0;", "|x|y"),
        ("setp.eq.and.b32 p, x, 1, !p; selp.b32 x, 1, 2, p;", "p x|p"),
    ] {
        assert_eq!(live_in_kernel(body), expected, "{body}");
    }
}

#[test]
fn the_caller_reads_results_and_any_function_the_registers_of_the_module() {
    let function = |body: &str| live(&parse(&format!(".func (.reg .b32 out) f(.reg .b32 in) {{ {body} }}")));
    assert_eq!(function("mov.b32 out, in; ret;"), "in|out");
    assert_eq!(function("mov.b32 out, in; exit;"), "in|");
    assert_eq!(function("call (out), g, (in); bra end; end:"), "in|out");
    assert_eq!(
        live(&parse(".reg .b32 shared; .func f() { L: mov.b32 shared, 1; call g; bra L; }")),
        "shared|shared|shared"
    );
}

#[test]
fn an_asynchronous_instruction_keeps_its_registers_up_to_the_wait_for_all() {
    let product = "wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {d, d}, {a, a, a, a}, b, 1, 1, 1, 0;";
    let waits = "wgmma.wait_group.sync.aligned 1; @p bra L; L: wgmma.wait_group.sync.aligned 0;";
    let body = format!(".reg .b32 a, d; .reg .b64 b; {product} {waits} wgmma.wait_group.sync.aligned 0;");
    assert_eq!(live_in_kernel(&body), "a b d p|a d p|a d p|a d|");
    let load = "tcgen05.ld.sync.aligned.32x32b.x1.b32 {x}, [y];";
    assert_eq!(
        live_in_kernel(&format!("{load} tcgen05.wait::st.sync.aligned; tcgen05.wait::ld.sync.aligned; ret;")),
        "y|x|x|"
    );
}

#[test]
fn what_is_not_understood_may_use_all_that_it_names() {
    assert_eq!(live_in_kernel("mov.b32 x, 1; mov.b32 y, 1; novel x; ret;"), "CC.CF|CC.CF x|");
    let shadowed = ".reg .b32 r<2>; mov.b32 r1, 1; { .reg .b33 r<2>; mov.b32 r1, 2; } st.b32 [0], r1;";
    assert_eq!(live_in_kernel(shadowed), "CC.CF|r1|r1");

    let spec = Spec::load([("novel.txt", "novel.b32 d, a;")]).unwrap();
    let text = ".entry k() { .reg .b32 x, y; mov.b32 x, 1; novel.b32 x, y; ret; }";
    let module = ptx_instr::parse(spec.source(text)).unwrap();
    assert_eq!(live(&module), "CC.CF y|CC.CF x y|");
    assert_eq!(module.control_flows()[0].unknown_statements().len(), 1);
}

#[test]
fn pressure_is_in_registers_of_32_bits() {
    let declarations = ".reg .pred p; .reg .b16 h; .reg .b64 a; .reg .b128 q; .reg .v4 .f32 v;";
    let uses = "@p st.b16 [a], h; st.b128 [a], q; st.v4.f32 [a], v; ret; st.b64 [a], other;";
    let module = parse(&format!(".entry k() {{ {declarations} .reg .b64 other; {uses} }}"));
    let peak = module.control_flows()[0].liveness().peak();
    assert_eq!((peak.registers, peak.predicates), (1 + 2 + 4 + 4, 1));
}

#[test]
fn definitions_may_be_outside_or_unparsed() {
    let module = parse(".func f(.reg .b32 x) { .reg .pred p; @p add.u32 x, x, x; novel x; st.b32 [0], x; }");
    let flow = &module.control_flows()[0];
    let store = module.instructions().last().unwrap();
    let x = flow.reads(store)[0];
    let def_use = flow.def_use();
    let reaching = def_use.reaching(store, x);
    assert!(matches!(reaching[..], [Definition::Outside, Definition::Instruction(_), Definition::Unparsed(_)]));
    assert_eq!(joined(def_use.definitions(x).iter().map(|it| it.opcode())), "add");
    assert_eq!(joined(def_use.uses(x).iter().map(|it| it.opcode())), "add st");
}
