//! Converts an address within a state space to a generic address, or back.

builtin_ptx_instr! {
    // Also stands for the manual's lines with `var` and `var+imm`.
    ToGeneric: cvta.space.size     p, a;
    ToSpace:   cvta.to.space.size  p, a;

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };

    #![head(.to)]
    #![operands(p: out .size)]
    #![effects(none)]
    #![use(generic_address_spaces)]
    #![rule(.u32 => address_size != 64, "a generic address has 64 bits in this module; use `.u64`")]

    for ToGeneric {
        #[computes(p = to_generic(a))]
        #[operands(a: .size | symbol)]
    }
    for ToSpace {
        #[computes(p = from_generic(a))]
        #[operands(a: .size)]
    }
}
