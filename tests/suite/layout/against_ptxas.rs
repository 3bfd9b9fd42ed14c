//! `kernel_layouts` against `cuobjdump -elf` and `ptxas -v`. `PTX_SEED` picks other generated modules.

use fastrand::Rng;
use ptx_instr::Module;
use ptx_instr_tests::cubin::{Cubin, TARGETS, seeds};
use ptx_instr_tests::fixtures;

use super::{OFFSETS, SHARED, generate, module, shared_module};

/// The module's target. ptxas 13 generates code only from sm_75 on, and knows sm_101 by its later name.
fn target_of(module: &Module) -> String {
    module.target().filter(|it| it.number >= 75).map_or("sm_75".into(), |it| it.to_string().replace("101", "110"))
}

#[track_caller]
fn assemble(text: &str, flags: &[&str]) -> (Module, Cubin) {
    let module = ptx_instr::parse(text).unwrap();
    let cubin = Cubin::assemble(text, &target_of(&module), flags).unwrap_or_else(|said| panic!("{text}\n{said}"));
    (module, cubin)
}

/// Asserts that all offsets and sizes are equal, and gives their number.
fn compare_parameters(module: &Module, cubin: &Cubin, label: &str) -> usize {
    let theirs = cubin.parameters();
    let mut count = 0;
    for layout in module.kernel_layouts() {
        let ours: Vec<_> = layout.parameters.iter().filter(|it| it.size > 0).map(|it| (it.offset, it.size)).collect();
        assert_eq!(ours, theirs[&*layout.kernel.name], "{label}: {}", layout.kernel);
        count += ours.len();
    }
    count
}

/// Our shared memory and that of ptxas, for each kernel.
fn shared_pairs(module: &Module, cubin: &Cubin) -> Vec<(u64, u64)> {
    let theirs = cubin.shared_bytes();
    module.kernel_layouts().iter().map(|it| (it.shared_bytes.unwrap(), theirs[&*it.kernel.name])).collect()
}

#[test]
#[ignore = "needs ptxas and cuobjdump"]
fn the_listed_values_are_those_of_ptxas() {
    for (target, list, _) in OFFSETS {
        let (module, cubin) = assemble(&module(target, &format!(".entry k({list}) {{ ret; }}")), &["-O0"]);
        assert!(compare_parameters(&module, &cubin, target) > 0);
    }
    for (target, items, expected) in SHARED {
        let (module, cubin) = assemble(&shared_module(target, items), &[]);
        let theirs: Vec<_> = shared_pairs(&module, &cubin).into_iter().map(|(_, theirs)| theirs).collect();
        assert_eq!(theirs, *expected, "{target}: {items}");
    }
}

#[test]
#[ignore = "needs ptxas and cuobjdump"]
fn generated_offsets_are_equal_on_every_target() {
    let mut count = 0;
    for (seed, target) in seeds(2 * TARGETS.len() as u64).zip(TARGETS.iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        // The optimiser can take seconds for each long list.
        let (flags, kernels): (&[_], _) = match seed % 5 {
            0 if seed % 3 == 0 => (&[], 1),
            0..3 => (&["-O0"], 12),
            _ => (&["-O0", "-c"], 12),
        };
        let (module, cubin) = assemble(&module(target, &generate::parameter_lists(&mut rng, kernels)), flags);
        count += compare_parameters(&module, &cubin, &format!("seed {seed}, {target} {flags:?}"));
    }
    println!("{count} parameters are equal");
}

#[test]
#[ignore = "needs ptxas"]
fn generated_shared_memory_is_equal_on_every_target() {
    let mut count = 0;
    for (seed, target) in seeds(6 * TARGETS.len() as u64).zip(TARGETS.iter().cycle()) {
        let text = module(target, &generate::shared_memory(&mut Rng::with_seed(seed)));
        let (module, cubin) = assemble(&text, if seed % 3 == 0 { &[] } else { &["-O0"] });
        for (kernel, (ours, theirs)) in module.kernels().zip(shared_pairs(&module, &cubin)) {
            assert_eq!(ours, theirs, "seed {seed}, {}:\n{text}", kernel.name);
            count += 1;
        }
    }
    println!("{count} kernels are equal");
}

#[test]
#[ignore = "needs ptxas"]
fn generated_shared_memory_for_a_debugger_is_never_too_low() {
    let (mut count, mut equal) = (0, 0);
    for (seed, target) in seeds(3 * TARGETS.len() as u64).zip(TARGETS.iter().cycle()) {
        let text = module(&format!("{target}, debug"), &generate::shared_memory(&mut Rng::with_seed(seed)));
        let (module, cubin) = assemble(&text, &[]);
        for (kernel, (ours, theirs)) in module.kernels().zip(shared_pairs(&module, &cubin)) {
            assert!(ours >= theirs, "seed {seed}, {}: {ours} is below {theirs}:\n{text}", kernel.name);
            count += 1;
            equal += usize::from(ours == theirs);
        }
    }
    println!("{equal} of {count} kernels for a debugger are equal");
}

#[test]
#[ignore = "needs ptxas, cuobjdump and the corpus"]
fn offsets_are_those_in_the_cubins_of_the_corpus() {
    let mut count = 0;
    for path in fixtures::files(&fixtures::shared("corpus"), "ptx") {
        let mut module = ptx_instr::parse(std::fs::read(&path).unwrap()).unwrap();
        // Only the headers matter here, and without bodies ptxas is quick.
        module.strip_debug();
        module.functions_mut().flat_map(|function| &mut function.body).for_each(|body| body.statements.clear());
        let assemble = |flags| Cubin::assemble(module.to_bytes(), &target_of(&module), flags);
        if let Ok(cubin) = assemble(&["-O0", "-c"]).or_else(|_| assemble(&["-O0"])) {
            count += compare_parameters(&module, &cubin, &path.to_string_lossy());
        }
    }
    println!("{count} parameters of the corpus are equal");
    assert!(count > 3000, "{count}");
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn shared_memory_in_the_corpus_is_never_too_low() {
    const MAX_FILE_BYTES: usize = 60_000;
    let (mut count, mut equal) = (0, 0);
    for path in fixtures::files(&fixtures::shared("corpus"), "ptx") {
        let text = std::fs::read(&path).unwrap();
        if text.len() > MAX_FILE_BYTES || !String::from_utf8_lossy(&text).contains(".shared ") {
            continue;
        }
        let module = ptx_instr::parse(&text[..]).unwrap();
        // Some files are only parts of a program.
        let Ok(cubin) = Cubin::assemble(&text, &target_of(&module), &["-O0"]) else { continue };
        for (kernel, (ours, theirs)) in module.kernels().zip(shared_pairs(&module, &cubin)) {
            assert!(ours >= theirs, "{}, {}: {ours} is below {theirs}", path.display(), kernel.name);
            count += 1;
            equal += usize::from(ours == theirs);
        }
    }
    println!("{equal} of {count} kernels of the corpus are equal");
    assert!(count > 50, "{count}");
}
