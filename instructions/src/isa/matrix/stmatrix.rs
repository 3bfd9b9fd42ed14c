//! Stores one or more small matrices from the registers of a warp into shared memory.

crate::ptx_instr! {
    #[requires(7.8, sm_90)]
    #[requires(8.6, sm_100f | sm_110f | sm_120f if .m16n8)]
    #[rule(.m8n8 => .b16)]
    #[rule(.m16n8 => .b8)]
    #[rule(.m16n8 => .trans)]
    #[operands(p: store(_, 16); r: [.b32; .num])]
    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;

    .shape  = {.m8n8, .m16n8};
    // ptxas also lets `.x8` and up through, but not the registers that they would store.
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};
}
