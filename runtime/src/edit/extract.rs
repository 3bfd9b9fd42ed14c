//! Makes a module of one function and all that it refers to, for `ptxtool extract`.
//!
//! The removal of dead code uses the same code to drop functions, since a dropped body may hold statements that the
//! rest of the module depends on: prototypes, aliases, `.target` and `.loc`.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::verify::{Input, refuse_new_errors};
use super::{EditError, EditErrorKind};
use crate::analysis::References;
use crate::analysis::graph::Graph;
use crate::ast::{Block, Function, Item, Loc, Module, Name, Position, SectionEntry, Statement, TargetDirective};
use crate::check::Options;
use crate::table::InstructionSet;
use crate::text::SourceText;

/// The debug section with the function names that `.loc` refers to.
pub(super) const STRINGS: &str = ".debug_str";

impl<I: InstructionSet> Module<I> {
    /// A self-contained module of the kernel or function `name` and all that it refers to. `None` if there is none.
    ///
    /// Line information stays. Other debug sections describe the whole module, and are left out. What lenient parsing
    /// could not read at module scope stays, and so does all that unparsed text may refer to.
    ///
    /// ```
    /// let module = ptx_instr::parse(".func f() { ret; } .entry a() { call f; } .entry b() { ret; }")?;
    /// let part = module.extract("a").unwrap();
    /// assert_eq!(Vec::from_iter(part.functions().map(|it| it.name.as_str())), ["f", "a"]);
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn extract(&self, name: &str) -> Option<Self> {
        Extractor::of(self).extract(self, name)
    }

    /// As [`extract`](Self::extract), and then runs the checker on the result.
    ///
    /// # Errors
    /// If there is no function `name`, or if the result has an error that the extracted code did not have before.
    pub fn extract_checked(&self, name: &str) -> Result<Self, EditError> {
        Extractor::of(self).extract_checked(self, name)
    }
}

/// What is known of a module so that extracting a function takes time in step with the result.
pub(super) struct Extractor {
    references: References,
    needs: Graph,
    /// For each name, the indices of the items that declare it.
    declaring: HashMap<Name, Vec<usize>>,
    /// The indices of the items that may bear on any result: directives, and functions that affect later ones.
    general: Vec<usize>,
}

impl Extractor {
    pub(super) fn of<I: InstructionSet>(module: &Module<I>) -> Self {
        let mut declaring = HashMap::<_, Vec<_>>::default();
        let mut general = Vec::new();
        // For each position, the last item that has a `.loc` for it.
        let mut locs = HashMap::default();
        for (index, item) in module.items.iter().enumerate() {
            item.declared_names().for_each(|name| declaring.entry(name.clone()).or_default().push(index));
            let Item::Function(function) = item else {
                general.extend(item.declared_names().next().is_none().then_some(index));
                continue;
            };
            for statement in function.statements() {
                match statement {
                    Statement::Prototype(_) | Statement::Alias(_) | Statement::Target(_) => general.push(index),
                    Statement::Loc(loc) => {
                        let call = loc.inlined_at.as_ref().and_then(|inlined| locs.get(&inlined.position));
                        general.extend(call.filter(|item| **item != index));
                        locs.insert(loc.position, index);
                    }
                    _ => {}
                }
            }
        }
        general.sort_unstable();
        general.dedup();
        let references = References::of(module);
        Self { needs: references.needs(), references, declaring, general }
    }

    /// As [`Module::extract`], for the `module` that this was made of.
    fn extract<I: InstructionSet>(&self, module: &Module<I>, name: &str) -> Option<Module<I>> {
        self.declaring.get(name)?.iter().find(|&&index| matches!(module.items[index], Item::Function(_)))?;
        let needed = self.references.needed_by(vec![name], &self.needs);
        let declaring = needed.iter().filter_map(|name| self.declaring.get(*name)).flatten();
        let indices: BTreeSet<_> = declaring.chain(&self.general).copied().collect();
        let items = || indices.iter().map(|&index| &module.items[index]);
        let items = needed_items(items(), needed, Some(string_labels(items())));
        let mut part = Module { items, source: SourceText::empty(module.source.spec) };
        part.drop_debug_option();
        Some(part)
    }

    /// As [`Module::extract_checked`], for the `module` that this was made of.
    pub(super) fn extract_checked<I: InstructionSet>(
        &self,
        module: &Module<I>,
        name: &str,
    ) -> Result<Module<I>, EditError> {
        let not_found = || EditError::about(EditErrorKind::NotFound, name, "is not a function of the module");
        let part = self.extract(module, name).ok_or_else(not_found)?;
        if !part.is_valid_with(Options::default()) {
            let mut copies: HashMap<_, _> = module.definitions().map(|function| (&function.name, 0)).collect();
            copies.extend(part.definitions().map(|function| (&function.name, 1)));
            refuse_new_errors("extract", &part, Options::default(), &[Input { module, copies }])?;
        }
        Ok(part)
    }
}

/// Copies the items, except for the functions and variables that are not `needed`.
///
/// If `string_labels` is given, all debug sections other than `.debug_str` are left out too.
pub(super) fn needed_items<'m, I: InstructionSet>(
    items: impl Iterator<Item = &'m Item<I>>,
    needed: HashSet<&'m str>,
    string_labels: Option<HashSet<&'m str>>,
) -> Vec<Item<I>> {
    let mut extraction = Extraction {
        needed,
        string_labels,
        items: Vec::new(),
        dropped_locs: HashMap::default(),
        kept_positions: HashSet::default(),
        dropped_targets: Vec::new(),
    };
    items.for_each(|item| extraction.item(item));
    extraction.items
}

/// The labels of `.debug_str`, which are all that a `.loc` can name once the other sections are gone.
fn string_labels<'m, I: 'm>(items: impl Iterator<Item = &'m Item<I>>) -> HashSet<&'m str> {
    let mut labels = HashSet::from_iter([STRINGS]);
    for item in items {
        let Item::Section(section) = item else { continue };
        if section.name != STRINGS {
            continue;
        }
        for entry in &section.entries {
            if let SectionEntry::Label(label) = entry {
                labels.insert(label.as_str());
            }
        }
    }
    labels
}

/// Copies the needed items in order, and keeps what later code needs from the dropped functions.
struct Extraction<'m, I> {
    needed: HashSet<&'m str>,
    string_labels: Option<HashSet<&'m str>>,
    items: Vec<Item<I>>,
    /// The `.loc`s of dropped functions. An `inlined_at` needs an earlier `.loc` with its position, in any function.
    dropped_locs: HashMap<Position, &'m Loc>,
    /// The positions of the `.loc`s in the output so far.
    kept_positions: HashSet<Position>,
    /// The `.target`s of dropped functions. A `.target` in a body also holds for the functions after it.
    dropped_targets: Vec<&'m TargetDirective>,
}

impl<'m, I: InstructionSet> Extraction<'m, I> {
    fn item(&mut self, item: &'m Item<I>) {
        let is_needed = item.declared_names().any(|name| self.needed.contains(name.as_str()));
        match item {
            Item::Function(function) if is_needed => self.keep_function(function),
            Item::Function(function) => self.drop_function(function),
            Item::Declaration(_) | Item::Alias(_) if !is_needed => {}
            Item::Section(section) if section.name != STRINGS && self.string_labels.is_some() => {}
            Item::Dwarf(_) if self.string_labels.is_some() => {}
            _ => self.items.push(item.clone()),
        }
    }

    fn keep_function(&mut self, function: &Function<I>) {
        let mut function = function.clone();
        if let Some(body) = &mut function.body {
            self.restore_inlining_chains(body);
            body.statements.splice(..0, self.dropped_targets.drain(..).cloned().map(Statement::Target));
        }
        self.items.push(function.into());
    }

    /// Leaves a function out, except for those of its statements that affect other functions.
    fn drop_function(&mut self, function: &'m Function<I>) {
        for statement in function.statements() {
            match statement {
                Statement::Prototype(prototype) if self.needed.contains(prototype.name.as_str()) => {
                    self.items.push(Item::Function((**prototype).clone()));
                }
                Statement::Alias(alias) if self.needed.contains(alias.name.as_str()) => {
                    self.items.push(alias.clone().into());
                }
                Statement::Loc(loc) => {
                    self.dropped_locs.insert(loc.position, loc);
                }
                Statement::Target(target) => self.dropped_targets.push(target),
                _ => {}
            }
        }
    }

    /// Adds the `.loc`s that the `inlined_at`s in `block` need and that were in dropped functions.
    fn restore_inlining_chains(&mut self, block: &mut Block<I>) {
        for statement in std::mem::take(&mut block.statements) {
            match statement {
                Statement::Loc(loc) => self.push_loc(loc, &mut block.statements),
                Statement::Block(mut inner) => {
                    self.restore_inlining_chains(&mut inner);
                    block.statements.push(inner.into());
                }
                other => block.statements.push(other),
            }
        }
    }

    /// Pushes `loc`, preceded by the `.loc` of each call site in its inlining chain that the output lacks so far.
    fn push_loc(&mut self, loc: Loc, statements: &mut Vec<Statement<I>>) {
        let mut innermost_first = Vec::new();
        let mut next = Some(loc);
        while let Some(mut loc) = next.take() {
            if let Some(labels) = &self.string_labels {
                loc.inlined_at.take_if(|inlined| !labels.contains(inlined.function_name.as_str()));
            }
            if let Some(inlined) = &loc.inlined_at
                && !self.kept_positions.contains(&inlined.position)
            {
                next = self.dropped_locs.remove(&inlined.position).cloned();
                // A recursive function is inlined at a position of its own, and the chain then has no start.
                if next.is_none() && !innermost_first.is_empty() {
                    loc.inlined_at = None;
                }
            }
            innermost_first.push(loc);
        }
        for loc in innermost_first.into_iter().rev() {
            self.kept_positions.insert(loc.position);
            statements.push(loc.into());
        }
    }
}
