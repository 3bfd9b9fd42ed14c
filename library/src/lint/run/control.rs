//! Moves the lanes of a warp through a program: guards, branches, loops and calls.

use std::mem;

use super::Execution;
use super::value::{Certainty, Lanes, Value, each_lane};
use super::warp::{Frame, LoopCounts, Path, PathState, Register};
use crate::lint::gap::{Reason, Stop};
use crate::lint::program::{Action, Call, Expr, Piece, Site, Step, Type};

/// The iterations after which a loop is cut short, if its condition is exact, assumed or unknown. The first lets a
/// reduction halve 1024 threads down to one.
const EXACT_ITERATIONS: u32 = 12;
const ASSUMED_ITERATIONS: u32 = 4;
const UNKNOWN_ITERATIONS: u32 = 2;

/// After this many iterations in all, an inner loop no longer repeats. Nested loops then cost little more than loops
/// in a row.
const TOTAL_ITERATIONS: u32 = 48;

/// A loop with asynchronous work cannot be cut short, since a pipeline fills and drains in step with its counter. The
/// run ends after this many iterations of one.
const PIPELINE_ITERATIONS: u32 = 72;

const MAX_CALL_DEPTH: usize = 16;

/// The lanes of a path in which a condition may hold, and those in which it may fail.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub holds: Lanes,
    pub fails: Lanes,
    pub is_assumed: bool,
}

impl<'a> Execution<'_, 'a> {
    /// Executes the lowest step that some lanes can run.
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        let frame = &mut self.warp.frame;
        let Some(index) = frame.paths.iter().rposition(|path| !matches!(path.state, PathState::Held(_))) else {
            if frame.paths.is_empty() {
                self.return_to_caller();
            } else {
                self.release_held_lanes();
            }
            return Ok(());
        };
        let path = frame.paths.remove(index);
        let step = &frame.program.steps[path.at];
        self.site = Site::new(frame.function, path.at);
        (self.lanes, self.sure) = (path.lanes, path.lanes & !frame.lanes() & !frame.unsure);
        let guard = self.guard(step);
        (self.lanes, self.sure) = (guard.holds, self.sure & !guard.fails);

        let next = path.at + 1;
        match &step.action {
            Action::Branch { targets, leaves } => return self.branch(guard, *targets, *leaves),
            Action::Work(work) => return self.work(work, path, guard),
            _ => self.warp.go(next, guard.fails),
        }
        if self.lanes == 0 {
            return Ok(());
        }
        self.warp.has_split |= self.has_split_guard;
        match &step.action {
            Action::Jump(target) => self.jump(*target, self.lanes),
            Action::Switch(index, targets) => self.switch(index, targets),
            Action::Enter(index) => {
                let counts = &mut self.warp.frame.loops[*index];
                *counts = LoopCounts { iterations: 0, total: counts.total, barriers: self.warp.barriers };
                self.warp.go(next, self.lanes);
            }
            Action::Repeat(index) => self.repeat(*index)?,
            Action::Call(call) => self.call(call)?,
            Action::Return if !self.warp.callers.is_empty() => {
                self.warp.frame.returned |= self.lanes;
                self.warp.frame.unsure |= self.lanes;
            }
            Action::Return | Action::Exit => self.warp.end(self.lanes),
            // The assumed values break an assertion of the kernel.
            Action::Trap if self.sure != 0 => return Err(self.stop(Reason::NotReached)),
            Action::Trap => self.drop_lanes(),
            Action::Unknown => return Err(self.stop(Reason::NoFacts)),
            Action::Branch { .. } | Action::Work(_) => unreachable!("these steps have returned"),
        }
        Ok(())
    }

    fn guard(&mut self, step: &Step) -> Decision {
        self.has_split_guard = false;
        let Some((predicate, wanted)) = &step.guard else {
            return Decision { holds: self.lanes, fails: 0, is_assumed: false };
        };
        self.check_defined(predicate, "decides on");
        let condition = self.evaluate(predicate);
        self.note_steering(&condition);
        let holds = condition.lanes_where(|number| (number != 0) == *wanted);
        let is_assumed = condition.is_assumed() && condition.known & self.lanes != 0;
        self.has_split_guard = is_assumed && !condition.is_uniform;
        Decision { holds: self.lanes & (holds | !condition.known), fails: self.lanes & !holds, is_assumed }
    }

    /// Records what it means for the rest of the run that `value` decides what the warp does.
    fn note_steering(&mut self, value: &Value) {
        self.warp.has_assumed |= value.is_assumed();
        self.warp.history.is_incomplete |= value.is_polled;
    }

    fn jump(&mut self, target: usize, lanes: Lanes) {
        self.warp.go(target, lanes);
        if self.warp.frame.paths.len() > 1 {
            self.warp.retire_finished();
        }
    }

    /// Forgets that the current lanes may be here, as at an assertion on unknown data.
    fn drop_lanes(&mut self) {
        let unsure = self.warp.frame.unsure;
        self.warp.end(self.lanes);
        self.warp.frame.unsure = unsure;
    }

    fn branch(&mut self, decision: Decision, targets: [usize; 2], leaves: Option<usize>) -> Result<(), Stop> {
        let program = self.warp.frame.program;
        let mut ways = [decision.holds, decision.fails];
        let undecided = decision.holds & decision.fails;
        self.warp.has_split |= self.has_split_guard;
        if undecided != 0
            && let Some(way) = targets.iter().position(|it| matches!(program.next_step(*it).action, Action::Trap))
        {
            ways[way] &= !undecided;
        }
        if let Some(index) = leaves {
            let staying = usize::from(!program.loops[index].steps.contains(&targets[0]));
            if ways[staying] != 0 && self.is_due(index, decision) {
                self.cut_short(index, ways[staying], undecided != 0)?;
                ways[1 - staying] |= mem::take(&mut ways[staying]);
            }
        }
        self.warp.go(targets[0], ways[0]);
        self.jump(targets[1], ways[1]);
        Ok(())
    }

    fn is_pipeline(&self, index: usize) -> bool {
        let found = &self.warp.frame.program.loops[index];
        found.has_asynchronous_work || (found.has_call && self.kernel.features.has_asynchronous_work)
    }

    /// Whether a loop has run often enough to leave it at the current branch.
    fn is_due(&self, index: usize, decision: Decision) -> bool {
        let counts = self.warp.frame.loops[index];
        let mut limit = match () {
            () if decision.holds & decision.fails != 0 => UNKNOWN_ITERATIONS,
            () if self.is_pipeline(index) => return false,
            () if decision.is_assumed => ASSUMED_ITERATIONS,
            () => EXACT_ITERATIONS,
        };
        if counts.total > TOTAL_ITERATIONS {
            limit = 0;
        }
        // The last exit is usually the loop's own condition, and the others are a `break`.
        let is_last_exit = self.warp.frame.program.loops[index].exits.last().is_some_and(|it| it.0 == self.site.step());
        counts.iterations >= limit + u32::from(!is_last_exit)
    }

    /// Skips the remaining iterations of a loop. What it writes is from now on assumed, or unknown.
    fn cut_short(&mut self, index: usize, lanes: Lanes, is_unknown: bool) -> Result<(), Stop> {
        let frame = &mut self.warp.frame;
        let steps = &frame.program.steps[frame.program.loops[index].steps.clone()];
        let mut forget = |register: usize| {
            let register = &mut frame.registers[register];
            register.value.certainty = Certainty::Assumed;
            register.value.known &= if is_unknown { !lanes } else { Lanes::MAX };
            register.unset.lanes &= !lanes;
        };
        for step in steps {
            match &step.action {
                Action::Work(work) => work.outputs.iter().for_each(|output| forget(output.register)),
                Action::Call(call) => call.results.iter().flatten().for_each(|piece| forget(piece.register)),
                _ => {}
            }
        }
        // A real last iteration may leave out accesses that this one made, such as a prefetch of the next tile.
        self.warp.history.is_incomplete |= frame.loops[index].barriers != self.warp.barriers;
        self.warp.has_assumed = true;
        self.block.shared.forget_values();
        self.spend(steps.len() / 8)
    }

    fn repeat(&mut self, index: usize) -> Result<(), Stop> {
        let counts = &mut self.warp.frame.loops[index];
        counts.iterations += 1;
        counts.total += 1;
        if counts.iterations > PIPELINE_ITERATIONS {
            return Err(self.stop(Reason::Limit));
        }
        self.warp.go(self.warp.frame.program.loops[index].steps.start + 1, self.lanes);
        Ok(())
    }

    fn switch(&mut self, index: &Expr, targets: &[usize]) {
        let index = self.evaluate(index);
        self.note_steering(&index);
        self.warp.has_split |= index.is_assumed() && !index.is_uniform;
        let mut undecided = self.lanes;
        for lane in each_lane(self.lanes & index.known) {
            if let Some(target) = usize::try_from(index.at(lane)).ok().and_then(|index| targets.get(index)) {
                self.warp.go(*target, 1 << lane);
                undecided &= !(1 << lane);
            }
        }
        targets.iter().for_each(|target| self.warp.go(*target, undecided));
        self.warp.retire_finished();
    }

    fn call(&mut self, call: &Call) -> Result<(), Stop> {
        let Some(callee) = call.callee.filter(|_| self.warp.callers.len() < MAX_CALL_DEPTH) else {
            return Err(self.stop(Reason::UnknownCall));
        };
        let program = &self.kernel.programs[callee];
        self.spend(program.registers.len() / 8)?;
        let mut frame = Frame::new(callee, program, self.lanes, self.lanes & !self.sure);
        for (index, parameter) in program.parameters.iter().enumerate() {
            for piece in parameter {
                let given = call.arguments.get(index).and_then(|all| all.iter().find(|(it, _)| holds(it, piece)));
                let value = given.map_or(Value::UNKNOWN, |(_, value)| self.evaluate(value));
                frame.registers[piece.register] = Register::new(value);
            }
        }
        let caller = mem::replace(&mut self.warp.frame, frame);
        self.warp.callers.push((caller, self.site.step()));
        Ok(())
    }

    fn return_to_caller(&mut self) {
        let Some((caller, at)) = self.warp.callers.pop() else { return self.warp.live = 0 };
        let callee = mem::replace(&mut self.warp.frame, caller);
        let frame = &mut self.warp.frame;
        let Action::Call(call) = &frame.program.steps[at].action else { unreachable!("a caller stands at its call") };
        let (lanes, live) = (callee.returned, self.warp.live);
        let sure = lanes & !frame.lanes() & !frame.unsure;
        for (index, result) in call.results.iter().enumerate() {
            for piece in result {
                let given = callee.program.results.get(index).and_then(|all| all.iter().find(|it| holds(it, piece)));
                let value = given.map_or(Value::UNKNOWN, |given| callee.registers[given.register].value.clone());
                frame.registers[piece.register].write(
                    Register::new(value.wrap(Type::unsigned(piece.bits))),
                    lanes,
                    sure,
                    live,
                );
            }
        }
        self.warp.go(at + 1, lanes);
    }

    /// Puts a path back, to execute its step again later.
    pub(super) fn keep(&mut self, path: Path) {
        let paths = &mut self.warp.frame.paths;
        paths.insert(paths.partition_point(|other| other.at > path.at), path);
    }
}

/// Whether a piece that was passed has all the bits of one that is read.
fn holds(given: &Piece, wanted: &Piece) -> bool {
    given.offset == wanted.offset && given.bits >= wanted.bits
}
