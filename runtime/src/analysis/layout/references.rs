//! What each function and variable refers to, as far as that bears on what a kernel needs.

use foldhash::HashMap;

use super::Layout;
use crate::analysis::graph::Graph;
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Declaration, Function, Instruction, Item, Linkage, Module, Name, Operand, Statement, Variable};
use crate::table::{InstructionSet, Kind, OperandRef, Slot};
use crate::visit::{Names, Visit};
use crate::vocabulary::{ScalarType, StateSpace, TypeClass};

/// An index into [`References::nodes`]. They count up by first declaration; a range's member counts at its first use.
pub(crate) type NodeId = usize;

/// A function, or a variable in memory. All declarations of one name share a node.
#[derive(Default)]
pub(super) struct Node {
    /// With the index in a range. `None` for a variable in a body.
    global_name: Option<(Name, Option<u32>)>,
    /// The function in whose body it is declared.
    pub(super) owner: Option<NodeId>,
    /// Whether a declaration of it is `.visible`, `.weak` or `.extern`.
    pub(super) has_linkage: bool,
    /// Whether an instruction or an initialiser names it.
    pub(super) is_named: bool,
    /// `None` for all but `.shared` variables.
    pub(super) shared: Option<Shared>,
    /// The type of a texture, sampler or surface.
    pub(super) handle: Option<ScalarType>,
    /// Whether `shared` comes from a definition, which outweighs an `.extern` declaration.
    is_defined: bool,
    /// What it calls or names, and the `.shared` variables that it declares.
    needs: Vec<NodeId>,
    /// The functions whose address it takes.
    addresses: Vec<NodeId>,
    calls_through_pointer: bool,
}

impl Node {
    /// Empty for a variable in a body.
    pub(super) fn name(&self) -> &str {
        self.global_name.as_ref().map_or("", |(name, _)| name)
    }

    fn declare_shared(&mut self, shared: Shared, is_definition: bool) {
        if is_definition || self.shared.is_none() {
            self.shared = Some(shared);
        }
        self.is_defined |= is_definition;
    }
}

/// The room that a `.shared` variable takes.
#[derive(Clone, Copy)]
pub(super) enum Shared {
    /// `None` on overflow.
    Static(Option<Layout>),
    /// An `.extern` array without a length.
    Dynamic { align: u64 },
}

/// What makes two uses refer to one node. The number is the index in a range.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Global(Name, Option<u32>),
    /// By the address of its [`Variable`].
    Local(usize, Option<u32>),
}

/// The functions and variables of a module or of one item, with what each refers to.
#[derive(Default)]
pub struct References {
    pub(super) nodes: Vec<Node>,
    ids: HashMap<Identity, NodeId>,
    /// The function whose body is being walked.
    function: Option<NodeId>,
}

impl References {
    #[doc(hidden)]
    pub fn of<I: InstructionSet>(module: &Module<I>) -> Self {
        let mut references = Self::default();
        module.observe(&mut references);
        references
    }

    /// Adds those of the next item, which has been observed by itself.
    pub(crate) fn append(&mut self, item: Self) {
        let mut ids = Vec::with_capacity(item.nodes.len());
        for node in &item.nodes {
            ids.push(match node.global_name.clone() {
                Some((name, index)) => self.add(Identity::Global(name, index)),
                None => {
                    self.nodes.push(Node::default());
                    self.nodes.len() - 1
                }
            });
        }
        for (added, id) in item.nodes.into_iter().zip(&ids) {
            let node = &mut self.nodes[*id];
            node.owner = added.owner.map(|owner| ids[owner]);
            node.has_linkage |= added.has_linkage;
            node.is_named |= added.is_named;
            node.handle = node.handle.or(added.handle);
            node.calls_through_pointer |= added.calls_through_pointer;
            node.needs.extend(added.needs.iter().map(|needed| ids[*needed]));
            node.addresses.extend(added.addresses.iter().map(|function| ids[*function]));
            if let Some(shared) = added.shared {
                node.declare_shared(shared, added.is_defined);
            }
        }
    }

    /// Makes the statements that follow those of `function`.
    pub(crate) fn enter<I>(&mut self, function: &Function<I>) {
        self.function = Some(self.add_function(function));
    }

    /// Whether an instruction or an initialiser names this function, or this variable at module scope.
    pub(crate) fn is_named(&self, name: &Name) -> bool {
        self.id_of(name).is_some_and(|id| self.nodes[id].is_named)
    }

    /// Whether this variable at module scope is initialised with the address of a function.
    pub(crate) fn holds_function(&self, name: &Name) -> bool {
        self.id_of(name).is_some_and(|id| !self.nodes[id].addresses.is_empty())
    }

    /// The node of a kernel, a function, or a variable at module scope.
    pub(crate) fn id_of(&self, name: &Name) -> Option<NodeId> {
        self.ids.get(&Identity::Global(name.clone(), None)).copied()
    }

    /// What needs what, without calls through pointers.
    pub(crate) fn direct_graph(&self) -> Graph {
        Graph::new(self.nodes.len(), self.needs())
    }

    /// What needs what, by ptxas's idea of calls through pointers: such a call may reach any function whose address is
    /// taken, whatever its signature. One more node stands for them all.
    pub(crate) fn graph_through_pointers(&self) -> Graph {
        let any_pointer = self.nodes.len();
        let mut edges: Vec<_> = self.needs().collect();
        for (id, node) in self.nodes.iter().enumerate() {
            // Holding one function's address is as good as calling through a pointer.
            if node.calls_through_pointer || !node.addresses.is_empty() {
                edges.push((id, any_pointer));
            }
            // ptxas drops a table in a body if nothing names it, but not one at module scope.
            if node.owner.is_none() || node.is_named {
                edges.extend(node.addresses.iter().map(|function| (any_pointer, *function)));
            }
        }
        Graph::new(any_pointer + 1, edges)
    }

    fn needs(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.nodes.iter().enumerate().flat_map(|(id, node)| node.needs.iter().map(move |needed| (id, *needed)))
    }

    fn add(&mut self, identity: Identity) -> NodeId {
        *self.ids.entry(identity).or_insert_with_key(|identity| {
            let global_name =
                if let Identity::Global(name, index) = identity { Some((name.clone(), *index)) } else { None };
            self.nodes.push(Node { global_name, ..Node::default() });
            self.nodes.len() - 1
        })
    }

    fn add_function<I>(&mut self, function: &Function<I>) -> NodeId {
        let id = self.add(Identity::Global(function.name.clone(), None));
        self.nodes[id].has_linkage |= function.linkage.is_some();
        id
    }

    fn add_variable(
        &mut self,
        declaration: &Declaration,
        variable: &Variable,
        index: Option<u32>,
        owner: Option<NodeId>,
    ) -> NodeId {
        let id = match owner {
            Some(_) => self.add(Identity::Local(std::ptr::from_ref(variable).addr(), index)),
            None => self.add(Identity::Global(variable.name.clone(), index)),
        };
        let node = &mut self.nodes[id];
        node.owner = owner;
        node.has_linkage |= declaration.linkage.is_some();
        if declaration.storage.ty.class() == TypeClass::Opaque {
            node.handle = Some(declaration.storage.ty);
        }
        if declaration.storage.space == StateSpace::Shared {
            let is_extern = declaration.linkage == Some(Linkage::Extern);
            let shared = if is_extern && super::is_unsized(&variable.dimensions) {
                Shared::Dynamic { align: declaration.storage.alignment() }
            } else {
                Shared::Static(declaration.layout(variable))
            };
            node.declare_shared(shared, !is_extern);
        }
        id
    }

    fn declare<I: InstructionSet>(&mut self, declaration: &Declaration, scope: &Scope<'_, I>) {
        if !bears_on_shared_memory(declaration) {
            return;
        }
        for variable in &declaration.variables {
            // In a body, the stem of a range takes room of its own, as a variable that nothing names.
            if variable.count.is_some() && self.function.is_none() {
                continue;
            }
            let id = self.add_variable(declaration, variable, None, self.function);
            if let Some(function) = self.function
                && declaration.storage.space == StateSpace::Shared
            {
                self.nodes[function].needs.push(id);
            }
            if let Some(initializer) = &variable.initializer {
                let mut names = Names(|name: &Name| self.refer(id, name, scope));
                Visit::<I>::visit_initializer(&mut names, initializer);
            }
        }
    }

    /// Notes that `user` has `name` as a value.
    fn refer<I>(&mut self, user: NodeId, name: &str, scope: &Scope<'_, I>) {
        match scope.resolve(name) {
            Some(Symbol::Function(function)) => {
                let id = self.add_function(function);
                self.nodes[id].is_named = true;
                // A kernel that is launched from the device gets shared memory of its own.
                if !function.is_kernel() {
                    self.nodes[user].addresses.push(id);
                }
            }
            Some(Symbol::Variable { declaration, variable, index }) if bears_on_shared_memory(declaration) => {
                let owner = if scope.is_global(name) { None } else { self.function };
                let id = self.add_variable(declaration, variable, index, owner);
                self.nodes[id].is_named = true;
                self.nodes[user].needs.push(id);
            }
            _ => {}
        }
    }

    fn call<I>(&mut self, caller: NodeId, callee: &str, scope: &Scope<'_, I>) {
        if let Some(Symbol::Function(function)) = scope.resolve(callee) {
            let id = self.add_function(function);
            self.nodes[id].is_named = true;
            self.nodes[caller].needs.push(id);
        } else {
            self.nodes[caller].calls_through_pointer = true;
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for References {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.function = None;
        match item {
            Item::Function(function) => self.enter(function),
            Item::Declaration(declaration) => self.declare(declaration, scope),
            Item::Alias(alias) => {
                let id = self.add(Identity::Global(alias.name.clone(), None));
                let target = self.add(Identity::Global(alias.target.clone(), None));
                self.nodes[id].needs.push(target);
            }
            _ => {}
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        let Some(function) = self.function else { return };
        match statement {
            Statement::Declaration(declaration) => self.declare(declaration, scope),
            Statement::Prototype(prototype) => _ = self.add_function(prototype),
            Statement::Instruction(instruction) => {
                let callee = callee(instruction);
                statement.each_own_name(|name| {
                    if callee == Some(name) {
                        self.call(function, name, scope);
                    } else if scope.member_storage(name).is_none_or(|storage| storage.space != StateSpace::Reg) {
                        self.refer(function, name, scope);
                    }
                });
            }
            _ => {}
        }
    }
}

/// Whether its variables are shared memory, or can hold a function's address from the start.
fn bears_on_shared_memory(declaration: &Declaration) -> bool {
    matches!(declaration.storage.space, StateSpace::Shared | StateSpace::Global | StateSpace::Const)
}

/// The function or register that the instruction calls, if it is a call.
fn callee<I: InstructionSet>(instruction: &Instruction<I>) -> Option<&Name> {
    let fields = instruction.op.fields();
    let slot = fields.syntax().operands.iter().position(is_callee)?;
    match fields.operand(slot)? {
        OperandRef::Value(Operand::Name(name)) => Some(name),
        _ => None,
    }
}

fn is_callee(slot: &Slot) -> bool {
    slot.declarations.iter().flat_map(|declared| declared.kinds).any(|kind| matches!(kind, Kind::Callee))
}
