//! Checks `.pragma` strings. Within a function, ptxas only warns about a pragma that it does not know, so that is no
//! error.

use super::feature::Feature;
use crate::ast::Quoted;
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::Span;

/// Where a pragma stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PragmaScope {
    Module,
    KernelHeader,
    Body { is_in_kernel: bool },
}

/// The pragmas that are only for bodies, and what each needs.
const BODY_PRAGMAS: [(&str, Feature); 4] = [
    ("used_bytes_mask", Feature::new("the pragma `used_bytes_mask`", 8, 3).on(50)),
    ("enable_smem_spilling", Feature::new("the pragma `enable_smem_spilling`", 8, 7).on(75)),
    ("frequency", Feature::new("the pragma `frequency`", 9, 0)),
    ("mma_throughput", Feature::new("the pragma `mma_throughput`", 9, 3)),
];

/// Whether the pragma may stand at module scope. Besides `nounroll`, ptxas takes some that the manual does not list.
fn is_for_modules(pragma: &str) -> bool {
    pragma == "nounroll" || pragma.starts_with("abi_") || pragma.starts_with("coroutine")
}

fn is_unsigned_integer(text: &str) -> bool {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (digits, radix) = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => (digits, 16),
        None if text.starts_with('0') => (text, 8),
        None => (text, 10),
    };
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
}

/// If `argument` is not valid for the pragma `name`, an example of a valid argument.
fn expected_argument(name: &str, argument: &str) -> Option<&'static str> {
    match name {
        "frequency" if !is_unsigned_integer(argument) => Some("32"),
        "used_bytes_mask" if !is_unsigned_integer(argument.strip_prefix('-').unwrap_or(argument)) => Some("0xfff"),
        _ => None,
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_pragmas(&mut self, pragmas: &[Quoted], span: Span, scope: PragmaScope) {
        // In a kernel's header, `function_directives.rs` has already required the feature.
        if scope != PragmaScope::KernelHeader {
            self.require_feature(span, Feature::new(".pragma", 2, 0));
        }
        for pragma in pragmas {
            if pragma.is_ascii() {
                self.check_pragma(pragma, span, scope);
            } else {
                self.check_string(pragma, span);
            }
        }
    }

    fn check_pragma(&mut self, pragma: &str, span: Span, scope: PragmaScope) {
        // ptxas knows a pragma by its beginning, and skips any one character before the argument.
        let Some((name, feature)) = BODY_PRAGMAS.into_iter().find(|(name, _)| pragma.starts_with(name)) else {
            if scope == PragmaScope::Module && !is_for_modules(pragma) {
                let message = format!("ptxas knows no pragma {} at module scope", quoted(pragma));
                let error = Diagnostic::new(Code::Rule, span, message).with_help("remove it");
                self.report(error.suggest(pragma, ["nounroll"]));
            }
            return;
        };
        let argument = pragma.get(name.len() + 1..).unwrap_or_default().trim_start();
        let error = |code, cause: &str| Diagnostic::new(code, span, format!("the pragma {} {cause}", quoted(name)));
        let error = match scope {
            PragmaScope::Module | PragmaScope::KernelHeader => {
                error(Code::Rule, "can only stand in a body").with_help("move it between the function's braces")
            }
            PragmaScope::Body { is_in_kernel: false } if name == "enable_smem_spilling" => {
                error(Code::Rule, "is for a kernel, not for a `.func`").with_help("move it to the `.entry`")
            }
            PragmaScope::Body { .. } => {
                self.require_feature(span, feature);
                if name == "enable_smem_spilling" {
                    self.program.body().spilling_pragma.get_or_insert(span);
                }
                let Some(example) = expected_argument(name, argument) else { return };
                error(Code::Value, "takes one unsigned integer")
                    .with_help(format!("write it like `\"{name} {example}\"`"))
            }
        };
        self.report(error);
    }
}
