//! One statement by itself, as `ptxtool explain` checks it, and the example of each form.

use std::fmt::Write;

use ptx_instr::check::{Example, Options};
use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::spec::Spec;
use ptx_instr::view::Form;
use ptx_instr::{Inst, InstructionSet};
use ptx_instr_tests::{fixtures, ptxas};
use rayon::prelude::*;

fn check(text: &str) -> Result<Example<Inst>, Diagnostics> {
    Example::of_statement(text, &Spec::default(), Options::default())
}

fn example(form: Form) -> Example<Inst> {
    Example::of_form(form, "", &Spec::default()).unwrap_or_else(|| panic!("{form:?} has no example"))
}

#[test]
fn a_fault_has_its_place_in_the_statement() {
    let cases = [
        ("mul.wide.u64 a, b, c;", "rule", ".wide"),
        ("ld.global.v4.u32 {a, b}, [p];", "type", "{a, b}"),
        ("mul.wide.u32 x, y, x;", "type", "x"),
        ("add.u32 x, %tid.x, 1;", "type", "%tid.x"),
        (".reg .f64 x; add.s32 y, x, 1;", "type", "x"),
        ("bar.sync 16;", "rule", "16"),
        ("ret; exit;", "syntax", "exit;"),
        (".reg .b32 x;", "syntax", ".reg .b32 x;"),
    ];
    for (text, code, place) in cases {
        let fault = check(text).unwrap_err().into_iter().next().unwrap();
        assert_eq!((fault.code().as_str(), &text[ptx_instr::Spanned::span(&fault).range()]), (code, place));
    }
}

#[test]
fn what_is_valid_only_by_a_stretch_gets_a_warning() {
    let warnings = |text| check(text).unwrap().warnings().iter().map(|it| it.code().as_str()).collect::<Vec<_>>();
    assert_eq!(warnings("add.s32 %rd1, %r1, %r2;"), ["type"]);
    assert_eq!(warnings(".reg .s32 %rd1; add.s32 %rd1, %r1, %r2;"), [""; 0]);
    assert_eq!(warnings("div.f32 x, y, z;").len(), 1);
    assert_eq!(warnings("cvt.rn.f32.s32 x, x; // one register for both"), [""; 0]);
}

#[test]
fn every_form_has_an_example() {
    Inst::forms().into_par_iter().for_each(|form| {
        let module = ptx_instr::parse(example(form).to_string()).unwrap();
        assert!(module.check().is_empty(), "{module}");
        assert!(module.instructions().map(|it| it.form()).eq([form]), "{module}");
    });
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_assembles_every_example() {
    // The examples of rustdoc cover each form in every run.
    let step = if std::env::var_os("PTX_EXHAUSTIVE").is_some() { 1 } else { 8 };
    let refused = Inst::forms().into_par_iter().step_by(step).filter_map(|form| {
        let text = example(form).to_string();
        let refusal = ptxas::assemble(&text, ptx_instr::parse(&text).unwrap().target()).err()?;
        Some(format!("{form:?}: {refusal:?}\n{text}"))
    });
    assert_eq!(refused.collect::<Vec<_>>().join("\n"), "");
}

/// Each row of the conformance table on which the verdict differs from that of ptxas, which saw the declarations.
#[test]
fn verdicts_differ_from_ptxas_only_as_recorded() {
    let table = std::fs::read_to_string(fixtures::path("conformance/statements.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let differing = rows.par_iter().filter_map(|row| {
        let [verdict, class, version, target, statement, ..] = row[..] else { panic!("a short row") };
        let mut options = Options::default();
        // A valid statement has to find its header, and an invalid one is held against its own.
        if verdict == "reject" {
            options.version = version.parse().ok();
            options.target = target.parse().ok();
        }
        let ours = match (verdict, Example::<Inst>::of_statement(statement, &Spec::default(), options)) {
            ("accept", Err(faults)) => format!("refused [{}]", faults[0].code()),
            ("reject", Ok(example)) if example.warnings().is_empty() => "passed".into(),
            ("reject", Ok(_)) => "warned".into(),
            _ => return None,
        };
        Some((ours, class, statement))
    });
    let mut differing: Vec<_> = differing.collect();
    differing.sort();
    let mut text = String::new();
    for (ours, class, statement) in differing {
        writeln!(text, "{ours}, {class}: {statement:.150}").unwrap();
    }
    crate::assert_snapshot("snapshots/single-statements.txt", &text);
}
