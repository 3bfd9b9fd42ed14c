//! The identity of a node, by which the editor, the analyses and the Python package refer to it.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

/// Tells one statement, item, variable or parameter from every other in the process.
///
/// A node gets its id when it is parsed, built or cloned, and keeps it when it is moved or changed. Like a span, the id
/// is not part of the node's value: equality and serde ignore it.
///
/// ```
/// # use ptx_instr::ast::Pragma;
/// let pragma: Pragma = ".pragma \"nounroll\";".parse()?;
/// let (id, copy) = (pragma.id(), pragma.clone());
/// let moved = Box::new(pragma);
/// assert!(moved.id() == id && copy.id() != id && copy == *moved);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u64);

/// The field that holds a node's id. Making or cloning an `Identity` draws a new id.
pub(crate) struct Identity(NodeId);

/// Each thread takes ids in batches of this many, so that parsing threads do not contend for one counter.
const BATCH: u64 = 1 << 32;

impl Identity {
    #[inline]
    pub(crate) fn new() -> Self {
        static BATCHES_TAKEN: AtomicU32 = AtomicU32::new(0);
        thread_local! {
            static NEXT: Cell<u64> = const { Cell::new(0) };
        }
        let mut id = NEXT.get();
        if id.is_multiple_of(BATCH) {
            id = u64::from(BATCHES_TAKEN.fetch_add(1, Ordering::Relaxed)) * BATCH;
        }
        NEXT.set(id.wrapping_add(1));
        Self(NodeId(id))
    }

    #[inline]
    pub(crate) fn get(&self) -> NodeId {
        self.0
    }
}

impl Default for Identity {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Identity {
    #[inline]
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for Identity {
    /// Leaves out the number, which differs from run to run.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
