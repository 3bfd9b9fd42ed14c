//! Records the address and size of each global access: `cargo run --example trace_accesses FILE`.

use ptx_instr::{Module, ScalarType, StateSpace, edit::EditError, view::OperandRef};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: trace_accesses FILE")?;
    let mut module = ptx_instr::parse(std::fs::read(path)?)?;
    instrument(&mut module)?;
    print!("{module}");
    Ok(())
}

/// Each kernel gets a last parameter, a buffer of `u64` pairs: the count and the capacity, then addresses and sizes.
pub fn instrument(module: &mut Module) -> Result<(), EditError> {
    module.edit(|module, editor| {
        // Device functions find the buffer here, so launch one kernel at a time.
        let log = editor.declare_in_module(".global .u64 trace_log;");
        for function in module.functions().filter(|function| function.body.is_some()) {
            let at = editor.declare_register(function, ScalarType::U64);
            if function.is_kernel() {
                let buffer = editor.add_parameter(function, ".param .u64 trace_buffer");
                editor
                    .insert_at_start(function, format!("ld.param.u64 {at}, [{buffer}]; st.global.u64 [{log}], {at};"));
            }
            for instruction in function.instructions() {
                for access in instruction.memory_accesses().filter(|it| it.space() == Some(StateSpace::Global)) {
                    // A texture or a tensor has coordinates, and no address. A size that is in a register is recorded as 0.
                    let OperandRef::Address(address) = access.address.value else { continue };
                    let (address, bytes) = (address.to_operand(), access.bytes.unwrap_or(0));
                    let probe = format!(
                        "mov.u64 {at}, {address};
                         .reg .u64 %log, %index, %capacity; .reg .pred %fits;
                         ld.global.u64 %log, [{log}];
                         atom.add.u64 %index, [%log], 1;
                         ld.u64 %capacity, [%log+8];
                         setp.lt.u64 %fits, %index, %capacity;
                         mad.lo.u64 %log, %index, 16, %log;
                         @%fits st.v2.u64 [%log+16], {{{at}, {bytes}}};"
                    );
                    editor.probe_before(instruction, probe);
                }
            }
        }
    })
}
