//! Modules that are glob-imported together. A new item that shares a released name makes that name ambiguous.

#![allow(ambiguous_glob_reexports, reason = "only a name that is used counts")]

/// All at once. The root's six aliases have always clashed with the tree's types.
mod all {
    pub use ptx_instr::ast::*;
    pub use ptx_instr::check::*;
    pub use ptx_instr::diagnostic::*;
    pub use ptx_instr::edit::*;
    pub use ptx_instr::layout::*;
    pub use ptx_instr::scope::*;
    pub use ptx_instr::view::*;
    pub use ptx_instr::visit::*;
    pub use ptx_instr::visit_mut::*;
    pub use ptx_instr::*;
}

mod from_all {
    use super::all::{
        AccessKind, Address, AddressSize, Alias, Architecture, Attribute, BinaryOp, Bytes, CallPrototype, Chain, Code,
        Component, Conditional, DebugName, Declaration, Diagnostic, Diagnostics, Dwarf, Element, EvalError, Expr,
        FeatureSet, Field, FieldInitializer, File, Form, FunctionDirective, FunctionKind, Guard, Initializer,
        InlinedAt, Inst, InstructionSet, Invalid, KernelLayout, Label, Lanes, Language, Layout, Linkage, Literal, Loc,
        Location, MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES, Memory, MemoryAccess, Name, NamedOperand, Offset,
        Operand, OperandMut, OperandRef, Options, Parameter, ParameterLayout, Pointer, Position, Pragma, PtxParseError,
        PtxParser, PtxToken, PtxTokenKind, PtxTokenStream, PtxUnparser, Quoted, RenameError, Requirements, Role,
        Rounding, ScalarType, Scope, Section, SectionEntry, Source, Span, Spanned, SpecialRegister, StateSpace,
        Storage, Symbol, TargetDirective, TargetList, TargetName, TargetSpecifier, Unary, UnaryOp, Value, Variable,
        VectorSize, Version, VersionDirective, Visit, VisitMut, ast, check, diagnostic, edit, format, instruction_set,
        isa, layout, parse, parse_lenient, scope, view, visit, visit_address, visit_address_mut, visit_alias,
        visit_alias_mut, visit_block, visit_block_mut, visit_call_prototype, visit_call_prototype_mut,
        visit_debug_name, visit_debug_name_mut, visit_declaration, visit_declaration_mut, visit_element,
        visit_element_mut, visit_expr, visit_expr_mut, visit_function, visit_function_mut, visit_initializer,
        visit_initializer_mut, visit_instruction, visit_instruction_mut, visit_item, visit_item_mut, visit_label,
        visit_label_mut, visit_loc, visit_loc_mut, visit_module, visit_module_mut, visit_mut, visit_name,
        visit_name_mut, visit_operand, visit_operand_mut, visit_parameter, visit_parameter_mut, visit_section,
        visit_section_mut, visit_statement, visit_statement_mut, visit_target_list, visit_target_list_mut,
        visit_variable, visit_variable_mut,
    };
}

/// Without the root, those six names are the tree's.
mod tree {
    pub use ptx_instr::ast::*;
    pub use ptx_instr::check::*;
    pub use ptx_instr::diagnostic::*;
    pub use ptx_instr::edit::*;
    pub use ptx_instr::layout::*;
    pub use ptx_instr::scope::*;
    pub use ptx_instr::view::*;
    pub use ptx_instr::visit::*;
    pub use ptx_instr::visit_mut::*;
}

mod from_tree {
    use super::tree::{Block, Function, Instruction, Item, Module, Statement};
}

/// Without `ast`, they are the aliases.
mod root {
    pub use ptx_instr::check::*;
    pub use ptx_instr::diagnostic::*;
    pub use ptx_instr::edit::*;
    pub use ptx_instr::layout::*;
    pub use ptx_instr::scope::*;
    pub use ptx_instr::view::*;
    pub use ptx_instr::visit::*;
    pub use ptx_instr::visit_mut::*;
    pub use ptx_instr::*;
}

mod from_root {
    use super::root::{Address, Block, Function, Instruction, Item, Module, Name, Operand, Statement};
}

/// Instructions beside the root.
mod instructions {
    pub use ptx_instr::isa::fma::*;
    pub use ptx_instr::isa::ld::*;
    pub use ptx_instr::isa::*;
    pub use ptx_instr::*;
}

mod from_instructions {
    use super::instructions::{Cop, Fma, FmaF32, Inst, Ld, LdWeak, Rnd, Scope, Ss, Vector, add};
}
