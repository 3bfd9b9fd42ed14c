//! Starts a load from tensor memory into the registers of a warp, which may also reduce or compress the data.

builtin_ptx_instr! {
    Plain:         tcgen05.ld.sync.aligned.shape1.num{.pack}.b32    r, [taddr];
    Split:         tcgen05.ld.sync.aligned.shape2.num{.pack}.b32    r, [taddr], immHalfSplitoff;

    Shape:      .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    SplitShape: .shape2 = { .16x32bx2 }
    Num:        .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
                .pack   = { .pack::16b }

    RedF32:        tcgen05.ld.red.sync.aligned.shape3.num.redOp{.abs}{.NaN}.f32  r, redval, [taddr];
    RedF32Split:   tcgen05.ld.red.sync.aligned.shape4.num.redOp{.abs}{.NaN}.f32  r, redval, [taddr], immHalfSplitoff;
    RedInt:        tcgen05.ld.red.sync.aligned.shape3.num.redOp.type             r, redval, [taddr];
    RedIntSplit:   tcgen05.ld.red.sync.aligned.shape4.num.redOp.type             r, redval, [taddr], immHalfSplitoff;

    RedShape: .shape3 = { .32x32b   }
              .shape4 = { .16x32bx2 }
    // A reduction needs two columns; the manual says so only in its prose.
    RedNum:   .num    = { .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    RedOp:    .redOp  = { .min, .max }
    IntType:  .type   = { .u32, .s32 }

    Spcompress:    tcgen05.ld.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}.type.idxsize mdata, cdata, [taddr];
    RedSpcompress: tcgen05.ld.red.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}{.NaN}.type.idxsize
                       mdata, cdata, redval, [taddr];

                    .shape    = { .32x32b }
                    .rowop    = { .min, .max }
    SpcompressType: .type     = { .f32 }
                    .idxsize  = { .b2 }
                    .spfactor = { .sp::2:4 }
    SpcompressNum:  .num      = { .x4, .x8, .x16, .x32, .x64, .x128 }

    #![boxed]
    #![head(.ld .red .spcompress)]
    #![requires(8.6, sm_100f | sm_110f)]
    #![requires(8.8, sm_103f | sm_110f if .red)]
    #![requires(9.4, sm_107a if .spcompress)]
    #![operands(r: out [.b32; .num]; redval: out .b32 | [.b32; 1]; taddr: load(tmem, _); immHalfSplitoff: imm)]
    #![operands(mdata: out [.b32; (.num + 31) / 32]; cdata: out [.b32; .num / 2])]
    #![registers(needs len(r) + 18)]
    #![effects(synchronizes, convergent, asynchronous)]
    #![orders(aligned; joins("tcgen05.wait::ld"))]

    for Plain {
        #[rule(.16x128b => !.x128)]
        #[rule(.16x256b => !{.x64, .x128})]
        #[operands(r: out [.b32; 2 * .num] if .16x128b; r: out [.b32; 4 * .num] if .16x256b)]
    }
}
