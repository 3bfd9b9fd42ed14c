//! Giving a module another header.

use ptx_instr::ast::{Architecture, Version};
use ptx_instr::diagnostic::Code;
use ptx_instr::edit::Choice::{self, Exactly, Keep, Lowest};
use ptx_instr::edit::MeaningChange::{self, *};
use ptx_instr_tests::{fixtures, ptxas};

use crate::SAMPLE;

fn choice<T: std::str::FromStr<Err: std::fmt::Debug>>(word: &str) -> Choice<T> {
    match word {
        "keep" => Keep,
        "lowest" => Lowest,
        _ => Exactly(word.parse().unwrap()),
    }
}

/// The new header, or the code of the first fault. Each header is a version and a target.
fn outcome(own: &str, body: &str, asked: &str) -> String {
    let (version, target) = own.split_once(' ').unwrap();
    let registers = ".reg .b16 h; .reg .b32 r; .reg .f32 f;";
    let text = format!(".version {version} .target {target} .address_size 64 .entry k() {{ {registers} {body} }}");
    let mut module = ptx_instr::parse(&text).unwrap();
    let (version, target) = asked.split_once(' ').unwrap();
    match module.retarget(choice(version), choice(target)) {
        Ok(_) => {
            assert!(module.check().is_empty(), "{module}");
            format!("{} {}", module.version().unwrap(), module.target().unwrap())
        }
        Err(error) => {
            assert_eq!(module.to_string(), text);
            error.diagnostics()[0].code().to_string()
        }
    }
}

#[test]
fn the_header_is_the_one_asked_for_or_none() {
    const REDUX: &str = "redux.sync.add.u32 r, r, -1;";
    const FP8: &str = "cvt.rn.satfinite.e4m3x2.f32 h, f, f;";
    const SPIN: &str =
        ".reg .pred p; .shared .u32 s; again: ld.volatile.shared.u32 r, [s]; setp.eq.u32 p, r, 0; @p bra again;";
    const OLD_SHUFFLE: &str = "shfl.up.b32 r, r, 1, 0;";
    let cases = [
        ("9.0 sm_90", REDUX, "lowest keep", "7.8 sm_90"),
        ("9.0 sm_90", REDUX, "keep lowest", "9.0 sm_80"),
        ("9.0 sm_90", REDUX, "lowest lowest", "7.0 sm_80"),
        ("9.0 sm_90", REDUX, "7.1 lowest", "7.1 sm_80"),
        ("9.0 sm_90", REDUX, "lowest sm_120", "8.7 sm_120"),
        ("9.0 sm_90", REDUX, "7.0 keep", "version"),
        ("9.0 sm_90", REDUX, "6.5 lowest", "version"),
        ("9.0 sm_90", REDUX, "keep sm_75", "target"),
        ("9.0 sm_90", REDUX, "lowest sm_75", "target"),
        ("9.0 sm_90", REDUX, "keep sm_91", "header"),
        ("9.0 sm_90", REDUX, "lowest sm_91", "header"),
        ("7.0 sm_80", REDUX, "keep sm_90", "version"),
        // The lower target needs the higher version.
        ("9.0 sm_90", FP8, "lowest keep", "7.8 sm_90"),
        ("9.0 sm_90", FP8, "lowest lowest", "8.1 sm_89"),
        ("9.0 sm_90", FP8, "8.0 lowest", "8.0 sm_90"),
        ("7.0 sm_60", OLD_SHUFFLE, "lowest sm_70", "6.0 sm_70"),
        ("7.0 sm_60", OLD_SHUFFLE, "lowest sm_80", "rule"),
        // A header that is too new or too low is mended.
        ("12.1 sm_90", REDUX, "lowest keep", "7.8 sm_90"),
        ("12.1 sm_200b", REDUX, "lowest lowest", "7.0 sm_80"),
        ("6.0 sm_70", REDUX, "lowest lowest", "7.0 sm_80"),
        // `sm_10` has this too, but flushes subnormal numbers.
        ("9.0 sm_90", "add.f32 f, f, f;", "lowest lowest", "2.3 sm_20"),
        ("9.0 sm_90", "add.f32 f, f, f;", "keep lowest", "9.0 sm_20"),
        ("9.0 sm_90", "add.s32 r, r, r;", "lowest lowest", "2.3 sm_10"),
        // Below `sm_70`, threads that see each other are scheduled otherwise.
        ("9.0 sm_90", SPIN, "keep lowest", "9.0 sm_70"),
        ("9.0 sm_90", SPIN, "lowest lowest", "6.0 sm_70"),
        ("9.0 sm_90", SPIN, "5.0 lowest", "version"),
        ("9.0 sm_90", "bar.sync 0;", "keep lowest", "9.0 sm_70"),
        ("9.0 sm_90", "shfl.sync.up.b32 r, r, 1, 0, -1;", "keep lowest", "9.0 sm_70"),
        ("9.0 sm_61", SPIN, "keep lowest", "9.0 sm_10"),
        ("3.0 sm_13", "{ .reg .f64 d; add.f64 d, d, d; }", "keep lowest", "3.0 sm_13"),
        ("9.0 sm_20", ".global .u32 x; .global .u64 y = x;", "lowest keep", "3.1 sm_20"),
        ("9.0 sm_90", "add.s32 r, r, nowhere;", "lowest lowest", "undeclared"),
    ];
    for (own, body, asked, expected) in cases {
        assert_eq!(outcome(own, body, asked), expected, "{own} to {asked}: {body}");
    }
}

#[test]
fn a_named_header_reports_each_change_of_meaning_and_the_lowest_has_none() {
    const STORE: &str = ".entry k { .reg .f32 f; .shared .f32 s; st.shared.f32 [s], f; }";
    const POINTER: &str = ".global .u32 x = 1; .global .u32 y = x;";
    const WIDEN: &str = ".entry k { .reg .f32 f; .reg .f64 d; cvt.f64.f32 d, f; }";
    let cases: [(&str, &str, &str, &[MeaningChange]); 12] = [
        ("9.0 sm_90", STORE, "keep sm_70", &[]),
        ("9.0 sm_90", STORE, "keep sm_62", &[WarpScheduling]),
        ("9.0 sm_62", STORE, "keep sm_70", &[WarpScheduling]),
        ("9.0 sm_90", STORE, "keep sm_13", &[WarpScheduling, FloatArithmetic]),
        ("9.0 sm_90", POINTER, "keep sm_13", &[]),
        ("9.0 sm_20", POINTER, "3.0 keep", &[InitializerAddresses]),
        ("3.0 sm_20", POINTER, "3.1 keep", &[InitializerAddresses]),
        ("3.0 sm_20", ".global .u32 x;", "2.2 keep", &[ZeroInitialization]),
        ("2.2 sm_20", ".global .u32 x;", "3.0 keep", &[]),
        ("2.0 sm_13", WIDEN, "1.4 keep", &[WideConversions]),
        ("1.4 sm_13", WIDEN, "2.0 keep", &[WideConversions]),
        ("2.0 sm_13", WIDEN, "keep sm_12", &[DoublePrecision]),
    ];
    for (own, items, asked, expected) in cases {
        let module = ptx_instr::parse(format!(".version {} {items}", own.replace(' ', " .target "))).unwrap();
        let (version, target) = asked.split_once(' ').unwrap();
        assert_eq!(module.clone().retarget(choice(version), choice(target)).unwrap(), expected, "{own} to {asked}");
        for (version, target) in [(Lowest, Keep), (Keep, Lowest), (Lowest, Lowest)] {
            assert_eq!(module.clone().retarget(version, target).unwrap(), [], "{own}: {items}");
        }
    }
}

fn retargeted(text: &str) -> String {
    let mut module = ptx_instr::parse(text).unwrap();
    module.retarget(Exactly(Version::new(7, 0)), choice("sm_80")).unwrap();
    module.to_string()
}

#[test]
fn nothing_but_the_header_changes() {
    let saved = format!("\u{FEFF}{}\0", SAMPLE.replace('\n', "\r\n"));
    assert_eq!(retargeted(&saved), saved.replace(".version 9.5", ".version 7.0").replace("sm_90", "sm_80"));
    assert_eq!(
        retargeted(".version 8.0 // v\n.target compute_90, texmode_independent\n.entry k() { .target sm_90 ret; }"),
        ".version 7.0 // v\n.target compute_80, texmode_independent\n.entry k() { .target sm_80 ret; }"
    );
    assert_eq!(retargeted(".entry k() { ret; }\n"), ".version 7.0\n.target sm_80\n.entry k() { ret; }\n");
}

#[test]
fn the_version_and_target_of_a_spec_can_be_the_lowest() {
    let spec = ptx_instr::spec::Spec::load([("new", "novel; #![requires(9.6, sm_130)]")]).unwrap();
    let mut module = ptx_instr::parse(spec.source(".version 9.0 .target sm_90 .entry k() { novel; }")).unwrap();
    module.retarget(Lowest, Lowest).unwrap();
    assert!(module.to_string().starts_with(".version 9.6 .target sm_130 "));
}

/// ptxas takes the lowest version, and not the one below it. `PTX_EXHAUSTIVE=1` takes more and larger files.
#[test]
#[ignore = "needs ptxas and the corpus"]
fn ptxas_agrees_on_the_lowest_version() {
    let limit = if std::env::var_os("PTX_EXHAUSTIVE").is_some() { 300_000 } else { 5_000 };
    let mut tried = 0;
    for path in fixtures::files(&fixtures::shared("corpus/generated"), "ptx") {
        let text = std::fs::read(&path).unwrap();
        if text.len() > limit {
            continue;
        }
        let mut module = ptx_instr::parse(text).unwrap();
        let own: Option<Architecture> = module.target();
        if module.address_size() == 32 {
            continue;
        }
        module.retarget(Lowest, Lowest).unwrap();
        ptxas::assemble(module.to_bytes(), own).unwrap_or_else(|refusal| panic!("{}: {refusal:?}", path.display()));
        tried += 1;

        let lowest = module.version().unwrap();
        let Some(minor) = lowest.minor.checked_sub(1) else { continue };
        let below = Version::new(lowest.major, minor);
        let Err(error) = module.clone().retarget(Exactly(below), Keep) else { continue };
        assert_eq!(error.diagnostics()[0].code(), Code::Version);
        let forced = module.to_string().replacen(&format!(" {lowest}\n"), &format!(" {below}\n"), 1);
        assert!(ptxas::assemble(forced, own).is_err(), "{} assembles as {below}", path.display());
    }
    assert!(tried >= 3);
}
