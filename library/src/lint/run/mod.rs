//! Runs one thread block of a kernel. The warps take turns, and each runs until it has to wait for others.
//!
//! The lanes of a warp run together. A number that follows from `%tid` and constants is exact, one that is the same in
//! all threads is [assumed](launch), and all others are unknown. At a branch on an unknown number, a lane takes both
//! ways, and nothing is reported about it until they meet again.

mod barriers;
pub mod clock;
mod control;
mod evaluate;
mod launch;
mod mbarriers;
pub mod queues;
pub mod value;
pub mod warp;
mod work;

pub use evaluate::BLOCK_STRIDE;
use foldhash::HashMap;
pub use launch::LAUNCHES;

use self::barriers::Barriers;
use self::clock::Clock;
use self::launch::Launch;
use self::mbarriers::Mbarriers;
use self::queues::Worker;
use self::value::{Lanes, WARP_SIZE};
use self::warp::{Blocked, Frame, Warp};
use super::findings::{Findings, Wording};
use super::gap::{Reason, Stop};
use super::kernel::Kernel;
use super::program::Site;
use super::rules::{GlobalMemory, SharedMemory, TensorMemory};
use crate::diagnostic::Code;

/// The work that a run may do for each warp: this much for each step of the kernel and its callees.
const FUEL_PER_STEP: usize = 48;
/// The work that a run may do for each warp, however short the kernel is.
const BASE_FUEL: usize = 20_000;

/// What the warps of one run share.
pub struct Block<'a> {
    pub launch: &'a Launch,
    pub barriers: Barriers,
    pub mbarriers: Mbarriers,
    /// The agents other than warps, from [`FIRST_WORKER`](clock::FIRST_WORKER) on.
    pub workers: Vec<Worker>,
    /// The asynchronous work that some thread has waited for.
    pub awaited: Clock,
    pub shared: SharedMemory,
    pub global: GlobalMemory,
    pub tensor: TensorMemory,
    /// The work that is left. It keeps the time of a run in step with the length of the kernel.
    fuel: usize,
}

pub struct Outcome {
    /// Why the run ended before all threads had.
    pub stop: Option<Stop>,
    /// Whether other assumed values could lead along another path.
    pub depends_on_launch: bool,
}

/// For each step that involves other threads and that a run has reached, whether the lints could check it.
#[derive(Default)]
pub struct Coverage(HashMap<Site, bool>);

/// One warp at work, with the step that it executes.
pub struct Execution<'r, 'a> {
    pub kernel: &'a Kernel<'a>,
    pub block: &'r mut Block<'a>,
    pub warp: &'r mut Warp<'a>,
    pub findings: &'r mut Findings<'a>,
    pub coverage: &'r mut Coverage,
    pub site: Site,
    /// The lanes that may execute the step.
    pub lanes: Lanes,
    /// Those of them that surely do.
    pub sure: Lanes,
    /// Whether the step's guard follows from an assumed value, and differs between threads.
    pub has_split_guard: bool,
}

impl<'a> Block<'a> {
    pub fn run(
        kernel: &'a Kernel<'a>,
        launch: &'a Launch,
        findings: &mut Findings<'a>,
        coverage: &mut Coverage,
    ) -> Outcome {
        let threads = kernel.block.map_or(1, |block| block.threads() as usize);
        let warp = |index: usize| {
            let lanes = Lanes::MAX >> (WARP_SIZE * (index + 1)).saturating_sub(threads);
            Warp::new(index, Frame::new(kernel.function, &kernel.programs[kernel.function], lanes, 0), lanes)
        };
        let mut warps: Vec<_> = (0..threads.div_ceil(WARP_SIZE)).map(warp).collect();
        let mut block = Self {
            launch,
            barriers: Barriers::new(warps.len()),
            mbarriers: Mbarriers::default(),
            workers: Vec::new(),
            awaited: Clock::default(),
            shared: SharedMemory::default(),
            global: GlobalMemory::default(),
            tensor: TensorMemory::default(),
            fuel: warps.len() * (BASE_FUEL + FUEL_PER_STEP * kernel.length()),
        };
        let stop = block.take_turns(kernel, &mut warps, findings, coverage).err();
        block.global.report_early_reads(kernel, findings);
        if stop.is_none() {
            block.tensor.report_leaks(&warps, findings);
        }
        Outcome { stop, depends_on_launch: warps.iter().any(|warp| warp.has_assumed) }
    }

    fn take_turns(
        &mut self,
        kernel: &'a Kernel<'a>,
        warps: &mut [Warp<'a>],
        findings: &mut Findings<'a>,
        coverage: &mut Coverage,
    ) -> Result<(), Stop> {
        loop {
            let mut has_moved = false;
            for warp in warps.iter_mut().filter(|warp| warp.live != 0) {
                let site = Site::new(kernel.function, 0);
                let (lanes, sure, has_split_guard) = (0, 0, false);
                let block = &mut *self;
                has_moved |=
                    Execution { kernel, block, warp, findings, coverage, site, lanes, sure, has_split_guard }.turn()?;
            }
            if has_moved {
                continue;
            }
            let blocked: Vec<_> = warps.iter().filter_map(|warp| warp.blocked).collect();
            let Some(&(Blocked::Barrier(_, site) | Blocked::Mbarrier { site, .. })) = blocked.first() else {
                return Ok(());
            };
            if !self.mbarriers.finish_transfer(&blocked, kernel.features.uses_cluster) {
                self.mbarriers.report_uninitialized(&blocked, kernel, findings);
                return Err(Stop { reason: Reason::Stuck, site: Some(site) });
            }
        }
    }
}

impl Coverage {
    pub fn record(&mut self, site: Site, is_checked: bool) {
        *self.0.entry(site).or_default() |= is_checked;
    }

    /// Why no run checked a step.
    pub fn lacks(&self, site: Site) -> Option<Reason> {
        match self.0.get(&site) {
            Some(true) => None,
            Some(false) => Some(Reason::UnknownAccess),
            None => Some(Reason::NotReached),
        }
    }
}

impl Execution<'_, '_> {
    /// Runs the warp until it ends or has to wait. Returns whether it could run at all.
    fn turn(&mut self) -> Result<bool, Stop> {
        let can_run = match self.warp.blocked {
            None => true,
            Some(Blocked::Barrier(barrier, _)) => self.leave_barrier(barrier),
            Some(Blocked::Mbarrier { address, version, .. }) => self.block.mbarriers.version(address) != version,
        };
        if !can_run {
            return Ok(false);
        }
        self.warp.blocked = None;
        while self.warp.live != 0 && self.warp.blocked.is_none() {
            // A step looks at all paths, of which branches on unknown data can make many.
            self.spend(1 + self.warp.frame.paths.len() / 8)?;
            self.step()?;
        }
        if self.warp.live == 0 {
            self.warp.blocked = None;
            self.end_warp()?;
        }
        Ok(true)
    }

    pub fn spend(&mut self, fuel: usize) -> Result<(), Stop> {
        self.block.fuel = self.block.fuel.checked_sub(fuel).ok_or(self.stop(Reason::Limit))?;
        Ok(())
    }

    pub fn stop(&self, reason: Reason) -> Stop {
        Stop { reason, site: Some(self.site) }
    }

    /// The number of a lane's thread in the block.
    pub fn thread(&self, lane: usize) -> usize {
        self.warp.index * WARP_SIZE + lane
    }

    /// The thread of the first of these lanes.
    pub fn first_thread(&self, lanes: Lanes) -> usize {
        self.thread(lanes.trailing_zeros() as usize)
    }

    /// Reports a finding at the current step.
    pub fn report(&mut self, code: Code, other: Option<Site>, wording: impl FnOnce(&Kernel<'_>) -> Wording) {
        let kernel = self.kernel;
        self.findings.add(code, self.site, other, || wording(kernel));
    }
}
