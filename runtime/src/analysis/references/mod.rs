//! The reference graph: which function or variable of a module refers to which, and in what way.
//!
//! This file defines the graph, and `build.rs` fills it during a walk over the module. Each query in `queries.rs`
//! follows its own selection of the edges: for extraction and dead code, for the call graph, and for ptxas's view of
//! what a kernel reaches, on which the layout, the figures and the whole-program checks rest.
//!
//! The graph borrows nothing from the tree. So threads can build it item by item, and [`References::append`] joins the
//! parts.

mod build;
mod queries;

pub(crate) use build::CallTarget;
use foldhash::HashMap;

use super::layout::Layout;
use crate::ast::{Name, NodeId};
use crate::vocabulary::ScalarType;

/// An index into [`References::entities`], and so a node of each graph that the queries return.
///
/// Entities are numbered in the order of their first declarations, and a member of a range at its first use.
pub(crate) type EntityId = usize;

/// The functions and variables of a module or of one item, and the references between them.
#[derive(Default)]
pub struct References {
    pub(super) entities: Vec<Entity>,
    edges: Vec<Edge>,
    listed_ranges: Vec<ListedRange>,
    ids: HashMap<Key, EntityId>,
    /// The function whose body is being walked.
    function: Option<EntityId>,
}

/// A function, a variable or a `.calltargets` list. All declarations of one name at module scope share an entity.
///
/// Of a body's variables, only those that outlive a call of the function are entities. Its registers are not.
#[derive(Default)]
pub(super) struct Entity {
    /// The name at module scope. `None` for an entity that is declared in a body.
    global_name: Option<GlobalName>,
    kind: EntityKind,
    /// The function in whose body the entity is declared.
    pub(super) owner: Option<EntityId>,
    /// Whether any of its declarations is `.visible`, `.weak` or `.extern`.
    pub(super) has_linkage: bool,
    /// Whether an instruction or an initialiser names the entity.
    pub(super) is_named: bool,
    /// The size of a `.shared` variable. `None` for other entities.
    pub(super) shared: Option<Shared>,
    /// The type of a texture, sampler or surface.
    pub(super) handle: Option<ScalarType>,
    /// For a function, whether it has a body. For a `.shared` variable, whether a declaration is not `.extern`.
    is_defined: bool,
    calls_through_pointer: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum EntityKind {
    /// A name that is used, and of which no declaration has been seen.
    #[default]
    Undeclared,
    /// A variable or a `.calltargets` list.
    Data,
    Func,
    Kernel,
}

/// The room that a `.shared` variable takes.
#[derive(Clone, Copy)]
pub(super) enum Shared {
    /// A variable of fixed size. The layout is `None` if the size overflows.
    Static(Option<Layout>),
    /// An `.extern` array without a length, whose size is given at launch.
    Dynamic { align: u64 },
}

#[derive(Clone, Copy)]
struct Edge {
    from: EntityId,
    to: EntityId,
    kind: EdgeKind,
}

#[derive(Clone, Copy, PartialEq)]
enum EdgeKind {
    /// A function calls another by name.
    Calls,
    /// An `.alias` stands for its target.
    Aliases,
    /// An operand or an initialiser names a variable, or takes a function's address.
    Names,
    /// A `.calltargets` list has a function as a member.
    Lists,
    /// Text that could not be parsed has a word that may be this name.
    MayName,
    /// A function declares a variable or a list in its body.
    Declares,
    /// Two variables at module scope are in one declaration, which is kept or removed as a whole.
    SharesDeclaration,
}

/// A member such as `f<3>` of a `.calltargets` list. It is not expanded into edges, since the count can be huge.
struct ListedRange {
    list: EntityId,
    stem: Name,
    count: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct GlobalName {
    /// For a member of a range, the stem.
    name: Name,
    /// The index of a member of a range.
    index: Option<u32>,
}

/// What identifies an entity, so that all references to it find the same one.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Global(GlobalName),
    /// A variable or list in a body, with the index of a member of a range.
    Local(NodeId, Option<u32>),
}

impl Key {
    fn global(name: &Name) -> Self {
        Self::Global(GlobalName { name: name.clone(), index: None })
    }

    /// One entity stands for all items that could not be parsed. Its name is empty, which no other name is.
    fn unparsed_items() -> Self {
        Self::global(&Name::trusted(""))
    }
}

impl Entity {
    /// The name at module scope. It is empty for an entity that is declared in a body.
    pub(super) fn name(&self) -> &str {
        self.global_name.as_ref().map_or("", |global| &global.name)
    }

    fn is_function(&self) -> bool {
        matches!(self.kind, EntityKind::Func | EntityKind::Kernel)
    }

    /// Records one declaration of a `.shared` variable. A definition outweighs an `.extern` declaration.
    fn declare_shared(&mut self, shared: Shared, is_definition: bool) {
        if is_definition || self.shared.is_none() {
            self.shared = Some(shared);
        }
        self.is_defined |= is_definition;
    }
}

impl References {
    /// Adds the graph of the items that follow, which was built separately.
    pub(crate) fn append(&mut self, later: Self) {
        let mut ids = Vec::with_capacity(later.entities.len());
        for entity in &later.entities {
            ids.push(match entity.global_name.clone() {
                Some(name) => self.entity(Key::Global(name)),
                None => {
                    self.entities.push(Entity::default());
                    self.entities.len() - 1
                }
            });
        }
        for (added, id) in later.entities.into_iter().zip(&ids) {
            let entity = &mut self.entities[*id];
            entity.kind = entity.kind.max(added.kind);
            entity.owner = added.owner.map(|owner| ids[owner]);
            entity.has_linkage |= added.has_linkage;
            entity.is_named |= added.is_named;
            entity.handle = entity.handle.or(added.handle);
            entity.is_defined |= added.is_defined;
            entity.calls_through_pointer |= added.calls_through_pointer;
            if let Some(shared) = added.shared {
                entity.declare_shared(shared, added.is_defined);
            }
        }
        self.edges.extend(later.edges.iter().map(|edge| Edge { from: ids[edge.from], to: ids[edge.to], ..*edge }));
        let ranges = later.listed_ranges.into_iter();
        self.listed_ranges.extend(ranges.map(|range| ListedRange { list: ids[range.list], ..range }));
    }

    /// The entity of a kernel, a function, or a variable at module scope.
    pub(crate) fn id_of(&self, name: &Name) -> Option<EntityId> {
        self.ids.get(&Key::global(name)).copied()
    }

    /// The entity with this key, which is created if it is new.
    fn entity(&mut self, key: Key) -> EntityId {
        *self.ids.entry(key).or_insert_with_key(|key| {
            let global_name = if let Key::Global(name) = key { Some(name.clone()) } else { None };
            self.entities.push(Entity { global_name, ..Entity::default() });
            self.entities.len() - 1
        })
    }
}
