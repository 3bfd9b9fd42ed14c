//! `istypep`.

crate::ptx_instr! {
    istypep.type   p, a;

    .type = { .texref, .samplerref, .surfref };
}
