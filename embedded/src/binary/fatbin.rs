//! Walks fatbin containers, and finds the next one after damage.
//!
//! A container is [`SIGNATURE`], the size of its entries as a `u64`, and then the entries: a header and a payload each.

use std::io;
use std::ops::Range;

use super::contents::Contents;
use super::entry::{self, FIXED_BYTES, Header, Kind};
use super::payload::Payload;
use super::storage::Storage;

/// The magic number, version 1, and the size of the container's header.
const SIGNATURE: [u8; 8] = [0x50, 0xED, 0x55, 0xBA, 1, 0, HEADER_BYTES as u8, 0];
const HEADER_BYTES: u64 = 16;
/// Enough for the table of a group with thousands of members.
const MAX_ENTRY_HEADER_BYTES: u64 = 1 << 20;
const SEARCH_STEP: usize = 1 << 16;

/// Lists a range that is all containers, with zeros between them.
pub(super) fn list_section(storage: &Storage, section: Range<u64>, contents: &mut Contents) -> io::Result<()> {
    Walk { storage, end: section.end, contents }.containers(section.start, true)
}

/// Lists the containers that lie anywhere among other data.
pub(super) fn salvage(storage: &Storage, range: Range<u64>, contents: &mut Contents) -> io::Result<()> {
    Walk { storage, end: range.end, contents }.containers(range.start, false)
}

struct Walk<'a> {
    storage: &'a Storage,
    end: u64,
    contents: &'a mut Contents,
}

/// Where the walk of a container has ended.
struct Stop {
    at: u64,
    is_damage: bool,
}

impl Walk<'_> {
    fn containers(&mut self, start: u64, is_section: bool) -> io::Result<()> {
        let mut last = Stop { at: start, is_damage: false };
        while last.at < self.end && !self.contents.has_given_up() {
            let (next, has_skipped_data) = self.find_container(last.at)?;
            if has_skipped_data && is_section && !last.is_damage {
                self.contents.add_damage(format_args!("the bytes from {} to {next} are no fatbin", last.at));
            }
            if next == self.end {
                break;
            }
            last = self.container(next)?;
        }
        Ok(())
    }

    /// Where the next signature is, or else the end, and whether more than zeros come before that.
    fn find_container(&self, mut at: u64) -> io::Result<(u64, bool)> {
        let mut has_skipped_data = false;
        // Nearly always it is right here.
        let mut step = 64;
        loop {
            let bytes = self.storage.read(&(at..self.end), step)?;
            let found = memchr::memmem::find(&bytes, &SIGNATURE);
            let is_last = bytes.len() < step;
            // A signature may straddle two steps.
            let skipped = found.unwrap_or(if is_last { bytes.len() } else { step - SIGNATURE.len() });
            has_skipped_data = has_skipped_data || bytes[..skipped].iter().any(|&byte| byte != 0);
            at += skipped as u64;
            if found.is_some() || is_last {
                return Ok((at, has_skipped_data));
            }
            step = SEARCH_STEP.min(2 * step);
        }
    }

    fn container(&mut self, start: u64) -> io::Result<Stop> {
        let header = self.storage.read(&(start..self.end), HEADER_BYTES as usize)?;
        let mut at = start + header.len() as u64;
        let declared_end = at.saturating_add(entry::number(&header[SIGNATURE.len()..]));
        let is_cut_short = declared_end > self.end || at < start + HEADER_BYTES;
        let end = declared_end.min(self.end);
        while at < end {
            match self.entry(at..end)? {
                Some(next) => at = next,
                None => break,
            }
        }
        if is_cut_short {
            let size = declared_end.max(start + HEADER_BYTES) - start;
            let left = self.end - start;
            self.contents.add_damage(format_args!(
                "the fatbin at byte {start} is cut short: it declares {size} bytes, and {left} are left"
            ));
        } else if at < end {
            self.contents.add_damage(format_args!(
                "the entry at byte {at} declares a size that does not fit its fatbin, which ends at byte {end}"
            ));
        }
        Ok(Stop { at, is_damage: is_cut_short || at < end })
    }

    /// Lists the entry at the start of `room`, and gives its end. `None` if it does not fit.
    fn entry(&mut self, room: Range<u64>) -> io::Result<Option<u64>> {
        let fixed = self.storage.read(&room, FIXED_BYTES)?;
        let Some(header) = Header::new(&fixed) else { return Ok(None) };
        let payload_start = room.start + header.size();
        let payload = payload_start..payload_start.saturating_add(header.payload_size());
        let is_sound = (FIXED_BYTES as u64..=MAX_ENTRY_HEADER_BYTES).contains(&header.size());
        if !is_sound || payload.end > room.end || fixed.starts_with(&SIGNATURE) {
            return Ok(None);
        }
        let end = payload.end;
        let payload = Payload { block: header.block(payload), part: None, is_obfuscated: header.is_obfuscated() };
        if header.kind() == Kind::Group {
            self.group(room.start..payload_start, &payload)?;
        } else {
            self.add(header, payload);
        }
        Ok(Some(end))
    }

    fn group(&mut self, header: Range<u64>, whole: &Payload) -> io::Result<()> {
        let bytes = self.storage.read(&header, usize::MAX)?;
        let Some(members) = Header::new(&bytes).and_then(|header| header.members(whole.block.size)) else {
            let start = header.start;
            self.contents.add_damage(format_args!("the concatenated entry at byte {start} has a damaged table"));
            return Ok(());
        };
        for (member, part) in members {
            let is_obfuscated = whole.is_obfuscated || member.is_obfuscated();
            self.add(member, Payload { block: whole.block.clone(), part: Some(part), is_obfuscated });
        }
        Ok(())
    }

    fn add(&mut self, header: Header<'_>, payload: Payload) {
        match header.kind() {
            Kind::Ptx => self.contents.add_module(header.arch(), payload),
            Kind::Other(kind) => self.contents.add_other(kind, header.arch()),
            Kind::Group | Kind::Index => {}
        }
    }
}
