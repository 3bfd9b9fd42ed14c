ptx_instr::ptx_instr! {
    foo{ftz}.f32 d, a;
}

fn main() {}
