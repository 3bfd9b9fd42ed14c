//! Warns if the side effects of a statement's instructions need a `volatile` or a `memory` clobber that it lacks.

use foldhash::HashSet;

use super::constraint::Operand;
use super::statement::ParsedStatement;
use crate::InstructionSet;
use crate::ast::{self, Instruction, Name, Statement};
use crate::diagnostic::{Code, Diagnostic};
use crate::view::{AccessKind, Control, Memory, MemoryAccess, OperandRef};

impl<I: InstructionSet> ParsedStatement<'_, I> {
    pub(super) fn check_effects(&self, diagnostics: &mut Vec<Diagnostic>) {
        let statements = self.fragment.function().into_iter().flat_map(|function| function.statements());
        let mut own_variables = HashSet::default();
        for statement in statements {
            if let Statement::Declaration(declaration) = statement
                && declaration.storage.space != crate::StateSpace::Reg
            {
                own_variables.extend(declaration.variables.iter().map(|variable| &variable.name));
            }
        }
        // An instruction whose effects are not stated gets no warning.
        let instructions: Vec<_> =
            self.fragment.instructions().filter(|it| it.effects().control != Control::Unknown).collect();
        let stores = |instruction: &Instruction<I>| {
            instruction.memory_accesses().any(|access| is_visible_store(&access, &own_variables))
        };
        let loads_shared = |instruction: &Instruction<I>| {
            instruction.memory_accesses().any(|access| is_shared_load(&access, &own_variables))
        };
        if !self.host.clobbers_memory() {
            diagnostics.extend(self.missing_memory_clobber(&instructions, &stores));
        }
        let has_outputs =
            self.operands.iter().any(|it| matches!(it, Operand::Register(register) if register.is_output));
        // GCC's rules make a statement without outputs volatile.
        if !self.host.is_volatile && (has_outputs || !self.host.dialect.follows_gcc()) {
            diagnostics.extend(self.missing_volatile(&instructions, &stores, &loads_shared));
        }
    }

    fn missing_memory_clobber(
        &self,
        instructions: &[&Instruction<I>],
        stores: &dyn Fn(&Instruction<I>) -> bool,
    ) -> Option<Diagnostic> {
        let (instruction, what) = instructions.iter().find_map(|it| match it {
            _ if stores(it) => Some((it, "writes memory")),
            _ if is_barrier(it) && !awaits_own_copies(it) => Some((it, "synchronizes")),
            _ => None,
        })?;
        let help = self.host.dialect.add_memory_clobber();
        let message = format!("`{}` {what}, but the statement has no `memory` clobber", instruction.opcode());
        let warning = self.warning_at(instruction, Code::MissingMemoryClobber, message).with_help(help);
        Some(warning.with_note("the compiler may move loads and stores across it, or keep their values in registers"))
    }

    fn missing_volatile(
        &self,
        instructions: &[&Instruction<I>],
        stores: &dyn Fn(&Instruction<I>) -> bool,
        loads_shared: &dyn Fn(&Instruction<I>) -> bool,
    ) -> Option<Diagnostic> {
        // A statement that reads the carry flag itself is taken to set it for its own use.
        let uses_own_carry = instructions.iter().any(|it| it.effects().reads_carry);
        let mut has_set_carry = false;
        let (instruction, what) = instructions.iter().find_map(|it| {
            let effects = it.effects();
            let touches_memory = it.memory_accesses().next().is_some() || effects.synchronizes;
            let what = match () {
                _ if effects.reads_carry && !has_set_carry => Some("reads the carry flag of another statement"),
                _ if effects.writes_carry && !uses_own_carry => Some("sets the carry flag for another statement"),
                _ if reads_place(it) => None,
                _ if effects.is_volatile && !touches_memory => Some("gives a result that changes by itself"),
                // With that clobber, the compiler keeps the statement and its order.
                _ if self.host.clobbers_memory() => None,
                _ if stores(it) => Some("writes memory"),
                _ if effects.is_volatile => Some("may give another result each time"),
                _ if is_barrier(it) => Some("synchronizes"),
                _ if loads_shared(it) => Some("reads shared memory"),
                _ => None,
            };
            has_set_carry |= effects.writes_carry;
            Some((it, what?))
        })?;
        let help = self.host.dialect.make_volatile();
        let message = format!("`{}` {what}, but the statement is not `volatile`", instruction.opcode());
        let warning = self.warning_at(instruction, Code::MissingVolatile, message).with_help(help);
        Some(warning.with_note("the compiler may move it, merge it with an equal one, or drop it"))
    }

    fn warning_at(&self, instruction: &Instruction<I>, code: Code, message: String) -> Diagnostic {
        let spans = instruction.spans(self.fragment.module.source());
        Diagnostic::new(code, self.place(spans.map_or(instruction.span, |it| it.mnemonic())), message).into_warning()
    }
}

/// Whether the instruction reads a register such as `%smid`. Its value can be out of date as soon as it is read, so an
/// earlier value is as good, and `volatile` is not needed.
fn reads_place<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    instruction.operands().any(|it| matches!(it.value, OperandRef::Value(ast::Operand::Special(it)) if it.is_place()))
}

/// Whether `access` changes memory that the host language can read.
fn is_visible_store(access: &MemoryAccess<'_>, own_variables: &HashSet<&Name>) -> bool {
    matches!(access.kind, AccessKind::Store | AccessKind::Atomic | AccessKind::Update)
        && matches!(access.memory, Memory::Space(_) | Memory::Generic)
        && !access.address.value.names().any(|name| own_variables.contains(name))
}

/// Whether `access` reads shared memory. The kernel itself must have written that, so the load may not move, while
/// other memory is often constant for as long as the kernel runs.
fn is_shared_load(access: &MemoryAccess<'_>, own_variables: &HashSet<&Name>) -> bool {
    access.kind == AccessKind::Load
        && matches!(access.memory, Memory::Space(space) if space.unqualified() == crate::StateSpace::Shared)
        && !access.address.value.names().any(|name| own_variables.contains(name))
}

/// Whether the instruction orders memory. A warp that only meets to compute or to move data, as for `shfl.sync`, does
/// not.
fn is_barrier<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    let effects = instruction.effects();
    let has_other_purpose = instruction.operands().any(|operand| operand.role.is_written())
        || instruction.memory_accesses().next().is_some();
    effects.synchronizes && effects.control == Control::Next && !(effects.is_convergent && has_other_purpose)
}

/// Whether the instruction waits for the thread's own `cp.async` copies. A barrier of the block usually follows, and
/// CUDA's own headers give such a wait no clobber.
fn awaits_own_copies<I: InstructionSet>(instruction: &Instruction<I>) -> bool {
    instruction.opcode().starts_with("cp.async.wait")
}
