//! Remembers the last accesses to each word of shared memory, and finds those that a new access is not ordered after.

use std::collections::BTreeMap;
use std::ops::Range;

use ptx_instr_runtime::__internal::Event;

use super::addresses::Request;
use super::races::{Conflict, Hazard, Record};
use crate::lint::gap::Stop;
use crate::lint::run::Execution;
use crate::lint::run::clock::{History, Stamp};
use crate::lint::run::value::{Value, each_lane};
use crate::view::AccessKind;

/// No GPU has more shared memory than this, and accesses beyond it are not followed.
const MAX_BYTES: u64 = 1 << 19;
const WORD: u64 = 4;

/// Checking this many bytes takes about as long as a step.
const BYTES_PER_STEP: u64 = 256;

#[derive(Default)]
pub struct SharedMemory {
    words: Vec<Word>,
    /// Counts the instructions that write.
    serial: u32,
    /// The `serial` of the last write that could not be followed, and that may have changed any word.
    last_unknown_write: u32,
    /// The `serial` of the last such write that was asynchronous.
    last_unknown_transfer: u32,
    /// For the start of each asynchronous write of unknown length, its `serial`.
    open_ended: BTreeMap<u64, u32>,
}

#[derive(Clone, Default)]
struct Word {
    write: Option<Record>,
    /// The warps that made that write, at the same instruction and in no order. They are taken to write one value.
    writers: u32,
    /// The last plain write, if atomic or volatile ones have followed it.
    plain_write: Option<Record>,
    serial: u32,
    value: Option<u32>,
    /// The last read, and the last one of another agent.
    reads: [Option<Record>; 2],
}

/// What the accesses of one instruction have in common.
struct Context<'h> {
    history: &'h History,
    /// For a read through the async proxy, how far an asynchronous write of unknown length may reach.
    largest_transfer: Option<u64>,
}

impl SharedMemory {
    /// Takes note of a write that may have changed any word.
    pub fn forget_values(&mut self) {
        self.serial += 1;
        self.last_unknown_write = self.serial;
    }

    /// The number that the word at this address is known to hold.
    pub fn stored_at(&self, address: i128) -> Option<u32> {
        let address = u64::try_from(address).ok().filter(|address| address % WORD == 0)?;
        let word = self.words.get(usize::try_from(address / WORD).ok()?)?;
        word.value.filter(|_| word.serial > self.last_unknown_write)
    }

    /// Makes the word at this address hold a number, once its write is recorded.
    pub fn set(&mut self, address: i128, value: u32) {
        if let Some(word) = usize::try_from(address).ok().and_then(|it| self.words.get_mut(it / WORD as usize)) {
            word.value = Some(value);
        }
    }

    /// Starts an instruction that writes at this time. Unless it `is_followed`, it may change any word.
    fn begin_write(&mut self, is_followed: bool, stamp: Option<Stamp>) {
        if !is_followed {
            self.forget_values();
            if stamp.is_none_or(Stamp::is_asynchronous) {
                self.last_unknown_transfer = self.serial;
            }
        }
        self.serial += 1;
    }

    /// Checks and records the access of one thread. `found` keeps the first conflict, or the first between warps.
    fn access(
        &mut self,
        range: Range<u64>,
        access: Record,
        value: Option<u32>,
        context: &Context<'_>,
        found: &mut Option<Conflict>,
    ) {
        self.words.resize(self.words.len().max(range.end.div_ceil(WORD) as usize), Word::default());
        for index in range.start / WORD..range.end.div_ceil(WORD) {
            let (address, end) = (range.start.max(index * WORD), range.end.min((index + 1) * WORD));
            let later = Record { bytes: ((1 << (end - address)) - 1) << (address % WORD), ..access };
            let word = &mut self.words[index as usize];
            if later.writes && word.repeats(&later, value, context.history) {
                word.writers |= 1 << later.warp();
                continue;
            }
            if found.is_none_or(|found| found.hazard == Hazard::WithinWarp)
                && let Some((hazard, earlier)) =
                    word.conflict(&later, context.history).or_else(|| self.unfenced_write(address, context))
            {
                *found = Some(Conflict { hazard, earlier, later, address });
            }
            match &mut self.words[index as usize] {
                word if later.writes => word.add_write(later, self.serial, value),
                word => word.add_read(later),
            }
        }
    }

    /// The ordinary write to this address, if the async proxy now reads it and no fence lies between.
    fn unfenced_write(&self, address: u64, context: &Context<'_>) -> Option<(Hazard, Record)> {
        let largest_transfer = context.largest_transfer?;
        let write = self.words[(address / WORD) as usize].write?;
        let is_safe = write.stamp.is_asynchronous() || context.history.fenced.covers(write.stamp);
        (!is_safe && !self.may_be_overwritten(address, largest_transfer)).then_some((Hazard::Unfenced, write))
    }

    /// Whether an asynchronous write that was not recorded for the word at `address` may have replaced its content.
    fn may_be_overwritten(&self, address: u64, largest_transfer: u64) -> bool {
        let serial = self.words[(address / WORD) as usize].serial;
        let mut nearby = self.open_ended.range(address.saturating_sub(largest_transfer)..=address);
        self.last_unknown_transfer > serial || nearby.any(|(_, later)| *later > serial)
    }
}

impl Word {
    /// The earlier access that `access` races with.
    fn conflict(&self, access: &Record, history: &History) -> Option<(Hazard, Record)> {
        let is_own_write = self.writers.count_ones() > 1 && self.writers >> access.warp() & 1 != 0;
        let write = self.write.iter().filter(|_| !is_own_write).chain(&self.plain_write);
        let mut earlier = write.chain(self.reads.iter().flatten().filter(|_| access.writes));
        earlier.find_map(|earlier| Some((earlier.hazard_for(access, history)?, *earlier)))
    }

    /// Whether `write` repeats the last write: another thread makes it at the same instruction, and the values are not
    /// known to differ.
    fn repeats(&self, write: &Record, value: Option<u32>, history: &History) -> bool {
        let is_same = |last: &Record| last.site == write.site && last.bytes == write.bytes && !last.is_strong;
        let Some(last) = self.write.filter(is_same) else {
            return false;
        };
        let is_concurrent = last.stamp == write.stamp || !history.seen.covers(last.stamp);
        is_concurrent && last.thread != write.thread && self.value.zip(value).is_none_or(|(last, new)| last == new)
    }

    fn add_write(&mut self, write: Record, serial: u32, value: Option<u32>) {
        let plain = self.write.filter(|last| !last.is_strong && self.writers.count_ones() == 1).or(self.plain_write);
        (self.write, self.plain_write) = (Some(write), plain.filter(|_| write.is_strong));
        (self.writers, self.serial, self.value) = (1 << write.warp(), serial, value);
    }

    fn add_read(&mut self, read: Record) {
        if self.reads[0].is_some_and(|last| last.stamp.agent != read.stamp.agent) {
            self.reads[1] = self.reads[0];
        }
        self.reads[0] = Some(read);
    }
}

impl Execution<'_, '_> {
    /// Checks and records an access. Returns whether it could be checked.
    pub(super) fn access_shared_memory(&mut self, request: &Request<'_>) -> Result<bool, Stop> {
        let stamp = request.stamp.filter(|_| !request.address.is_assumed() && !self.warp.history.is_incomplete);
        let has_all_lanes = self.lanes & !(self.sure & request.address.known) == 0;
        if request.writes() {
            self.block.shared.begin_write(stamp.is_some() && has_all_lanes, request.stamp);
        }
        let Some(stamp) = stamp else { return Ok(false) };
        let stored = request.access.stored.as_ref().map_or(Value::UNKNOWN, |stored| self.evaluate(stored));
        let is_strong = request.access.kind == AccessKind::Atomic || request.work.has(Event::Strong);
        let needs_fence = !request.writes() && request.work.has(Event::AsyncProxy) && self.kernel.block.is_some();
        let context = Context {
            history: &self.warp.history,
            largest_transfer: needs_fence.then_some(self.block.mbarriers.largest_transfer),
        };

        let (writes, is_limited) = (request.writes(), self.is_limited(request));
        let (mut found, mut bytes, mut previous) = (None, 0, None);
        for lane in each_lane(request.lanes) {
            let Ok(start @ ..MAX_BYTES) = u64::try_from(request.address.at(lane)) else { continue };
            let end = MAX_BYTES.min(start + request.extent(lane));
            let value = stored.certain_at(lane).map(|number| number as u32);
            if previous.replace((start, end, value)) == Some((start, end, value)) {
                continue;
            }
            let thread = self.thread(lane) as u16;
            let access = Record { stamp, site: self.site, thread, bytes: 0, writes, is_strong, is_limited };
            let shared = &mut self.block.shared;
            if access.writes && stamp.is_asynchronous() && request.bytes.certain_at(lane).is_none() {
                shared.open_ended.insert(start, shared.serial);
            }
            shared.access(start..end, access, value, &context, &mut found);
            bytes += end - start;
        }
        if let Some(conflict) = found {
            self.report_shared_conflict(conflict);
        }
        self.spend((bytes / BYTES_PER_STEP) as usize)?;
        Ok(request.lanes != 0 || has_all_lanes)
    }
}
