//! A module's variables as the Python package lists them.

use super::parameters::type_text;
use crate::ast::{Attribute, Linkage, Module, Name};
use crate::{Span, StateSpace};

/// One variable at module scope, as plain data that does not borrow the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its name, as mangled, or the stem of a range.
    pub name: Name,
    /// 8 for the range `v<8>`. The other fields are those of each member.
    pub count: Option<u32>,
    /// Its state space.
    pub space: StateSpace,
    /// Its type, with the lengths that are stated: `.u32`, `.b8[1024]`.
    pub ty: String,
    /// Its size in bytes. `None` for an array whose length is given elsewhere, such as dynamic shared memory.
    pub size: Option<u64>,
    /// Its alignment in bytes. `None` if it has no size and states no alignment.
    pub align: Option<u64>,
    /// How other modules see it.
    pub linkage: Option<Linkage>,
    /// Whether it is in managed memory.
    pub is_managed: bool,
    /// Whether it has an initialiser.
    pub is_initialized: bool,
    /// Its place in the module's source.
    pub span: Span,
}

/// The variables, textures, samplers and surfaces at module scope, in the order of the text.
///
/// ```
/// let module = ptx_instr::parse(".const .f32 weights[] = {0.25, 0.5, 0.25};")?;
/// assert_eq!(ptx_instr::figures::variables(&module)[0].size, Some(12));
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub fn variables<I>(module: &Module<I>) -> Vec<Variable> {
    let variables = module.variables().map(|(declaration, variable)| {
        let layout = declaration.layout(variable);
        Variable {
            name: variable.name.clone(),
            count: variable.count,
            space: declaration.storage.space,
            ty: type_text(declaration.storage, &variable.dimensions),
            size: layout.map(|layout| layout.size),
            align: layout.map(|layout| layout.align).or(declaration.storage.align.map(u64::from)),
            linkage: declaration.linkage,
            is_managed: declaration.attributes.contains(&Attribute::Managed),
            is_initialized: variable.initializer.is_some(),
            span: variable.span,
        }
    });
    variables.collect()
}
