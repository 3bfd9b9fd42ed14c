//! Finds a slip of the hand: one mark of punctuation whose coming or going lets a statement parse.
//!
//! The parser stops where it cannot go on, which may be well after the slip, and names what it could take there.

use std::mem;

use super::PtxTokenStream;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Span, Spanned, Token, tokens};

/// Reads one statement or item, and returns whether that went well.
pub(super) type Trial = fn(&mut PtxTokenStream<'_>) -> bool;

/// How much text is parsed again for one fault, over all guesses.
const MAX_TRIED_BYTES: usize = 256 << 10;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

/// Tokens go by their index in the statement.
#[derive(Clone, Copy)]
enum Slip {
    /// This belongs before the token.
    Missing(usize, &'static str),
    Stray(usize),
    /// This belongs in the token's place.
    Mistyped(usize, &'static str),
    /// The colons from this token on are a modifier's `::`, with another count or with spaces.
    Colons(usize),
}

/// The tokens of a faulty statement.
struct Faulty<'a> {
    text: &'a str,
    span: Span,
    tokens: Vec<(Token, Span)>,
    /// The token at which the parser gave up. It is one past the last, if that was beyond them.
    stop: usize,
    code: Code,
}

impl PtxTokenStream<'_> {
    /// The error for the slip behind `fault`, if there is one.
    pub(super) fn slip(&mut self, statement: Span, fault: &Diagnostic, trial: Trial) -> Option<Diagnostic> {
        if matches!(fault.code(), Code::Limit | Code::Value) {
            return None;
        }
        // Of a function, only the header is tried.
        let (span, body) = match self.skipped_body {
            Some(body) => (Span::new(statement.start, body), "{}"),
            None => (statement, ""),
        };
        let tries = MAX_TRIED_BYTES.checked_div(span.range().len()).filter(|tries| *tries > 0)?;
        let tokens: Vec<_> = tokens(self.text, span.range()).collect();
        let stop = tokens.partition_point(|(_, token)| token.end <= fault.span().start);
        let faulty = Faulty { text: self.text, span, tokens, stop, code: fault.code() };
        let guesses = match faulty.unmatched_bracket() {
            Some(brackets) => faulty.bracket_guesses(brackets),
            // A fault of syntax that has a fix knows its cause.
            None if fault.code() == Code::Syntax && fault.help().is_some() => return None,
            None => faulty.guesses(),
        };
        let slip = guesses.into_iter().take(tries).find(|slip| self.parses(&(faulty.without(*slip) + body), trial))?;
        Some(faulty.describe(slip))
    }

    fn parses(&mut self, text: &str, trial: Trial) -> bool {
        let matcher = mem::take(&mut self.matcher);
        let mut stream = PtxTokenStream { matcher, spec: self.spec, is_trial: true, ..PtxTokenStream::at(text, 0) };
        let mut is_valid = true;
        while is_valid && !stream.is_empty() {
            is_valid = trial(&mut stream) && stream.faults.is_empty();
        }
        self.matcher = stream.matcher;
        is_valid
    }
}

impl Faulty<'_> {
    /// Empty past the last token.
    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |(_, span)| &self.text[span.range()])
    }

    fn token(&self, at: usize) -> Token {
        self.tokens.get(at).map_or(Token::End, |(token, _)| *token)
    }

    /// What stands between a token and the one before it.
    fn gap(&self, at: usize) -> Span {
        let start = at.checked_sub(1).map_or(self.span.start, |before| self.tokens[before].1.end);
        Span::new(start, self.tokens.get(at).map_or(start, |(_, span)| span.start))
    }

    fn begins_line(&self, at: usize) -> bool {
        at == self.tokens.len() || self.text[self.gap(at).range()].contains('\n')
    }

    /// A bracket of which there are more than of its partner, and that partner.
    fn unmatched_bracket(&self) -> Option<(&'static str, &'static str)> {
        let count = |mark: &str| (0..self.tokens.len()).filter(|at| self.word(*at) == mark).count();
        let mut pairs = BRACKETS.into_iter().flat_map(|(open, close)| [(open, close), (close, open)]);
        pairs.find(|(one, other)| count(one) > count(other))
    }

    /// The likeliest first.
    fn guesses(&self) -> Vec<Slip> {
        let mut guesses = Vec::new();
        let follows_modifier = |at: &usize| matches!(self.token(at - 1), Token::Mnemonic | Token::DotWord);
        let colons = (1..self.tokens.len()).filter(|at| self.token(*at) == Token::Colon);
        guesses.extend(colons.filter(follows_modifier).take(1).map(Slip::Colons));
        for at in [self.stop, 1].into_iter().filter(|at| self.token(*at) == Token::Name) {
            guesses.push(Slip::Missing(at, "."));
        }
        if self.code == Code::UnknownOpcode {
            guesses.push(Slip::Missing(1, ":"));
            return guesses;
        }
        for at in (1..=self.tokens.len()).filter(|at| self.begins_line(*at)).take(2) {
            guesses.push(if self.word(at - 1) == "," { Slip::Mistyped(at - 1, ";") } else { Slip::Missing(at, ";") });
        }
        match self.code {
            Code::Syntax => self.add_guesses_at_stop(&mut guesses),
            Code::Operands => {
                let is_apart = |at: &usize| !self.gap(*at).is_empty();
                guesses.extend((2..self.tokens.len()).filter(is_apart).map(|at| Slip::Missing(at, ",")));
            }
            _ if matches!(self.word(1), "." | ",") => guesses.extend([Slip::Stray(1), Slip::Mistyped(1, ".")]),
            _ => {}
        }
        guesses
    }

    fn add_guesses_at_stop(&self, guesses: &mut Vec<Slip>) {
        let stop = self.stop;
        if stop > 0 && (!self.gap(stop).is_empty() || self.word(stop).starts_with(['%', '[', '{', '('])) {
            guesses.extend([Slip::Missing(stop, ","), Slip::Missing(stop, ";"), Slip::Missing(stop, ":")]);
        }
        if matches!(self.token(stop), Token::Comma | Token::Semicolon | Token::Colon | Token::Unknown) {
            guesses.extend([Slip::Stray(stop), Slip::Mistyped(stop, ";"), Slip::Mistyped(stop, ",")]);
        }
        if stop > 0 && self.token(stop - 1) == Token::Comma {
            guesses.push(Slip::Stray(stop - 1));
        }
    }

    fn bracket_guesses(&self, (surplus, partner): (&str, &'static str)) -> Vec<Slip> {
        let all = 0..self.tokens.len();
        let is_doubled = |at: &usize| self.word(*at) == surplus && self.word(at + 1) == surplus;
        let mut guesses: Vec<_> = all.clone().filter(is_doubled).map(|at| Slip::Stray(at + 1)).collect();
        let is_bracket = BRACKETS.iter().any(|(open, close)| [*open, *close].contains(&self.word(self.stop)));
        if is_bracket {
            guesses.push(Slip::Mistyped(self.stop, partner));
        }
        let places = (0..=self.stop).rev().chain(self.stop + 1..all.end);
        guesses.extend(places.map(|at| Slip::Missing(at, partner)));
        guesses.extend(all.filter(|at| self.word(*at) == surplus).map(Slip::Stray));
        guesses
    }

    /// Where the slip is, and what belongs there.
    fn change(&self, slip: Slip) -> (Span, &'static str) {
        match slip {
            Slip::Missing(at, mark) => {
                let leads = mark == "." || (matches!(mark, "(" | "[" | "{") && !self.begins_line(at));
                let offset = if leads { self.gap(at).end } else { self.gap(at).start };
                (Span::new(offset, offset), mark)
            }
            Slip::Stray(at) => (self.tokens[at].1, ""),
            Slip::Mistyped(at, mark) => (self.tokens[at].1, mark),
            Slip::Colons(at) => {
                let count = self.tokens[at..].iter().take_while(|(token, _)| *token == Token::Colon).count();
                (Span::new(self.gap(at).start, self.gap(at + count).end), "::")
            }
        }
    }

    fn without(&self, slip: Slip) -> String {
        let (span, mark) = self.change(slip);
        let before = &self.text[self.span.start as usize..span.start as usize];
        [before, mark, &self.text[span.end as usize..self.span.end as usize]].concat()
    }

    fn describe(&self, slip: Slip) -> Diagnostic {
        let (span, mark) = self.change(slip);
        let fault = |message| Diagnostic::new(self.code, span, message);
        match slip {
            Slip::Missing(at, ".") => fault(format!("missing `.` before {}", quoted(self.word(at))))
                .at(self.tokens[at].1)
                .with_help(format!("write {}", quoted(&format!(".{}", self.word(at))))),
            Slip::Missing(at, ":") => {
                fault(format!("missing `:` after the label {}", quoted(self.word(at - 1)))).label("add `:` here")
            }
            Slip::Missing(..) => fault(format!("missing `{mark}`")).label(format!("add `{mark}` here")),
            Slip::Stray(at) => fault(format!("unexpected {}", quoted(self.word(at)))).with_help("remove it"),
            Slip::Colons(_) => fault("the parts of a modifier are joined by `::`, without spaces".into()),
            Slip::Mistyped(at, _) => fault(format!("expected `{mark}`, found {}", quoted(self.word(at)))),
        }
    }
}
