//! A cursor over bytes for the [shortcut](super::quick). It takes a subset of what the lexer does.

use crate::Span;
use crate::ast::{Name, SpecialRegister, UsualLiteral, is_reserved};

/// Whether a byte can continue a name or a number.
const IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

/// A 1 in each byte, and each byte's top bit.
const EACH: u64 = u64::MAX / 255;
const TOPS: u64 = EACH << 7;

pub(super) struct Scanner<'a> {
    text: &'a str,
    rest: &'a [u8],
}

impl Span {
    /// The name at this place.
    #[inline(always)]
    pub(crate) fn in_text(self, text: &str) -> Name {
        Name::at(text, self.range())
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str, offset: u32) -> Self {
        Self { text, rest: &text.as_bytes()[offset as usize..] }
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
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
    pub(super) fn next_byte(&mut self) -> u8 {
        self.rest.split_off_first().copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, bytes: &[u8]) -> bool {
        self.rest.strip_prefix(bytes).map(|rest| self.rest = rest).is_some()
    }

    #[inline(always)]
    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) {
        while let [byte, rest @ ..] = self.rest
            && is_skipped(*byte)
        {
            self.rest = rest;
        }
    }

    #[inline(always)]
    pub(super) fn skip_blanks(&mut self) {
        self.skip(|byte| byte == b' ' || byte == b'\t');
    }

    /// White space and line comments.
    #[inline(always)]
    pub(super) fn skip_gap(&mut self) {
        loop {
            self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
            if !self.rest.starts_with(b"//") {
                return;
            }
            self.rest = &self.rest[memchr::memchr(b'\n', self.rest).unwrap_or(self.rest.len())..];
        }
    }

    /// All up to a space or control character, eight bytes at a time.
    #[inline(always)]
    pub(super) fn up_to_blank(&mut self) -> Option<Span> {
        let start = self.offset();
        // A bound, since a line without blanks would otherwise be read to its end for each of its statements.
        for _ in 0..16 {
            let bytes = u64::from_le_bytes(*self.rest.first_chunk()?);
            let blanks = bytes.wrapping_sub(EACH * 0x21) & !bytes & TOPS;
            self.rest = &self.rest[blanks.trailing_zeros() as usize / 8..];
            if blanks != 0 {
                return Some(self.since(start));
            }
        }
        None
    }

    /// Eight bytes at a time: a loop over single ones ends in a mispredicted branch for nearly every name.
    #[inline(always)]
    fn skip_word(&mut self) {
        while let Some(chunk) = self.rest.first_chunk() {
            let bytes = u64::from_le_bytes(*chunk);
            // The top bit of each byte, of those that are ASCII, from `first` to `last`.
            let within = |bytes: u64, first: u8, last: u8| {
                let low = bytes & !TOPS;
                (low + EACH * u64::from(128 - first)) & !(low + EACH * u64::from(127 - last))
            };
            let letters = within(bytes | (EACH * 0x20), b'a', b'z');
            let others = !(letters | within(bytes, b'0', b'9') | within(bytes, b'_', b'_') | within(bytes, b'$', b'$'));
            let ends = (others | bytes) & TOPS;
            self.rest = &self.rest[ends.trailing_zeros() as usize / 8..];
            if ends != 0 {
                return;
            }
        }
        self.skip(|byte| IN_WORD[usize::from(byte)]);
    }

    /// A name that is not reserved and is no special register.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Option<Span> {
        let (start, from) = (self.offset(), self.rest);
        let first = self.next_byte();
        self.skip_word();
        let (span, word) = (self.since(start), &from[..from.len() - self.rest.len()]);
        let is_plain = match first {
            b'%' => {
                word.len() > 1
                    && !(SpecialRegister::may_be_named(word)
                        && SpecialRegister::named(&self.text[span.range()]).is_some())
            }
            b'$' | b'_' => word.len() > 1,
            _ => first.is_ascii_alphabetic() && !is_reserved(&self.text[span.range()]),
        };
        is_plain.then_some(span)
    }

    /// A decimal number of up to nine digits, which nothing continues.
    #[inline(always)]
    pub(super) fn small_decimal(&mut self) -> Option<u32> {
        let (first, before, mut value) = (self.peek(), self.rest.len(), 0_u32);
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.rest = rest;
        }
        let is_decimal = matches!((first, before - self.rest.len()), (_, 1) | (b'1'..=b'9', 2..=9));
        (is_decimal && !IN_WORD[usize::from(self.peek())] && self.peek() != b'.').then_some(value)
    }

    /// A literal in a usual spelling. The caller looks at what follows, and so gives up on `1.5` and `1e+5`.
    #[inline(always)]
    pub(super) fn number(&mut self) -> Option<UsualLiteral> {
        let (negative, start) = (self.eat(b"-"), self.offset());
        let is_number = self.peek().is_ascii_digit();
        if let Some(value) = self.small_decimal() {
            return Some(UsualLiteral::decimal(value.into(), negative));
        }
        self.skip(|byte| IN_WORD[usize::from(byte)]);
        is_number.then(|| UsualLiteral::read(&self.text[self.since(start).range()], negative))?
    }
}
