//! Error recovery: records a syntax error under its likeliest cause, and turns the invalid statement or item into an
//! `Invalid` node.
//!
//! `skip.rs` finds where the node ends. `bad_name.rs` and `typo.rs` look for a better cause than the parser's own
//! error.

use super::PtxTokenStream;
use super::declaration::starts_declaration;
use super::typo::TrialParse;
use crate::ast::{Identity, Invalid};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned, Token};

pub(super) const MODULE_DIRECTIVES: &[&str] = &[
    ".version",
    ".target",
    ".address_size",
    ".entry",
    ".func",
    ".visible",
    ".extern",
    ".weak",
    ".common",
    ".global",
    ".const",
    ".shared",
    ".alias",
    ".pragma",
    ".file",
    ".section",
    ".nv_intermediate_source_section",
    ".metadata_section",
];
pub(super) const BODY_DIRECTIVES: &[&str] =
    &[".reg", ".local", ".param", ".shared", ".const", ".global", ".loc", ".loc_intermediate", ".pragma"];
pub(super) const FUNCTION_DIRECTIVES: &[&str] = &[
    ".maxnreg",
    ".maxntid",
    ".reqntid",
    ".minnctapersm",
    ".maxnctapersm",
    ".reqnctapercluster",
    ".maxclusterrank",
    ".explicitcluster",
    ".blocksareclusters",
    ".noreturn",
];
/// The keywords of C that a programmer may try as PTX statements.
pub(super) const C_KEYWORDS: &[&str] = &["if", "else", "for", "while", "do", "switch"];

pub(super) fn starts_item(word: &str) -> bool {
    MODULE_DIRECTIVES.contains(&word) || starts_declaration(word) || word == "@@DWARF"
}

pub(super) fn starts_statement(word: &str) -> bool {
    BODY_DIRECTIVES.contains(&word)
}

impl PtxTokenStream<'_> {
    /// Records `error`, and consumes the statement that begins at `start`: at least one token.
    #[cold]
    pub(super) fn recover_statement<I: InstructionSet>(&mut self, start: u32, error: Diagnostic) -> Invalid {
        self.seek(start);
        self.skip_statement(error.span().start);
        self.record(start, error, Some(|stream| stream.statement::<I>().is_ok()))
    }

    /// Records `error`, and consumes the item that begins at `start`.
    #[cold]
    pub(super) fn recover_item<I: InstructionSet>(&mut self, start: u32, error: Diagnostic) -> Invalid {
        let error_at = error.span().start;
        let stopped_at = self.previous_end;
        if error.code() != Code::Limit && self.is_body_brace(start, error_at) {
            // The body is unclosed. Its statements were already parsed, and their errors recorded, up to the next
            // function or the end.
            self.seek(self.text[..stopped_at as usize].trim_end().len() as u32);
            return self.record(start, error, None);
        }
        let trial: TrialParse = |stream| stream.item::<I>().is_ok();
        if self.begins_header(start) && !self.begins_function(start) {
            let lacks_brace = self.at_statement() || starts_statement(self.word());
            if self.skip_loose_statements() {
                let error = if lacks_brace { missing_body_brace(stopped_at) } else { error };
                return self.record(start, error, None);
            }
        }
        self.seek(start);
        if self.at_statement() {
            let starts_line = self.text[..start as usize].trim_end_matches([' ', '\t']).ends_with('\n');
            let is_instruction = starts_line && matches!(self.token, Token::Mnemonic | Token::At);
            let error = if self.skip_loose_statements() {
                self.outside_function(error)
            } else if is_instruction {
                outside_any_body(&error).with_help("put it in the body of a kernel or function: `.entry k() { ... }`")
            } else {
                error
            };
            return self.record(start, error, None);
        }
        self.skip_item(error_at);
        self.record(start, error, Some(trial))
    }

    /// Whether the error is at a `{` of the function at `start`, and the parser got beyond that brace.
    fn is_body_brace(&self, start: u32, error_at: u32) -> bool {
        self.text[error_at as usize..].starts_with('{') && self.previous_end > error_at && self.begins_function(start)
    }

    /// Whether the next token begins a statement, and not an item or an item that lacks its dot.
    fn at_statement(&self) -> bool {
        match self.token {
            Token::Mnemonic | Token::At | Token::OpenBrace => true,
            Token::Name => !starts_item(&format!(".{}", self.word())),
            _ => matches!(self.word(), ".loc" | ".loc_intermediate"),
        }
    }

    /// Records `error`, and returns the text consumed since `start` as an invalid node. With a `trial`, a typo may be
    /// reported instead.
    fn record(&mut self, start: u32, error: Diagnostic, trial: Option<TrialParse>) -> Invalid {
        let span = self.since(start);
        if !self.needs_messages() {
            self.errors.push(error);
        } else if !self.follows_from_bad_name(span, &error) {
            let cause = self.bad_name(span, &error).or_else(|| self.typo(span, &error, trial?));
            self.errors.push(cause.unwrap_or_else(|| within(span, error)));
        }
        Invalid { text: self.text[span.range()].into(), span, id: Identity::new() }
    }

    /// The error for statements that go on after their function has ended.
    fn outside_function(&self, error: Diagnostic) -> Diagnostic {
        let before = &self.text[..error.span().start as usize];
        let error = outside_any_body(&error).with_help("before it, a `{` is missing or a `}` is one too many");
        match self.needs_messages().then(|| before.rfind('}')).flatten() {
            Some(at) if !before[at..].contains(".func") => {
                error.related_to(Span::new(at as u32, at as u32 + 1), "the function ends here")
            }
            _ => error,
        }
    }

    /// The error for a token that cannot begin anything `here`. The `known` directives serve as spelling suggestions.
    #[cold]
    pub(super) fn misplaced(&self, wanted: &str, here: &str, known: &[&str]) -> Box<Diagnostic> {
        if self.token != Token::DotWord {
            return self.expected(wanted);
        }
        let word = self.word();
        let error = |message| Diagnostic::new(Code::Syntax, self.span, message);
        Box::new(match word {
            ".callprototype" | ".calltargets" | ".branchtargets" => {
                error(format!("`{word}` stands in a function's body, after a label that names it"))
            }
            _ if starts_item(word) || starts_statement(word) => error(format!("`{word}` cannot stand {here}")),
            _ if FUNCTION_DIRECTIVES.contains(&word) => error(format!("`{word}` cannot stand {here}"))
                .with_help("put it between a function's parameters and its `{`"),
            _ if !self.needs_messages() => error(String::new()),
            _ => error(format!("{} is not a directive that can stand {here}", quoted(word)))
                .suggest(word, known.iter().copied()),
        })
    }
}

fn outside_any_body(error: &Diagnostic) -> Diagnostic {
    Diagnostic::new(error.code(), error.span(), "this statement is outside any function")
}

fn missing_body_brace(at: u32) -> Diagnostic {
    Diagnostic::new(Code::Syntax, Span::new(at, at), "missing `{` before the function's body").label("add `{` here")
}

/// Moves an error that lies beyond `statement` to the statement's end, where the missing part belongs.
fn within(statement: Span, error: Diagnostic) -> Diagnostic {
    if error.span().start <= statement.end {
        return error;
    }
    error.at(Span::new(statement.end, statement.end)).label("the statement breaks off here")
}
