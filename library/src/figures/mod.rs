//! What each kernel does, in numbers: memory accesses, tensor cores, barriers, loops, live registers and more.
//!
//! [`of`] takes a parsed module, and [`survey`] works on a large one function by function. `docs/inspecting.md` has an
//! example, and says what each figure counts.

// `mnemonics` classifies one instruction into `counts`, `body` measures one function, with `loops` and `spin_waits` for
// its control flow, and `kernels` combines each kernel with its callees. `columns` makes a flat row of the result.
// `parameters` lists a function's parameters and launch bounds, and `variables` a module's variables.

mod body;
mod columns;
mod counts;
mod kernels;
mod loops;
mod mnemonics;
mod parameters;
mod spin_waits;
mod variables;

use std::collections::BTreeMap;

pub(crate) use body::{BodyFigures, Measurer};
pub use columns::{Column, ParseColumnError};
pub use counts::{Accesses, Counts, Kind};
pub use loops::{FlowFigures, LoopFigures};
pub use parameters::{GpuError, Parameter, check_gpu, launch_bounds, parameters};
#[doc(inline)]
pub use ptx_instr_runtime::__internal::SourceLine;
use ptx_instr_runtime::__internal::{Callees, Places, References, SurveyJob};
pub use variables::{Variable, variables};

use crate::layout::KernelLayout;
use crate::lazy::{LazyModule, Survey};
use crate::{Function, InstructionSet, Module, Name, PtxParseError};

/// The figures of each kernel, in the order of the text.
///
/// ```
/// use ptx_instr::figures::{self, Kind, Options};
///
/// let module = ptx_instr::parse(".func wait() { bar.sync 0; ret; }  .entry k() { call wait; ret; }")?;
/// let kernel = &figures::of(&module, Options::default())[0];
/// // `instructions` is the kernel's own body, and `counts` includes its callees.
/// assert_eq!((kernel.instructions, kernel.counts.instructions), (2, 4));
/// assert_eq!(kernel.counts.total(Kind::Barriers), 1);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub fn of<I: InstructionSet>(module: &Module<I>, options: Options) -> Vec<KernelFigures> {
    let places = Places::new(module);
    let mut measurer = Measurer::new(&places, options);
    let bodies = module.definitions().map(|function| measurer.measure(function)).collect();
    let references = References::of(module);
    kernels::of_kernels(module, &references, &references.kernel_layouts(module), bodies)
}

/// As [`of`], for a large module: one parse that keeps no body gives the figures, each kernel's layout, and the
/// module's lowest header.
///
/// # Errors
/// If the module does not parse.
pub fn survey<I: InstructionSet>(
    module: &LazyModule<I>,
    options: Options,
) -> Result<Survey<'_, I, KernelFigures>, PtxParseError> {
    survey_chosen(module, options, &|_| true)
}

/// As [`survey`], but a kernel has no [`flow`](KernelFigures::flow) unless its name `is_chosen`.
#[doc(hidden)]
pub fn survey_chosen<'m, I: InstructionSet>(
    module: &'m LazyModule<I>,
    options: Options,
    is_chosen: &(dyn Fn(&str) -> bool + Sync),
) -> Result<Survey<'m, I, KernelFigures>, PtxParseError> {
    module.survey_definitions(&Measure { options, is_chosen })
}

/// The job behind [`survey`].
struct Measure<'c> {
    options: Options,
    is_chosen: &'c (dyn Fn(&str) -> bool + Sync),
}

impl<I: InstructionSet> SurveyJob<I> for Measure<'_> {
    type State<'a> = Measurer<'a>;
    type OfFunction = BodyFigures;
    type OfKernel = KernelFigures;

    fn state<'a>(&self, places: &'a Places<'a>) -> Measurer<'a> {
        Measurer::new(places, self.options)
    }

    fn of_function(&self, measurer: &mut Measurer<'_>, function: &Function<I>) -> BodyFigures {
        let is_wanted = !function.is_kernel() || (self.is_chosen)(&function.name);
        if is_wanted { measurer.measure(function) } else { measurer.measure_without_flow(function) }
    }

    fn of_kernels(
        module: &Module<I>,
        references: &References,
        layouts: &[KernelLayout<'_, I>],
        bodies: Vec<BodyFigures>,
    ) -> Vec<KernelFigures> {
        kernels::of_kernels(module, references, layouts, bodies)
    }
}

/// Which figures are worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Leaves out loops and live registers, which take longer than all the others together.
    pub skip_flow: bool,
}

/// The figures of one kernel.
///
/// Instructions are counted as they stand in the text, however often they run. A kernel's *callees* are all functions
/// that may run while it does. A call through a pointer may go to each function whose address the module takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct KernelFigures {
    /// The name, as mangled.
    pub name: Name,
    /// How many registers its body declares, by type.
    pub registers: BTreeMap<String, u64>,
    /// Its static shared memory, as in its [layout](crate::layout::KernelLayout::shared_bytes).
    pub shared_bytes: Option<u64>,
    /// Whether it also has shared memory whose size is given at launch.
    pub dynamic_shared: bool,
    /// The `.local` variables along its most demanding chain of calls. ptxas adds what it spills.
    pub local_bytes: u64,
    /// Whether it may take more than that, through `alloca` or recursion.
    pub dynamic_local: bool,
    /// The instructions of its own body.
    pub instructions: usize,
    /// The instructions of its own body, by opcode.
    pub mix: BTreeMap<&'static str, usize>,
    /// The functions that its own body calls by name, in the order of their names.
    pub calls: Vec<Name>,
    /// How many of its callees have a body in the module.
    pub callees: usize,
    /// The counts of the kernel and those callees together, with each function counted once.
    pub counts: Counts,
    /// Its loops and live registers, unless they were [skipped](Options::skip_flow).
    pub flow: Option<FlowFigures>,
}
