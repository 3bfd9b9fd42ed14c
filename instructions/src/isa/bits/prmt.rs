//! Builds a word from any four of the eight bytes of two others.

builtin_ptx_instr! {
    Plain: prmt.b32{.mode}  d, a, b, c;

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };

    #![operands(d: out .b32; a, b, c: .b32)]
    #![effects(none)]
    #![requires(2.0, sm_20)]
}
