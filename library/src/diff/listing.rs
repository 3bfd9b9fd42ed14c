//! An item as lines without all that makes no difference: layout, debug information, and how names are spelled.

use crate::Span;
use crate::ast::Name;
use ptx_instr_runtime::__internal::Origin;

/// In a line's shape, it stands for a name.
pub(super) const HOLE: &str = "\0";

#[derive(Default)]
pub(super) struct Listing {
    pub(super) lines: Vec<Line>,
    /// In the order in which the lines first have them.
    pub(super) symbols: Vec<Symbol>,
}

pub(super) struct Line {
    /// Its text, with holes. Lines are compared by this.
    pub(super) shape: String,
    /// What is shown in the place of the shape, if that has another type than was written.
    pub(super) written: Option<String>,
    /// What is in each hole, as an index into [`Listing::symbols`].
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
    /// Whether `.b32` or `.f32` holds a value makes no difference.
    Register {
        bits: u32,
        lanes: u32,
    },
    Label,
    /// Whatever else a function declares. That declaration is a line.
    Local,
    /// With the key of its name.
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
    /// With these names for the symbols.
    pub(super) fn text(&self, names: &[impl AsRef<str>]) -> String {
        let mut pieces = self.written.as_ref().unwrap_or(&self.shape).splitn(self.symbols.len() + 1, HOLE);
        let mut text = String::from(pieces.next().unwrap_or_default());
        for (&symbol, piece) in self.symbols.iter().zip(pieces) {
            text.extend([names[symbol].as_ref(), piece]);
        }
        text
    }
}
