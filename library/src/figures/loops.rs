//! The figures that need a function's control flow: its loops and its live registers.

use std::mem;

use foldhash::HashMap;

use super::spin_waits::is_spin_wait;
use super::{Counts, Measurer, Places, SourceLine};
use crate::InstructionSet;
use crate::ast::Name;
use crate::flow::ControlFlow;

/// A kernel's loops and live registers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FlowFigures {
    /// The most registers of 32 bits that are live at once, in the kernel or in one of its callees.
    ///
    /// It only estimates what ptxas allocates, which reorders, recomputes and spills first.
    pub live_registers: usize,
    /// The most predicates that are live at once.
    pub live_predicates: usize,
    /// The loops of its own body, each before those inside it.
    pub loops: Vec<LoopFigures>,
    /// How many loops its callees have.
    pub loops_in_callees: usize,
}

/// One loop, with those inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LoopFigures {
    /// The label of its header.
    pub label: Option<Name>,
    /// The line in the PTX of its header's first instruction. `None` if an edit has put that in.
    pub line: Option<u32>,
    /// Where its branch back to the header comes from, which is mostly the line of a `for` or `while`.
    pub source: Option<SourceLine>,
    /// 1 for an outermost loop, 2 for one inside that, and so on.
    pub depth: usize,
    /// How many instructions it has.
    pub instructions: usize,
    /// The most registers that are live at once in it.
    pub live_registers: usize,
    /// Its loads, matrix products, barriers and so on, without those of the functions that it calls.
    pub counts: Counts,
    /// Whether it only waits: it reads an mbarrier, a flag in memory or a clock until the answer lets it go on.
    pub is_spin_wait: bool,
}

impl FlowFigures {
    pub(super) fn of<I: InstructionSet>(
        flow: &ControlFlow<'_, I>,
        places: &Places<'_>,
        measurer: &mut Measurer<'_>,
    ) -> Self {
        let liveness = flow.liveness();
        let peak = liveness.peak();
        let mut figures = Self {
            live_registers: peak.registers,
            live_predicates: peak.predicates,
            loops: Vec::new(),
            loops_in_callees: 0,
        };
        let loops = flow.loops();
        if loops.iter().len() == 0 {
            return figures;
        }

        let mut locs = places.locs(flow.function());
        let mut last_origins = Vec::new();
        for block in flow.blocks() {
            flow.statements(block).iter().for_each(|statement| locs.pass(statement));
            last_origins.push(locs.current());
        }
        let mut indices = HashMap::default();
        for found in loops.iter() {
            let header = found.header();
            let origin = found.latches().rev().chain([header]).find_map(|block| last_origins[block.index()]);
            indices.insert(header, figures.loops.len());
            figures.loops.push(LoopFigures {
                label: flow.label(header).map(|label| label.name.clone()),
                line: flow.instructions(header).next().and_then(|first| places.line(first.span)),
                source: origin.map(|origin| places.source(origin)),
                depth: found.depth(),
                instructions: 0,
                live_registers: 0,
                counts: Counts::default(),
                is_spin_wait: false,
            });
        }

        // Each block is added to its innermost loop, and each loop to its parent, so that deep nesting costs no extra
        // time.
        let mut own_blocks = vec![Vec::new(); figures.loops.len()];
        for block in flow.blocks() {
            if let Some(innermost) = loops.innermost(block) {
                own_blocks[indices[&innermost.header()]].push(block);
            }
        }
        for ((index, found), blocks) in loops.iter().enumerate().zip(&own_blocks).rev() {
            let (outer_loops, rest) = figures.loops.split_at_mut(index);
            let this = &mut rest[0];
            let mut own = measurer.counts_of(blocks.iter().flat_map(|block| flow.instructions(*block)));
            own.list_all_kinds();
            let inner = mem::replace(&mut this.counts, own);
            this.is_spin_wait = inner.instructions == 0 && is_spin_wait(flow, found, &this.counts);
            this.include(&inner, liveness.peak_in(blocks.iter().copied()).registers);
            if let Some(outer) = found.parent() {
                outer_loops[indices[&outer.header()]].include(&this.counts, this.live_registers);
            }
        }
        figures
    }
}

impl LoopFigures {
    fn include(&mut self, counts: &Counts, live_registers: usize) {
        self.counts.add(counts, 1);
        self.instructions = self.counts.instructions;
        self.live_registers = self.live_registers.max(live_registers);
    }
}
