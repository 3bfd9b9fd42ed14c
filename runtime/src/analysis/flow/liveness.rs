//! Which registers hold a value that may still be read.

use std::collections::BTreeSet;
use std::ops::{Add, Range, Sub};

use super::blocks::{BlockId, ControlFlow};
use super::dataflow::Transfer;
use super::registers::{Action, Register};
use super::sets::{Set, Sets};
use crate::ast::Instruction;
use crate::vocabulary::ScalarType;

/// A register is live where some path leads to a read of it, with no write on the way that surely replaces all of it.
///
/// So a guarded write does not end the life of the old value. The caller reads the results that are registers.
#[derive(Debug)]
pub struct Liveness<'a, 'f, I> {
    flow: &'a ControlFlow<'f, I>,
    crossing: Crossing,
    sets: Sets,
    live_in: Vec<Set>,
    live_out: Vec<Set>,
    peaks: Vec<Pressure>,
}

/// How much is live at once, without the carry flag.
///
/// It only estimates what ptxas allocates, which reorders, recomputes and removes instructions first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pressure {
    /// In registers of 32 bits, as ptxas counts: a `.b64` takes two, and a `.b16` one.
    pub registers: usize,
    /// The `.pred` registers.
    pub predicates: usize,
}

/// The registers that are live at the border of some block. Most are not, and only these go into the sets.
#[derive(Debug)]
struct Crossing {
    /// For each register, its number in the sets.
    members: Vec<Option<usize>>,
    /// For each number in the sets, its register.
    registers: Vec<usize>,
}

impl Crossing {
    fn member(&mut self, register: usize) -> usize {
        *self.members[register].get_or_insert_with(|| {
            self.registers.push(register);
            self.registers.len() - 1
        })
    }
}

impl<'f, I> ControlFlow<'f, I> {
    /// Finds the live registers.
    pub fn liveness(&self) -> Liveness<'_, 'f, I> {
        let mut crossing = Crossing { members: vec![None; self.registers.len()], registers: Vec::new() };
        // These are the first in the sets, so both lists ascend.
        let results: Vec<_> = self.results.iter().map(|&register| crossing.member(register)).collect();
        let globals = self.registers.iter().filter(|register| register.is_global());
        let globals: Vec<_> = globals.map(|register| crossing.member(register.index)).collect();
        let transfer = self.liveness_transfer(&mut crossing);

        let mut sets = Sets::new(crossing.registers.len());
        let everywhere = sets.change(Set::EMPTY, &[], &globals);
        let at_return = sets.change(everywhere, &[], &results);
        let mut seeds = vec![everywhere; self.blocks().len()];
        for &block in &self.returning {
            seeds[block] = at_return;
        }
        let solution = transfer.solve_backward(&self.edges, &mut sets, seeds);
        let (live_in, live_out) = (solution.outgoing, solution.incoming);
        let mut liveness = Liveness { flow: self, crossing, sets, live_in, live_out, peaks: Vec::new() };
        liveness.peaks = liveness.block_peaks();
        liveness
    }

    fn liveness_transfer(&self, crossing: &mut Crossing) -> Transfer {
        // For each register, the latest block that overwrites it or reads its value from before.
        let mut settled_in = vec![None; self.registers.len()];
        let mut exposed = Vec::new();
        for block in self.blocks() {
            for position in self.positions_of(block) {
                for register in self.read_at(position) {
                    if settled_in[register].replace(block) != Some(block) {
                        exposed.push((block, crossing.member(register)));
                    }
                }
                for register in self.overwritten_at(position) {
                    settled_in[register] = Some(block);
                }
            }
        }

        let mut transfer = Transfer::new();
        let mut exposed = exposed.into_iter().peekable();
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for block in self.blocks() {
            for register in self.positions_of(block).flat_map(|position| self.overwritten_at(position)) {
                removed.extend(crossing.members[register].map(|member| (member, member + 1)));
            }
            while let Some((_, member)) = exposed.next_if(|&(reader, _)| reader == block) {
                added.push(member);
            }
            transfer.push_block(&mut removed, &mut added);
        }
        transfer
    }

    fn overwritten_at(&self, position: usize) -> impl Iterator<Item = usize> {
        self.accesses[position].iter().filter(|access| access.action == Action::Overwrite).map(|access| access.register)
    }
}

impl<'f, I> Liveness<'_, 'f, I> {
    /// The registers that are live at the start of a block.
    pub fn live_in(&self, block: BlockId) -> Vec<Register<'f>> {
        self.flow.distinct(self.registers_of(self.live_in[block.0]).collect())
    }

    /// The registers that are live at the end of a block.
    pub fn live_out(&self, block: BlockId) -> Vec<Register<'f>> {
        self.flow.distinct(self.registers_of(self.live_out[block.0]).collect())
    }

    /// The registers that are live just before an instruction. This goes through the rest of its block.
    pub fn live_before(&self, instruction: &Instruction<I>) -> Vec<Register<'f>> {
        let position = self.flow.position(instruction);
        self.live_from(self.flow.block_at(position), position)
    }

    /// The registers that are live just after an instruction. This goes through the rest of its block.
    pub fn live_after(&self, instruction: &Instruction<I>) -> Vec<Register<'f>> {
        let position = self.flow.position(instruction);
        self.live_from(self.flow.block_at(position), position + 1)
    }

    /// The most that is live at once, in all code that can be reached. Each figure has its own peak.
    pub fn peak(&self) -> Pressure {
        self.peak_in(self.flow.blocks().filter(|&block| self.flow.is_reachable(block)))
    }

    /// The same within some blocks, such as a loop's. What only lives through them counts too.
    pub fn peak_in(&self, blocks: impl IntoIterator<Item = BlockId>) -> Pressure {
        blocks.into_iter().fold(Pressure::default(), |peak, block| peak.max(self.peaks[block.0]))
    }

    fn registers_of(&self, set: Set) -> impl Iterator<Item = usize> {
        self.sets.members(set).into_iter().map(|member| self.crossing.registers[member])
    }

    fn live_from(&self, block: BlockId, start: usize) -> Vec<Register<'f>> {
        let mut live: BTreeSet<_> = self.registers_of(self.live_out[block.0]).collect();
        let Range { end, .. } = self.flow.positions_of(block);
        for position in (start..end).rev() {
            for register in self.flow.overwritten_at(position) {
                live.remove(&register);
            }
            live.extend(self.flow.read_at(position));
        }
        live.into_iter().map(|register| self.flow.registers[register]).collect()
    }

    /// Walks each block backwards and counts changes, so that no set is ever listed.
    fn block_peaks(&self) -> Vec<Pressure> {
        let flow = self.flow;
        let weights: Vec<_> = self.crossing.registers.iter().map(|&index| Load::of(flow.registers[index])).collect();
        // For each register, the latest block that has touched it, and whether it is live at the point of that walk.
        let mut touched = vec![None; flow.registers.len()];
        let mut peaks = Vec::with_capacity(flow.blocks().len());
        for (block, mut load) in flow.blocks().zip(self.sets.sums(&self.live_out, &weights)) {
            let mut peak = load.0;
            for position in flow.positions_of(block).rev() {
                let mut mark = |register: usize, is_live: bool| {
                    let was_live = match touched[register].replace((block, is_live)) {
                        Some((toucher, was_live)) if toucher == block => was_live,
                        _ => self.is_live_out(block, register),
                    };
                    if was_live != is_live {
                        let weight = Load::of(flow.registers[register]);
                        load = if is_live { load + weight } else { load - weight };
                    }
                };
                flow.overwritten_at(position).for_each(|register| mark(register, false));
                flow.read_at(position).for_each(|register| mark(register, true));
                peak = peak.max(load.0);
            }
            peaks.push(peak);
        }
        peaks
    }

    fn is_live_out(&self, block: BlockId, register: usize) -> bool {
        self.crossing.members[register].is_some_and(|member| self.sets.contains(self.live_out[block.0], member))
    }
}

impl Pressure {
    fn max(self, other: Self) -> Self {
        Self { registers: self.registers.max(other.registers), predicates: self.predicates.max(other.predicates) }
    }
}

/// The pressure at one point, which unlike a peak can be added up.
#[derive(Clone, Copy, Default)]
struct Load(Pressure);

impl Load {
    fn of(register: Register<'_>) -> Self {
        Self(match register.ty() {
            None => Pressure::default(),
            Some(ScalarType::Pred) => Pressure { registers: 0, predicates: 1 },
            Some(ty) => Pressure { registers: ty.bits().div_ceil(32) as usize, predicates: 0 },
        })
    }
}

impl Add for Load {
    type Output = Self;

    fn add(self, Self(other): Self) -> Self {
        Self(Pressure {
            registers: self.0.registers + other.registers,
            predicates: self.0.predicates + other.predicates,
        })
    }
}

impl Sub for Load {
    type Output = Self;

    fn sub(self, Self(other): Self) -> Self {
        Self(Pressure {
            registers: self.0.registers - other.registers,
            predicates: self.0.predicates - other.predicates,
        })
    }
}
