//! Loads read-only global data from an address that the whole warp shares.

builtin_ptx_instr! {
    // The manual prints this line twice, without and with `.vec`. ptxas takes `ld`'s `{.unified}`.
    ldu{.ss}{.vec}.type  d, [a]{.unified};

    .ss   = { .global };
    .vec  = { .v2, .v4 };
    .type = { .b8, .b16, .b32, .b64, .b128,
              .u8, .u16, .u32, .u64,
              .s8, .s16, .s32, .s64,
                         .f32, .f64 };

    #![operands(d: out [.type+ | _; .vec] if .vec; d: out .type+ | [.type+; 1])]
    #![operands(a: wide load(_, (.vec - sinks(d)) * bits(.type) / 8))]
    #![effects(none)]
    #![computes(d = [a])]
    #![requires(2.0, sm_20)]
    #![requires(8.3, sm_70 if .b128)]
    #![rule(.vec * bits(.type) <= 128, "`ldu` loads at most 128 bits; use a shorter vector")]
}
