//! Multiplies a byte, half-word or word of each of two registers, and adds a third register.

builtin_ptx_instr! {
    Plain:   vmad.dtype.atype.btype{.sat}{.scale}     d, {-}a{.asel}, {-}b{.bsel}, {-}c;

    // The manual has no minus here; ptxas takes two that cancel.
    PlusOne: vmad.dtype.atype.btype.po{.sat}{.scale}  d, {-}a{.asel}, {-}b{.bsel}, c;

    Type:     .dtype = .atype = .btype = { .u32, .s32 };
    Selector: .asel  = .bsel  = { .b0, .b1, .b2, .b3, .h0, .h1 };
              .scale = { .shr7, .shr15 };

    #![boxed]
    #![operands(d: out .u32; a, b, c: .u32)]
    #![effects(none)]
    #![requires(2.0, sm_20)]

    for Plain {
        #[rule(negate_c => (negate_a && negate_b) || (!negate_a && !negate_b), "negate the product or `c`, not both")]
    }
    for PlusOne {
        #[rule((negate_a && negate_b) || (!negate_a && !negate_b), "`.po` cannot be combined with a negated product")]
    }
}
