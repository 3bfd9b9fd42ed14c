ptx_instr::ptx_instr! {
    Atomic operation on .f16 values, with a result
    atom.add.f16 d, [a], b;
}

fn main() {}
