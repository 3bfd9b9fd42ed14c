//! `ptxtool lint`: its summary, options and exit codes.

use crate::desk::{Desk, assert_has};

const RACE: &str = include_str!("../../../samples/race.ptx");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("race.ptx", RACE);
    desk.write("any.ptx", RACE.replace(" .reqntid 128", ""));
    desk
}

/// The exit code, and standard output followed by standard error.
fn run(desk: &Desk, arguments: &str) -> (i32, String) {
    let output = desk.command(&format!("lint {arguments}")).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_finding_is_a_warning() {
    let desk = desk();
    let (code, text) = run(&desk, "race.ptx");
    assert_eq!(code, 0);
    assert_has(&text, &["1 file checked, 0 with errors, 1 warning", "1 kernel analysed in full"]);
    let shown = include_str!("../../../docs/lint.md").lines().find(|line| line.starts_with("warning[")).unwrap();
    assert_has(&text, &[shown]);
    assert_eq!(run(&desk, "--deny-warnings race.ptx").0, 1);
    assert_eq!(run(&desk, "--deny-warnings --allow shared-race race.ptx").0, 0);
    assert!(run(&desk, "--format json race.ptx").1.contains(r#""code":"shared-race""#));
}

#[test]
fn the_summary_says_what_was_not_analysed() {
    let desk = desk();
    let reason = "1: the block size is unknown; give it with --block";
    let summary = ["1 kernel analysed, 1 of them only in part:", reason, "any.ptx:6: add_neighbour"];
    assert_has(&run(&desk, "--show-gaps any.ptx").1, &summary);
    assert_eq!(run(&desk, "--deny-warnings --block 32 any.ptx").0, 0);
    assert_eq!(run(&desk, "--deny-warnings --block 64 any.ptx").0, 1);
    assert_eq!(run(&desk, "--block 2048 any.ptx").0, 2);
}

#[test]
fn what_cannot_be_read_or_found_fails() {
    let desk = desk();
    desk.write("typo.ptx", RACE.replace("[%slot+4]", "[%typo]"));
    desk.write("cut.ptx", &RACE[..RACE.len() - 20]);
    for (arguments, message) in [
        ("typo.ptx", "`%typo` is not declared"),
        ("cut.ptx", "error[syntax]"),
        ("--kernel other race.ptx any.ptx", "add_neighbour"),
    ] {
        let (code, text) = run(&desk, arguments);
        assert_eq!(code, 1, "{text}");
        assert!(text.contains(message), "{text}");
    }
    assert_eq!(run(&desk, "--kernel neighbour --deny-warnings race.ptx").0, 1);
}

#[test]
fn a_baseline_holds_known_findings() {
    let desk = desk();
    assert_eq!(run(&desk, "--write-baseline race.ptx").0, 0);
    assert_eq!(run(&desk, "--deny-warnings race.ptx").0, 0);
    assert_eq!(run(&desk, "--deny-warnings --no-baseline race.ptx").0, 1);
}
