//! The trait `PtxUnparser`, the public entry to the canonical print, and `Display` for the nodes.

use std::fmt;

use crate::ast::*;
use crate::table::{InstructionSet, OperandRef};

/// A node that can be written as PTX from the tree alone, in the canonical layout.
///
/// `Display` gives the same text, except that a module's keeps the source of all that is unchanged.
///
/// ```
/// use ptx_instr::PtxUnparser;
///
/// let module = ptx_instr::parse(".entry k(){fma.f32.rn x,y,z,w; /* done */}")?;
/// assert_eq!(module.to_ptx(), ".entry k()\n{\n    fma.rn.f32 x, y, z, w;\n}\n");
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub trait PtxUnparser {
    /// Appends the node's text.
    fn unparse(&self, out: &mut String);

    /// The node's text.
    fn to_ptx(&self) -> String {
        // Most nodes fit, and then the string need not grow.
        let mut out = String::with_capacity(64);
        self.unparse(&mut out);
        out
    }
}

/// `Display` for a node.
pub fn display(node: &dyn PtxUnparser, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.pad(&node.to_ptx())
}

macro_rules! display {
    ($($name:ident $(<$set:ident>)?,)+) => {$(
        impl $(<$set: InstructionSet>)? fmt::Display for $name $(<$set>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                display(self, f)
            }
        }
    )+};
}

display! {
    Address, AddressSize, Alias, Attribute, Block<I>, CallPrototype, Comment, Declaration, Dwarf,
    Element, Expr, FieldInitializer, File, Function<I>, FunctionDirective, Guard, Initializer,
    InlinedAt, Instruction<I>, Invalid, Item<I>, Label, Language, Literal, Loc,
    LocIntermediate, MetadataNode, MetadataSection, MetadataValue, SourceSection,
    Offset, Operand, Parameter, Pointer, Position, Pragma, Section, SectionEntry,
    SpecialRegister, Statement<I>, Storage, TargetDirective, TargetList, TargetName, Variable, VersionDirective,
}

impl fmt::Display for OperandRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}
