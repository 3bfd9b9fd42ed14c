//! The control-flow graph of one function, and the accessors that the other analyses read it through.
//!
//! `build.rs` constructs the graph. Inside `flow`, a statement is identified by its *position*, which is its index
//! among the function's statements with all braces removed, and a register by its index in [`ControlFlow::registers`].

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::registers::{Access, Action, Register};
use crate::analysis::graph::{Graph, Lists};
use crate::ast::{Function, Instruction, Label, NodeId, Statement};

/// A basic block of one [`ControlFlow`]. Blocks are ordered as in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BlockId(pub(super) usize);

impl BlockId {
    /// The block's index in [`ControlFlow::blocks`], from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// The edges between blocks, in both directions.
#[derive(Debug)]
pub(super) struct Edges {
    pub(super) successors: Graph,
    pub(super) predecessors: Graph,
}

impl Edges {
    pub(super) fn block_count(&self) -> usize {
        self.successors.node_count()
    }
}

/// A function as basic blocks, with the registers that each instruction reads and writes.
///
/// A block starts at a label that something branches to. It ends with a branch, a return, `exit`, `trap` or a call of a
/// `.noreturn` function. Labels and directives belong to the block of the next instruction, and braces to none.
///
/// # Panics
/// Here and in the analyses, a method may panic on an instruction, block or register of another function. A clone of an
/// instruction is not the instruction.
pub struct ControlFlow<'f, I> {
    pub(super) function: &'f Function<I>,
    /// A statement's position is its index here.
    pub(super) statements: Vec<&'f Statement<I>>,
    /// The position of each block's first statement, and then the number of statements.
    pub(super) starts: Vec<usize>,
    pub(super) edges: Edges,
    pub(super) is_reachable: Vec<bool>,
    /// The blocks from whose end control may return to the caller, which then reads the `results`.
    pub(super) returning: Vec<usize>,
    /// The registers that hold the function's results, in ascending order.
    pub(super) results: Vec<usize>,
    pub(super) registers: Vec<Register<'f>>,
    /// For each position, the registers that the statement reads and writes.
    pub(super) accesses: Lists<Access>,
    /// The positions of the [`unknown_statements`](Self::unknown_statements), in ascending order.
    pub(super) unknown: Vec<usize>,
    /// The position of each instruction. It is built on first use, since most users of blocks never need it.
    pub(super) positions: OnceLock<HashMap<NodeId, usize>>,
}

impl<'f, I> ControlFlow<'f, I> {
    /// The function that this graph describes.
    pub fn function(&self) -> &'f Function<I> {
        self.function
    }

    /// All blocks, from the entry to the exit.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = BlockId> + ExactSizeIterator + use<I> {
        (0..self.edges.block_count()).map(BlockId)
    }

    /// The first block. It has predecessors if the function starts with a loop.
    pub fn entry(&self) -> BlockId {
        BlockId(0)
    }

    /// The last block, which has no instructions. Every way out of the function leads to it.
    pub fn exit(&self) -> BlockId {
        BlockId(self.edges.block_count() - 1)
    }

    /// The blocks that control may go to from `block`, in order and without repeats.
    pub fn successors(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> {
        self.edges.successors.successors(block.0).iter().copied().map(BlockId)
    }

    /// The blocks that control may come from to `block`, in order and without repeats.
    pub fn predecessors(&self, block: BlockId) -> impl ExactSizeIterator<Item = BlockId> {
        self.edges.predecessors.successors(block.0).iter().copied().map(BlockId)
    }

    /// Whether a path leads from the entry to `block`.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.is_reachable[block.0]
    }

    /// The statements of a block. A nested `{ }` is replaced by the statements inside it.
    pub fn statements(&self, block: BlockId) -> &[&'f Statement<I>] {
        &self.statements[self.positions_of(block)]
    }

    /// The instructions of a block.
    pub fn instructions(&self, block: BlockId) -> impl DoubleEndedIterator<Item = &'f Instruction<I>> {
        self.positions_of(block).filter_map(|position| self.instruction_at(position))
    }

    /// The first label before a block's first instruction.
    pub fn label(&self, block: BlockId) -> Option<&'f Label> {
        for statement in self.statements(block) {
            match statement {
                Statement::Label(label) => return Some(label),
                Statement::Instruction(_) | Statement::Invalid(_) => break,
                _ => {}
            }
        }
        None
    }

    /// The block that an instruction is in.
    pub fn block_of(&self, instruction: &Instruction<I>) -> BlockId {
        self.block_at(self.position(instruction))
    }

    /// The registers that occur in instructions or hold results.
    pub fn registers(&self) -> &[Register<'f>] {
        &self.registers
    }

    /// The registers that an instruction reads, each once.
    ///
    /// The guard and the carry flag are included. A wait reads the registers that asynchronous instructions were still
    /// using.
    pub fn reads(&self, instruction: &Instruction<I>) -> Vec<Register<'f>> {
        self.distinct(self.read_at(self.position(instruction)).collect())
    }

    /// The registers that an instruction may change, each once.
    pub fn writes(&self, instruction: &Instruction<I>) -> Vec<Register<'f>> {
        self.distinct(self.written_at(self.position(instruction)).map(|access| access.register).collect())
    }

    /// The statements that were not understood, so that the analyses assume the worst of them.
    ///
    /// - An unparsed statement, or an instruction without facts, may read and change each register that it names, and
    ///   the carry flag. It may go on, return, or branch to a label that it names.
    /// - A branch whose targets are not known goes to an empty block before the exit, and from there to every label.
    /// - A write to a name without a declaration in sight changes nothing that is tracked.
    /// - A wait, in a function whose waits have too many registers in flight to list, keeps those live everywhere.
    pub fn unknown_statements(&self) -> impl ExactSizeIterator<Item = &'f Statement<I>> {
        self.unknown.iter().map(|&position| self.statements[position])
    }

    pub(super) fn positions_of(&self, block: BlockId) -> Range<usize> {
        self.starts[block.0]..self.starts[block.0 + 1]
    }

    pub(super) fn block_at(&self, position: usize) -> BlockId {
        BlockId(self.starts.partition_point(|&start| start <= position) - 1)
    }

    pub(super) fn instruction_at(&self, position: usize) -> Option<&'f Instruction<I>> {
        if let Statement::Instruction(instruction) = self.statements[position] { Some(instruction) } else { None }
    }

    pub(super) fn position(&self, instruction: &Instruction<I>) -> usize {
        let positions = self.positions.get_or_init(|| {
            let entry = |position| Some((self.instruction_at(position)?.id(), position));
            (0..self.statements.len()).filter_map(entry).collect()
        });
        match positions.get(&instruction.id()) {
            Some(&position) => position,
            None => panic!("the instruction is not one of the function `{}`", self.function.name),
        }
    }

    pub(super) fn read_at(&self, position: usize) -> impl Iterator<Item = usize> {
        self.accesses[position].iter().filter(|access| access.action == Action::Read).map(|access| access.register)
    }

    pub(super) fn written_at(&self, position: usize) -> impl Iterator<Item = &Access> {
        self.accesses[position].iter().filter(|access| access.action != Action::Read)
    }

    /// The registers with these indices, sorted and without repeats.
    pub(super) fn distinct(&self, mut indices: Vec<usize>) -> Vec<Register<'f>> {
        indices.sort_unstable();
        indices.dedup();
        indices.into_iter().map(|index| self.registers[index]).collect()
    }
}

impl<I> fmt::Debug for ControlFlow<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let successors: Vec<_> = self.blocks().map(|block| self.edges.successors.successors(block.0)).collect();
        let mut fields = f.debug_struct("ControlFlow");
        fields.field("function", &self.function.name).field("successors", &successors).finish_non_exhaustive()
    }
}
