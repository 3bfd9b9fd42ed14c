//! Results that take a pass over the whole module. One pass serves every function, until that one is edited.

use std::collections::HashMap;
use std::sync::Arc;

use ptx_instr::ast::{Architecture, Name};
use ptx_instr::diagnostic::LineIndex;
use ptx_instr::draw::Graph;
use ptx_instr::figures::{self, KernelFigures, Parameter, SourceLine};
use ptx_instr::flow::{BlockId, ControlFlow, SourceMap};
use ptx_instr::{Inst, Module, Span};

use super::{Id, State, definitions, function_at};

#[derive(Default)]
pub(super) struct Analyses {
    pub(super) parameters: Option<Arc<[Parameter]>>,
    pub(super) figures: Option<Arc<KernelFigures>>,
    flow: Option<Arc<Flow>>,
}

/// What is known of places in the text that was parsed. No edit changes it.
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

pub struct Block {
    pub label: Option<Name>,
    pub instructions: Vec<Id>,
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
    pub(super) fn forget_analyses(&mut self, function: usize) {
        let own = &mut self.bodies[function].analyses;
        (own.flow, own.figures) = (None, None);
        // A kernel's figures include those of its callees.
        if !self.function(function).is_kernel() {
            self.bodies.iter_mut().for_each(|body| body.analyses.figures = None);
        }
    }

    /// `None` for a node that an edit has made.
    pub fn line(&mut self, span: Span) -> Option<usize> {
        let lines = self.positions.lines.get_or_insert_with(|| LineIndex::new(self.tree.source()));
        (!span.is_empty()).then(|| lines.line(span.range().start) as usize)
    }

    pub fn source(&mut self, span: Span) -> Option<Arc<SourceLine>> {
        self.positions.sources.get_or_insert_with(|| sources(&self.tree)).get(&span).cloned()
    }

    pub fn parameters(&mut self, function: usize) -> Arc<[Parameter]> {
        if self.bodies[function].analyses.parameters.is_none() {
            let mut layouts = self.tree.kernel_layouts().into_iter();
            for (body, (_, function)) in self.bodies.iter_mut().zip(definitions(&self.tree)) {
                let slots = if function.is_kernel() { layouts.next().map(|layout| layout.parameters) } else { None };
                body.analyses.parameters = Some(figures::parameters(function, &slots.unwrap_or_default()).into());
            }
        }
        self.bodies[function].analyses.parameters.clone().expect("each function has got them")
    }

    /// The parameters of a kernel on a GPU. It fails if that GPU is unknown, or cannot run the module.
    pub fn parameters_for(&self, kernel: usize, gpu: Architecture) -> Result<Arc<[Parameter]>, String> {
        figures::check_gpu(gpu, self.tree.target()).map_err(|error| error.to_string())?;
        let kernel = self.function(kernel);
        Ok(figures::parameters(kernel, &kernel.parameter_layouts(gpu)).into())
    }

    pub fn figures(&mut self, kernel: usize) -> Arc<KernelFigures> {
        if self.bodies[kernel].analyses.figures.is_none() {
            self.apply_all();
            let kernels = self.bodies.iter_mut().filter(|body| function_at(&self.tree, body.item).is_kernel());
            for (body, figures) in kernels.zip(figures::of(&self.tree, figures::Options::default())) {
                body.analyses.figures = Some(Arc::new(figures));
            }
        }
        self.bodies[kernel].analyses.figures.clone().expect("each kernel has got them")
    }

    pub fn flow(&mut self, function: usize) -> Arc<Flow> {
        if self.bodies[function].analyses.flow.is_none() {
            self.apply_all();
            let sources = self.tree.source_map();
            for (body, flow) in self.bodies.iter_mut().zip(self.tree.control_flows()) {
                let ids = body.index.ids(flow.function());
                body.analyses.flow.get_or_insert_with(|| Arc::new(Flow::new(&flow, ids, &sources)));
            }
        }
        self.bodies[function].analyses.flow.clone().expect("each function has got one")
    }
}

fn sources(tree: &Module) -> HashMap<Span, Arc<SourceLine>> {
    let map = tree.source_map();
    let parsed = tree.instructions().filter(|instruction| !instruction.span.is_empty());
    parsed.filter_map(|it| Some((it.span, Arc::new(map.location(it)?.into())))).collect()
}

impl Flow {
    fn new(flow: &ControlFlow<'_, Inst>, ids: &[Id], sources: &SourceMap<'_>) -> Self {
        let (dominators, post_dominators, loops) = (flow.dominators(), flow.post_dominators(), flow.loops());
        let by_header: HashMap<_, _> = loops.iter().enumerate().map(|(index, it)| (it.header(), index)).collect();
        // Blocks are in the order of the text, as the ids are.
        let mut ids = ids.iter().copied();
        let blocks = flow.blocks().map(|block| Block {
            label: flow.label(block).map(|label| label.name.clone()),
            instructions: ids.by_ref().take(flow.instructions(block).count()).collect(),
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
