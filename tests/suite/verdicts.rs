//! What ptxas finds only once it sees the whole module, or in one of its modes.

use std::fs;

use ptx_instr::check::{Mode, Options};
use ptx_instr::diagnostic::{Diagnostics, Severity, Warnings};
use ptx_instr_tests::{fixtures, ptxas};

const MODES: [Mode; 2] = [Mode::WholeProgram, Mode::Relocatable];

/// Which modes refuse it (`W`hole program, `R`elocatable, `-` for one that does not), the target, and the items.
const CASES: &str = "\
WR sm_90 .func f(.param .u16 a) { ret; } .entry k() { .param .u16 x; call f, (x); }
-R sm_90 .func f(.param .s8 a) { ret; } .entry k() { ret; }
-- sm_90 .func f(.param .b16 a) { ret; } .entry k() { .param .b16 x; call f, (x); }
-- sm_90 .func f(.param .u8 a[2]) { ret; } .entry k() { .param .u8 x[2]; call f, (x); }
WR sm_90 .func (.reg .pred r) f() { ret; } .func g() { .reg .pred p; call (p), f; } .entry k() { call g; }
-R sm_90 .func (.reg .b32 a, .reg .b32 b) f() { ret; } .entry k() { .reg .b32 x, y; call (x, y), f; }
W- sm_90 .extern .func f(); .entry k() { call f; }
-- sm_90 .extern .func f(); .entry k() { ret; }
-- sm_90 .extern .func free(.param .b64 a); .entry k() { .param .b64 x; call free, (x); }
W- sm_80 .entry k() { .shared .b8 s[49153]; st.shared.u8 [s], 0; }
-- sm_80 .entry k() { .shared .b8 s[49152]; st.shared.u8 [s], 0; }
W- sm_80 .shared .b8 a[30000], b[30000]; .func f() { st.shared.u8 [b], 0; } .entry k() { st.shared.u8 [a], 0; call f; }
-- sm_80 .shared .b8 a[30000], b[30000]; .entry j() { st.shared.u8 [b], 0; } .entry k() { st.shared.u8 [a], 0; }
-- sm_90a .entry k() { .shared .b8 s[232448]; st.shared.u8 [s], 0; }
W- sm_120a .entry k() { .shared .b8 s[101377]; st.shared.u8 [s], 0; }
WR sm_90a .entry k() .maxnreg 64 { setmaxnreg.dec.sync.aligned.u32 72; }
-- sm_90a .entry k() .maxnreg 64 { setmaxnreg.dec.sync.aligned.u32 64; }
-- sm_90a .entry k() .maxnreg 64 { setmaxnreg.inc.sync.aligned.u32 128; setmaxnreg.dec.sync.aligned.u32 72; }
WR sm_90 .entry k() { .reg .b32 r; st.u32 [r], r; }
WR sm_90 .entry k() { .reg .b64 p; createpolicy.fractional.L2::evict_last.b64 p, 1.5; }
-- sm_90 .entry k() { .reg .b64 p; createpolicy.fractional.L2::evict_last.b64 p, 0.25; }
WR sm_90 .func f0() { ret; } .func f1(.param .b32 a) { ret; } .entry k() { .reg .b64 p; t: .calltargets f<2>; call p, t; }";

fn cases() -> impl Iterator<Item = (&'static str, String)> {
    CASES.lines().map(|line| {
        let [verdict, target, items] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        (verdict, format!(".version 9.0\n.target {target}\n.address_size 64\n{items}\n"))
    })
}

fn check(text: &str, mode: Option<Mode>, warnings: Warnings) -> Diagnostics {
    let mut options = Options::default();
    (options.mode, options.warnings) = (mode, warnings);
    ptx_instr::parse_lazy(text).check_with(options)
}

fn verdict(is_refused: impl Fn(Mode) -> bool) -> String {
    MODES.into_iter().zip(['W', 'R']).map(|(mode, letter)| if is_refused(mode) { letter } else { '-' }).collect()
}

#[test]
fn each_mode_refuses_its_own_and_no_mode_what_both_do() {
    for (expected, text) in cases() {
        assert_eq!(verdict(|mode| !check(&text, Some(mode), Warnings::NONE).is_empty()), expected, "{text}");
        let faults = ptx_instr::parse(&text).unwrap().check();
        assert_eq!(faults.len(), usize::from(expected == "WR"), "{text}{faults}");
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_gives_the_same_verdicts() {
    for (expected, text) in cases() {
        let target = ptx_instr::parse(&text).unwrap().target();
        assert_eq!(verdict(|mode| !ptxas::assembles_in(mode, &text, target)), expected, "{text}");
    }
}

#[test]
fn the_faults_of_people_get_one_error_on_their_line() {
    let read = |name: &str| fs::read_to_string(fixtures::path(&format!("faults/{name}"))).unwrap();
    for row in read("expected.tsv").lines().skip(1) {
        let [name, flag, verdict, line, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let mode = ["--whole-program", "--relocatable"].iter().position(|it| *it == flag).map(|index| MODES[index]);
        let faults = if name.ends_with(".cu") {
            let mut options = Options::default();
            options.warnings = Warnings::ALL;
            ptx_instr::asm::check_cpp(read(name), options).faults
        } else {
            check(&read(name), mode, Warnings::WRONG_CODE)
        };
        assert_eq!(faults.is_empty(), verdict == "clean", "{name}: {faults}");
        if verdict == "error" {
            assert_eq!(faults.count(Severity::Error), 1, "{name}: {faults}");
            assert!(line == "-" || line == faults[0].location().line().to_string(), "{name}: {faults}");
        }
    }
}
