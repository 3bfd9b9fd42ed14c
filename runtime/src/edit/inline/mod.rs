//! Inlining: replaces a call by a copy of the callee's body.
//!
//! `call.rs` finds the parts of a call, and `callee.rs` says whether a function can be inlined. `prepare.rs` renames
//! and moves declarations so that the body means the same in the caller, and `expand.rs` then writes each copy.
//!
//! A `.param` variable cannot exist without its call, so its loads and stores (`access.rs`) are rewritten. `passing.rs`
//! finds those of the caller that belong to one call, `bind.rs` joins them with those of the callee, and `slot.rs`
//! keeps the bytes in registers or in a `.local` variable.

mod access;
mod bind;
mod call;
mod callee;
mod expand;
mod passing;
mod prepare;
mod slot;

use call::Call;
use foldhash::{HashMap, HashSet};

use super::taken::TakenNames;
use super::verify::{Input, refuse_new_errors};
use super::{EditError, EditErrorKind};
use crate::ast::{Function, Instruction, Invalid, Module, Name, NodeId};
use crate::check::Options;
use crate::diagnostic::quoted;
use crate::parse::shadowing::SpecialResolver;
use crate::table::InstructionSet;
use crate::visit::Visit;

/// The most statements that one run of inlining adds. Many calls of a long function could otherwise exhaust memory.
pub const MAX_INLINED_STATEMENTS: usize = 1 << 22;

impl<I: InstructionSet> Module<I> {
    /// Inlines every direct call of the function `name`, and returns how many there were.
    ///
    /// The function itself stays. See [`inline_calls`](Self::inline_calls).
    ///
    /// ```
    /// let mut module = ptx_instr::parse(".func stop() { brkpt; ret; } .entry k() { call stop; call stop; }")?;
    /// assert_eq!(module.inline("stop")?, 2);
    /// let kernel = module.function("k").unwrap();
    /// assert_eq!(Vec::from_iter(kernel.instructions().map(|it| it.opcode())), ["brkpt", "brkpt"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        let has_name = |invalid: &&Invalid| invalid.possible_names().any(|word| word == name);
        if let Some(user) = self.unparsed_items().chain(self.unparsed_statements()).find(has_name) {
            return Err(EditError::unparsed(&format!("inline {}", quoted(name)), user));
        }
        self.inline_calls(|_, _, callee| callee.is_some_and(|callee| callee == name))
    }

    /// Inlines the calls that `select` picks, and returns how many. Calls within the copied bodies stay calls.
    ///
    /// `select` gets the caller, the call, and the callee's name unless the call is indirect. Arguments and results go
    /// through registers; a parameter that is indexed, or whose address is taken, becomes a `.local` variable. A
    /// `.shared`, `.global` or `.const` variable of the callee moves to module scope under a new name, so that it stays
    /// one object.
    ///
    /// # Errors
    /// For an indirect call, and a callee that is recursive, `.weak`, not defined here, allocates stack, or has an
    /// instruction without facts; if an unparsed statement may affect the call; beyond [`MAX_INLINED_STATEMENTS`]; and
    /// if the checker finds a new error in the result. The module is then unchanged.
    pub fn inline_calls(
        &mut self,
        mut select: impl FnMut(&Function<I>, &Instruction<I>, Option<&Name>) -> bool,
    ) -> Result<usize, EditError> {
        // For each call in the order of the text, whether it is inlined.
        let mut picks = Vec::new();
        let mut copies = HashMap::default();
        self.walk(|statement, scope| {
            let (Some(call), Some(caller)) = (Call::of(statement), scope.function()) else { return };
            let callee = call.callee(scope);
            let is_picked = select(caller, call.instruction, callee);
            picks.push(is_picked);
            if let Some(callee) = callee.filter(|_| is_picked) {
                *copies.entry(callee).or_insert(1) += 1;
            }
        });
        if !picks.contains(&true) {
            return Ok(0);
        }
        self.refuse_changing_target("inline")?;
        let mut taken = TakenNames::default();
        taken.visit_module(self);

        let mut module = self.clone();
        let calls = module.functions().flat_map(Function::statements).filter_map(Call::of).zip(picks);
        let selected: Selection =
            calls.filter(|(_, is_picked)| *is_picked).map(|(it, _)| it.instruction.id()).collect();
        prepare::prepare(&mut module, &selected, &mut taken)?;
        module.try_edit(|module, editor| expand::expand_all(module, &selected, &mut taken, editor))?;
        let spec = self.source.spec;
        module.functions_mut().for_each(|function| SpecialResolver::new::<I>(spec).function(function));
        module.declare_before_uses();
        module.declare_inlining_positions();
        refuse_new_errors("inline", &module, Options::default(), &[Input { module: self, copies }])?;
        *self = module;
        Ok(selected.len())
    }
}

/// The ids of the calls to inline.
type Selection = HashSet<NodeId>;

/// An obstacle to inlining. [`cannot_inline`] adds the call and the caller to the message.
fn unsupported<T>(reason: impl Into<String>) -> Result<T, EditError> {
    Err(EditError::new(EditErrorKind::Unsupported, reason))
}

/// The error for a `call` that cannot be inlined because of `obstacle`.
fn cannot_inline<I: InstructionSet>(call: &Call<'_, I>, caller: &Function<I>, obstacle: &EditError) -> EditError {
    let reason = match obstacle.diagnostics().first() {
        Some(syntax) => format!("the instruction set lacks what the new code needs: {}", syntax.message()),
        None => obstacle.to_string(),
    };
    let message = format!("cannot inline {} into {}: {reason}", quoted(&call.target.to_string()), quoted(&caller.name));
    EditError::new(obstacle.kind(), message).at(call.instruction)
}
