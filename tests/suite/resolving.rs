//! `Module::resolve`.

use ptx_instr::resolve::{Binding, ResolvedModule, ResolvedVariable};
use ptx_instr::{Inst, StateSpace};
use ptx_instr_tests::fixtures;

fn variable<'r, 'm>(resolved: &'r ResolvedModule<'m, Inst>, name: &str) -> &'r ResolvedVariable<'m, Inst> {
    resolved.variables.iter().find(|variable| variable.name == name).unwrap()
}

#[test]
fn registers_are_numbered_by_declaration_and_not_by_name() {
    let text = ".func (.reg .b32 out) f(.reg .b32 x) { .reg .b32 %r<4000000000>;
        add.u32 %r3999999999, x, %r2; { .reg .b32 x; add.u32 x, x, %r2; } mov.u32 out, x; }";
    let module = ptx_instr::parse(text).unwrap();
    let resolved = module.resolve().unwrap();
    let function = resolved.function("f").unwrap();
    assert_eq!(Vec::from_iter(function.registers.iter().map(|it| it.name)), ["x", "out", "%r3999999999", "%r2", "x"]);
    assert_eq!(Vec::from_iter(function.code.iter().map(|it| it.register("x").unwrap())), [0, 4, 0]);
    assert_eq!((&function.parameters, &function.results), (&vec![Binding::Register(0)], &vec![Binding::Register(1)]));
    assert_eq!(function.index_of(module.instructions().last().unwrap()), Some(2));
    assert!(function.code[1].declaration("x") == Some(function.registers[4].symbol));
}

#[test]
fn branches_and_calls_lead_to_their_targets() {
    let text = ".func later(); .func other(); .extern .func far();
        .entry k() { .reg .b32 i; .reg .b64 p; L0: { bra L0; L0: bra L1; } ways: .branchtargets L<2>; brx.idx i, ways;
            call later; call other; call far; all: .calltargets far, later; call p, all; L1: }
        .func later() { ret; } .alias other, later;";
    let module = ptx_instr::parse(text).unwrap();
    let resolved = module.resolve().unwrap();
    let kernel = resolved.function("k").unwrap();
    assert_eq!((kernel.code[0].target(), kernel.code[1].target()), (Some(1), Some(7)));
    assert_eq!((kernel.code[2].binding("ways"), kernel.code[2].target()), (Some(Binding::TargetList(0)), None));
    let callees: Vec<_> = kernel.code[3..].iter().map(|it| it.callee()).collect();
    assert_eq!(callees, [Some(0), Some(0), Some(1), None]);
    assert_eq!((resolved.functions[0].code.len(), resolved.functions[1].function.body.is_none()), (1, true));
    assert_eq!(kernel.target_lists, [vec![0, 7], vec![1, 0]]);
}

#[test]
fn variables_get_aligned_offsets_in_segments_and_frames() {
    let text =
        ".version 9.0 .target sm_90 .extern .global .u32 late, absent; .global .u8 first; .visible .global .u32 late;
        .extern .shared .align 16 .b8 dynamic[]; .global .texref texture; .global .u16 many<1000000>;
        .entry k(.param .u8 flag, .param .u64 data) { .shared .u32 tile[3]; .local .u16 a; .local .u64 b;
            .param .b32 argument; .reg .b16 x; ld.global.u16 x, [many7]; ld.global.u16 x, [late]; }
        .func f() { .local .u32 c; }";
    let module = ptx_instr::parse(text).unwrap();
    let resolved = module.resolve().unwrap();
    let offsets = |names: &str| Vec::from_iter(names.split(' ').map(|name| variable(&resolved, name).offset));
    assert_eq!(offsets("first late many7 tile dynamic"), [0, 4, 8, 0, 16].map(Some));
    assert_eq!(offsets("flag data argument a b c"), [0, 8, 16, 0, 8, 0].map(Some));
    assert_eq!(offsets("absent texture"), [None, None]);
    let kernel = resolved.function("k").unwrap();
    assert_eq!(kernel.code[1].binding("late"), Some(Binding::Variable(1)));
    assert_eq!([StateSpace::Param, StateSpace::Local].map(|space| kernel.frame_bytes(space)), [20, 16]);
    assert_eq!([StateSpace::Global, StateSpace::Shared].map(|space| resolved.segment_bytes(space)), [10, 16]);
}

#[test]
fn addresses_and_operands_are_sums_in_bytes() {
    let text = ".global .v2 .u32 t[8]; .entry k() { .reg .b64 a; .reg .b32 i; .reg .pred p;
        ld.u32 i, [a+-4]; ld.global.u32 i, t[2]; @!p ld.global.u32 i, t[i+1]; ld.local.u32 i, [16];
        mov.u64 a, t+4; mov.u64 a, t[3]; }";
    let module = ptx_instr::parse(text).unwrap();
    let code = module.resolve().unwrap().functions.remove(0).code;
    let sums = code.iter().map(|step| match &step.op {
        Inst::Ld(ld) => step.address(ld.a()),
        Inst::Mov(mov) => step.sum(mov.a()),
        _ => None,
    });
    let (a, t) = (Some(Binding::Register(1)), Some(Binding::Variable(0)));
    let expected = [(a, None, -4), (t, None, 8), (t, Some((0, 4)), 4), (None, None, 16), (t, None, 4), (t, None, 12)];
    assert_eq!(Vec::from_iter(sums.flatten().map(|sum| (sum.base, sum.index, sum.offset))), expected);
    assert_eq!((code[0].guard_register(), code[2].guard_register()), (None, Some((2, false))));
}

#[test]
fn an_initialiser_is_bytes_and_relocations() {
    let text = ".func f(); .const .f32 table[1099511627776] = {1.0, 0f40000000};
        .global .u64 pointers[] = {5, generic(table)+4, f}; .global .u8 bytes[] = {0xFF00(table), 0xFF00(0x1234)};";
    let module = ptx_instr::parse(text).unwrap();
    let resolved = module.resolve().unwrap();
    assert_eq!(variable(&resolved, "table").bytes, [1.0_f32.to_le_bytes(), 2.0_f32.to_le_bytes()].concat());
    let relocations = |name| {
        let all = variable(&resolved, name).relocations.iter();
        Vec::from_iter(all.map(|it| (it.offset, it.size, it.target, it.addend, it.is_generic, it.byte)))
    };
    let (table, function) = (Binding::Variable(0), Binding::Function(0));
    assert_eq!(relocations("pointers"), [(8, 8, table, 4, true, None), (16, 8, function, 0, false, None)]);
    assert_eq!(variable(&resolved, "pointers").bytes, [5_u64, 0, 0].map(u64::to_le_bytes).concat());
    assert_eq!(relocations("bytes"), [(0, 1, table, 0, false, Some(1))]);
    assert_eq!(variable(&resolved, "bytes").bytes, [0, 0x12]);
}

#[test]
fn what_cannot_be_resolved_is_an_error_with_its_line() {
    for (text, message) in [
        (".entry k() {\n bra nowhere; }", "`nowhere` is not declared"),
        (".entry k() {\n teleport.b32 x; }", "`teleport.b32 x;` could not be parsed"),
        ("\n.global .u32 x[1] = {1, 2};", "the initialiser of `x` is larger than the variable"),
        ("\n.global .u32 x = 1.5;", "the initialiser has a value that a `.u32` cannot hold"),
        ("\n.global .u64 x[9223372036854775807];", "`x` does not fit in 64-bit memory"),
        (".entry k() {\n top: .global .u64 x = top; }", "`top` has no address that an initialiser could hold"),
        (".func f() {\n ret; } .func f() { ret; }", "`f` is defined twice"),
    ] {
        let error = ptx_instr::parse_lenient(text).0.resolve().unwrap_err();
        assert_eq!((error.message(), error.location().line()), (message, 2));
    }
}

/// Resolves each valid module below `folder`, and returns the number of initialisers that gave data.
fn resolve_all(folder: &std::path::Path) -> usize {
    let mut initialisers = 0;
    for path in fixtures::files(folder, "ptx") {
        let module = ptx_instr::parse(std::fs::read(&path).unwrap()).unwrap();
        let resolved = module.resolve().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let length: usize = resolved.functions.iter().map(|function| function.code.len()).sum();
        assert_eq!(length, module.instructions().count(), "{}", path.display());
        initialisers += resolved.variables.iter().filter(|variable| !variable.bytes.is_empty()).count();
    }
    initialisers
}

#[test]
fn every_valid_conformance_module_resolves() {
    assert!(resolve_all(&fixtures::path("conformance/modules/accept")) > 20);
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_resolves() {
    assert!(resolve_all(&fixtures::shared("corpus")) > 200);
}
