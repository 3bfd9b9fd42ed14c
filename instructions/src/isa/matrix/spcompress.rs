//! Keeps two of every four elements of a dense vector and records which ones it kept.

builtin_ptx_instr! {
    spcompress.elemsize.idxsize.spfactor.num mdata, cdata, data, spdesc;

    .elemsize = { .b8, .b16 }
    .idxsize  = { .b2, .b4 }
    .spfactor = { .sp::2:4 }
    .num      = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    #![requires(9.4, sm_107a)]
    #![operands(mdata: out [.b32; (.num * .idxsize + .elemsize - 1) / .elemsize]; cdata: out [.b32; .num])]
    #![operands(data: [reg .b32 | imm .f32; 2 * .num]; spdesc: .b32)]
    #![effects(none)]
    #![rule(!imm(spdesc), "`mov` the descriptor to a register first")]
}
