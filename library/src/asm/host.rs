//! The statements of a file in another language, as its reader hands them over.
//!
//! A single template counts as a file with one statement.

#![cfg_attr(not(feature = "cpp"), allow(dead_code, reason = "only the C++ reader makes some variants"))]

use std::ops::Range;

use foldhash::HashSet;

use super::scopes::Surroundings;
use super::statement::Prepared;
use super::{Report, Skipped, recognize};
use crate::InstructionSet;
use crate::MAX_SOURCE_BYTES;
use crate::ast::Architecture;
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Warnings};
use crate::{Source, Span, Spanned};
use ptx_instr_runtime::__internal::KnownHeaders;
use ptx_instr_runtime::__internal::SourceText;

/// Two bytes of a template are taken to be spelled together if they are no further apart, as across `\t` or `" "`.
const LONGEST_STEP: usize = 4;

/// All places are bytes of the file.
pub(super) struct Statement {
    pub(super) text: String,
    /// The place of each byte of `text`.
    pub(super) origins: Vec<usize>,
    pub(super) spelling: Spelling,
    pub(super) constraints: Vec<Constraint>,
    pub(super) clobbers_memory: bool,
    pub(super) is_volatile: bool,
    pub(super) span: Range<usize>,
    /// The use of a macro that it comes from.
    pub(super) expanded_at: Option<Range<usize>>,
    pub(super) side: Side,
    /// Those of [`File::targets`] that it is surely compiled for.
    pub(super) targets: Vec<Architecture>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Constraint {
    pub(super) text: String,
    /// Whether it stands among the outputs, where a language keeps those apart.
    pub(super) is_output: Option<bool>,
    pub(super) name: Option<String>,
    pub(super) value: Option<i64>,
    /// Empty if the file does not have it.
    pub(super) span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    Gcc,
    Llvm,
}

/// What the place of a statement says about its assembly language.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Ptx,
    Device,
    Unknown,
    Foreign,
}

/// Why a statement is skipped.
pub(super) struct Unresolved {
    pub(super) span: Range<usize>,
    pub(super) reason: String,
}

pub(super) struct File(SourceText);

impl File {
    /// # Errors
    /// If it is too large.
    pub(super) fn new(source: Source<'_>) -> Result<Self, Report> {
        SourceText::decode(source).map(Self).ok_or_else(|| {
            let message = format!("the text is larger than the limit of {MAX_SOURCE_BYTES} bytes");
            Report { faults: Diagnostic::new(Code::Limit, Span::default(), message).into(), ..Report::default() }
        })
    }

    pub(super) fn text(&self) -> &str {
        &self.0.text
    }

    /// The targets that a guard is evaluated for, from the lowest on.
    pub(super) fn targets(&self) -> Vec<Architecture> {
        KnownHeaders::built_in().targets().collect()
    }

    pub(super) fn check<I: InstructionSet>(
        &self,
        statements: Vec<Result<Statement, Unresolved>>,
        options: Options,
    ) -> Report {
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
            let mut options = options;
            options.warnings = self.warnings_for(statement.host, in_file);
            let (found, unresolved) = statement.check(&surroundings, index, options);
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
