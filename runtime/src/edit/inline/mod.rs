//! Puts a function's body in the place of a call.
//!
//! `call.rs` finds the calls, `callee.rs` says whether a function can be inlined, and `prepare.rs` clears names and
//! variables out of the way. Then `expand.rs` writes each copy. A `.param` variable cannot exist without its call, so
//! `sequence.rs` finds the loads and stores that belong to one, `bind.rs` joins them with the callee's, and `slot.rs`
//! gives their bytes a new home.

mod access;
mod bind;
mod call;
mod callee;
mod expand;
mod prepare;
mod sequence;
mod slot;

use std::ptr;

use call::Call;
use foldhash::HashSet;

use super::taken::TakenNames;
use super::verify::refuse_new_faults;
use super::{EditError, EditErrorKind};
use crate::ast::{Function, Instruction, Item, Module, Name};
use crate::diagnostic::quoted;
use crate::parse::shadowing::SpecialResolver;
use crate::table::InstructionSet;
use crate::visit::Visit;

/// The most statements that one run of inlining adds. Calls times their callees' sizes can be far more than the input.
pub const MAX_INLINED_STATEMENTS: usize = 1 << 22;

impl<I: InstructionSet> Module<I> {
    /// Inlines every direct call of the function `name`, and returns how many there were.
    ///
    /// The function itself stays. See [`inline_calls`](Self::inline_calls).
    ///
    /// # Errors
    /// If there is no such function, an unparsed statement has its name, or one of its calls cannot be inlined. Then
    /// nothing is changed.
    pub fn inline(&mut self, name: &str) -> Result<usize, EditError> {
        if self.function_declarations().all(|function| function.name != name) {
            return Err(EditError::new(
                EditErrorKind::NotFound,
                format!("the module has no function {}", quoted(name)),
            ));
        }
        let items = self.items.iter().filter_map(|item| if let Item::Invalid(it) = item { Some(it) } else { None });
        if let Some(user) = items.chain(self.unparsed_statements()).find(|it| it.possible_names().any(|it| it == name))
        {
            return Err(EditError::unparsed(&format!("inline {}", quoted(name)), user));
        }
        self.inline_calls(|_, _, callee| callee.is_some_and(|callee| callee == name))
    }

    /// Inlines the calls that `select` picks, and returns how many. Calls within the copied bodies stay calls.
    ///
    /// `select` gets the caller, the call, and the callee's name unless the call is indirect. Arguments and results go
    /// through registers; a parameter that is indexed, or whose address is taken, becomes a `.local` variable. A `.shared`,
    /// `.global` or `.const` variable of the callee moves to module scope under a new name, so that it stays one object.
    ///
    /// # Errors
    /// For an indirect call, and a callee that is recursive, `.weak`, not defined here, allocates stack, or has an
    /// instruction without facts; where an unparsed statement may bear on it; beyond [`MAX_INLINED_STATEMENTS`]; and for
    /// whatever else cannot be done right. Then nothing is changed.
    pub fn inline_calls(
        &mut self,
        mut select: impl FnMut(&Function<I>, &Instruction<I>, Option<&Name>) -> bool,
    ) -> Result<usize, EditError> {
        let mut selected = Selection::default();
        self.walk(|statement, scope| {
            if let (Some(call), Some(caller)) = (Call::of(statement), scope.function()) {
                selected.picks.push(select(caller, call.instruction, call.callee(scope)));
            }
        });
        let count = selected.picks.iter().filter(|is_picked| **is_picked).count();
        if count == 0 {
            return Ok(0);
        }
        self.refuse_changing_target("inline")?;
        let mut taken = TakenNames::default();
        taken.visit_module(self);

        let mut module = self.clone();
        prepare::prepare(&mut module, &selected, &mut taken)?;
        module.try_edit(|module, editor| expand::expand_all(module, &selected, &mut taken, editor))?;
        let spec = self.source.spec;
        module.functions_mut().for_each(|function| SpecialResolver::new::<I>(spec).function(function));
        module.declare_before_uses();
        module.declare_inlining_positions();
        refuse_new_faults("inline", &module, &[self])?;
        *self = module;
        Ok(count)
    }
}

/// For each call in the order of the text, whether it is inlined. That holds for a copy of the module too.
#[derive(Default)]
struct Selection {
    picks: Vec<bool>,
}

impl Selection {
    fn in_module<I: InstructionSet>(&self, module: &Module<I>) -> HashSet<*const Instruction<I>> {
        let calls = module.functions().flat_map(Function::statements).filter_map(Call::of);
        calls
            .zip(&self.picks)
            .filter(|(_, is_picked)| **is_picked)
            .map(|(call, _)| ptr::from_ref(call.instruction))
            .collect()
    }
}

/// The error for a call that cannot be inlined.
fn refusal<I: InstructionSet>(
    kind: EditErrorKind,
    call: &Call<'_, I>,
    caller: &Function<I>,
    reason: &str,
) -> EditError {
    let message = format!("cannot inline {} into {}: {reason}", quoted(&call.target.to_string()), quoted(&caller.name));
    EditError::new(kind, message).at(call.instruction)
}
