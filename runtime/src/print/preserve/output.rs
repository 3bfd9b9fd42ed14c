//! The preserving printer's output buffer, which joins pieces of the source with new text in the source's indentation
//! and line ends.

use std::ops::Range;

use crate::print::{INDENT, layout_lines};
use crate::text::{BYTE_ORDER_MARK, SourceText, comments};

pub(super) struct Output<'a> {
    /// The source as the lexer reads it. `bytes` is the same source as the file has it.
    pub(super) text: &'a str,
    bytes: &'a [u8],
    line_end: &'static str,
    out: Vec<u8>,
}

/// One level of indentation, in the style of `indent`: a tab or spaces.
fn level(indent: &str) -> &'static str {
    if indent.contains('\t') { "\t" } else { INDENT }
}

pub(super) fn one_level_deeper(indent: &str) -> String {
    format!("{indent}{}", level(indent))
}

impl<'a> Output<'a> {
    pub(super) fn new(source: &'a SourceText) -> Self {
        let out = Vec::with_capacity(source.text.len());
        Self { text: &source.text, bytes: source.bytes(), line_end: source.line_end(), out }
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.out
    }

    pub(super) fn copy(&mut self, range: Range<usize>) {
        self.out.extend_from_slice(&self.bytes[range]);
    }

    /// Writes canonical text, with the file's line ends and at this indentation.
    pub(super) fn write(&mut self, text: &str, indent: &str) {
        for (index, line) in layout_lines(text, 0..text.len()).enumerate() {
            let mut line = &text[line];
            if index > 0 {
                self.end_line();
                self.out.extend_from_slice(indent.as_bytes());
                while let Some(rest) = line.strip_prefix(INDENT) {
                    self.out.extend_from_slice(level(indent).as_bytes());
                    line = rest;
                }
            }
            self.out.extend_from_slice(line.as_bytes());
        }
    }

    pub(super) fn end_line(&mut self) {
        self.out.extend_from_slice(self.line_end.as_bytes());
    }

    /// Starts a new line unless the current line is still empty, and indents it.
    pub(super) fn break_line(&mut self, indent: &str) {
        self.trim_blanks();
        if !self.at_line_start() {
            self.end_line();
        }
        self.out.extend_from_slice(indent.as_bytes());
    }

    /// Ends the line, unless the `gap` that is copied next does.
    pub(super) fn break_line_before(&mut self, gap: Range<usize>) {
        if !self.text[gap.clone()].trim_start_matches([' ', '\t', '\r']).starts_with('\n') {
            self.break_line(self.indent_at(gap.start).unwrap_or_default());
        }
    }

    fn trim_blanks(&mut self) {
        while let Some(b' ' | b'\t') = self.out.last() {
            self.out.pop();
        }
    }

    fn at_line_start(&self) -> bool {
        match self.out.iter().rev().find(|byte| !matches!(byte, b' ' | b'\t')) {
            None | Some(b'\n') => true,
            Some(b'\r') => self.line_end == "\r",
            Some(_) => self.out == BYTE_ORDER_MARK.to_string().as_bytes(),
        }
    }

    /// The blanks before `offset` in the source, if nothing else precedes it on its line.
    pub(super) fn indent_at(&self, offset: usize) -> Option<&'a str> {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        if before.is_empty() || before.ends_with('\n') { Some(&self.text[before.len()..offset]) } else { None }
    }

    /// Whether the source has a line break in `range`, other than at its end.
    pub(super) fn has_line_break(&self, range: Range<usize>) -> bool {
        self.text[range].trim_end().contains('\n')
    }

    /// The offset after the comments that begin on the first line of a gap.
    pub(super) fn end_of_line_comments(&self, gap: Range<usize>) -> usize {
        let mut end = gap.start;
        for comment in comments(self.text, gap) {
            if self.text[end..comment.start].contains('\n') {
                break;
            }
            end = comment.end;
        }
        end
    }

    /// Copies the gap from `cursor` and drops the text at `removed`, with its line if nothing else is on it.
    ///
    /// Returns the offset at which copying goes on, which is at most `limit`.
    pub(super) fn remove(&mut self, cursor: usize, removed: Range<usize>, limit: usize) -> usize {
        self.copy(cursor..removed.start);
        let rest = self.text[removed.end..limit].trim_start_matches([' ', '\t', '\r']);
        if !self.at_line_start() {
            self.trim_blanks();
            if !rest.starts_with('\n') && !self.text[removed.end..].starts_with([' ', '\t']) {
                self.out.push(b' ');
            }
            return removed.end;
        }
        if rest.starts_with('\n') {
            self.trim_blanks();
            return limit - rest.len() + 1;
        }
        limit - rest.len()
    }
}
