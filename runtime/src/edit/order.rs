//! Restores the order that ptxas needs, after linking or inlining has moved code.
//!
//! A name must be declared before its first use, and the position in an `inlined_at` must occur in an earlier `.loc`.

use std::mem;

use foldhash::{HashMap, HashSet};

use super::editor::ForgetSpans;
use super::rename::members;
use crate::analysis::scope::Symbol;
use crate::ast::{
    Block, Declaration, Function, FunctionDirective, Item, Linkage, Loc, Module, Name, Position, Statement,
};
use crate::table::InstructionSet;
use crate::text::{Span, split_index};
use crate::visit_mut::VisitMut;

/// An occurrence of a module-scope name in an item: a use, or a prototype in a function body.
pub(super) enum Mention {
    Use(Name),
    Prototype(Name),
}

impl<I: InstructionSet> Function<I> {
    /// The module-scope names in the body, in the order of the text.
    ///
    /// A range in a `.calltargets` list is followed up to the first member that is not a function.
    pub(super) fn global_mentions(&self, is_function: impl Fn(&str) -> bool) -> Vec<Mention> {
        let mut mentions = Vec::new();
        self.walk(|statement, scope| {
            let mut note = |name: &str| {
                if matches!(scope.resolve(name), None | Some(Symbol::Function(_))) {
                    mentions.push(Mention::Use(Name::trusted(name)));
                }
            };
            match statement {
                Statement::Prototype(prototype) => mentions.push(Mention::Prototype(prototype.name.clone())),
                Statement::Invalid(invalid) => invalid.possible_names().for_each(note),
                Statement::CallTargets(list) => {
                    for target in &list.targets {
                        members(target).take_while(|name| is_function(name)).for_each(|name| note(&name));
                    }
                }
                Statement::BranchTargets(_) => {}
                Statement::Declaration(it) if it.variables.iter().all(|it| it.initializer.is_none()) => {}
                _ => statement.each_own_name(|name| note(name)),
            }
        });
        mentions
    }

    /// A new prototype of this function, with only the directives that a prototype may have.
    fn prototype(&self) -> Self {
        use FunctionDirective::{AbiPreserve, AbiPreserveControl, Noreturn};
        let directives =
            self.directives.iter().filter(|it| matches!(it, Noreturn | AbiPreserve(_) | AbiPreserveControl(_)));
        let mut prototype = Self {
            linkage: self.linkage,
            attributes: self.attributes.clone(),
            results: self.results.clone(),
            parameters: self.parameters.clone(),
            directives: directives.cloned().collect(),
            ..Self::new(self.kind, self.name.clone())
        };
        ForgetSpans.visit_function_mut(&mut prototype);
        prototype
    }
}

impl<I: InstructionSet> Module<I> {
    /// Makes sure that each name is declared before its first use, by moving a variable up or adding a prototype.
    pub(super) fn declare_before_uses(&mut self) {
        let mut order = Order {
            prototypes: HashMap::default(),
            variables: HashMap::default(),
            ranges: HashMap::default(),
            unplaced: Vec::new(),
            forward_declared: HashSet::default(),
            out: Vec::with_capacity(self.items.len()),
        };
        for function in self.function_declarations() {
            order.prototypes.entry(function.name.clone()).or_insert_with(|| Some(function.prototype()));
        }
        for (index, item) in self.items.iter().enumerate() {
            let Item::Declaration(declaration) = item else { continue };
            for variable in &declaration.variables {
                let names = if variable.count.is_some() { &mut order.ranges } else { &mut order.variables };
                names.entry(variable.name.clone()).or_insert(index);
            }
        }
        order.unplaced = mem::take(&mut self.items).into_iter().map(Some).collect();
        for index in 0..order.unplaced.len() {
            order.place(index);
        }
        self.items = order.out;
    }

    /// Adds a plain `.loc` before each `inlined_at` whose position no earlier `.loc` has.
    pub(super) fn declare_inlining_positions(&mut self) {
        let mut seen = HashSet::default();
        for body in self.functions_mut().filter_map(|function| function.body.as_mut()) {
            declare_positions(body, &mut seen);
        }
    }
}

fn declare_positions<I>(block: &mut Block<I>, seen: &mut HashSet<Position>) {
    let count = block.statements.len();
    for mut statement in mem::replace(&mut block.statements, Vec::with_capacity(count)) {
        match &mut statement {
            Statement::Block(inner) => declare_positions(inner, seen),
            Statement::Loc(loc) => {
                if let Some(call) = &loc.inlined_at
                    && seen.insert(call.position)
                {
                    block.statements.push(Loc::new(call.position).into());
                }
                seen.insert(loc.position);
            }
            _ => {}
        }
        block.statements.push(statement);
    }
}

/// The state of a topological sort of the items.
struct Order<I> {
    /// For each function, a prototype to insert. `None` once the output has a declaration of the function.
    prototypes: HashMap<Name, Option<Function<I>>>,
    /// The index of the first item that declares each variable.
    variables: HashMap<Name, usize>,
    /// The same for each range, by its stem.
    ranges: HashMap<Name, usize>,
    /// The original items. An entry is `None` once the sort has reached it.
    unplaced: Vec<Option<Item<I>>>,
    /// The indices of the variables that got an `.extern` declaration, to break a cycle.
    forward_declared: HashSet<usize>,
    out: Vec<Item<I>>,
}

/// An item on the stack of the sort, with the names that have yet to be declared for it.
struct PendingItem<I> {
    index: usize,
    item: Item<I>,
    mentions: std::vec::IntoIter<Mention>,
}

impl<I: InstructionSet> Order<I> {
    /// Appends an item to the output, after all that it uses. Initializers can form a long chain, hence the stack.
    fn place(&mut self, index: usize) {
        let mut stack = Vec::from_iter(self.open(index));
        let mut depths = HashMap::from_iter([(index, 0)]);
        while let Some(top) = stack.last_mut() {
            let user = top.index;
            let name = match top.mentions.next() {
                Some(Mention::Use(name)) => name,
                Some(Mention::Prototype(name)) => {
                    self.take_prototype(&name);
                    continue;
                }
                None => {
                    depths.remove(&user);
                    self.out.extend(stack.pop().map(|open| open.item));
                    continue;
                }
            };
            if let Some(prototype) = self.take_prototype(&name) {
                self.out.push(prototype.into());
            }
            let range = || self.ranges.get(split_index(&name)?.0);
            let Some(&needed) = self.variables.get(&name).or_else(range) else { continue };
            if let Some(open) = self.open(needed) {
                depths.insert(needed, stack.len());
                stack.push(open);
            } else if needed != user
                && let Some(&depth) = depths.get(&needed)
                && let Item::Declaration(declaration) = &stack[depth].item
                && self.forward_declared.insert(needed)
            {
                // A cycle: two variables from different modules hold each other's address.
                self.out.push(as_extern(declaration).into());
            }
        }
    }

    fn open(&mut self, index: usize) -> Option<PendingItem<I>> {
        let item = self.unplaced[index].take()?;
        let mut mentions = Vec::new();
        if let Item::Function(function) = &item {
            self.take_prototype(&function.name);
            mentions = function.global_mentions(|name| self.prototypes.contains_key(name));
        } else {
            item.each_own_name(|name| mentions.push(Mention::Use(name.clone())));
        }
        Some(PendingItem { index, item, mentions: mentions.into_iter() })
    }

    fn take_prototype(&mut self, name: &str) -> Option<Function<I>> {
        self.prototypes.get_mut(name)?.take()
    }
}

fn as_extern(definition: &Declaration) -> Declaration {
    let mut declaration = Declaration { linkage: Some(Linkage::Extern), span: Span::default(), ..definition.clone() };
    for variable in &mut declaration.variables {
        variable.initializer = None;
        variable.span = Span::default();
    }
    declaration
}
