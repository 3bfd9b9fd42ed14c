//! What rustdoc shows of each built-in form: its example and its aliases.

use std::fs;
use std::path::Path;

use ptx_instr::{Inst, InstructionSet};
use ptx_instr_notation::example::{MAX_ALIASES, aliases, example};
use ptx_instr_notation::{Compiled, compile_texts};
use ptx_instr_tests::{fixtures, ptxas};

/// Each block of the built-in instructions, as the macro reads it.
fn builtin_blocks() -> Vec<Compiled> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../instructions/src/isa");
    let sources: Vec<_> = fixtures::files(&folder, "rs").iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let mut blocks = Vec::new();
    for source in &sources {
        if let Some((_, rest)) = source.split_once("ptx_instr! {") {
            blocks.push(rest.split_once("\n}\n").expect("the end of the block").0);
        }
    }
    compile_texts(&blocks)
}

/// The name of each built-in form, with its example.
fn examples() -> Vec<(String, String)> {
    let mut examples = Vec::new();
    for block in builtin_blocks() {
        let Some(instruction) = &block.instruction else { continue };
        for (index, form) in instruction.forms.iter().enumerate() {
            let example = example(&instruction.forms, index);
            examples.push((form.syntax.name.into(), example.map_or("none".into(), |example| example.to_string())));
        }
    }
    assert_eq!(examples.len(), Inst::forms().len());
    examples
}

fn fault(form: &str, text: &str) -> Option<String> {
    let module = match ptx_instr::parse(text) {
        Ok(module) => module,
        Err(error) => return Some(error.first().message().into()),
    };
    let forms: Vec<_> = module.instructions().map(|instruction| instruction.form().name()).collect();
    if forms != [form] {
        return Some(format!("it is read as {forms:?}"));
    }
    module.check().iter().next().map(|diagnostic| diagnostic.message().into())
}

#[test]
fn every_form_has_an_example_of_its_own_that_the_checker_accepts() {
    let mut wrong = Vec::new();
    for (form, text) in examples() {
        wrong.extend(fault(&form, &text).map(|fault| format!("{form}: {fault}\n{text}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_assembles_every_example() {
    let mut wrong = Vec::new();
    for (form, text) in examples() {
        let target = ptx_instr::parse(text.as_str()).ok().and_then(|module| module.target());
        if let Err(refusal) = ptxas::assemble(&text, target) {
            wrong.push(format!("{form}: {refusal:?}\n{text}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_mnemonic_finds_its_forms() {
    let mut index = Vec::new();
    for block in builtin_blocks() {
        let Some(instruction) = &block.instruction else { continue };
        for form in &instruction.forms {
            let aliases = aliases(form.syntax);
            assert!((1..=MAX_ALIASES).contains(&aliases.len()), "{} has {}", form.syntax.name, aliases.len());
            index.push((form.syntax.name, aliases));
        }
    }
    let find = |mnemonic: &str| -> Vec<_> {
        index.iter().filter(|(_, aliases)| aliases.contains(mnemonic)).map(|(form, _)| *form).collect()
    };
    assert_eq!(find("add.s32"), ["AddInt"]);
    assert_eq!(find("add.cc.s32"), ["AddInt"]);
    assert_eq!(find("min.s32"), ["MinInt"]);
    assert_eq!(find("fma.rn.f32"), ["FmaF32"]);
    assert_eq!(find("mul.wide.u32"), ["MulInt"]);
    assert_eq!(find("mul.wide.u64"), [""; 0]);
    assert_eq!(find("ld.volatile"), ["LdVolatile"]);
    assert!(find("ld.global.f32").contains(&"LdWeak"));
    assert_eq!(find("vmin4"), ["Vadd4Merge", "Vadd4Accumulate"]);
    assert_eq!(find("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"), ["MmaF16M16n8k8"]);
    assert!(find("mma.sp").contains(&"MmaSpInt8"));
}
