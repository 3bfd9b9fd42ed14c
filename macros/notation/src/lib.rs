//! Turns a Syntax block of the PTX manual, with its facts, into a model. Depend on `ptx-instr` instead.
//!
//! [`compile`] takes a block's [tokens](token) through three stages:
//!
//! 1. `read` takes the lines as they stand, and looks up no word.
//! 2. `resolve` decides which words are placeholders, expands the sets, and names everything.
//! 3. `lower` works out what each fact says about each form, and builds the [model].
//!
//! The model leaves nothing to decide, and nothing here needs a compiler to run.

pub mod model;
pub mod token;
pub mod vocabulary;

mod diagnostic;
mod lower;
mod read;
mod resolve;
mod spelling;

pub use diagnostic::Diagnostic;

use diagnostic::Diagnostics;
use model::{Instruction, NamedFacts};
use token::{Location, Text, Token};

/// The most modifiers of one form, with its opcode and with the selectors and signs of its operands.
pub const MAX_MODIFIERS: usize = 32;
/// The most operands of one form.
pub const MAX_OPERANDS: usize = 24;

/// All that a block holds, and all that is wrong with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// `None` if the block has no form. A faulty block still has the forms that could be read.
    pub instruction: Option<Instruction>,
    /// The facts that a block without forms names for other blocks.
    pub shared_facts: Vec<NamedFacts>,
    /// The names in `use(..)` that the block does not define. Each is also a diagnostic.
    ///
    /// A caller that knows one puts its definition before the block, and compiles that.
    pub missing_facts: Vec<Text>,
    /// Every mistake, so that one run shows them all.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles one block. `whole` is where a diagnostic about the whole block points.
pub fn compile(tokens: Vec<Token>, whole: Location) -> Compiled {
    let mut diagnostics = Diagnostics::default();
    let block = read::read(tokens, whole, &mut diagnostics);
    let resolved = resolve::resolve(&block, &mut diagnostics);
    let instruction = lower::lower(&block, resolved, &mut diagnostics);
    Compiled {
        instruction,
        shared_facts: block.shared_facts,
        missing_facts: block.missing_facts,
        diagnostics: diagnostics.into_vec(),
    }
}
