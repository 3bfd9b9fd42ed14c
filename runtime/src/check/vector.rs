//! Checks vector operands: lists in braces, and vector registers. `operand/mod.rs` calls this.

use super::address::is_scalar_variable;
use super::describe::describe_nearest;
use super::mnemonic_facts::{Allowed, Typed};
use super::operand::{Checked, OperandChecker, Resolved};
use super::types;
use super::violation::Violation;
use crate::ast::{Operand, Value};
use crate::diagnostic::{Code, counted, quoted};
use crate::table::{InstructionSet, Kind, Role};
use crate::vocabulary::{ScalarType, TypeClass};

/// The type of a vector's element, as far as it must agree with the other elements.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Register(ScalarType),
    /// A constant has a class of type, but takes its width from the vector's registers.
    Constant(ScalarType),
}

impl Element {
    /// `None` for the sink, and for what cannot be an element in this role.
    fn of<I>(resolved: &Resolved<'_, I>, role: Role) -> Option<Self> {
        Some(match resolved {
            Resolved::Register { ty, lanes: 1, .. } => Self::Register(*ty),
            _ if role != Role::Read => return None,
            Resolved::Special(register) if !register.is_vector() => Self::Register(untyped(register.ty())),
            Resolved::Constant(Value::F32(_)) => Self::Constant(ScalarType::F32),
            Resolved::Constant(Value::F64(_)) => Self::Constant(ScalarType::F64),
            Resolved::Constant(_) => Self::Constant(ScalarType::S64),
            Resolved::Symbol { symbol, .. } if symbol.storage().is_some() => Self::Constant(ScalarType::U64),
            _ => return None,
        })
    }

    fn ty(self) -> ScalarType {
        let (Self::Register(ty) | Self::Constant(ty)) = self;
        ty
    }

    /// Whether ptxas refuses the two elements as neighbours. Untyped bits go with any type.
    fn clashes_with(self, other: Self) -> bool {
        match (self, other) {
            _ if [self, other].iter().any(|it| it.ty().class() == TypeClass::Bits) => false,
            (Self::Register(one), Self::Register(other)) if one.is_float() => one != other,
            _ => self.ty().is_float() != other.ty().is_float(),
        }
    }
}

/// The bit type of the same width.
fn untyped(ty: ScalarType) -> ScalarType {
    match ty.bits() {
        8 => ScalarType::B8,
        16 => ScalarType::B16,
        32 => ScalarType::B32,
        64 => ScalarType::B64,
        _ => ty,
    }
}

/// ptxas takes `{v.x, r}` and `{r, 1}`, but not `{v.x, 1}`.
fn refuse_component_beside_constant(elements: &[Operand]) -> Checked {
    let is_component = |element: &&Operand| match element {
        Operand::Special(register) => register.axis().is_some(),
        _ => matches!(element, Operand::Component(..)),
    };
    let Some(component) = elements.iter().find(is_component) else { return Ok(()) };
    if !elements.iter().any(|element| matches!(element, Operand::Immediate(_))) {
        return Ok(());
    }
    let message = format!("a vector with a constant cannot have the component {}", quoted(&component.to_string()));
    Err(Violation::of(Code::Type, message).with_help("`mov` the component or the constant to a register first"))
}

/// What the elements of a vector have in common.
#[derive(Default)]
struct ElementTypes {
    register: Option<ScalarType>,
    last: Option<Element>,
    /// Whether the elements have several types. ptxas then takes them all as untyped bits.
    is_mixed: bool,
}

impl ElementTypes {
    /// Adds the next element, or says why it cannot follow the earlier elements.
    fn add(&mut self, element: Element) -> Result<(), &'static str> {
        if let Element::Register(ty) = element
            && self.register.replace(ty).is_some_and(|earlier| earlier.bits() != ty.bits())
        {
            return Err("the elements of a vector must all have one width");
        }
        let Some(last) = self.last.replace(element) else { return Ok(()) };
        if last.ty() == element.ty() {
            return Ok(());
        }
        self.is_mixed = true;
        if last.clashes_with(element) { Err("the elements of a vector must all have one kind of type") } else { Ok(()) }
    }

    /// Whether the vector as a whole fits, although one of its elements alone does not.
    fn fits(&self, kind: &Allowed) -> bool {
        let Some(ty) = self.register else { return false };
        let Allowed::Typed(typed @ Typed { register: true, .. }) = kind else { return false };
        if self.is_mixed {
            return types::register_fits(untyped(ty), typed);
        }
        // Integer registers pass for floats of their width, unless the kind says `reg`.
        let takes_integers = typed.constant && matches!(typed.ty, ScalarType::F32 | ScalarType::F64);
        types::register_fits(ty, typed) || (takes_integers && !ty.is_float() && ty.bits() == typed.ty.bits())
    }
}

impl<'m, I: InstructionSet> OperandChecker<'_, 'm, I> {
    fn length_fits(&self, kind: &Allowed, length: usize) -> bool {
        let Allowed::Vector(_, count, term) = kind else { return false };
        let count = count.or_else(|| self.environment.number((*term)?));
        count.is_none_or(|count| count == length as i64)
    }

    pub(super) fn vector_register_fits(&self, resolved: &Resolved<'m, I>, kind: &Allowed) -> bool {
        let Allowed::Vector(elements, ..) = kind else { return false };
        // A whole `%tid` can only be moved, like the address of a variable.
        let is_moved =
            || elements.iter().any(|element| matches!(element, Allowed::Other(Kind::Symbol | Kind::Special)));
        let element_fits = |element: &Allowed| match (element, resolved) {
            (Allowed::Typed(typed), Resolved::Register { ty, .. }) => types::register_fits(*ty, typed),
            (Allowed::Typed(typed), Resolved::Special(register)) => is_moved() && types::special_fits(*register, typed),
            (Allowed::Other(Kind::Any), _) => true,
            _ => false,
        };
        resolved.lanes() > 1 && self.length_fits(kind, resolved.lanes() as usize) && elements.iter().any(element_fits)
    }

    pub(super) fn vector(&mut self, elements: &[Operand], allowed: &[Allowed], role: Role) -> Checked {
        if allowed.iter().any(|kind| matches!(kind, Allowed::Other(Kind::Any))) {
            for element in elements {
                self.resolve(element)?;
            }
            return Ok(());
        }
        if elements.iter().all(|element| *element == Operand::Sink) {
            return Err(Violation::of(Code::Type, "a vector needs at least one element that is not `_`"));
        }
        refuse_component_beside_constant(elements)?;
        let mut first_violation = None;
        for kind in allowed {
            let Allowed::Vector(allowed_elements, ..) = kind else { continue };
            if !self.length_fits(kind, elements.len()) {
                continue;
            }
            let Err(violation) = self.elements(elements, allowed_elements, role) else { return Ok(()) };
            first_violation.get_or_insert(violation);
        }
        if let Some(violation) = first_violation {
            return Err(violation);
        }
        let wanted = describe_nearest(allowed, role, |kind| matches!(kind, Allowed::Vector(..)));
        let message = format!("`{}` must be {wanted}, but has {}", self.name(), counted(elements.len(), "element"));
        Err(Violation::of(Code::Type, message))
    }

    fn elements(&mut self, elements: &[Operand], allowed: &[Allowed], role: Role) -> Checked {
        let mut common = ElementTypes::default();
        let mut mismatch = None;
        for operand in elements {
            let resolved = self.resolve(operand)?;
            if matches!(resolved, Resolved::Symbol { symbol, .. } if !is_scalar_variable(symbol)) {
                let name = quoted(&operand.to_string());
                let message = format!("{name} is {}, which cannot be an element of a vector", resolved.describe());
                let violation = Violation::of(Code::Type, message).with_declaration(&resolved).at_element(operand);
                return Err(violation.with_help("use a register"));
            }
            let fits = allowed.iter().any(|kind| self.fits(&resolved, kind, allowed, role));
            if let Some(element) = Element::of(&resolved, role) {
                if let Err(why) = common.add(element) {
                    return Err(Violation::of(Code::Type, why).with_declaration(&resolved).at_element(operand));
                }
            } else if !fits {
                return Err(self.mismatch(operand, &resolved, allowed, role).at_element(operand));
            }
            if !fits {
                mismatch.get_or_insert((operand, resolved));
            }
        }
        if let Some((operand, resolved)) = mismatch
            && !allowed.iter().any(|kind| common.fits(kind))
        {
            return Err(self.mismatch(operand, &resolved, allowed, role).at_element(operand));
        }
        Ok(())
    }
}
