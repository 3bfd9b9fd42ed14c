//! Writes the tree as text, in one of three ways.
//!
//! - The *canonical print* comes from the tree alone. `unparser.rs` has its trait, `statement.rs` the layout of modules
//!   and blocks, and `instruction.rs` prints any form. The other nodes are in the files named like those of `ast/`.
//! - The formatter in `format.rs` is the canonical print with aligned operands and the source's comments.
//! - The *preserving print* in `preserve/` copies the source of all that is unchanged. `originals.rs` finds what each
//!   node was parsed as.

mod debug;
mod declaration;
mod format;
mod instruction;
mod intermediate;
mod metadata;
mod operand;
mod originals;
mod preserve;
mod section;
mod statement;
mod unparser;

use std::ops::Range;

pub(crate) use format::Format;
pub(crate) use instruction::write_operands;
pub(crate) use originals::Originals;
pub(crate) use statement::{Part, PrintObserver, Spacing};
pub use unparser::{PtxUnparser, display};

use crate::text::verbatim_ranges;

const INDENT: &str = "    ";

fn number(out: &mut String, value: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(value));
}

/// Splits `text[range]` at the line breaks that are layout, and not at those within a string or an embedded source.
fn layout_lines(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut verbatim = verbatim_ranges(text, range.clone()).into_iter().peekable();
    let breaks = memchr::memchr_iter(b'\n', &text.as_bytes()[range.clone()]).map(move |at| range.start + at);
    let is_layout = move |at: &usize| {
        while verbatim.next_if(|token| token.end <= *at).is_some() {}
        verbatim.peek().is_none_or(|token| *at < token.start)
    };
    let mut start = range.start;
    breaks.filter(is_layout).chain([range.end]).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

/// Writes each of `items`, with `separator` between them.
fn joined<T>(out: &mut String, items: &[T], separator: &str, mut write: impl FnMut(&T, &mut String)) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push_str(separator);
        }
        write(item, out);
    }
}

/// Writes `items` between `open` and `close`, separated by commas.
pub(crate) fn enclosed<T: PtxUnparser>(out: &mut String, open: char, items: &[T], close: char) {
    out.push(open);
    joined(out, items, ", ", T::unparse);
    out.push(close);
}
