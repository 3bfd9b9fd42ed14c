//! Asynchronous work that a thread starts, commits in groups and waits for, such as `cp.async`.
//!
//! A warp has one queue of each kind, so a wait of one lane counts for all. That never makes a finding up.

use ptx_instr_runtime::__internal::Event;

use super::clock::{Agent, FIRST_WORKER, Stamp};
use super::{Block, Execution};
use crate::lint::gap::Stop;
use crate::lint::program::{StatedEvent, Work};

/// An agent other than a warp.
pub enum Worker {
    Queue(Queue),
    /// The transfers that the mbarrier at this address counts.
    Mbarrier(u64),
}

pub struct Queue {
    warp: usize,
    /// The instruction that waits for this kind of work.
    pub name: &'static str,
    /// The time of the latest work.
    started: u32,
    /// For each group, the time of its last work.
    groups: Vec<u32>,
}

impl Queue {
    /// Whether the work at this time is in no group.
    pub fn is_uncommitted(&self, time: u32) -> bool {
        self.groups.last().is_none_or(|last| *last < time)
    }
}

impl Block<'_> {
    pub fn worker(&self, agent: Agent) -> Option<&Worker> {
        self.workers.get(usize::from(agent.checked_sub(FIRST_WORKER)?))
    }

    pub(super) fn add_worker(&mut self, worker: Worker) -> Agent {
        self.workers.push(worker);
        FIRST_WORKER + (self.workers.len() - 1) as Agent
    }
}

impl Execution<'_, '_> {
    fn queue(&mut self, name: &'static str) -> (Agent, &mut Queue) {
        let warp = self.warp.index;
        let is_it = |worker: &Worker| matches!(worker, Worker::Queue(it) if it.warp == warp && it.name == name);
        let agent = match self.block.workers.iter().position(is_it) {
            Some(index) => FIRST_WORKER + index as Agent,
            None => self.block.add_worker(Worker::Queue(Queue { warp, name, started: 0, groups: Vec::new() })),
        };
        match &mut self.block.workers[usize::from(agent - FIRST_WORKER)] {
            Worker::Queue(queue) => (agent, queue),
            Worker::Mbarrier(_) => unreachable!("the worker was found or added as a queue"),
        }
    }

    /// The time at which the instruction's accesses are done, if it is asynchronous and that is known.
    pub(super) fn start_asynchronous_work(&mut self, work: &Work) -> Result<Option<Stamp>, Stop> {
        if let Some(stated) = work.event(Event::Signals) {
            return self.start_transfer(stated);
        }
        Ok(work.event(Event::Joins).map(|stated| {
            let (agent, queue) = self.queue(stated.queue);
            queue.started += 1;
            Stamp { agent, time: queue.started }
        }))
    }

    /// The time of the latest work in a queue.
    pub(super) fn latest_work(&mut self, name: &'static str) -> Stamp {
        let (agent, queue) = self.queue(name);
        Stamp { agent, time: queue.started }
    }

    pub(super) fn commit(&mut self, name: &'static str) {
        let (_, queue) = self.queue(name);
        queue.groups.push(queue.started);
    }

    pub(super) fn wait(&mut self, stated: &StatedEvent) {
        let pending = self.common(&stated.arguments[0]).and_then(|pending| pending.try_into().ok()).unwrap_or(0);
        let (agent, queue) = self.queue(stated.queue);
        if let Some(&time) = queue.groups.iter().nth_back(pending) {
            self.warp.history.seen.advance(Stamp { agent, time });
            self.block.awaited.advance(Stamp { agent, time });
        }
    }
}
