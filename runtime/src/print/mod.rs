//! Writes the tree as text: from the tree alone, or keeping the source of what is unchanged.

mod declaration;
mod format;
mod instruction;
mod operand;
mod originals;
mod preserve;
mod section;
mod statement;

pub(crate) use originals::Originals;

use crate::PtxUnparser;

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

/// `Display` for the nodes that are only read as a part of another.
macro_rules! display {
    ($($name:ident),+) => {$(
        impl std::fmt::Display for crate::ast::$name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                crate::traits::display(self, f)
            }
        }
    )+};
}

display!(
    Attribute,
    CallPrototype,
    Dwarf,
    Element,
    FieldInitializer,
    FunctionDirective,
    InlinedAt,
    Invalid,
    Label,
    Language
);
display!(Offset, Pointer, Position, SectionEntry, Storage, TargetList, TargetName);
