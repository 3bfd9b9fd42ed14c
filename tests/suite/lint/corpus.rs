//! The lints on real code: known bugs and their mended twins, compilers' output, and that output without its waits.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use ptx_instr::Module;
use ptx_instr::lint::{BlockSize, Options, Report, lint};
use ptx_instr_tests::fixtures::{files, shared};

use crate::assert_snapshot;

/// The kinds of barrier, wait and fence that a mutant lacks.
const DELETED: [&[&str]; 16] = [
    &["bar.sync", "barrier.sync"],
    &["bar.warp.sync"],
    &["barrier.cluster"],
    &["cp.async.commit_group"],
    &["cp.async.wait_group", "cp.async.wait_all"],
    &["cp.async.bulk.commit_group"],
    &["cp.async.bulk.wait_group"],
    &["fence.mbarrier_init"],
    &["fence.proxy.async"],
    &["fence.proxy.tensormap"],
    &["mbarrier.try_wait", "mbarrier.test_wait"],
    &["tcgen05.wait::ld"],
    &["tcgen05.wait::st"],
    &["wgmma.commit_group"],
    &["wgmma.fence"],
    &["wgmma.wait_group"],
];

fn name(path: &Path) -> String {
    path.file_name().unwrap().to_string_lossy().into()
}

fn report(module: &Module, block: Option<BlockSize>) -> Report {
    let mut options = Options::default();
    (options.block, options.parallel) = (block, true);
    lint(module, &options).unwrap()
}

#[test]
#[ignore = "needs the reference material"]
fn each_hazard_is_found_as_recorded_and_no_twin() {
    let mut rendered = String::new();
    for path in files(&shared("hazards"), "ptx") {
        let report = report(&ptx_instr::parse(fs::read(&path).unwrap()).unwrap(), None);
        assert_eq!(report.findings.is_empty(), name(&path).contains(".good."), "{}", name(&path));
        report.findings.iter().for_each(|finding| writeln!(rendered, "{}\n", finding.render(&name(&path))).unwrap());
    }
    assert_snapshot("snapshots/hazards.txt", &rendered);
}

#[test]
#[ignore = "needs the corpus"]
fn compilers_output_has_one_finding() {
    let mut found = Vec::new();
    for path in files(&shared("corpus/generated"), "ptx") {
        let report = report(&ptx_instr::parse(fs::read(&path).unwrap()).unwrap(), None);
        found.extend(report.findings.iter().map(|finding| format!("{}: {}", name(&path), finding.code())));
    }
    // That kernel loads from its output buffer before it waits.
    assert_eq!(found, ["groups_lineinfo.sm_90.ptx: read-before-grid-wait"]);
}

/// `text` without the instructions that start with one of `mnemonics`. A test of an mbarrier always succeeds instead.
fn without(text: &str, mnemonics: &[&str]) -> Option<Module> {
    let mut mutant = text.to_owned();
    let module = ptx_instr::parse(text).unwrap();
    let instructions: Vec<_> = module.instructions().collect();
    for instruction in instructions.into_iter().rev() {
        let statement = &text[instruction.span.range()];
        if statement.split_whitespace().take(2).any(|word| mnemonics.iter().any(|it| word.starts_with(it))) {
            let result = instruction.operands().find(|operand| operand.role.is_written());
            let replacement = result.map(|result| format!("mov.pred {}, 1;", result.value)).unwrap_or_default();
            mutant.replace_range(instruction.span.range(), &replacement);
        }
    }
    (mutant != text).then(|| ptx_instr::parse(mutant).unwrap())
}

#[test]
#[ignore = "needs the corpus"]
fn four_in_five_deleted_waits_are_found() {
    let (mut rows, mut found, mut all) = (String::new(), 0, 0);
    for path in ["triton", "cutlass"].iter().flat_map(|it| files(&shared(&format!("corpus/generated/{it}")), "ptx")) {
        let text = fs::read_to_string(&path).unwrap();
        // CUTLASS's kernels for sm_80 state no size, and are written for 128 threads.
        let block = name(&path).contains("sm_80").then(|| BlockSize::new(&[128]).unwrap());
        assert!(report(&ptx_instr::parse(&text).unwrap(), block).findings.is_empty(), "{}", name(&path));
        for mnemonics in DELETED {
            let Some(mutant) = without(&text, mnemonics) else { continue };
            let mut codes: Vec<_> = report(&mutant, block).findings.iter().map(|it| it.code().as_str()).collect();
            codes.sort_unstable();
            codes.dedup();
            (found, all) = (found + usize::from(!codes.is_empty()), all + 1);
            let codes = if codes.is_empty() { "nothing".into() } else { codes.join(", ") };
            writeln!(rows, "{} without {}: {codes}", name(&path), mnemonics[0]).unwrap();
        }
    }
    assert_snapshot("snapshots/lint-mutants.txt", &format!("{found} of {all} found\n\n{rows}"));
    assert!(5 * found >= 4 * all);
}
