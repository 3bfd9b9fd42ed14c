//! What the pass leaves still assembles.

use std::fs;

use ptx_instr_tests::{fixtures, ptxas};

use super::{CASES, HEADER, marked_files};

/// Whether the pass removed anything.
fn still_assembles(text: &[u8], name: &str) -> bool {
    let original = ptx_instr::parse(text).unwrap();
    let mut module = original.clone();
    module.remove_dead_code();
    if module == original {
        return false;
    }
    if let Err(refusal) = ptxas::assemble(module.to_bytes(), module.target()) {
        assert!(ptxas::assemble(text, module.target()).is_err(), "{name}: {refusal:?}");
        return false;
    }
    let once = module.clone();
    module.remove_dead_code();
    assert!(module == once, "{name}: a second pass removes more");
    true
}

#[test]
#[ignore = "needs ptxas"]
fn the_cases_assemble_afterwards() {
    for (before, after) in CASES {
        assert_eq!(still_assembles(format!("{HEADER}{before}\n").as_bytes(), before), after != "=", "{before}");
    }
    assert!(marked_files().iter().all(|text| still_assembles(text.as_bytes(), text)));
}

/// `PTX_EXHAUSTIVE=1` takes every file.
#[test]
#[ignore = "needs ptxas and the corpus"]
fn the_corpus_assembles_afterwards() {
    let is_exhaustive = std::env::var_os("PTX_EXHAUSTIVE").is_some();
    let mut changed = 0;
    for path in fixtures::files(&fixtures::shared(if is_exhaustive { "corpus" } else { "corpus/generated" }), "ptx") {
        let text = fs::read(&path).unwrap();
        if is_exhaustive || text.len() < 30_000 {
            changed += usize::from(still_assembles(&text, &path.display().to_string()));
        }
    }
    assert!(changed >= 10, "{changed}");
}
