//! Delays signals such as Ctrl-C while a temporary file exists, so that none is left behind.
//!
//! The signals are blocked in all threads. One thread receives them, waits for the writes in progress, and raises them
//! again. No handler is installed, so each signal then does what it would have done: `nohup` still works, for example.

use std::sync::{PoisonError, RwLock, RwLockReadGuard};

/// Each write in progress holds a read lock. Delivering a signal takes the write lock.
static WRITES: RwLock<()> = RwLock::new(());

/// Signals wait until the result is dropped, provided that they are [watched](watch).
pub(super) fn delay() -> RwLockReadGuard<'static, ()> {
    WRITES.read().unwrap_or_else(PoisonError::into_inner)
}

/// Makes [`delay`] take effect until the result is dropped. Call it before starting threads, which inherit the mask.
#[cfg(unix)]
pub fn watch() -> Option<impl Drop> {
    use std::sync::OnceLock;

    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    use nix::sys::signal::{SigSet, SigmaskHow, raise};

    struct RestoreMask(SigSet);

    impl Drop for RestoreMask {
        fn drop(&mut self) {
            let _ = self.0.thread_set_mask();
        }
    }

    let signals = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ]);
    let restore = RestoreMask(signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok()?);
    let deliver = move || {
        while let Ok(signal) = signals.wait() {
            let _no_writes = WRITES.write().unwrap_or_else(PoisonError::into_inner);
            let only = SigSet::from(signal);
            let _ = raise(signal).and_then(|()| only.thread_unblock()).and_then(|()| only.thread_block());
        }
    };
    static IS_RUNNING: OnceLock<bool> = OnceLock::new();
    IS_RUNNING.get_or_init(|| std::thread::Builder::new().spawn(deliver).is_ok()).then_some(restore)
}

/// Other systems have no signals to block.
#[cfg(not(unix))]
pub fn watch() -> Option<()> {
    None
}
