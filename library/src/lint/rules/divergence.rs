//! Makes the lanes of a warp meet at a barrier or a shuffle, and reports those that cannot.
//!
//! A step that lacks lanes is *held* while the other paths of the warp run. Those may end, or come to an instruction
//! that pairs with the held one. If all paths are held and none pair, the warp would hang.

use foldhash::HashSet;
use ptx_instr_runtime::__internal::Event;

use crate::diagnostic::Code;
use crate::lint::findings::Wording;
use crate::lint::gap::Stop;
use crate::lint::program::{Action, Expr, Site, Work};
use crate::lint::run::Execution;
use crate::lint::run::value::{Lanes, each_lane};
use crate::lint::run::warp::{Path, PathState};

/// A path that waits for lanes.
struct Held<'p> {
    path: Path,
    work: &'p Work,
    needed: Lanes,
}

impl Held<'_> {
    /// Whether the lanes of both paths meet, although they may be at different instructions.
    fn pairs(&self, other: &Self) -> bool {
        match (self.work.is_barrier(), other.work.is_barrier()) {
            (false, false) => self.work.opcode == other.work.opcode && self.needed == other.needed,
            (own, other) => own && other,
        }
    }
}

impl Execution<'_, '_> {
    /// The lanes that the step needs, if it has to be held for some of them.
    pub fn gather_lanes(&mut self, work: &Work) -> Result<Option<Lanes>, Stop> {
        let is_aligned = work.has(Event::Aligned);
        let needed = match work.event(Event::Members) {
            Some(members) => self.members(&members.arguments[0]),
            None if is_aligned || work.is_barrier() => Lanes::MAX,
            None => 0,
        };
        if needed & self.warp.live & !self.lanes == 0 || self.sure == 0 {
            return Ok(None);
        }
        self.warp.has_split |= self.has_split_guard;
        self.warp.retire_finished();
        let missing = needed & self.warp.frame.lanes() & !self.lanes & !self.warp.frame.unsure;
        if missing == 0 {
            return Ok(None);
        }
        if is_aligned {
            for path in self.warp.frame.paths.clone().into_iter().filter(|path| path.lanes & missing != 0) {
                if self.leads_to(self.site, path.at)? {
                    self.report_divergence(self.sure, Path { lanes: path.lanes & missing, ..path });
                    return Ok(None);
                }
            }
        }
        Ok(Some(needed))
    }

    /// The lanes that the masks of the executing lanes name. Each must name its own lane.
    fn members(&mut self, mask: &Expr) -> Lanes {
        let mask = self.evaluate(mask);
        let lanes = if mask.is_assumed() { 0 } else { self.sure & mask.known };
        if let Some(lane) = each_lane(lanes).find(|lane| mask.at(*lane) >> lane & 1 == 0)
            && !self.warp.has_split
            && !self.has_split_guard
        {
            let (thread, site) = (self.thread(lane), self.site);
            self.report(Code::MemberMask, None, |kernel| Wording {
                message: format!(
                    "thread {thread} executes {}, and its mask {:#x} leaves out its own lane {lane}",
                    kernel.programs.opcode(site),
                    mask.at(lane) as Lanes
                ),
                label: "the result is undefined".into(),
                other_label: String::new(),
                help: "name every lane that executes this, or let the other lanes skip it".into(),
            });
        }
        each_lane(lanes).fold(0, |all, lane| all | mask.at(lane) as Lanes)
    }

    /// Lets the warp go on when all of its paths are held: first paths that pair, and otherwise the lowest.
    pub fn release_held_lanes(&mut self) {
        let frame = &mut self.warp.frame;
        let (program, certain) = (frame.program, self.warp.live & !frame.unsure);
        let held = |path: &Path| match (path.state, program.steps[path.at].work()) {
            (PathState::Held(needed), Some(work)) => Held { path: *path, work, needed: needed & certain },
            _ => unreachable!("all paths are held, and only work is"),
        };
        let all: Vec<_> = frame.paths.iter().rev().map(held).collect();
        let partners = |held: &Held<'_>| all.iter().filter(|it| held.pairs(it)).fold(0, |all, it| all | it.path.lanes);
        let complete = all.iter().find(|held| held.needed & !partners(held) == 0);
        let first = complete.unwrap_or(&all[0]);
        let missing = first.needed & !first.path.lanes;

        let mut state = if missing == 0 { PathState::Running } else { PathState::Released };
        for (path, held) in frame.paths.iter_mut().rev().zip(&all) {
            if path.at == first.path.at || (missing != 0 && complete.is_some() && first.pairs(held)) {
                path.state = state;
                state = if first.work.is_barrier() { PathState::Passed } else { PathState::Released };
            }
        }
        let is_wrong = complete.is_none() || first.work.has(Event::Aligned);
        if let Some(other) = all.iter().find(|held| is_wrong && held.path.lanes & missing != 0) {
            self.site = Site::new(frame.function, first.path.at);
            self.report_missing_lanes(first.path, first.work, Path { lanes: other.path.lanes & missing, ..other.path });
        }
    }

    fn report_missing_lanes(&mut self, first: Path, work: &Work, other: Path) {
        if !work.has(Event::Members) {
            return self.report_divergence(first.lanes, other);
        }
        let (present, absent) = (self.first_thread(first.lanes), self.first_thread(other.lanes));
        if !self.warp.has_split {
            let site = self.site;
            self.report(Code::MemberMask, Some(Site::new(site.function(), other.at)), |kernel| Wording {
                message: format!(
                    "the mask of {} makes thread {present} wait for thread {absent}, which does not execute it",
                    kernel.programs.opcode(site)
                ),
                label: format!("only the lanes {:#x} come here", first.lanes),
                other_label: format!("thread {absent} waits here instead"),
                help: format!("write the mask {:#x}, or move this to where all lanes of its mask pass", first.lanes),
            });
        }
    }

    fn report_divergence(&mut self, present: Lanes, absent: Path) {
        if !self.warp.has_split {
            let elsewhere = (Site::new(self.site.function(), absent.at), self.first_thread(absent.lanes));
            self.report_absent_thread((self.site, self.first_thread(present)), elsewhere);
            self.findings.settle();
        }
    }

    /// Reports a step that one thread reaches, and the step that another reaches without it.
    pub fn report_absent_thread(&mut self, (site, present): (Site, usize), (elsewhere, absent): (Site, usize)) {
        let programs = self.kernel.programs;
        let is_barrier = programs.step(site).work().is_some_and(Work::is_barrier);
        let what = if is_barrier { "a barrier".into() } else { programs.opcode(site) };
        // A jump or the end of a loop has no instruction of its own to show.
        let elsewhere = Some(elsewhere).filter(|elsewhere| programs.step(*elsewhere).work().is_some());
        self.findings.add(Code::DivergentBarrier, site, elsewhere, || Wording {
            message: format!("thread {present} reaches {what}, and thread {absent} goes past it"),
            label: "all threads must execute this together".into(),
            other_label: format!("thread {absent} comes here without it"),
            help: "move it to where the paths meet again, or make the condition the same in all threads".into(),
        });
    }

    /// Whether a thread can get from a site to a later step of its function, without repeating a loop.
    pub fn leads_to(&mut self, from: Site, to: usize) -> Result<bool, Stop> {
        let program = &self.kernel.programs[from.function()];
        let (mut pending, mut seen) = (vec![from.step() + 1], HashSet::default());
        while let Some(at) = pending.pop() {
            self.spend(1)?;
            if at == to {
                return Ok(true);
            }
            if at > to || !seen.insert(at) {
                continue;
            }
            let step = &program.steps[at];
            match &step.action {
                Action::Jump(target) => pending.push(*target),
                Action::Branch { targets, .. } => pending.extend(targets),
                Action::Switch(_, targets) => pending.extend(targets),
                Action::Repeat(index) => pending.extend(program.loops[*index].exits.iter().map(|exit| exit.1)),
                Action::Return | Action::Exit | Action::Trap if step.guard.is_none() => {}
                _ => pending.push(at + 1),
            }
        }
        Ok(false)
    }
}
