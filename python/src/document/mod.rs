//! A module that handles can point into while it is edited.
//!
//! A handle is the index of a function, which never changes, and an instruction's [`Id`] in it. An edit is verified at
//! once and then queued. A function's queue is applied when something next looks at all of its body, so that many edits
//! cost one pass.
//!
//! No Python code may run under the lock: a finaliser could come back for it.

mod analyses;
mod declared;
mod edits;
mod index;

use std::ops::Range;
use std::ptr;
use std::sync::{Arc, Mutex, MutexGuard};

pub use analyses::Flow;
use analyses::{Analyses, Positions};
use declared::Declared;
pub use edits::Edit;
use edits::Queue;
pub use index::Id;
use index::Index;
use ptx_instr::ast::{Architecture, Name, Version};
use ptx_instr::diagnostic::Diagnostics;
use ptx_instr::spec::Spec;
use ptx_instr::view::Pattern;
use ptx_instr::{Function, Inst, Instruction, InstructionSet, Item, Module, PtxUnparser, Span};
use pyo3::Python;
use pyo3::sync::MutexExt;

use crate::failure::Failure;

const POISONED: &str = "an earlier panic has left this module unusable";

pub struct Document {
    pub name: String,
    pub spec: Spec,
    pub version: Option<Version>,
    pub target: Option<Architecture>,
    /// What lenient parsing went past.
    pub faults: Diagnostics,
    pub definitions: Vec<Definition>,
    state: Mutex<State>,
}

/// What no edit changes about a function with a body.
pub struct Definition {
    pub name: Name,
    pub is_kernel: bool,
    pub span: Span,
}

pub struct State {
    /// A long call works on a reference of its own, without the lock. An edit meanwhile makes a copy.
    tree: Arc<Module>,
    spec: Spec,
    /// One for each definition.
    bodies: Vec<Body>,
    positions: Positions,
    /// The names at module scope. `None` until an edit needs them.
    declared: Option<Declared>,
}

#[derive(Default)]
struct Body {
    /// Its place among the module's items.
    item: usize,
    index: Index,
    queue: Queue,
    analyses: Analyses,
    /// `None` until an edit needs them, and again once statements have moved.
    declared: Option<Declared>,
}

impl Document {
    pub fn parse(text: Vec<u8>, name: &str, spec: &Spec, is_lenient: bool) -> Result<Self, Failure> {
        let (tree, faults) = if is_lenient {
            ptx_instr::parse_lenient(spec.source(text))
        } else {
            (ptx_instr::parse(spec.source(text)).map_err(|error| Failure::parse(name, &error))?, Diagnostics::default())
        };
        let define =
            |(_, it): (_, &Function)| Definition { name: it.name.clone(), is_kernel: it.is_kernel(), span: it.span };
        let bodies = definitions(&tree).map(|(item, _)| Body { item, ..Body::default() }).collect();
        Ok(Self {
            name: name.into(),
            spec: spec.clone(),
            version: tree.version(),
            target: tree.target(),
            faults,
            definitions: definitions(&tree).map(define).collect(),
            state: Mutex::new(State {
                tree: Arc::new(tree),
                spec: spec.clone(),
                bodies,
                positions: Positions::default(),
                declared: None,
            }),
        })
    }

    /// For a thread that is detached from the interpreter.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(POISONED)
    }

    /// For a short look, which is not worth detaching for unless it has to wait.
    pub fn lock_attached(&self, py: Python<'_>) -> MutexGuard<'_, State> {
        self.state.lock_py_attached(py).expect(POISONED)
    }

    /// The tree with every edit so far.
    pub fn tree(&self) -> Arc<Module> {
        let mut state = self.lock();
        state.apply_all();
        state.tree.clone()
    }

    /// For each of these functions, the instructions that match, or all.
    pub fn find(&self, functions: Range<usize>, pattern: Option<&str>) -> Result<Vec<Vec<Id>>, Failure> {
        let refuse = |error| Failure::parse("<pattern>", &error);
        let pattern: Option<Pattern> = pattern.map(str::parse).transpose().map_err(refuse)?;
        let mut state = self.lock();
        let found: Vec<_> = functions.map(|function| state.find(function, pattern.as_ref())).collect();
        // A typo must not read as "there is none".
        if let Some(pattern) = pattern.filter(|_| found.iter().all(Vec::is_empty)) {
            pattern.check(Inst::forms().into_iter().chain(self.spec.forms())).map_err(refuse)?;
        }
        Ok(found)
    }
}

impl State {
    pub fn instruction(&mut self, function: usize, id: Id) -> Result<&Instruction, Failure> {
        let body = &mut self.bodies[function];
        body.index.get(function_at(&self.tree, body.item), id).ok_or_else(Failure::stale)
    }

    pub fn instruction_mut(&mut self, function: usize, id: Id) -> Result<&mut Instruction, Failure> {
        self.forget_analyses(function);
        let body = &mut self.bodies[function];
        body.index.get_mut(function_at_mut(&mut self.tree, body.item), id).ok_or_else(Failure::stale)
    }

    pub fn text_of(&mut self, function: usize) -> String {
        self.apply(function);
        self.function(function).to_ptx()
    }

    fn function(&self, function: usize) -> &Function {
        function_at(&self.tree, self.bodies[function].item)
    }

    fn find(&mut self, function: usize, pattern: Option<&Pattern>) -> Vec<Id> {
        self.apply(function);
        let body = &mut self.bodies[function];
        let function = function_at(&self.tree, body.item);
        let ids = body.index.ids(function);
        let Some(pattern) = pattern else { return ids.to_vec() };
        let mut all = function.instructions().zip(ids);
        function.find(pattern).filter_map(|found| Some(*all.find(|(it, _)| ptr::eq(*it, found))?.1)).collect()
    }
}

/// The functions that have a body, with the indices of their items.
fn definitions(tree: &Module) -> impl Iterator<Item = (usize, &Function)> {
    tree.items.iter().enumerate().filter_map(|(index, item)| match item {
        Item::Function(function) if function.body.is_some() => Some((index, function)),
        _ => None,
    })
}

fn function_at(tree: &Module, item: usize) -> &Function {
    let Item::Function(function) = &tree.items[item] else { unreachable!("a body's item is a function") };
    function
}

fn function_at_mut(tree: &mut Arc<Module>, item: usize) -> &mut Function {
    let Item::Function(function) = &mut Arc::make_mut(tree).items[item] else {
        unreachable!("a body's item is a function")
    };
    function
}
