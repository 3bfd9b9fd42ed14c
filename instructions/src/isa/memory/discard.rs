//! Drops cached global memory without writing it back, which leaves its value undefined.

builtin_ptx_instr! {
    discard{.global}.level  [a], size;

    .level = { .L2 };

    #![operands(a: wide store(_, 128); size: imm(128))]
    #![effects(none)]
    #![requires(7.4, sm_80)]
}
