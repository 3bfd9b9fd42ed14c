//! Lists the device code of an ELF or PE file: its fatbin sections, and then what is among its other data.

use std::io;
use std::ops::Range;

use object::{Object, ObjectSection, ReadCache};

use super::contents::{Contents, Section};
use super::payload::Payload;
use super::storage::Storage;
use super::{cubin, data, fatbin};

/// The ranges of a file that are not searched as data.
#[derive(Default)]
struct Sections {
    linked: Vec<Range<u64>>,
    relocatable: Vec<Range<u64>>,
    /// Debug information and Rust's metadata, which can repeat the program's constants and so its modules.
    metadata: Vec<Range<u64>>,
}

pub(super) fn list(storage: &Storage, file: Range<u64>, contents: &mut Contents) -> io::Result<()> {
    if let Some(arch) = cubin::arch_in_header(&storage.read(&file, cubin::HEADER_BYTES)?) {
        contents.add_cubin(storage, arch, Payload::plain(file));
        return Ok(());
    }
    let sections = match find_sections(storage, &file) {
        Ok(Some(sections)) => sections,
        Ok(None) => return data::search(storage, file, contents),
        Err(error) => {
            // The table of an ELF file is at its end, and so is the first thing that a broken download lacks.
            contents
                .add_damage(format_args!("it is cut short or damaged, since its sections cannot be found ({error})"));
            return data::search(storage, file, contents);
        }
    };
    let mut not_data = [&sections.linked[..], &sections.relocatable, &sections.metadata].concat();
    let first = contents.modules.len();
    list_sections(storage, Section::Linked, sections.linked, &file, contents)?;
    let first_relocatable = contents.modules.len();
    list_sections(storage, Section::Relocatable, sections.relocatable, &file, contents)?;
    if first_relocatable > first {
        contents.unlinked.extend(contents.modules.drain(first_relocatable..));
    }

    let first_in_data = contents.modules.len();
    not_data.sort_by_key(|section| section.start);
    let mut at = file.start;
    for section in not_data {
        data::search(storage, at..section.start.clamp(at, file.end), contents)?;
        at = section.end.clamp(at, file.end);
    }
    data::search(storage, at..file.end, contents)?;
    contents.in_data.extend(contents.modules.drain(first_in_data..));
    Ok(())
}

/// The fatbin and metadata sections of `file`. `None` for a file whose sections have no names, as after `sstrip`.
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
            b".rmeta" | b".rustc" => &mut sections.metadata,
            _ if name.starts_with(b".debug") => &mut sections.metadata,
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
    kind: Section,
    mut sections: Vec<Range<u64>>,
    file: &Range<u64>,
    contents: &mut Contents,
) -> io::Result<()> {
    sections.sort_by_key(|section| section.start);
    let first = contents.containers.len();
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
    for container in &mut contents.containers[first..] {
        container.section = Some(kind);
    }
    Ok(())
}
