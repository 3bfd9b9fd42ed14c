//! Parameter offsets and shared memory.

use std::collections::BTreeMap;

use ptx_instr::Module;
use ptx_instr_tests::{fixtures, ptxas};

fn parameters(target: &str) -> String {
    let list = ".param .u8 a, .param .u64 .ptr .global .align 256 b, .param .u8 c, .param .texref t, .param .align 1 .u32 d, .param .u16 .align 16 e, \
        .param .align 64 .b8 f[128], .param .f16 g[3], .param .align 128 .b8 h[1], .param .b128 i";
    format!(".version 9.0\n.target {target}\n.address_size 64\n.visible .entry k({list}) {{ ret; }}")
}

#[test]
fn a_pointers_alignment_is_not_the_parameters_and_a_large_one_depends_on_the_target() {
    let offsets = |target| {
        ptx_instr::parse(parameters(target)).unwrap().kernel_layouts()[0]
            .parameters
            .iter()
            .map(|it| it.offset)
            .collect::<Vec<_>>()
    };
    assert_eq!(offsets("sm_100"), [0, 8, 16, 20, 20, 24, 64, 192, 256, 272]);
    assert_eq!(offsets("sm_90"), [0, 8, 16, 20, 20, 24, 48, 176, 240, 256]);
}

#[test]
fn shared_memory_counts_through_calls() {
    let text = "
        .shared .u8 flag; .shared .align 16 .b8 unused[4096]; .extern .shared .b8 dynamic[];
        .func leaf() { .shared .f64 sums[4]; .reg .b64 p; mov.u64 p, sums; call leaf; }
        .func middle() { call leaf; st.shared.u8 [flag], 1; }
        .entry both() { call middle; call leaf; }
        .entry other() { st.shared.u8 [dynamic], 1; }
        .entry huge() { .shared .u64 a[0xFFFFFFFFFFFFFFF][9]; st.shared.u8 [a], 1; }";
    let module = ptx_instr::parse(text).unwrap();
    let shared: Vec<_> = module.kernel_layouts().iter().map(|it| (it.shared_bytes, it.has_dynamic_shared)).collect();
    assert_eq!(shared, [(Some(40), false), (Some(0), true), (None, false)]);
}

fn number(bytes: &[u8], at: usize, width: usize) -> usize {
    bytes[at..at + width].iter().rev().fold(0, |value, byte| value << 8 | usize::from(*byte))
}

/// The offset and size of each parameter, by kernel, from the `.nv.info.*` sections of a 64-bit ELF file.
fn parameters_in(cubin: &[u8]) -> BTreeMap<String, Vec<(u64, u64)>> {
    const SIZED_RECORD: u8 = 4;
    const PARAMETER: u8 = 0x17;
    const LARGE_PARAMETER: u8 = 0x45;
    let header = |index: usize| &cubin[number(cubin, 0x28, 8) + index * number(cubin, 0x3A, 2)..];
    let content = |index: usize| &cubin[number(header(index), 24, 8)..][..number(header(index), 32, 8)];
    let mut kernels = BTreeMap::new();
    for index in 0..number(cubin, 0x3C, 2) {
        let name =
            content(number(cubin, 0x3E, 2))[number(header(index), 0, 4)..].split(|byte| *byte == 0).next().unwrap();
        let Some(kernel) = name.strip_prefix(b".nv.info.") else { continue };
        let (mut records, mut places) = (content(index), Vec::new());
        while let [format, attribute, ..] = *records {
            if format == SIZED_RECORD && matches!(attribute, PARAMETER | LARGE_PARAMETER) {
                let size = if attribute == PARAMETER { number(records, 12, 4) >> 18 } else { number(records, 12, 2) };
                places.push((number(records, 10, 2) as u64, size as u64));
            }
            records = &records[4 + if format == SIZED_RECORD { number(records, 2, 2) } else { 0 }..];
        }
        places.retain(|(_, size)| *size > 0);
        places.sort();
        kernels.insert(String::from_utf8_lossy(kernel).into(), places);
    }
    kernels
}

/// How many parameters were compared.
fn compare(mut module: Module, label: &str) -> usize {
    // Only the headers matter here, and without bodies ptxas is quick.
    module.strip_debug();
    module.functions_mut().flat_map(|function| &mut function.body).for_each(|body| body.statements.clear());
    let Ok(cubin) = ptxas::assemble(module.to_bytes(), module.target()) else { return 0 };
    let theirs = parameters_in(&cubin);
    let compare_kernel = |layout: &ptx_instr::layout::KernelLayout<'_, _>| {
        let ours: Vec<_> = layout.parameters.iter().filter(|it| it.size > 0).map(|it| (it.offset, it.size)).collect();
        assert_eq!(ours, theirs[&*layout.kernel.name], "{label}: {}", layout.kernel.name);
        ours.len()
    };
    module.kernel_layouts().iter().map(compare_kernel).sum()
}

#[test]
#[ignore = "needs ptxas"]
fn offsets_are_those_of_ptxas_on_each_architecture() {
    for target in ["sm_75", "sm_80", "sm_89", "sm_90", "sm_100", "sm_103", "sm_110", "sm_120"] {
        assert_eq!(compare(ptx_instr::parse(parameters(target)).unwrap(), target), 9);
    }
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn offsets_are_those_in_the_cubins_of_the_corpus() {
    let files = fixtures::files(&fixtures::shared("corpus"), "ptx");
    let compared: usize = files
        .iter()
        .map(|it| compare(ptx_instr::parse(std::fs::read(it).unwrap()).unwrap(), &it.to_string_lossy()))
        .sum();
    println!("{compared} parameters");
    assert!(compared > 3000, "{compared}");
}
