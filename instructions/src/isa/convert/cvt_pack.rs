//! Saturates two integers to a narrower type and packs them into one register.

builtin_ptx_instr! {
    Halves: cvt.pack.sat.convertType.abType  d, a, b;

    HalfType: .convertType = { .u16, .s16 }
              .abType      = { .s32 }

    Narrow: cvt.pack.sat.convertType.abType.cType  d, a, b, c;

    NarrowType: .convertType = { .u2, .s2, .u4, .s4, .u8, .s8 }
                .cType       = { .b32 }

    #![operands(d: out .u32+; a, b: .abType+; c: .cType+)]
    #![effects(none)]
    #![requires(6.5, sm_72)]

    for Narrow { #[requires(sm_75 if {.u2, .s2, .u4, .s4})] }
}
