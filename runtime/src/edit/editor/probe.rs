//! Puts an instruction's guard on the code around it.

use super::{Editor, Insertion, PlaceEdits, parse_new};
use crate::ast::{Block, Function, Guard, Instruction, Label, Name, Statement};
use crate::edit::EditError;
use crate::table::InstructionSet;
use crate::text::{SpecId, split_index};
use crate::visit::Visit;

impl<I: InstructionSet> Insertion<I> {
    pub(super) fn probe(mut statements: Vec<Statement<I>>, instruction: &Instruction<I>) -> Self {
        let declares_nothing = statements.iter().all(|statement| {
            use Statement::*;
            matches!(statement, Instruction(_) | Block(_) | Loc(_) | Pragma(_) | Comment(_))
        });
        if !declares_nothing {
            statements = vec![Block::new(statements).into()];
        }
        Self { statements, guard: instruction.guard.as_deref().cloned() }
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Turns the guards of the probes around `statement` into code.
    pub(super) fn guard_probes(
        &mut self,
        edits: &mut PlaceEdits<I>,
        statement: &Statement<I>,
        function: &Function<I>,
    ) -> Result<(), EditError> {
        for probe in &mut edits.before {
            if let Some(guard) = probe.guard.take() {
                self.put_under(&guard, &mut probe.statements, function)?;
            }
        }
        let Some(predicate) = edits.after.iter().find_map(|probe| Some(probe.guard.as_ref()?.predicate.clone())) else {
            return Ok(());
        };
        let own = edits.replacement.as_deref().unwrap_or(std::slice::from_ref(statement));
        let mut is_overwritten = may_write(own, &predicate);
        let mut saved = None;
        for probe in &mut edits.after {
            if let Some(mut guard) = probe.guard.take() {
                if is_overwritten {
                    let copy = saved.get_or_insert_with(|| self.local_name(function, &Name::trusted("%guard"), false));
                    guard.predicate = copy.clone();
                }
                self.put_under(&guard, &mut probe.statements, function)?;
            }
            is_overwritten |= may_write(&probe.statements, &predicate);
        }
        if let Some(copy) = saved {
            let statements = parse_new(&format!(".reg .pred {copy}; mov.pred {copy}, {predicate};"), self.spec)?;
            edits.before.push(Insertion { statements, guard: None });
        }
        Ok(())
    }

    /// Guards each statement if that does the same, and else branches around them all.
    fn put_under(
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
        for statement in statements.iter() {
            self.names.of_function(function).visit_statement(statement);
        }
        let end = self.local_name(function, &Name::trusted("$L__skip"), false);
        statements.splice(..0, branch_unless(guard, &end, self.spec)?);
        statements.push(Label::new(end).into());
        Ok(())
    }
}

/// The branch to `label` that is taken where `guard` does not hold.
pub(in crate::edit) fn branch_unless<I: InstructionSet>(
    guard: &Guard,
    label: &Name,
    spec: SpecId,
) -> Result<Vec<Statement<I>>, EditError> {
    let opposite = Guard { predicate: guard.predicate.clone(), negated: !guard.negated };
    Ok(parse_new(&format!("{opposite} bra {label};"), spec)?)
}

/// Whether `register` may mean another value after `statements`.
fn may_write<I: InstructionSet>(statements: &[Statement<I>], register: &Name) -> bool {
    // `%p01` is `%p1` too.
    let is_it = |name: &Name| name == register || split_index(name).is_some_and(|it| Some(it) == split_index(register));
    statements.iter().any(|statement| match statement {
        Statement::Instruction(instruction) => {
            let mut operands = instruction.names().skip(usize::from(instruction.guard.is_some()));
            operands.any(|(name, role)| is_it(name) && (role.is_written() || !instruction.has_operand_facts()))
        }
        Statement::Block(block) => may_write(&block.statements, register),
        Statement::Declaration(declaration) => declaration.variables.iter().any(|it| it.declares(register)),
        Statement::Invalid(_) => true,
        _ => false,
    })
}
