//! Applies a truth table of three inputs to every bit position.

builtin_ptx_instr! {
    Plain: lop3.b32         d, a, b, c, immLut;
    Pred:  lop3.BoolOp.b32  d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };

    #![boxed]
    #![operands(d: out .b32 | _; p: out .pred; a, b, c: .b32; immLut: imm; q: .pred)]
    #![effects(none)]
    #![requires(4.3, sm_50)]

    for Pred { #[requires(8.2, sm_70)] }
}
