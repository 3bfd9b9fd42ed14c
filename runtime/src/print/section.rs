//! The canonical print of a `.section` and its data.

use super::{INDENT, PtxUnparser, number};
use crate::ast::{DataType, Section, SectionEntry};

const BYTES_PER_LINE: usize = 16;

impl PtxUnparser for Section {
    fn unparse(&self, out: &mut String) {
        out.extend([".section ", &self.name, "\n{"]);
        let mut previous = None;
        for entry in &self.entries {
            if previous.is_some_and(|previous| share_list(previous, entry)) {
                out.push_str(", ");
                write_content(entry, out);
            } else {
                out.push('\n');
                if !matches!(entry, SectionEntry::Label(_)) {
                    out.push_str(INDENT);
                }
                entry.unparse(out);
            }
            previous = Some(entry);
        }
        out.push_str("\n}");
    }
}

impl PtxUnparser for SectionEntry {
    fn unparse(&self, out: &mut String) {
        let ty = match self {
            Self::Address(ty, ..) | Self::Difference(ty, _) => Some(*ty),
            _ => type_of_numbers(self),
        };
        if let Some(ty) = ty {
            out.extend([ty.as_str(), " "]);
        }
        write_content(self, out);
    }
}

/// The type of an entry that holds numbers. Only such entries can share a comma-separated list.
fn type_of_numbers(entry: &SectionEntry) -> Option<DataType> {
    match entry {
        SectionEntry::Bytes(bytes) if !bytes.is_empty() => Some(DataType::B8),
        SectionEntry::Integer(ty, _) => Some(*ty),
        _ => None,
    }
}

/// Whether two entries go in one list. Each entry gets its own line, except for `-0` in a type below 64 bits, which
/// ptxas refuses alone.
fn share_list(first: &SectionEntry, second: &SectionEntry) -> bool {
    (first.needs_list() || second.needs_list()) && type_of_numbers(first) == type_of_numbers(second)
}

/// Writes an entry without its leading type.
fn write_content(entry: &SectionEntry, out: &mut String) {
    match entry {
        SectionEntry::Label(name) => out.extend([name, ":"]),
        SectionEntry::Bytes(bytes) => {
            for (index, byte) in bytes.iter().enumerate() {
                if index % BYTES_PER_LINE != 0 {
                    out.push_str(", ");
                } else if index > 0 {
                    out.extend(["\n", INDENT, ".b8 "]);
                }
                number(out, *byte);
            }
        }
        SectionEntry::Integer(_, value) => value.unparse(out),
        SectionEntry::Address(_, name, offset) => {
            out.push_str(name);
            if *offset > 0 {
                out.push('+');
                number(out, *offset);
            }
        }
        SectionEntry::Difference(_, labels) => out.extend([&labels.0, "-", &labels.1]),
    }
}
