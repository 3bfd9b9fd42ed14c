//! Checks address operands, and variables and functions that are used for their address. `operand/mod.rs` calls this.

use super::describe::describe;
use super::mnemonic_facts::Allowed;
use super::operand::{Checked, OperandChecker, Resolved, first_type};
use super::violation::{Part, Violation};
use crate::analysis::scope::Symbol;
use crate::ast::{Address, Architecture, Attribute, Element, FeatureSet, Operand, Value, Version};
use crate::diagnostic::{Code, quoted};
use crate::table::{Access, AccessKind, AddressWidth, InstructionSet, Kind, Role, Space};
use crate::vocabulary::{ScalarType, StateSpace};

impl<'m, I: InstructionSet> OperandChecker<'_, 'm, I> {
    #[inline]
    pub(super) fn address(&mut self, address: &Address, allowed: &[Allowed]) -> Checked {
        let resolved = match address {
            Address::Based { base, offset } => {
                if let Some(offset) = offset {
                    self.integer(offset)?;
                }
                self.resolve_name(base)?
            }
            Address::Absolute(expr) => Resolved::Constant(Value::Signed(self.integer(expr)?)),
            Address::Element(element) => Resolved::Symbol { symbol: self.array_element(element)?, is_computed: true },
        };
        let has_offset = matches!(address, Address::Based { offset: Some(_), .. });
        match allowed.iter().find(|kind| self.fits(&resolved, kind, allowed, Role::Read)) {
            Some(Allowed::Memory(access, space)) => {
                return self
                    .access(&resolved, access, *space)
                    .map_err(|violation| violation.with_declaration(&resolved));
            }
            Some(Allowed::Typed(_) | Allowed::Other(Kind::Opaque(_))) if has_offset => {
                return Err(Violation::of(Code::Type, format!("`{}` is a handle, and takes no offset", self.name())));
            }
            Some(_) => return Ok(()),
            None => {}
        }
        let wanted = describe(allowed, Role::Read);
        let message = format!(
            "`{}` must be {wanted}, but {} starts from {}",
            self.name(),
            quoted(&address.to_string()),
            resolved.describe()
        );
        Err(Violation::of(Code::Type, message).with_declaration(&resolved))
    }

    /// The remaining checks of an address whose base is of the right kind.
    #[inline]
    fn access(&mut self, resolved: &Resolved<'m, I>, access: &Access, space: Option<StateSpace>) -> Checked {
        self.address_width(resolved, access, space)?;
        if space.map(StateSpace::unqualified) == Some(StateSpace::Param) {
            return self.parameter_access(resolved, access, space);
        }
        if let Resolved::Symbol { symbol: Symbol::Variable { declaration, variable, .. }, .. } = resolved
            && self.selector() == Some(".unified")
            && !declaration.attributes.iter().any(|it| matches!(it, Attribute::Unified(..)))
        {
            let message = format!("{} is not declared with `.attribute(.unified(..))`", quoted(&variable.name));
            return Err(Violation::of(Code::Rule, message).with_help("remove `.unified`"));
        }
        Ok(())
    }

    /// Refuses a 32-bit register where ptxas wants all 64 bits of an address.
    #[inline]
    pub(super) fn address_width(
        &self,
        resolved: &Resolved<'m, I>,
        access: &Access,
        space: Option<StateSpace>,
    ) -> Checked {
        let Resolved::Register { ty, .. } = resolved else { return Ok(()) };
        if !self.is_too_narrow(*ty) || access.width == AddressWidth::Any {
            return Ok(());
        }
        if matches!(space, None | Some(StateSpace::Global)) {
            let message = "a global or generic address has 64 bits in this module, but the register has 32";
            let help = "use a `.b64` register, or name the state space if it is another";
            return Err(Violation::of(Code::Type, message).with_help(help));
        }
        if access.width == AddressWidth::WideIfGlobal {
            return Ok(());
        }
        let message = "this instruction needs a 64-bit address in every state space, but the register has 32 bits";
        Err(Violation::of(Code::Type, message).with_help("use a `.b64` register"))
    }

    /// Checks a load or store in the `.param` space.
    fn parameter_access(&mut self, resolved: &Resolved<'m, I>, access: &Access, space: Option<StateSpace>) -> Checked {
        let symbol = if let Resolved::Symbol { symbol, .. } = resolved { Some(*symbol) } else { None };
        let is_in_kernel = self.scope.function().is_some_and(|function| function.is_kernel());
        let is_for_a_call = symbol.is_some_and(|symbol| self.is_call_parameter(symbol));
        let message = match (symbol, access.kind, space) {
            (Some(Symbol::Parameter(_)), Some(AccessKind::Store), _) => {
                "an input parameter cannot be written; copy it to a register or to `.local` memory"
            }
            (Some(Symbol::Result(_)), Some(AccessKind::Load), _) => {
                "a result cannot be read back; keep its value in a register"
            }
            _ if is_for_a_call && self.instruction.guard.is_some() => {
                "an access to the argument or result of a call cannot have a guard; branch around the whole call"
            }
            (_, _, Some(StateSpace::ParamEntry)) if is_for_a_call => {
                "`.param::entry` is for a kernel's parameters; use `.param::func` for those of a call"
            }
            (_, _, Some(StateSpace::ParamFunc)) if is_in_kernel && !is_for_a_call => {
                "in a kernel, `.param::func` is only for the variables of a call; use `.param` or `.param::entry`"
            }
            (Some(Symbol::Variable { variable, .. }), Some(AccessKind::Load), _) if is_for_a_call => {
                self.checker.program.note_load(variable, self.instruction.span);
                return Ok(());
            }
            _ => return Ok(()),
        };
        Err(Violation::of(Code::Rule, message))
    }

    /// Further checks on an operand that fits, if it is a variable or function that stands for its address.
    #[inline]
    pub(super) fn address_taken(
        &mut self,
        operand: &Operand,
        resolved: &Resolved<'m, I>,
        allowed: &[Allowed],
    ) -> Checked {
        let Resolved::Symbol { symbol, .. } = resolved else { return Ok(()) };
        let Some(wanted) = first_type(allowed) else { return Ok(()) };
        if !allowed.iter().any(|kind| matches!(kind, Allowed::Other(Kind::Symbol))) {
            return Ok(());
        }
        if matches!(symbol, Symbol::Function(_)) {
            self.checker.program.body().function_address.get_or_insert(self.instruction.span);
        }
        let message = match (symbol, symbol.storage()) {
            (Symbol::Function(function), _) if function.is_kernel() => {
                return self.require("the address of a kernel", Version::new(3, 1), 35);
            }
            (Symbol::Function(_), _) => return self.require("the address of a function", Version::new(2, 1), 10),
            // ptxas takes `variable+4` for any integer.
            _ if matches!(operand, Operand::Offset(_)) => return Ok(()),
            (Symbol::Result(_), _) => return self.require("the address of a result", Version::new(6, 0), 30),
            _ if self.is_call_parameter(*symbol) => "the argument or result of a call has no address to take",
            (_, Some(storage)) if is_handle(storage.ty) && wanted.ty != ScalarType::U64 => {
                "the handle of a texture, sampler or surface needs the type `.u64`"
            }
            (_, Some(storage)) if storage.ty == ScalarType::Samplerref => {
                return self.require("the handle of a sampler", Version::new(4, 3), 30);
            }
            (_, Some(storage)) if is_handle(storage.ty) => {
                return self.require("the handle of a texture or surface", Version::new(3, 1), 20);
            }
            (_, Some(storage)) if storage.space == StateSpace::Global && self.is_too_narrow(wanted.ty) => {
                "a global address has 64 bits in this module; use the type `.u64`"
            }
            _ => return Ok(()),
        };
        Err(Violation::of(Code::Type, message).with_declaration(resolved))
    }

    /// Records that `feature` needs this version and architecture, and fails if the header lacks one.
    #[cold]
    fn require(&mut self, feature: &str, version: Version, architecture: u16) -> Checked {
        let targets = [Architecture::new(architecture, FeatureSet::Baseline)];
        self.checker.needs.add(Some(version), &targets);
        match self.checker.unmet(|| feature.into(), Some(version), &targets).into_iter().next() {
            Some(unmet) => Err(Violation::new(Part::Mnemonic, unmet)),
            None => Ok(()),
        }
    }

    /// Whether `ty` has 32 bits in a module with 64-bit addresses.
    fn is_too_narrow(&self, ty: ScalarType) -> bool {
        ty.bits() == 32 && self.environment.header.address_size == Some(64)
    }

    /// Whether `symbol` is a `.param` variable of the body, for a call. Before PTX 2.0, such a variable is a kernel's
    /// own parameter.
    fn is_call_parameter(&self, symbol: Symbol<'m, I>) -> bool {
        matches!(symbol, Symbol::Variable { declaration, .. } if declaration.storage.space == StateSpace::Param)
            && self.environment.header.version.is_some_and(|version| version.major >= 2)
    }

    /// The dotted word after the current operand, such as `.unified`.
    fn selector(&self) -> Option<&'static str> {
        self.environment.syntax.operands[self.slot].selector.map(|index| self.environment.word(index))
    }

    /// Checks `array[index]`, and returns the array.
    pub(super) fn array_element(&mut self, element: &Element) -> Checked<Symbol<'m, I>> {
        let index = self.resolve(&element.index)?;
        let is_integer = match index {
            Resolved::Register { ty, lanes: 1, .. } | Resolved::RegisterPlusConstant(ty) => is_address_type(ty),
            Resolved::Special(register) => !register.is_vector() && is_address_type(register.ty()),
            Resolved::Constant(value) => value.as_i64().is_some(),
            Resolved::Symbol { symbol, .. } => !matches!(symbol, Symbol::Function(_)),
            _ => false,
        };
        if !is_integer {
            let message = format!("an index must be an integer of at most 64 bits, but is {}", index.describe());
            return Err(Violation::of(Code::Type, message).with_declaration(&index));
        }
        match self.resolve_name(&element.array)? {
            Resolved::Symbol { symbol, .. } if is_array(symbol) => Ok(symbol),
            resolved => {
                let message = format!("{} is {}, not an array", quoted(&element.array), resolved.describe());
                Err(Violation::of(Code::Type, message).with_declaration(&resolved))
            }
        }
    }

    /// Whether an address, or a tuple's first member, can start from `resolved`. A tuple takes no offset.
    #[inline]
    pub(super) fn base_fits(&self, resolved: &Resolved<'m, I>, access: &Access, space: Option<StateSpace>) -> bool {
        let is_tensor_memory = access.space == Space::TensorMemory;
        match *resolved {
            Resolved::Register { ty, lanes: 1, .. } => is_address_type(ty) && (!is_tensor_memory || ty.bits() == 32),
            _ if is_tensor_memory => false,
            Resolved::Special(register) => !register.is_vector() && is_address_type(register.ty()),
            Resolved::Symbol { symbol, .. } if is_single_handle(symbol) => false,
            Resolved::Constant(_) => space == Some(StateSpace::Local),
            Resolved::Symbol { symbol, .. } => symbol.storage().is_some_and(|storage| match space.or(access.within) {
                Some(space) => storage.space == space.unqualified(),
                None => !matches!(storage.space, StateSpace::Const | StateSpace::Param),
            }),
            _ => false,
        }
    }

    /// Whether a variable, function, label or list is what `kind`, one of `allowed`, asks for.
    pub(super) fn symbol_fits(&self, symbol: Symbol<'m, I>, kind: &Kind, allowed: &[Allowed]) -> bool {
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
                    first_type(allowed).is_none_or(|it| !it.ty.is_float() && it.ty != ScalarType::Pred);
                let space = self.environment.space_of(Space::First).map(StateSpace::unqualified);
                let is_in_space =
                    symbol.storage().is_some_and(|storage| space.is_none_or(|space| space == storage.space));
                holds_an_address && (is_in_space || (space.is_none() && matches!(symbol, Symbol::Function(_))))
            }
            _ => false,
        }
    }
}

/// Whether a register of this type can be an address or an index.
fn is_address_type(ty: ScalarType) -> bool {
    !ty.is_float() && matches!(ty.bits(), 8..=64)
}

/// Whether `symbol` is a texture, sampler or surface. ptxas treats an array of them as plain memory.
fn is_single_handle<I>(symbol: Symbol<'_, I>) -> bool {
    symbol.storage().is_some_and(|storage| is_handle(storage.ty)) && !is_array(symbol)
}

/// Whether `symbol` is a variable or parameter that holds one number.
pub(super) fn is_scalar_variable<I>(symbol: Symbol<'_, I>) -> bool {
    symbol.storage().is_some_and(|storage| storage.vector.is_none() && !is_handle(storage.ty)) && !is_array(symbol)
}

fn is_handle(ty: ScalarType) -> bool {
    matches!(ty, ScalarType::Texref | ScalarType::Samplerref | ScalarType::Surfref)
}

fn is_array<I>(symbol: Symbol<'_, I>) -> bool {
    match symbol {
        Symbol::Variable { variable, .. } => !variable.dimensions.is_empty(),
        Symbol::Parameter(parameter) | Symbol::Result(parameter) => !parameter.dimensions.is_empty(),
        _ => false,
    }
}
