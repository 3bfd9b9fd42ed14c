//! Works out which of a caller's `.param` stores and loads pass the arguments and results of which call.
//!
//! Compilers declare a `.param` variable for each call, but handwritten code may use one variable for several calls.

use foldhash::HashMap;

use super::access::ParamAccess;
use super::call::Call;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Function, Instruction, NodeId, Operand, Statement};
use crate::table::InstructionSet;
use crate::vocabulary::StateSpace;

/// The two operand lists of a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Argument,
    Result,
}

/// The accesses to one variable that belong to one side of one call.
pub(super) struct Passing<'m, I> {
    pub(super) accesses: Vec<ParamAccess<'m, I>>,
    /// Whether the variable may be used again after the call, without being filled anew.
    pub(super) may_be_reused: bool,
}

/// All that one function does with one of its `.param` variables.
pub(super) struct History<'m, I> {
    pub(super) calls: Vec<CallUse<'m, I>>,
    accesses: Vec<AccessUse<'m, I>>,
    /// Whether the variable occurs in an instruction that is not a load, store or call.
    has_other_use: bool,
}

/// A load or store of the variable.
struct AccessUse<'m, I> {
    access: ParamAccess<'m, I>,
    /// How many calls that use the variable come before it.
    calls_before: usize,
    /// How many labels come before it. An access and a call with the same number are in straight-line code.
    labels_before: usize,
}

/// A call that has the variable among its operands.
pub(super) struct CallUse<'m, I> {
    pub(super) instruction: &'m Instruction<I>,
    /// How often the variable occurs among the arguments, and among the results.
    as_argument: usize,
    as_result: usize,
    labels_before: usize,
}

/// The `.param` variable of a body that `operand` names.
pub(super) fn param_variable<'m, I>(operand: &Operand, scope: &Scope<'m, I>) -> Option<Symbol<'m, I>> {
    let Operand::Name(name) = operand else { return None };
    scope.resolve(name).filter(is_param_variable)
}

fn is_param_variable<I>(symbol: &Symbol<'_, I>) -> bool {
    matches!(symbol, Symbol::Variable { declaration, .. } if declaration.storage.space == StateSpace::Param)
}

/// The history of each `.param` variable that `caller` uses.
#[expect(clippy::mutable_key_type, reason = "a symbol is hashed by its id, which never changes")]
pub(super) fn histories<I: InstructionSet>(caller: &Function<I>) -> HashMap<Symbol<'_, I>, History<'_, I>> {
    let mut histories = HashMap::<_, History<'_, I>>::default();
    let mut labels_before = 0;
    caller.walk(|statement, scope| {
        labels_before += usize::from(matches!(statement, Statement::Label(_)));
        let Statement::Instruction(instruction) = statement else { return };
        let new = || History { calls: Vec::new(), accesses: Vec::new(), has_other_use: false };
        if let Some(call) = Call::of(statement) {
            for (side, operands) in [(Side::Argument, call.arguments), (Side::Result, call.results)] {
                for variable in operands.iter().filter_map(|operand| param_variable(operand, scope)) {
                    histories.entry(variable).or_insert_with(new).add_call(instruction, side, labels_before);
                }
            }
            return;
        }
        let mut access = ParamAccess::of(instruction, scope);
        for (name, _) in instruction.names() {
            let Some(variable) = scope.resolve(name).filter(is_param_variable) else { continue };
            let history = histories.entry(variable).or_insert_with(new);
            match access.take_if(|access| access.address.base() == Some(name)) {
                Some(access) => {
                    history.accesses.push(AccessUse { access, calls_before: history.calls.len(), labels_before })
                }
                None => history.has_other_use = true,
            }
        }
    });
    histories
}

/// The accesses to one variable, by the id of the call and the side that they belong to.
pub(super) type Passings<'m, I> = HashMap<(NodeId, Side), Passing<'m, I>>;

impl<'m, I> History<'m, I> {
    fn add_call(&mut self, instruction: &'m Instruction<I>, side: Side, labels_before: usize) {
        if self.calls.last().is_none_or(|last| last.instruction.id() != instruction.id()) {
            self.calls.push(CallUse { instruction, as_argument: 0, as_result: 0, labels_before });
        }
        let last = self.calls.len() - 1;
        match side {
            Side::Argument => self.calls[last].as_argument += 1,
            Side::Result => self.calls[last].as_result += 1,
        }
    }

    /// Assigns each access to a call: a store to the next call, and a load to the previous call.
    ///
    /// If the assignment is uncertain, the error says why, as the rest of a sentence about the variable.
    pub(super) fn into_passings(self) -> Result<Passings<'m, I>, &'static str> {
        if self.has_other_use {
            return Err("is used for more than loads, stores and calls");
        }
        if self.calls.iter().any(|call| call.as_argument > 1 || call.as_result > 1) {
            return Err("stands twice in one list");
        }
        const UNCLEAR: &str = "serves several calls, and is not filled just before each and read just after it";
        let is_shared = self.calls.len() > 1;
        let mut passings = Passings::default();
        for AccessUse { access, calls_before, labels_before } in self.accesses {
            let index = if access.is_store { Some(calls_before) } else { calls_before.checked_sub(1) };
            let own_call = index.and_then(|index| self.calls.get(index)).filter(|call| {
                let is_on_its_side = if access.is_store { call.as_argument > 0 } else { call.as_result > 0 };
                is_on_its_side && call.labels_before == labels_before
            });
            let call = match own_call {
                Some(call) => call,
                None if is_shared => return Err(UNCLEAR),
                None => &self.calls[0],
            };
            let is_argument = call.as_result == 0 || (call.as_argument > 0 && access.is_store);
            if own_call.is_none() && call.as_argument > 0 && call.as_result > 0 {
                return Err(
                    "is both argument and result, and is not filled just before the call and read just after it",
                );
            }
            let side = if is_argument { Side::Argument } else { Side::Result };
            let passing = passings.entry((call.instruction.id(), side)).or_default();
            passing.may_be_reused |= own_call.is_none();
            passing.accesses.push(access);
        }
        let is_unfilled = |call: &CallUse<'m, I>| {
            call.as_argument > 0 && !passings.contains_key(&(call.instruction.id(), Side::Argument))
        };
        if is_shared && self.calls.iter().any(is_unfilled) {
            return Err(UNCLEAR);
        }
        Ok(passings)
    }
}

impl<I> Default for Passing<'_, I> {
    fn default() -> Self {
        Self { accesses: Vec::new(), may_be_reused: false }
    }
}
