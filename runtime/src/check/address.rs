//! Addresses, and variables that stand for their address.

use super::operand::{Checked, Found, Site};
use super::place::Fault;
use super::plan::Want;
use crate::ast::{Address, Element};
use crate::diagnostic::{Code, quoted};
use crate::scope::Symbol;
use crate::syntax::{Access, Kind, Space};
use crate::view::Role;
use crate::{InstructionSet, ScalarType, StateSpace};

impl<'m, I: InstructionSet> Site<'_, 'm, I> {
    #[inline]
    pub(super) fn address(&mut self, address: &Address, wants: &[Want]) -> Checked {
        let found = match address {
            Address::Based { base, offset } => {
                offset.iter().try_for_each(|offset| self.integer(offset).map(drop))?;
                self.find_name(base)?
            }
            Address::Absolute(expr) => Found::Constant(crate::ast::Value::Signed(self.integer(expr)?)),
            Address::Element(element) => Found::Symbol { symbol: self.array_element(element)?, is_computed: true },
        };
        if wants.iter().any(|want| self.fits(&found, want, wants, Role::Read)) {
            return Ok(());
        }
        let wanted = super::operand::describe(wants, Role::Read);
        let message = format!(
            "`{}` must be {wanted}, but {} starts from {}",
            self.name(),
            quoted(&address.to_string()),
            found.describe()
        );
        Err(Self::blame(Fault::of(Code::Type, message), &found))
    }

    /// The array of `array[index]`.
    pub(super) fn array_element(&mut self, element: &Element) -> Checked<Symbol<'m, I>> {
        self.find(&element.index)?;
        match self.find_name(&element.array)? {
            Found::Symbol { symbol, .. } if symbol.storage().is_some() => Ok(symbol),
            found => Err(Self::blame(
                Fault::of(Code::Type, format!("{} is {}, not an array", quoted(&element.array), found.describe())),
                &found,
            )),
        }
    }

    /// Whether an address, or a tuple's first member, can start from `found`.
    #[inline]
    pub(super) fn tuple_base_fits(&self, found: &Found<'m, I>, access: &Access, space: Option<StateSpace>) -> bool {
        let is_tensor_memory = access.space == Space::TensorMemory;
        match *found {
            Found::Register { ty, lanes: 1, .. } | Found::RegisterPlusConstant(ty) => {
                (!ty.is_float() || ty == ScalarType::F16x2)
                    && if is_tensor_memory { ty.bits() == 32 } else { matches!(ty.bits(), 8..=64) }
            }
            _ if is_tensor_memory => false,
            Found::Special(_) => true,
            Found::Constant(_) => space == Some(StateSpace::Local),
            Found::Symbol { symbol, .. } => symbol.storage().is_some_and(|storage| match space.or(access.within) {
                Some(space) => storage.space == space.unqualified(),
                None => !matches!(storage.space, StateSpace::Const | StateSpace::Param),
            }),
            _ => false,
        }
    }

    pub(super) fn symbol_fits(&self, symbol: Symbol<'m, I>, kind: &Kind, wants: &[Want]) -> bool {
        match (kind, symbol) {
            (Kind::Label, Symbol::Label(_))
            | (Kind::Targets, Symbol::BranchTargets(_))
            | (Kind::Callee, Symbol::Function(_)) => true,
            (Kind::Signature, Symbol::CallPrototype(_) | Symbol::CallTargets(_) | Symbol::Variable { .. }) => true,
            (Kind::Opaque(ty), _) => symbol
                .storage()
                .is_some_and(|it| it.ty == *ty || (it.space == StateSpace::Tex && *ty == ScalarType::Texref)),
            (Kind::Symbol, _) => {
                let holds_an_address =
                    super::operand::first_type(wants).is_none_or(|it| !it.ty.is_float() && it.ty != ScalarType::Pred);
                let space = self.environment.space_of(Space::First).map(StateSpace::unqualified);
                let is_in_space =
                    symbol.storage().is_some_and(|storage| space.is_none_or(|space| space == storage.space));
                holds_an_address && (is_in_space || (space.is_none() && matches!(symbol, Symbol::Function(_))))
            }
            _ => false,
        }
    }
}
