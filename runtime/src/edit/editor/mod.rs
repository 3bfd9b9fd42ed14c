//! [`Editor`]: edits that are queued while the caller reads the tree, and then applied in one pass.
//!
//! An edit goes through three steps. The methods here and in `declare.rs` put it into the queue (`queue.rs`).
//! `resolve.rs` finds its node and checks it, with the help of `new_code.rs` and `calls.rs`, and has `probe.rs` and
//! `carry.rs` turn probes into plain code. `apply.rs` then changes the tree, and cannot fail.
//!
//! `anchor.rs` and `fragment.rs` define what serves as a position and as new code. `cache.rs` and `index.rs` hold what
//! is known about the tree's names and places. `incremental.rs` keeps a queue open from one call to the next, and
//! finds statements with `path.rs`. `builder.rs` uses the editor to generate a module.

mod anchor;
mod apply;
mod builder;
mod cache;
mod calls;
mod carry;
mod declare;
mod fragment;
mod incremental;
mod index;
mod new_code;
mod path;
mod probe;
mod queue;
mod resolve;

pub use anchor::Anchor;
pub use builder::{BodyBuilder, ModuleBuilder};
use cache::Cache;
use foldhash::HashMap;
pub use fragment::Fragment;
pub(super) use fragment::{ForgetSpans, parse_new};
pub use incremental::IncrementalEditor;
pub(super) use index::{Places, nesting_depth};
pub(super) use probe::branch_unless;
use queue::{FunctionEdits, Insertion, PlaceEdits, Queue};

use super::{EditError, EditErrorKind};
use crate::ast::{Comment, Function, Instruction, Module, NodeId, Statement};
use crate::diagnostic::quoted;
use crate::print::PtxUnparser;
use crate::table::InstructionSet;
use crate::text::SpecId;
use crate::view::Control;

/// A queue of edits. [`Module::edit`] and [`Function::edit`] hand it to a closure, and make the edits afterwards.
///
/// A position is a reference to a node of the unchanged tree. Insertions at one place come out in the order of their
/// calls. No method returns an error: `edit` returns the first error, and then changes nothing.
///
/// ```
/// use ptx_instr::ScalarType;
///
/// let mut module = ptx_instr::parse(".entry k() { trap; }")?;
/// module.edit(|module, editor| {
///     let kernel = module.function("k").unwrap();
///     let time = editor.declare_register(kernel, ScalarType::U64);
///     editor.insert_at_start(kernel, format!("mov.u64 {time}, %clock64;"));
///     editor.replace(kernel.instructions().next().unwrap(), "exit;");
/// })?;
/// let body: Vec<_> = module.instructions().map(ToString::to_string).collect();
/// assert_eq!(body, ["mov.u64 %edit, %clock64;", "exit;"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Editor<'t, I> {
    tree: Tree<'t, I>,
    /// The spec with which new text is parsed.
    spec: SpecId,
    cache: &'t mut Cache,
    queue: Queue<I>,
    /// By the id of a function, whether it reads the carry flag. Filled on demand.
    carry_readers: HashMap<NodeId, bool>,
    /// The first error of any call.
    error: Option<EditError>,
}

/// What an editor may change.
enum Tree<'t, I> {
    Module(&'t Module<I>),
    /// A function whose module is not known.
    Function(&'t Function<I>),
    /// One function of a module. The module is only read.
    InModule(&'t Function<I>, &'t Module<I>),
}

impl<'t, I: InstructionSet> Tree<'t, I> {
    fn module(&self) -> Option<&'t Module<I>> {
        match *self {
            Self::Module(module) | Self::InModule(_, module) => Some(module),
            Self::Function(_) => None,
        }
    }

    fn spec(&self) -> SpecId {
        match self {
            Self::Module(module) | Self::InModule(_, module) => module.source.spec,
            Self::Function(function) => {
                function.instructions().find_map(|it| it.op.fields().spec()).unwrap_or_default()
            }
        }
    }
}

impl<I: InstructionSet> Module<I> {
    /// Lets `plan` read the module and queue edits, and then makes the edits. Returns the result of `plan`.
    ///
    /// ```
    /// let mut module = ptx_instr::parse(".entry k() { brkpt; brkpt; ret; }")?;
    /// let breakpoints = "brkpt".parse()?;
    /// let removed = module.edit(|module, editor| module.find(&breakpoints).map(|it| editor.remove(it)).count())?;
    /// assert_eq!((removed, module.instructions().count()), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If text does not parse, a position is not in this module, or two edits conflict. The module is then unchanged.
    pub fn edit<T>(&mut self, plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> T) -> Result<T, EditError> {
        self.try_edit(|module, editor| Ok(plan(module, editor)))
    }

    /// As [`edit`](Self::edit), for a `plan` that can fail.
    ///
    /// # Errors
    /// Those of `edit`, and that of `plan`. The module is then unchanged.
    pub fn try_edit<T, E: From<EditError>>(
        &mut self,
        plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut cache = Cache::default();
        let mut editor = Editor::new(Tree::Module(self), &mut cache, Queue::default());
        let outcome = plan(self, &mut editor)?;
        editor.resolve()?.apply_to_module(self);
        Ok(outcome)
    }
}

impl<I: InstructionSet> Function<I> {
    /// As [`Module::edit`], for this function alone.
    ///
    /// The editor knows nothing of the module. So prototypes elsewhere do not get a new parameter, calls are not
    /// checked, and text can use the forms of a spec only if the function already uses one of them.
    ///
    /// # Errors
    /// If text does not parse, a position is not in this function, or two edits conflict. Nothing is changed then.
    pub fn edit<T>(&mut self, plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> T) -> Result<T, EditError> {
        self.try_edit(|function, editor| Ok(plan(function, editor)))
    }

    /// As [`edit`](Self::edit), for a `plan` that can fail.
    ///
    /// # Errors
    /// Those of `edit`, and that of `plan`. Nothing is changed then.
    pub fn try_edit<T, E: From<EditError>>(
        &mut self,
        plan: impl FnOnce(&Self, &mut Editor<'_, I>) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut cache = Cache::default();
        let mut editor = Editor::new(Tree::Function(self), &mut cache, Queue::default());
        let outcome = plan(self, &mut editor)?;
        editor.resolve()?.apply_to_function(self);
        Ok(outcome)
    }
}

impl<'t, I: InstructionSet> Editor<'t, I> {
    fn new(tree: Tree<'t, I>, cache: &'t mut Cache, queue: Queue<I>) -> Self {
        Self { spec: tree.spec(), tree, cache, queue, carry_readers: HashMap::default(), error: None }
    }

    /// Puts `code` before a statement. If that statement is a label, a branch to it does not run the code.
    pub fn insert_before(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let code = self.program_code(code.into());
        self.edits_at(position).before.push_back(code);
    }

    /// Puts `code` after a statement. If that statement is a label, a branch to it runs the code.
    pub fn insert_after(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let code = self.program_code(code.into());
        self.edits_at(position).after.push_back(code);
    }

    /// Puts `code` where it runs first and only once: after the leading declarations, and before any label.
    pub fn insert_at_start(&mut self, function: &Function<I>, code: impl Into<Fragment<I>>) {
        let code = self.program_code(code.into());
        self.edits_of(function).start.push_back(code);
    }

    /// Puts `code` before an instruction, to run only if the instruction's guard holds.
    ///
    /// The code may have guards of its own. Its declarations and labels go into a block, so every probe can use the
    /// same names. Text must not declare a name that is already visible at the instruction. The carry flag survives a
    /// probe.
    ///
    /// ```
    /// let mut module = ptx_instr::parse(".global .u32 taken; .entry k() { .reg .pred p; top: @p bra top; }")?;
    /// module.edit(|module, editor| {
    ///     let branch = module.instructions().next().unwrap();
    ///     editor.probe_before(branch, "red.global.add.u32 [taken], 1;");
    /// })?;
    /// let body: Vec<_> = module.instructions().map(ToString::to_string).collect();
    /// assert_eq!(body, ["@p red.global.add.u32 [taken], 1;", "@p bra top;"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn probe_before(&mut self, instruction: &Instruction<I>, code: impl Into<Fragment<I>>) {
        let probe = self.parse(code.into()).into_probe(instruction);
        self.edits_at(instruction).before.push_back(probe);
    }

    /// As [`probe_before`](Self::probe_before), after the instruction: `code` runs if the instruction has run.
    ///
    /// That holds even if the instruction overwrites its own predicate. A probe after a branch, `ret`, `exit` or `trap`
    /// is an error, with or without a guard, since the probe could never run.
    pub fn probe_after(&mut self, instruction: &Instruction<I>, code: impl Into<Fragment<I>>) {
        let probe = self.parse(code.into()).into_probe(instruction);
        if !matches!(instruction.effects().control, Control::Next | Control::Call | Control::Unknown) {
            let message = format!(
                "a probe after {} could never run; use `probe_before`, or `insert_after` for the case that a guard fails",
                quoted(&instruction.to_ptx())
            );
            self.fail(EditError::new(EditErrorKind::Unsupported, message).at(instruction));
        }
        self.edits_at(instruction).after.push_back(probe);
    }

    /// Replaces a statement, with its guard, by `code`. Code that is inserted around the statement stays.
    pub fn replace(&mut self, position: &impl Anchor, code: impl Into<Fragment<I>>) {
        let code = self.program_code(code.into());
        let is_removal = code.statements.is_empty();
        let earlier = self.edits_at(position).replacement.replace(code);
        if earlier.is_some_and(|earlier| !(earlier.statements.is_empty() && is_removal)) {
            let message = "a statement is replaced twice, or both replaced and removed";
            self.fail(EditError::new(EditErrorKind::Conflict, message).at(position));
        }
    }

    /// Removes a statement, or an item of the module. Code that is inserted around a statement stays.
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

    /// Turns `code` into statements. If text does not parse, this records the error and returns no statements.
    fn parse(&mut self, code: Fragment<I>) -> Insertion<I> {
        let is_text = code.is_text();
        let mut statements = code.into_statements(self.spec).unwrap_or_else(|error| {
            self.fail(error.into());
            Vec::new()
        });
        let declared_by_text = if is_text { new_code::names_declared_by(&mut statements) } else { Vec::new() };
        Insertion { declared_by_text, ..Insertion::plain(statements) }
    }

    /// As [`parse`](Self::parse), for code that is not a probe, so that probes must preserve the carry flag for it.
    fn program_code(&mut self, code: Fragment<I>) -> Insertion<I> {
        let code = self.parse(code);
        self.queue.adds_carry_reader |= carry::reads_carry(&code.statements);
        code
    }

    fn edits_at(&mut self, position: &impl Anchor) -> &mut PlaceEdits<I> {
        self.queue.places.entry(position.node_id()).or_insert_with(|| PlaceEdits::at(position.span()))
    }

    fn edits_of(&mut self, function: &Function<I>) -> &mut FunctionEdits<I> {
        self.queue.functions.entry(function.id()).or_insert_with(|| FunctionEdits::new(function.name.clone()))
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
