//! Finds the `asm!` and `global_asm!` statements of a Rust file, with the lexer of `proc-macro2`.
//!
//! Each is given as rustc hands it to LLVM: `{}` becomes `$0`, and `out(reg32)` the constraint `=&r`. The numbers of
//! the operands are Rust's. No macro is expanded but `concat!` and `stringify!`.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::asm::{Escapes, Operand, Parts, Side, Statement, Targets, Text, Unresolved};

/// How deep `concat!` may stand in `concat!`.
const MAX_DEPTH: usize = 32;

/// The statements of a file, in order. Any text is accepted.
pub fn read(text: &str) -> Vec<Statement> {
    if !text.contains("asm") {
        return Vec::new();
    }
    let Ok(tokens) = text.parse::<TokenStream>() else {
        let unread = |(at, name): (usize, &str)| Statement::unresolved(at..at + name.len(), "the file is not Rust");
        return text.match_indices("asm!").map(unread).collect();
    };
    // The groups are entered in the order of the file, since finding a token's offset counts on from the previous one.
    let mut statements = Vec::new();
    let mut open = vec![Level::new(tokens, Targets::ALL)];
    while let Some(level) = open.last_mut() {
        let Some(token) = level.tokens.get(level.next) else {
            open.pop();
            continue;
        };
        if let Some((name, arguments)) = macro_call(&level.tokens[level.next..])
            && matches!(&*name, "asm" | "global_asm")
        {
            statements.push(statement(place(token).start..arguments.span().byte_range().end, arguments, level.targets));
        }
        let inner = level.advance();
        open.extend(inner);
    }
    statements
}

/// The tokens of the file, or of a group in it.
struct Level {
    tokens: Vec<TokenTree>,
    next: usize,
    /// The targets that the whole group is compiled for.
    around: Targets,
    /// The targets of the next token. An attribute that asks for a target holds to the end of its item or statement.
    targets: Targets,
}

impl Level {
    fn new(stream: TokenStream, around: Targets) -> Self {
        Self { tokens: stream.into_iter().collect(), next: 0, around, targets: around }
    }

    /// Passes the next token. If that is a group, returns its level.
    fn advance(&mut self) -> Option<Self> {
        let (earlier, token) = (&self.tokens[..self.next], &self.tokens[self.next]);
        self.next += 1;
        let TokenTree::Group(group) = token else {
            self.targets = if is_punctuation(token, ';') { self.around } else { self.targets };
            return None;
        };
        let is_attribute =
            group.delimiter() == Delimiter::Bracket && earlier.last().is_some_and(|it| is_punctuation(it, '#'));
        let inner = Self::new(group.stream(), self.targets);
        if group.delimiter() == Delimiter::Brace {
            self.targets = self.around;
        } else if is_attribute && names_target_feature(group) {
            self.targets = Targets::NONE;
        }
        Some(inner)
    }
}

fn place(token: &TokenTree) -> Range<usize> {
    token.span().byte_range()
}

fn place_of_all(tokens: &[TokenTree]) -> Range<usize> {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| place(first).start..place(last).end)
}

fn is_punctuation(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == character)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

fn names_target_feature(attribute: &Group) -> bool {
    let mut waiting: Vec<_> = attribute.stream().into_iter().collect();
    while let Some(token) = waiting.pop() {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => waiting.extend(group.stream()),
            _ if is_word(&token, "target_feature") => return true,
            _ => {}
        }
    }
    false
}

/// The name and the arguments of a `name!(..)` at the start of `tokens`.
fn macro_call(tokens: &[TokenTree]) -> Option<(String, &Group)> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments), ..] if is_punctuation(bang, '!') => {
            Some((name.to_string(), arguments))
        }
        _ => None,
    }
}

/// What stands between the commas of a group.
fn split(group: &Group) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = group.stream().into_iter().collect();
    tokens.split(|token| is_punctuation(token, ',')).filter(|it| !it.is_empty()).map(<[_]>::to_vec).collect()
}

fn statement(span: Range<usize>, arguments: &Group, targets: Targets) -> Statement {
    let parts = Parts { is_volatile: true, clobbers: vec![("memory".into(), span.clone())], ..Parts::default() };
    let mut reader = Reader { parts, side: Side::Unknown };
    let result = reader.read(&split(arguments), span.clone());
    Statement::new(span, reader.side, targets, result.map(|()| reader.parts))
}

/// Collects the parts of one statement from its arguments.
struct Reader {
    parts: Parts,
    side: Side,
}

impl Reader {
    fn read(&mut self, arguments: &[Vec<TokenTree>], span: Range<usize>) -> Result<(), Unresolved> {
        let (mut format, mut is_past_template) = (Text::default(), false);
        for argument in arguments {
            if self.operand_or_option(argument)? {
                is_past_template = true;
            } else if argument.iter().any(|token| is_punctuation(token, '#') || is_punctuation(token, '*')) {
                return Err(Unresolved { span: place_of_all(argument), reason: "its arguments depend on a macro" });
            } else if !is_past_template {
                if let Some(last) = format.origins.last() {
                    format.push("\n", last.clone());
                }
                push_string(&mut format, argument, 0);
            }
            // Anything else is the rest of an operand's expression, after a comma as in `f::<A, B>()`.
        }
        let template = self.template(&format);
        self.parts.template = template.ok_or(Unresolved { span, reason: "its `{}` do not fit its operands" })?;
        Ok(())
    }

    /// Reads an argument that is not part of the template. Returns `false` for any other.
    fn operand_or_option(&mut self, argument: &[TokenTree]) -> Result<bool, Unresolved> {
        let (name, argument) = match argument {
            [TokenTree::Ident(name), equals, rest @ ..] if is_punctuation(equals, '=') => {
                (Some(name.to_string()), rest)
            }
            _ => (None, argument),
        };
        let [word @ TokenTree::Ident(_), rest @ ..] = argument else { return Ok(false) };
        let mut operand = Operand { name, span: place(word), ..Operand::default() };
        match (&*word.to_string(), rest) {
            ("options", [TokenTree::Group(options)]) => {
                let has = |option| options.stream().into_iter().any(|token| is_word(&token, option));
                self.parts.is_volatile &= !has("pure");
                self.parts.clobbers.retain(|_| !has("nomem"));
                if has("raw") {
                    return Err(Unresolved { span: place(word), reason: "it has the option `raw`" });
                }
                return Ok(true);
            }
            ("clobber_abi", _) => return Ok(true),
            ("const", _) => {
                operand.constraint = "n".into();
                operand.value = if let [TokenTree::Literal(it)] = rest { it.to_string().parse().ok() } else { None };
            }
            ("sym" | "label", _) => operand.constraint = "C".into(),
            (direction, [TokenTree::Group(class), expression @ ..]) => {
                let Some(modifiers) = modifiers(direction) else { return Ok(false) };
                operand.span = place_of_all(&argument[..2]);
                operand.constraint = format!("{modifiers}{}", self.letter(class)?);
                operand.is_discarded = expression.last().is_some_and(|last| is_word(last, "_"));
            }
            _ => return Ok(false),
        }
        self.parts.operands.push(operand);
        Ok(true)
    }

    /// The constraint letter of a register class. The class also tells which processor the statement is for.
    fn letter(&mut self, class: &Group) -> Result<char, Unresolved> {
        let unresolved = Unresolved { span: class.span().byte_range(), reason: "a register class depends on a macro" };
        let tokens: Vec<_> = class.stream().into_iter().collect();
        let [name @ (TokenTree::Ident(_) | TokenTree::Literal(_))] = &tokens[..] else { return Err(unresolved) };
        let letter = [("reg16", 'h'), ("reg32", 'r'), ("reg64", 'l')].into_iter().find(|(it, _)| is_word(name, it));
        self.side = if letter.is_some() { Side::Device } else { Side::Foreign };
        letter.map(|(_, letter)| letter).ok_or(unresolved)
    }

    /// Rewrites a format string in LLVM's spelling. `None` if it has a stray brace, or a name that no operand has.
    fn template(&self, format: &Text) -> Option<Text> {
        let named = self.parts.operands.iter().enumerate().filter_map(|(index, it)| Some((it.name.as_deref()?, index)));
        let named: foldhash::HashMap<_, _> = named.collect();
        let mut template = Text::default();
        let mut implicit = 0..;
        for part in format.format_parts()? {
            let mut at = part.literal.start;
            for piece in format.value[part.literal].split_inclusive('$') {
                template.push_part(format, at..at + piece.len());
                at += piece.len();
                if piece.ends_with('$') {
                    template.push_part(format, at - 1..at);
                }
            }
            let Some(field) = part.field else { continue };
            let index = match format.value[field.start + 1..field.end - 1].split(':').next()?.trim() {
                "" => implicit.next()?,
                name => name.parse().ok().or_else(|| named.get(name).copied())?,
            };
            template.push(&format!("${{{index}}}"), format.place(field));
        }
        Some(template)
    }
}

/// What stands before the letter in the constraint of an operand.
fn modifiers(direction: &str) -> Option<&'static str> {
    Some(match direction {
        "in" => "",
        "out" => "=&",
        "lateout" => "=",
        "inout" => "+&",
        "inlateout" => "+",
        _ => return None,
    })
}

/// Appends the value of an expression that gives a string at compile time.
fn push_string(text: &mut Text, expression: &[TokenTree], depth: usize) {
    let span = place_of_all(expression);
    let call = macro_call(&expression[expression.len().saturating_sub(3)..]).filter(|_| depth < MAX_DEPTH);
    match (expression, call) {
        ([TokenTree::Literal(literal)], _) => {
            let spelling = literal.to_string();
            let escapes = if spelling.starts_with('r') { Escapes::None } else { Escapes::Rust };
            let quotes = spelling.find(['"', '\'']).zip(spelling.rfind(['"', '\'']));
            let content = quotes.map_or(0..spelling.len(), |(open, close)| open + 1..close);
            text.push_literal(&spelling[content.clone()], span.start + content.start, escapes);
        }
        (_, Some((name, arguments))) if name == "concat" => {
            split(arguments).iter().for_each(|argument| push_string(text, argument, depth + 1));
        }
        (_, Some((name, arguments))) if name == "stringify" && arguments.stream().into_iter().count() == 1 => {
            match arguments.stream().into_iter().next() {
                Some(TokenTree::Group(_)) | None => text.push_unknown(needs_macro(span)),
                Some(word) => text.push(&word.to_string(), place(&word)),
            }
        }
        _ => text.push_unknown(needs_macro(span)),
    }
}

fn needs_macro(span: Range<usize>) -> Unresolved {
    Unresolved { span, reason: "its text depends on a macro" }
}
