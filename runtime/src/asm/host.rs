//! The statements of a file in another language, as its reader hands them over.
//!
//! It joins the crates of this project. It is no part of the API, and changes without notice.

#![allow(missing_docs, reason = "it is hidden")]

use std::ops::Range;

use foldhash::HashSet;

use super::scopes::Surroundings;
use super::statement::Prepared;
use super::{Report, Skipped, recognize};
use crate::ast::Architecture;
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Warnings};
use crate::limits::MAX_SOURCE_BYTES;
use crate::table::InstructionSet;
use crate::text::{Source, SourceText, Span, Spanned};
use crate::vocabulary::targets::KnownHeaders;

/// Two bytes of a template are taken to be spelled together if they are no further apart, as across `\t` or `" "`.
const LONGEST_STEP: usize = 4;

/// All places are bytes of the file.
pub struct Statement {
    pub text: String,
    /// The place of each byte of `text`.
    pub origins: Vec<usize>,
    pub spelling: Spelling,
    pub constraints: Vec<Constraint>,
    pub clobbers_memory: bool,
    pub is_volatile: bool,
    pub span: Range<usize>,
    /// The use of a macro that it comes from.
    pub expanded_at: Option<Range<usize>>,
    pub side: Side,
    /// Those of [`File::targets`] that it is surely compiled for.
    pub targets: Vec<Architecture>,
}

#[derive(Clone, Debug, Default)]
pub struct Constraint {
    pub text: String,
    /// Whether it stands among the outputs, where a language keeps those apart.
    pub is_output: Option<bool>,
    pub name: Option<String>,
    pub value: Option<i64>,
    /// Empty if the file does not have it.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    Gcc,
    Llvm,
}

/// What the place of a statement says about its assembly language.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Ptx,
    Device,
    Unknown,
    Foreign,
}

/// Why a statement is skipped.
pub struct Unresolved {
    pub span: Range<usize>,
    pub reason: String,
}

pub struct File(SourceText);

impl File {
    /// # Errors
    /// If it is too large.
    pub fn new(source: Source<'_>) -> Result<Self, Report> {
        let source = source.decoded();
        if source.bytes.len() > MAX_SOURCE_BYTES {
            let message = format!("the text is larger than the limit of {MAX_SOURCE_BYTES} bytes");
            let faults = Diagnostic::new(Code::Limit, Span::default(), message).into();
            return Err(Report { faults, ..Report::default() });
        }
        Ok(Self(SourceText::new(source.bytes.into_owned(), source.spec)))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The targets that a guard is evaluated for, from the lowest on.
    pub fn targets(&self) -> Vec<Architecture> {
        KnownHeaders::built_in().targets().collect()
    }

    pub fn check<I: InstructionSet>(&self, statements: Vec<Result<Statement, Unresolved>>, options: Options) -> Report {
        let mut skipped = Vec::new();
        let mut has_gaps = false;
        let mut prepared = Vec::new();
        for statement in &statements {
            match statement {
                Ok(statement) => prepared.push(Prepared::<I>::new(statement, self.0.spec)),
                Err(Unresolved { span, reason }) => {
                    has_gaps = true;
                    skipped.push((span.clone(), reason.clone()));
                }
            }
        }
        for foreign in recognize::remove_foreign(&mut prepared) {
            skipped.push((foreign, "it is not PTX".into()));
        }

        let surroundings = Surroundings::new(&prepared, has_gaps);
        let in_file = options.warnings.in_file(self.text());
        let mut faults = Diagnostics::new(options.keep_all_faults);
        let mut reported = HashSet::default();
        let mut checked = 0;
        for (index, statement) in prepared.into_iter().enumerate() {
            let warnings = self.warnings_for(statement.host, in_file);
            let (found, unresolved) = statement.check(&surroundings, index, Options { warnings, ..options });
            // A fault in a macro is shown once, with its first use.
            for fault in found {
                if reported.insert((fault.span(), fault.message().to_owned())) {
                    faults.push(fault);
                }
            }
            match unresolved {
                Some(Unresolved { span, reason }) => skipped.push((span, reason)),
                None => checked += 1,
            }
        }
        Report { faults: faults.located(self.text()), checked, skipped: self.locate(skipped) }
    }

    fn warnings_for(&self, statement: &Statement, in_file: Warnings) -> Warnings {
        let places = [&statement.span].into_iter().chain(&statement.expanded_at);
        places.fold(in_file, |warnings, place| warnings.at(self.text(), place.clone()))
    }

    fn locate(&self, skipped: Vec<(Range<usize>, String)>) -> Vec<Skipped> {
        let mut all = Diagnostics::new(true);
        for (span, reason) in skipped {
            all.push(Diagnostic::new(Code::Syntax, span_of(&span), reason));
        }
        all.located(self.text()).into_iter().map(Skipped).collect()
    }
}

pub(super) fn span_of(range: &Range<usize>) -> Span {
    Span::new(range.start as u32, range.end as u32)
}

impl Statement {
    /// Where the file spells these bytes of the text. If it does so in several places, the longest of them.
    pub(super) fn place(&self, bytes: Range<usize>) -> Span {
        let origins = self.origins.get(bytes).unwrap_or_default();
        let runs = origins.chunk_by(|one, next| (*one..=one + LONGEST_STEP).contains(next));
        match runs.rev().max_by_key(|run| run.len()) {
            Some([first, .., last] | [first @ last]) => span_of(&(*first..last + 1)),
            _ => span_of(&self.span),
        }
    }

    /// The place of a constraint, or that of the statement.
    pub(super) fn constraint_place(&self, operand: usize) -> Span {
        let span = &self.constraints[operand].span;
        span_of(if span.is_empty() { &self.span } else { span })
    }

    /// `%0` or `$0`. It is a valid name in PTX too.
    pub(super) fn operand_name(&self, operand: usize) -> String {
        format!("{}{operand}", self.spelling.sigil())
    }
}

impl Spelling {
    pub(super) fn sigil(self) -> char {
        match self {
            Self::Gcc => '%',
            Self::Llvm => '$',
        }
    }
}
