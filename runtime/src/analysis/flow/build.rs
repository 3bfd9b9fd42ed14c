//! Builds a [`ControlFlow`] from the result of `scan.rs`: splits the statements into basic blocks, and adds the edges.

use std::sync::OnceLock;

use super::blocks::{ControlFlow, Edges};
use super::in_flight;
use super::scan::{Jump, Scan};
use super::summary::Summaries;
use crate::analysis::graph::Graph;
use crate::analysis::scope::ModuleScope;
use crate::ast::{Function, Item, Module, Statement};
use crate::table::InstructionSet;

impl<I: InstructionSet> Module<I> {
    /// The control flow of each kernel and function that has a body, in order.
    ///
    /// ```
    /// let module = ptx_instr::parse(".entry k() { .reg .pred p; @p bra done; trap; done: ret; }")?;
    /// let flow = &module.control_flows()[0];
    /// let last_successor = flow.successors(flow.entry()).last().unwrap();
    /// assert_eq!(flow.label(last_successor).unwrap().name, "done");
    /// assert_eq!(flow.blocks().len(), 4); // three with code, and the exit
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn control_flows(&self) -> Vec<ControlFlow<'_, I>> {
        let mut builder = FlowBuilder::new(self);
        (0..self.items.len()).filter_map(|index| builder.of_item(index)).collect()
    }

    /// One of the [`control_flows`](Self::control_flows). `None` unless `function` is in this module and has a body.
    ///
    /// ```
    /// let module = ptx_instr::parse(".func f(); .entry k() { ret; }")?;
    /// let [f, k] = ["f", "k"].map(|name| module.control_flow_of(module.function(name).unwrap()));
    /// assert!(f.is_none() && k.is_some_and(|flow| flow.function().name == "k"));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn control_flow_of(&self, function: &Function<I>) -> Option<ControlFlow<'_, I>> {
        FlowBuilder::new(self).of_item(self.items.iter().position(|item| item.id() == function.id())?)
    }
}

impl<I: InstructionSet> Function<I> {
    /// The control flow of this function alone.
    ///
    /// [`Module::control_flows`] also knows which callees are `.noreturn`, and which registers the module declares.
    pub fn control_flow(&self) -> ControlFlow<'_, I> {
        let mut scan = Scan::new(self);
        let mut summaries = Summaries::default();
        self.walk(|statement, scope| scan.statement(statement, scope, &mut summaries));
        build(scan)
    }
}

/// Builds the control flow of a module's functions, in ascending order. It may skip any of them.
pub(crate) struct FlowBuilder<'m, I> {
    module: &'m Module<I>,
    names: ModuleScope<'m, I>,
    summaries: Summaries,
}

impl<'m, I: InstructionSet> FlowBuilder<'m, I> {
    pub(crate) fn new(module: &'m Module<I>) -> Self {
        Self { module, names: ModuleScope::new(module), summaries: Summaries::default() }
    }

    /// The control flow of the item at `index`, if that is a function with a body.
    pub(crate) fn of_item(&mut self, index: usize) -> Option<ControlFlow<'m, I>> {
        let Item::Function(function @ Function { body: Some(_), .. }) = &self.module.items[index] else { return None };
        let mut scan = Scan::new(function);
        self.names.enter(index, &mut |statement, scope: &_| scan.statement(statement, scope, &mut self.summaries));
        Some(build(scan))
    }
}

fn build<I>(mut scan: Scan<'_, I>) -> ControlFlow<'_, I> {
    if scan.has_unparsed_list {
        for jump in &mut scan.jumps {
            jump.goes_anywhere |= matches!(scan.statements[jump.position], Statement::Invalid(_));
        }
    }
    let partition = Partition::new(&scan);
    let (successors, returning) = partition.join(&scan);
    let search = successors.depth_first([0]);
    let mut flow = ControlFlow {
        function: scan.function,
        statements: scan.statements,
        starts: partition.starts,
        is_reachable: (0..successors.node_count()).map(|block| search.reaches(block)).collect(),
        edges: Edges { predecessors: successors.reversed(), successors },
        returning,
        registers: scan.numbering.registers,
        accesses: scan.accesses,
        results: scan.results,
        unknown: scan.unknown,
        positions: OnceLock::new(),
    };
    in_flight::read_at_waits(&mut flow, &scan.async_uses, &scan.waits);
    flow
}

/// Whether the statement is executed, unlike a label or a directive.
fn is_executed<I>(statement: &Statement<I>) -> bool {
    matches!(statement, Statement::Instruction(_) | Statement::Invalid(_))
}

/// The division of a function's statements into basic blocks.
struct Partition {
    /// The position of each block's first statement, and then the number of statements.
    starts: Vec<usize>,
    /// The positions that a jump with unknown targets may go to. `None` if the function has no such jump. Otherwise an
    /// extra empty block before the exit has an edge to each of them.
    any_target: Option<Vec<usize>>,
}

impl Partition {
    fn new<I>(scan: &Scan<'_, I>) -> Self {
        let mut is_leader = vec![false; scan.statements.len() + 1];
        for jump in &scan.jumps {
            is_leader[jump.position + 1] = true;
            for label in &jump.labels {
                is_leader[scan.labels[label]] = true;
            }
        }
        let mut any_target = None;
        if scan.jumps.iter().any(|jump| jump.goes_anywhere) {
            let positions = 0..scan.statements.len();
            let targets: Vec<_> = positions.filter(|&position| may_be_target(scan.statements[position])).collect();
            for &target in &targets {
                is_leader[target] = true;
            }
            any_target = Some(targets);
        }

        // A label or directive belongs to the block of the next instruction, or to the exit if no instruction follows.
        let mut starts = vec![0];
        let mut after_instruction = 0;
        let mut is_cut = false;
        for (position, statement) in scan.statements.iter().enumerate() {
            is_cut |= is_leader[position];
            if is_executed(statement) {
                if is_cut && after_instruction > 0 {
                    starts.push(after_instruction);
                }
                after_instruction = position + 1;
                is_cut = false;
            }
        }
        if any_target.is_some() {
            starts.push(after_instruction);
        }
        starts.extend([after_instruction, scan.statements.len()]);
        Self { starts, any_target }
    }

    fn block_at(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start <= position) - 1
    }

    /// The edges, and the blocks from whose end control may go back to the caller.
    fn join<I>(&self, scan: &Scan<'_, I>) -> (Graph, Vec<usize>) {
        let exit = self.starts.len() - 2;
        let code_blocks = exit - usize::from(self.any_target.is_some());
        let mut edges = Vec::new();
        let mut returning = Vec::new();
        let mut jumps = scan.jumps.iter().peekable();
        let mut targets = Vec::new();
        for block in 0..exit {
            let jump: Option<&Jump> = jumps.next_if(|jump| jump.position < self.starts[block + 1]);
            if block == code_blocks {
                targets.extend(self.any_target.iter().flatten().map(|&position| self.block_at(position)));
            } else if jump.is_none_or(|jump| jump.falls_through) {
                targets.push(if block + 1 == code_blocks { exit } else { block + 1 });
            }
            if let Some(jump) = jump {
                targets.extend(jump.labels.iter().map(|label| self.block_at(scan.labels[label])));
                if jump.goes_anywhere {
                    targets.push(code_blocks);
                }
            }
            // Running past the last instruction is a return.
            if targets.contains(&exit) || jump.is_some_and(|jump| jump.returns) {
                returning.push(block);
            }
            if jump.is_some_and(|jump| jump.leaves) || targets.is_empty() {
                targets.push(exit);
            }
            targets.sort_unstable();
            targets.dedup();
            edges.extend(targets.drain(..).map(|target| (block, target)));
        }
        (Graph::new(exit + 1, edges), returning)
    }
}

/// Whether a branch can name the statement. ptxas also takes the name of a list or call prototype for a label, and
/// unparsed text may contain a label.
fn may_be_target<I>(statement: &Statement<I>) -> bool {
    use Statement::*;
    matches!(statement, Label(_) | BranchTargets(_) | CallTargets(_) | CallPrototype(_) | Invalid(_))
}
