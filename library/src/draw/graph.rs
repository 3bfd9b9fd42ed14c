//! [`Graph`], the content of a picture as plain data, built from a function's control flow.

use super::source::{self, SourceLines};
use crate::ast::{Instruction, Statement};
use crate::flow::{BlockId, ControlFlow, Loops, SourceMap};
use crate::view::Control;
use crate::{InstructionSet, StateSpace};

/// The blocks, edges and loops of one function, with their instructions and source lines.
///
/// With the feature `serde`, it serializes to what `ptxtool cfg --format json` writes. That is never folded.
///
/// ```
/// use ptx_instr::draw::Graph;
///
/// let module = ptx_instr::parse(".entry spin() { .reg .pred p; again: @p bra again; ret; }")?;
/// let graph = Graph::new(&module.control_flows()[0], &module.source_map()).with_title("Busy wait");
/// let svg = graph.to_svg()?;
/// assert!(svg.contains("Busy wait") && svg.contains("loop, 1 instruction"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Graph {
    pub(super) name: String,
    pub(super) title: String,
    /// The blocks, in the order of the text. The first is the entry, and the last the exit.
    pub(super) blocks: Vec<Block>,
    pub(super) edges: Vec<Edge>,
    /// The loops, each before those inside it.
    pub(super) loops: Vec<Loop>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) fold: usize,
    /// Whether this is one loop, so that the entry and the exit stand for the rest of the function.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) is_one_loop: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Block {
    pub(super) id: usize,
    pub(super) label: Option<String>,
    pub(super) reachable: bool,
    #[cfg_attr(feature = "serde", serde(rename = "loop"))]
    pub(super) innermost_loop: Option<usize>,
    pub(super) source: Vec<SourceLines>,
    pub(super) instructions: Vec<Code>,
}

/// An instruction, or a statement that did not parse.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub(super) struct Code {
    pub(super) text: String,
    /// The name under which a folded block counts the instruction: its opcode, or its mnemonic if it is not `Plain`.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) group: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) class: Class,
}

/// The kinds of instruction that a picture highlights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Plain,
    Memory,
    /// An instruction that needs other threads: a barrier, shuffle or matrix product, or a call, which may hold any of
    /// those.
    Collective,
    Unparsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) kind: EdgeKind,
    /// Whether the edge goes to the header of a loop around it.
    pub(super) back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub(super) enum EdgeKind {
    Always,
    Taken,
    NotTaken,
    /// An edge that is assumed for a statement whose effect is not known.
    Possible,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Loop {
    pub(super) id: usize,
    pub(super) header: usize,
    pub(super) parent: Option<usize>,
    pub(super) depth: usize,
    pub(super) reducible: bool,
    /// The number of instructions, including those of inner loops.
    pub(super) instructions: usize,
    /// The source line of the branch that repeats the loop.
    pub(super) source: Option<SourceLines>,
}

impl Graph {
    /// The most instructions that a block shows one by one, unless [`with_fold`](Self::with_fold) says otherwise.
    pub const DEFAULT_FOLD: usize = 10;

    /// The graph of `flow`, with the lines that `sources`, the map of the same module, has for its instructions.
    pub fn new<I: InstructionSet>(flow: &ControlFlow<'_, I>, sources: &SourceMap<'_>) -> Self {
        let name = flow.function().name.to_string();
        let mut graph = Self {
            title: name.clone(),
            name,
            blocks: flow.blocks().map(|id| Block::new(flow, id, sources)).collect(),
            edges: Vec::new(),
            loops: Vec::new(),
            fold: Self::DEFAULT_FOLD,
            is_one_loop: false,
        };
        let loops = flow.loops();
        graph.add_edges(flow, &loops);
        graph.add_loops(flow, &loops, sources);
        graph
    }

    /// Heads the picture with this text, such as a demangled name, in place of the function's name.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Folds each block of more than `instructions` into a summary. `usize::MAX` folds none.
    #[must_use]
    pub fn with_fold(self, instructions: usize) -> Self {
        Self { fold: instructions, ..self }
    }

    pub(super) fn exit(&self) -> usize {
        self.blocks.len() - 1
    }

    fn add_edges<I: InstructionSet>(&mut self, flow: &ControlFlow<'_, I>, loops: &Loops<'_>) {
        for from in flow.blocks() {
            // An empty block before the exit stands for unknown targets, and nothing falls into it.
            let next = (from.index() + 1..self.exit()).find(|next| !self.blocks[*next].instructions.is_empty());
            let next = next.unwrap_or(self.exit());
            for to in flow.successors(from) {
                let kind = edge_kind(flow, from, to.index() == next);
                let back = loops.innermost(to).is_some_and(|it| it.header() == to && it.contains(from));
                self.edges.push(Edge { from: from.index(), to: to.index(), kind, back });
            }
        }
    }

    fn add_loops<I>(&mut self, flow: &ControlFlow<'_, I>, loops: &Loops<'_>, sources: &SourceMap<'_>) {
        let mut id_by_header = vec![0; self.blocks.len()];
        for (id, found) in loops.iter().enumerate() {
            id_by_header[found.header().index()] = id;
            let branch = found.latches().next_back().and_then(|latch| flow.instructions(latch).next_back());
            self.loops.push(Loop {
                id,
                header: found.header().index(),
                parent: found.parent().map(|parent| id_by_header[parent.header().index()]),
                depth: found.depth(),
                reducible: found.is_reducible(),
                instructions: 0,
                source: branch.and_then(|branch| sources.location(branch)).map(SourceLines::at),
            });
        }
        for (id, block) in flow.blocks().zip(&mut self.blocks) {
            block.innermost_loop = loops.innermost(id).map(|found| id_by_header[found.header().index()]);
            if let Some(innermost) = block.innermost_loop {
                self.loops[innermost].instructions += block.instructions.len();
            }
        }
        for id in (0..self.loops.len()).rev() {
            if let Some(parent) = self.loops[id].parent {
                self.loops[parent].instructions += self.loops[id].instructions;
            }
        }
    }
}

fn edge_kind<I: InstructionSet>(flow: &ControlFlow<'_, I>, from: BlockId, is_to_next: bool) -> EdgeKind {
    if flow.successors(from).len() == 1 {
        return EdgeKind::Always;
    }
    match flow.statements(from).last() {
        Some(Statement::Instruction(last)) if last.effects().control != Control::Unknown => {
            if is_to_next && last.guard.is_some() { EdgeKind::NotTaken } else { EdgeKind::Taken }
        }
        Some(_) if is_to_next => EdgeKind::Always,
        _ => EdgeKind::Possible,
    }
}

impl Block {
    fn new<I: InstructionSet>(flow: &ControlFlow<'_, I>, id: BlockId, sources: &SourceMap<'_>) -> Self {
        Self {
            id: id.index(),
            label: flow.label(id).map(|label| label.name.to_string()),
            reachable: flow.is_reachable(id),
            innermost_loop: None,
            source: source::lines_of(flow.instructions(id).filter_map(|instruction| sources.location(instruction))),
            instructions: flow.statements(id).iter().filter_map(|statement| Code::of(statement)).collect(),
        }
    }
}

impl Code {
    fn of<I: InstructionSet>(statement: &Statement<I>) -> Option<Self> {
        match statement {
            Statement::Instruction(instruction) => {
                let class = Class::of(instruction);
                let mut group = instruction.opcode().to_owned();
                if class != Class::Plain {
                    group.extend(instruction.modifiers());
                }
                Some(Self { text: instruction.to_string(), group, class })
            }
            Statement::Invalid(invalid) => {
                let text = invalid.text().split_whitespace().collect::<Vec<_>>().join(" ");
                Some(Self { group: text.clone(), text, class: Class::Unparsed })
            }
            _ => None,
        }
    }
}

impl Class {
    fn of<I: InstructionSet>(instruction: &Instruction<I>) -> Self {
        let effects = instruction.effects();
        // Parameters are as cheap as registers.
        if instruction.memory_accesses().any(|access| access.space() != Some(StateSpace::Param)) {
            Self::Memory
        } else if effects.is_convergent || effects.synchronizes {
            Self::Collective
        } else {
            Self::Plain
        }
    }
}
