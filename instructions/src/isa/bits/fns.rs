//! `fns`.

crate::ptx_instr! {
    fns.b32 d, mask, base, offset;
}
