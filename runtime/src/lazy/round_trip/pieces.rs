//! The round trip of a stream, in pieces that end between items. Its memory does not grow with the file.
//!
//! A cut is only a guess, made from how a line begins. The parser confirms it: an item must end just there.

use std::io::Read;
use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::proof::Prover;
use crate::ast::Item;
use crate::limits::MAX_SOURCE_BYTES;
use crate::parse::{Reader, item_start};
use crate::spec::Spec;
use crate::table::InstructionSet;
use crate::text::{SourceText, Spanned, SpecId, source};
use crate::threads::Threads;

/// How much is read at a time. A piece and its tree then mostly stay in a core's own cache.
const STEP: usize = 128 << 10;

/// [`LazyModule::round_trip`](crate::lazy::LazyModule::round_trip) for a text that need not fit in memory.
///
/// ```
/// use ptx_instr::lazy::StreamedRoundTrip;
/// use ptx_instr::{Inst, spec::Spec};
///
/// let round_trip = StreamedRoundTrip::<Inst>::new(&Spec::default());
/// assert_eq!(round_trip.prove(".entry k() { ret; }".as_bytes()), Some(2));
/// assert_eq!(round_trip.prove(".entry k() { frob; }".as_bytes()), None);
/// ```
#[derive(Debug)]
pub struct StreamedRoundTrip<I> {
    spec: SpecId,
    threads: Threads,
    set: PhantomData<I>,
}

impl<I: InstructionSet> StreamedRoundTrip<I> {
    /// A round trip with the instructions of `I` and of `spec`, on the calling thread.
    pub fn new(spec: &Spec) -> Self {
        Self { spec: spec.id, threads: Threads::Current, set: PhantomData }
    }

    /// Uses the threads of the current [rayon](https://docs.rs/rayon) pool. It needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { threads: Threads::Pool, ..self }
    }

    /// Proves that the tree holds all of the stream's text, and returns the number of items and statements.
    ///
    /// `None` means that nothing is proved: the text is invalid, cannot be read, is not UTF-8, or has been cut at a
    /// wrong place. [`LazyModule::round_trip`](crate::lazy::LazyModule::round_trip) then gives the verdict, and says
    /// why.
    pub fn prove(&self, stream: impl Read + Send) -> Option<usize> {
        let cutter = Mutex::new(Cutter { stream, rest: Vec::new(), total: 0, is_done: false });
        let (count, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        self.threads.run_on_threads(usize::MAX, &|| {
            let mut prover = Prover::new(Reader::new(&SourceText::empty(self.spec)));
            let (mut buffer, mut printed) = (Vec::new(), String::new());
            while !has_failed.load(Ordering::Relaxed) {
                let Ok(mut cutter) = cutter.lock() else { return };
                if cutter.is_done {
                    return;
                }
                let piece = cutter.next(&mut buffer);
                drop(cutter);
                match piece.and_then(|piece| prove_piece::<I>(&buffer, piece, &mut prover, &mut printed)) {
                    Some(statements) => _ = count.fetch_add(statements, Ordering::Relaxed),
                    None => has_failed.store(true, Ordering::Relaxed),
                }
            }
        });
        (!has_failed.into_inner()).then(|| count.into_inner())
    }
}

/// Where a piece stands in the stream.
#[derive(Clone, Copy)]
struct Piece {
    is_first: bool,
    /// The offset in the buffer at which the next piece begins. The parser looks ahead into the text after it.
    cut: Option<usize>,
}

struct Cutter<R> {
    stream: R,
    /// What has been read beyond the last cut.
    rest: Vec<u8>,
    total: usize,
    is_done: bool,
}

impl<R: Read> Cutter<R> {
    /// Reads the next piece into `buffer`. `None` if reading fails, or the stream is beyond the limit.
    fn next(&mut self, buffer: &mut Vec<u8>) -> Option<Piece> {
        let is_first = self.total == 0;
        buffer.clear();
        buffer.append(&mut self.rest);
        self.is_done = true;
        loop {
            let searched = buffer.len();
            buffer.reserve(STEP);
            let length = self.stream.by_ref().take(STEP as u64).read_to_end(buffer).ok()?;
            self.total = Some(self.total + length).filter(|total| *total <= MAX_SOURCE_BYTES)?;
            if length < STEP {
                return Some(Piece { is_first, cut: None });
            }
            if let Some(keyword) = item_start::last_in(buffer, searched) {
                self.rest.extend_from_slice(&buffer[keyword.start..]);
                buffer.truncate(keyword.end);
                self.is_done = false;
                return Some(Piece { is_first, cut: Some(keyword.start) });
            }
        }
    }
}

/// Parses and proves each item of a piece, and returns the number of items and statements.
fn prove_piece<I: InstructionSet>(
    bytes: &[u8],
    piece: Piece,
    prover: &mut Prover,
    printed: &mut String,
) -> Option<usize> {
    let text = std::str::from_utf8(bytes).ok()?;
    // A text without any LF has its lines end at CR, which is left to `SourceText`.
    if piece.is_first && !text.contains('\n') && text.contains('\r') {
        return None;
    }
    let content = source::content(text);
    let mut start = if piece.is_first { content.start } else { 0 };
    let (text, end) = piece.cut.map_or((&text[..content.end], content.end), |cut| (text, cut));
    let mut count = 0;
    loop {
        let (item, next): (Item<I>, _) = prover.reader.valid_item_at(text, start)?;
        if next > end {
            return None;
        }
        // These ranges follow one another without a gap, so every byte of the piece is compared.
        let range = start..if next == end { end } else { item.span().range().end };
        start = range.end;
        printed.clear();
        count += prover.prove(&item, None, text, range, printed).ok()?;
        prover.reader.recycle(item);
        if next == end {
            return Some(count);
        }
    }
}
