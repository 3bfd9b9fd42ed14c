//! Selectors that the manual gives as a digit template.

use std::fmt;
use std::str::FromStr;

use super::ModifierField;
use crate::diagnostic::{Code, Diagnostic, PtxParseError, quoted};
use crate::text::Span;

/// A selector such as `.b7654`: a letter and `N` lane numbers, each below `RADIX`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lanes<const PREFIX: char, const N: usize, const RADIX: u8>(u16);

impl<const PREFIX: char, const N: usize, const RADIX: u8> Lanes<PREFIX, N, RADIX> {
    /// The selector with these digits, as they are written. `None` if one is too large.
    pub fn new(digits: [u8; N]) -> Option<Self> {
        let add = |index: u16, digit: &u8| (*digit < RADIX).then(|| index * u16::from(RADIX) + u16::from(*digit));
        digits.iter().try_fold(0, add).map(Self)
    }

    /// The digits, as they are written.
    pub fn digits(self) -> [u8; N] {
        std::array::from_fn(|place| digit(self.0, (N - 1 - place) as u8, RADIX))
    }
}

fn digit(index: u16, place: u8, radix: u8) -> u8 {
    (index / u16::from(radix).pow(place.into()) % u16::from(radix)) as u8
}

pub(super) fn read(text: &str, prefix: char, digits: u8, radix: u8) -> Option<u16> {
    let text = text.strip_prefix('.')?.strip_prefix(prefix)?;
    u16::from_str_radix(text, radix.into()).ok().filter(|_| text.len() == digits.into() && !text.starts_with('+'))
}

pub(super) fn write(index: u16, prefix: char, digits: u8, radix: u8, out: &mut String) {
    out.extend(['.', prefix]);
    out.extend((0..digits).rev().map(|place| char::from(b'0' + digit(index, place, radix))));
}

impl<const PREFIX: char, const N: usize, const RADIX: u8> ModifierField for Lanes<PREFIX, N, RADIX> {
    fn from_value(value: u16) -> Self {
        Self(value - 1)
    }

    fn value(self) -> u16 {
        self.0 + 1
    }
}

impl<const PREFIX: char, const N: usize, const RADIX: u8> fmt::Display for Lanes<PREFIX, N, RADIX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        write(self.0, PREFIX, N as u8, RADIX, &mut text);
        f.pad(&text)
    }
}

impl<const PREFIX: char, const N: usize, const RADIX: u8> fmt::Debug for Lanes<PREFIX, N, RADIX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<const PREFIX: char, const N: usize, const RADIX: u8> FromStr for Lanes<PREFIX, N, RADIX> {
    type Err = PtxParseError;

    fn from_str(text: &str) -> Result<Self, PtxParseError> {
        read(text, PREFIX, N as u8, RADIX).map(Self).ok_or_else(|| {
            let message = format!("expected `.{PREFIX}` and {N} digits below {RADIX}, found {}", quoted(text));
            PtxParseError::about(text, Diagnostic::new(Code::Syntax, Span::default(), message))
        })
    }
}
