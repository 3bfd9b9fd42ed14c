//! Combines a predicate across the active lanes of a warp, without waiting for others.

builtin_ptx_instr! {
    Pred:   vote.mode.pred  d, {!}a;
    Ballot: vote.ballot.b32 d, {!}a;

    .mode = { .all, .any, .uni };

    #![operands(d: out type; a: .pred)]
    #![effects(convergent)]
    #![requires(1.2, sm_12)]
    #![requires(2.0, sm_20 if .ballot)]
    #![rule(sm_70 => version < 6.4, "`.sync` and a member mask are required on sm_70 and later, from PTX ISA 6.4 on")]
}
