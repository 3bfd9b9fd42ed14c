//! Whether ptxas would accept a module, and if not, what to change.
//!
//! The checker interprets each instruction's facts, and knows no opcode. Where it does not know, it stays silent.
//!
//! # Where a new rule goes
//!
//! A rule about an instruction, such as "`.sat` needs `.s32`" or "this needs `sm_90`", is no code. It is a fact beside
//! the instruction's Syntax lines in `instructions/`, as `docs/facts.md` explains. Any other rule goes into the file of
//! `check/directives/` for its subject:
//!
//! | Subject | File |
//! |---|---|
//! | `.version`, `.target`, `.address_size` | `header.rs` |
//! | a variable; its state space, alignment and type | `declarations.rs`; `storage.rs` |
//! | an initialiser; that of a texture, sampler or surface | `initializers.rs`; `fields.rs` |
//! | a function, prototype or alias; its parameters | `functions.rs`; `parameters.rs` |
//! | `.maxntid` and its kin | `function_directives.rs` |
//! | a name that is declared twice | `redeclarations.rs` |
//! | `.calltargets`, `.branchtargets` | `target_lists.rs` |
//! | `.pragma` | `pragmas.rs` |
//! | `.file`, `.loc`, `.section` | `debug.rs` |
//! | the file's bytes | `encoding.rs` |
//!
//! There, call `report` with a diagnostic, or `require_feature` for what needs a version or a target, which also tells
//! [`Module::requirements`]. Add a valid and an invalid case to `tests/suite/module_checks.rs`.
//!
//! A rule that turns on which kernel calls what, or on the [`Mode`], goes into `check/program/`.

mod address;
mod call;
mod describe;
mod directives;
mod driver;
mod example;
mod fault;
mod inserted;
mod instruction;
mod known_headers;
mod least_modifiers;
mod lowest;
mod mnemonic_facts;
mod needs;
mod operand;
mod program;
mod repeats;
mod rules;
mod signature;
mod single_literal;
mod types;
mod undeclared;
mod vector;

use std::cell::LazyCell;
use std::rc::Rc;

pub(crate) use driver::{ItemChecker, ModuleChecker};
pub use example::Example;
use foldhash::HashMap;
pub use lowest::{Causes, Requirements};

use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Architecture, Function, Item, Module, NodeId, Statement, Version};
use crate::diagnostic::{Diagnostic, Diagnostics, Warnings};
use crate::table::{Catalog, DeclaredRegister, Header, InstructionSet};
use crate::text::{Span, Spanned};
use crate::vocabulary::targets::KnownHeaders;

/// How ptxas is run. Some modules assemble in only one of the two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// The module is the whole program, as it is for ptxas by default, and when the driver loads it.
    WholeProgram,
    /// The module is linked later, as with `ptxas -c` and `nvcc -rdc=true`.
    Relocatable,
}

/// What a module is checked for. The default is its own header, in either mode, without warnings.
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
    /// With `None`, only what both modes refuse is an error.
    pub mode: Option<Mode>,
    /// The warnings to give as well, unless a comment such as `// ptxtool: allow(resource-limit)` silences them.
    pub warnings: Warnings,
}

impl<I: InstructionSet> Module<I> {
    /// The faults for which ptxas would refuse the module. It is empty if there are none that can be seen from here.
    ///
    /// Places are in the module's source. A fault in a statement that an edit has put in has an empty span, and a note
    /// that quotes the statement. To be shown an edited module's new lines, print and parse it.
    pub fn check(&self) -> Diagnostics {
        self.check_with(Options::default())
    }

    /// As [`check`](Self::check), for another version or target, for one mode of ptxas, or with warnings.
    pub fn check_with(&self, options: Options) -> Diagnostics {
        let run = |module| ModuleChecker::of_module(module, options, Goal::Diagnostics).diagnostics(Vec::new());
        let faults = run(self);
        let edited = if faults.is_empty() { None } else { self.without_foreign_spans() };
        edited.as_ref().map_or(faults, run)
    }

    /// The lowest `.target` that has all that the module uses, and the lowest `.version` for that.
    ///
    /// If the module is valid, it is valid with this header too, the version is not above its own, and its own target
    /// [meets](Architecture::meets) this one. Otherwise the header may be a higher one, which mends the module.
    pub fn requirements(&self) -> Requirements {
        ModuleChecker::of_module(self, Options::default(), Goal::LowestHeader).lowest_header(Vec::new()).0
    }

    /// What in the module sets its [`requirements`](Self::requirements).
    pub fn requirement_causes(&self) -> Causes {
        ModuleChecker::of_module(self, Options::default(), Goal::LowestHeader).lowest_header(Vec::new()).1
    }
}

/// What a run of the checker is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Diagnostics,
    LowestHeader,
}

type Lazy<T> = LazyCell<T, Box<dyn FnOnce() -> T>>;

struct Checker<'m, I> {
    module: &'m Module<I>,
    options: Options,
    /// A part is `None` where it is missing or unknown, and then nothing is held against it.
    header: Header,
    /// Read from the facts only once the built-in versions and targets do not suffice.
    known_headers: Lazy<KnownHeaders>,
    /// The special registers that blocks declare. Read only once a name is found nowhere else.
    declared_registers: Lazy<HashMap<&'static str, &'static DeclaredRegister>>,
    faults: Diagnostics,
    /// Those of the options that no comment allows for the whole file. Read only once there is one to give.
    warnings_in_file: Option<Warnings>,
    needs: lowest::Needs,
    /// Only where the lowest header is asked for.
    search: Option<lowest::HeaderSearch>,
    mnemonics: HashMap<mnemonic_facts::MnemonicKey, Rc<mnemonic_facts::MnemonicFacts>>,
    repeats: repeats::Repeats,
    /// What the current function has chosen from its uniform sets.
    uniform_choices: Vec<instruction::UniformChoice>,
    listed_signatures: HashMap<NodeId, Rc<signature::TargetSignatures<'m, I>>>,
    /// Whether a statement could not be parsed that may have declared any name.
    has_lost_declarations: bool,
    directives: directives::DirectiveState<'m, I>,
    debug: directives::DebugInfo,
    program: program::Notes,
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    fn new(module: &'m Module<I>, options: Options, goal: Goal) -> Self {
        let search = match goal {
            Goal::Diagnostics => None,
            Goal::LowestHeader => Some(lowest::HeaderSearch::new(module.version(), module.target())),
        };
        let catalog = Catalog::of::<I>(module.source.spec);
        let registers = move || catalog.vocabularies().registers().map(|register| (register.name, register)).collect();
        Self {
            module,
            options,
            header: Header::default(),
            known_headers: LazyCell::new(Box::new(move || known_headers::of_catalog(catalog))),
            declared_registers: LazyCell::new(Box::new(registers)),
            faults: Diagnostics::new(options.keep_all_faults),
            warnings_in_file: None,
            needs: lowest::Needs::default(),
            search,
            mnemonics: HashMap::default(),
            repeats: repeats::Repeats::default(),
            uniform_choices: Vec::new(),
            listed_signatures: HashMap::default(),
            has_lost_declarations: false,
            directives: directives::DirectiveState::default(),
            debug: directives::DebugInfo::default(),
            program: program::Notes::default(),
        }
    }

    /// What was learnt of mnemonics and instructions holds only under one header.
    fn forget_verdicts(&mut self) {
        self.mnemonics.clear();
        self.repeats = repeats::Repeats::default();
    }

    /// Returns whether it is an instruction that names only registers and labels.
    #[inline]
    fn check_statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) -> bool {
        let reported = self.faults.len();
        let mut is_plain = false;
        self.needs.place = statement.span();
        match statement {
            Statement::Instruction(instruction) => is_plain = self.check_instruction(instruction, scope),
            Statement::Invalid(invalid) => self.has_lost_declarations |= invalid.may_declare(),
            _ => self.check_directive(statement, scope),
        }
        if !is_plain {
            self.note_statement(statement, scope);
        }
        if self.faults.len() > reported && statement.span().is_empty() {
            self.describe_inserted(reported, statement, scope.function());
        }
        is_plain
    }

    fn report(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
    }

    /// Gives a warning if it is asked for, and no comment near `statement` allows it.
    #[cold]
    fn warn(&mut self, warning: Diagnostic, statement: Span) {
        if !self.options.warnings.contains(warning.code()) {
            return;
        }
        let (asked_for, source) = (self.options.warnings, self.module.source());
        let in_file = *self.warnings_in_file.get_or_insert_with(|| asked_for.in_file(source));
        if in_file.at(source, statement.range()).contains(warning.code()) {
            self.report(warning.into_warning());
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Checker<'m, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.has_lost_declarations |= matches!(item, Item::Invalid(_));
        self.needs.place = item.span();
        self.note_item(item, scope);
        self.check_item(item, scope);
    }

    fn function(&mut self, function: &'m Function<I>) {
        self.note_function(function);
        self.enter_function(function);
    }

    #[inline]
    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        self.check_statement(statement, scope);
    }

    fn redeclared(&mut self, symbol: Symbol<'m, I>, earlier: Symbol<'m, I>) {
        self.check_redeclaration(symbol, earlier);
    }
}
