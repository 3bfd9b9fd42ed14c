//! Walks over a file, and reads each `asm` and each use of a macro in every build that makes a difference to it.

use std::ops::Range;

use foldhash::HashSet;

use super::branches::Reach;
use super::directives::{Definition, Source};
use super::expand::{Expansion, TooLarge};
use super::lexer::{Kind, Token};
use super::statement::{self, Found};
use super::{Side, Statement, Unresolved};

/// How many builds are tried for one place.
const MAX_BUILDS: usize = 64;
/// The work, in tokens, that is allowed for one place. A file is allowed this twice, and more for each of its bytes.
const BUDGET: usize = 1 << 20;
const BUDGET_PER_BYTE: usize = 16;

/// Where an expansion starts.
#[derive(Clone, Copy)]
enum Start<'s, 'a> {
    Token(usize),
    /// A macro that the file defines and never uses, presumably for other files.
    Unused(&'s Definition<'a>),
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
        budget: (2 * BUDGET).saturating_add(source.length.saturating_mul(BUDGET_PER_BYTE)),
    };
    for (index, (token, _)) in source.tokens.iter().enumerate() {
        if scanner.is_read[index] {
            continue;
        }
        if statement::is_keyword(token) || (token.kind == Kind::Name && source.macros.contains_key(&*token.text)) {
            scanner.read_in_all_builds(Start::Token(index), token);
        } else {
            scanner.nesting.pass(token);
        }
    }

    let mut definitions: Vec<_> = source.macros.values().flatten().collect();
    definitions.sort_by_key(|definition| definition.name.span.start);
    for definition in definitions {
        let has_statement = definition.body.iter().flatten().any(statement::is_keyword);
        if has_statement && !scanner.expanded.contains(&definition.name.span.start) {
            scanner.nesting = Nesting::default();
            scanner.read_in_all_builds(Start::Unused(definition), &definition.name);
        }
    }
    scanner.statements
}

impl<'s, 'a> Scanner<'s, 'a> {
    fn read_in_all_builds(&mut self, start: Start<'s, 'a>, first: &Token<'_>) {
        let mut variants = Vec::new();
        let before = self.nesting;
        let mut choices = Vec::new();
        for build in 1.. {
            let position = if let Start::Token(index) = start { index } else { self.source.tokens.len() };
            let allowed = self.budget.min(BUDGET);
            let mut expansion = Expansion::new(self.source, position, choices, allowed);
            let mut nesting = before;
            let result = self.read_in_one_build(start, &mut expansion, &mut nesting);
            self.budget -= allowed - expansion.budget;
            self.expanded.extend(&expansion.expanded);
            expansion.read.iter().for_each(|index| self.is_read[*index] = true);
            let Ok(found) = result else { return self.give_up(first, "its macros expand to too much") };
            merge(&mut variants, found, expansion.reach);
            if build == 1 {
                self.nesting = nesting;
            }

            choices = expansion.choices;
            let Some(last_untried) = choices.iter().rposition(|choice| *choice) else { break };
            choices.truncate(last_untried);
            choices.push(false);
            if build == MAX_BUILDS {
                if !variants.is_empty() {
                    self.give_up(first, "it depends on too many conditions to try them all");
                }
                break;
            }
        }
        self.statements.extend(variants.into_iter().flat_map(prefer_resolved).map(|it| it.into_statement(self.source)));
    }

    fn read_in_one_build(
        &self,
        start: Start<'s, 'a>,
        expansion: &mut Expansion<'s, 'a>,
        nesting: &mut Nesting,
    ) -> Result<Vec<Variant>, TooLarge> {
        match start {
            Start::Token(index) => expansion.assume(self.source.tokens[index].1)?,
            Start::Unused(definition) => {
                expansion.assume(definition.branch)?;
                expansion.begin_unapplied(definition)?;
            }
        }
        let mut variants = Vec::new();
        while let Some(token) = expansion.next()? {
            if !statement::is_keyword(&token) {
                nesting.pass(&token);
            } else if let Some(found) = statement::read(&token, expansion)? {
                let expanded_at = expansion.span_read().filter(|read| !read.contains(&token.span.start));
                let (ordinal, is_in_device_function) = (variants.len(), nesting.device_depth.is_some());
                variants.push(Variant { found, ordinal, expanded_at, reach: expansion.reach, is_in_device_function });
            }
            if expansion.is_between_macros() {
                break;
            }
        }
        Ok(variants)
    }

    fn give_up(&mut self, first: &Token<'_>, reason: &'static str) {
        let span = first.span.clone();
        let parts = Err(Unresolved { span: span.clone(), reason });
        self.statements.push(Statement { span, expanded_at: None, side: Side::Unknown, targets: Vec::new(), parts });
    }
}

/// Adds one build's statements to the others', which are grouped by their ordinals.
fn merge(groups: &mut Vec<Vec<Variant>>, found: Vec<Variant>, reach: Reach) {
    if reach.is_dead() {
        return;
    }
    groups.resize_with(groups.len().max(found.len()), Vec::new);
    for variant in found {
        let group = &mut groups[variant.ordinal];
        match group.iter_mut().find(|known| known.found == variant.found) {
            Some(known) => known.reach = known.reach.or(variant.reach),
            None => group.push(variant),
        }
    }
}

/// Drops the unresolved variants of a statement if another is resolved. A build that lacks a macro which the file
/// defines for other builds most likely does not exist.
fn prefer_resolved(mut group: Vec<Variant>) -> Vec<Variant> {
    if group.iter().any(|variant| variant.found.parts.is_ok()) {
        group.retain(|variant| variant.found.parts.is_ok());
    }
    group
}

impl Variant {
    fn into_statement(self, source: &Source<'_>) -> Statement {
        let side = match self.reach.side() {
            Side::Unknown if self.is_in_device_function => Side::Device,
            side => side,
        };
        let targets = self.reach.plain_targets(source.targets);
        Statement { span: self.found.span, expanded_at: self.expanded_at, side, targets, parts: self.found.parts }
    }
}

/// Follows braces, to tell whether the function at hand is marked for the device.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    /// The depth at which a `__device__` or `__global__` stands, while its function lasts.
    device_depth: Option<usize>,
}

impl Nesting {
    fn pass(&mut self, token: &Token<'_>) {
        match (token.kind, &*token.text) {
            (Kind::Punctuation, "{") => self.depth += 1,
            (Kind::Punctuation, end @ ("}" | ";")) => {
                self.depth = self.depth.saturating_sub(usize::from(end == "}"));
                self.device_depth.take_if(|depth| *depth >= self.depth);
            }
            // Projects wrap the mark in a macro such as `CUTLASS_DEVICE`.
            (Kind::Name, name) if matches!(name, "__device__" | "__global__") || name.contains("_DEVICE") => {
                self.device_depth.get_or_insert(self.depth);
            }
            _ => {}
        }
    }
}
