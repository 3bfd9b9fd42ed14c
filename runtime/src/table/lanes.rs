//! The field type of a video instruction's lane selector, which has too many spellings for an enum.

use std::fmt;
use std::num::NonZeroU16;
use std::str::FromStr;

use ptx_instr_notation::table::lanes::{digit, read, write};

use crate::diagnostic::PtxParseError;
use crate::vocabulary::unexpected_word;

/// A selector such as `.b7654`: a letter and `N` lane numbers, each below `RADIX`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// The number is the selector's value in the tables: its index plus 1.
#[repr(transparent)]
pub struct Lanes<const PREFIX: char, const N: usize, const RADIX: u8>(NonZeroU16);

impl<const PREFIX: char, const N: usize, const RADIX: u8> Lanes<PREFIX, N, RADIX> {
    /// The selector with these digits, as they are written. `None` if one is too large.
    pub fn new(digits: [u8; N]) -> Option<Self> {
        let add = |index: u16, digit: &u8| (*digit < RADIX).then(|| index * u16::from(RADIX) + u16::from(*digit));
        digits.iter().try_fold(0, add).map(Self::at)
    }

    /// The digits, as they are written.
    pub fn digits(self) -> [u8; N] {
        std::array::from_fn(|place| digit(self.index(), (N - 1 - place) as u8, RADIX))
    }

    fn at(index: u16) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index))
    }

    fn index(self) -> u16 {
        self.0.get() - 1
    }
}

impl<const PREFIX: char, const N: usize, const RADIX: u8> fmt::Display for Lanes<PREFIX, N, RADIX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        write(self.index(), PREFIX, N as u8, RADIX, &mut text);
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
        let expected = || format!("`.{PREFIX}` and {N} digits below {RADIX}");
        read(text, PREFIX, N as u8, RADIX).map(Self::at).ok_or_else(|| unexpected_word(&expected(), text))
    }
}
