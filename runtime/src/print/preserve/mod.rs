//! Prints a module with the source text of all that is unchanged.
//!
//! No node has a "changed" flag that an edit could miss. The source is parsed again, each statement is paired with the
//! original at its span, and only where the two are equal is the source copied.
//!
//! This file walks the tree. `entry.rs` gives items and statements one type, `list.rs` lines up a list of them with the
//! original list, `replace.rs` rewrites one edited statement, and `output.rs` assembles the text.

mod entry;
mod list;
mod output;
mod replace;

use std::fmt;
use std::ops::Range;

use entry::Entry;
use output::{Output, one_level_deeper};

use super::{Originals, PtxUnparser};
use crate::ast::{Block, Function, Item, Module, Statement};
use crate::table::InstructionSet;
use crate::text::{Spanned, source};

impl<I: InstructionSet> Module<I> {
    /// What `Display` prints, as the bytes of a file: comments that are not UTF-8 stay as they were.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.source.text.is_empty() {
            return self.to_ptx().into_bytes();
        }
        let parsed = self.parse_again();
        let originals = &Originals::new(&parsed, &self.source);
        let mut printer = Printer { originals, out: Output::new(&self.source) };
        let content = source::content(&self.source.text);
        let new: Vec<_> = self.items.iter().map(Entry::Item).collect();
        let old: Vec<_> = parsed.iter().map(|item| Entry::Item(item)).collect();
        printer.out.copy(0..content.start);
        printer.list(&new, &old, content.clone(), "");
        printer.out.copy(content.end..self.source.text.len());
        printer.out.into_bytes()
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

struct Printer<'a, I: Clone> {
    originals: &'a Originals<'a, I>,
    out: Output<'a>,
}

impl<I: InstructionSet> Printer<'_, I> {
    /// Prints an entry that is new at this place: with its source text if it was moved here, and otherwise from the
    /// tree.
    fn inserted(&mut self, entry: Entry<'_, I>, indent: &str) {
        match (entry, entry.original(self.originals)) {
            (Entry::Statement(Statement::Block(block)), _) => self.inserted_block(block, indent),
            (_, Some(original)) if entry == original => self.out.copy(original.span().range()),
            (_, Some(original)) => self.edited(entry, original),
            (Entry::Item(Item::Function(function @ Function { body: Some(body), .. })), None) => {
                self.out.write(&function.header(), indent);
                self.out.break_line(indent);
                self.inserted_block(body, indent);
            }
            (_, None) => self.out.write(&entry.to_ptx(), indent),
        }
    }

    fn inserted_block(&mut self, block: &Block<I>, indent: &str) {
        if let Some(original) = self.originals.block(block) {
            return self.block(block, original);
        }
        let inner = one_level_deeper(indent);
        let is_foreign = self.originals.is_of_another_module(block.source);
        self.out.write("{", indent);
        for statement in &block.statements {
            let entry = Entry::Statement(statement);
            self.out.break_line(if entry.is_label() { indent } else { &inner });
            // A plain statement does not record its source, so in another module's block its span must not be trusted.
            if is_foreign && !entry.holds_statements() {
                self.out.write(&statement.to_ptx(), &inner);
            } else {
                self.inserted(entry, &inner);
            }
        }
        self.out.break_line(indent);
        self.out.write("}", indent);
    }

    /// Prints `entry`, which differs from the `original` that it was parsed as.
    fn edited(&mut self, entry: Entry<'_, I>, original: Entry<'_, I>) {
        match (entry, original) {
            (Entry::Statement(Statement::Block(block)), Entry::Statement(Statement::Block(old))) => {
                self.block(block, old);
            }
            (Entry::Item(Item::Function(function)), Entry::Item(Item::Function(old))) if function.body.is_some() => {
                self.function(function, old);
            }
            // In an `@@DWARF` line or an invalid statement, what looks like a comment is part of the node's text.
            _ if entry.ends_line() => self.out.write(&entry.to_ptx(), ""),
            _ => {
                let range = original.span().range();
                let keeps_layout = entry.holds_data() || self.out.has_line_break(range.clone());
                self.out.replace(range, &entry.to_ptx(), keeps_layout, |text| entry.is_read_from(text));
            }
        }
    }

    fn function(&mut self, function: &Function<I>, old: &Function<I>) {
        let Some(body) = &function.body else { return };
        let Some(old_body) = &old.body else {
            self.out.replace(old.span.range(), &function.header(), false, |_| false);
            self.out.break_line("");
            return self.inserted_block(body, "");
        };
        let header = old.span.range().start..old_body.span.range().start;
        if function.has_header_of(old) {
            self.out.copy(header);
        } else {
            let is_read_from = |text: &str| {
                format!("{text}{{}}").parse::<Function<I>>().is_ok_and(|read| read.has_header_of(function))
            };
            let keeps_layout = self.out.has_line_break(header.clone());
            if !self.out.replace(header, &function.header(), keeps_layout, is_read_from) {
                self.out.break_line("");
            }
        }
        self.block(body, old_body);
    }

    fn block(&mut self, block: &Block<I>, original: &Block<I>) {
        let Range { start, end } = original.span.range();
        if block == original {
            return self.out.copy(start..end);
        }
        let inner = one_level_deeper(self.out.indent_at(start).unwrap_or_default());
        let (new, old) = entry::of_blocks(block, original, self.originals);
        self.out.write("{", "");
        self.list(&new, &old, start + 1..end - 1, &inner);
        self.out.write("}", "");
    }
}
