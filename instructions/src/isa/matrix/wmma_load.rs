//! Loads a warp's fragments of the matrix A, B or C for `wmma.mma`.

builtin_ptx_instr! {
    // `.aligned` came with PTX 6.3, and only these three forms are older.
    A:     wmma.load.a.sync{.aligned}.layout.shape{.ss}.atype r, [p] {, stride};
    B:     wmma.load.b.sync{.aligned}.layout.shape{.ss}.btype r, [p] {, stride};
    C:     wmma.load.c.sync{.aligned}.layout.shape{.ss}.ctype r, [p] {, stride};

                     .layout = {.row, .col};
    Shape:           .shape  = {.m16n16k16, .m8n32k16, .m32n8k16};
                     .ss     = {.global, .shared{::cta}};
    InputType:       .atype  = {.f16, .s8, .u8};
                     .btype  = {.f16, .s8, .u8};
    AccumulatorType: .ctype  = {.f16, .f32, .s32};

    // The manual's third line here, for C, restates the form `C`.
    Bf16A: wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};
    Bf16B: wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};

    Bf16Type: .atype = {.bf16 };
              .btype = {.bf16 };

    Tf32A: wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};
    Tf32B: wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};
    Tf32C: wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};

    Tf32Shape: .shape = {.m16n16k8 };
    Tf32Type:  .atype = {.tf32 };
               .btype = {.tf32 };
    F32Type:   .ctype = {.f32 };

    F64A:  wmma.load.a.sync.aligned.layout.shape{.ss}.atype r, [p] {, stride};
    F64B:  wmma.load.b.sync.aligned.layout.shape{.ss}.btype r, [p] {, stride};
    F64C:  wmma.load.c.sync.aligned.layout.shape{.ss}.ctype r, [p] {, stride};

    F64Shape: .shape = {.m8n8k4 };
    F64Type:  .atype = {.f64 };
              .btype = {.f64 };
              .ctype = {.f64 };

    Int4A: wmma.load.a.sync.aligned.row.shape{.ss}.atype     r, [p] {, stride};
    Int4B: wmma.load.b.sync.aligned.col.shape{.ss}.btype     r, [p] {, stride};
    Int4C: wmma.load.c.sync.aligned.layout.shape{.ss}.ctype  r, [p] {, stride};

    Int4Shape:              .shape = {.m8n8k32};
    Int4Type:               .atype = {.s4, .u4};
                            .btype = {.s4, .u4};
    // The manual has only `.s32`, here and for `.m8n8k128`; ptxas takes `.f32` too.
    SubByteAccumulatorType: .ctype = {.s32, .f32};

    B1A:   wmma.load.a.sync.aligned.row.shape{.ss}.atype     r, [p] {, stride};
    B1B:   wmma.load.b.sync.aligned.col.shape{.ss}.btype     r, [p] {, stride};
    B1C:   wmma.load.c.sync.aligned.layout.shape{.ss}.ctype  r, [p] {, stride};

    B1Shape: .shape = {.m8n8k128};
    B1Type:  .atype = {.b1};
             .btype = {.b1};

    #![head(.load .a .b .c)]
    #![requires(6.0, sm_70)]
    #![requires(6.1 if {.m8n32k16, .m32n8k16})]
    #![requires(6.3 if .aligned)]
    #![requires(6.3, sm_72 if {.s8, .u8, .s32})]
    #![requires(6.3, sm_75 if {.m8n8k32, .m8n8k128})]
    #![requires(7.0, sm_80 if {.bf16, .m16n16k8, .f64})]
    #![requires(7.8 if .shared::cta)]
    #![operands(r: out [reg .ctype | _; m * n / 32]; p: load(_, _); stride: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(aligned)]

    for A { #[operands(r: out [.f16x2 | _; 8] if .f16; r: out [.s32 | _; m / 8])] }
    for B { #[operands(r: out [.f16x2 | _; 8] if .f16; r: out [.s32 | _; n / 8])] }
    for C { #[operands(r: out [.f16x2 | _; 4] if .f16)] }
    for A, B, C { #[rule(version >= 6.3 => .aligned, "add `.aligned`, which is required from PTX 6.3 on")] }
    for Bf16A { #[operands(r: out [.bf16x2 | _; m / 4])] }
    for Bf16B { #[operands(r: out [.bf16x2 | _; n / 4])] }
    for Tf32A, Tf32B, Tf32C { #[operands(r: out [.tf32 | _; 4] if .tf32)] }
    for F64A, F64B, F64C { #[operands(r: out [reg .f64; 1] if !.c)] }
    for Int4A, Int4B, Int4C, B1A, B1B, B1C { #[operands(r: out [.b32; 1] if !.c)] }
}
