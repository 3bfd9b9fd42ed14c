//! `redux.sync`.

crate::ptx_instr! {
    redux.sync.op.type dst, src, membermask;
    .op   = {.add, .min, .max}
    .type = {.u32, .s32}

    redux.sync.op.b32 dst, src, membermask;
    .op   = {.and, .or, .xor}

    redux.sync.op{.abs.}{.NaN}.f32 dst, src, membermask;
    .op   = { .min, .max }
}
