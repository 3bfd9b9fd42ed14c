//! Elects one lane among those of a mask.

builtin_ptx_instr! {
    elect.sync d|p, membermask;

    #![operands(d: out .u32 | _; p: out .pred; membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![computes(let leader = width(membermask & -membermask) - 1; d = leader; p = lane() == leader)]
    #![orders(members(membermask))]
    #![requires(8.0, sm_90)]
}
