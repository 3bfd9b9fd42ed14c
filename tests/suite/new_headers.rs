//! Versions and targets that only facts name, and target suffixes that nothing knows.

use ptx_instr::ast::{Architecture, FeatureSet, Module, TargetSpecifier, Version};
use ptx_instr::check::{Options, Requirements};
use ptx_instr::{Inst, InstructionSet, PtxUnparser};

mod warp {
    ptx_instr::ptx_instr! {
        #![special(%warp_tile, .u32, 9.9, sm_155)]
        #[requires(9.6, sm_130)]
        warp.first;
        #[requires(9.8, sm_130)]
        warp.later;
        #[requires(sm_130)]
        warp.undated;
        #[requires(9.8, sm_140f)]
        warp.family;
        #[requires(8.0, sm_95)]
        warp.between;
        #[requires(9.6, sm_105f)]
        warp.sibling;
        #[requires(9.6 if !sm_150)]
        warp.condition;
        #[rule(version >= 10.1 && sm_160, "too early")]
        warp.ruled;
    }
}

mod nop {
    ptx_instr::ptx_instr! { nop; }
}

ptx_instr::instruction_set! {
    /// PTX with an invented next release.
    pub enum Next {
        Builtin(Inst),
        Warp(warp::Warp),
    }
}

fn module<I: InstructionSet>(version: &str, target: &str, body: &str) -> Module<I> {
    format!(".version {version}\n.target {target}\n.entry k() {{ {body} }}\n").parse().unwrap()
}

fn faults_with<I: InstructionSet>(module: &Module<I>, options: Options) -> String {
    let faults = module.check_with(options);
    faults.iter().map(|fault| format!("{}: {}", fault.code(), fault.message())).collect::<Vec<_>>().join("\n")
}

fn faults(version: &str, target: &str, body: &str) -> String {
    faults_with(&module::<Next>(version, target, body), Options::default())
}

fn describe(requirements: Requirements) -> String {
    format!("{} {}", requirements.version, requirements.target.expect("one target has it all"))
}

#[test]
fn a_header_that_a_fact_names_is_known() {
    assert_eq!(faults("9.6", "sm_130", "warp.first; ret;"), "");
    assert_eq!(faults("9.6", "sm_130", "ret;"), "");
    assert_eq!(faults("9.6", "sm_90", ".target sm_130\nwarp.first;"), "");
    let codes: Vec<_> =
        module::<Inst>("9.6", "sm_130", "ret;").check().iter().map(|it| it.code().to_string()).collect();
    assert_eq!(codes, ["too-new", "too-new"]);
}

#[test]
fn a_condition_names_a_header_too() {
    assert_eq!(faults("9.0", "sm_150", "warp.condition;"), "");
    assert_eq!(faults("10.1", "sm_160", "warp.ruled;"), "");
    assert_eq!(faults("9.8", "sm_160", "warp.ruled;"), "rule: too early");
}

#[test]
fn a_special_register_names_a_header_too() {
    assert_eq!(faults("9.9", "sm_155", "ret;"), "");
    assert!(faults("9.8", "sm_155", "ret;").contains("needs `.version 9.9`"));
}

#[test]
fn features_are_held_against_a_new_header() {
    assert_eq!(
        faults("9.6", "sm_130", "warp.later;"),
        "version: `warp.later` needs `.version 9.8` or later; this module has `9.6`"
    );
    assert_eq!(
        faults("9.6", "sm_121", "warp.first;"),
        "target: `warp.first` needs `.target sm_130` or later; this module has `sm_121`"
    );
}

#[test]
fn a_new_target_needs_the_lowest_version_that_is_named_with_it() {
    let mut options = Options::default();
    options.version = Some(Version::new(9, 0));
    assert_eq!(
        faults_with(&module::<Next>("9.6", "sm_130", "ret;"), options),
        "version: the target `sm_130` needs `.version 9.6` or later; the one asked for is `9.0`"
    );
}

#[test]
fn a_family_target_brings_the_plain_and_the_specific_one() {
    assert_eq!(faults("9.8", "sm_140a", "warp.family;"), "");
    assert_eq!(faults("9.8", "sm_140", "ret;"), "");
    assert!(faults("9.6", "sm_140a", "ret;").contains("needs `.version 9.8`"));
}

#[test]
fn messages_list_new_targets() {
    let family = faults("9.8", "sm_140", "warp.family;");
    assert!(family.contains("`.target sm_140f`"), "{family}");
    let built_in = faults("9.6", "sm_90", "tcgen05.wait::ld.sync.aligned;");
    assert!(built_in.contains("`.target sm_100f` or `sm_110f`;"), "a family stands for its new member: {built_in}");
    let misspelt = module::<Next>("9.0", "sm_96", "ret;").check().to_string();
    assert!(misspelt.contains("did you mean `sm_95`?"), "{misspelt}");
}

#[test]
fn what_no_fact_names_is_too_new() {
    for (version, target, fault) in [
        ("10.2", "sm_90", "PTX 10.2 is newer than 10.1, the newest version known here"),
        ("9.7", "sm_90", "PTX 9.7 is newer than 9.5, and no instruction's facts name it"),
        ("9.6", "sm_170", "`sm_170` is newer than `sm_160`, the newest target known here"),
        ("9.6", "sm_130a", "`sm_130a` is newer than `sm_121`, and no instruction's facts name it"),
        ("9.6", "sm_112", "`sm_112` is none of the targets up to PTX 9.5, and may be newer"),
    ] {
        assert_eq!(faults(version, target, "ret;"), format!("too-new: {fault}"));
    }
}

#[test]
fn the_lowest_header_can_be_a_new_one() {
    for (version, target, body, lowest) in [
        ("9.8", "sm_140", "warp.first;", "9.6 sm_130"),
        ("9.8", "sm_140", "warp.later;", "9.8 sm_130"),
        ("9.8", "sm_140", "warp.undated;", "9.6 sm_130"),
        ("9.8", "sm_140a", "warp.family;", "9.8 sm_140f"),
        ("9.0", "sm_100", "warp.between;", "8.0 sm_95"),
        ("9.0", "sm_150", "warp.condition; bar.warp.sync 1;", "6.0 sm_150"),
        ("9.0", "sm_90", "warp.condition;", "9.6 sm_10"),
        ("9.0", "sm_90", "warp.first;", "9.6 sm_130"),
        ("9.0", "sm_90", "warp.ruled;", "10.1 sm_160"),
        ("9.6", "sm_130", "bar.warp.sync 1;", "6.0 sm_30"),
    ] {
        assert_eq!(describe(module::<Next>(version, target, body).requirements()), lowest, "{body}");
        let (version, target) = lowest.split_once(' ').unwrap();
        assert_eq!(faults(version, target, body), "", "{body}");
    }
}

#[test]
fn an_instruction_and_a_form_name_a_new_header() {
    let instruction: ptx_instr::Instruction<Next> = "warp.undated;".parse().unwrap();
    assert_eq!(describe(instruction.requirements()), "9.6 sm_130");
    let form = warp::Warp::forms()[0];
    assert_eq!(describe(form.requirements()), "9.6 sm_130");
}

/// A slip in a built-in fact would make a header valid that ptxas refuses.
#[test]
fn the_built_in_facts_name_only_built_in_headers() {
    let (with_facts, without) = (module::<Inst>("9.5", "sm_90", ""), module::<nop::Nop>("9.5", "sm_90", ""));
    let agree = |options| assert_eq!(faults_with(&with_facts, options), faults_with(&without, options));
    for version in 10..110 {
        let mut options = Options::default();
        options.version = Some(Version::new(version / 10, version % 10));
        agree(options);
    }
    for number in 10..=130 {
        for features in [FeatureSet::Baseline, FeatureSet::Family, FeatureSet::Specific] {
            let mut options = Options::default();
            options.target = Some(Architecture::new(number, features));
            agree(options);
        }
    }
}

#[test]
fn an_unknown_suffix_survives_printing_and_storing() {
    for target in ["sm_100b", "compute_100b", "sm_90af", "sm_120x2", "sm_130abcdefgh"] {
        let module = module::<Inst>("9.0", &format!("{target}, texmode_unified"), "ret;");
        assert!(module.to_ptx().contains(&format!(".target {target}, texmode_unified\n")), "{target}");
        let json = serde_json::to_string(&module).unwrap();
        assert!(json.contains(&format!("\"{target}\"")), "{json}");
        assert_eq!(serde_json::from_str::<Module<Inst>>(&json).unwrap(), module);
        assert_eq!(module.target(), None);
        assert!(target.parse::<Architecture>().is_err());
    }
    for word in ["sm_b", "sm_", "sm_100B", "sm_100_b", "sm_100é", "sm_99999b", "sm_130abcdefghi"] {
        assert!(word.parse::<TargetSpecifier>().is_err(), "{word}");
    }
}

#[test]
fn an_unknown_suffix_is_too_new_and_nothing_is_held_against_it() {
    let too_new = "too-new: the suffix of `sm_100b` is none of those known here, `a` and `f`";
    let body = "tcgen05.wait::ld.sync.aligned;";
    assert_eq!(faults("9.0", "sm_100b", body), too_new);
    assert_eq!(faults("9.0", "sm_80, sm_100b", body), too_new);
    assert_eq!(faults("9.0", "sm_80", &format!(".target sm_100b\n{body}")), too_new);
    assert_eq!(module::<Inst>("9.0", "sm_80, sm_100b", body).target(), None);

    let mut options = Options::default();
    options.target = "sm_100a".parse().ok();
    assert_eq!(faults_with(&module::<Inst>("9.0", "sm_100b", body), options), "");
}

#[test]
fn an_unknown_suffix_is_laid_out_as_its_architecture() {
    let offset = |target: &str| {
        let text = format!(".version 9.0 .target {target} .entry k(.param .u8 a, .param .align 128 .b8 b[128]) {{}}");
        ptx_instr::parse(text).unwrap().kernel_layouts()[0].parameters[1].offset
    };
    assert_eq!([offset("sm_100b"), offset("sm_90b")], [128, 112]);
}
