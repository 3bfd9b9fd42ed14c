//! The `asm` statements of a C++ or other source file, and the loop that checks all of them.
//!
//! A *template* is the PTX string of such a statement. One that is given alone counts as a file with one statement.

use std::ops::Range;

use foldhash::HashSet;
use ptx_instr_runtime::__internal::{KnownHeaders, SourceText};

use super::dialect::Dialect;
use super::scopes::FileScope;
use super::statement::ParsedStatement;
use super::{Report, SkipKind, Skipped, recognize};
use crate::ast::Architecture;
use crate::check::Options;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Warnings};
use crate::{InstructionSet, MAX_SOURCE_BYTES, Source, Span, Spanned};

/// Two bytes of a template count as adjacent in the file if they are at most this far apart, as they are across `" "`.
const MAX_GAP: usize = 3;

/// One `asm` statement. All its ranges and offsets are bytes of the file.
pub(super) struct Statement {
    pub(super) text: String,
    /// For each byte of `text`, the bytes of the file that spell it.
    pub(super) origins: Vec<Range<usize>>,
    /// The bytes of `text` that each stand for text which is not known, in order.
    pub(super) unknown_pieces: Vec<(usize, Unresolved)>,
    pub(super) dialect: Dialect,
    pub(super) constraints: Vec<Constraint>,
    pub(super) clobbers: Vec<Clobber>,
    pub(super) is_volatile: bool,
    pub(super) span: Range<usize>,
    /// The use of a macro, or the call of a function, that the statement comes from, if any.
    pub(super) expanded_at: Option<Range<usize>>,
    /// What to add to a diagnostic that has no note of its own.
    pub(super) note: Option<String>,
    /// Whether the text may be one that the program never has.
    pub(super) is_speculative: bool,
    pub(super) language: LanguageHint,
    /// The [`File::targets`] that the statement is compiled for, if no unknown flag or header defines a macro.
    pub(super) targets: Vec<Architecture>,
    /// Those of `targets` that it is compiled for in any case.
    pub(super) certain_targets: Vec<Architecture>,
}

pub(super) struct Clobber {
    pub(super) name: String,
    pub(super) span: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Constraint {
    pub(super) text: String,
    /// Whether the constraint stands among the outputs. `None` in a language that has one list for all operands.
    pub(super) is_output: Option<bool>,
    /// Whether nothing reads the value that the statement leaves in the operand.
    pub(super) is_discarded: bool,
    pub(super) name: Option<String>,
    /// For an `"n"` operand, the value of its expression if that is a literal.
    pub(super) value: Option<i64>,
    /// Where the file spells the constraint. Empty for a template, whose constraints are not in its text.
    pub(super) span: Range<usize>,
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
#[derive(Clone)]
pub(super) struct Unresolved {
    pub(super) span: Range<usize>,
    pub(super) reason: String,
    pub(super) kind: SkipKind,
}

impl Unresolved {
    pub(super) fn new(span: Range<usize>, reason: impl Into<String>) -> Self {
        Self { span, reason: reason.into(), kind: SkipKind::Unknown }
    }

    pub(super) fn foreign(span: Range<usize>) -> Self {
        Self { kind: SkipKind::Foreign, ..Self::new(span, "it is not PTX") }
    }
}

/// The result of checking one statement.
pub(super) struct Verdict<'s> {
    pub(super) statement: &'s Statement,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The reason, if the statement was not checked in full.
    pub(super) unresolved: Option<Unresolved>,
}

impl Verdict<'_> {
    fn has_error(&self) -> bool {
        !self.diagnostics.iter().all(Diagnostic::is_warning)
    }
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
        let mut parsed = Vec::new();
        for statement in &statements {
            match statement {
                Ok(statement) => parsed.push(ParsedStatement::<I>::new(statement, self.0.spec)),
                Err(unresolved) => skipped.push(unresolved.clone()),
            }
        }
        skipped.extend(recognize::remove_foreign(&mut parsed));

        let file_scope = FileScope::new(&parsed, skipped.iter().any(|it| it.kind == SkipKind::Unknown));
        let in_file = options.warnings.in_file(self.text());
        let verdicts = parsed.into_iter().enumerate().map(|(index, statement)| {
            let mut options = statement.host.applicable(options);
            options.warnings = self.warnings_for(statement.host, in_file);
            statement.check(self.text(), &file_scope, index, options)
        });
        let mut verdicts: Vec<_> = verdicts.collect();
        verdicts.chunk_by_mut(|one, next| one.statement.span == next.statement.span).for_each(doubt_speculation);

        let mut diagnostics = Diagnostics::new(options.keep_all_faults);
        let (mut reported, mut listed) = (HashSet::default(), HashSet::default());
        let (mut checked, mut not_held) = (0, Vec::new());
        for verdict in verdicts {
            // A diagnostic in a macro is shown once, with the macro's first use.
            for diagnostic in verdict.diagnostics {
                if reported.insert((diagnostic.span(), diagnostic.message().to_owned())) {
                    diagnostics.push(diagnostic);
                }
            }
            if let Some(unresolved) = verdict.unresolved {
                // Several texts of one statement are often unknown for the same reason.
                if listed.insert((unresolved.span.clone(), &verdict.statement.span, &verdict.statement.expanded_at)) {
                    skipped.push(unresolved);
                }
            } else {
                checked += 1;
                not_held.extend(verdict.statement.why_not_for_target(options));
            }
        }
        let [skipped, not_held_against_target] = [skipped, not_held].map(|list| self.locate(list));
        Report { faults: diagnostics.located(self.text()), checked, skipped, not_held_against_target }
    }

    /// The warnings that no `ptxtool: allow(..)` comment silences for `statement`.
    fn warnings_for(&self, statement: &Statement, in_file: Warnings) -> Warnings {
        let places = [&statement.span].into_iter().chain(&statement.expanded_at);
        places.fold(in_file, |warnings, place| warnings.at(self.text(), place.clone()))
    }

    /// Gives each skipped statement its line and column, and sorts them.
    fn locate(&self, mut skipped: Vec<Unresolved>) -> Vec<Skipped> {
        skipped.sort_by_key(|it| it.span.start);
        // A diagnostic serves here to get a line and a column. Its code is never shown.
        let mut all = Diagnostics::new(true);
        skipped.iter().for_each(|it| all.push(Diagnostic::new(Code::Syntax, span_of(&it.span), &*it.reason)));
        all.located(self.text()).into_iter().zip(skipped).map(|(place, it)| Skipped(place, it.kind)).collect()
    }
}

/// Takes the verdicts on the texts of one statement, and withdraws the errors of those that may never come about,
/// unless no text is valid.
fn doubt_speculation(texts: &mut [Verdict<'_>]) {
    if texts.iter().all(Verdict::has_error) {
        return;
    }
    for text in texts.iter_mut().filter(|text| text.statement.is_speculative && text.has_error()) {
        let reason = "one combination of its conditions gives invalid PTX, and may never occur";
        text.unresolved = Some(Unresolved::new(text.statement.span.clone(), reason));
        text.diagnostics.clear();
    }
}

pub(super) fn span_of(range: &Range<usize>) -> Span {
    Span::new(range.start as u32, range.end as u32)
}

impl Statement {
    pub(super) fn clobbers_memory(&self) -> bool {
        self.clobbers.iter().any(|clobber| clobber.name == "memory")
    }

    /// Where the file spells these bytes of the template. If macros have put them together from several places, the
    /// longest piece.
    pub(super) fn place(&self, bytes: Range<usize>) -> Span {
        let origins = self.origins.get(bytes).unwrap_or_default();
        let runs = origins.chunk_by(|one, next| (one.start..=one.end + MAX_GAP).contains(&next.start));
        match runs.rev().max_by_key(|run| run.len()) {
            Some([first, .., last] | [first @ last]) => span_of(&(first.start..last.end)),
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
        format!("{}{operand}", self.dialect.sigil())
    }
}
