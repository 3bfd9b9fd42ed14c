//! The lints: the manual's examples here, and in the other files what they must not report, their facts, and real code.

mod corpus;
mod facts;
mod kernels;

use ptx_instr::diagnostic::{Code, Warnings};
use ptx_instr::lint::{BlockSize, Options, Reason, Report, lint};
use ptx_instr_tests::ptxas;

const MANUAL: &str = include_str!("../../../docs/lint.md");

/// The manual's kernel around `body`.
fn kernel(body: &str) -> String {
    let frame = MANUAL.split_once("```ptx").unwrap().1.split_once("```").unwrap().0.replace("// BODY", body);
    if body.contains("tcgen05") { frame.replace("sm_90a", "sm_100a") } else { frame }
}

#[track_caller]
fn report_with(text: &str, adjust: impl FnOnce(&mut Options)) -> Report {
    let module = ptx_instr::parse(text).unwrap();
    let errors = module.check();
    assert!(errors.is_empty(), "{errors}");
    let mut options = Options::default();
    adjust(&mut options);
    lint(&module, &options).unwrap()
}

/// The codes of the default lints, and the reasons for gaps.
#[track_caller]
fn outcome(text: &str) -> (Vec<Code>, Vec<Reason>) {
    let report = report_with(text, |_| {});
    (report.findings.iter().map(|it| it.code()).collect(), report.gaps.iter().map(|gap| gap.reason).collect())
}

/// Each lint with its wrong and its mended kernel.
fn examples() -> impl Iterator<Item = (Code, [String; 2])> {
    MANUAL.split("\n### ").skip(1).map(|section| {
        let lines = section.split_once("```diff").unwrap().1.split_once("```").unwrap().0.lines().skip(1);
        let without = |sign| {
            kernel(&lines.clone().filter(|it| !it.starts_with(sign)).map(|it| &it[1..]).collect::<Vec<_>>().join("\n"))
        };
        (section.lines().next().unwrap().parse().unwrap(), [without('+'), without('-')])
    })
}

#[test]
fn each_lint_finds_its_example_in_the_manual_and_not_the_mended_one() {
    for (code, [bad, good]) in examples() {
        let codes = |text: &str, warnings| {
            let report = report_with(text, |options| options.warnings = warnings);
            report.findings.iter().map(|finding| finding.code()).collect::<Vec<_>>()
        };
        let wanted = Warnings::LINTS.with(code);
        assert_eq!(codes(&bad, wanted), [code], "{bad}");
        assert_eq!(codes(&bad.replace('\n', "\r\n"), wanted), [code]);
        assert_eq!(codes(&good, Warnings::ALL), [], "{good}");
        assert_eq!(outcome(&good).1, [], "{good}");
        assert_eq!(codes(&bad, wanted.without(code)), []);
        assert_eq!(codes(&format!("{bad}// ptxtool: allow-file({code})"), wanted), []);
    }
    let documented: Vec<_> = examples().map(|(code, _)| code).collect();
    assert_eq!(documented, Vec::from_iter(Warnings::LINTS.with(Code::WarpRace).iter()));
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_assembles_the_wrong_examples_too() {
    for text in examples().flat_map(|(_, pair)| pair) {
        let target = ptx_instr::parse(&text).unwrap().target();
        assert!(ptxas::assemble(&text, target).is_ok(), "{text}");
    }
}

#[test]
fn a_finding_has_a_witness_and_both_source_lines() {
    let body = ".loc 1 10 0\n@first st.shared.u32 [tile+8], t;\n.loc 1 12 0\nld.shared.u32 x, [tile+8];";
    let report = report_with(&format!("{}.file 1 \"sum.cu\"", kernel(body)), |_| {});
    let [race] = &report.findings[..] else { panic!("{}", report.findings) };
    assert_eq!(race.message(), "thread 0 writes `tile+8`, and thread 32 reads it, with no barrier between");
    assert_eq!(race.location().label(), "thread 32 reads here (sum.cu:12)");
    assert_eq!(race.related().unwrap().label(), "thread 0 writes here (sum.cu:10)");
    assert_eq!(race.note(), Some("in a block of 128 threads"));
}

#[test]
fn a_comment_at_either_place_silences_that_pair_alone() {
    let allow = "// ptxtool: allow(shared-race)";
    let (store, load) = ("@first st.shared.u32 [tile], t;", "ld.shared.u32 x, [tile];");
    assert_eq!(outcome(&kernel(&format!("{store} {allow}\n{load}"))).0, []);
    assert_eq!(outcome(&kernel(&format!("{store}\n{load} {allow}"))).0, []);
    assert_eq!(outcome(&kernel(&format!("{store}\n{load} {allow}\n{load}"))).0, [Code::SharedRace]);
}

#[test]
fn the_block_size_comes_from_the_directives_or_the_options() {
    let size = |bound: &str, reads: &str, given: Option<&str>| {
        let body = format!("mov.u32 a, {reads}; ld.shared.u32 x, [tile+2048];");
        let text = kernel(&body).replace(".reqntid 128", bound);
        let report = report_with(&text, |options| options.block = given.map(|size| size.parse().unwrap()));
        let size = report.findings[0].note().map(|note| note.replace("in a block of ", "").replace(" threads", ""));
        assert_eq!(size.is_none(), report.gaps.iter().any(|gap| gap.reason == Reason::UnknownBlock));
        size
    };
    assert_eq!(size(".reqntid 32, 2", "0", Some("256")).unwrap(), "32 x 2");
    assert_eq!(size(".maxntid 256", "0", None).unwrap(), "256");
    assert_eq!(size(".maxntid 256", "0", Some("48")).unwrap(), "48");
    assert_eq!(size(".maxntid 256", "0", Some("512")).unwrap(), "256");
    assert_eq!(size(".maxntid 256", "%tid.y", None), None);
    assert_eq!(size("", "%tid.y", Some("4,4,4")).unwrap(), "4 x 4 x 4");
    assert_eq!(size("", "0", None), None);
    for invalid in ["", "0", "1025", "1,2,3,4", "x", "65536,65536"] {
        assert!(invalid.parse::<BlockSize>().is_err(), "{invalid}");
    }
}

#[test]
fn only_the_named_kernels_are_analysed() {
    let text = format!("{}.entry other() {{ ret; }}", kernel("ld.shared.u32 x, [tile+2048];"));
    let report = report_with(&text, |options| options.kernels = Some(vec!["other".into()]));
    assert_eq!((report.kernels, report.findings.len()), (1, 0));
}

#[test]
fn an_undeclared_name_is_an_error() {
    let module = ptx_instr::parse(kernel("mov.u32 typo, 1;")).unwrap();
    assert_eq!(lint(&module, &Options::default()).unwrap_err().code(), Code::Undeclared);
}
