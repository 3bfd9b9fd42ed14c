//! Counts the loads and stores that name `.global`, without the editor: `cargo run --example count_accesses FILE`.

use ptx_instr::view::AccessKind;
use ptx_instr::{Instruction, Item, Module, PtxParseError, StateSpace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: count_accesses FILE")?;
    let mut module = ptx_instr::parse(std::fs::read(path)?)?;
    instrument(&mut module)?;
    print!("{module}");
    Ok(())
}

/// Counts loads in `accesses[0]` and stores and atomics in `accesses[1]`.
pub fn instrument(module: &mut Module) -> Result<(), PtxParseError> {
    let first = module.items.iter().position(|item| matches!(item, Item::Function(_))).unwrap_or(module.items.len());
    module.items.insert(first, ".visible .global .u64 accesses[2];".parse()?);
    let count_load: Instruction = "red.global.add.u64 [accesses], 1;".parse()?;
    let count_store: Instruction = "red.global.add.u64 [accesses+8], 1;".parse()?;
    for function in module.functions_mut() {
        function.rewrite(|instruction, out| {
            for access in instruction.memory_accesses().filter(|it| it.space() == Some(StateSpace::Global)) {
                let mut counter = if access.kind == AccessKind::Load { &count_load } else { &count_store }.clone();
                counter.guard = instruction.guard.clone();
                out.push(counter.into());
            }
            out.push(instruction.into());
        });
    }
    Ok(())
}
