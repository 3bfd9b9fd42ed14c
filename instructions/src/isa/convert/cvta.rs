//! `cvta`.

crate::ptx_instr! {
    cvta.space.size  p, a;
    cvta.space.size  p, var;
    cvta.space.size  p, var+imm;

    cvta.to.space.size  p, a;

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };
}
