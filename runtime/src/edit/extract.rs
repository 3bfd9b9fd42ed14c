//! Makes a module of one function and all that it needs.

use foldhash::{HashMap, HashSet};

use crate::analysis::References;
use crate::ast::{Block, Function, Item, Loc, Module, Position, SectionEntry, Statement, TargetDirective};
use crate::table::InstructionSet;
use crate::text::SourceText;

const STRINGS: &str = ".debug_str";

impl<I: InstructionSet> Module<I> {
    /// A self-contained module of the kernel or function `name` and all that it refers to. `None` if there is none.
    ///
    /// Line information stays. Other debug sections describe the whole module, and are left out. What lenient parsing
    /// could not read at module scope stays, and so does all that unread text may refer to.
    pub fn extract(&self, name: &str) -> Option<Self> {
        let references = References::of(self);
        let needed = references.needed_by(vec![&self.function(name)?.name]);
        let items = self.needed_items(needed, Some(self.string_labels()));
        let mut part = Self { items, source: SourceText::empty(self.source.spec) };
        part.drop_debug_option();
        Some(part)
    }

    /// The items without the functions and variables that are not `needed`. With `string_labels`, of the debug sections
    /// only the strings stay.
    pub(super) fn needed_items(&self, needed: HashSet<&str>, string_labels: Option<HashSet<&str>>) -> Vec<Item<I>> {
        let mut extraction = Extraction {
            needed,
            string_labels,
            items: Vec::new(),
            dropped_locs: HashMap::default(),
            kept_positions: HashSet::default(),
            dropped_targets: Vec::new(),
        };
        for item in &self.items {
            extraction.item(item);
        }
        extraction.items
    }

    /// What `function_name` can refer to once the other sections are gone.
    fn string_labels(&self) -> HashSet<&str> {
        let mut labels = HashSet::from_iter([STRINGS]);
        for item in &self.items {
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
}

struct Extraction<'m, I> {
    needed: HashSet<&'m str>,
    string_labels: Option<HashSet<&'m str>>,
    items: Vec<Item<I>>,
    /// An `inlined_at` needs an earlier `.loc` of its position, which may be in any function.
    dropped_locs: HashMap<Position, &'m Loc>,
    kept_positions: HashSet<Position>,
    /// A `.target` in a body also holds for the functions after it.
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
            self.mend_inlining(body);
            body.statements.splice(..0, self.dropped_targets.drain(..).cloned().map(Statement::Target));
        }
        self.items.push(function.into());
    }

    /// Leaves a function out, but for those of its statements that bear on other functions.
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

    fn mend_inlining(&mut self, block: &mut Block<I>) {
        for statement in std::mem::take(&mut block.statements) {
            match statement {
                Statement::Loc(loc) => self.push_loc(loc, &mut block.statements),
                Statement::Block(mut inner) => {
                    self.mend_inlining(&mut inner);
                    block.statements.push(inner.into());
                }
                other => block.statements.push(other),
            }
        }
    }

    /// Pushes `loc` after the call sites that it is inlined at, where only a dropped function had those.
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
