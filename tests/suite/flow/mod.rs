//! Blocks, dominators, loops, liveness, calls and source lines.

mod blocks;
mod calls;
mod generate;
mod generated;
mod liveness;
mod naive;
mod scale;
mod source_lines;

use ptx_instr::Module;

/// Faulty statements stay as text.
fn parse(items: &str) -> Module {
    ptx_instr::parse_lenient(format!(".version 9.0\n.target sm_90a\n.address_size 64\n{items}\n")).0
}

fn joined<T: ToString>(parts: impl IntoIterator<Item = T>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(" ")
}
