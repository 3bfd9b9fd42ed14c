//! Executes an instruction that does not branch: its accesses, its events and its results.

use ptx_instr_runtime::__internal::{Event, Operation};

use super::Execution;
use super::clock::{EARLIER_GRIDS, Stamp};
use super::control::Decision;
use super::value::{Certainty, Object, Pointer, Value};
use super::warp::{Path, PathState, Register, Unset};
use crate::StateSpace;
use crate::lint::gap::Stop;
use crate::lint::program::{Output, Source, StatedEvent, Work, WorkKind};
use crate::view::{AccessKind, Memory};

impl Execution<'_, '_> {
    pub(super) fn work(&mut self, work: &Work, path: Path, guard: Decision) -> Result<(), Stop> {
        let next = path.at + 1;
        if guard.fails != 0 {
            self.note_skipped(work, guard);
        }
        if self.lanes == 0 {
            if work.cooperates() {
                self.coverage.record(self.site, !guard.is_assumed);
            }
            self.warp.go(next, path.lanes);
            return Ok(());
        }
        if self.warp.callers.is_empty() {
            self.warp.last_work = path.at;
        }
        // A guard makes the other lanes skip the instruction, as a branch would.
        let (skipping, path) = (path.lanes & !self.lanes, Path { lanes: self.lanes, ..path });
        self.warp.go(next, skipping);

        let mut result = None;
        let mut started = None;
        if !work.events.is_empty() {
            match path.state {
                PathState::Released | PathState::Passed => self.sure = 0,
                _ => {
                    if let Some(needed) = self.gather_lanes(work)? {
                        self.keep(Path { state: PathState::Held(needed), ..path });
                        return Ok(());
                    }
                }
            }
            if self.awaits_initialization(work)? {
                self.keep(path);
                return Ok(());
            }
            started = self.start_asynchronous_work(work)?;
        }
        self.check_inputs(work);
        if !work.accesses.is_empty() || !work.events.is_empty() {
            let is_checked = self.access_memory(work, started)?;
            if work.cooperates() {
                self.coverage.record(self.site, is_checked);
            }
        }
        for stated in work.events.iter().filter(|_| path.state != PathState::Passed) {
            if stated.event != Event::Tests {
                result = self.event(work, stated)?.or(result);
                continue;
            }
            result = self.test_phase(stated)?;
            if result.is_none() {
                self.keep(path);
                return Ok(());
            }
        }
        self.write_results(work, result, started);
        self.warp.go(next, self.lanes);
        Ok(())
    }

    /// Carries out an event. Returns the instruction's first result, if the event gives it.
    fn event(&mut self, work: &Work, stated: &StatedEvent) -> Result<Option<Value>, Stop> {
        match stated.event {
            Event::Aligned | Event::Members => self.warp.tick(),
            Event::ArrivesAtBarrier | Event::ArrivesAtCluster => self.arrive_at_barrier(work, stated)?,
            Event::AwaitsBarrier | Event::AwaitsCluster => self.await_barrier(stated)?,
            Event::SyncsWarpgroup => {
                self.arrive_at_barrier(work, stated)?;
                self.await_barrier(stated)?;
            }
            Event::AwaitsGrid => {
                self.warp.history.seen.advance(Stamp { agent: EARLIER_GRIDS, time: 1 });
                self.block.global.note_wait(self.site);
            }
            Event::Commits => self.commit(stated.queue),
            Event::Waits => self.wait(stated),
            Event::ProxyFence => {
                let history = &mut self.warp.history;
                history.fenced.join(&history.seen);
                self.warp.tick();
            }
            Event::RegisterFence => self.warp.is_fenced = Some(true),
            Event::Initializes
            | Event::Invalidates
            | Event::Arrives
            | Event::Drops
            | Event::Expects
            | Event::Forwards => {
                return self.update_mbarriers(stated);
            }
            Event::Allocates | Event::Frees | Event::Relinquishes => self.manage_tensor_memory(stated)?,
            // These describe the instruction's accesses, which are done.
            Event::Rows | Event::Strong | Event::Noncoherent | Event::AsyncProxy | Event::HoldsRegisters => {}
            Event::Joins | Event::Signals | Event::Tests => {}
        }
        Ok(None)
    }

    /// Records that lanes skip an instruction, for its results that have no value yet.
    fn note_skipped(&mut self, work: &Work, guard: Decision) {
        let frame = &mut self.warp.frame;
        for output in &work.outputs {
            let unset = &mut frame.registers[output.register].unset;
            if guard.is_assumed {
                unset.lanes &= !guard.fails;
            } else if frame.program.registers[output.register].definitions == 1 {
                unset.skipped = Some(self.site.step() as u32);
            }
        }
    }

    fn write_results(&mut self, work: &Work, mut first: Option<Value>, started: Option<Stamp>) {
        let registers = &self.warp.frame.registers;
        let inputs = || work.inputs.iter().map(|input| &registers[*input]);
        let unset = match work.kind {
            WorkKind::Copy if work.inputs.len() > 1 => None,
            WorkKind::Copy | WorkKind::Arithmetic => inputs().map(|it| it.unset).find(|it| it.lanes & self.sure != 0),
            WorkKind::Selective | WorkKind::Other => None,
        };
        let in_flight = match started {
            Some(stamp) if work.has(Event::HoldsRegisters) => Some((stamp, self.site)),
            // ptxas gives a copy the same physical register, or delays it.
            _ if work.kind == WorkKind::Copy => inputs().find_map(|input| input.in_flight),
            _ => None,
        };
        let mut result = |execution: &Self, output: &Output| {
            let mut value = first.take().unwrap_or_else(|| execution.result(work, output)).wrap(output.ty);
            if execution.warp.has_assumed && execution.warp.frame.program.registers[output.register].definitions > 1 {
                value.certainty = value.certainty.max(Certainty::OnPath);
            }
            Register { value, unset: unset.unwrap_or(Unset::default()), in_flight }
        };
        let (lanes, sure, live) = (self.lanes, self.sure, self.warp.live);
        if let [output] = &*work.outputs {
            let new = result(self, output);
            return self.warp.frame.registers[output.register].write(new, lanes, sure, live);
        }
        // An instruction may read the register of one result to compute another.
        let results: Vec<_> = work.outputs.iter().map(|output| result(self, output)).collect();
        for (output, new) in work.outputs.iter().zip(results) {
            self.warp.frame.registers[output.register].write(new, lanes, sure, live);
        }
    }

    fn result(&self, work: &Work, output: &Output) -> Value {
        match &output.source {
            Source::Formula(formula) => self.evaluate(formula),
            Source::Loaded(offset) => self.loaded(work, output, *offset),
            Source::Opaque if work.is_barrier() => self.block.launch.assume(output.ty),
            Source::Opaque => {
                let mut inputs = work.inputs.iter().map(|input| &self.warp.frame.registers[*input].value);
                let is_same_everywhere = |input: &Value| input.is_uniform && self.lanes & !input.known == 0;
                if work.kind != WorkKind::Other
                    && inputs.clone().all(is_same_everywhere)
                    && inputs.clone().any(Value::is_assumed)
                {
                    return self.block.launch.assume(output.ty);
                }
                let mut value = Value::UNKNOWN;
                value.is_polled = work.has(Event::Strong) || (work.outputs.len() <= 2 && inputs.any(|it| it.is_polled));
                value
            }
        }
    }

    /// What a load gives. That is assumed where all threads of the block read the same place.
    fn loaded(&self, work: &Work, output: &Output, offset: i128) -> Value {
        let mut unknown = Value::UNKNOWN;
        unknown.is_polled = work.has(Event::Strong);
        let Some(access) = work.accesses.iter().find(|access| access.kind == AccessKind::Load) else { return unknown };
        let address = Value::combine(Operation::Add, &self.evaluate(&access.address), &Value::constant(offset));
        let Some(number) = address.common(self.lanes).filter(|_| address.is_uniform && !unknown.is_polled) else {
            return unknown;
        };
        let space = match access.memory {
            Memory::Space(space) => Some(space),
            _ => address.pointer.and_then(|pointer| pointer.space),
        };
        let mut value = self.block.launch.assume(output.ty);
        match (space, address.pointer.map(|pointer| pointer.object)) {
            (Some(StateSpace::Param), Some(Object::Variable(variable)))
                if self.kernel.programs.variables[variable].is_kernel_parameter =>
            {
                if output.ty.bits == u64::BITS && !address.is_assumed() {
                    let object = Object::Argument(variable as u32, number as u32);
                    value.pointer = Some(Pointer { object, space: None, is_generic: true });
                    value.certainty = Certainty::Relative;
                }
                value
            }
            (Some(StateSpace::Param | StateSpace::Local), _) => unknown,
            (Some(StateSpace::Shared), _) if output.ty.bits == u32::BITS && !address.is_assumed() => {
                self.block.shared.stored_at(number).map_or(value, |stored| Value::assumed(stored.into()))
            }
            (Some(StateSpace::Shared), _) => value,
            _ => self.block.launch.assume_element(output.ty, number),
        }
    }
}
