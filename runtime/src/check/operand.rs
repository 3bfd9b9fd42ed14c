//! One operand against what its declaration wants.

use super::describe::describe;
use super::fault::{Fault, Part};
use super::plan::{Expectation, Typed, Want};
use super::{Checker, types};
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{
    Architecture, Expr, FeatureSet, Guard, Instruction, Name, Operand, SpecialRegister, Storage, Value, VectorSize,
};
use crate::diagnostic::{Code, quoted};
use crate::table::{Environment, InstructionSet, Kind, OperandRef, Role};
use crate::vocabulary::{ScalarType, StateSpace};

pub(super) type Checked<T = ()> = Result<T, Fault>;

/// The operand that is being checked, and all that is around it.
pub(super) struct Site<'a, 'm, I> {
    pub(super) checker: &'a mut Checker<'m, I>,
    pub(super) instruction: &'m Instruction<I>,
    pub(super) environment: Environment<'a>,
    pub(super) scope: &'a Scope<'m, I>,
    pub(super) slot: usize,
}

/// What an operand that is not in braces turns out to be.
pub(super) enum Found<'m, I> {
    Register {
        ty: ScalarType,
        lanes: u32,
        symbol: Symbol<'m, I>,
    },
    Special(SpecialRegister),
    /// `%r1+4`
    RegisterPlusConstant(ScalarType),
    /// A variable, function, label or list. `is_computed` for `v+4`, which can stand where a constant can.
    Symbol {
        symbol: Symbol<'m, I>,
        is_computed: bool,
    },
    Constant(Value),
    Sink,
}

impl<'m, I: InstructionSet> Site<'_, 'm, I> {
    /// The operand's name in the manual.
    pub(super) fn name(&self) -> &'static str {
        self.environment.syntax.operands[self.slot].name
    }

    #[inline]
    pub(super) fn operand(&mut self, operand: OperandRef<'m>, expectation: Option<&Expectation>) -> Checked {
        let (wants, role) = expectation.map_or((&[Want::Other(&Kind::Any)][..], Role::Read), |it| (&it.wants, it.role));
        if let (OperandRef::Value(Operand::Name(name)), [Want::Typed(typed), ..]) = (operand, wants)
            && let Some(Storage { space: StateSpace::Reg, vector: None, ty, .. }) = self.scope.member_storage(name)
            && typed.register
            && types::register_fits(*ty, typed)
        {
            return Ok(());
        }
        self.any_operand(operand, wants, role)
    }

    #[inline(never)]
    fn any_operand(&mut self, operand: OperandRef<'m>, wants: &[Want], role: Role) -> Checked {
        match operand {
            OperandRef::Address(address) => self.address(address, wants),
            OperandRef::List(list) => self.list(list, wants),
            OperandRef::Value(Operand::Vector(elements)) => self.vector(elements, wants, role),
            OperandRef::Value(operand) => {
                let found = self.find(operand)?;
                if wants.iter().any(|want| self.fits(&found, want, wants, role)) {
                    // The first member of a tuple.
                    if let [Want::Memory(access, space)] = wants {
                        self.address_width(&found, access, *space)?;
                    }
                    self.address_taken(operand, &found, wants)?;
                    return self.call_part(&found, wants);
                }
                Err(self.mismatch(operand, &found, wants, role))
            }
        }
    }

    pub(super) fn guard(&mut self, guard: &Guard) -> Checked {
        self.predicate(&guard.predicate).map(drop)
    }

    fn predicate(&mut self, name: &Name) -> Checked<Found<'m, I>> {
        match self.find_name(name)? {
            found @ (Found::Register { ty: ScalarType::Pred, .. }
            | Found::Special(SpecialRegister::IsExplicitCluster)) => Ok(found),
            found => Err(Self::blame(
                Fault::of(Code::Type, format!("{} is {}, not a predicate", quoted(name), found.describe())),
                &found,
            )
            .at_name(name)),
        }
    }

    #[inline]
    pub(super) fn find(&mut self, operand: &Operand) -> Checked<Found<'m, I>> {
        match operand {
            Operand::Name(name) => self.find_name(name),
            Operand::Not(name) => self.predicate(name),
            Operand::Immediate(expr) => self.constant(expr).map(Found::Constant),
            Operand::Sink | Operand::Vector(_) => Ok(Found::Sink),
            Operand::Special(register) => {
                let found = self.find_name(&Name::trusted(&register.name()))?;
                Ok(if let Found::Special(_) = found { Found::Special(*register) } else { found.element() })
            }
            Operand::Component(name, component) => match self.find_name(name)? {
                found @ Found::Register { lanes: 2.., .. } if found.lanes() as usize > component.index() => {
                    Ok(found.element())
                }
                found => {
                    let message = format!("{} is {}, which has no `{component}`", quoted(name), found.describe());
                    Err(Self::blame(Fault::of(Code::Type, message), &found))
                }
            },
            Operand::Offset(sum) => {
                self.integer(&sum.offset)?;
                self.find_sum(&sum.base)
            }
            Operand::Element(element) => {
                self.array_element(element).map(|symbol| Found::Symbol { symbol, is_computed: false })
            }
        }
    }

    fn find_sum(&mut self, base: &Name) -> Checked<Found<'m, I>> {
        match self.find_name(base)? {
            Found::Symbol { symbol, .. } if symbol.storage().is_some() => {
                Ok(Found::Symbol { symbol, is_computed: true })
            }
            Found::Register { ty, lanes: 1, .. } => Ok(Found::RegisterPlusConstant(ty)),
            Found::Special(SpecialRegister::IsExplicitCluster) => Ok(Found::RegisterPlusConstant(ScalarType::Pred)),
            // In a sum, ptxas takes a special register as untyped bits.
            Found::Special(register) if !register.is_vector() => Ok(Found::RegisterPlusConstant(ScalarType::B32)),
            found => {
                let message = format!("{} is {}, which cannot have an offset", quoted(base), found.describe());
                Err(Self::blame(Fault::of(Code::Type, message), &found))
            }
        }
    }

    #[inline]
    pub(super) fn find_name(&mut self, name: &Name) -> Checked<Found<'m, I>> {
        let Some(symbol) = self.scope.resolve(name) else { return self.find_special(name) };
        Ok(match symbol.storage() {
            Some(storage) if storage.space == StateSpace::Reg => {
                Found::Register { ty: storage.ty, lanes: storage.vector.map_or(1, VectorSize::lanes), symbol }
            }
            _ => Found::Symbol { symbol, is_computed: false },
        })
    }

    fn find_special(&mut self, name: &Name) -> Checked<Found<'m, I>> {
        let Some(register) = SpecialRegister::named(name) else {
            return Err(Fault::new(Part::Mnemonic, self.checker.undeclared(name, self.instruction.span, self.scope))
                .at_name(name));
        };
        let (version, number) = register.since();
        let targets = [Architecture::new(number, FeatureSet::Baseline)];
        self.checker.needs.add(Some(version), &targets);
        match self.checker.unmet(|| quoted(name), Some(version), &targets).pop() {
            Some(unmet) => Err(Fault::new(Part::Mnemonic, unmet).at_name(name)),
            None => Ok(Found::Special(register)),
        }
    }

    #[inline]
    pub(super) fn constant(&self, expr: &Expr) -> Checked<Value> {
        expr.evaluate().map_err(|error| Fault::of(Code::Value, error.to_string()))
    }

    pub(super) fn integer(&self, expr: &Expr) -> Checked<i64> {
        self.constant(expr)?.as_i64().ok_or_else(|| Fault::of(Code::Type, "an offset is an integer, not a float"))
    }

    /// Whether `found` is what `want`, one of `wants`, asks for.
    #[inline]
    pub(super) fn fits(&self, found: &Found<'m, I>, want: &Want, wants: &[Want], role: Role) -> bool {
        let is_read = role == Role::Read;
        match (want, found) {
            (Want::Typed(typed), Found::Register { ty, lanes: 1, .. }) => {
                typed.register && types::register_fits(*ty, typed)
            }
            (Want::Typed(typed), Found::Constant(value)) => {
                is_read && typed.constant && types::constant_fits(*value, typed.ty)
            }
            (Want::Typed(typed), Found::RegisterPlusConstant(ty)) => {
                is_read && typed.constant && types::sum_fits(*ty, typed.ty)
            }
            (Want::Typed(typed), Found::Symbol { is_computed: true, .. }) => {
                is_read && typed.constant && types::address_fits(typed.ty)
            }
            // A function's name is a constant that fits any type.
            (Want::Typed(typed), Found::Symbol { symbol: Symbol::Function(_), .. }) => {
                is_read && typed.constant && !wants.iter().any(|want| matches!(want, Want::Other(Kind::Symbol)))
            }
            (Want::Vector(..), _) => self.vector_register_fits(found, want, wants),
            (Want::Memory(access, space), _) => self.base_fits(found, access, *space),
            (Want::Other(Kind::Any), _) | (Want::Other(Kind::Sink), Found::Sink) => true,
            (Want::Other(Kind::Integer(runs)), Found::Constant(value)) => {
                value.as_i64().is_some_and(|value| is_among(value, runs))
            }
            (Want::Other(Kind::Special), Found::Special(register)) => {
                !register.is_vector() && first_type(wants).is_none_or(|it| types::special_fits(*register, it))
            }
            (Want::Other(Kind::Callee), Found::Register { .. }) => true,
            (Want::Other(kind), Found::Symbol { symbol, .. }) => self.symbol_fits(*symbol, kind, wants),
            _ => false,
        }
    }

    /// Points also at the declaration of what was found.
    pub(super) fn blame(fault: Fault, found: &Found<'m, I>) -> Fault {
        match found {
            Found::Register { symbol, .. } | Found::Symbol { symbol, .. } => fault.declared_at(symbol),
            _ => fault,
        }
    }

    #[cold]
    pub(super) fn mismatch(&self, operand: &Operand, found: &Found<'m, I>, wants: &[Want], role: Role) -> Fault {
        let is_range = matches!(found, Found::Constant(_))
            && wants.iter().any(|want| matches!(want, Want::Other(Kind::Integer(_))));
        let message = format!(
            "`{}` must be {}, but {} is {}",
            self.name(),
            describe(wants, role),
            quoted(&operand.to_string()),
            found.describe()
        );
        let fault = Self::blame(Fault::of(if is_range { Code::Value } else { Code::Type }, message), found);
        match (found, first_type(wants)) {
            (Found::Special(_), _) => fault.with_help("`mov` it to a register first"),
            (Found::Symbol { symbol, .. }, Some(_)) if symbol.storage().is_some() => {
                fault.with_help("`ld` reads a variable, and `mov` takes its address")
            }
            (
                Found::Constant(Value::Signed(value)),
                Some(Typed { ty: ScalarType::F32 | ScalarType::F64, constant: true, .. }),
            ) => fault.with_help(format!("integers never convert; write `{value}.0`")),
            (Found::Register { ty, .. }, Some(wanted))
                if role == Role::Read && *ty != ScalarType::Pred && wanted.ty != ScalarType::Pred =>
            {
                fault.with_help(format!("declare it as `.b{}`, or convert it with `cvt`", 8 * wanted.ty.bytes()))
            }
            _ => fault,
        }
    }
}

fn is_among(value: i64, runs: &[(i64, i64, i64)]) -> bool {
    runs.is_empty()
        || runs.iter().any(|(first, last, step)| {
            (*first..=*last).contains(&value) && value.abs_diff(*first) % step.unsigned_abs() == 0
        })
}

pub(super) fn first_type(wants: &[Want]) -> Option<&Typed> {
    wants.iter().find_map(|want| match want {
        Want::Typed(typed) => Some(typed),
        Want::Vector(elements, ..) => first_type(elements),
        _ => None,
    })
}

impl<I> Found<'_, I> {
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
