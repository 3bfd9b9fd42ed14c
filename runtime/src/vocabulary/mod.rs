//! The words of PTX that are no instruction's own: types, state spaces, versions, targets and special registers.

mod header;
mod special;
pub(crate) mod targets;
mod words;

pub use header::{Architecture, FeatureSet, TargetSpecifier, UnknownTarget, Version};
pub use special::{Component, SpecialRegister};
pub(crate) use words::TypeClass;
pub use words::{Rounding, ScalarType, StateSpace, position};
