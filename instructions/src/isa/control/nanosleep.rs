//! `nanosleep`.

crate::ptx_instr! {
    nanosleep.u32 t;
}
