//! Applies a truth table of three inputs to every bit position.

crate::ptx_instr! {
    #![boxed]
    #![operands(d: out .b32 | _; p: out .pred; a, b, c: .b32; immLut: imm; q: .pred)]
    #![requires(4.3, sm_50)]

    #[name = Plain]
    lop3.b32 d, a, b, c, immLut;

    #[name = Pred]
    #[requires(8.2, sm_70)]
    lop3.BoolOp.b32 d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };
}
