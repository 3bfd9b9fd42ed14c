//! `prmt`.

crate::ptx_instr! {
    prmt.b32{.mode}  d, a, b, c;

    .mode = { .f4e, .b4e, .rc8, .ecl, .ecr, .rc16 };
}
