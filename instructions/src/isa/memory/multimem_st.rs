//! Stores a value to every copy behind a multimem address.

builtin_ptx_instr! {
    // The manual has `{.stsem}{.scope}`; ptxas wants both or neither.
    Int:       multimem.st{.stsem.scope}{.ss}.type                  [a], b;
    IntWeak:   multimem.st.weak{.ss}.type                           [a], b;

             .ss    = { .global }
             .stsem = { .relaxed, .release }
             .scope = { .cta, .cluster, .gpu, .sys }
    IntType: .type  = { .b32, .b64,  .u32, .u64, .s32, .s64 }

    Float:     multimem.st{.stsem.scope}{.ss}{.vec}.type                           [a], b;
    FloatWeak: multimem.st.weak{.ss}{.vec}.type                                    [a], b;

               .vec  = { .v2, .v4, .v8 }
    FloatType: .type = { .f16, .f16x2, .bf16, .bf16x2, .f32, .f64, .e5m2, .e5m2x2, .e5m2x4, .e4m3, .e4m3x2, .e4m3x4 }

    #![operands(a: store; b: .type)]
    #![effects(synchronizes if .release)]
    #![orders(strong)]
    #![requires(8.1, sm_90)]

    for Float, FloatWeak {
        #[operands(b: [.b32; .vec] if .vec && {.e5m2x4, .e4m3x4}; b: .b32 | [.b32; 1] if {.e5m2x4, .e4m3x4})]
        #[operands(b: [.type; .vec] if .vec; b: .type | [.type; 1])]
        #[use(multimem_float_types)]
    }
}
