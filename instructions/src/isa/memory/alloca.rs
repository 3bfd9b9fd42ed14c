//! Reserves bytes on the stack and returns their local address.

builtin_ptx_instr! {
    alloca.type  ptr, size{, immAlign};

    .type = { .u32, .u64 };

    #![operands(ptr: out .type; size: .type)]
    #![operands(immAlign: imm(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536,
                              131072, 262144, 524288, 1048576, 2097152, 4194304, 8388608))]
    #![effects(side_effect, volatile, allocates)]
    #![requires(7.3, sm_52)]
}
