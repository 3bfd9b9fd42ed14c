//! The source map: the file and line that each instruction was compiled from. `locs.rs` resolves the chains of inlined
//! calls.

use std::fmt;

use foldhash::HashMap;

use super::{LocResolver, Origin};
use crate::ast::{InlinedAt, Instruction, Item, Loc, Module, NodeId, Position, SectionEntry, Statement};

/// The source file and line of each instruction of a module, from `.file` and `.loc`.
pub struct SourceMap<'m> {
    files: HashMap<u32, &'m str>,
    /// The `.loc` directives, in the order of the text.
    locs: Vec<(&'m Loc, Origin)>,
    /// For each instruction, the index of its `.loc` in `locs`.
    instructions: HashMap<NodeId, usize>,
    /// The bytes of `.debug_str`, and where each of its labels points.
    strings: Vec<u8>,
    string_labels: HashMap<&'m str, usize>,
}

/// A place in a source file.
///
/// A location prints as `path:line`, with the file's number if no `.file` gives its path. `{:#}` adds the calls that it
/// was inlined at.
#[derive(Clone, Copy)]
pub struct SourceLocation<'a> {
    map: &'a SourceMap<'a>,
    pub(crate) position: Position,
    /// The index of the location's `.loc`. `None` for a call that has no `.loc` of its own.
    loc: Option<usize>,
}

const STRINGS: &str = ".debug_str";

impl<I> Module<I> {
    /// Reads the line information.
    pub fn source_map(&self) -> SourceMap<'_> {
        let mut map = SourceMap {
            files: HashMap::default(),
            locs: Vec::new(),
            instructions: HashMap::default(),
            strings: Vec::new(),
            string_labels: HashMap::from_iter([(STRINGS, 0)]),
        };
        let mut resolver = LocResolver::default();
        for item in &self.items {
            match item {
                Item::File(file) => _ = map.files.insert(file.index, &file.path),
                Item::Section(section) if section.name == STRINGS => map.add_strings(&section.entries),
                Item::Function(function) => map.add_code(function.statements(), &mut resolver),
                _ => {}
            }
        }
        map
    }
}

impl<'m> SourceMap<'m> {
    /// The place that the last `.loc` before an instruction gives.
    ///
    /// `None` if no `.loc` precedes the instruction in its function, or if that `.loc` has line 0, which compilers use
    /// for code that they generate themselves.
    pub fn location<I>(&self, instruction: &Instruction<I>) -> Option<SourceLocation<'_>> {
        let index = *self.instructions.get(&instruction.id())?;
        let origin = self.locs[index].1;
        origin.has_line().then_some(SourceLocation { map: self, position: origin.position, loc: Some(index) })
    }

    fn add_code<I: 'm>(&mut self, code: impl Iterator<Item = &'m Statement<I>>, resolver: &mut LocResolver) {
        let mut current = None;
        for statement in code {
            match (statement, current) {
                (Statement::Loc(loc), _) => {
                    current = Some(self.locs.len());
                    self.locs.push((loc, resolver.resolve(loc, |_| None)));
                }
                (Statement::Instruction(instruction), Some(index)) => {
                    self.instructions.insert(instruction.id(), index);
                }
                _ => {}
            }
        }
    }

    fn add_strings(&mut self, entries: &'m [SectionEntry]) {
        for entry in entries {
            let (ty, value) = match entry {
                SectionEntry::Label(label) => {
                    self.string_labels.insert(label, self.strings.len());
                    continue;
                }
                SectionEntry::Bytes(bytes) => {
                    self.strings.extend(bytes.iter());
                    continue;
                }
                SectionEntry::Integer(ty, literal) => (ty, literal.value().as_u64().unwrap_or(0)),
                SectionEntry::Address(ty, ..) | SectionEntry::Difference(ty, _) => (ty, 0),
            };
            self.strings.extend(value.to_le_bytes().into_iter().take(ty.bytes() as usize));
        }
    }
}

impl<'a> SourceLocation<'a> {
    /// The path, as `.file` has it. `None` if no `.file` has the number.
    pub fn file(self) -> Option<&'a str> {
        self.map.files.get(&self.position.file).copied()
    }

    /// The line, from 1.
    pub fn line(self) -> u32 {
        self.position.line
    }

    /// The column, from 1. It is 0 if the compiler gave none.
    pub fn column(self) -> u32 {
        self.position.column
    }

    /// The name, as mangled, of the inlined function that this place is in. `None` for code that was not inlined.
    pub fn inlined_function(self) -> Option<&'a str> {
        let InlinedAt { function_name, offset, .. } = self.inlining()?;
        let start = self.map.string_labels.get(function_name.as_str())?.checked_add(*offset as usize)?;
        let name = self.map.strings.get(start..)?.split(|&byte| byte == 0).next()?;
        std::str::from_utf8(name).ok()
    }

    /// The call at which this place was inlined. That may have been inlined in turn.
    pub fn inlined_at(self) -> Option<Self> {
        Some(Self { map: self.map, position: self.inlining()?.position, loc: self.map.locs[self.loc?].1.call })
    }

    /// This place, and then each call that it was inlined at. The last is in the function's own source.
    pub fn chain(self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(Some(self), |location| location.inlined_at())
    }

    /// The last of the [`chain`](Self::chain), without a walk along it. `None` for code that was not inlined.
    pub(crate) fn outermost_call(self) -> Option<Self> {
        Some(Self { map: self.map, position: self.map.locs[self.loc?].1.outermost_call?, loc: None })
    }

    fn inlining(self) -> Option<&'a InlinedAt> {
        self.map.locs[self.loc?].0.inlined_at.as_deref()
    }
}

impl fmt::Display for SourceLocation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut places = Vec::new();
        for place in self.chain().take(if f.alternate() { usize::MAX } else { 1 }) {
            places.push(match place.file() {
                Some(path) => format!("{path}:{}", place.line()),
                None => format!("<file {}>:{}", place.position.file, place.line()),
            });
        }
        f.pad(&places.join(", inlined at "))
    }
}

impl fmt::Debug for SourceLocation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SourceLocation({self}:{})", self.column())
    }
}

impl fmt::Debug for SourceMap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SourceMap").field("files", &self.files).finish_non_exhaustive()
    }
}
