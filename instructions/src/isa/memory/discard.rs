//! `discard`.

crate::ptx_instr! {
    discard{.global}.level  [a], size;

    .level = { .L2 };
}
