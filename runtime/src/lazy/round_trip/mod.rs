//! Proves that parsing and printing lose nothing, by comparing the text printed from the tree with the source.
//!
//! The parser is not trusted, so the proof never rests on two parses being equal. `proof.rs` compares each printed
//! statement with the source in up to three steps, and stops at the first that succeeds:
//!
//! 1. `bytes` finds that the two differ only in white space and comments. That settles nearly every statement.
//! 2. Their tokens are equal.
//! 3. Their tokens are equal once `normalize` has applied the rewrites that `docs/limits.md` lists, and the printed
//!    statement parses to the same tree. A statement that differs only in an order of modifiers that has passed this step
//!    before needs only step 1.
//!
//! This file proves the items of a `LazyModule`, and `pieces.rs` those of a stream.

mod bytes;
mod error;
mod normalize;
mod parentheses;
mod pieces;
mod proof;

pub use error::RoundTripError;
pub use pieces::StreamedRoundTrip;
use proof::Prover;

use super::LazyModule;
use super::outline::NeedsFullParse;
use crate::ast::Item;
use crate::diagnostic::PtxParseError;
use crate::table::InstructionSet;
use crate::text::Spanned;

impl<I: InstructionSet> LazyModule<I> {
    /// Proves that the tree holds all of the source but its comments and layout, by comparing what the tree prints with
    /// the source's tokens.
    ///
    /// `printed` receives the printed text, in pieces. The result is the number of items and statements.
    ///
    /// # Errors
    /// If the source does not parse, or for the first statement that changes. `printed` has then received only a part
    /// of the text.
    pub fn round_trip(&self, printed: impl FnMut(&str) + Send) -> Result<usize, RoundTripError> {
        self.prove_against(self.source.content(), printed)
    }

    /// `source` is the module's own text. Tests pass another text, to simulate a parser with a bug.
    fn prove_against(&self, source: &str, mut printed: impl FnMut(&str) + Send) -> Result<usize, RoundTripError> {
        let mut statements = 0;
        let outcome = self.with_outline(|outline| {
            assert_eq!(statements, 0, "skimming goes wrong only in a text with syntax errors");
            let items = &outline.module.items;
            let worker = || {
                let mut prover = Prover::new(outline.reader());
                move |index: usize| {
                    let item = outline.item(index, &mut prover.reader).map_err(|NeedsFullParse| None)?;
                    // These ranges follow one another without a gap, so every byte of the source is compared.
                    let previous = items[..index].last();
                    let start = previous.map_or(self.source.start(), |previous| previous.span().end) as usize;
                    let end = if index + 1 == items.len() { source.len() } else { item.span().range().end };
                    let mut text = String::with_capacity(end - start);
                    let count = prover.prove(&item, previous.map(Item::spacing), source, start..end, &mut text)?;
                    outline.recycle(index, item, &mut prover.reader);
                    Ok((count, text))
                }
            };
            let outcome = outline.in_order(self.threads, worker, |(count, text)| {
                statements += count;
                printed(&text);
            });
            match outcome {
                Ok(()) => Ok(None),
                Err(None) => Err(NeedsFullParse),
                Err(failure @ Some(_)) => Ok(failure),
            }
        });
        match outcome.map_err(RoundTripError::Source)? {
            None => Ok(statements),
            Some(error) if self.syntax_errors().is_empty() => Err(error),
            Some(_) => Err(RoundTripError::Source(PtxParseError::new(self.syntax_errors().clone()))),
        }
    }
}

#[cfg(test)]
mod tests;
