//! The barriers of a block: the sixteen numbered ones, that of the cluster, and one for each warpgroup.
//!
//! A warp arrives as a whole. `rules/divergence.rs` sees to it that its lanes do so together.

use std::mem;

use ptx_instr_runtime::__internal::Event;

use super::Execution;
use super::clock::History;
use super::value::WARP_SIZE;
use super::warp::Blocked;
use crate::lint::gap::{Reason, Stop};
use crate::lint::program::{Site, StatedEvent, Work};

const NUMBERED: usize = 16;
const CLUSTER: usize = NUMBERED;
const FIRST_WARPGROUP: usize = CLUSTER + 1;
const WARPS_PER_GROUP: usize = 4;

/// A set of the warps of a block, one bit each.
type Warps = u32;

pub struct Barriers {
    all: Vec<Barrier>,
    warps: Warps,
    ended: Warps,
    /// What the warps that have ended had done.
    ended_history: History,
    /// For each warp that has ended, its number, its last work, and whether it would have ended there in any launch.
    endings: Vec<(usize, usize, bool)>,
    /// The earlier of two instructions at which warps arrived for one barrier of the whole block.
    first_mismatch: Option<Site>,
}

#[derive(Default)]
struct Barrier {
    arrivals: Option<Arrivals>,
    /// What the warps had done when the barrier last opened.
    released: History,
    /// Whether it last opened for the whole block.
    was_for_block: bool,
}

struct Arrivals {
    warps: Warps,
    count: usize,
    expected: Expected,
    history: History,
    /// The first arrival, with its warp.
    first: (Site, usize),
    /// An arrival at another instruction.
    other_site: Option<Site>,
    is_aligned: bool,
    /// Whether a warp may not be here in a real launch.
    is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Count(usize),
    /// These warps, apart from those that have ended.
    All(Warps),
}

impl Barriers {
    pub fn new(warps: usize) -> Self {
        Self {
            all: (0..FIRST_WARPGROUP + warps.div_ceil(WARPS_PER_GROUP)).map(|_| Barrier::default()).collect(),
            warps: Warps::MAX >> (Warps::BITS as usize - warps),
            ended: 0,
            ended_history: History::default(),
            endings: Vec::new(),
            first_mismatch: None,
        }
    }
}

impl Execution<'_, '_> {
    fn barrier_index(&self, stated: &StatedEvent) -> Result<usize, Stop> {
        match (stated.event, stated.arguments.first()) {
            (Event::SyncsWarpgroup, _) => Ok(FIRST_WARPGROUP + self.warp.index / WARPS_PER_GROUP),
            (_, None) => Ok(CLUSTER),
            (_, Some(number)) => match self.common(number).and_then(|number| usize::try_from(number).ok()) {
                Some(number @ ..NUMBERED) => Ok(number),
                _ => Err(self.stop(Reason::UnknownSynchronization)),
            },
        }
    }

    pub(super) fn arrive_at_barrier(&mut self, work: &Work, stated: &StatedEvent) -> Result<(), Stop> {
        self.warp.barriers += 1;
        self.warp.failed_test = None;
        if stated.event == Event::SyncsWarpgroup {
            self.warp.is_fenced = self.warp.is_fenced.and(Some(false));
        }
        if self.kernel.block.is_none() {
            self.warp.history.is_incomplete = false;
            return Ok(());
        }
        let (index, warps) = (self.barrier_index(stated)?, self.block.barriers.warps);
        let expected = match (index.checked_sub(FIRST_WARPGROUP), stated.arguments.get(1)) {
            (Some(group), _) => Expected::All(warps & ((1 << WARPS_PER_GROUP) - 1) << (group * WARPS_PER_GROUP)),
            (None, None) => Expected::All(warps),
            (None, Some(threads)) => match self.common(threads).and_then(|threads| usize::try_from(threads).ok()) {
                Some(0) => Expected::All(warps),
                Some(threads) => Expected::Count(threads.div_ceil(WARP_SIZE)),
                None => return Err(self.stop(Reason::UnknownSynchronization)),
            },
        };
        let is_doubtful = self.sure != self.warp.live || (self.warp.has_split && expected == Expected::All(warps));
        let arrivals = self.block.barriers.all[index].arrivals.get_or_insert_with(|| Arrivals {
            warps: 0,
            count: 0,
            expected,
            history: History::default(),
            first: (self.site, self.warp.index),
            other_site: None,
            is_aligned: index < NUMBERED && work.has(Event::Aligned),
            is_doubtful: false,
        });
        arrivals.warps |= 1 << self.warp.index;
        arrivals.count += 1;
        arrivals.other_site = arrivals.other_site.or(Some(self.site).filter(|site| *site != arrivals.first.0));
        arrivals.is_doubtful |= is_doubtful;
        self.warp.release(&mut arrivals.history);
        self.open_if_complete(index)
    }

    pub(super) fn await_barrier(&mut self, stated: &StatedEvent) -> Result<(), Stop> {
        if self.kernel.block.is_some() {
            let index = self.barrier_index(stated)?;
            // The warp waits even if it came last, so that the warps keep their order and no thread gets far ahead.
            self.warp.blocked = Some(Blocked::Barrier(index, self.site));
        }
        Ok(())
    }

    /// Lets the warp go on, if the barrier at which it waits has opened.
    pub(super) fn leave_barrier(&mut self, index: usize) -> bool {
        let barrier = &self.block.barriers.all[index];
        if barrier.arrivals.as_ref().is_some_and(|arrivals| arrivals.warps >> self.warp.index & 1 != 0) {
            return false;
        }
        self.warp.history.join(&barrier.released);
        if barrier.was_for_block {
            (self.warp.history.is_incomplete, self.warp.has_split) = (false, false);
        }
        true
    }

    /// Tells the barriers that the warp has ended, so that they no longer wait for it.
    pub(super) fn end_warp(&mut self) -> Result<(), Stop> {
        let barriers = &mut self.block.barriers;
        barriers.ended |= 1 << self.warp.index;
        barriers.ended_history.join(&self.warp.history);
        barriers.endings.push((self.warp.index, self.warp.last_work, !self.warp.has_split));
        (0..barriers.all.len()).try_for_each(|index| self.open_if_complete(index))
    }

    fn open_if_complete(&mut self, index: usize) -> Result<(), Stop> {
        let barriers = &mut self.block.barriers;
        let is_complete = |arrivals: &mut Arrivals| match arrivals.expected {
            Expected::Count(count) => arrivals.count >= count,
            Expected::All(warps) => warps & !(arrivals.warps | barriers.ended) == 0,
        };
        let Some(mut arrivals) = barriers.all[index].arrivals.take_if(is_complete) else { return Ok(()) };
        let is_for_block = match arrivals.expected {
            Expected::Count(count) => count >= barriers.warps.count_ones() as usize,
            Expected::All(warps) => warps == barriers.warps,
        };
        arrivals.history.join(&barriers.ended_history);
        barriers.all[index].released = mem::take(&mut arrivals.history);
        barriers.all[index].was_for_block = is_for_block;

        if let Some(other) = arrivals.other_site {
            if arrivals.is_doubtful {
                return self.give_up(arrivals.first.0);
            }
            if is_for_block && arrivals.is_aligned {
                let earlier = if other.step() < arrivals.first.0.step() { other } else { arrivals.first.0 };
                barriers.first_mismatch.get_or_insert(earlier);
            }
        }
        if arrivals.expected == Expected::All(self.block.barriers.warps) && arrivals.is_aligned {
            self.check_absent_warps(&arrivals)?;
        }
        if is_for_block {
            self.findings.settle();
        }
        Ok(())
    }

    /// Looks for a warp that went past the barrier and then ended, as opposed to one that returned before it.
    fn check_absent_warps(&mut self, arrivals: &Arrivals) -> Result<(), Stop> {
        let (site, present) = arrivals.first;
        if site.function() != self.kernel.function {
            return Ok(());
        }
        for (absent, last_work, is_certain) in self.block.barriers.endings.clone() {
            if !self.leads_to(site, last_work)? {
                continue;
            }
            if is_certain && !arrivals.is_doubtful {
                let barrier = self.block.barriers.first_mismatch.unwrap_or(site);
                let elsewhere = Site::new(site.function(), last_work);
                self.report_absent_thread((barrier, present * WARP_SIZE), (elsewhere, absent * WARP_SIZE));
                return Ok(());
            }
            return self.give_up(site);
        }
        Ok(())
    }

    /// Ends a run in which the warps may have met at a barrier in a way that no real launch has.
    fn give_up(&mut self, site: Site) -> Result<(), Stop> {
        self.findings.retract();
        Err(Stop { reason: Reason::UnknownSynchronization, site: Some(site) })
    }
}
