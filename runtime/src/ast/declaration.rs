//! The nodes for declarations of variables, with their state spaces, types and initialisers.

use super::{Expr, Identity, Literal, Name, node, parts};
use crate::text::{Span, keywords};
use crate::vocabulary::{ScalarType, StateSpace, VectorSize};

node! {
    /// `.visible .global .align 4 .u32 a, b[2] = {1, 2};`
    pub struct Declaration {
        /// How other modules see the variables.
        pub linkage: Option<Linkage>,
        /// The members of `.attribute(..)`.
        pub attributes: Vec<Attribute>,
        /// The state space and type, which all the variables share.
        pub storage: Storage,
        /// The declared names.
        pub variables: Vec<Variable>,
    }
}

node! {
    /// One name of a declaration: `a`, `%r<8>`, `table[][2] = {{1, 2}}`.
    pub struct Variable {
        /// The name, or the stem of a range.
        pub name: Name,
        /// 8 in `%r<8>`, which declares `%r0` to `%r7`.
        pub count: Option<u32>,
        /// An array's lengths, outermost first. `None` is `[]`.
        #[cfg_attr(feature = "serde", serde(with = "super::lengths"))]
        pub dimensions: Vec<Option<u64>>,
        /// What follows `=`.
        pub initializer: Option<Initializer>,
    }
}

parts! {
    /// The state space, alignment and type of a variable or parameter: `.shared .align 16 .v4 .f32`.
    #[derive(Copy, Eq, Hash)]
    pub struct Storage {
        /// The state space.
        pub space: StateSpace,
        /// 2 in `.const[2]`, in PTX before 2.2.
        pub bank: Option<u32>,
        /// The `.align` in bytes. If several are written, this is the largest, as in ptxas.
        pub align: Option<u32>,
        /// `.v2` or `.v4`.
        pub vector: Option<VectorSize>,
        /// The type of each element.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "Storage::deserialize_type"))]
        pub ty: ScalarType,
    }

    /// A member of `.attribute(..)`.
    pub enum Attribute {
        /// `.managed`
        Managed,
        /// `.unified(1, 2)`, with the two halves of a UUID.
        Unified(Literal, Literal),
    }

    /// The initial value of a variable.
    pub enum Initializer {
        /// `42`, `1.0 / 3.0`
        Constant(Expr),
        /// `table`, `generic(table)+8`
        #[non_exhaustive]
        Address {
            /// A variable or function.
            symbol: Name,
            /// Whether the address is converted to a generic one.
            generic: bool,
            /// The offset in bytes from the symbol.
            offset: Option<Box<Expr>>,
        },
        /// `0xFF00(value)`: the byte of a constant or address that the mask selects.
        Masked(Literal, Box<Initializer>),
        /// `{1, 2, 3}`
        List(Vec<Initializer>),
        /// `{ width = 64, filter_mode = nearest }`, for a texture, sampler or surface.
        Fields(Vec<(Name, FieldInitializer)>),
    }

    /// The value of a field of a texture, sampler or surface.
    pub enum FieldInitializer {
        /// `64`
        Constant(Expr),
        /// `nearest`, `clamp_to_edge`
        Mode(Name),
    }
}

keywords! {
    /// How a variable or function is seen from other modules.
    pub enum Linkage {
        Visible = ".visible",
        Extern = ".extern",
        Weak = ".weak",
        Common = ".common",
    }
}

impl Storage {
    /// The index of the type, if this is the storage of scalar registers of a built-in type.
    pub(crate) fn register_type_index(&self) -> Option<u8> {
        if self.space == StateSpace::Reg && self.vector.is_none() { self.ty.index() } else { None }
    }

    /// A scalar with its natural alignment.
    pub fn new(space: StateSpace, ty: ScalarType) -> Self {
        Self { space, bank: None, align: None, vector: None, ty }
    }
}

impl Initializer {
    /// `symbol+offset`
    pub fn address(symbol: Name, offset: Option<Expr>) -> Self {
        Self::Address { symbol, generic: false, offset: offset.map(Box::new) }
    }

    /// `generic(symbol)+offset`
    pub fn generic_address(symbol: Name, offset: Option<Expr>) -> Self {
        Self::Address { symbol, generic: true, offset: offset.map(Box::new) }
    }
}

impl Declaration {
    /// Declares one variable, without linkage.
    pub fn new(storage: Storage, variable: Variable) -> Self {
        Self {
            linkage: None,
            attributes: Vec::new(),
            storage,
            variables: vec![variable],
            span: Span::default(),
            id: Identity::new(),
        }
    }
}

impl Variable {
    /// A single variable without an initialiser.
    pub fn new(name: Name) -> Self {
        Self {
            name,
            count: None,
            dimensions: Vec::new(),
            initializer: None,
            span: Span::default(),
            id: Identity::new(),
        }
    }
}
