//! Caches the results that take a pass over the whole module: parameter layouts, figures, control flow and the
//! types of registers.
//!
//! One pass computes the result for every function. An edit discards only the results that it may change.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use ptx_instr::ast::{Architecture, Name, NodeId};
use ptx_instr::diagnostic::LineIndex;
use ptx_instr::draw::Graph;
use ptx_instr::figures::{self, KernelFigures, Parameter, SourceLine};
use ptx_instr::flow::{BlockId, ControlFlow, SourceMap};
use ptx_instr::{Inst, Instruction, Module, Span};

use super::{State, definitions};
use crate::failure::Failure;

/// The cached results for one function.
#[derive(Default)]
pub(super) struct Analyses {
    pub(super) parameters: Option<Arc<[Parameter]>>,
    figures: Option<Arc<KernelFigures>>,
    flow: Option<Arc<Flow>>,
    register_types: Option<HashMap<NodeId, RegisterTypes>>,
}

/// The declared type of each register that an instruction names.
type RegisterTypes = BTreeMap<String, &'static str>;

/// The line numbers and source lines of the text that was parsed. No edit changes them.
#[derive(Default)]
pub(super) struct Positions {
    lines: Option<LineIndex>,
    sources: Option<HashMap<Span, Arc<SourceLine>>>,
}

/// A control-flow graph that does not borrow the tree.
pub struct Flow {
    pub graph: Graph,
    pub blocks: Vec<Block>,
    pub loops: Vec<Loop>,
    pub live_registers: usize,
}

/// A basic block. Other blocks and loops are named by their indices in the [`Flow`].
pub struct Block {
    pub label: Option<Name>,
    pub instructions: Vec<NodeId>,
    pub successors: Vec<usize>,
    pub predecessors: Vec<usize>,
    pub is_reachable: bool,
    pub dominator: Option<usize>,
    pub post_dominator: Option<usize>,
    pub innermost_loop: Option<usize>,
}

pub struct Loop {
    pub header: usize,
    pub parent: Option<usize>,
    pub depth: usize,
    pub is_reducible: bool,
}

impl State {
    /// Discards the results that an edit in the body of `function` may change.
    pub(super) fn forget_analyses(&mut self, function: usize) {
        let own = &mut self.functions[function].1;
        (own.flow, own.figures, own.register_types) = (None, None, None);
        // A kernel's figures include those of its callees.
        if !self.function(function).is_kernel() {
            self.forget_figures();
        }
    }

    pub(super) fn forget_figures(&mut self) {
        if std::mem::take(&mut self.has_figures) {
            self.functions.iter_mut().for_each(|(_, analyses)| analyses.figures = None);
        }
    }

    /// The line of `span` in the parsed text. `None` for a node that an edit has made.
    pub fn line(&mut self, span: Span) -> Option<usize> {
        let lines = self.positions.lines.get_or_insert_with(|| LineIndex::new(self.editor.module().source()));
        (!span.is_empty()).then(|| lines.line(span.range().start) as usize)
    }

    pub fn source(&mut self, span: Span) -> Option<Arc<SourceLine>> {
        self.positions.sources.get_or_insert_with(|| sources(self.editor.module())).get(&span).cloned()
    }

    pub fn parameters(&mut self, function: usize) -> Arc<[Parameter]> {
        if self.functions[function].1.parameters.is_none() {
            let mut layouts = self.editor.module().kernel_layouts().into_iter();
            for ((_, analyses), function) in self.functions.iter_mut().zip(definitions(self.editor.module())) {
                let slots = if function.is_kernel() { layouts.next().map(|layout| layout.parameters) } else { None };
                analyses.parameters = Some(figures::parameters(function, &slots.unwrap_or_default()).into());
            }
        }
        self.functions[function].1.parameters.clone().expect("each function has got them")
    }

    /// The parameters of a kernel on a GPU. This fails if the GPU is unknown, or cannot run the module.
    pub fn parameters_for(&self, kernel: usize, gpu: Architecture) -> Result<Arc<[Parameter]>, String> {
        figures::check_gpu(gpu, self.editor.module().target()).map_err(|error| error.to_string())?;
        let kernel = self.function(kernel);
        Ok(figures::parameters(kernel, &kernel.parameter_layouts(gpu)).into())
    }

    pub fn figures(&mut self, kernel: usize) -> Arc<KernelFigures> {
        if self.functions[kernel].1.figures.is_none() {
            self.flush_all();
            self.has_figures = true;
            let tree = self.editor.module();
            let kernels = self.functions.iter_mut().zip(definitions(tree)).filter(|(_, it)| it.is_kernel());
            for (((_, analyses), _), figures) in kernels.zip(figures::of(tree, figures::Options::default())) {
                analyses.figures = Some(Arc::new(figures));
            }
        }
        self.functions[kernel].1.figures.clone().expect("each kernel has got them")
    }

    pub fn flow(&mut self, function: usize) -> Arc<Flow> {
        if self.functions[function].1.flow.is_none() {
            self.flush_all();
            let sources = self.editor.module().source_map();
            for ((_, analyses), flow) in self.functions.iter_mut().zip(self.editor.module().control_flows()) {
                analyses.flow.get_or_insert_with(|| Arc::new(Flow::new(&flow, &sources)));
            }
        }
        self.functions[function].1.flow.clone().expect("each function has got one")
    }

    pub fn register_types(&mut self, function: usize, instruction: NodeId) -> Result<RegisterTypes, Failure> {
        self.instruction(function, instruction)?;
        if self.functions[function].1.register_types.is_none() {
            self.flush_all();
            for ((_, analyses), flow) in self.functions.iter_mut().zip(self.editor.module().control_flows()) {
                analyses.register_types.get_or_insert_with(|| register_types(&flow));
            }
        }
        let of_function = self.functions[function].1.register_types.as_ref().expect("each function has got them");
        Ok(of_function.get(&instruction).cloned().unwrap_or_default())
    }
}

fn register_types(flow: &ControlFlow<'_, Inst>) -> HashMap<NodeId, RegisterTypes> {
    let of_instruction = |instruction: &Instruction| {
        let registers = flow.reads(instruction).into_iter().chain(flow.writes(instruction));
        // A wait also reads the registers of earlier instructions, which it does not name.
        let named = registers.filter(|register| instruction.names().any(|(name, _)| name == register.name()));
        named.filter_map(|register| Some((register.name().to_owned(), register.ty()?.as_str()))).collect()
    };
    flow.function().instructions().map(|it| (it.id(), of_instruction(it))).collect()
}

fn sources(tree: &Module) -> HashMap<Span, Arc<SourceLine>> {
    let map = tree.source_map();
    let parsed = tree.instructions().filter(|instruction| !instruction.span.is_empty());
    parsed.filter_map(|it| Some((it.span, Arc::new(map.location(it)?.into())))).collect()
}

impl Flow {
    fn new(flow: &ControlFlow<'_, Inst>, sources: &SourceMap<'_>) -> Self {
        let (dominators, post_dominators, loops) = (flow.dominators(), flow.post_dominators(), flow.loops());
        let by_header: HashMap<_, _> = loops.iter().enumerate().map(|(index, it)| (it.header(), index)).collect();
        let blocks = flow.blocks().map(|block| Block {
            label: flow.label(block).map(|label| label.name.clone()),
            instructions: flow.instructions(block).map(|it| it.id()).collect(),
            successors: flow.successors(block).map(BlockId::index).collect(),
            predecessors: flow.predecessors(block).map(BlockId::index).collect(),
            is_reachable: flow.is_reachable(block),
            dominator: dominators.immediate(block).map(BlockId::index),
            post_dominator: post_dominators.immediate(block).map(BlockId::index),
            innermost_loop: loops.innermost(block).map(|it| by_header[&it.header()]),
        });
        let loops = loops.iter().map(|it| Loop {
            header: it.header().index(),
            parent: it.parent().map(|parent| by_header[&parent.header()]),
            depth: it.depth(),
            is_reducible: it.is_reducible(),
        });
        Self {
            graph: Graph::new(flow, sources),
            blocks: blocks.collect(),
            loops: loops.collect(),
            live_registers: flow.liveness().peak().registers,
        }
    }
}
