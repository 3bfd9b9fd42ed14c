//! Parses a file into lines of code and preprocessor directives, without giving them any effect.

use std::ops::Range;

use foldhash::HashMap;

use super::lexer::{self, Kind, Token};

pub(super) enum Line<'a> {
    Code(Vec<Token<'a>>),
    Directive(Directive<'a>, Range<usize>),
}

impl<'a> Line<'a> {
    /// The tokens of a line of code, or those that a macro is defined as.
    pub fn tokens(&self) -> &[Token<'a>] {
        match self {
            Self::Code(tokens) | Self::Directive(Directive::Define(Macro { body: tokens, .. }), _) => tokens,
            Self::Directive(..) => &[],
        }
    }
}

pub(super) enum Directive<'a> {
    If(Condition<'a>),
    Elif(Condition<'a>),
    Else,
    Endif,
    Define(Macro<'a>),
    Undefine(String),
    PushMacro(String),
    PopMacro(String),
    Include(Include),
}

/// The condition of an `#if`. That of `#ifndef X` is a negated `defined X`.
pub(super) struct Condition<'a> {
    pub tokens: Vec<Token<'a>>,
    pub is_negated: bool,
}

pub(super) struct Macro<'a> {
    pub name: Token<'a>,
    /// The index of each parameter by its name, if the macro takes arguments.
    pub parameters: Option<HashMap<String, usize>>,
    /// Whether the last parameter takes all further arguments.
    pub is_variadic: bool,
    pub body: Vec<Token<'a>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Include {
    pub name: String,
    /// Whether the name stands in quotes, and not in angle brackets.
    pub is_quoted: bool,
}

/// The lines of `text`, without blank ones and without directives that have no effect on macros.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    token_lines(text, |_| true).filter_map(|line| match &line[..] {
        [hash, ..] if hash.is("#") => {
            let span = hash.span.start..line.last()?.span.end;
            Some(Line::Directive(Directive::parse(&line)?, span))
        }
        _ => Some(Line::Code(line)),
    })
}

/// The directives of `text`, with copies of their tokens.
pub(super) fn owned_directives(text: &str) -> Vec<Directive<'static>> {
    let owned = |line: Vec<Token<'_>>| line.into_iter().map(Token::into_owned).collect::<Vec<_>>();
    token_lines(text, |first| first.is("#")).filter_map(|line| Directive::parse(&owned(line))).collect()
}

/// The tokens of each line whose first token is wanted.
fn token_lines<'a>(text: &'a str, is_wanted: fn(&Token<'_>) -> bool) -> impl Iterator<Item = Vec<Token<'a>>> {
    let mut tokens = lexer::tokens(text).filter(|token| token.kind != Kind::Comment);
    std::iter::from_fn(move || {
        loop {
            let first = tokens.find(|token| token.kind != Kind::LineEnd)?;
            let rest = tokens.by_ref().take_while(|token| token.kind != Kind::LineEnd);
            if is_wanted(&first) {
                return Some(std::iter::once(first).chain(rest).collect());
            }
            rest.for_each(drop);
        }
    })
}

impl<'a> Directive<'a> {
    fn parse(line: &[Token<'a>]) -> Option<Self> {
        let [_, word, rest @ ..] = line else { return None };
        let unquoted = |token: &Token<'_>| token.text.trim_matches('"').to_owned();
        Some(match (&*word.text, rest) {
            (word @ ("if" | "ifdef" | "ifndef"), _) => Self::If(Condition::parse(word, rest)),
            (word @ ("elif" | "elifdef" | "elifndef"), _) => Self::Elif(Condition::parse(&word[2..], rest)),
            ("else", _) => Self::Else,
            ("endif", _) => Self::Endif,
            ("define", _) => Self::Define(Macro::parse(rest)?),
            ("undef", [name, ..]) => Self::Undefine(name.text.to_string()),
            ("pragma", [push, _, name, _]) if push.is("push_macro") => Self::PushMacro(unquoted(name)),
            ("pragma", [pop, _, name, _]) if pop.is("pop_macro") => Self::PopMacro(unquoted(name)),
            ("include", [name]) if name.is_string() => Self::Include(Include { name: unquoted(name), is_quoted: true }),
            ("include", [open, name @ .., close]) if open.is("<") && close.is(">") => {
                Self::Include(Include { name: name.iter().map(|token| &*token.text).collect(), is_quoted: false })
            }
            _ => return None,
        })
    }
}

impl<'a> Condition<'a> {
    fn parse(word: &str, rest: &[Token<'a>]) -> Self {
        let (tokens, is_negated) = match (word, rest) {
            ("if", [not, negated @ ..]) if not.is("!") && is_one_term(negated) => (negated.to_vec(), true),
            ("if", _) => (rest.to_vec(), false),
            _ => (lexer::tokens("defined").chain(rest.first().cloned()).collect(), word == "ifndef"),
        };
        Self { tokens, is_negated }
    }

    /// The text of the tokens, normalised so that `defined X` and `defined(X)` are spelled alike.
    pub fn spelling(&self) -> String {
        let is_simple = is_one_term(&self.tokens);
        let words = self.tokens.iter().filter(|token| !is_simple || token.kind != Kind::Punctuation);
        words.map(|token| &*token.text).collect::<Vec<_>>().join(" ")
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

impl<'a> Macro<'a> {
    fn parse(line: &[Token<'a>]) -> Option<Self> {
        let (name, mut body) = line.split_first()?;
        let (mut parameters, mut is_variadic) = (None, false);
        if body.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let close = body.iter().position(|token| token.is(")"))?;
            let list = &body[1..close];
            is_variadic = list.last().is_some_and(|token| token.is("..."));
            let names = list.split(|token| token.is(",")).filter_map(<[_]>::first);
            let names = names.map(|name| if name.is("...") { "__VA_ARGS__".into() } else { name.text.to_string() });
            parameters = Some(names.zip(0..).collect());
            body = &body[close + 1..];
        }
        Some(Self { name: name.clone(), parameters, is_variadic, body: body.to_vec() })
    }
}

/// The `X` of a file whose directives all stand between `#ifndef X`, `#define X` and the matching `#endif`.
pub(super) fn include_guard<'d, 'a: 'd>(mut directives: impl Iterator<Item = &'d Directive<'a>>) -> Option<&'d str> {
    let (Directive::If(condition), Directive::Define(guard)) = (directives.next()?, directives.next()?) else {
        return None;
    };
    let is_flag = guard.body.iter().all(|token| token.is("1"));
    if !is_flag || !condition.is_negated || condition.spelling() != format!("defined {}", guard.name.text) {
        return None;
    }
    let mut depth = 1_usize;
    for directive in directives {
        match (directive, depth) {
            (_, 0) | (Directive::Else | Directive::Elif(_), 1) => return None,
            (Directive::If(_), _) => depth += 1,
            (Directive::Endif, _) => depth -= 1,
            _ => {}
        }
    }
    Some(&guard.name.text)
}
