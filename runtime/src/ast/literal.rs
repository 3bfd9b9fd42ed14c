//! Numeric literals: reading them from a token, their values, and printing them exactly as they were spelled.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Expr, Operand, Value};
use crate::text::short_decimal;

/// A number with its sign, such as `-4`, `0xFFU`, `1.5e3` or `0f3F800000`.
///
/// A literal prints as it was spelled, and two literals are equal if they are spelled alike. Make one with `From` or
/// `parse`. One that is made with `From` is a *Rust number*, which must keep its value: the constructors of
/// instructions convert it to its operand's type, and the checker refuses it where it does not fit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Literal(Repr);

/// The spellings that compilers use need no allocation, since the bits and the notation reproduce the text. Any other
/// spelling is stored as text.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Compact { bits: u64, negative: bool, notation: Notation, origin: Origin },
    Spelled(Arc<Spelled>),
}

/// Whether a literal was read from text or made from a Rust number. Like a span, that is not part of its value.
#[derive(Clone, Copy, Eq)]
enum Origin {
    Text,
    Rust,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

struct Spelled {
    value: Value,
    text: Box<str>,
}

impl PartialEq for Spelled {
    /// Compares the text alone, so that a NaN equals itself.
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Spelled {}

impl Hash for Spelled {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Notation {
    Decimal,
    Hexadecimal { digits: u8, lowercase: bool },
    F32,
    F64,
}

impl Literal {
    #[inline]
    pub(crate) fn decimal(bits: u64, negative: bool) -> Self {
        Self(Repr::Compact { bits, negative, notation: Notation::Decimal, origin: Origin::Text })
    }

    #[inline]
    pub(crate) fn is_rust_number(&self) -> bool {
        matches!(self.0, Repr::Compact { origin: Origin::Rust, .. })
    }

    /// The value.
    #[inline]
    pub fn value(&self) -> Value {
        match self.0 {
            Repr::Spelled(ref spelled) => spelled.value,
            Repr::Compact { bits, negative, notation, .. } => {
                let value = match notation {
                    Notation::F32 => Value::F32(f32::from_bits(bits as u32)),
                    Notation::F64 => Value::F64(f64::from_bits(bits)),
                    _ => i64::try_from(bits).map_or(Value::Unsigned(bits), Value::Signed),
                };
                if negative { value.negated() } else { value }
            }
        }
    }

    /// The value, if it is a byte in plain decimal.
    #[inline]
    pub(crate) fn as_plain_byte(&self) -> Option<u8> {
        match self.0 {
            Repr::Compact { bits, negative: false, notation: Notation::Decimal, .. } => bits.try_into().ok(),
            _ => None,
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Compact { negative, .. } => *negative,
            Repr::Spelled(spelled) => spelled.text.starts_with('-'),
        }
    }

    /// Whether this is a single-precision `0f` literal, which can be part of an expression only in parentheses.
    pub(crate) fn is_single(&self) -> bool {
        matches!(self.value(), Value::F32(_))
    }

    /// Reads the text of a number token. The error is the reason why the number is invalid.
    #[inline]
    pub(crate) fn read(word: &str, negative: bool) -> Result<Self, &'static str> {
        match short_decimal(word) {
            Some(bits) => Ok(Self::decimal(bits, negative)),
            None => Self::read_any(word, negative),
        }
    }

    fn read_any(word: &str, negative: bool) -> Result<Self, &'static str> {
        let (prefix, digits) = word.split_at_checked(2).unwrap_or_default();
        let lowercase = digits.bytes().any(|digit| digit.is_ascii_lowercase());
        let uppercase = digits.bytes().any(|digit| digit.is_ascii_uppercase());
        let compact = |bits, notation| Ok(Self(Repr::Compact { bits, negative, notation, origin: Origin::Text }));
        let value = match prefix {
            "0f" | "0F" => {
                let bits = float_bits(digits, 8).ok_or("`0f` takes exactly 8 hexadecimal digits")?;
                if negative {
                    return Err("a `0f` literal takes no sign");
                }
                if prefix == "0f" && !lowercase {
                    return compact(bits, Notation::F32);
                }
                Value::F32(f32::from_bits(bits as u32))
            }
            "0d" | "0D" => {
                let bits = float_bits(digits, 16).ok_or("`0d` takes exactly 16 hexadecimal digits")?;
                if prefix == "0d" && !lowercase {
                    return compact(bits, Notation::F64);
                }
                Value::F64(f64::from_bits(bits))
            }
            "0x" if digits.len() <= 16 && !(lowercase && uppercase) && !word.ends_with('U') => {
                return compact(
                    magnitude(digits, 16)?,
                    Notation::Hexadecimal { digits: digits.len() as u8, lowercase },
                );
            }
            "0x" | "0X" => integer(digits, 16)?,
            "0b" | "0B" => integer(digits, 2)?,
            _ if word.contains(['.', 'e', 'E']) => Value::F64(decimal_float(word)?),
            _ if word.starts_with('0') => integer(word, 8)?,
            _ => match word.parse() {
                Ok(bits) => return compact(bits, Notation::Decimal),
                Err(_) => integer(word, 10)?,
            },
        };
        let spelled = if negative {
            Spelled { value: value.negated(), text: format!("-{word}").into() }
        } else {
            Spelled { value, text: word.into() }
        };
        Ok(Self(Repr::Spelled(Arc::new(spelled))))
    }
}

fn float_bits(digits: &str, count: usize) -> Option<u64> {
    if digits.len() == count { u64::from_str_radix(digits, 16).ok() } else { None }
}

fn integer(word: &str, radix: u32) -> Result<Value, &'static str> {
    let bits = magnitude(word.strip_suffix('U').unwrap_or(word), radix)?;
    Ok(if word.ends_with('U') || bits > i64::MAX as u64 { Value::Unsigned(bits) } else { Value::Signed(bits as i64) })
}

/// The value of `digits`. As in ptxas, it wraps around, and overflows only if a digit follows once the top bit is set.
fn magnitude(digits: &str, radix: u32) -> Result<u64, &'static str> {
    if digits.is_empty() {
        return Err("it has no digits");
    }
    let mut value = 0_u64;
    for character in digits.chars() {
        let digit = match character.to_digit(radix) {
            Some(digit) => digit,
            None if radix == 8 && character.is_ascii_digit() => return Err("a leading 0 makes it octal"),
            None => return Err("it has a wrong digit or suffix; the only suffix is `U`"),
        };
        if value > i64::MAX as u64 {
            return Err("it does not fit in 64 bits");
        }
        value = value.wrapping_mul(radix.into()).wrapping_add(digit.into());
    }
    Ok(value)
}

fn decimal_float(word: &str) -> Result<f64, &'static str> {
    let value: f64 = word.parse().map_err(|_| "it has a wrong digit or suffix")?;
    let is_zero = word.bytes().take_while(|byte| !matches!(byte, b'e' | b'E')).all(|byte| matches!(byte, b'0' | b'.'));
    if value.is_normal() || is_zero { Ok(value) } else { Err("it is outside the range of a normal `.f64`") }
}

impl Literal {
    /// Appends the literal as it was spelled.
    pub(crate) fn write(&self, out: &mut String) {
        let (bits, negative, notation) = match self.0 {
            Repr::Compact { bits, negative, notation, .. } => (bits, negative, notation),
            Repr::Spelled(ref spelled) => return out.push_str(&spelled.text),
        };
        if negative {
            out.push('-');
        }
        let (prefix, digits, lowercase) = match notation {
            Notation::Decimal => return out.push_str(itoa::Buffer::new().format(bits)),
            Notation::Hexadecimal { digits, lowercase } => ("0x", digits, lowercase),
            Notation::F32 => ("0f", 8, false),
            Notation::F64 => ("0d", 16, false),
        };
        let alphabet = if lowercase { b"0123456789abcdef" } else { b"0123456789ABCDEF" };
        out.push_str(prefix);
        for place in (0..digits).rev() {
            let digit = (bits >> (4 * place)) & 0xF;
            out.push(char::from(alphabet[digit as usize]));
        }
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

crate::text::serde_as_text!(Literal);

macro_rules! from_numbers {
    ($($number:ty: |$value:ident| ($bits:expr, $negative:expr, $notation:ident),)+) => {$(
        impl From<$number> for Literal {
            #[inline]
            fn from($value: $number) -> Self {
                Self(Repr::Compact { bits: $bits, negative: $negative, notation: Notation::$notation, origin: Origin::Rust })
            }
        }

        impl From<$number> for Expr {
            fn from(value: $number) -> Self {
                Self::Literal(value.into())
            }
        }

        impl From<$number> for Operand {
            fn from(value: $number) -> Self {
                Self::Immediate(value.into())
            }
        }
    )+};
}

from_numbers! {
    i32: |value| (value.unsigned_abs().into(), value < 0, Decimal),
    i64: |value| (value.unsigned_abs(), value < 0, Decimal),
    u32: |value| (value.into(), false, Decimal),
    u64: |value| (value, false, Decimal),
    usize: |value| (value as u64, false, Decimal),
    f32: |value| (value.to_bits().into(), false, F32),
    f64: |value| (value.to_bits(), false, F64),
}
