//! The errors and warnings of [`Spec::load`](super::Spec::load), and the checks that span several blocks.

use std::error::Error;
use std::fmt;

use foldhash::HashMap;
use ptx_instr_notation::{Compiled, Severity};

use super::{MAX_BLOCKS, MAX_SPEC_BYTES};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, quoted};
use crate::text::Span;

/// An error or a warning about one block of a spec. `Display` shows it as rustc would.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpecDiagnostic {
    /// The name that the block was given.
    pub block: String,
    /// Its places are in that block's text.
    pub diagnostic: Diagnostic,
}

impl fmt::Display for SpecDiagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostic.render(&self.block))
    }
}

/// Why a spec was not loaded. `Display` and `Debug` both show it as rustc would.
#[derive(Clone, PartialEq, Eq)]
pub struct SpecError(Vec<SpecDiagnostic>);

impl SpecError {
    pub(super) fn new(diagnostics: Vec<SpecDiagnostic>) -> Self {
        Self(diagnostics)
    }

    fn one(block: &str, text: &str, diagnostic: Diagnostic) -> Self {
        Self(in_block(block, Diagnostics::from(diagnostic).located(text)))
    }

    /// The errors, of which there is at least one, and the warnings.
    pub fn diagnostics(&self) -> &[SpecDiagnostic] {
        &self.0
    }
}

impl fmt::Display for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each: Vec<_> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&each.join("\n\n"))
    }
}

impl fmt::Debug for SpecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for SpecError {}

fn in_block(name: &str, diagnostics: Diagnostics) -> Vec<SpecDiagnostic> {
    diagnostics.into_iter().map(|diagnostic| SpecDiagnostic { block: name.into(), diagnostic }).collect()
}

/// Converts the notation's diagnostics, and finds their lines. If there are too many, errors are kept before warnings.
pub(super) fn located(name: &str, text: &str, found: &[ptx_instr_notation::Diagnostic]) -> Vec<SpecDiagnostic> {
    let mut diagnostics = Diagnostics::default();
    for severity in [Severity::Error, Severity::Warning] {
        for found in found.iter().filter(|found| found.severity == severity) {
            let span = Span::new(found.location.start, found.location.end);
            let mut diagnostic = Diagnostic::new(Code::Spec, span, &found.message);
            if let Some(help) = &found.help {
                diagnostic = diagnostic.with_help(help);
            }
            diagnostics.push(if severity == Severity::Warning { diagnostic.into_warning() } else { diagnostic });
        }
    }
    // Lines that end with a lone CR are lines too.
    let text = if text.contains('\n') { text.into() } else { text.replace('\r', "\n") };
    in_block(name, diagnostics.located(&text))
}

pub(super) fn check_size(names: &[&str], texts: &[&str]) -> Result<(), SpecError> {
    let mut bytes = 0;
    for (index, (name, text)) in names.iter().zip(texts).enumerate() {
        bytes += text.len();
        if index == MAX_BLOCKS || bytes > MAX_SPEC_BYTES {
            let message =
                format!("with this block, the spec has more than {MAX_BLOCKS} blocks or {MAX_SPEC_BYTES} bytes");
            let diagnostic = Diagnostic::new(Code::Limit, Span::default(), message);
            return Err(SpecError::one(
                name,
                "",
                diagnostic.with_help("load only the pages that the release has changed"),
            ));
        }
    }
    Ok(())
}

/// Refuses blocks that declare the same type or special register in different ways, since all blocks share those.
pub(super) fn check_declarations(names: &[&str], texts: &[&str], blocks: &[Compiled]) -> Result<(), SpecError> {
    let mut types = HashMap::default();
    let mut registers = HashMap::default();
    for ((name, text), block) in names.iter().zip(texts).zip(blocks) {
        let span = block.first_declaration.map_or(Span::default(), |at| Span::new(at.start, at.end));
        let conflict = |word: &str, earlier: &str| {
            let message = format!("{} is declared in another way in {}", quoted(word), quoted(earlier));
            SpecError::one(name, text, Diagnostic::new(Code::Spec, span, message).with_help("keep one of the two"))
        };
        for ty in block.vocabulary.types {
            let (earlier, earlier_name) = *types.entry(ty.word).or_insert((ty, name));
            if earlier != ty {
                return Err(conflict(ty.word, earlier_name));
            }
        }
        for register in block.vocabulary.registers {
            let (earlier, earlier_name) = *registers.entry(register.name).or_insert((register, name));
            if earlier != register {
                return Err(conflict(register.name, earlier_name));
            }
        }
    }
    Ok(())
}
