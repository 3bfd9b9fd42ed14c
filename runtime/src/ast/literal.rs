//! Numbers: their value, and how they were spelled.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::text::short_decimal;
use crate::vocabulary::{ScalarType, TypeClass};

/// The value of a literal or of a constant expression.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An integer.
    Signed(i64),
    /// An integer with a `U`, or one too large to be signed.
    Unsigned(u64),
    /// A `0f` literal by itself.
    F32(f32),
    /// A `0d` or decimal literal, or the result of floating-point arithmetic.
    F64(f64),
}

impl Value {
    /// An integer's 64 bits as a signed number. `None` for a float.
    pub fn as_i64(self) -> Option<i64> {
        match self {
            Self::Signed(value) => Some(value),
            Self::Unsigned(value) => Some(value as i64),
            Self::F32(_) | Self::F64(_) => None,
        }
    }

    /// An integer's 64 bits as an unsigned number. `None` for a float.
    pub fn as_u64(self) -> Option<u64> {
        self.as_i64().map(|value| value as u64)
    }

    /// A float's value. `None` for an integer.
    ///
    /// ptxas does not widen a `0f` literal like this in a 64-bit place: see [`bits_as`](Self::bits_as).
    pub fn as_f64(self) -> Option<f64> {
        match self {
            Self::F32(value) => Some(value.into()),
            Self::F64(value) => Some(value),
            Self::Signed(_) | Self::Unsigned(_) => None,
        }
    }

    /// The bits that ptxas puts into the binary for this value, as an operand or an initialiser of type `ty`.
    ///
    /// An integer is cut to the type's width, and a double is rounded for `.f32` and `.b32`. A `0f` literal is never
    /// converted: as an `.f64`, `0f3F800000` is `0x3F80_0000`, a tiny number, and not 1.0.
    ///
    /// `None` for an integer as a float or the reverse, and for all types but `.f32`, `.f64` and the plain integers
    /// and bits of up to 64.
    pub fn bits_as(self, ty: ScalarType) -> Option<u64> {
        use ScalarType::*;
        if !matches!(ty, B8 | B16 | B32 | B64 | U8 | U16 | U32 | U64 | S8 | S16 | S32 | S64 | F32 | F64) {
            return None;
        }
        if ty.class() != TypeClass::Bits && ty.is_float() != self.as_f64().is_some() {
            return None;
        }
        let bits = match self {
            Self::Signed(value) => value as u64,
            Self::Unsigned(value) => value,
            Self::F32(value) => value.to_bits().into(),
            Self::F64(value) if ty.bits() == 32 => single_bits(value).into(),
            Self::F64(value) => value.to_bits(),
        };
        Some(bits & (u64::MAX >> (64 - ty.bits())))
    }

    /// A float as an operator sees it: ptxas takes the bits of a `0f` literal for the low half of a double.
    pub(crate) fn as_float_operand(self) -> Option<f64> {
        self.bits_as(ScalarType::F64).map(f64::from_bits)
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Signed(value) => Self::Signed(value.wrapping_neg()),
            Self::Unsigned(value) => Self::Unsigned(value.wrapping_neg()),
            Self::F32(value) => Self::F64(-f64::from_bits(value.to_bits().into())),
            Self::F64(value) => Self::F64(-value),
        }
    }
}

/// The nearest `.f32`. A NaN keeps its sign and the top of its payload, which `as` does not promise.
fn single_bits(value: f64) -> u32 {
    const QUIET_NAN: u32 = 0x7FC0_0000;
    if !value.is_nan() {
        return (value as f32).to_bits();
    }
    let sign = u32::from(value.is_sign_negative()) << 31;
    let payload = (value.to_bits() >> 29) as u32 & 0x003F_FFFF;
    sign | QUIET_NAN | payload
}

/// A number with its sign, such as `-4`, `0xFFU`, `1.5e3` or `0f3F800000`.
///
/// It prints as it was spelled, and two literals are equal if they are spelled alike. Make one with `From` or `parse`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Literal(Repr);

/// The spellings that compilers use need no allocation: the bits and the notation give them back.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Usual { bits: u64, negative: bool, notation: Notation },
    Spelled(Arc<Spelled>),
}

struct Spelled {
    value: Value,
    text: Box<str>,
}

impl PartialEq for Spelled {
    /// By the text alone, so that a NaN equals itself.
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
        Self(Repr::Usual { bits, negative, notation: Notation::Decimal })
    }

    /// The value.
    pub fn value(&self) -> Value {
        match self.0 {
            Repr::Spelled(ref spelled) => spelled.value,
            Repr::Usual { bits, negative, notation } => {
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
            Repr::Usual { bits, negative: false, notation: Notation::Decimal } => bits.try_into().ok(),
            _ => None,
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Usual { negative, .. } => *negative,
            Repr::Spelled(spelled) => spelled.text.starts_with('-'),
        }
    }

    /// Whether it is a `0f` literal, which can join an expression only in parentheses.
    pub(crate) fn is_single(&self) -> bool {
        matches!(self.value(), Value::F32(_))
    }

    /// Reads a number token. The error says what is wrong with it.
    #[inline]
    pub(crate) fn read(word: &str, negative: bool) -> Result<Self, &'static str> {
        match short_decimal(word) {
            Some(bits) => Ok(Self::decimal(bits, negative)),
            None => Self::read_any(word, negative),
        }
    }

    fn read_any(word: &str, negative: bool) -> Result<Self, &'static str> {
        let (prefix, digits) = word.split_at_checked(2).unwrap_or_default();
        let has = |class: fn(&u8) -> bool| digits.as_bytes().iter().any(class);
        let (lowercase, uppercase) = (has(u8::is_ascii_lowercase), has(u8::is_ascii_uppercase));
        let usual = |bits, notation| Ok(Self(Repr::Usual { bits, negative, notation }));
        let value = match prefix {
            "0f" | "0F" => {
                let bits = float_bits(digits, 8).ok_or("`0f` takes exactly 8 hexadecimal digits")?;
                if negative {
                    return Err("a `0f` literal takes no sign");
                }
                if prefix == "0f" && !lowercase {
                    return usual(bits, Notation::F32);
                }
                Value::F32(f32::from_bits(bits as u32))
            }
            "0d" | "0D" => {
                let bits = float_bits(digits, 16).ok_or("`0d` takes exactly 16 hexadecimal digits")?;
                if prefix == "0d" && !lowercase {
                    return usual(bits, Notation::F64);
                }
                Value::F64(f64::from_bits(bits))
            }
            "0x" if digits.len() <= 16 && !(lowercase && uppercase) && !word.ends_with('U') => {
                return usual(magnitude(digits, 16)?, Notation::Hexadecimal { digits: digits.len() as u8, lowercase });
            }
            "0x" | "0X" => integer(digits, 16)?,
            "0b" | "0B" => integer(digits, 2)?,
            _ if word.contains(['.', 'e', 'E']) => Value::F64(decimal_float(word)?),
            _ if word.starts_with('0') => integer(word, 8)?,
            _ => match word.parse() {
                Ok(bits) => return usual(bits, Notation::Decimal),
                Err(_) => integer(word, 10)?,
            },
        };
        let (value, text) = if negative { (value.negated(), format!("-{word}").into()) } else { (value, word.into()) };
        Ok(Self(Repr::Spelled(Arc::new(Spelled { value, text }))))
    }
}

fn float_bits(digits: &str, count: usize) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == count)
}

fn integer(word: &str, radix: u32) -> Result<Value, &'static str> {
    let bits = magnitude(word.strip_suffix('U').unwrap_or(word), radix)?;
    Ok(if word.ends_with('U') || bits > i64::MAX as u64 { Value::Unsigned(bits) } else { Value::Signed(bits as i64) })
}

/// As in ptxas, the value wraps around, and overflows only if a digit follows once the top bit is set.
fn magnitude(digits: &str, radix: u32) -> Result<u64, &'static str> {
    if digits.is_empty() {
        return Err("it has no digits");
    }
    digits.chars().try_fold(0_u64, |value, digit| match digit.to_digit(radix) {
        None if radix == 8 && digit.is_ascii_digit() => Err("a leading 0 makes it octal"),
        None => Err("it has a wrong digit or suffix; the only suffix is `U`"),
        Some(_) if value > i64::MAX as u64 => Err("it does not fit in 64 bits"),
        Some(digit) => Ok(value.wrapping_mul(radix.into()).wrapping_add(digit.into())),
    })
}

fn decimal_float(word: &str) -> Result<f64, &'static str> {
    let value: f64 = word.parse().map_err(|_| "it has a wrong digit or suffix")?;
    let is_zero = word.bytes().take_while(|byte| !matches!(byte, b'e' | b'E')).all(|byte| matches!(byte, b'0' | b'.'));
    if value.is_normal() || is_zero { Ok(value) } else { Err("it is outside the range of a normal `.f64`") }
}

impl Literal {
    /// Appends it as it was spelled.
    pub(crate) fn write(&self, out: &mut String) {
        let (bits, negative, notation) = match self.0 {
            Repr::Usual { bits, negative, notation } => (bits, negative, notation),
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
        out.extend((0..digits).rev().map(|place| char::from(alphabet[(bits >> (4 * place)) as usize & 15])));
    }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

crate::__serde_as_text!(Literal);

macro_rules! from_numbers {
    ($($number:ty: |$value:ident| ($bits:expr, $negative:expr, $notation:ident),)+) => {$(
        impl From<$number> for Literal {
            #[inline]
            fn from($value: $number) -> Self {
                Self(Repr::Usual { bits: $bits, negative: $negative, notation: Notation::$notation })
            }
        }

        impl From<$number> for super::Expr {
            fn from(value: $number) -> Self {
                Self::Literal(value.into())
            }
        }

        impl From<$number> for super::Operand {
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
    f32: |value| (value.to_bits().into(), false, F32),
    f64: |value| (value.to_bits(), false, F64),
}
