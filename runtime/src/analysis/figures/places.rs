//! Lines in the PTX and in its source, for results that outlive the tree.
//!
//! Unlike a [`SourceMap`](crate::flow::SourceMap), this needs only a module's outline and one body at a time.

use std::fmt;

use foldhash::HashMap;

use crate::analysis::flow::SourceLocation;
use crate::ast::{Item, Module, Position, Statement};
use crate::text::Span;

/// Line ends are counted ahead for stretches of so many bytes.
const STRETCH: usize = 1024;

/// A line of the source that the PTX was compiled from. It prints as `path:line, inlined at path:line`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SourceLine {
    /// The path as `.file` has it, or `<file 3>` if no `.file` has the number.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// For inlined code, the outermost call, which is in the function's own source.
    pub inlined_at: Option<Box<SourceLine>>,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)?;
        self.inlined_at.iter().try_for_each(|call| write!(f, ", inlined at {call}"))
    }
}

impl SourceLine {
    fn new(path: Option<&str>, Position { file, line, .. }: Position) -> Self {
        Self { file: path.map_or_else(|| format!("<file {file}>"), String::from), line, inlined_at: None }
    }
}

impl From<SourceLocation<'_>> for SourceLine {
    fn from(location: SourceLocation<'_>) -> Self {
        let line = |place: SourceLocation<'_>| Self::new(place.file(), place.position);
        Self { inlined_at: location.chain().skip(1).last().map(|call| Box::new(line(call))), ..line(location) }
    }
}

/// A [`SourceLine`] whose files are still numbers.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    position: Position,
    outermost_call: Option<Position>,
}

/// Follows the `.loc` directives of one function.
#[derive(Default)]
pub(crate) struct Locs {
    current: Option<Origin>,
    /// That of the latest `.loc` at each position, which is the one that `inlined_at` means.
    outermost_calls: HashMap<Position, Option<Position>>,
}

impl Locs {
    pub(crate) fn pass<I>(&mut self, statement: &Statement<I>) {
        let Statement::Loc(loc) = statement else { return };
        let call = loc.inlined_at.as_ref().map(|inlined| inlined.position);
        let outermost_call = call.map(|call| self.outermost_calls.get(&call).copied().flatten().unwrap_or(call));
        self.outermost_calls.insert(loc.position, outermost_call);
        // With line 0, compilers mark code of their own.
        self.current =
            if loc.position.line == 0 { None } else { Some(Origin { position: loc.position, outermost_call }) };
    }

    pub(crate) fn current(&self) -> Option<Origin> {
        self.current
    }
}

pub(crate) struct Places<'m> {
    text: &'m [u8],
    /// The line in which each stretch starts.
    first_lines: Vec<u32>,
    files: HashMap<u32, &'m str>,
}

impl<'m> Places<'m> {
    pub(crate) fn new<I>(module: &'m Module<I>) -> Self {
        let text = module.source().as_bytes();
        let mut first_lines = vec![1_u32];
        for (index, stretch) in text.chunks(STRETCH).enumerate() {
            first_lines.push(first_lines[index].saturating_add(line_ends(stretch)));
        }
        let mut files = HashMap::default();
        for item in &module.items {
            if let Item::File(file) = item {
                files.insert(file.index, file.path.as_str());
            }
        }
        Self { text, first_lines, files }
    }

    /// The line of the PTX in which a node starts. `None` if it was not parsed from the text.
    pub(crate) fn line(&self, span: Span) -> Option<u32> {
        if span.is_empty() {
            return None;
        }
        let stretch = span.range().start / STRETCH;
        let before = self.text.get(stretch * STRETCH..span.range().start)?;
        Some(self.first_lines[stretch] + line_ends(before))
    }

    pub(crate) fn source(&self, origin: Origin) -> SourceLine {
        let inlined_at = origin.outermost_call.map(|call| Box::new(self.line_at(call)));
        SourceLine { inlined_at, ..self.line_at(origin.position) }
    }

    fn line_at(&self, position: Position) -> SourceLine {
        SourceLine::new(self.files.get(&position.file).copied(), position)
    }
}

fn line_ends(text: &[u8]) -> u32 {
    memchr::memchr_iter(b'\n', text).count() as u32
}
