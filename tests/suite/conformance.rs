//! ptxas's recorded verdicts on single statements and small modules.

use std::collections::BTreeMap;

use ptx_instr::{Module, PtxUnparser};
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

#[test]
fn the_parser_catches_syntax_faults() {
    let cases: Vec<_> = cases(false).into_iter().filter(|case| case.class == "syntax").collect();
    let missed: Vec<_> = cases
        .iter()
        .filter(|case| ptx_instr::parse(&case.bytes).is_ok())
        .map(|case| format!("{:.200}", case.label))
        .collect();
    println!("{}\nmissed {} of {}", missed.join("\n"), missed.len(), cases.len());
    assert!(100 * missed.len() <= 5 * cases.len());
}

#[test]
fn the_checker_catches_invalid_cases_of_every_class() {
    let mut classes: BTreeMap<String, (usize, usize)> = BTreeMap::new();
    for case in cases(false) {
        let is_missed = ptx_instr::parse(&case.bytes).is_ok_and(|module| module.check().is_empty());
        if is_missed {
            println!("missed {}: {:.200}", case.class, case.label);
        }
        let (missed, all) = classes.entry(case.class).or_default();
        (*missed, *all) = (*missed + usize::from(is_missed), *all + 1);
    }
    println!("missed, of all: {classes:?}");
    assert!(classes.values().all(|(missed, all)| 100 * missed <= 3 * all));
}
