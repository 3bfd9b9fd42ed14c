//! A typed, lossless parser, printer and checker for NVIDIA PTX.

pub mod isa;

#[doc(no_inline)]
pub use ast::{Address, Name, Operand};
#[doc(inline)]
pub use isa::Inst;
#[doc(inline)]
pub use ptx_instr_runtime::{
    InstructionSet, Lanes, MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES, PtxParseError, PtxParser, PtxToken,
    PtxTokenKind, PtxTokenStream, PtxUnparser, Rounding, ScalarType, Span, Spanned, StateSpace, ast, check, diagnostic,
    edit, instruction_set, layout, ptx_instr, scope, view, visit, visit_mut,
};

/// An [`ast::Module`], by default of the built-in instructions.
pub type Module<I = Inst> = ast::Module<I>;
/// An [`ast::Item`], by default of the built-in instructions.
pub type Item<I = Inst> = ast::Item<I>;
/// An [`ast::Function`], by default of the built-in instructions.
pub type Function<I = Inst> = ast::Function<I>;
/// An [`ast::Block`], by default of the built-in instructions.
pub type Block<I = Inst> = ast::Block<I>;
/// An [`ast::Statement`], by default of the built-in instructions.
pub type Statement<I = Inst> = ast::Statement<I>;
/// An [`ast::Instruction`], by default of the built-in instructions.
pub type Instruction<I = Inst> = ast::Instruction<I>;

/// Parses a module from its text, or from a file's bytes.
///
/// # Errors
/// With a diagnostic for each faulty statement.
pub fn parse(source: impl AsRef<[u8]>) -> Result<Module, PtxParseError> {
    // Not generic, so that the parser is compiled here and not in every caller.
    fn parse_bytes(bytes: &[u8]) -> Result<Module, PtxParseError> {
        Module::parse(bytes)
    }
    parse_bytes(source.as_ref())
}

/// Parses what it can. Each faulty statement gives a diagnostic, edit, layout, visit, visit_mut, and an `Invalid` node that prints back unchanged.
///
/// A tool that uses this still works on instructions that are newer than this crate.
pub fn parse_lenient(source: impl AsRef<[u8]>) -> (Module, diagnostic::Diagnostics) {
    fn parse_bytes(bytes: &[u8]) -> (Module, diagnostic::Diagnostics) {
        Module::parse_lenient(bytes)
    }
    parse_bytes(source.as_ref())
}

/// Lays a module's text out anew, with aligned operands and every comment. See [`ast::Module::format`].
///
/// # Errors
/// If it does not parse.
pub fn format(source: impl AsRef<[u8]>) -> Result<Vec<u8>, PtxParseError> {
    Module::<Inst>::format(source)
}
