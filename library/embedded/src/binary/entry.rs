//! Decodes the header of an entry in a fatbin. All fields are little-endian.
//!
//! | Offset | Field |
//! |---|---|
//! | 0 | the kind, `u16` |
//! | 2 | the version, `u16` |
//! | 4 | the header's size, `u32`; in a group's table, where the member's data begins |
//! | 8 | the payload's padded size, `u64` |
//! | 16 | its compressed size, `u32` |
//! | 20 | where the options are, or a group's table, `u32` |
//! | 28 | the architecture's number, `u32` |
//! | 32, 36 | where the name is, and its length, `u32` each |
//! | 40 | flags, `u64` |
//! | 48 | the key of an obfuscation, `u64` |
//! | 56 | the uncompressed size, `u64` |

use std::ops::Range;

use super::contents::{CodeKind, Target};
use super::payload::{Block, Compression, Encoding};

/// The size of the part that every header has. A name and options may follow.
pub(super) const FIXED_BYTES: usize = 64;
/// The largest valid header, which is enough for the table of a group with thousands of members.
const MAX_BYTES: u64 = 1 << 20;

const DEBUG: u64 = 1 << 1;
const LZ4: u64 = 1 << 13;
const ZSTD: u64 = 1 << 15;
const OBFUSCATED: u64 = 1 << 16;
const ARCH_SPECIFIC: u64 = 1 << 20;
const FAMILY_SPECIFIC: u64 = 1 << 21;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Ptx,
    /// Entries of one kind that are compressed together, by `nvcc --concat`.
    Group,
    Index,
    Other(CodeKind),
}

/// The bytes from the start of a header. There are at least [`FIXED_BYTES`].
#[derive(Clone, Copy)]
pub(super) struct Header<'a>(&'a [u8]);

impl<'a> Header<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Option<Self> {
        if bytes.len() >= FIXED_BYTES { Some(Self(bytes)) } else { None }
    }

    pub(super) fn kind(self) -> Kind {
        match self.field(0..2) {
            // 0x40 is relocatable PTX.
            0x1 | 0x40 => Kind::Ptx,
            0x2 => Kind::Other(CodeKind::Machine),
            0x8 => Kind::Other(CodeKind::LtoIr),
            0x20 => Kind::Index,
            0x80 => Kind::Other(CodeKind::TileIr),
            0x100 => Kind::Group,
            _ => Kind::Other(CodeKind::Unknown),
        }
    }

    pub(super) fn size(self) -> u64 {
        self.field(4..8)
    }

    pub(super) fn payload_size(self) -> u64 {
        self.field(8..16)
    }

    pub(super) fn arch(self) -> Target {
        let suffix = match (self.has(ARCH_SPECIFIC), self.has(FAMILY_SPECIFIC)) {
            (true, _) => "a",
            (false, true) => "f",
            (false, false) => "",
        };
        Target { number: self.field(28..32) as u32, suffix }
    }

    /// Obfuscated LTO IR has the flag and a key. PTX has only the key.
    pub(super) fn encoding(self) -> Encoding {
        if self.has(OBFUSCATED) || self.field(48..56) != 0 { Encoding::Obfuscated } else { Encoding::Plain }
    }

    /// Whether the entry was compiled with `-G`.
    pub(super) fn is_debug(self) -> bool {
        self.has(DEBUG)
    }

    /// Whether these bytes are a header at all, going by the fields that have only a few valid values.
    pub(super) fn is_plausible(self) -> bool {
        self.has_valid_size() && self.field(0..2).is_power_of_two() && self.field(3..4) == 1
    }

    pub(super) fn has_valid_size(self) -> bool {
        (FIXED_BYTES as u64..=MAX_BYTES).contains(&self.size())
    }

    /// How the bytes at `payload` are compressed. A wrong compressed size gives an error when they are decompressed.
    pub(super) fn block(self, payload: Range<u64>) -> Block {
        let compressed_size = self.field(16..20);
        let compression = match (self.has(LZ4), self.has(ZSTD)) {
            (true, false) => Compression::Lz4,
            (false, true) => Compression::Zstd,
            (false, false) if compressed_size == 0 => {
                return Block { size: payload.end - payload.start, stored: payload, compression: Compression::None };
            }
            _ => Compression::Unknown,
        };
        let stored = payload.start..payload.end.min(payload.start + compressed_size);
        Block { stored, compression, size: self.field(56..64) }
    }

    /// The members of a group, each with its place in the group's `size` bytes. `None` if they do not fit.
    ///
    /// The table has their count and its own size, `u32` each, and then their headers.
    pub(super) fn members(self, size: u64) -> Option<Vec<(Self, Range<u64>)>> {
        let table = self.0.get(self.field(20..24) as usize..)?;
        let count = number(table.get(0..4)?);
        let mut rest = table.get(8..number(table.get(4..8)?) as usize)?;
        let mut members = Vec::new();
        let mut end = 0;
        for _ in 0..count {
            let member = Self::new(rest)?;
            let start = member.field(4..8);
            if start < end {
                return None;
            }
            end = start.checked_add(member.payload_size())?;
            members.push((member, start..end));
            rest = rest.get(usize::try_from(member.extent()?).ok()?..)?;
        }
        if rest.is_empty() && end <= size { Some(members) } else { None }
    }

    /// The size of a member's header, which no field gives: up to the NUL after its name or options, padded to 8.
    fn extent(self) -> Option<u64> {
        let mut end = FIXED_BYTES as u64;
        let name = self.field(32..36);
        if name != 0 {
            end = end.max(name + self.field(36..40) + 1);
        }
        let options = self.field(20..24) as usize;
        if options != 0 {
            let place = self.0.get(options..)?.get(..8)?;
            end = end.max(number(&place[..4]) + number(&place[4..]) + 1);
        }
        Some(end.next_multiple_of(8))
    }

    fn has(self, flag: u64) -> bool {
        self.field(40..48) & flag != 0
    }

    fn field(self, place: Range<usize>) -> u64 {
        number(&self.0[place])
    }
}

/// The little-endian number in up to eight bytes.
pub(super) fn number(bytes: &[u8]) -> u64 {
    let mut padded = [0; 8];
    padded[..bytes.len()].copy_from_slice(bytes);
    u64::from_le_bytes(padded)
}
