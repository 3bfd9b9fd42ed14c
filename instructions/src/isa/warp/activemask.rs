//! Reads which lanes of the warp are active.

crate::ptx_instr! {
    #![operands(d: out .b32)]
    #![requires(6.2, sm_30)]

    activemask.b32 d;
}
