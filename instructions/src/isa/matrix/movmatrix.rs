//! `movmatrix`.

crate::ptx_instr! {
    movmatrix.sync.aligned.shape.trans.type d, a;

    .shape  = {.m8n8};
    .type   = {.b16};
}
