//! The warnings about PTX, the ways to silence them, and repeats of one fault.

use ptx_instr::MAX_DIAGNOSTICS;
use ptx_instr::check::Options;
use ptx_instr::diagnostic::{Code, Diagnostic, Warnings};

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
    for code in Warnings::ALL.iter() {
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
