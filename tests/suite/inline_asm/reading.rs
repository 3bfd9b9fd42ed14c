//! How statements are found in C++.

use ptx_instr::asm::{self, SkipKind};

use super::{all_warnings, assert_faults, check, in_device_function, outcome};

/// How many statements are checked, and the text at which each other one is skipped. None may have a fault.
#[track_caller]
fn assert_counts(source: &str, checked: usize, skipped: &[&str]) {
    assert_eq!(outcome(source, &check(source)), (String::new(), checked, skipped.to_vec()), "{source}");
}

#[test]
fn a_fault_is_at_its_token_in_every_spelling() {
    let spellings = [
        r#"__asm__ __volatile__ ("add.s23 %0, %0, 1;" : "+r"(x));"#,
        r#"__asm inline volatile("\t\x61\144d" /* " */ ".s23 " // )
           "%0, %0, 1;\n" : "+" "r"(f(a, b ? c::d : ')')));"#,
        r#"asm(R"ptx(// é )" \n
           add.s23 %0, %0, 1;)ptx" : "+r"(x) ::);"#,
        "asm(\"add\\\n.s23 %0, %0, 1;\" \\\n : \"+r\"(x));",
        "#define OP \"add\"\n#define TYPE \".s23\"\nasm(OP TYPE \" %0, %0, 1;\" : \"+r\"(x));",
        "#define PTX(...) asm volatile(__VA_ARGS__)\nPTX(\"add.s23 %0, %0, %1;\" : \"+r\"(x) : \"r\"(y), \"r\"(z));",
        "#define S(...) #__VA_ARGS__\nasm(S(add.s23 %0, %0, 1;) : \"+r\"(x));",
        "#define ASM asm volatile\n#define IO(x) \"+r\"(x)\nASM(\"add.s23 %0, %0, 1;\" : IO(x));",
        "#define T_a \".s23\"\n#define T(n) T_##n\nasm(\"add\" T(a) \" %0, %0, 1;\" : \"+r\"(x));",
        "#define A(s, ...) asm(s __VA_OPT__(:) __VA_ARGS__)\nA(\"add.s23 %0, %0, 1;\", \"+r\"(x)); A(\"trap;\");",
        "#define UNUSED(x) asm(\"add.s23 %0, %0, 1;\" : \"+r\"(x))",
        "NV_IF_TARGET(NV_IS_DEVICE, (asm(\"add.s23 %0, %0, 1;\" : \"+r\"(x));))",
        "#error don't\nint n = 1'000; char c = '\"'; asm(\"add.s23 %0, %0, 1;\" : \"+r\"(x));",
    ];
    assert_faults(&spellings.map(|it| (it, "modifiers .s23")));
}

#[test]
fn macros_expand_as_in_c() {
    let add = |ty: &str| format!("asm(\"add.\" {ty} \" %0, %0, 1;\" : \"+r\"(x));");
    let stringify = "#define S(x) #x\n#define XS(x) S(x)\n#define CAT(a, b) a ## b\n#define BITS 32\n#define XCAT(a, b) CAT(a, b)\n";
    assert_faults(&[
        (&format!("{stringify}{}", add("XS(XCAT(s, BITS))")), ""),
        (&format!("{stringify}{}", add("XS(CAT(, s32))")), ""),
        (&format!("{stringify}#define s32 s32\n{}", add("XS(s32)")), ""),
        (&format!("{stringify}#define LATE S\n{}", add("LATE(s32)")), ""),
        (&format!("{stringify}{}", add("S(BITS)")), "modifiers BITS"),
        (&format!("#define T \"s32\"\n{0}\n#undef T\n#define T \"s23\"\n{0}", add("T")), "modifiers s23"),
    ]);
}

#[test]
fn a_fault_in_a_macro_is_reported_once_with_its_first_use() {
    let source = "#define INC(x) asm(\"add.s23 %0, %0, 1;\" : \"+r\"(x))\nINC(a);\nINC(b);\n";
    let report = check(source);
    let [fault] = &report.faults[..] else { panic!("{}", report.faults) };
    assert_eq!((report.checked, fault.location().line(), fault.related().unwrap().line()), (2, 1, 2));
}

#[test]
fn each_text_that_conditions_give_is_checked() {
    let within = |otherwise: &str| {
        format!(
            "asm(\n#if A\n\"add.s32 %0, %0, 1;\"\n#elif B\n\"add.u32 %0, %0, 1;\"\n#else\n{otherwise}\n#endif\n: \"+r\"(x));"
        )
    };
    assert_counts(&within("\"not.b32 %0, %0;\""), 3, &[]);
    assert_faults(&[(&within("\"not.b23 %0, %0;\""), "modifiers .b23")]);
    assert_counts("#if A\nasm(\"not.b32 %0, %0;\"\n#else\nasm(\"brev.b32 %0, %0;\"\n#endif\n: \"+r\"(x));", 2, &[]);

    // Macros under one condition go together.
    let wide = "#ifdef WIDE\n#define T \"64\"\n#else\n#define T \"32\"\n#endif\n\
                #if !defined(WIDE)\n#define R \"+r\"\n#else\n#define R \"+l\"\n#endif\n";
    assert_counts(&format!("{wide}asm(\"not.b\" T \" %0, %0;\" : R(x));"), 2, &[]);
    let pointer = "#if defined(_WIN64) || defined(__LP64__)\n#define P \"l\"\n#else\n#define P \"r\"\n#endif\n";
    assert_counts(&format!("{pointer}asm(\"ld.u32 %0, [%1];\" : \"=r\"(x) : P(p));"), 1, &[]);
    assert_counts("#ifndef OP\n#define OP \"not\"\n#endif\nasm(OP \".b32 %0, %0;\" : \"+r\"(x));", 1, &[]);
}

#[test]
fn what_is_no_statement_is_not_counted() {
    assert_counts("// asm(\"a.b32;\")\n/* asm(\"a.b32;\") */ f(\"asm(1)\"); plasma(1);", 0, &[]);
    assert_counts("#include <asm/io.h>\n__asm { nop }", 0, &[]);
    let symbols = r#"int f(int) asm("a.b32"); register int x asm("r0"); int table[2] __asm__("" "trap");"#;
    assert_counts(&in_device_function(symbols), 0, &[]);
    assert_faults(&[(r#"if (f(x)) asm("trap"); else asm("exit");"#, "syntax trap; syntax exit")]);
}

#[test]
fn a_statement_that_no_build_compiles_is_listed() {
    let dead = [
        "#if 0 && X",
        "#define N 1 + 1\n#if N * 2 == 4",
        "#define AT_LEAST(n) (3 >= (n))\n#if AT_LEAST(4)",
        "#ifdef A\n#define B 0\n#if B",
        "#if defined(_WIN64)\n#elif defined(__LP64__)\n#else",
        "#if defined(_MSC_VER) && defined(_WIN64) || defined(__LP64__)\n#else",
        "#ifdef A\n#if defined(_WIN64) || defined(__LP64__)\n#define WIDE 1\n#endif\n#if WIDE\n#else",
        "#if defined(_WIN64) || defined(__x86_64__)\n#else",
    ];
    let live = ["#ifdef _WIN64", "#ifdef _WIN64\n#else", "#ifndef B\n#define B 0\n#endif\n#if B", "#if HAS(X)"];
    let under = |guard: &str| check(&format!("{guard}\nasm volatile(\"not.b23 %0, %0;\" : \"+r\"(x));"));
    for guard in dead {
        let kinds: Vec<_> = under(guard).skipped.iter().map(|it| it.kind()).collect();
        assert_eq!((kinds, under(guard).faults.len()), (vec![SkipKind::Dead], 0), "{guard}");
    }
    for guard in live {
        assert_eq!(under(guard).faults.len(), 1, "{guard}");
    }
}

#[test]
fn the_preprocessors_own_devices_are_followed() {
    let stringify = "#define S(x) #x\n#define XS(x) S(x)\n";
    let saved = "#define T \"s32\"\n#pragma push_macro(\"T\")\n#undef T\n#define T \"s23\"\n";
    let add = r#"asm("add." T " %0, %0, 1;" : "+r"(x));"#;
    assert_faults(&[
        (&format!("{saved}#pragma pop_macro(\"T\")\n{add}"), ""),
        (&format!("{saved}#if 0\n#pragma pop_macro(\"T\")\n#endif\n{add}"), "modifiers s23"),
        // The wrapping function takes the first line, so these stand on lines 4 and 5.
        (&format!("{stringify}asm(\"not.b6\" XS(__LINE__) \" %0, %0;\" : \"+l\"(x));"), ""),
        (&format!("{stringify}\nasm(\"not.b6\" XS(__LINE__) \" %0, %0;\" : \"+l\"(x));"), "modifiers .b6"),
    ]);
    assert_counts(&format!("{stringify}asm(\"not.\" XS(TYPE) \" %0, %0;\" : \"+r\"(x));"), 0, &["TYPE"]);
}

#[test]
fn what_is_known_of_a_statement_is_checked() {
    let of = |source: &'static str| outcome(source, &check(source));
    assert_eq!(of(r#"asm("ld" SCOPE ".u32 %0, [%5];" : "=r"(x) : "l"(p));"#), ("operands %5".into(), 0, vec!["SCOPE"]));
    assert_eq!(of(r#"asm("not.b32 %0, %" NUMBER(a) ";" : "+r"(x));"#), (String::new(), 0, vec!["NUMBER"]));
    // A piece in the place of an operand is taken for a constant, if one fits there.
    assert_eq!(of(r#"asm("add.u32 %0, %0, " STEP ";" : "+r"(x));"#), (String::new(), 1, vec![]));
    assert_eq!(of(r#"asm("add.u32 %0, %0, " STEP "; not.b23 %0, %0;" : "+r"(x));"#).0, "modifiers .b23");
    assert_eq!(of(r#"asm("add.u32 %0, " BOTH ";" : "+r"(x));"#), (String::new(), 0, vec!["BOTH"]));
    assert_eq!(of(r#"asm("not.b32 %0, %0;" OPERANDS);"#), (String::new(), 0, vec!["OPERANDS"]));
}

#[test]
fn what_is_not_known_is_skipped() {
    assert_counts(r#"asm("ld." SCOPE ".u32 %0, [%1];" : "=r"(x) : "l"(p));"#, 0, &["SCOPE"]);
    assert_counts(r#"asm("mov.u32 %0, 1;" : OUT(x));"#, 0, &["OUT"]);
    assert_counts(r#"asm("add.f32%1 %0, %0, %0;" : "+f"(x) : "C"(mode));"#, 0, &["%1"]);
    assert_counts(r#"asm("add.u%1 %0, %0, 1;" : "+r"(x) : "n"(Bits));"#, 0, &["%1"]);
    assert_counts(r#"asm("ld.const.u32 %0, [table];" : "=r"(x));"#, 0, &["table"]);
    assert_counts(r#"asm volatile("call (%0), _optix_get_time, ();" : "=f"(x));"#, 0, &["_optix_get_time"]);
    assert_counts("#define OP(name) asm(#name \".b32 %0, %0;\" : \"+r\"(x))", 0, &["OP"]);
    assert_counts("asm(\"trap;\" ; asm(\"membar.gl;\" ::: \"memory\");", 1, &["asm"]);
    assert_counts(
        r#"compile("asm(\"trap;\");", R"(__asm__ __volatile__ ( "trap;"); plasm("a"))");"#,
        0,
        &["asm", "asm"],
    );
    // It may be what declares the register, and closes the brace.
    assert_counts(r#"asm(BEGIN); asm("{ setp.eq.u32 p, %0, 0;" :: "r"(x));"#, 0, &["BEGIN", "p"]);
}

#[test]
fn other_processors_assembly_is_skipped() {
    let foreign = [
        r#"asm volatile("pause" ::: "memory")"#,
        r#"asm volatile("rdtsc" : "=a"(low), "=d"(high))"#,
        r#"asm("mov %1, %0; add $1, %0" : "=r"(x) : "r"(y))"#,
        r#"asm("mrs %0, cntvct_el0" : "=r"(x))"#,
        r#"asm("vadd.f32 %0, %0, %1;" : "+w"(x) : "w"(y))"#,
        r#"asm volatile("fence.i")"#,
        r#"asm volatile("s_waitcnt lgkmcnt(0);")"#,
        r#"asm("alias_of_f")"#,
    ];
    for statement in foreign {
        assert_counts(&format!("void f() {{ {statement}; }}"), 0, &[statement]);
    }
    let arm = r#"asm("vmov.f32 s0, s1;")"#;
    assert_counts(&in_device_function(&format!("#ifdef __arm__\n{arm};\n#endif")), 0, &[arm]);
    assert_counts(&in_device_function("#ifndef __CUDA_ARCH__\nasm(\"ret\");\n#endif"), 0, &["asm(\"ret\")"]);
    assert_faults(&[
        (r#"asm("mov %0, 1;" : "=r"(x));"#, "modifiers mov"),
        (r#"asm("membr.gl;");"#, "unknown-opcode membr"),
        (r#"asm("tarp;");"#, "unknown-opcode tarp"),
    ]);
}

#[test]
fn a_file_gives_the_same_faults_however_it_is_saved() {
    let text = "// é\n#define INC(x) \\\n\tasm(\"add.s23 \" \\\n\"%0, %0, 1;\" : \"+r\"(x))\nINC(a);\n\
                asm(R\"(// one\n not.b23 %0, %0;)\" : \"+r\"(x));\n";
    let places = |bytes: &[u8]| {
        let faults = asm::check_cpp(bytes, all_warnings()).faults;
        faults.iter().map(|it| (it.location().line(), it.location().column())).collect::<Vec<_>>()
    };
    let marked = format!("\u{FEFF}{text}");
    let variants: [Vec<u8>; 6] = [
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|it| it as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
    ];
    for variant in variants {
        assert_eq!(places(&variant), [(3, 10), (7, 5)], "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn macros_that_explode_are_skipped() {
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    assert_counts(&format!("#define M0 \"\"\n{doubling}asm(M39);\nasm(\"membar.gl;\" ::: \"memory\");"), 1, &["asm"]);
    let nested = format!("#define ID(x) x\nasm({}\"trap;\"{});", "ID(".repeat(70), ")".repeat(70));
    assert_eq!(check(&nested).skipped[0].reason(), "its macros expand to too much");
    let choices: String = (0..7).map(|index| format!("#if C{index}\n\"membar.gl;\"\n#endif\n")).collect();
    let report = check(&format!("asm(\"membar.gl;\"\n{choices}::: \"memory\");"));
    assert_eq!(report.skipped[0].reason(), "it depends on too many conditions to try them all");
}

#[test]
fn a_condition_is_unsigned_where_it_is_in_c() {
    let conditions = [
        ("-1 > 0u", true),
        ("0xFFFFFFFFFFFFFFFF > 0", true),
        ("-1 > 0", false),
        ("(0u - 1) / 2 > 1", true),
        ("-2 >> 1u < 0", true),
        ("(1 ? -1 : 0u) > 0", true),
    ];
    for (condition, holds) in conditions {
        let source = format!("#if {condition}\n__device__ void f() {{ asm(\"membar.gl;\"); }}\n#endif\n");
        assert_eq!(ptx_instr::asm::check_cpp(&source, Default::default()).checked, usize::from(holds), "{condition}");
    }
}
