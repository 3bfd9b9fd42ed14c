//! Vector clocks, which say whether one access happens before another.
//!
//! An *agent* is whatever does things in an order of its own: a warp, a warp's queue of asynchronous work, or an
//! mbarrier with the transfers that it counts. A warp is one agent, so a barrier that one of its lanes passes orders
//! all of them. That can hide a race, and never makes one up.

/// The index of an agent. Those of the warps come first.
pub type Agent = u16;

/// The agent that stands for the grids which this one depends on. They end at its time 1.
pub const EARLIER_GRIDS: Agent = 32;

/// The first index for queues and mbarriers.
pub const FIRST_WORKER: Agent = EARLIER_GRIDS + 1;

/// A point in the time of one agent, which counts from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub agent: Agent,
    pub time: u32,
}

/// For each agent, the latest of its times that is known to be past.
#[derive(Clone, Default)]
pub struct Clock(Vec<u32>);

/// All that is known to have happened before some point. A barrier passes it from one warp to others.
#[derive(Clone, Default)]
pub struct History {
    pub seen: Clock,
    /// The part of `seen` that a proxy fence has followed.
    pub fenced: Clock,
    /// Whether more may have happened, because a thread polled a flag or a loop was cut short. No race is reported
    /// until a barrier of the whole block.
    pub is_incomplete: bool,
}

impl Stamp {
    pub fn is_asynchronous(self) -> bool {
        self.agent >= FIRST_WORKER
    }
}

impl Clock {
    #[inline]
    pub fn time(&self, agent: Agent) -> u32 {
        self.0.get(usize::from(agent)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn covers(&self, stamp: Stamp) -> bool {
        self.time(stamp.agent) >= stamp.time
    }

    pub fn advance(&mut self, to: Stamp) {
        let agent = usize::from(to.agent);
        self.0.resize(self.0.len().max(agent + 1), 0);
        self.0[agent] = self.0[agent].max(to.time);
    }

    pub fn join(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own = (*own).max(*other));
    }
}

impl History {
    pub fn join(&mut self, other: &Self) {
        self.seen.join(&other.seen);
        self.fenced.join(&other.fenced);
        self.is_incomplete |= other.is_incomplete;
    }
}
