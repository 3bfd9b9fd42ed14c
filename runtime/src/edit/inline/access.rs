//! Recognizes the loads and stores of `.param` variables by their facts, and describes the values that they move.

use crate::analysis::scope::Scope;
use crate::ast::{Address, Instruction, Name, Operand};
use crate::diagnostic::PtxParseError;
use crate::table::{AccessKind, InstructionSet, OperandRef};
use crate::view::Memory;
use crate::vocabulary::{ScalarType, StateSpace};

/// An instruction that loads or stores in the `.param` space.
pub(super) struct ParamAccess<'m, I> {
    pub(super) instruction: &'m Instruction<I>,
    pub(super) space: StateSpace,
    pub(super) address: &'m Address,
    pub(super) is_store: bool,
    /// `None` unless the access only moves registers or constants, at a constant offset.
    pub(super) transfer: Option<Transfer>,
}

/// A load or store of values at consecutive offsets of a variable.
#[derive(Clone)]
pub(super) struct Transfer {
    pub(super) is_store: bool,
    pub(super) offset: u64,
    /// The type of each value in the variable. A register may be wider.
    pub(super) ty: ScalarType,
    pub(super) values: Vec<Value>,
}

/// One scalar that is loaded or stored.
#[derive(Clone)]
pub(super) enum Value {
    /// The text of a register, such as `%r1` or `%v.x`, and its declared type.
    Register(String, ScalarType),
    /// A constant.
    Bits(u64),
    /// `_`, which discards a value.
    Sink,
}

impl<'m, I: InstructionSet> ParamAccess<'m, I> {
    pub(super) fn of(instruction: &'m Instruction<I>, scope: &Scope<'m, I>) -> Option<Self> {
        let access = instruction.memory_accesses().find(|access| access.space() == Some(StateSpace::Param))?;
        let (Memory::Space(space), OperandRef::Address(address)) = (access.memory, access.address.value) else {
            return None;
        };
        let is_store = match access.kind {
            AccessKind::Load => false,
            AccessKind::Store => true,
            _ => return None,
        };
        let mut found = Self { instruction, space, address, is_store, transfer: None };
        found.transfer = found.as_transfer(access.address.name, scope);
        Some(found)
    }

    fn as_transfer(&self, address_field: &str, scope: &Scope<'m, I>) -> Option<Transfer> {
        let mut others = self.instruction.operands().filter(|operand| operand.name != address_field);
        let (Some(data), None) = (others.next(), others.next()) else { return None };
        let OperandRef::Value(operand) = data.value else { return None };
        let ty = self.instruction.operand_type(data.name)?;
        let offset = u32::try_from(self.address.offset()?).ok()?.into();
        Some(Transfer { is_store: self.is_store, offset, ty, values: values_of(operand, ty, scope)? })
    }

    /// This access in the `.local` space: to `variable` if that is given, and otherwise through the same address.
    pub(super) fn in_local_memory(&self, variable: Option<&Name>) -> Result<Instruction<I>, PtxParseError> {
        let mut instruction = self.instruction.clone();
        if let Some(variable) = variable {
            instruction.for_each_name_mut(|name, _| {
                if Some(&*name) == self.address.base() {
                    *name = variable.clone();
                }
            });
        }
        instruction.change().replace_modifier(self.space.as_str(), StateSpace::Local.as_str()).apply()?;
        Ok(instruction)
    }
}

/// The values of type `ty` in an operand. `None` if the operand has anything but registers, constants and sinks.
pub(super) fn values_of<I>(operand: &Operand, ty: ScalarType, scope: &Scope<'_, I>) -> Option<Vec<Value>> {
    let storage = match operand {
        Operand::Sink => return Some(vec![Value::Sink]),
        Operand::Immediate(_) => return Some(vec![Value::Bits(operand.bits_as(ty)?)]),
        Operand::Vector(elements) => {
            let each: Option<Vec<_>> = elements.iter().map(|element| values_of(element, ty, scope)).collect();
            return Some(each?.concat());
        }
        Operand::Name(name) | Operand::Component(name, _) => {
            scope.resolve(name).filter(|symbol| symbol.is_register())?.storage()?
        }
        _ => return None,
    };
    // A register may be wider than the value, but `cvt` cannot narrow one of 128 bits.
    let bits = storage.ty.bits();
    if bits < ty.bits() || (bits > 64 && bits != ty.bits()) {
        return None;
    }
    let lanes = if let Operand::Name(_) = operand { storage.vector.map(|vector| vector.lanes()) } else { None };
    Some(register_values(&operand.to_string(), storage.ty, lanes))
}

/// A register, or each component of a vector register.
pub(super) fn register_values(name: &str, ty: ScalarType, lanes: Option<u32>) -> Vec<Value> {
    let Some(lanes) = lanes else { return vec![Value::Register(name.into(), ty)] };
    ["x", "y", "z", "w"].iter().take(lanes as usize).map(|lane| Value::Register(format!("{name}.{lane}"), ty)).collect()
}

impl Transfer {
    /// Each value other than a sink, with its offset.
    pub(super) fn places(&self) -> impl Iterator<Item = (u64, &Value)> {
        let offsets = (self.offset..).step_by(self.ty.bytes() as usize);
        offsets.zip(&self.values).filter(|(_, value)| !matches!(value, Value::Sink))
    }
}
