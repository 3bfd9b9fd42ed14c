//! Edits that are queued while the tree is looked at, and then made all at once.

mod anchor;
mod apply;
mod calls;
mod declare;
mod fragment;
mod probe;
mod resolve;

pub use anchor::Anchor;
use anchor::sealed::Node;
use declare::Names;
use foldhash::HashMap;
pub use fragment::Fragment;
pub(super) use fragment::{ForgetSpans, parse_new};
pub(super) use probe::branch_unless;

use super::{EditError, EditErrorKind};
use crate::ast::{Comment, Declaration, Function, Guard, Instruction, Module, Name, Parameter, Statement};
use crate::table::InstructionSet;
use crate::text::{Span, SpecId};

/// A queue of edits. [`Module::edit`] and [`Function::edit`] hand it out, and make the edits afterwards.
///
/// A position is a reference to a node of the unchanged tree. Insertions at one place come out in the order of their
/// calls. No method fails by itself: `edit` returns the first error, and then changes nothing.
pub struct Editor<'t, I> {
    tree: Tree<'t, I>,
    spec: SpecId,
    names: Names,
    queue: Queue<I>,
    error: Option<EditError>,
}

enum Tree<'t, I> {
    Module(&'t Module<I>),
    Function(&'t Function<I>),
}

/// The edits, by the keys of their nodes.
struct Queue<I> {
    places: HashMap<usize, PlaceEdits<I>>,
    functions: HashMap<usize, FunctionEdits<I>>,
    /// By the function's name, since prototypes get them too.
    parameters: HashMap<Name, Vec<Parameter>>,
    globals: Vec<Declaration>,
}

/// The edits at one statement or item.
struct PlaceEdits<I> {
    before: Vec<Insertion<I>>,
    /// Empty for a removal.
    replacement: Option<Vec<Statement<I>>>,
    after: Vec<Insertion<I>>,
    span: Span,
}

impl<I> PlaceEdits<I> {
    fn at(span: Span) -> Self {
        Self { before: Vec::new(), replacement: None, after: Vec::new(), span }
    }
}

struct Insertion<I> {
    statements: Vec<Statement<I>>,
    /// The guard that is still to be put on them.
    guard: Option<Guard>,
}

struct FunctionEdits<I> {
    name: Name,
    declarations: Vec<Statement<I>>,
    start: Vec<Statement<I>>,
}

impl<I: InstructionSet> Module<I> {
    /// Lets `plan` look at the module and queue edits, and then makes them. Returns what `plan` does.
    ///
    /// # Errors
    /// If text does not parse, a position is not in this module, or two edits conflict. Then nothing is changed.
    pub fn edit<T>(&mut self, plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> T) -> Result<T, EditError> {
        self.try_edit(|module, editor| Ok(plan(module, editor)))
    }

    /// As [`edit`](Self::edit), for a `plan` that can fail.
    ///
    /// # Errors
    /// Also with that of `plan`. Then nothing is changed.
    pub fn try_edit<T, E: From<EditError>>(
        &mut self,
        plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut editor = Editor::new(Tree::Module(self), self.source.spec);
        let outcome = plan(self, &mut editor)?;
        editor.resolve()?.apply_to_module(self);
        Ok(outcome)
    }
}

impl<I: InstructionSet> Function<I> {
    /// As [`Module::edit`], for this function alone.
    ///
    /// It knows nothing of the module: prototypes and calls elsewhere do not follow a new parameter, and text can have
    /// the forms of a spec only if the function has one already.
    ///
    /// # Errors
    /// If text does not parse, a position is not in this function, or two edits conflict. Then nothing is changed.
    pub fn edit<T>(&mut self, plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> T) -> Result<T, EditError> {
        self.try_edit(|function, editor| Ok(plan(function, editor)))
    }

    /// As [`edit`](Self::edit), for a `plan` that can fail.
    ///
    /// # Errors
    /// Also with that of `plan`. Then nothing is changed.
    pub fn try_edit<T, E: From<EditError>>(
        &mut self,
        plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> Result<T, E>,
    ) -> Result<T, E> {
        let spec = self.instructions().find_map(|instruction| instruction.op.fields().spec());
        let mut editor = Editor::new(Tree::Function(self), spec.unwrap_or_default());
        let outcome = plan(self, &mut editor)?;
        editor.resolve()?.apply_to_function(self);
        Ok(outcome)
    }
}

impl<'t, I: InstructionSet> Editor<'t, I> {
    fn new(tree: Tree<'t, I>, spec: SpecId) -> Self {
        let queue = Queue {
            places: HashMap::default(),
            functions: HashMap::default(),
            parameters: HashMap::default(),
            globals: Vec::new(),
        };
        Self { tree, spec, names: Names::default(), queue, error: None }
    }

    /// Puts `code` before a statement. Before a label, a branch to it does not run the code.
    pub fn insert_before(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let statements = self.statements(code.into());
        self.place(position).before.push(Insertion { statements, guard: None });
    }

    /// Puts `code` after a statement. After a label, a branch to it runs the code.
    pub fn insert_after(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let statements = self.statements(code.into());
        self.place(position).after.push(Insertion { statements, guard: None });
    }

    /// Puts `code` where it runs first and only once: after the leading declarations, and before any label.
    pub fn insert_at_start(&mut self, function: &Function<I>, code: impl Into<Fragment<I>>) {
        let statements = self.statements(code.into());
        self.function(function).start.extend(statements);
    }

    /// Puts `code` before an instruction, to run only if its guard holds.
    ///
    /// The code may have guards of its own. Its declarations and labels are in a block, so every probe can have the same.
    pub fn probe_before(&mut self, instruction: &Instruction<I>, code: impl Into<Fragment<I>>) {
        let probe = Insertion::probe(self.statements(code.into()), instruction);
        self.place(instruction).before.push(probe);
    }

    /// As [`probe_before`](Self::probe_before), after the instruction: `code` runs if that has run, and has not jumped.
    ///
    /// So it is even if the instruction overwrites its own predicate.
    pub fn probe_after(&mut self, instruction: &Instruction<I>, code: impl Into<Fragment<I>>) {
        let probe = Insertion::probe(self.statements(code.into()), instruction);
        self.place(instruction).after.push(probe);
    }

    /// Puts `code` in the place of a statement, and of its guard. What is inserted around it stays.
    pub fn replace(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let statements = self.statements(code.into());
        let is_removal = statements.is_empty();
        let earlier = self.place(position).replacement.replace(statements);
        if earlier.is_some_and(|earlier| !(earlier.is_empty() && is_removal)) {
            let message = "a statement is replaced twice, or both replaced and removed";
            self.fail(EditError::new(EditErrorKind::Conflict, message).at(position));
        }
    }

    /// Removes a statement, or an item of the module. What is inserted around it stays.
    pub fn remove(&mut self, position: &impl Anchor) {
        self.replace(position, Vec::new());
    }

    /// Puts a `//` comment before a statement, with a line for each line of `text`.
    pub fn comment(&mut self, position: &impl Anchor, text: &str) {
        let mut lines: Vec<_> = text.lines().map(|line| Statement::Comment(Comment::new(line))).collect();
        if lines.is_empty() {
            lines.push(Comment::new("").into());
        }
        self.insert_before(position, lines);
    }

    fn statements(&mut self, code: Fragment<I>) -> Vec<Statement<I>> {
        code.into_statements(self.spec).unwrap_or_else(|error| {
            self.fail(error.into());
            Vec::new()
        })
    }

    fn place(&mut self, position: &impl Anchor) -> &mut PlaceEdits<I> {
        self.queue.places.entry(position.key()).or_insert_with(|| PlaceEdits::at(position.span()))
    }

    fn function(&mut self, function: &Function<I>) -> &mut FunctionEdits<I> {
        self.queue.functions.entry(function.key()).or_insert_with(|| FunctionEdits {
            name: function.name.clone(),
            declarations: Vec::new(),
            start: Vec::new(),
        })
    }

    fn fail(&mut self, error: EditError) {
        self.error.get_or_insert(error);
    }
}

impl<I> std::fmt::Debug for Editor<'_, I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Editor").field("error", &self.error).finish_non_exhaustive()
    }
}
