//! What instructions do: their effects, the memory that they touch, and the roles of their operands.

mod built_in;
mod memory;
mod pasted;
mod roles;

use ptx_instr::view::Control;
use ptx_instr::{Instruction, InstructionSet};

#[track_caller]
fn instruction(text: &str) -> Instruction {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Its control, unless it goes on with the next statement, and the flags that are set.
fn effects_of<I: InstructionSet>(instruction: &Instruction<I>) -> String {
    let effects = instruction.effects();
    let control = format!("{:?}", effects.control);
    let all = [
        (effects.control != Control::Next, control.as_str()),
        (effects.has_side_effect, "stays"),
        (effects.synchronizes, "synchronizes"),
        (effects.is_convergent, "convergent"),
        (effects.reads_carry, "reads_carry"),
        (effects.writes_carry, "writes_carry"),
        (effects.is_asynchronous, "asynchronous"),
        (effects.is_volatile, "volatile"),
    ];
    let set: Vec<_> = all.into_iter().filter(|(is_set, _)| *is_set).map(|(_, word)| word).collect();
    set.join(" ")
}

/// Each access as `Load Space(Global) 4 at a`, or with `through` for a descriptor or handle.
fn accesses_of<I: InstructionSet>(instruction: &Instruction<I>) -> Vec<String> {
    let mut described = Vec::new();
    for access in instruction.memory_accesses() {
        let bytes = access.bytes.map_or("?".into(), |bytes| bytes.to_string());
        let way = if access.is_indirect { "through" } else { "at" };
        described.push(format!("{:?} {:?} {bytes} {way} {}", access.kind, access.memory, access.address.name));
    }
    described
}
