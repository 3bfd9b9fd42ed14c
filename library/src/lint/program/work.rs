//! Translates an instruction that does not branch into its results, accesses and events, by its facts.

use std::slice;

use ptx_instr_runtime::__internal::{Event, Formula, Operation};
use ptx_instr_runtime::__private::Term;

use super::operands::Translator;
use super::{Access, Expr, Output, Source, StatedEvent, Type, Work, WorkKind};
use crate::ast::Operand;
use crate::view::{AccessKind, Effects, Memory, MemoryAccess, NamedOperand, OperandRef};
use crate::{InstructionSet, ResolvedInstruction, StateSpace};

/// The bits of a matrix descriptor that hold its start address, in units of 16 bytes.
const DESCRIPTOR_ADDRESS_BITS: u32 = 15;

/// The size of the largest vector, and the alignment that a larger access needs.
const WIDEST_ACCESS: u64 = 16;

/// The events whose first argument is an mbarrier.
const MBARRIER_EVENTS: [Event; 8] = {
    use Event::*;
    [Forwards, Signals, Initializes, Invalidates, Arrives, Drops, Expects, Tests]
};

impl<'m, I: InstructionSet> Translator<'_, 'm, I> {
    /// `None` if the facts do not say what the instruction accesses or orders.
    pub fn work(&mut self, instruction: &ResolvedInstruction<'m, I>, effects: Effects) -> Option<Work> {
        let (events, mbarriers) = self.events(instruction, effects)?;
        let mut accesses = Vec::new();
        for access in instruction.memory_accesses() {
            if access.kind == AccessKind::Unknown {
                return None;
            }
            accesses.extend(self.access(instruction, &access, mbarriers.contains(&access.address.name)));
        }
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        let mut is_pure = accesses.is_empty() && !(effects.is_convergent || effects.is_volatile || effects.reads_carry);
        let mut is_copy = false;
        for operand in instruction.operands() {
            let formula = computation(instruction, operand.name);
            is_copy |= matches!(formula, Some(Formula::Operand(_)));
            if operand.role.is_written() {
                self.outputs(instruction, operand, formula, &mut outputs);
            }
            if operand.role.is_read() {
                for name in operand.value.names() {
                    let register = self.scalar(instruction.binding(name));
                    is_pure &= register.is_some();
                    inputs.extend(register);
                }
            }
        }
        if self.passes_value(instruction, &mut outputs) {
            accesses.clear();
        }
        let kind = match () {
            () if !is_pure => WorkKind::Other,
            () if is_copy => WorkKind::Copy,
            () if instruction.types().any(|ty| ty.is_float() || ty.is_signed() || ty.is_unsigned())
                && !outputs.iter().any(is_selective) =>
            {
                WorkKind::Arithmetic
            }
            () => WorkKind::Selective,
        };
        for output in &outputs {
            self.program.registers[output.register].definitions += 1;
        }
        let (inputs, outputs, accesses) = (inputs.into(), outputs.into(), accesses.into());
        let work = Work { opcode: instruction.opcode(), inputs, outputs, accesses, events: events.into(), kind };
        if !(work.events.is_empty() && work.accesses.is_empty()) {
            let features = &mut self.program.features;
            features.cooperates |= work.cooperates();
            features.has_asynchronous_work |= work.has_asynchronous_work();
            features.uses_cluster |= work.has(Event::ArrivesAtCluster);
            features.awaits_grid |= work.has(Event::AwaitsGrid);
            features.loads_noncoherently |= work.has(Event::Noncoherent);
        }
        Some(work)
    }

    /// The events of the instruction, and the names of its operands that are mbarriers.
    fn events(
        &mut self,
        instruction: &ResolvedInstruction<'m, I>,
        effects: Effects,
    ) -> Option<(Vec<StatedEvent>, Vec<&'static str>)> {
        let facts = instruction.facts();
        let (mut events, mut mbarriers) = (Vec::new(), Vec::new());
        if facts.orders.is_none() && (effects.synchronizes || effects.is_asynchronous) {
            return None;
        }
        for order in facts.orders.unwrap_or_default() {
            if !applies(instruction, order.when)? {
                continue;
            }
            let arguments = order.arguments.iter().map(|argument| self.formula(instruction, argument));
            let Some(arguments) = arguments.collect() else { continue };
            if let (true, [Formula::Operand(index), ..]) = (MBARRIER_EVENTS.contains(&order.event), order.arguments) {
                mbarriers.push(facts.operands[usize::from(*index)].field);
            }
            events.push(StatedEvent { event: order.event, queue: order.queue, arguments });
        }
        Some((events, mbarriers))
    }

    /// `None` for memory that no lint looks at.
    fn access(
        &mut self,
        instruction: &ResolvedInstruction<'m, I>,
        access: &MemoryAccess<'_>,
        is_mbarrier: bool,
    ) -> Option<Access> {
        let memory = match access.memory {
            _ if access.is_descriptor => return None,
            Memory::Space(space) => Memory::Space(space.unqualified()),
            Memory::Generic | Memory::Tensor => access.memory,
            _ => return None,
        };
        let address = match (access.address.value, access.is_indirect) {
            (OperandRef::Address(address), false) => self.address(instruction, address),
            (OperandRef::Value(descriptor), true) if access.space() == Some(StateSpace::Shared) => {
                let start = self.value(instruction, descriptor, None).with(Operation::Low, DESCRIPTOR_ADDRESS_BITS);
                start.with(Operation::ShiftLeft, 4)
            }
            _ => Expr::Unknown,
        };
        let bytes = match (access.bytes, access.size_operand.map(|size| size.value)) {
            (Some(bytes), _) => Expr::Constant(bytes.into()),
            (None, Some(OperandRef::Value(size))) if !access.may_skip_bytes => self.value(instruction, size, None),
            _ => Expr::Unknown,
        };
        // A size in an operand is that of a range, and says nothing about alignment. So does one with skipped bytes.
        let is_vector = |bytes: &u64| bytes.is_power_of_two() && (access.size_operand.is_none() || is_bulk(access));
        let alignment = access.bytes.filter(is_vector).map_or(1, |bytes| bytes.min(WIDEST_ACCESS));
        let stored = computation(instruction, access.address.name).filter(|_| access.bytes == Some(4));
        let stored = stored.and_then(|formula| self.formula(instruction, formula));
        Some(Access { kind: access.kind, memory, address, bytes, alignment, stored, is_mbarrier })
    }

    /// Adds an output for each register of a written operand.
    fn outputs(
        &mut self,
        instruction: &ResolvedInstruction<'m, I>,
        operand: NamedOperand<'_>,
        formula: Option<&Formula>,
        outputs: &mut Vec<Output>,
    ) {
        let elements = elements(operand.value);
        let stated_type = formula.and_then(|_| instruction.operand_type(operand.name)).map(Type::from);
        for (element, index) in elements.iter().zip(0_u32..) {
            let Some(register) = self.scalar(element.name().and_then(|name| instruction.binding(name))) else {
                continue;
            };
            let ty = stated_type.unwrap_or_else(|| self.declared_type(register));
            let lower_bits = index.saturating_mul(ty.bits);
            let source = match formula {
                None => Source::Opaque,
                Some(Formula::Loaded(_)) => Source::Loaded((lower_bits / 8).into()),
                Some(formula) => {
                    let value = self.formula(instruction, formula).unwrap_or(Expr::Unknown);
                    Source::Formula(value.with(Operation::ShiftRight, lower_bits))
                }
            };
            outputs.push(Output { register, ty, source });
        }
    }

    /// Turns a load or store of a call's argument or result into copies between registers. Returns whether it did.
    fn passes_value(&mut self, instruction: &ResolvedInstruction<'m, I>, outputs: &mut Vec<Output>) -> bool {
        let Some(access) = instruction.data_access().filter(|access| access.space() == Some(StateSpace::Param)) else {
            return false;
        };
        let OperandRef::Address(address) = access.address.value else { return false };
        let Some(sum) = instruction.address(address) else { return false };
        let mut is_passed = false;
        for Output { ty, source, .. } in outputs.iter_mut() {
            if let Source::Loaded(offset) = *source
                && let Some(piece) = self.piece(sum, offset as i64, ty.bits)
            {
                *source = Source::Formula(Expr::Register(piece, *ty));
                is_passed = true;
            }
        }
        if let Some(Formula::Operand(index)) = computation(instruction, access.address.name)
            && let field = instruction.facts().operands[usize::from(*index)].field
            && let (Some(stored), Some(ty)) = (instruction.operand(field), instruction.operand_type(field))
        {
            for (element, offset) in elements(stored).iter().zip((0..).step_by(ty.bytes().max(1) as usize)) {
                let Some(register) = self.piece(sum, offset, ty.bits()) else { continue };
                let source = Source::Formula(self.value(instruction, element, Some(ty)));
                outputs.push(Output { register, ty: ty.into(), source });
                is_passed = true;
            }
        }
        is_passed
    }
}

/// The formula that `computes(..)` gives for the operand in this field.
fn computation<I: InstructionSet>(instruction: &ResolvedInstruction<'_, I>, field: &str) -> Option<&'static Formula> {
    let facts = instruction.facts();
    for stated in facts.computations.iter().filter(|it| facts.operands[usize::from(it.result)].field == field) {
        if applies(instruction, stated.when)? {
            return Some(&stated.value);
        }
    }
    None
}

/// Whether a fact with this condition holds for the instruction. `None` if its text does not tell.
fn applies<I: InstructionSet>(instruction: &ResolvedInstruction<'_, I>, when: Option<&Term>) -> Option<bool> {
    when.map_or(Some(true), |when| Some(instruction.evaluate_fact(when)? != 0))
}

fn elements(operand: OperandRef<'_>) -> &[Operand] {
    match operand {
        OperandRef::Value(Operand::Vector(elements)) => elements,
        OperandRef::Value(operand) => slice::from_ref(operand),
        _ => &[],
    }
}

/// Whether an access whose size is an operand covers all of that size, as the destination of a copy does.
fn is_bulk(access: &MemoryAccess<'_>) -> bool {
    access.kind != AccessKind::Load && !access.may_skip_bytes && access.bytes != Some(8)
}

fn is_selective(output: &Output) -> bool {
    use Operation::*;
    let Source::Formula(formula) = &output.source else { return false };
    formula.any(&mut |part| matches!(part, Expr::Apply(Select | And | Or | Low | Extend, _)))
}
