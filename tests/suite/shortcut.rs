//! The parser's byte-level shortcut reads exactly what the token parser does.

use ptx_instr_runtime::__private::with_shortcut;
use ptx_instr_tests::fixtures;

/// Parses with the shortcut and without, and compares the trees, their spans and the faults.
/// Gives the number of bytes that the shortcut read.
#[track_caller]
fn assert_alike(text: &str) -> usize {
    let ((quick_tree, quick_faults), quick_bytes) = with_shortcut(true, || ptx_instr::parse_lenient(text));
    let ((slow_tree, slow_faults), slow_bytes) = with_shortcut(false, || ptx_instr::parse_lenient(text));
    assert!(quick_bytes > 0, "the shortcut did not run on {text:.300}");
    assert_eq!(slow_bytes, 0, "the shortcut ran on the slow side");
    assert_eq!(quick_faults, slow_faults, "{text:.300}");
    // `==` ignores spans, and `Debug` shows them.
    assert!(quick_tree == slow_tree && format!("{quick_tree:?}") == format!("{slow_tree:?}"), "{text:.300}");
    quick_bytes.try_into().unwrap()
}

#[test]
fn it_reads_each_kind_of_plain_statement_whole() {
    for statement in [
        "ret;",
        "@!%p1 bra $L__BB0_2;",
        "add.s32 \t%r1, %r2, -1;",
        "mov.u32 %r1, %tid.x;",
        "setp.lt.s32 p|q, a, 0x10;",
        "ld.global.v2.f32 {%f1, %f2}, [%rd1+8];",
        "call.uni (r), f, (a, b);",
    ] {
        // The token parser reads the first, and the shortcut repeats it. It stays clear of a text's last 32 bytes.
        let text = crate::kernel(&format!("{statement}\n{statement}")) + &"\n".repeat(32);
        assert_eq!(assert_alike(&text), statement.len(), "{statement}");
    }
    for directive in ["$L__BB0_2:", ".loc 1 20 3", ".reg .b32 \t%r<8>;", ".param .b64 result;"] {
        assert_eq!(assert_alike(&crate::kernel(directive)), directive.len(), "{directive}");
    }
    for line in [".b8 1,2,255", ".b32 7", ".b64 $L__func_begin0"] {
        assert_eq!(assert_alike(&format!(".section .debug_x {{\n{line}\n.b16 0\n}}")), line.len(), "{line}");
    }
}

#[test]
fn on_compiler_output_and_on_each_conformance_statement_after_its_twin() {
    assert_alike(crate::SAMPLE);
    let rows = std::fs::read_to_string(fixtures::path("conformance/statements.tsv")).unwrap();
    let statements: Vec<_> = rows.lines().skip(1).filter_map(|row| row.split('\t').nth(4)).collect();
    for some in statements.chunks(40) {
        let twins: String = some.iter().map(|it| format!(" {it}\n {it}\n")).collect();
        // Some groups have nothing that the shortcut takes, so a label shows that it was on.
        assert_alike(&crate::kernel(&format!("$start:\n{twins}")));
    }
}

/// The shortcut reuses the match of an earlier statement with the same mnemonic, which may be of another form.
#[test]
fn on_mnemonics_that_recur_with_other_operands() {
    let mnemonics =
        ["mov.b64", "setp.lt.s32", "ld.global.v2.u32", "call.uni", "bar.sync", "shfl.sync.up.b32", "min.f32"];
    let operands =
        ["%r1", "%r1", "a_name_that_is_not_inline", "7", "-1", "p|q", "[a+4]", "[ a ]", "{a, 1}", "(a)", "_"];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut statement = || {
        let list: Vec<_> = (0..rng.usize(..6)).map(|_| operands[rng.usize(..operands.len())]).collect();
        format!(" {} {} {};\n", ["", "@!p"][rng.usize(..2)], mnemonics[rng.usize(..mnemonics.len())], list.join(", "))
    };
    let body: String = std::iter::repeat_with(&mut statement).take(30_000).collect();
    assert!(ptx_instr::parse_lenient(crate::kernel(&body)).0.instructions().count() > 500);
    assert_alike(&crate::kernel(&body));
}

#[test]
fn on_what_only_begins_like_a_plain_statement() {
    let operands = "%tid %tid.x %pm0 %pm1_64 %r1_a %r1$ %r1é %tid.xy %ntid.w %r123456 %r1234567 %r1.x %SP %r_1 %rd %pmx %a%b WARP_SZ inlined_at % $ _ _a 1.5 1e+5 1e5 010 08 0x 0xF 1U -1 --1 -0f3F800000 1|2 a|b 4294967296 a+1 é a.b";
    for operand in operands.split(' ') {
        let known = " mov.u32 a, b;\n mov.u32 a, 1;\n ld.u32 a, [b];\n mov.b64 a, {b, 1};\n";
        assert_alike(&crate::kernel(&format!(
            "{known} mov.u32 a, {operand};\n ld.u32 a, [b+{operand}];\n ld.u32 a, [{operand}];\n mov.b64 a, {{b, {operand}}};\n @{operand} mov.u32 a, b;\n{known}"
        )));
        assert_alike(&format!(
            ".section .debug_x {{\n.b8 0\n.b8 1,{operand}\n.b64 {operand}\n.b8 1\n,2\n.b32 a // c\n+4\n.b8 3\n}}"
        ));
    }
    let continued = [
        "$a:\n .callprototype _;",
        "$a: /**/ .branchtargets b;",
        ".loc 1 2 3\n, function_name f, inlined_at 1 2 3",
        ".loc 1 2 3.5",
        ".loc 1 02 3",
    ];
    for text in continued {
        assert_alike(&crate::kernel(&format!("$start:\n ret;\n{text}")));
    }
}

#[test]
fn on_what_only_begins_like_a_plain_declaration() {
    let starts = [".reg", ".param", ".reg.b32", ".param::func", ".regs", ".local", ".reg .align 4", ".reg .v2"];
    let types = [".b32", ".pred", ".bf16", ".b48", ".b32.x", ".b32::a", "/**/ .u8", ".texref"];
    let names = "a %r<8> %r<0> %r<010> %r<8 %r<8>[2] a[2] a=1 a,b a.b %clock %pm<4> %envreg<3> WARP_SZ _ % 1a é";
    for (start, ty) in starts.iter().flat_map(|start| types.map(|ty| (start, ty))) {
        for name in names.split(' ') {
            let uses = "mov.u32 a, %clock;\n mov.u32 a, %pm1;\n mov.u32 a, %envreg2;";
            assert_alike(&crate::kernel(&format!("$start:\n {start} {ty} {name};\n {uses}")));
        }
    }
}

/// Each order of these words is a mnemonic of its own, so that many share a bucket of the cache.
#[test]
fn on_thousands_of_mnemonics() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut statement = || {
        let mut words: Vec<_> =
            [&["", ".rn", ".rz", ".rm", ".rp", ".rni", ".rzi", ".rmi", ".rpi"][..], &["", ".ftz"], &["", ".sat"]]
                .map(|choices| choices[rng.usize(..choices.len())])
                .into();
        let types = [".u8", ".u16", ".u32", ".u64", ".s8", ".s16", ".s32", ".s64", ".f16", ".f32", ".f64"];
        words.extend([types[rng.usize(..types.len())], types[rng.usize(..types.len())]]);
        rng.shuffle(&mut words);
        format!(" cvt{} %r1, %r2;\n", words.concat())
    };
    let body: String = std::iter::repeat_with(&mut statement).take(3000).collect();
    assert_alike(&crate::kernel(&body.repeat(2)));
}
