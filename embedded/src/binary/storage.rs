//! The open file, which all its modules share.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::Format;
use super::payload::LastGroup;

pub(super) trait Reader: Read + Seek + Send {}

impl<T: Read + Seek + Send> Reader for T {}

pub(super) struct Storage {
    reader: Mutex<Box<dyn Reader>>,
    len: u64,
    pub(super) last_group: LastGroup,
}

/// A part of the file, read as if it were a file.
pub(super) struct Window<'s> {
    storage: &'s Storage,
    range: Range<u64>,
    /// From the start of the range.
    position: u64,
}

impl Storage {
    pub(super) fn new(mut reader: Box<dyn Reader>) -> io::Result<Self> {
        let len = reader.seek(SeekFrom::End(0))?;
        Ok(Self { reader: Mutex::new(reader), len, last_group: LastGroup::default() })
    }

    pub(super) fn len(&self) -> u64 {
        self.len
    }

    pub(super) fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        // Every read begins with a seek, so one that panicked has left nothing behind.
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_exact(buffer)
    }

    /// The first bytes of `range`, up to `most`.
    pub(super) fn read(&self, range: &Range<u64>, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start).min(most as u64) as usize];
        self.read_at(range.start, &mut bytes)?;
        Ok(bytes)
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
            self.storage.read_at(self.range.start + self.position, &mut buffer[..count as usize])?;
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
