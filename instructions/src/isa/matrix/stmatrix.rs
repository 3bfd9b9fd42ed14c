//! Stores one or more small matrices from the registers of a warp into shared memory.

builtin_ptx_instr! {
    // The manual has one line for these two, but each shape has its own type, and `.m16n8` must be transposed.
    B16: stmatrix.sync.aligned.m8n8.num{.trans}{.ss}.b16 [p], r;
    B8:  stmatrix.sync.aligned.m16n8.num.trans{.ss}.b8   [p], r;

    // ptxas also lets `.x8` and up through, but not the registers that they would store.
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};

    #![requires(7.8, sm_90)]
    #![operands(p: store(_, 16); r: [reg .b32 | imm .f32; .num])]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; rows(8 * .num))]

    for B8 { #[requires(8.6, sm_100f | sm_110f | sm_120f)] }
}
