//! Applies a reduction to every copy behind a multimem address.

builtin_ptx_instr! {
    // The manual has `{.redsem}{.scope}`; ptxas wants both or neither.
    Int:   multimem.red{.redsem.scope}{.ss}.op.type             [a], b;
    Float: multimem.red{.redsem.scope}{.ss}.redop{.vec}.redtype [a], b;

               .ss      = { .global }
               .redsem  = { .relaxed, .release }
               .scope   = { .cta, .cluster, .gpu, .sys }
    IntOp:     .op      = { .min, .max, .add, .and, .or, .xor }
    IntType:   .type    = { .b32, .b64,  .u32, .u64, .s32, .s64 }
    // The manual has only `.add`.
    FloatOp:   .redop   = { .add, .min, .max }
               .vec     = { .v2, .v4, .v8 }
    FloatType: .redtype = { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64 }

    #![operands(a: atomic)]
    #![effects(synchronizes if .release)]
    #![orders(strong)]
    #![requires(8.1, sm_90)]

    for Int {
        #[operands(b: .type)]
        #[use(multimem_integer_types)]
    }
    for Float {
        #[operands(b: [.redtype; .vec] if .vec; b: .redtype | [.redtype; 1])]
        #[rule(.vec * bits(.redtype) >= 32 && .vec * bits(.redtype) <= 128,
               "the value must have 32, 64 or 128 bits; use a packed type such as `.f16x2`, or a vector such as `.v2`")]
        #[rule(.f64 => !.vec)]
        #[rule({.min, .max} => .vec && !.f32, "`.min` and `.max` need a vector of half-precision values")]
    }
}
