//! Edits that are queued while the tree is looked at, and then made all at once.

mod anchor;
mod apply;
mod calls;
mod carry;
mod declare;
mod fragment;
mod probe;
mod resolve;
mod shadowing;

pub use anchor::Anchor;
use anchor::sealed::Node;
use declare::Names;
use foldhash::HashMap;
pub use fragment::Fragment;
pub(super) use fragment::{ForgetSpans, parse_new};
pub(super) use probe::branch_unless;

use super::{EditError, EditErrorKind};
use crate::ast::{Comment, Declaration, Function, Guard, Instruction, Module, Name, Parameter, Statement};
use crate::diagnostic::quoted;
use crate::print::PtxUnparser;
use crate::table::InstructionSet;
use crate::text::{Span, SpecId};
use crate::view::Control;

/// A queue of edits. [`Module::edit`] and [`Function::edit`] hand it out, and make the edits afterwards.
///
/// A position is a reference to a node of the unchanged tree. Insertions at one place come out in the order of their
/// calls. No method fails by itself: `edit` returns the first error, and then changes nothing.
pub struct Editor<'t, I> {
    tree: Tree<'t, I>,
    spec: SpecId,
    names: Names,
    queue: Queue<I>,
    /// By the key of a statement, the names that text inserted at it declares.
    declared_by_text: HashMap<usize, Vec<Name>>,
    /// By the key of a function, whether it reads the carry flag. Filled on demand.
    carry_readers: HashMap<usize, bool>,
    /// Whether new code other than a probe reads the carry flag.
    adds_carry_reader: bool,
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
    /// The indices of the probes in `before`, and of those in `after`.
    probes: [Vec<usize>; 2],
    span: Span,
}

impl<I> PlaceEdits<I> {
    fn at(span: Span) -> Self {
        Self { before: Vec::new(), replacement: None, after: Vec::new(), probes: Default::default(), span }
    }
}

struct Insertion<I> {
    statements: Vec<Statement<I>>,
    /// The guard that is still to be put on them.
    guard: Option<Guard>,
}

impl<I> Insertion<I> {
    fn plain(statements: Vec<Statement<I>>) -> Self {
        Self { statements, guard: None }
    }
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
        Self {
            tree,
            spec,
            names: Names::default(),
            queue,
            declared_by_text: HashMap::default(),
            carry_readers: HashMap::default(),
            adds_carry_reader: false,
            error: None,
        }
    }

    /// Puts `code` before a statement. Before a label, a branch to it does not run the code.
    pub fn insert_before(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let statements = self.plain_statements(Some(position.key()), code.into());
        self.place(position).before.push(Insertion::plain(statements));
    }

    /// Puts `code` after a statement. After a label, a branch to it runs the code.
    pub fn insert_after(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let statements = self.plain_statements(Some(position.key()), code.into());
        self.place(position).after.push(Insertion::plain(statements));
    }

    /// Puts `code` where it runs first and only once: after the leading declarations, and before any label.
    pub fn insert_at_start(&mut self, function: &Function<I>, code: impl Into<Fragment<I>>) {
        let first = function.body.iter().flat_map(|body| &body.statements).find(|it| apply::may_run(it));
        let statements = self.plain_statements(first.map(Node::key), code.into());
        self.function(function).start.extend(statements);
    }

    /// Puts `code` before an instruction, to run only if its guard holds.
    ///
    /// The code may have guards of its own. Its declarations and labels are in a block, so every probe can have the same.
    /// It is an error if text declares a name that is already visible there. The carry flag survives a probe.
    pub fn probe_before(&mut self, instruction: &Instruction<I>, code: impl Into<Fragment<I>>) {
        let probe = Insertion::probe(self.statements(Some(instruction.key()), code.into()), instruction);
        let edits = self.place(instruction);
        edits.probes[0].push(edits.before.len());
        edits.before.push(probe);
    }

    /// As [`probe_before`](Self::probe_before), after the instruction: `code` runs if that has run.
    ///
    /// That holds even if the instruction overwrites its own predicate. It is an error after a branch, `ret`, `exit` or
    /// `trap`, with or without a guard, where the probe could never run.
    pub fn probe_after(&mut self, instruction: &Instruction<I>, code: impl Into<Fragment<I>>) {
        if !matches!(instruction.effects().control, Control::Next | Control::Call | Control::Unknown) {
            let message = format!(
                "a probe after {} could never run; use `probe_before`, or `insert_after` for the case that a guard fails",
                quoted(&instruction.to_ptx())
            );
            self.fail(EditError::new(EditErrorKind::Unsupported, message).at(instruction));
        }
        let probe = Insertion::probe(self.statements(Some(instruction.key()), code.into()), instruction);
        let edits = self.place(instruction);
        edits.probes[1].push(edits.after.len());
        edits.after.push(probe);
    }

    /// Puts `code` in the place of a statement, and of its guard. What is inserted around it stays.
    pub fn replace(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let statements = self.plain_statements(Some(position.key()), code.into());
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

    /// Parses code that goes beside the statement with the key `place`.
    fn statements(&mut self, place: Option<usize>, code: Fragment<I>) -> Vec<Statement<I>> {
        let is_text = code.is_text();
        let mut statements = code.into_statements(self.spec).unwrap_or_else(|error| {
            self.fail(error.into());
            Vec::new()
        });
        if let Some(place) = place.filter(|_| is_text) {
            for name in shadowing::names_declared_by(&mut statements) {
                self.declared_by_text.entry(place).or_default().push(name);
            }
        }
        statements
    }

    /// As `statements`, for code that becomes a part of the program, and is no probe.
    fn plain_statements(&mut self, place: Option<usize>, code: Fragment<I>) -> Vec<Statement<I>> {
        let statements = self.statements(place, code);
        self.adds_carry_reader |= carry::reads_carry(&statements);
        statements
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
