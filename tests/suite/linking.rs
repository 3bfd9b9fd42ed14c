//! Two modules become one.

use ptx_instr::ast::Linkage;
use ptx_instr::edit::EditErrorKind::{self, *};
use ptx_instr::edit::MeaningChange;
use ptx_instr::{Item, Module, PtxUnparser};
use ptx_instr_tests::{fixtures, ptxas};

const HEADER: &str = ".version 9.0 .target sm_90 .address_size 64\n";

fn module(text: &str) -> Module {
    let header = if text.starts_with(".version") { "" } else { HEADER };
    ptx_instr::parse_lenient(format!("{header}{text}")).0
}

/// Two modules, and what they become.
const LINKED: &[[&str; 3]] = &[
    // The definition's own linkage and types replace the declaration's, also in a body.
    [
        ".extern .func f(.param .b32 a); .entry k() { .extern .func g(); call f, (1); call g; }",
        ".visible .func f(.param .u32 b) {} .weak .func g() {}",
        ".visible .func f(.param .u32 b); .weak .func g(); .entry k() { call f, (1); call g; }
         .visible .func f(.param .u32 b) {} .weak .func g() {}",
    ],
    [
        ".visible .func f() {} .extern .func free(.param .b64 p);",
        ".extern .func f(); .extern .func free(.param .b64 q); .entry k() { call f; call free, (0); }",
        ".visible .func f() {} .extern .func free(.param .b64 p); .entry k() { call f; call free, (0); }",
    ],
    // A variable moves up, after what it is initialised with.
    [
        ".extern .global .align 16 .b64 t[]; .entry k() { prefetch.global.L2 [t]; }",
        ".global .u32 x; .func f() {} .visible .global .u64 t[2] = {x, f};",
        ".global .u32 x; .func f(); .visible .global .align 16 .u64 t[2] = {x, f};
         .entry k() { prefetch.global.L2 [t]; } .func f() {}",
    ],
    [
        ".extern .global .u64 b; .visible .global .u64 a = b;",
        ".extern .global .u64 a; .visible .global .u64 b = a;",
        ".extern .global .u64 a; .visible .global .u64 b = a; .visible .global .u64 a = b;",
    ],
    [
        ".weak .func f() { trap; } .weak .func g() { trap; } .weak .global .u32 v = 1, w = 1;",
        ".visible .func f() {} .weak .func g() {} .visible .global .u32 v = 2;",
        ".weak .func g() { trap; } .weak .global .u32 w = 1; .visible .func f() {} .visible .global .u32 v = 2;",
    ],
    [
        ".common .global .u32 a[2], b[8], c;",
        ".common .global .u32 a[4], b[4]; .visible .global .u32 c = 1;",
        ".common .global .u32 b[8]; .common .global .u32 a[4]; .visible .global .u32 c = 1;",
    ],
    // nvcc declares as bytes what it defines as pointers, and a definition need not repeat `.noreturn`.
    [
        ".extern .global .align 8 .b8 t[16]; .extern .global .u32 n; .extern .func f() .noreturn;
         .entry k() { prefetch.global.L2 [t+8]; call f; }",
        ".visible .global .u64 t[2]; .visible .global .b8 n[4]; .visible .func f() { trap; }",
        ".visible .global .u64 t[2]; .visible .func f(); .entry k() { prefetch.global.L2 [t+8]; call f; }
         .visible .global .align 4 .b8 n[4]; .visible .func f() { trap; }",
    ],
    // Private names give way, and those that hide them do not.
    [
        ".global .u32 a, b, r3; .func f0() { prefetch.global.L2 [b]; }",
        ".global .u32 a, r<4>; .visible .global .u32 b; .func f0() {} .func f1() {}
         .entry k() { prefetch.global.L2 [a]; { .local .u32 a; prefetch.local.L2 [a]; }
                      prefetch.global.L2 [r2]; t: .calltargets f<2>; }",
        ".global .u32 a, b_1, r3; .func f0() { prefetch.global.L2 [b_1]; }
         .global .u32 a_1, r_1_<4>; .visible .global .u32 b; .func f0_1() {} .func f1() {}
         .entry k() { prefetch.global.L2 [a_1]; { .local .u32 a; prefetch.local.L2 [a]; }
                      prefetch.global.L2 [r_1_2]; t: .calltargets f0_1, f1; }",
    ],
    [
        ".version 7.0 .target sm_80 .address_size 64",
        ".version 8.0 .target sm_90a .address_size 64",
        ".version 8.0 .target sm_90a .address_size 64",
    ],
    [
        r#".file 1 "a.cu" .file 2 "h.h" .func f() { .loc 1 1 1 .loc 2 2 2, function_name s, inlined_at 1 1 1 ret; }
           .section .debug_str { s: .b8 97, 0 }"#,
        r#".file 1 "h.h" .file 2 "b.cu" .func g() { .loc 2 1 1 .loc 1 2 2, function_name s, inlined_at 2 1 1
           .loc 1 3 3, function_name .debug_str+2, inlined_at 2 1 1 ret; } .section .debug_str { s: .b8 98, 0, 99, 0 }"#,
        r#".file 1 "a.cu" .file 2 "h.h" .func f() { .loc 1 1 1 .loc 2 2 2, function_name s, inlined_at 1 1 1 ret; }
           .section .debug_str { s: .b8 97, 0 $L__linked_strings: s_1: .b8 98, 0, 99, 0 }
           .file 3 "b.cu" .func g() { .loc 3 1 1 .loc 2 2 2, function_name s_1, inlined_at 3 1 1
           .loc 2 3 3, function_name $L__linked_strings+2, inlined_at 3 1 1 ret; }"#,
    ],
    // The module that has DWARF keeps its numbers and labels.
    [
        r#".file 1 "a.cu" .func f() { begin: .loc 1 1 1 bra begin; }"#,
        r#".file 1 "b.cu" .func f() { begin: .loc 1 2 2 ret; } .section .debug_frame { .b64 begin .b64 f }"#,
        r#".file 2 "a.cu" .func f() { begin_1: .loc 2 1 1 bra begin_1; }
           .file 1 "b.cu" .func f_1() { begin: .loc 1 2 2 ret; } .section .debug_frame { .b64 begin .b64 f_1 }"#,
    ],
];

#[test]
fn modules_link_as_written() {
    for [own, other, expected] in LINKED {
        let mut linked = module(own);
        linked.link(&module(other)).unwrap();
        assert_eq!(linked.to_ptx(), module(expected).to_ptx());
        assert_eq!(ptx_instr::parse(linked.to_string()).unwrap().to_ptx(), linked.to_ptx());
        assert!(linked.check().is_empty(), "{}", linked.check());
    }
}

#[test]
#[ignore = "needs ptxas"]
fn the_written_results_assemble() {
    for [.., expected] in LINKED {
        let module = module(expected);
        ptxas::assemble(module.to_bytes(), module.target()).unwrap_or_else(|it| panic!("{expected}: {it:?}"));
    }
}

#[test]
fn what_cannot_be_linked_is_refused_with_the_reason() {
    let old = ".version 6.0 .target sm_60 .address_size 64 .func f() { .reg .b32 a; shfl.up.b32 a, a, 1, 0; }";
    let indexed = ".extern .global .b8 v[8]; .entry k() { .reg .u64 a; mov.u64 a, v[1]; }";
    let flushing = ".version 3.0 .target sm_13 .address_size 64 .func f() { .reg .f32 a; add.f32 a, a, a; }";
    let indexed_vectors = &indexed.replace(".b8 v[8]", ".v2 .u32 v[1]");
    let cases: [(&str, &str, EditErrorKind, &str); 20] = [
        (".visible .func f() {}", ".visible .func f() {}", Conflict, "`f` is defined in both modules"),
        (".visible .func f(); .func f() {}", ".visible .func f() {}", Conflict, "`f` is defined in both modules"),
        (".extern .func f();", ".visible .func f(.reg .b32 a) {}", Mismatch, "has 1 parameters in one module and 0"),
        (".extern .func f(.reg .u32 a);", ".visible .func f(.reg .f32 a) {}", Mismatch, "has `.reg .f32 a` in one"),
        (".extern .func f();", ".visible .global .u32 f;", Mismatch, "a function in one module and a variable"),
        (".extern .const .u32 v;", ".visible .global .u32 v;", Mismatch, "`.global` in one module and `.const`"),
        (".extern .global .u32 v[4];", ".visible .global .u32 v[2];", Mismatch, "8 bytes in one module and 16"),
        (".extern .global .u32 v1;", ".visible .global .u32 v<2>;", Mismatch, "declared by a range"),
        ("", ".version 9.0 .target sm_90", Conflict, "the address sizes are 64 and 32"),
        (".version 9.0 .target sm_90a", ".version 9.0 .target sm_100", Conflict, "neither of the targets"),
        (".version 9.0 .target sm_90", ".version 9.0 .target sm_90, texmode_independent", Conflict, "target option"),
        (".pragma \"nounroll\";", "", Conflict, "only one module has the pragma"),
        (old, "", Unsupported, "the result would not assemble"),
        (indexed_vectors, ".visible .global .u64 v[1];", Mismatch, "is indexed as a `.global .v2 .u32`"),
        (indexed, ".visible .global .u64 v[1];", Mismatch, "is indexed as a `.global .b8`"),
        (
            ".extern .global .attribute(.managed) .u32 v;",
            ".visible .global .u32 v;",
            Mismatch,
            "`.managed` in only one",
        ),
        (flushing, "", Conflict, "flush subnormal floats"),
        ("", ".func f() { .target sm_100 }", Unsupported, "holds for only a part"),
        ("", ".newer x;", Unparsed, "`.newer x;` could not be parsed"),
        (".global .u32 v;", ".global .u32 v; .func f() { newer v; }", Unparsed, "`newer v;` could not be parsed"),
    ];
    for (own, other, kind, reason) in cases {
        let mut linked = module(own);
        let error = linked.link(&module(other)).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(reason), "{own} + {other}: {error}");
        assert_eq!(linked.to_string(), module(own).to_string());
    }
}

#[test]
fn the_module_keeps_its_text_and_tells_what_was_renamed() {
    let text = "// mine\n.global .u32  a; // one\n.global .u32 b;\n.entry k() { newer.f32   x; }\n";
    let mut linked = module(text);
    let report = linked.link(&ptx_instr::parse(".global .u32 a; .visible .global .u32 b;").unwrap()).unwrap();
    let pair = |old: &str, new: &str| vec![(old.parse().unwrap(), new.parse().unwrap())];
    assert_eq!((report.renamed_here, report.renamed_there), (pair("b", "b_1"), pair("a", "a_1")));
    let added = "\n.global .u32 a_1;\n.visible .global .u32 b;\n";
    assert_eq!(linked.to_string(), format!("{HEADER}{}{added}", text.replace(" b;", " b_1;")));
}

#[test]
fn code_that_comes_under_another_meaning_is_reported() {
    let old = ".version 6.0 .target sm_60 .address_size 64 .func f() { bar.sync 0; }";
    for (own, other) in [(old, ""), ("", old)] {
        assert_eq!(module(own).link(&module(other)).unwrap().meaning_changes, [MeaningChange::WarpScheduling]);
    }
    let only_data = ".version 6.0 .target sm_60 .address_size 64 .global .u32 v;";
    assert_eq!(module(only_data).link(&module(".func g() { bar.sync 0; }")).unwrap().meaning_changes, []);
}

#[test]
fn of_two_modules_with_dwarf_one_keeps_only_its_lines() {
    let debug = |name| {
        let functions = format!(".weak .func w() {{ begin: ret; }} .func {name}() {{ .loc 1 2 3 end: ret; }}");
        format!(r#"{functions} .file 1 "{name}.cu" .section .debug_info {{ .b64 begin .b64 end }}"#)
    };
    let mut linked = module(&debug("f"));
    assert!(linked.link(&module(&debug("g"))).unwrap().dropped_dwarf);
    let added = r#".func g() { .loc 2 2 3 end_1: ret; } .file 2 "g.cu""#;
    assert_eq!(linked.to_ptx(), module(&format!("{} {added}", debug("f"))).to_ptx());
    assert!(!linked.link(&module("")).unwrap().dropped_dwarf);

    // The sections of the first would describe a function that is gone.
    let strong = debug("g").replace(".weak", ".visible");
    let mut linked = module(&debug("f"));
    assert!(linked.link(&module(&strong)).unwrap().dropped_dwarf);
    let kept = r#".func f() { .loc 2 2 3 end_1: ret; } .file 2 "f.cu""#;
    assert_eq!(linked.to_ptx(), module(&format!("{kept} {strong}")).to_ptx());
}

/// The corpus files that ptxas is given: all that are small with `PTX_EXHAUSTIVE`, and else the first few that `fits`.
pub fn corpus_sample(count: usize, fits: impl Fn(&str) -> bool) -> impl Iterator<Item = (String, Module)> {
    let is_exhaustive = std::env::var_os("PTX_EXHAUSTIVE").is_some();
    let limit = if is_exhaustive { 300_000 } else { 20_000 };
    let paths = fixtures::files(&fixtures::shared("corpus"), "ptx").into_iter();
    let modules = paths.filter_map(move |path| {
        let bytes = std::fs::read(&path).unwrap();
        let is_wanted = bytes.len() < limit && fits(&String::from_utf8_lossy(&bytes));
        is_wanted.then(|| (path.display().to_string(), ptx_instr::parse(bytes).unwrap()))
    });
    modules.take(if is_exhaustive { usize::MAX } else { count })
}

/// Whether `changed` assembles. `false` if its `original` needs an older ptxas or other flags, and a panic otherwise.
pub fn still_assembles(path: &str, original: &Module, changed: &Module) -> bool {
    let Err(refusal) = ptxas::assemble(changed.to_bytes(), changed.target()) else { return true };
    assert!(ptxas::assemble(original.to_bytes(), original.target()).is_err(), "{path}: {refusal:?}");
    false
}

/// Links them. `false` if twice the private constants are more than a module can hold, and a panic for any other error.
fn links(path: &str, module: &mut Module, other: &Module) -> bool {
    let Err(error) = module.link(other) else { return true };
    assert!(error.to_string().contains("`.const` holds"), "{path}: {error}");
    println!("{path}: {error}");
    false
}

/// A copy whose `.visible` definitions have other names, and that has no DWARF.
fn renamed_copy(original: &Module) -> Module {
    let mut copy = original.clone();
    let functions = original.functions().map(|it| (&it.name, it.linkage));
    for (name, linkage) in functions.chain(original.variables().map(|(it, variable)| (&variable.name, it.linkage))) {
        if linkage == Some(Linkage::Visible) && (copy.function(name).is_some() || copy.variable(name).is_some()) {
            copy.rename(name, &format!("{name}_copy")).unwrap();
        }
    }
    copy.items.retain(|item| match item {
        Item::Section(section) => section.name == ".debug_str",
        _ => !matches!(item, Item::Dwarf(_)),
    });
    copy
}

/// The kernels with the exported functions and variables as `.extern`, and a library of those.
fn split(original: &Module) -> (Module, Module) {
    let mut program = original.clone();
    program.strip_debug();
    for item in &mut program.items {
        match item {
            Item::Function(it) if it.linkage == Some(Linkage::Visible) && !it.is_kernel() => {
                (it.linkage, it.body) = (Some(Linkage::Extern), None);
            }
            Item::Declaration(it) if it.linkage == Some(Linkage::Visible) => {
                it.linkage = Some(Linkage::Extern);
                it.variables.iter_mut().for_each(|variable| variable.initializer = None);
            }
            _ => {}
        }
    }
    let mut library = original.clone();
    library.strip_debug();
    library.functions_mut().filter(|it| it.is_kernel()).for_each(|kernel| kernel.linkage = None);
    (program, library)
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn kernels_assemble_with_the_definitions_that_they_import() {
    let read = |file| ptx_instr::parse(std::fs::read(fixtures::shared("corpus/public").join(file)).unwrap()).unwrap();
    let mut parent = read("JuliaGPU_CUDA.jl/ptx__vadd_parent.ptx");
    parent.link(&read("JuliaGPU_CUDA.jl/ptx__vadd_child.ptx")).unwrap();
    assert_eq!(parent.inline("add").unwrap(), 1);
    ptxas::assemble(parent.to_bytes(), parent.target()).unwrap();

    let exports = |text: &str| [".func", ".global", ".const"].iter().any(|it| text.contains(&format!(".visible {it}")));
    let mut assembled = 0;
    for (path, original) in corpus_sample(4, |text| exports(text) && !text.contains(".alias")) {
        let (mut program, library) = split(&original);
        if !links(&path, &mut program, &library) {
            continue;
        }
        let externs = |it: &Module| it.functions().filter(|it| it.linkage == Some(Linkage::Extern)).count();
        assert!(externs(&program) <= externs(&original), "{path}");
        assembled += usize::from(still_assembles(&path, &original, &program));
    }
    println!("{assembled} assemble");
    assert!(assembled > 0);
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn corpus_files_assemble_with_a_copy_of_themselves() {
    let (mut assembled, mut others) = (0, 0);
    for (path, original) in corpus_sample(6, |_| true) {
        let mut linked = original.clone();
        if !links(&path, &mut linked, &renamed_copy(&original)) {
            continue;
        }
        *if still_assembles(&path, &original, &linked) { &mut assembled } else { &mut others } += 1;
    }
    println!("{assembled} assemble; this ptxas refuses {others} even before");
    assert!(assembled > others);
}

#[test]
fn an_old_error_is_inherited_and_excuses_no_other() {
    // `shfl` without `.sync` is gone from `sm_70` on.
    let old = ".version 7.0 .target sm_60 .address_size 64 .func old() { .reg .b32 r; shfl.up.b32 r, r, 1, 0; }";
    for own in ["shfl.up.b32 r, r, 1, 0;", "shfl.down.b32 r, r, 1, 0;"] {
        let mut linked = module(&format!(".entry k() {{ .reg .b32 r; {own} }}"));
        assert_eq!(linked.check().len(), 1);
        linked.link(&module(".func g() { ret; }")).unwrap();
        let error = linked.link(&module(old)).unwrap_err();
        assert_eq!((error.kind(), error.diagnostics().len()), (Unsupported, 1), "{error}");
    }
}

#[test]
fn a_renamed_private_name_changes_in_dwarf_lines() {
    let mut linked = module(".global .u32 g;");
    linked.link(&module(".global .u32 g;\n@@DWARF .quad g\n")).unwrap();
    assert!(linked.to_ptx().contains("@@DWARF .quad g_1"), "{linked}");
}
