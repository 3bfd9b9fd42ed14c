//! Records the address and size of each access to global memory: `cargo run --example trace_accesses FILE`.

use std::collections::HashMap;

use ptx_instr::edit::EditError;
use ptx_instr::view::{Memory, OperandRef};
use ptx_instr::{Module, ScalarType, StateSpace, Statement};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: trace_accesses FILE")?;
    let mut module = ptx_instr::parse(std::fs::read(path)?)?;
    if module.address_size() != 64 {
        Err("the module must have `.address_size 64`")?;
    }
    instrument(&mut module)?;
    print!("{module}");
    Ok(())
}

/// Each kernel gets a last parameter, a buffer of `u64` pairs: the count and the capacity, then addresses and sizes.
pub fn instrument(module: &mut Module) -> Result<(), EditError> {
    module.edit(|module, editor| {
        // Device functions find the buffer here, so launch one kernel at a time.
        let log = editor.declare_in_module(".global .u64 trace_log;");
        let mut registers = HashMap::new();
        for function in module.functions().filter(|function| function.body.is_some()) {
            let [at, buffer, index, capacity] = [ScalarType::U64; 4].map(|ty| editor.declare_register(function, ty));
            let record = editor.declare_register(function, ScalarType::Pred);
            if function.is_kernel() {
                let parameter = editor.add_parameter(function, ".param .u64 trace_buffer");
                let publish = format!("ld.param.u64 {at}, [{parameter}]; st.global.u64 [{log}], {at};");
                editor.insert_at_start(function, publish);
            }
            registers.insert(&function.name, [at, buffer, index, capacity, record]);
        }
        module.walk(|statement, scope| {
            let (Statement::Instruction(instruction), Some(function)) = (statement, scope.function()) else { return };
            let [at, buffer, index, capacity, record] = &registers[&function.name];
            // A texture or a tensor is reached through a handle, and has no address to record.
            for access in instruction.memory_accesses().filter(|access| !access.is_indirect) {
                let OperandRef::Address(address) = access.address.value else { continue };
                let variable = address.base().and_then(|name| scope.resolve(name)).filter(|it| !it.is_register());
                let space = access.space().or(variable.and_then(|it| Some(it.storage()?.space)));
                let test = match (space, access.memory) {
                    (Some(StateSpace::Global), _) => format!("mov.pred {record}, 1;"),
                    // Only the GPU can tell where a generic address points. `nvcc -G` writes hardly any other kind.
                    (None, Memory::Generic) => {
                        format!("isspacep.global {record}, {at}; @{record} cvta.to.global.u64 {at}, {at};")
                    }
                    _ => continue,
                };
                // A size that is in a register is recorded as 0.
                let (address, bytes) = (address.to_operand(), access.bytes.unwrap_or(0));
                let probe = format!(
                    "mov.u64 {at}, {address};
                     {test}
                     ld.global.u64 {buffer}, [{log}];
                     @{record} atom.add.u64 {index}, [{buffer}], 1;
                     ld.u64 {capacity}, [{buffer}+8];
                     setp.lt.and.u64 {record}, {index}, {capacity}, {record};
                     mad.lo.u64 {buffer}, {index}, 16, {buffer};
                     @{record} st.v2.u64 [{buffer}+16], {{{at}, {bytes}}};"
                );
                editor.probe_before(instruction, probe);
            }
        });
    })
}
