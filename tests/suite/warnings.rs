//! The warnings about PTX, the ways to silence them, and repeats of one fault.

use ptx_instr::check::{Mode, Options};
use ptx_instr::diagnostic::{Code, Diagnostic, Warnings};
use ptx_instr::{MAX_DIAGNOSTICS, Spanned};

use crate::kernel;

const MANUAL: &str = include_str!("../../docs/warnings.md");
const HEADER: &str = ".version 9.0\n.target sm_90\n.address_size 64\n";

/// The lines and codes of the warnings. There is no error.
fn warnings(text: &str, asked_for: Warnings) -> Vec<(u32, Code)> {
    let mut options = Options::default();
    options.warnings = asked_for;
    let faults = ptx_instr::parse(text).unwrap().check_with(options);
    assert!(faults.iter().all(Diagnostic::is_warning), "{faults}");
    assert_eq!(ptx_instr::parse_lazy(text).check_with(options).to_vec(), faults.to_vec());
    faults.iter().map(|fault| (fault.location().line(), fault.code())).collect()
}

#[test]
fn the_manuals_examples_are_bad_and_good() {
    let mut documented = Vec::new();
    for section in MANUAL.split("\n### ").skip(1) {
        let code: Code = section.lines().next().unwrap().parse().unwrap();
        let examples = section.split_once("// bad\n").unwrap().1.split("```").next().unwrap();
        let (bad, good) = examples.split_once("// good\n").unwrap();
        let [bad, good] = [bad, good].map(|items| format!("{HEADER}{items}"));
        assert_eq!(warnings(&bad, Warnings::ALL).iter().map(|it| it.1).collect::<Vec<_>>(), [code]);
        assert_eq!(warnings(&good, Warnings::ALL), []);
        assert_eq!(warnings(&bad, Warnings::ALL.without(code)), []);
        assert_eq!(warnings(&format!("{bad}// ptxtool: allow-file({code})"), Warnings::ALL), []);
        assert!(ptx_instr::parse(bad).unwrap().check().is_empty());
        documented.push(code);
    }
    let of_inline_asm = |code: &Code| include_str!("../../docs/inline-asm.md").contains(&format!("\n### {code}\n"));
    for code in Warnings::ALL.adjusted(&[], &[Warnings::LINTS]).without(Code::WarpRace).iter() {
        assert!(documented.contains(&code) || of_inline_asm(&code), "{code} has no example");
        assert!(MANUAL.contains(&format!("`{code}`")), "{code} is not in the table");
    }
}

#[test]
fn a_comment_silences_the_statement_on_or_below_its_line() {
    let bad = "mov.f32 x, -(0f3F800000);";
    let allow = "// ptxtool: allow(ignored, single-literal-in-expression)";
    let text = kernel(&format!(".reg .f32 x;\n{allow}\n{bad}\n{bad}\n{bad} {allow}\n{bad} // ptxtool: allow(ignored)"));
    let expected = [9, 11].map(|line| (line, Code::SingleLiteralInExpression));
    assert_eq!(warnings(&text, Warnings::ALL), expected);
    assert_eq!(warnings(&text.replace('\n', "\r\n"), Warnings::ALL), expected);
}

#[test]
fn a_flood_of_one_fault_is_counted_and_hides_no_other() {
    let flood = "mov.b32 a, 0;\n".repeat(MAX_DIAGNOSTICS + 20);
    let faults = ptx_instr::parse(kernel(&format!("{flood}mov.b32 b, 0;"))).unwrap().check();
    assert_eq!((faults.len(), faults.omitted()), (MAX_DIAGNOSTICS, 21));
    let grouped = faults.grouped();
    let counts: Vec<_> = grouped.iter().map(|fault| (fault.message(), fault.count())).collect();
    assert_eq!(counts, [("`a` is not declared", MAX_DIAGNOSTICS + 20), ("`b` is not declared", 1)]);
    assert_eq!(grouped.omitted(), 0);
}

/// Modules with a `setmaxnreg`: the text, whether it is relocatable, and whether ptxas ignores the instruction.
fn register_changes() -> Vec<(String, bool, bool)> {
    let module = |options: &str, directives: &str, code: &str| {
        let sections = if options.is_empty() { "" } else { ".section .debug_info {} .section .debug_abbrev {}" };
        format!(
            ".version 8.7\n.target sm_90a{options}\n.address_size 64
            .func indirect(.reg .b64 f) {{ P: .callprototype _ (); call f, P; }}
            .visible .entry k(.param .u64 p) {directives} {{
                .reg .b64 a; ld.param.u64 a, [p]; setmaxnreg.inc.sync.aligned.u32 232; {code} st.global.u32 [a], 1;
            }} {sections}"
        )
    };
    let by_directives = [
        ("", true),
        (".maxntid 384", true),
        (".reqntid 1024", true),
        (".maxntid 384 .minnctapersm 8", true),
        (".maxntid 384 .minnctapersm 1", false),
        (".reqntid 128 .minnctapersm 2", false),
        (".maxnreg 168", false),
        (".maxnreg 168 .maxntid 384", false),
        (".maxnreg 300", false),
    ];
    let mut cases =
        Vec::from(by_directives.map(|(directives, is_ignored)| (module("", directives, ""), false, is_ignored)));
    cases.push((module("", ".maxnreg 168", ""), true, true));
    cases.push((module(", debug", ".maxnreg 168", ""), false, true));
    cases.push((module("", ".maxnreg 168", "call indirect, (a);"), false, true));
    cases
}

#[test]
fn an_ignored_change_of_registers_is_reported() {
    for (text, is_relocatable, is_ignored) in register_changes() {
        let mut options = Options::default();
        (options.warnings, options.mode) = (Warnings::ALL, is_relocatable.then_some(Mode::Relocatable));
        let faults = ptx_instr::parse_lazy(&text).check_with(options);
        assert!(faults.iter().all(Diagnostic::is_warning), "{faults}");
        let is_reported = faults.iter().any(|fault| text[fault.span().range()].starts_with("setmaxnreg"));
        assert_eq!(is_reported, is_ignored, "{text}");
    }
}
