//! Parses one `asm` statement from expanded tokens, into its qualifiers, template, operands and clobbers.

use std::ops::Range;

use super::build::Build;
use super::expand::{Expansion, TooLarge, split_off_group};
use super::lexer::{Kind, Token};
use super::literal::{push_string, signed_integer};
use super::macros::Origin;
use crate::asm::{Operand, Parts, Text, Unresolved};

/// A statement, before it is known where it is compiled.
pub(super) struct Found {
    pub span: Range<usize>,
    pub parts: Result<Parts, Unresolved>,
}

impl Found {
    pub fn is_fully_known(&self) -> bool {
        self.parts.as_ref().is_ok_and(Parts::is_fully_known)
    }

    /// Whether it has the form of `asm("name")`, which after a declarator gives the declared thing's symbol.
    pub fn may_be_symbol_name(&self) -> bool {
        let is_symbol = |text: &str| !text.contains(|it: char| it.is_whitespace() || it == ';');
        self.parts.as_ref().is_ok_and(|Parts { is_volatile, template, operands, clobbers, .. }| {
            !is_volatile && operands.is_empty() && clobbers.is_empty() && template.known().is_ok_and(is_symbol)
        })
    }
}

/// Reads what follows the keyword. `None` if that is not a statement of this kind, as in Microsoft's `__asm { .. }`.
pub(super) fn read<'a>(
    keyword: &Token<'_>,
    expansion: &mut Expansion<'a, Build<'_, 'a>>,
) -> Result<Option<Found>, TooLarge> {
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
            let build = &expansion.input;
            let is_in_one_place =
                start < end && build.source.definition_at(start) == build.source.definition_at(end - 1);
            let span = if is_in_one_place { start..end } else { keyword.span.clone() };
            let parts = parts(&qualifiers, &inside, &token).and_then(|parts| with_headers(parts, &inside, build));
            return Ok(Some(Found { span, parts }));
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
    parts.template = cursor.template();
    // An unknown macro may supply the lists too, unless a `:` follows it.
    let ends_with_piece = parts.template.unknown.last().is_some_and(|(at, _)| at + 1 == parts.template.value.len());
    if !cursor.peek().is(":") && (ends_with_piece || !cursor.rest.is_empty() || inside.is_empty()) {
        return Err(parts.template.known().err().unwrap_or_else(|| unexpected(cursor.peek())));
    }
    parts.operands = cursor.list(|cursor| cursor.operand(true))?;
    parts.operands.extend(cursor.list(|cursor| cursor.operand(false))?);
    parts.clobbers = cursor.list(Cursor::string)?;
    cursor.rest.first().map_or(Ok(parts), |token| Err(unexpected(token)))
}

/// Notes the macro of a header that supplies some of the text, or refuses the text if that macro may be another one.
fn with_headers(mut parts: Parts, inside: &[Token<'_>], build: &Build<'_, '_>) -> Result<Parts, Unresolved> {
    // Headers are read as in the plain build, so their text may not fit a statement of another build.
    if build.reach.plain == 0 {
        if let Some(token) = inside.iter().find(|token| token.is_string() && token.is_tentative) {
            let reason = "it needs a header's macro that may differ in the builds which compile it";
            return Err(Unresolved { span: token.span.clone(), reason });
        }
        if inside.iter().any(|token| token.is_tentative) {
            parts.operands.iter_mut().for_each(|operand| operand.value = None);
        }
    }
    parts.header_macro = inside.iter().filter(|token| token.is_string()).find_map(|token| {
        let definition = build.source.macros.all[token.outside_macro?];
        let Origin::Header { name: header, .. } = definition.origin else { return None };
        Some((definition.as_macro()?.name.text.to_string(), header.to_owned()))
    });
    Ok(parts)
}

fn unexpected(token: &Token<'_>) -> Unresolved {
    let reason = match token.kind {
        Kind::Name | Kind::Unknown if token.is_undefined => "it needs a macro that is not defined here",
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

    /// Parses adjacent strings, among which unknown macros may stand.
    fn template(&mut self) -> Text {
        let mut text = Text::default();
        while let Some((token, rest)) = self.rest.split_first() {
            match token.kind {
                _ if token.is_string() => push_string(&mut text, token),
                Kind::Name | Kind::Unknown => text.push_unknown(unexpected(token)),
                _ => break,
            }
            self.rest = rest;
            if !token.is_string() && self.peek().is("(") {
                split_off_group(&mut self.rest);
            }
        }
        text
    }

    /// Parses adjacent strings. Returns their value, and the place of the first.
    fn string(&mut self) -> Result<(String, Range<usize>), Unresolved> {
        let first = self.peek();
        let text = self.template();
        if !first.is_string() {
            return Err(unexpected(first));
        }
        Ok((text.known()?.to_owned(), first.span.clone()))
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

    fn operand(&mut self, is_output: bool) -> Result<Operand, Unresolved> {
        let mut name = None;
        if let [open, word, close, rest @ ..] = self.rest
            && open.is("[")
            && close.is("]")
        {
            name = Some(word.text.to_string());
            self.rest = rest;
        }
        let (constraint, span) = self.string()?;
        let value = match self.peek() {
            open if open.is("(") => signed_integer(split_off_group(&mut self.rest)),
            // A clobber in the wrong list is left to the check of constraints, which says what to change.
            _ if matches!(&*constraint, "memory" | "cc") => None,
            other => return Err(unexpected(other)),
        };
        Ok(Operand { name, constraint, span, is_output: Some(is_output), is_discarded: false, value })
    }
}
