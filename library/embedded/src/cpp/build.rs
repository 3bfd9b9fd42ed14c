//! One build of a file: the branches that it takes, and so the tokens and the macros that it sees.

use std::ops::Range;

use foldhash::HashMap;

use super::branches::Reach;
use super::expand::{Budget, Input, TooLarge};
use super::lexer::{Kind, Token};
use super::macros::{Definition, Origin};
use super::source::Source;
use crate::asm::Choices;

/// Reads a file from one token on. `scan` repeats that with other `choices` for the other builds.
pub(super) struct Build<'s, 'a> {
    pub source: &'s Source<'a>,
    /// The index of the next token of the file.
    position: usize,
    /// Macros that are defined up to this byte are in force.
    offset: usize,
    /// The outcome of each condition that this build has met, by the condition's id.
    outcomes: HashMap<usize, bool>,
    /// The latest branch that was asked about, and whether it is taken.
    latest: (usize, bool),
    /// Decides the conditions that nothing before them settles.
    choices: &'s mut Choices,
    /// Whether `asm`, or a macro that leads to it, has been met. Until then the macros of headers, which can be
    /// elaborate, are left alone.
    has_met_asm: bool,
    pub reach: Reach,
    /// The indices of the file's tokens that were read.
    pub read: Vec<usize>,
}

impl<'s, 'a> Build<'s, 'a> {
    /// Starts at the token with the index `position`. Call [`assume`](Self::assume) for that token's branch.
    pub fn new(source: &'s Source<'a>, position: usize, choices: &'s mut Choices) -> Self {
        Self {
            source,
            position,
            offset: source.tokens.get(position).map_or(source.text.len(), |(token, _)| token.span.start),
            outcomes: HashMap::default(),
            latest: (0, true),
            choices,
            has_met_asm: false,
            reach: source.branches[0].reach,
            read: Vec::new(),
        }
    }

    /// Makes this a build that takes the branch.
    pub fn assume(&mut self, branch: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        let branches = &self.source.branches;
        for index in self.path(branch, budget)? {
            self.outcomes.insert(branches[index].condition, branches[index].outcome);
        }
        self.reach = branches[branch].reach;
        self.latest = (branch, true);
        Ok(())
    }

    /// The file's text from the first token that was read to the last.
    pub fn span_read(&self) -> Option<Range<usize>> {
        let span = |index: &usize| &self.source.tokens[*index].0.span;
        Some(span(self.read.first()?).start..span(self.read.last()?).end)
    }

    /// `branch` and the branches around it, from the outermost on.
    fn path(&self, branch: usize, budget: &mut Budget) -> Result<Vec<usize>, TooLarge> {
        let mut path = Vec::new();
        let mut next = branch;
        while let Some(parent) = self.source.branches[next].parent {
            budget.spend(1)?;
            path.push(std::mem::replace(&mut next, parent));
        }
        path.reverse();
        Ok(path)
    }

    fn takes(&mut self, branch: usize, budget: &mut Budget) -> Result<bool, TooLarge> {
        budget.spend(1)?;
        if self.latest.0 != branch {
            let path = self.path(branch, budget)?;
            self.latest = (branch, path.into_iter().all(|index| self.takes_within_parent(index)));
        }
        Ok(self.latest.1)
    }

    fn takes_within_parent(&mut self, index: usize) -> bool {
        let branch = &self.source.branches[index];
        if let Some(outcome) = self.outcomes.get(&branch.condition) {
            return *outcome == branch.outcome;
        }
        // The two branches of a condition stand side by side.
        let holds = index - usize::from(!branch.outcome);
        let [if_true, if_false] = [holds, holds + 1].map(|index| self.reach.and(self.source.branches[index].reach));
        let is_settled = if_true.is_dead() || if_false.is_dead();
        let outcome = if is_settled { if_false.is_dead() } else { self.choices.choose(2) == 0 };
        self.outcomes.insert(branch.condition, outcome);
        self.reach = if outcome { if_true } else { if_false };
        outcome == branch.outcome
    }
}

impl<'a> Input<'a> for Build<'_, 'a> {
    fn next(&mut self, budget: &mut Budget) -> Result<Option<Token<'a>>, TooLarge> {
        while let Some(&(token, branch)) = self.source.tokens.get(self.position) {
            self.position += 1;
            if self.takes(branch, budget)? {
                self.read.push(self.position - 1);
                self.offset = token.span.start;
                return Ok(Some(token.clone()));
            }
        }
        Ok(None)
    }

    fn look_up(&mut self, name: &mut Token<'a>, budget: &mut Budget) -> Result<Option<Definition<'a>>, TooLarge> {
        let source = self.source;
        if name.is("__LINE__") {
            (name.kind, name.text) = (Kind::Number, source.line_at(self.offset).to_string().into());
            return Ok(None);
        }
        self.has_met_asm |= name.is_asm_keyword() || source.project.leads_to_asm(&name.text);
        source.macros.find(&name.text, self.offset, |definition| {
            let is_visible = self.has_met_asm || !matches!(definition.origin, Origin::Header { .. });
            budget.spend(1)?;
            Ok(is_visible && self.takes(definition.branch, budget)?)
        })
    }
}
