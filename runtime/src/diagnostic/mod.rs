//! What is wrong with a text, and where.

mod render;
mod wording;

use std::error::Error;
use std::fmt;
use std::ops::Deref;

pub(crate) use wording::{closest, one_of, quoted};

use crate::limits::MAX_DIAGNOSTICS;
use crate::text::{Span, Spanned, keywords};
use render::Excerpt;

keywords! {
    /// The kind of a fault. Its spelling is stable, unlike a message.
    pub enum Code {
        /// The file is something else, or is encoded in a way that ptxas refuses.
        NotPtx = "not-ptx",
        /// The text is larger or nests deeper than this crate's limits.
        Limit = "limit",
        /// The text does not fit the grammar.
        Syntax = "syntax",
        /// No instruction has this opcode.
        UnknownOpcode = "unknown-opcode",
        /// The modifiers fit no form of the instruction.
        Modifiers = "modifiers",
        /// The operands differ from the form in number or shape.
        Operands = "operands",
        /// `.version`, `.target` or `.address_size` is missing, misplaced or invalid.
        Header = "header",
        /// The `.version` or `.target` is newer than any that this crate knows.
        TooNew = "too-new",
        /// A feature needs another `.version`.
        Version = "version",
        /// A feature needs another `.target`.
        Target = "target",
        /// A name is not declared where it is used.
        Undeclared = "undeclared",
        /// A name is declared twice, or in two ways.
        Redeclared = "redeclared",
        /// An operand or initialiser has the wrong type, width, length or state space.
        Type = "type",
        /// A constant is out of range or cannot be computed.
        Value = "value",
        /// A call does not fit its callee.
        Call = "call",
        /// Modifiers, operands or directives break a rule that holds between them.
        Rule = "rule",
    }
}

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

    /// What is said about this place. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }
}

impl Spanned for Location {
    fn span(&self) -> Span {
        self.span
    }
}

/// One fault: its cause, its place and, where known, its fix.
///
/// It holds the lines that it shows, so it outlives the source. None of its text has a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    code: Code,
    message: String,
    location: Location,
    related: Option<Location>,
    note: Option<String>,
    help: Option<String>,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let location = Location::new(span, String::new());
        Self { code, message: message.into(), location, related: None, note: None, help: None }
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.location.span = span;
        self
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.location.label = label.into();
        self
    }

    pub(crate) fn related_to(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related = (!span.is_empty()).then(|| Location::new(span, label.into()));
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.note = Some(note.into());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds "did you mean", if one of `known` is close to `word`.
    pub(crate) fn suggest<'k>(self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Self {
        match closest(word, known) {
            Some(meant) => self.with_help(format!("did you mean {}?", quoted(meant))),
            None => self,
        }
    }

    /// The kind of fault.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where the fault is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Another place that bears on it, such as a declaration.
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

/// The faults of one text, in the order of their places. It dereferences to a slice.
///
/// It keeps [`MAX_DIAGNOSTICS`] of them and counts the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    kept: Vec<Diagnostic>,
    omitted: usize,
    keeps_all: bool,
}

impl Diagnostics {
    pub(crate) fn new(keeps_all: bool) -> Self {
        Self { keeps_all, ..Self::default() }
    }

    /// How many faults there are beyond those kept.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// Whether further faults will not be shown, so that explaining them is wasted work.
    pub(crate) fn is_full(&self) -> bool {
        self.kept.len() >= MAX_DIAGNOSTICS
    }

    pub(crate) fn push(&mut self, fault: Diagnostic) {
        if self.is_full() && !self.keeps_all {
            self.omitted += 1;
        } else {
            self.kept.push(fault);
        }
    }

    /// Gives the faults from the index `first` on this note, unless they have one.
    pub(crate) fn add_note_from(&mut self, first: usize, note: &str) {
        for fault in &mut self.kept[first..] {
            fault.note.get_or_insert_with(|| note.into());
        }
    }

    /// Gives each place its line, column and excerpt.
    pub(crate) fn located(mut self, text: &str) -> Self {
        self.kept.sort_by_key(|fault| fault.location.span.start);
        let in_text = self.kept.iter_mut().filter(|fault| fault.location.span != Span::default());
        render::locate(in_text.flat_map(|fault| std::iter::once(&mut fault.location).chain(&mut fault.related)), text);
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(fault: Diagnostic) -> Self {
        Self { kept: vec![fault], ..Self::default() }
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.kept
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.kept.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.iter().enumerate() {
            write!(f, "{}{fault}", if index > 0 { "\n\n" } else { "" })?;
        }
        if self.omitted > 0 {
            write!(f, "\n\nand {} more errors", self.omitted)?;
        }
        Ok(())
    }
}

/// Why a text did not parse: one diagnostic for each faulty statement.
///
/// `Display` and `Debug` both show them as rustc would, so `unwrap` and `?` in `main` read well.
#[derive(Clone, PartialEq, Eq)]
pub struct PtxParseError(Diagnostics);

impl PtxParseError {
    pub(crate) fn new(faults: Diagnostics) -> Self {
        debug_assert!(!faults.is_empty());
        Self(faults)
    }

    /// The error for a fault that concerns the whole of a short `text`.
    pub(crate) fn about(text: &str, fault: Diagnostic) -> Self {
        let whole = Span::new(0, u32::try_from(text.len()).unwrap_or(0));
        Self(Diagnostics::from(fault.at(whole)).located(text))
    }

    /// The first fault.
    pub fn first(&self) -> &Diagnostic {
        &self.0[0]
    }

    /// All faults. There is at least one.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.0
    }
}

impl Spanned for PtxParseError {
    fn span(&self) -> Span {
        self.first().span()
    }
}

impl fmt::Display for PtxParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for PtxParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for PtxParseError {}
