//! Prints a module with the source text of all that is unchanged.
//!
//! No node has a "changed" flag that an edit could miss. The source is parsed again, each statement is paired with the
//! original at its span, and only where the two are equal is the source copied.

use std::fmt;
use std::ops::Range;

use super::INDENT;
use crate::ast::{Block, Item, Module, Statement};
use crate::source::{self, SourceText};
use crate::{InstructionSet, PtxUnparser, Span, Spanned};

impl<I: InstructionSet> Module<I> {
    /// What `Display` prints, as the bytes of a file: comments that are not UTF-8 stay as they were.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.source.text.is_empty() {
            return self.to_ptx().into_bytes();
        }
        let (originals, _) = Self::read_items(&self.source.text);
        let mut printer = Printer::new(&self.source);
        let content = source::content(&self.source.text);
        printer.copy(0..content.start);
        printer.list(&self.items, &originals, content.clone(), "");
        printer.copy(content.end..self.source.text.len());
        printer.out
    }
}

impl<I: InstructionSet> fmt::Display for Module<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.to_bytes();
        match str::from_utf8(&bytes) {
            Ok(text) => f.write_str(text),
            Err(_) => f.write_str(&String::from_utf8_lossy(&bytes)),
        }
    }
}

/// An item or a statement.
trait Entry: Spanned + PartialEq + PtxUnparser {
    /// Prints `self`, which differs from the `original` at its span.
    fn print_edited(&self, original: &Self, printer: &mut Printer<'_>);

    fn is_label(&self) -> bool {
        false
    }

    /// Whether it takes the rest of its line.
    fn ends_line(&self) -> bool;

    /// Whether a blank line goes before it when it is new.
    fn stands_apart_from(&self, _previous: &Self) -> bool {
        false
    }
}

impl<I: InstructionSet> Entry for Item<I> {
    fn print_edited(&self, original: &Self, printer: &mut Printer<'_>) {
        let (Self::Function(function), Self::Function(old)) = (self, original) else {
            return printer.replace(self, original.span());
        };
        let (Some(body), Some(old_body)) = (&function.body, &old.body) else { return printer.replace(self, old.span) };
        let header = old.span.range().start..old_body.span.range().start;
        if function.has_header_of(old) {
            printer.copy(header);
        } else {
            let mut text = String::new();
            function.write_header(&mut text, 0);
            printer.fresh(&text, "");
            printer.comments_of(header, "");
            printer.break_line("");
        }
        printer.block(body, old_body);
    }

    fn ends_line(&self) -> bool {
        matches!(self, Self::Dwarf(_) | Self::Invalid(_))
    }

    fn stands_apart_from(&self, previous: &Self) -> bool {
        Item::stands_apart_from(self, previous)
    }
}

impl<I: InstructionSet> Entry for Statement<I> {
    fn print_edited(&self, original: &Self, printer: &mut Printer<'_>) {
        match (self, original) {
            (Self::Block(block), Self::Block(old)) => printer.block(block, old),
            _ => printer.replace(self, original.span()),
        }
    }

    fn is_label(&self) -> bool {
        matches!(self, Self::Label(_))
    }

    fn ends_line(&self) -> bool {
        matches!(self, Self::Invalid(_))
    }
}

struct Printer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    line_end: &'static str,
    out: Vec<u8>,
}

impl<'a> Printer<'a> {
    fn new(source: &'a SourceText) -> Self {
        let (text, bytes) = (&*source.text, source.bytes());
        Self { text, bytes, line_end: source.line_end(), out: Vec::with_capacity(bytes.len()) }
    }

    fn copy(&mut self, range: Range<usize>) {
        self.out.extend_from_slice(&self.bytes[range]);
    }

    /// Writes canonical text, with the file's line ends and at this indentation.
    fn fresh(&mut self, text: &str, indent: &str) {
        let unit = if indent.contains('\t') { "\t" } else { INDENT };
        let mut in_string = false;
        for (index, mut line) in text.split('\n').enumerate() {
            if in_string {
                self.out.push(b'\n');
            } else if index > 0 {
                self.out.extend([self.line_end, indent].iter().flat_map(|part| part.bytes()));
                while let Some(rest) = line.strip_prefix(INDENT) {
                    self.out.extend_from_slice(unit.as_bytes());
                    line = rest;
                }
            }
            self.out.extend_from_slice(line.as_bytes());
            in_string ^= line.bytes().filter(|byte| *byte == b'"').count() % 2 == 1;
        }
    }

    fn trim_blanks(&mut self) {
        while self.out.pop_if(|byte| matches!(byte, b' ' | b'\t')).is_some() {}
    }

    fn at_line_start(&self) -> bool {
        let last = self.out.iter().rev().find(|byte| !matches!(byte, b' ' | b'\t'));
        last.is_none_or(|byte| self.line_end.as_bytes().ends_with(&[*byte]) || *byte == b'\n')
            || self.out == source::BYTE_ORDER_MARK.to_string().as_bytes()
    }

    /// Goes to `indent` on a line that has nothing else yet.
    fn break_line(&mut self, indent: &str) {
        self.trim_blanks();
        if !self.at_line_start() {
            self.out.extend_from_slice(self.line_end.as_bytes());
        }
        self.out.extend_from_slice(indent.as_bytes());
    }

    /// The blanks before `offset`, if nothing else precedes it on its line.
    fn indent_at(&self, offset: usize) -> Option<&'a str> {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..offset])
    }

    /// Prints `entry` from the tree in the place of the text at `span`, and then the comments that were inside that.
    fn replace(&mut self, entry: &impl Entry, span: Span) {
        let indent = self.indent_at(span.range().start).unwrap_or_default();
        self.fresh(&entry.to_ptx(), indent);
        if self.comments_of(span.range(), indent) {
            self.break_line(indent);
        }
    }

    /// Copies the comments between the tokens in `range`. Returns whether the last one takes the rest of its line.
    fn comments_of(&mut self, range: Range<usize>, indent: &str) -> bool {
        let mut takes_line = false;
        for comment in crate::lexer::comments(self.text, range) {
            if takes_line {
                self.break_line(indent);
            } else {
                self.out.push(b' ');
            }
            takes_line = !self.text[comment.start..].starts_with("/*");
            self.copy(comment);
        }
        takes_line
    }

    fn block<I: InstructionSet>(&mut self, block: &Block<I>, original: &Block<I>) {
        let Range { start, end } = original.span.range();
        let outer = self.indent_at(start).unwrap_or_default();
        let inner = format!("{outer}{}", if outer.contains('\t') { "\t" } else { INDENT });
        self.out.push(b'{');
        self.list(&block.statements, &original.statements, start + 1..end - 1, &inner);
        self.out.push(b'}');
    }

    /// Prints `entries` over the text in `range`, which holds `originals` and the gaps between them.
    ///
    /// Gaps stay where they are, so no comment is lost. The longest run of entries that kept their order stays too.
    fn list<E: Entry>(&mut self, entries: &[E], originals: &[E], range: Range<usize>, default_indent: &str) {
        let origin_of = |entry: &E| originals.binary_search_by_key(&entry.span(), Spanned::span).ok();
        let origins: Vec<_> = entries.iter().map(origin_of).collect();
        let (mut cursor, mut next_entry, mut next_original) = (range.start, 0, 0);
        let stays = longest_ascending(&origins).into_iter().filter_map(|index| Some((index, origins[index]?)));
        for (index, origin) in stays.chain([(entries.len(), originals.len())]) {
            let removed = &originals[next_original..origin];
            let end = originals.get(origin).map_or(range.end, |original| original.span().range().start);
            if index > next_entry {
                // New entries go after the comment that ends the previous one's line, or just before the first.
                let gap_end = removed.first().map_or(end, |original| original.span().range().start);
                let split = if range.start == cursor && default_indent.is_empty() {
                    gap_end
                } else {
                    self.line_tail(cursor..gap_end)
                };
                self.copy(cursor..split);
                cursor = split;
                for new in next_entry..index {
                    let indent = self.indent_near(originals, next_original, entries[new].is_label(), default_indent);
                    self.break_line(indent);
                    if new > 0 && entries[new].stands_apart_from(&entries[new - 1]) {
                        self.out.extend_from_slice(self.line_end.as_bytes());
                    }
                    match origins[new] {
                        Some(origin) => self.entry(&entries[new], &originals[origin]),
                        None => self.fresh(&entries[new].to_ptx(), indent),
                    }
                }
                if !self.text[cursor..gap_end].trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
                    self.break_line(self.indent_at(cursor).unwrap_or_default());
                }
            }
            for original in removed {
                cursor = self.remove(cursor, original.span().range(), end);
            }
            self.copy(cursor..end);
            if let (Some(entry), Some(original)) = (entries.get(index), originals.get(origin)) {
                self.entry(entry, original);
                cursor = original.span().range().end;
                if entry.ends_line() && entry != original {
                    self.break_line("");
                }
            }
            (next_entry, next_original) = (index + 1, origin + 1);
        }
    }

    fn entry<E: Entry>(&mut self, entry: &E, original: &E) {
        if entry == original { self.copy(original.span().range()) } else { entry.print_edited(original, self) }
    }

    /// The end of the comments that begin on the first line of a gap.
    fn line_tail(&self, gap: Range<usize>) -> usize {
        let mut end = gap.start;
        for comment in crate::lexer::comments(self.text, gap) {
            if self.text[end..comment.start].contains('\n') {
                break;
            }
            end = comment.end;
        }
        end
    }

    /// Copies the gap from `cursor` and drops the text at `removed`, with its line if nothing else is on it.
    fn remove(&mut self, cursor: usize, removed: Range<usize>, limit: usize) -> usize {
        self.copy(cursor..removed.start);
        let rest = self.text[removed.end..limit].trim_start_matches([' ', '\t', '\r']);
        if !self.at_line_start() {
            self.trim_blanks();
            self.out.extend(
                (!rest.starts_with('\n') && !self.text[removed.end..].starts_with([' ', '\t'])).then_some(b' '),
            );
            return removed.end;
        }
        if rest.starts_with('\n') {
            self.trim_blanks();
            return limit - rest.len() + 1;
        }
        limit - rest.len()
    }

    /// The indentation of the nearest original that is a label, or is none, as the new entry is.
    fn indent_near<'b, E: Entry>(&self, originals: &[E], at: usize, is_label: bool, default: &'b str) -> &'b str
    where
        'a: 'b,
    {
        const REACH: usize = 16;
        let nearby =
            (0..REACH).flat_map(|step| [originals.get(at + step), at.checked_sub(step + 1).map(|it| &originals[it])]);
        let mut alike = nearby.flatten().filter(|original| original.is_label() == is_label);
        alike.find_map(|original| self.indent_at(original.span().range().start)).unwrap_or(if is_label {
            ""
        } else {
            default
        })
    }
}

/// The indices of a longest strictly ascending subsequence.
fn longest_ascending(values: &[Option<usize>]) -> Vec<usize> {
    let mut ends: Vec<usize> = Vec::new();
    let mut before = vec![None; values.len()];
    for (index, value) in values.iter().enumerate().filter(|(_, value)| value.is_some()) {
        let length = ends.partition_point(|end| values[*end] < *value);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) if values[*end] == *value => {}
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut run: Vec<_> = std::iter::successors(ends.last().copied(), |index| before[*index]).collect();
    run.reverse();
    run
}
