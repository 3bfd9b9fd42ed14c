//! `vote.sync`.

crate::ptx_instr! {
    vote.sync.mode.pred  d, {!}a, membermask;
    vote.sync.ballot.b32 d, {!}a, membermask;

    .mode = { .all, .any, .uni };
}
