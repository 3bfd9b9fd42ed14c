//! Restores what ptxas needs of the order in a module: a declaration before each use, and a `.loc` before `inlined_at`.

use std::mem;

use foldhash::{HashMap, HashSet};

use super::editor::ForgetSpans;
use super::renames::members;
use crate::analysis::scope::Symbol;
use crate::ast::{
    Block, Declaration, Function, FunctionDirective, Identity, Item, Linkage, Loc, Module, Name, Position, Statement,
};
use crate::table::InstructionSet;
use crate::text::{SourceId, Span, split_index};
use crate::visit_mut::VisitMut;

impl<I> Module<I> {}

/// What a function has to do with a name at module scope.
pub(super) enum Mention {
    Use(Name),
    Prototype(Name),
}

impl<I: InstructionSet> Function<I> {
    /// In the order of the text. A range in a `.calltargets` list ends at the first name that is no function.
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

    fn prototype(&self) -> Self {
        use FunctionDirective::{AbiPreserve, AbiPreserveControl, Noreturn};
        let directives =
            self.directives.iter().filter(|it| matches!(it, Noreturn | AbiPreserve(_) | AbiPreserveControl(_)));
        let mut prototype = Self {
            linkage: self.linkage,
            kind: self.kind,
            attributes: self.attributes.clone(),
            results: self.results.clone(),
            name: self.name.clone(),
            parameters: self.parameters.clone(),
            directives: directives.cloned().collect(),
            body: None,
            source: SourceId::default(),
            span: Span::default(),
            id: Identity::new(),
        };
        ForgetSpans.visit_function_mut(&mut prototype);
        prototype
    }
}

impl<I: InstructionSet> Module<I> {
    /// Where an item uses a name too early, moves the variable up, or adds a prototype of the function.
    pub(super) fn declare_before_uses(&mut self) {
        let mut order = Order {
            prototypes: HashMap::default(),
            variables: HashMap::default(),
            ranges: HashMap::default(),
            waiting: Vec::new(),
            announced: HashSet::default(),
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
        order.waiting = mem::take(&mut self.items).into_iter().map(Some).collect();
        for index in 0..order.waiting.len() {
            order.place(index);
        }
        self.items = order.out;
    }

    /// Adds a plain `.loc` before each `inlined_at` whose position no earlier one has.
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

struct Order<I> {
    /// For each function, a prototype as long as the output has no declaration of it.
    prototypes: HashMap<Name, Option<Function<I>>>,
    /// The index of the first item that declares each variable, and each range.
    variables: HashMap<Name, usize>,
    ranges: HashMap<Name, usize>,
    /// The items that are neither in the output nor on their way there.
    waiting: Vec<Option<Item<I>>>,
    /// The items that have got an `.extern` declaration.
    announced: HashSet<usize>,
    out: Vec<Item<I>>,
}

/// An item that waits for what it uses.
struct Open<I> {
    index: usize,
    item: Item<I>,
    mentions: std::vec::IntoIter<Mention>,
}

impl<I: InstructionSet> Order<I> {
    /// Puts an item out, after all that it needs. Initialisers can form a long chain, so this does not recurse.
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
                && self.announced.insert(needed)
            {
                // Two variables of different modules hold each other's address.
                self.out.push(as_extern(declaration).into());
            }
        }
    }

    fn open(&mut self, index: usize) -> Option<Open<I>> {
        let item = self.waiting[index].take()?;
        let mut mentions = Vec::new();
        if let Item::Function(function) = &item {
            self.take_prototype(&function.name);
            mentions = function.global_mentions(|name| self.prototypes.contains_key(name));
        } else {
            item.each_own_name(|name| mentions.push(Mention::Use(name.clone())));
        }
        Some(Open { index, item, mentions: mentions.into_iter() })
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
