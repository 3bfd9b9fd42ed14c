//! Errors and warnings, each with its cause, its place in the text and, where known, its fix.
//!
//! The parser returns them in a [`PtxParseError`], and the checker as [`Diagnostics`]. A [`Code`] names the kind of
//! each [`Diagnostic`], and [`Warnings`] selects the warnings to give.

mod code;
mod line_index;
mod list;
mod parse_error;
mod render;
mod repeats;
mod warnings;
pub(crate) mod wording;

use std::error::Error;
use std::fmt;

pub use code::Code;
pub use line_index::LineIndex;
pub use list::Diagnostics;
pub use parse_error::PtxParseError;
use render::Excerpt;
use repeats::Repeats;
pub use warnings::{Severity, Warnings};
pub(crate) use wording::{closest, counted, one_of, printable, quoted};

use crate::text::{Span, Spanned};

/// A place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    span: Span,
    label: String,
    line: u32,
    column: u32,
    excerpt: Option<Excerpt>,
}

impl Location {
    fn new(span: Span, label: String) -> Self {
        Self { span, label, line: 1, column: 1, excerpt: None }
    }

    /// The line, from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> u32 {
        self.column
    }

    /// The text that is shown beside this place. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The line of source text that is shown for this place. A long line is cut on both sides of the place, and a place
    /// that is in no text has an empty line.
    pub fn source_line(&self) -> &str {
        self.excerpt.as_ref().map_or("", Excerpt::text)
    }

    /// The column after the last character that is underlined in the [`source_line`](Self::source_line).
    pub fn end_column(&self) -> u32 {
        self.column + self.excerpt.as_ref().map_or(0, Excerpt::marked_characters)
    }
}

impl Spanned for Location {
    fn span(&self) -> Span {
        self.span
    }
}

/// An error or a warning: its cause, its place and, where known, its fix.
///
/// A diagnostic holds the source lines that it shows, so it can outlive the source. Its text has no control characters.
///
/// ```
/// use ptx_instr::diagnostic::Code;
///
/// let (_, errors) = ptx_instr::parse_lenient(".entry k() { ld.glboal.u32 x, [p]; }");
/// assert_eq!(errors[0].code(), Code::Modifiers);
/// assert_eq!(errors[0].help(), Some("did you mean `.global`?"));
/// assert!(errors[0].render("k.ptx").contains("--> k.ptx:1:16"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    code: Code,
    severity: Severity,
    message: String,
    location: Location,
    related: Option<Location>,
    note: Option<String>,
    help: Option<String>,
    repeats: Option<Box<Repeats>>,
}

// The hidden methods build diagnostics. They are public for the tools of `ptx-instr`, and are not part of the API.
impl Diagnostic {
    #[doc(hidden)]
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let location = Location::new(span, String::new());
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            location,
            related: None,
            note: None,
            help: None,
            repeats: None,
        }
    }

    #[doc(hidden)]
    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub(crate) fn with_code(mut self, code: Code) -> Self {
        self.code = code;
        self
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.location.span = span;
        self
    }

    #[doc(hidden)]
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.location.label = label.into();
        self
    }

    #[doc(hidden)]
    pub fn related_to(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related = if span.is_empty() { None } else { Some(Location::new(span, label.into())) };
        self
    }

    #[doc(hidden)]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.note = Some(note.into());
        self
    }

    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Passes each of the diagnostic's texts through `reword`.
    #[doc(hidden)]
    pub fn reworded(mut self, reword: impl Fn(&str) -> String) -> Self {
        let labels = [Some(&mut self.location), self.related.as_mut()].into_iter().flatten().map(|it| &mut it.label);
        for text in labels.chain([&mut self.message]).chain(&mut self.note).chain(&mut self.help) {
            *text = reword(text);
        }
        self
    }

    /// Adds "did you mean", if one of `known` is close to `word`.
    pub(crate) fn suggest<'k>(self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.with_help(format!("did you mean {}?", quoted(meant))),
            None => self,
        }
    }

    /// The kind of diagnostic.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Whether this is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether this is a warning, so that ptxas may still accept the text.
    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    /// How many diagnostics this one stands for: 1, unless it comes from [`Diagnostics::grouped`].
    pub fn count(&self) -> usize {
        self.repeats.as_ref().map_or(1, |repeats| 1 + repeats.count())
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place of the error or warning.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// A second place that helps to explain the diagnostic, such as a declaration.
    pub fn related(&self) -> Option<&Location> {
        self.related.as_ref()
    }

    /// Background, such as the Syntax line of the nearest form.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// What to change.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

impl Spanned for Diagnostic {
    fn span(&self) -> Span {
        self.location.span
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render("<input>"))
    }
}

impl Error for Diagnostic {}
