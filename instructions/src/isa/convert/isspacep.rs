//! Tests whether a generic address points into a state space.

builtin_ptx_instr! {
    isspacep.space  p, a;

    // The manual omits the dot of `.const`.
    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };

    #![operands(p: out .pred; a: .u32 | .u64)]
    #![effects(none)]
    #![computes(p = is_in_space(a))]
    #![use(generic_address_spaces)]
}
