//! Limits on the size of a block. Spec text is untrusted input, so these bound the time and memory of compiling it.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;
use crate::token::Location;

/// The most modifiers of one form, with its opcode and with the selectors and signs of its operands.
pub const MAX_MODIFIERS: usize = 32;
/// The most operands of one form.
pub const MAX_OPERANDS: usize = 24;
/// The most members that one set expands to.
pub const MAX_MEMBERS: usize = 1024;
/// The most bytes of one block's text.
pub const MAX_TEXT_BYTES: usize = 64 * 1024;
/// The most bytes of one word in a text.
pub const MAX_WORD_BYTES: usize = 64;
/// The most forms of a block that is read from text.
pub const MAX_FORMS: usize = 256;
/// The most sets of a block that is read from text.
pub const MAX_SETS: usize = 256;
/// The most work for a block that is read from text, where sets multiply each other, and facts multiply forms.
///
/// A step is about one member that is spelled out, or one token of a fact that is applied to one form.
pub const MAX_STEPS: usize = 1_000_000;

/// The steps that a copy of one token counts for, which bounds memory too.
pub const COPY_STEPS: usize = 4;

/// Counts the work for one block. Once a limit is passed, each stage stops early, and that is the only error reported.
#[derive(Default)]
pub struct Budget {
    is_limited: bool,
    steps: Cell<usize>,
    refusal: Cell<Option<(Excess, Location)>>,
}

#[derive(Clone, Copy)]
enum Excess {
    Forms,
    Sets,
    Steps,
}

impl Budget {
    /// The default has no limits, since a macro's input is the programmer's own.
    pub fn for_text() -> Self {
        Self { is_limited: true, ..Self::default() }
    }

    /// Whether the block can afford these steps for what stands at `location`.
    pub fn spend(&self, steps: usize, location: Location) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.allows(self.steps.get() <= MAX_STEPS, Excess::Steps, location)
    }

    pub fn allows_forms(&self, count: usize, location: Location) -> bool {
        self.allows(count <= MAX_FORMS, Excess::Forms, location)
    }

    pub fn allows_sets(&self, count: usize, location: Location) -> bool {
        self.allows(count <= MAX_SETS, Excess::Sets, location)
    }

    fn allows(&self, is_within_limit: bool, excess: Excess, location: Location) -> bool {
        if self.is_limited && !is_within_limit && !self.is_spent() {
            self.refusal.set(Some((excess, location)));
        }
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.refusal.get().is_some()
    }

    pub fn refusal(&self) -> Option<Diagnostic> {
        let (excess, location) = self.refusal.get()?;
        let message = match excess {
            Excess::Forms => format!("a block has at most {MAX_FORMS} forms"),
            Excess::Sets => format!("a block has at most {MAX_SETS} sets"),
            Excess::Steps => format!("expanding this block's sets and facts takes more than {MAX_STEPS} steps"),
        };
        Some(Diagnostic::error(location, message).with_help("split it into smaller blocks"))
    }
}
