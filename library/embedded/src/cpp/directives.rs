//! Separates a file's code from its directives, and notes under which conditions each token and macro stands.

use std::ops::Range;

use foldhash::HashMap;

use super::Target;
use super::branches::{self, Branch, Reach};
use super::lexer::{self, Kind, Token};

/// A file without its directives, and without what no build compiles.
#[derive(Default)]
pub(super) struct Source<'a> {
    /// The tokens of the code, each with the index of its branch.
    pub tokens: Vec<(Token<'a>, usize)>,
    pub branches: Vec<Branch>,
    pub macros: Macros<'a>,
    /// The text of each `#define`, in order.
    definition_spans: Vec<Range<usize>>,
    pub targets: &'a [Target],
    pub length: usize,
}

impl Source<'_> {
    /// Which `#define` this byte is part of.
    pub fn definition_at(&self, offset: usize) -> Option<usize> {
        let index = self.definition_spans.partition_point(|span| span.end <= offset);
        self.definition_spans.get(index).filter(|span| span.contains(&offset)).map(|_| index)
    }
}

/// The definitions of each name, in order.
pub(super) type Macros<'a> = HashMap<String, Vec<Definition<'a>>>;

/// A `#define`, or an `#undef`.
pub(super) struct Definition<'a> {
    pub name: Token<'a>,
    pub branch: usize,
    /// The index of each parameter by its name, if the macro takes arguments.
    pub parameters: Option<HashMap<String, usize>>,
    /// Whether the last parameter takes all further arguments.
    pub is_variadic: bool,
    /// The replacement tokens. `None` for an `#undef`.
    pub body: Option<Vec<Token<'a>>>,
}

/// An `#if` that has not ended.
struct OpenIf {
    /// The branch around the `#if`.
    outside: usize,
    /// The branch that an `#else` enters.
    otherwise: usize,
}

struct Reader<'a> {
    source: Source<'a>,
    branch: usize,
    open: Vec<OpenIf>,
    conditions: HashMap<String, usize>,
}

pub(super) fn read<'a>(text: &'a str, targets: &'a [Target]) -> Source<'a> {
    let branches = vec![Branch { parent: None, condition: 0, outcome: true, reach: Reach::everywhere(targets) }];
    let source = Source { branches, targets, length: text.len(), ..Source::default() };
    let mut reader = Reader { source, branch: 0, open: Vec::new(), conditions: HashMap::default() };
    let mut line = Vec::new();
    for token in lexer::tokens(text) {
        match token.kind {
            Kind::Comment => {}
            Kind::LineEnd => reader.take_line(&mut line),
            _ => line.push(token),
        }
    }
    reader.take_line(&mut line);
    reader.source
}

impl<'a> Reader<'a> {
    fn take_line(&mut self, line: &mut Vec<Token<'a>>) {
        match &line[..] {
            [hash, word, rest @ ..] if hash.is("#") => self.directive(&word.text, rest),
            _ if self.is_dead() => {}
            _ => self.source.tokens.extend(line.drain(..).map(|token| (token, self.branch))),
        }
        line.clear();
    }

    fn is_dead(&self) -> bool {
        self.source.branches[self.branch].reach.is_dead()
    }

    fn directive(&mut self, word: &str, rest: &[Token<'a>]) {
        match word {
            "if" | "ifdef" | "ifndef" => {
                let outside = self.branch;
                let otherwise = self.enter(word, rest);
                self.open.push(OpenIf { outside, otherwise });
            }
            "elif" | "elifdef" | "elifndef" => {
                let Some(OpenIf { outside, otherwise }) = self.open.pop() else { return };
                self.branch = otherwise;
                let otherwise = self.enter(&word[2..], rest);
                self.open.push(OpenIf { outside, otherwise });
            }
            "else" => self.branch = self.open.last().map_or(self.branch, |open| open.otherwise),
            "endif" => self.branch = self.open.pop().map_or(self.branch, |open| open.outside),
            "define" | "undef" if !self.is_dead() => self.define(rest, word == "define"),
            _ => {}
        }
    }

    /// Enters the branch of an `if`, `ifdef` or `ifndef`, and returns that of its `#else`.
    fn enter(&mut self, word: &str, rest: &[Token<'a>]) -> usize {
        let (condition, is_negated) = match (word, rest) {
            ("if", [not, negated @ ..]) if not.is("!") && is_one_term(negated) => (negated.to_vec(), true),
            ("if", _) => (rest.to_vec(), false),
            _ => (lexer::tokens("defined").chain(rest.first().cloned()).collect(), word == "ifndef"),
        };
        let Source { branches, macros, targets, .. } = &mut self.source;
        let reaches = branches::evaluate(&condition, macros, branches, targets);
        let count = self.conditions.len();
        let condition = *self.conditions.entry(spelling(&condition)).or_insert(count);
        let (parent, holds) = (self.branch, branches.len());
        for (outcome, reach) in [true, false].into_iter().zip(reaches) {
            branches.push(Branch {
                parent: Some(parent),
                condition,
                outcome,
                reach: reach.and(branches[parent].reach),
            });
        }
        self.branch = holds + usize::from(is_negated);
        holds + usize::from(!is_negated)
    }

    fn define(&mut self, line: &[Token<'a>], has_body: bool) {
        let Some((name, mut body)) = line.split_first() else { return };
        self.source.definition_spans.push(name.span.start..body.last().unwrap_or(name).span.end);
        let (mut parameters, mut is_variadic) = (None, false);
        if body.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let Some(close) = body.iter().position(|token| token.is(")")) else { return };
            let list = &body[1..close];
            is_variadic = list.last().is_some_and(|token| token.is("..."));
            let names = list.split(|token| token.is(",")).filter_map(<[_]>::first);
            let names = names.map(|name| if name.is("...") { "__VA_ARGS__".into() } else { name.text.to_string() });
            parameters = Some(names.zip(0..).collect());
            body = &body[close + 1..];
        }
        let body = if has_body { Some(body.to_vec()) } else { None };
        let definition = Definition { name: name.clone(), branch: self.branch, parameters, is_variadic, body };
        self.source.macros.entry(name.text.to_string()).or_default().push(definition);
    }
}

/// Whether `tokens` are `X`, `defined X` or `defined(X)`.
fn is_one_term(tokens: &[Token<'_>]) -> bool {
    match tokens {
        [_] => true,
        [defined, _] | [defined, _, _, _] => defined.is("defined") && (tokens.len() == 2 || tokens[1].is("(")),
        _ => false,
    }
}

/// A condition's text, normalised so that `defined X` and `defined(X)` are spelled alike.
fn spelling(condition: &[Token<'_>]) -> String {
    let is_simple = is_one_term(condition);
    let words = condition.iter().filter(|token| !is_simple || token.kind != Kind::Punctuation);
    words.map(|token| &*token.text).collect::<Vec<_>>().join(" ")
}
