//! Prints an item, and compares each of its parts with the source as soon as that part is printed.
//!
//! One cursor moves through the source and one through the printed text, and neither skips a token. So a statement that
//! the tree lacks, or a wrong span, makes the next comparison fail.

use std::ops::Range;

use foldhash::HashSet;

use super::{RoundTripError, bytes, normalize};
use crate::ast::{Function, Instruction, Item, Statement};
use crate::parse::{PtxParser, Reader};
use crate::print::{Part, PrintObserver, PtxUnparser, Spacing};
use crate::table::{Form, InstructionSet};
use crate::text::{Spanned, next_token};

/// Proves items one after another, on one thread.
pub(super) struct Prover {
    /// Parses normalised statements again. The caller parses the items with the same reader, to share its caches.
    pub(super) reader: Reader,
    /// For a form, a mnemonic in the source and the mnemonic that is printed for it, where the two have been shown to
    /// mean the same. Compilers repeat a few such, as in `vote.ballot.sync`.
    reordered: HashSet<(Form, String)>,
}

impl Prover {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, reordered: HashSet::default() }
    }

    /// Prints `item` to `out`, and proves that the print has the tokens of `source[range]`. Returns 1 plus the number
    /// of the item's statements.
    pub(super) fn prove<I: InstructionSet>(
        &mut self,
        item: &Item<I>,
        previous: Option<Spacing>,
        source: &str,
        range: Range<usize>,
        out: &mut String,
    ) -> Result<usize, RoundTripError> {
        // A `@@DWARF` line has no comments, so all of it is compared, wherever the parser has ended the item.
        let end = if let Item::Dwarf(_) = item { end_of_line(source, range.end) } else { range.end };
        let (source, start) = (&source[..end], range.start);
        let mut comparison =
            Comparison { prover: self, source, in_source: start, in_printed: out.len(), failure: None };
        item.write_lines(previous, out, &mut comparison);
        if let Some(failure) = comparison.failure {
            return Err(failure);
        }
        // What is left are closing braces, and the comments at the end of the module.
        let (rest, printed) = (&source[comparison.in_source..], &out[comparison.in_printed..]);
        if !normalize::words(rest).eq(normalize::words(printed)) {
            return Err(comparison.differs(source.len(), printed));
        }
        Ok(1 + if let Item::Function(function) = item { function.statements().count() } else { 0 })
    }
}

/// Where the text ends on the line that has `offset`.
fn end_of_line(source: &str, offset: usize) -> usize {
    offset + source[offset..].lines().next().map_or(0, |rest| rest.trim_end().len())
}

/// The opcode and modifiers at the start of `text`, as far as nothing stands between them.
fn mnemonic_at(text: &str) -> &str {
    &text[..text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b':' | b'_')).count()]
}

/// Observes the printer, and compares each printed part with the source.
struct Comparison<'a> {
    prover: &'a mut Prover,
    source: &'a str,
    /// How far the source and the printed text are known to agree.
    in_source: usize,
    in_printed: usize,
    failure: Option<RoundTripError>,
}

impl<I: InstructionSet> PrintObserver<I> for Comparison<'_> {
    #[inline]
    fn printed(&mut self, part: Part<'_, I>, out: &mut String, start: usize) {
        if has_no_free_text(&part)
            && let Some(end) =
                bytes::match_printed(self.source.as_bytes(), self.in_source, &out.as_bytes()[self.in_printed..])
        {
            self.in_source = end;
        } else if self.failure.is_none() {
            self.failure = match part {
                Part::Statement(Statement::Instruction(it)) => self.compare_instruction(it, part, out, start).err(),
                _ => self.compare_tokens(part, out, start).err(),
            };
        }
        self.in_printed = out.len();
    }
}

/// Whether the part is of a kind that has no strings or other text in which white space matters.
#[inline]
fn has_no_free_text<I>(part: &Part<'_, I>) -> bool {
    use Statement::{Declaration, Instruction, Label, Loc};
    matches!(
        part,
        Part::Statement(Instruction(_) | Label(_) | Declaration(_) | Loc(_)) | Part::Item(Item::Declaration(_))
    )
}

impl Comparison<'_> {
    /// As [`compare_tokens`](Self::compare_tokens), but an order of modifiers is proved only once for each form.
    #[inline(never)]
    fn compare_instruction<I: InstructionSet>(
        &mut self,
        instruction: &Instruction<I>,
        part: Part<'_, I>,
        out: &str,
        start: usize,
    ) -> Result<(), RoundTripError> {
        let fields = instruction.op.fields();
        let guard_length = if instruction.guard.is_some() { out[start..].find(' ').map_or(0, |at| at + 1) } else { 0 };
        let (before, op) = out[self.in_printed..].split_at(start + guard_length - self.in_printed);
        let (written, printed) =
            (mnemonic_at(self.source.get(fields.span().range()).unwrap_or_default()), mnemonic_at(op));
        let as_written = [before, written, &op[printed.len()..]].concat();
        let end = bytes::match_printed(self.source.as_bytes(), self.in_source, as_written.as_bytes());
        let key = (Form(fields.syntax()), [written, " ", printed].concat());
        match end {
            Some(end) if self.prover.reordered.contains(&key) => self.in_source = end,
            _ => {
                self.compare_tokens(part, out, start)?;
                self.prover.reordered.extend(end.filter(|end| *end == self.in_source).map(|_| key));
            }
        }
        Ok(())
    }

    /// Compares the tokens up to the end of `part`, which is printed as `out[start..]`.
    #[inline(never)]
    fn compare_tokens<I: InstructionSet>(
        &mut self,
        part: Part<'_, I>,
        out: &str,
        start: usize,
    ) -> Result<(), RoundTripError> {
        let range = match part {
            Part::Item(Item::Dwarf(line)) => line.span.range().start..end_of_line(self.source, line.span.range().end),
            Part::Item(item) => item.span().range(),
            Part::Header(Function { span, body, .. }) => {
                span.range().start..body.as_ref().map_or(span.end, |body| body.span.start) as usize
            }
            Part::Statement(statement) => statement.span().range(),
        };
        let (braces, printed) = (&out[self.in_printed..start], &out[start..]);
        let (Some(before), Some(source)) =
            (self.source.get(self.in_source..range.start), self.source.get(range.clone()))
        else {
            return Err(self.differs(range.end, printed));
        };
        if !normalize::words(before).eq(normalize::words(braces)) {
            return Err(self.differs(range.end, &out[self.in_printed..]));
        }
        self.in_source = range.start;
        if !normalize::have_same_tokens(&part, source, printed) {
            if !normalize::agree_after_rewrites(&part, source, printed) {
                return Err(self.differs(range.end, printed));
            }
            match part {
                Part::Item(item) => self.parse_again(item, source, printed)?,
                Part::Statement(statement) => self.parse_again(statement, source, printed)?,
                Part::Header(function) => {
                    self.parse_again(function, &format!("{source}{{}}"), &format!("{printed}{{}}"))?;
                }
            }
        }
        self.in_source = range.end;
        Ok(())
    }

    /// Checks that the `printed` text of `node` parses to the same tree as its `source`.
    fn parse_again<T>(&mut self, node: &T, source: &str, printed: &str) -> Result<(), RoundTripError>
    where
        T: PtxParser + PtxUnparser + PartialEq,
    {
        let reparsed: T = self.prover.reader.parse(printed).map_err(RoundTripError::Unreadable)?;
        // `node` can differ from a parse of its text alone: a function has a body beyond its header, and a statement
        // may use a special register's name that its function declares. So the source is parsed alone too.
        if reparsed == *node || self.prover.reader.parse::<T>(source).is_ok_and(|alone| alone == reparsed) {
            return Ok(());
        }
        Err(RoundTripError::Changed { line: self.line(), printed: printed.into(), reprinted: reparsed.to_ptx() })
    }

    /// The error that the source, from its cursor up to `end`, differs from `printed`.
    #[cold]
    fn differs(&self, end: usize, printed: &str) -> RoundTripError {
        let source = self.source.get(self.next_token()..end).unwrap_or_default();
        RoundTripError::Differs { line: self.line(), source: source.trim_end().into(), printed: printed.trim().into() }
    }

    /// Where the first token after the source's cursor starts.
    fn next_token(&self) -> usize {
        next_token(self.source, self.in_source as u32).1.range().start
    }

    fn line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.source.as_bytes()[..self.next_token()]).count()
    }
}
