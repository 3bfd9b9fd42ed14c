//! Checks the statements that the readers of `ptx-instr-embedded` find in a source file.

use std::path::Path;

use ptx_instr_embedded::asm::{self as found, Side};
use ptx_instr_runtime::__internal::quoted;

use super::dialect::Dialect;
use super::host::{Clobber, Constraint, File, LanguageHint, Statement, Unresolved};
use super::{Report, SkipKind};
use crate::ast::Architecture;
use crate::check::Options;
use crate::{Inst, Source};

/// A language whose source files can have inline PTX.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// C, C++ or CUDA.
    Cpp,
    /// Python.
    Python,
    /// Rust.
    Rust,
}

impl Language {
    /// The language that the extension of `path` stands for, in any case: `.cu` or `.hpp`, `.py`, or `.rs`.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match &*path.as_ref().extension()?.to_str()?.to_ascii_lowercase() {
            "cu" | "cuh" | "c" | "cc" | "cpp" | "cxx" | "c++" | "h" | "hh" | "hpp" | "hxx" | "h++" | "inc" | "inl"
            | "ipp" | "tpp" => Self::Cpp,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }
}

/// Checks the inline assembly of a Python file: that of Triton, the CuTe DSL and llvmlite. It needs the feature
/// `python`.
///
/// ```
/// let source = r#"y = tl.inline_asm_elementwise("shr.u32 $0, $1, 1", "=r,r", [x], tl.int32, True, 1)"#;
/// let report = ptx_instr::asm::check_python(source, Default::default());
/// assert_eq!(report.faults[0].message(), "the template ends without a `;`");
/// ```
#[cfg(feature = "python")]
pub fn check_python<'a>(source: impl Into<Source<'a>>, options: Options) -> Report {
    check_file(source.into(), Dialect::Llvm, options, &|text, _| ptx_instr_embedded::python::read(text))
}

/// Checks the `asm!` statements of a Rust file. It needs the feature `rust`.
///
/// ```
/// let report = ptx_instr::asm::check_rust(r#"asm!("mov.u32 {}, %lanid;", out(reg32) n);"#, Default::default());
/// assert_eq!(report.faults[0].help(), Some("did you mean `%laneid`?"));
/// ```
#[cfg(feature = "rust")]
pub fn check_rust<'a>(source: impl Into<Source<'a>>, options: Options) -> Report {
    check_file(source.into(), Dialect::Rust, options, &|text, _| ptx_instr_embedded::rust::read(text))
}

/// Checks what `read` finds in a file's text, given the targets that conditions are evaluated for.
pub(super) fn check_file(
    source: Source<'_>,
    dialect: Dialect,
    options: Options,
    read: &dyn Fn(&str, &[Architecture]) -> Vec<found::Statement>,
) -> Report {
    let file = match File::new(source) {
        Ok(file) => file,
        Err(refusal) => return refusal,
    };
    let targets = file.targets();
    let statements = read(file.text(), &targets).into_iter().map(|found| statement(found, dialect, &targets));
    file.check::<Inst>(statements.collect(), options)
}

fn statement(found: found::Statement, dialect: Dialect, targets: &[Architecture]) -> Result<Statement, Unresolved> {
    let unknown = |it: found::Unresolved| Unresolved::new(it.span, it.reason);
    let parts = found.parts.map_err(|it| match found.side {
        Side::Dead => Unresolved { kind: SkipKind::Dead, ..unknown(it) },
        Side::Foreign if dialect == Dialect::Rust => Unresolved::foreign(found.span.clone()),
        _ => unknown(it),
    })?;
    Ok(Statement {
        text: parts.template.value,
        origins: parts.template.origins,
        unknown_pieces: parts.template.unknown.into_iter().map(|(offset, it)| (offset, unknown(it))).collect(),
        dialect,
        constraints: parts.operands.into_iter().map(constraint).collect(),
        clobbers: parts.clobbers.into_iter().map(|(name, span)| Clobber { name, span }).collect(),
        is_volatile: parts.is_volatile,
        span: found.span,
        expanded_at: found.expanded_at,
        note: parts.header_macro.map(|(name, header)| format!("{} is defined in {}", quoted(&name), quoted(&header))),
        is_speculative: found.is_speculative,
        language: match found.side {
            Side::Device => LanguageHint::Device,
            Side::Foreign | Side::Dead => LanguageHint::Foreign,
            Side::Unknown => LanguageHint::Unknown,
        },
        targets: found.usual_targets.select(targets),
        certain_targets: found.certain_targets.select(targets),
    })
}

fn constraint(operand: found::Operand) -> Constraint {
    let found::Operand { constraint, name, value, span, is_output, is_discarded, .. } = operand;
    Constraint { text: constraint, is_output, is_discarded, name, value, span }
}
