//! Turns a Syntax block of the PTX manual, with its facts, into tables. Depend on `ptx-instr` instead.
//!
//! The macro calls [`compile`] with a block's [tokens](token), and a spec calls [`compile_texts`]. Both go through
//! three stages:
//!
//! 1. `read` parses the lines and attributes, without looking up any name.
//! 2. `resolve` decides which words are placeholders, expands the sets, and chooses the names in Rust.
//! 3. `lower` applies each fact to each form, and builds the form's [table] and the block's [model].
//!
//! The macro and the runtime share this crate's [table] types, the evaluator of facts and the [vocabulary]. Tables are
//! `'static`, so compiling a block allocates memory that is never freed.

pub mod example;
pub mod model;
pub mod table;
pub mod token;
pub mod vocabulary;

mod diagnostic;
mod limits;
mod lower;
mod read;
mod resolve;
mod sharing;
mod spelling;
mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use limits::{
    MAX_FORMS, MAX_MEMBERS, MAX_MODIFIERS, MAX_OPERANDS, MAX_SETS, MAX_STEPS, MAX_TEXT_BYTES, MAX_WORD_BYTES,
};
pub use spelling::snake;
pub use text::tokenize;

use std::collections::HashSet;

use diagnostic::Diagnostics;
use limits::Budget;
use model::{Instruction, NamedFacts};
use sharing::SharedFacts;
use token::{Location, Text, Token};
use vocabulary::Vocabulary;

/// The result of compiling one block: its model and its diagnostics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// `None` if the block has no form. A block with errors still has the forms that could be read.
    pub instruction: Option<Instruction>,
    /// The types and special registers that the block declares. It needs no form for that.
    pub vocabulary: &'static Vocabulary,
    /// Where the first such declaration stands, not counting those in named facts.
    pub first_declaration: Option<Location>,
    /// The facts that a block without forms names for other blocks.
    pub shared_facts: Vec<NamedFacts>,
    /// The names in `use(..)` that the block does not define. Each is also a diagnostic.
    ///
    /// The macro then puts their definition from another block before this one, and compiles again.
    pub missing_facts: Vec<Text>,
    /// Every mistake, so that one run shows them all, up to 100 errors and 100 warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Compiled {
    /// Whether a diagnostic is an error, so that the instruction must not be used.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    fn refused(error: Diagnostic) -> Self {
        Self {
            instruction: None,
            vocabulary: &Vocabulary::EMPTY,
            first_declaration: None,
            shared_facts: Vec::new(),
            missing_facts: Vec::new(),
            diagnostics: vec![error],
        }
    }
}

/// Compiles one block. `whole` is where a diagnostic about the whole block points.
pub fn compile(tokens: Vec<Token>, whole: Location) -> Compiled {
    compile_block(tokens, whole, &HashSet::new(), Budget::default(), Diagnostics::default())
}

/// Compiles the text of one block. Each [`Location`] is a range of its bytes.
pub fn compile_text(text: &str) -> Compiled {
    match tokenize(text) {
        Ok(tokens) => {
            compile_block(tokens, Location::default(), &HashSet::new(), Budget::for_text(), Diagnostics::default())
        }
        Err(error) => Compiled::refused(error),
    }
}

/// Compiles each text as one block. The `facts name { .. }` of any of them serve all.
///
/// The locations of each result are in its own text. What it takes from another stands at the name in its `use(..)`.
pub fn compile_texts(texts: &[&str]) -> Vec<Compiled> {
    let blocks: Vec<_> = texts.iter().map(|text| tokenize(text)).collect();
    let shared = SharedFacts::new(blocks.iter().map(|block| block.as_deref().unwrap_or_default()));
    let borrowed_names = shared.borrowed_names();
    let mut all = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        all.push(match block {
            Ok(own) => {
                let mut diagnostics = Diagnostics::default();
                let mut tokens = shared.borrow_for(index, &mut diagnostics);
                tokens.extend_from_slice(own);
                compile_block(tokens, Location::default(), &borrowed_names, Budget::for_text(), diagnostics)
            }
            Err(error) => Compiled::refused(error.clone()),
        });
    }
    all
}

fn compile_block(
    tokens: Vec<Token>,
    whole: Location,
    facts_used_elsewhere: &HashSet<&str>,
    budget: Budget,
    mut diagnostics: Diagnostics,
) -> Compiled {
    let block = read::read(tokens, whole, facts_used_elsewhere, budget, &mut diagnostics);
    if let Some(refusal) = block.budget.refusal() {
        return Compiled::refused(refusal);
    }
    let resolved = resolve::resolve(&block, &mut diagnostics);
    if let Some(refusal) = block.budget.refusal() {
        return Compiled::refused(refusal);
    }
    let instruction = lower::lower(&block, resolved, &mut diagnostics);
    Compiled {
        instruction,
        vocabulary: block.vocabulary,
        first_declaration: block.first_declaration,
        shared_facts: block.shared_facts,
        missing_facts: block.missing_facts,
        diagnostics: diagnostics.into_vec(),
    }
}
