//! Which `.shared` variables a kernel reaches, by ptxas's idea of what may call what.

use std::mem;

use foldhash::{HashMap, HashSet};

use super::Layout;
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Declaration, Function, Instruction, Item, Linkage, Module, Name, Operand, Statement, Variable};
use crate::table::{InstructionSet, Kind, OperandRef, Slot};
use crate::visit::{Names, Visit};
use crate::vocabulary::StateSpace;

/// An index into [`References::nodes`]. They count up by first declaration; a range's member counts at its first use.
pub(super) type NodeId = usize;

/// A function, or a variable in memory. All declarations of one name share a node.
#[derive(Default)]
pub(super) struct Node<'m> {
    /// Empty for a variable in a body.
    pub(super) name: &'m str,
    /// The function in whose body it is declared.
    pub(super) owner: Option<NodeId>,
    /// Whether a declaration of it is `.visible`, `.weak` or `.extern`.
    pub(super) has_linkage: bool,
    /// Whether an instruction or an initialiser names it.
    pub(super) is_named: bool,
    /// `None` for all but `.shared` variables.
    pub(super) shared: Option<Shared>,
    /// What it calls or names, and the `.shared` variables that it declares.
    needs: Vec<NodeId>,
    /// The functions whose address it takes.
    addresses: Vec<NodeId>,
    calls_through_pointer: bool,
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
enum Identity<'m> {
    Global(&'m str, Option<u32>),
    Local(*const Variable, Option<u32>),
}

/// A module's functions and variables, with what each refers to.
#[derive(Default)]
pub(super) struct References<'m> {
    pub(super) nodes: Vec<Node<'m>>,
    ids: HashMap<Identity<'m>, NodeId>,
    /// The function whose body is being walked.
    function: Option<NodeId>,
    /// What a call through a pointer may reach: any function whose address is taken, whatever its signature.
    pointer_targets: Vec<NodeId>,
}

impl<'m> References<'m> {
    pub(super) fn of<I: InstructionSet>(module: &'m Module<I>) -> Self {
        let mut references = Self::default();
        module.observe(&mut references);
        // ptxas drops a table in a body if nothing names it, but not one at module scope.
        let kept = references.nodes.iter().filter(|node| node.owner.is_none() || node.is_named);
        let targets: HashSet<_> = kept.flat_map(|node| &node.addresses).copied().collect();
        references.pointer_targets = targets.into_iter().collect();
        references
    }

    /// The node of a kernel or function.
    pub(super) fn id_of(&self, name: &'m str) -> Option<NodeId> {
        self.ids.get(&Identity::Global(name, None)).copied()
    }

    /// The `.shared` variables that `kernel` may reach, in no order.
    pub(super) fn shared_variables(&self, kernel: NodeId) -> Vec<NodeId> {
        self.reach(kernel, &self.pointer_targets)
    }

    /// Those that it reaches without a call through a pointer.
    pub(super) fn direct_shared_variables(&self, kernel: NodeId) -> Vec<NodeId> {
        self.reach(kernel, &[])
    }

    fn reach(&self, kernel: NodeId, mut pointer_targets: &[NodeId]) -> Vec<NodeId> {
        let mut reached = HashSet::from_iter([kernel]);
        let mut open = vec![kernel];
        while let Some(id) = open.pop() {
            let node = &self.nodes[id];
            // For ptxas, holding one function's address is as good as calling through a pointer.
            let follows_pointers = node.calls_through_pointer || !node.addresses.is_empty();
            let through_pointers = if follows_pointers { mem::take(&mut pointer_targets) } else { &[] };
            for &needed in node.needs.iter().chain(through_pointers) {
                if reached.insert(needed) {
                    open.push(needed);
                }
            }
        }
        reached.into_iter().filter(|id| self.nodes[*id].shared.is_some()).collect()
    }

    fn add(&mut self, identity: Identity<'m>) -> NodeId {
        let name = if let Identity::Global(name, _) = identity { name } else { "" };
        *self.ids.entry(identity).or_insert_with(|| {
            self.nodes.push(Node { name, ..Node::default() });
            self.nodes.len() - 1
        })
    }

    fn add_function<I>(&mut self, function: &'m Function<I>) -> NodeId {
        let id = self.add(Identity::Global(&function.name, None));
        self.nodes[id].has_linkage |= function.linkage.is_some();
        id
    }

    fn add_variable(
        &mut self,
        declaration: &Declaration,
        variable: &'m Variable,
        index: Option<u32>,
        owner: Option<NodeId>,
    ) -> NodeId {
        let id = match owner {
            Some(_) => self.add(Identity::Local(variable, index)),
            None => self.add(Identity::Global(&variable.name, index)),
        };
        let node = &mut self.nodes[id];
        node.owner = owner;
        node.has_linkage |= declaration.linkage.is_some();
        if declaration.storage.space == StateSpace::Shared {
            let is_extern = declaration.linkage == Some(Linkage::Extern);
            // A definition outweighs an `.extern` declaration, whichever comes first.
            if !is_extern || node.shared.is_none() {
                node.shared = Some(if is_extern && super::is_unsized(&variable.dimensions) {
                    Shared::Dynamic { align: declaration.storage.alignment() }
                } else {
                    Shared::Static(declaration.layout(variable))
                });
            }
        }
        id
    }

    fn declare<I: InstructionSet>(&mut self, declaration: &'m Declaration, scope: &Scope<'m, I>) {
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
                let mut names = Names(|name: &'m Name| self.refer(id, name, scope));
                Visit::<I>::visit_initializer(&mut names, initializer);
            }
        }
    }

    /// Notes that `user` has `name` as a value.
    fn refer<I>(&mut self, user: NodeId, name: &str, scope: &Scope<'m, I>) {
        match scope.resolve(name) {
            // A kernel that is launched from the device gets shared memory of its own.
            Some(Symbol::Function(function)) if !function.is_kernel() => {
                let id = self.add_function(function);
                self.nodes[user].addresses.push(id);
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

    fn call<I>(&mut self, caller: NodeId, callee: &str, scope: &Scope<'m, I>) {
        if let Some(Symbol::Function(function)) = scope.resolve(callee) {
            let id = self.add_function(function);
            self.nodes[caller].needs.push(id);
        } else {
            self.nodes[caller].calls_through_pointer = true;
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for References<'m> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.function = None;
        match item {
            Item::Function(function) => self.function = Some(self.add_function(function)),
            Item::Declaration(declaration) => self.declare(declaration, scope),
            Item::Alias(alias) => {
                let id = self.add(Identity::Global(&alias.name, None));
                let target = self.add(Identity::Global(&alias.target, None));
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
                    } else {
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
