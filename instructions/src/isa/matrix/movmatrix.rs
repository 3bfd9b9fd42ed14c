//! Transposes a matrix that is spread over the registers of a warp.

builtin_ptx_instr! {
    movmatrix.sync.aligned.shape.trans.type d, a;

    .shape  = {.m8n8};
    .type   = {.b16};

    #![requires(7.8, sm_75)]
    #![operands(d: out .b32; a: reg .b32 | imm .f32)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]
}
