//! Checks a call's callee, arguments and results against the signatures that `signature.rs` provides.

use std::rc::Rc;

use super::instruction::loses_value;
use super::mnemonic_facts::Allowed;
use super::operand::{Checked, OperandChecker, Resolved};
use super::signature::{CallList, CallSignatures, ParameterType, Signature, is_float};
use super::violation::{Part, Violation};
use crate::analysis::scope::Symbol;
use crate::ast::{Initializer, Operand, Parameter};
use crate::diagnostic::{Code, counted, quoted};
use crate::table::{InstructionSet, Kind};
use crate::vocabulary::StateSpace;

impl<'m, I: InstructionSet> OperandChecker<'_, 'm, I> {
    /// Checks an argument or result list. Its length is checked with the callee, since an empty list need not be
    /// written.
    pub(super) fn list(&mut self, list: &[Operand], allowed: &[Allowed]) -> Checked {
        let are_results = allowed.iter().any(|kind| matches!(kind, Allowed::Other(Kind::Results)));
        let call_list = if are_results { CallList::Results } else { CallList::Arguments };
        let callees = self.callees();
        let length_fits = callees.as_ref().is_some_and(|callees| callees.fit_length(call_list, list.len()));
        for (position, operand) in list.iter().enumerate() {
            let resolved = self.resolve(operand)?;
            if are_results && let Resolved::Symbol { symbol: Symbol::Variable { variable, .. }, .. } = resolved {
                self.checker.program.note_result(variable);
            }
            let Some(callees) = &callees else { continue };
            if !length_fits || (are_results && *operand == Operand::Sink) {
                continue;
            }
            let passed = callees
                .try_formals(call_list, position, |formal| Self::check_passed(operand, &resolved, formal, are_results));
            passed.map_err(|violation| violation.at_element(operand))?;
        }
        Ok(())
    }

    /// Checks one argument or result against its formal parameter.
    fn check_passed(operand: &Operand, resolved: &Resolved<'m, I>, formal: &Parameter, is_result: bool) -> Checked {
        let wanted = ParameterType::of(formal);
        if let Some(number) = operand.rust_number().filter(|number| !number.keeps_value_as(formal.storage.ty)) {
            return Err(Violation::new(Part::Mnemonic, loses_value(number, formal.storage.ty)));
        }
        let given = match (operand, resolved) {
            (_, Resolved::Constant(value)) if !is_result && wanted.takes_constant(*value) => return Ok(()),
            (_, Resolved::Constant(_)) if !is_result => None,
            (Operand::Name(_), Resolved::Register { symbol, .. }) => {
                symbol.storage().map(|storage| ParameterType { storage: *storage, dimensions: &[] })
            }
            (Operand::Name(_), Resolved::Symbol { symbol: Symbol::Variable { declaration, variable, .. }, .. })
                if declaration.storage.space == StateSpace::Param =>
            {
                Some(ParameterType { storage: declaration.storage, dimensions: &variable.dimensions })
            }
            _ => {
                let part = if is_result { "a result" } else { "an argument" };
                let other_choice = if is_result { "`_`" } else { "a constant" };
                let violation = Violation::of(Code::Call, format!("{} cannot be {part}", quoted(&operand.to_string())));
                let help =
                    format!("use a whole register, a `.param` variable that the body declares, or {other_choice}");
                return Err(violation.with_declaration(resolved).with_help(help));
            }
        };
        if given.is_some_and(|given| wanted.takes(given)) {
            return Ok(());
        }
        let message = format!(
            "the callee {} {}, but {} is {}",
            if is_result { "returns" } else { "takes" },
            wanted.describe(),
            quoted(&operand.to_string()),
            given.map_or_else(|| resolved.describe(), ParameterType::describe)
        );
        Err(Violation::of(Code::Call, message).declared_at(formal))
    }

    /// Further checks on an operand that fits, if it is a callee or a signature.
    #[inline]
    pub(super) fn call_part(&mut self, resolved: &Resolved<'m, I>, allowed: &[Allowed]) -> Checked {
        match (allowed, resolved) {
            ([Allowed::Other(Kind::Callee)], _) => self.callee(resolved),
            ([Allowed::Other(Kind::Signature)], Resolved::Symbol { symbol: Symbol::Variable { variable, .. }, .. })
                if variable.dimensions.is_empty() || variable.initializer.is_none() =>
            {
                let message = format!("{} is not a table of functions", quoted(&variable.name));
                let violation = Violation::of(Code::Call, message).declared_at(*variable);
                Err(violation.with_help("name an array that is initialised with functions, or a `.callprototype`"))
            }
            _ => Ok(()),
        }
    }

    fn callee(&mut self, resolved: &Resolved<'m, I>) -> Checked {
        let is_indirect = self.instruction.call_operands().is_some_and(|call| call.signature.is_some());
        let refuse = |message: &str, help: &str| {
            Err(Violation::of(Code::Call, message).with_declaration(resolved).with_help(help))
        };
        match *resolved {
            Resolved::Symbol { symbol: Symbol::Function(function), .. } if function.is_kernel() => {
                refuse("a kernel cannot be called", "move its body into a `.func`")
            }
            Resolved::Symbol { .. } if is_indirect => {
                refuse("a call by name takes no prototype or list of targets", "remove the last operand")
            }
            Resolved::Register { .. } if !is_indirect => refuse(
                "a call through a register must say what it calls",
                "add a `.callprototype`, a `.calltargets` list or a table of functions as the last operand",
            ),
            Resolved::Register { ty, lanes, .. } if lanes > 1 || is_float(ty) || !matches!(ty.bits(), 32 | 64) => {
                refuse(
                    &format!("{} cannot hold the address of a function", resolved.describe()),
                    "use a `.u64` register",
                )
            }
            _ => {
                let callees = self.callees();
                if is_indirect {
                    self.checker.note_indirect_call(self.instruction.span, callees.as_ref());
                }
                callees.map_or(Ok(()), |callees| self.check_list_lengths(&callees))
            }
        }
    }

    fn check_list_lengths(&self, callees: &CallSignatures<'m, I>) -> Checked {
        let Some(call) = self.instruction.call_operands() else { return Ok(()) };
        let (arguments, results) = (call.arguments.len(), call.results.len());
        for signature in callees.by_length() {
            let (callee_has, call_has) = if !signature.takes(arguments) {
                (format!("takes {}", counted(signature.parameters.len(), "argument")), arguments)
            } else if signature.results.len() != results {
                (format!("returns {}", counted(signature.results.len(), "result")), results)
            } else {
                continue;
            };
            let message = format!("{} {callee_has}, but the call has {call_has}", signature.name());
            return Err(Violation::of(Code::Call, message).declared_at(&signature.owner));
        }
        Ok(())
    }

    /// The signatures that the call must fit. Of a table of functions, ptxas looks only at the first.
    fn callees(&self) -> Option<CallSignatures<'m, I>> {
        let call = self.instruction.call_operands()?;
        let Operand::Name(name) = call.signature.unwrap_or(call.callee) else { return None };
        let symbol = match self.scope.resolve(name)? {
            Symbol::CallTargets(list) => {
                let listed = self.checker.listed_signatures.get(&list.id())?;
                return Some(CallSignatures::Listed(Rc::clone(listed)));
            }
            Symbol::Variable { variable, .. } => {
                let Some(Initializer::List(table)) = &variable.initializer else { return None };
                let Some(Initializer::Address { symbol, .. }) = table.first() else { return None };
                self.scope.resolve(symbol)?
            }
            symbol => symbol,
        };
        Signature::of(symbol).map(CallSignatures::One)
    }
}
