//! A typed, lossless parser, printer and checker for NVIDIA PTX.
//!
//! # Parse, change, print
//!
//! Each form of each instruction is a struct in [`isa`]. Printing keeps the text of all that is unchanged.
//!
//! ```
//! use ptx_instr::InstructionSet;
//! use ptx_instr::isa::add::AddF32;
//!
//! let mut module = ptx_instr::parse(".entry k() { .reg .f32 x;  add.f32 x,x,x; /* twice */ }")?;
//! for instruction in module.instructions_mut() {
//!     if let Some(add) = instruction.op.downcast_mut::<AddF32>() {
//!         add.ftz = true;
//!     }
//! }
//! assert_eq!(module.to_string(), ".entry k() { .reg .f32 x;  add.ftz.f32 x, x, x; /* twice */ }");
//! # Ok::<(), ptx_instr::PtxParseError>(())
//! ```
//!
//! # Look at any instruction
//!
//! An [`ast::Instruction`] tells its opcode, operands and memory accesses, whatever its form.
//!
//! ```
//! use ptx_instr::{Instruction, StateSpace};
//!
//! let load: Instruction = "@p ld.global.v2.f32 {x, y}, [base+8];".parse()?;
//! let access = load.memory_accesses().next().unwrap();
//! assert_eq!((load.opcode(), access.space(), access.bytes), ("ld", Some(StateSpace::Global), Some(8)));
//! let written: Vec<_> = load.names().filter(|(_, role)| role.is_written()).map(|(name, _)| name).collect();
//! assert_eq!(written, ["x", "y"]);
//! # Ok::<(), ptx_instr::PtxParseError>(())
//! ```
//!
//! # Add an instruction
//!
//! Paste its Syntax lines into [`ptx_instr!`], and put it beside the built-in ones with [`instruction_set!`].
//!
//! ```
//! mod square {
//!     ptx_instr::ptx_instr! { square{.ftz}.f32 d, a; }
//! }
//! ptx_instr::instruction_set! {
//!     enum Dialect { Builtin(ptx_instr::Inst), Square(square::Square) }
//! }
//!
//! let module: ptx_instr::Module<Dialect> = ".entry k() { square.f32 x, x; ret; }".parse()?;
//! assert_eq!(module.instructions().map(|it| it.opcode()).collect::<Vec<_>>(), ["square", "ret"]);
//! # Ok::<(), ptx_instr::PtxParseError>(())
//! ```
//!
//! # Other jobs
//!
//! | To | Use |
//! |---|---|
//! | get ptxas's verdict | [`ast::Module::check`] |
//! | find races, and missing waits and fences | `lint`, with the feature of that name |
//! | go on after invalid or unknown statements | [`parse_lenient`] |
//! | work on a large module, or on one of its kernels | [`parse_items`], [`parse_lazy`] |
//! | read the PTX of a library or an executable | `load`, with the feature of that name |
//! | find a kernel by its C++ name, or demangle one | `names`, with the feature of that name |
//! | find instructions, or change any | [`view::Pattern`], [`ast::Instruction::change`] |
//! | insert, replace, remove or declare | [`ast::Module::edit`], [`ast::Function::rewrite`] |
//! | link modules, or inline calls | [`ast::Module::link`], [`ast::Module::inline`] |
//! | interpret or translate: number the registers, find branch targets, lay out variables | [`ast::Module::resolve`] |
//! | generate a module | [`edit::ModuleBuilder`] |
//! | find a name's declaration | [`ast::Module::walk`] |
//! | rename, or make a name | [`ast::Module::rename_in`], [`ast::Function::fresh_register`] |
//! | find blocks, loops, live registers, calls and source lines | [`flow`] |
//! | count what a kernel does, or compare two builds | [`figures`], [`diff`] |
//! | remove dead code | [`ast::Module::remove_dead_code`] |
//! | lay out parameters and shared memory | [`ast::Module::kernel_layouts`] |
//! | walk every node | [`visit`], [`visit_mut`] |
//! | print from the tree alone, or format | [`PtxUnparser::to_ptx`], [`format()`] |
//! | store the tree | serde, with the default feature `serde`; `json`, with the feature of that name |

#[cfg(feature = "tools")]
pub mod asm;
#[cfg(any(feature = "draw", feature = "lint"))]
mod block_order;
#[cfg(feature = "tools")]
pub mod diff;
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "tools")]
pub mod figures;
#[cfg(feature = "json")]
pub mod json;
#[cfg(feature = "lint")]
pub mod lint;
#[cfg(feature = "load")]
pub mod load;
#[cfg(feature = "names")]
pub mod names;
#[cfg(debug_assertions)]
#[doc(hidden)]
pub mod precompiled;
mod printable;

#[doc(no_inline)]
pub use ast::{Address, Name, Operand};
#[doc(inline)]
pub use isa::Inst;
pub use printable::printable;
#[cfg(feature = "binary")]
#[doc(inline)]
pub use ptx_instr_embedded::binary;
// A form's page has its tables only in the crate that defines it, where the macro runs under rustdoc.
#[doc(no_inline)]
pub use ptx_instr_isa::isa;
#[doc(inline)]
pub use ptx_instr_isa::summary_of;
#[cfg(feature = "check")]
#[doc(inline)]
pub use ptx_instr_runtime::check;
#[cfg(feature = "edit")]
#[doc(inline)]
pub use ptx_instr_runtime::edit;
#[doc(inline)]
pub use ptx_instr_runtime::{
    Comparison, FormOf, InstructionSet, Lanes, MAX_DIAGNOSTICS, MAX_NESTING, MAX_SOURCE_BYTES, MemoryOrder,
    MemoryScope, NotInSet, ParseWordError, PtxParseError, PtxParser, PtxTokenStream, PtxUnparser, Rounding, ScalarType,
    Source, Span, Spanned, StateSpace, VectorSize, ast, diagnostic, instruction_set, lazy, ptx_instr, spec, view,
    visit, visit_mut,
};
#[cfg(feature = "analysis")]
#[doc(inline)]
pub use ptx_instr_runtime::{flow, layout, resolve, scope};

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
/// A [`resolve::ResolvedModule`], by default of the built-in instructions.
#[cfg(feature = "analysis")]
pub type ResolvedModule<'m, I = Inst> = resolve::ResolvedModule<'m, I>;
/// A [`resolve::ResolvedFunction`], by default of the built-in instructions.
#[cfg(feature = "analysis")]
pub type ResolvedFunction<'m, I = Inst> = resolve::ResolvedFunction<'m, I>;
/// A [`resolve::ResolvedInstruction`], by default of the built-in instructions.
#[cfg(feature = "analysis")]
pub type ResolvedInstruction<'m, I = Inst> = resolve::ResolvedInstruction<'m, I>;
/// An [`edit::ModuleBuilder`], by default of the built-in instructions.
#[cfg(feature = "edit")]
pub type ModuleBuilder<I = Inst> = edit::ModuleBuilder<I>;
/// An [`edit::BodyBuilder`], by default of the built-in instructions.
#[cfg(feature = "edit")]
pub type BodyBuilder<'a, I = Inst> = edit::BodyBuilder<'a, I>;

/// Parses a module from its text, or from a file's bytes.
///
/// ```
/// let module = ptx_instr::parse(".entry k() { .reg .f32 x; add.f32 x, x, x; ret; }")?;
/// assert_eq!(module.instructions().map(|it| it.opcode()).collect::<Vec<_>>(), ["add", "ret"]);
///
/// let error = ptx_instr::parse(".entry k() {\n add.f23 x, x, x; }").unwrap_err();
/// assert_eq!(error.first().location().line(), 2);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
///
/// # Errors
/// With a diagnostic for each invalid statement.
pub fn parse<'a>(source: impl Into<Source<'a>>) -> Result<Module, PtxParseError> {
    Module::parse(source)
}

/// Parses what it can. Each invalid statement gives a diagnostic, and an `Invalid` node that prints back unchanged.
///
/// A tool that uses this still works on instructions that are newer than this crate.
///
/// ```
/// let text = ".entry k() { teleport.b32 x; ret; }";
/// let (module, diagnostics) = ptx_instr::parse_lenient(text);
/// assert_eq!((diagnostics.len(), module.instructions().count()), (1, 1));
/// assert_eq!(module.to_string(), text);
/// ```
pub fn parse_lenient<'a>(source: impl Into<Source<'a>>) -> (Module, diagnostic::Diagnostics) {
    Module::parse_lenient(source)
}

/// Parses one item after another, and keeps none. See [`lazy`] for more ways to work on a large module.
pub fn parse_items<'a>(source: impl Into<Source<'a>>) -> lazy::Items<Inst> {
    lazy::Items::new(source)
}

/// Skims a module, whose functions are then parsed when they are needed.
///
/// ```
/// let module = ptx_instr::parse_lazy(".entry first() { ret; }  .entry second() { exit; }");
/// // The outline has each function's header, and no statement has been parsed for it.
/// let outline = module.outline()?;
/// assert_eq!((outline.kernels().count(), outline.instructions().count()), (2, 0));
/// assert_eq!(module.to_module()?.instructions().count(), 2);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
pub fn parse_lazy<'a>(source: impl Into<Source<'a>>) -> lazy::LazyModule<Inst> {
    lazy::LazyModule::new(source)
}

/// Lays a module's text out anew, with aligned operands and every comment. See [`ast::Module::format`].
///
/// ```
/// let formatted = ptx_instr::format(".entry k(){ret; // done\n}")?;
/// assert_eq!(String::from_utf8_lossy(&formatted), ".entry k()\n{\n    ret; // done\n}\n");
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
///
/// # Errors
/// If the text does not parse.
pub fn format<'a>(source: impl Into<Source<'a>>) -> Result<Vec<u8>, PtxParseError> {
    Module::<Inst>::format(source)
}
