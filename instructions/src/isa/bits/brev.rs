//! Reverses the order of the bits of a value.

builtin_ptx_instr! {
    brev.type  d, a;

    .type = { .b32, .b64 };

    #![operands(d: out .type; a: .type)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
