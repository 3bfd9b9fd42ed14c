//! `cnot`.

crate::ptx_instr! {
    cnot.type d, a;

    .type = { .b16, .b32, .b64 };
}
