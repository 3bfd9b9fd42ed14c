//! The lints on global memory: a read before the wait for earlier grids, and a non-coherent load of what was stored.

use foldhash::{HashMap, HashSet};
use ptx_instr_runtime::__internal::{Event, quoted};

use super::addresses::Request;
use crate::StateSpace;
use crate::diagnostic::Code;
use crate::lint::findings::{Findings, Wording};
use crate::lint::kernel::Kernel;
use crate::lint::program::{Access, Action, Site};
use crate::lint::run::Execution;
use crate::lint::run::clock::EARLIER_GRIDS;
use crate::lint::run::value::{Certainty, Object, each_lane};
use crate::view::{AccessKind, Memory};

#[derive(Default)]
pub struct GlobalMemory {
    /// The first wait for earlier grids.
    wait: Option<Site>,
    /// The first read of each object by a thread that had not waited, with that thread.
    early_reads: Vec<(Option<Object>, Site, usize)>,
    written: HashSet<Object>,
    /// The site and the thread of a store, by the place at which it starts.
    stores: HashMap<(Object, i128), (Site, usize)>,
}

impl GlobalMemory {
    pub fn note_wait(&mut self, site: Site) {
        self.wait.get_or_insert(site);
    }

    /// Reports reads before the wait, unless they may be of constant data such as weights, which is what the time
    /// before the wait is for. Data is not constant if the kernel writes it too, or if nothing is read after the wait.
    pub fn report_early_reads(&self, kernel: &Kernel<'_>, findings: &mut Findings<'_>) {
        let Some(wait) = self.wait else { return };
        let reads_nothing_later = wait.function() == kernel.function && !reads_after(kernel, wait);
        for &(object, site, thread) in &self.early_reads {
            if !reads_nothing_later && !object.is_some_and(|object| self.written.contains(&object)) {
                continue;
            }
            findings.add(Code::ReadBeforeGridWait, site, Some(wait), || Wording {
                message: format!(
                    "thread {thread} reads {} before the earlier grid has ended",
                    describe(kernel, object)
                ),
                label: format!("thread {thread} reads here"),
                other_label: "the wait for that grid is here".into(),
                help: "move the load after the wait; without `.nc`, a compiler leaves it there".into(),
            });
        }
    }
}

/// Whether a step that may follow this one may read global memory.
fn reads_after(kernel: &Kernel<'_>, site: Site) -> bool {
    let program = &kernel.programs[site.function()];
    let around = program.loops.iter().filter(|it| it.steps.contains(&site.step())).map(|it| it.steps.start);
    let reads = |access: &Access| {
        access.kind != AccessKind::Store && matches!(access.memory, Memory::Generic | Memory::Space(StateSpace::Global))
    };
    program.steps[around.min().unwrap_or(site.step())..].iter().any(|step| match &step.action {
        Action::Work(work) => work.accesses.iter().any(reads),
        Action::Call(_) | Action::Unknown => true,
        _ => false,
    })
}

fn describe(kernel: &Kernel<'_>, object: Option<Object>) -> String {
    let name = |variable: usize| quoted(kernel.programs.variables[variable].name);
    match object {
        Some(Object::Variable(variable)) => name(variable),
        Some(Object::Argument(parameter, _)) => format!("the memory behind {}", name(parameter as usize)),
        None => "global memory".into(),
    }
}

impl Execution<'_, '_> {
    pub(super) fn access_global_memory(&mut self, request: &Request<'_>) {
        let object = request.address.pointer.map(|pointer| pointer.object);
        if self.kernel.features.awaits_grid && self.sure != 0 {
            let (thread, global) = (self.first_thread(self.sure), &mut self.block.global);
            if request.writes() {
                global.written.extend(object);
            } else if self.warp.history.seen.time(EARLIER_GRIDS) == 0
                && !self.warp.history.is_incomplete
                && !request.work.has(Event::Strong)
                && global.early_reads.iter().all(|read| read.0 != object)
            {
                global.early_reads.push((object, self.site, thread));
            }
        }
        let is_exact = self.kernel.features.loads_noncoherently && request.address.certainty < Certainty::Assumed;
        let Some(object) = object.filter(|_| is_exact && (request.writes() || request.work.has(Event::Noncoherent)))
        else {
            return;
        };
        for lane in each_lane(request.lanes) {
            let (place, thread) = ((object, request.address.at(lane)), self.thread(lane));
            if request.writes() {
                self.block.global.stores.insert(place, (self.site, thread));
            } else if let Some(&(store, writer)) = self.block.global.stores.get(&place) {
                return self.report(Code::NoncoherentLoad, Some(store), |kernel| Wording {
                    message: format!(
                        "thread {writer} writes {}, and thread {thread} reads that place with `.nc`",
                        describe(kernel, Some(object))
                    ),
                    label: format!("thread {thread} may read the old value here"),
                    other_label: format!("thread {writer} writes here"),
                    help: "remove `.nc`, which is for memory that does not change while the kernel runs".into(),
                });
            }
        }
    }
}
