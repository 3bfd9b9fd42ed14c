//! Reads a register of another lane of the warp, without waiting for that lane.

builtin_ptx_instr! {
    Plain: shfl.mode.b32  d[|p], a, b, c;

    .mode = { .up, .down, .bfly, .idx };

    #![boxed]
    #![operands(d: out .b32; p: out .pred | _; a, b, c: .b32)]
    #![effects(convergent)]
    #![requires(3.0, sm_30)]
    #![rule(sm_70 => version < 6.4, "`.sync` and a member mask are required on sm_70 and later, from PTX ISA 6.4 on")]
}
