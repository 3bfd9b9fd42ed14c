//! `clmad`.

crate::ptx_instr! {
    clmad.mode.u64 d, a, b, c;

    .mode = { .hi, .lo };
}
