//! Replaces each selected call by a block with a copy of the callee's body, and the moves of its arguments and results.

use foldhash::HashMap;

use super::bind::{Actual, Binder, FormalUses};
use super::call::Call;
use super::passing::{Passings, Side, histories};
use super::slot::Declarations;
use super::{Selection, cannot_inline, unsupported};
use crate::analysis::scope::Symbol;
use crate::ast::{Function, Label, Loc, Module, Name, NodeId, Position, Statement};
use crate::diagnostic::quoted;
use crate::edit::editor::{ForgetSpans, branch_unless, parse_new};
use crate::edit::rename::Renames;
use crate::edit::taken::TakenNames;
use crate::edit::{EditError, EditErrorKind, Editor};
use crate::table::InstructionSet;
use crate::text::SpecId;
use crate::view::Control;
use crate::visit_mut::VisitMut;
use crate::vocabulary::StateSpace;

/// A call that is inlined, with its names resolved.
struct Site<'m, I> {
    call: Call<'m, I>,
    callee: &'m Function<I>,
    arguments: Vec<Actual<'m, I>>,
    results: Vec<Actual<'m, I>>,
    /// The `.loc` that holds at the call.
    loc: Option<&'m Loc>,
}

pub(super) fn expand_all<I: InstructionSet>(
    module: &Module<I>,
    selected: &Selection,
    taken: &mut TakenNames,
    editor: &mut Editor<'_, I>,
) -> Result<(), EditError> {
    let mut sites = sites(module, selected);
    for caller in module.functions() {
        let Some(sites) = sites.remove(&caller.id()) else { continue };
        let mut expansion = Expansion {
            spec: module.source.spec,
            declarations: Declarations { taken, made: Vec::new() },
            passings: HashMap::default(),
            editor,
        };
        expansion.collect_passings(caller, selected)?;
        for site in sites {
            let code = expansion.expand(&site).map_err(|it| cannot_inline(&site.call, caller, &it))?;
            expansion.editor.insert_before(site.call.instruction, code);
            expansion.editor.remove(site.call.instruction);
        }
        let declarations: Vec<_> = expansion.declarations.made.into_iter().map(Statement::from).collect();
        editor.insert_at_start(caller, declarations);
    }
    Ok(())
}

/// The selected calls, by the id of their caller.
fn sites<'m, I: InstructionSet>(module: &'m Module<I>, selected: &Selection) -> HashMap<NodeId, Vec<Site<'m, I>>> {
    let definitions: HashMap<_, _> = module.definitions().map(|it| (&it.name, it)).collect();
    let mut sites = HashMap::<_, Vec<_>>::default();
    let mut latest_loc = None;
    module.walk(|statement, scope| {
        let Some(caller) = scope.function() else { return };
        if let Statement::Loc(loc) = statement {
            latest_loc = Some((caller, loc));
        }
        if let Some(call) = Call::of(statement).filter(|call| selected.contains(&call.instruction.id()))
            && let Some(callee) = call.callee(scope).and_then(|name| definitions.get(name))
        {
            let arguments = call.arguments.iter().map(|operand| Actual::of(operand, scope)).collect();
            let results = call.results.iter().map(|operand| Actual::of(operand, scope)).collect();
            let loc = latest_loc.filter(|(owner, _)| owner.id() == caller.id()).map(|(_, loc)| loc);
            sites.entry(caller.id()).or_default().push(Site { call, callee, arguments, results, loc });
        }
    });
    sites
}

/// The state while the calls of one caller are inlined.
struct Expansion<'a, 'e, 'm, I> {
    spec: SpecId,
    declarations: Declarations<'a>,
    /// For each `.param` variable of an inlined call, its loads and stores.
    passings: HashMap<Symbol<'m, I>, Passings<'m, I>>,
    editor: &'a mut Editor<'e, I>,
}

impl<'m, I: InstructionSet> Expansion<'_, '_, 'm, I> {
    /// Finds the accesses to the `.param` variables of the inlined calls, and removes the variables that no other call
    /// uses.
    fn collect_passings(&mut self, caller: &'m Function<I>, selected: &Selection) -> Result<(), EditError> {
        let mut obstacles = Vec::new();
        for (symbol, history) in histories(caller) {
            let Symbol::Variable { declaration, variable, .. } = symbol else { continue };
            let inlined = history.calls.iter().filter(|call| selected.contains(&call.instruction.id())).count();
            if inlined == 0 {
                continue;
            }
            if inlined == history.calls.len() && declaration.variables.len() == 1 && variable.count.is_none() {
                self.editor.remove(declaration);
            }
            match history.into_passings() {
                Ok(passings) => drop(self.passings.insert(symbol, passings)),
                Err(reason) => obstacles.push((variable.span, &variable.name, reason)),
            }
        }
        let Some((span, name, reason)) = obstacles.into_iter().min() else { return Ok(()) };
        let message = format!("cannot inline into {}: its {} {reason}", quoted(&caller.name), quoted(name));
        Err(EditError::new(EditErrorKind::Unsupported, message).at_span(span))
    }

    /// The statements that replace the call.
    fn expand(&mut self, site: &Site<'m, I>) -> Result<Vec<Statement<I>>, EditError> {
        let mut copy = self.copy_of(site.callee);
        let end = self.declarations.taken.take("$L__return", false);
        let (mut entry, mut exit) = (String::new(), String::new());
        let has_branch = copy.try_edit(|copy, copy_editor| {
            let mut binder = Binder {
                spec: self.spec,
                declarations: &mut self.declarations,
                uses: FormalUses::of(copy, copy_editor)?,
                caller_editor: self.editor,
                copy_editor,
            };
            for (side, formals, actuals, code) in [
                (Side::Argument, &copy.parameters, &site.arguments, &mut entry),
                (Side::Result, &copy.results, &site.results, &mut exit),
            ] {
                // A last parameter without a size may be left out.
                let may_omit_last = side == Side::Argument && formals.last().is_some_and(|it| it.layout().is_none());
                if formals.len() != actuals.len() && !(may_omit_last && formals.len() == actuals.len() + 1) {
                    let reason =
                        format!("the call has a list of {} where the function has {}", actuals.len(), formals.len());
                    return Err(EditError::new(EditErrorKind::Mismatch, reason));
                }
                for (index, formal) in formals.iter().enumerate() {
                    let actual = actuals.get(index);
                    let passings = actual.and_then(|actual| self.passings.get_mut(&actual.symbol?));
                    let passing = passings.and_then(|it| it.remove(&(site.call.instruction.id(), side)));
                    code.push_str(&binder.bind(formal, actual, passing.unwrap_or_default(), side)?);
                }
            }
            replace_returns(copy, &end, self.spec, copy_editor)
        })?;

        let mut statements = Vec::new();
        let mut skip = None;
        if let Some(guard) = &site.call.instruction.guard {
            let label = self.declarations.taken.take("$L__skip", false);
            statements.extend(branch_unless(guard, &label, self.spec)?);
            skip = Some(Label::new(label).into());
        }
        statements.extend(parse_new(&entry, self.spec)?);
        let first_loc =
            copy.statements().find_map(|it| if let Statement::Loc(loc) = it { Some(loc.position) } else { None });
        statements.extend(copy.body.map(Statement::Block));
        if has_branch {
            statements.push(Label::new(end).into());
        }
        // The code after the copy belongs to the caller's source line again. Line 0 means that there is none.
        if let Some(Position { file, .. }) = first_loc {
            let mut loc = site.loc.cloned().unwrap_or(Loc::new(Position::new(file, 0, 0)));
            loc.span = Default::default();
            statements.push(loc.into());
        }
        statements.extend(parse_new(&exit, self.spec)?);
        statements.extend(skip);
        Ok(statements)
    }

    /// A copy of the callee with new names for its parameters, labels and `.local` variables. A debug section may refer
    /// to any of those, so each must stay unique in the module.
    ///
    /// Registers keep their names, since no name of the caller is used inside the copy's block.
    fn copy_of(&mut self, callee: &Function<I>) -> Function<I> {
        let mut copy = callee.clone();
        ForgetSpans.visit_function_mut(&mut copy);
        let mut renames = Renames::default();
        let mut rename = |id, name: &Name, is_range| renames.add(id, self.declarations.taken.take(name, is_range));
        for formal in copy.results.iter().chain(&copy.parameters) {
            formal.name.iter().for_each(|name| rename(formal.id(), name, false));
        }
        for statement in copy.statements() {
            match statement {
                Statement::Label(label) => rename(label.id(), &label.name, false),
                Statement::Declaration(declaration) if declaration.storage.space == StateSpace::Local => {
                    declaration.variables.iter().for_each(|it| rename(it.id(), &it.name, it.count.is_some()));
                }
                _ => {}
            }
        }
        renames.apply_to_function(&mut copy);
        copy
    }
}

/// Turns each return into a branch to `end`, and drops a return at the very end and all prototypes. Returns whether it
/// made a branch.
fn replace_returns<I: InstructionSet>(
    copy: &Function<I>,
    end: &Name,
    spec: SpecId,
    editor: &mut Editor<'_, I>,
) -> Result<bool, EditError> {
    let last = copy.instructions().last();
    let mut has_branch = false;
    for statement in copy.statements() {
        match statement {
            // A copied prototype could follow its definition. `declare_before_uses` adds those that are needed.
            Statement::Prototype(_) => editor.remove(statement),
            Statement::Instruction(it) if it.effects().control == Control::Return => {
                if it.operands().next().is_some() {
                    return unsupported(format!("its {} is not a plain return", quoted(&it.to_string())));
                }
                if last.is_some_and(|last| last.id() == it.id()) {
                    editor.remove(it);
                    continue;
                }
                let guard = it.guard.as_ref().map(ToString::to_string).unwrap_or_default();
                editor.replace(it, parse_new(&format!("{guard} bra {end};"), spec)?);
                has_branch = true;
            }
            _ => {}
        }
    }
    Ok(has_branch)
}
