//! What errors say, and how parsing goes on after one.

use ptx_instr::{Item, PtxUnparser, Statement};
use ptx_instr_tests::fixtures::host;

use crate::{assert_snapshot, kernel};

const FAULTY: &str = "\
ad.s32 %r1, %r2, %r3;
add.s23 %r1, %r2, %r3;
fma.f32 %f1, %f2, %f3, %f4;
add.rn.rz.f32 %f1, %f2, %f3;
add.sat.u64 %rd1, %rd2, %rd3;
ld.global.global.u32 %r1, [%rd1];
mul.s32.lo %r1, %r2, %r3;
cvt.u32 %r1, %r2;
add.s32 %r1, %r2;
add.s32 %r1, %r2, %r3, %r4;
add.s32 1, %r2, %r3;
ld.global.u32 %r1, %rd1;
ld.global.u32 %r1, [%rd1-4];
ld.global.u32 %r1, [%rd1], %rd2;
ld.global.L2::cache_hint.u32 %r1, [%rd1];
cp.async.ca.shared.global [%r1], [%rd1], 3;
mbarrier.arrive.shared::cluster.b64 %rd1, [%r1];
vadd.u32.u32.u32 %r1, %r2.b4, %r3;
mov.u32 %r1, 08;
mov.u32 %r1, 1
.regg .b32 x;
.reg .bf16 x;
add.f32x2 %rd1, %rd2, %rd3;
add.s32 %r1, %rd2, %r3;
add.s32 %r1, %r999, %r3;
add.f32 %f1, %f2, 1;
add.u32 %r1, %tid.x, 1;
mul.wide.u64 %rd1, %rd2, %rd3;
cvt.f16.f32 %h1, %f1;
ld.global.v4.u32 {%r1, %r2}, [%rd1];
ld.shared.u32 %r1, [gvar];
call (%r1), fn2, (%r2);
@%r1 bra L2;";

#[test]
fn messages_are_as_recorded() {
    let render = |statement: &str| {
        let (module, syntax) = ptx_instr::parse_lenient(host("9.0", "sm_90", statement));
        let faults = if syntax.is_empty() { module.check() } else { syntax };
        assert!(!faults.is_empty(), "{statement}");
        faults.iter().map(|fault| fault.render("k.ptx") + "\n\n").collect::<String>()
    };
    assert_snapshot("messages.txt", &FAULTY.lines().map(render).collect::<String>());
}

#[test]
fn one_run_reports_each_faulty_statement_and_keeps_it() {
    let faulty = ["frob.x {a, b}, [c];", "mov.u32 a, 1", ".loc 1 2", "#define N 4", ".reg .b33 x;", "ld.u32 a, [b;"];
    for separator in ["ret;", "next:", "@p bra next;", ".reg .b32 y;"] {
        let text = kernel(&faulty.iter().map(|it| format!("  {it}\n  {separator}\n")).collect::<String>());
        let (module, faults) = ptx_instr::parse_lenient(&text);
        let statements: Vec<_> = module.kernels().flat_map(|it| it.statements()).collect();
        let invalid =
            statements.iter().filter_map(|it| if let Statement::Invalid(it) = it { Some(it.text()) } else { None });
        assert_eq!(invalid.collect::<Vec<_>>(), faulty, "{faults}");
        assert_eq!((statements.len(), faults.len(), module.to_string()), (12, 6, text.clone()));
        assert_eq!(ptx_instr::parse_lenient(module.to_ptx()).0, module);
        assert_eq!(ptx_instr::parse(&text).unwrap_err().diagnostics(), &faults);
    }
}

#[test]
fn a_faulty_item_costs_no_other() {
    let cases = [
        (".global .u32 a = {1, 2,};", 1),
        (".future 5", 1),
        (".section .debug_x { .u32 1 }", 1),
        (".entry a(.param .u33 p) { frob; }", 2),
        (".entry a() .newbound 4 { ret; }", 1),
        (".entry a() {\n frob;\n { ret;\n}", 2),
        ("}", 1),
    ];
    for (item, count) in cases {
        let text = format!(".version 9.0\n{item}\n.visible .entry b()\n{{ ret; }}\n");
        let (module, faults) = ptx_instr::parse_lenient(&text);
        assert!(
            matches!(&module.items[..], [Item::Version(_), Item::Invalid(it), Item::Function(_)] if it.text() == item),
            "{module:#?}"
        );
        assert_eq!((faults.len(), module.to_string()), (count, text), "{faults}");
    }
}

#[test]
fn a_column_counts_characters_and_a_long_line_is_cut() {
    let text = kernel(&format!("/* é\x1B[31m{} */ frob; // {}", "x".repeat(100_000), "y".repeat(100_000)));
    let error = ptx_instr::parse(text).unwrap_err();
    let shown = error.first().render("a\x1B.ptx");
    assert!(shown.contains(":6:100014\n") && shown.len() < 600 && !shown.contains('\x1B'), "{shown}");
}
