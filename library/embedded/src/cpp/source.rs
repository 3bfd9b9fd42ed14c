//! Follows the directives of a file and of its headers, and notes under which conditions each token and macro stands.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::HashMap;

use super::Target;
use super::branches::{Branch, Evaluation, Passes, Reach};
use super::directives::{Condition, Directive, Line, include_guard};
use super::lexer::Token;
use super::macros::{Macros, Meaning, Origin};
use super::project::{FileId, Project};

/// How deep headers may include one another. It is the limit of GCC.
const MAX_INCLUDE_DEPTH: usize = 200;

/// A file after its directives have had their effect.
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub project: &'a Project,
    /// The tokens of the code that some build compiles, each with the index of its branch.
    pub tokens: Vec<(&'a Token<'a>, usize)>,
    /// The tokens of the code and of the macros that no build compiles.
    pub dead_tokens: Vec<&'a Token<'a>>,
    pub branches: Vec<Branch>,
    pub macros: Macros<'a>,
    /// The text of each `#define` of the file, in order.
    definition_spans: Vec<Range<usize>>,
    line_ends: OnceCell<Vec<usize>>,
}

impl Source<'_> {
    /// Which `#define` this byte is part of.
    pub fn definition_at(&self, offset: usize) -> Option<usize> {
        let index = self.definition_spans.partition_point(|span| span.end <= offset);
        self.definition_spans.get(index).filter(|span| span.contains(&offset)).map(|_| index)
    }

    /// The line of a byte, from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        let line_ends = self.line_ends.get_or_init(|| memchr::memchr_iter(b'\n', self.text.as_bytes()).collect());
        1 + line_ends.partition_point(|end| *end < offset)
    }
}

/// An `#if` that has not ended.
struct OpenIf {
    /// The branch around the `#if`.
    outside: usize,
    /// The branch that an `#else` enters.
    otherwise: usize,
}

/// The state of the file or header whose directives are being followed.
struct Frame<'a> {
    file: Option<FileId>,
    /// The file name of a header.
    header: Option<&'a str>,
    /// The macro of the include guard, until the guard's `#ifndef` has been passed.
    guard: Option<&'a str>,
    open: Vec<OpenIf>,
    depth: usize,
}

struct Reader<'a> {
    source: Source<'a>,
    targets: &'a [Target],
    branch: usize,
    /// Where the file's current directive begins.
    offset: usize,
    /// The id of each condition of the file, by its spelling.
    conditions: HashMap<String, usize>,
    /// The passes of the plain build that have included each header so far.
    included: HashMap<FileId, Passes>,
}

/// Reads the file with the `lines` of `text`. With an `includer`, it begins with the macros that one has at the
/// `#include`.
pub(super) fn read<'a>(
    text: &'a str,
    lines: &'a [Line<'a>],
    file: Option<FileId>,
    includer: Option<FileId>,
    project: &'a Project,
    targets: &'a [Target],
) -> Source<'a> {
    let source = Source {
        text,
        project,
        tokens: Vec::new(),
        dead_tokens: Vec::new(),
        branches: vec![Branch::whole_file(targets)],
        macros: Macros::default(),
        definition_spans: Vec::new(),
        line_ends: OnceCell::new(),
    };
    let included = file.map(|file| (file, Passes::MAX)).into_iter().collect();
    let mut reader = Reader { source, targets, branch: 0, offset: 0, conditions: HashMap::default(), included };
    for it in project.defines() {
        reader.source.macros.add(&it.name.text, Meaning::Macro(it), Origin::CommandLine, 0, 0);
    }
    if let Some(includer) = includer {
        let includes_file =
            |it: &Directive<'_>| matches!(it, Directive::Include(it) if project.included_by(includer, it) == file);
        reader.include(includer, 1, &includes_file);
    }
    let directives = lines.iter().filter_map(|line| if let Line::Directive(it, _) = line { Some(it) } else { None });
    let mut frame = Frame { file, header: None, guard: include_guard(directives), open: Vec::new(), depth: 0 };
    for line in lines {
        reader.take_line(line, &mut frame);
    }
    reader.source
}

impl<'a> Reader<'a> {
    fn reach(&self) -> Reach {
        self.source.branches[self.branch].reach
    }

    fn take_line(&mut self, line: &'a Line<'a>, frame: &mut Frame<'a>) {
        match line {
            Line::Code(tokens) if self.reach().is_dead() => self.source.dead_tokens.extend(tokens),
            Line::Code(tokens) => self.source.tokens.extend(tokens.iter().map(|token| (token, self.branch))),
            Line::Directive(Directive::Define(it), _) if self.reach().is_dead() => {
                self.source.dead_tokens.extend(&it.body);
            }
            Line::Directive(directive, span) => {
                if matches!(directive, Directive::Define(_)) {
                    self.source.definition_spans.push(span.clone());
                }
                self.offset = span.start;
                self.follow(directive, frame);
            }
        }
    }

    fn follow(&mut self, directive: &'a Directive<'a>, frame: &mut Frame<'a>) {
        match directive {
            // The guard's `#endif` then finds no open `#if`, and does nothing.
            Directive::If(_) if frame.guard.take().is_some_and(|guard| !self.source.macros.contains(guard)) => {}
            Directive::If(condition) => {
                let outside = self.branch;
                frame.open.push(OpenIf { outside, otherwise: self.enter(condition, frame.header.is_some()) });
            }
            Directive::Elif(condition) => {
                let Some(open) = frame.open.last_mut() else { return };
                self.switch_to(open.otherwise);
                open.otherwise = self.enter(condition, frame.header.is_some());
            }
            Directive::Else => self.switch_to(frame.open.last().map_or(self.branch, |open| open.otherwise)),
            Directive::Endif => self.leave_to(frame.open.pop().map_or(self.branch, |open| open.outside)),
            Directive::Define(it) if self.reach().is_dead() => self.source.macros.note_override(&it.name.text),
            Directive::Undefine(name) if self.reach().is_dead() => self.source.macros.note_override(name),
            _ if self.reach().is_dead() => {}
            Directive::Define(it) => self.define(&it.name.text, Meaning::Macro(it), frame),
            Directive::Undefine(name) => self.define(name, Meaning::Undefined, frame),
            Directive::PushMacro(name) => self.source.macros.push(name),
            Directive::PopMacro(name) => {
                if let Some(meaning) = self.source.macros.pop(name) {
                    self.define(name, meaning, frame);
                }
            }
            Directive::Include(include) => {
                if let Some(header) = frame.file.and_then(|file| self.source.project.included_by(file, include)) {
                    self.include(header, frame.depth + 1, &|_| false);
                }
            }
        }
    }

    /// Enters the branch of an `#if`, and returns that of its `#else`.
    fn enter(&mut self, condition: &'a Condition<'a>, is_in_header: bool) -> usize {
        let Source { branches, macros, .. } = &mut self.source;
        let (parent, holds) = (self.branch, branches.len());
        let around = branches[parent].reach;
        let evaluation = Evaluation { condition: &condition.tokens, macros, branches, targets: self.targets, around };
        let reaches = if is_in_header { evaluation.in_header() } else { evaluation.in_file() };
        // A header may test a macro before it is defined, and the file after, so their conditions never share an id.
        let id = if is_in_header { holds } else { *self.conditions.entry(condition.spelling()).or_insert(holds) };
        for (outcome, reach) in [true, false].into_iter().zip(reaches) {
            branches.push(Branch { parent: Some(parent), condition: id, outcome, reach, is_in_header, is_open: false });
        }
        self.branch = holds + usize::from(condition.is_negated);
        branches[self.branch].is_open = true;
        holds + usize::from(!condition.is_negated)
    }

    /// Goes from one branch of a condition to the other.
    fn switch_to(&mut self, branch: usize) {
        self.source.branches[self.branch].is_open = false;
        self.source.branches[branch].is_open = true;
        self.branch = branch;
    }

    fn leave_to(&mut self, outside: usize) {
        while self.branch != outside {
            let branch = &mut self.source.branches[self.branch];
            branch.is_open = false;
            self.branch = branch.parent.unwrap_or(outside);
        }
    }

    fn define(&mut self, name: &'a str, meaning: Meaning<'a>, frame: &Frame<'a>) {
        let is_conditional = self.source.branches[self.branch].is_in_header;
        let origin = frame.header.map_or(Origin::File, |name| Origin::Header { name, is_conditional });
        self.source.macros.add(name, meaning, origin, self.offset, self.branch);
    }

    /// Follows the directives of a header up to the one at which `stops` holds, unless every pass that gets here has
    /// already included the header.
    fn include(&mut self, file: FileId, depth: usize, stops: &dyn Fn(&Directive<'_>) -> bool) {
        let passes = self.reach().plain;
        let before = self.included.get(&file).copied();
        if depth > MAX_INCLUDE_DEPTH || before.is_some_and(|before| passes & !before == 0) {
            return;
        }
        self.included.insert(file, before.unwrap_or(0) | passes);
        let header = self.source.project.header(file);
        let guard = header.guard.as_deref();
        let mut frame = Frame { file: Some(file), header: Some(&header.name), guard, open: Vec::new(), depth };
        let outside = self.branch;
        for directive in header.directives.iter().take_while(|directive| !stops(directive)) {
            self.follow(directive, &mut frame);
        }
        self.leave_to(outside);
    }
}
