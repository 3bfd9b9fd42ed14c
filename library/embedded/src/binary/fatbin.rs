//! Walks fatbin containers, and finds the next one after damage.
//!
//! A container is [`SIGNATURE`], the size of its entries as a `u64`, and then the entries: a header and a payload each.

use std::io;
use std::ops::Range;

use super::contents::{Contents, OtherEntry};
use super::entry::{self, FIXED_BYTES, Header, Kind};
use super::payload::{Encoding, Payload};
use super::storage::Storage;

/// The magic number, version 1, and the size of the container's header.
pub(super) const SIGNATURE: [u8; 8] = [0x50, 0xED, 0x55, 0xBA, 1, 0, HEADER_BYTES as u8, 0];
const HEADER_BYTES: u64 = 16;

/// Lists a range that holds only containers, with zeros between them.
pub(super) fn list_section(storage: &Storage, section: Range<u64>, contents: &mut Contents) -> io::Result<()> {
    Walk { storage, end: section.end, contents }.containers(section.start)
}

/// Lists the container at the start of `room`, and returns the offset of its end. `None` if the signature is there only
/// by chance.
pub(super) fn list_if_real(storage: &Storage, room: Range<u64>, contents: &mut Contents) -> io::Result<Option<u64>> {
    let start = storage.read(&room, HEADER_BYTES as usize + FIXED_BYTES)?;
    if !start.get(HEADER_BYTES as usize..).and_then(Header::new).is_some_and(Header::is_plausible) {
        return Ok(None);
    }
    let stop = Walk { storage, end: room.end, contents }.container(room.start)?;
    // After damage, the rest of the container has only pieces of entries. But its declared size may be wrong and hide
    // the next container, so the rest is searched for a signature.
    Ok(Some(storage.search(stop.at..stop.end, find_signature)?.unwrap_or(stop.end)))
}

fn find_signature(bytes: &[u8]) -> Option<usize> {
    memchr::memmem::find(bytes, &SIGNATURE)
}

struct Walk<'a> {
    storage: &'a Storage,
    end: u64,
    contents: &'a mut Contents,
}

/// Where the walk of a container has ended.
struct Stop {
    at: u64,
    /// The end that the container declares, within the range that is being walked.
    end: u64,
    is_damage: bool,
}

impl Walk<'_> {
    fn containers(&mut self, start: u64) -> io::Result<()> {
        let mut last = Stop { at: start, end: start, is_damage: false };
        while last.at < self.end && !self.contents.has_given_up() {
            let next = self.storage.search(last.at..self.end, find_signature)?.unwrap_or(self.end);
            let data = self.storage.search(last.at..next, |bytes| bytes.iter().position(|&byte| byte != 0))?;
            if data.is_some() && !last.is_damage {
                self.contents.add_damage(format_args!("the bytes from {} to {next} are not a fatbin", last.at));
            }
            if next == self.end {
                break;
            }
            last = self.container(next)?;
        }
        Ok(())
    }

    fn container(&mut self, start: u64) -> io::Result<Stop> {
        self.contents.start_container(start);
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
        Ok(Stop { at, end, is_damage: is_cut_short || at < end })
    }

    /// Lists the entry at the start of `room`, and returns the offset of its end. `None` if the entry does not fit.
    fn entry(&mut self, room: Range<u64>) -> io::Result<Option<u64>> {
        let fixed = self.storage.read(&room, FIXED_BYTES)?;
        let Some(header) = Header::new(&fixed) else { return Ok(None) };
        let payload_start = room.start + header.size();
        let payload = payload_start..payload_start.saturating_add(header.payload_size());
        if !header.has_valid_size() || payload.end > room.end || fixed.starts_with(&SIGNATURE) {
            return Ok(None);
        }
        let end = payload.end;
        let payload = Payload { block: header.block(payload), part: None, encoding: header.encoding() };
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
            let encoding = if whole.encoding == Encoding::Plain { member.encoding() } else { whole.encoding };
            self.add(member, Payload { block: whole.block.clone(), part: Some(part), encoding });
        }
        Ok(())
    }

    fn add(&mut self, header: Header<'_>, payload: Payload) {
        match header.kind() {
            Kind::Ptx => self.contents.add_module(header.arch(), payload),
            Kind::Other(kind) => {
                let entry =
                    OtherEntry { kind, arch: header.arch(), payload: Some(payload), is_debug: header.is_debug() };
                self.contents.add_other(entry);
            }
            Kind::Group | Kind::Index => {}
        }
    }
}
