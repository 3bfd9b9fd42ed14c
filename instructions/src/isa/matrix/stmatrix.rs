//! `stmatrix`.

crate::ptx_instr! {
    stmatrix.sync.aligned.shape.num{.trans}{.ss}.type [p], r;

    .shape  = {.m8n8, .m16n8};
    .num    = {.x1, .x2, .x4};
    .ss     = {.shared{::cta}};
    .type   = {.b16, .b8};
}
