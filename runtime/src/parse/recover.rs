//! Finds the end of a faulty statement, so that parsing goes on after it.

use super::PtxTokenStream;
use super::declaration::starts_declaration;
use crate::ast::{FunctionKind, Invalid, Linkage};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::text::{Spanned, Token};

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
];
pub(super) const BODY_DIRECTIVES: &[&str] =
    &[".reg", ".local", ".param", ".shared", ".const", ".global", ".loc", ".pragma"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Module,
    Body,
}

pub(super) fn starts_item(word: &str) -> bool {
    MODULE_DIRECTIVES.contains(&word) || starts_declaration(word) || word == "@@DWARF"
}

pub(super) fn starts_statement(word: &str) -> bool {
    BODY_DIRECTIVES.contains(&word)
}

impl PtxTokenStream<'_> {
    /// Records `fault`, and consumes the statement that begins at `start`: at least one token.
    #[cold]
    pub(super) fn recover(&mut self, start: u32, fault: Diagnostic, context: Context) -> Invalid {
        let fault_at = fault.span().start;
        let is_limit = fault.code() == Code::Limit;
        let stopped_at = self.previous_end;
        self.faults.push(fault);
        let is_unclosed_body = context == Context::Module && !is_limit && self.is_body_brace(start, fault_at);
        if is_unclosed_body {
            // Its statements were read, and their faults recorded, up to the next function or the end.
            let read = self.text[..stopped_at as usize].trim_end();
            self.seek(read.len() as u32);
        } else {
            self.seek(start);
            match context {
                Context::Module => self.skip_item(fault_at),
                Context::Body => self.skip_statement(fault_at),
            }
        }
        let span = self.since(start);
        Invalid { text: self.text[span.range()].into(), span }
    }

    /// Whether the fault is at a `{` of the function at `start`, and that function was read beyond it.
    fn is_body_brace(&self, start: u32, fault_at: u32) -> bool {
        self.text[fault_at as usize..].starts_with('{') && self.previous_end > fault_at && self.begins_function(start)
    }

    /// Whether a kernel or a function with a body begins at `start`.
    pub(super) fn begins_function(&self, start: u32) -> bool {
        let mut ahead = PtxTokenStream::at(self.text, start);
        ahead.eat_with(Linkage::from_word);
        if ahead.eat_with(FunctionKind::from_word).is_none() {
            return false;
        }
        let ends_header = |stream: &PtxTokenStream<'_>| {
            matches!(stream.token, Token::OpenBrace | Token::CloseBrace | Token::Semicolon | Token::End)
                || matches!(stream.word(), ".entry" | ".func" | ".pragma")
        };
        while !ends_header(&ahead) {
            ahead.bump();
        }
        ahead.token == Token::OpenBrace || ahead.word() == ".pragma"
    }

    /// Up to the `;`, the block's `}`, or a line after the fault that begins another statement.
    fn skip_statement(&mut self, fault_at: u32) {
        let is_one_line = self.token == Token::Preprocessor || matches!(self.word(), ".loc" | ".file" | ".target");
        let mut braces = 0_usize;
        loop {
            let last = self.token;
            self.bump();
            match last {
                Token::Semicolon => return,
                Token::OpenBrace => braces += 1,
                Token::CloseBrace => braces = braces.saturating_sub(1),
                _ => {}
            }
            let continues =
                matches!(last, Token::Comma | Token::OpenBracket | Token::OpenParen | Token::At | Token::Bang);
            let begins = matches!(self.token, Token::Mnemonic | Token::At)
                || starts_statement(self.word())
                || self.is_bare_statement();
            let is_next =
                self.span.start >= fault_at && (is_one_line || (begins && !continues)) && self.at_line_start();
            if is_next || self.is_empty() || (self.token == Token::CloseBrace && braces == 0) {
                return;
            }
        }
    }

    /// Whether the next token is the name of a label, or the opcode in a statement like `ret;`.
    fn is_bare_statement(&self) -> bool {
        let rest = &self.text[self.span.end as usize..];
        self.token == Token::Name
            && (rest.starts_with(':') || (rest.starts_with(';') && !self.word().starts_with(['%', '$', '_'])))
    }

    /// Up to the `;` or the end of the braces, or a line after the fault that begins another item.
    fn skip_item(&mut self, fault_at: u32) {
        let is_function = self.begins_function(self.span.start);
        let mut braces = 0_usize;
        let mut parentheses = 0_usize;
        loop {
            let last = self.token;
            let span = self.bump();
            match last {
                Token::Semicolon if braces == 0 && !is_function => return,
                Token::OpenParen => parentheses += 1,
                Token::CloseParen => parentheses = parentheses.saturating_sub(1),
                Token::OpenBrace => {
                    if is_function && braces == 0 && span.start >= fault_at {
                        self.skipped_body = Some(span.start);
                    }
                    braces += 1;
                }
                Token::CloseBrace if braces <= 1 && self.token != Token::Comma => {
                    self.eat(Token::Semicolon);
                    return;
                }
                Token::CloseBrace => braces = braces.saturating_sub(1),
                _ => {}
            }
            let is_outside =
                (braces == 0 && parentheses == 0 && !is_function) || matches!(self.word(), ".visible" | ".entry");
            let is_next = is_outside && self.span.start >= fault_at && starts_item(self.word()) && self.at_line_start();
            if is_next || self.is_empty() {
                return;
            }
        }
    }

    /// The error for a token that begins nothing `here`.
    #[cold]
    pub(super) fn misplaced(&self, wanted: &str, here: &str, known: &[&str]) -> Box<Diagnostic> {
        if self.token != Token::DotWord {
            return self.expected(wanted);
        }
        let word = self.word();
        let fault = |message| Diagnostic::new(Code::Syntax, self.span, message);
        Box::new(match word {
            ".callprototype" | ".calltargets" | ".branchtargets" => {
                fault(format!("`{word}` stands in a function's body, after a label that names it"))
            }
            _ if starts_item(word) || starts_statement(word) => fault(format!("`{word}` cannot stand {here}")),
            _ if self.faults.is_full() => fault(String::new()),
            _ => fault(format!("{} is no directive that can stand {here}", quoted(word)))
                .suggest(word, known.iter().copied()),
        })
    }
}
