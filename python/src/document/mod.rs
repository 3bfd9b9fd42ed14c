//! [`Document`]: the state behind a Python `Module`, which its `Function` and `Instruction` handles share.
//!
//! A handle names a function by its index among the definitions, and an instruction by its `NodeId`. No edit changes
//! either. The library's `IncrementalEditor` owns the tree and makes the edits, and `analyses.rs` caches what takes a
//! pass over the module.
//!
//! No Python code may run while the lock is held, since a finalizer could try to take the lock again.

mod analyses;

use std::collections::{BTreeMap, HashSet};
use std::ops::{Deref, Range};
use std::ptr;
use std::sync::{OnceLock, RwLock, RwLockReadGuard, RwLockWriteGuard};

pub use analyses::Flow;
use analyses::{Analyses, Positions};
use ptx_instr::ast::{Architecture, Name, NodeId, Version};
use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::edit::{Editor, IncrementalEditor};
use ptx_instr::spec::Spec;
use ptx_instr::view::Pattern;
use ptx_instr::{Function, Inst, Instruction, InstructionSet, Module, PtxUnparser, Span, names};
use pyo3::Python;
use pyo3::sync::RwLockExt;

use crate::failure::Failure;

/// What diagnostics call the text of a pattern.
const PATTERN: &str = "<pattern>";
const POISONED: &str = "an earlier panic has left this module unusable";
const CAN_FLUSH: &str = "the built-in instruction set has all that probes need";

pub struct Document {
    pub name: String,
    pub spec: Spec,
    pub version: Option<Version>,
    pub target: Option<Architecture>,
    /// The syntax errors that lenient parsing went past.
    pub diagnostics: Diagnostics,
    pub definitions: Vec<Definition>,
    /// The index of the definitions' names, which the first look-up makes.
    pub names: OnceLock<names::Index>,
    state: RwLock<State>,
}

/// What no edit changes about a function with a body.
pub struct Definition {
    pub name: Name,
    pub is_kernel: bool,
    pub span: Span,
}

/// The part of a document that edits change. Its methods take a function's index among the definitions.
pub struct State {
    editor: IncrementalEditor<Inst>,
    /// The id of each definition, and the cached analyses of it.
    functions: Vec<(NodeId, Analyses)>,
    /// Whether any function may have cached figures.
    has_figures: bool,
    positions: Positions,
    /// The patterns that are known to be able to match, so that a search of each block in turn checks its pattern once.
    valid_patterns: HashSet<String>,
}

/// A read lock on a document's tree, which has every edit so far. Other threads can read too, and edits wait.
pub struct Tree<'d>(RwLockReadGuard<'d, State>);

impl Deref for Tree<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.0.editor.module()
    }
}

impl Document {
    pub fn parse(text: Vec<u8>, name: &str, spec: &Spec, is_lenient: bool) -> Result<Self, Failure> {
        let (tree, diagnostics) = if is_lenient {
            ptx_instr::parse_lenient(spec.source(text))
        } else {
            (ptx_instr::parse(spec.source(text)).map_err(|error| Failure::parse(name, &error))?, Diagnostics::default())
        };
        let define = |it: &Function| Definition { name: it.name.clone(), is_kernel: it.is_kernel(), span: it.span };
        let functions = definitions(&tree).map(|function| (function.id(), Analyses::default())).collect();
        Ok(Self {
            name: name.into(),
            spec: spec.clone(),
            version: tree.version(),
            target: tree.target(),
            diagnostics,
            definitions: definitions(&tree).map(define).collect(),
            names: OnceLock::new(),
            state: RwLock::new(State {
                editor: IncrementalEditor::new(tree),
                functions,
                has_figures: false,
                positions: Positions::default(),
                valid_patterns: HashSet::new(),
            }),
        })
    }

    /// Takes the lock, on a thread that is detached from the interpreter.
    pub fn lock(&self) -> RwLockWriteGuard<'_, State> {
        self.state.write().expect(POISONED)
    }

    /// Takes the lock for a short call, and detaches from the interpreter only if it has to wait.
    pub fn lock_attached(&self, py: Python<'_>) -> RwLockWriteGuard<'_, State> {
        self.state.write_py_attached(py).expect(POISONED)
    }

    /// Locks the tree for reading, on a detached thread. To hold two trees at once, use
    /// [`with_trees`](Self::with_trees).
    pub fn tree(&self) -> Tree<'_> {
        loop {
            let state = self.state.read().expect(POISONED);
            if !state.editor.has_pending_edits() {
                return Tree(state);
            }
            drop(state);
            self.lock().flush_all();
        }
    }

    /// Calls `read` with the trees of both documents. Every thread locks the two in the same order, so none deadlocks.
    pub fn with_trees<T>(&self, other: &Self, read: impl FnOnce(&Module, &Module) -> T) -> T {
        if ptr::eq(self, other) {
            let tree = self.tree();
            read(&tree, &tree)
        } else if ptr::from_ref(self) < ptr::from_ref(other) {
            read(&self.tree(), &other.tree())
        } else {
            let other = other.tree();
            read(&self.tree(), &other)
        }
    }

    /// For each of these functions, the instructions that match `pattern`, or without a pattern all instructions.
    pub fn find(&self, functions: Range<usize>, pattern: Option<&str>) -> Result<Vec<Vec<NodeId>>, Failure> {
        let pattern = pattern.map(parse_pattern).transpose()?;
        let mut state = self.lock();
        let found: Vec<_> = functions.map(|function| state.find(function, pattern.as_ref())).collect();
        if let Some(pattern) = pattern.filter(|_| found.iter().all(Vec::is_empty)) {
            state.refuse_typo(&pattern, &self.spec)?;
        }
        Ok(found)
    }

    /// Those of these instructions of `function` that still exist, and match `pattern`.
    pub fn find_among(&self, function: usize, mut ids: Vec<NodeId>, pattern: &str) -> Result<Vec<NodeId>, Failure> {
        let pattern = parse_pattern(pattern)?;
        let mut state = self.lock();
        ids.retain(|id| state.instruction(function, *id).is_ok_and(|instruction| pattern.matches(instruction)));
        if ids.is_empty() {
            state.refuse_typo(&pattern, &self.spec)?;
        }
        Ok(ids)
    }
}

fn parse_pattern(text: &str) -> Result<Pattern, Failure> {
    text.parse().map_err(|error| Failure::parse(PATTERN, &error))
}

impl State {
    pub fn instruction(&mut self, function: usize, id: NodeId) -> Result<&Instruction, Failure> {
        self.editor.instruction(self.id(function), id).ok_or_else(Failure::stale)
    }

    pub fn instruction_mut(&mut self, function: usize, id: NodeId) -> Result<&mut Instruction, Failure> {
        self.forget_analyses(function);
        self.editor.instruction_mut(self.id(function), id).ok_or_else(Failure::stale)
    }

    pub fn edit_instruction(
        &mut self,
        function: usize,
        id: NodeId,
        plan: impl FnOnce(&Instruction, &mut Editor<'_, Inst>),
    ) -> Result<(), Failure> {
        self.instruction(function, id)?;
        self.forget_analyses(function);
        Ok(self.editor.edit_instruction(self.id(function), id, plan)?)
    }

    pub fn edit_function<T>(
        &mut self,
        function: usize,
        plan: impl FnOnce(&Function, &mut Editor<'_, Inst>) -> T,
    ) -> Result<T, Failure> {
        self.forget_analyses(function);
        Ok(self.editor.edit_function(self.id(function), plan)?)
    }

    pub fn add_parameter(&mut self, function: usize, parameter: &str) -> Result<Name, Failure> {
        self.functions[function].1.parameters = None;
        self.edit_function(function, |function, editor| editor.add_parameter(function, parameter))
    }

    pub fn declare_in_module(&mut self, declaration: &str) -> Result<Name, Failure> {
        self.forget_figures();
        Ok(self.editor.declare_in_module(declaration)?)
    }

    pub fn extract(&mut self, function: &str) -> Result<Module, Failure> {
        Ok(self.editor.extract_checked(function)?)
    }

    pub fn launch_bounds(&self, function: usize) -> BTreeMap<&'static str, Vec<u32>> {
        ptx_instr::figures::launch_bounds(self.function(function))
    }

    pub fn text_of(&mut self, function: usize) -> String {
        self.flushed(function).to_ptx()
    }

    fn find(&mut self, function: usize, pattern: Option<&Pattern>) -> Vec<NodeId> {
        let function = self.flushed(function);
        match pattern {
            Some(pattern) => function.find(pattern).map(Instruction::id).collect(),
            None => function.instructions().map(Instruction::id).collect(),
        }
    }

    /// Fails for a pattern that nothing could match. A typo must not read as "there is no such instruction".
    fn refuse_typo(&mut self, pattern: &Pattern, spec: &Spec) -> Result<(), Failure> {
        let text = pattern.to_string();
        if !self.valid_patterns.contains(&text) {
            pattern.check(Inst::forms().into_iter().chain(spec.forms())).map_err(|it| Failure::parse(PATTERN, &it))?;
            self.valid_patterns.insert(text);
        }
        Ok(())
    }

    fn id(&self, function: usize) -> NodeId {
        self.functions[function].0
    }

    /// A function without its pending edits. Its header is always up to date.
    fn function(&self, function: usize) -> &Function {
        self.editor.function(self.id(function)).expect("no edit from Python removes a function")
    }

    /// A function with every edit so far.
    fn flushed(&mut self, function: usize) -> &Function {
        self.editor.flush(self.id(function)).expect(CAN_FLUSH);
        self.function(function)
    }

    fn flush_all(&mut self) {
        self.editor.flush_all().expect(CAN_FLUSH);
    }
}

/// The functions that have a body.
fn definitions(tree: &Module) -> impl Iterator<Item = &Function> {
    tree.functions().filter(|function| function.body.is_some())
}
