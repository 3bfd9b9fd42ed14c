//! Waits for the lanes of a mask, then combines a predicate across them.

builtin_ptx_instr! {
    Pred:   vote.sync.mode.pred  d, {!}a, membermask;
    Ballot: vote.sync.ballot.b32 d, {!}a, membermask;

    .mode = { .all, .any, .uni };

    #![operands(d: out type; a: .pred; membermask: .u32)]
    #![effects(synchronizes, convergent)]
    #![computes(
        d = ballot(a) & membermask if .ballot;
        d = ballot(a) & membermask != 0 if .any;
        d = ballot(!a) & membermask == 0 if .all
    )]
    #![orders(members(membermask))]
    #![requires(6.0, sm_30)]
}
