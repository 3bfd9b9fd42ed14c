//! Special registers: the built-in ones, and those that a block declares.

use crate::table::DeclaredRegister;
use crate::vocabulary::{ScalarType, SpecialRegister};

/// A special register, or one element of it.
#[derive(Clone, Copy)]
pub(super) enum Special {
    BuiltIn(SpecialRegister),
    /// The tree has it as a plain name.
    Declared {
        ty: ScalarType,
        is_vector: bool,
    },
}

impl Special {
    pub(super) fn declared(register: &DeclaredRegister) -> Self {
        Self::Declared { ty: register.ty, is_vector: register.is_vector }
    }

    /// Of the register, or of each element.
    pub(super) fn ty(self) -> ScalarType {
        match self {
            Self::BuiltIn(register) => register.ty(),
            Self::Declared { ty, .. } => ty,
        }
    }

    /// Whether it is a whole vector, as `%tid` is.
    pub(super) fn is_vector(self) -> bool {
        match self {
            Self::BuiltIn(register) => register.is_vector(),
            Self::Declared { is_vector, .. } => is_vector,
        }
    }

    pub(super) fn is_predicate(self) -> bool {
        self.ty() == ScalarType::Pred
    }

    /// Whether a kernel that reads it needs `.minperctamemory`.
    pub(super) fn describes_per_cta_memory(self) -> bool {
        matches!(self, Self::BuiltIn(SpecialRegister::Perctamemoryoffset | SpecialRegister::Perctamemorysize))
    }

    /// The narrower types that it had in old PTX, as which it can still be read.
    pub(super) fn former_types(self) -> &'static [ScalarType] {
        use SpecialRegister::{Ctaid, Gridid, Nctaid, Ntid, Tid};
        match self {
            Self::BuiltIn(Tid(_) | Ntid(_) | Ctaid(_) | Nctaid(_)) => &[ScalarType::U16],
            Self::BuiltIn(Gridid) => &[ScalarType::U16, ScalarType::U32],
            _ => &[],
        }
    }
}
