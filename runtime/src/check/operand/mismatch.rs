//! Words the error for an operand that is none of the kinds that its declaration allows.

use super::{OperandChecker, Resolved, first_type};
use crate::ast::{Literal, Operand, Value};
use crate::check::describe::{describe_nearest, register_type};
use crate::check::mnemonic_facts::{Allowed, Typed};
use crate::check::types;
use crate::check::violation::Violation;
use crate::diagnostic::{Code, quoted};
use crate::table::{InstructionSet, Kind, Role};
use crate::vocabulary::ScalarType;

impl<'m, I: InstructionSet> OperandChecker<'_, 'm, I> {
    #[cold]
    pub(in crate::check) fn mismatch(
        &self,
        operand: &Operand,
        resolved: &Resolved<'m, I>,
        allowed: &[Allowed],
        role: Role,
    ) -> Violation {
        let text = operand.to_string();
        let takes =
            |is_it: fn(&Kind) -> bool| allowed.iter().any(|it| matches!(it, Allowed::Other(kind) if is_it(kind)));
        let takes_vectors = allowed.iter().any(|kind| matches!(kind, Allowed::Vector(_, None | Some(4), _)));
        let takes_specials = takes(|kind| matches!(kind, Kind::Special));
        match resolved {
            Resolved::Special(_) if role != Role::Read => {
                return Violation::of(
                    Code::Type,
                    format!("{} is a special register, and cannot be written", quoted(&text)),
                );
            }
            Resolved::Special(register) if register.is_vector() && (takes_specials || !takes_vectors) => {
                let violation = Violation::of(
                    Code::Type,
                    format!("{} is a vector, but `{}` is one value", quoted(&text), self.name()),
                );
                let how = if takes_specials { "name a component" } else { "`mov` a component to a register first" };
                return violation.with_help(format!("{how}: `{text}.x`, `{text}.y` or `{text}.z`"));
            }
            _ => {}
        }
        let is_range = matches!(resolved, Resolved::Constant(_)) && takes(|kind| matches!(kind, Kind::Integer(_)));
        let wanted = describe_nearest(allowed, role, |kind| is_like(resolved, kind, is_range));
        let found = match resolved {
            Resolved::Constant(value) if value.as_i64().is_some_and(|value| value.to_string() == text) => {
                if is_range {
                    format!("not {}", quoted(&text))
                } else {
                    format!("not the integer {}", quoted(&text))
                }
            }
            _ => format!("but {} is {}", quoted(&text), resolved.describe()),
        };
        let code = if is_range { Code::Value } else { Code::Type };
        let violation =
            Violation::of(code, format!("`{}` must be {wanted}, {found}", self.name())).with_declaration(resolved);
        let help = match first_type(allowed) {
            _ if takes(|kind| matches!(kind, Kind::Opaque(_))) || is_range => None,
            Some(wanted) => help(resolved, wanted, role, takes(|kind| matches!(kind, Kind::Special | Kind::Symbol))),
            None => None,
        };
        if let Some(help) = help { violation.with_help(help) } else { violation }
    }
}

/// Whether `kind` is probably what the author of `resolved` meant. The message leaves out the other kinds.
fn is_like<I>(resolved: &Resolved<'_, I>, kind: &Allowed, is_range: bool) -> bool {
    match kind {
        _ if is_range => matches!(kind, Allowed::Other(Kind::Integer(_))),
        Allowed::Vector(..) => resolved.lanes() > 1,
        Allowed::Other(Kind::Special) => matches!(resolved, Resolved::Special(_)),
        Allowed::Other(Kind::Symbol) => matches!(resolved, Resolved::Symbol { .. }),
        Allowed::Other(Kind::Sink) => false,
        _ => resolved.lanes() == 1,
    }
}

/// Says how to get a value of the `wanted` type. `takes_more` is true if the operand may also be a special register or
/// a variable.
fn help<I>(resolved: &Resolved<'_, I>, wanted: &Typed, role: Role, takes_more: bool) -> Option<String> {
    match *resolved {
        Resolved::Special(register) if !takes_more => Some(format!("`mov` it to a `{}` register first", register.ty())),
        Resolved::Special(register) if !register.is_predicate() => {
            Some(format!("read it as `{}`, and convert that with `cvt`", register.ty()))
        }
        Resolved::Symbol { symbol, .. } if symbol.storage().is_some() && !takes_more => Some(match role {
            Role::Read => "`ld` reads a variable, and `mov` takes its address".into(),
            _ => "`st` writes a register to a variable".into(),
        }),
        Resolved::Constant(value) if wanted.constant && role == Role::Read => constant_help(value, wanted.ty),
        Resolved::Register { ty, lanes: 1, .. } if wanted.register => register_help(ty, wanted, role),
        _ => None,
    }
}

fn constant_help(value: Value, wanted: ScalarType) -> Option<String> {
    match (value, wanted) {
        (Value::Signed(value), ScalarType::F32 | ScalarType::F64) => {
            Some(format!("integers never convert; write `{value}.0`"))
        }
        (Value::F64(value), ScalarType::B32) => {
            Some(format!("as a 32-bit float, it is `{}`", Literal::from(value as f32)))
        }
        (Value::F32(value), ScalarType::B64) => {
            Some(format!("as a 64-bit float, it is `{}`", Literal::from(f64::from(value))))
        }
        _ if !types::has_constants(wanted) => {
            Some(format!("`{wanted}` has no constants; put the bits in a register with `mov.b{}`", 8 * wanted.bytes()))
        }
        _ => None,
    }
}

fn register_help(ty: ScalarType, wanted: &Typed, role: Role) -> Option<String> {
    if ty == ScalarType::Pred || wanted.ty == ScalarType::Pred {
        return None;
    }
    let needed = register_type(wanted.ty);
    Some(if ty.bytes() == wanted.ty.bytes() {
        format!("to keep its bits, declare it as `.b{}`", 8 * ty.bytes())
    } else if role == Role::Read {
        format!("convert it to a `{needed}` register with `cvt`")
    } else {
        return None;
    })
}
