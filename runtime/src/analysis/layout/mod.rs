//! Sizes, alignments and offsets, as ptxas computes them. `docs/layout.md` states the rules.
//!
//! [`Module::kernel_layouts`] gives the parameters and the shared memory of each kernel, and [`Declaration::layout`]
//! the size of a variable.

mod extent;
mod handles;
mod parameters;
mod shared;

pub(crate) use handles::count_handles;
pub(crate) use parameters::{MAX_SHORT_LIST_BYTES, list_bytes, place_parameters};
pub(crate) use shared::for_whole_program as shared_memory;

use super::References;
use crate::ast::{
    Declaration, Function, Initializer, Module, Parameter, Storage, TargetSpecifier, Value, Variable, VectorSize,
};
use crate::table::InstructionSet;
use crate::vocabulary::TypeClass;

/// The size and alignment of a variable or parameter, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// The size in bytes.
    pub size: u64,
    /// The alignment: the declared one, but at least that of the element.
    pub align: u64,
}

/// Where a kernel's parameter is in the buffer that the host passes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParameterLayout<'m> {
    /// The parameter.
    pub parameter: &'m Parameter,
    /// Bytes from the start of the buffer.
    pub offset: u64,
    /// The parameter's size in bytes.
    pub size: u64,
    /// The parameter's own alignment. An `.align` after `.ptr` is the pointee's, and does not count here.
    pub align: u64,
}

/// What a launch of a kernel needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KernelLayout<'m, I> {
    /// The kernel.
    pub kernel: &'m Function<I>,
    /// The kernel's parameters. In an invalid module, the list stops before the first parameter that has no size.
    ///
    /// The offsets are those for the module's `.target`. [`Function::parameter_layouts`] gives them for a later GPU.
    pub parameters: Vec<ParameterLayout<'m>>,
    /// The kernel's static shared memory, as `ptxas -v` reports it for a whole program. `None` on overflow.
    ///
    /// ptxas can need less where it removes dead code, or with `.target debug`. What the driver reserves comes on top.
    pub shared_bytes: Option<u64>,
    /// Whether the kernel also refers to an `.extern .shared` array, whose size is given at launch.
    pub has_dynamic_shared: bool,
}

impl Layout {
    /// The end address of a variable that is placed at the first aligned address from `start` on. `None` on overflow.
    pub(crate) fn end_after(self, start: u64) -> Option<u64> {
        start.checked_next_multiple_of(self.align)?.checked_add(self.size)
    }
}

/// Whether the array leaves its length open. For ptxas `[0]` is the same as `[]`.
pub(crate) fn is_unsized(dimensions: &[Option<u64>]) -> bool {
    matches!(dimensions.first(), Some(None | Some(0)))
}

impl Storage {
    /// The size of one element, with all its lanes.
    pub(crate) fn element_bytes(&self) -> u32 {
        self.ty.bytes() * self.vector.map_or(1, VectorSize::lanes)
    }

    /// The bytes from `table[0]` to `table[1]`. In an array of vectors, ptxas counts lanes and not whole vectors.
    pub(crate) fn index_stride(&self) -> u32 {
        self.ty.bytes()
    }

    /// The alignment in bytes. An `.align` can only raise the natural alignment.
    pub(super) fn alignment(&self) -> u64 {
        self.element_bytes().max(self.align.unwrap_or(1)).max(1).into()
    }

    /// The layout of an array, with `open_length` in the place of `[]`. `None` on overflow, or without a length.
    fn layout(&self, dimensions: &[Option<u64>], open_length: Option<u64>) -> Option<Layout> {
        let mut size = u64::from(self.element_bytes());
        for (index, length) in dimensions.iter().enumerate() {
            let length = if index == 0 && is_unsized(dimensions) { open_length } else { *length };
            size = size.checked_mul(length?)?;
        }
        Some(Layout { size, align: self.alignment() })
    }
}

impl Parameter {
    /// The parameter's size and alignment. `None` for an array without a length, and on overflow.
    ///
    /// A texture, sampler or surface is bound apart from the other parameters, and has the size 0.
    pub fn layout(&self) -> Option<Layout> {
        if self.storage.ty.class() == TypeClass::Opaque {
            return Some(Layout { size: 0, align: self.storage.align.unwrap_or(1).max(4).into() });
        }
        self.storage.layout(&self.dimensions, None)
    }
}

impl Declaration {
    /// The size and alignment of one of its variables, or of each member of a range.
    ///
    /// `[]` and `[0]` take their length from the initialiser. `None` without one, and on overflow.
    pub fn layout(&self, variable: &Variable) -> Option<Layout> {
        let listed = match &variable.initializer {
            Some(Initializer::List(elements)) => Some(elements.len() as u64),
            Some(Initializer::Fields(fields)) => Some(fields.len() as u64),
            _ => None,
        };
        self.storage.layout(&variable.dimensions, listed)
    }
}

impl Initializer {
    /// The initialiser's values in the order of the text, without the nesting.
    ///
    /// That is their order in memory too: ptxas leaves no gap after a short inner list, and fills the end with zeros.
    /// [`Value::bits_as`] gives what is stored for each.
    ///
    /// `None` if a value cannot be computed, or is not known before linking, as for an address.
    /// [`Module::resolve`] gives the bytes of any initialiser, with its addresses as relocations.
    pub fn evaluate(&self) -> Option<Vec<Value>> {
        match self {
            Self::Constant(expr) => Some(vec![expr.evaluate().ok()?]),
            Self::Masked(mask, value) => {
                let mask = mask.value().as_u64()?;
                let value = value.evaluate()?.first()?.as_u64()?;
                Some(vec![Value::Unsigned((value & mask).checked_shr(mask.trailing_zeros())?)])
            }
            Self::List(elements) => {
                let mut values = Vec::new();
                for element in elements {
                    values.extend(element.evaluate()?);
                }
                Some(values)
            }
            Self::Address { .. } | Self::Fields(_) => None,
        }
    }
}

impl<I: InstructionSet> Module<I> {
    /// The parameters and the static shared memory of each kernel, as ptxas lays them out for the module's target.
    ///
    /// ```
    /// let module = ptx_instr::parse(
    ///     ".version 9.0 .target sm_90 .entry k(.param .u8 flag, .param .u64 data) { .shared .f32 tile[256]; }",
    /// )?;
    /// let layout = &module.kernel_layouts()[0];
    /// assert_eq!((layout.parameters[1].offset, layout.shared_bytes), (8, Some(1024)));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn kernel_layouts(&self) -> Vec<KernelLayout<'_, I>> {
        References::of(self).kernel_layouts(self)
    }
}

impl References {
    /// [`Module::kernel_layouts`] for the module that this graph describes. `module` may be an outline.
    pub fn kernel_layouts<'m, I>(&self, module: &'m Module<I>) -> Vec<KernelLayout<'m, I>> {
        let architecture = module.last_target().and_then(TargetSpecifier::number).unwrap_or(0);
        let mut layouts = Vec::new();
        for (kernel, shared) in module.kernels().zip(shared::of_kernels(module, self)) {
            layouts.push(KernelLayout {
                kernel,
                parameters: place_parameters(&kernel.parameters, architecture),
                shared_bytes: shared.bytes,
                has_dynamic_shared: shared.has_dynamic,
            });
        }
        layouts
    }
}
