//! Stores a warp's fragments of the result of `wmma.mma`.

builtin_ptx_instr! {
    // `.aligned` came with PTX 6.3, and only this form is older.
    Plain:   wmma.store.d.sync{.aligned}.layout.shape{.ss}.type [p], r {, stride};

           .layout = {.row, .col};
    Shape: .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
           .ss     = {.global, .shared{::cta}};
    Type:  .type   = {.f16, .f32, .s32};

    SubByte: wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};

    SubByteShape: .shape = {.m8n8k32, .m8n8k128};
    // The manual has only `.s32`; ptxas takes `.f32` too.
    SubByteType:  .type  = {.s32, .f32};

    Tf32:    wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};

    Tf32Shape: .shape = {.m16n16k8};
    F32Type:   .type  = {.f32};

    F64:     wmma.store.d.sync.aligned.layout.shape{.ss}.type [p], r {, stride};

    F64Shape: .shape = {.m8n8k4 };
    F64Type:  .type  = {.f64};

    #![name = WmmaStore]
    #![operands(p: store(_, _); r: [.f16x2; 4] if .f16; r: [reg .type | imm .type; m * n / 32]; stride: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]
    #![requires(7.8 if .shared::cta)]

    for Plain {
        #[requires(6.0, sm_70)]
        #[requires(6.1 if !.m16n16k16)]
        #[requires(6.3 if .aligned)]
        #[requires(6.3, sm_72 if .s32)]
        #[rule(version >= 6.3 => .aligned, "add `.aligned`, which is required from PTX 6.3 on")]
    }
    for SubByte { #[requires(6.3, sm_75)] }
    for Tf32, F64 { #[requires(7.0, sm_80)] }
}
