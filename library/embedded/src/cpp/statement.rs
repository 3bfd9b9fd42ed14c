//! Parses one `asm` statement from expanded tokens, into its qualifiers, template, operands and clobbers.

use std::ops::Range;

use super::expand::{Expansion, TooLarge};
use super::lexer::{Kind, Token};
use super::literal::signed_integer;
use super::{Operand, Parts, Text, Unresolved};

pub(super) fn is_keyword(token: &Token<'_>) -> bool {
    token.kind == Kind::Name && matches!(&*token.text, "asm" | "__asm" | "__asm__")
}

/// A statement, before it is known where it is compiled.
#[derive(PartialEq)]
pub(super) struct Found {
    pub span: Range<usize>,
    pub parts: Result<Parts, Unresolved>,
}

/// Reads what follows the keyword. `None` if that is not a statement of this kind, as in Microsoft's `__asm { .. }`.
pub(super) fn read(keyword: &Token<'_>, expansion: &mut Expansion<'_, '_>) -> Result<Option<Found>, TooLarge> {
    let mut qualifiers = Vec::new();
    loop {
        match expansion.next()? {
            Some(token) if token.is("(") => break,
            Some(token) if matches!(token.kind, Kind::Name | Kind::Unknown) => qualifiers.push(token),
            _ => return Ok(None),
        }
    }
    let mut inside = Vec::new();
    let mut depth = 0_usize;
    while let Some(token) = expansion.next()? {
        if depth == 0 && token.is(";") {
            break;
        }
        if depth == 0 && token.is(")") {
            let (start, end) = (keyword.span.start, token.span.end);
            let is_in_one_place =
                start < end && expansion.source.definition_at(start) == expansion.source.definition_at(end - 1);
            let span = if is_in_one_place { start..end } else { keyword.span.clone() };
            return Ok(Some(Found { span, parts: parts(&qualifiers, &inside, &token) }));
        }
        depth = token.open_after(depth);
        inside.push(token);
    }
    let unclosed = Unresolved { span: keyword.span.clone(), reason: "its `(` is not closed" };
    Ok(Some(Found { span: keyword.span.clone(), parts: Err(unclosed) }))
}

fn parts(qualifiers: &[Token<'_>], inside: &[Token<'_>], close: &Token<'_>) -> Result<Parts, Unresolved> {
    let mut parts = Parts::default();
    for qualifier in qualifiers {
        match qualifier.text.trim_matches('_') {
            "volatile" => parts.is_volatile = true,
            "inline" | "const" => {}
            "goto" => return Err(Unresolved { span: qualifier.span.clone(), reason: "device code has no `asm goto`" }),
            _ => return Err(unexpected(qualifier)),
        }
    }
    let mut cursor = Cursor { rest: inside, close };
    parts.template = cursor.string()?;
    parts.outputs = cursor.list(Cursor::operand)?;
    parts.inputs = cursor.list(Cursor::operand)?;
    parts.clobbers = cursor.list(|cursor| Ok(cursor.string()?.value))?;
    cursor.rest.first().map_or(Ok(parts), |token| Err(unexpected(token)))
}

fn unexpected(token: &Token<'_>) -> Unresolved {
    let reason = match token.kind {
        Kind::Name => "it needs a macro that this file does not define",
        Kind::Unknown if !token.text.contains('"') => "it needs the arguments of a macro that this file does not use",
        _ => "it does not fit the grammar of `asm`",
    };
    Unresolved { span: token.span.clone(), reason }
}

struct Cursor<'t, 'a> {
    rest: &'t [Token<'a>],
    close: &'t Token<'a>,
}

impl<'t, 'a> Cursor<'t, 'a> {
    fn peek(&self) -> &'t Token<'a> {
        self.rest.first().unwrap_or(self.close)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.peek().is(text) && self.rest.split_off_first().is_some()
    }

    fn string(&mut self) -> Result<Text, Unresolved> {
        let mut text = Text::default();
        let (strings, rest) = self.rest.split_at(self.rest.iter().take_while(|token| token.is_string()).count());
        if strings.is_empty() {
            return Err(unexpected(self.peek()));
        }
        strings.iter().for_each(|token| text.append(token));
        self.rest = rest;
        Ok(text)
    }

    /// Parses the list after a `:`, if one is next. nvcc does not insist on the commas.
    fn list<T>(&mut self, member: fn(&mut Self) -> Result<T, Unresolved>) -> Result<Vec<T>, Unresolved> {
        let mut members = Vec::new();
        if self.eat(":") {
            while !self.rest.is_empty() && !self.peek().is(":") {
                members.push(member(self)?);
                self.eat(",");
            }
        }
        Ok(members)
    }

    fn operand(&mut self) -> Result<Operand, Unresolved> {
        let mut name = None;
        if let [open, word, close, rest @ ..] = self.rest
            && open.is("[")
            && close.is("]")
        {
            name = Some(word.text.to_string());
            self.rest = rest;
        }
        let span = self.peek().span.clone();
        let constraint = self.string()?.value;
        if !self.eat("(") {
            return Err(unexpected(self.peek()));
        }
        let mut depth = 1_usize;
        let inside = self.rest.iter().take_while(|token| {
            depth = token.open_after(depth);
            depth > 0
        });
        let (expression, rest) = self.rest.split_at(inside.count());
        self.rest = rest;
        self.eat(")");
        Ok(Operand { name, constraint, span, value: signed_integer(expression) })
    }
}
