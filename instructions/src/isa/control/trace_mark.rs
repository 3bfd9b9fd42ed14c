//! `trace.mark`.

crate::ptx_instr! {
    trace.mark       imm;
    trace.mark.type  imm, a;

    .type = { .b32, .b64 }
}
