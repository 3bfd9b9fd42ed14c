//! Drives the checker over a module.
//!
//! [`ModuleChecker`] goes through the items in order. In a whole module it checks everything. In an outline it defers
//! the bodies and sections that the outline left out, and meanwhile [`ItemChecker`]s check those on any thread. Each
//! deferred item is checked in the state that a single pass would have there, and the findings are joined in the order
//! of the text. So both ways give the same result.

use std::collections::VecDeque;
use std::mem;
use std::sync::Mutex;

use foldhash::HashMap;

use super::directives::{DebugInfo, DirectiveState};
use super::lowest::{Candidate, Needs};
use super::program::Notes;
use super::{Causes, Checker, Goal, Options, Requirements};
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Function, Item, Module, Statement};
use crate::diagnostic::{Code, Diagnostics};
use crate::table::{Header, InstructionSet};
use crate::vocabulary::targets::KnownHeaders;

/// What the checker has found in a consecutive part of a module.
#[derive(Default)]
pub(crate) struct Findings {
    diagnostics: Diagnostics,
    debug: DebugInfo,
    program: Notes,
    needs: Needs,
    /// The headers that are left by each part that has tried any.
    headers_left: Vec<Vec<Candidate>>,
}

impl Findings {
    fn append(&mut self, later: Self) {
        self.diagnostics.append(later.diagnostics);
        self.debug.append(later.debug);
        self.program.append(later.program);
        self.needs.append(&later.needs);
        self.headers_left.extend(later.headers_left);
    }
}

/// Joins the findings of an outline and of its deferred items as they arrive, while other threads still check.
pub(crate) struct JoinedFindings(Mutex<Arrivals>);

struct Arrivals {
    joined: Findings,
    /// For each deferred item that is not joined yet, the findings between the previous deferred item and it.
    before: VecDeque<Findings>,
    inside: VecDeque<Findings>,
}

impl JoinedFindings {
    pub(crate) fn new(options: Options) -> Self {
        let joined = Findings { diagnostics: Diagnostics::new(options.keep_all_faults), ..Findings::default() };
        Self(Mutex::new(Arrivals { joined, before: VecDeque::new(), inside: VecDeque::new() }))
    }

    /// Adds the findings of the next deferred item.
    pub(crate) fn add(&self, inside: Findings) {
        self.join_after(|arrivals| arrivals.inside.push_back(inside));
    }

    fn join_after(&self, arrive: impl FnOnce(&mut Arrivals)) {
        // The lock is poisoned only by a panic on another thread, which is about to be passed on.
        let Ok(mut arrivals) = self.0.lock() else { return };
        arrive(&mut arrivals);
        let Arrivals { joined, before, inside } = &mut *arrivals;
        let ready = before.len().min(inside.len());
        for (before, inside) in before.drain(..ready).zip(inside.drain(..ready)) {
            joined.append(before);
            joined.append(inside);
        }
    }
}

/// The checker's state at the start of an item, so that the item can be checked on any thread.
#[derive(Clone, Copy)]
pub(crate) struct ItemContext {
    header: Header,
    has_unparsed_declarations: bool,
}

impl ItemContext {
    /// The context of each item of an outline. After the header, only an invalid item or a body that the outline has
    /// kept can change it, so nothing else is looked at.
    pub(crate) fn of_items<I: InstructionSet>(outline: &Module<I>, options: Options) -> Vec<Self> {
        let mut checker = Checker::new(outline, options, Goal::Verdict);
        checker.check_header();
        let mut contexts = Vec::with_capacity(outline.items.len());
        for item in &outline.items {
            let Checker { header, has_unparsed_declarations, .. } = checker;
            contexts.push(Self { header, has_unparsed_declarations });
            match item {
                Item::Invalid(_) => checker.item(item, &Scope::new()),
                Item::Function(Function { body: Some(_), .. }) if !item.has_empty_body() => {
                    Scope::new().enter_item(item, &mut checker);
                }
                _ => {}
            }
        }
        contexts
    }
}

/// A pass over a module's items that is complete but for the deferred items and the checks after the last item.
pub(crate) struct ModuleChecker<'m, I>(Checker<'m, I>);

impl<'m, I: InstructionSet> ModuleChecker<'m, I> {
    /// Checks all items of a module that has its bodies.
    pub(super) fn of_module(module: &'m Module<I>, options: Options, goal: Goal) -> Self {
        Self::run(module, options, goal, false).0
    }

    /// Checks what an outline has, and defers what it left out. The findings go to `joined`.
    pub(crate) fn of_outline(outline: &'m Module<I>, options: Options, goal: Goal, joined: &JoinedFindings) -> Self {
        let (checker, before) = Self::run(outline, options, goal, true);
        joined.join_after(|arrivals| arrivals.before = before.into());
        checker
    }

    /// In an outline, an [`ItemChecker`] checks the inside of each empty body and section. The findings before each of
    /// those are returned apart.
    fn run(module: &'m Module<I>, options: Options, goal: Goal, is_outline: bool) -> (Self, Vec<Findings>) {
        let mut checker = Checker::new(module, options, goal);
        let mut findings = Vec::new();
        let mut scope = Scope::new();
        checker.begin();
        for item in &module.items {
            let is_deferred = is_outline && item.has_empty_body();
            scope.declare_item(item, &mut checker);
            // A deferred function's header is checked here. A section has no header.
            if !(is_deferred && matches!(item, Item::Section(_))) {
                checker.item(item, &scope);
            }
            if is_deferred {
                findings.push(checker.take_findings());
            } else {
                scope.enter_item(item, &mut checker);
            }
            if goal == Goal::Verdict && checker.has_error_in_code() {
                break;
            }
        }
        (Self(checker), findings)
    }

    /// Takes in the findings of all deferred items.
    pub(crate) fn with_findings(self, joined: JoinedFindings) -> Self {
        let (Self(mut checker), mut all) = (self, joined.0.into_inner().expect("a panic has been passed on").joined);
        all.append(checker.take_findings());
        checker.debug.append(all.debug);
        if let Some(search) = &mut checker.search {
            all.headers_left.into_iter().for_each(|left| search.keep_only(left));
        }
        Self(Checker { diagnostics: all.diagnostics, program: all.program, needs: all.needs, ..checker })
    }

    /// The module's diagnostics.
    pub(crate) fn diagnostics(mut self) -> Diagnostics {
        self.0.end();
        self.0.diagnostics.located(self.0.module.source())
    }

    /// Whether the module's code is valid. The goal must have been [`Goal::Verdict`].
    #[cfg(feature = "edit")]
    pub(super) fn passes(mut self) -> bool {
        if !self.0.has_error_in_code() {
            self.0.end();
        }
        !self.0.has_error_in_code()
    }

    /// The module's lowest header. The goal must have been [`Goal::LowestHeader`].
    pub(crate) fn lowest_header(mut self) -> (Requirements, Causes) {
        self.0.end();
        let Checker { search, needs, known_headers, .. } = self.0;
        let search = search.expect("the goal is the lowest header");
        let known = if search.is_built_in(&needs) { KnownHeaders::built_in() } else { &*known_headers };
        let lowest = search.lowest(&needs, known);
        (lowest, needs.causes(lowest, known))
    }
}

/// Checks deferred items, in ascending order. A thread uses one for all of its items, so that they share its caches.
pub(crate) struct ItemChecker<'m, I>(Option<Checker<'m, I>>);

impl<'m, I: InstructionSet> ItemChecker<'m, I> {
    pub(crate) fn new(outline: &'m Module<I>, options: Options, goal: Goal) -> Self {
        Self(Some(Checker::new(outline, options, goal)))
    }

    /// Checks the inside of a deferred item. `item` is the fully parsed item, and must not affect later items.
    ///
    /// `visit` is called during the same walk, with each statement but the many instructions that name only registers
    /// and labels.
    pub(crate) fn check(
        &mut self,
        item: &Item<I>,
        context: ItemContext,
        module_scope: &Scope<'_, I>,
        visit: &mut dyn for<'a> FnMut(&'a Statement<I>, &Scope<'a, I>),
    ) -> Findings {
        let idle = self.0.take().expect("it is put back below");
        let outline = idle.module;
        let mut checker = idle.without_references(outline);
        if checker.header != context.header {
            checker.header = context.header;
            checker.clear_caches();
        }
        checker.has_unparsed_declarations = context.has_unparsed_declarations;
        match item {
            Item::Section(_) => checker.item(item, module_scope),
            _ => module_scope.enter_separately(item, &mut SharedWalk { checker: &mut checker, visit }),
        }
        let findings = checker.take_findings();
        self.0 = Some(checker.without_references(outline));
        findings
    }
}

/// Passes one walk over a body to both the checker and a visitor.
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
    /// Whether an error has been found, other than one about the file's bytes, such as a byte-order mark.
    fn has_error_in_code(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| !diagnostic.is_warning() && diagnostic.code() != Code::NotPtx)
    }

    /// Drops the state that borrows from the items so far, so that the checker can take another lifetime.
    fn without_references<'n>(self, module: &'n Module<I>) -> Checker<'n, I> {
        Checker { module, directives: DirectiveState::default(), listed_signatures: HashMap::default(), ..self }
    }

    /// Takes out the findings so far.
    fn take_findings(&mut self) -> Findings {
        Findings {
            diagnostics: self.diagnostics.drain(),
            debug: self.debug.take_findings(),
            program: self.take_notes(),
            needs: mem::take(&mut self.needs),
            headers_left: Vec::from_iter(self.search.as_mut().and_then(|search| search.take_candidates())),
        }
    }
}
