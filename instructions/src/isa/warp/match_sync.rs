//! Finds the lanes of a warp that hold the same value.

builtin_ptx_instr! {
    Any: match.any.sync.type  d, a, membermask;
    All: match.all.sync.type  d[|p], a, membermask;

    .type = { .b32, .b64 };

    #![name = MatchSync]
    #![operands(d: out .u32 | _ if .all; d: out .u32; p: out .pred | _; a: .type; membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![orders(members(membermask))]
    #![requires(6.0, sm_70)]
    #![rule(sink(d) => !sink(p), "only one of the two results can be `_`")]
}
