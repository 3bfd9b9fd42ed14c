//! Finds the inline assembly of a Python file: the calls of Triton, the CuTe DSL and llvmlite that take a template.
//!
//! The file is parsed with `tree-sitter`, and never run. A template that is computed from constants is evaluated, once
//! for each way through the conditions and callers that it depends on.

// `outline` lists the file's scopes, branches, assignments and calls, and `syntax` helps to take nodes apart. For each
// call that `api` knows, `run` follows names to their assignments, `evaluate` computes expressions, and `value` has the
// operations on their results. `named_operands` rewrites the templates of `inline_ptx`.

mod api;
mod evaluate;
mod named_operands;
mod outline;
mod run;
mod syntax;
mod value;

use api::Api;
use outline::{Call, Outline};
use run::Run;

use crate::asm::{Choices, Statement, Targets, quoted};

/// How many ways are tried for one call.
const MAX_RUNS: usize = 256;
/// The work, in nodes and bytes, that is allowed for one call. A file is allowed this twice, and more for each byte.
const BUDGET: usize = 1 << 20;
const BUDGET_PER_BYTE: usize = 64;

/// The statements of a file, in order. Any text is accepted.
pub fn read(text: &str) -> Vec<Statement> {
    if !api::may_be_called_in(text) && quoted::keywords(text).next().is_none() {
        return Vec::new();
    }
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_python::LANGUAGE.into()).expect("the grammar fits this version of the parser");
    let tree = parser.parse(text, None).expect("the parser has a language, and is never cancelled");
    let outline = Outline::new(text, tree.root_node());

    let unread = outline.unread.iter().filter(|span| api::may_be_called_in(&text[(*span).clone()]));
    let mut statements: Vec<_> =
        unread.map(|span| Statement::unresolved(span.clone(), "the Python around it cannot be parsed")).collect();
    let strings = outline.strings.iter();
    statements.extend(strings.flat_map(|span| quoted::statements_in_string(&text[span.clone()], span.start)));
    let mut budget = (2 * BUDGET).saturating_add(text.len().saturating_mul(BUDGET_PER_BYTE));
    for call in &outline.calls {
        if let Some(api) = Api::of(call, &outline) {
            let allowed = budget.min(BUDGET);
            let mut left = allowed;
            statements.extend(variants(call, api, &outline, &mut left));
            budget -= allowed - left;
        }
    }
    statements.sort_by_key(|statement| statement.span.start);
    statements
}

/// A statement for each text that `call` can be given.
fn variants<'t>(call: &Call<'t>, api: &Api, outline: &Outline<'t>, budget: &mut usize) -> Vec<Statement> {
    let span = call.node.byte_range();
    let mut variants: Vec<Statement> = Vec::new();
    let mut choices = Choices::default();
    for count in 1.. {
        let mut run = Run::new(outline, call.place, &mut choices, budget);
        let parts = api.parts(call, &mut run);
        if let Some(way) = run.finish() {
            // A condition may well choose the code by its target.
            let targets = if way.is_conditional { Targets::NONE } else { Targets::ALL };
            let statement = Statement::new(span.clone(), api.side, targets, parts);
            match variants.iter_mut().find(|known| known.parts == statement.parts) {
                Some(known) => known.is_speculative &= way.is_speculative,
                None => variants.push(Statement {
                    expanded_at: way.caller,
                    is_speculative: way.is_speculative,
                    ..statement
                }),
            }
        }
        if !choices.advance() {
            break;
        }
        if count == MAX_RUNS || *budget == 0 {
            variants.push(Statement::unresolved(span.clone(), "it depends on too many conditions to try them all"));
            break;
        }
    }
    if variants.is_empty() {
        variants.push(Statement::unresolved(span, "no way through the file gives it a text"));
    }
    variants
}
