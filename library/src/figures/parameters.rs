//! A function's parameters and launch bounds, as `ptxtool info` and the Python package list them.

use std::collections::BTreeMap;
use std::fmt;

use crate::ast::{self, Architecture, Function, FunctionDirective, Storage};
use crate::layout::ParameterLayout;

/// One parameter of a function, as plain data that does not borrow the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Parameter {
    /// Its name, or `_` if it has none.
    pub name: String,
    /// Its type: `.b8[24]`, `.v2 .f32[4]`, or `.u64 .ptr .global`.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: String,
    /// Its offset in the buffer that the host passes to a kernel. `None` in a device function.
    pub offset: Option<u64>,
    /// Its size in bytes. `None` for a parameter without one, such as an array of unstated length.
    pub size: Option<u64>,
    /// Its alignment in bytes. `None` where the size is.
    pub align: Option<u64>,
}

/// The parameters of `function`, with the offsets of `layouts`.
///
/// `layouts` is empty for a device function. For a kernel it is [`KernelLayout::parameters`], or
/// [`Function::parameter_layouts`] for a GPU that [`check_gpu`] accepts.
///
/// [`KernelLayout::parameters`]: crate::layout::KernelLayout::parameters
pub fn parameters<I>(function: &Function<I>, layouts: &[ParameterLayout<'_>]) -> Vec<Parameter> {
    let parameters = function.parameters.iter().enumerate().map(|(index, declared)| Parameter {
        name: declared.name.as_deref().unwrap_or("_").into(),
        ty: parameter_type(declared),
        offset: layouts.get(index).map(|layout| layout.offset),
        size: declared.layout().map(|layout| layout.size),
        align: declared.layout().map(|layout| layout.align),
    });
    parameters.collect()
}

/// The directives that constrain a launch, each by its name without the dot, with its numbers.
///
/// ```
/// let kernel: ptx_instr::Function = ".entry k() .maxntid 16, 8 .minnctapersm 2 { ret; }".parse()?;
/// assert_eq!(ptx_instr::figures::launch_bounds(&kernel)["maxntid"], [16, 8]);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub fn launch_bounds<I>(function: &Function<I>) -> BTreeMap<&'static str, Vec<u32>> {
    use FunctionDirective::{AbiPreserve, AbiPreserveControl, Language, Noreturn, Pragma};

    let directives = function.directives.iter();
    let bounds = directives
        .filter(|it| !matches!(it, Pragma(_) | Language(_) | Noreturn | AbiPreserve(_) | AbiPreserveControl(_)));
    bounds.map(|it| (it.keyword().trim_start_matches('.'), it.numbers().to_vec())).collect()
}

fn parameter_type(parameter: &ast::Parameter) -> String {
    let pointer = parameter.pointer.map(|pointer| format!(" {pointer}")).unwrap_or_default();
    type_text(parameter.storage, &parameter.dimensions) + &pointer
}

/// A type with its vector size and the lengths of its array: `.v2 .f32[4]`.
pub(super) fn type_text(storage: Storage, dimensions: &[Option<u64>]) -> String {
    let mut ty = storage.vector.map(|vector| format!("{vector} ")).unwrap_or_default();
    ty += storage.ty.as_str();
    for length in dimensions.iter().flatten() {
        ty += &format!("[{length}]");
    }
    ty
}

/// Checks that parameter offsets can be given on `gpu` for a module with this `target`.
///
/// # Errors
/// If ptxas does not know `gpu`, or `gpu` cannot run code for `target`.
pub fn check_gpu(gpu: Architecture, target: Option<Architecture>) -> Result<(), GpuError> {
    if !ast::is_built_in_target(gpu) {
        return Err(GpuError::Unknown(gpu));
    }
    target.filter(|target| !gpu.runs(*target)).map_or(Ok(()), |target| Err(GpuError::CannotRun { gpu, target }))
}

/// Why a kernel's parameters have no offsets on a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GpuError {
    /// The GPU is not one that ptxas knows.
    Unknown(Architecture),
    /// The GPU cannot run the module.
    CannotRun {
        /// The GPU that was asked about.
        gpu: Architecture,
        /// The module's target.
        target: Architecture,
    },
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(gpu) => write!(f, "the offsets of parameters on {gpu} are not known"),
            Self::CannotRun { gpu, target } => write!(f, "the module is for {target}, which an {gpu} GPU cannot run"),
        }
    }
}

impl std::error::Error for GpuError {}
