//! Checks the chosen calls, and changes the module so that a callee's body means the same in its caller.

use std::ptr;

use foldhash::{HashMap, HashSet};

use super::call::Call;
use super::callee::{Callee, Functions};
use super::{MAX_INLINED_STATEMENTS, Selection, refusal};
use crate::analysis::scope::Scope;
use crate::ast::{Block, Function, Instruction, Invalid, Item, Module, Name, Statement};
use crate::edit::editor::ForgetSpans;
use crate::edit::renames::{DebugRenames, Renames};
use crate::edit::taken::TakenNames;
use crate::edit::{EditError, EditErrorKind};
use crate::limits::MAX_NESTING;
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};
use crate::visit_mut::VisitMut;
use crate::vocabulary::StateSpace;

/// Renames what hides a name of a callee at its call, and moves the callees' lasting variables to module scope.
pub(super) fn prepare<I: InstructionSet>(
    module: &mut Module<I>,
    selection: &Selection,
    taken: &mut TakenNames,
) -> Result<(), EditError> {
    let mut plan = Plan {
        functions: Functions::of(module),
        callees: HashMap::default(),
        depths: HashMap::default(),
        renames: Renames::default(),
        added_statements: 0,
        taken,
    };
    let selected = selection.in_module(module);
    let mut outcome = Ok(());
    let mut unparsed = Unparsed::of_items(module);
    module.walk(|statement, scope| {
        if outcome.is_ok()
            && let Statement::Instruction(instruction) = statement
            && selected.contains(&ptr::from_ref(instruction))
            && let (Some(call), Some(caller)) = (Call::of(statement), scope.function())
        {
            outcome = plan.call(&call, caller, scope, &mut unparsed);
        }
    });
    outcome?;

    let Plan { callees, mut renames, taken, .. } = plan;
    let callees: HashSet<Name> = callees.into_keys().cloned().collect();
    let globals: HashSet<&Name> = module.items.iter().flat_map(Item::declared_names).collect();
    let mut debug_renames = DebugRenames::default();
    for statement in module.functions().filter(|it| callees.contains(&it.name)).flat_map(Function::statements) {
        let Statement::Declaration(declaration) = statement else { continue };
        for variable in declaration.variables.iter().filter(|_| outlives_call(statement)) {
            let new = taken.take(&variable.name, variable.count.is_some(), &[]);
            if !globals.contains(&variable.name) {
                debug_renames.add(&variable.name, &new, variable.count.is_some());
            }
            renames.add(&variable.name, new);
        }
    }
    renames.apply_to_module(module);
    debug_renames.apply(module);
    move_lasting_variables(module, &callees);
    Ok(())
}

/// Whether it declares one object for all calls of its function.
fn outlives_call<I>(statement: &Statement<I>) -> bool {
    let Statement::Declaration(declaration) = statement else { return false };
    !matches!(declaration.storage.space.unqualified(), StateSpace::Reg | StateSpace::Local | StateSpace::Param)
}

fn move_lasting_variables<I: InstructionSet>(module: &mut Module<I>, callees: &HashSet<Name>) {
    for mut item in std::mem::take(&mut module.items) {
        if let Item::Function(function) = &mut item
            && callees.contains(&function.name)
        {
            for statement in function.statements().filter(|statement| outlives_call(statement)) {
                let Statement::Declaration(declaration) = statement else { continue };
                let mut moved = Item::Declaration(declaration.clone());
                ForgetSpans.visit_item_mut(&mut moved);
                module.items.push(moved);
            }
            if let Some(body) = &mut function.body {
                body.retain(&|statement| !outlives_call(statement));
            }
        }
        module.items.push(item);
    }
}

/// The words of unparsed text, each with a statement that has it.
struct Unparsed<'m, I> {
    in_items: Words<'m>,
    caller: Option<&'m Function<I>>,
    in_caller: Words<'m>,
}

#[derive(Default)]
struct Words<'m> {
    names: TakenNames,
    statements: Vec<&'m Invalid>,
}

impl<'m> Words<'m> {
    fn add(&mut self, invalid: &'m Invalid) {
        self.names.add_unparsed(invalid);
        self.statements.push(invalid);
    }

    fn find(&self, name: &str) -> Option<&'m Invalid> {
        if !self.names.has(name, false) {
            return None;
        }
        self.statements.iter().copied().find(|invalid| {
            let mut own = TakenNames::default();
            own.add_unparsed(invalid);
            own.has(name, false)
        })
    }
}

impl<'m, I> Unparsed<'m, I> {
    fn of_items(module: &'m Module<I>) -> Self {
        let mut in_items = Words::default();
        for item in &module.items {
            if let Item::Invalid(invalid) = item {
                in_items.add(invalid);
            }
        }
        Self { in_items, caller: None, in_caller: Words::default() }
    }

    fn enter(&mut self, caller: &'m Function<I>) {
        if self.caller.replace(caller).is_some_and(|previous| ptr::eq(previous, caller)) {
            return;
        }
        self.in_caller = Words::default();
        for statement in caller.statements() {
            if let Statement::Invalid(invalid) = statement {
                self.in_caller.add(invalid);
            }
        }
    }
}

struct Plan<'a, 'm, I> {
    functions: Functions<'m, I>,
    callees: HashMap<&'m Name, Callee>,
    /// How many blocks are around each instruction of the callers so far.
    depths: HashMap<*const Instruction<I>, usize>,
    renames: Renames,
    added_statements: usize,
    taken: &'a mut TakenNames,
}

impl<'m, I: InstructionSet> Plan<'_, 'm, I> {
    fn call(
        &mut self,
        call: &Call<'m, I>,
        caller: &'m Function<I>,
        scope: &Scope<'m, I>,
        unparsed: &mut Unparsed<'m, I>,
    ) -> Result<(), EditError> {
        let refuse = |reason: &str| Err(refusal(EditErrorKind::Unsupported, call, caller, reason));
        let Some(name) = call.callee(scope) else { return refuse("the call is indirect") };
        if !self.callees.contains_key(name) {
            let callee = self.functions.callee(name).map_err(|it| refusal(it.kind, call, caller, &it.reason))?;
            self.callees.insert(name, callee);
        }
        let callee = &self.callees[name];

        self.added_statements += callee.statement_count + call.arguments.len() + call.results.len();
        if self.added_statements > MAX_INLINED_STATEMENTS {
            return refuse(&format!("the copies would have over {MAX_INLINED_STATEMENTS} statements"));
        }
        let place = ptr::from_ref(call.instruction);
        if let Some(body) = caller.body.as_ref().filter(|_| !self.depths.contains_key(&place)) {
            note_depths(body, 1, &mut self.depths);
        }
        if self.depths[&place] + callee.depth > MAX_NESTING {
            return refuse(&format!("blocks would nest over {MAX_NESTING} deep"));
        }

        // Unparsed text may declare what the callee uses, or move an argument or a result.
        unparsed.enter(caller);
        let mut blocker = callee.outer_names.iter().chain([name]).find_map(|name| unparsed.in_items.find(name));
        let mut note_operand = |name: &Name| {
            if scope.resolve(name).is_none_or(|symbol| !symbol.is_register()) {
                blocker = blocker.or_else(|| unparsed.in_caller.find(name));
            }
        };
        Names(&mut note_operand).visit_instruction(call.instruction);
        for outer in &callee.outer_names {
            blocker = blocker.or_else(|| unparsed.in_caller.find(outer));
            let Some(symbol) = scope.resolve(outer).filter(|_| !scope.is_global(outer)) else { continue };
            let Some(declared) = symbol.name().filter(|declared| self.renames.get(declared).is_none()) else {
                continue;
            };
            let is_range = symbol.count().is_some();
            if unparsed.in_caller.names.has(declared, is_range) {
                blocker = blocker.or(unparsed.in_caller.statements.first().copied());
            }
            self.renames.add(declared, self.taken.take(declared, is_range, &[]));
        }
        blocker.map_or(Ok(()), |invalid| Err(EditError::unparsed("inline", invalid)))
    }
}

fn note_depths<I>(block: &Block<I>, depth: usize, depths: &mut HashMap<*const Instruction<I>, usize>) {
    for statement in &block.statements {
        match statement {
            Statement::Instruction(instruction) => drop(depths.insert(instruction, depth)),
            Statement::Block(inner) => note_depths(inner, depth + 1, depths),
            _ => {}
        }
    }
}
