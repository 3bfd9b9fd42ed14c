//! Checks the `asm` statements that `ptx-instr-embedded` finds in a C++ file.

use ptx_instr_embedded::cpp::{self, Target};

use super::Report;
use super::host::{Constraint, File, LanguageHint, Spelling, Statement, Unresolved};
use crate::ast::{Architecture, FeatureSet};
use crate::check::Options;
use crate::{Inst, Source};

/// Checks the `asm` statements of a C++ or CUDA file, from its text or bytes. It needs the feature `cpp`.
///
/// The places of diagnostics are in that file. A target in `options` applies to the statements whose `#if` guards admit
/// it.
pub fn check_cpp<'a>(source: impl Into<Source<'a>>, options: Options) -> Report {
    File::new(source.into()).map_or_else(|refusal| refusal, |file| check_file(&file, options))
}

fn check_file(file: &File, options: Options) -> Report {
    let architectures = file.targets();
    let targets: Vec<_> = architectures.iter().map(target).collect();
    let found = cpp::read(file.text(), &targets);
    file.check::<Inst>(found.into_iter().map(|it| statement(it, &architectures)).collect(), options)
}

fn target(architecture: &Architecture) -> Target {
    let suffix = match architecture.features {
        FeatureSet::Specific => Some('a'),
        FeatureSet::Family => Some('f'),
        _ => None,
    };
    Target { number: architecture.number, suffix }
}

fn statement(found: cpp::Statement, architectures: &[Architecture]) -> Result<Statement, Unresolved> {
    let parts = found.parts.map_err(|it| Unresolved { span: it.span, reason: it.reason.into() })?;
    let outputs = parts.outputs.into_iter().map(|operand| constraint(operand, true));
    let inputs = parts.inputs.into_iter().map(|operand| constraint(operand, false));
    Ok(Statement {
        text: parts.template.value,
        origins: parts.template.origins,
        spelling: Spelling::Gcc,
        constraints: outputs.chain(inputs).collect(),
        clobbers_memory: parts.clobbers.iter().any(|clobber| clobber == "memory"),
        is_volatile: parts.is_volatile,
        span: found.span,
        expanded_at: found.expanded_at,
        language: match found.side {
            cpp::Side::Device => LanguageHint::Device,
            cpp::Side::Foreign => LanguageHint::Foreign,
            cpp::Side::Unknown => LanguageHint::Unknown,
        },
        targets: architectures.iter().filter(|it| found.targets.contains(&target(it))).copied().collect(),
    })
}

fn constraint(operand: cpp::Operand, is_output: bool) -> Constraint {
    let cpp::Operand { constraint, name, value, span, .. } = operand;
    Constraint { text: constraint, is_output: Some(is_output), name, value, span }
}

/// Whether `path` has the extension of a C, C++ or CUDA source or header, such as `.cu` or `.hpp`, in any case.
pub fn is_cpp_path(path: impl AsRef<std::path::Path>) -> bool {
    const EXTENSIONS: &[&str] =
        &["cu", "cuh", "c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp"];
    path.as_ref().extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}
