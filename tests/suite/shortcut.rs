//! The parser's byte-level shortcut reads exactly what the token parser does.

use ptx_instr::{PtxTokenStream, Spanned};
use ptx_instr_tests::fixtures;

/// The tree with its spans, and the faults. Form feeds for blanks keep every place, and stop the shortcut.
fn both_ways(text: &str) -> [(String, Vec<String>); 2] {
    let mut slow = text.as_bytes().to_vec();
    let mut gap_start = 0;
    for span in PtxTokenStream::new(text).map(|token| token.span().range()) {
        let is_after_version = text[..gap_start].ends_with(".version");
        slow[gap_start..span.start]
            .iter_mut()
            .filter(|it| matches!(it, b' ' | b'\t') && !is_after_version)
            .for_each(|it| *it = 0x0C);
        gap_start = span.end;
    }
    [text.as_bytes(), &slow].map(|bytes| {
        let (module, faults) = ptx_instr::parse_lenient(bytes);
        (
            format!("{module:?}").replace("\\u{c}", " ").replace("\\t", " "),
            faults.iter().map(|it| format!("{:?} {}", it.span(), it.code())).collect(),
        )
    })
}

#[track_caller]
fn assert_alike(text: &str) {
    let [quick, slow] = both_ways(text);
    assert!(quick == slow, "{text:.300}\n{:?}\n{:?}", quick.1, slow.1);
}

#[test]
fn on_compiler_output_and_on_each_conformance_statement_after_its_twin() {
    assert_alike(crate::SAMPLE);
    let rows = std::fs::read_to_string(fixtures::path("conformance/statements.tsv")).unwrap();
    let statements: Vec<_> = rows.lines().skip(1).filter_map(|row| row.split('\t').nth(4)).collect();
    for some in statements.chunks(40) {
        assert_alike(&crate::kernel(&some.iter().map(|it| format!(" {it}\n {it}\n")).collect::<String>()));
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
    let operands = "%tid %tid.x %pm0 %pm1_64 %r1_a %r1$ %r1é %tid.xy %ntid.w %r123456 %r1234567 %r1.x WARP_SZ inlined_at % $ _ _a 1.5 1e+5 1e5 010 08 0x 0xF 1U -1 --1 -0f3F800000 1|2 a|b 4294967296 a+1 é a.b";
    for operand in operands.split(' ') {
        let known = " mov.u32 a, b;\n mov.u32 a, 1;\n ld.u32 a, [b];\n mov.b64 a, {b, 1};\n";
        assert_alike(&crate::kernel(&format!(
            "{known} mov.u32 a, {operand};\n ld.u32 a, [b+{operand}];\n ld.u32 a, [{operand}];\n mov.b64 a, {{b, {operand}}};\n @{operand} mov.u32 a, b;\n{known}"
        )));
        assert_alike(&format!(
            ".section .debug_x {{\n.b8 1,{operand}\n.b64 {operand}\n.b8 1\n,2\n.b32 a // c\n+4\n.b8 3\n}}"
        ));
    }
    let continued = [
        "$a:\n .callprototype _;",
        "$a: /**/ .branchtargets b;",
        ".loc 1 2 3\n, function_name f, inlined_at 1 2 3",
        ".loc 1 2 3.5",
        ".loc 1 02 3",
    ];
    continued.into_iter().for_each(|text| assert_alike(&crate::kernel(text)));
}
