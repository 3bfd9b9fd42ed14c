ptx_instr::ptx_instr! {
    #[operands(x: .f32)]
    foo.f32 d, a;
}

fn main() {}
