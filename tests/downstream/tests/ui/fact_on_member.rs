ptx_instr::ptx_instr! {
    foo.type d, a;
    .type = { .u16, #[requires(9.0)] .u32 };
}

fn main() {}
