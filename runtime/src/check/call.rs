//! A call's operands against its callee's signature.

use std::ptr;
use std::rc::Rc;

use super::fault::Fault;
use super::operand::{Checked, Found, Site};
use super::plan::Want;
use super::signature::{Callees, Layout, Side, Signature, is_float};
use crate::analysis::scope::Symbol;
use crate::ast::{Initializer, Operand, Parameter};
use crate::diagnostic::{Code, quoted};
use crate::table::{InstructionSet, Kind, OperandRef};
use crate::vocabulary::StateSpace;

fn wants_kind(wants: &[Want], is_it: fn(&Kind) -> bool) -> bool {
    wants.iter().any(|want| matches!(want, Want::Other(kind) if is_it(kind)))
}

impl<'m, I: InstructionSet> Site<'_, 'm, I> {
    /// An argument or result list. Its length is checked at the callee, since an empty list need not be written.
    pub(super) fn list(&mut self, list: &[Operand], wants: &[Want]) -> Checked {
        let are_results = wants_kind(wants, |kind| matches!(kind, Kind::Results));
        let side = if are_results { Side::Results } else { Side::Arguments };
        let is_as_long =
            |callees: &Callees<'m, I>| callees.by_length().iter().all(|it| it.fits_length(side, list.len()));
        let callees = self.callees().filter(is_as_long);
        for (position, operand) in list.iter().enumerate() {
            let found = self.find(operand)?;
            let Some(callees) = &callees else { continue };
            if are_results && *operand == Operand::Sink {
                continue;
            }
            let passed = callees.try_formals(side, position, |formal| Self::pass(operand, &found, formal, are_results));
            passed.map_err(|fault| if let Some(name) = operand.name() { fault.at_name(name) } else { fault })?;
        }
        Ok(())
    }

    /// One argument or result against its parameter.
    fn pass(operand: &Operand, found: &Found<'m, I>, formal: &Parameter, is_result: bool) -> Checked {
        let wanted = Layout::of(formal);
        let given = match (operand, found) {
            (_, Found::Constant(value)) if !is_result && wanted.takes_constant(*value) => return Ok(()),
            (_, Found::Constant(_)) if !is_result => None,
            (Operand::Name(_), Found::Register { symbol, .. }) => {
                symbol.storage().map(|storage| Layout { storage: *storage, dimensions: &[] })
            }
            (Operand::Name(_), Found::Symbol { symbol: Symbol::Variable { declaration, variable, .. }, .. })
                if declaration.storage.space == StateSpace::Param =>
            {
                Some(Layout { storage: declaration.storage, dimensions: &variable.dimensions })
            }
            _ => {
                let (part, third) = if is_result { ("a result", "`_`") } else { ("an argument", "a constant") };
                let fault = Fault::of(Code::Call, format!("{} cannot be {part}", quoted(&operand.to_string())));
                let help = format!("use a whole register, a `.param` variable that the body declares, or {third}");
                return Err(Self::blame(fault, found).with_help(help));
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
            given.map_or_else(|| found.describe(), Layout::describe)
        );
        Err(Fault::of(Code::Call, message).declared_at(formal))
    }

    /// Further checks on an operand that fits, if it is a callee or a signature.
    #[inline]
    pub(super) fn call_part(&mut self, found: &Found<'m, I>, wants: &[Want]) -> Checked {
        match (wants, found) {
            ([Want::Other(Kind::Callee)], _) => self.callee(found),
            ([Want::Other(Kind::Signature)], Found::Symbol { symbol: Symbol::Variable { variable, .. }, .. })
                if variable.dimensions.is_empty() || variable.initializer.is_none() =>
            {
                let message = format!("{} is no table of functions", quoted(&variable.name));
                let fault = Fault::of(Code::Call, message).declared_at(*variable);
                Err(fault.with_help("name an array that is initialised with functions, or a `.callprototype`"))
            }
            _ => Ok(()),
        }
    }

    fn callee(&self, found: &Found<'m, I>) -> Checked {
        let is_indirect = self.part(|kind| matches!(kind, Kind::Signature)).is_some();
        let refuse =
            |message: &str, help: &str| Err(Self::blame(Fault::of(Code::Call, message), found).with_help(help));
        match *found {
            Found::Symbol { symbol: Symbol::Function(function), .. } if function.is_kernel() => {
                refuse("a kernel cannot be called", "move its body into a `.func`")
            }
            Found::Symbol { .. } if is_indirect => {
                refuse("a call by name takes no prototype or list of targets", "remove the last operand")
            }
            Found::Register { .. } if !is_indirect => refuse(
                "a call through a register must say what it calls",
                "add a `.callprototype`, a `.calltargets` list or a table of functions as the last operand",
            ),
            Found::Register { ty, lanes, .. } if lanes > 1 || is_float(ty) || !matches!(ty.bits(), 32 | 64) => {
                refuse(&format!("{} cannot hold the address of a function", found.describe()), "use a `.u64` register")
            }
            _ => self.callees().iter().flat_map(Callees::by_length).try_for_each(|signature| self.lengths(signature)),
        }
    }

    fn lengths(&self, signature: &Signature<'m, I>) -> Checked {
        let length = |is_it| if let Some(OperandRef::List(list)) = self.part(is_it) { list.len() } else { 0 };
        let arguments = length(|kind| matches!(kind, Kind::Arguments));
        let results = length(|kind| matches!(kind, Kind::Results));
        let (verb, noun, wanted, given) = if !signature.takes(arguments) {
            ("takes", "argument", signature.parameters.len(), arguments)
        } else if signature.results.len() != results {
            ("returns", "result", signature.results.len(), results)
        } else {
            return Ok(());
        };
        let plural = if wanted == 1 { "" } else { "s" };
        let message = format!("{} {verb} {wanted} {noun}{plural}, but the call has {given}", signature.name());
        Err(Fault::of(Code::Call, message).declared_at(&signature.owner))
    }

    /// The operand that is declared as this part of a call.
    fn part(&self, is_it: fn(&Kind) -> bool) -> Option<OperandRef<'m>> {
        let mut slots = self.environment.syntax.operands.iter();
        let slot = slots.position(|slot| slot.declarations.iter().any(|declared| declared.kinds.iter().any(is_it)))?;
        self.instruction.op.fields().operand(slot)
    }

    /// All that the call must fit. Of a table, ptxas looks only at the first function.
    fn callees(&self) -> Option<Callees<'m, I>> {
        let part = self.part(|kind| matches!(kind, Kind::Signature));
        let part = part.or_else(|| self.part(|kind| matches!(kind, Kind::Callee)));
        let Some(OperandRef::Value(Operand::Name(name))) = part else { return None };
        let symbol = match self.scope.resolve(name)? {
            Symbol::CallTargets(list) => {
                let listed = self.checker.listed_signatures.get(&ptr::from_ref(list))?;
                return Some(Callees::Listed(Rc::clone(listed)));
            }
            Symbol::Variable { variable, .. } => {
                let Some(Initializer::List(table)) = &variable.initializer else { return None };
                let Some(Initializer::Address { symbol, .. }) = table.first() else { return None };
                self.scope.resolve(symbol)?
            }
            symbol => symbol,
        };
        Signature::of(symbol).map(Callees::One)
    }
}
