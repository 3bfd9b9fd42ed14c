ptx_instr::ptx_instr! {
    demo.rounding_mod.f32 d, a;
    .rounding_mode = { .rn, .rz };
}

fn main() {}
