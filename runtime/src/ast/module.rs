//! The root of the tree: a module, and the items at its top level.

use std::fmt;

use super::{
    AddressSize, Alias, Declaration, Dwarf, File, Function, Invalid, MetadataSection, Pragma, Section, SourceSection,
    TargetDirective, VersionDirective, node_enum, parts,
};
use crate::text::{SourceText, Span, Spanned};

/// A PTX module. `I` is the instruction set.
///
/// `Display` keeps the source text and comments of all that is unchanged, and prints the rest in the canonical layout.
/// [`to_ptx`](crate::PtxUnparser::to_ptx) prints everything from the tree.
///
/// ```
/// let text = ".version 9.0\n.target sm_90\n.entry old() { ret; } // does nothing\n";
/// let mut module: ptx_instr::Module = text.parse()?;
/// assert_eq!((module.items.len(), module.kernels().count()), (3, 1));
///
/// module.function_mut("old").unwrap().name = "new".parse()?;
/// assert!(module.to_string().contains(".entry new()") && module.to_string().ends_with("// does nothing\n"));
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
#[derive(Clone)]
pub struct Module<I> {
    /// The directives, variables and functions, in order.
    pub items: Vec<Item<I>>,
    pub(crate) source: SourceText,
}

parts! {
    /// A directive, variable or function at module scope.
    pub enum Item<I> {
        /// `.version 8.7`
        Version(VersionDirective),
        /// `.target sm_90`
        Target(TargetDirective),
        /// `.address_size 64`
        AddressSize(AddressSize),
        /// `.global .u32 counter;`
        Declaration(Declaration),
        /// A kernel or function.
        Function(Function<I>),
        /// `.alias g, f;`
        Alias(Alias),
        /// `.pragma "nounroll";`
        Pragma(Pragma),
        /// `.file 1 "kernel.cu"`
        File(File),
        /// `.section .debug_info { .. }`
        Section(Section),
        /// `@@DWARF .byte 1`
        Dwarf(Dwarf),
        /// Text that lenient parsing could not read.
        Invalid(Invalid),
        /// `.nv_intermediate_source_section { .. }`
        SourceSection(SourceSection),
        /// `.metadata_section { .. }`
        MetadataSection(MetadataSection),
    }
}

node_enum!(Item {
    Version(from VersionDirective),
    Target(from TargetDirective),
    AddressSize(from AddressSize),
    Declaration(from Declaration),
    Function(from Function<I>),
    Alias(from Alias),
    Pragma(from Pragma),
    File(from File),
    Section(from Section),
    Dwarf,
    Invalid,
    SourceSection(from SourceSection),
    MetadataSection(from MetadataSection),
});

impl<I> Module<I> {
    /// A module of these items, with no source.
    pub fn new(items: Vec<Item<I>>) -> Self {
        Self { items, source: SourceText::default() }
    }

    /// The text that the module was parsed from, and that its spans refer to.
    ///
    /// A byte that was not UTF-8 is U+001A here. In a file with CR line ends, each CR is an LF here.
    pub fn source(&self) -> &str {
        &self.source.text
    }
}

impl<I> Default for Module<I> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<I: PartialEq> PartialEq for Module<I> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<I: fmt::Debug> fmt::Debug for Module<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("items", &self.items).finish_non_exhaustive()
    }
}

impl<I> Spanned for Module<I> {
    fn span(&self) -> Span {
        Span::new(0, self.source.text.len() as u32)
    }
}
