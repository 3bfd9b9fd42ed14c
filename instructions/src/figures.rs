//! What each kernel does, in numbers: memory accesses, tensor cores, barriers, loops, live registers and more.
//!
//! [`of`] takes a parsed module, and [`survey`] works on a large one function by function. `docs/inspecting.md` has an
//! example, and says what each figure counts.

use std::sync::LazyLock;

use ptx_instr_runtime::figures::Patterns;
pub use ptx_instr_runtime::figures::{
    Accesses, Counts, FlowFigures, KernelFigures, Kind, LoopFigures, Options, SourceLine,
};

use crate::lazy::{LazyModule, Survey};
use crate::view::Pattern;
use crate::{InstructionSet, Module, PtxParseError};

pub(crate) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    tensor_core: patterns(&["mma", ".mma", ".mma_async"]),
    barriers: patterns(&["bar", "barrier", "mbarrier", "cp.async.mbarrier.arrive", "tcgen05.commit"]),
    fences: patterns(&["fence", "membar"]),
    divisions: patterns(&["div", "rem", "rcp"]),
    approximations: patterns(&[".approx", ".full"]),
    moves: patterns(&["mov", "selp", "slct"]),
});

pub(crate) fn patterns(texts: &[&str]) -> Vec<Pattern> {
    texts.iter().map(|text| text.parse().expect("it is a pattern")).collect()
}

/// The figures of each kernel, in the order of the text.
pub fn of<I: InstructionSet>(module: &Module<I>, options: Options) -> Vec<KernelFigures> {
    module.figures_by(&PATTERNS, options)
}

/// The same with each kernel's layout and the module's lowest header, from one parse that keeps no body.
///
/// # Errors
/// If it does not parse.
pub fn survey<I: InstructionSet>(
    module: &LazyModule<I>,
    options: Options,
) -> Result<Survey<'_, I, KernelFigures>, PtxParseError> {
    module.figures_by(&PATTERNS, options)
}
