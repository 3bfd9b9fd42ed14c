//! Checks one operand against its declaration in the facts: resolves its names, and tests each allowed kind.
//!
//! Addresses go on to `address.rs`, vectors to `vector.rs`, and the lists of a call to `call.rs`.

mod mismatch;

use super::mnemonic_facts::{Allowed, OperandDeclaration, Typed};
use super::violation::{Part, Violation};
use super::{Checker, types};
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Expr, Guard, Instruction, Name, Operand, SpecialRegister, Value, VectorSize};
use crate::diagnostic::{Code, quoted};
use crate::table::{Environment, InstructionSet, Kind, OperandRef, Role};
use crate::vocabulary::{ScalarType, StateSpace};

pub(super) type Checked<T = ()> = Result<T, Violation>;

/// Checks the operands of one instruction.
pub(super) struct OperandChecker<'a, 'm, I> {
    pub(super) checker: &'a mut Checker<'m, I>,
    pub(super) instruction: &'m Instruction<I>,
    pub(super) environment: Environment<'a>,
    pub(super) scope: &'a Scope<'m, I>,
    /// The index of the operand that is being checked.
    pub(super) slot: usize,
}

/// An operand that is not in braces, with its name resolved or its constant evaluated.
pub(super) enum Resolved<'m, I> {
    Register {
        ty: ScalarType,
        lanes: u32,
        symbol: Symbol<'m, I>,
    },
    Special(SpecialRegister),
    /// `%r1+4`
    RegisterPlusConstant(ScalarType),
    /// A variable, function, label or list. `is_computed` is true for `v+4`, which can stand where a constant can.
    Symbol {
        symbol: Symbol<'m, I>,
        is_computed: bool,
    },
    Constant(Value),
    Sink,
}

impl<'m, I: InstructionSet> OperandChecker<'_, 'm, I> {
    /// The operand's name in the manual.
    pub(super) fn name(&self) -> &'static str {
        self.environment.syntax.operands[self.slot].name
    }

    #[inline]
    pub(super) fn operand(&mut self, operand: OperandRef<'m>, declaration: Option<&OperandDeclaration>) -> Checked {
        let Some(OperandDeclaration { allowed, role, .. }) = declaration else {
            return self.any_operand(operand, &[Allowed::Other(&Kind::Any)], Role::Read);
        };
        self.any_operand(operand, allowed, *role)
    }

    fn any_operand(&mut self, operand: OperandRef<'m>, allowed: &[Allowed], role: Role) -> Checked {
        match operand {
            OperandRef::Address(address) => self.address(address, allowed),
            OperandRef::List(list) => self.list(list, allowed),
            OperandRef::Value(Operand::Vector(elements)) => self.vector(elements, allowed, role),
            OperandRef::Value(operand) => self.scalar(operand, allowed, role),
        }
    }

    /// Checks an operand that is not in brackets or braces.
    #[inline]
    fn scalar(&mut self, operand: &Operand, allowed: &[Allowed], role: Role) -> Checked {
        let resolved = self.resolve(operand)?;
        if !allowed.iter().any(|kind| self.fits(&resolved, kind, allowed, role)) {
            return Err(self.mismatch(operand, &resolved, allowed, role));
        }
        // An address without brackets of its own is the first member of a tuple, as in `[a, {x, y}]`.
        if let [Allowed::Memory(access, space)] = allowed {
            self.address_width(&resolved, access, *space)?;
        }
        if matches!(resolved, Resolved::Special(register) if register.describes_per_cta_memory()) {
            self.checker.program.body().per_cta_memory_read.get_or_insert(self.instruction.span);
        }
        self.address_taken(operand, &resolved, allowed)?;
        self.call_part(&resolved, allowed)
    }

    pub(super) fn guard(&mut self, guard: &Guard) -> Checked {
        self.predicate(&guard.predicate)?;
        Ok(())
    }

    fn predicate(&mut self, name: &Name) -> Checked<Resolved<'m, I>> {
        match self.resolve_name(name)? {
            resolved @ Resolved::Register { ty: ScalarType::Pred, .. } => Ok(resolved),
            Resolved::Special(register) if register.is_predicate() => Ok(Resolved::Special(register)),
            resolved => {
                let message = format!("{} is {}, not a predicate", quoted(name), resolved.describe());
                Err(Violation::of(Code::Type, message).with_declaration(&resolved).at_name(name))
            }
        }
    }

    #[inline]
    pub(super) fn resolve(&mut self, operand: &Operand) -> Checked<Resolved<'m, I>> {
        match operand {
            Operand::Name(name) => self.resolve_name(name),
            Operand::Not(name) => self.predicate(name),
            Operand::Immediate(expr) => self.constant(expr).map(Resolved::Constant),
            Operand::Sink | Operand::Vector(_) => Ok(Resolved::Sink),
            Operand::Special(register) => {
                let resolved = self.resolve_name(&Name::trusted(&register.name()))?;
                Ok(if let Resolved::Special(_) = resolved { Resolved::Special(*register) } else { resolved.element() })
            }
            Operand::Component(name, component) => match self.resolve_name(name)? {
                resolved @ Resolved::Register { lanes: 2.., .. } if resolved.lanes() as usize > component.index() => {
                    Ok(resolved.element())
                }
                Resolved::Special(register) if register.is_vector() => {
                    Ok(Resolved::Special(register.with_axis(*component).unwrap_or(register)))
                }
                resolved => {
                    let message = format!("{} is {}, which has no `{component}`", quoted(name), resolved.describe());
                    Err(Violation::of(Code::Type, message).with_declaration(&resolved))
                }
            },
            Operand::Offset(sum) => {
                self.integer(&sum.offset)?;
                self.resolve_sum(&sum.base)
            }
            Operand::Element(element) => {
                self.array_element(element).map(|symbol| Resolved::Symbol { symbol, is_computed: false })
            }
        }
    }

    fn resolve_sum(&mut self, base: &Name) -> Checked<Resolved<'m, I>> {
        match self.resolve_name(base)? {
            Resolved::Symbol { symbol, .. } if symbol.storage().is_some() => {
                Ok(Resolved::Symbol { symbol, is_computed: true })
            }
            Resolved::Register { ty, lanes: 1, .. } => Ok(Resolved::RegisterPlusConstant(ty)),
            Resolved::Special(register) if register.is_predicate() => {
                Ok(Resolved::RegisterPlusConstant(ScalarType::Pred))
            }
            // In a sum, ptxas takes a special register as untyped bits.
            Resolved::Special(register) if !register.is_vector() => Ok(Resolved::RegisterPlusConstant(ScalarType::B32)),
            resolved => {
                let message = format!("{} is {}, which cannot have an offset", quoted(base), resolved.describe());
                Err(Violation::of(Code::Type, message).with_declaration(&resolved))
            }
        }
    }

    #[inline]
    pub(super) fn resolve_name(&mut self, name: &Name) -> Checked<Resolved<'m, I>> {
        let Some(symbol) = self.scope.resolve(name) else { return self.resolve_special(name) };
        Ok(match symbol.storage() {
            Some(storage) if storage.space == StateSpace::Reg => {
                Resolved::Register { ty: storage.ty, lanes: storage.vector.map_or(1, VectorSize::lanes), symbol }
            }
            _ => Resolved::Symbol { symbol, is_computed: false },
        })
    }

    fn resolve_special(&mut self, name: &Name) -> Checked<Resolved<'m, I>> {
        let declared = || Some(SpecialRegister::Declared(self.checker.declared_registers.get(name.as_str())?, None));
        let Some(register) = SpecialRegister::named(name).or_else(declared) else {
            let undeclared = self.checker.undeclared(name, self.instruction.span, self.scope);
            return Err(Violation::new(Part::Mnemonic, undeclared).at_name(name));
        };
        let (version, targets) = register.since();
        self.checker.needs.add(version, targets);
        match self.checker.unmet(|| quoted(name), version, targets).pop() {
            Some(unmet) => Err(Violation::new(Part::Mnemonic, unmet).at_name(name)),
            None => Ok(Resolved::Special(register)),
        }
    }

    #[inline]
    pub(super) fn constant(&self, expr: &Expr) -> Checked<Value> {
        expr.evaluate().map_err(|error| Violation::of(Code::Value, error.to_string()))
    }

    pub(super) fn integer(&self, expr: &Expr) -> Checked<i64> {
        self.constant(expr)?.as_i64().ok_or_else(|| Violation::of(Code::Type, "an offset is an integer, not a float"))
    }

    /// Whether `resolved` is what `kind`, one of `allowed`, asks for.
    #[inline]
    pub(super) fn fits(&self, resolved: &Resolved<'m, I>, kind: &Allowed, allowed: &[Allowed], role: Role) -> bool {
        let is_read = role == Role::Read;
        match (kind, resolved) {
            (Allowed::Typed(typed), Resolved::Register { ty, lanes: 1, .. }) => {
                typed.register && types::register_fits(*ty, typed)
            }
            (Allowed::Typed(typed), Resolved::Constant(value)) => {
                is_read && typed.constant && types::constant_fits(*value, typed.ty)
            }
            (Allowed::Typed(typed), Resolved::RegisterPlusConstant(ty)) => {
                is_read && typed.constant && types::sum_fits(*ty, typed.ty)
            }
            (Allowed::Typed(typed), Resolved::Symbol { is_computed: true, .. }) => {
                is_read && typed.constant && types::address_fits(typed.ty)
            }
            // A function's name is a constant that fits any type.
            (Allowed::Typed(typed), Resolved::Symbol { symbol: Symbol::Function(_), .. }) => {
                is_read && typed.constant && !allowed.iter().any(|kind| matches!(kind, Allowed::Other(Kind::Symbol)))
            }
            (Allowed::Vector(..), _) => self.vector_register_fits(resolved, kind),
            (Allowed::Memory(access, space), _) => self.base_fits(resolved, access, *space),
            (Allowed::Other(Kind::Any), _) | (Allowed::Other(Kind::Sink), Resolved::Sink) => true,
            (Allowed::Other(Kind::Integer(runs)), Resolved::Constant(value)) => {
                value.as_i64().is_some_and(|value| runs.is_empty() || runs.iter().any(|run| run.contains(value)))
            }
            (Allowed::Other(Kind::Special), Resolved::Special(register)) => {
                !register.is_vector() && first_type(allowed).is_none_or(|it| types::special_fits(*register, it))
            }
            (Allowed::Other(Kind::Callee), Resolved::Register { .. }) => true,
            (Allowed::Other(other), Resolved::Symbol { symbol, .. }) => self.symbol_fits(*symbol, other, allowed),
            _ => false,
        }
    }
}

/// The first typed kind among `allowed`, or among the elements of a vector there.
pub(super) fn first_type(allowed: &[Allowed]) -> Option<&Typed> {
    allowed.iter().find_map(|kind| match kind {
        Allowed::Typed(typed) => Some(typed),
        Allowed::Vector(elements, ..) => first_type(elements),
        _ => None,
    })
}

impl<I> Resolved<'_, I> {
    pub(super) fn lanes(&self) -> u32 {
        match self {
            Self::Register { lanes, .. } => *lanes,
            Self::Special(register) if register.is_vector() => 4,
            _ => 1,
        }
    }

    /// One element of a vector register.
    fn element(self) -> Self {
        if let Self::Register { ty, symbol, .. } = self { Self::Register { ty, lanes: 1, symbol } } else { self }
    }
}
