//! `activemask`.

crate::ptx_instr! {
    activemask.b32 d;
}
