ptx_instr::ptx_instr! {
    foo{.rnd}.atype d, a;
    .atpye = { .f16, .bf16 };
}

fn main() {}
