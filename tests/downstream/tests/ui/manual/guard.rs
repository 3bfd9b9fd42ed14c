ptx_instr::ptx_instr! {
@{!}p    instruction;
}

fn main() {}
