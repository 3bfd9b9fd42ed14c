//! The macro expander: gives the tokens from one place on as one build sees them, with its branches taken and its
//! macros replaced.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::branches::Reach;
use super::directives::{Definition, Source};
use super::lexer::{self, Kind, Token};

/// How deep macros may be used in the arguments of macros.
const MAX_NESTING: usize = 64;

/// The error for an expansion that has used up its budget.
pub(super) struct TooLarge;

type Tokens<'a> = Vec<Token<'a>>;

/// What is left to read of the expansions that have begun.
enum Pending<'a> {
    Token(Token<'a>),
    /// From here on, the macro that is defined at this place may be expanded again.
    EndOfMacro(usize),
    EndOfArgument,
}

/// One pass over a part of the file, in one build. `scan` repeats it with other `choices` for the other builds.
pub(super) struct Expansion<'s, 'a> {
    pub source: &'s Source<'a>,
    /// The index of the next token of the file.
    position: usize,
    /// Macros that are defined before this byte are in force.
    offset: usize,
    /// A stack, whose last element is read next.
    pending: Vec<Pending<'a>>,
    active_macros: HashSet<usize>,
    nesting: usize,
    /// The outcome of each condition that this build has met, by the condition's id.
    outcomes: HashMap<usize, bool>,
    /// The latest branch that was asked about, and whether it is taken.
    latest: (usize, bool),
    /// How many choices have been made.
    chosen: usize,
    /// The outcome of each condition that nothing before it settles. Further ones are added as true.
    pub choices: Vec<bool>,
    pub reach: Reach,
    /// The indices of the file's tokens that were read.
    pub read: Vec<usize>,
    /// Where the macros that were expanded are defined.
    pub expanded: Vec<usize>,
    /// How many more tokens and bytes may be handled.
    pub budget: usize,
}

impl<'s, 'a> Expansion<'s, 'a> {
    /// Starts at the token with the index `position`. Call [`assume`](Self::assume) for that token's branch.
    pub fn new(source: &'s Source<'a>, position: usize, choices: Vec<bool>, budget: usize) -> Self {
        Self {
            source,
            position,
            offset: source.tokens.get(position).map_or(source.length, |(token, _)| token.span.start),
            pending: Vec::new(),
            active_macros: HashSet::default(),
            nesting: 0,
            outcomes: HashMap::default(),
            latest: (0, true),
            chosen: 0,
            choices,
            reach: source.branches[0].reach,
            read: Vec::new(),
            expanded: Vec::new(),
            budget,
        }
    }

    fn spend(&mut self, work: usize) -> Result<(), TooLarge> {
        let left = self.budget.checked_sub(work);
        self.budget = left.unwrap_or(0);
        left.map(drop).ok_or(TooLarge)
    }

    /// `branch` and the branches around it, from the outermost on.
    fn path(&mut self, branch: usize) -> Result<Vec<usize>, TooLarge> {
        let mut path = Vec::new();
        let mut next = branch;
        while let Some(parent) = self.source.branches[next].parent {
            self.spend(1)?;
            path.push(std::mem::replace(&mut next, parent));
        }
        path.reverse();
        Ok(path)
    }

    /// Makes this a build that takes the branch.
    pub fn assume(&mut self, branch: usize) -> Result<(), TooLarge> {
        let branches = &self.source.branches;
        for index in self.path(branch)? {
            self.outcomes.insert(branches[index].condition, branches[index].outcome);
        }
        self.reach = branches[branch].reach;
        self.latest = (branch, true);
        Ok(())
    }

    fn takes(&mut self, branch: usize) -> Result<bool, TooLarge> {
        if self.latest.0 != branch {
            let path = self.path(branch)?;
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
        let outcome = if if_true.is_dead() || if_false.is_dead() { if_false.is_dead() } else { self.choose() };
        self.outcomes.insert(branch.condition, outcome);
        self.reach = if outcome { if_true } else { if_false };
        outcome == branch.outcome
    }

    fn choose(&mut self) -> bool {
        if self.chosen == self.choices.len() {
            self.choices.push(true);
        }
        self.chosen += 1;
        self.choices[self.chosen - 1]
    }

    /// Whether no token of a macro's expansion is left to read.
    pub fn is_between_macros(&self) -> bool {
        !self.pending.iter().rev().any(|pending| matches!(pending, Pending::Token(_)))
    }

    /// The file's text from the first token that was read to the last.
    pub fn span_read(&self) -> Option<Range<usize>> {
        let span = |index: &usize| &self.source.tokens[*index].0.span;
        Some(span(self.read.first()?).start..span(self.read.last()?).end)
    }

    fn next_unexpanded(&mut self) -> Result<Option<Token<'a>>, TooLarge> {
        loop {
            self.spend(1)?;
            match self.pending.pop() {
                Some(Pending::Token(token)) => return Ok(Some(token)),
                Some(Pending::EndOfMacro(place)) => _ = self.active_macros.remove(&place),
                Some(Pending::EndOfArgument) => {
                    self.pending.push(Pending::EndOfArgument);
                    return Ok(None);
                }
                None => {
                    let Some((token, branch)) = self.source.tokens.get(self.position) else { return Ok(None) };
                    self.position += 1;
                    if self.takes(*branch)? {
                        self.read.push(self.position - 1);
                        self.offset = token.span.start;
                        return Ok(Some(token.clone()));
                    }
                }
            }
        }
    }

    /// The next token. A macro that stands for nothing may be passed on the way.
    pub fn next(&mut self) -> Result<Option<Token<'a>>, TooLarge> {
        loop {
            let Some(mut token) = self.next_unexpanded()? else { return Ok(None) };
            let Some(definition) = self.definition_of(&token)? else { return Ok(Some(token)) };
            if self.active_macros.contains(&definition.name.span.start) {
                token.is_unexpandable = true;
                return Ok(Some(token));
            }
            let Some(arguments) = self.arguments(definition)? else { return Ok(Some(token)) };
            self.begin(definition, &arguments, token.follows_space)?;
        }
    }

    fn definition_of(&mut self, token: &Token<'_>) -> Result<Option<&'s Definition<'a>>, TooLarge> {
        if token.kind != Kind::Name || token.is_unexpandable {
            return Ok(None);
        }
        let Some(definitions) = self.source.macros.get(&*token.text) else { return Ok(None) };
        let earlier = definitions.partition_point(|definition| definition.name.span.start < self.offset);
        for definition in definitions[..earlier].iter().rev() {
            self.spend(1)?;
            if self.takes(definition.branch)? {
                return Ok(definition.body.as_ref().and(Some(definition)));
            }
        }
        Ok(None)
    }

    /// Reads the arguments of a use of the macro. `None` if the macro takes arguments, and none follow.
    fn arguments(&mut self, definition: &Definition<'_>) -> Result<Option<Vec<Tokens<'a>>>, TooLarge> {
        let Some(parameters) = &definition.parameters else { return Ok(Some(Vec::new())) };
        let Some(open) = self.next_unexpanded()? else { return Ok(None) };
        if !open.is("(") {
            self.pending.push(Pending::Token(open));
            return Ok(None);
        }
        let (mut arguments, mut argument) = (Vec::new(), Vec::new());
        let mut depth = 0_usize;
        while let Some(token) = self.next_unexpanded()? {
            let takes_commas = definition.is_variadic && arguments.len() + 1 >= parameters.len();
            if depth == 0 && token.is(")") {
                break;
            } else if depth == 0 && token.is(",") && !takes_commas {
                arguments.push(std::mem::take(&mut argument));
            } else {
                depth = token.open_after(depth);
                argument.push(token);
            }
        }
        arguments.push(argument);
        Ok(Some(arguments))
    }

    /// Begins to expand a macro whose arguments are not known, with the macros that are in force at the file's end.
    pub fn begin_unapplied(&mut self, definition: &Definition<'a>) -> Result<(), TooLarge> {
        let unknown = vec![Token { kind: Kind::Unknown, ..definition.name.clone() }];
        self.begin(definition, &vec![unknown; definition.parameters.as_ref().map_or(0, HashMap::len)], false)
    }

    fn begin(&mut self, definition: &Definition<'a>, arguments: &[Tokens<'a>], space: bool) -> Result<(), TooLarge> {
        let mut replaced = self.substitute(definition, definition.body.as_deref().unwrap_or_default(), arguments)?;
        if let Some(first) = replaced.first_mut() {
            first.follows_space = space;
        }
        let place = definition.name.span.start;
        self.expanded.push(place);
        self.active_macros.insert(place);
        self.pending.push(Pending::EndOfMacro(place));
        self.pending.extend(replaced.into_iter().rev().map(Pending::Token));
        Ok(())
    }

    fn substitute(
        &mut self,
        definition: &Definition<'a>,
        mut body: &[Token<'a>],
        arguments: &[Tokens<'a>],
    ) -> Result<Tokens<'a>, TooLarge> {
        let parameters = definition.parameters.as_ref();
        let argument_at = |index: usize| arguments.get(index).map_or(&[][..], Vec::as_slice);
        let argument_of = |token: &Token<'_>| Some(argument_at(*parameters?.get(&*token.text)?));
        let mut replaced = Tokens::new();
        let (mut is_pasted, mut follows_nothing) = (false, true);
        while let Some(token) = body.split_off_first() {
            if token.is("##") {
                is_pasted = true;
                continue;
            }
            let mut piece = if let Some(argument) = argument_of(token) {
                let is_as_written = is_pasted || body.first().is_some_and(|next| next.is("##"));
                if is_as_written { argument.to_vec() } else { self.expand_argument(argument)? }
            } else if let Some(argument) = body.first().filter(|_| token.is("#")).and_then(argument_of) {
                body = &body[1..];
                stringify(token, argument)
            } else if token.is("__VA_OPT__") && definition.is_variadic {
                let optional = split_off_group(&mut body);
                let is_wanted = !argument_at(parameters.map_or(0, HashMap::len).saturating_sub(1)).is_empty();
                self.nested(
                    |this| if is_wanted { this.substitute(definition, optional, arguments) } else { Ok(vec![]) },
                )?
            } else {
                vec![token.clone()]
            };
            self.spend(piece.iter().map(|token| 1 + token.text.len() / 8).sum::<usize>().max(1))?;
            let is_nothing = piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.follows_space = token.follows_space;
            }
            if is_pasted && !follows_nothing {
                self.spend(replaced.last().map_or(0, |last| last.text.len()))?;
                paste(&mut replaced, piece);
            } else {
                replaced.extend(piece);
            }
            follows_nothing = is_nothing && (follows_nothing || !is_pasted);
            is_pasted = false;
        }
        Ok(replaced)
    }

    fn nested<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T, TooLarge>) -> Result<T, TooLarge> {
        if self.nesting == MAX_NESTING {
            return Err(TooLarge);
        }
        self.nesting += 1;
        let result = job(self);
        self.nesting -= 1;
        result
    }

    fn expand_argument(&mut self, argument: &[Token<'a>]) -> Result<Tokens<'a>, TooLarge> {
        self.nested(|this| {
            this.pending.push(Pending::EndOfArgument);
            this.pending.extend(argument.iter().rev().cloned().map(Pending::Token));
            let mut expanded = Vec::new();
            while let Some(token) = this.next()? {
                expanded.push(token);
            }
            this.pending.pop();
            Ok(expanded)
        })
    }
}

/// Takes `( .. )` from the start of `tokens`, and returns what is inside.
fn split_off_group<'t, 'a>(tokens: &mut &'t [Token<'a>]) -> &'t [Token<'a>] {
    let mut depth = 0_isize;
    let close = tokens.iter().position(|token| {
        depth += isize::from(token.is("(")) - isize::from(token.is(")"));
        depth <= 0
    });
    let group = tokens.split_off(..close.map_or(tokens.len(), |close| close + 1)).unwrap_or_default();
    group.get(1..group.len().saturating_sub(1)).unwrap_or_default()
}

/// The result of `#argument`, as adjacent strings that each keep their place in the file.
fn stringify<'a>(hash: &Token<'a>, argument: &[Token<'a>]) -> Tokens<'a> {
    let piece = |text: &'static str, at: &Token<'a>| Token { kind: Kind::Stringified, text: text.into(), ..at.clone() };
    let mut pieces = vec![piece("", hash)];
    for (index, token) in argument.iter().enumerate() {
        if index > 0 && token.follows_space {
            pieces.push(Token { span: token.span.start.saturating_sub(1)..token.span.start, ..piece(" ", token) });
        }
        let is_known = !matches!(token.kind, Kind::Unknown | Kind::Stringified);
        pieces.push(Token { kind: if is_known { Kind::Stringified } else { Kind::Unknown }, ..token.clone() });
    }
    pieces
}

/// Pastes `left ## right`. Where the result is not a single token, as in `a ## .b`, both tokens stay.
fn paste<'a>(left: &mut Tokens<'a>, right: Tokens<'a>) {
    let mut right = right.into_iter();
    match (left.last_mut(), right.next()) {
        (Some(last), Some(first)) => {
            let text = format!("{}{}", last.text, first.text);
            let kind = lexer::tokens(&text).next().filter(|token| token.span.len() == text.len()).map(|it| it.kind);
            if [last.kind, first.kind].contains(&Kind::Unknown) {
                last.kind = Kind::Unknown;
            } else if let Some(kind @ (Kind::Name | Kind::Number | Kind::Punctuation)) = kind
                && !last.is_string()
                && !first.is_string()
            {
                *last = Token { kind, text: text.into(), is_unexpandable: false, ..last.clone() };
            } else {
                left.push(Token { follows_space: false, ..first });
            }
        }
        // GCC's `, ## __VA_ARGS__` drops the comma.
        (Some(last), None) if last.is(",") => _ = left.pop(),
        (_, first) => left.extend(first),
    }
    left.extend(right);
}
