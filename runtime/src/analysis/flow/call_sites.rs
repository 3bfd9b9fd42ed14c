//! The walk over a module that finds the edges of its call graph.

use std::ptr;

use foldhash::HashMap;

use super::calls::Call;
use super::summary::Summaries;
use crate::analysis::dependencies::{NumberedFunctions, numbered_functions};
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{Alias, Declaration, Function, Instruction, Item, Module, Name, Statement, TargetList};
use crate::table::InstructionSet;
use crate::view::Control;
use crate::visit::{Names, Visit};

/// The node that leads to each function whose address is taken.
pub(super) const ANY_POINTER: usize = 0;
/// The node that leads nowhere, for a callee without a declaration.
const UNDECLARED: usize = 1;

pub(super) struct CallSites<'m, I> {
    pub(super) nodes: HashMap<&'m str, usize>,
    pub(super) functions: Vec<Option<&'m Function<I>>>,
    pub(super) edges: Vec<(usize, usize)>,
    /// Each with the node of its caller.
    pub(super) calls: Vec<(usize, Call<'m, I>)>,
    pub(super) unknown_callers: Vec<usize>,
    /// The node of each `.calltargets` list and each table of functions, by its declared name.
    lists: HashMap<*const Name, usize>,
    numbered: NumberedFunctions<'m>,
    /// For each stem, the first of a run of nodes. The n-th leads to the first n + 1 functions of `numbered`.
    prefixes: HashMap<&'m str, usize>,
    caller: usize,
    summaries: Summaries,
}

impl<'m, I: InstructionSet> CallSites<'m, I> {
    pub(super) fn of(module: &'m Module<I>) -> Self {
        let (functions, aliases) = declared(module);
        let mut sites = Self {
            nodes: HashMap::default(),
            functions: vec![None, None],
            edges: Vec::new(),
            calls: Vec::new(),
            unknown_callers: Vec::new(),
            lists: HashMap::default(),
            numbered: numbered_functions(functions.iter().copied()),
            prefixes: HashMap::default(),
            caller: UNDECLARED,
            summaries: Summaries::default(),
        };
        for function in functions {
            let node = *sites.nodes.entry(&function.name).or_insert(sites.functions.len());
            if node == sites.functions.len() {
                sites.functions.push(Some(function));
            } else if function.body.is_some() {
                sites.functions[node] = Some(function);
            }
        }
        for alias in aliases {
            if let (Some(&node), Some(&target)) = (sites.nodes.get(&*alias.name), sites.nodes.get(&*alias.target))
                && sites.functions[node].is_some_and(|function| function.body.is_none())
            {
                sites.functions[node] = None;
                sites.edges.push((node, target));
            }
        }
        module.observe(&mut sites);
        sites
    }

    fn new_node(&mut self) -> usize {
        self.functions.push(None);
        self.functions.len() - 1
    }

    /// Without a declaration in sight, a name may have one further down.
    fn function_named(&self, name: &str, scope: &Scope<'m, I>) -> Option<usize> {
        let node = *self.nodes.get(name)?;
        if matches!(scope.resolve(name), None | Some(Symbol::Function(_))) { Some(node) } else { None }
    }

    /// The address of a kernel serves only to launch it.
    fn take_address(&mut self, name: &str, scope: &Scope<'m, I>) {
        if let Some(node) = self.function_named(name, scope)
            && !self.functions[node].is_some_and(Function::is_kernel)
        {
            self.edges.push((ANY_POINTER, node));
        }
    }

    fn tables(&mut self, declaration: &'m Declaration, scope: &Scope<'m, I>) {
        for variable in &declaration.variables {
            let Some(initializer) = &variable.initializer else { continue };
            let table = self.new_node();
            self.lists.insert(&variable.name, table);
            let mut names = Names(|name: &'m Name| {
                self.take_address(name, scope);
                let function = self.function_named(name, scope);
                self.edges.extend(function.map(|function| (table, function)));
            });
            Visit::<I>::visit_initializer(&mut names, initializer);
        }
    }

    fn list(&mut self, list: &'m TargetList, scope: &Scope<'m, I>) {
        let node = self.new_node();
        self.lists.insert(&list.name, node);
        for target in &list.targets {
            let member = match target.count {
                Some(count) => self.range(&target.name, count),
                None => self.function_named(&target.name, scope),
            };
            self.edges.extend(member.map(|member| (node, member)));
        }
    }

    /// The node that leads to the functions `stem<count>`.
    fn range(&mut self, stem: &'m str, count: u32) -> Option<usize> {
        let members = self.numbered.get(stem)?;
        let first = *self.prefixes.entry(stem).or_insert_with(|| {
            let first = self.functions.len();
            for (node, (_, name)) in (first..).zip(members) {
                self.functions.push(None);
                self.edges.push((node, self.nodes[name]));
                if node > first {
                    self.edges.push((node, node - 1));
                }
            }
            first
        });
        Some(first + members.partition_point(|(index, _)| *index < count).checked_sub(1)?)
    }

    fn instruction(&mut self, instruction: &'m Instruction<I>, scope: &Scope<'m, I>) {
        let summary = self.summaries.of(instruction);
        let control = summary.effects(instruction).control;
        let mut callee = None;
        let mut signature = None;
        let mut others = Vec::new();
        for (summary, operand) in summary.operands_of(instruction) {
            match control {
                Control::Call if summary.is_callee => callee = operand.names().next(),
                Control::Call if summary.is_target => signature = operand.names().next(),
                _ => others.extend(operand.names().filter(|name| self.nodes.contains_key(name.as_str()))),
            }
        }
        match control {
            Control::Unknown => return self.unknown(others.into_iter().map(Name::as_str), scope),
            Control::Call => self.call(instruction, callee, signature, scope),
            _ => {}
        }
        others.into_iter().for_each(|name| self.take_address(name, scope));
    }

    fn call(&mut self, call: &'m Instruction<I>, callee: Option<&Name>, list: Option<&Name>, scope: &Scope<'m, I>) {
        let direct = callee.and_then(|name| self.function_named(name, scope));
        let is_indirect = direct.is_none() && (list.is_some() || callee.is_none_or(|it| scope.resolve(it).is_some()));
        let target = if is_indirect {
            let declared_name = list.and_then(|name| scope.resolve(name)?.name());
            declared_name.and_then(|name| self.lists.get(&ptr::from_ref(name)).copied()).unwrap_or(ANY_POINTER)
        } else {
            direct.unwrap_or(UNDECLARED)
        };
        if target == UNDECLARED {
            self.unknown_callers.push(self.caller);
        }
        self.edges.push((self.caller, target));
        self.calls.push((self.caller, Call { instruction: call, is_indirect, target }));
    }

    fn unknown(&mut self, names: impl Iterator<Item = &'m str>, scope: &Scope<'m, I>) {
        self.unknown_callers.push(self.caller);
        self.edges.push((self.caller, ANY_POINTER));
        names.for_each(|name| self.take_address(name, scope));
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for CallSites<'m, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        match item {
            Item::Function(function) => self.caller = self.nodes[function.name.as_str()],
            Item::Declaration(declaration) => self.tables(declaration, scope),
            Item::Invalid(invalid) => invalid.possible_names().for_each(|name| self.take_address(name, scope)),
            _ => {}
        }
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        match statement {
            Statement::Instruction(instruction) => self.instruction(instruction, scope),
            Statement::Declaration(declaration) => self.tables(declaration, scope),
            Statement::CallTargets(list) => self.list(list, scope),
            Statement::Invalid(invalid) => self.unknown(invalid.possible_names(), scope),
            _ => {}
        }
    }
}

/// The functions, prototypes and aliases, also those that stand in a body.
fn declared<I>(module: &Module<I>) -> (Vec<&Function<I>>, Vec<&Alias>) {
    let mut functions = Vec::new();
    let mut aliases = Vec::new();
    for item in &module.items {
        match item {
            Item::Alias(alias) => aliases.push(alias),
            Item::Function(function) => {
                functions.push(function);
                for statement in function.statements() {
                    match statement {
                        Statement::Prototype(prototype) => functions.push(prototype),
                        Statement::Alias(alias) => aliases.push(alias),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    (functions, aliases)
}
