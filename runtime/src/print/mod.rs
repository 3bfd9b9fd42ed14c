//! Writes the tree as text: from the tree alone, or keeping the source of what is unchanged.

mod debug;
mod declaration;
mod format;
mod instruction;
mod operand;
mod originals;
mod preserve;
mod section;
mod statement;
mod unparser;

pub(crate) use format::Format;
pub(crate) use originals::Originals;
pub(crate) use preserve::Preserver;
pub(crate) use statement::Spacing;
pub use unparser::{PtxUnparser, display};

const INDENT: &str = "    ";

fn number(out: &mut String, value: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(value));
}

/// Each of `items`, with `separator` between.
fn joined<T>(out: &mut String, items: &[T], separator: &str, mut write: impl FnMut(&T, &mut String)) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.push_str(separator);
        }
        write(item, out);
    }
}

/// `items` between `open` and `close`, with commas.
pub(crate) fn enclosed<T: PtxUnparser>(out: &mut String, open: char, items: &[T], close: char) {
    out.push(open);
    joined(out, items, ", ", T::unparse);
    out.push(close);
}
