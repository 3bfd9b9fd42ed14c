//! `alloca`.

crate::ptx_instr! {
    alloca.type  ptr, size{, immAlign};

    .type = { .u32, .u64 };
}
