//! The call graph.

use ptx_instr::Function;

use super::{joined, parse};

fn names(functions: Vec<&Function>) -> String {
    joined(functions.iter().map(|function| &function.name))
}

#[test]
fn calls_go_through_prototypes_and_aliases() {
    let module = parse(
        ".func odd(); .func other_name(); .extern .func library();
        .func even() { call odd; call library; }
        .func odd() { call even; }
        .func alone() { call other_name; }
        .alias other_name, alone;
        .entry k() { call even; call even; { .extern .func local(); call local; } }",
    );
    let graph = module.call_graph();
    assert_eq!(names(graph.functions().collect()), "odd library even alone k local");
    assert_eq!((names(graph.callees("k")), graph.calls("k").len()), ("even local".into(), 3));
    assert!(graph.callees("even")[0].body.is_some());
    assert_eq!(names(graph.callers("even")), "odd k");
    assert_eq!(names(graph.callers("other_name")), "alone");
    assert_eq!(names(graph.reachable("k")), "odd library even k local");
    assert_eq!(names(graph.functions().filter(|it| graph.is_recursive(&it.name)).collect()), "odd even alone");
    assert!(graph.functions().all(|function| !graph.has_unknown_callees(&function.name)));
    let groups: Vec<_> = graph.bottom_up().map(names).collect();
    let place = |group: &str| groups.iter().position(|it| it == group).unwrap();
    assert!(groups.len() == 5 && place("library") < place("odd even") && place("odd even") < place("k"));
    assert!(graph.callees("absent").is_empty() && graph.reachable("absent").is_empty());
}

#[test]
fn an_indirect_call_goes_to_its_list_its_table_or_any_address_that_is_taken() {
    let functions = ".func f0() {} .func f1() {} .func f2() {} .func tabled() {} .func moved() {} .entry child() {}";
    for (body, targets, is_unknown) in [
        ("L: .calltargets f<2>, moved; call a, L;", "f0 f1 moved", false),
        ("L: .calltargets f<4000000000>; call a, L;", "f0 f1 f2", false),
        ("call a, table;", "tabled", false),
        ("P: .callprototype _ (); call a, P;", "tabled moved", true),
        (".reg .b64 f0; mov.u64 a, f0; P: .callprototype _ (); call f0, P;", "tabled moved", true),
    ] {
        let kernel = format!(".entry k() {{ .reg .b64 a; mov.u64 a, moved; mov.u64 a, child; {body} }}");
        let module = parse(&format!("{functions} .global .u64 table[] = {{tabled}}; {kernel}"));
        let graph = module.call_graph();
        let [call] = graph.calls("k") else { panic!("{body}") };
        assert_eq!(
            (names(graph.targets(call)), graph.has_unknown_callees("k")),
            (targets.into(), is_unknown),
            "{body}"
        );
        assert!(call.is_indirect && names(graph.callees("k")) == targets);
    }
}

#[test]
fn unparsed_text_and_undeclared_callees_are_reported() {
    let module = parse(".func f() {} .func g() {} .entry j() { call missing; } .entry k() { invoke f; }");
    let graph = module.call_graph();
    assert!(graph.has_unknown_callees("j") && graph.has_unknown_callees("k") && !graph.has_unknown_callees("f"));
    assert_eq!((names(graph.callees("j")), names(graph.callees("k"))), ("".into(), "f".into()));
}

/// ptxas 13.5 reports 40 bytes for this kernel.
#[test]
fn an_alias_in_a_body_counts_in_every_analysis() {
    let module = parse(
        ".visible .func f() { .shared .u32 s[10]; st.volatile.shared.u32 [s], 1; }
        .visible .func g();
        .entry k() { .alias g, f; call g; }",
    );
    assert_eq!(names(module.call_graph().callees("k")), "f");
    assert_eq!(module.kernel_layouts()[0].shared_bytes, Some(40));
    assert_eq!(ptx_instr::figures::of(&module, Default::default())[0].callees, 1);
    assert!(module.extract("k").unwrap().function("f").is_some());
}

#[test]
fn a_range_of_targets_has_the_prototypes_of_other_bodies() {
    let module = parse(
        ".func a() { .extern .func f0(); } .func e0() {} .func f1() {} .func g0() {}
        .entry k() { .reg .b64 r; L: .calltargets f<1>, h<9>; call r, L; }",
    );
    assert_eq!(names(module.call_graph().callees("k")), "f0");
    assert_eq!(names(module.extract("k").unwrap().functions().collect()), "f0 k");
}

#[test]
fn a_member_of_a_range_at_module_scope_needs_its_whole_declaration() {
    let module = parse(
        ".func f() {} .reg .b32 %g<4>; .reg .b32 %h<4>; .global .u64 v<2>, table = f;
        .entry k() { { .reg .b32 %g<2>; } mov.b32 %g1, 0; st.global.u64 [v1], 0; }",
    );
    let text = module.extract("k").unwrap().to_string();
    assert!(text.contains("%g<4>") && text.contains(".func f") && !text.contains("%h"), "{text}");
}
