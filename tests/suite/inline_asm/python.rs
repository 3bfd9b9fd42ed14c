//! The inline assembly of Triton, the CuTe DSL and llvmlite.

use ptx_instr::asm;

use super::{all_warnings, for_target, outcome};

pub(super) const COMPUTED: &str = r#"
TYPES = {"word": ("b32", "r"), "long": ("b64", "l")}

def flip(x, size, count=2):
    ty, letter = TYPES[size]
    lines = [f"not.{ty} ${i}, ${count};" for i in range(count)]
    lines.append("brev.%s $0, $0;" % ty)
    text = "{{ {} }}".format("\n".join(lines))
    return llvm.inline_asm(None, [x], text, ",".join([f"=&{letter}"] * count) + "," + letter)

flip(a, "word")
flip(a, size="long", count=3)
"#;

#[track_caller]
fn assert_outcome(source: &str, faults: &str, checked: usize, skipped: &[&str]) {
    let report = asm::check_python(source, all_warnings());
    assert_eq!(outcome(source, &report), (faults.into(), checked, skipped.to_vec()), "{source}");
}

/// A function with these lines, which then passes on `text`.
fn computing(lines: &str) -> String {
    let body = format!("{lines}\nreturn llvm.inline_asm(T, [x], text, '=r,r')").replace('\n', "\n    ");
    format!("def f(x, kind):\n    {body}\n")
}

#[test]
fn a_fault_is_at_its_token_in_every_spelling() {
    let spellings = [
        r#"y = tl.inline_asm_elementwise("not.b23 $0, $1;", "=r,r", [x], tl.int32, True, 1)"#,
        r#"y = tl.inline_asm_elementwise(constraints="=r, r", asm='not' ".b23 $0, $1;", args=[x], is_pure=True)"#,
        "y = inline_asm(T, [x], # é\n \"\"\"\n\\x6eot\\\n.b23 $0, $1;\\n\"\"\", '=r,r', has_side_effects=False)",
        r#"y = ir.InlineAsm(ty, r"not.b23 $0, $1; // \n", "=r,r")"#,
        r#"y = builder.asm(ty, f"{{ not.b23 $0, ${1}; }}", "=r,r", [x], False)"#,
        "from a import inline_asm as emit\ny = emit(T, [x], 'not.b23 $0, $1;', '=r,r')",
        "emit = llvm.inline_asm\ny = emit(T, [x], 'not.b23 $0, $1;', '=r,r')",
        r#"y = cute.arch.inline_ptx("not.b23 {$w0}, {$r0};", write_only_types=[Int32], read_only_args=[x])"#,
        "TEXT: tl.constexpr = tl.constexpr('not.b23 $0, $1;')\ndef f(): return inline_asm_elementwise(TEXT, '=r,r')",
    ];
    for source in spellings {
        assert_outcome(source, "modifiers .b23", 1, &[]);
        assert_outcome(&format!("\u{FEFF}{}", source.replace('\n', "\r\n")), "modifiers .b23", 1, &[]);
    }
}

#[test]
fn a_computed_template_is_checked_for_each_caller() {
    assert_outcome(COMPUTED, "", 2, &[]);
    assert_outcome(&COMPUTED.replace("\"l\"", "\"r\""), "type ${i}; type ${i}; type ${i}; type $0", 2, &[]);
}

#[test]
fn each_way_through_the_conditions_is_checked() {
    let (good, bad) = ("'not.b32 $0, $1;'", "'not.b23 $0, $1;'");
    let ways = [
        format!("text = {good} if kind else {bad}"),
        format!("if kind == 1:\n  text = {good}\nelif kind == 2:\n  text = {bad}\nelse:\n  raise Error"),
        format!("text = {good}\nif const_expr(kind):\n  text = {bad}"),
        format!("text = {{1: {good}, 2: {bad}}}[kind]"),
        "assert kind in ('.b32', '.b23')\ntext = f'not{kind} $0, $1;'".into(),
    ];
    for lines in ways {
        assert_outcome(&computing(&lines), "modifiers .b23", 2, &[]);
    }
    assert_outcome(
        &format!("for text in [{good}, {bad}]: y = inline_asm(T, [x], text, '=r,r')"),
        "modifiers .b23",
        2,
        &[],
    );
}

#[test]
fn a_text_that_the_program_never_has_gives_no_error() {
    let same =
        "a = 'b32' if kind else 'b64'\nb = 'l' if not kind else 'r'\ny = inline_asm(T, [], f'not.{a} $0, 1;', '=' + b)";
    assert_outcome(same, "", 2, &[]);
    let returned = computing("if kind == 8:\n  return x\ntext = f'not.b{kind} $0, $1;'") + "f(x, 8)\nf(x, 32)";
    assert_outcome(&returned, "", 1, &[]);
    let replaced = computing("text = 'not.b23 $0, $1;'\ntext = 'not.b32 $0, $1;'");
    assert_outcome(&replaced, "", 1, &[]);
    // The second condition may well imply the first.
    let related = computing(
        "a = 'u32' if kind else 'f32'\nb = '.ftz' if is_float(kind) else ''\ntext = f'add{b}.{a} $0, $1, $1;'",
    );
    assert_outcome(&related, "", 3, &["llvm.inline_asm(T, [x], text, '=r,r')"]);
}

#[test]
fn what_is_known_only_at_run_time_is_skipped() {
    assert_outcome(&computing("text = f'not.{kind} $0, $1;'"), "", 0, &["{kind}"]);
    assert_outcome(&computing("text = f'not.{kind} $0, $2;'"), "operands $2", 0, &["{kind}"]);
    assert_outcome(&computing("text = f'add.u32 $0, $1, {kind};'"), "", 1, &[]);
    assert_outcome(&computing("text = 'not.b32 $0, '\nfor i in kind:\n  text += i"), "", 0, &["text"]);
    assert_outcome(
        &computing("text = ['not.b32 $0']\nextend(kind)\ntext.insert(1, 2)\ntext = ''.join(text)"),
        "",
        0,
        &["text"],
    );
    assert_outcome("source = '__device__ void f() { asm volatile(\"trap;\"); }'", "", 0, &["asm"]);
    assert_outcome("inline_asm(*arguments)", "", 0, &["inline_asm(*arguments)"]);
}

#[test]
fn a_call_is_never_lost_to_a_syntax_error_or_to_depth() {
    let call = "inline_asm(T, [x], 'not.b32 $0, $1;', '=r,r')";
    let doubling = format!("a = 'trap;'\n{}inline_asm(T, [], a, '')", "a = a + a\n".repeat(60));
    for source in
        [format!("def f(:\n  ) {call} (["), format!("{}{call}{}", "[".repeat(5000), "]".repeat(5000)), doubling]
    {
        let report = asm::check_python(&source, all_warnings());
        assert!(report.checked + report.skipped.len() > 0 && report.faults.is_empty(), "{source}");
    }
}

#[test]
fn other_calls_and_processors_are_left_alone() {
    assert_outcome("# inline_asm(T, [], 'a', '')\nprint('inline_asm(1)', kernel.asm('ptx'))", "", 0, &[]);
    for foreign in ["ir.InlineAsm(ty, 'mov $1, $0', '=r,r')", "inline_asm_elementwise('v_mov_b32 $0, $1', '=v,v')"] {
        assert_outcome(foreign, "", 0, &[foreign]);
    }
}

#[test]
fn flags_and_unused_results_decide_the_warnings() {
    let clock = |flag: &str| format!("y = inline_asm_elementwise('mov.u32 $0, %clock;', '=r', [], is_pure={flag})");
    assert_outcome(&clock("True"), "missing-volatile mov.u32", 1, &[]);
    assert_outcome(&clock("False"), "", 1, &[]);
    assert_outcome(&format!("# ptxtool: allow(missing-volatile)\n{}", clock("True")), "", 1, &[]);
    let fence = "inline_asm_elementwise('membar.gl;', '=r,~{memory}', [], is_pure=False)";
    assert_outcome(fence, "", 1, &[]);
    assert_outcome(&format!("y = {fence}"), "guarded-output =r", 1, &[]);
}

#[test]
fn the_operands_of_inline_ptx_take_any_type() {
    let call = |text: &str| format!("inline_ptx('{text}', write_only_types=[A], read_only_args=[a, b])");
    assert_outcome(&call("mad.wide.u32 {$w0}, {$r0}, {$r0}, {$r1};"), "", 1, &[]);
    assert_outcome(&call("selp.b16 {$w0}, 1, {$r0}, {$r1};"), "", 1, &[]);
    assert_outcome(&call("not.b32 {$w1}, {$r0};"), "operands {$w1}", 1, &[]);
    assert_outcome(&call("cp.async.wait_group {$r0};"), "", 0, &["{$r0}"]);
}

#[test]
fn a_call_under_a_condition_is_not_held_against_a_target() {
    let call = "y = inline_asm(T, [x], 'redux.sync.add.s32 $0, $1, -1;', '=r,r')";
    let report = asm::check_python(format!("{call}\nif arch >= 80:\n  {call}"), for_target("sm_75"));
    assert_eq!((report.faults.len(), report.faults[0].location().line()), (1, 1));
    assert_eq!(report.not_held_against_target[0].location().line(), 3);
}
