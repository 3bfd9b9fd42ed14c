//! Adds an opcode of one's own, and lowers it to plain PTX: `cargo run --example custom_instruction`.

use ptx_instr::isa::mul::MulF32;
use ptx_instr::{Inst, InstructionSet, Module, PtxParseError};

mod square {
    ptx_instr::ptx_instr! {
        square{.ftz}.f32  d, a;
    }
}

ptx_instr::instruction_set! {
    enum Dialect {
        Builtin(Inst),
        Square(square::Square),
    }
}

fn main() -> Result<(), PtxParseError> {
    print!("{}", lower(".entry k()\n{\n    .reg .f32 x, y;\n    square.ftz.f32 y, x; // stays\n    ret;\n}\n")?);
    Ok(())
}

/// Turns each `square` into a `mul`.
pub fn lower(text: &str) -> Result<String, PtxParseError> {
    let mut module: Module<Dialect> = text.parse()?;
    for instruction in module.instructions_mut() {
        if let Some(square) = instruction.op.downcast_ref::<square::SquareF32>() {
            let mut product = MulF32::new(square.d.clone(), square.a.clone(), square.a.clone());
            product.ftz = square.ftz;
            instruction.op = Inst::from(product).into();
        }
    }
    Ok(module.to_string())
}
