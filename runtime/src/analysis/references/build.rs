//! Fills the reference graph during a walk over a module, or over one item.

use super::{Edge, EdgeKind, EntityId, EntityKind, GlobalName, Key, ListedRange, References, Shared};
use crate::analysis::layout::is_unsized;
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{
    Alias, Declaration, Function, Instruction, Invalid, Item, Linkage, Module, Name, Operand, Statement, TargetList,
    Variable,
};
use crate::table::InstructionSet;
use crate::visit::{Names, Visit};
use crate::vocabulary::{StateSpace, TypeClass};

/// Where a call instruction says that it goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CallTarget {
    /// To the function of this name, which may have no declaration.
    Direct(EntityId),
    /// Through a pointer, to a member of this `.calltargets` list or table of functions.
    Listed(EntityId),
    /// Through a pointer, with no list of targets.
    Unlisted,
}

impl References {
    /// The graph of a whole module.
    pub fn of<I: InstructionSet>(module: &Module<I>) -> Self {
        let mut references = Self::default();
        module.observe(&mut references);
        references
    }

    /// Makes `function` the owner of the statements that follow.
    pub(crate) fn enter<I>(&mut self, function: &Function<I>) {
        self.function = Some(self.add_function(function));
    }

    /// Records a definition or prototype.
    pub(crate) fn add_function<I>(&mut self, function: &Function<I>) -> EntityId {
        let id = self.entity(Key::global(&function.name));
        let entity = &mut self.entities[id];
        entity.kind = if function.is_kernel() { EntityKind::Kernel } else { EntityKind::Func };
        entity.has_linkage |= function.linkage.is_some();
        entity.is_defined |= function.body.is_some();
        id
    }

    /// Records a statement of the current function. For a call, returns where it goes.
    pub(crate) fn add_statement<I: InstructionSet>(
        &mut self,
        statement: &Statement<I>,
        scope: &Scope<'_, I>,
    ) -> Option<CallTarget> {
        let function = self.function?;
        match statement {
            Statement::Instruction(instruction) => return self.add_instruction(function, instruction, scope),
            Statement::Declaration(declaration) => self.add_declaration(declaration, scope),
            Statement::Prototype(prototype) => _ = self.add_function(prototype),
            Statement::Alias(alias) => self.add_alias(alias),
            Statement::CallTargets(list) => self.add_list(function, list, scope),
            Statement::Invalid(invalid) => self.add_unparsed(function, invalid, scope),
            _ => {}
        }
        None
    }

    fn add_instruction<I: InstructionSet>(
        &mut self,
        function: EntityId,
        instruction: &Instruction<I>,
        scope: &Scope<'_, I>,
    ) -> Option<CallTarget> {
        let call = instruction.call_operands();
        let callee = call.and_then(|call| call.direct_callee_in(scope));
        let mut names = Names(|name: &Name| {
            // Nearly every name is a register of the function, and is dismissed here without a look-up.
            let is_register = scope.member_storage(name).is_some_and(|storage| storage.space == StateSpace::Reg);
            if !is_register && callee != Some(name) {
                self.add_use(function, EdgeKind::Names, name, scope);
            }
        });
        names.visit_instruction(instruction);

        let signature = call?.signature;
        if let Some(callee) = callee {
            return self.add_use(function, EdgeKind::Calls, callee, scope).map(CallTarget::Direct);
        }
        self.entities[function].calls_through_pointer = true;
        let Some(Operand::Name(name)) = signature else { return Some(CallTarget::Unlisted) };
        let list = match scope.resolve(name) {
            Some(Symbol::CallTargets(list)) => Some(self.entity(Key::Local(list.id(), None))),
            Some(Symbol::Variable { variable, .. }) if variable.initializer.is_some() => self.resolve(name, scope),
            _ => None,
        };
        Some(list.map_or(CallTarget::Unlisted, CallTarget::Listed))
    }

    fn add_declaration<I: InstructionSet>(&mut self, declaration: &Declaration, scope: &Scope<'_, I>) {
        let owner = self.function;
        if owner.is_some() && !is_static(declaration) {
            return;
        }
        let mut previous = None;
        for variable in &declaration.variables {
            let id = match owner {
                // The stem of a range takes no room at module scope. In a body, ptxas gives it room of its own.
                None if variable.count.is_some() && declaration.variables.len() == 1 => continue,
                None if variable.count.is_some() => self.entity(Key::global(&variable.name)),
                _ => self.add_variable(declaration, variable, None, owner),
            };
            if let Some(function) = owner {
                self.add_edge(function, EdgeKind::Declares, id);
            } else if let Some(previous) = previous.replace(id) {
                self.add_edge(previous, EdgeKind::SharesDeclaration, id);
                self.add_edge(id, EdgeKind::SharesDeclaration, previous);
            }
            if let Some(initializer) = &variable.initializer {
                let mut names = Names(|name: &Name| _ = self.add_use(id, EdgeKind::Names, name, scope));
                Visit::<I>::visit_initializer(&mut names, initializer);
            }
        }
    }

    /// Records a variable, or the member `index` of a range. `owner` is `None` at module scope.
    fn add_variable(
        &mut self,
        declaration: &Declaration,
        variable: &Variable,
        index: Option<u32>,
        owner: Option<EntityId>,
    ) -> EntityId {
        let id = self.entity(match owner {
            Some(_) => Key::Local(variable.id(), index),
            None => Key::Global(GlobalName { name: variable.name.clone(), index }),
        });
        let entity = &mut self.entities[id];
        entity.kind = entity.kind.max(EntityKind::Data);
        entity.owner = owner;
        entity.has_linkage |= declaration.linkage.is_some();
        if declaration.storage.ty.class() == TypeClass::Opaque && is_static(declaration) {
            entity.handle = Some(declaration.storage.ty);
        }
        if declaration.storage.space == StateSpace::Shared {
            let is_extern = declaration.linkage == Some(Linkage::Extern);
            let shared = if is_extern && is_unsized(&variable.dimensions) {
                Shared::Dynamic { align: declaration.storage.alignment() }
            } else {
                Shared::Static(declaration.layout(variable))
            };
            entity.declare_shared(shared, !is_extern);
        }
        id
    }

    fn add_alias(&mut self, alias: &Alias) {
        let (id, target) = (self.entity(Key::global(&alias.name)), self.entity(Key::global(&alias.target)));
        self.add_edge(id, EdgeKind::Aliases, target);
    }

    fn add_list<I>(&mut self, function: EntityId, list: &TargetList, scope: &Scope<'_, I>) {
        let id = self.entity(Key::Local(list.id(), None));
        self.entities[id].kind = EntityKind::Data;
        self.entities[id].owner = Some(function);
        self.add_edge(function, EdgeKind::Declares, id);
        for target in &list.targets {
            match target.count {
                Some(count) => self.listed_ranges.push(ListedRange { list: id, stem: target.name.clone(), count }),
                None => _ = self.add_use(id, EdgeKind::Lists, &target.name, scope),
            }
        }
    }

    fn add_unparsed<I>(&mut self, user: EntityId, invalid: &Invalid, scope: &Scope<'_, I>) {
        for word in invalid.possible_names() {
            self.add_use(user, EdgeKind::MayName, word, scope);
        }
    }

    /// Adds an edge from `user` to the entity that `name` refers to, and returns that entity.
    fn add_use<I>(&mut self, user: EntityId, kind: EdgeKind, name: &str, scope: &Scope<'_, I>) -> Option<EntityId> {
        let id = self.resolve(name, scope)?;
        self.entities[id].is_named |= matches!(kind, EdgeKind::Calls | EdgeKind::Names);
        self.add_edge(user, kind, id);
        Some(id)
    }

    /// The entity that `name` refers to. `None` for a label, a parameter, or a variable that lasts only for one call.
    fn resolve<I>(&mut self, name: &str, scope: &Scope<'_, I>) -> Option<EntityId> {
        match scope.resolve(name) {
            // The declaration may come further down, or be in text that could not be parsed.
            None => Some(self.entity(Key::global(&Name::trusted(name)))),
            Some(Symbol::Function(function)) => Some(self.add_function(function)),
            Some(Symbol::Variable { declaration, variable, index }) => {
                let owner = if scope.is_global(name) { None } else { self.function };
                let is_entity = owner.is_none() || is_static(declaration);
                is_entity.then(|| self.add_variable(declaration, variable, index, owner))
            }
            Some(_) => None,
        }
    }

    fn add_edge(&mut self, from: EntityId, kind: EdgeKind, to: EntityId) {
        self.edges.push(Edge { from, to, kind });
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for References {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.function = None;
        match item {
            Item::Function(function) => self.enter(function),
            Item::Declaration(declaration) => self.add_declaration(declaration, scope),
            Item::Alias(alias) => self.add_alias(alias),
            Item::Invalid(invalid) => {
                let user = self.entity(Key::unparsed_items());
                self.add_unparsed(user, invalid, scope);
            }
            _ => {}
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        self.add_statement(statement, scope);
    }
}

/// Whether the declaration's variables outlive a call of the function that declares them.
fn is_static(declaration: &Declaration) -> bool {
    matches!(declaration.storage.space, StateSpace::Shared | StateSpace::Global | StateSpace::Const)
}
