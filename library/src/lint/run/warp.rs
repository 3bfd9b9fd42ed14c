//! The state of one warp: its registers, where its lanes are, and what it knows to have happened.

use super::clock::{Agent, History, Stamp};
use super::value::{Lanes, Value};
use crate::lint::program::{Action, Program, Site};

pub struct Warp<'a> {
    pub index: usize,
    /// The lanes that have not surely ended.
    pub live: Lanes,
    pub frame: Frame<'a>,
    /// The frames of the callers, each with the step of its call.
    pub callers: Vec<(Frame<'a>, usize)>,
    pub history: History,
    pub blocked: Option<Blocked>,
    /// Whether an assumed value has steered the warp.
    pub has_assumed: bool,
    /// Whether an assumed value has sent threads different ways, since the last barrier of the whole block.
    pub has_split: bool,
    /// The number of barriers at which the warp has arrived.
    pub barriers: u32,
    /// The test of an mbarrier that failed, if the warp has not synchronized since.
    pub failed_test: Option<Site>,
    /// Whether a register fence has run: `None` if never, and otherwise whether it has since the last wait.
    pub is_fenced: Option<bool>,
    /// The last step of the kernel itself in which the warp did any work.
    pub last_work: usize,
}

#[derive(Clone, Copy)]
pub enum Blocked {
    Barrier(usize, Site),
    /// Until the mbarrier at this address has another version.
    Mbarrier {
        address: u64,
        version: u32,
        site: Site,
    },
}

/// One call of a function.
pub struct Frame<'a> {
    pub function: usize,
    pub program: &'a Program<'a>,
    pub registers: Vec<Register>,
    /// Where the lanes are, with the lowest step last. After a branch on unknown data, a lane is on several paths.
    pub paths: Vec<Path>,
    /// The lanes that may not be in this call at all, because of such a branch.
    pub unsure: Lanes,
    /// The lanes that have returned.
    pub returned: Lanes,
    pub loops: Vec<LoopCounts>,
}

#[derive(Clone, Copy)]
pub struct Path {
    pub at: usize,
    pub lanes: Lanes,
    pub state: PathState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathState {
    Running,
    /// The step needs these lanes, and some of them are elsewhere.
    Held(Lanes),
    /// The step runs without the missing lanes.
    Released,
    /// Another path has arrived at a barrier for the whole warp, so the step only gives its results.
    Passed,
}

#[derive(Clone, Copy, Default)]
pub struct LoopCounts {
    /// The iterations since the loop was entered.
    pub iterations: u32,
    /// The iterations of all entries.
    pub total: u32,
    /// [`Warp::barriers`] when the loop was entered.
    pub barriers: u32,
}

#[derive(Clone)]
pub struct Register {
    pub value: Value,
    pub unset: Unset,
    /// The asynchronous instruction that writes the value.
    pub in_flight: Option<(Stamp, Site)>,
}

/// The lanes in which a register has no value, or one that is computed from no value.
#[derive(Clone, Copy, Default)]
pub struct Unset {
    pub lanes: Lanes,
    /// The register that was never written.
    pub register: u32,
    /// The only step that writes it, if these lanes skipped that whatever the launch.
    pub skipped: Option<u32>,
}

impl<'a> Warp<'a> {
    pub fn new(index: usize, frame: Frame<'a>, live: Lanes) -> Self {
        let mut warp = Self {
            index,
            live,
            frame,
            callers: Vec::new(),
            history: History::default(),
            blocked: None,
            has_assumed: false,
            has_split: false,
            barriers: 0,
            failed_test: None,
            is_fenced: None,
            last_work: 0,
        };
        warp.tick();
        warp
    }

    pub fn now(&self) -> Stamp {
        let agent = self.index as Agent;
        Stamp { agent, time: self.history.seen.time(agent) }
    }

    /// Starts a new span of the warp's time, which the histories that it has passed on do not cover.
    pub fn tick(&mut self) {
        let now = self.now();
        self.history.seen.advance(Stamp { time: now.time + 1, ..now });
    }

    /// Adds what the warp has seen and done to `history`.
    pub fn release(&mut self, history: &mut History) {
        history.join(&self.history);
        self.tick();
    }

    /// Sends lanes to a step, where they join any that are already there.
    pub fn go(&mut self, at: usize, lanes: Lanes) {
        if lanes == 0 {
            return;
        }
        let paths = &mut self.frame.paths;
        let place = paths.iter().rposition(|path| path.at >= at);
        match place.filter(|place| paths[*place].at == at) {
            Some(place) => paths[place] = Path { at, lanes: paths[place].lanes | lanes, state: PathState::Running },
            None => paths.insert(place.map_or(0, |place| place + 1), Path { at, lanes, state: PathState::Running }),
        }
    }

    /// Takes the lanes that only have to return out of a kernel's paths, so that no barrier waits for them.
    pub fn retire_finished(&mut self) {
        let (program, is_kernel) = (self.frame.program, self.callers.is_empty());
        let mut finished = 0;
        self.frame.paths.retain(|path| {
            let step = program.next_step(path.at);
            let ends = matches!((&step.action, is_kernel), (Action::Exit, _) | (Action::Return, true));
            finished |= if ends && step.guard.is_none() { path.lanes } else { 0 };
            !ends || step.guard.is_some()
        });
        self.end(finished);
    }

    /// Ends these lanes, which are no longer on the path that led them here.
    pub fn end(&mut self, lanes: Lanes) {
        let callers = self.callers.iter().map(|(frame, _)| frame);
        let remaining = callers.chain([&self.frame]).fold(0, |all, frame| all | frame.lanes() | frame.returned);
        self.live &= !lanes | remaining;
        self.frame.unsure |= lanes;
    }
}

impl<'a> Frame<'a> {
    pub fn new(function: usize, program: &'a Program<'a>, lanes: Lanes, unsure: Lanes) -> Self {
        let unset = |register| Unset { lanes: Lanes::MAX, register: register as u32, skipped: None };
        let register = |index| Register { value: Value::UNKNOWN, unset: unset(index), in_flight: None };
        Self {
            function,
            program,
            registers: (0..program.registers.len()).map(register).collect(),
            paths: vec![Path { at: 0, lanes, state: PathState::Running }],
            unsure,
            returned: 0,
            loops: vec![LoopCounts::default(); program.loops.len()],
        }
    }

    /// The lanes on all paths.
    pub fn lanes(&self) -> Lanes {
        self.paths.iter().fold(0, |lanes, path| lanes | path.lanes)
    }
}

impl Register {
    pub fn new(value: Value) -> Self {
        Self { value, unset: Unset::default(), in_flight: None }
    }

    /// Gives the register a new content in the lanes of `sure`, and maybe in the other `lanes`.
    pub fn write(&mut self, new: Self, lanes: Lanes, sure: Lanes, live: Lanes) {
        if live & !sure == 0 {
            return *self = new;
        }
        // A lane without a value has none to keep.
        let empty = self.unset.lanes;
        let replaced = sure | lanes & empty;
        self.value = Value::choose(replaced, !lanes, live & (lanes | !empty), &new.value, &self.value);
        let still_unset = empty & !lanes;
        if still_unset & live == 0 {
            self.unset = Unset { lanes: new.unset.lanes & sure, ..new.unset };
        } else {
            self.unset.lanes = still_unset;
        }
        self.in_flight = new.in_flight;
    }
}
