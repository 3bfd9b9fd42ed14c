//! Walks the members of a static archive, and lists the device code of each by its format.

use std::io;

use object::ReadCache;
use object::read::archive::ArchiveFile;

use super::contents::Contents;
use super::payload::Payload;
use super::storage::Storage;
use super::{Error, ErrorKind, Format, data, fatbin, objects, text};

/// A member's name that is longer than this counts as damage. Each name takes a search through the table of names, so
/// this bounds the time.
const MAX_NAME_BYTES: usize = 4096;

pub(super) fn list(storage: &Storage, contents: &mut Contents) -> Result<(), Error> {
    let cache = ReadCache::new(storage.window(0..storage.len()));
    let archive = match ArchiveFile::parse(&cache) {
        Ok(archive) => archive,
        Err(error) => return salvage(storage, 0, &error.to_string(), contents),
    };
    if archive.is_thin() {
        // The paths of a thin archive's members come from an untrusted file, and are not followed.
        let message = "it is a thin archive, which only names its members; give those instead";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let mut listed_to = 0;
    for member in archive.members() {
        listed_to = match member {
            _ if contents.has_given_up() => break,
            Ok(member) if member.name().len() <= MAX_NAME_BYTES => {
                list_member(storage, member.name(), member.file_range(), contents)?
            }
            Ok(_) => return salvage(storage, listed_to, "a member's name is too long", contents),
            Err(error) => return salvage(storage, listed_to, &error.to_string(), contents),
        };
    }
    // An archive that is cut short within its symbol table would otherwise pass for an empty one.
    if listed_to == 0
        && let Err(error) = archive.symbols()
    {
        return salvage(storage, 0, &error.to_string(), contents);
    }
    Ok(())
}

/// Records damage after `start`, and searches the rest without the help of headers.
fn salvage(storage: &Storage, start: u64, reason: &str, contents: &mut Contents) -> Result<(), Error> {
    contents.add_damage(format_args!("the archive is cut short or damaged after byte {start} ({reason})"));
    Ok(data::search(storage, start..storage.len(), contents)?)
}

/// Lists the device code of one member, and returns the offset of the member's end.
fn list_member(storage: &Storage, name: &[u8], (start, size): (u64, u64), contents: &mut Contents) -> io::Result<u64> {
    let declared_end = start.saturating_add(size);
    let file = start.min(storage.len())..declared_end.min(storage.len());
    contents.enter_member(name);
    if declared_end > file.end {
        contents.add_damage(format_args!("the archive is cut short: it lacks {} bytes", declared_end - file.end));
        data::search(storage, file.clone(), contents)?;
    } else {
        let prefix = storage.read(&file, Format::PREFIX_BYTES)?;
        match Format::of(&prefix) {
            Some(Format::Elf | Format::Pe) => objects::list(storage, file.clone(), contents)?,
            Some(Format::Fatbin) => fatbin::list_section(storage, file.clone(), contents)?,
            _ => match text::target(&prefix) {
                // GCC's objects for the GPU are PTX files.
                Some(arch) => {
                    contents.start_container(file.start);
                    contents.add_module(arch, Payload::plain(file.clone()));
                }
                None => data::search(storage, file.clone(), contents)?,
            },
        }
    }
    contents.leave_member();
    Ok(file.end)
}
