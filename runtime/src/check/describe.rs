//! Words for what an operand should be, and for what it is.

use super::operand::{Found, first_type};
use super::plan::{Typed, Want};
use super::types;
use crate::analysis::scope::Symbol;
use crate::ast::Value;
use crate::diagnostic::one_of;
use crate::table::{Kind, Role};

pub(super) fn describe(wants: &[Want], role: Role) -> String {
    let run = |&(first, last, step): &(i64, i64, i64)| match step {
        _ if first == last => first.to_string(),
        1 => format!("{first}..={last}"),
        _ => format!("{first}, {}, ... {last}", first.saturating_add(step)),
    };
    let one = |want: &Want| match want {
        Want::Typed(Typed { ty, register: false, .. }) => format!("a `{ty}` constant"),
        Want::Typed(Typed { ty, wider, constant, .. }) => {
            let takes_constants = *constant && role == Role::Read && types::has_constants(*ty);
            format!(
                "a `{ty}`{} register{}",
                if *wider { " or wider" } else { "" },
                if takes_constants { " or constant" } else { "" }
            )
        }
        Want::Vector(elements, count, _) => {
            let ty = first_type(elements).map(|it| format!(" `{}`", it.ty)).unwrap_or_default();
            format!("a vector of{}{ty} values", count.map(|count| format!(" {count}")).unwrap_or_default())
        }
        Want::Memory(_, space) => space.map_or("an address".into(), |space| format!("an address in `{space}`")),
        Want::Other(Kind::Integer([])) => "an integer constant".into(),
        Want::Other(Kind::Integer(runs)) => one_of(&runs.iter().map(run).collect::<Vec<_>>()),
        Want::Other(Kind::Opaque(ty)) => format!("a `{ty}`"),
        Want::Other(Kind::Sink) => "`_`".into(),
        Want::Other(Kind::Special) => "a special register of that size".into(),
        Want::Other(Kind::Symbol) => "a variable that fits".into(),
        Want::Other(Kind::Label) => "a label".into(),
        Want::Other(Kind::Targets) => "a `.branchtargets` list".into(),
        Want::Other(Kind::Callee) => "a function or a register".into(),
        Want::Other(Kind::Signature) => "a `.callprototype`, a `.calltargets` list or a table of functions".into(),
        Want::Other(_) => "something else".into(),
    };
    wants.iter().map(one).collect::<Vec<_>>().join(", or ")
}

impl<I> Found<'_, I> {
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
                (Symbol::Function(function), _) => if function.is_kernel() { "a kernel" } else { "a function" }.into(),
                (Symbol::Label(_), _) => "a label".into(),
                (Symbol::CallPrototype(_), _) => "a call prototype".into(),
                _ => "a list of targets".into(),
            },
        }
    }
}
