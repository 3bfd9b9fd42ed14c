//! Checks everything but instructions: the header, declarations, functions and debug information.
//!
//! This file dispatches each item and directive. The table in `check/mod.rs` says which file has which rules.
//!
//! Versions and limits are those that ptxas enforces, which here and there differ from the manual's.

mod debug;
mod declarations;
mod encoding;
mod feature;
mod fields;
mod function_directives;
mod functions;
mod header;
mod initializers;
mod metadata;
mod parameters;
mod pragmas;
mod redeclarations;
mod source_section;
mod storage;
mod target_lists;

pub(super) use debug::DebugInfo;
pub(super) use declarations::MAX_CONSTANT_BYTES;
use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::analysis::scope::Scope;
use crate::ast::{Function, Item, Statement};
use crate::table::InstructionSet;
use crate::text::{Span, find_words};

/// In a longer node, [`Checker::word_in`] does not search for a diagnostic that will not be shown.
const LONG_NODE_BYTES: usize = 4096;

/// What the checker remembers from one directive to the next.
pub(super) struct DirectiveState<'m, I> {
    /// Whether the module has any variable or function.
    has_declarations: bool,
    /// Whether the version is later than all built-in ones, so that it may have targets that are not known here.
    is_version_new: bool,
    functions: HashMap<&'m str, functions::DeclaredFunction<'m, I>>,
    /// The latest function at module scope.
    function: Option<&'m Function<I>>,
    /// The definitions that a later `.extern` declaration hides from the scope.
    hidden_definitions: HashMap<&'m str, Span>,
    constant_bytes: u64,
    metadata_section: Option<Span>,
    /// For each stem, how many labels of that range the current function's `.branchtargets` lists have had checked.
    listed_labels: HashMap<&'m str, u32>,
    /// For each stem, how many functions of that range the module's `.calltargets` lists have had checked.
    listed_functions: HashMap<&'m str, u32>,
    /// The first word of each unparsed statement in the function, since it may be a label. Collected on first use.
    unparsed_labels: Option<HashSet<&'m str>>,
    /// How many members of ranges in `.calltargets` lists have been looked up for their signatures.
    pub(super) range_members_seen: u32,
}

impl<I> Default for DirectiveState<'_, I> {
    fn default() -> Self {
        Self {
            has_declarations: false,
            is_version_new: false,
            functions: HashMap::default(),
            function: None,
            hidden_definitions: HashMap::default(),
            constant_bytes: 0,
            metadata_section: None,
            listed_labels: HashMap::default(),
            listed_functions: HashMap::default(),
            unparsed_labels: None,
            range_members_seen: 0,
        }
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Before the first item: checks the header, and takes its version and target.
    pub(super) fn begin(&mut self) {
        self.check_encoding();
        self.check_header();
        self.check_module_ranges();
    }

    /// Runs the checks that need all items, after the last one.
    pub(super) fn end(&mut self) {
        if !self.has_unparsed_declarations {
            self.check_all_are_defined();
        }
        self.check_debug_info();
        self.check_program();
    }

    pub(super) fn enter_function(&mut self, function: &'m Function<I>) {
        self.directives.function = Some(function);
        self.directives.listed_labels = HashMap::default();
        self.directives.unparsed_labels = None;
        if let Some(body) = &function.body {
            self.check_block_ranges(body, &[&function.results, &function.parameters]);
        }
    }

    /// Whether a syntax error may be the reason why `name` is not declared. For a label, the error may be further down.
    pub(super) fn may_be_in_unparsed_text(&mut self, name: Option<&str>) -> bool {
        let function = self.directives.function;
        let unparsed_labels = self.directives.unparsed_labels.get_or_insert_with(|| {
            let first_word = |statement: &'m Statement<I>| match statement {
                Statement::Invalid(invalid) if invalid.may_declare() => invalid.text().split_whitespace().next(),
                _ => None,
            };
            function.into_iter().flat_map(Function::statements).filter_map(first_word).collect()
        });
        self.has_unparsed_declarations || name.is_some_and(|name| unparsed_labels.contains(name))
    }

    pub(super) fn check_item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        match item {
            Item::Declaration(declaration) => self.check_declaration(declaration, scope),
            Item::Function(function) => {
                self.directives.function = Some(function);
                self.check_function(function);
            }
            Item::Alias(alias) => self.check_alias(alias, scope),
            Item::Pragma(pragma) => self.check_pragmas(&pragma.strings, pragma.span, pragmas::PragmaScope::Module),
            Item::File(file) => self.check_file(file),
            Item::Section(section) => self.check_section(section),
            Item::SourceSection(section) => self.check_source_section(section),
            Item::MetadataSection(section) => self.check_metadata_section(section),
            Item::Dwarf(line) => self.check_dwarf(line),
            Item::Version(_) | Item::Target(_) | Item::AddressSize(_) | Item::Invalid(_) => {}
        }
    }

    pub(super) fn check_directive(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        match statement {
            Statement::Loc(loc) => self.debug.add_loc(loc),
            Statement::LocIntermediate(loc) => self.debug.add_loc_intermediate(loc),
            Statement::Declaration(declaration) => self.check_declaration(declaration, scope),
            Statement::Block(block) => self.check_block_ranges(block, &[]),
            Statement::Pragma(pragma) => {
                let is_in_kernel = scope.function().is_none_or(|function| function.is_kernel());
                self.check_pragmas(&pragma.strings, pragma.span, pragmas::PragmaScope::Body { is_in_kernel });
            }
            Statement::CallPrototype(prototype) => self.check_call_prototype(prototype),
            Statement::CallTargets(list) => self.check_call_targets(list, scope),
            Statement::BranchTargets(list) => self.check_branch_targets(list, scope),
            Statement::Prototype(function) => self.check_function(function),
            Statement::Alias(alias) => self.check_alias(alias, scope),
            Statement::Target(directive) => self.change_target(directive),
            Statement::Label(_) | Statement::Instruction(_) | Statement::Invalid(_) | Statement::Comment(_) => {}
        }
    }

    /// The first occurrence of `word` within `span`, or else `span`. This locates the parts of a node that have no
    /// span.
    pub(super) fn word_in(&self, span: Span, word: &str) -> Span {
        // Without this limit, many diagnostics in one long node would take quadratic time.
        if self.diagnostics.is_full() && span.range().len() > LONG_NODE_BYTES {
            return span;
        }
        find_words(self.module.source(), span, word).unwrap_or(span)
    }
}
