//! The canonical print of modules, functions and blocks: a statement on each line, and four spaces for each level.

use super::declaration::{attributes, linkage, target_list};
use super::{INDENT, PtxUnparser, enclosed, joined};
use crate::ast::{Block, Comment, Function, Instruction, Item, Module, Statement};
use crate::table::InstructionSet;

#[inline]
fn new_line(out: &mut String, depth: usize) {
    if depth == 1 {
        return out.push_str("\n    ");
    }
    out.push('\n');
    for _ in 0..depth {
        out.push_str(INDENT);
    }
}

/// The smallest part of a module that is printed as a whole.
pub(crate) enum Part<'a, I> {
    /// Any item but a function with a body.
    Item(&'a Item<I>),
    /// The header of a function that has a body.
    Header(&'a Function<I>),
    /// Any statement but a block.
    Statement(&'a Statement<I>),
}

/// Is told of each printed part, so that a round trip can compare the part with the source while both are in the CPU's
/// cache.
pub(crate) trait PrintObserver<I> {
    /// `part` has just been printed as `out[start..]`.
    fn printed(&mut self, part: Part<'_, I>, out: &mut String, start: usize);
}

impl<I> PrintObserver<I> for () {
    #[inline(always)]
    fn printed(&mut self, _: Part<'_, I>, _: &mut String, _: usize) {}
}

impl<I: InstructionSet> PtxUnparser for Module<I> {
    fn unparse(&self, out: &mut String) {
        out.reserve(self.source.text.len());
        let mut previous = None;
        for item in &self.items {
            item.write_lines(previous, out, &mut ());
            previous = Some(item.spacing());
        }
    }
}

/// The class of an item for the rule on blank lines: one goes between different classes, and around each `Long` item.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spacing {
    Header,
    Short,
    Long,
}

impl Spacing {
    pub(crate) fn needs_blank_line_after(self, previous: Self) -> bool {
        self == Self::Long || self != previous
    }
}

impl<I> Item<I> {
    pub(crate) fn spacing(&self) -> Spacing {
        match self {
            Self::Version(_) | Self::Target(_) | Self::AddressSize(_) => Spacing::Header,
            Self::Function(_) | Self::Section(_) | Self::SourceSection(_) | Self::MetadataSection(_) => Spacing::Long,
            _ => Spacing::Short,
        }
    }

    /// Whether a blank line goes between `previous` and this item.
    pub(super) fn needs_blank_line_after(&self, previous: &Self) -> bool {
        self.spacing().needs_blank_line_after(previous.spacing())
    }
}

impl<I: InstructionSet> Item<I> {
    /// Appends the item as a module prints it, with a blank line after `previous` if needed, and with a final line end.
    pub(crate) fn write_lines(
        &self,
        previous: Option<Spacing>,
        out: &mut String,
        observer: &mut impl PrintObserver<I>,
    ) {
        if previous.is_some_and(|previous| self.spacing().needs_blank_line_after(previous)) {
            out.push('\n');
        }
        if let Self::Function(function @ Function { body: Some(_), .. }) = self {
            function.write(out, 0, observer);
        } else {
            let start = out.len();
            self.unparse(out);
            observer.printed(Part::Item(self), out, start);
        }
        out.push('\n');
    }
}

impl<I: InstructionSet> PtxUnparser for Item<I> {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Version(node) => node.unparse(out),
            Self::Target(node) => node.unparse(out),
            Self::AddressSize(node) => node.unparse(out),
            Self::Declaration(node) => node.unparse(out),
            Self::Function(node) => node.unparse(out),
            Self::Alias(node) => node.unparse(out),
            Self::Pragma(node) => node.unparse(out),
            Self::File(node) => node.unparse(out),
            Self::Section(node) => node.unparse(out),
            Self::SourceSection(node) => node.unparse(out),
            Self::MetadataSection(node) => node.unparse(out),
            Self::Dwarf(node) => node.unparse(out),
            Self::Invalid(node) => node.unparse(out),
        }
    }
}

impl<I> Function<I> {
    /// The function's header, without the body or the `;`.
    pub(super) fn header(&self) -> String {
        let mut header = String::new();
        self.write_header(&mut header, 0);
        header
    }

    pub(super) fn write_header(&self, out: &mut String, depth: usize) {
        linkage(out, self.linkage);
        out.push_str(self.kind.as_str());
        attributes(out, &self.attributes);
        if !self.results.is_empty() {
            out.push(' ');
            enclosed(out, '(', &self.results, ')');
        }
        out.extend([" ", &self.name]);
        out.push('(');
        if !self.parameters.is_empty() {
            joined(out, &self.parameters, ",", |parameter, out| {
                new_line(out, depth + 1);
                parameter.unparse(out);
            });
            new_line(out, depth);
        }
        out.push(')');
        for directive in &self.directives {
            new_line(out, depth);
            directive.unparse(out);
        }
    }
}

impl<I: InstructionSet> Function<I> {
    fn write(&self, out: &mut String, depth: usize, observer: &mut impl PrintObserver<I>) {
        let start = out.len();
        self.write_header(out, depth);
        match &self.body {
            Some(body) => {
                observer.printed(Part::Header(self), out, start);
                new_line(out, depth);
                body.write(out, depth, observer);
            }
            None => out.push(';'),
        }
    }
}

impl<I: InstructionSet> PtxUnparser for Function<I> {
    fn unparse(&self, out: &mut String) {
        self.write(out, 0, &mut ());
    }
}

impl<I: InstructionSet> Block<I> {
    fn write(&self, out: &mut String, depth: usize, observer: &mut impl PrintObserver<I>) {
        out.push('{');
        for statement in &self.statements {
            new_line(out, if matches!(statement, Statement::Label(_)) { depth } else { depth + 1 });
            if let Statement::Block(inner) = statement {
                inner.write(out, depth + 1, observer);
            } else {
                let start = out.len();
                match statement {
                    Statement::Instruction(instruction) => instruction.unparse(out),
                    _ => statement.write(out, depth + 1),
                }
                observer.printed(Part::Statement(statement), out, start);
            }
        }
        new_line(out, depth);
        out.push('}');
    }
}

impl<I: InstructionSet> PtxUnparser for Block<I> {
    fn unparse(&self, out: &mut String) {
        self.write(out, 0, &mut ());
    }
}

impl<I: InstructionSet> Statement<I> {
    fn write(&self, out: &mut String, depth: usize) {
        match self {
            Self::Instruction(node) => node.unparse(out),
            Self::Label(node) => node.unparse(out),
            Self::Declaration(node) => node.unparse(out),
            Self::Block(node) => node.write(out, depth, &mut ()),
            Self::Loc(node) => node.unparse(out),
            Self::LocIntermediate(node) => node.unparse(out),
            Self::Pragma(node) => node.unparse(out),
            Self::CallPrototype(node) => node.unparse(out),
            Self::CallTargets(node) => target_list(out, ".calltargets", node),
            Self::BranchTargets(node) => target_list(out, ".branchtargets", node),
            Self::Prototype(node) => node.write(out, depth, &mut ()),
            Self::Alias(node) => node.unparse(out),
            Self::Target(node) => node.unparse(out),
            Self::Invalid(node) => node.unparse(out),
            Self::Comment(node) => node.unparse(out),
        }
    }
}

impl<I: InstructionSet> PtxUnparser for Statement<I> {
    fn unparse(&self, out: &mut String) {
        self.write(out, 0);
    }
}

impl PtxUnparser for Comment {
    fn unparse(&self, out: &mut String) {
        self.write(out);
    }
}

impl<I: InstructionSet> PtxUnparser for Instruction<I> {
    #[inline]
    fn unparse(&self, out: &mut String) {
        if let Some(guard) = &self.guard {
            guard.unparse(out);
            out.push(' ');
        }
        self.op.unparse(out);
    }
}

impl<I: InstructionSet> PtxUnparser for I {
    fn unparse(&self, out: &mut String) {
        self.fields().write(out);
    }
}
