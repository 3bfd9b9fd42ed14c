//! Reduces a value across the lanes of a warp.

builtin_ptx_instr! {
    Int: redux.sync.op.type dst, src, membermask;

    IntOp: .op   = {.add, .min, .max}
           .type = {.u32, .s32}

    // Unlike `.b32` elsewhere, this takes no floating-point register.
    B32: redux.sync.op.b32 dst, src, membermask;

    BitOp: .op = {.and, .or, .xor}

    // The manual has a stray dot: `{.abs.}`.
    F32: redux.sync.op{.abs}{.NaN}.f32 dst, src, membermask;

    FloatOp: .op = { .min, .max }

    #![operands(dst: out .u32; src, membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(members(membermask))]
    #![requires(7.0, sm_80)]

    for F32 {
        #[requires(8.6, sm_100f)]
        #[operands(dst: out .f32; src: .f32)]
    }
}
