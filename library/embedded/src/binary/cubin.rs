//! Reads a cubin, the ELF file that holds a GPU's machine code: its target, its kernels, and any debug copy of its PTX.

use std::ops::Range;

use object::{Object, ObjectSection, ReadCache, ReadRef};

use super::contents::Target;
use super::entry::number;
use super::payload::Payload;
use super::storage::Storage;

pub(super) const ELF_MAGIC: &[u8] = b"\x7FELF";
/// The size of a 64-bit ELF header.
pub(super) const HEADER_BYTES: usize = 64;
const MACHINE_CUDA: u64 = 190;

/// What the section table of a cubin says.
#[derive(Default)]
pub(super) struct Cubin {
    /// `a` or `f`, if a section records that the code is specific to an architecture or a family.
    pub(super) arch_suffix: Option<&'static str>,
    pub(super) kernels: Vec<String>,
    /// False for a cubin without code, such as the one that nvcc adds to every program that it links.
    pub(super) has_functions: bool,
    /// The copies of the source PTX that `-lineinfo` and `-G` keep. Linking makes one for each input.
    pub(super) debug_ptx: Vec<Payload>,
}

impl Cubin {
    /// Reads all of `payload`. `None` if it is not a readable ELF file.
    pub(super) fn read(storage: &Storage, payload: &Payload) -> Option<Self> {
        Self::parse(&payload.read_bytes(storage).ok()?[..], payload)
    }

    /// Like [`read`](Self::read), but reads only the tables of an uncompressed cubin. It may miss functions, since
    /// `object` then skips names of more than 4 KiB.
    pub(super) fn skim(storage: &Storage, payload: &Payload) -> Option<Self> {
        match payload.uncompressed_range() {
            Some(range) => Self::parse(&ReadCache::new(storage.window(range)), payload),
            None => Self::read(storage, payload),
        }
    }

    fn parse<'a>(bytes: impl ReadRef<'a>, payload: &Payload) -> Option<Self> {
        let file = object::File::parse(bytes).ok()?;
        let mut cubin = Self::default();
        for section in file.sections() {
            let Ok(name) = section.name() else { continue };
            if name.starts_with(".text.") {
                cubin.has_functions = true;
            } else if let Some(kernel) = name.strip_prefix(".nv.constant0.") {
                // This constant bank holds a kernel's parameters.
                cubin.kernels.push(kernel.into());
            } else if name.starts_with(".nv_debug_ptx_txt") {
                let (start, size) = section.file_range()?;
                cubin.debug_ptx.push(payload.debug_ptx(start..start.checked_add(size)?)?);
            } else if name == ".nv.compat" && is_arch_specific(section.data().ok()?) {
                cubin.arch_suffix = Some("a");
            } else if name == ".note.nv.tkinfo" && is_family_specific(section.data().ok()?) {
                cubin.arch_suffix = Some("f");
            }
        }
        Some(cubin)
    }
}

/// Whether the attributes in `.nv.compat` mark a target such as `sm_90a`, as they do since CUDA 13.
///
/// An attribute has a byte for its format, a byte for its kind, and two bytes with its value or its data's size.
fn is_arch_specific(mut attributes: &[u8]) -> bool {
    const FORMAT_WITH_DATA: u8 = 4;
    const ACCELERATOR_TARGET: u8 = 9;
    while let [format, kind, low, high, rest @ ..] = attributes {
        if *kind == ACCELERATOR_TARGET {
            return *low != 0;
        }
        let size = if *format == FORMAT_WITH_DATA { u16::from_le_bytes([*low, *high]) } else { 0 };
        attributes = rest.get(size.into()..).unwrap_or_default();
    }
    false
}

/// Whether the command line in `.note.nv.tkinfo` names a target such as `sm_100f`. Nothing else in a cubin records
/// that.
fn is_family_specific(note: &[u8]) -> bool {
    let mut words = note.split(|&byte| byte == 0 || byte == b' ').skip_while(|word| *word != b"-arch");
    words.nth(1).and_then(Target::parse).is_some_and(|arch| arch.suffix == "f")
}

/// The target in an ELF header. `None` if the file is not a cubin.
pub(super) fn arch_in_header(header: &[u8]) -> Option<Target> {
    if !header.starts_with(ELF_MAGIC) || number(header.get(18..20)?) != MACHINE_CUDA {
        return None;
    }
    let is_64_bit = header[4] == 2;
    let flags = number(header.get(if is_64_bit { 48..52 } else { 36..40 })?) as u32;
    // Version 8 of the ABI swaps the first two bytes of the flags.
    let (number, options) = if header[8] < 8 { (flags, flags >> 8) } else { (flags >> 8, flags) };
    const ARCH_SPECIFIC: u32 = 0x8;
    Some(Target { number: number & 0xFF, suffix: if options & ARCH_SPECIFIC == 0 { "" } else { "a" } })
}

/// The extent of the 64-bit cubin at the start of `room`. It ends with its tables of sections and segments.
pub(super) fn extent(header: &[u8], room: &Range<u64>) -> Option<Range<u64>> {
    let header = header.get(..HEADER_BYTES)?;
    let table_end = |offset: usize, entry_size: usize| {
        let size = number(&header[entry_size..][..2]) * number(&header[entry_size + 2..][..2]);
        number(&header[offset..][..8]).checked_add(size)
    };
    let size = table_end(32, 54)?.max(table_end(40, 58)?);
    let fits = (HEADER_BYTES as u64..=room.end - room.start).contains(&size);
    fits.then(|| room.start..room.start + size)
}
