//! Applies a reduction to an element of a surface.

builtin_ptx_instr! {
    Byte:   sured.b.op.geom.ctype.clamp  [a,b],c;
    Sample: sured.p.op.geom.ctype.clamp  [a,b],c;

                .op    = { .add, .min, .max, .and, .or };
                .geom  = { .1d, .2d, .3d };
    ByteType:   .ctype = { .u32, .u64, .s32, .b32, .s64 };
    SampleType: .ctype = { .b32, .b64 };
                .clamp = { .trap, .clamp, .zero };

    #![head(.b .p)]
    // ptxas also takes a scalar for any coordinates, and unused coordinates.
    #![operands(
        a: surfref | reg .u64;
        b: reg .s32 | [.s32; 1] | [.s32; 2] | [.s32; 4] if .1d;
        b: reg .s32 | [.s32; 2] | [.s32; 4] if .2d;
        b: reg .s32 | [.s32; 4];
        c: .ctype+
    )]
    #![effects(atomic(surface) through a)]
    #![requires(2.0, sm_20)]
    #![requires(3.0 if .3d)]
    #![requires(3.1, sm_20 if reg(a))]
    #![requires(8.1, sm_50 if {.min, .max} && bits(.ctype) == 64)]

    for Byte {
        #[rule(.add => {.u32, .u64, .s32})]
        #[rule({.min, .max} => !.b32)]
        #[rule({.and, .or} => .b32)]
    }
    for Sample { #[rule(.b64 => {.min, .max})] }
}
