//! Operands in braces, and vector registers.

use super::operand::{Checked, Found, Site, describe};
use super::place::Fault;
use super::plan::Want;
use super::types;
use crate::ast::Operand;
use crate::diagnostic::Code;
use crate::syntax::Kind;
use crate::view::Role;
use crate::{InstructionSet, ScalarType};

/// What the registers of a vector have in common.
#[derive(Default)]
struct Common {
    ty: Option<ScalarType>,
    /// ptxas takes elements of several types as untyped bits.
    is_mixed: bool,
    has_constant: bool,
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
        for element in elements {
            let found = self.find(element)?;
            let register = match found {
                Found::Register { ty, lanes: 1, .. } => Some(ty),
                Found::Special(register) if role == Role::Read && !register.is_vector() => Some(register.ty()),
                _ => None,
            };
            if let Some(ty) = register {
                if common.ty.is_some_and(|earlier| earlier.bits() != ty.bits()) {
                    return Err(Self::blame(
                        Fault::of(Code::Type, "the elements of a vector must all have one width"),
                        &found,
                    ));
                }
                common.is_mixed |= common.ty.replace(ty).is_some_and(|earlier| earlier != ty);
            }
            common.has_constant |= matches!(found, Found::Constant(_));
            if misfit.is_none() && !wants.iter().any(|want| self.fits(&found, want, wants, role)) {
                let is_hopeless = register.is_none() && !(role == Role::Read && matches!(found, Found::Constant(_)));
                if is_hopeless {
                    return Err(self.mismatch(element, &found, wants, role));
                }
                misfit = Some((element, found));
            }
        }
        let Some((element, found)) = misfit else { return Ok(()) };
        let is_untyped = |ty: &ScalarType| common.is_mixed || common.has_constant || !ty.is_float();
        let as_bits = common.ty.filter(is_untyped).and_then(|ty| ScalarType::from_word(&format!(".b{}", ty.bits())));
        let takes = |ty| {
            wants
                .iter()
                .any(|want| matches!(want, Want::Typed(typed) if typed.register && types::register_fits(ty, typed)))
        };
        if as_bits.or(common.ty).is_some_and(takes) {
            return Ok(());
        }
        let fault = self.mismatch(element, &found, wants, role);
        Err(if let Some(name) = element.name() { fault.at_name(name) } else { fault })
    }
}
