//! Inline assembly, in source files and as single templates.

mod errors;
mod headers;
mod mutated;
mod python;
mod reading;
mod rust;
mod templates;
mod warnings;

use ptx_instr::Spanned;
use ptx_instr::asm::{self, Report};
use ptx_instr::check::Options;
use ptx_instr::diagnostic::Warnings;

fn all_warnings() -> Options {
    let mut options = Options::default();
    options.warnings = Warnings::ALL;
    options
}

fn check(source: &str) -> Report {
    asm::check_cpp(source, all_warnings())
}

/// Each fault's code, with the text that it points at: `type %0; syntax }`.
fn marked(source: &str, report: &Report) -> String {
    let faults: Vec<_> =
        report.faults.iter().map(|it| format!("{} {}", it.code(), &source[it.span().range()])).collect();
    faults.join("; ")
}

/// The [`marked`] faults, how many statements are checked, and the text at which each other one is skipped.
fn outcome<'s>(source: &'s str, report: &Report) -> (String, usize, Vec<&'s str>) {
    let places = report.skipped.iter().map(|it| &source[it.location().span().range()]);
    (marked(source, report), report.checked, places.collect())
}

fn for_target(target: &str) -> Options {
    let mut options = all_warnings();
    options.target = Some(target.parse().unwrap());
    options
}

fn in_device_function(statements: &str) -> String {
    format!("__device__ void f() {{\n{statements}\n}}\n")
}

/// Holds statements against their [`marked`] faults. None may be skipped.
#[track_caller]
fn assert_faults(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (statements, expected) in cases {
        let source = in_device_function(statements);
        let report = check(&source);
        let found = marked(&source, &report);
        if found != *expected || !report.skipped.is_empty() || report.checked == 0 {
            let skipped: Vec<_> = report.skipped.iter().map(|it| it.reason()).collect();
            wrong.push(format!("{statements}\n  expected {expected:?}, found {found:?}, skipped {skipped:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
