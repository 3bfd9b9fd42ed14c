//! Work item by item gives what work on the whole tree does, on any number of threads.

mod generate;
mod pieces;

use ptx_instr::check::Options;
use ptx_instr::diagnostic::Diagnostic;
use ptx_instr::layout::KernelLayout;
use ptx_instr::lazy::{LazyModule, RoundTripError};
use ptx_instr::{Inst, Item, MAX_DIAGNOSTICS, Module, PtxParseError, PtxUnparser, Spanned};
use ptx_instr_tests::fixtures;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// All that can be asked of a text that parses.
#[derive(Debug, PartialEq)]
struct Answers {
    /// As `Debug` shows it, with its spans.
    tree: String,
    printed: String,
    statements: usize,
    stripped: String,
    requirements: ptx_instr::check::Requirements,
    kernels: Vec<String>,
}

fn describe(layout: &KernelLayout<'_, Inst>, instructions: usize) -> String {
    let KernelLayout { kernel, parameters, shared_bytes, has_dynamic_shared, .. } = layout;
    format!("{} {parameters:?} {shared_bytes:?} {has_dynamic_shared} {instructions}", kernel.name)
}

fn answers_of_tree(module: &Module) -> Answers {
    let mut stripped = module.clone();
    stripped.strip_debug();
    let in_functions: usize = module.functions().map(|function| function.statements().count()).sum();
    Answers {
        tree: format!("{module:?}"),
        printed: module.to_ptx(),
        statements: module.items.len() + in_functions,
        stripped: stripped.to_ptx(),
        requirements: module.requirements(),
        kernels: module.kernel_layouts().iter().map(|it| describe(it, it.kernel.instructions().count())).collect(),
    }
}

fn answers_by_item(module: &LazyModule<Inst>) -> Answers {
    let mut printed = String::new();
    let survey = module.survey(|kernel| kernel.instructions().count()).unwrap();
    Answers {
        tree: format!("{:?}", module.to_module().unwrap()),
        statements: module.round_trip(|piece| printed.push_str(piece)).unwrap(),
        printed,
        stripped: module.to_ptx_with(Item::strip_debug).unwrap(),
        requirements: survey.requirements,
        kernels: survey.kernels.iter().map(|(layout, count)| describe(layout, *count)).collect(),
    }
}

/// The first faults of the parser and the checker, and how many more there are.
fn all_faults(bytes: &[u8]) -> (Vec<Diagnostic>, usize) {
    let (module, syntax_faults) = ptx_instr::parse_lenient(bytes);
    let has_lost_item = module.items.is_empty() || module.items.iter().any(|item| matches!(item, Item::Invalid(_)));
    let other_faults = if has_lost_item { Default::default() } else { module.check() };
    let omitted = syntax_faults.omitted() + other_faults.omitted();
    let mut faults: Vec<_> = syntax_faults.into_iter().chain(other_faults).collect();
    faults.sort_by_key(|fault| fault.span().range().start);
    let beyond = faults.split_off(faults.len().min(MAX_DIAGNOSTICS));
    (faults, omitted + beyond.len())
}

fn assert_refused(module: &LazyModule<Inst>, error: &PtxParseError) {
    assert_eq!(&module.check_syntax(), error.diagnostics());
    assert_eq!(module.to_module().as_ref(), Err(error));
    assert_eq!(module.format().as_ref(), Err(error));
    assert_eq!(module.to_ptx_with(|_| true).as_ref(), Err(error));
    assert_eq!(module.survey(|_| ()).as_ref(), Err(error));
    assert_eq!(module.round_trip(|_| {}), Err(RoundTripError::Source(error.clone())));
}

/// Compares on the caller's thread and in each pool. Gives whether the text parses, and its number of faults.
fn assert_alike(bytes: &[u8], pools: &[ThreadPool]) -> (bool, usize) {
    let text = String::from_utf8_lossy(bytes);
    let parsed = ptx_instr::parse(bytes);
    let items: Result<Vec<_>, _> = ptx_instr::parse_items(bytes).collect();
    assert_eq!(items.as_ref(), parsed.as_ref().map(|module| &module.items), "{text}");
    let expected = parsed.as_ref().map(answers_of_tree);
    let formatted = ptx_instr::format(bytes);
    let (faults, omitted) = all_faults(bytes);
    let compare = |module: LazyModule<Inst>| {
        let found = module.check_with(Options::default());
        assert_eq!((&found[..], found.omitted()), (&faults[..], omitted), "{text}");
        match &expected {
            Ok(expected) => assert_eq!((&answers_by_item(&module), &module.format()), (expected, &formatted), "{text}"),
            Err(error) => assert_refused(&module, error),
        }
    };
    compare(ptx_instr::parse_lazy(bytes));
    for pool in pools {
        pool.install(|| compare(ptx_instr::parse_lazy(bytes).parallel()));
    }
    (parsed.is_ok(), faults.len() + omitted)
}

fn pools<const N: usize>(threads: [usize; N]) -> [ThreadPool; N] {
    threads.map(|count| ThreadPoolBuilder::new().num_threads(count).build().unwrap())
}

#[test]
fn generated_modules_give_the_same_on_any_number_of_threads() {
    let pools = pools([2, 5]);
    let count = if std::env::var_os("PTX_EXHAUSTIVE").is_some() { 3000 } else { 120 };
    let mut rng = fastrand::Rng::with_seed(13);
    let outcomes: Vec<_> = (0..count).map(|_| assert_alike(generate::module(&mut rng).as_bytes(), &pools)).collect();
    let parsing = outcomes.iter().filter(|(parses, _)| *parses).count();
    assert!(parsing > count / 4 && parsing < count * 9 / 10, "{parsing} of {count} parse");
    assert!(outcomes.iter().any(|(parses, faults)| *parses && *faults > MAX_DIAGNOSTICS));
}

#[test]
fn conformance_modules_and_odd_files_give_the_same() {
    let pools = pools([3]);
    for file in fixtures::files(&fixtures::path("conformance/modules"), "ptx") {
        assert_alike(&std::fs::read(file).unwrap(), &[]);
    }
    let sample = crate::SAMPLE;
    for text in
        ["", "// none", "\x7FELF", "#include <x>", sample, &sample.replace('\n', "\r"), &format!("{sample}\0\n")]
    {
        assert_alike(text.as_bytes(), &pools);
    }
    assert_alike(b".version 9.0 .target sm_90 .entry k() { ret; // caf\xE9 }\n}", &pools);
}

/// A long section starts before the functions above it, and its errors must not use up the limit for theirs.
#[test]
fn a_long_section_keeps_its_place() {
    let pools = pools([1, 2]);
    let function = crate::kernel(".reg .b32 x; add.u32 x, x, y;");
    for (line, parses) in [(".b8 1\n", true), (".b8 300\n", true), (".b8 1,\n", false)] {
        let text = format!("{function}\n.section .debug_info {{\n{}}}\n", line.repeat(2 * MAX_DIAGNOSTICS));
        assert_eq!(assert_alike(text.as_bytes(), &pools).0, parses);
    }
}

#[test]
fn one_function_is_parsed_without_the_others() {
    let text = ".func wanted(); .entry other() { no such thing; /* } */ } .func wanted() { ret; } .global .u32 g;";
    let module = ptx_instr::parse_lazy(text);
    let wanted = module.function("wanted").unwrap().unwrap();
    assert_eq!(&text[wanted.span.range()], ".func wanted() { ret; }");
    assert_eq!(wanted.instructions().count(), 1);
    assert_eq!(module.function("absent"), Ok(None));
    assert_eq!(module.function("other").unwrap_err(), ptx_instr::parse(text).unwrap_err());
    let outline = module.outline().unwrap();
    assert_eq!((outline.items.len(), outline.instructions().count()), (4, 0));
}

#[test]
fn the_iterator_gives_the_items_before_a_fault_and_then_all_faults() {
    let mut items =
        ptx_instr::parse_items(".version 9.0 .entry a() { bad; } .entry b() { ret; } .entry c() { worse; }");
    assert!(matches!(items.next(), Some(Ok(Item::Version(_)))));
    assert_eq!(items.next().unwrap().unwrap_err().diagnostics().len(), 2);
    assert!(items.next().is_none());
}

#[test]
fn no_thread_is_used_unasked() {
    let threads = ptx_instr::parse_lazy(".entry k() { ret; }".repeat(500)).map(|_| std::thread::current().id());
    assert_eq!(threads.unwrap(), [std::thread::current().id(); 500]);
}

#[test]
fn a_target_in_a_body_holds_for_mnemonics_that_came_before() {
    let body = ".reg .u32 r; .reg .pred p; elect.sync r|p, -1;";
    let text = format!(".version 9.0 .target sm_90 .entry a() {{ {body} .target sm_80 }} .entry b() {{ {body} }}");
    assert_eq!(assert_alike(text.as_bytes(), &[]), (true, 1));
}
