ptx_instr::ptx_instr! {
{ instructionList }
}

fn main() {}
