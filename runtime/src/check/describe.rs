//! Phrases for messages: what an operand should be, and what it is.

use super::mnemonic_facts::{Allowed, Typed};
use super::operand::{Resolved, first_type};
use super::types;
use crate::analysis::scope::Symbol;
use crate::ast::Value;
use crate::diagnostic::one_of;
use crate::table::{Kind, Role, Run, Space};
use crate::vocabulary::ScalarType;

pub(super) fn describe(allowed: &[Allowed], role: Role) -> String {
    allowed.iter().map(|kind| describe_kind(kind, role)).collect::<Vec<_>>().join(", or ")
}

/// Like [`describe`], but only for the kinds that `is_like` accepts, unless it accepts none.
pub(super) fn describe_nearest(allowed: &[Allowed], role: Role, is_like: impl Fn(&Allowed) -> bool) -> String {
    let nearest: Vec<_> = allowed.iter().filter(|kind| is_like(kind)).map(|kind| describe_kind(kind, role)).collect();
    if nearest.is_empty() { describe(allowed, role) } else { nearest.join(", or ") }
}

/// The type of a register for `ty`, which may be a format that only instructions name.
pub(super) fn register_type(ty: ScalarType) -> String {
    if ty.is_declarable() { ty.to_string() } else { format!(".b{}", 8 * ty.bytes()) }
}

fn describe_runs(runs: &[Run]) -> String {
    match *runs {
        [Run { first, last, step: 1 }] if last.abs_diff(first) > 1 => format!("from {first} to {last}"),
        [Run { first, last, step: 1 }] if first != last => format!("`{first}` or `{last}`"),
        _ => one_of(&runs.iter().map(describe_run).collect::<Vec<_>>()),
    }
}

fn describe_run(&Run { first, last, step }: &Run) -> String {
    if first == last {
        first.to_string()
    } else if step == 1 {
        format!("{first}..={last}")
    } else {
        format!("{first}, {}, ... {last}", first.saturating_add(step))
    }
}

fn describe_kind(kind: &Allowed, role: Role) -> String {
    match kind {
        Allowed::Typed(Typed { ty, register: false, .. }) => format!("a `{ty}` constant"),
        Allowed::Typed(Typed { ty, wider, constant, .. }) => {
            let takes_constants = *constant && role == Role::Read && types::has_constants(*ty);
            let or_wider = if *wider { " or wider" } else { "" };
            let or_constant = if takes_constants { " or constant" } else { "" };
            format!("a `{}`{or_wider} register{or_constant}", register_type(*ty))
        }
        Allowed::Vector(elements, count, _) => {
            let ty = first_type(elements).map(|it| format!(" `{}`", it.ty)).unwrap_or_default();
            let values = if *count == Some(1) { "value" } else { "values" };
            let count = count.map(|count| format!(" {count}")).unwrap_or_default();
            format!("a vector of{count}{ty} {values}")
        }
        Allowed::Memory(access, _) if access.space == Space::TensorMemory => {
            "a tensor memory address in a 32-bit integer register".into()
        }
        Allowed::Memory(_, None) => "an address".into(),
        Allowed::Memory(_, Some(space)) => format!("an address in `{space}`"),
        Allowed::Other(Kind::Integer([])) => "an integer constant".into(),
        Allowed::Other(Kind::Integer(runs)) => describe_runs(runs),
        Allowed::Other(Kind::Opaque(ty)) => format!("a `{ty}`"),
        Allowed::Other(Kind::Sink) => "`_`".into(),
        Allowed::Other(Kind::Special) => "a special register of that size".into(),
        Allowed::Other(Kind::Symbol) => "a variable that fits".into(),
        Allowed::Other(Kind::Label) => "a label".into(),
        Allowed::Other(Kind::Targets) => "a `.branchtargets` list".into(),
        Allowed::Other(Kind::Callee) => "a function or a register".into(),
        Allowed::Other(Kind::Signature) => "a `.callprototype`, a `.calltargets` list or a table of functions".into(),
        Allowed::Other(_) => "something else".into(),
    }
}

impl<I> Resolved<'_, I> {
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Register { ty, lanes: 1, .. } => format!("a `{ty}` register"),
            Self::Register { ty, lanes, .. } => format!("a `.v{lanes} {ty}` register"),
            Self::Special(register) if register.is_vector() => "a vector of special registers".into(),
            Self::Special(register) => format!("a `{}` special register", register.ty()),
            Self::RegisterPlusConstant(ty) => format!("a `{ty}` register plus a constant"),
            Self::Constant(Value::F32(_)) => "a 32-bit float".into(),
            Self::Constant(Value::F64(_)) => "a 64-bit float".into(),
            Self::Constant(Value::Signed(value)) => format!("the integer {value}"),
            Self::Constant(Value::Unsigned(value)) => format!("the integer {value}"),
            Self::Sink => "the sink".into(),
            Self::Symbol { symbol, .. } => match (symbol, symbol.storage()) {
                (_, Some(storage)) => format!("a `{} {}` variable", storage.space, storage.ty),
                (Symbol::Function(function), _) if function.is_kernel() => "a kernel".into(),
                (Symbol::Function(_), _) => "a function".into(),
                (Symbol::Label(_), _) => "a label".into(),
                (Symbol::CallPrototype(_), _) => "a call prototype".into(),
                (Symbol::CallTargets(_), _) => "a `.calltargets` list".into(),
                _ => "a `.branchtargets` list".into(),
            },
        }
    }
}
