//! The normal form in which items are compared: lines without layout and debug information, and with placeholders for
//! names.

use ptx_instr_runtime::__internal::Origin;

use crate::Span;
use crate::ast::Name;

/// The placeholder that stands for a name in a line's shape.
pub(super) const PLACEHOLDER: &str = "\0";

#[derive(Default)]
pub(super) struct Listing {
    pub(super) lines: Vec<Line>,
    /// The symbols, in the order in which the lines first mention them.
    pub(super) symbols: Vec<Symbol>,
}

pub(super) struct Line {
    /// The line's text, with a placeholder for each name. Lines are compared by this.
    pub(super) shape: String,
    /// The text to show instead of the shape, if the shape has a normalised type that the source does not.
    pub(super) written: Option<String>,
    /// The symbol at each placeholder, as an index into [`Listing::symbols`].
    pub(super) symbols: Vec<usize>,
    pub(super) span: Span,
    pub(super) origin: Option<Origin>,
}

/// What a name stands for.
#[derive(Clone)]
pub(super) struct Symbol {
    pub(super) name: Name,
    pub(super) class: Class,
}

/// Only symbols of one class can be each other's counterparts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Class {
    /// A register. Only its width counts: whether `.b32` or `.f32` holds a value makes no difference.
    Register {
        bits: u32,
        lanes: u32,
    },
    Label,
    /// Anything else that a function declares. Its declaration is a line of the listing, and is compared there.
    Local,
    /// A name at module scope, with its [key](super::names::Keys).
    Global(String),
}

impl Listing {
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let is_same_line = |(one, other): (&Line, &Line)| one.shape == other.shape && one.symbols == other.symbols;
        self.lines.len() == other.lines.len()
            && self.lines.iter().zip(&other.lines).all(is_same_line)
            && self.symbols.iter().map(|symbol| &symbol.class).eq(other.symbols.iter().map(|symbol| &symbol.class))
    }
}

impl Line {
    /// The line's text, with these names for the symbols.
    pub(super) fn text(&self, names: &[impl AsRef<str>]) -> String {
        let shape = self.written.as_ref().unwrap_or(&self.shape);
        let names_length: usize = self.symbols.iter().map(|&symbol| names[symbol].as_ref().len()).sum();
        let mut text = String::with_capacity(shape.len() + names_length);
        let mut pieces = shape.splitn(self.symbols.len() + 1, |character| PLACEHOLDER.starts_with(character));
        text.push_str(pieces.next().unwrap_or_default());
        for (&symbol, piece) in self.symbols.iter().zip(pieces) {
            text.extend([names[symbol].as_ref(), piece]);
        }
        text
    }
}
