//! Reaching definitions: which writes of a register reach which reads. Dead-code removal finds its dead instructions
//! here too.

use std::mem;
use std::ops::Range;

use super::blocks::{BlockId, ControlFlow};
use super::dataflow::Transfer;
use super::registers::{Action, Register};
use crate::analysis::graph::Lists;
use crate::analysis::graph::sets::{Set, Sets};
use crate::ast::{Instruction, Invalid, Statement};

/// The definitions and uses of each register, and which reach which.
///
/// A definition reaches up to the next write that certainly replaces it, so it passes a guarded write. A definition in
/// an unreachable block reaches no other block.
#[derive(Debug)]
pub struct DefUse<'a, 'f, I> {
    flow: &'a ControlFlow<'f, I>,
    /// For each register, its value from outside and then its writes. A write's *number* is its index in
    /// [`Lists::members`], and the sets hold these numbers.
    writes: Lists<Write>,
    /// For each register, the positions that read it.
    reads: Lists<usize>,
    sets: Sets,
    /// For each block, the writes that reach its start.
    reaching_start: Vec<Set>,
    /// The writes that reach a return.
    reaching_return: Set,
}

/// Where a register's value may come from.
#[derive(Debug)]
#[non_exhaustive]
pub enum Definition<'f, I> {
    /// From outside the function: the register is a parameter, is declared at module scope, or has not been written.
    Outside,
    /// From this instruction.
    Instruction(&'f Instruction<I>),
    /// From a statement that could not be parsed and that names the register.
    Unparsed(&'f Invalid),
}

#[derive(Clone, Copy, Debug)]
struct Write {
    /// `None` for the value from outside.
    position: Option<usize>,
    overwrites: bool,
}

/// A test of a register's number, or of a position.
type Test<'a> = &'a dyn Fn(usize) -> bool;

impl<'f, I> ControlFlow<'f, I> {
    /// Links the writes of registers with their reads.
    pub fn def_use(&self) -> DefUse<'_, 'f, I> {
        let positions = 0..self.statements.len();
        let reads: Vec<_> = positions.flat_map(|at| self.read_at(at).map(move |register| (register, at))).collect();
        DefUse { reads: Lists::grouped(self.registers.len(), &reads), ..self.definitions(&|_| true, &|_| true) }
    }

    /// The instructions that no side effect and no result depends on, and the unreachable instructions.
    ///
    /// An instruction is dead until it is shown to be needed, so values that only feed each other around a loop are
    /// found too.
    pub(crate) fn dead_instructions(&self, has_effect: impl Fn(&'f Instruction<I>) -> bool) -> Vec<&'f Instruction<I>> {
        let writes_live = |position| self.written_at(position).any(|it| self.registers[it.register].is_always_live());
        let stays = |position| writes_live(position) || self.instruction_at(position).is_some_and(&has_effect);
        let mut is_root: Vec<_> = (0..self.statements.len()).map(stays).collect();
        for &position in &self.unknown {
            is_root[position] = true;
        }
        let reachable = self.blocks().filter(|&block| self.is_reachable(block)).flat_map(|it| self.positions_of(it));
        let roots = reachable.filter(|&position| is_root[position]).collect();
        let crosses_blocks = self.read_across_blocks();
        // A root is kept whether or not its results are read, so its writes need no tracking. A `wgmma` has hundreds.
        self.definitions(&|register| crosses_blocks[register], &|position| !is_root[position]).unneeded_by(roots)
    }

    /// For each register, whether a block may read a value that it has not written itself, or the function returns it.
    /// Most registers hold a temporary value within one block.
    fn read_across_blocks(&self) -> Vec<bool> {
        let mut is_read = vec![false; self.registers.len()];
        self.results.iter().for_each(|&result| is_read[result] = true);
        let mut overwritten_in = vec![None; self.registers.len()];
        for block in self.blocks() {
            for position in self.positions_of(block) {
                for register in self.read_at(position) {
                    is_read[register] |= overwritten_in[register] != Some(block);
                }
                for access in self.written_at(position).filter(|access| access.action == Action::Overwrite) {
                    overwritten_in[access.register] = Some(block);
                }
            }
        }
        is_read
    }

    /// Solves reaching definitions for the wanted registers, and leaves the lists of reads empty. A write at
    /// an untracked position reaches no other block, but still kills earlier writes.
    fn definitions(&self, is_wanted: Test<'_>, is_tracked: Test<'_>) -> DefUse<'_, 'f, I> {
        let outside = Write { position: None, overwrites: true };
        let mut writes: Vec<_> = (0..self.registers.len()).map(|register| (register, outside)).collect();
        for position in 0..self.statements.len() {
            for access in self.written_at(position) {
                let overwrites = access.action == Action::Overwrite;
                writes.push((access.register, Write { position: Some(position), overwrites }));
            }
        }
        let writes = Lists::grouped(self.registers.len(), &writes);

        let mut sets = Sets::new(writes.members().len());
        let wanted = (0..writes.len()).filter(|&register| is_wanted(register));
        let from_outside: Vec<_> = wanted.map(|register| writes.range(register).start).collect();
        let at_entry = sets.change(Set::EMPTY, &[], &from_outside);
        let solution =
            self.definition_transfer(&writes, is_wanted, is_tracked).solve_forward(&self.edges, &mut sets, at_entry);
        let mut reaching_return = Set::EMPTY;
        if !self.results.is_empty() {
            for &block in &self.returning {
                reaching_return = sets.union(reaching_return, solution.outgoing[block]);
            }
        }
        DefUse { flow: self, writes, reads: Lists::new(), sets, reaching_start: solution.incoming, reaching_return }
    }

    fn definition_transfer(&self, writes: &Lists<Write>, is_wanted: Test<'_>, is_tracked: Test<'_>) -> Transfer {
        let mut transfer = Transfer::new();
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        let mut seen_in = vec![None; self.registers.len()];
        for block in self.blocks() {
            for access in self.positions_of(block).flat_map(|position| self.written_at(position)) {
                if !is_wanted(access.register) || seen_in[access.register].replace(block) == Some(block) {
                    continue;
                }
                let own = writes_between(writes, access.register, self.positions_of(block));
                match own.clone().rfind(|&write| writes.members()[write].overwrites) {
                    Some(last) => {
                        let all = writes.range(access.register);
                        removed.push((all.start, all.end));
                        added.extend(last..own.end);
                    }
                    None => added.extend(own),
                }
            }
            added.retain(|&write| writes.members()[write].position.is_some_and(is_tracked));
            transfer.push_block(&mut removed, &mut added);
        }
        transfer
    }
}

/// The numbers of a register's writes at these positions.
fn writes_between(writes: &Lists<Write>, register: usize, positions: Range<usize>) -> Range<usize> {
    let first = writes.range(register).start;
    let count_before = |limit| writes[register].partition_point(|write| write.position < Some(limit));
    first + count_before(positions.start)..first + count_before(positions.end)
}

impl<'f, I> DefUse<'_, 'f, I> {
    /// The instructions that write a register, in order.
    pub fn definitions(&self, register: Register<'f>) -> Vec<&'f Instruction<I>> {
        self.instructions(self.writes[register.index].iter().filter_map(|write| write.position))
    }

    /// The instructions that read a register, in order.
    pub fn uses(&self, register: Register<'f>) -> Vec<&'f Instruction<I>> {
        self.instructions(self.reads[register.index].iter().copied())
    }

    /// The definitions that may give `register` the value that it has just before `instruction`, in order.
    pub fn reaching(&self, instruction: &Instruction<I>, register: Register<'f>) -> Vec<Definition<'f, I>> {
        let (block, mut own) = self.earlier_in_block(self.flow.position(instruction), register.index);
        let mut numbers = Vec::new();
        match own.clone().rfind(|&write| self.writes.members()[write].overwrites) {
            Some(last) => own.start = last,
            None => numbers = self.sets.members_in(self.reaching_start[block.0], self.writes.range(register.index)),
        }
        let mut positions: Vec<_> =
            numbers.into_iter().chain(own).map(|write| self.writes.members()[write].position).collect();
        positions.sort_unstable();
        positions.dedup();
        let definition = |position: Option<usize>| match position.map(|position| self.flow.statements[position]) {
            Some(Statement::Instruction(instruction)) => Definition::Instruction(instruction),
            Some(Statement::Invalid(invalid)) => Definition::Unparsed(invalid),
            _ => Definition::Outside,
        };
        positions.into_iter().map(definition).collect()
    }

    /// The instructions that may read what `definition` writes into `register`, in order.
    pub fn reached(&self, definition: &Instruction<I>, register: Register<'f>) -> Vec<&'f Instruction<I>> {
        let position = self.flow.position(definition);
        let Some(number) = writes_between(&self.writes, register.index, position..position + 1).next_back() else {
            return Vec::new();
        };
        let is_reached = |&reader: &usize| {
            let (block, own) = self.earlier_in_block(reader, register.index);
            match own.into_iter().rfind(|&write| write == number || self.writes.members()[write].overwrites) {
                Some(write) => write == number,
                None => self.sets.contains(self.reaching_start[block.0], number),
            }
        };
        self.instructions(self.reads[register.index].iter().copied().filter(is_reached))
    }

    /// The instructions on which neither the function's results nor the statements at the positions in `open` depend.
    fn unneeded_by(&self, mut open: Vec<usize>) -> Vec<&'f Instruction<I>> {
        let flow = self.flow;
        let mut seen = Vec::new();
        let mut need_reaching = |set: Set, register: usize, open: &mut Vec<usize>| {
            let numbers = self.sets.new_members_in(set, self.writes.range(register), &mut seen);
            open.extend(numbers.into_iter().filter_map(|write| self.writes.members()[write].position));
        };
        for &result in &flow.results {
            need_reaching(self.reaching_return, result, &mut open);
        }

        let mut is_needed = vec![false; flow.statements.len()];
        // For each write, whether an earlier backward walk has passed it, and so has already found the writes before
        // it.
        let mut is_passed = vec![false; self.writes.members().len()];
        while let Some(position) = open.pop() {
            if mem::replace(&mut is_needed[position], true) {
                continue;
            }
            'reads: for register in flow.read_at(position) {
                let (block, own) = self.earlier_in_block(position, register);
                for number in own.rev() {
                    let write = self.writes.members()[number];
                    open.extend(write.position);
                    if mem::replace(&mut is_passed[number], true) || write.overwrites {
                        continue 'reads;
                    }
                }
                need_reaching(self.reaching_start[block.0], register, &mut open);
            }
        }
        self.instructions((0..is_needed.len()).filter(|&position| !is_needed[position]))
    }

    /// The block of `position`, and the numbers of the register's writes that precede `position` in that block.
    fn earlier_in_block(&self, position: usize, register: usize) -> (BlockId, Range<usize>) {
        let block = self.flow.block_at(position);
        (block, writes_between(&self.writes, register, self.flow.positions_of(block).start..position))
    }

    fn instructions(&self, positions: impl Iterator<Item = usize>) -> Vec<&'f Instruction<I>> {
        let mut instructions: Vec<_> = positions.filter_map(|position| self.flow.instruction_at(position)).collect();
        instructions.dedup_by_key(|instruction| instruction.id());
        instructions
    }
}

impl<I> Clone for Definition<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Definition<'_, I> {}
