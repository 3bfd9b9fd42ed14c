//! Real files of compilers and of other projects.

use std::path::PathBuf;

use ptx_instr::{Module, PtxUnparser};
use ptx_instr_tests::{fixtures, ptxas};

fn files(folder: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let read = |path: PathBuf| (path.display().to_string(), std::fs::read(path).unwrap());
    fixtures::files(&fixtures::shared(folder), "ptx").into_iter().map(read)
}

/// The files below `largest` bytes, or with `PTX_EXHAUSTIVE=1` all. CI also takes the whole corpus through a release
/// build.
fn files_below(largest: usize) -> impl Iterator<Item = (String, Vec<u8>)> {
    let is_exhaustive = std::env::var_os("PTX_EXHAUSTIVE").is_some();
    files("corpus").filter(move |(_, bytes)| is_exhaustive || bytes.len() < largest)
}

#[test]
#[ignore = "needs the corpus"]
fn files_round_trip_and_raise_no_alarm() {
    let wrong: Vec<_> = files_below(1_000_000)
        .filter_map(|(path, bytes)| Some(format!("{path}: {}", crate::conformance::fault(&bytes)?)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn files_format_and_go_through_json() {
    for (path, bytes) in files_below(200_000) {
        crate::formatting::assert_formats(&bytes, &path);
        let module = ptx_instr::parse(&bytes).unwrap();
        let loaded: Module = serde_json::from_slice(&serde_json::to_vec(&module).unwrap()).unwrap();
        assert!(loaded.to_ptx() == module.to_ptx(), "{path}");
    }
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn stripped_modules_and_extracted_kernels_assemble() {
    // The largest files take minutes in ptxas. `PTX_EXHAUSTIVE=1` includes them.
    let largest = if std::env::var_os("PTX_EXHAUSTIVE").is_some() { usize::MAX } else { 100_000 };
    for (path, bytes) in files("corpus/generated") {
        let module = ptx_instr::parse(&bytes).unwrap();
        let mut stripped = module.clone();
        stripped.strip_debug();
        let ends = [module.kernels().next(), module.kernels().skip(1).last()].into_iter().flatten();
        let parts =
            ends.map(|kernel| module.extract(&kernel.name).unwrap()).chain((bytes.len() < largest).then_some(stripped));
        for part in parts {
            if let Err(refusal) = ptxas::assemble(part.to_ptx(), module.target()) {
                assert!(ptxas::assemble(&bytes, module.target()).is_err(), "{path}: {refusal:?}");
            }
        }
    }
}
