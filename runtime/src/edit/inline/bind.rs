//! Binds each formal parameter and result in a copy of the callee to the actual argument or result of the call.
//!
//! Two registers need only a move. Otherwise the value gets a `Slot`, and the `.param` loads and stores of both the
//! caller and the copy are rewritten to use that slot.

use foldhash::HashMap;

use super::access::{ParamAccess, Transfer, Value, register_values};
use super::call::Call;
use super::passing::{Passing, Side};
use super::slot::{Declarations, Slot};
use super::unsupported;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{self, Address, Function, Instruction, Name, NodeId, Operand, Parameter, Statement, Storage};
use crate::diagnostic::quoted;
use crate::edit::editor::parse_new;
use crate::edit::{EditError, EditErrorKind, Editor};
use crate::table::{InstructionSet, TypeClass};
use crate::text::SpecId;
use crate::vocabulary::{ScalarType, StateSpace};

/// An actual argument or result: an operand of the call, with its declaration if it is a name.
pub(super) struct Actual<'m, I> {
    operand: &'m Operand,
    pub(super) symbol: Option<Symbol<'m, I>>,
}

impl<'m, I> Actual<'m, I> {
    pub(super) fn of(operand: &'m Operand, scope: &Scope<'m, I>) -> Self {
        Self { operand, symbol: if let Operand::Name(name) = operand { scope.resolve(name) } else { None } }
    }
}

/// One side of a binding: the callee's formal parameter, or the call's operand.
enum End<'a> {
    /// Registers, a constant, or nothing for an omitted argument. Each value has this type.
    Values(ScalarType, Vec<Value>),
    /// A `.param` variable, with its size unless that is open.
    Variable { storage: Storage, dimensions: &'a [Option<u64>], bytes: Option<u64> },
}

impl End<'_> {
    fn of_register(name: &str, storage: &Storage) -> Self {
        Self::Values(storage.ty, register_values(name, storage.ty, storage.vector.map(|vector| vector.lanes())))
    }

    fn bytes(&self) -> Option<u64> {
        match self {
            Self::Values(_, values) if matches!(values[..], [] | [Value::Sink]) => None,
            Self::Values(ty, values) => Some(u64::from(ty.bytes()) * values.len() as u64),
            Self::Variable { bytes, .. } => *bytes,
        }
    }

    fn transfer(&self, is_store: bool) -> Option<Transfer> {
        let Self::Values(ty, values) = self else { return None };
        Some(Transfer { is_store, offset: 0, ty: *ty, values: values.clone() })
    }
}

/// What a callee does with one of its `.param` parameters or results.
pub(super) struct Uses<'c, I> {
    accesses: Vec<ParamAccess<'c, I>>,
    is_address_taken: bool,
}

/// The uses of each `.param` parameter and result of a callee, by the id of the parameter.
pub(super) struct FormalUses<'c, I>(HashMap<NodeId, Uses<'c, I>>);

impl<I> Default for Uses<'_, I> {
    fn default() -> Self {
        Self { accesses: Vec::new(), is_address_taken: false }
    }
}

impl<'c, I: InstructionSet> FormalUses<'c, I> {
    /// Collects the uses in `copy`.
    ///
    /// This also turns each access through a parameter's address into a `.local` access, as ptxas does.
    pub(super) fn of(copy: &'c Function<I>, editor: &mut Editor<'_, I>) -> Result<Self, EditError> {
        let mut uses = HashMap::<_, Uses<'c, I>>::default();
        let mut through_registers = Vec::new();
        let mut unsupported_use: Option<&Instruction<I>> = None;
        copy.walk(|statement, scope| {
            let Statement::Instruction(instruction) = statement else { return };
            let mut access = ParamAccess::of(instruction, scope);
            for (name, _) in instruction.names() {
                let Some(Symbol::Parameter(formal) | Symbol::Result(formal)) = scope.resolve(name) else { continue };
                if formal.storage.space != StateSpace::Param {
                    continue;
                }
                let uses = uses.entry(formal.id()).or_default();
                if let Some(access) = access.take_if(|it| it.address.base() == Some(name)) {
                    uses.accesses.push(access);
                } else if instruction.spaces().next().is_some() || Call::of(statement).is_some() {
                    unsupported_use.get_or_insert(instruction);
                } else {
                    uses.is_address_taken = true;
                }
            }
            let is_register = |base: &Name| scope.resolve(base).is_none_or(|symbol| symbol.is_register());
            through_registers.extend(
                access.filter(|it| it.space != StateSpace::ParamEntry && it.address.base().is_none_or(is_register)),
            );
        });
        if !uses.values().any(|uses| uses.is_address_taken) {
            unsupported_use = unsupported_use.or(through_registers.first().map(|access| access.instruction));
        }
        if let Some(instruction) = unsupported_use {
            return unsupported(format!("its {} has no meaning without the call", quoted(&instruction.to_string())));
        }
        for access in through_registers {
            editor.replace(access.instruction, access.in_local_memory(None)?);
        }
        Ok(Self(uses))
    }
}

/// Binds the parameters and results of one inlined call.
pub(super) struct Binder<'a, 'd, 'e, 'f, 'c, I> {
    pub(super) spec: SpecId,
    pub(super) declarations: &'a mut Declarations<'d>,
    pub(super) uses: FormalUses<'c, I>,
    pub(super) caller_editor: &'a mut Editor<'e, I>,
    pub(super) copy_editor: &'a mut Editor<'f, I>,
}

impl<I: InstructionSet> Binder<'_, '_, '_, '_, '_, I> {
    /// Rewrites the accesses on both sides. Returns the code that goes before the copy, or for a result after it.
    pub(super) fn bind(
        &mut self,
        formal: &Parameter,
        actual: Option<&Actual<'_, I>>,
        passing: Passing<'_, I>,
        side: Side,
    ) -> Result<String, EditError> {
        let name = match &formal.name {
            Some(name) => name.clone(),
            None => self.declarations.taken.take("unnamed", false),
        };
        let formal_side = if formal.storage.space == StateSpace::Reg {
            self.declarations.add(formal.storage, &name, &formal.dimensions);
            End::of_register(&name, &formal.storage)
        } else {
            let bytes = formal.layout().map(|layout| layout.size);
            End::Variable { storage: formal.storage, dimensions: &formal.dimensions, bytes }
        };
        let actual_side = match actual {
            Some(actual) => actual_end(actual, formal, side)?,
            None => End::Values(formal.storage.ty, Vec::new()),
        };
        if let (Some(wanted), Some(given)) = (formal_side.bytes(), actual_side.bytes())
            && wanted != given
        {
            let reason = format!("the call has {given} bytes where the function has {wanted}");
            return Err(EditError::new(EditErrorKind::Mismatch, reason));
        }
        let (source, target) =
            if side == Side::Argument { (&actual_side, &formal_side) } else { (&formal_side, &actual_side) };
        if let Some(code) = plain_move(source, target) {
            return Ok(code);
        }

        let uses = self.uses.0.remove(&formal.id()).unwrap_or_default();
        if uses.is_address_taken && passing.may_be_reused && side == Side::Argument {
            return unsupported("it may change an argument that the caller does not fill just before each call");
        }
        let moves: Vec<_> = source.transfer(true).into_iter().chain(target.transfer(false)).collect();
        let accesses = || uses.accesses.iter().chain(&passing.accesses);
        let mut slot = None;
        if !uses.is_address_taken && accesses().all(|access| access.transfer.is_some()) {
            let transfers = accesses().filter_map(|access| access.transfer.as_ref()).chain(&moves);
            slot = Slot::in_registers(transfers, self.declarations);
        }
        let slot = match slot {
            Some(slot) => slot,
            None => {
                let is_indexed =
                    |it: &[ParamAccess<'_, I>]| it.iter().any(|it| matches!(it.address, Address::Element(_)));
                self.in_memory(
                    name,
                    [(&formal_side, is_indexed(&uses.accesses)), (&actual_side, is_indexed(&passing.accesses))],
                )?
            }
        };
        for access in &uses.accesses {
            let code = self.rewritten(access, &slot)?;
            self.copy_editor.replace(access.instruction, code);
        }
        for access in &passing.accesses {
            let code = self.rewritten(access, &slot)?;
            self.caller_editor.replace(access.instruction, code);
        }
        Ok(moves.iter().map(|transfer| slot.code(transfer, None, self.declarations)).collect())
    }

    /// Declares a `.local` variable that serves both `ends`. The flag of an end says whether code indexes its elements.
    fn in_memory(&mut self, name: Name, ends: [(&End<'_>, bool); 2]) -> Result<Slot, EditError> {
        let mut shape: Option<(Storage, &[Option<u64>])> = None;
        let mut align = 1;
        let mut size = 1;
        let mut is_shape_needed = false;
        for (end, is_indexed) in ends {
            size = size.max(end.bytes().unwrap_or(0));
            let End::Variable { storage, dimensions, .. } = *end else { continue };
            align = align.max(storage.align.unwrap_or(1)).max(storage.element_bytes());
            if is_shape_needed && is_indexed && shape.is_some_and(|it| it.0.index_stride() != storage.index_stride()) {
                return unsupported("the caller and the callee index one array as elements of different sizes");
            }
            if shape.is_none() || (is_indexed && !is_shape_needed) {
                shape = Some((storage, dimensions));
            }
            is_shape_needed |= is_indexed;
        }
        let Some((storage, dimensions)) = shape else { return unsupported("its registers do not fit the call's") };
        let length = size.div_ceil(storage.element_bytes().into());
        let dimensions = if dimensions.is_empty() && length == 1 { Vec::new() } else { vec![Some(length)] };
        self.declarations.add(Storage { space: StateSpace::Local, align: Some(align), ..storage }, &name, &dimensions);
        Ok(Slot::Memory(name))
    }

    /// The statements that replace `access` once the variable lives in `slot`.
    fn rewritten(&mut self, access: &ParamAccess<'_, I>, slot: &Slot) -> Result<Vec<Statement<I>>, EditError> {
        match (slot, &access.transfer) {
            (Slot::Memory(variable), _) => Ok(vec![access.in_local_memory(Some(variable))?.into()]),
            (Slot::Registers(_), Some(transfer)) => {
                let code = slot.code(transfer, access.instruction.guard.as_deref(), self.declarations);
                Ok(parse_new(&code, self.spec)?)
            }
            (Slot::Registers(_), None) => unreachable!("registers are chosen only if each access is a transfer"),
        }
    }
}

/// The caller's side of a binding.
fn actual_end<'m, I>(actual: &Actual<'m, I>, formal: &Parameter, side: Side) -> Result<End<'m>, EditError> {
    let ty = formal.storage.ty;
    match (actual.operand, actual.symbol) {
        (Operand::Sink, _) if side == Side::Result => return Ok(End::Values(ty, vec![Value::Sink])),
        (Operand::Immediate(expr), _) if side == Side::Argument => {
            // ptxas converts a float for a float parameter, but otherwise passes the bits unchanged.
            let would_be_truncated = match expr.evaluate() {
                Ok(ast::Value::F32(_)) => ty.bits() != 32,
                Ok(ast::Value::F64(_)) => ty.class() == TypeClass::Bits && ty.bits() != 64,
                _ => false,
            };
            if let Some(bits) = actual.operand.bits_as(ty).filter(|_| !would_be_truncated) {
                return Ok(End::Values(ty, vec![Value::Bits(bits)]));
            }
        }
        (Operand::Name(name), Some(symbol)) if symbol.is_register() => {
            if let Some(storage) = symbol.storage() {
                return Ok(End::of_register(name, storage));
            }
        }
        (_, Some(Symbol::Variable { declaration, variable, .. })) if declaration.storage.space == StateSpace::Param => {
            let bytes = declaration.layout(variable).map(|layout| layout.size);
            return Ok(End::Variable { storage: declaration.storage, dimensions: &variable.dimensions, bytes });
        }
        _ => {}
    }
    let reason = format!("{} cannot be passed as a `{}`", quoted(&actual.operand.to_string()), formal.storage);
    Err(EditError::new(EditErrorKind::Mismatch, reason))
}

/// The code for a binding that needs no slot: a single `mov`, or nothing for a discarded result.
fn plain_move(source: &End<'_>, target: &End<'_>) -> Option<String> {
    let (End::Values(_, sources), End::Values(ty, targets)) = (source, target) else { return None };
    match (&sources[..], &targets[..]) {
        (_, [Value::Sink]) => Some(String::new()),
        ([source], [target]) if *ty == ScalarType::Pred => {
            Some(format!("mov.pred {}, {};", target.text(), source.text()))
        }
        ([source], [target]) if ty.bits() > 8 => {
            Some(format!("mov.b{} {}, {};", ty.bits(), target.text(), source.text()))
        }
        _ => None,
    }
}
