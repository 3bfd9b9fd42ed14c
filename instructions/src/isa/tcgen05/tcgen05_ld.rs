//! `tcgen05.ld`.

crate::ptx_instr! {
    tcgen05.ld.sync.aligned.shape1.num{.pack}.b32    r, [taddr];

    tcgen05.ld.sync.aligned.shape2.num{.pack}.b32    r, [taddr], immHalfSplitoff;

    .shape1 = { .16x64b, .16x128b, .16x256b, .32x32b }
    .shape2 = { .16x32bx2 }
    .num    = { .x1, .x2, .x4, .x8, .x16, .x32, .x64, .x128 }
    .pack   = { .pack::16b }

    tcgen05.ld.red.sync.aligned.shape3.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr];

    tcgen05.ld.red.sync.aligned.shape4.num.redOp{.abs}{.NaN}.f32 r, redval, [taddr], immHalfSplitoff;

    tcgen05.ld.red.sync.aligned.shape3.num.redOp.type r, redval, [taddr];

    tcgen05.ld.red.sync.aligned.shape4.num.redOp.type r, redval, [taddr], immHalfSplitoff;

    .shape3 = { .32x32b   }
    .shape4 = { .16x32bx2 }
    .redOp  = { .min, .max }
    .type   = { .u32, .s32 }

    tcgen05.ld.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}.type.idxsize mdata, cdata, [taddr];

    tcgen05.ld.red.spcompress.sync.aligned.shape.num.rowop.spfactor{.abs}{.NaN}.type.idxsize mdata, cdata, redval, [taddr];

    .shape    = { .32x32b }
    .rowop    = { .min, .max }
    .type     = { .f32 }
    .idxsize  = { .b2 }
    .spfactor = { .sp::2:4 }
    .num      = { .x4, .x8, .x16, .x32, .x64, .x128 }
}
