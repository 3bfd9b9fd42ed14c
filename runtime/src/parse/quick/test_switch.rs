//! A test hook that turns the shortcut off, or counts the bytes that it has read. Tests compare the two parsers with
//! it.
//!
//! The shortcut calls this once for each run of statements, and never in its inner loop.

use std::cell::Cell;

thread_local! {
    static IS_ON: Cell<bool> = const { Cell::new(true) };
    static BYTES_READ: Cell<u64> = const { Cell::new(0) };
}

/// Runs `parse` with the shortcut on or off for this thread. Also gives the number of bytes that the shortcut read.
pub fn with_shortcut<T>(is_on: bool, parse: impl FnOnce() -> T) -> (T, u64) {
    let was_on = IS_ON.replace(is_on);
    let before = BYTES_READ.get();
    let result = parse();
    IS_ON.set(was_on);
    (result, BYTES_READ.get() - before)
}

#[inline]
pub(super) fn is_on() -> bool {
    IS_ON.get()
}

#[inline]
pub(super) fn count(bytes: u32) {
    BYTES_READ.set(BYTES_READ.get() + u64::from(bytes));
}
