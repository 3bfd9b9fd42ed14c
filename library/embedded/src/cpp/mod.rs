//! Finds the `asm` statements of a C++ or CUDA file, with no compiler and no include path.
//!
//! It expands the macros of the file and of the [`Project`]'s headers, and reads every branch of an `#if` that some
//! build may take. A statement whose text differs between builds is found once for each text.

// `lexer` makes tokens, and `directives` parses the lines that begin with `#`. `project` keeps those of all headers,
// which `search` finds. For one file, `source` follows the directives, and collects `macros` and the `branches` of
// `#if`, whose expressions `condition` evaluates. `scan` then visits each `asm` and each use of a macro: `expand`
// replaces macros for one `build`, and `statement` parses the result, with `literal` for its strings and numbers.

mod branches;
mod build;
mod condition;
mod directives;
mod expand;
mod lexer;
mod literal;
mod macros;
mod nesting;
mod project;
mod scan;
mod search;
mod source;
mod statement;

use std::path::Path;

pub use project::Project;

use crate::asm::{Parts, Side, Statement, quoted};

/// The most targets that [`read`] tells apart.
pub const MAX_TARGETS: usize = 63;

/// What device code is compiled for, such as `sm_90a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// 90 for `sm_90a`.
    pub number: u16,
    /// `a` or `f`.
    pub suffix: Option<char>,
}

/// The statements of a file, in order. Those of unused macros, dead branches and strings come last.
///
/// The file's `#include`s are followed if `path` is one of the project's. Its `__CUDA_ARCH__` guards are evaluated for
/// the first [`MAX_TARGETS`] of `targets`.
///
/// Any text is accepted: one that is not C++ has no statements, or only unresolved ones.
pub fn read(text: &str, path: Option<&Path>, project: &Project, targets: &[Target]) -> Vec<Statement> {
    if !project.may_have_statements(text) {
        return Vec::new();
    }
    let lines: Vec<_> = directives::lines(text).collect();
    let file = path.and_then(|path| project.file_at(path));
    let targets = &targets[..targets.len().min(MAX_TARGETS)];
    let read_after = |includer| scan::statements(&source::read(text, &lines, file, includer, project, targets));
    let alone = read_after(None);

    // A file that lacks macros may count on those of the file which includes it.
    let is_known = |statement: &&Statement| statement.parts.as_ref().is_ok_and(Parts::is_fully_known);
    let known = |statements: &[Statement]| statements.iter().filter(is_known).count();
    let lacks_macros = alone.iter().any(|statement| statement.side != Side::Dead && !is_known(&statement));
    let includer = file.and_then(|file| project.header(file).first_includer).filter(|_| lacks_macros);
    let included = includer.map(|includer| read_after(Some(includer)));
    let mut statements = included.filter(|included| known(included) > known(&alone)).unwrap_or(alone);

    let strings = lines.iter().flat_map(directives::Line::tokens).filter(|token| token.is_string());
    statements.extend(strings.flat_map(|string| quoted::statements_in_string(&string.text, string.span.start)));
    statements
}
