//! Copies a value or an address into a register, or packs or unpacks a vector.

builtin_ptx_instr! {
    // Also stands for the manual's lines with a special register, a variable or a function, and for its page on
    // packing, which adds `.b128`: text alone cannot tell these sources, or a vector register, from a scalar one.
    Scalar: mov.type  d, a;

    .type = { .pred,
              .b16, .b32, .b64, .b128,
              .u16, .u32, .u64,
              .s16, .s32, .s64,
                    .f32, .f64 };

    // The manual shows vector moves only in its examples. ptxas also takes a scalar source.
    Vector: mov.vec.type  d, a;

                 .vec  = { .v2, .v4 };
    ElementType: .type = { .b16, .b32, .b64,
                           .u16, .u32, .u64,
                           .s16, .s32, .s64,
                                 .f32, .f64 };

    #![effects(none)]
    #![computes(d = a)]

    for Scalar {
        #[operands(
            d: out .b16 | [.b16; 1] | [.b8 | _; 2] if .b16;
            d: out .b32 | [.b32; 1] | [.b16 | _; 2] | [.b8 | _; 4] if .b32;
            d: out .b64 | [.b64; 1] | [.b32 | _; 2] | [.b16 | _; 4] if .b64;
            d: out .b128 | [.b128; 1] | [.b64 | _; 2] | [.b32 | _; 4] if .b128;
            d: out .type;
            a: .b16 | special | symbol | [.b16; 1] | [.b8; 2] | [imm; 4] if .b16;
            a: .b32 | special | symbol | [.b32; 1] | [.b16; 2] | [.b8; 4] if .b32;
            a: .b64 | special | symbol | [.b64; 1] | [.b32 | symbol; 2] | [.b16; 4] if .b64;
            a: .b128 | symbol | [.b128; 1] | [.b64 | symbol; 2] | [.b32 | symbol; 4] if .b128;
            a: .type if float(.type);
            a: .type | special | symbol
        )]
        #[requires(8.3, sm_70 if .b128)]
        #[rule(vector(d) => !vector(a), "to copy a vector, add `.v2` or `.v4` and name the type of its elements")]
    }
    for Vector {
        #[operands(d: out [.type | _; .vec]; a: [.type | symbol; .vec] | .type | symbol)]
        #[rule(.vec * bits(.type) <= 128, "a vector holds at most 128 bits; use `.v2`")]
    }
}
