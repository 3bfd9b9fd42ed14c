//! The formatter behind `Module::format` and `ptxtool fmt`: the canonical layout with aligned operands, and with the
//! source's comments and blank lines.
//!
//! A cursor moves through the source. Each statement is printed from the tree, and the comments in the *gap* between
//! two statements are copied. `lazy/print.rs` calls this for each item.

use std::ops::Range;

use super::{INDENT, PtxUnparser, layout_lines};
use crate::ast::{Block, Function, Instruction, Item, Statement};
use crate::table::InstructionSet;
use crate::text::{SourceText, Spanned, comments, tokens};

/// The width of the column for the guard and mnemonic. It is fixed, so that adding a line never realigns the others.
const MNEMONIC_WIDTH: usize = 24;

/// Formats the items of one source independently. The pieces, joined in order, are the whole formatted text.
pub(crate) struct Format<'a> {
    source: &'a SourceText,
    line_end: &'static str,
}

impl<'a> Format<'a> {
    pub(crate) fn new(source: &'a SourceText) -> Self {
        Self { source, line_end: source.line_end() }
    }

    /// Formats the text from the end of the `previous` item to the end of `item`.
    pub(crate) fn item<I: InstructionSet>(&self, previous: Option<&Item<I>>, item: &Item<I>) -> Vec<u8> {
        let mut formatter = self.formatter(previous, item.span().range().end);
        if previous.is_some_and(|previous| item.needs_blank_line_after(previous)) {
            formatter.blank_line = BlankLine::Always;
        }
        formatter.item(item);
        formatter.out
    }

    /// Formats the text after the `last` item.
    pub(crate) fn end<I>(&self, last: Option<&Item<I>>) -> Vec<u8> {
        let end = self.source.content().len();
        let mut formatter = self.formatter(last, end);
        formatter.gap(end, 0);
        formatter.new_line(0);
        formatter.out
    }

    fn formatter<I>(&self, previous: Option<&Item<I>>, end: usize) -> Formatter<'a> {
        let cursor = previous.map_or(self.source.start(), |previous| previous.span().end) as usize;
        Formatter {
            source: self.source,
            line_end: self.line_end,
            out: Vec::with_capacity((end - cursor) * 3 / 2),
            is_at_start: previous.is_none(),
            cursor,
            end,
            no_comment_before: cursor,
            blank_line: if previous.is_some() { BlankLine::AsInSource } else { BlankLine::Never },
            canonical: String::new(),
        }
    }
}

/// Whether a blank line goes before the next line.
#[derive(Clone, Copy, PartialEq)]
enum BlankLine {
    Never,
    AsInSource,
    Always,
}

struct Formatter<'a> {
    source: &'a SourceText,
    line_end: &'static str,
    out: Vec<u8>,
    /// Whether no line of the module has been opened yet.
    is_at_start: bool,
    /// The source is formatted up to `cursor`, and this formatter stops at `end`.
    cursor: usize,
    end: usize,
    /// No comment starts between the cursor and this offset.
    no_comment_before: usize,
    blank_line: BlankLine,
    /// A reused buffer for a statement's canonical text.
    canonical: String,
}

impl Formatter<'_> {
    fn item<I: InstructionSet>(&mut self, item: &Item<I>) {
        match item {
            Item::Function(function @ Function { body: Some(body), .. }) => {
                let start = function.span.range().start;
                // Comments after the header's last token belong to the gap before the body.
                let last = tokens(&self.source.text, start..body.span.range().start).last();
                self.statement(start..last.map_or(start, |(_, span)| span.range().end), &function.header(), 0);
                self.blank_line = BlankLine::Never;
                self.block(body, 0);
            }
            Item::Dwarf(_) => self.line(item.span().range(), &item.to_ptx(), 0),
            // A source section is mostly text in another language, whose bytes and line ends must stay.
            Item::SourceSection(section) => {
                self.line(section.span.range(), "", 0);
                self.copy(section.span.range());
            }
            _ => self.printed(item.span().range(), item, 0),
        }
    }

    fn block<I: InstructionSet>(&mut self, block: &Block<I>, depth: usize) {
        let Range { start, end } = block.span.range();
        self.line(start..start + 1, "{", depth);
        self.blank_line = BlankLine::Never;
        for statement in &block.statements {
            let span = statement.span().range();
            match statement {
                Statement::Block(inner) => self.block(inner, depth + 1),
                Statement::Label(label) => {
                    self.gap(span.start, depth + 1);
                    self.printed(span, label, depth);
                }
                Statement::Instruction(instruction) => self.instruction(instruction, depth + 1),
                _ => self.printed(span, statement, depth + 1),
            }
        }
        self.gap(end - 1, depth + 1);
        self.blank_line = BlankLine::Never;
        self.line(end - 1..end, "}", depth);
    }

    /// Writes an instruction, with its operands in their column.
    fn instruction<I: InstructionSet>(&mut self, instruction: &Instruction<I>, depth: usize) {
        let span = instruction.span.range();
        self.gap(span.start, depth);
        if self.has_comment(span.clone()) {
            return self.commented_statement(span, depth);
        }
        self.open_line(span.start, depth);
        self.cursor = span.end;
        self.canonical.clear();
        instruction.unparse(&mut self.canonical);
        let text = self.canonical.as_bytes();
        // `@`, perhaps `!`, the name and a space.
        let guard_length = instruction.guard.as_ref().map_or(0, |it| 2 + usize::from(it.negated) + it.predicate.len());
        let Some(mnemonic_length) = text[guard_length..].iter().position(|byte| *byte == b' ') else {
            return self.out.extend_from_slice(text);
        };
        let (head, operands) = text.split_at(guard_length + mnemonic_length);
        self.out.extend_from_slice(head);
        self.out.resize(self.out.len() + (MNEMONIC_WIDTH - 1).saturating_sub(head.len()), b' ');
        self.out.extend_from_slice(operands);
    }

    /// Whether a comment may start between the cursor and `end`. The search for the next `/` or `#` is cached.
    #[inline]
    fn may_have_comment(&mut self, end: usize) -> bool {
        if self.no_comment_before <= self.cursor {
            let rest = &self.source.text.as_bytes()[self.cursor..self.end];
            self.no_comment_before = self.cursor + memchr::memchr2(b'/', b'#', rest).unwrap_or(rest.len());
        }
        self.no_comment_before < end
    }

    fn has_comment(&mut self, span: Range<usize>) -> bool {
        self.may_have_comment(span.end) && comments(&self.source.text, span).next().is_some()
    }

    fn printed(&mut self, span: Range<usize>, node: &impl PtxUnparser, depth: usize) {
        let mut canonical = std::mem::take(&mut self.canonical);
        canonical.clear();
        node.unparse(&mut canonical);
        self.statement(span, &canonical, depth);
        self.canonical = canonical;
    }

    /// Writes the statement at `span` as `canonical`, unless that would lose a comment inside it.
    fn statement(&mut self, span: Range<usize>, canonical: &str, depth: usize) {
        if self.has_comment(span.clone()) {
            self.commented_statement(span, depth);
        } else {
            self.line(span, canonical, depth);
        }
    }

    /// Writes the source text of a statement with a comment inside, and changes only its indentation.
    fn commented_statement(&mut self, span: Range<usize>, depth: usize) {
        self.line(span.start..span.start, "", depth);
        let text = &*self.source.text;
        let mut inner = comments(text, span.clone()).peekable();
        let mut start = span.start;
        let mut at = span.start;
        let mut in_string = false;
        while at < span.end {
            if let Some(comment) = inner.next_if(|comment| comment.start == at) {
                at = comment.end;
                continue;
            }
            in_string ^= text.as_bytes()[at] == b'"';
            if text.as_bytes()[at] == b'\n' && !in_string {
                self.copy(start..at);
                let next = text[at..span.end].trim_start_matches(|it: char| it.is_ascii_whitespace());
                self.new_line(if next.starts_with(['{', '}', ')']) { depth } else { depth + 1 });
                start = span.end - next.len();
                at = start;
            } else {
                at += 1;
            }
        }
        self.copy(start..span.end);
        self.cursor = span.end;
    }

    /// Copies the comments before `span`, and then writes `text` on a new line in the place of `span`.
    fn line(&mut self, span: Range<usize>, text: &str, depth: usize) {
        self.gap(span.start, depth);
        self.open_line(span.start, depth);
        for (index, line) in layout_lines(text, 0..text.len()).enumerate() {
            if index > 0 {
                self.new_line(depth);
            }
            self.out.extend_from_slice(text[line].as_bytes());
        }
        self.cursor = span.end;
    }

    /// Copies the comments up to `end`. A comment that follows code on its line stays on that line.
    #[inline]
    fn gap(&mut self, end: usize, depth: usize) {
        if self.may_have_comment(end) {
            self.comments(end, depth);
        }
    }

    fn comments(&mut self, end: usize, depth: usize) {
        for comment in comments(&self.source.text, self.cursor..end) {
            if self.is_at_start || self.source.text[self.cursor..comment.start].contains('\n') {
                self.open_line(comment.start, depth);
            } else {
                self.out.push(b' ');
            }
            self.cursor = comment.end;
            self.copy(comment);
        }
    }

    /// Begins the output line for the source text at `start`, after a blank line if one is due.
    fn open_line(&mut self, start: usize, depth: usize) {
        let has_blank =
            self.source.text.as_bytes()[self.cursor..start].iter().filter(|byte| **byte == b'\n').count() > 1;
        if self.blank_line == BlankLine::Always || (self.blank_line == BlankLine::AsInSource && has_blank) {
            self.new_line(0);
        }
        if !self.is_at_start {
            self.new_line(depth);
        }
        self.is_at_start = false;
        self.blank_line = BlankLine::AsInSource;
    }

    fn new_line(&mut self, depth: usize) {
        self.out.extend_from_slice(self.line_end.as_bytes());
        for _ in 0..depth {
            self.out.extend_from_slice(INDENT.as_bytes());
        }
    }

    fn copy(&mut self, range: Range<usize>) {
        self.out.extend_from_slice(self.source.bytes()[range].trim_ascii_end());
    }
}
