//! Queues edits, and has the library's editor make them.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

use ptx_instr::ast::Name;
use ptx_instr::edit::{EditError, Editor};
use ptx_instr::spec::Spec;
use ptx_instr::{Block, Function, Inst, Instruction, MAX_NESTING, Module, ScalarType, Span, Spanned, Statement};

use super::{Declared, Id, State, definitions, function_at, function_at_mut};
use crate::failure::Failure;

/// What is done with a text at an instruction.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    InsertBefore,
    InsertAfter,
    ProbeBefore,
    ProbeAfter,
    Comment,
    Replace,
}

/// New statements. They are parsed and checked at the call, so applying them later cannot fail.
type Code = Vec<Statement>;

/// The edits of one function, in the order of the calls.
#[derive(Default)]
pub(super) struct Queue {
    at_start: Vec<Code>,
    at_instructions: HashMap<Id, Vec<(Edit, Code)>>,
}

impl State {
    pub fn edit(&mut self, function: usize, id: Id, edit: Edit, text: &str) -> Result<(), Failure> {
        let body = &mut self.bodies[function];
        let path = body.index.path(function_at(&self.tree, body.item), id).ok_or_else(Failure::stale)?;
        let (depth, block) = (path.len(), &path[..path.len() - 1]);
        let code = match edit {
            Edit::Comment => self.try_on_copy(function, id, |editor, it| editor.comment(it, text))?,
            // A probe may get a block of its own.
            Edit::ProbeBefore | Edit::ProbeAfter => self.parse_at(function, block, text, depth + 1)?,
            _ => self.parse_at(function, block, text, depth)?,
        };
        if edit == Edit::ProbeAfter {
            self.try_on_copy(function, id, |editor, it| editor.probe_after(it, Code::new()))?;
        }
        let body = &mut self.bodies[function];
        if edit == Edit::Replace {
            body.index.remove(id);
        }
        body.queue.at_instructions.entry(id).or_default().push((edit, code));
        self.forget_analyses(function);
        Ok(())
    }

    pub fn insert_at_start(&mut self, function: usize, code: &str) -> Result<(), Failure> {
        let code = self.parse_at(function, &[], code, 1)?;
        self.bodies[function].queue.at_start.push(code);
        self.forget_analyses(function);
        Ok(())
    }

    /// Makes an edit at a copy of an instruction, and returns what it puts before that.
    fn try_on_copy(
        &mut self,
        function: usize,
        id: Id,
        plan: impl FnOnce(&mut Editor<'_, Inst>, &Instruction),
    ) -> Result<Code, Failure> {
        let mut bench = bench(&self.spec);
        statements_of(&mut bench).push(self.instruction(function, id)?.clone().into());
        bench.edit(|bench, editor| plan(editor, bench.instructions().next().expect("it was just added")))?;
        let mut statements = mem::take(statements_of(&mut bench));
        statements.pop();
        Ok(statements)
    }

    /// Parses `text` for the block at `path`. It must fit inside `depth` blocks, and hide no name.
    fn parse_at(&mut self, function: usize, path: &[usize], text: &str, depth: usize) -> Result<Code, Failure> {
        let mut bench = bench(&self.spec);
        bench.edit(|bench, editor| editor.insert_at_start(function_at(bench, 0), text))?;
        let holder = function_at(&bench, 0);
        // Beyond the parser's limit the text could not be read again, and far beyond it the stack would overflow.
        if depth + holder.body.as_ref().map_or(0, nesting) > MAX_NESTING {
            return Err(Failure::edit(format!("blocks would nest more than {MAX_NESTING} deep")));
        }
        let body = &mut self.bodies[function];
        for name in holder.local_names() {
            let local = body.declared.get_or_insert_with(|| Declared::of_function(function_at(&self.tree, body.item)));
            let global = self.declared.get_or_insert_with(|| Declared::of_module(&self.tree));
            if local.has(path, &name) || global.has(&[], &name) {
                return Err(EditError::shadowing(&name).into());
            }
        }
        Ok(mem::take(statements_of(&mut bench)))
    }

    pub fn declare_register(&mut self, function: usize, ty: ScalarType) -> Name {
        self.forget_analyses(function);
        let body = &mut self.bodies[function];
        let function = function_at_mut(&mut self.tree, body.item);
        let length = |function: &Function| function.body.as_ref().map(|body| body.statements.len());
        let before = length(function);
        let name = function.fresh_register(ty);
        if length(function) != before {
            body.index.forget_places();
            body.declared = None;
        } else if let Some(declared) = &mut body.declared {
            declared.add(&[], &name);
        }
        name
    }

    pub fn declare(&mut self, function: usize, declaration: &str) -> Result<Name, Failure> {
        self.apply(function);
        self.forget_analyses(function);
        self.bodies[function].index.forget_places();
        self.bodies[function].declared = None;
        Ok(self.edit_alone(function, |function, editor| editor.declare(function, declaration))?)
    }

    pub fn add_parameter(&mut self, function: usize, parameter: &str) -> Result<Name, Failure> {
        self.apply(function);
        self.forget_analyses(function);
        self.bodies[function].analyses.parameters = None;
        self.bodies[function].declared = None;
        let own = self.function(function);
        if own.is_kernel() && self.tree.functions().filter(|other| other.name == own.name).count() == 1 {
            return Ok(self.edit_alone(function, |kernel, editor| editor.add_parameter(kernel, parameter))?);
        }
        // Prototypes get it too, also those in bodies, and calls would lack it.
        self.apply_all();
        let item = self.bodies[function].item;
        let tree = Arc::make_mut(&mut self.tree);
        Ok(tree.edit(|tree, editor| editor.add_parameter(function_at(tree, item), parameter))?)
    }

    pub fn declare_in_module(&mut self, declaration: &str) -> Result<Name, Failure> {
        self.apply_all();
        let name = Arc::make_mut(&mut self.tree).edit(|_, editor| editor.declare_in_module(declaration))?;
        self.declared = None;
        for (body, (item, _)) in self.bodies.iter_mut().zip(definitions(&self.tree)) {
            body.item = item;
            body.analyses.figures = None;
        }
        Ok(name)
    }

    pub(super) fn apply_all(&mut self) {
        for function in 0..self.bodies.len() {
            self.apply(function);
        }
    }

    /// Makes the queued edits of one function.
    ///
    /// New instructions are then told by their spans: they have none, or that of the one which they replace. So those
    /// from earlier edits carry a mark meanwhile, a span that no instruction can have.
    pub(super) fn apply(&mut self, function: usize) {
        let body = &mut self.bodies[function];
        if body.queue.at_start.is_empty() && body.queue.at_instructions.is_empty() {
            return;
        }
        let (queue, item, mark) = (mem::take(&mut body.queue), body.item, self.tree.span());
        body.declared = None;
        let ids = body.index.ids(function_at(&self.tree, item)).to_vec();
        let mut replaced = HashSet::new();
        for (instruction, id) in function_at_mut(&mut self.tree, item).instructions_mut().zip(&ids) {
            if body.index.is_removed(*id) {
                replaced.insert(instruction.span);
            } else if instruction.span.is_empty() {
                instruction.span = mark;
            }
        }
        self.edit_alone(function, |function, editor| queue.hand_to(editor, function, &ids)).expect("each was verified");
        let is_old = function_at_mut(&mut self.tree, item).instructions_mut().map(|instruction| {
            if instruction.span == mark {
                instruction.span = Span::default();
                return true;
            }
            !instruction.span.is_empty() && !replaced.contains(&instruction.span)
        });
        self.bodies[function].index.renumber(is_old);
    }

    /// Edits a function in a module of its own, so that the time does not depend on the others.
    fn edit_alone<T>(
        &mut self,
        function: usize,
        plan: impl FnOnce(&Function, &mut Editor<'_, Inst>) -> T,
    ) -> Result<T, EditError> {
        let item = &mut Arc::make_mut(&mut self.tree).items[self.bodies[function].item];
        let mut bench = bench(&self.spec);
        mem::swap(item, &mut bench.items[0]);
        let outcome = bench.edit(|bench, editor| plan(function_at(bench, 0), editor));
        mem::swap(item, &mut bench.items[0]);
        outcome
    }
}

impl Queue {
    /// Each edit acts as if it had been made at its call. So of those at the start, and of those after one instruction,
    /// the last comes first.
    fn hand_to(mut self, editor: &mut Editor<'_, Inst>, function: &Function, ids: &[Id]) {
        for code in self.at_start.into_iter().rev() {
            editor.insert_at_start(function, code);
        }
        for (instruction, id) in function.instructions().zip(ids) {
            let edits = self.at_instructions.remove(id).unwrap_or_default().into_iter();
            let (after, others): (Vec<_>, _) =
                edits.partition(|(edit, _)| matches!(edit, Edit::InsertAfter | Edit::ProbeAfter));
            for (edit, code) in others.into_iter().chain(after.into_iter().rev()) {
                edit.hand_to(editor, instruction, code);
            }
        }
    }
}

impl Edit {
    fn hand_to(self, editor: &mut Editor<'_, Inst>, instruction: &Instruction, code: Code) {
        match self {
            Self::InsertBefore | Self::Comment => editor.insert_before(instruction, code),
            Self::InsertAfter => editor.insert_after(instruction, code),
            Self::ProbeBefore => editor.probe_before(instruction, code),
            Self::ProbeAfter => editor.probe_after(instruction, code),
            Self::Replace => editor.replace(instruction, code),
        }
    }
}

/// A module that has the spec's instructions, and one empty kernel.
fn bench(spec: &Spec) -> Module {
    ptx_instr::parse(spec.source(".entry k() {}")).expect("it is PTX")
}

fn statements_of(bench: &mut Module) -> &mut Code {
    &mut bench.functions_mut().next().expect("it has a kernel").body.get_or_insert_default().statements
}

/// How deep the blocks inside this one nest.
fn nesting(block: &Block) -> usize {
    let depth = |statement: &Statement| if let Statement::Block(inner) = statement { 1 + nesting(inner) } else { 0 };
    block.statements.iter().map(depth).max().unwrap_or(0)
}
