//! What `info` keeps of a module after its tree is dropped. The fields' names are the keys of its JSON.

use std::collections::BTreeMap;

use ptx_instr::ast::{Architecture, Item, Name, TargetSpecifier, Version};
use ptx_instr::check::Requirements;
use ptx_instr::diagnostic::LineIndex;
use ptx_instr::figures::{self, KernelFigures, Options, Parameter};
use ptx_instr::layout::KernelLayout;
use ptx_instr::lazy::{LazyModule, Survey};
use ptx_instr::{Inst, Module, PtxParseError, Span, names};
use serde::{Serialize, Serializer};

use crate::io::input::Input;

/// How many characters of a statement are quoted as the cause of a requirement.
const MAX_QUOTED: usize = 100;

#[derive(Serialize)]
pub struct Summary {
    /// The module's name in messages.
    pub file: String,
    /// The module's number, if it is in a binary.
    pub module: Option<usize>,
    pub version: Option<Version>,
    pub target: Option<TargetSpecifier>,
    pub address_size: u32,
    #[serde(skip)]
    pub needs: Requirements,
    pub lowest_version: Version,
    pub lowest_version_cause: Option<Cause>,
    pub lowest_target: Option<Architecture>,
    pub lowest_target_cause: Option<Cause>,
    pub functions: usize,
    pub variables: usize,
    /// The number of all kernels, including those that `--kernel` leaves out.
    #[serde(skip)]
    pub kernel_count: usize,
    pub kernels: Vec<Kernel>,
}

/// The statement that first asks for a version or a target.
#[derive(Serialize, PartialEq)]
pub struct Cause {
    pub line: u32,
    pub text: String,
}

#[derive(Serialize)]
pub struct Kernel {
    #[serde(flatten)]
    pub figures: KernelFigures,
    pub demangled: Demangled,
    pub parameters: Vec<Parameter>,
    /// The GPU for which the parameters have these offsets.
    pub offsets_for: Option<Architecture>,
    /// Without `--target`, the first later GPU that can run the kernel and gives its parameters other offsets.
    pub other_offsets_on: Option<Architecture>,
    /// The numbers of each directive such as `.maxntid`, by the directive's name without its dot.
    pub launch_bounds: BTreeMap<&'static str, Vec<u32>>,
}

/// A kernel's name, which is demangled only on demand: that is slow, and a table does not need the full signature.
pub struct Demangled(Name);

impl Summary {
    pub fn new(
        input: &Input,
        module: &LazyModule<Inst>,
        options: Options,
        gpu: Option<Architecture>,
        is_chosen: impl Fn(&str) -> bool + Sync,
    ) -> Result<Self, PtxParseError> {
        let Survey { requirements: needs, causes, mut kernels, .. } =
            figures::survey_chosen(module, options, &is_chosen)?;
        let module = module.outline()?;
        let target = module.target();
        let kernel_count = kernels.len();
        kernels.retain(|(_, figures)| is_chosen(&figures.name));
        Ok(Self {
            file: input.name.clone(),
            module: input.embedded().map(|module| module.number()),
            version: module.version(),
            target: target.map(TargetSpecifier::Sm).or_else(|| unknown_target(module)),
            address_size: module.address_size(),
            needs,
            lowest_version: needs.version,
            lowest_version_cause: causes.version.map(|span| Cause::at(span, module.source())),
            lowest_target: needs.target,
            lowest_target_cause: causes.target.map(|span| Cause::at(span, module.source())),
            functions: module.functions().filter(|function| !function.is_kernel() && function.body.is_some()).count(),
            variables: module.variables().count(),
            kernel_count,
            kernels: kernels.into_iter().map(|(layout, figures)| Kernel::new(layout, figures, target, gpu)).collect(),
        })
    }
}

/// The module's target, if its suffix is newer than this program.
fn unknown_target(module: &Module) -> Option<TargetSpecifier> {
    module.items.iter().rev().find_map(|item| match item {
        Item::Target(target) => target.specifiers.iter().copied().find(|it| matches!(it, TargetSpecifier::Unknown(_))),
        _ => None,
    })
}

impl Cause {
    fn at(span: Span, source: &str) -> Self {
        let line = LineIndex::new(&source[..span.range().start]).line(span.range().start);
        let words = source[span.range()].split_whitespace().flat_map(|word| [" ", word]).skip(1);
        Self { line, text: words.flat_map(str::chars).take(MAX_QUOTED).collect() }
    }
}

impl Demangled {
    pub fn get(&self) -> Option<String> {
        names::demangle(&self.0)
    }
}

impl Serialize for Demangled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl Kernel {
    fn new(
        layout: KernelLayout<'_, Inst>,
        figures: KernelFigures,
        target: Option<Architecture>,
        gpu: Option<Architecture>,
    ) -> Self {
        let slots = gpu.map_or(layout.parameters, |gpu| layout.kernel.parameter_layouts(gpu));
        let other_offsets_on = match (gpu, target) {
            (None, Some(target)) => layout.kernel.first_gpu_with_other_offsets(target),
            _ => None,
        };
        Self {
            demangled: Demangled(figures.name.clone()),
            parameters: figures::parameters(layout.kernel, &slots),
            offsets_for: gpu.or(target),
            other_offsets_on,
            launch_bounds: figures::launch_bounds(layout.kernel),
            figures,
        }
    }
}
