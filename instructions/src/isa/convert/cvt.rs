//! Converts one, two or four numbers to another type, with rounding and saturation.

builtin_ptx_instr! {
    // The manual's `{.irnd}` is required here: without it, this line is `Scalar`.
    Integral:              cvt.irnd{.ftz}{.sat}.dtype.atype           d, a;

    // This includes the manual's lines from `.f32` to `.f16` and `.bf16`. Beyond those, ptxas takes `.pzo` with every
    // rounding, and with `.ftz`.
    Scalar:                cvt{.frnd}{.ftz}{.sat}{.relu}{.satfinite}{.pzo}.dtype.atype  d, a;

    F16x2FromF32:          cvt.frnd2{.relu}{.satfinite}{.pzo}.f16x2.f32     d, a, b;
    F16x2Stochastic:       cvt.rs{.relu}{.satfinite}.f16x2.f32              d, a, b, rbits;
    Bf16x2FromF32:         cvt.frnd2{.relu}{.satfinite}{.pzo}.bf16x2.f32    d, a, b;
    Bf16x2Stochastic:      cvt.rs{.relu}{.satfinite}.bf16x2.f32             d, a, b, rbits;

    Tf32Rna:               cvt.rna{.satfinite}.tf32.f32                                       d, a;
    Tf32FromF32:           cvt.frnd2{.satfinite}{.relu}{.pzo}.tf32.f32                        d, a;

    F8x2FromF32:           cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.f32  d, a, b{, scale-factor};

    // The manual misprints `.fp16x2type` as `.fp16x2`.
    F8x2FromHalf:          cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f8x2type.fp16x2type
                               d, a{, scale-factor};

    F16x2FromF8x2:         cvt.rn{.relu}.f16x2.f8x2type                                       d, a;
    Bf16x2FromF8x2:        cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f8x2type      d, a{, scale-factor};
    F8x4Stochastic:        cvt.rs{.relu}.satfinite.f8x4type.f32                               d, {a, b, e, f}, rbits;

    F4x2FromF32:           cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.f32  d, a, b{, scale-factor};
    F4x2FromHalf:          cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f4x2type.fp16x2type
                               d, a{, scale-factor};
    F16x2FromF4x2:         cvt.rn{.relu}.f16x2.f4x2type                                       d, a;
    Bf16x2FromF4x2:        cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f4x2type      d, a{, scale-factor};
    F4x4Stochastic:        cvt.rs{.relu}.satfinite.f4x4type.f32                               d, {a, b, e, f}, rbits;

    F6x2FromF32:           cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.f32  d, a, b{, scale-factor};
    F6x2FromHalf:          cvt.frnd2.satfinite{.relu}{.pzo}{.scaled::n1::ue8m0}.f6x2type.fp16x2type
                               d, a{, scale-factor};
    F16x2FromF6x2:         cvt.rn{.relu}.f16x2.f6x2type                                   d, a;
    Bf16x2FromF6x2:        cvt.rn{.relu}{.satfinite}{.scaled::n2::ue8m0}.bf16x2.f6x2type  d, a{, scale-factor};
    F6x4Stochastic:        cvt.rs{.relu}.satfinite.f6x4type.f32                           d, {a, b, e, f}, rbits;

    Ue8m0x2FromF32:        cvt.frnd3{.satfinite}.ue8m0x2.f32                              d, a, b;
    Ue8m0x2FromBf16x2:     cvt.frnd3{.satfinite}.ue8m0x2.bf16x2                           d, a;
    Bf16x2FromUe8m0x2:     cvt.rn.bf16x2.ue8m0x2                                          d, a;

    S2f6x2FromF32:         cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.f32      d, a, b{, scale-factor};
    S2f6x2FromBf16x2:      cvt.frnd2.satfinite{.relu}{.scaled::n2::ue8m0}.s2f6x2.bf16x2   d, a{, scale-factor};
    Bf16x2FromS2f6x2:      cvt.rn{.satfinite}{.relu}{.scaled::n2::ue8m0}.bf16x2.s2f6x2    d, a{, scale-factor};

    Ue5m3x2FromF32:        cvt.frnd4{.satfinite}.ue5m3x2.f32                              d, a, b;
    Ue5m3x2FromF32Scaled:  cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.f32            d, a, b, scale-factor;
    Ue5m3x2FromHalf:       cvt.frnd4{.satfinite}.ue5m3x2.fp16x2type                       d, a;
    Ue5m3x2FromHalfScaled: cvt.frnd2{.satfinite}.scaled::n1::ue8m0.ue5m3x2.fp16x2type     d, a, scale-factor;
    F16x2FromUe5m3x2:      cvt.rn.f16x2.ue5m3x2                                           d, a;
    Bf16x2FromUe5m3x2:     cvt.rn{.satfinite}{.scaled::n2::ue8m0}.bf16x2.ue5m3x2          d, a{, scale-factor};

            .irnd       = { .rni, .rzi, .rmi, .rpi };
            .frnd       = { .rn,  .rz,  .rm,  .rp  };
    RnRz:   .frnd2      = { .rn,  .rz };
    RzRp:   .frnd3      = { .rz,  .rp };
    RnRzRp: .frnd4      = { .rn,  .rz, .rp };
    Type:   .dtype      = .atype = { .u8,   .u16, .u32, .u64,
                                     .s8,   .s16, .s32, .s64,
                                     .bf16, .f16, .f32, .f64 };
            .f8x2type   = { .e4m3x2, .e5m2x2 };
            .f4x2type   = { .e2m1x2 };
            .f6x2type   = { .e2m3x2, .e3m2x2 };
            .f4x4type   = { .e2m1x4 };
            .f8x4type   = { .e4m3x4, .e5m2x4 };
            .f6x4type   = { .e2m3x4, .e3m2x4 };
            .fp16x2type = { .f16x2, .bf16x2 };

    #![operands(scale-factor: reg .b8 if .scaled::n1::ue8m0; scale-factor: reg .b16; rbits: .b32)]
    #![rule(!imm(rbits), "the random bits must be in a register")]
    #![operands(d: out .dtype if .bf16; d: out .dtype+)]
    #![operands(a: .atype if .bf16; a: .atype+ if float(.dtype) || float(.atype); a: .atype+ | special)]
    #![operands(a, b, e, f: .f32)]
    #![effects(none)]
    #![present(scale-factor if {.scaled::n1::ue8m0, .scaled::n2::ue8m0})]
    #![requires(1.4 if .ftz)]
    #![requires(7.0, sm_80 if {.relu, .bf16, .bf16x2, .f16x2, .tf32})]
    #![requires(8.7, sm_100a | sm_103a | sm_107a if .rs)]
    #![requires(9.4, sm_107f if {.pzo, .scaled::n1::ue8m0, .ue5m3x2})]
    #![requires(7.8, sm_89 if .f8x2type)]
    #![requires(8.1 if .f8x2type && !sm_90)]
    #![requires(8.6, sm_100f | sm_110f | sm_120f if {.f4x2type, .f6x2type, .ue8m0x2})]
    #![requires(9.4, sm_107f if .rz && {.f8x2type, .f4x2type, .f6x2type, .s2f6x2})]
    #![requires(9.1, sm_100a | sm_103a | sm_107a | sm_110a | sm_120a | sm_121a if .s2f6x2)]
    #![rule(.ftz => .f32)]
    #![rule(.sat => !.bf16)]

    for Integral {
        #[requires(7.8, sm_90 if .bf16)]
        #[rule(float(.atype),
               "an integer source takes no integer rounding; remove it, or use `.rn` for a float result")]
        #[rule(float(.dtype) => .dtype == .atype, "between floats of different types, round with `.rn` and its kin")]
    }
    for Scalar {
        #[computes(d = a if !float(.dtype) && !float(.atype) && !.sat)]
        #[requires(1.5 if .ftz && .dtype == .f64)]
        #[requires(7.1 if .atype == .bf16)]
        #[requires(7.8, sm_90 if .bf16 && !.f32 || .atype == .bf16 && .ftz)]
        #[requires(8.1, sm_70 if .satfinite)]
        #[rule({.relu, .satfinite, .pzo} => {.f16, .bf16} && .atype == .f32 && !.sat,
               "`.relu`, `.satfinite` and `.pzo` are for conversions from `.f32` to `.f16` or `.bf16`, without `.sat`")]
        #[rule({.relu, .satfinite} => !{.rm, .rp, .ftz}, "`.relu` and `.satfinite` exclude `.rm`, `.rp` and `.ftz`")]
        #[rule(.pzo && .ftz => .bf16)]
        #[rule(float(.atype) => float(.dtype), "a conversion to an integer needs `.rni`, `.rzi`, `.rmi` or `.rpi`")]
        #[rule(float(.dtype) && (!float(.atype) || bits(.dtype) < bits(.atype)) => .frnd,
               "this conversion can lose precision; add `.rn`, `.rz`, `.rm` or `.rp`")]
        #[rule(.frnd => float(.dtype) && .dtype != .atype
                        && (!float(.atype) || bits(.dtype) < bits(.atype) || .bf16),
               "this conversion does not round; remove the rounding modifier")]
        #[rule(.sat && !float(.dtype) && !float(.atype) =>
                   bits(.dtype) < bits(.atype)
                   || signed(.atype) && !signed(.dtype)
                   || signed(.dtype) && !signed(.atype) && bits(.dtype) == bits(.atype),
               "the destination type holds every value of the source; remove `.sat`")]
    }
    for F16x2FromF32 {
        #[operands(d: out .f16x2+; a, b: .f32+)]
        #[requires(8.1 if .satfinite)]
    }
    for F16x2Stochastic { #[operands(d: out .f16x2+; a, b: .f32+)] }
    for Bf16x2FromF32 {
        #[operands(d: out .bf16x2)]
        #[requires(8.1 if .satfinite)]
    }
    for Bf16x2Stochastic { #[operands(d: out .bf16x2)] }
    for Tf32Rna {
        #[operands(d: out .tf32)]
        #[requires(8.1 if .satfinite)]
    }
    for Tf32FromF32 {
        #[operands(d: out .tf32)]
        #[requires(7.8, sm_90)]
        #[requires(8.6, sm_100 if .satfinite)]
    }
    for F8x2FromF32 { #[operands(d: out .f8x2type)] }
    for F8x2FromHalf {
        #[operands(d: out .f8x2type; a: reg .b32 if .scaled::n1::ue8m0 && .bf16x2; a: .fp16x2type)]
        #[requires(9.1, sm_100f | sm_110f | sm_120f if .bf16x2)]
    }
    for F16x2FromF8x2 { #[operands(d: out .f16x2; a: reg .f8x2type)] }
    for Bf16x2FromF8x2 {
        #[operands(d: out .bf16x2; a: .f8x2type)]
        #[requires(9.2, sm_100f | sm_110f | sm_120f)]
    }
    for F8x4Stochastic {
        #[boxed]
        #[operands(d: out .f8x4type)]
    }
    for F4x2FromF32 { #[operands(d: out .f4x2type)] }
    for F4x2FromHalf {
        #[operands(d: out .f4x2type; a: reg .b32 if .bf16x2; a: .f16x2)]
        #[requires(9.1)]
    }
    for F16x2FromF4x2 { #[operands(d: out .f16x2; a: reg .f4x2type)] }
    for Bf16x2FromF4x2 {
        #[operands(d: out .bf16x2; a: reg .f4x2type)]
        #[requires(9.2)]
    }
    for F4x4Stochastic {
        #[boxed]
        #[operands(d: out .f4x4type)]
    }
    for F6x2FromF32 { #[operands(d: out .f6x2type)] }
    for F6x2FromHalf {
        #[operands(d: out .f6x2type; a: reg .b32 if .scaled::n1::ue8m0 && .bf16x2; a: .fp16x2type)]
        #[requires(9.1)]
    }
    for F16x2FromF6x2 { #[operands(d: out .f16x2; a: reg .f6x2type)] }
    for Bf16x2FromF6x2 {
        #[operands(d: out .bf16x2; a: .f6x2type)]
        #[requires(9.2)]
    }
    for F6x4Stochastic {
        #[boxed]
        #[operands(d: out .f6x4type)]
    }
    for Ue8m0x2FromF32 { #[operands(d: out .ue8m0x2)] }
    for Ue8m0x2FromBf16x2 { #[operands(d: out .ue8m0x2; a: .bf16x2)] }
    for Bf16x2FromUe8m0x2 { #[operands(d: out .bf16x2; a: .ue8m0x2)] }
    for S2f6x2FromF32 { #[operands(d: out .b16)] }
    for S2f6x2FromBf16x2 { #[operands(d: out .b16; a: .bf16x2)] }
    for Bf16x2FromS2f6x2 { #[operands(d: out .bf16x2; a: reg .s2f6x2)] }
    for Ue5m3x2FromF32, Ue5m3x2FromF32Scaled { #[operands(d: out .ue5m3x2)] }
    for Ue5m3x2FromHalf { #[operands(d: out .ue5m3x2; a: .fp16x2type)] }
    for Ue5m3x2FromHalfScaled { #[operands(d: out .ue5m3x2; a: reg .b32 if .bf16x2; a: .f16x2)] }
    for F16x2FromUe5m3x2 { #[operands(d: out .f16x2; a: reg .ue5m3x2)] }
    for Bf16x2FromUe5m3x2 { #[operands(d: out .bf16x2; a: .ue5m3x2)] }
}
