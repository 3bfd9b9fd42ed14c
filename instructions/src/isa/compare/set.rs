//! Compares two values into a number that stands for true or false.

builtin_ptx_instr! {
    Plain:      set.CmpOp{.ftz}.dtype.stype         d, a, b;
    Bool:       set.CmpOp.BoolOp{.ftz}.dtype.stype  d, a, b, {!}c;

    CmpOp: .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                       equ, neu, ltu, leu, gtu, geu, num, nan };
           .BoolOp = { and, or, xor };
    Dtype: .dtype  = { .u32, .s32, .f32 };
    Stype: .stype  = { .b16, .b32, .b64,
                       .u16, .u32, .u64,
                       .s16, .s32, .s64,
                             .f32, .f64 };

    // These take the first `.CmpOp`: the manual omits `.lo`, `.ls`, `.hi` and `.hs` here, but ptxas takes them.
    ToF16:      set.CmpOp{.ftz}.f16.stype         d, a, b;
    BoolToF16:  set.CmpOp.BoolOp{.ftz}.f16.stype  d, a, b, {!}c;

    ToF16Stype: .stype = { .b16, .b32, .b64,
                           .u16, .u32, .u64,
                           .s16, .s32, .s64,
                           .f16, .f32, .f64};

    ToBf16:     set.CmpOp.bf16.stype              d, a, b;
    BoolToBf16: set.CmpOp.BoolOp.bf16.stype       d, a, b, {!}c;

    // The manual omits `.bf16`; ptxas takes it.
    ToBf16Stype: .stype = { .b16, .b32, .b64,
                            .u16, .u32, .u64,
                            .s16, .s32, .s64,
                            .f16, .bf16, .f32, .f64};

    F16:        set.CmpOp{.ftz}.dtype.f16           d, a, b;
    BoolF16:    set.CmpOp.BoolOp{.ftz}.dtype.f16    d, a, b, {!}c;
    Bf16:       set.CmpOp.dtype.bf16                d, a, b;
    BoolBf16:   set.CmpOp.BoolOp.dtype.bf16         d, a, b, {!}c;

    HalfDtype:  .dtype = { .u16, .s16, .u32, .s32}
    FloatCmpOp: .CmpOp = { eq, ne, lt, le, gt, ge,
                           equ, neu, ltu, leu, gtu, geu, num, nan };

    F16x2:      set.CmpOp{.ftz}.dtype.f16x2         d, a, b;
    BoolF16x2:  set.CmpOp.BoolOp{.ftz}.dtype.f16x2  d, a, b, {!}c;

    F16x2Dtype: .dtype = { .f16x2, .u32, .s32}

    Bf16x2:     set.CmpOp.dtype.bf16x2              d, a, b;
    BoolBf16x2: set.CmpOp.BoolOp.dtype.bf16x2       d, a, b, {!}c;

    Bf16x2Dtype: .dtype = { .bf16x2, .u32, .s32}

    PackedInt:  set.CmpOp.type  d, a, b;

    IntCmpOp:      .CmpOp = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs};
    PackedIntType: .type  = { .u8x4, .s8x4, .u16x2, .s16x2 };

    #![operands(d: out type; a, b: .stype; c: reg .pred if {.bf16, .bf16x2}; c: .pred)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]
    #![rule(.stype in {.b16, .b32, .b64} => {.eq, .ne}, "untyped bits can only be compared with `.eq` or `.ne`")]
    #![rule(.stype && {.lo, .ls, .hi, .hs} => .stype in {.u16, .u32, .u64},
            "`.lo`, `.ls`, `.hi` and `.hs` need an unsigned source type")]
    #![rule(.stype && {.equ, .neu, .ltu, .leu, .gtu, .geu, .num, .nan} => float(.stype),
            "a comparison that considers NaN needs a floating-point source type")]
    #![rule(.stype && .ftz => .stype in {.f16, .f32}, "`.ftz` needs the source type `.f16` or `.f32`")]

    for ToF16, BoolToF16, ToBf16, BoolToBf16 {
        #[requires(4.2, sm_53)]
        #[requires(7.8, sm_90 if .bf16)]
    }
    for F16, BoolF16, Bf16, BoolBf16, F16x2, BoolF16x2, Bf16x2, BoolBf16x2 {
        #[operands(a, b: .f16 if .f16; a, b: .bf16 if .bf16; a, b: .f16x2 if .f16x2; a, b: .bf16x2)]
        #[requires(4.2, sm_53)]
        #[requires(6.5 if {.u16, .s16, .u32, .s32})]
        #[requires(7.8, sm_90 if {.bf16, .bf16x2})]
    }
    for PackedInt {
        #[requires(9.4, sm_107f)]
        #[operands(a, b: .type)]
        #[rule({.lo, .ls, .hi, .hs} => {.u8x4, .u16x2})]
    }
    for Plain { #[computes(d = compare(a, b) if .dtype != .f32)] }
}
