//! Operands in braces, and vector registers.

use super::describe::describe;
use super::fault::Fault;
use super::operand::{Checked, Found, Site};
use super::plan::{Typed, Want};
use super::types;
use crate::ast::{Operand, Value};
use crate::diagnostic::Code;
use crate::table::{InstructionSet, Kind, Role};
use crate::vocabulary::{ScalarType, TypeClass};

/// An element's type, as far as the other elements care.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Register(ScalarType),
    /// It has a class, but takes its width from the registers.
    Constant(ScalarType),
}

impl Element {
    /// `None` for the sink, and for what cannot be an element in this role.
    fn of<I>(found: &Found<'_, I>, role: Role) -> Option<Self> {
        Some(match found {
            Found::Register { ty, lanes: 1, .. } => Self::Register(*ty),
            _ if role != Role::Read => return None,
            Found::Special(register) if !register.is_vector() => Self::Register(untyped(register.ty())),
            Found::Constant(Value::F32(_)) => Self::Constant(ScalarType::F32),
            Found::Constant(Value::F64(_)) => Self::Constant(ScalarType::F64),
            Found::Constant(_) => Self::Constant(ScalarType::S64),
            Found::Symbol { symbol, .. } if symbol.storage().is_some() => Self::Constant(ScalarType::U64),
            _ => return None,
        })
    }

    fn ty(self) -> ScalarType {
        let (Self::Register(ty) | Self::Constant(ty)) = self;
        ty
    }

    /// Whether ptxas refuses the two as neighbours. Untyped bits go with anything.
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

/// What the elements of a vector have in common.
#[derive(Default)]
struct Common {
    register: Option<ScalarType>,
    last: Option<Element>,
    /// ptxas takes elements of several types as untyped bits.
    is_mixed: bool,
}

impl Common {
    /// Takes in the next element, or says why it cannot follow the others.
    fn add(&mut self, element: Element) -> Result<(), &'static str> {
        if let Element::Register(ty) = element
            && self.register.replace(ty).is_some_and(|earlier| earlier.bits() != ty.bits())
        {
            return Err("the elements of a vector must all have one width");
        }
        let Some(last) = self.last.replace(element).filter(|last| last.ty() != element.ty()) else { return Ok(()) };
        self.is_mixed = true;
        if last.clashes_with(element) { Err("the elements of a vector must all have one kind of type") } else { Ok(()) }
    }

    /// Whether the vector as a whole fits, although one of its elements alone does not.
    fn fits(&self, want: &Want) -> bool {
        let (Some(ty), Want::Typed(typed @ Typed { register: true, .. })) = (self.register, want) else { return false };
        if self.is_mixed {
            return types::register_fits(untyped(ty), typed);
        }
        // Integer registers pass for floats of their width, unless the kind says `reg`.
        let takes_integers = typed.constant && matches!(typed.ty, ScalarType::F32 | ScalarType::F64);
        types::register_fits(ty, typed) || (takes_integers && !ty.is_float() && ty.bits() == typed.ty.bits())
    }
}

impl<'m, I: InstructionSet> Site<'_, 'm, I> {
    fn length_fits(&self, want: &Want, length: usize) -> bool {
        let Want::Vector(_, count, term) = want else { return false };
        count.or_else(|| self.environment.number((*term)?)).is_none_or(|count| count == length as i64)
    }

    pub(super) fn vector_register_fits(&self, found: &Found<'m, I>, want: &Want, _wants: &[Want]) -> bool {
        let Want::Vector(elements, ..) = want else { return false };
        let element_fits = |element: &Want| match (element, found) {
            (Want::Typed(typed), Found::Register { ty, .. }) => types::register_fits(*ty, typed),
            (Want::Typed(typed), Found::Special(register)) => types::special_fits(*register, typed),
            (Want::Other(Kind::Any), _) => true,
            _ => false,
        };
        found.lanes() > 1 && self.length_fits(want, found.lanes() as usize) && elements.iter().any(element_fits)
    }

    pub(super) fn vector(&mut self, elements: &[Operand], wants: &[Want], role: Role) -> Checked {
        if wants.iter().any(|want| matches!(want, Want::Other(Kind::Any))) {
            return elements.iter().try_for_each(|element| self.find(element).map(drop));
        }
        if elements.iter().all(|element| *element == Operand::Sink) {
            return Err(Fault::of(Code::Type, "a vector needs at least one element that is not `_`"));
        }
        let mut outcome = None;
        for want in wants {
            if let (Want::Vector(element_wants, ..), true) = (want, self.length_fits(want, elements.len())) {
                match self.elements(elements, element_wants, role) {
                    Ok(()) => return Ok(()),
                    Err(fault) => outcome = outcome.or(Some(fault)),
                }
            }
        }
        let wrong_length =
            || format!("`{}` must be {}, but has {} elements", self.name(), describe(wants, role), elements.len());
        Err(outcome.unwrap_or_else(|| Fault::of(Code::Type, wrong_length())))
    }

    fn elements(&mut self, elements: &[Operand], wants: &[Want], role: Role) -> Checked {
        let mut common = Common::default();
        let mut misfit = None;
        for operand in elements {
            let found = self.find(operand)?;
            let fits = wants.iter().any(|want| self.fits(&found, want, wants, role));
            match Element::of(&found, role) {
                Some(element) => {
                    common.add(element).map_err(|why| at(Self::blame(Fault::of(Code::Type, why), &found), operand))?
                }
                None if fits => {}
                None => return Err(at(self.mismatch(operand, &found, wants, role), operand)),
            }
            if !fits {
                misfit.get_or_insert((operand, found));
            }
        }
        match misfit {
            Some((operand, found)) if !wants.iter().any(|want| common.fits(want)) => {
                Err(at(self.mismatch(operand, &found, wants, role), operand))
            }
            _ => Ok(()),
        }
    }
}

/// Points at the element, if it has a name.
fn at(fault: Fault, element: &Operand) -> Fault {
    if let Some(name) = element.name() { fault.at_name(name) } else { fault }
}
