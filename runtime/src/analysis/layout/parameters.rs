//! The offsets that ptxas gives a kernel's parameters, which depend on the target.

use super::{Layout, ParameterLayout};
use crate::ast::{Architecture, Function, Parameter};
use crate::vocabulary::TypeClass;
use crate::vocabulary::targets::KnownHeaders;

/// The limit on a kernel's parameters before PTX 8.1. Before sm_90, a longer list lies elsewhere in the constant bank.
pub(crate) const MAX_SHORT_LIST_BYTES: u64 = 4352;

/// On every GPU, the address of the first parameter is a multiple of this.
const MIN_BASE_ALIGN: u64 = 16;

/// The size that ptxas compares with its limits: counted from address 0, and without textures, samplers and surfaces.
pub(crate) fn list_bytes(parameters: &[Parameter]) -> u64 {
    let in_memory = parameters.iter().filter(|parameter| parameter.storage.ty.class() != TypeClass::Opaque);
    let mut end = 0_u64;
    for layout in in_memory.filter_map(Parameter::layout) {
        end = layout.end_after(end).unwrap_or(u64::MAX);
    }
    end
}

/// The address of the first parameter, as far as it bears on alignment.
///
/// Up to sm_90, ptxas aligns a parameter within the constant bank, and not within the buffer.
fn base_address(parameters: &[Parameter], architecture: u16) -> u64 {
    match architecture {
        100.. => 0,
        90..100 => 0x210,
        _ if list_bytes(parameters) > MAX_SHORT_LIST_BYTES => 0,
        70..90 => 0x160,
        ..70 => 0x140,
    }
}

/// Lays out the parameters, and stops before the first that has no size.
pub(crate) fn place_parameters(parameters: &[Parameter], architecture: u16) -> Vec<ParameterLayout<'_>> {
    let base = base_address(parameters, architecture);
    let mut placed = Vec::with_capacity(parameters.len());
    let mut end = base;
    for parameter in parameters {
        let Some(layout @ Layout { size, align }) = parameter.layout() else { break };
        let Some(next_end) = layout.end_after(end) else { break };
        end = next_end;
        placed.push(ParameterLayout { parameter, offset: end - size - base, size, align });
    }
    placed
}

impl<I> Function<I> {
    /// Where a kernel's parameters are once it is assembled for `gpu`, up to the first that has no size.
    ///
    /// The driver assembles PTX for the GPU that it finds, which may be later than the module's `.target`. That GPU
    /// decides the offset of a parameter that is aligned to more than 16 bytes, and of the parameters after it.
    pub fn parameter_layouts(&self, gpu: Architecture) -> Vec<ParameterLayout<'_>> {
        place_parameters(&self.parameters, gpu.number)
    }

    /// The first GPU that can run code for `target`, and on which the kernel's parameter offsets differ from
    /// `target`'s.
    pub fn first_gpu_with_other_offsets(&self, target: Architecture) -> Option<Architecture> {
        if self.parameters.iter().filter_map(Parameter::layout).all(|layout| layout.align <= MIN_BASE_ALIGN) {
            return None;
        }
        let offsets = |gpu| self.parameter_layouts(gpu).into_iter().map(|layout| layout.offset);
        KnownHeaders::built_in().targets().find(|gpu| gpu.runs(target) && !offsets(*gpu).eq(offsets(target)))
    }
}
