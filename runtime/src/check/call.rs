//! A call's operands against its callee's signature.

use super::operand::{Checked, Found, Site};
use super::plan::Want;
use crate::InstructionSet;
use crate::ast::Operand;

impl<'m, I: InstructionSet> Site<'_, 'm, I> {
    /// An argument or result list.
    pub(super) fn list(&mut self, list: &[Operand], _wants: &[Want]) -> Checked {
        list.iter().try_for_each(|operand| self.find(operand).map(drop))
    }

    /// Further checks on an operand that fits, if it is a callee.
    #[inline]
    pub(super) fn call_part(&mut self, _found: &Found<'m, I>, _wants: &[Want]) -> Checked {
        Ok(())
    }
}
