//! Compares two values into a predicate, which it may combine with another.

builtin_ptx_instr! {
    Plain:      setp.CmpOp{.ftz}.type         p[|q], a, b;
    Bool:       setp.CmpOp.BoolOp{.ftz}.type  p[|q], a, b, {!}c;

    CmpOp: .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                       equ, neu, ltu, leu, gtu, geu, num, nan };
           .BoolOp = { and, or, xor };
           .type   = { .b16, .b32, .b64,
                       .u16, .u32, .u64,
                       .s16, .s32, .s64,
                             .f32, .f64 };

    F16:        setp.CmpOp{.ftz}.f16           p, a, b;
    BoolF16:    setp.CmpOp.BoolOp{.ftz}.f16    p, a, b, {!}c;

    // The manual demands `q` for the packed types; ptxas does not.
    F16x2:      setp.CmpOp{.ftz}.f16x2         p[|q], a, b;
    BoolF16x2:  setp.CmpOp.BoolOp{.ftz}.f16x2  p[|q], a, b, {!}c;
    Bf16:       setp.CmpOp.bf16                p, a, b;
    BoolBf16:   setp.CmpOp.BoolOp.bf16         p, a, b, {!}c;
    Bf16x2:     setp.CmpOp.bf16x2              p[|q], a, b;
    BoolBf16x2: setp.CmpOp.BoolOp.bf16x2       p[|q], a, b, {!}c;

    FloatCmpOp: .CmpOp = { eq, ne, lt, le, gt, ge,
                           equ, neu, ltu, leu, gtu, geu, num, nan };

    #![operands(p, q: out .pred | _; a, b: type; c: reg .pred if {.bf16, .bf16x2}; c: .pred)]
    #![effects(none)]
    #![requires(1.4 if .ftz)]
    #![rule(sink(p) => !sink(q), "only one of the two results can be `_`")]

    for Bool, BoolF16x2, BoolBf16x2 { #[boxed] }
    for Plain, Bool {
        #[rule({.b16, .b32, .b64} => {.eq, .ne})]
        #[rule({.lo, .ls, .hi, .hs} => {.u16, .u32, .u64})]
        #[rule({.equ, .neu, .ltu, .leu, .gtu, .geu, .num, .nan} => {.f32, .f64})]
        #[rule(.ftz => .f32)]
    }
    for F16, BoolF16, F16x2, BoolF16x2, Bf16, BoolBf16, Bf16x2, BoolBf16x2 {
        #[requires(4.2, sm_53)]
        #[requires(7.8, sm_90 if {.bf16, .bf16x2})]
    }
    for Plain { #[computes(p = compare(a, b); q = !compare(a, b))] }
    for Bool {
        #[computes(p = compare(a, b) & c if .and; q = !compare(a, b) & c if .and)]
        #[computes(p = compare(a, b) | c if .or; q = !compare(a, b) | c if .or)]
        #[computes(p = compare(a, b) ^ c if .xor; q = !compare(a, b) ^ c if .xor)]
    }
}
