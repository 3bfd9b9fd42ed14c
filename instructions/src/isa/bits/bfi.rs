//! Replaces `d` bits of `b`, from position `c` on, with the low bits of `a`.

builtin_ptx_instr! {
    bfi.type  f, a, b, c, d;

    .type = { .b32, .b64 };

    #![boxed]
    #![operands(f: out .type; a, b: .type; c, d: .u32)]
    #![effects(none)]
    #![computes(let field = low(-1, d & 255) << (c & 255); f = b & !field | a << (c & 255) & field)]
    #![requires(2.0, sm_20)]
    #![rule(value(c) >= 0 && value(c) <= 255, "the position must be from 0 to 255")]
    #![rule(value(d) >= 0 && value(d) <= 255, "the length must be from 0 to 255")]
}
