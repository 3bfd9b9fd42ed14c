//! Remembers the last accesses to each word of shared memory, and finds those that a new access is not ordered after.

use std::collections::BTreeMap;

use ptx_instr_runtime::__internal::Event;

use super::addresses::Request;
use super::races::{Conflict, Hazard, Record};
use crate::lint::gap::Stop;
use crate::lint::run::Execution;
use crate::lint::run::clock::{History, Stamp};
use crate::lint::run::value::{Value, WARP_SIZE, each_lane};
use crate::view::AccessKind;

/// No GPU has more shared memory than this, and accesses beyond it are not followed.
const MAX_BYTES: u64 = 1 << 19;
const WORD: u64 = 4;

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

impl SharedMemory {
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

    /// Whether `write` repeats the last write: another thread makes it at the same instruction, perhaps of the same value.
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
        let can_check = !request.address.is_assumed() && !self.warp.history.is_incomplete;
        let is_complete = self.lanes & !(self.sure & request.address.known) == 0;
        let stamp = request.stamp.filter(|_| can_check);
        if request.writes() && !(stamp.is_some() && is_complete) {
            let shared = &mut self.block.shared;
            shared.forget_values();
            if request.stamp.is_none_or(Stamp::is_asynchronous) {
                shared.last_unknown_transfer = shared.serial;
            }
        }
        let Some(stamp) = stamp else { return Ok(false) };
        let stored = request.access.stored.as_ref().map_or(Value::UNKNOWN, |stored| self.evaluate(stored));
        let stored_lanes = if stored.is_assumed() { 0 } else { stored.known };
        let is_strong = request.access.kind == AccessKind::Atomic || request.work.has(Event::Strong);
        let needs_fence = !request.writes() && request.work.has(Event::AsyncProxy) && self.kernel.block.is_some();
        let (writes, site) = (request.writes(), self.site);

        let (shared, history) = (&mut self.block.shared, &self.warp.history);
        shared.serial += u32::from(writes);
        let (mut found, mut words, mut previous) = (None::<Conflict>, 0, None);
        for lane in each_lane(request.lanes) {
            let Ok(start @ ..MAX_BYTES) = u64::try_from(request.address.at(lane)) else { continue };
            let end = MAX_BYTES.min(start + request.extent(lane));
            let value = (stored_lanes >> lane & 1 != 0).then(|| stored.at(lane) as u32);
            if previous.replace((start, end, value)) == Some((start, end, value)) {
                continue;
            }
            if writes && stamp.is_asynchronous() && !request.has_known_size(lane) {
                shared.open_ended.insert(start, shared.serial);
            }
            shared.words.resize(shared.words.len().max(end.div_ceil(WORD) as usize), Word::default());
            let thread = (self.warp.index * WARP_SIZE + lane) as u16;
            for address in (start / WORD * WORD..end).step_by(WORD as usize) {
                words += 1;
                let (first, last) = (start.max(address) - address, end.min(address + WORD) - address);
                let access = Record { stamp, site, thread, bytes: (1 << last) - (1 << first), writes, is_strong };
                let word = &shared.words[(address / WORD) as usize];
                let repeats = writes && word.repeats(&access, value, history);
                if !repeats && found.is_none_or(|found| found.hazard == Hazard::WithinWarp) {
                    let unfenced = word.write.filter(|write| {
                        needs_fence
                            && !write.stamp.is_asynchronous()
                            && !history.fenced.covers(write.stamp)
                            && !shared.may_be_overwritten(address, self.block.mbarriers.largest_transfer)
                    });
                    let hazard = word.conflict(&access, history).or(unfenced.map(|write| (Hazard::Unfenced, write)));
                    let address = address + first;
                    found =
                        hazard.map(|(hazard, earlier)| Conflict { hazard, earlier, later: access, address }).or(found);
                }
                let word = &mut shared.words[(address / WORD) as usize];
                if repeats {
                    word.writers |= 1 << access.warp();
                } else if writes {
                    word.add_write(access, shared.serial, value);
                } else {
                    word.add_read(access);
                }
            }
        }
        if let Some(conflict) = found {
            self.report_shared_conflict(conflict);
        }
        self.spend(words / 64)?;
        Ok(request.lanes != 0 || is_complete)
    }
}
