//! Orders the basic blocks of a function from top to bottom, with the blocks of each loop together.
//!
//! Pictures are drawn in this order, and the lints execute in it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[cfg(feature = "lint")]
use crate::flow::{ControlFlow, Loops};

/// The edges and loops of a function. Blocks have their indices, and loops those of `Loops::iter`.
pub struct Nesting {
    pub blocks: Vec<Block>,
    pub loops: Vec<Loop>,
}

pub struct Block {
    pub is_reachable: bool,
    pub innermost: Option<usize>,
    /// The successors, apart from the headers of loops around this block.
    pub forward: Vec<usize>,
}

pub struct Loop {
    pub header: usize,
    pub parent: Option<usize>,
}

/// One event in a walk over the blocks and the loops around them.
#[derive(Clone, Copy, Debug)]
pub enum Visit {
    EnterLoop(usize),
    Block(usize),
    LeaveLoop,
}

impl Nesting {
    /// The blocks in topological order, with the blocks of a loop together. Ties keep the order of the text.
    pub fn visits(&self) -> Vec<Visit> {
        let mut outermost = Vec::new();
        let mut in_loop = vec![Vec::new(); self.loops.len()];
        for block in self.topological_order() {
            let Some(id) = self.blocks[block].innermost else {
                outermost.push(Visit::Block(block));
                continue;
            };
            in_loop[id].push(Visit::Block(block));
            if self.loops[id].header == block {
                self.loops[id].parent.map_or(&mut outermost, |parent| &mut in_loop[parent]).push(Visit::EnterLoop(id));
            }
        }

        let mut visits = Vec::new();
        let mut pending: Vec<_> = outermost.into_iter().rev().collect();
        while let Some(visit) = pending.pop() {
            visits.push(visit);
            if let Visit::EnterLoop(id) = visit {
                pending.push(Visit::LeaveLoop);
                pending.extend(in_loop[id].iter().rev());
            }
        }
        visits
    }

    fn topological_order(&self) -> Vec<usize> {
        // Edges from unreachable blocks are left out: an unreachable cycle is not a loop, and so has no back edge to
        // break it.
        let successors =
            |block: usize| if self.blocks[block].is_reachable { &*self.blocks[block].forward } else { &[] };
        let mut awaited = vec![0_usize; self.blocks.len()];
        for &successor in (0..self.blocks.len()).flat_map(successors) {
            awaited[successor] += 1;
        }
        let mut ready: BinaryHeap<_> = (0..awaited.len()).filter(|block| awaited[*block] == 0).map(Reverse).collect();
        let mut order = Vec::new();
        while let Some(Reverse(block)) = ready.pop() {
            order.push(block);
            for &successor in successors(block) {
                awaited[successor] -= 1;
                if awaited[successor] == 0 {
                    ready.push(Reverse(successor));
                }
            }
        }
        order
    }
}

#[cfg(feature = "lint")]
impl Nesting {
    pub fn new<I>(flow: &ControlFlow<'_, I>, loops: &Loops<'_>) -> Self {
        let mut index_by_header = vec![0; flow.blocks().len()];
        for (index, found) in loops.iter().enumerate() {
            index_by_header[found.header().index()] = index;
        }
        let index_of = |found: crate::flow::Loop<'_>| index_by_header[found.header().index()];
        let blocks = flow.blocks().map(|from| {
            let is_forward = |to: &_| !loops.innermost(*to).is_some_and(|it| it.header() == *to && it.contains(from));
            let mut forward: Vec<_> = flow.successors(from).filter(is_forward).map(|to| to.index()).collect();
            forward.sort_unstable();
            Block { is_reachable: flow.is_reachable(from), innermost: loops.innermost(from).map(index_of), forward }
        });
        let nested = loops.iter().map(|it| Loop { header: it.header().index(), parent: it.parent().map(index_of) });
        Self { blocks: blocks.collect(), loops: nested.collect() }
    }

    pub fn is_reachable(&self, block: usize) -> bool {
        self.blocks[block].is_reachable
    }

    pub fn innermost(&self, block: usize) -> Option<usize> {
        self.blocks[block].innermost
    }

    pub fn loop_count(&self) -> usize {
        self.loops.len()
    }

    pub fn header(&self, index: usize) -> usize {
        self.loops[index].header
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        self.loops[index].parent
    }

    /// The loop whose next iteration the edge between these blocks starts, if it is a back edge.
    pub fn repeated_loop(&self, from: usize, to: usize) -> Option<usize> {
        let index = self.innermost(to).filter(|index| self.header(*index) == to)?;
        self.blocks[from].forward.binary_search(&to).is_err().then_some(index)
    }
}
