//! Comments that an edit adds.

use super::{Identity, node};
use crate::diagnostic::printable;
use crate::text::Span;

node! {
    /// `// text`, on a line of its own.
    ///
    /// Only an edit makes one: the source's comments are no part of the tree. Both printers write it, and a stored tree
    /// leaves it out like any other comment.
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

    /// Appends it. A line break or another control character is escaped, so that all stays a comment.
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
pub(super) fn serialize_others<I: serde::Serialize, S: serde::Serializer>(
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
