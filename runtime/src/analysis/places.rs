//! Line numbers in the PTX and in its source, for results that outlive the tree: the figures, `diff` and
//! `LazyModule::find`.
//!
//! Unlike a [`SourceMap`](crate::flow::SourceMap), [`Places`] needs only a module's outline and one body at a time.

use std::fmt;
use std::sync::OnceLock;

use foldhash::HashMap;

use crate::analysis::flow::{LocResolver, Origin, SourceLocation};
use crate::ast::{Function, Item, Module, Name, Position, Statement};
use crate::diagnostic::LineIndex;
use crate::table::InstructionSet;
use crate::text::Span;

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
        Self { inlined_at: location.outermost_call().map(|call| Box::new(line(call))), ..line(location) }
    }
}

/// Follows the `.loc` directives of one function.
pub struct Locs<'a> {
    places: &'a Places<'a>,
    function: &'a Name,
    resolver: LocResolver,
    current: Option<Origin>,
}

impl Locs<'_> {
    /// Takes the function's next statement. Only a `.loc` changes the current origin.
    pub fn pass<I>(&mut self, statement: &Statement<I>) {
        let Statement::Loc(loc) = statement else { return };
        let origin = self.resolver.resolve(loc, |call| self.places.outermost_call_before(self.function, call));
        self.current = Some(origin).filter(Origin::has_line);
    }

    /// The origin of the statements after the latest `.loc`. `None` before the first `.loc`, and for line 0.
    pub fn current(&self) -> Option<Origin> {
        self.current
    }
}

/// Resolves an `inlined_at` that refers to a `.loc` in an earlier function.
#[derive(Default)]
pub(crate) struct EarlierCalls {
    resolver: LocResolver,
    /// For a function and a position that its code is inlined at, the outermost call according to the earlier
    /// functions.
    outermost_calls: HashMap<(Name, Position), Position>,
}

impl EarlierCalls {
    /// Adds a function. The functions must be added in the order of the text.
    pub(crate) fn add<I>(&mut self, function: &Function<I>) {
        let locs =
            || function.statements().filter_map(|it| if let Statement::Loc(loc) = it { Some(loc) } else { None });
        for call in locs().filter_map(|loc| Some(loc.inlined_at.as_ref()?.position)) {
            if let Some(outermost) = self.resolver.outermost_call_of(call) {
                self.outermost_calls.insert((function.name.clone(), call), outermost);
            }
        }
        locs().for_each(|loc| _ = self.resolver.resolve(loc, |_| None));
    }
}

/// Turns spans into lines of the PTX, and origins into lines of the source.
pub struct Places<'m> {
    text: &'m str,
    lines: OnceLock<LineIndex>,
    files: HashMap<u32, &'m str>,
    /// Built on first use. Compilers repeat in each function the `.loc` of every call that it names, so this is rarely
    /// needed.
    earlier_calls: OnceLock<EarlierCalls>,
    add_functions: Box<dyn Fn(&mut EarlierCalls) + Sync + 'm>,
}

impl<'m> Places<'m> {
    /// Makes the places of a module that has its bodies.
    pub fn new<I: InstructionSet>(module: &'m Module<I>) -> Self {
        Self::of_outline(module, |calls| module.functions().for_each(|function| calls.add(function)))
    }

    /// Makes the places of an outline. `add_functions` must parse and add each function, and is called at most once.
    pub(crate) fn of_outline<I>(module: &'m Module<I>, add_functions: impl Fn(&mut EarlierCalls) + Sync + 'm) -> Self {
        let mut files = HashMap::default();
        for item in &module.items {
            if let Item::File(file) = item {
                files.insert(file.index, file.path.as_str());
            }
        }
        let (lines, earlier_calls) = (OnceLock::new(), OnceLock::new());
        Self { text: module.source(), lines, files, earlier_calls, add_functions: Box::new(add_functions) }
    }

    /// The line of the PTX in which a node starts. `None` if it was not parsed from the text.
    pub fn line(&self, span: Span) -> Option<u32> {
        let is_in_text = !span.is_empty() && span.range().start <= self.text.len();
        is_in_text.then(|| self.lines.get_or_init(|| LineIndex::new(self.text)).line(span.range().start))
    }

    /// Starts to follow the `.loc` directives of one of the module's functions.
    pub fn locs<'a, I>(&'a self, function: &'a Function<I>) -> Locs<'a> {
        Locs { places: self, function: &function.name, resolver: LocResolver::default(), current: None }
    }

    fn outermost_call_before(&self, function: &Name, call: Position) -> Option<Position> {
        let calls = self.earlier_calls.get_or_init(|| {
            let mut calls = EarlierCalls::default();
            (self.add_functions)(&mut calls);
            calls
        });
        calls.outermost_calls.get(&(function.clone(), call)).copied()
    }

    /// The file and line of an origin, with its outermost call.
    pub fn source(&self, origin: Origin) -> SourceLine {
        let inlined_at = origin.outermost_call.map(|call| Box::new(self.line_at(call)));
        SourceLine { inlined_at, ..self.line_at(origin.position) }
    }

    fn line_at(&self, position: Position) -> SourceLine {
        SourceLine::new(self.files.get(&position.file).copied(), position)
    }
}
