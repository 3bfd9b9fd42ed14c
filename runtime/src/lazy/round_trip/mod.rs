//! Proves that a module survives both printers.
//!
//! Each item is printed from the tree and parsed again, and is printed over its own part of the source. The outline
//! goes through the first of these as one text, which shows that no item runs into the next.

use std::error::Error;
use std::ops::Range;
use std::{fmt, slice};

use super::LazyModule;
use super::outline::{Misread, Outline};
use super::print::lines_of;
use crate::ast::{Item, Module};
use crate::diagnostic::PtxParseError;
use crate::parse::Reader;
use crate::print::{Preserver, PtxUnparser};
use crate::table::InstructionSet;
use crate::text::Spanned;

/// Why a round trip failed. All but the first mean a fault in this crate, or in pasted forms that print alike.
///
/// The texts are those of the first part of the module that failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoundTripError {
    /// The source does not parse.
    Source(PtxParseError),
    /// What is printed from the tree does not parse.
    Unreadable(PtxParseError),
    /// What is printed from the tree parses to another tree.
    #[non_exhaustive]
    Changed {
        /// The text from the first tree.
        printed: String,
        /// The text from the second.
        reprinted: String,
    },
    /// The preserving print differs from the source.
    #[non_exhaustive]
    NotPreserved {
        /// The bytes of the file.
        source: Vec<u8>,
        /// What was printed for them.
        preserved: Vec<u8>,
    },
}

impl fmt::Display for RoundTripError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Source(_) => "the input does not parse",
            Self::Unreadable(_) => "the text printed from the tree does not parse",
            Self::Changed { .. } => "the text printed from the tree parses to another tree",
            Self::NotPreserved { .. } => "the preserving print differs from the input",
        })
    }
}

impl Error for RoundTripError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Source(error) | Self::Unreadable(error) => Some(error),
            _ => None,
        }
    }
}

impl<I: InstructionSet> LazyModule<I> {
    /// Shows that printing from the tree gives a text of the same tree, and that the preserving print gives the source.
    ///
    /// `printed` gets the former text, in pieces. The result is the number of items and statements.
    ///
    /// # Errors
    /// For the first item that fails, unless the source has faults. What `printed` has got by then is not the whole.
    pub fn round_trip(&self, printed: impl FnMut(&str) + Send) -> Result<usize, RoundTripError> {
        self.round_trip_by(&Genuine, printed)
    }

    fn round_trip_by(
        &self,
        stages: &impl Stages<I>,
        mut printed: impl FnMut(&str) + Send,
    ) -> Result<usize, RoundTripError> {
        let mut statements = 0;
        let outcome = self.strictly(|outline| {
            assert_eq!(statements, 0, "skimming misreads only a text with faults");
            let trip = &Trip { outline, preserver: Preserver::new(&self.source), stages };
            let worker = || {
                let mut reader = outline.reader();
                move |job: usize| match job.checked_sub(1) {
                    None => trip.outline(&mut reader),
                    Some(index) => trip.item(index, &mut reader),
                }
            };
            let outcome = self.threads.in_order(1 + outline.module.items.len(), worker, |passed| {
                statements += passed.statements;
                printed(&passed.printed);
            });
            match outcome {
                Ok(()) => Ok(None),
                Err(Failure::Misread) => Err(Misread),
                Err(Failure::Unproved(error)) => Ok(Some(error)),
            }
        });
        match outcome.map_err(RoundTripError::Source)? {
            None => Ok(statements),
            Some(error) if self.syntax_faults().is_empty() => Err(error),
            Some(_) => Err(RoundTripError::Source(PtxParseError::new(self.syntax_faults().clone()))),
        }
    }
}

/// What a round trip puts to the test. Its own tests plant a fault in each.
trait Stages<I: InstructionSet>: Sync {
    fn parse(&self, reader: &mut Reader, text: &str) -> Result<Vec<Item<I>>, PtxParseError> {
        reader.items(text)
    }

    fn print(&self, item: &Item<I>, previous: Option<&Item<I>>) -> String {
        lines_of(item, previous)
    }

    fn preserve(&self, preserver: &Preserver<'_>, item: &Item<I>, range: Range<usize>) -> Vec<u8> {
        // It has just been parsed, so it is its own original.
        preserver.print(slice::from_ref(item), slice::from_ref(item), range)
    }
}

struct Genuine;

impl<I: InstructionSet> Stages<I> for Genuine {}

#[derive(Default)]
struct Passed {
    printed: String,
    statements: usize,
}

enum Failure {
    Misread,
    Unproved(RoundTripError),
}

struct Trip<'a, I, S> {
    outline: &'a Outline<I>,
    preserver: Preserver<'a>,
    stages: &'a S,
}

impl<I: InstructionSet, S: Stages<I>> Trip<'_, I, S> {
    fn outline(&self, reader: &mut Reader) -> Result<Passed, Failure> {
        let items = &self.outline.module.items;
        let mut printed = String::new();
        for (index, item) in items.iter().enumerate() {
            printed += &self.stages.print(item, items[..index].last());
        }
        self.reparse(items, &printed, reader)?;
        Ok(Passed::default())
    }

    fn item(&self, index: usize, reader: &mut Reader) -> Result<Passed, Failure> {
        let items = &self.outline.module.items;
        let previous = items[..index].last();
        let item = self.outline.item(index, reader).map_err(|Misread| Failure::Misread)?;
        let printed = self.stages.print(&item, previous);
        // Any other item is in the outline as it is here.
        if items[index].is_hollow() {
            for reparsed in self.reparse(slice::from_ref(&*item), &printed, reader)? {
                reader.recycle(reparsed);
            }
        }
        let statements = 1 + if let Item::Function(function) = &*item { function.statements().count() } else { 0 };

        // The parts follow one another without a gap, from the first byte to the last.
        let bytes = self.outline.module.source.bytes();
        let start = previous.map_or(0, |previous| previous.span().range().end);
        let end = if index + 1 == items.len() { bytes.len() } else { items[index].span().range().end };
        let preserved = self.stages.preserve(&self.preserver, &item, start..end);
        if preserved != bytes[start..end] {
            let source = bytes[start..end].to_vec();
            return Err(Failure::Unproved(RoundTripError::NotPreserved { source, preserved }));
        }
        self.outline.recycle(index, item, reader);
        Ok(Passed { printed, statements })
    }

    fn reparse(&self, items: &[Item<I>], printed: &str, reader: &mut Reader) -> Result<Vec<Item<I>>, Failure> {
        let error = match self.stages.parse(reader, printed) {
            Ok(reparsed) if reparsed == items => return Ok(reparsed),
            Ok(reparsed) => {
                let reprinted = Module::new(reparsed).to_ptx();
                RoundTripError::Changed { printed: printed.trim_start().into(), reprinted }
            }
            Err(error) => RoundTripError::Unreadable(error),
        };
        Err(Failure::Unproved(error))
    }
}

#[cfg(test)]
mod tests;
