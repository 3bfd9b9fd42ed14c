//! `match.sync`.

crate::ptx_instr! {
    match.any.sync.type  d, a, membermask;
    match.all.sync.type  d[|p], a, membermask;

    .type = { .b32, .b64 };
}
