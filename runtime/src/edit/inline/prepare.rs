//! Checks the selected calls, and changes the module so that a callee's body means the same in its caller.

use foldhash::{HashMap, HashSet};

use super::call::Call;
use super::callee::{Callee, Functions};
use super::{MAX_INLINED_STATEMENTS, Selection, cannot_inline, unsupported};
use crate::analysis::scope::Scope;
use crate::ast::{Function, Invalid, Item, Module, Name, NodeId, Statement};
use crate::edit::EditError;
use crate::edit::editor::{ForgetSpans, Places};
use crate::edit::rename::Renames;
use crate::edit::taken::TakenNames;
use crate::limits::MAX_NESTING;
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};
use crate::visit_mut::VisitMut;
use crate::vocabulary::StateSpace;

/// Renames each declaration of a caller that would hide a name which the callee uses, and moves the static variables of
/// the callees to module scope, where all copies share them.
pub(super) fn prepare<I: InstructionSet>(
    module: &mut Module<I>,
    selected: &Selection,
    taken: &mut TakenNames,
) -> Result<(), EditError> {
    let mut plan = Plan {
        functions: Functions::of(module),
        callees: HashMap::default(),
        places: HashMap::default(),
        renames: Renames::default(),
        added_statements: 0,
        taken,
    };
    let mut outcome = Ok(());
    let mut unparsed = Unparsed::of_items(module);
    module.walk(|statement, scope| {
        if outcome.is_ok()
            && let Statement::Instruction(instruction) = statement
            && selected.contains(&instruction.id())
            && let (Some(call), Some(caller)) = (Call::of(statement), scope.function())
        {
            outcome = plan.call(&call, caller, scope, &mut unparsed);
        }
    });
    outcome?;

    let Plan { callees, mut renames, taken, .. } = plan;
    let callees: HashSet<Name> = callees.into_keys().cloned().collect();
    let globals: HashSet<&Name> = module.items.iter().flat_map(Item::declared_names).collect();
    for statement in module.functions().filter(|it| callees.contains(&it.name)).flat_map(Function::statements) {
        let Statement::Declaration(declaration) = statement else { continue };
        for variable in declaration.variables.iter().filter(|_| declares_static_variable(statement)) {
            let new = taken.take(&variable.name, variable.count.is_some());
            if !globals.contains(&variable.name) {
                renames.add_to_debug_information(variable.name.clone(), new.clone(), variable.count);
            }
            renames.add(variable.id(), new);
        }
    }
    renames.apply_to_module(module);
    move_static_variables(module, &callees);
    Ok(())
}

/// Whether `statement` declares a static variable: one that all calls of its function share, such as a `.shared` one.
fn declares_static_variable<I>(statement: &Statement<I>) -> bool {
    let Statement::Declaration(declaration) = statement else { return false };
    !matches!(declaration.storage.space.unqualified(), StateSpace::Reg | StateSpace::Local | StateSpace::Param)
}

fn move_static_variables<I: InstructionSet>(module: &mut Module<I>, callees: &HashSet<Name>) {
    for mut item in std::mem::take(&mut module.items) {
        if let Item::Function(function) = &mut item
            && callees.contains(&function.name)
        {
            for statement in function.statements().filter(|statement| declares_static_variable(statement)) {
                let Statement::Declaration(declaration) = statement else { continue };
                let mut moved = Item::Declaration(declaration.clone());
                ForgetSpans.visit_item_mut(&mut moved);
                module.items.push(moved);
            }
            if let Some(body) = &mut function.body {
                body.retain(&|statement| !declares_static_variable(statement));
            }
        }
        module.items.push(item);
    }
}

/// The unparsed text that may affect a call: that at module scope, and that in the current caller.
struct Unparsed<'m> {
    in_items: Words<'m>,
    caller: Option<NodeId>,
    in_caller: Words<'m>,
}

/// Unparsed statements, and the set of all their words.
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

    /// The first statement that may declare or use `name`.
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

impl<'m> Unparsed<'m> {
    fn of_items<I>(module: &'m Module<I>) -> Self {
        let mut in_items = Words::default();
        module.unparsed_items().for_each(|invalid| in_items.add(invalid));
        Self { in_items, caller: None, in_caller: Words::default() }
    }

    fn enter<I>(&mut self, caller: &'m Function<I>) {
        if self.caller.replace(caller.id()) != Some(caller.id()) {
            self.in_caller = Words::default();
            caller.unparsed_statements().for_each(|invalid| self.in_caller.add(invalid));
        }
    }
}

/// Checks one call after another, and collects the renames that they need.
struct Plan<'a, 'm, I> {
    functions: Functions<'m, I>,
    callees: HashMap<&'m Name, Callee>,
    /// By the id of a caller, where its statements are.
    places: HashMap<NodeId, Places>,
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
        unparsed: &mut Unparsed<'m>,
    ) -> Result<(), EditError> {
        let refuse = |reason: &str| unsupported(reason).map_err(|it| cannot_inline(call, caller, &it));
        let Some(name) = call.callee(scope) else { return refuse("the call is indirect") };
        if !self.callees.contains_key(name) {
            let callee = self.functions.callee(name).map_err(|it| cannot_inline(call, caller, &it))?;
            self.callees.insert(name, callee);
        }
        let callee = &self.callees[name];

        self.added_statements += callee.statement_count + call.arguments.len() + call.results.len();
        if self.added_statements > MAX_INLINED_STATEMENTS {
            return refuse(&format!("the copies would have over {MAX_INLINED_STATEMENTS} statements"));
        }
        let places = self.places.entry(caller.id()).or_insert_with(|| Places::of(caller));
        if places.depth(Some(call.instruction.id())) + callee.depth > MAX_NESTING {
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
            let Some(declared) = symbol.name().filter(|_| !self.renames.has(symbol.id())) else {
                continue;
            };
            let is_range = symbol.count().is_some();
            if unparsed.in_caller.names.has(declared, is_range) {
                blocker = blocker.or(unparsed.in_caller.statements.first().copied());
            }
            self.renames.add(symbol.id(), self.taken.take(declared, is_range));
        }
        blocker.map_or(Ok(()), |invalid| Err(EditError::unparsed("inline", invalid)))
    }
}
