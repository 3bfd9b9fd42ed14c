//! Whether ptxas would accept a module, and if not, what to change.
//!
//! The checker interprets each instruction's facts, and knows no opcode. Where it does not know, it stays silent.

mod address;
mod call;
mod describe;
mod directives;
mod fault;
mod inserted;
mod instruction;
mod least_modifiers;
mod lowest;
mod needs;
mod operand;
mod plan;
mod signature;
mod types;
mod vector;

use std::rc::Rc;

use foldhash::HashMap;
pub use lowest::Requirements;

use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Architecture, Item, Module, Statement, TargetList, Version};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, quoted};
use crate::table::{Header, InstructionSet};
use crate::text::{Span, Spanned, split_index};

/// Asks whether a module would be valid with another header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// In place of the module's `.version`.
    pub version: Option<Version>,
    /// In place of the architecture in its `.target`.
    pub target: Option<Architecture>,
    /// Keeps every fault, for a program that compares them. Those past [`MAX_DIAGNOSTICS`](crate::MAX_DIAGNOSTICS) have
    /// their code and message, but may lack a fix and point at their whole statement.
    pub keep_all_faults: bool,
}

impl<I: InstructionSet> Module<I> {
    /// The faults for which ptxas would refuse the module. It is empty if there are none that can be seen from here.
    ///
    /// Places are in the module's source. A fault in a statement that an edit has put in has an empty span, and a note
    /// that quotes the statement. To be shown an edited module's new lines, print and parse it.
    pub fn check(&self) -> Diagnostics {
        self.check_with(Options::default())
    }

    /// As [`check`](Self::check), for another version or target.
    pub fn check_with(&self, options: Options) -> Diagnostics {
        let faults = Checker::run(self, options, None).faults;
        let edited = if faults.is_empty() { None } else { self.without_foreign_spans() };
        edited.map_or(faults, |edited| Checker::run(&edited, options, None).faults).located(self.source())
    }

    /// The lowest `.target` that has all that the module uses, and the lowest `.version` for that.
    ///
    /// If the module is valid, it is valid with this header too, the version is not above its own, and its own target
    /// [meets](Architecture::meets) this one. Otherwise the header may be a higher one, which mends the module.
    pub fn requirements(&self) -> Requirements {
        let search = lowest::Search::new(self.version(), self.target());
        let checker = Checker::run(self, Options::default(), Some(search));
        checker.search.expect("it was passed in").lowest(&checker.needs)
    }
}

struct Checker<'m, I> {
    module: &'m Module<I>,
    options: Options,
    /// A part is `None` where it is missing or unknown, and then nothing is held against it.
    header: Header,
    faults: Diagnostics,
    needs: lowest::Needs,
    /// Only where the lowest header is asked for.
    search: Option<lowest::Search>,
    plans: HashMap<plan::PlanKey, Rc<plan::Plan>>,
    /// What the current function has chosen from its uniform sets.
    choices: Vec<instruction::Choice>,
    listed_signatures: HashMap<*const TargetList, Rc<signature::Listed<'m, I>>>,
    /// Whether a statement could not be parsed that may have declared any name.
    has_lost_declarations: bool,
    seen: directives::Seen<'m, I>,
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    fn run(module: &'m Module<I>, options: Options, search: Option<lowest::Search>) -> Self {
        let (header, needs, plans, choices, listed_signatures, has_lost_declarations, seen) = Default::default();
        let mut checker = Self {
            module,
            options,
            header,
            faults: Diagnostics::new(options.keep_all_faults),
            needs,
            search,
            plans,
            choices,
            listed_signatures,
            has_lost_declarations,
            seen,
        };
        checker.begin();
        module.observe(&mut checker);
        checker.end();
        checker
    }

    fn report(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
    }

    /// The error for a name that `scope` does not have.
    #[cold]
    fn undeclared(&self, name: &str, span: Span, scope: &Scope<'m, I>) -> Diagnostic {
        let fault = Diagnostic::new(Code::Undeclared, span, format!("{} is not declared", quoted(name)));
        // It will not be shown, and the search below is long.
        if self.faults.is_full() || self.has_lost_declarations {
            return fault;
        }
        if let Some(((stem, index), range)) = split_index(name).and_then(|split| Some((split, scope.range(split.0)?))) {
            let count = range.count().unwrap_or_default();
            let fault = fault.related_to(range.span(), format!("this declares {count} names, from `{stem}0` on"));
            return fault.with_help(format!("declare more: {}", quoted(&format!("{stem}<{}>", u64::from(index) + 1))));
        }
        match self.later_declaration(name, span, scope) {
            Some(later) => fault
                .related_to(later, "declared here")
                .with_help("only a label can be used before its declaration, and no name outside its block"),
            None => fault.suggest(name, scope.plain_names().chain(crate::ast::SpecialRegister::NAMES.iter().copied())),
        }
    }

    /// Where `name` is declared out of sight: further down, or in another block of the function.
    fn later_declaration(&self, name: &str, used_at: Span, scope: &Scope<'m, I>) -> Option<Span> {
        let variable = |declaration: &crate::ast::Declaration| {
            declaration.variables.iter().find(|it| it.declares(name)).map(|it| it.span)
        };
        let local =
            scope.function().into_iter().flat_map(|function| function.statements()).find_map(
                |statement| match statement {
                    Statement::Declaration(declaration) => variable(declaration),
                    Statement::Label(label) => (label.name == name).then_some(label.span),
                    _ => None,
                },
            );
        let global = |item: &Item<I>| match item {
            Item::Declaration(declaration) => variable(declaration),
            Item::Function(function) => (function.name == name).then_some(function.span),
            _ => None,
        };
        local.or_else(|| self.module.items.iter().filter(|item| item.span() > used_at).find_map(global))
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Checker<'m, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.has_lost_declarations |= matches!(item, Item::Invalid(_));
        self.choices.clear();
        self.check_item(item, scope);
    }

    #[inline]
    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        let reported = self.faults.len();
        match statement {
            Statement::Instruction(instruction) => self.check_instruction(instruction, scope),
            Statement::Invalid(invalid) => self.has_lost_declarations |= invalid.text().starts_with('.'),
            _ => self.check_directive(statement, scope),
        }
        if self.faults.len() > reported && statement.span().is_empty() {
            self.describe_inserted(reported, statement, scope.function());
        }
    }

    fn redeclared(&mut self, symbol: Symbol<'m, I>, earlier: Symbol<'m, I>) {
        self.check_redeclaration(symbol, earlier);
    }
}
