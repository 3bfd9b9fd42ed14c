//! PTX's type compatibility: which registers, constants and addresses can be an operand of a given type.

use super::mnemonic_facts::Typed;
use crate::ast::Value;
use crate::vocabulary::{ScalarType, SpecialRegister, TypeClass};

/// Whether `ty` is a signed or unsigned integer that is not packed.
fn is_plain_integer(ty: ScalarType) -> bool {
    (ty.is_signed() || ty.is_unsigned())
        && !matches!(ty, ScalarType::U8x4 | ScalarType::S8x4 | ScalarType::U16x2 | ScalarType::S16x2)
}

/// Whether a register of another type can stand for `ty`, if their widths are left aside.
fn class_fits(register: ScalarType, ty: ScalarType) -> bool {
    match (register.class(), ty.class()) {
        (TypeClass::Predicate, _) | (_, TypeClass::Predicate) => false,
        (TypeClass::Bits, _) | (_, TypeClass::Bits) => true,
        (_, TypeClass::Signed | TypeClass::Unsigned) => {
            register == ScalarType::F16x2 || (is_plain_integer(register) && is_plain_integer(ty))
        }
        _ => false,
    }
}

#[inline]
pub(super) fn register_fits(register: ScalarType, wanted: &Typed) -> bool {
    let ty = wanted.ty;
    let is_wide_enough = || register.bytes() == ty.bytes() || (wanted.wider && register.bytes() > ty.bytes());
    register == ty || (is_wide_enough() && class_fits(register, ty))
}

#[inline]
pub(super) fn constant_fits(value: Value, ty: ScalarType) -> bool {
    match value {
        Value::Signed(_) | Value::Unsigned(_) => {
            matches!(ty.class(), TypeClass::Bits | TypeClass::Predicate) || is_plain_integer(ty)
        }
        Value::F32(_) => matches!(ty, ScalarType::F32 | ScalarType::F64 | ScalarType::B32),
        Value::F64(_) => matches!(ty, ScalarType::F32 | ScalarType::F64 | ScalarType::B64),
    }
}

pub(super) fn has_constants(ty: ScalarType) -> bool {
    constant_fits(Value::Signed(0), ty) || constant_fits(Value::F64(0.0), ty)
}

/// `register+constant` has the register's class, and any width.
pub(super) fn sum_fits(register: ScalarType, ty: ScalarType) -> bool {
    let is_plain_float = |ty| matches!(ty, ScalarType::F16 | ScalarType::F32 | ScalarType::F64);
    register == ty || class_fits(register, ty) || (is_plain_float(register) && is_plain_float(ty))
}

/// `variable+constant` is an integer of any width.
pub(super) fn address_fits(ty: ScalarType) -> bool {
    ty.class() == TypeClass::Bits || is_plain_integer(ty)
}

pub(super) fn special_fits(register: SpecialRegister, wanted: &Typed) -> bool {
    let fits = |ty: &ScalarType| register_fits(*ty, wanted);
    wanted.ty == register.ty()
        || (!wanted.ty.is_float() && (fits(&register.ty()) || register.former_types().iter().any(fits)))
}
