//! The nodes for kernels and functions: their headers, parameters and directives, and `.alias`.

use super::label_counter::LabelCounter;
use super::{Attribute, Block, Identity, Linkage, Name, Quoted, Storage, node, parts};
use crate::text::{SourceId, Span, keywords};
use crate::vocabulary::{ScalarType, StateSpace};

node! {
    /// A kernel or function: its definition, or a prototype.
    ///
    /// ```
    /// let kernel: ptx_instr::Function = ".entry fill(.param .u64 data) { { membar.gl; } ret; }".parse()?;
    /// assert!(kernel.is_kernel() && kernel.name == "fill");
    /// assert_eq!(kernel.parameters[0].to_string(), ".param .u64 data");
    /// assert_eq!(kernel.instructions().map(|it| it.opcode()).collect::<Vec<_>>(), ["membar", "ret"]);
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub struct Function<I> {
        /// How other modules see the function.
        pub linkage: Option<Linkage>,
        /// `.entry` or `.func`.
        pub kind: FunctionKind,
        /// The members of `.attribute(..)`.
        pub attributes: Vec<Attribute>,
        /// The return values.
        pub results: Vec<Parameter>,
        /// The name, as mangled.
        pub name: Name,
        /// The parameters.
        pub parameters: Vec<Parameter>,
        /// The directives between the parameters and the body, such as `.maxntid`.
        pub directives: Vec<FunctionDirective>,
        /// The body, or `None` for a prototype.
        pub body: Option<Block<I>>,
        #[cfg_attr(feature = "serde", serde(skip))]
        pub(crate) source: SourceId,
        #[cfg_attr(feature = "serde", serde(skip))]
        pub(crate) fresh_labels: LabelCounter,
    }
}

node! {
    /// A parameter or result: `.param .align 8 .b8 bytes[16]`.
    pub struct Parameter {
        /// The parameter's state space and type.
        pub storage: Storage,
        /// What the parameter points to, if that is declared.
        pub pointer: Option<Pointer>,
        /// The name, or `None` for the `_` of a call prototype.
        pub name: Option<Name>,
        /// An array's lengths, as for a [`Variable`](super::Variable). ptxas accepts at most one dimension.
        #[cfg_attr(feature = "serde", serde(with = "super::lengths"))]
        pub dimensions: Vec<Option<u64>>,
    }
}

node! {
    /// `.alias name, target;`
    pub struct Alias {
        /// A function that has only a prototype.
        pub name: Name,
        /// The function whose body `name` shares.
        pub target: Name,
    }
}

keywords! {
    /// Whether the host or the device calls a function.
    pub enum FunctionKind {
        Kernel = ".entry",
        Device = ".func",
    }
}

parts! {
    /// `.ptr .global .align 16`, after a kernel parameter's type.
    #[derive(Copy, Default)]
    pub struct Pointer {
        /// Whether `.ptr` is left out, so that only `.align` follows the type.
        pub implicit: bool,
        /// The state space that is pointed to. `None` is the generic space.
        pub space: Option<StateSpace>,
        /// The opaque type that the parameter is a handle of, as in `.ptr .texref`.
        pub handle: Option<ScalarType>,
        /// The alignment of the memory that is pointed to, not that of the pointer.
        pub align: Option<u32>,
    }

    /// A directive between a function's parameters and its body.
    pub enum FunctionDirective {
        /// `.maxnreg 32`
        Maxnreg(u32),
        /// `.local_maxnreg 32`
        LocalMaxnreg(u32),
        /// `.maxntid 16, 16`, with one to three extents.
        Maxntid(Vec<u32>),
        /// `.reqntid 16, 16`
        Reqntid(Vec<u32>),
        /// `.minnctapersm 2`
        Minnctapersm(u32),
        /// `.maxnctapersm 2`
        Maxnctapersm(u32),
        /// `.minperctamemory 1024`
        Minperctamemory(u32),
        /// `.reqnctapercluster 2, 1, 1`
        Reqnctapercluster(Vec<u32>),
        /// `.maxclusterrank 8`
        Maxclusterrank(u32),
        /// `.explicitcluster`
        Explicitcluster,
        /// `.blocksareclusters`
        Blocksareclusters,
        /// `.noreturn`
        Noreturn,
        /// `.abi_preserve 8`
        AbiPreserve(u32),
        /// `.abi_preserve_control 2`
        AbiPreserveControl(u32),
        /// `.language "cuda c++", 3`
        Language(Vec<Language>),
        /// `.pragma "nounroll";`
        Pragma(Vec<Quoted>),
    }

    /// A source language in `.language`.
    pub enum Language {
        /// `"nvvm"`
        Name(Quoted),
        /// `4`
        Code(u32),
    }
}

impl FunctionDirective {
    /// The directive's own word, such as `.maxntid`.
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Maxnreg(_) => ".maxnreg",
            Self::LocalMaxnreg(_) => ".local_maxnreg",
            Self::Maxntid(_) => ".maxntid",
            Self::Reqntid(_) => ".reqntid",
            Self::Minnctapersm(_) => ".minnctapersm",
            Self::Maxnctapersm(_) => ".maxnctapersm",
            Self::Minperctamemory(_) => ".minperctamemory",
            Self::Reqnctapercluster(_) => ".reqnctapercluster",
            Self::Maxclusterrank(_) => ".maxclusterrank",
            Self::Explicitcluster => ".explicitcluster",
            Self::Blocksareclusters => ".blocksareclusters",
            Self::Noreturn => ".noreturn",
            Self::AbiPreserve(_) => ".abi_preserve",
            Self::AbiPreserveControl(_) => ".abi_preserve_control",
            Self::Language(_) => ".language",
            Self::Pragma(_) => ".pragma",
        }
    }

    /// The directive's numeric arguments. The slice is empty if there are none.
    pub fn numbers(&self) -> &[u32] {
        use FunctionDirective::*;
        match self {
            Maxntid(extents) | Reqntid(extents) | Reqnctapercluster(extents) => extents,
            Maxnreg(number)
            | LocalMaxnreg(number)
            | Minnctapersm(number)
            | Maxnctapersm(number)
            | Minperctamemory(number)
            | Maxclusterrank(number)
            | AbiPreserve(number)
            | AbiPreserveControl(number) => std::slice::from_ref(number),
            Explicitcluster | Blocksareclusters | Noreturn | Language(_) | Pragma(_) => &[],
        }
    }
}

impl<I> Function<I> {
    /// A prototype without parameters. Set [`body`](Self::body) to make it a definition.
    pub fn new(kind: FunctionKind, name: Name) -> Self {
        Self {
            linkage: None,
            kind,
            attributes: Vec::new(),
            results: Vec::new(),
            name,
            parameters: Vec::new(),
            directives: Vec::new(),
            body: None,
            source: SourceId::default(),
            fresh_labels: LabelCounter::default(),
            span: Span::default(),
            id: Identity::new(),
        }
    }

    /// Whether the function is an `.entry`.
    pub fn is_kernel(&self) -> bool {
        self.kind == FunctionKind::Kernel
    }

    /// Whether the two functions are equal except for the statements in their bodies.
    pub(crate) fn has_header_of(&self, other: &Self) -> bool {
        let Self {
            linkage,
            kind,
            attributes,
            results,
            name,
            parameters,
            directives,
            body,
            source: _,
            fresh_labels: _,
            span: _,
            id: _,
        } = self;
        *linkage == other.linkage
            && *kind == other.kind
            && *attributes == other.attributes
            && *name == other.name
            && *results == other.results
            && *parameters == other.parameters
            && *directives == other.directives
            && body.is_some() == other.body.is_some()
    }
}

impl Parameter {
    /// A parameter that is not an array.
    pub fn new(storage: Storage, name: Name) -> Self {
        Self {
            storage,
            pointer: None,
            name: Some(name),
            dimensions: Vec::new(),
            span: Span::default(),
            id: Identity::new(),
        }
    }
}

impl Alias {
    /// `.alias name, target;`
    pub fn new(name: Name, target: Name) -> Self {
        Self { name, target, span: Span::default(), id: Identity::new() }
    }
}
