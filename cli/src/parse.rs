//! Turns text into trees for all commands, with the built-in instructions and those of `--spec`.

use std::borrow::Cow;

use ptx_instr::lazy::LazyModule;
use ptx_instr::spec::Spec;
use ptx_instr::view::Form;
use ptx_instr::{Inst, InstructionSet};

/// For a text smaller than this, starting threads takes about as long as they save.
pub const MIN_FOR_THREADS: usize = 128 << 10;

/// A module that is worked on item by item, and on all cores if it is large.
pub fn lazy_module(source: Vec<u8>, spec: &Spec) -> LazyModule<Inst> {
    let is_large = source.len() >= MIN_FOR_THREADS;
    let module = ptx_instr::parse_lazy(spec.source(source));
    if is_large { module.parallel() } else { module }
}

/// Gives up the tree of a command's only input, or what was made from it, without dropping it. That would take a fifth
/// as long as parsing, and the process is about to end.
pub fn leave_to_exit<T>(tree: T) {
    std::mem::forget(tree);
}

/// Decodes a file that is not PTX, and drops its byte-order mark. The file is UTF-8 unless that mark says UTF-16.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Every form that a statement can have.
pub fn forms(spec: &Spec) -> Vec<Form> {
    [Inst::forms(), spec.forms()].concat()
}

/// The [`forms`] that a mnemonic or a pattern can mean, and maybe others. It spares loading the tables of all opcodes.
pub fn forms_for(mnemonic: &str, spec: &Spec) -> Vec<Form> {
    let built_in = Inst::forms_starting_with(mnemonic.split('.').next().unwrap_or_default());
    if built_in.is_empty() { forms(spec) } else { [built_in, spec.forms()].concat() }
}
