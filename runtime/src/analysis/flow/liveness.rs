//! Liveness analysis: which registers hold a value that may still be read, and how many do so at once.

use std::ops::{Add, Sub};
use std::sync::OnceLock;

use super::blocks::{BlockId, ControlFlow};
use super::dataflow::Transfer;
use super::registers::{Action, Register};
use crate::analysis::graph::sets::{Set, Sets};
use crate::ast::Instruction;
use crate::vocabulary::ScalarType;

/// The live registers at each block and instruction of a function.
///
/// A register is live where some path leads to a read of it, with no write on the way that certainly replaces all of
/// it. So a guarded write does not end the life of the old value. A return reads the results that are registers.
#[derive(Debug)]
pub struct Liveness<'a, 'f, I> {
    flow: &'a ControlFlow<'f, I>,
    /// For each register, whether it is live at the border of any block. Most registers are not, and are kept out of
    /// the sets.
    is_crossing: Vec<bool>,
    sets: Sets,
    live_in: Vec<Set>,
    live_out: Vec<Set>,
    peaks: Vec<Pressure>,
    points: OnceLock<Points>,
}

/// Register pressure: how many registers are live at once, without the carry flag.
///
/// This only estimates what ptxas allocates, since ptxas first reorders, recomputes and removes instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pressure {
    /// In registers of 32 bits, as ptxas counts: a `.b64` takes two, and a `.b16` one.
    pub registers: usize,
    /// The `.pred` registers.
    pub predicates: usize,
}

/// The live registers before each statement. They are computed on the first query about an instruction.
#[derive(Debug)]
struct Points {
    sets: Sets,
    before: Vec<Set>,
}

impl<'f, I> ControlFlow<'f, I> {
    /// Finds the live registers.
    ///
    /// ```
    /// let module = ptx_instr::parse(".func (.reg .b32 y) f(.reg .b32 x, .reg .b32 z) { add.u32 y, x, 1; ret; }")?;
    /// let flow = &module.control_flows()[0];
    /// let liveness = flow.liveness();
    /// let live: Vec<_> = liveness.live_in(flow.entry()).iter().map(|register| register.name()).collect();
    /// assert_eq!((live, liveness.peak().registers), (vec!["x"], 1));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn liveness(&self) -> Liveness<'_, 'f, I> {
        let globals: Vec<_> = self.registers.iter().filter(|it| it.is_always_live()).map(|it| it.index).collect();
        let mut is_crossing = vec![false; self.registers.len()];
        for &register in globals.iter().chain(&self.results) {
            is_crossing[register] = true;
        }
        let transfer = self.liveness_transfer(&mut is_crossing);

        let mut sets = Sets::new(self.registers.len());
        let everywhere = sets.change(Set::EMPTY, &[], &globals);
        let at_return = sets.change(everywhere, &[], &self.results);
        let mut seeds = vec![everywhere; self.blocks().len()];
        for &block in &self.returning {
            seeds[block] = at_return;
        }
        let solution = transfer.solve_backward(&self.edges, &mut sets, seeds);
        let (live_in, live_out) = (solution.outgoing, solution.incoming);
        let (peaks, points) = (Vec::new(), OnceLock::new());
        let mut liveness = Liveness { flow: self, is_crossing, sets, live_in, live_out, peaks, points };
        liveness.peaks = liveness.block_peaks();
        liveness
    }

    /// The transfer function of each block. Also marks in `is_crossing` the registers that a block reads before it
    /// overwrites them.
    fn liveness_transfer(&self, is_crossing: &mut [bool]) -> Transfer {
        // For each register, the latest block that has read or overwritten it.
        let mut settled_in = vec![None; self.registers.len()];
        let mut exposed = Vec::new();
        for block in self.blocks() {
            for position in self.positions_of(block) {
                for register in self.read_at(position) {
                    if settled_in[register].replace(block) != Some(block) {
                        is_crossing[register] = true;
                        exposed.push((block, register));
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
                if is_crossing[register] {
                    removed.push((register, register + 1));
                }
            }
            while let Some((_, register)) = exposed.next_if(|&(reader, _)| reader == block) {
                added.push(register);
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
        self.flow.distinct(self.sets.members(self.live_in[block.0]))
    }

    /// The registers that are live at the end of a block.
    pub fn live_out(&self, block: BlockId) -> Vec<Register<'f>> {
        self.flow.distinct(self.sets.members(self.live_out[block.0]))
    }

    /// The registers that are live just before an instruction.
    pub fn live_before(&self, instruction: &Instruction<I>) -> Vec<Register<'f>> {
        let points = self.points();
        self.flow.distinct(points.sets.members(points.before[self.flow.position(instruction)]))
    }

    /// The registers that are live just after an instruction.
    pub fn live_after(&self, instruction: &Instruction<I>) -> Vec<Register<'f>> {
        self.flow.distinct(self.points().sets.members(self.set_after(instruction)))
    }

    /// Whether one register is live just after an instruction. The cost does not depend on how many others are live.
    pub fn is_live_after(&self, instruction: &Instruction<I>, register: Register<'f>) -> bool {
        self.points().sets.contains(self.set_after(instruction), register.index)
    }

    /// The highest pressure in the reachable code. Registers and predicates may have their peaks at different places.
    pub fn peak(&self) -> Pressure {
        self.peak_in(self.flow.blocks().filter(|&block| self.flow.is_reachable(block)))
    }

    /// The highest pressure within some blocks, such as a loop's. A register that is only live through them counts too.
    pub fn peak_in(&self, blocks: impl IntoIterator<Item = BlockId>) -> Pressure {
        blocks.into_iter().fold(Pressure::default(), |peak, block| peak.max(self.peaks[block.0]))
    }

    fn set_after(&self, instruction: &Instruction<I>) -> Set {
        let position = self.flow.position(instruction);
        let block = self.flow.block_at(position);
        let is_last = position + 1 == self.flow.positions_of(block).end;
        if is_last { self.live_out[block.0] } else { self.points().before[position + 1] }
    }

    fn points(&self) -> &Points {
        self.points.get_or_init(|| {
            let flow = self.flow;
            let mut sets = self.sets.clone();
            let mut before = vec![Set::EMPTY; flow.statements.len()];
            for block in flow.blocks() {
                let mut live = self.live_out[block.0];
                for position in flow.positions_of(block).rev() {
                    let mut removed: Vec<_> = flow.overwritten_at(position).map(|it| (it, it + 1)).collect();
                    let mut added: Vec<_> = flow.read_at(position).collect();
                    removed.sort_unstable();
                    added.sort_unstable();
                    live = sets.change(live, &removed, &added);
                    before[position] = live;
                }
            }
            Points { sets, before }
        })
    }

    /// The highest pressure in each block. This walks the block backwards and counts changes, so no set is ever listed.
    fn block_peaks(&self) -> Vec<Pressure> {
        let flow = self.flow;
        let loads_out = self.sets.sums(&self.live_out, |register| PressureSum::of(flow.registers[register]));
        // For each register, the latest block that accesses it, and whether it is live at the current point in that
        // block.
        let mut touched = vec![None; flow.registers.len()];
        let mut peaks = Vec::with_capacity(flow.blocks().len());
        for (block, mut load) in flow.blocks().zip(loads_out) {
            let mut peak = load.0;
            for position in flow.positions_of(block).rev() {
                let mut mark = |register: usize, is_live: bool| {
                    let was_live = match touched[register].replace((block, is_live)) {
                        Some((toucher, was_live)) if toucher == block => was_live,
                        _ => self.is_live_out(block, register),
                    };
                    if was_live != is_live {
                        let weight = PressureSum::of(flow.registers[register]);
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
        self.is_crossing[register] && self.sets.contains(self.live_out[block.0], register)
    }
}

impl Pressure {
    fn max(self, other: Self) -> Self {
        Self { registers: self.registers.max(other.registers), predicates: self.predicates.max(other.predicates) }
    }
}

/// The pressure at one point, which unlike a peak can be added up.
#[derive(Clone, Copy, Default)]
struct PressureSum(Pressure);

impl PressureSum {
    fn of(register: Register<'_>) -> Self {
        Self(match register.ty() {
            None => Pressure::default(),
            Some(ScalarType::Pred) => Pressure { registers: 0, predicates: 1 },
            Some(ty) => Pressure { registers: ty.bits().div_ceil(32) as usize, predicates: 0 },
        })
    }
}

impl Add for PressureSum {
    type Output = Self;

    fn add(self, Self(other): Self) -> Self {
        Self(Pressure {
            registers: self.0.registers + other.registers,
            predicates: self.0.predicates + other.predicates,
        })
    }
}

impl Sub for PressureSum {
    type Output = Self;

    fn sub(self, Self(other): Self) -> Self {
        Self(Pressure {
            registers: self.0.registers - other.registers,
            predicates: self.0.predicates - other.predicates,
        })
    }
}
