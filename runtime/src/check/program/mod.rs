//! The whole-program checks: errors that depend on which kernel calls what, and errors in only one [`Mode`].
//!
//! While the bodies are checked, `notes.rs` records the little that these checks need. They run after the last item, on
//! the [`Program`] of `calls.rs`. As in ptxas, they run only if there is no other error.
//!
//! | Subject | File |
//! |---|---|
//! | the calling convention: narrow parameters, several results, results without a call | `convention.rs` |
//! | `.extern` names | `linking.rs` |
//! | shared and constant memory, textures, spilling | `resources.rs` |
//! | a kernel's budget of registers | `registers.rs` |
//! | a uniform set across calls | `uniform.rs` |

mod calls;
mod convention;
mod linking;
mod notes;
mod registers;
mod resources;
mod uniform;

use calls::Program;
pub(super) use convention::narrow_parameter;
pub(super) use linking::is_system_call;
pub(super) use notes::Notes;
pub(super) use registers::MAX_REGISTERS;

use super::{Checker, Mode};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::table::InstructionSet;
use crate::text::Spanned;

/// The modes in which ptxas refuses something.
#[derive(Clone, Copy, PartialEq)]
enum Refused {
    Always,
    Only(Mode),
}

impl Refused {
    /// The modes that refuse an error in a function's code. In a whole program, ptxas compiles only the functions that
    /// a kernel reaches.
    fn where_compiled(is_reached: bool) -> Self {
        if is_reached { Self::Always } else { Self::Only(Mode::Relocatable) }
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_program(&mut self) {
        let notes = self.take_notes();
        if self.search.is_some() || notes.has_invalid_text || self.diagnostics.count(Severity::Error) > 0 {
            return;
        }
        let program = Program::new(self.declared_functions(), notes);
        self.check_convention(&program);
        self.check_linking(&program);
        self.check_resources(&program);
        self.check_register_budgets(&program);
        self.check_uniform_across_calls(&program);
    }

    /// Reports an error if the requested mode refuses it. Without a mode, what only one mode refuses is a warning.
    fn refuse(&mut self, refused: Refused, error: Diagnostic) {
        let Refused::Only(mode) = refused else { return self.report(error) };
        let (refusal, other_mode) = match mode {
            Mode::WholeProgram => ("ptxas refuses this in a whole program", "takes it in relocatable code"),
            Mode::Relocatable => ("ptxas refuses this in relocatable code", "takes it in a whole program"),
        };
        match self.options.mode {
            Some(asked_for) if asked_for == mode => self.report(error),
            Some(_) => {}
            None if error.code() == Code::ResourceLimit => {
                let place = error.span();
                self.warn(error.with_note(format!("{refusal}; for relocatable code the linker decides")), place);
            }
            None => {
                let place = error.span();
                self.warn(
                    error.with_code(Code::ModeDependent).with_note(format!("{refusal}, and {other_mode}")),
                    place,
                );
            }
        }
    }
}
