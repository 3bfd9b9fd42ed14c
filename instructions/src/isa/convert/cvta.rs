//! `cvta` converts an address within a state space to a generic address, or back.

crate::ptx_instr! {
    // Also stands for the manual's lines with `var` and `var+imm`.
    ToGeneric: cvta.space.size  p, a;
    ToSpace:   cvta.to.space.size  p, a;

    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };
    .size  = { .u32, .u64 };

    #![head(.to)]
    #![operands(p: out .size)]
    #![requires(2.0, sm_20)]
    #![requires(3.1 if .const)]
    #![requires(7.7, sm_70 if {.param, .param::entry})]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if .shared::cluster)]
    #![requires(8.3 if .param::entry)]
    #![rule(.u32 => address_size != 64, "a generic address has 64 bits in this module; use `.u64`")]

    for ToGeneric { #[operands(a: .size | symbol)] }
    for ToSpace { #[operands(a: .size)] }
}
