//! ptxas's recorded verdicts on single statements and small modules.

use std::collections::BTreeMap;
use std::fmt::Write;

use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::{Module, PtxUnparser, Spanned};
use ptx_instr_tests::fixtures::{self, Case};

fn cases(is_valid: bool) -> Vec<Case> {
    fixtures::conformance().into_iter().filter(|case| case.is_valid == is_valid).collect()
}

/// What goes wrong with a valid module.
pub fn fault(bytes: &[u8]) -> Option<String> {
    let module = match ptx_instr::parse(bytes) {
        Ok(module) => module,
        Err(error) => {
            return Some(format!("parse: line {}: {}", error.first().location().line(), error.first().message()));
        }
    };
    if module.to_bytes() != bytes {
        return Some("the preserving print differs".into());
    }
    if let Err(error) = ptx_instr::parse_lazy(bytes).round_trip(|_| {}) {
        return Some(format!("round trip: {error:?}"));
    }
    if module.to_ptx().parse::<Module>().ok().as_ref() != Some(&module) {
        return Some("the canonical print reads back as another tree".into());
    }
    module.check().first().map(|alarm| format!("check: line {}: {}", alarm.location().line(), alarm.message()))
}

#[test]
fn valid_cases_round_trip_and_raise_no_alarm() {
    let cases = cases(true);
    let wrong: Vec<_> =
        cases.iter().filter_map(|case| Some(format!("{:.200}  <- {}", case.label, fault(&case.bytes)?))).collect();
    assert_eq!(cases.len(), 3041);
    assert!(wrong.is_empty(), "{}\n{} are wrong", wrong.join("\n"), wrong.len());
}

#[test]
fn what_broke_other_tools_round_trips() {
    for path in fixtures::files(&fixtures::path("reports"), "ptx") {
        assert_eq!(fault(&std::fs::read(&path).unwrap()), None, "{}", path.display());
    }
}

/// The stage that refuses a case, with its faults. `None` if we accept it.
fn refusal(case: &Case) -> Option<(&'static str, Diagnostics)> {
    let faults = match ptx_instr::parse(&case.bytes) {
        Ok(module) => module.check(),
        Err(error) => return Some(("parse", error.diagnostics().clone())),
    };
    if faults.is_empty() { None } else { Some(("check", faults)) }
}

#[derive(Default)]
struct Totals {
    parser: usize,
    checker: usize,
    missed: usize,
}

#[test]
fn the_invalid_cases_that_we_miss_are_as_recorded() {
    let mut classes: BTreeMap<String, Totals> = BTreeMap::new();
    let mut missed = String::new();
    let mut caught_late = String::new();
    for case in cases(false) {
        let totals = classes.entry(case.class.clone()).or_default();
        match refusal(&case) {
            Some(("parse", _)) => totals.parser += 1,
            Some(_) => {
                totals.checker += 1;
                if case.class == "syntax" {
                    writeln!(caught_late, "{}", case.label).unwrap();
                }
            }
            None => {
                totals.missed += 1;
                writeln!(missed, "{} {}", case.class, case.label).unwrap();
            }
        }
    }
    let mut text = String::from("# The cases that ptxas refuses, by class\n");
    for (class, Totals { parser, checker, missed }) in classes {
        writeln!(text, "{class}: the parser catches {parser}, the checker {checker}, and we miss {missed}").unwrap();
    }
    write!(text, "\n# Missed\n{missed}\n# Faults of syntax that only the checker catches\n{caught_late}").unwrap();
    crate::assert_snapshot("snapshots/conformance-misses.txt", &text);
}

#[test]
fn the_faults_of_the_invalid_cases_are_as_recorded() {
    let mut codes: BTreeMap<&str, usize> = BTreeMap::new();
    let mut listing = String::new();
    for case in cases(false) {
        let Some((stage, faults)) = refusal(&case) else { continue };
        writeln!(listing, "\n{:.200}", case.label).unwrap();
        for fault in &faults {
            *codes.entry(fault.code().as_str()).or_default() += 1;
            let (line, column) = (fault.location().line(), fault.location().column());
            let length = fault.span().range().len();
            writeln!(listing, "  {stage} {line}:{column}+{length} [{}] {}", fault.code(), fault.message()).unwrap();
            if let Some(help) = fault.help() {
                writeln!(listing, "    help: {help}").unwrap();
            }
        }
    }
    let mut text =
        String::from("# What we say of the cases that ptxas refuses: stage, line:column+bytes, code, message\n");
    for (code, count) in codes {
        writeln!(text, "{code}: {count}").unwrap();
    }
    crate::assert_snapshot("snapshots/conformance-faults.txt", &(text + &listing));
}
