//! The formatter: the canonical layout with aligned operands, and the source's comments and blank lines.

use std::ops::Range;

use super::{INDENT, PtxUnparser};
use crate::ast::{Block, Function, Instruction, Item, Module, Statement};
use crate::diagnostic::PtxParseError;
use crate::table::InstructionSet;
use crate::text::{Source, SourceText, Spanned, comments, source, tokens};

/// The width of the guard and mnemonic. It is fixed, so that one new line never moves the others.
const MNEMONIC_WIDTH: usize = 24;

impl<I: InstructionSet> Module<I> {
    /// Lays a module's text out anew: a statement on each line, modifiers in the manual's order, operands aligned.
    ///
    /// Comments, single blank lines and the kind of line end stay. A statement with a comment inside is only indented.
    /// A byte-order mark and a trailing NUL go. Formatting the result again changes nothing.
    ///
    /// # Errors
    /// If it does not parse.
    pub fn format<'a>(source: impl Into<Source<'a>>) -> Result<Vec<u8>, PtxParseError> {
        let module = Self::parse(source)?;
        let source = &module.source;
        let content = source::content(&source.text);
        let mut formatter = Formatter {
            source,
            line_end: source.line_end(),
            out: Vec::new(),
            cursor: content.start,
            blank_line: BlankLine::Never,
        };
        for (index, item) in module.items.iter().enumerate() {
            if index > 0 && item.needs_blank_line_after(&module.items[index - 1]) {
                formatter.blank_line = BlankLine::Always;
            }
            formatter.item(item);
        }
        formatter.gap(content.end, 0);
        formatter.out.extend_from_slice(formatter.line_end.as_bytes());
        Ok(formatter.out)
    }
}

/// The instruction's text, with its operands in their column.
fn aligned<I: InstructionSet>(instruction: &Instruction<I>) -> String {
    let text = instruction.to_ptx();
    let spaces_in_head = if instruction.guard.is_some() { 1 } else { 0 };
    let Some((end_of_head, _)) = text.match_indices(' ').nth(spaces_in_head) else { return text };
    let (head, operands) = text.split_at(end_of_head);
    format!("{head:width$}{operands}", width = MNEMONIC_WIDTH - 1)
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
    /// How far the source is done.
    cursor: usize,
    blank_line: BlankLine,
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
            _ => self.statement(item.span().range(), &item.to_ptx(), 0),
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
                    self.statement(span, &label.to_ptx(), depth);
                }
                Statement::Instruction(instruction) => self.statement(span, &aligned(instruction), depth + 1),
                _ => self.statement(span, &statement.to_ptx(), depth + 1),
            }
        }
        self.gap(end - 1, depth + 1);
        self.blank_line = BlankLine::Never;
        self.line(end - 1..end, "}", depth);
    }

    /// A statement: as `canonical`, unless that would lose a comment.
    fn statement(&mut self, span: Range<usize>, canonical: &str, depth: usize) {
        if comments(&self.source.text, span.clone()).next().is_none() {
            return self.line(span, canonical, depth);
        }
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

    /// The comments before `span`, and then `text` in its place on a new line.
    fn line(&mut self, span: Range<usize>, text: &str, depth: usize) {
        self.gap(span.start, depth);
        self.open_line(span.start, depth);
        for (index, piece) in text.split('"').enumerate() {
            if index > 0 {
                self.out.push(b'"');
            }
            // Odd pieces are strings, whose line ends are their content.
            let mut lines = piece.split(|character| character == '\n' && index % 2 == 0);
            self.out.extend_from_slice(lines.next().unwrap_or_default().as_bytes());
            for line in lines {
                self.new_line(depth);
                self.out.extend_from_slice(line.as_bytes());
            }
        }
        self.cursor = span.end;
    }

    /// The comments up to `end`. One that follows something on its line stays there.
    fn gap(&mut self, end: usize, depth: usize) {
        for comment in comments(&self.source.text, self.cursor..end) {
            if self.out.is_empty() || self.source.text[self.cursor..comment.start].contains('\n') {
                self.open_line(comment.start, depth);
            } else {
                self.out.push(b' ');
            }
            self.cursor = comment.end;
            self.copy(comment);
        }
    }

    /// Begins the line for what the source has at `start`.
    fn open_line(&mut self, start: usize, depth: usize) {
        let has_blank = self.source.text[self.cursor..start].matches('\n').nth(1).is_some();
        if self.blank_line == BlankLine::Always || (self.blank_line == BlankLine::AsInSource && has_blank) {
            self.new_line(0);
        }
        if !self.out.is_empty() {
            self.new_line(depth);
        }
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
