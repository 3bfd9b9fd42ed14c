//! Finds the fatbin sections of ELF and PE files.

use std::io;
use std::ops::Range;

use object::{Object, ObjectSection, ReadCache};

use super::contents::{Arch, CodeKind, Contents};
use super::storage::Storage;
use super::{entry, fatbin};

/// The ranges of a file that hold fatbins.
#[derive(Default)]
struct Sections {
    linked: Vec<Range<u64>>,
    relocatable: Vec<Range<u64>>,
}

pub(super) fn list(storage: &Storage, file: Range<u64>, contents: &mut Contents) -> io::Result<()> {
    if let Some(arch) = cubin_arch(&storage.read(&file, 64)?) {
        contents.add_other(CodeKind::Machine, arch);
        return Ok(());
    }
    let sections = match find_sections(storage, &file) {
        Ok(Some(sections)) => sections,
        Ok(None) => return fatbin::salvage(storage, file, contents),
        Err(error) => {
            // The table of an ELF file is at its end, and so is the first thing that a broken download lacks.
            contents
                .add_damage(format_args!("it is cut short or damaged, since its sections cannot be found ({error})"));
            return fatbin::salvage(storage, file, contents);
        }
    };
    let first = contents.modules.len();
    list_sections(storage, sections.linked, &file, contents)?;
    let first_relocatable = contents.modules.len();
    list_sections(storage, sections.relocatable, &file, contents)?;
    if first_relocatable > first {
        contents.unlinked.extend(contents.modules.drain(first_relocatable..));
    }
    Ok(())
}

/// `None` for a file whose sections have no names, as after `sstrip`.
fn find_sections(storage: &Storage, file: &Range<u64>) -> object::Result<Option<Sections>> {
    let cache = ReadCache::new(storage.window(file.clone()));
    let object = object::File::parse(&cache)?;
    let mut sections = Sections::default();
    let mut has_names = false;
    for section in object.sections() {
        // The name of a C++ function's own section can be too long to read, and is none of ours.
        let Ok(name) = section.name_bytes() else { continue };
        has_names = true;
        // PE cuts names to eight bytes.
        let ranges = match name {
            b".nv_fatbin" | b".nv_fatb" => &mut sections.linked,
            b"__nv_relfatbin" | b"__nv_rel" => &mut sections.relocatable,
            _ => continue,
        };
        if let Some((offset, size)) = section.file_range() {
            let start = file.start.saturating_add(offset);
            ranges.push(start..start.saturating_add(size));
        }
    }
    Ok(if has_names { Some(sections) } else { None })
}

fn list_sections(
    storage: &Storage,
    mut sections: Vec<Range<u64>>,
    file: &Range<u64>,
    contents: &mut Contents,
) -> io::Result<()> {
    sections.sort_by_key(|section| section.start);
    let mut listed_to = file.start;
    for section in sections {
        if section.end > file.end {
            let missing = section.end - file.end;
            contents.add_damage(format_args!("it is cut short: its fatbin section lacks {missing} bytes"));
        }
        // Sections that overlap are not searched twice.
        let start = section.start.clamp(listed_to, file.end);
        listed_to = section.end.clamp(start, file.end);
        fatbin::list_section(storage, start..listed_to, contents)?;
    }
    Ok(())
}

/// The architecture in the header of an ELF file that is machine code for a GPU.
fn cubin_arch(header: &[u8]) -> Option<Arch> {
    const MACHINE_CUDA: u64 = 190;
    if !header.starts_with(b"\x7FELF") || entry::number(header.get(18..20)?) != MACHINE_CUDA {
        return None;
    }
    let is_64_bit = header[4] == 2;
    let flags = if is_64_bit { 48 } else { 36 };
    // Version 8 of the ABI has moved it to the second byte of the flags.
    let number = header.get(if header[8] < 8 { flags } else { flags + 1 })?;
    Some(Arch { number: u32::from(*number), suffix: "" })
}
