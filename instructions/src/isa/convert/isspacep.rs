//! `isspacep` tests whether a generic address points into a state space.

crate::ptx_instr! {
    isspacep.space  p, a;

    // The manual omits the dot of `.const`.
    .space = { .const, .global, .local, .shared{::cta, ::cluster}, .param{::entry} };

    #![operands(p: out .pred; a: .u32 | .u64)]
    #![requires(2.0, sm_20)]
    #![requires(3.1 if .const)]
    #![requires(7.7, sm_70 if {.param, .param::entry})]
    #![requires(7.8 if .shared::cta)]
    #![requires(7.8, sm_90 if .shared::cluster)]
    #![requires(8.3 if .param::entry)]
}
