//! The lints on tensor memory: its allocation, and accesses that meet with no wait between.
//!
//! The extent of an access depends on descriptors, so two are known to overlap only if they start in the same column.

use foldhash::HashMap;
use ptx_instr_runtime::__internal::Event;

use super::addresses::Request;
use super::races::{Conflict, Hazard, Record};
use crate::diagnostic::Code;
use crate::lint::findings::{Findings, Wording};
use crate::lint::gap::{Reason, Stop};
use crate::lint::program::{Site, StatedEvent};
use crate::lint::run::Execution;
use crate::lint::run::value::each_lane;
use crate::lint::run::warp::Warp;

/// An address holds the column in its low half, and the lane in its high half.
const COLUMN_MASK: i128 = 0xFFFF;

/// The distance between the columns that two allocations get. No column is given out twice.
const ALLOCATION_STRIDE: u64 = 1024;

/// A warp can load and store only its own quarter of the lanes.
const QUARTERS: usize = 4;

#[derive(Default)]
pub struct TensorMemory {
    allocations: Vec<Allocation>,
    relinquished: Option<Site>,
}

struct Allocation {
    columns: u64,
    site: Site,
    freed: Option<(Site, usize)>,
    /// For each column in which accesses start, the last one of each agent.
    accesses: HashMap<u64, Vec<Access>>,
}

#[derive(Clone, Copy)]
struct Access {
    record: Record,
    /// Whether one warp makes it, in its own lanes. A matrix product covers them all.
    is_by_warp: bool,
}

impl TensorMemory {
    fn allocation_at(&mut self, address: i128) -> Option<(&mut Allocation, u64)> {
        let column = (address & COLUMN_MASK) as u64;
        let allocation = self.allocations.get_mut((column / ALLOCATION_STRIDE) as usize)?;
        (column % ALLOCATION_STRIDE < allocation.columns).then_some((allocation, column % ALLOCATION_STRIDE))
    }

    /// Reports the allocations that are left when all threads have ended.
    pub fn report_leaks(&self, warps: &[Warp<'_>], findings: &mut Findings<'_>) {
        if warps.iter().any(|warp| warp.has_split) {
            return;
        }
        for allocation in
            self.allocations.iter().filter(|allocation| allocation.freed.is_none() && allocation.columns > 0)
        {
            findings.add(Code::TensorMemoryLifetime, allocation.site, None, || Wording {
                message: format!("the kernel ends with {} columns of tensor memory allocated", allocation.columns),
                label: "they are allocated here".into(),
                other_label: String::new(),
                help: "free them with `tcgen05.dealloc` on every path".into(),
            });
        }
    }
}

impl Access {
    fn may_overlap(&self, later: &Self) -> bool {
        let (own, other) = (self.record, later.record);
        if !(self.is_by_warp && later.is_by_warp) {
            return (self.is_by_warp || later.is_by_warp) && (own.writes || other.writes);
        }
        // ptxas orders a store after the loads of the same warp by their registers.
        let is_ordered = own.warp() == other.warp() && !own.writes;
        own.warp() % QUARTERS == other.warp() % QUARTERS && (own.writes || other.writes) && !is_ordered
    }
}

impl Execution<'_, '_> {
    pub fn manage_tensor_memory(&mut self, stated: &StatedEvent) -> Result<(), Stop> {
        let arguments: Option<Vec<_>> = stated.arguments.iter().map(|argument| self.common(argument)).collect();
        let arguments = match arguments {
            _ if self.kernel.block.is_none() => return Err(self.stop(Reason::UnknownBlock)),
            Some(arguments) if self.sure == self.lanes => arguments,
            _ => return Err(self.stop(Reason::UnknownSynchronization)),
        };
        match (stated.event, &*arguments) {
            (Event::Allocates, &[address, columns]) => self.allocate(address, columns as u64),
            (Event::Frees, &[start]) => self.free(start),
            _ => self.block.tensor.relinquished = Some(self.site),
        }
        Ok(())
    }

    fn allocate(&mut self, address: i128, columns: u64) {
        let tensor = &mut self.block.tensor;
        self.block.shared.set(address, (tensor.allocations.len() as u64 * ALLOCATION_STRIDE) as u32);
        tensor.allocations.push(Allocation { columns, site: self.site, freed: None, accesses: HashMap::default() });
        if let Some(relinquished) = tensor.relinquished {
            self.report(Code::TensorMemoryLifetime, Some(relinquished), |_| Wording {
                message: "tensor memory is allocated after the block gave up the right to that".into(),
                label: "it is allocated here".into(),
                other_label: "the right is given up here".into(),
                help: "move `tcgen05.relinquish_alloc_permit` after the last allocation".into(),
            });
        }
    }

    fn free(&mut self, start: i128) {
        let (site, thread, history) = (self.site, self.first_thread(self.lanes), &self.warp.history);
        let Some((allocation, _)) = self.block.tensor.allocation_at(start) else {
            // The address was lost on its way, so any allocation may be the one.
            return self.block.tensor.allocations.iter_mut().for_each(|allocation| allocation.columns = 0);
        };
        allocation.freed = Some((site, thread));
        let accesses = allocation.accesses.iter().flat_map(|(column, all)| all.iter().map(|it| (*column, it.record)));
        let pending = accesses.filter(|(_, access)| !history.seen.covers(access.stamp) && !history.is_incomplete);
        let Some((column, earlier)) = pending.min_by_key(|(column, access)| (*column, access.thread)) else { return };
        let (code, help) = match self.missing_wait(earlier.stamp) {
            Some(help) => (Code::MissingWait, help),
            None => (Code::TensorMemoryLifetime, "put a barrier between the two that both threads reach".into()),
        };
        self.report(code, Some(earlier.site), |kernel| Wording {
            message: format!(
                "thread {thread} frees tensor memory, while the {} of thread {} may still use its column {column}",
                kernel.programs.opcode(earlier.site),
                earlier.thread
            ),
            label: format!("thread {thread} frees it here"),
            other_label: format!("thread {} uses it here", earlier.thread),
            help,
        });
    }

    pub(super) fn access_tensor_memory(&mut self, request: &Request<'_>) {
        let (Some(stamp), Some(lane)) = (request.stamp, each_lane(request.lanes).next()) else { return };
        let (site, thread, history) = (self.site, self.thread(lane), &self.warp.history);
        let Some((allocation, column)) = self.block.tensor.allocation_at(request.address.at(lane)) else { return };
        if history.is_incomplete {
            return;
        }
        if let Some((freed, freeing)) = allocation.freed {
            return self.report(Code::TensorMemoryLifetime, Some(freed), |_| Wording {
                message: format!("thread {thread} uses tensor memory that thread {freeing} may have freed"),
                label: format!("thread {thread} uses it here"),
                other_label: format!("thread {freeing} frees it here"),
                help: "free it after a barrier that follows the last use".into(),
            });
        }
        let later = Record {
            stamp,
            site,
            thread: thread as u16,
            bytes: 1,
            writes: request.writes(),
            is_strong: false,
            is_limited: false,
        };
        let access = Access { record: later, is_by_warp: request.work.has(Event::Aligned) };
        let accesses = allocation.accesses.entry(column).or_default();
        let races =
            |earlier: &&Access| earlier.may_overlap(&access) && earlier.record.hazard_for(&later, history).is_some();
        let earlier = accesses.iter().find(races).map(|earlier| earlier.record);
        accesses.retain(|earlier| earlier.record.stamp.agent != stamp.agent);
        accesses.push(access);
        if let Some(earlier) = earlier {
            let conflict = Conflict { hazard: Hazard::Unordered, earlier, later, address: column };
            self.report_conflict(Code::SharedRace, conflict, &|| format!("column {column} of tensor memory"));
        }
    }
}
