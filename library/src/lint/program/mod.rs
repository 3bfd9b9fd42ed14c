//! A function in the form that the lints execute: a list of steps, each of which says what it computes, accesses and
//! orders.
//!
//! `control.rs` orders the basic blocks and translates branches and calls, `work.rs` translates all other instructions
//! from their facts, and `expr.rs` holds their formulas.

mod control;
mod expr;
mod operands;
mod work;

use std::mem;
use std::ops::{Index, Range};

pub use expr::{Expr, Type, arithmetic};
use ptx_instr_runtime::__internal::Event;

use super::map_all;
use crate::view::{AccessKind, Memory};
use crate::{InstructionSet, ResolvedModule, Span, StateSpace};

/// The functions and variables of a module, with the indices that they have in its [`ResolvedModule`].
pub struct Programs<'m> {
    functions: Vec<Program<'m>>,
    pub variables: Vec<Variable<'m>>,
}

pub struct Variable<'m> {
    pub name: &'m str,
    pub space: StateSpace,
    /// `None` for an array without a length.
    pub size: Option<u64>,
    pub align: u64,
    pub is_kernel_parameter: bool,
}

/// One function. A step comes after all steps that lead to it, apart from a loop's [`Action::Repeat`], and the steps
/// of a loop stand together. So lanes that take different branches meet again if the lowest step always runs first.
#[derive(Default)]
pub struct Program<'m> {
    pub steps: Vec<Step>,
    pub loops: Vec<Loop>,
    /// The function's registers, and then one for each piece of a `.param` variable that it passes or receives.
    pub registers: Vec<Register<'m>>,
    pub parameters: Vec<Vec<Piece>>,
    pub results: Vec<Vec<Piece>>,
    pub callees: Vec<usize>,
    pub shared_variables: Vec<usize>,
    pub features: Features,
}

pub struct Register<'m> {
    pub name: &'m str,
    /// The number of instructions that write it.
    pub definitions: u32,
}

/// A part of an argument or a result, and the register that holds it.
#[derive(Clone, Copy)]
pub struct Piece {
    pub offset: i64,
    pub bits: u32,
    pub register: usize,
}

/// What a function uses anywhere in its code.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// Shared memory, barriers or anything else that involves other threads.
    pub cooperates: bool,
    pub has_asynchronous_work: bool,
    pub uses_cluster: bool,
    pub awaits_grid: bool,
    pub loads_noncoherently: bool,
    /// Whether it reads the second or third dimension of `%tid` or `%ntid`.
    pub reads_y_or_z: bool,
}

pub struct Loop {
    pub steps: Range<usize>,
    /// The branches that leave it, in order, each with the step that it then goes to.
    pub exits: Vec<(usize, usize)>,
    pub has_asynchronous_work: bool,
    pub has_call: bool,
}

/// A step of one of the module's functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    function: u32,
    step: u32,
}

pub struct Step {
    pub action: Action,
    /// The predicate register, and the value with which the step runs.
    pub guard: Option<(Expr, bool)>,
    /// The index of the instruction in the function's code. A step that stands for none has that of a neighbour.
    pub instruction: usize,
    pub span: Span,
    /// The number of earlier steps that order accesses. Steps with the same number have no barrier or wait between.
    pub region: u32,
}

pub enum Action {
    Work(Work),
    Jump(usize),
    /// Goes to the first step where the guard holds, and to the second elsewhere.
    Branch {
        targets: [usize; 2],
        /// The innermost loop, if one target lies outside it.
        leaves: Option<usize>,
    },
    Switch(Expr, Box<[usize]>),
    /// Starts to count the iterations of a loop, whose header follows.
    Enter(usize),
    /// Ends a loop's body: all of its back edges lead here.
    Repeat(usize),
    Call(Box<Call>),
    Return,
    Exit,
    Trap,
    /// An instruction whose facts do not say what it does.
    Unknown,
}

pub struct Call {
    /// `None` for a call through a pointer, or to a function without a body.
    pub callee: Option<usize>,
    pub arguments: Vec<Vec<(Piece, Expr)>>,
    pub results: Vec<Vec<Piece>>,
}

/// An instruction after which control goes on with the next.
pub struct Work {
    pub opcode: &'static str,
    /// The registers that it reads.
    pub inputs: Box<[usize]>,
    pub outputs: Box<[Output]>,
    pub accesses: Box<[Access]>,
    pub events: Box<[StatedEvent]>,
    pub kind: WorkKind,
}

/// How the results of an instruction depend on its inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WorkKind {
    /// They are the same bits.
    Copy,
    /// They follow from the inputs alone, and are undefined if one of those is.
    Arithmetic,
    /// They follow from the inputs alone, and may ignore some of them, as a selection or a bit field does.
    Selective,
    /// They also depend on memory, on other threads or on time.
    Other,
}

pub struct Output {
    pub register: usize,
    pub ty: Type,
    pub source: Source,
}

pub enum Source {
    Formula(Expr),
    /// What the instruction's first access loads, from this offset on.
    Loaded(i128),
    /// No fact gives the value.
    Opaque,
}

pub struct Access {
    pub kind: AccessKind,
    /// A state space here has no qualifier.
    pub memory: Memory,
    pub address: Expr,
    pub bytes: Expr,
    /// The number that the address must be a multiple of.
    pub alignment: u64,
    /// The value of a store of one 32-bit word.
    pub stored: Option<Expr>,
    pub is_mbarrier: bool,
}

pub struct StatedEvent {
    pub event: Event,
    pub queue: &'static str,
    pub arguments: Box<[Expr]>,
}

impl<'m> Programs<'m> {
    /// Translates the `kernels`, and all functions that they may call. The program of any other function stays empty.
    pub fn new<I: InstructionSet>(module: &ResolvedModule<'m, I>, kernels: Vec<usize>, parallel: bool) -> Self {
        let variables = module.variables.iter().map(|variable| Variable {
            name: variable.name,
            space: variable.storage.space.unqualified(),
            size: variable.size,
            align: variable.align.max(1),
            is_kernel_parameter: matches!(variable.symbol, crate::scope::Symbol::Parameter(_))
                && variable.function.is_some_and(|function| module.functions[function].function.is_kernel()),
        });
        let variables: Vec<_> = variables.collect();
        let mut functions: Vec<_> = module.functions.iter().map(|_| Program::default()).collect();
        let mut is_called = vec![false; functions.len()];
        let mut open = kernels;
        while !open.is_empty() {
            let translate = |&index: &usize| (index, control::translate(module, &module.functions[index], &variables));
            for (index, program) in map_all(&mem::take(&mut open), parallel, translate) {
                open.extend(program.callees.iter().filter(|&&callee| !mem::replace(&mut is_called[callee], true)));
                functions[index] = program;
            }
        }
        Self { functions, variables }
    }

    pub fn step(&self, site: Site) -> &Step {
        &self[site.function()].steps[site.step()]
    }

    /// The opcode of the instruction at a site, in backticks.
    pub fn opcode(&self, site: Site) -> String {
        self.step(site).work().map_or_else(|| "the instruction".into(), |work| format!("`{}`", work.opcode))
    }
}

impl<'m> Index<usize> for Programs<'m> {
    type Output = Program<'m>;

    fn index(&self, function: usize) -> &Program<'m> {
        &self.functions[function]
    }
}

impl Program<'_> {
    /// What a thread at this step does first, after any jumps.
    pub fn next_step(&self, mut at: usize) -> &Step {
        while let Action::Jump(target) = self.steps[at].action
            && target > at
        {
            at = target;
        }
        &self.steps[at]
    }
}

impl Features {
    pub fn add(&mut self, other: Self) {
        self.cooperates |= other.cooperates;
        self.has_asynchronous_work |= other.has_asynchronous_work;
        self.uses_cluster |= other.uses_cluster;
        self.awaits_grid |= other.awaits_grid;
        self.loads_noncoherently |= other.loads_noncoherently;
        self.reads_y_or_z |= other.reads_y_or_z;
    }
}

impl Site {
    pub fn new(function: usize, step: usize) -> Self {
        Self { function: function as u32, step: step as u32 }
    }

    pub fn function(self) -> usize {
        self.function as usize
    }

    pub fn step(self) -> usize {
        self.step as usize
    }
}

impl Step {
    pub fn work(&self) -> Option<&Work> {
        if let Action::Work(work) = &self.action { Some(work) } else { None }
    }
}

impl Work {
    pub fn event(&self, event: Event) -> Option<&StatedEvent> {
        self.events.iter().find(|stated| stated.event == event)
    }

    pub fn has(&self, event: Event) -> bool {
        self.event(event).is_some()
    }

    /// Whether it involves other threads, through shared memory or by waiting.
    pub fn cooperates(&self) -> bool {
        self.events.iter().any(|stated| !matches!(stated.event, Event::Strong | Event::Noncoherent | Event::AwaitsGrid))
            || self.accesses.iter().any(|access| access.memory == Memory::Space(StateSpace::Shared))
    }

    /// Whether all lanes of the warp take part in it as one, in an arrival at a barrier.
    pub fn is_barrier(&self) -> bool {
        [Event::ArrivesAtBarrier, Event::ArrivesAtCluster, Event::AwaitsCluster].iter().any(|event| self.has(*event))
    }

    /// Whether it starts asynchronous work, or uses an mbarrier.
    pub fn has_asynchronous_work(&self) -> bool {
        self.has(Event::Joins) || self.accesses.iter().any(|access| access.is_mbarrier)
    }

    /// Whether accesses before it may be ordered against accesses after it.
    fn orders_accesses(&self) -> bool {
        self.is_barrier() || [Event::Waits, Event::Tests, Event::ProxyFence].iter().any(|event| self.has(*event))
    }
}
