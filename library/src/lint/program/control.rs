//! Lays out the basic blocks of a function as a [`Program`], and translates its branches and calls.

use foldhash::HashMap;

use super::operands::Translator;
use super::{Action, Call, Expr, Loop, Piece, Program, Register, Step, Type, Variable, Work, WorkKind};
use crate::ast::{FunctionDirective, Operand};
use crate::block_order::{Nesting, Visit};
use crate::resolve::Binding;
use crate::view::{Control, OperandRef};
use crate::{InstructionSet, ResolvedFunction, ResolvedInstruction, ResolvedModule};

/// The system calls that return, and that neither synchronize nor write shared memory.
const HARMLESS_CALLS: [&str; 3] = ["vprintf", "malloc", "free"];

/// The system call of a failed assertion.
const FAILED_ASSERTION: &str = "__assertfail";

pub fn translate<'m, I: InstructionSet>(
    module: &ResolvedModule<'m, I>,
    function: &ResolvedFunction<'m, I>,
    variables: &[Variable<'m>],
) -> Program<'m> {
    let registers = function.registers.iter().map(|register| Register { name: register.name, definitions: 0 });
    let program = Program { registers: registers.collect(), ..Program::default() };
    let mut translator = Translator { function, variables, program, pieces: HashMap::default() };
    let mut steps: Vec<_> =
        function.code.iter().enumerate().map(|(index, it)| translator.step(module, it, index)).collect();
    // The pieces of a result are known only from the loads after the call.
    for (step, instruction) in steps.iter_mut().zip(&function.code) {
        if let Action::Call(call) = &mut step.action {
            translator.connect(instruction, call);
        }
    }
    let pieces = |bindings: &[Binding]| bindings.iter().map(|binding| translator.pieces_of(Some(*binding))).collect();
    let (parameters, results) = (pieces(&function.parameters), pieces(&function.results));
    let mut program = Program { parameters, results, ..translator.program };
    Layout::new(function, &mut program).place(steps);
    program
}

impl<'m, I: InstructionSet> Translator<'_, 'm, I> {
    /// The step of one instruction. Its targets are still indices into the function's code.
    fn step(&mut self, module: &ResolvedModule<'m, I>, instruction: &ResolvedInstruction<'m, I>, index: usize) -> Step {
        let guard = instruction
            .guard
            .as_ref()
            .map(|guard| (self.binding(instruction.binding(&guard.predicate), Some(Type::PREDICATE)), !guard.negated));
        let effects = instruction.effects();
        let action = match effects.control {
            Control::Next => self.work(instruction, effects).map(Action::Work),
            Control::Branch => instruction.target().map(|target| match guard {
                Some(_) => Action::Branch { targets: [target, index + 1], leaves: None },
                None => Action::Jump(target),
            }),
            Control::IndexedBranch => self.switch(instruction),
            Control::Call => Some(self.call(module, instruction)),
            Control::Return => Some(Action::Return),
            Control::Exit => Some(Action::Exit),
            Control::Trap => Some(Action::Trap),
            _ => None,
        };
        Step { action: action.unwrap_or(Action::Unknown), guard, instruction: index, span: instruction.span, region: 0 }
    }

    fn switch(&mut self, instruction: &ResolvedInstruction<'m, I>) -> Option<Action> {
        let list = instruction.names().find_map(|(name, _)| match instruction.binding(name)? {
            Binding::TargetList(list) => Some(&self.function.target_lists[list]),
            _ => None,
        })?;
        let OperandRef::Value(index) = instruction.operands().next()?.value else { return None };
        let is_in_code = list.iter().all(|target| *target <= self.function.code.len());
        is_in_code.then(|| Action::Switch(self.value(instruction, index, None), list.as_slice().into()))
    }

    fn call(&mut self, module: &ResolvedModule<'m, I>, instruction: &ResolvedInstruction<'m, I>) -> Action {
        let mut callee = instruction.callee();
        if let Some(function) = callee.map(|callee| module.functions[callee].function)
            && function.body.is_none()
        {
            if function.name == FAILED_ASSERTION || function.directives.contains(&FunctionDirective::Noreturn) {
                return Action::Trap;
            }
            if HARMLESS_CALLS.contains(&function.name.as_str()) {
                let (inputs, outputs, accesses, events) = Default::default();
                let kind = WorkKind::Other;
                let has_register_result =
                    instruction.names().any(|(name, role)| role.is_written() && instruction.register(name).is_some());
                if !has_register_result {
                    return Action::Work(Work {
                        opcode: instruction.opcode(),
                        inputs,
                        outputs,
                        accesses,
                        events,
                        kind,
                    });
                }
            }
            callee = None;
        }
        self.program.callees.extend(callee);
        Action::Call(Call { callee, arguments: Vec::new(), results: Vec::new() }.into())
    }

    /// Fills in the arguments and results of a call.
    fn connect(&mut self, instruction: &ResolvedInstruction<'m, I>, call: &mut Call) {
        for operand in instruction.operands() {
            let OperandRef::List(list) = operand.value else { continue };
            for member in list {
                let pieces = self.pieces_of(member.name().and_then(|name| instruction.binding(name)));
                if operand.role.is_written() {
                    pieces.iter().for_each(|piece| self.program.registers[piece.register].definitions += 1);
                    call.results.push(pieces);
                } else if let Operand::Immediate(_) = member {
                    let piece = Piece { offset: 0, bits: u64::BITS, register: 0 };
                    call.arguments.push(vec![(piece, self.value(instruction, member, None))]);
                } else {
                    let read = |piece: Piece| (piece, Expr::Register(piece.register, Type::unsigned(piece.bits)));
                    call.arguments.push(pieces.into_iter().map(read).collect());
                }
            }
        }
    }
}

/// Puts the steps of a function into the order of its blocks and loops.
struct Layout<'a, 'm> {
    program: &'a mut Program<'m>,
    nesting: Nesting,
    /// The index in the function's code at which each block starts, and then the length of the code.
    starts: Vec<usize>,
}

impl<'a, 'm> Layout<'a, 'm> {
    fn new<I: InstructionSet>(function: &ResolvedFunction<'m, I>, program: &'a mut Program<'m>) -> Self {
        let flow = function.function.control_flow();
        let mut starts = vec![0];
        for block in flow.blocks() {
            starts.push(starts[block.index()] + flow.instructions(block).count());
        }
        Self { program, nesting: Nesting::new(&flow, &flow.loops()), starts }
    }

    /// The block that holds the instruction at this index, or the function's exit for the end of the code.
    fn block_at(&self, index: usize) -> usize {
        (self.starts.partition_point(|start| *start <= index) - 1).min(self.starts.len() - 2)
    }

    /// Fills the program with the steps of `code`, which are in the order of the text.
    fn place(mut self, code: Vec<Step>) {
        let mut code: Vec<_> = code.into_iter().map(Some).collect();
        let exit = self.starts.len() - 2;
        // Each block's first step, and the block that each step belongs to.
        let (mut entries, mut blocks) = (vec![None; exit + 1], Vec::new());
        let (mut open, mut current) = (Vec::new(), 0);
        self.program.loops.resize_with(self.nesting.loop_count(), || Loop {
            steps: 0..0,
            exits: Vec::new(),
            has_asynchronous_work: false,
            has_call: false,
        });
        for visit in self.nesting.visits() {
            let at = self.program.steps.len();
            match visit {
                Visit::EnterLoop(index) => {
                    entries[self.nesting.header(index)] = Some(at);
                    open.push((index, at));
                    self.push(Action::Enter(index));
                }
                Visit::Block(block) if block != exit && self.nesting.is_reachable(block) => {
                    current = block;
                    entries[block].get_or_insert(at);
                    let range = self.starts[block]..self.starts[block + 1];
                    self.program.steps.extend(code[range.clone()].iter_mut().flat_map(Option::take));
                    if self.program.steps[at..].last().is_none_or(falls_through) {
                        self.push(Action::Jump(range.end));
                    }
                }
                Visit::Block(_) => {}
                Visit::LeaveLoop => {
                    let (index, start) = open.pop().expect("the loop was entered");
                    self.push(Action::Repeat(index));
                    self.program.loops[index].steps = start..at + 1;
                }
            }
            blocks.resize(self.program.steps.len(), current);
        }
        let end = self.program.steps.len();
        self.push(Action::Return);
        self.link(&blocks, &entries, end);
        self.describe_loops(&blocks);
    }

    /// Adds a step that stands for no instruction.
    fn push(&mut self, action: Action) {
        let (instruction, span) =
            self.program.steps.last().map(|last| (last.instruction, last.span)).unwrap_or_default();
        self.program.steps.push(Step { action, guard: None, instruction, span, region: 0 });
    }

    /// Replaces each target by the index of its step, and numbers the regions.
    fn link(&mut self, blocks: &[usize], entries: &[Option<usize>], end: usize) {
        let mut steps = std::mem::take(&mut self.program.steps);
        let mut region = 0;
        for (step, &from) in steps.iter_mut().zip(blocks) {
            step.region = region;
            region += u32::from(step.work().is_some_and(Work::orders_accesses));
            let targets = match &mut step.action {
                Action::Jump(target) => std::slice::from_mut(target),
                Action::Branch { targets, .. } => targets,
                Action::Switch(_, targets) => &mut **targets,
                _ => continue,
            };
            for target in targets {
                let to = self.block_at(*target);
                *target = match self.nesting.repeated_loop(from, to) {
                    Some(repeated) => self.program.loops[repeated].steps.end - 1,
                    None => entries[to].unwrap_or(end),
                };
            }
        }
        // A jump to a later jump goes straight to the end of the chain.
        for at in (0..steps.len()).rev() {
            if let Action::Jump(target) = steps[at].action
                && let Action::Jump(further) = steps[target].action
                && at < target
                && target < further
            {
                steps[at].action = Action::Jump(further);
            }
        }
        self.program.steps = steps;
    }

    /// Finds the exits of each loop, and what its body does.
    fn describe_loops(&mut self, blocks: &[usize]) {
        for (at, &block) in blocks.iter().enumerate() {
            let Some(index) = self.nesting.innermost(block) else { continue };
            let (step, inner) = (&self.program.steps[at], &self.program.loops[index]);
            if !inner.steps.contains(&at) {
                continue;
            }
            let is_way_out = |target: &usize| {
                !inner.steps.contains(target) && !matches!(self.program.next_step(*target).action, Action::Trap)
            };
            let exit = match &step.action {
                Action::Branch { targets, .. } => targets.iter().copied().find(is_way_out),
                _ => None,
            };
            let Program { steps, loops, .. } = &mut *self.program;
            loops[index].has_asynchronous_work |= steps[at].work().is_some_and(Work::has_asynchronous_work);
            loops[index].has_call |= matches!(steps[at].action, Action::Call(_));
            if let (Some(exit), Action::Branch { leaves, .. }) = (exit, &mut steps[at].action) {
                *leaves = Some(index);
                loops[index].exits.push((at, exit));
            }
        }
        // A loop comes before its inner loops.
        let loops = &mut self.program.loops;
        for index in (0..loops.len()).rev() {
            if let Some(parent) = self.nesting.parent(index) {
                loops[parent].has_asynchronous_work |= loops[index].has_asynchronous_work;
                loops[parent].has_call |= loops[index].has_call;
            }
        }
    }
}

/// Whether control may go on with the next instruction of the text, and the step does not say so itself.
fn falls_through(step: &Step) -> bool {
    match step.action {
        Action::Branch { .. } | Action::Jump(_) => false,
        Action::Switch(..) | Action::Return | Action::Exit | Action::Trap => step.guard.is_some(),
        _ => true,
    }
}
