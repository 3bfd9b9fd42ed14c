//! Finds the end of an invalid statement or item, so that `recover.rs` can go on after it. The end depends only on the
//! text, and not on earlier errors.

use super::PtxTokenStream;
use super::declaration::starts_declaration;
use super::recover::{C_KEYWORDS, starts_item, starts_statement};
use crate::ast::{FunctionKind, Linkage};
use crate::text::{Token, next_token};

/// Whether `word` begins an item and hardly ever a statement, and so suggests that a body has ended.
pub(super) fn leaves_body(word: &str) -> bool {
    starts_item(word) && !starts_declaration(word) && word != ".pragma"
}

impl PtxTokenStream<'_> {
    /// Whether the header of a kernel or function begins at `start`.
    pub(super) fn begins_header(&self, start: u32) -> bool {
        self.after_function_kind(start).is_some()
    }

    fn after_function_kind(&self, start: u32) -> Option<Self> {
        let mut ahead = Self::at(self.text, start);
        ahead.eat_with(Linkage::from_word);
        ahead.eat_with(FunctionKind::from_word)?;
        Some(ahead)
    }

    /// Whether a kernel or a function with a body begins at `start`.
    pub(super) fn begins_function(&self, start: u32) -> bool {
        let Some(mut ahead) = self.after_function_kind(start) else { return false };
        let ends_header = |stream: &PtxTokenStream<'_>| {
            matches!(stream.token, Token::OpenBrace | Token::CloseBrace | Token::Semicolon | Token::End)
                || matches!(stream.word(), ".entry" | ".func" | ".pragma")
        };
        while !ends_header(&ahead) {
            ahead.bump();
        }
        ahead.token == Token::OpenBrace || ahead.word() == ".pragma"
    }

    /// Skips a statement: up to its `;`, its block's `}`, or a line after the error that begins another statement.
    pub(super) fn skip_statement(&mut self, error_at: u32) {
        if C_KEYWORDS.contains(&self.word()) {
            return self.skip_c_statement();
        }
        let is_one_line = self.token == Token::Preprocessor
            || matches!(self.word(), ".loc" | ".loc_intermediate" | ".file" | ".target");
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
                self.span.start >= error_at && (is_one_line || (begins && !continues)) && self.at_line_start();
            let is_at_block = match self.token {
                Token::OpenBrace => braces == 0 && !continues && last != Token::Equals && self.opens_block(),
                Token::CloseBrace => braces == 0 && !self.closes_operand(),
                _ => false,
            };
            if is_next || is_at_block || self.is_empty() {
                return;
            }
        }
    }

    /// Whether a statement follows the next token, a `{`, and not the first element of a vector.
    fn opens_block(&self) -> bool {
        let (first, span) = self.peek_second();
        let is_element =
            || matches!(next_token(self.text, span.end).0, Token::Comma | Token::CloseBrace | Token::DotWord);
        match first {
            Token::DotWord | Token::At => true,
            Token::Mnemonic => !is_element(),
            Token::Name => matches!(next_token(self.text, span.end).0, Token::Semicolon | Token::Colon),
            _ => false,
        }
    }

    /// Whether the statement goes on after the next token, a `}`.
    fn closes_operand(&self) -> bool {
        matches!(self.peek_second().0, Token::Comma | Token::Semicolon | Token::CloseBracket | Token::Pipe)
    }

    /// Skips an `if` or a loop written as in C, with its blocks and its `else`.
    fn skip_c_statement(&mut self) {
        let sequel = if self.word() == "do" { "while" } else { "else" };
        let mut braces = 0_usize;
        let mut is_in_parentheses = false;
        loop {
            let last = self.token;
            self.bump();
            match last {
                Token::OpenBrace => braces += 1,
                Token::CloseBrace => braces = braces.saturating_sub(1),
                Token::OpenParen | Token::CloseParen => is_in_parentheses = last == Token::OpenParen,
                _ => {}
            }
            is_in_parentheses &= !self.at_line_start();
            let has_ended = matches!(last, Token::Semicolon | Token::CloseBrace)
                && !(is_in_parentheses || self.token == Token::Comma || self.word() == sequel);
            let is_outside = braces == 0 && (has_ended || self.token == Token::CloseBrace);
            if is_outside || self.is_empty() || leaves_body(self.word()) {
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

    /// Skips an item: up to its `;`, its closing brace, or a line after the error that begins another item.
    pub(super) fn skip_item(&mut self, error_at: u32) {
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
                    if is_function && braces == 0 && span.start >= error_at {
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
            let is_outside = (braces == 0 && parentheses == 0 && !is_function && last != Token::Comma)
                || matches!(self.word(), ".visible" | ".entry");
            let is_next = is_outside && self.span.start >= error_at && starts_item(self.word()) && self.at_line_start();
            if is_next || self.is_empty() {
                return;
            }
        }
    }

    /// Skips statements that are outside any function: through the `}` that was meant to end their function, or else
    /// through the last statement before the next function.
    ///
    /// Returns whether there is such a `}`.
    pub(super) fn skip_loose_statements(&mut self) -> bool {
        let mut braces = 0_usize;
        let mut end = self.previous_end;
        let mut is_in_item = false;
        while !self.is_empty() && !leaves_body(self.word()) {
            let last = self.token;
            let is_last = last == Token::CloseBrace && braces == 0 && !self.closes_operand();
            is_in_item |= braces == 0 && starts_item(self.word()) && self.at_line_start();
            self.bump();
            match last {
                _ if is_last => return true,
                Token::OpenBrace => braces += 1,
                Token::CloseBrace => braces = braces.saturating_sub(1),
                _ => {}
            }
            if !is_in_item {
                end = self.previous_end;
            }
            is_in_item &= last != Token::Semicolon;
        }
        self.seek(end);
        false
    }
}
