//! The kinds of faults.

use crate::text::keywords;

keywords! {
    /// The kind of a fault. Its spelling is stable, unlike a message.
    pub enum Code {
        /// The file is something else, or is encoded in a way that ptxas refuses.
        NotPtx = "not-ptx",
        /// The text is larger or nests deeper than this crate's limits.
        Limit = "limit",
        /// The text does not fit the grammar.
        Syntax = "syntax",
        /// No instruction has this opcode.
        UnknownOpcode = "unknown-opcode",
        /// The modifiers fit no form of the instruction.
        Modifiers = "modifiers",
        /// The operands differ from the form in number or shape.
        Operands = "operands",
        /// `.version`, `.target` or `.address_size` is missing, misplaced or invalid.
        Header = "header",
        /// The `.version` or `.target` is newer than any that this crate knows.
        TooNew = "too-new",
        /// A feature needs another `.version`.
        Version = "version",
        /// A feature needs another `.target`.
        Target = "target",
        /// A name is not declared where it is used.
        Undeclared = "undeclared",
        /// A name is declared twice, or in two ways.
        Redeclared = "redeclared",
        /// An operand or initialiser has the wrong type, width, length or state space.
        Type = "type",
        /// A constant is out of range or cannot be computed.
        Value = "value",
        /// A call does not fit its callee.
        Call = "call",
        /// Modifiers, operands or directives break a rule that holds between them.
        Rule = "rule",
        /// Spec text that was loaded at run time has a mistake.
        Spec = "spec",
    }
}
