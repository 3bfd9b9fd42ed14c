//! Applies a truth table of three inputs to every bit position.

builtin_ptx_instr! {
    Plain: lop3.b32         d, a, b, c, immLut;
    Pred:  lop3.BoolOp.b32  d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };

    #![boxed]
    #![operands(d: out .b32 | _; p: out .pred; a, b, c: .b32; immLut: imm; q: .pred)]
    #![effects(none)]
    #![computes(
        let neither = !a & !b & (c & extend(immLut >> 1, 1) | !c & extend(immLut, 1));
        let only_b = !a & b & (c & extend(immLut >> 3, 1) | !c & extend(immLut >> 2, 1));
        let only_a = a & !b & (c & extend(immLut >> 5, 1) | !c & extend(immLut >> 4, 1));
        let both = a & b & (c & extend(immLut >> 7, 1) | !c & extend(immLut >> 6, 1));
        d = neither | only_b | only_a | both
    )]
    #![requires(4.3, sm_50)]

    for Pred { #[requires(8.2, sm_70)] }
}
