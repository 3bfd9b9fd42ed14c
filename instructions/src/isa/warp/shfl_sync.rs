//! Waits for the lanes of a mask, then reads a register of one of them.

builtin_ptx_instr! {
    Plain: shfl.sync.mode.b32  d[|p], a, b, c, membermask;

    .mode = { .up, .down, .bfly, .idx };

    #![boxed]
    #![operands(d: out .b32; p: out .pred | _; a, b, c: .b32; membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![requires(6.0, sm_30)]
}
