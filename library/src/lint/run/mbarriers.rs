//! The mbarriers of a block: their phases, the transfers that they count, and the lint on their lifetime.
//!
//! The size of a tensor copy is in its tensor map, so bytes are not counted. A phase that expects bytes ends as late as
//! it can: when all threads wait, or when one starts on the next phase.

use foldhash::HashMap;
use ptx_instr_runtime::__internal::Event;

use super::clock::{Agent, History, Stamp};
use super::queues::Worker;
use super::value::{Value, each_lane};
use super::warp::Blocked;
use super::{BLOCK_STRIDE, Execution};
use crate::diagnostic::Code;
use crate::lint::findings::{Findings, Wording};
use crate::lint::gap::{Reason, Stop};
use crate::lint::kernel::Kernel;
use crate::lint::program::{Expr, Site, StatedEvent, Work};

/// The most mbarriers that are followed. Each makes every vector clock longer.
const MAX_MBARRIERS: usize = 1024;

#[derive(Default)]
pub struct Mbarriers {
    by_address: HashMap<u64, Mbarrier>,
    /// The number of arrivals so far, at all mbarriers.
    arrivals: u32,
    /// The most bytes that one instruction has announced.
    pub largest_transfer: u64,
}

struct Mbarrier {
    agent: Agent,
    /// Counts the initializations and the phases that have ended. It is the agent's time.
    version: u32,
    phase: u32,
    expected: i128,
    pending: i128,
    awaits_bytes: bool,
    has_transfer: bool,
    /// The value of [`Mbarriers::arrivals`] at the last arrival.
    last_arrival: u32,
    arrived: History,
    released: History,
    initialized: Change,
    invalidated: Option<Change>,
}

/// An initialization or an invalidation.
#[derive(Clone, Copy)]
struct Change {
    stamp: Stamp,
    site: Site,
    thread: usize,
}

impl Mbarrier {
    fn end_phase(&mut self) {
        self.version += 1;
        self.phase += 1;
        (self.pending, self.awaits_bytes, self.has_transfer) = (self.expected, false, false);
        self.arrived.seen.advance(Stamp { agent: self.agent, time: self.version });
        self.released.join(&std::mem::take(&mut self.arrived));
    }

    /// Ends a phase that only waits for bytes, since a thread has started on the next.
    fn catch_up(&mut self) {
        if self.pending <= 0 {
            self.end_phase();
        }
    }
}

impl Mbarriers {
    pub fn version(&self, address: u64) -> u32 {
        self.by_address.get(&address).map_or(0, |mbarrier| mbarrier.version)
    }

    /// When all threads wait, ends a phase that only waits for a transfer, or for the other blocks of a cluster.
    /// Returns whether there was one.
    pub fn finish_transfer(&mut self, blocked: &[Blocked], has_other_blocks: bool) -> bool {
        let is_only_one = awaited(blocked).all(|(address, _)| awaited(blocked).all(|other| other.0 == address));
        let candidates = awaited(blocked).filter_map(|(address, _)| {
            let mbarrier = self.by_address.get(&address)?;
            let has_begun = mbarrier.pending < mbarrier.expected || mbarrier.has_transfer;
            let rank = (mbarrier.pending > 0, !mbarrier.has_transfer, mbarrier.last_arrival);
            (mbarrier.pending <= 0 || (has_other_blocks && (has_begun || is_only_one))).then_some((rank, address))
        });
        let first = candidates.min().and_then(|(_, address)| self.by_address.get_mut(&address));
        first.map(Mbarrier::end_phase).is_some()
    }

    /// When no thread can go on, reports those that wait for an mbarrier to be initialized.
    pub fn report_uninitialized(&self, blocked: &[Blocked], kernel: &Kernel<'_>, findings: &mut Findings<'_>) {
        for (address, site) in awaited(blocked).filter(|(address, _)| !self.by_address.contains_key(address)) {
            findings.add(Code::MbarrierLifetime, site, None, || Wording {
                message: format!("no thread has initialized the mbarrier at {}", kernel.shared_place(address)),
                label: "it is used here".into(),
                other_label: String::new(),
                help: "let one thread run `mbarrier.init`, and then `bar.sync 0;` in all, before the first use".into(),
            });
        }
    }
}

fn awaited(blocked: &[Blocked]) -> impl Iterator<Item = (u64, Site)> {
    blocked.iter().filter_map(|blocked| match *blocked {
        Blocked::Mbarrier { address, site, .. } => Some((address, site)),
        Blocked::Barrier(..) => None,
    })
}

impl Execution<'_, '_> {
    /// The mbarrier that each lane names, unless it is in another block.
    fn mbarriers(&self, address: &Expr) -> Result<Vec<(usize, u64)>, Stop> {
        if self.kernel.block.is_none() {
            return Err(self.stop(Reason::UnknownBlock));
        }
        let address = self.evaluate(address);
        if self.lanes & !address.known != 0 {
            return Err(self.stop(Reason::UnknownSynchronization));
        }
        let own = self.lanes & address.lanes_where(|number| (0..BLOCK_STRIDE).contains(&number));
        Ok(each_lane(own).map(|lane| (lane, address.at(lane) as u64)).collect())
    }

    /// Checks that the mbarriers which an instruction uses are alive. If one has never been initialized, the warp waits
    /// for that, so that a finding can name both places. Returns whether it waits.
    pub(super) fn awaits_initialization(&mut self, work: &Work) -> Result<bool, Stop> {
        let Some(access) = work.accesses.iter().find(|access| access.is_mbarrier) else { return Ok(false) };
        if work.has(Event::Initializes) {
            return Ok(false);
        }
        let mut mbarriers = self.mbarriers(&access.address)?;
        mbarriers.dedup_by_key(|(_, address)| *address);
        for (lane, address) in mbarriers {
            let Some(mbarrier) = self.block.mbarriers.by_address.get(&address) else {
                // An assumed value may name an mbarrier that no real launch uses.
                if self.sure == 0 || self.evaluate(&access.address).is_assumed() {
                    return Err(self.stop(Reason::UnknownSynchronization));
                }
                self.warp.blocked = Some(Blocked::Mbarrier { address, version: 0, site: self.site });
                return Ok(true);
            };
            let (history, thread) = (&self.warp.history, self.thread(lane));
            let (change, verb, help) = match mbarrier.invalidated {
                _ if self.sure >> lane & 1 == 0 || history.is_incomplete => continue,
                Some(change) => {
                    (change, "has invalidated", "put `bar.sync 0;` between the last use and `mbarrier.inval`")
                }
                None if history.seen.covers(mbarrier.initialized.stamp) => continue,
                None => {
                    (mbarrier.initialized, "may not yet have initialized", "put `bar.sync 0;` after `mbarrier.init`")
                }
            };
            self.report(Code::MbarrierLifetime, Some(change.site), |kernel| Wording {
                message: format!(
                    "thread {thread} uses the mbarrier at {}, which thread {} {verb}",
                    kernel.shared_place(address),
                    change.thread
                ),
                label: format!("thread {thread} uses it here"),
                other_label: format!("thread {} {verb} it here", change.thread),
                help: help.into(),
            });
        }
        Ok(false)
    }

    /// Carries out an event that changes an mbarrier. Returns the phase of an arrival.
    pub(super) fn update_mbarriers(&mut self, stated: &StatedEvent) -> Result<Option<Value>, Stop> {
        let mbarriers = self.mbarriers(&stated.arguments[0])?;
        let count = stated.arguments.get(1).map_or(Value::constant(0), |count| self.evaluate(count));
        let unknown = if stated.event == Event::Expects { 0 } else { !count.known };
        if self.lanes & (!self.sure | unknown) != 0 {
            return Err(self.stop(Reason::UnknownSynchronization));
        }
        self.warp.failed_test = None;
        let forwarded = (stated.event == Event::Forwards).then(|| self.latest_work(stated.queue));
        let mut phases = [0; super::value::WARP_SIZE];
        let mut last_released = None;
        for (lane, address) in mbarriers {
            let change = Change { stamp: self.warp.now(), site: self.site, thread: self.thread(lane) };
            if stated.event == Event::Initializes {
                self.initialize(address, count.at(lane), change)?;
                continue;
            }
            let Mbarriers { by_address, arrivals, largest_transfer } = &mut self.block.mbarriers;
            let Some(mbarrier) = by_address.get_mut(&address) else { continue };
            mbarrier.catch_up();
            match stated.event {
                Event::Invalidates => mbarrier.invalidated = Some(change),
                Event::Drops => mbarrier.expected -= count.at(lane),
                Event::Forwards => forwarded.into_iter().for_each(|work| mbarrier.arrived.seen.advance(work)),
                Event::Expects if count.known_at(lane) == Some(0) => {}
                Event::Expects => {
                    mbarrier.awaits_bytes = true;
                    let bytes = count.known_at(lane).map_or(u64::MAX, |bytes| bytes as u64);
                    *largest_transfer = bytes.max(*largest_transfer);
                }
                _ => {
                    *arrivals += 1;
                    (phases[lane], mbarrier.last_arrival) = (mbarrier.phase, *arrivals);
                    if last_released.replace((address, mbarrier.version)) != Some((address, mbarrier.version)) {
                        mbarrier.arrived.join(&self.warp.history);
                    }
                    mbarrier.pending -= count.at(lane);
                    if !mbarrier.awaits_bytes && !mbarrier.has_transfer {
                        mbarrier.catch_up();
                    }
                }
            }
        }
        self.warp.tick();
        Ok((stated.event == Event::Arrives).then(|| Value::per_lane(|lane| phases[lane].into())))
    }

    fn initialize(&mut self, address: u64, count: i128, change: Change) -> Result<(), Stop> {
        let (agent, version) = match self.block.mbarriers.by_address.get(&address) {
            Some(earlier) => (earlier.agent, earlier.version),
            None if self.block.mbarriers.by_address.len() == MAX_MBARRIERS => return Err(self.stop(Reason::Limit)),
            None => (self.block.add_worker(Worker::Mbarrier(address)), 0),
        };
        let mbarrier = Mbarrier {
            agent,
            version: version + 1,
            phase: 0,
            expected: count,
            pending: count,
            awaits_bytes: false,
            has_transfer: false,
            last_arrival: 0,
            arrived: History::default(),
            released: History::default(),
            initialized: change,
            invalidated: None,
        };
        self.block.mbarriers.by_address.insert(address, mbarrier);
        Ok(())
    }

    /// Adds a transfer to the current phase of an mbarrier. Returns when it is done, if all lanes name the same one.
    pub(super) fn start_transfer(&mut self, stated: &StatedEvent) -> Result<Option<Stamp>, Stop> {
        let mut done = Vec::new();
        for (_, address) in self.mbarriers(&stated.arguments[0])? {
            let Some(mbarrier) = self.block.mbarriers.by_address.get_mut(&address) else { continue };
            mbarrier.has_transfer = true;
            mbarrier.arrived.join(&self.warp.history);
            done.push(Stamp { agent: mbarrier.agent, time: mbarrier.version + 1 });
        }
        self.warp.tick();
        let is_shared = done.len() == self.lanes.count_ones() as usize && done.iter().all(|stamp| *stamp == done[0]);
        Ok(is_shared.then(|| done[0]))
    }

    /// Whether the phase has ended, in each lane. `None` if the warp now waits for that.
    ///
    /// A kernel may look at a phase once and go on, so only a test that fails twice in a row waits.
    pub(super) fn test_phase(&mut self, stated: &StatedEvent) -> Result<Option<Value>, Stop> {
        let parity = self.evaluate(&stated.arguments[1]);
        let mbarriers = self.mbarriers(&stated.arguments[0])?;
        if self.lanes & !parity.known != 0 || mbarriers.len() != self.lanes.count_ones() as usize {
            return Err(self.stop(Reason::UnknownSynchronization));
        }
        let (mut ended, mut last_joined) = (0_u32, None);
        for (lane, address) in mbarriers {
            let Some(mbarrier) = self.block.mbarriers.by_address.get(&address) else { continue };
            if i128::from(mbarrier.phase & 1) != parity.at(lane) & 1 {
                ended |= 1 << lane;
                if last_joined.replace(address) != Some(address) {
                    self.warp.history.join(&mbarrier.released);
                    self.block.awaited.join(&mbarrier.released.seen);
                }
            } else if self.warp.failed_test == Some(self.site) {
                self.warp.blocked = Some(Blocked::Mbarrier { address, version: mbarrier.version, site: self.site });
                return Ok(None);
            }
        }
        self.warp.failed_test = (ended != self.lanes).then_some(self.site);
        self.warp.tick();
        Ok(Some(Value::per_lane(|lane| -i128::from(ended >> lane & 1))))
    }
}
