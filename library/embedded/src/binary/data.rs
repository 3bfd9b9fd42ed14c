//! Searches arbitrary data for device code: fatbins, cubins and PTX text.
//!
//! A program that uses the driver API keeps these among its other constants, where no section's name points to them.

use std::io;
use std::ops::Range;

use memchr::memmem::Finder;

use super::contents::Contents;
use super::payload::Payload;
use super::storage::Storage;
use super::{cubin, fatbin, text};

const SIGNATURES: [&[u8]; 3] = [&fatbin::SIGNATURE, cubin::ELF_MAGIC, text::VERSION];

/// Lists the device code anywhere in `range`. A signature that is there by chance is not an error.
pub(super) fn search(storage: &Storage, range: Range<u64>, contents: &mut Contents) -> io::Result<()> {
    let finders = SIGNATURES.map(Finder::new);
    let first_signature = |bytes: &[u8]| finders.iter().filter_map(|finder| finder.find(bytes)).min();
    let mut listed_to = range.start;
    let mut at = range.start;
    while !contents.has_given_up()
        && let Some(found) = storage.search(at..range.end, first_signature)?
    {
        let room = found..range.end;
        let end = match storage.read(&room, 1)?[0] {
            b'.' => text::list(storage, listed_to, room, contents)?,
            0x7F => list_cubin(storage, room, contents)?,
            _ => fatbin::list_if_real(storage, room, contents)?,
        };
        listed_to = end.unwrap_or(listed_to);
        at = listed_to.max(found + 1);
    }
    Ok(())
}

/// Lists the cubin at the start of `room`, if there is one, and returns the offset of its end.
fn list_cubin(storage: &Storage, room: Range<u64>, contents: &mut Contents) -> io::Result<Option<u64>> {
    let header = storage.read(&room, cubin::HEADER_BYTES)?;
    let Some((arch, extent)) = cubin::arch_in_header(&header).zip(cubin::extent(&header, &room)) else {
        return Ok(None);
    };
    contents.add_cubin(storage, arch, Payload::plain(extent.clone()));
    Ok(Some(extent.end))
}
