//! Writes the copy of a callee for each call.

use std::ptr;

use foldhash::{HashMap, HashSet};

use super::bind::{Actual, Binder, FormalUses};
use super::call::Call;
use super::callee::{Obstacle, unsupported};
use super::sequence::{Passings, Side, histories};
use super::slot::Declarations;
use super::{Selection, refusal};
use crate::analysis::scope::Symbol;
use crate::ast::{Function, Instruction, Label, Loc, Module, Name, Position, Statement};
use crate::diagnostic::quoted;
use crate::edit::editor::{ForgetSpans, branch_unless, parse_new};
use crate::edit::renames::Renames;
use crate::edit::taken::TakenNames;
use crate::edit::{EditError, EditErrorKind, Editor};
use crate::table::InstructionSet;
use crate::text::SpecId;
use crate::view::Control;
use crate::visit_mut::VisitMut;
use crate::vocabulary::StateSpace;

/// A call that is inlined, with what its scope says.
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
    selection: &Selection,
    taken: &mut TakenNames,
    editor: &mut Editor<'_, I>,
) -> Result<(), EditError> {
    let selected = selection.in_module(module);
    let mut sites = sites(module, &selected);
    for caller in module.functions() {
        let Some(sites) = sites.remove(&ptr::from_ref(caller)) else { continue };
        let mut expansion = Expansion {
            spec: module.source.spec,
            declarations: Declarations { taken, made: Vec::new() },
            passings: HashMap::default(),
            editor,
        };
        expansion.take_over_variables(caller, &selected)?;
        for site in sites {
            let code = expansion.expand(&site).map_err(|it| refusal(it.kind, &site.call, caller, &it.reason))?;
            expansion.editor.insert_before(site.call.instruction, code);
            expansion.editor.remove(site.call.instruction);
        }
        let declarations: Vec<_> = expansion.declarations.made.into_iter().map(Statement::from).collect();
        editor.insert_at_start(caller, declarations);
    }
    Ok(())
}

/// By the caller.
fn sites<'m, I: InstructionSet>(
    module: &'m Module<I>,
    selected: &HashSet<*const Instruction<I>>,
) -> HashMap<*const Function<I>, Vec<Site<'m, I>>> {
    let definitions: HashMap<_, _> = module.definitions().map(|it| (&it.name, it)).collect();
    let mut sites = HashMap::<_, Vec<_>>::default();
    let mut latest_loc = None;
    module.walk(|statement, scope| {
        let Some(caller) = scope.function() else { return };
        if let Statement::Loc(loc) = statement {
            latest_loc = Some((caller, loc));
        }
        if let Some(call) = Call::of(statement).filter(|call| selected.contains(&ptr::from_ref(call.instruction)))
            && let Some(callee) = call.callee(scope).and_then(|name| definitions.get(name))
        {
            let arguments = call.arguments.iter().map(|operand| Actual::of(operand, scope)).collect();
            let results = call.results.iter().map(|operand| Actual::of(operand, scope)).collect();
            let loc = latest_loc.filter(|(owner, _)| ptr::eq(*owner, caller)).map(|(_, loc)| loc);
            sites.entry(ptr::from_ref(caller)).or_default().push(Site { call, callee, arguments, results, loc });
        }
    });
    sites
}

/// The work on one caller.
struct Expansion<'a, 'e, 'm, I> {
    spec: SpecId,
    declarations: Declarations<'a>,
    passings: HashMap<Symbol<'m, I>, Passings<'m, I>>,
    editor: &'a mut Editor<'e, I>,
}

impl<'m, I: InstructionSet> Expansion<'_, '_, 'm, I> {
    /// Finds the accesses to the `.param` variables of the inlined calls, and removes the variables that no call keeps.
    fn take_over_variables(
        &mut self,
        caller: &'m Function<I>,
        selected: &HashSet<*const Instruction<I>>,
    ) -> Result<(), EditError> {
        let mut faults = Vec::new();
        for (symbol, history) in histories(caller) {
            let Symbol::Variable { declaration, variable, .. } = symbol else { continue };
            let inlined =
                history.calls.iter().filter(|call| selected.contains(&ptr::from_ref(call.instruction))).count();
            if inlined == 0 {
                continue;
            }
            if inlined == history.calls.len() && declaration.variables.len() == 1 && variable.count.is_none() {
                self.editor.remove(declaration);
            }
            match history.into_passings() {
                Ok(passings) => drop(self.passings.insert(symbol, passings)),
                Err(reason) => faults.push((variable.span, &variable.name, reason)),
            }
        }
        let Some((span, name, reason)) = faults.into_iter().min() else { return Ok(()) };
        let message = format!("cannot inline into {}: its {} {reason}", quoted(&caller.name), quoted(name));
        Err(EditError::new(EditErrorKind::Unsupported, message).at_span(span))
    }

    /// All that stands in the place of the call.
    fn expand(&mut self, site: &Site<'m, I>) -> Result<Vec<Statement<I>>, Obstacle> {
        let mut copy = self.copy_of(site.callee);
        let end = self.declarations.taken.take(&Name::trusted("$L__return"), false, &[]);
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
                let may_omit_last = side == Side::Argument && formals.last().is_some_and(|it| it.layout().is_none());
                if formals.len() != actuals.len() && !(may_omit_last && formals.len() == actuals.len() + 1) {
                    let reason =
                        format!("the call has a list of {} where the function has {}", actuals.len(), formals.len());
                    return Err(Obstacle { kind: EditErrorKind::Mismatch, reason });
                }
                for (index, formal) in formals.iter().enumerate() {
                    let actual = actuals.get(index);
                    let passings = actual.and_then(|actual| self.passings.get_mut(&actual.symbol?));
                    let passing = passings.and_then(|it| it.remove(&(ptr::from_ref(site.call.instruction), side)));
                    code.push_str(&binder.bind(formal, actual, passing.unwrap_or_default(), side)?);
                }
            }
            leave_by_branch(copy, &end, self.spec, copy_editor)
        })?;

        let mut statements = Vec::new();
        let mut skip = None;
        if let Some(guard) = &site.call.instruction.guard {
            let label = self.declarations.taken.take(&Name::trusted("$L__skip"), false, &[]);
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
        // What follows is the caller's again. Line 0 says that it has no line.
        if let Some(Position { file, .. }) = first_loc {
            let mut loc = site.loc.cloned().unwrap_or(Loc::new(Position::new(file, 0, 0)));
            loc.span = Default::default();
            statements.push(loc.into());
        }
        statements.extend(parse_new(&exit, self.spec)?);
        statements.extend(skip);
        Ok(statements)
    }

    /// The callee with new names for its parameters, and for all that debug sections can name.
    ///
    /// Its registers keep theirs: no name of the caller is used inside its braces.
    fn copy_of(&mut self, callee: &Function<I>) -> Function<I> {
        let mut copy = callee.clone();
        ForgetSpans.visit_function_mut(&mut copy);
        let mut renames = Renames::default();
        let mut rename = |name: &Name, is_range| renames.add(name, self.declarations.taken.take(name, is_range, &[]));
        for name in copy.results.iter().chain(&copy.parameters).filter_map(|formal| formal.name.as_ref()) {
            rename(name, false);
        }
        for statement in copy.statements() {
            match statement {
                Statement::Label(label) => rename(&label.name, false),
                Statement::Declaration(declaration) if declaration.storage.space == StateSpace::Local => {
                    declaration.variables.iter().for_each(|variable| rename(&variable.name, variable.count.is_some()));
                }
                _ => {}
            }
        }
        renames.apply_to_function(&mut copy);
        copy
    }
}

/// Turns each return into a branch to `end`, but for one that is there anyway. Returns whether there is such a branch.
fn leave_by_branch<I: InstructionSet>(
    copy: &Function<I>,
    end: &Name,
    spec: SpecId,
    editor: &mut Editor<'_, I>,
) -> Result<bool, Obstacle> {
    let last = copy.instructions().last();
    let mut has_branch = false;
    for statement in copy.statements() {
        match statement {
            // It may come to stand after the definition. Where one is needed, it is added at module scope.
            Statement::Prototype(_) => editor.remove(statement),
            Statement::Instruction(it) if it.effects().control == Control::Return => {
                if it.operands().next().is_some() {
                    return unsupported(format!("its {} is no plain return", quoted(&it.to_string())));
                }
                if last.is_some_and(|last| ptr::eq(last, it)) {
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
