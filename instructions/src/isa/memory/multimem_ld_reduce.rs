//! Loads from every copy behind a multimem address and reduces the values to one.

builtin_ptx_instr! {
    // The manual has `{.ldsem}{.scope}`; ptxas wants both or neither.
    Int:       multimem.ld_reduce{.ldsem.scope}{.ss}.op.type        d, [a];
    IntWeak:   multimem.ld_reduce.weak{.ss}.op.type                 d, [a];

             .ss    = { .global }
             .ldsem = { .relaxed, .acquire }
             .scope = { .cta, .cluster, .gpu, .sys }
    IntOp:   .op    = { .min, .max, .add, .and, .or, .xor }
    IntType: .type  = { .b32, .b64,  .u32, .u64, .s32, .s64 }

    Float:     multimem.ld_reduce{.ldsem.scope}{.ss}.op{.acc_prec}{.vec}.type      d, [a];
    FloatWeak: multimem.ld_reduce.weak{.ss}.op{.acc_prec}{.vec}.type               d, [a];

    FloatOp:   .op       = { .min, .max, .add }
               .acc_prec = { .acc::f32, .acc::f16 }
               .vec      = { .v2, .v4, .v8 }
    FloatType: .type     = { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64, .e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2,
                             .e4m3x4 }

    #![operands(d: out .type; a: load)]
    #![effects(side_effect, volatile if .ldsem; synchronizes if .acquire)]
    #![orders(strong)]
    #![requires(8.1, sm_90)]
    #![use(multimem_integer_types)]

    for Float, FloatWeak {
        #[operands(d: out [.b32; .vec] if .vec && {.e5m2x4, .e4m3x4}; d: out .b32 | [.b32; 1] if {.e5m2x4, .e4m3x4})]
        #[operands(d: out [.type; .vec] if .vec; d: out .type | [.type; 1])]
        #[requires(8.2 if .acc::f32)]
        #[use(multimem_float_types)]
        #[rule({.f32, .f64, .acc_prec} => .add)]
        #[rule(.acc::f32 => {.f16, .f16x2, .bf16, .bf16x2})]
        #[rule(.acc::f16 => {.e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4})]
    }
}
