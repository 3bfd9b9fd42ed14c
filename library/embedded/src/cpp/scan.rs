//! Walks over a file, and reads each `asm` and each use of a macro in every build that makes a difference to it.

use std::ops::Range;

use foldhash::HashSet;

use super::branches::Reach;
use super::build::Build;
use super::directives::Macro;
use super::expand::{Budget, Expansion, TooLarge};
use super::lexer::{Kind, Token};
use super::macros::{Definition, Origin};
use super::nesting::Nesting;
use super::source::Source;
use super::statement::{self, Found};
use crate::asm::{Choices, Side, Statement};

/// How many builds are tried for one place.
const MAX_BUILDS: usize = 64;
/// The work, in tokens, that is allowed for one place. A file is allowed this twice, and more for each of its bytes.
const BUDGET: usize = 1 << 20;
const BUDGET_PER_BYTE: usize = 16;

/// Where an expansion starts.
#[derive(Clone, Copy)]
enum Start<'a> {
    Token(usize),
    /// A macro that the file defines and never uses, presumably for other files.
    Unused(Definition<'a>, &'a Macro<'a>),
}

/// A statement, with the builds that have it.
struct Variant {
    found: Found,
    /// How many statements the same start gives before it.
    ordinal: usize,
    expanded_at: Option<Range<usize>>,
    reach: Reach,
    is_in_device_function: bool,
}

struct Scanner<'s, 'a> {
    source: &'s Source<'a>,
    statements: Vec<Statement>,
    is_read: Vec<bool>,
    expanded: HashSet<usize>,
    nesting: Nesting,
    budget: usize,
}

pub(super) fn statements(source: &Source<'_>) -> Vec<Statement> {
    let mut scanner = Scanner {
        source,
        statements: Vec::new(),
        is_read: vec![false; source.tokens.len()],
        expanded: HashSet::default(),
        nesting: Nesting::default(),
        budget: (2 * BUDGET).saturating_add(source.text.len().saturating_mul(BUDGET_PER_BYTE)),
    };
    for (index, (token, _)) in source.tokens.iter().enumerate() {
        if scanner.is_read[index] {
            continue;
        }
        if source.macros.is_defined_in_file(&token.text) || begins_statement(source, token) {
            scanner.read_in_all_builds(Start::Token(index), token);
        } else {
            scanner.nesting.pass(token);
        }
    }

    for definition in source.macros.all.iter().filter(|definition| definition.origin == Origin::File) {
        if let Some(text) = definition.as_macro()
            && !scanner.expanded.contains(&definition.id)
            && text.body.iter().any(|token| begins_statement(source, token))
        {
            scanner.nesting = Nesting::default();
            scanner.read_in_all_builds(Start::Unused(*definition, text), &text.name);
        }
    }
    scanner.statements.extend(dead_statements(&source.dead_tokens));
    scanner.statements
}

/// Whether the token is `asm`, or a macro from outside the file that may expand to it.
fn begins_statement(source: &Source<'_>, token: &Token<'_>) -> bool {
    let name = &*token.text;
    let is_outside_macro = || source.macros.contains(name) && !source.macros.is_defined_in_file(name);
    token.is_asm_keyword() || token.kind == Kind::Name && source.project.leads_to_asm(name) && is_outside_macro()
}

/// One statement for each `asm (` and `asm volatile (`.
fn dead_statements<'t>(tokens: &'t [&Token<'_>]) -> impl Iterator<Item = Statement> + 't {
    let has_parenthesis = |index: usize| tokens[index + 1..].iter().take(2).any(|token| token.is("("));
    (0..tokens.len()).filter(move |index| tokens[*index].is_asm_keyword() && has_parenthesis(*index)).map(|index| {
        let statement = Statement::unresolved(tokens[index].span.clone(), "no build takes its branch");
        Statement { side: Side::Dead, ..statement }
    })
}

impl<'a> Scanner<'_, 'a> {
    fn read_in_all_builds(&mut self, start: Start<'a>, first: &Token<'_>) {
        let (position, branch) = match start {
            Start::Token(index) => (index, self.source.tokens[index].1),
            Start::Unused(definition, _) => (self.source.tokens.len(), definition.branch),
        };
        let mut groups = Vec::new();
        let before = self.nesting;
        let mut choices = Choices::default();
        for count in 1.. {
            let allowed = self.budget.min(BUDGET);
            let mut expansion = Expansion::new(Build::new(self.source, position, &mut choices), Budget(allowed));
            let mut nesting = before;
            let result = read_in_one_build(start, branch, &mut expansion, &mut nesting);
            self.budget -= allowed - expansion.budget.0;
            self.expanded.extend(&expansion.expanded);
            expansion.input.read.iter().for_each(|index| self.is_read[*index] = true);
            let Ok(found) = result else { return self.give_up(first, "its macros expand to too much") };
            merge(&mut groups, found, expansion.input.reach);
            if count == 1 {
                self.nesting = nesting;
            }
            if !choices.advance() {
                break;
            }
            if count == MAX_BUILDS {
                if !groups.is_empty() {
                    self.give_up(first, "it depends on too many conditions to try them all");
                }
                break;
            }
        }
        self.statements.extend(groups.into_iter().flat_map(prefer_resolved).map(Variant::into_statement));
    }

    fn give_up(&mut self, first: &Token<'_>, reason: &'static str) {
        self.statements.push(Statement::unresolved(first.span.clone(), reason));
    }
}

fn read_in_one_build<'a>(
    start: Start<'a>,
    branch: usize,
    expansion: &mut Expansion<'a, Build<'_, 'a>>,
    nesting: &mut Nesting,
) -> Result<Vec<Variant>, TooLarge> {
    expansion.input.assume(branch, &mut expansion.budget)?;
    if let Start::Unused(definition, text) = start {
        expansion.begin_unapplied(definition, text)?;
    }
    let mut variants = Vec::new();
    while let Some(token) = expansion.next()? {
        if !token.is_asm_keyword() {
            nesting.pass(&token);
        } else if let Some(found) = statement::read(&token, expansion)?
            && !(nesting.follows_declarator && found.may_be_symbol_name())
        {
            let build = &expansion.input;
            let expanded_at = build.span_read().filter(|read| !read.contains(&token.span.start));
            let (ordinal, is_in_device_function) = (variants.len(), nesting.is_in_device_function());
            variants.push(Variant { found, ordinal, expanded_at, reach: build.reach, is_in_device_function });
        }
        if expansion.is_between_macros() {
            break;
        }
    }
    Ok(variants)
}

/// Adds one build's statements to the others', which are grouped by their ordinals.
fn merge(groups: &mut Vec<Vec<Variant>>, found: Vec<Variant>, reach: Reach) {
    if reach.is_dead() {
        return;
    }
    groups.resize_with(groups.len().max(found.len()), Vec::new);
    for variant in found {
        let group = &mut groups[variant.ordinal];
        match group.iter_mut().find(|known| known.found.parts == variant.found.parts) {
            Some(known) => known.reach = known.reach.or(variant.reach),
            None => group.push(variant),
        }
    }
}

/// Drops the unresolved variants of a statement if another is resolved. A build that lacks a macro which the file
/// defines for other builds most likely does not exist.
fn prefer_resolved(mut group: Vec<Variant>) -> Vec<Variant> {
    if group.iter().any(|variant| variant.found.is_fully_known()) {
        group.retain(|variant| variant.found.is_fully_known());
    }
    group
}

impl Variant {
    fn into_statement(self) -> Statement {
        let side = match self.reach.side() {
            Side::Unknown if self.is_in_device_function => Side::Device,
            side => side,
        };
        let statement = Statement::new(self.found.span, side, self.reach.plain_targets(), self.found.parts);
        Statement { expanded_at: self.expanded_at, certain_targets: self.reach.certain_targets(), ..statement }
    }
}
