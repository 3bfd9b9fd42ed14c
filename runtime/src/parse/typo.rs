//! Finds the typo behind a syntax error: one punctuation mark whose insertion, removal or replacement makes the
//! statement parse.
//!
//! The parser's own error is where it could not go on, which may be well after the typo. So `recover.rs` has this
//! module guess corrections, likeliest first, and parse each. The first that parses is reported.

use std::mem;

use super::PtxTokenStream;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Span, Spanned, Token, tokens};

/// Parses one statement or item, and returns whether that succeeded.
pub(super) type TrialParse = fn(&mut PtxTokenStream<'_>) -> bool;

/// The most bytes that are parsed again for one error, over all guesses.
const MAX_TRIED_BYTES: usize = 256 << 10;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

/// A guess at a typo. The numbers are indices of the statement's tokens.
#[derive(Clone, Copy)]
enum Typo {
    /// This mark belongs before the token.
    Missing(usize, &'static str),
    /// The token should not be there.
    Stray(usize),
    /// This mark belongs in the token's place.
    Mistyped(usize, &'static str),
    /// The colons from this token on should be a modifier's `::`, but are too many, too few or spaced.
    Colons(usize),
}

/// The tokens of an invalid statement.
struct InvalidStatement<'a> {
    text: &'a str,
    span: Span,
    tokens: Vec<(Token, Span)>,
    /// The index of the token at which the parser gave up, or the number of tokens if it gave up after the last.
    stop: usize,
    code: Code,
}

impl PtxTokenStream<'_> {
    /// The error for the typo that caused `error`, if a typo did.
    pub(super) fn typo(&mut self, statement: Span, error: &Diagnostic, trial: TrialParse) -> Option<Diagnostic> {
        if matches!(error.code(), Code::Limit | Code::Value) {
            return None;
        }
        // Of a function, only the header is tried.
        let (span, body) = match self.skipped_body {
            Some(body) => (Span::new(statement.start, body), "{}"),
            None => (statement, ""),
        };
        let tries = MAX_TRIED_BYTES.checked_div(span.range().len()).filter(|tries| *tries > 0)?;
        let tokens: Vec<_> = tokens(self.text, span.range()).collect();
        let stop = tokens.partition_point(|(_, token)| token.end <= error.span().start);
        let invalid = InvalidStatement { text: self.text, span, tokens, stop, code: error.code() };
        let guesses = match invalid.unmatched_bracket() {
            Some(brackets) => invalid.bracket_guesses(brackets),
            // A syntax error that has a help already names its cause.
            None if error.code() == Code::Syntax && error.help().is_some() => return None,
            None => invalid.guesses(),
        };
        let typo =
            guesses.into_iter().take(tries).find(|typo| self.parses(&(invalid.corrected(*typo) + body), trial))?;
        Some(invalid.describe(typo))
    }

    fn parses(&mut self, text: &str, trial: TrialParse) -> bool {
        let matcher = mem::take(&mut self.matcher);
        let mut stream = PtxTokenStream { matcher, spec: self.spec, is_trial: true, ..PtxTokenStream::at(text, 0) };
        let mut is_valid = true;
        while is_valid && !stream.is_empty() {
            is_valid = trial(&mut stream) && stream.errors.is_empty();
        }
        self.matcher = stream.matcher;
        is_valid
    }
}

impl InvalidStatement<'_> {
    /// The text of the token `at`, or an empty string past the last token.
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |(_, span)| &self.text[span.range()])
    }

    fn token(&self, at: usize) -> Token {
        self.tokens.get(at).map_or(Token::End, |(token, _)| *token)
    }

    /// The white space and comments before the token `at`.
    fn gap(&self, at: usize) -> Span {
        let start = at.checked_sub(1).map_or(self.span.start, |before| self.tokens[before].1.end);
        Span::new(start, self.tokens.get(at).map_or(start, |(_, span)| span.start))
    }

    fn begins_line(&self, at: usize) -> bool {
        at == self.tokens.len() || self.text[self.gap(at).range()].contains('\n')
    }

    /// A bracket that occurs more often than its partner, and that partner.
    fn unmatched_bracket(&self) -> Option<(&'static str, &'static str)> {
        let count = |mark: &str| (0..self.tokens.len()).filter(|at| self.word(*at) == mark).count();
        let mut pairs = BRACKETS.into_iter().flat_map(|(open, close)| [(open, close), (close, open)]);
        pairs.find(|(one, other)| count(one) > count(other))
    }

    /// The guesses for a statement whose brackets match, the likeliest first.
    fn guesses(&self) -> Vec<Typo> {
        let mut guesses = Vec::new();
        let follows_modifier = |at: &usize| matches!(self.token(at - 1), Token::Mnemonic | Token::DotWord);
        let colons = (1..self.tokens.len()).filter(|at| self.token(*at) == Token::Colon);
        guesses.extend(colons.filter(follows_modifier).take(1).map(Typo::Colons));
        for at in [self.stop, 1].into_iter().filter(|at| self.token(*at) == Token::Name) {
            guesses.push(Typo::Missing(at, "."));
        }
        if self.code == Code::UnknownOpcode {
            guesses.push(Typo::Missing(1, ":"));
            return guesses;
        }
        for at in (1..=self.tokens.len()).filter(|at| self.begins_line(*at)).take(2) {
            guesses.push(if self.word(at - 1) == "," { Typo::Mistyped(at - 1, ";") } else { Typo::Missing(at, ";") });
        }
        match self.code {
            Code::Syntax => self.add_guesses_at_stop(&mut guesses),
            Code::Operands => {
                let follows_space = |at: &usize| !self.gap(*at).is_empty();
                guesses.extend((2..self.tokens.len()).filter(follows_space).map(|at| Typo::Missing(at, ",")));
            }
            _ if matches!(self.word(1), "." | ",") => guesses.extend([Typo::Stray(1), Typo::Mistyped(1, ".")]),
            _ => {}
        }
        guesses
    }

    fn add_guesses_at_stop(&self, guesses: &mut Vec<Typo>) {
        let stop = self.stop;
        if stop > 0 && (!self.gap(stop).is_empty() || self.word(stop).starts_with(['%', '[', '{', '('])) {
            guesses.extend([Typo::Missing(stop, ","), Typo::Missing(stop, ";"), Typo::Missing(stop, ":")]);
        }
        if matches!(self.token(stop), Token::Comma | Token::Semicolon | Token::Colon | Token::Unknown) {
            guesses.extend([Typo::Stray(stop), Typo::Mistyped(stop, ";"), Typo::Mistyped(stop, ",")]);
        }
        if stop > 0 && self.token(stop - 1) == Token::Comma {
            guesses.push(Typo::Stray(stop - 1));
        }
    }

    fn bracket_guesses(&self, (surplus, partner): (&str, &'static str)) -> Vec<Typo> {
        let all = 0..self.tokens.len();
        let is_doubled = |at: &usize| self.word(*at) == surplus && self.word(at + 1) == surplus;
        let mut guesses: Vec<_> = all.clone().filter(is_doubled).map(|at| Typo::Stray(at + 1)).collect();
        let is_bracket = BRACKETS.iter().any(|(open, close)| [*open, *close].contains(&self.word(self.stop)));
        if is_bracket {
            guesses.push(Typo::Mistyped(self.stop, partner));
        }
        let places = (0..=self.stop).rev().chain(self.stop + 1..all.end);
        guesses.extend(places.map(|at| Typo::Missing(at, partner)));
        guesses.extend(all.filter(|at| self.word(*at) == surplus).map(Typo::Stray));
        guesses
    }

    /// The correction of a typo: a span, and the text that belongs there.
    fn change(&self, typo: Typo) -> (Span, &'static str) {
        match typo {
            Typo::Missing(at, mark) => {
                let leads = mark == "." || (matches!(mark, "(" | "[" | "{") && !self.begins_line(at));
                let offset = if leads { self.gap(at).end } else { self.gap(at).start };
                (Span::new(offset, offset), mark)
            }
            Typo::Stray(at) => (self.tokens[at].1, ""),
            Typo::Mistyped(at, mark) => (self.tokens[at].1, mark),
            Typo::Colons(at) => {
                let count = self.tokens[at..].iter().take_while(|(token, _)| *token == Token::Colon).count();
                (Span::new(self.gap(at).start, self.gap(at + count).end), "::")
            }
        }
    }

    /// The statement's text with the typo corrected.
    fn corrected(&self, typo: Typo) -> String {
        let (span, mark) = self.change(typo);
        let before = &self.text[self.span.start as usize..span.start as usize];
        [before, mark, &self.text[span.end as usize..self.span.end as usize]].concat()
    }

    fn describe(&self, typo: Typo) -> Diagnostic {
        let (span, mark) = self.change(typo);
        let error = |message| Diagnostic::new(self.code, span, message);
        match typo {
            Typo::Missing(at, ".") => error(format!("missing `.` before {}", quoted(self.word(at))))
                .at(self.tokens[at].1)
                .with_help(format!("write {}", quoted(&format!(".{}", self.word(at))))),
            Typo::Missing(at, ":") => {
                error(format!("missing `:` after the label {}", quoted(self.word(at - 1)))).label("add `:` here")
            }
            Typo::Missing(..) => error(format!("missing `{mark}`")).label(format!("add `{mark}` here")),
            Typo::Stray(at) => error(format!("unexpected {}", quoted(self.word(at)))).with_help("remove it"),
            Typo::Colons(_) => error("the parts of a modifier are joined by `::`, without spaces".into()),
            Typo::Mistyped(at, _) => error(format!("expected `{mark}`, found {}", quoted(self.word(at)))),
        }
    }
}
