//! The words of PTX that are no instruction's own: types, state spaces, versions, targets and special registers.

mod declared_types;
mod header;
mod scalar_type;
mod special;
pub(crate) mod targets;
mod words;

pub(crate) use declared_types::MAX_DECLARED_TYPES;
pub use header::{Architecture, FeatureSet, TargetSpecifier, UnknownTarget, Version};
pub use scalar_type::ScalarType;
pub(crate) use scalar_type::TypeClass;
pub use special::{Component, SpecialRegister};
pub use words::{Rounding, StateSpace, position};
