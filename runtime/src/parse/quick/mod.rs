//! The shortcut: a fast path for the statements that make up nearly all compiler output, which are plain instructions
//! and declarations, labels, `.loc` and section data.
//!
//! The shortcut reads bytes and not tokens, and builds each node in its final place. It never reports an error: at
//! anything unusual it stops, and the token parser reads that statement.
//!
//! `scanner.rs` is the byte cursor. `instruction.rs` reads an instruction by filling in a `template.rs` that it finds
//! in `cache.rs`, and `declaration.rs` reads a declaration. `test_switch.rs` lets tests turn the shortcut off.

mod cache;
mod declaration;
mod instruction;
mod scanner;
mod template;
mod test_switch;

pub(super) use cache::{InstructionCache, OperandShapes};
use scanner::Scanner;
pub use test_switch::with_shortcut;

use super::PtxTokenStream;
use super::section::SectionContent;
use crate::ast::{DataType, Identity, Label, Literal, Loc, Position, SectionEntry, Statement};
use crate::table::InstructionSet;
use crate::text::Span;

/// Makes room for one more element, which `unsafe` code in `template.rs` relies on. Growing copies the list, so the
/// list grows in few, large steps, and is shrunk when its `{ }` block ends.
#[inline(always)]
pub(super) fn make_room<T>(list: &mut Vec<T>) {
    #[cold]
    fn grow<T>(list: &mut Vec<T>) {
        // The list grows eightfold while it is short, and then as any `Vec` does. Allocators map fresh pages for a very
        // large block, even if most of it is given back.
        list.reserve((7 * list.len()).clamp(1, 1 << 12));
    }
    if list.len() == list.capacity() {
        grow(list);
    }
}

#[inline(always)]
fn push_with<T>(list: &mut Vec<T>, make: impl FnOnce() -> T) {
    make_room(list);
    // `push` would build the element on the stack first.
    list.extend(std::iter::once_with(make));
}

impl PtxTokenStream<'_> {
    /// Appends as many statements as the shortcut can read, and moves the stream past them.
    #[inline(never)]
    pub(super) fn quick_statements<I: InstructionSet>(&mut self, statements: &mut Vec<Statement<I>>) {
        let cache = self.matcher.cache();
        if let Some(end) = Scanner::new(self).repeat(|scanner| scanner.statement(cache, statements)) {
            self.seek(end);
        }
    }

    pub(super) fn quick_section_lines(&mut self, content: &mut SectionContent) {
        if let Some(end) = Scanner::new(self).repeat(|scanner| scanner.section_line(content)) {
            self.seek(end);
        }
    }
}

impl Scanner<'_> {
    /// Calls `read` until it fails, and returns where its last success ended.
    #[inline(always)]
    fn repeat(mut self, mut read: impl FnMut(&mut Self) -> Option<u32>) -> Option<u32> {
        if !test_switch::is_on() {
            return None;
        }
        let start = self.offset();
        let mut done = None;
        while let Some(end) = read(&mut self) {
            done = Some(end);
        }
        if let Some(end) = done {
            test_switch::count(end - start);
        }
        done
    }

    #[inline(always)]
    fn statement<I: InstructionSet>(
        &mut self,
        cache: Option<&InstructionCache<I>>,
        statements: &mut Vec<Statement<I>>,
    ) -> Option<u32> {
        let start = self.offset();
        let span = match self.peek() {
            b'.' if !self.rest.starts_with(b".l") => self.on_copy(|scanner| scanner.declaration(statements))?,
            b'.' => {
                let position = self.loc()?;
                let span = self.end_of_directive(start)?;
                push_with(statements, || Statement::Loc(Loc { position, inlined_at: None, span, id: Identity::new() }));
                span
            }
            b'$' => {
                let name = self.name()?;
                self.expect(b":")?;
                let span = self.end_of_directive(start)?;
                let name = self.name_at(name);
                push_with(statements, || Statement::Label(Label { name, span, id: Identity::new() }));
                span
            }
            _ => self.instruction(cache?, statements)?,
        };
        Some(span.end)
    }

    #[inline(always)]
    fn loc(&mut self) -> Option<Position> {
        if !self.eat(b".loc\t") {
            self.expect(b".loc ")?;
        }
        let file = self.small_decimal()?;
        self.expect(b" ")?;
        let line = self.small_decimal()?;
        self.expect(b" ")?;
        let column = self.small_decimal()?;
        Some(Position { file, line, column })
    }

    /// The span of a `.loc` or a label, which have no `;`. `None` if the next bytes may continue it, as `, inlined_at`,
    /// `.branchtargets`, `.calltargets` and `.callprototype` do, or may hide such a continuation, as a comment does.
    #[inline(always)]
    fn end_of_directive(&mut self, start: u32) -> Option<Span> {
        let span = self.since(start);
        self.skip_gap();
        match self.rest {
            [b',' | b'/' | b'#' | b'\x0C', ..] | [b'.', b'b' | b'c', ..] => None,
            _ => Some(span),
        }
    }

    /// Reads one line of a section, such as `.b8 1,2` or `.b64 label`.
    #[inline(always)]
    fn section_line(&mut self, content: &mut SectionContent) -> Option<u32> {
        if self.eat(b".b8 ") {
            return content.push_bytes(|bytes| {
                loop {
                    bytes.push(self.small_decimal()?.try_into().ok()?);
                    if !(self.eat(b", ") || self.eat(b",")) {
                        return self.end_of_data();
                    }
                }
            });
        }
        let ty = if self.eat(b".b32 ") {
            DataType::B32
        } else if self.eat(b".b64 ") {
            DataType::B64
        } else {
            return None;
        };
        let entry = if self.peek().is_ascii_digit() {
            SectionEntry::Integer(ty, Literal::from(self.small_decimal()?))
        } else {
            let name = self.name()?;
            SectionEntry::Address(ty, self.name_at(name).into(), 0)
        };
        let end = self.end_of_data()?;
        content.push(entry);
        Some(end)
    }

    /// The end of a section's line, if a directive follows. Any other token might continue the value.
    #[inline(always)]
    fn end_of_data(&mut self) -> Option<u32> {
        let end = self.offset();
        if !(self.eat(b"\n") && self.peek() == b'.') {
            self.skip_gap();
        }
        if self.peek() == b'.' { Some(end) } else { None }
    }
}
