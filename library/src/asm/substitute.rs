//! Turns a template into PTX as its compiler would, by replacing operands and escapes, and reports those that are
//! wrong.

use std::ops::Range;

use ptx_instr_runtime::__internal::{Token, quoted, tokens};

use super::constraint::Operand;
use super::host::{Statement, Unresolved};
use crate::Span;
use crate::ast::SpecialRegister;
use crate::diagnostic::{Code, Diagnostic};

/// An unknown constant is written as this plus its operand's number, so that a message which quotes the number can be
/// given the operand's name instead.
const PLACEHOLDER_BASE: usize = 1_987_000_000;

/// How a constant of unknown value is written.
#[derive(Clone, Copy)]
pub(super) enum Unknowns {
    AsNumbers,
    /// As an expression without a value, about which no rule says anything.
    AsValueless,
}

/// The PTX of a template, with the place in the template that each of its bytes comes from.
#[derive(Default)]
pub(super) struct Body {
    pub text: String,
    origins: Vec<Range<usize>>,
    /// The constant operands and the unknown pieces that stand for one, in order.
    pub constants: Vec<Constant>,
    /// Where the numbers of `%=` begin in `text`.
    pub unique_numbers: Vec<usize>,
    /// Errors, and `single-percent` warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether an error has left text that the compiler would not produce, so that checking it would only add noise.
    pub has_fatal_error: bool,
    pub unresolved: Option<Unresolved>,
}

/// An integer constant that has been put into the PTX.
pub(super) struct Constant {
    /// Where it stands in [`Body::text`].
    pub bytes: Range<usize>,
    pub source: ConstantSource,
    pub is_known: bool,
}

#[derive(Clone, Copy)]
pub(super) enum ConstantSource {
    /// The operand with this number.
    Operand(usize),
    /// The unknown piece with this index. It is taken for a constant, since it stands where an operand may.
    Piece(usize),
}

/// Values for the unknown constants that stand where the Syntax line lists some, by their index in [`Body::constants`].
pub(super) type Guesses = foldhash::HashMap<usize, i64>;

impl Body {
    pub fn new(statement: &Statement, operands: &[Operand], unknowns: Unknowns, guesses: &Guesses) -> Self {
        let code = tokens(&statement.text, 0..statement.text.len()).map(|(_, span)| span).collect();
        let mut writer = Writer { statement, operands, unknowns, guesses, code, at: 0, end: 0, body: Self::default() };
        let (sigil, length) = (statement.dialect.sigil(), statement.text.len());
        let pieces = statement.unknown_pieces.iter().map(|(offset, _)| *offset);
        for (index, end) in pieces.chain([length]).enumerate() {
            writer.end = end;
            while let Some(plain) = writer.rest().find(sigil) {
                writer.copy(plain);
                match sigil {
                    // The piece may go on with the operand's number.
                    _ if end < length && writer.rest()[1..].trim_start_matches(is_in_operand).is_empty() => break,
                    '$' => writer.dollar(),
                    _ if operands.is_empty() => writer.percent_without_operands(),
                    _ => writer.percent(),
                }
            }
            writer.copy(writer.rest().len());
            if end < length {
                writer.piece(index);
            }
        }
        writer.body
    }

    /// The bytes of the template that these bytes of the PTX come from.
    pub fn origin(&self, bytes: Range<usize>) -> Range<usize> {
        match self.origins.get(bytes) {
            Some([first, .., last] | [first @ last]) => first.start..last.end,
            _ => 0..0,
        }
    }

    pub fn last_token(&self) -> Option<(Token, Span)> {
        tokens(&self.text, 0..self.text.len()).last()
    }

    /// Replaces the placeholder number of an unknown constant in `text` by the operand's name.
    pub fn without_placeholder(text: &str, statement: &Statement, operand: usize) -> String {
        text.replace(&(PLACEHOLDER_BASE + operand).to_string(), &statement.operand_name(operand))
    }
}

/// Scans a template once, and writes its [`Body`].
struct Writer<'s> {
    statement: &'s Statement,
    operands: &'s [Operand],
    unknowns: Unknowns,
    guesses: &'s Guesses,
    /// The template's tokens, to tell code from comments.
    code: Vec<Span>,
    at: usize,
    /// Where the next unknown piece stands, or else the end of the template.
    end: usize,
    body: Body,
}

impl<'s> Writer<'s> {
    fn rest(&self) -> &'s str {
        &self.statement.text[self.at..self.end]
    }

    fn copy(&mut self, length: usize) {
        self.body.text.push_str(&self.rest()[..length]);
        self.body.origins.extend((self.at..self.at + length).map(|at| at..at + 1));
        self.at += length;
    }

    /// Writes `text` in place of the next `length` bytes of the template.
    fn replace(&mut self, length: usize, text: &str) {
        self.body.text.push_str(text);
        self.body.origins.extend(std::iter::repeat_n(self.at..self.at + length, text.len()));
        self.at += length;
    }

    fn place(&self, length: usize) -> Span {
        self.statement.place(self.at..self.at + length)
    }

    /// Whether the next byte is in no comment or string.
    fn is_in_code(&self) -> bool {
        let token = self.code.get(self.code.partition_point(|span| span.range().end <= self.at));
        token.is_some_and(|it| it.range().contains(&self.at) && !self.statement.text[it.range()].starts_with('"'))
    }

    fn error(&mut self, length: usize, message: String, help: String) {
        self.body.diagnostics.push(Diagnostic::new(Code::Syntax, self.place(length), message).with_help(help));
    }

    /// Reports an error from which no sensible PTX can be recovered, and copies the next `length` bytes.
    fn fatal_error(&mut self, length: usize, message: String, help: String) {
        self.error(length, message, help);
        self.body.has_fatal_error = true;
        self.copy(length);
    }

    /// Handles a `%` in a statement without operands, whose template nvcc copies as it is.
    fn percent_without_operands(&mut self) {
        let after = &self.rest()[1..];
        if !self.is_in_code() {
            self.copy(1);
        } else if let Some(doubled) = after.strip_prefix('%') {
            let name = word(doubled);
            let message = "in a statement without operands, `%%` is not turned into `%`".into();
            self.error(2 + name.len(), message, format!("write {}", quoted(&format!("%{name}"))));
            self.replace(2, "%");
        } else if !digits(after).is_empty() {
            self.operand(1 + digits(after).len(), digits(after).parse().ok());
        } else {
            self.copy(1);
        }
    }

    /// Handles a `%` in a GCC template with operands.
    fn percent(&mut self) {
        let after = &self.rest()[1..];
        let name = word(after);
        match after.as_bytes() {
            [b'0'..=b'9', ..] => self.operand(1 + digits(after).len(), digits(after).parse().ok()),
            [b'%', b'0'..=b'9', ..] if self.is_in_code() => {
                let number = digits(&after[1..]);
                let message =
                    format!("{} is not an operand, since `%%` is a plain `%`", quoted(&format!("%%{number}")));
                self.fatal_error(2 + number.len(), message, format!("write {}", quoted(&format!("%{number}"))));
            }
            [b'%', ..] => self.replace(2, "%"),
            [b'=', ..] => self.unique_number(2),
            [b'[', ..] => {
                let name = word(&after[1..]);
                let index = self.statement.constraints.iter().position(|it| it.name.as_deref() == Some(name));
                self.operand(2 + name.len() + usize::from(after[1 + name.len()..].starts_with(']')), index);
            }
            [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() => {
                let message = format!("{} is taken for an operand with a modifier", quoted(&format!("%{name}")));
                self.error(1 + name.len(), message, format!("write {} for a register", quoted(&format!("%%{name}"))));
                self.copy(1);
            }
            _ if !self.is_in_code() => self.copy(1),
            [b'{' | b'}' | b'|', ..] => self.replace(2, ""),
            _ if name.is_empty() => {
                self.error(1, "in a statement with operands, a single `%` is dropped".into(), "write `%%`".into());
                self.copy(1);
            }
            _ => {
                if SpecialRegister::named(&format!("%{name}")).is_some() {
                    let message = format!("`%{name}` has a single `%`, which only nvcc takes beside operands");
                    let warning = Diagnostic::new(Code::SinglePercent, self.place(1 + name.len()), message);
                    self.body.diagnostics.push(warning.with_help(format!("write `%%{name}`")).into_warning());
                }
                self.copy(1);
            }
        }
    }

    /// Handles a `$` in an LLVM template.
    fn dollar(&mut self) {
        let after = &self.rest()[1..];
        if after.starts_with('$') {
            return self.replace(2, "$");
        }
        if after.starts_with("{:uid}") {
            return self.unique_number("${:uid}".len());
        }
        if !digits(after).is_empty() {
            return self.operand(1 + digits(after).len(), digits(after).parse().ok());
        }
        if let Some(braced) = after.strip_prefix('{') {
            let number = digits(braced);
            let modifier = braced[number.len()..].strip_prefix(':').map_or(0, |rest| 1 + word(rest).len());
            if !number.is_empty() && braced[number.len() + modifier..].starts_with('}') {
                return self.operand(number.len() + modifier + 3, number.parse().ok());
            }
        }
        let message = "this `$` begins no operand".into();
        self.error(1 + word(after).len(), message, "write `$$` for the `$` of a name".into());
        self.copy(1);
    }

    fn unique_number(&mut self, length: usize) {
        self.body.unique_numbers.push(self.body.text.len());
        self.replace(length, "0");
    }

    /// Writes the operand with the number `index` in place of the next `length` bytes of the template.
    fn operand(&mut self, length: usize, index: Option<usize>) {
        let written = quoted(&self.rest()[..length]);
        let Some((index, operand)) = index.and_then(|index| Some((index, *self.operands.get(index)?))) else {
            return self.missing_operand(length, &written);
        };
        let follows_word = self.follows_word();
        match operand {
            Operand::Register(_) => self.replace(length, &self.register(index, follows_word)),
            Operand::Tied(output) => self.replace(length, &self.register(output, follows_word)),
            Operand::Constant(value) if value.is_some() || !self.is_in_word(length) => {
                self.constant(length, ConstantSource::Operand(index), value);
            }
            Operand::Constant(_) | Operand::Opaque => {
                let reason = self.statement.dialect.reword(&format!("the text that {written} stands for is not known"));
                self.unknown_text(length, Unresolved::new(self.place(length).range(), reason));
            }
        }
    }

    /// Writes the unknown piece with this index, which is the next byte of the template.
    fn piece(&mut self, index: usize) {
        self.end += 1;
        let follows_operand_start = self.body.text.trim_end().ends_with(|last: char| !";{}:%".contains(last));
        if self.is_in_code() && follows_operand_start && !self.is_in_word(1) {
            self.constant(1, ConstantSource::Piece(index), None);
        } else {
            self.unknown_text(1, self.statement.unknown_pieces[index].1.clone());
        }
    }

    fn follows_word(&self) -> bool {
        self.body.text.ends_with(is_word_part) || self.body.text.ends_with("::")
    }

    /// Whether the next `length` bytes of the template are part of a longer word.
    fn is_in_word(&self, length: usize) -> bool {
        self.follows_word() || self.statement.text[self.at + length..].starts_with(is_word_part)
    }

    fn constant(&mut self, length: usize, source: ConstantSource, value: Option<i64>) {
        let number = if let ConstantSource::Operand(number) = source { number } else { self.operands.len() };
        let text = match (value.or(self.guesses.get(&self.body.constants.len()).copied()), self.unknowns) {
            (Some(value), _) => value.to_string(),
            (None, Unknowns::AsNumbers) => (PLACEHOLDER_BASE + number).to_string(),
            (None, Unknowns::AsValueless) => "(1/0)".into(),
        };
        let bytes = self.body.text.len()..self.body.text.len() + text.len();
        self.body.constants.push(Constant { bytes, source, is_known: value.is_some() });
        self.replace(length, &text);
    }

    /// Passes `length` bytes of the template that stand for unknown text. That is harmless only within a comment.
    fn unknown_text(&mut self, length: usize, why: Unresolved) {
        // The comment may be meant to end with the unknown text.
        let may_end_comment = !self.statement.text[self.at + length..].starts_with(['\n', ' ', '*']);
        if self.is_in_code() || may_end_comment && self.at + length < self.statement.text.len() {
            self.body.unresolved.get_or_insert(why);
        }
        self.replace(length, "0");
    }

    /// The name of a register operand. The compiler's registers begin with `%`, which ends the word before them; `$`
    /// does not, so a space is added.
    fn register(&self, index: usize, follows_word: bool) -> String {
        format!("{}{}", if follows_word { " " } else { "" }, self.statement.operand_name(index))
    }

    fn missing_operand(&mut self, length: usize, written: &str) {
        let name = |index| self.statement.operand_name(index);
        let known = match self.operands.len() {
            0 => "the statement has none".into(),
            1 => format!("the only one is `{}`", name(0)),
            count => format!("they are `{}` to `{}`", name(0), name(count - 1)),
        };
        let diagnostic =
            Diagnostic::new(Code::Operands, self.place(length), format!("there is no operand {written}: {known}"));
        self.body.diagnostics.push(diagnostic.with_help(self.statement.dialect.operand_order()));
        self.body.has_fatal_error = true;
        self.copy(length);
    }
}

fn is_word_part(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_$.".contains(character)
}

/// Whether the character can follow the sigil in `%12` or `${12}`, before the end.
fn is_in_operand(character: char) -> bool {
    character.is_ascii_digit() || character == '{'
}

fn digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

fn word(text: &str) -> &str {
    &text[..text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()]
}
