//! Indexes of a function that answer a question about one statement without a walk over the body.
//!
//! [`Places`] says where a statement is, and [`Declarations`] which names are visible there. The editor checks new code
//! against both. They are valid until statements of the function move.

use std::iter;

use foldhash::HashMap;

use super::apply::may_run;
use super::path::Path;
use crate::ast::{Block, Declaration, Function, Item, Module, Name, NodeId, Statement};
use crate::text::split_index;

/// A position in a body.
#[derive(Clone, Copy)]
pub(in crate::edit) struct Place {
    /// The id of the innermost block around the position, which may be the body.
    block: NodeId,
    /// The position among the statements of that block.
    index: usize,
}

/// The place of each statement of a function.
#[derive(Default)]
pub(in crate::edit) struct Places {
    statements: HashMap<NodeId, Place>,
    /// Where `insert_at_start` puts code. `None` for a prototype.
    start: Option<Place>,
}

impl Places {
    pub(in crate::edit) fn of<I>(function: &Function<I>) -> Self {
        let mut places = Self::default();
        if let Some(body) = &function.body {
            let index = body.statements.iter().position(may_run).unwrap_or(body.statements.len());
            places.start = Some(Place { block: body.id(), index });
            places.add_block(body);
        }
        places
    }

    fn add_block<I>(&mut self, block: &Block<I>) {
        self.statements.reserve(block.statements.len());
        for (index, statement) in block.statements.iter().enumerate() {
            self.statements.insert(statement.id(), Place { block: block.id(), index });
            if let Statement::Block(inner) = statement {
                self.add_block(inner);
            }
        }
    }

    /// The place of the statement with this id, or for `None` the start of the function.
    pub(super) fn get(&self, statement: Option<NodeId>) -> Option<Place> {
        statement.map_or(self.start, |id| self.statements.get(&id).copied())
    }

    /// `place`, and then the place of each block around it.
    fn outwards(&self, place: Option<Place>) -> impl Iterator<Item = Place> {
        iter::successors(place, |place| self.get(Some(place.block)))
    }

    /// How many blocks are around a statement, or for `None` around the start of the function. The body counts.
    pub(in crate::edit) fn depth(&self, statement: Option<NodeId>) -> usize {
        self.outwards(self.get(statement)).count()
    }

    /// The indices that lead from the body to a statement: those of the blocks around it, and then its own.
    pub(super) fn path(&self, statement: NodeId) -> Option<Path> {
        let mut indices = self.outwards(self.get(Some(statement))).map(|place| place.index);
        let own = indices.next()?;
        let mut blocks = Vec::from_iter(indices);
        blocks.reverse();
        Some((blocks, own))
    }
}

/// How deep the blocks among `statements` nest. That is 0 if there is no block.
pub(in crate::edit) fn nesting_depth<I>(statements: &[Statement<I>]) -> usize {
    let depth =
        |it: &Statement<I>| if let Statement::Block(inner) = it { 1 + nesting_depth(&inner.statements) } else { 0 };
    statements.iter().map(depth).max().unwrap_or(0)
}

/// One declaration of a name, or of a range.
struct Declared {
    /// The id of the declaring statement, item or parameter.
    node: NodeId,
    /// The index of the first statement or item that sees the name.
    visible_from: usize,
    /// The number of members, for a range.
    count: Option<u32>,
}

/// The names that one block declares, or a module at its top level. A range is listed under its stem.
#[derive(Default)]
pub(super) struct ScopeNames(HashMap<Name, Vec<Declared>>);

impl ScopeNames {
    pub(super) fn of_module<I>(module: &Module<I>) -> Self {
        let mut names = Self::default();
        for (index, item) in module.items.iter().enumerate() {
            match item {
                Item::Declaration(declaration) => names.add_variables(declaration, index),
                Item::Function(function) => names.add(&function.name, function.id(), index, None),
                _ => {}
            }
        }
        names
    }

    fn add(&mut self, name: &Name, node: NodeId, visible_from: usize, count: Option<u32>) {
        self.0.entry(name.clone()).or_default().push(Declared { node, visible_from, count });
    }

    fn add_variables(&mut self, declaration: &Declaration, visible_from: usize) {
        for variable in &declaration.variables {
            self.add(&variable.name, declaration.id(), visible_from, variable.count);
        }
    }

    /// The ids of the nodes that declare `name`, as far as the statement or item at `index` sees them.
    fn declaring(&self, name: &str, index: usize) -> impl Iterator<Item = NodeId> {
        let under = |key: &str| self.0.get(key).into_iter().flatten();
        let plain = under(name).filter(|declared| declared.count.is_none());
        let ranges = split_index(name)
            .into_iter()
            .flat_map(move |(stem, number)| under(stem).filter(move |declared| declared.count > Some(number)));
        plain.chain(ranges).filter(move |declared| declared.visible_from <= index).map(|declared| declared.node)
    }

    /// In the names of a module, the ids of the items that declare `name` and that `function` sees.
    pub(super) fn declaring_for<I>(&self, name: &str, function: &Function<I>) -> impl Iterator<Item = NodeId> {
        let own = self.0.get(&function.name).into_iter().flatten().find(|declared| declared.node == function.id());
        self.declaring(name, own.map_or(usize::MAX, |own| own.visible_from))
    }
}

/// The names that each block of a function declares, by the id of the block.
#[derive(Default)]
pub(super) struct Declarations(HashMap<NodeId, ScopeNames>);

impl Declarations {
    pub(super) fn of<I>(function: &Function<I>) -> Self {
        let mut declarations = Self::default();
        let Some(body) = &function.body else { return declarations };
        for parameter in function.results.iter().chain(&function.parameters) {
            if let Some(name) = &parameter.name {
                declarations.0.entry(body.id()).or_default().add(name, parameter.id(), 0, None);
            }
        }
        let nested = function.statements().filter_map(|it| if let Statement::Block(it) = it { Some(it) } else { None });
        for block in iter::once(body).chain(nested) {
            for (index, statement) in block.statements.iter().enumerate() {
                declarations.add(statement, Place { block: block.id(), index });
            }
        }
        declarations
    }

    /// Records what `statement` declares at `place`, if anything. A nested block is not entered.
    pub(super) fn add<I>(&mut self, statement: &Statement<I>, place: Place) {
        let (name, visible_from) = match statement {
            Statement::Declaration(declaration) => {
                return self.0.entry(place.block).or_default().add_variables(declaration, place.index);
            }
            Statement::Label(label) => (&label.name, 0),
            Statement::Prototype(prototype) => (&prototype.name, place.index),
            Statement::CallPrototype(prototype) => (&prototype.name, place.index),
            Statement::CallTargets(list) | Statement::BranchTargets(list) => (&list.name, place.index),
            _ => return,
        };
        self.0.entry(place.block).or_default().add(name, statement.id(), visible_from, None);
    }

    /// The ids of the statements and parameters that declare `name` and are visible at `place`.
    pub(super) fn declaring(&self, name: &str, place: Place, places: &Places) -> impl Iterator<Item = NodeId> {
        let blocks = places.outwards(Some(place)).filter_map(|place| Some((self.0.get(&place.block)?, place.index)));
        blocks.flat_map(move |(names, index)| names.declaring(name, index))
    }
}
