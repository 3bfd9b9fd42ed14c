//! Starts a store from the registers of a warp into tensor memory.

builtin_ptx_instr! {
    Plain: tcgen05.st.sync.aligned.shape1.num{.unpack}.b32    [taddr], r;
    Split: tcgen05.st.sync.aligned.shape2.num{.unpack}.b32    [taddr], immHalfSplitoff, r;

    Shape:      .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    SplitShape: .shape2 = { .16x32bx2 }
                .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
                .unpack = { .unpack::16b }

    #![requires(8.6, sm_100f | sm_110f)]
    #![operands(taddr: store(tmem, _); r: [reg .b32 | imm .f32; .num]; immHalfSplitoff: imm)]
    #![registers(needs len(r) + 18)]
    #![effects(synchronizes, convergent, asynchronous)]
    #![orders(aligned; joins("tcgen05.wait::st"))]

    for Plain {
        #[rule(.16x128b => !.x128)]
        #[rule(.16x256b => !{.x64, .x128})]
        #[operands(r: [reg .b32 | imm .f32; 2 * .num] if .16x128b; r: [reg .b32 | imm .f32; 4 * .num] if .16x256b)]
    }
}
