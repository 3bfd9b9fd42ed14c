//! The examples of the `ptx-instr` crate.

#![allow(dead_code, reason = "each example has a `main` of its own")]

#[path = "../../library/examples/count_accesses.rs"]
mod count_accesses;
#[path = "../../library/examples/custom_instruction.rs"]
mod custom_instruction;
#[path = "../../library/examples/generate_kernel.rs"]
mod generate_kernel;
#[path = "../../library/examples/interpreter.rs"]
mod interpreter;
#[path = "../../library/examples/link_and_inline.rs"]
mod link_and_inline;
#[path = "../../library/examples/list_loops.rs"]
mod list_loops;
#[path = "../../library/examples/parameter_layout.rs"]
mod parameter_layout;
#[path = "../../library/examples/rename_register.rs"]
mod rename_register;
#[path = "../../library/examples/trace_accesses.rs"]
mod trace_accesses;

use ptx_instr_tests::{fixtures, ptxas};

use crate::{SAMPLE, kernel};

const SAXPY: &str = "_Z5saxpyifPKfPf";

#[test]
fn the_interpreter_runs_the_sample_kernels_in_300_lines() {
    interpreter::main().unwrap();
    assert!(include_str!("../../library/examples/interpreter.rs").lines().count() <= 300);
}

#[test]
fn the_generated_kernel_computes_its_result() {
    let (text, mut data) = (generate_kernel::power_kernel().unwrap().to_string(), [2.0, 4.0, 8.0]);
    interpreter::launch(&text, "power", [[1, 1], [2, 1]], &[0, 3], &mut data).unwrap();
    assert_eq!(data, [6.75, 13.5, 8.0]);
}

#[test]
#[ignore = "needs ptxas"]
fn the_generated_kernel_assembles() {
    let module = generate_kernel::power_kernel().unwrap();
    ptxas::assemble(module.to_string(), module.target()).unwrap();
}

#[test]
fn loops_are_listed_with_their_lines() {
    let inner = "inner: add.u32 x, x, 1; add.u32 x, x, 1; .loc 1 8 1\n @p bra inner;";
    let body = format!(
        ".reg .pred p; .reg .b32 x; .reg .b64 a; outer: mov.u32 x, 0; {inner} st.u32 [a], x; .loc 1 7 1\n bra outer;"
    );
    let mut text = Vec::new();
    list_loops::list(&ptx_instr::parse(kernel(&body) + ".file 1 \"k.cu\"").unwrap(), &mut text).unwrap();
    let expected = [
        "k: loop at k.cu:7, up to 3 live registers",
        "  6 instructions: 2 add, 2 bra, 1 mov, 1 st",
        "    k: loop at k.cu:8, up to 3 live registers",
        "      3 instructions: 2 add, 1 bra",
    ];
    assert_eq!(Vec::from_iter(String::from_utf8(text).unwrap().lines()), expected);
}

#[test]
fn parameters_are_laid_out() {
    let text = parameter_layout::describe(&ptx_instr::parse(SAMPLE).unwrap());
    assert!(
        text.starts_with(&format!("{SAXPY}\n     0 +4   .u32\n     4 +4   .f32\n     8 +8   .u64\n    16 +8   .u64\n")),
        "{text}"
    );
}

#[test]
fn each_global_access_gets_a_counter_under_its_guard() {
    let body = "  @p ld.global.u32 a, [b];\n  ld.shared.u32 a, [b];\n  { st.global.u32 [b], a; }";
    let mut module = ptx_instr::parse(kernel(body)).unwrap();
    count_accesses::instrument(&mut module).unwrap();
    let instructions: Vec<_> = module.instructions().map(ToString::to_string).collect();
    assert_eq!((instructions.len(), &*instructions[0]), (5, "@p red.global.add.u64 [accesses], 1;"));
    assert_eq!(instructions[3], "red.global.add.u64 [accesses+8], 1;");
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn instrumented_triton_and_cutlass_kernels_assemble() {
    for path in ["triton", "cutlass"]
        .iter()
        .flat_map(|it| fixtures::files(&fixtures::shared("corpus/generated").join(it), "ptx"))
    {
        let mut module = ptx_instr::parse(std::fs::read(&path).unwrap()).unwrap();
        let before = module.instructions().count();
        count_accesses::instrument(&mut module).unwrap();
        assert!(module.instructions().count() > before, "{}", path.display());
        ptxas::assemble(module.to_bytes(), module.target())
            .unwrap_or_else(|refusal| panic!("{}: {refusal:?}", path.display()));
    }
}

const ACCESSES: &str = ".reg .pred p; .reg .b32 a; .reg .b64 %log; .shared .b32 s[4];
@!p ld.global.u32 a, [%log+-8]; ld.shared.u32 a, [s]; { st.global.v2.u32 [%log], {a, a}; }
ld.u8 a, [%log+1]; ld.u32 a, [s];";

#[test]
fn each_global_access_is_traced_with_its_address_and_size() {
    let mut module = ptx_instr::parse(kernel(ACCESSES)).unwrap();
    trace_accesses::instrument(&mut module).unwrap();
    assert!(module.check().is_empty(), "{}", module.check());
    let found = |pattern: &str| module.find(&pattern.parse().unwrap()).map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(found("mov.u64"), ["%log+-8", "%log", "%log+1"].map(|it| format!("mov.u64 %edit, {it};")));
    assert_eq!(found("st.v2.u64"), [4, 8, 1].map(|it| format!("@%edit_4 st.v2.u64 [%edit_1+16], {{%edit, {it}}};")));
    // The address in a register is generic, and `s` is known to be shared.
    assert_eq!(found("isspacep"), ["isspacep.global %edit_4, %edit;"]);
    assert_eq!(found("bra"), ["@p bra $L__skip;"]);
    assert_eq!(module.kernel_layouts()[0].parameters.len(), 1);
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn traced_nvcc_and_triton_kernels_assemble() {
    let generated = fixtures::files(&fixtures::shared("corpus/generated"), "ptx");
    let mut texts = vec![kernel(ACCESSES).into_bytes(), SAMPLE.into()];
    for maker in ["nvcc-13.5", "triton"] {
        let made = generated.iter().filter(|path| path.parent().unwrap().ends_with(maker));
        let small = made.map(|path| std::fs::read(path).unwrap()).filter(|text| text.len() < 300_000);
        texts.extend(small.take(if std::env::var_os("PTX_EXHAUSTIVE").is_some() { usize::MAX } else { 2 }));
    }
    assert!(texts.len() >= 6);
    for text in texts {
        let mut module = ptx_instr::parse(text).unwrap();
        trace_accesses::instrument(&mut module).unwrap();
        ptxas::assemble(module.to_bytes(), module.target()).unwrap();
    }
}

#[test]
#[ignore = "needs ptxas and the corpus"]
fn the_generic_accesses_of_a_debug_build_are_traced() {
    let files = fixtures::files(&fixtures::shared("corpus/generated/nvcc-13.5"), "ptx");
    let texts = files.iter().map(|path| std::fs::read_to_string(path).unwrap());
    let text = texts.filter(|text| text.contains(", debug\n")).min_by_key(String::len).unwrap();
    let mut module = ptx_instr::parse(text).unwrap();
    trace_accesses::instrument(&mut module).unwrap();
    assert!(module.to_string().contains("isspacep.global %edit"));
    ptxas::assemble(module.to_bytes(), module.target()).unwrap();
}

#[test]
fn a_device_function_is_linked_and_inlined() {
    let twice = ".func (.reg .u32 y) twice(.reg .u32 x)";
    let program = kernel(".reg .u32 a; call (a), twice, (a);").replace(".entry", &format!(".extern {twice};\n.entry"));
    let library = format!(".version 8.0 .target sm_80 .address_size 64 .visible {twice} {{ add.u32 y, x, x; ret; }}");
    let module = link_and_inline::combine(program.as_bytes(), library.as_bytes(), "twice").unwrap();
    let body: Vec<_> = module.function("k").unwrap().instructions().map(ToString::to_string).collect();
    assert_eq!(body, ["mov.b32 x_1, a;", "add.u32 y_1, x_1, x_1;", "mov.b32 a, y_1;"]);
    assert!(module.check().is_empty() && module.function("twice").is_some());
}

#[test]
fn a_register_is_renamed_in_its_lines_alone() {
    let renamed = rename_register::rename(SAMPLE, SAXPY, "%r1", "%index").unwrap();
    let changed: Vec<_> =
        SAMPLE.lines().zip(renamed.lines()).filter(|(old, new)| old != new).map(|(_, new)| new).collect();
    assert!(changed.len() > 2 && changed.iter().all(|line| line.contains("%index")), "{changed:?}");
    assert!(ptx_instr::parse(renamed).unwrap().check().is_empty());
}

#[test]
fn a_custom_instruction_is_lowered() {
    assert_eq!(
        custom_instruction::lower(&kernel("square.ftz.f32 y, x; // z")).unwrap(),
        kernel("mul.ftz.f32 y, x, x; // z")
    );
}
