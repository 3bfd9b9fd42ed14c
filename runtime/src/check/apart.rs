//! Checks an outline first, and then each of its hollow items apart from the others, on any thread.
//!
//! Each part is checked in the state that a run over the whole module would have there, and the findings are put
//! together in the order of that run. So the result is the same.

use std::mem;

use foldhash::HashMap;

use super::directives::{DebugInfo, DirectiveState};
use super::lowest::{Candidate, Needs};
use super::program::Notes;
use super::{Causes, Checker, Goal, Options, Requirements};
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Function, Item, Module, Statement};
use crate::diagnostic::Diagnostics;
use crate::table::{Header, InstructionSet};

/// What the checker has found in one stretch of a module.
pub(crate) struct Findings {
    faults: Diagnostics,
    debug: DebugInfo,
    program: Notes,
    needs: Needs,
    headers_left: Option<Vec<Candidate>>,
}

/// What the earlier items mean for a hollow one.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    header: Header,
    has_lost_declarations: bool,
}

/// A run over an outline, which waits for the findings in its hollow items.
pub(crate) struct OutlineChecker<'m, I> {
    checker: Checker<'m, I>,
    /// Those before each hollow item, since the previous one.
    findings: Vec<Findings>,
}

impl<'m, I: InstructionSet> OutlineChecker<'m, I> {
    /// Also gives the start of each item.
    pub(crate) fn run(outline: &'m Module<I>, options: Options, goal: Goal) -> (Self, Vec<Start>) {
        let mut checker = Checker::new(outline, options, goal);
        let mut findings = Vec::new();
        let mut starts = Vec::with_capacity(outline.items.len());
        let mut scope = Scope::new();
        checker.begin();
        for item in &outline.items {
            starts.push(Start { header: checker.header, has_lost_declarations: checker.has_lost_declarations });
            scope.declare_item(item, &mut checker);
            // Unlike a function, a section has no header to check.
            if !(item.is_hollow() && matches!(item, Item::Section(_))) {
                checker.item(item, &scope);
            }
            if item.is_hollow() {
                findings.push(checker.hand_over());
            } else {
                scope.enter_item(item, &mut checker);
            }
        }
        (Self { checker, findings }, starts)
    }

    /// The module's faults, given the findings in each hollow item.
    pub(crate) fn faults(self, in_items: Vec<Findings>) -> Diagnostics {
        let checker = self.finish(in_items);
        checker.faults.located(checker.module.source())
    }

    /// The module's lowest header, if that was the goal.
    pub(crate) fn lowest_header(self, in_items: Vec<Findings>) -> (Requirements, Causes) {
        self.finish(in_items).lowest_header()
    }

    fn finish(self, in_items: Vec<Findings>) -> Checker<'m, I> {
        let Self { mut checker, findings } = self;
        let last = checker.hand_over();
        checker.faults = Diagnostics::new(checker.options.keep_all_faults);
        for (before, inside) in findings.into_iter().zip(in_items) {
            checker.append(before);
            checker.append(inside);
        }
        checker.append(last);
        checker.end();
        checker
    }
}

/// Checks the insides of hollow items, in ascending order, and keeps what it learns of mnemonics.
pub(crate) struct ItemChecker<'m, I>(Option<Checker<'m, I>>);

impl<'m, I: InstructionSet> ItemChecker<'m, I> {
    pub(crate) fn new(outline: &'m Module<I>, options: Options, goal: Goal) -> Self {
        Self(Some(Checker::new(outline, options, goal)))
    }

    /// `item` is the whole of a hollow one, and does not affect later items.
    ///
    /// `visit` shares the walk. It sees each statement but for the many instructions that name only registers and labels.
    pub(crate) fn check(
        &mut self,
        item: &Item<I>,
        start: Start,
        module_scope: &Scope<'_, I>,
        visit: &mut dyn for<'a> FnMut(&'a Statement<I>, &Scope<'a, I>),
    ) -> Findings {
        let idle = self.0.take().expect("it is put back below");
        let outline = idle.module;
        let mut checker = idle.without_references(outline);
        if checker.header != start.header {
            checker.header = start.header;
            checker.forget_verdicts();
        }
        checker.has_lost_declarations = start.has_lost_declarations;
        match item {
            Item::Section(_) => checker.item(item, module_scope),
            _ => module_scope.enter_apart(item, &mut SharedWalk { checker: &mut checker, visit }),
        }
        let findings = checker.hand_over();
        self.0 = Some(checker.without_references(outline));
        findings
    }
}

struct SharedWalk<'a, 'm, I> {
    checker: &'a mut Checker<'m, I>,
    visit: &'a mut dyn for<'s> FnMut(&'s Statement<I>, &Scope<'s, I>),
}

impl<'m, I: InstructionSet> Observer<'m, I> for SharedWalk<'_, 'm, I> {
    fn function(&mut self, function: &'m Function<I>) {
        self.checker.function(function);
    }

    #[inline]
    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        if !self.checker.check_statement(statement, scope) {
            (self.visit)(statement, scope);
        }
    }

    fn redeclared(&mut self, symbol: Symbol<'m, I>, earlier: Symbol<'m, I>) {
        self.checker.redeclared(symbol, earlier);
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    /// Forgets all that borrows from the items so far, and so can take another lifetime.
    fn without_references<'n>(self, module: &'n Module<I>) -> Checker<'n, I> {
        Checker { module, directives: DirectiveState::default(), listed_signatures: HashMap::default(), ..self }
    }

    fn hand_over(&mut self) -> Findings {
        Findings {
            faults: self.faults.hand_over(),
            debug: self.debug.hand_over(),
            program: self.take_notes(),
            needs: mem::take(&mut self.needs),
            headers_left: self.search.as_mut().and_then(|search| search.hand_over()),
        }
    }

    fn append(&mut self, later: Findings) {
        self.faults.append(later.faults);
        self.debug.append(later.debug);
        self.program.append(later.program);
        self.needs.append(&later.needs);
        if let (Some(search), Some(left)) = (&mut self.search, later.headers_left) {
            search.keep_only(left);
        }
    }
}
