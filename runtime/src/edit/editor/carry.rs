//! Saves and restores the carry flag around new code that would destroy it, such as a probe between `add.cc` and
//! `addc`.

use super::{Editor, Insertion, PlaceEdits, parse_new};
use crate::ast::{Function, Instruction, Statement};
use crate::edit::EditError;
use crate::table::InstructionSet;
use crate::view::Control;

impl<I: InstructionSet> Insertion<I> {
    /// Whether the code may change the carry flag although that is not its purpose.
    ///
    /// A probe must leave the flag alone. Other code may mean to set it, but a call never does. Code with a label
    /// outside any block can be entered past the point where the flag would be saved.
    fn clobbers_carry(&self) -> bool {
        let calls = any_instruction(&self.statements, &|it| it.effects().control == Control::Call);
        let writes = any_instruction(&self.statements, &|it| it.effects().writes_carry);
        if self.is_probe {
            return calls || writes;
        }
        calls && !writes && !self.statements.iter().any(|statement| matches!(statement, Statement::Label(_)))
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Wraps each insertion that clobbers the carry flag in a save and a restore, if anything may read the flag.
    ///
    /// Liveness could spare some of the saves, but other edits may invalidate it, and ptxas removes a restore that
    /// nothing reads.
    pub(super) fn preserve_carry(
        &mut self,
        edits: &mut PlaceEdits<I>,
        function: &Function<I>,
    ) -> Result<(), EditError> {
        for insertion in edits.before.iter_mut().chain(&mut edits.after) {
            if insertion.clobbers_carry() && self.may_read_carry(function) {
                self.save_carry_around(&mut insertion.statements, function)?;
            }
        }
        Ok(())
    }

    fn save_carry_around(&mut self, code: &mut Vec<Statement<I>>, function: &Function<I>) -> Result<(), EditError> {
        let saved = self.name_beside(code, function, "%carry");
        code.splice(..0, parse_new(&format!(".reg .u32 {saved}; addc.u32 {saved}, 0, 0;"), self.spec)?);
        code.extend(parse_new(&format!("add.cc.u32 {saved}, {saved}, -1;"), self.spec)?);
        Ok(())
    }

    fn may_read_carry(&mut self, function: &Function<I>) -> bool {
        let body = function.body.as_ref().map_or(&[][..], |body| &body.statements);
        self.queue.adds_carry_reader || *self.carry_readers.entry(function.id()).or_insert_with(|| reads_carry(body))
    }
}

pub(super) fn reads_carry<I: InstructionSet>(statements: &[Statement<I>]) -> bool {
    any_instruction(statements, &|instruction| instruction.effects().reads_carry)
}

/// Whether `test` holds for an instruction in `statements`. An unparsed statement may be any instruction, so it counts.
fn any_instruction<I>(statements: &[Statement<I>], test: &impl Fn(&Instruction<I>) -> bool) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Instruction(instruction) => test(instruction),
        Statement::Block(block) => any_instruction(&block.statements, test),
        Statement::Invalid(_) => true,
        _ => false,
    })
}
