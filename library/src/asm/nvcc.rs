//! Warns of the notation of other compilers that nvcc refuses in device code.

use ptx_instr_runtime::__internal::quoted;

use super::dialect::Dialect;
use super::host::{Statement, span_of};
use crate::diagnostic::{Code, Diagnostic};

impl Statement {
    /// Finds the first constraint, clobber or reference to an operand that clang takes and nvcc does not.
    pub(super) fn check_for_nvcc(&self) -> Option<Diagnostic> {
        if self.dialect != Dialect::Cuda {
            return None;
        }
        let constraint = || {
            self.constraints.iter().find_map(|constraint| {
                let help = match constraint.text.trim_start_matches(['=', '+', '&']) {
                    "c" => "write `h`".into(),
                    "N" => "write `l`".into(),
                    "i" => "write `n`".into(),
                    tied if tied.parse::<usize>().is_ok() => format!("remove it, and begin that of `%{tied}` with `+`"),
                    other if other.contains(['%', ' ']) => "leave only the letter".into(),
                    _ => return None,
                };
                Some((span_of(&constraint.span), format!("the constraint {}", quoted(&constraint.text)), help))
            })
        };
        let clobber = || {
            let clobber = self.clobbers.iter().find(|clobber| clobber.name != "memory")?;
            let help = "remove it: `memory` is the only clobber of device code".into();
            Some((span_of(&clobber.span), format!("the clobber {}", quoted(&clobber.name)), help))
        };
        let name = || {
            let at = self.text.find("%[").filter(|_| self.constraints.iter().any(|it| it.name.is_some()))?;
            Some((self.place(at..at + 2), "an operand's name".into(), "write the operand's number".into()))
        };
        let (place, what, help): (_, String, String) = constraint().or_else(clobber).or_else(name)?;
        let warning = Diagnostic::new(Code::NvccRefuses, place, format!("nvcc refuses {what} in device code"));
        Some(warning.with_help(help).into_warning())
    }
}
