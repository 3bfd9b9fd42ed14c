//! Loads one or more small matrices from shared memory into the registers of a warp.

builtin_ptx_instr! {
    // The manual has one line for these two, but each shape has its own type, and `.m16n16` must be transposed.
    B16:         ldmatrix.sync.aligned.m8n8.num{.trans}{.ss}.b16              r, [p];
    B8:          ldmatrix.sync.aligned.m16n16.num.trans{.ss}.b8               r, [p];
    Unpack:      ldmatrix.sync.aligned.m8n16.num{.ss}.dst_fmt.src_fmt         r, [p];
    UnpackTrans: ldmatrix.sync.aligned.m16n16.num.trans{.ss}.dst_fmt.src_fmt  r, [p];
    SignExtend:  ldmatrix.sync.aligned.m8n16.num{.ss}.dtype.ctype             r, [p];

    // ptxas also lets `.x8` and up through, but not the registers that they would fill.
    .num     = {.x1, .x2, .x4};
    .ss      = {.shared{::cta}};
    .dst_fmt = { .b8x16 };
    .src_fmt = { .b6x16_p32, .b4x16_p64 };
    .dtype   = { .s8 };
    .ctype   = { .s4 };

    #![requires(6.5, sm_75)]
    #![requires(7.8 if .shared::cta)]
    #![requires(8.6, sm_100f | sm_110f | sm_120f if .m16n16 || .src_fmt)]
    #![rule(.m16n16 => !.x4)]
    #![operands(r: out [.b32 | _; 2 * .num] if .m16n16; r: out [.b32 | _; .num]; p: load(_, 16))]
    #![effects(synchronizes, convergent)]
    #![orders(aligned; rows(16 * .num) if .m16n16; rows(8 * .num) if !.m16n16)]

    for SignExtend { #[requires(9.4, sm_90a | sm_100f | sm_110f | sm_120f)] }
}
