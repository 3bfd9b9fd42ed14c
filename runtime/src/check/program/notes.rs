//! Records what the whole-program checks need to know about each body. The notes borrow nothing from the tree, so
//! threads can pass them on.

use std::mem;

use foldhash::HashSet;

use super::registers::RegisterCounts;
use crate::analysis::References;
use crate::analysis::scope::{Observer, Scope};
use crate::ast::{Function, Item, Name, NodeId, Statement, Variable};
use crate::check::Checker;
use crate::check::instruction::UniformChoice;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::Span;

/// The notes on one function's body. Each span is that of the first statement of its kind.
#[derive(Default)]
pub(in crate::check) struct Body {
    pub(super) registers: RegisterCounts,
    pub(super) uniform_choices: Vec<UniformChoice>,
    pub(in crate::check) spilling_pragma: Option<Span>,
    /// A read of `%perctamemoryoffset` or `%perctamemorysize`.
    pub(in crate::check) per_cta_memory_read: Option<Span>,
    pub(in crate::check) function_address: Option<Span>,
    pub(super) indirect_call: Option<Span>,
    /// A call through a prototype with several results.
    pub(super) call_for_several_results: Option<Span>,
    /// The errors of calls through prototypes with narrow parameters.
    pub(super) narrow_calls: Vec<Diagnostic>,
    /// The functions with narrow parameters that the body calls through a `.calltargets` list.
    pub(super) narrow_targets: Vec<Name>,
    /// The errors of loads from a `.param` variable that no earlier call has as its result.
    pub(super) loads_without_call: Vec<Diagnostic>,
}

#[derive(Default)]
pub(in crate::check) struct Notes {
    pub(super) references: References,
    pub(super) bodies: Vec<(Name, Body)>,
    /// Whether a statement or item could not be parsed, so that the notes are incomplete.
    pub(super) has_invalid_text: bool,
    /// The function that is being checked. `body` has the notes on it so far.
    name: Option<Name>,
    body: Body,
    /// The variables of that function that have been the result of a call.
    results: HashSet<NodeId>,
}

impl Notes {
    pub(in crate::check) fn body(&mut self) -> &mut Body {
        &mut self.body
    }

    pub(in crate::check) fn note_result(&mut self, variable: &Variable) {
        self.results.insert(variable.id());
    }

    /// Records a load from a `.param` variable of the body. ptxas goes by the order of the text, not by control flow.
    pub(in crate::check) fn note_load(&mut self, variable: &Variable, load: Span) {
        // Inserting the variable also keeps its later loads from being reported.
        if self.results.insert(variable.id()) {
            let message = format!("{} is loaded, but no call above has it as its result", quoted(&variable.name));
            let error = Diagnostic::new(Code::Call, load, message).related_to(variable.span, "declared here");
            let help = "load it after the call that returns it; keep any other value in a register or in `.local`";
            self.body.loads_without_call.push(error.with_help(help));
        }
    }

    /// Adds the notes on the items that follow.
    pub(in crate::check) fn append(&mut self, later: Self) {
        self.references.append(later.references);
        self.bodies.extend(later.bodies);
        self.has_invalid_text |= later.has_invalid_text;
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Whether notes are needed. The search for the lowest header needs none.
    fn takes_notes(&self) -> bool {
        self.search.is_none()
    }

    pub(in crate::check) fn note_item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        if self.takes_notes() {
            self.program.has_invalid_text |= matches!(item, Item::Invalid(_));
            self.program.references.item(item, scope);
        }
    }

    pub(in crate::check) fn note_function(&mut self, function: &Function<I>) {
        self.finish_body();
        if self.takes_notes() && function.body.is_some() {
            self.program.references.enter(function);
            self.program.name = Some(function.name.clone());
        }
    }

    /// Takes notes on a statement. The checker skips this for labels, and for the many instructions that name only
    /// registers and labels.
    #[inline]
    pub(in crate::check) fn note_statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        if !matches!(statement, Statement::Loc(_)) && self.takes_notes() {
            self.note_unusual_statement(statement, scope);
        }
    }

    #[inline(never)]
    fn note_unusual_statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        self.program.references.statement(statement, scope);
        match statement {
            Statement::Instruction(instruction) => {
                self.program.body.registers.note(instruction);
                self.check_single_literals(instruction);
            }
            Statement::Invalid(_) => self.program.has_invalid_text = true,
            _ => {}
        }
    }

    fn finish_body(&mut self) {
        let notes = &mut self.program;
        let body = Body { uniform_choices: mem::take(&mut self.uniform_choices), ..mem::take(&mut notes.body) };
        notes.bodies.extend(notes.name.take().map(|name| (name, body)));
        notes.results = HashSet::default();
    }

    /// Takes out the notes so far. This must be called between items.
    pub(in crate::check) fn take_notes(&mut self) -> Notes {
        self.finish_body();
        mem::take(&mut self.program)
    }
}
