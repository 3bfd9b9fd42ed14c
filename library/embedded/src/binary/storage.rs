//! Random access to the open file, which a `Binary` and all its modules share across threads.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Format;
use super::payload::LastGroup;

/// The first and the largest number of bytes that a search reads at once. What it looks for is often very near.
const SEARCH_STEPS: Range<usize> = 64..1 << 16;
/// A search finds any pattern of up to this many bytes, also across two reads.
const LONGEST_PATTERN: usize = 8;

/// Something that several threads can read at any offset.
trait ReadAt: Send + Sync {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl<R: Read + Seek + Send> ReadAt for Mutex<R> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        // Every read begins with a seek, so one that panicked has left nothing behind.
        let mut reader = self.lock().unwrap_or_else(PoisonError::into_inner);
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_exact(buffer)
    }
}

/// This does not use the file's position, which the processes share after a `fork`.
#[cfg(unix)]
impl ReadAt for File {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(self, buffer, offset)
    }
}

pub(super) struct Storage {
    reader: Box<dyn ReadAt>,
    len: u64,
    pub(super) last_group: LastGroup,
}

/// A part of the file, read as if it were a file.
pub(super) struct Window<'s> {
    storage: &'s Storage,
    range: Range<u64>,
    /// The position of the next read, from the start of the range.
    position: u64,
}

impl Storage {
    pub(super) fn of_reader(mut reader: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let len = reader.seek(SeekFrom::End(0))?;
        Ok(Self { reader: Box::new(Mutex::new(reader)), len, last_group: LastGroup::default() })
    }

    pub(super) fn of_file(mut file: File) -> io::Result<Self> {
        let len = file.seek(SeekFrom::End(0))?;
        #[cfg(not(unix))]
        let file = Mutex::new(file);
        Ok(Self { reader: Box::new(file), len, last_group: LastGroup::default() })
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// The first bytes of `range`, up to `most`.
    pub(super) fn read(&self, range: &Range<u64>, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start).min(most as u64) as usize];
        self.reader.read_at(range.start, &mut bytes)?;
        Ok(bytes)
    }

    /// The offset of the first match in `range`. `find` gives the first match in one piece of it.
    pub(super) fn search(
        &self,
        mut range: Range<u64>,
        find: impl Fn(&[u8]) -> Option<usize>,
    ) -> io::Result<Option<u64>> {
        let mut step = SEARCH_STEPS.start;
        loop {
            let bytes = self.read(&range, step)?;
            let is_last = bytes.len() < step;
            // The last bytes are read again, since a pattern that begins in them may be cut off.
            let settled = if is_last { bytes.len() } else { step - LONGEST_PATTERN };
            let found = find(&bytes).filter(|&index| index < settled);
            if found.is_some() || is_last {
                return Ok(found.map(|index| range.start + index as u64));
            }
            range.start += settled as u64;
            step = SEARCH_STEPS.end.min(2 * step);
        }
    }

    pub(super) fn format_of(&self, range: &Range<u64>) -> io::Result<Option<Format>> {
        Ok(Format::of(&self.read(range, Format::PREFIX_BYTES)?))
    }

    pub(super) fn window(&self, range: Range<u64>) -> Window<'_> {
        Window { storage: self, range, position: 0 }
    }
}

impl Window<'_> {
    fn len(&self) -> u64 {
        self.range.end - self.range.start
    }
}

impl Read for Window<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.len().saturating_sub(self.position).min(buffer.len() as u64);
        if count > 0 {
            self.storage.reader.read_at(self.range.start + self.position, &mut buffer[..count as usize])?;
            self.position += count;
        }
        Ok(count as usize)
    }
}

impl Seek for Window<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(step) => self.len().checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
