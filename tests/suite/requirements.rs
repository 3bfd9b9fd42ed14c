//! The lowest version and target of a module assemble.

use std::collections::HashMap;

use ptx_instr::ast::{Module, TargetSpecifier, Version};
use ptx_instr::check::{Options, Requirements};
use ptx_instr::{Inst, InstructionSet, Item, Statement};
use ptx_instr_tests::differential::Generator;
use ptx_instr_tests::fixtures::{self, Header};
use ptx_instr_tests::ptxas;

fn header_of(requirements: Requirements) -> Header {
    Header { version: requirements.version, target: requirements.target.expect("one target has it all") }
}

fn describe(requirements: Requirements) -> String {
    let Header { version, target } = header_of(requirements);
    format!("{version} {target}")
}

fn is_valid_under(module: &Module<Inst>, header: Header) -> bool {
    let mut options = Options::default();
    (options.version, options.target) = (Some(header.version), Some(header.target));
    module.check_with(options).is_empty()
}

/// The lowest header of a kernel with this header and statement.
fn lowest(version: &str, target: &str, statement: &str) -> String {
    let registers = ".reg .pred p; .reg .b16 h; .reg .b32 r; .reg .f32 f; .reg .b64 a;";
    let text =
        format!(".version {version}\n.target {target}\n.address_size 64\n.entry k() {{ {registers} {statement} }}");
    describe(ptx_instr::parse(text).unwrap().requirements())
}

#[test]
fn a_fact_that_turns_on_the_header_is_held_against_the_answer() {
    let fp8 = "cvt.rn.satfinite.e4m3x2.f32 h, f, f;";
    assert_eq!(lowest("8.0", "sm_90", fp8), "7.8 sm_90");
    assert_eq!(lowest("8.1", "sm_90", fp8), "8.1 sm_89");
    let [narrow, wide] = ["st.bulk.shared::cta [a], r, 0;", "st.bulk.shared::cta [a], a, 0;"];
    assert_eq!(lowest("9.0", "sm_100", narrow), "9.0 sm_100");
    assert_eq!(lowest("9.0", "sm_100", wide), "8.6 sm_100");
    assert_eq!(lowest("9.0", "sm_100", &[wide, narrow].concat()), "9.0 sm_100");
}

#[test]
fn the_answer_stays_within_the_modules_own_header() {
    let load = "ld.global.nc.u32 r, [a];";
    assert_eq!(lowest("3.1", "sm_35", load), "3.1 sm_35");
    assert_eq!(lowest("4.0", "sm_35", load), "4.0 sm_32");
    let wait = "tcgen05.wait::ld.sync.aligned;";
    assert_eq!(lowest("8.6", "sm_100a", wait), "8.6 sm_100a");
    assert_eq!(lowest("8.6", "sm_101a", wait), "8.6 sm_101a");
    assert_eq!(lowest("9.0", "sm_103a", wait), "8.8 sm_100f");
    assert_eq!(lowest("9.0", "sm_110a", wait), "9.0 sm_110f");
    assert_eq!(lowest("5.1", "sm_70", "bar.warp.sync 1;"), "5.1 sm_30");
    assert_eq!(lowest("6.1", "sm_70", "bar.warp.sync 1;"), "6.0 sm_30");
    assert_eq!(lowest("8.0", "sm_80", ".target sm_90\nret;"), "7.8 sm_10");
}

#[test]
fn a_module_that_must_be_linked_needs_the_version_for_that() {
    assert_eq!(lowest("9.0", "sm_90", ".extern .func other(); call other;"), "3.1 sm_10");
    assert_eq!(lowest("9.0", "sm_90", ".extern .func free(.param .b64 p);"), "2.3 sm_20");
}

#[test]
fn taking_a_handle_or_an_address_has_needs_of_its_own() {
    let lowest = |declaration: &str| {
        let text = format!(".version 9.0\n.target sm_90\n{declaration}\n.entry k() {{ .reg .b64 a; mov.u64 a, x; }}");
        describe(ptx_instr::parse(text).unwrap().requirements())
    };
    assert_eq!(lowest(".func x() { ret; }"), "2.1 sm_10");
    assert_eq!(lowest(".global .texref x;"), "3.1 sm_20");
    assert_eq!(lowest(".global .surfref x;"), "3.1 sm_20");
}

#[test]
fn a_header_that_is_too_low_gets_one_that_mends_it() {
    assert_eq!(lowest("8.6", "sm_100", "st.bulk.shared::cta [a], r, 0;"), "9.0 sm_100");
    assert_eq!(lowest("8.0", "sm_89", "cvt.rn.satfinite.e4m3x2.f32 h, f, f;"), "8.1 sm_89");
    assert_eq!(lowest("7.0", "sm_80", "elect.sync r|p, 1;"), "8.0 sm_90");
    // No header mends this one.
    assert_eq!(lowest("8.0", "sm_90", "elect.sync r|p, 1; sin.f32 f, f;"), "8.0 sm_90");
}

#[test]
fn an_instruction_and_its_form_have_a_lowest_header_too() {
    let lowest = |statement: &str| {
        let module = ptx_instr::parse(crate::kernel(statement)).unwrap();
        let Some(Statement::Instruction(instruction)) = module.kernels().flat_map(|it| it.statements()).next() else {
            panic!("{statement} is an instruction")
        };
        [instruction.requirements(), instruction.form().requirements()].map(describe)
    };
    assert_eq!(lowest("cvt.rn.satfinite.e4m3x2.f32 h, f, f;"), ["8.1 sm_89", "8.1 sm_89"]);
    assert_eq!(lowest("mbarrier.arrive.shared.b64 s, [a];"), ["7.0 sm_80", "7.0 sm_80"]);
    assert_eq!(lowest("mbarrier.arrive.shared.b64 _, [a];"), ["7.1 sm_80", "7.0 sm_80"]);
    assert_eq!(lowest("mbarrier.arrive.shared.b64 s, [a], 2;"), ["7.8 sm_90", "7.0 sm_80"]);
}

#[test]
fn a_form_asks_for_no_more_than_its_instructions() {
    let mut generator = Generator::new(1);
    for form in Inst::forms() {
        let trial = generator.valid(form);
        let of_form = header_of(form.requirements());
        let module = ptx_instr::parse(crate::kernel(&trial.line)).unwrap();
        for statement in module.kernels().flat_map(|kernel| kernel.statements()) {
            if let Statement::Instruction(instruction) = statement
                && instruction.form() == form
                && trial.fault().is_none()
            {
                assert!(of_form.version <= instruction.requirements().version, "{}", trial.line);
            }
        }
    }
}

#[test]
fn every_valid_case_is_valid_under_its_lowest_header_and_under_no_earlier_version() {
    for case in fixtures::conformance().into_iter().filter(|case| case.is_valid) {
        let module = ptx_instr::parse(&case.bytes).unwrap();
        let (label, lowest) = (case.label, header_of(module.requirements()));
        assert!(is_valid_under(&module, lowest), "{label}");
        assert!(lowest.version <= module.version().unwrap(), "{label}");
        assert!(module.target().unwrap().meets(lowest.target), "{label}");
        // That linking takes 3.1 is not a fault of an earlier module.
        let may_be_linked = lowest.version == Version::new(3, 1) && module.to_string().contains(".extern");
        if let Some(minor) = lowest.version.minor.checked_sub(1)
            && !may_be_linked
        {
            let earlier = Header { version: Version::new(lowest.version.major, minor), ..lowest };
            assert!(!is_valid_under(&module, earlier), "{label}");
        }
    }
}

/// The conformance host without the declarations that `statements` do not name, which ask for a header themselves.
fn bare_host(header: Header, statements: &str) -> String {
    let mut module = ptx_instr::parse(header.host("brkpt;")).unwrap();
    let Some(Item::Function(kernel)) = module.items.last_mut() else { panic!("the host ends with its kernel") };
    kernel.parameters.retain(|parameter| parameter.name.as_deref().is_some_and(|name| statements.contains(name)));
    kernel.body.as_mut().unwrap().statements.retain(|statement| match statement {
        Statement::CallPrototype(prototype) => statements.contains(prototype.name.as_str()),
        Statement::CallTargets(list) => statements.contains(list.name.as_str()),
        _ => true,
    });
    let mut used = format!("{statements}{kernel}");
    // The table of functions is the one variable that names another item.
    if used.contains("ftab") {
        used += " fn2";
    }
    module.items.retain(|item| match item {
        Item::Declaration(declaration) => declaration.variables.iter().any(|it| used.contains(it.name.as_str())),
        Item::Function(function) => used.contains(function.name.as_str()),
        _ => true,
    });
    module.to_string().replace("brkpt;", statements)
}

/// A [`bare_host`] that can go below 2.3, where `.address_size` begins.
fn host_without_address_size(header: Header, statements: &str) -> String {
    bare_host(header, statements).replace(".address_size 64", "")
}

fn host_with_samplers(header: Header, statements: &str) -> String {
    bare_host(header, statements).replace(".address_size", ", texmode_independent\n.address_size")
}

/// Assembles statements under their lowest headers, in batches. Only those that assemble under their own count,
/// and none on which ptxas crashes.
fn assert_statements_assemble(host: fn(Header, &str) -> String, statements: &[(Header, String)]) {
    let mut by_header: HashMap<Header, Vec<&(Header, String)>> = HashMap::new();
    for entry @ (own, statement) in statements {
        let module = ptx_instr::parse(host(*own, statement)).unwrap();
        if module.check().is_empty() {
            by_header.entry(header_of(module.requirements())).or_default().push(entry);
        }
    }
    assert!(!by_header.is_empty());
    let assemble = |header: Header, text: &str| ptxas::assemble(host(header, text), Some(header.target));
    let (mut batches, mut refused) = (Vec::from_iter(by_header), Vec::new());
    while let Some((lowest, mut batch)) = batches.pop() {
        let text: String = batch.iter().map(|(_, statement)| format!("{{ {statement}\n}}\n")).collect();
        let Err(refusal) = assemble(lowest, &text) else { continue };
        if batch.len() > 1 {
            batches.push((lowest, batch.split_off(batch.len() / 2)));
            batches.push((lowest, batch));
        } else if !refusal.has_crashed && assemble(batch[0].0, &text).is_ok() {
            refused.push(format!("{} {}: {} {:?}", lowest.version, lowest.target, batch[0].1, refusal.errors.first()));
        }
    }
    refused.sort();
    assert!(refused.is_empty(), "{} are refused:\n{}", refused.len(), refused.join("\n"));
}

/// The valid conformance statements whose `.target` has this option, which may be empty.
fn valid_statements(option: &str) -> Vec<(Header, String)> {
    let mut statements = Vec::new();
    for case in fixtures::conformance().into_iter().filter(|case| case.is_valid && case.class != "module") {
        let (header, statement) = case.label.split_once(": ").unwrap();
        let (version, target) = header.split_once(' ').unwrap();
        let (target, own_option) = target.split_once(", ").unwrap_or((target, ""));
        if own_option == option {
            statements.push((Header::new(version, target), statement.to_owned()));
        }
    }
    statements
}

#[test]
#[ignore = "needs ptxas"]
fn valid_statements_assemble_under_their_lowest_header() {
    assert_statements_assemble(Header::host, &valid_statements(""));
}

#[test]
#[ignore = "needs ptxas"]
fn valid_statements_in_a_bare_host_assemble_under_their_lowest_header() {
    assert_statements_assemble(bare_host, &valid_statements(""));
    assert_statements_assemble(host_with_samplers, &valid_statements("texmode_independent"));
}

#[test]
#[ignore = "needs ptxas"]
fn valid_statements_assemble_under_the_earliest_versions() {
    let mut statements = valid_statements("");
    statements.retain(|(own, statement)| {
        let module = ptx_instr::parse(host_without_address_size(*own, statement)).unwrap();
        module.requirements().version < Version::new(2, 3)
    });
    assert_statements_assemble(host_without_address_size, &statements);
}

#[test]
#[ignore = "needs ptxas"]
fn instances_of_every_form_assemble_under_their_lowest_header() {
    let mut generator = Generator::new(1);
    let mut statements = Vec::new();
    for form in Inst::forms() {
        for _ in 0..3 {
            let trial = generator.valid(form);
            statements.push((trial.header, trial.line));
        }
    }
    assert_statements_assemble(bare_host, &statements);
}

/// Assembles whole modules under their lowest headers. Only those that assemble under their own count.
fn assert_modules_assemble(paths: &[std::path::PathBuf]) {
    let mut refused = Vec::new();
    for path in paths {
        let bytes = std::fs::read(path).unwrap();
        let mut module = ptx_instr::parse(&bytes).unwrap();
        let (own_target, lowest) = (module.target(), header_of(module.requirements()));
        for item in &mut module.items {
            match item {
                Item::Version(directive) => directive.version = lowest.version,
                Item::Target(directive) => {
                    for specifier in directive.specifiers.iter_mut().filter(|it| it.architecture().is_some()) {
                        *specifier = TargetSpecifier::Sm(lowest.target);
                    }
                }
                _ => {}
            }
        }
        if let Err(refusal) = ptxas::assemble(module.to_string(), Some(lowest.target))
            && ptxas::assemble(&bytes, own_target).is_ok()
        {
            let (version, target) = (lowest.version, lowest.target);
            refused.push(format!("{version} {target}: {} {:?}", path.display(), refusal.errors.first()));
        }
    }
    assert!(refused.is_empty(), "{} are refused:\n{}", refused.len(), refused.join("\n"));
}

#[test]
#[ignore = "needs ptxas"]
fn valid_modules_assemble_under_their_lowest_header() {
    assert_modules_assemble(&fixtures::files(&fixtures::path("conformance/modules/accept"), "ptx"));
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn small_corpus_files_assemble_under_their_lowest_header() {
    let mut paths = fixtures::files(&fixtures::shared("corpus"), "ptx");
    paths.retain(|path| path.metadata().unwrap().len() < 30_000);
    assert_modules_assemble(&paths);
}
