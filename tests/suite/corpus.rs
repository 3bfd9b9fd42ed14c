//! Real files of compilers and of other projects.

use ptx_instr_tests::fixtures;

#[test]
#[ignore = "needs the corpus"]
fn every_file_round_trips_and_raises_no_alarm() {
    let files = fixtures::files(&fixtures::shared("corpus"), "ptx");
    let fault = |path: &std::path::PathBuf| {
        Some(format!("{}: {}", path.display(), crate::conformance::fault(&std::fs::read(path).unwrap())?))
    };
    let wrong: Vec<_> = files.iter().filter_map(fault).collect();
    assert!(wrong.is_empty(), "{}\n{} of {} are wrong", wrong.join("\n"), wrong.len(), files.len());
}
