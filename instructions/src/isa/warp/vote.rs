//! `vote`.

crate::ptx_instr! {
    vote.mode.pred  d, {!}a;
    vote.ballot.b32 d, {!}a;

    .mode = { .all, .any, .uni };
}
