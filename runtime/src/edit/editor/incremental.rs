//! [`IncrementalEditor`]: the editor for a caller that makes one edit at a time, as the Python package does.
//!
//! Each call runs an [`Editor`] on one function and checks that editor's queue, using only the indexes in the cache.
//! The queue then joins the function's pending edits, which are applied in one pass when the caller flushes them.

use std::fmt;

use foldhash::HashMap;

use super::cache::Cache;
use super::path::{Cursor, Path, instruction_at};
use super::{Editor, FunctionEdits, PlaceEdits, Queue, Tree};
use crate::ast::{Declaration, Function, Instruction, Item, Module, Name, NodeId, Statement};
use crate::edit::extract::Extractor;
use crate::edit::{EditError, EditErrorKind};
use crate::table::InstructionSet;
use crate::visit::Visit;

/// Owns a module and edits it one call at a time, for callers that cannot put all edits into one [`Module::edit`].
///
/// A call fails at once, or else acts as if its edits had been made at once. The edits are in fact kept pending until
/// [`flush`](Self::flush), so that a loop of calls takes linear time. Functions and instructions are named by their
/// [`NodeId`], which other edits do not change.
///
/// ```
/// use ptx_instr::edit::IncrementalEditor;
///
/// let module = ptx_instr::parse(".entry k() { ret; }")?;
/// let kernel = module.function("k").unwrap().id();
/// let ret = module.instructions().next().unwrap().id();
/// let mut editor = IncrementalEditor::new(module);
/// editor.edit_instruction(kernel, ret, |ret, editor| editor.insert_before(ret, "brkpt;"))?;
/// assert!(editor.edit_instruction(kernel, ret, |ret, editor| editor.probe_after(ret, "trap;")).is_err());
/// editor.flush_all()?;
/// assert_eq!(Vec::from_iter(editor.module().instructions().map(|it| it.opcode())), ["brkpt", "ret"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct IncrementalEditor<I> {
    module: Module<I>,
    /// By the id of a function, its index among the module's items.
    items: HashMap<NodeId, usize>,
    /// By the id of a function, the edits that have been checked and not yet applied.
    pending: HashMap<NodeId, Queue<I>>,
    /// The variables that have been declared at module scope, and are not yet in the module.
    pending_globals: Vec<Declaration>,
    cache: Cache,
    cursor: Cursor,
    /// Made by the first extraction, and dropped by the next edit.
    extractor: Option<Extractor>,
}

impl<I: InstructionSet> IncrementalEditor<I> {
    /// An editor for `module`, without pending edits.
    pub fn new(module: Module<I>) -> Self {
        Self {
            items: function_items(&module),
            module,
            pending: HashMap::default(),
            pending_globals: Vec::new(),
            cache: Cache::default(),
            cursor: Cursor::default(),
            extractor: None,
        }
    }

    /// The module without the pending edits.
    pub fn module(&self) -> &Module<I> {
        &self.module
    }

    /// Whether [`module`](Self::module) lacks any edit.
    pub fn has_pending_edits(&self) -> bool {
        !self.pending.is_empty() || !self.pending_globals.is_empty()
    }

    /// The function with this id, without its pending edits.
    pub fn function(&self, function: NodeId) -> Option<&Function<I>> {
        function_at(&self.module, *self.items.get(&function)?)
    }

    /// The instruction with this id in `function`. `None` once an edit has removed or replaced it.
    pub fn instruction(&mut self, function: NodeId, instruction: NodeId) -> Option<&Instruction<I>> {
        let path = self.path(function, instruction)?;
        instruction_at(self.function(function)?, &path)
    }

    /// As [`instruction`](Self::instruction), to change the instruction in place.
    pub fn instruction_mut(&mut self, function: NodeId, instruction: NodeId) -> Option<&mut Instruction<I>> {
        let (blocks, index) = self.path(function, instruction)?;
        let mut block = self.function_mut(function)?.body.as_mut()?;
        for index in blocks {
            let Statement::Block(inner) = &mut block.statements[index] else { return None };
            block = inner;
        }
        if let Statement::Instruction(found) = &mut block.statements[index] { Some(found) } else { None }
    }

    /// Makes the edits that `plan` queues at one instruction.
    ///
    /// # Errors
    /// As [`edit_function`](Self::edit_function). The kind is `NotFound` if the instruction was removed or replaced.
    pub fn edit_instruction<T>(
        &mut self,
        function: NodeId,
        instruction: NodeId,
        plan: impl FnOnce(&Instruction<I>, &mut Editor<'_, I>) -> T,
    ) -> Result<T, EditError> {
        let path = self.path(function, instruction).ok_or_else(not_found)?;
        let plan =
            |function: &Function<I>, editor: &mut Editor<'_, I>| Some(plan(instruction_at(function, &path)?, editor));
        self.edit_function(function, plan)?.ok_or_else(not_found)
    }

    /// Makes the edits that `plan` queues in one function, whose pending edits `plan` does not see.
    ///
    /// # Errors
    /// As [`Module::edit`], and if a position is not an instruction of the function. Nothing is changed then.
    pub fn edit_function<T>(
        &mut self,
        function: NodeId,
        plan: impl FnOnce(&Function<I>, &mut Editor<'_, I>) -> T,
    ) -> Result<T, EditError> {
        let id = function;
        let function = self.items.get(&id).and_then(|&item| function_at(&self.module, item)).ok_or_else(not_found)?;
        let mut editor = Editor::new(Tree::InModule(function, &self.module), &mut self.cache, Queue::default());
        let outcome = plan(function, &mut editor);
        let checked = editor.check_incremental(function, self.pending.get(&id));
        let queue = editor.queue;
        let has_reserved_names =
            !queue.parameters.is_empty() || queue.functions.values().any(|edits| !edits.declarations.is_empty());
        let result = checked.and_then(|()| self.accept(id, queue));
        if result.is_err() && has_reserved_names {
            self.flush(id)?;
            self.cache.functions.remove(&id);
        }
        result.map(|()| outcome)
    }

    /// Flushes all pending edits, and then runs [`Module::edit`]. This takes a pass over the module.
    ///
    /// # Errors
    /// As [`Module::edit`].
    pub fn edit_module<T>(&mut self, plan: impl FnOnce(&Module<I>, &mut Editor<'_, I>) -> T) -> Result<T, EditError> {
        self.flush_all()?;
        let outcome = self.module.edit(plan)?;
        self.items = function_items(&self.module);
        (self.cache, self.extractor) = (Cache::default(), None);
        Ok(outcome)
    }

    /// As [`Editor::declare_in_module`]. Only the first call takes a pass over the module.
    ///
    /// # Errors
    /// If `declaration` is not that of one variable.
    pub fn declare_in_module(&mut self, declaration: impl ToString) -> Result<Name, EditError> {
        if self.cache.all_names.is_none() {
            self.flush_all()?;
        }
        let mut editor = Editor::new(Tree::Module(&self.module), &mut self.cache, Queue::default());
        let name = editor.declare_in_module(declaration);
        self.pending_globals.append(&mut editor.queue.globals);
        editor.error.map_or(Ok(name), Err)
    }

    /// Flushes all pending edits, and then runs [`Module::extract_checked`]. Only the first call after an edit takes a
    /// pass over the module.
    ///
    /// # Errors
    /// As [`Module::extract_checked`].
    pub fn extract_checked(&mut self, name: &str) -> Result<Module<I>, EditError> {
        self.flush_all()?;
        self.extractor.get_or_insert_with(|| Extractor::of(&self.module)).extract_checked(&self.module, name)
    }

    /// Applies the pending edits of one function, in one pass over that function.
    ///
    /// # Errors
    /// Only if the instruction set lacks an instruction that a probe needs, such as `bra`. The edits are lost then.
    pub fn flush(&mut self, function: NodeId) -> Result<(), EditError> {
        let Some(queue) = self.pending.remove(&function) else { return Ok(()) };
        let tree =
            Tree::InModule(function_at(&self.module, self.items[&function]).ok_or_else(not_found)?, &self.module);
        let resolved = Editor::new(tree, &mut self.cache, queue).resolve();
        if let Some(cache) = self.cache.functions.get_mut(&function) {
            (cache.places, cache.declarations) = (None, None);
        }
        resolved?.apply_to_function(self.function_mut(function).ok_or_else(not_found)?);
        Ok(())
    }

    /// Applies the pending edits of every function.
    ///
    /// # Errors
    /// As [`flush`](Self::flush).
    pub fn flush_all(&mut self) -> Result<(), EditError> {
        Vec::from_iter(self.pending.keys().copied()).into_iter().try_for_each(|function| self.flush(function))?;
        if !self.pending_globals.is_empty() {
            Queue { globals: std::mem::take(&mut self.pending_globals), ..Queue::default() }
                .add_globals(&mut self.module);
            (self.items, self.extractor) = (function_items(&self.module), None);
        }
        Ok(())
    }

    /// Adds a checked queue to the pending edits of `function`. A queue with a new parameter is applied at once.
    fn accept(&mut self, function: NodeId, queue: Queue<I>) -> Result<(), EditError> {
        let has_parameters = !queue.parameters.is_empty();
        if has_parameters && self.has_callers_or_prototypes(function) {
            self.flush_all()?;
            let resolved = Editor::new(Tree::Module(&self.module), &mut self.cache, queue).resolve()?;
            resolved.apply_to_module(&mut self.module);
            (self.cache, self.extractor) = (Cache::default(), None);
            return Ok(());
        }
        self.pending.entry(function).or_default().append(queue);
        if has_parameters { self.flush(function) } else { Ok(()) }
    }

    /// Whether a new parameter of `function` may concern the rest of the module.
    fn has_callers_or_prototypes(&self, function: NodeId) -> bool {
        self.function(function).is_some_and(|function| {
            !function.is_kernel() || self.module.functions().filter(|other| other.name == function.name).count() > 1
        })
    }

    fn function_mut(&mut self, function: NodeId) -> Option<&mut Function<I>> {
        self.extractor = None;
        let item = &mut self.module.items[*self.items.get(&function)?];
        if let Item::Function(function) = item { Some(function) } else { None }
    }

    /// The path to a statement that no pending edit removes or replaces.
    fn path(&mut self, function: NodeId, statement: NodeId) -> Option<Path> {
        if self.pending.get(&function).is_some_and(|queue| queue.is_replaced(statement)) {
            return None;
        }
        let function = function_at(&self.module, *self.items.get(&function)?)?;
        self.cursor.find(function, statement).or_else(|| self.cache.function(function).places(function).path(statement))
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Finds every error in the queue without a walk over `function`, and records the names of the new code.
    fn check_incremental(&mut self, function: &Function<I>, pending: Option<&Queue<I>>) -> Result<(), EditError> {
        self.error.take().map_or(Ok(()), Err)?;
        if function.body.is_none() || self.queue.functions.keys().any(|id| *id != function.id()) {
            return Err(not_found());
        }
        let positions = Vec::from_iter(self.queue.places.keys().copied().map(Some).chain([None]));
        for &position in &positions {
            if let Some(id) = position {
                let path = self.cache.function(function).places(function).path(id);
                let is_replaced = pending.is_some_and(|pending| pending.is_replaced(id));
                path.filter(|_| !is_replaced).and_then(|path| instruction_at(function, &path)).ok_or_else(not_found)?;
            }
            self.check_new_code(function, position)?;
        }
        if let Some(names) = &mut self.cache.all_names {
            let code = positions.iter().flat_map(|&position| self.queue.code_at(function, position));
            code.flat_map(|code| &code.statements).for_each(|statement| names.visit_statement(statement));
        }
        let cache = self.cache.function(function);
        for position in positions {
            for statement in self.queue.code_at(function, position).flat_map(|code| &code.statements) {
                cache.taken.visit_statement(statement);
                if !matches!(statement, Statement::Instruction(_) | Statement::Block(_) | Statement::Comment(_)) {
                    let (places, declarations) = cache.indexes(function);
                    places.get(position).into_iter().for_each(|place| declarations.add(statement, place));
                }
            }
        }
        self.queue.forget_names_declared_by_text();
        Ok(())
    }
}

impl<I> Queue<I> {
    /// Keeps `resolve` from checking the text again, against declarations that were added after it.
    fn forget_names_declared_by_text(&mut self) {
        let at_places = self
            .places
            .values_mut()
            .flat_map(|it| it.before.iter_mut().chain(&mut it.replacement).chain(&mut it.after));
        let at_starts = self.functions.values_mut().flat_map(|edits| &mut edits.start);
        at_places.chain(at_starts).for_each(|code| code.declared_by_text.clear());
    }

    /// Adds the edits of a later call.
    fn append(&mut self, later: Self) {
        for (id, later) in later.places {
            self.places.entry(id).or_insert_with(|| PlaceEdits::at(later.span)).append(later);
        }
        for (id, later) in later.functions {
            let edits = self.functions.entry(id).or_insert_with(|| FunctionEdits::new(later.name));
            edits.declarations.extend(later.declarations);
            later.start.into_iter().rev().for_each(|code| edits.start.push_front(code));
        }
        self.parameters.extend(later.parameters);
        self.adds_carry_reader |= later.adds_carry_reader;
    }
}

impl<I> PlaceEdits<I> {
    /// Later code goes directly beside the statement, as it would if the earlier code were already in the tree.
    fn append(&mut self, later: Self) {
        self.before.extend(later.before);
        self.replacement = later.replacement;
        later.after.into_iter().rev().for_each(|code| self.after.push_front(code));
    }
}

impl<I> fmt::Debug for IncrementalEditor<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IncrementalEditor").finish_non_exhaustive()
    }
}

fn function_at<I>(module: &Module<I>, item: usize) -> Option<&Function<I>> {
    if let Item::Function(function) = &module.items[item] { Some(function) } else { None }
}

fn function_items<I>(module: &Module<I>) -> HashMap<NodeId, usize> {
    let functions = module.items.iter().enumerate().filter(|(_, item)| matches!(item, Item::Function(_)));
    functions.map(|(index, item)| (item.id(), index)).collect()
}

fn not_found() -> EditError {
    EditError::new(
        EditErrorKind::NotFound,
        "the position is not an instruction or a function with a body in this module",
    )
}
