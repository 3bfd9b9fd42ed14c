//! Decides whether two accesses to the same place race, and says what is missing between them.

use ptx_instr_runtime::__internal::Event;

use crate::diagnostic::Code;
use crate::lint::findings::Wording;
use crate::lint::program::Site;
use crate::lint::run::Execution;
use crate::lint::run::clock::{History, Stamp};
use crate::lint::run::queues::Worker;
use crate::lint::run::value::WARP_SIZE;

/// One access to a word of shared memory, or to a column of tensor memory.
#[derive(Clone, Copy)]
pub struct Record {
    /// When the access is done.
    pub stamp: Stamp,
    pub site: Site,
    pub thread: u16,
    /// The bytes of the word, one bit each.
    pub bytes: u8,
    pub writes: bool,
    /// Whether it is atomic, volatile or ordered. Two such accesses do not race.
    pub is_strong: bool,
    /// Whether a test against an assumed value may keep the thread from this place in a real launch.
    pub is_limited: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hazard {
    /// Nothing orders the accesses.
    Unordered,
    /// They are by two lanes of a warp, with nothing between that makes the lanes meet.
    WithinWarp,
    /// The later one is through the async proxy, with no proxy fence between.
    Unfenced,
}

#[derive(Clone, Copy)]
pub struct Conflict {
    pub hazard: Hazard,
    pub earlier: Record,
    pub later: Record,
    pub address: u64,
}

impl Record {
    pub fn warp(&self) -> usize {
        usize::from(self.thread) / WARP_SIZE
    }

    /// What is wrong if a thread with this history makes the `later` access, of which at least one writes.
    #[inline]
    pub fn hazard_for(&self, later: &Self, history: &History) -> Option<Hazard> {
        if self.bytes & later.bytes == 0 || (self.is_strong && later.is_strong) {
            return None;
        }
        // Loops that fill neighbouring arrays up to a parameter overlap if that is assumed too large.
        if self.writes && later.writes && (self.is_limited || later.is_limited) {
            return None;
        }
        if self.stamp.agent != later.stamp.agent {
            return (!history.seen.covers(self.stamp)).then_some(Hazard::Unordered);
        }
        let is_concurrent = self.stamp == later.stamp && !self.stamp.is_asynchronous();
        (is_concurrent && self.thread != later.thread).then_some(Hazard::WithinWarp)
    }

    fn verb(&self) -> &'static str {
        if self.writes { "writes" } else { "reads" }
    }
}

impl Execution<'_, '_> {
    pub(super) fn report_shared_conflict(&mut self, conflict: Conflict) {
        let address = conflict.address;
        let allocates = |site| self.kernel.programs.step(site).work().is_some_and(|work| work.has(Event::Allocates));
        let code = match conflict.hazard {
            Hazard::Unfenced => Code::ProxyFence,
            _ if allocates(conflict.earlier.site) || allocates(conflict.later.site) => Code::TensorMemoryLifetime,
            Hazard::WithinWarp => Code::WarpRace,
            Hazard::Unordered => Code::SharedRace,
        };
        let kernel = self.kernel;
        self.report_conflict(code, conflict, &|| kernel.shared_place(address));
    }

    /// Reports a conflict with this code, or as a missing wait if nobody has waited for the earlier access.
    pub(super) fn report_conflict(&mut self, code: Code, conflict: Conflict, place: &dyn Fn() -> String) {
        let Conflict { hazard, earlier, later, .. } = conflict;
        let (code, missing, help) = match self.missing_wait(earlier.stamp) {
            Some(help) => (Code::MissingWait, "wait", help),
            None => match hazard {
                Hazard::Unordered => (
                    code,
                    "barrier",
                    "put a barrier between the two that both threads reach, such as `bar.sync 0;`".into(),
                ),
                Hazard::WithinWarp => (code, "barrier", "put `bar.warp.sync` between the two".into()),
                Hazard::Unfenced => {
                    let help =
                        "put `fence.proxy.async.shared::cta;` after the write, and before the barrier that follows";
                    (code, "proxy fence", help.into())
                }
            },
        };
        self.report(code, Some(earlier.site), |kernel| {
            let subject = |access: &Record| match access.stamp.is_asynchronous() {
                true => format!("the {} of thread {}", kernel.programs.opcode(access.site), access.thread),
                false => format!("thread {}", access.thread),
            };
            let (first, second, place) = (subject(&earlier), subject(&later), place());
            Wording {
                message: format!(
                    "{first} {} {place}, and {second} {} it, with no {missing} between",
                    earlier.verb(),
                    later.verb()
                ),
                label: format!("thread {} {} here", later.thread, later.verb()),
                other_label: format!("thread {} {} here", earlier.thread, earlier.verb()),
                help,
            }
        });
    }

    /// How to wait for asynchronous work, if no thread has done so.
    pub(super) fn missing_wait(&self, work: Stamp) -> Option<String> {
        Some(match self.block.worker(work.agent).filter(|_| !self.block.awaited.covers(work))? {
            Worker::Mbarrier(address) => {
                format!("wait for the phase of the mbarrier at {} first", self.kernel.shared_place(*address))
            }
            Worker::Queue(queue) if queue.name.ends_with("_group") && queue.is_uncommitted(work.time) => {
                format!("commit its group, and wait for that with `{}` first", queue.name)
            }
            Worker::Queue(queue) => format!("wait for it with `{}` first, in the thread that starts it", queue.name),
        })
    }
}
