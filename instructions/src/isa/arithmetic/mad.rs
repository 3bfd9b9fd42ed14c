//! Multiplies two numbers and adds a third.

builtin_ptx_instr! {
    // For `.cc` the manual has `{.hi,.lo}`, which looks optional and is not.
    Int:       mad.mode{.cc}{.sat}.type  d, a, b, c;

    Mode:    .mode = { .hi, .lo, .wide };
    IntType: .type = { .u16, .u32, .u64,
                       .s16, .s32, .s64 };

    LegacyF32: mad{.ftz}{.sat}.f32      d, a, b, c;
    F32:       mad.rnd{.ftz}{.sat}.f32  d, a, b, c;
    F64:       mad.rnd.f64              d, a, b, c;

    // The spelling before PTX ISA 1.4.
    LegacyF64: mad.f64                  d, a, b, c;

    .rnd = { .rn, .rz, .rm, .rp };

    #![head(.mode)]
    #![operands(d: out wide(type) if .wide; c: wide(type) if .wide; d: out type; a, b, c: type)]
    #![effects(writes_carry if .cc)]

    for Int {
        #[computes(d = (a * b >> bits(type)) + c if .hi && !.sat; d = a * b + c if !.hi)]
        #[requires(3.0, sm_20 if .cc)]
        #[requires(4.3 if .cc && {.u64, .s64})]
        #[rule(.wide => !{.u64, .s64})]
        #[rule(.sat => .hi && .s32, "`.sat` is only for `mad.hi` of `.s32`")]
        #[rule(.cc => !{.wide, .sat, .u16, .s16})]
    }
    for LegacyF32 {
        #[requires(1.4 if .ftz)]
        #[rule(sm_20 => version < 3.2, "a rounding is required on sm_20 and later, from PTX ISA 3.2 on")]
    }
    for F32 { #[requires(sm_20)] }
    for F64 { #[requires(sm_13 if {.rm, .rp})] }
    for LegacyF64 { #[rule(version < 1.4, "a rounding is required from PTX ISA 1.4 on")] }
}
