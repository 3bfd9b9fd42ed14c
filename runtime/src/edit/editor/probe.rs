//! Turns a probe into plain code that runs under the guard of its instruction.

use super::{Editor, Insertion, PlaceEdits, parse_new};
use crate::ast::{Block, Function, Guard, Instruction, Label, Name, Statement};
use crate::edit::EditError;
use crate::table::InstructionSet;
use crate::text::{SpecId, split_index};

impl<I: InstructionSet> Insertion<I> {
    /// Makes this code a probe of `instruction`. Code that declares anything goes into a block.
    pub(super) fn into_probe(self, instruction: &Instruction<I>) -> Self {
        let mut statements = self.statements;
        let declares_nothing = statements.iter().all(|statement| {
            use Statement::*;
            matches!(statement, Instruction(_) | Block(_) | Loc(_) | Pragma(_) | Comment(_))
        });
        if !declares_nothing {
            statements = vec![Block::new(statements).into()];
        }
        Self { statements, is_probe: true, guard: instruction.guard.as_deref().cloned(), ..self }
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Puts each probe around `statement` under its guard.
    ///
    /// If the predicate may change before a later probe runs, that probe tests a copy which is made beforehand.
    pub(super) fn guard_probes(
        &mut self,
        edits: &mut PlaceEdits<I>,
        statement: &Statement<I>,
        function: &Function<I>,
    ) -> Result<(), EditError> {
        for probe in &mut edits.before {
            if let Some(guard) = probe.guard.take() {
                self.put_under_guard(&guard, &mut probe.statements, function)?;
            }
        }
        let Some(predicate) = edits.after.iter().find_map(|probe| Some(probe.guard.as_ref()?.predicate.clone())) else {
            return Ok(());
        };
        let own = edits.replacement.as_ref().map_or(std::slice::from_ref(statement), |code| &code.statements);
        let mut is_overwritten = may_write(own, &predicate);
        let mut saved = None;
        for probe in &mut edits.after {
            if let Some(mut guard) = probe.guard.take() {
                if is_overwritten {
                    let copy = saved.get_or_insert_with(|| self.local_name(function, "%guard", false));
                    guard.predicate = copy.clone();
                }
                self.put_under_guard(&guard, &mut probe.statements, function)?;
            }
            is_overwritten |= may_write(&probe.statements, &predicate);
        }
        if let Some(copy) = saved {
            let statements = parse_new(&format!(".reg .pred {copy}; mov.pred {copy}, {predicate};"), self.spec)?;
            edits.before.push_back(Insertion::plain(statements));
        }
        Ok(())
    }

    /// Puts `guard` on each instruction if that is equivalent, and otherwise adds a branch around `statements`.
    fn put_under_guard(
        &mut self,
        guard: &Guard,
        statements: &mut Vec<Statement<I>>,
        function: &Function<I>,
    ) -> Result<(), EditError> {
        let can_take_guard = |statement: &Statement<I>| match statement {
            Statement::Instruction(instruction) => instruction.guard.is_none(),
            _ => statement.is_line_information() || matches!(statement, Statement::Pragma(_) | Statement::Comment(_)),
        };
        if statements.iter().all(can_take_guard) && !may_write(statements, &guard.predicate) {
            for statement in statements {
                if let Statement::Instruction(instruction) = statement {
                    instruction.guard = Some(guard.clone().into());
                }
            }
            return Ok(());
        }
        let end = self.name_beside(statements, function, "$L__skip");
        statements.splice(..0, branch_unless(guard, &end, self.spec)?);
        statements.push(Label::new(end).into());
        Ok(())
    }
}

/// A branch to `label` that is taken if `guard` does not hold.
pub(in crate::edit) fn branch_unless<I: InstructionSet>(
    guard: &Guard,
    label: &Name,
    spec: SpecId,
) -> Result<Vec<Statement<I>>, EditError> {
    let opposite = Guard { predicate: guard.predicate.clone(), negated: !guard.negated };
    Ok(parse_new(&format!("{opposite} bra {label};"), spec)?)
}

/// Whether `statements` may write `register`, or declare another register of that name.
fn may_write<I: InstructionSet>(statements: &[Statement<I>], register: &Name) -> bool {
    // `%p01` and `%p1` are the same register.
    let is_register =
        |name: &Name| name == register || split_index(name).is_some_and(|it| Some(it) == split_index(register));
    statements.iter().any(|statement| match statement {
        Statement::Instruction(instruction) => {
            let mut operands = instruction.names().skip(usize::from(instruction.guard.is_some()));
            operands.any(|(name, role)| is_register(name) && (role.is_written() || !instruction.has_operand_facts()))
        }
        Statement::Block(block) => may_write(&block.statements, register),
        Statement::Declaration(declaration) => declaration.variables.iter().any(|it| it.declares(register)),
        Statement::Invalid(_) => true,
        _ => false,
    })
}
