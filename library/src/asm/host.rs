//! The `asm` statements of a C++ or other source file, and the loop that checks all of them.
//!
//! A *template* is the PTX string of such a statement. One that is given alone counts as a file with one statement.

#![cfg_attr(not(feature = "cpp"), allow(dead_code, reason = "only the C++ reader makes some variants"))]

use std::ops::Range;

use foldhash::HashSet;
use ptx_instr_runtime::__internal::{KnownHeaders, SourceText};

use super::scopes::FileScope;
use super::statement::ParsedStatement;
use super::{Report, Skipped, recognize};
use crate::ast::Architecture;
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Warnings};
use crate::{InstructionSet, MAX_SOURCE_BYTES, Source, Span, Spanned};

/// Two bytes of a template count as adjacent in the file if they are at most this far apart, as they are across `\t` or
/// `" "`.
const MAX_GAP: usize = 4;

/// One `asm` statement. All its ranges and offsets are bytes of the file.
pub(super) struct Statement {
    pub(super) text: String,
    /// For each byte of `text`, its offset in the file.
    pub(super) origins: Vec<usize>,
    pub(super) spelling: Spelling,
    pub(super) constraints: Vec<Constraint>,
    pub(super) clobbers_memory: bool,
    pub(super) is_volatile: bool,
    pub(super) span: Range<usize>,
    /// The use of a macro that the statement comes from, if any.
    pub(super) expanded_at: Option<Range<usize>>,
    pub(super) language: LanguageHint,
    /// The [`File::targets`] that the statement is surely compiled for.
    pub(super) targets: Vec<Architecture>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Constraint {
    pub(super) text: String,
    /// Whether the constraint stands among the outputs. `None` in a language that has one list for all operands.
    pub(super) is_output: Option<bool>,
    pub(super) name: Option<String>,
    /// For an `"n"` operand, the value of its expression if that is a literal.
    pub(super) value: Option<i64>,
    /// Where the file spells the constraint. Empty for a template, whose constraints are not in its text.
    pub(super) span: Range<usize>,
}

/// How a template writes its operands: `%0` for GCC, `$0` for LLVM.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    Gcc,
    Llvm,
}

/// What the code around a statement says about its assembly language.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LanguageHint {
    /// The caller has said that it is PTX.
    Ptx,
    /// It is in device code.
    Device,
    Unknown,
    /// It is in code for the CPU, or for another maker's processor.
    Foreign,
}

/// Why a statement is skipped.
pub(super) struct Unresolved {
    pub(super) span: Range<usize>,
    pub(super) reason: String,
}

/// The text of a source file, or of a single template.
pub(super) struct File(SourceText);

impl File {
    /// # Errors
    /// If the text is too large.
    pub(super) fn new(source: Source<'_>) -> Result<Self, Report> {
        SourceText::decode(source).map(Self).ok_or_else(|| {
            let message = format!("the text is larger than the limit of {MAX_SOURCE_BYTES} bytes");
            Report { faults: Diagnostic::new(Code::Limit, Span::default(), message).into(), ..Report::default() }
        })
    }

    pub(super) fn text(&self) -> &str {
        &self.0.text
    }

    /// The targets for which `#if __CUDA_ARCH__` conditions are evaluated, the lowest first.
    pub(super) fn targets(&self) -> Vec<Architecture> {
        KnownHeaders::built_in().targets().collect()
    }

    pub(super) fn check<I: InstructionSet>(
        &self,
        statements: Vec<Result<Statement, Unresolved>>,
        options: Options,
    ) -> Report {
        let mut skipped = Vec::new();
        let mut has_unknown_text = false;
        let mut prepared = Vec::new();
        for statement in &statements {
            match statement {
                Ok(statement) => prepared.push(ParsedStatement::<I>::new(statement, self.0.spec)),
                Err(Unresolved { span, reason }) => {
                    has_unknown_text = true;
                    skipped.push((span.clone(), reason.clone()));
                }
            }
        }
        for foreign in recognize::remove_foreign(&mut prepared) {
            skipped.push((foreign, "it is not PTX".into()));
        }

        let file_scope = FileScope::new(&prepared, has_unknown_text);
        let in_file = options.warnings.in_file(self.text());
        let mut diagnostics = Diagnostics::new(options.keep_all_faults);
        let mut reported = HashSet::default();
        let mut checked = 0;
        for (index, statement) in prepared.into_iter().enumerate() {
            let mut options = options;
            options.warnings = self.warnings_for(statement.host, in_file);
            let (found, unresolved) = statement.check(&file_scope, index, options);
            // A diagnostic in a macro is shown once, with the macro's first use.
            for diagnostic in found {
                if reported.insert((diagnostic.span(), diagnostic.message().to_owned())) {
                    diagnostics.push(diagnostic);
                }
            }
            match unresolved {
                Some(Unresolved { span, reason }) => skipped.push((span, reason)),
                None => checked += 1,
            }
        }
        Report { faults: diagnostics.located(self.text()), checked, skipped: self.locate(skipped) }
    }

    /// The warnings that no `ptxtool: allow(..)` comment silences for `statement`.
    fn warnings_for(&self, statement: &Statement, in_file: Warnings) -> Warnings {
        let places = [&statement.span].into_iter().chain(&statement.expanded_at);
        places.fold(in_file, |warnings, place| warnings.at(self.text(), place.clone()))
    }

    /// Gives each skipped statement its line and column, and sorts them.
    fn locate(&self, skipped: Vec<(Range<usize>, String)>) -> Vec<Skipped> {
        // A diagnostic serves here to get a line and a column. Its code is never shown.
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
    /// Where the file spells these bytes of the template. If macros have put them together from several places, the
    /// longest piece.
    pub(super) fn place(&self, bytes: Range<usize>) -> Span {
        let origins = self.origins.get(bytes).unwrap_or_default();
        let runs = origins.chunk_by(|one, next| (*one..=one + MAX_GAP).contains(next));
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

    /// The operand's name in the template, `%0` or `$0`, which is a valid name in PTX too.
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
