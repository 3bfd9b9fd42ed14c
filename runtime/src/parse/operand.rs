//! Parses names, operands and addresses. An instruction's operands are parsed without regard to its form, into a list
//! of `Argument`s that `matcher/` then binds.

use super::bad_name::{RENAME, starts_with_digit};
use super::recover::starts_statement;
use super::{Parsed, PtxTokenStream};
use crate::ast::{
    Address, Component, Element, Expr, Literal, Name, Offset, Operand, Quoted, SpecialRegister, is_reserved,
};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::{Argument, Content, Place};
use crate::text::{NOT_UTF8, Span, Token};

impl<'a> PtxTokenStream<'a> {
    #[inline]
    pub(super) fn at_name(&self) -> bool {
        matches!(self.token, Token::Name | Token::Mnemonic) && self.word() != "WARP_SZ"
    }

    /// Consumes the next token up to its first dot. The lexer takes `v.x` for one mnemonic, of which this consumes only
    /// `v`.
    #[inline]
    pub(super) fn bare_word(&mut self) -> &'a str {
        let word = self.word();
        if self.token != Token::Mnemonic {
            self.bump();
            return word;
        }
        let length = word.find('.').unwrap_or(word.len());
        self.seek(self.span.start + length as u32);
        &word[..length]
    }

    #[inline]
    pub(super) fn name(&mut self) -> Parsed<Name> {
        if !matches!(self.token, Token::Name | Token::Mnemonic) {
            return Err(self.expected_name());
        }
        let span = self.span;
        let word = self.bare_word();
        if is_reserved(word) {
            return Err(reserved(word, span));
        }
        let start = span.start as usize;
        Ok(Name(self.names.get(self.text, start..start + word.len())))
    }

    #[cold]
    fn expected_name(&self) -> Box<Diagnostic> {
        let error = self.expected("a name");
        match self.word() {
            ".align" | ".v2" | ".v4" | ".v8" => {
                error.with_help(format!("`{}` stands before the type", self.word())).into()
            }
            // A plain number is more likely in the wrong place than meant as a name.
            word if self.token == Token::Number && !word.contains('.') && Literal::read(word, false).is_err() => {
                starts_with_digit(word, self.span).into()
            }
            _ => error,
        }
    }

    /// Parses a name that is being declared, and notes whether it shadows a special register.
    #[inline]
    pub(super) fn new_name(&mut self) -> Parsed<Name> {
        self.may_shadow_specials |= SpecialRegister::named(self.word()).is_some();
        self.name()
    }

    pub(super) fn string(&mut self) -> Parsed<Quoted> {
        let word = self.word();
        let span = self.expect(Token::String, "a string")?;
        if word.contains(NOT_UTF8) {
            let message = "this string has a byte that is neither ASCII nor UTF-8";
            return Err(Diagnostic::new(Code::Syntax, span, message).into());
        }
        Ok(Quoted(word[1..word.len() - 1].into()))
    }

    #[inline]
    pub(super) fn operand(&mut self) -> Parsed<Operand> {
        match self.token {
            Token::OpenBrace => self.vector(),
            _ => self.scalar(),
        }
    }

    fn vector(&mut self) -> Parsed<Operand> {
        self.bump();
        let mut elements = Vec::with_capacity(4);
        loop {
            elements.push(self.member("a vector's element")?);
            if !self.eat(Token::Comma) {
                self.expect(Token::CloseBrace, "`,` or `}`")?;
                return Ok(Operand::Vector(elements.into()));
            }
        }
    }

    /// Parses a member of a vector or a list, which can have no offset or index.
    fn member(&mut self, what: &str) -> Parsed<Operand> {
        let start = self.span.start;
        match self.scalar()? {
            Operand::Offset(_) | Operand::Element(_) => {
                Err(Diagnostic::new(Code::Syntax, self.since(start), format!("{what} takes no offset or index")).into())
            }
            operand => Ok(operand),
        }
    }

    #[inline]
    fn scalar(&mut self) -> Parsed<Operand> {
        if self.at_name() {
            let name = self.name()?;
            return match self.token {
                Token::Comma | Token::Semicolon => Ok(name.into()),
                _ => self.suffixed(name),
            };
        }
        match self.token {
            Token::Underscore => {
                self.bump();
                Ok(Operand::Sink)
            }
            Token::Bang => {
                let start = self.bump().start;
                if self.at_name() {
                    return self.name().map(Operand::Not);
                }
                self.seek(start);
                self.expr().map(Operand::Immediate)
            }
            Token::Number | Token::Name | Token::OpenParen | Token::Minus | Token::Plus | Token::Tilde => {
                self.expr().map(Operand::Immediate)
            }
            _ => Err(self.expected("an operand")),
        }
    }

    /// Parses what may follow `name` in an operand: an index, an offset or a component.
    fn suffixed(&mut self, name: Name) -> Parsed<Operand> {
        if self.token == Token::OpenBracket {
            return self.element(name).map(Operand::Element);
        }
        if let Some(offset) = self.offset()? {
            return Ok(Operand::Offset(Box::new(Offset { base: name, offset })));
        }
        let Some(component) = self.eat_with(Component::from_word) else { return Ok(name.into()) };
        if let Some(mut special) = SpecialRegister::named(&name)
            && let Some(axis) = special.axis_mut()
        {
            *axis = Some(component);
            return Ok(Operand::Special(special));
        }
        Ok(Operand::Component(name, component))
    }

    /// Parses the optional `+constant` after a name.
    #[inline]
    pub(super) fn offset(&mut self) -> Parsed<Option<Expr>> {
        match self.token {
            Token::Plus => {
                self.bump();
                self.expr().map(Some)
            }
            Token::Minus => {
                let error = Diagnostic::new(Code::Syntax, self.span, "nothing can be subtracted from a name");
                Err(error.with_help("add a negative number: `name+-4`").into())
            }
            _ => Ok(None),
        }
    }

    fn element(&mut self, array: Name) -> Parsed<Box<Element>> {
        self.expect(Token::OpenBracket, "`[`")?;
        let index = self.bracketed()?;
        self.expect(Token::CloseBracket, "`]`")?;
        Ok(Box::new(Element { array, index: index_of(index) }))
    }

    /// Parses an address after its `[`, and stops before the `]`.
    #[inline]
    fn bracketed(&mut self) -> Parsed<Address> {
        if !self.at_name() {
            return self.expr().map(Address::Absolute);
        }
        Ok(Address::Based { base: self.name()?, offset: self.offset()? })
    }

    pub(super) fn address(&mut self) -> Parsed<Address> {
        if self.at_name() {
            let array = self.name()?;
            return self.element(array).map(Address::Element);
        }
        self.expect(Token::OpenBracket, "an address")?;
        let address = self.bracketed()?;
        self.expect(Token::CloseBracket, "`]`")?;
        Ok(address)
    }

    pub(super) fn special_register(&mut self) -> Parsed<SpecialRegister> {
        let error = self.expected("a special register");
        if let Operand::Special(register) = self.operand()? { Ok(register) } else { Err(error) }
    }

    /// Parses all operands into `matcher.arguments`, and then the `;`. With `has_lists`, `(..)` is a call's list;
    /// otherwise it is a constant in parentheses.
    pub(crate) fn arguments(&mut self, has_lists: bool) -> Parsed<()> {
        self.matcher.arguments.clear();
        if self.eat(Token::Semicolon) {
            return Ok(());
        }
        let mut place = Place::Next;
        loop {
            self.argument(place, has_lists)?;
            place = match self.token {
                Token::Comma => Place::Next,
                Token::Pipe => Place::AfterPipe,
                _ => break,
            };
            self.bump();
        }
        self.expect(Token::Semicolon, "`,` or `;`")?;
        Ok(())
    }

    #[inline]
    fn argument(&mut self, place: Place, has_lists: bool) -> Parsed<()> {
        let start = self.span.start;
        let mut minus = false;
        let content = match self.token {
            Token::OpenBracket => {
                self.bump();
                let first = self.span.start;
                let address = self.bracketed()?;
                if self.token == Token::Comma {
                    return self.tuple(first, index_of(address));
                }
                self.expect(Token::CloseBracket, "`]`")?;
                Content::Address(address)
            }
            Token::OpenParen if has_lists => {
                self.bump();
                Content::List(self.list_until(Token::CloseParen, |stream| stream.member("an argument"))?)
            }
            Token::Minus => {
                self.bump();
                minus = self.at_name();
                Content::Value(if minus { self.scalar()? } else { Operand::Immediate(self.negative_constant(start)?) })
            }
            // A mnemonic on a new line is the next statement, not a register with a selector.
            Token::Mnemonic | Token::CloseBrace
                if self.matcher.arguments.is_empty() && self.next_statement_begins() =>
            {
                return Err(self.expected("`;`"));
            }
            _ => Content::Value(self.operand()?),
        };
        let selector = if self.token == Token::DotWord { self.selector()? } else { Span::default() };
        let span = self.since(start);
        self.matcher.arguments.push(Argument::new(content, place, span).with(minus, selector));
        Ok(())
    }

    fn next_statement_begins(&self) -> bool {
        let is_component = self.word().find('.').is_some_and(|dot| self.word().len() - dot <= ".b3210".len());
        let has_operands =
            || matches!(self.peek_second().0, Token::Name | Token::Mnemonic | Token::Number | Token::OpenBrace);
        self.token == Token::CloseBrace || (self.at_line_start() && (!is_component || has_operands()))
    }

    fn selector(&mut self) -> Parsed<Span> {
        // On a new line, a directive is likelier than a selector.
        if self.at_line_start() && starts_statement(self.word()) {
            return Err(self.expected("`,` or `;`"));
        }
        Ok(self.bump())
    }

    /// Parses a constant whose `-`, at `start`, is already consumed.
    fn negative_constant(&mut self, start: u32) -> Parsed<Expr> {
        if self.token == Token::Number {
            let literal = self.literal(true)?;
            return self.expr_after(literal);
        }
        self.seek(start);
        self.expr()
    }

    /// Parses the rest of a tuple such as `[texture, {x, y}]`. Each member becomes an argument of its own.
    fn tuple(&mut self, start: u32, first: Operand) -> Parsed<()> {
        let span = self.since(start);
        if let Operand::Offset(_) = first {
            return Err(Diagnostic::new(Code::Syntax, span, "the first member of a tuple takes no offset").into());
        }
        self.matcher.arguments.push(Argument::new(Content::Value(first), Place::TupleFirst, span));
        while self.eat(Token::Comma) {
            let start = self.span.start;
            let member = Content::Value(self.operand()?);
            let span = self.since(start);
            self.matcher.arguments.push(Argument::new(member, Place::TupleNext, span));
        }
        self.expect(Token::CloseBracket, "`,` or `]`")?;
        Ok(())
    }
}

/// Converts what was parsed in brackets to an operand, for an array's index or a tuple's first member.
fn index_of(address: Address) -> Operand {
    match address {
        Address::Based { base, offset: None } => base.into(),
        Address::Based { base, offset: Some(offset) } => Operand::Offset(Box::new(Offset { base, offset })),
        Address::Absolute(expr) => Operand::Immediate(expr),
        Address::Element(element) => Operand::Element(element),
    }
}

#[cold]
fn reserved(word: &str, span: Span) -> Box<Diagnostic> {
    let message = format!("{} is a reserved word, and cannot be a name", quoted(word));
    Diagnostic::new(Code::Syntax, span, message).with_help(RENAME).into()
}
