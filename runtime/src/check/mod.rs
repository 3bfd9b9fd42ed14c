//! The checker: whether ptxas would accept a module, and if not, what to change. Start with [`Module::check`].
//!
//! The checker interprets each instruction's facts, and knows no opcode. Where the facts do not decide, it reports
//! nothing.
//!
//! # Where a new rule goes
//!
//! A rule about an instruction, such as "`.sat` needs `.s32`" or "this needs `sm_90`", needs no code. It is a fact
//! beside the instruction's Syntax lines in `instructions/`, as `docs/facts.md` explains. Any other rule goes into the
//! file of `check/directives/` for its subject:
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
//! | `.metadata_section`; `.nv_intermediate_source_section` | `metadata.rs`; `source_section.rs` |
//! | the file's bytes | `encoding.rs` |
//!
//! There, call `report` with a diagnostic, or `require_feature` for what needs a version or a target, which also tells
//! [`Module::requirements`]. Add a valid and an invalid case to `tests/suite/module_checks.rs`.
//!
//! A rule that depends on which kernel calls what, or on the [`Mode`], goes into `check/program/`.
//!
//! # The other files
//!
//! | Job | File |
//! |---|---|
//! | going through a module, on one thread or many | `driver.rs`; for an edited module, `inserted.rs` |
//! | checking an instruction against its facts | `instruction/`; its caches, `mnemonic_facts.rs` and `valid_cache.rs` |
//! | checking an operand | `operand/`, `address.rs`, `vector.rs`, `call.rs`, `signature.rs`, `types.rs` |
//! | wording and locating an error | `violation.rs`, `describe.rs`, `rules.rs`, `undeclared.rs` |
//! | the version and target that a feature needs | `needs.rs`, `known_headers.rs` |
//! | the lowest header | `lowest.rs`; for a form, `least_modifiers.rs` |
//! | the warning `single-literal-in-expression` | `single_literal.rs` |
//! | checking a statement that has no module | `example/` |

mod address;
mod call;
mod describe;
mod directives;
mod driver;
mod example;
mod inserted;
mod instruction;
mod known_headers;
mod least_modifiers;
mod lowest;
mod mnemonic_facts;
mod needs;
mod operand;
mod program;
mod rules;
mod signature;
mod single_literal;
mod types;
mod undeclared;
mod valid_cache;
mod vector;
mod violation;

use std::cell::LazyCell;
use std::rc::Rc;

pub(crate) use driver::{ItemChecker, ItemContext, JoinedFindings, ModuleChecker};
pub use example::Example;
use foldhash::HashMap;
pub use lowest::{Causes, Requirements};
use valid_cache::InstructionShape;

use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Architecture, Function, Instruction, Item, Module, NodeId, Statement, Version};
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
///
/// ```
/// use ptx_instr::check::Options;
/// use ptx_instr::diagnostic::Code;
///
/// let module = ptx_instr::parse(".version 8.0 .target sm_80 .entry k() { cp.async.wait_all; }")?;
/// let mut options = Options::default();
/// assert!(module.check_with(options).is_empty());
/// options.target = Some("sm_75".parse()?);
/// assert_eq!(module.check_with(options)[0].code(), Code::Target);
/// # Ok::<(), ptx_instr::PtxParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Checks against this version instead of the module's `.version`.
    pub version: Option<Version>,
    /// Checks against this target instead of the module's `.target`.
    pub target: Option<Architecture>,
    /// Keeps every diagnostic, for a program that compares them. Diagnostics past
    /// [`MAX_DIAGNOSTICS`](crate::MAX_DIAGNOSTICS) have their code and message, but may lack a fix and point at their
    /// whole statement.
    pub keep_all_faults: bool,
    /// How ptxas will be run. With `None`, only what both modes refuse is an error.
    pub mode: Option<Mode>,
    /// The warnings to give as well, unless a comment such as `// ptxtool: allow(resource-limit)` silences them.
    pub warnings: Warnings,
}

impl<I: InstructionSet> Module<I> {
    /// The errors for which ptxas would refuse the module. `docs/checker.md` lists the few that the checker cannot see.
    ///
    /// Spans refer to the module's source. A diagnostic in a statement that an edit has inserted has an empty span, and
    /// a note that quotes the statement. To see an edited module's new lines, print it and parse it again.
    ///
    /// ```
    /// use ptx_instr::diagnostic::Code;
    ///
    /// let module = ptx_instr::parse(".version 8.0 .target sm_80 .entry k() { .reg .f32 x; add.u32 x, x, y; }")?;
    /// let codes: Vec<_> = module.check().iter().map(|error| error.code()).collect();
    /// assert_eq!(codes, [Code::Type, Code::Undeclared]);
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn check(&self) -> Diagnostics {
        self.check_with(Options::default())
    }

    /// Like [`check`](Self::check), for another version or target, for one mode of ptxas, or with warnings.
    pub fn check_with(&self, options: Options) -> Diagnostics {
        let run = |module| ModuleChecker::of_module(module, options, Goal::Diagnostics).diagnostics();
        let diagnostics = run(self);
        let edited = if diagnostics.is_empty() { None } else { self.without_foreign_spans() };
        edited.as_ref().map_or(diagnostics, run)
    }

    /// Whether [`check_with`](Self::check_with) finds no error. If it finds some, this is many times as fast.
    #[cfg(feature = "edit")]
    pub(crate) fn is_valid_with(&self, options: Options) -> bool {
        ModuleChecker::of_module(self, options, Goal::Verdict).passes()
    }

    /// The lowest `.target` that has all that the module uses, and the lowest `.version` for that.
    ///
    /// A valid module is also valid with this header: the version is not above the module's own, and the module's
    /// target [meets](Architecture::meets) this target. For a module whose header is too low, this is a header that
    /// fixes it.
    ///
    /// ```
    /// let module = ptx_instr::parse(".version 9.0 .target sm_90 .entry k() { cp.async.wait_all; }")?;
    /// let lowest = module.requirements();
    /// assert_eq!((lowest.version, lowest.target), ("7.0".parse()?, Some("sm_80".parse()?)));
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn requirements(&self) -> Requirements {
        ModuleChecker::of_module(self, Options::default(), Goal::LowestHeader).lowest_header().0
    }

    /// The statements or directives that determine the module's [`requirements`](Self::requirements).
    pub fn requirement_causes(&self) -> Causes {
        ModuleChecker::of_module(self, Options::default(), Goal::LowestHeader).lowest_header().1
    }
}

/// What a run of the checker is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Diagnostics,
    /// Only whether there is an error. The run gives no advice, and stops soon after the first error.
    #[cfg_attr(not(feature = "edit"), allow(dead_code))]
    Verdict,
    LowestHeader,
}

type Lazy<T> = LazyCell<T, Box<dyn FnOnce() -> T>>;

/// The state of one pass over a module. Its methods are spread over the files of this folder, by subject.
struct Checker<'m, I> {
    module: &'m Module<I>,
    options: Options,
    /// The header in force. A missing or unknown part is `None`, and nothing is then checked against that part.
    header: Header,
    /// The versions and targets that the facts name. They are collected only if the built-in ones do not suffice.
    known_headers: Lazy<KnownHeaders>,
    /// The special registers that blocks declare. They are collected only if a name is found nowhere else.
    declared_registers: Lazy<HashMap<&'static str, &'static DeclaredRegister>>,
    diagnostics: Diagnostics,
    /// The requested warnings that no `allow-file` comment silences. The source is searched at the first warning.
    warnings_in_file: Option<Warnings>,
    /// The version and targets that the features seen so far need.
    needs: lowest::Needs,
    /// `Some` if the goal is the lowest header.
    search: Option<lowest::HeaderSearch>,
    mnemonics: HashMap<mnemonic_facts::MnemonicKey, Rc<mnemonic_facts::MnemonicFacts>>,
    valid_cache: valid_cache::ValidCache,
    /// The member of each uniform set, such as `.cta_group`, that the current function has used.
    uniform_choices: Vec<instruction::UniformChoice>,
    /// The signatures of each `.calltargets` list.
    listed_signatures: HashMap<NodeId, Rc<signature::TargetSignatures<'m, I>>>,
    /// Whether text that could not be parsed may have declared names. Undeclared names are then not reported.
    has_unparsed_declarations: bool,
    directives: directives::DirectiveState<'m, I>,
    debug: directives::DebugInfo,
    program: program::Notes,
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    fn new(module: &'m Module<I>, options: Options, goal: Goal) -> Self {
        let search = match goal {
            Goal::Diagnostics | Goal::Verdict => None,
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
            diagnostics: if goal == Goal::Verdict {
                Diagnostics::full()
            } else {
                Diagnostics::new(options.keep_all_faults)
            },
            warnings_in_file: None,
            needs: lowest::Needs::default(),
            search,
            mnemonics: HashMap::default(),
            valid_cache: valid_cache::ValidCache::default(),
            uniform_choices: Vec::new(),
            listed_signatures: HashMap::default(),
            has_unparsed_declarations: false,
            directives: directives::DirectiveState::default(),
            debug: directives::DebugInfo::default(),
            program: program::Notes::default(),
        }
    }

    /// Empties the caches of mnemonics and valid instructions, which hold only for one header.
    fn clear_caches(&mut self) {
        self.mnemonics.clear();
        self.valid_cache = valid_cache::ValidCache::default();
    }

    /// Checks a statement of a body. Returns whether it is a *plain* instruction, which names only registers and
    /// labels.
    #[inline(always)]
    fn check_statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) -> bool {
        match statement {
            Statement::Instruction(instruction) => return self.check_unless_cached(statement, instruction, scope),
            Statement::Label(_) => {}
            _ => self.check_in_full(statement, None, scope),
        }
        false
    }

    /// Checks the `instruction` of a statement, and returns whether it is plain.
    fn check_unless_cached(
        &mut self,
        statement: &'m Statement<I>,
        instruction: &Instruction<I>,
        scope: &Scope<'m, I>,
    ) -> bool {
        let shape = InstructionShape::of(instruction, scope);
        if !shape.as_ref().is_some_and(|shape| self.valid_cache.has(shape)) {
            self.check_in_full(statement, shape, scope);
        }
        shape.is_some()
    }

    /// Checks a statement that is not like one that has passed. Only a plain instruction has a `shape`.
    #[inline(never)]
    fn check_in_full(&mut self, statement: &'m Statement<I>, shape: Option<InstructionShape>, scope: &Scope<'m, I>) {
        let reported = self.diagnostics.len();
        self.needs.place = statement.span();
        match statement {
            Statement::Instruction(instruction) => self.check_instruction(instruction, shape, scope),
            Statement::Invalid(invalid) => self.has_unparsed_declarations |= invalid.may_declare(),
            _ => self.check_directive(statement, scope),
        }
        if shape.is_none() {
            self.note_statement(statement, scope);
        }
        if self.diagnostics.len() > reported && statement.span().is_empty() {
            self.describe_inserted(reported, statement, scope.function());
        }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports a warning if the options ask for it, and no comment near `statement` silences it.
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
        self.has_unparsed_declarations |= matches!(item, Item::Invalid(_));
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
