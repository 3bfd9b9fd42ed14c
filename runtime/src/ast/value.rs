//! The value of a constant, and the bits that ptxas encodes for it in an operand or initialiser of a given type.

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
    /// Where a 64-bit type is expected, ptxas does not widen a `0f` literal like this: see [`bits_as`](Self::bits_as).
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
