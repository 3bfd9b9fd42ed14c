//! A statement of inline assembly, as the reader of each language gives it. All places are bytes of the source file.

#![cfg_attr(
    not(all(feature = "cpp", feature = "python", feature = "rust")),
    allow(dead_code, unused_imports, reason = "each reader uses only some of the helpers")
)]

mod choices;
pub(crate) mod quoted;
mod text;

use std::ops::Range;

pub(crate) use choices::Choices;
pub(crate) use text::Escapes;
pub use text::Text;

/// One statement, with one of the texts that it can have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// From the keyword to the `)`, or only the keyword if a macro has put it together from several places.
    pub span: Range<usize>,
    /// The use of a macro, or the call of a Python function, that the statement's text comes from.
    pub expanded_at: Option<Range<usize>>,
    /// What the statement is compiled for, as far as the code around it tells.
    pub side: Side,
    /// The targets for which a current compiler compiles it, if no unknown flag or header defines a macro.
    pub usual_targets: Targets,
    /// The targets for which a current compiler compiles it in any case.
    pub certain_targets: Targets,
    /// Whether the text combines the outcomes of several conditions, which may exclude one another.
    pub is_speculative: bool,
    /// What stands in the parentheses.
    pub parts: Result<Parts, Unresolved>,
}

impl Statement {
    pub(crate) fn new(span: Range<usize>, side: Side, targets: Targets, parts: Result<Parts, Unresolved>) -> Self {
        let (usual_targets, certain_targets) = (targets, targets);
        Self { span, expanded_at: None, side, usual_targets, certain_targets, is_speculative: false, parts }
    }

    /// A statement of which only the place is known.
    pub(crate) fn unresolved(span: Range<usize>, reason: &'static str) -> Self {
        Self::new(span.clone(), Side::Unknown, Targets::NONE, Err(Unresolved { span, reason }))
    }
}

/// The template of a statement, and what binds it to the code around it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parts {
    /// Whether the compiler takes the statement to have side effects.
    pub is_volatile: bool,
    /// The assembly text. Its operands are written `%0` for C++, and `$0` for Python and Rust.
    pub template: Text,
    /// The operands, in the order of their numbers.
    pub operands: Vec<Operand>,
    /// What else the statement changes, such as `memory`, each with its place.
    pub clobbers: Vec<(String, Range<usize>)>,
    /// The name of a macro that supplies some of the text, and the header that defines it.
    pub header_macro: Option<(String, String)>,
}

impl Parts {
    pub(crate) fn is_fully_known(&self) -> bool {
        self.template.unknown.is_empty()
    }
}

/// An operand, such as `[name] "constraint"(expression)` in C++.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// The name by which the template may refer to it.
    pub name: Option<String>,
    /// The constraint, such as `=r`.
    pub constraint: String,
    /// Where the constraint is spelled.
    pub span: Range<usize>,
    /// Whether the operand stands among the outputs. `None` in a language that has one list for all operands.
    pub is_output: Option<bool>,
    /// Whether nothing reads the value that the statement leaves in the operand.
    pub is_discarded: bool,
    /// The expression's value, if it is an integer literal.
    pub value: Option<i64>,
}

/// Why a statement, or a piece of its text, is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unresolved {
    /// The token or expression that is not known.
    pub span: Range<usize>,
    /// The cause, in one line.
    pub reason: &'static str,
}

/// Which compiler sees a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It is in code for a GPU.
    Device,
    /// It is in code for the host, or for another maker's processor.
    Foreign,
    /// The code around the statement gives no hint.
    Unknown,
    /// It is in a branch that no build takes.
    Dead,
}

/// A set of targets, as positions in the list that the reader was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets(pub(crate) u64);

impl Targets {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);

    /// The members of `list` that are in this set.
    pub fn select<T: Copy>(self, list: &[T]) -> Vec<T> {
        list.iter().zip(0..u64::BITS).filter(|(_, bit)| self.0 >> bit & 1 == 1).map(|(it, _)| *it).collect()
    }
}
