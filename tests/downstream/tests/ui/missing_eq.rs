ptx_instr::ptx_instr! {
    foo.type d, a;
    .type { .u32, .s32 };
}

fn main() {}
