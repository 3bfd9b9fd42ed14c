//! Finds the highest bit of an integer that is not a sign bit.

builtin_ptx_instr! {
    Plain: bfind{.shiftamt}.type  d, a;

    .type = { .u32, .u64,
              .s32, .s64 };

    #![operands(d: out .u32; a: .type)]
    #![effects(none)]
    #![computes(
        let position = width(max(a, !a)) - 1;
        d = select(position < 0, -1, bits(.type) - 1 - position) if .shiftamt;
        d = position
    )]
    #![requires(2.0, sm_20)]
}
