//! `lop3`.

crate::ptx_instr! {
    lop3.b32 d, a, b, c, immLut;
    lop3.BoolOp.b32 d|p, a, b, c, immLut, q;

    .BoolOp   = { .or , .and };
}
