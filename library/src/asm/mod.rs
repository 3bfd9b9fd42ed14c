//! Checks inline assembly: a template with its constraints, or all the `asm` statements of a source file.
//!
//! ```
//! use ptx_instr::asm::{self, Template};
//! use ptx_instr::check::Options;
//!
//! let template = Template::llvm("mul.wide.u32 $0, $1, $1;", "=r,r");
//! let report = asm::check(&template, Options::default());
//! assert_eq!(report.faults[0].location().column(), 14); // `$0` needs 64 bits: `=l`
//! ```
//!
//! The operands become registers of their constraints' types in a small module, on which the checker then runs. The
//! warnings come from the roles and effects of the instructions.

// `host` holds a file's statements, which `source` or a `Template` supplies, and drives the check. For each statement,
// `constraint` reads the operands, `substitute` turns the template into PTX, and `fragment` wraps that in a module.
// `guesses` fills in what is not known, `recognize` drops the assembly of other processors, and `scopes` shares names
// between statements. `statement` runs the checker, under the versions and targets of `headers`. The warnings come from
// `operands` with its `predicates`, and from `effects`, `comments` and `nvcc`. `dialect` words the advice.

#![cfg_attr(
    not(all(feature = "cpp", feature = "rust")),
    allow(dead_code, reason = "only the readers of source files make some variants")
)]

mod comments;
mod constraint;
#[cfg(feature = "cpp")]
mod cpp;
mod dialect;
mod effects;
mod fragment;
mod guesses;
mod headers;
mod host;
mod nvcc;
mod operands;
mod predicates;
mod recognize;
mod scopes;
#[cfg(any(feature = "cpp", feature = "python", feature = "rust"))]
mod source;
mod statement;
mod substitute;

#[cfg(feature = "cpp")]
pub use cpp::{CppProject, check_cpp, is_cpp_path};
use dialect::Dialect;
use host::{Clobber, Constraint, File, LanguageHint, Statement};
#[cfg(any(feature = "cpp", feature = "python", feature = "rust"))]
pub use source::Language;
#[cfg(feature = "python")]
pub use source::check_python;
#[cfg(feature = "rust")]
pub use source::check_rust;

use crate::check::Options;
use crate::diagnostic::{Diagnostic, Diagnostics, Location};
use crate::{InstructionSet, Source};

/// Checks a template against the built-in instructions. See [`Template::check`].
#[inline] // Only a crate that calls this then compiles the checker.
pub fn check(template: &Template<'_>, options: Options) -> Report {
    template.check::<crate::Inst>(options)
}

/// The text and constraints of one statement of inline assembly.
///
/// The constraints are a list as LLVM writes it, with the outputs first and the clobbers last: `=r,r,n,~{memory}`.
#[derive(Clone, Debug)]
pub struct Template<'a> {
    text: Source<'a>,
    dialect: Dialect,
    constraints: Vec<Constraint>,
    clobbers_memory: bool,
    is_volatile: bool,
}

impl<'a> Template<'a> {
    /// A template that writes its operands as `%0`, as in CUDA C++.
    pub fn gcc(text: impl Into<Source<'a>>, constraints: &str) -> Self {
        Self::new(text.into(), Dialect::Gcc, constraints)
    }

    /// A template that writes its operands as `$0` or `${0}`, as in LLVM IR, Triton and Numba.
    pub fn llvm(text: impl Into<Source<'a>>, constraints: &str) -> Self {
        Self::new(text.into(), Dialect::Llvm, constraints)
    }

    fn new(text: Source<'a>, dialect: Dialect, list: &str) -> Self {
        let members = list.split(',').map(str::trim).filter(|member| !member.is_empty());
        let (clobbers, operands): (Vec<_>, Vec<_>) = members.partition(|member| member.starts_with('~'));
        let constraint = |text: &str| Constraint { text: text.into(), ..Constraint::default() };
        let constraints = operands.into_iter().map(constraint).collect();
        Self { text, dialect, constraints, clobbers_memory: clobbers.contains(&"~{memory}"), is_volatile: false }
    }

    /// Sets whether the statement is `volatile`, which LLVM calls `sideeffect`. By default it is not.
    #[must_use]
    pub fn volatile(self, is_volatile: bool) -> Self {
        Self { is_volatile, ..self }
    }

    /// Sets the value of an `n` operand, by its number. Without a value, the operand is an unknown constant.
    ///
    /// Any other operand has no use for a value, and ignores it.
    #[must_use]
    pub fn constant(mut self, operand: usize, value: i64) -> Self {
        if let Some(constraint) = self.constraints.get_mut(operand) {
            constraint.value = Some(value);
        }
        self
    }

    /// Checks the template against the instructions of `I`. The places of diagnostics are in the template's text.
    ///
    /// The template is checked by itself: it must declare the registers and labels that it names, and close its braces.
    pub fn check<I: InstructionSet>(&self, options: Options) -> Report {
        let file = match File::new(self.text.clone()) {
            Ok(file) => file,
            Err(refusal) => return refusal,
        };
        let text = file.text();
        let statement = Statement {
            text: text.into(),
            origins: (0..text.len()).map(|at| at..at + 1).collect(),
            unknown_pieces: Vec::new(),
            dialect: self.dialect,
            constraints: self.constraints.clone(),
            clobbers: Vec::from_iter(self.clobbers_memory.then(|| Clobber { name: "memory".into(), span: 0..0 })),
            is_volatile: self.is_volatile,
            span: 0..text.len(),
            expanded_at: None,
            note: None,
            is_speculative: false,
            language: LanguageHint::Ptx,
            certain_targets: file.targets(),
            targets: file.targets(),
        };
        file.check::<I>(vec![Ok(statement)], options)
    }
}

/// The result of checking a template, or the statements of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The errors, and the warnings that the options ask for.
    pub faults: Diagnostics,
    /// How many statements were checked in full.
    pub checked: usize,
    /// The statements that were not checked in full, in the order of their places.
    pub skipped: Vec<Skipped>,
    /// Those of the checked statements that were not held against the target of the options, since they may not be
    /// compiled for it.
    pub not_held_against_target: Vec<Skipped>,
}

/// A statement that was not checked, or only in part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped(Diagnostic, SkipKind);

/// Why a statement is [`Skipped`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SkipKind {
    /// Something that it depends on is not known.
    Unknown,
    /// It is assembly for another processor.
    Foreign,
    /// It stands in a branch that no build takes.
    Dead,
}

impl Skipped {
    /// The kind of [`reason`](Self::reason).
    pub fn kind(&self) -> SkipKind {
        self.1
    }

    /// What is not known, in one line.
    pub fn reason(&self) -> &str {
        self.0.message()
    }

    /// The token that is not known, or else the statement.
    pub fn location(&self) -> &Location {
        self.0.location()
    }
}
