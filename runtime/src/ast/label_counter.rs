//! The counter that keeps `Function::fresh_label` from returning a name twice.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

/// How many label numbers a function has handed out. Like a span, it is not part of the function's value.
///
/// It is atomic because labels are asked for while the function is borrowed, before any of them is in its body.
#[derive(Default)]
pub(crate) struct LabelCounter(AtomicU32);

impl LabelCounter {
    #[cfg(feature = "edit")]
    pub(crate) fn next(&self) -> u64 {
        self.0.fetch_add(1, Ordering::Relaxed).into()
    }
}

impl Clone for LabelCounter {
    fn clone(&self) -> Self {
        Self(self.0.load(Ordering::Relaxed).into())
    }
}

impl PartialEq for LabelCounter {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for LabelCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
