//! Pasted text at run time, and what holds for it in the macro too.

mod inheritance;
mod loading;
mod order;
mod vocabulary;

use ptx_instr::spec::Spec;
use ptx_instr::{InstructionSet, Module};

#[track_caller]
fn spec(blocks: &[&str]) -> Spec {
    Spec::load(blocks.iter().map(|text| ("block", *text))).unwrap()
}

/// A module with a register or two of each width, and `body` in its kernel.
fn host(header: &str, body: &str) -> String {
    let registers = ".reg .pred p; .reg .b16 h; .reg .b32 r, s; .reg .b64 a; .reg .f32 f;";
    format!("{header}\n.address_size 64\n.entry k()\n{{\n{registers}\n{body}\n}}\n")
}

/// The codes of the parser's faults and of the checker's.
fn codes<I: InstructionSet>(spec: &Spec, header: &str, body: &str) -> Vec<&'static str> {
    let text = host(header, body);
    let (module, unread) = Module::<I>::parse_lenient(spec.source(&text));
    assert_eq!(module.to_string(), text);
    unread.iter().chain(&module.check()).map(|fault| fault.code().as_str()).collect()
}

const SM_90: &str = ".version 9.0\n.target sm_90";
