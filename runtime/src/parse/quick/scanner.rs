//! The shortcut's cursor over bytes. It recognises a subset of the lexer's tokens, and returns `None` for anything
//! else.

use super::cache::PackedMnemonic;
use crate::ast::{Literal, Name, is_reserved};
use crate::parse::PtxTokenStream;
use crate::text::ascii::{after, after_line, after_word, before, blank_or_semicolon, eight, is_in_word, not_digit};
use crate::text::{NameCache, ShortText, Span};

pub(super) struct Scanner<'a> {
    text: &'a str,
    names: &'a NameCache,
    pub(super) rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    /// This is inlined so that the scanner's address is never taken, which would keep it out of registers.
    #[inline(always)]
    pub(super) fn new(stream: &'a PtxTokenStream<'_>) -> Self {
        Self { text: stream.text, rest: &stream.text.as_bytes()[stream.span.start as usize..], names: &stream.names }
    }

    /// Runs `read`, which is not inlined, on a copy of the scanner, so that the scanner itself can stay in registers.
    #[inline(always)]
    pub(super) fn on_copy<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut copy = Self { text: self.text, names: self.names, rest: self.rest };
        let result = read(&mut copy);
        self.rest = copy.rest;
        result
    }

    #[inline(always)]
    pub(super) fn offset(&self) -> u32 {
        (self.text.len() - self.rest.len()) as u32
    }

    #[inline(always)]
    pub(super) fn since(&self, start: u32) -> Span {
        Span::new(start, self.offset())
    }

    /// The next byte, or 0 at the end.
    #[inline(always)]
    pub(super) fn peek(&self) -> u8 {
        self.rest.first().copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, bytes: &[u8]) -> bool {
        let Some(rest) = self.rest.strip_prefix(bytes) else { return false };
        self.rest = rest;
        true
    }

    /// [`eat`](Self::eat), for use with `?`.
    #[inline(always)]
    pub(super) fn expect(&mut self, bytes: &[u8]) -> Option<()> {
        if self.eat(bytes) { Some(()) } else { None }
    }

    /// Consumes `mark`, after any white space.
    #[inline(always)]
    pub(super) fn punctuation(&mut self, mark: &[u8; 1]) -> Option<()> {
        if !self.eat(mark) {
            self.skip_blanks();
            self.expect(mark)?;
        }
        Some(())
    }

    /// Skips white space.
    #[inline(always)]
    pub(super) fn skip_blanks(&mut self) {
        self.rest = after(self.rest, |byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
    }

    /// Skips white space and line comments.
    #[inline(always)]
    pub(super) fn skip_gap(&mut self) {
        // The usual gaps of nvcc and of our printer, without a loop.
        if !self.eat(b"\n\t") {
            self.eat(b"\n    ");
        }
        if self.peek() > b'/' {
            return;
        }
        loop {
            self.skip_blanks();
            if !self.rest.starts_with(b"//") {
                return;
            }
            self.rest = after_line(self.rest);
        }
    }

    /// Reads a mnemonic: all bytes up to white space or `;`.
    #[inline(always)]
    pub(super) fn mnemonic(&mut self) -> Option<PackedMnemonic> {
        let (chunks, _) = self.rest.first_chunk::<32>()?.as_chunks();
        let word = |index: usize| u64::from_le_bytes(chunks[index]);
        let end_in = |bytes| before(bytes, blank_or_semicolon(bytes));
        // Which of the first two words has the end cannot be predicted, so they are taken as one.
        let marks = u128::from(blank_or_semicolon(word(0))) | u128::from(blank_or_semicolon(word(1))) << 64;
        let (words, length) = if marks != 0 {
            let mask = (marks ^ (marks - 1)) >> 8;
            ([word(0) & mask as u64, word(1) & (mask >> 64) as u64, 0, 0], marks.trailing_zeros() as usize / 8)
        } else if let Some((last, length)) = end_in(word(2)) {
            ([word(0), word(1), last, 0], 16 + length)
        } else {
            let (last, length) = end_in(word(3))?;
            ([word(0), word(1), word(2), last], 24 + length)
        };
        self.rest = &self.rest[length..];
        Some(PackedMnemonic(words))
    }

    /// Reads a word such as `.reg`, and the white space that must follow it.
    pub(super) fn dot_word(&mut self) -> Option<&'a str> {
        let start = self.offset();
        self.expect(b".")?;
        self.rest = after_word(self.rest);
        let word = self.since(start);
        self.skip_blanks();
        (self.offset() > word.end).then(|| self.word(word))
    }

    /// Reads a short register name as compilers write them, such as `%r1`, `%rd1234` or `%SP`: a `%`, two
    /// characters, and then only digits. Of the special registers, only `%pm0` and its kin look like that.
    #[inline(always)]
    pub(super) fn register(&mut self) -> Option<Name> {
        let bytes = eight(self.rest)?;
        let [b'%', first, second, ..] = bytes.to_le_bytes() else { return None };
        // The first three bytes are tested apart, so that the next operand need not wait for those tests.
        let (word, length) = before(bytes, not_digit(bytes) & !0xFF_FFFF)?;
        let is_counter = bytes & 0xFF_FFFF == u64::from_le_bytes(*b"%pm\0\0\0\0\0");
        if !is_in_word(first) || !is_in_word(second) || is_counter || is_in_word(self.rest[length]) {
            return None;
        }
        self.rest = &self.rest[length..];
        Some(Name(ShortText::from_ascii(word, length)))
    }

    /// Reads any name, after any white space.
    #[inline(always)]
    pub(super) fn register_or_name(&mut self) -> Option<Name> {
        if let Some(register) = self.register() {
            return Some(register);
        }
        self.on_copy(Self::other_name)
    }

    #[inline(never)]
    fn other_name(&mut self) -> Option<Name> {
        self.skip_blanks();
        let name = self.name()?;
        Some(self.name_at(name))
    }

    /// Reads a name that is not a reserved word, and returns its span.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Option<Span> {
        let start = self.offset();
        let first = *self.rest.split_off_first()?;
        self.rest = after_word(self.rest);
        let span = self.since(start);
        let is_name = match first {
            b'%' | b'$' | b'_' => span.range().len() > 1,
            _ => first.is_ascii_alphabetic() && !is_reserved(self.word(span)),
        };
        if is_name { Some(span) } else { None }
    }

    #[inline(always)]
    pub(super) fn word(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// The name at a place that [`name`](Self::name) gave.
    #[inline(always)]
    pub(super) fn name_at(&self, name: Span) -> Name {
        Name(self.names.get(self.text, name.range()))
    }

    /// Reads a decimal number of up to nine digits, unless a dot or a letter follows it.
    #[inline(always)]
    pub(super) fn small_decimal(&mut self) -> Option<u32> {
        let first = self.peek();
        let length_before = self.rest.len();
        let mut value = 0_u32;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.rest = rest;
        }
        let digits = length_before - self.rest.len();
        // A leading 0 would make it octal.
        let is_decimal = matches!((first, digits), (_, 1) | (b'1'..=b'9', 2..=9));
        if !is_decimal || self.peek() == b'.' || is_in_word(self.peek()) {
            return None;
        }
        Some(value)
    }

    /// Reads a [`small_decimal`](Self::small_decimal) with its sign. Consumes nothing if there is none.
    #[inline(always)]
    pub(super) fn small_literal(&mut self) -> Option<Literal> {
        let before = self.rest;
        let negative = self.eat(b"-");
        let Some(value) = self.small_decimal() else {
            self.rest = before;
            return None;
        };
        Some(Literal::decimal(value.into(), negative))
    }

    /// Reads a literal without a decimal point. The caller checks what follows, and so gives up on `1.5` and `1e+5`.
    #[inline(always)]
    pub(super) fn literal(&mut self) -> Option<Literal> {
        let negative = self.eat(b"-");
        let start = self.offset();
        if !self.peek().is_ascii_digit() {
            return None;
        }
        self.rest = after_word(self.rest);
        Literal::read(self.word(self.since(start)), negative).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ast::SpecialRegister;

    fn short_register(name: &str) -> Option<Name> {
        // The scanner looks at eight bytes at once.
        let text = format!("{name}, %r1, %r2;");
        Scanner::new(&PtxTokenStream::new(&text)).register()
    }

    #[test]
    fn no_special_register_is_taken_for_a_declared_one() {
        for register in SpecialRegister::all() {
            let name = register.name();
            assert!(SpecialRegister::may_be_named(&name), "{name}");
            assert_eq!(short_register(&name), None, "{name}");
        }
    }

    #[test]
    fn the_registers_of_compilers_are_taken() {
        for name in ["%r1", "%p12", "%rd1234", "%fd7", "%rs10", "%SP"] {
            assert!(!SpecialRegister::may_be_named(name), "{name}");
            assert_eq!(short_register(name).as_deref(), Some(name));
        }
    }
}
