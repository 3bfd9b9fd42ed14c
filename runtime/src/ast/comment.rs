//! The statement for a comment that an edit adds. Comments of the source are not in the tree.

use super::{Identity, node};
use crate::diagnostic::printable;
use crate::text::Span;

node! {
    /// `// text`, on a line of its own.
    ///
    /// Only an edit makes a `Comment`: the source's comments are not part of the tree. Both printers write it, and
    /// stored JSON leaves it out like any other comment.
    pub struct Comment {
        text: String,
    }
}

impl Comment {
    /// A comment of one line.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), span: Span::default(), id: Identity::new() }
    }

    /// The text, without the `//`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Appends the comment to `out`. Line breaks and other control characters are escaped, so no text can leave the
    /// comment.
    pub(crate) fn write(&self, out: &mut String) {
        out.push_str(if self.text.is_empty() { "//" } else { "// " });
        for character in self.text.chars() {
            if character == '\t' || printable(character) == character {
                out.push(character);
            } else {
                out.extend(character.escape_default());
            }
        }
    }
}

/// Stores a block's statements without its comments.
#[cfg(feature = "serde")]
pub(super) fn serialize_without_comments<I: serde::Serialize, S: serde::Serializer>(
    statements: &[super::Statement<I>],
    to: S,
) -> Result<S::Ok, S::Error> {
    use serde::ser::SerializeSeq;

    let others = statements.iter().filter(|statement| !matches!(statement, super::Statement::Comment(_)));
    let mut sequence = to.serialize_seq(Some(others.clone().count()))?;
    for statement in others {
        sequence.serialize_element(statement)?;
    }
    sequence.end()
}
