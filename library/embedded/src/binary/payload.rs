//! Where the bytes of an entry are in the file, and how they are decompressed and decoded into a module's text.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::storage::Storage;
use super::{Error, ErrorKind, MAX_MODULE_BYTES};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Compression {
    None,
    Lz4,
    Zstd,
    Unknown,
}

/// Bytes of the file that are decompressed as one.
#[derive(Clone, PartialEq)]
pub(super) struct Block {
    pub(super) stored: Range<u64>,
    pub(super) compression: Compression,
    /// The size after decompression, as the header declares it.
    pub(super) size: u64,
}

/// The bytes of one entry: a whole [`Block`], or a part of one.
#[derive(Clone)]
pub(super) struct Payload {
    pub(super) block: Block,
    /// The entry's range within the decompressed block, if it is one of a group of concatenated entries or a section of
    /// a cubin.
    pub(super) part: Option<Range<u64>>,
    pub(super) encoding: Encoding,
}

/// How a module's text is written, apart from compression.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Plain,
    /// Scrambled with a key.
    Obfuscated,
    /// With a NUL for each line end, as in a cubin's debug information.
    NulLineEnds,
}

/// The decompressed bytes of a block that several modules share, once one of them has been read.
type Group = OnceLock<Result<Vec<u8>, Error>>;

/// The group that was last read from, so that its modules do not each decompress all of it.
#[derive(Default)]
pub(super) struct LastGroup(Mutex<Option<(Block, Arc<Group>)>>);

impl Payload {
    pub(super) fn plain(stored: Range<u64>) -> Self {
        let block = Block { size: stored.end - stored.start, stored, compression: Compression::None };
        Self { block, part: None, encoding: Encoding::Plain }
    }

    pub(super) fn size(&self) -> u64 {
        self.part.as_ref().map_or(self.block.size, |part| part.end - part.start)
    }

    /// The payload's range in the file, if it is not compressed.
    pub(super) fn uncompressed_range(&self) -> Option<Range<u64>> {
        let start = self.block.stored.start + self.part.as_ref().map_or(0, |part| part.start);
        (self.block.compression == Compression::None).then(|| start..start + self.size())
    }

    /// The debug copy of a module at `section` of this cubin. `None` if that is out of bounds.
    pub(super) fn debug_ptx(&self, section: Range<u64>) -> Option<Self> {
        if section.end > self.size() {
            return None;
        }
        let shifted = |start: u64| start + section.start..start + section.end;
        let payload = match self.uncompressed_range() {
            Some(cubin) => Self::plain(shifted(cubin.start)),
            None => Self { part: Some(shifted(self.part.as_ref().map_or(0, |part| part.start))), ..self.clone() },
        };
        Some(Self { encoding: Encoding::NulLineEnds, ..payload })
    }

    /// Reads and decompresses the payload.
    pub(super) fn read_bytes(&self, storage: &Storage) -> Result<Vec<u8>, Error> {
        if self.encoding == Encoding::Obfuscated {
            return Err(Error::new(ErrorKind::Obfuscated, "it is obfuscated with a key, and so is not PTX text"));
        }
        let Some(part) = &self.part else { return self.block.read(storage) };
        let group = storage.last_group.get(&self.block);
        let bytes = group.get_or_init(|| self.block.read(storage)).as_ref().map_err(Error::clone)?;
        Ok(bytes[part.start as usize..part.end as usize].to_vec())
    }

    pub(super) fn read_text(&self, storage: &Storage) -> Result<Vec<u8>, Error> {
        let mut text = self.read_bytes(storage)?;
        if self.encoding == Encoding::NulLineEnds {
            text.iter_mut().filter(|byte| **byte == 0).for_each(|byte| *byte = b'\n');
        }
        text.truncate(text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        if memchr::memchr(0, &text).is_some() || memchr::memmem::find(&text, b".version").is_none() {
            return Err(self.block.damaged("is not PTX text"));
        }
        Ok(text)
    }
}

impl Block {
    /// Reads and decompresses the block. The result has exactly `size` bytes.
    fn read(&self, storage: &Storage) -> Result<Vec<u8>, Error> {
        let largest = self.size.max(self.stored.end - self.stored.start);
        if largest > MAX_MODULE_BYTES {
            let message = format!("it declares {largest} bytes, more than the limit of {MAX_MODULE_BYTES}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let decompress = match self.compression {
            Compression::None => return Ok(storage.read(&self.stored, usize::MAX)?),
            Compression::Lz4 => decompress_lz4,
            Compression::Zstd => decompress_zstd,
            Compression::Unknown => {
                return Err(Error::new(ErrorKind::Unsupported, "it is compressed with neither LZ4 nor zstd"));
            }
        };
        let stored = storage.read(&self.stored, usize::MAX)?;
        // Zeroed pages cost nothing until they are written, so a declared size that is too large costs nothing either.
        let mut bytes = vec![0; self.size as usize];
        match decompress(&stored, &mut bytes) {
            Ok(size) if size == bytes.len() => Ok(bytes),
            Ok(size) => Err(self.damaged(&format!("decompresses to {size} bytes, but declares {}", self.size))),
            Err(reason) => Err(self.damaged(&format!("does not decompress to its {} bytes ({reason})", self.size))),
        }
    }

    fn damaged(&self, problem: &str) -> Error {
        Error::damaged(format!("its data at byte {} {problem}", self.stored.start))
    }
}

fn decompress_lz4(stored: &[u8], bytes: &mut [u8]) -> Result<usize, String> {
    lz4_flex::block::decompress_into(stored, bytes).map_err(|error| format!("LZ4: {error}"))
}

fn decompress_zstd(stored: &[u8], bytes: &mut [u8]) -> Result<usize, String> {
    zstd::bulk::decompress_to_buffer(stored, bytes).map_err(|error| format!("zstd: {error}"))
}

impl LastGroup {
    /// The cell for `block`. It is filled outside the lock, so that other groups do not wait.
    fn get(&self, block: &Block) -> Arc<Group> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(kept, _)| kept != block);
        last.get_or_insert_with(|| (block.clone(), Arc::default())).1.clone()
    }
}
