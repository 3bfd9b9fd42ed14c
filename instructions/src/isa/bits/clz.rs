//! Counts the leading zero bits of a value.

builtin_ptx_instr! {
    clz.type  d, a;

    .type = { .b32, .b64 };

    #![operands(d: out .u32; a: .type)]
    #![effects(none)]
    #![computes(d = bits(.type) - width(a))]
    #![requires(2.0, sm_20)]
}
