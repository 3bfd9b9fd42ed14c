//! Counts the one-bits of a value.

builtin_ptx_instr! {
    popc.type  d, a;

    .type = { .b32, .b64 };

    #![operands(d: out .u32; a: .type)]
    #![effects(none)]
    #![computes(d = ones(a))]
    #![requires(2.0, sm_20)]
}
