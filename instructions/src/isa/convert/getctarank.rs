//! `getctarank`.

crate::ptx_instr! {
    getctarank{.space}.type d, a;

    getctarank.shared::cluster.type d, a;

    getctarank.shared::cluster.type d, var;

    getctarank.shared::cluster.type d, var + imm;

    getctarank.type d, a;

    .space = { .shared::cluster }
    .type  = { .u32, .u64 }
}
