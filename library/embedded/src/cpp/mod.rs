//! Finds the `asm` statements of a C++ or CUDA file, with no compiler and no include path.
//!
//! It expands the file's own macros, and reads every branch of an `#if` that some build may take. A statement whose
//! text differs between builds is found once for each text. What needs another file is [`Unresolved`].

// `lexer` makes tokens, and `directives` sorts them into macros and the `branches` of `#if`, whose expressions
// `condition` evaluates. `scan` then visits each `asm` and each use of a macro: `expand` replaces macros for one build,
// and `statement` parses the result, with `literal` for its strings and numbers.

mod branches;
mod condition;
mod directives;
mod expand;
mod lexer;
mod literal;
mod scan;
mod statement;

use std::ops::Range;

/// The most targets that [`read`] tells apart.
pub const MAX_TARGETS: usize = 127;

/// One `asm(...)`, after macros are expanded. All places are bytes of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// From the keyword to the `)`, or only the keyword if a macro has put it together from several places.
    pub span: Range<usize>,
    /// The use of a macro that the statement comes from, if any.
    pub expanded_at: Option<Range<usize>>,
    /// What the statement is compiled for, as far as the code around it tells.
    pub side: Side,
    /// The targets for which a recent nvcc compiles it, if no other file or flag defines a macro.
    pub targets: Vec<Target>,
    /// What stands in the parentheses.
    pub parts: Result<Parts, Unresolved>,
}

/// `volatile ("template" : outputs : inputs : clobbers)`
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parts {
    /// Whether the statement is `volatile`.
    pub is_volatile: bool,
    /// The assembly text.
    pub template: Text,
    /// The operands after the first `:`.
    pub outputs: Vec<Operand>,
    /// The operands after the second `:`.
    pub inputs: Vec<Operand>,
    /// The strings after the third `:`.
    pub clobbers: Vec<String>,
}

/// `[name] "constraint"(expression)`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operand {
    /// The name in brackets.
    pub name: Option<String>,
    /// The constraint, such as `=r`.
    pub constraint: String,
    /// The constraint's string literal.
    pub span: Range<usize>,
    /// The expression's value, if it is an integer literal.
    pub value: Option<i64>,
}

/// The value of adjacent string literals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// The text, with escapes resolved.
    pub value: String,
    /// For each byte of `value`, its offset in the file.
    pub origins: Vec<usize>,
}

/// Why the parts of a statement are not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unresolved {
    /// The token at which reading stopped.
    pub span: Range<usize>,
    /// The cause, in one line.
    pub reason: &'static str,
}

/// Which compiler sees a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It is in a function that is marked for the device, or under a condition that only device code meets.
    Device,
    /// It is under a condition for the host, or for another maker's processor.
    Foreign,
    /// The code around the statement gives no hint.
    Unknown,
}

/// What device code is compiled for, such as `sm_90a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// 90 for `sm_90a`.
    pub number: u16,
    /// `a` or `f`.
    pub suffix: Option<char>,
}

/// The statements of a file, in order. Those of macros that the file never uses come last.
///
/// Its `__CUDA_ARCH__` guards are evaluated for the first [`MAX_TARGETS`] of `targets`.
///
/// Any text is accepted: one that is not C++ has no statements, or only unresolved ones.
pub fn read(text: &str, targets: &[Target]) -> Vec<Statement> {
    if memchr::memmem::find(text.as_bytes(), b"asm").is_none() {
        return Vec::new();
    }
    let source = directives::read(text, &targets[..targets.len().min(MAX_TARGETS)]);
    scan::statements(&source)
}
