//! Spreads the elements of a sparse vector over a dense one, with zeros between them.

builtin_ptx_instr! {
    spdecompress.elemsize.idxsize.spfactor.num data, mdata, cdata;

    .elemsize  = { .b8, .b16 }
    .idxsize   = { .b2, .b4 }
    .spfactor  = { .sp::1:2, .sp::1:4, .sp::1:8, .sp::1:16,
                   .sp::2:4, .sp::2:8, .sp::2:16,
                   .sp::4:8, .sp::4:16 }
    .num       = { .x1, .x2, .x4, .x8, .x16, .x32, .x64 }

    #![requires(9.4, sm_107a)]
    // As a number, `.spfactor` is its first one: the elements that a group has before it is spread.
    #![operands(
        data:  out [.b32; .elemsize * .num / 16] if .sp::1:2;
        data:  out [.b32; .elemsize * .num / 8] if {.sp::1:4, .sp::2:4};
        data:  out [.b32; .elemsize * .num / 4] if {.sp::1:8, .sp::2:8, .sp::4:8};
        data:  out [.b32; .elemsize * .num / 2];
        mdata: [.b32; (.spfactor * .idxsize * .num + 31) / 32];
        cdata: [.b32; (.spfactor * .elemsize * .num + 31) / 32]
    )]
    #![effects(none)]
    #![rule(.b16 => !{.sp::4:8, .sp::4:16})]
    #![rule(.b2 => {.sp::1:2, .sp::1:4, .sp::2:4})]
    #![rule(.sp::1:2 && .b8 => !.x1, "the result must fill a register: use `.x2` or more")]
    #![rule(len(data) <= 128, "the result may have 128 registers at most: use a smaller `.num`")]
    #![rule(len(data) + len(mdata) + len(cdata) <= 253, "the operands may have 253 registers in all")]
}
