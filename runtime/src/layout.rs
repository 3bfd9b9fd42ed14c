//! Sizes, alignments and offsets.

use foldhash::HashMap;

use crate::ast::{
    Declaration, Function, Initializer, Linkage, Module, Parameter, Storage, Value, Variable, VectorSize,
};
use crate::dependencies::Dependencies;
use crate::vocabulary::TypeClass;
use crate::{InstructionSet, StateSpace};

/// The size and alignment of a variable or parameter, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// The size.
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
    /// Its size.
    pub size: u64,
    /// Its own alignment. The `.align` after a `.ptr` is not that, but the pointee's.
    pub align: u64,
}

/// What a launch of a kernel needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KernelLayout<'m, I> {
    /// The kernel.
    pub kernel: &'m Function<I>,
    /// Its parameters, up to the first that has no size, which only an invalid module has.
    pub parameters: Vec<ParameterLayout<'m>>,
    /// The `.shared` variables that it and all that it may call refer to, with their padding. `None` on overflow.
    ///
    /// ptxas can need less, where it removes dead code, and adds its own reserve on some targets.
    pub shared_bytes: Option<u64>,
    /// Whether it also refers to an `.extern .shared` array, whose size is given at launch.
    pub has_dynamic_shared: bool,
}

impl Storage {
    /// The size of one element, with all its lanes.
    pub(crate) fn element_bytes(&self) -> u32 {
        self.ty.bytes() * self.vector.map_or(1, VectorSize::lanes)
    }

    /// The layout of an array of these lengths. `None` on overflow, or if a length is missing.
    fn layout(&self, mut lengths: impl Iterator<Item = Option<u64>>) -> Option<Layout> {
        let element = u64::from(self.element_bytes());
        let size = lengths.try_fold(element, |size, length| size.checked_mul(length?))?;
        Some(Layout { size, align: element.max(self.align.unwrap_or(1).into()) })
    }
}

impl Parameter {
    /// Its size and alignment. `None` for an array without a length, and on overflow.
    ///
    /// A texture, sampler or surface is bound apart from the other parameters, and has the size 0.
    pub fn layout(&self) -> Option<Layout> {
        if self.storage.ty.class() == TypeClass::Opaque {
            return Some(Layout { size: 0, align: 4 });
        }
        self.storage.layout(self.dimensions.iter().copied())
    }
}

impl Declaration {
    /// The size and alignment of one of its variables, or of each member of a range.
    ///
    /// `[]` takes its length from the initialiser. `None` without one, and on overflow.
    pub fn layout(&self, variable: &Variable) -> Option<Layout> {
        let listed = if let Some(Initializer::List(elements)) = &variable.initializer {
            Some(elements.len() as u64)
        } else {
            None
        };
        self.storage.layout(variable.dimensions.iter().map(|length| length.or(listed)))
    }
}

impl Initializer {
    /// Its values in the order of the text, without the nesting. Elements that it leaves out are zero in memory.
    ///
    /// `None` if one is not known before linking, as an address is not, or has no value.
    pub fn evaluate(&self) -> Option<Vec<Value>> {
        match self {
            Self::Constant(expr) => Some(vec![expr.evaluate().ok()?]),
            Self::Masked(mask, value) => {
                let (mask, value) = (mask.value().as_u64()?, value.evaluate()?.first()?.as_u64()?);
                Some(vec![Value::Unsigned((value & mask).checked_shr(mask.trailing_zeros())?)])
            }
            Self::List(elements) => Some(elements.iter().map(Self::evaluate).collect::<Option<Vec<_>>>()?.concat()),
            Self::Address { .. } | Self::Fields(_) => None,
        }
    }
}

impl<I: InstructionSet> Module<I> {
    /// The parameters and the static shared memory of each kernel, as ptxas lays them out for the module's target.
    pub fn kernel_layouts(&self) -> Vec<KernelLayout<'_, I>> {
        let (dependencies, base) =
            (Dependencies::of(self), parameter_base(self.target().map_or(0, |target| target.number)));
        let layout = |kernel| {
            let (shared_bytes, has_dynamic_shared) = shared_memory(&dependencies, kernel);
            KernelLayout { kernel, parameters: place(&kernel.parameters, base), shared_bytes, has_dynamic_shared }
        };
        self.kernels().map(layout).collect()
    }
}

/// Where the parameters begin in the constant bank. ptxas aligns each within the bank, not within the buffer, so an
/// alignment above 16 gives other offsets on other architectures.
fn parameter_base(architecture: u16) -> u64 {
    match architecture {
        ..70 => 0x140,
        70..90 => 0x160,
        90..100 => 0x210,
        100.. => 0x380,
    }
}

fn place(parameters: &[Parameter], base: u64) -> Vec<ParameterLayout<'_>> {
    let mut end = base;
    let next = |parameter| {
        let Layout { size, align } = Parameter::layout(parameter)?;
        let start = end.checked_next_multiple_of(align)?;
        end = start.checked_add(size)?;
        Some(ParameterLayout { parameter, offset: start - base, size, align })
    };
    parameters.iter().map_while(next).collect()
}

fn shared_memory<'m, I>(dependencies: &Dependencies<'m>, kernel: &'m Function<I>) -> (Option<u64>, bool) {
    let uses = dependencies.reachable(&kernel.name).into_iter().filter_map(|name| dependencies.uses(name));
    let shared: HashMap<_, _> = uses
        .flat_map(|uses| &uses.variables)
        .map(|(key, value)| (key, *value))
        .filter(|(_, (it, _))| it.storage.space == StateSpace::Shared)
        .collect();
    let is_dynamic = |(declaration, variable): &(&Declaration, &Variable)| {
        declaration.linkage == Some(Linkage::Extern) && variable.dimensions.contains(&None)
    };
    let (dynamic, mut fixed): (Vec<_>, Vec<_>) = shared.into_values().partition(is_dynamic);
    fixed.sort_by_key(|(_, variable)| (variable.span, &variable.name));
    let add = |end: u64, (declaration, variable): &(&Declaration, &Variable)| {
        let Layout { size, align } = declaration.layout(variable)?;
        end.checked_next_multiple_of(align)?.checked_add(size)
    };
    (fixed.iter().try_fold(0, add), !dynamic.is_empty())
}
