//! Makes a [`ResolvedModule`]: lists the functions and the variables of module scope, and then walks the bodies.

use std::mem;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::{Binding, ResolvedFunction, ResolvedInstruction, ResolvedModule, ResolvedRegister, ResolvedVariable, data};
use crate::analysis::layout::{Layout, is_unsized, place_parameters};
use crate::analysis::scope::{Observer, Scope, Symbol};
use crate::ast::{
    Declaration, Function, Instruction, Invalid, Item, Linkage, Module, Name, NodeId, SpecialRegister, Statement,
    Storage, TargetList, TargetSpecifier,
};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};
use crate::vocabulary::{StateSpace, TypeClass};

pub(super) type Outcome<T = ()> = Result<T, Box<Diagnostic>>;

pub(super) fn resolve<I: InstructionSet>(module: &Module<I>) -> Outcome<ResolvedModule<'_, I>> {
    let mut resolver = Resolver {
        out: ResolvedModule {
            functions: Vec::new(),
            variables: Vec::new(),
            function_indices: HashMap::default(),
            segments: HashMap::default(),
        },
        architecture: module.last_target().and_then(TargetSpecifier::number).unwrap_or(0),
        variables: HashMap::default(),
        current: None,
        locals: HashMap::default(),
        labels: HashMap::default(),
        mentioned_names: Vec::new(),
        outcome: Ok(()),
    };
    resolver.list_functions(module);
    resolver.outcome = resolver.place_module_variables(module);
    module.observe(&mut resolver);
    resolver.place_dynamic_shared();
    match resolver.outcome {
        Ok(()) => Ok(resolver.out),
        Err(error) => Err(Diagnostics::from(*error).located(module.source())[0].clone().into()),
    }
}

struct Resolver<'m, I> {
    out: ResolvedModule<'m, I>,
    architecture: u16,
    /// The index of each variable. All declarations of one name at module scope have the same.
    variables: HashMap<Symbol<'m, I>, usize>,
    /// The index of the function that is being walked. `None` in a prototype that is not its function's entry.
    current: Option<usize>,
    /// The registers and target lists of that function.
    locals: HashMap<Symbol<'m, I>, Binding>,
    /// For each of its labels, the index of the instruction that follows.
    labels: HashMap<NodeId, usize>,
    /// A reused buffer for the names of one instruction.
    mentioned_names: Vec<&'m Name>,
    /// The first error. The rest of the walk does nothing.
    outcome: Outcome,
}

impl<'m, I: InstructionSet> Resolver<'m, I> {
    fn list_functions(&mut self, module: &'m Module<I>) {
        let mut aliases = HashMap::default();
        for item in &module.items {
            if let Item::Alias(alias) = item {
                aliases.insert(&alias.name, &alias.target);
            }
        }
        for statement in module.functions().flat_map(Function::statements) {
            if let Statement::Alias(alias) = statement {
                aliases.insert(&alias.name, &alias.target);
            }
        }
        let ResolvedModule { functions, function_indices, .. } = &mut self.out;
        for function in module.function_declarations().filter(|function| !aliases.contains_key(&function.name)) {
            let index = *function_indices.entry(&function.name).or_insert(functions.len());
            if index == functions.len() {
                functions.push(ResolvedFunction::empty(function));
            } else if function.body.is_some() {
                functions[index].function = function;
            }
        }
        let targets =
            aliases.into_iter().filter_map(|(name, it)| Some((name.as_str(), *function_indices.get(it.as_str())?)));
        function_indices.extend(targets.collect::<Vec<_>>());
    }

    /// Places the variables of module scope. Of several declarations with one name, the definition counts.
    fn place_module_variables(&mut self, module: &'m Module<I>) -> Outcome {
        let declarations =
            module.items.iter().filter_map(|it| if let Item::Declaration(it) = it { Some(it) } else { None });
        let (external, defined): (Vec<_>, Vec<_>) = declarations.partition(|it| it.linkage == Some(Linkage::Extern));
        let mut by_name = HashMap::default();
        for (name, symbol) in defined.into_iter().chain(external).flat_map(single_variables) {
            if let Some(&index) = by_name.get(name) {
                self.variables.insert(symbol, index);
            } else {
                by_name.insert(name, self.variable(name, symbol, None)?);
            }
        }
        Ok(())
    }

    /// The index of a variable or parameter. It is placed when it is first asked for.
    fn variable(&mut self, name: &'m str, symbol: Symbol<'m, I>, function: Option<usize>) -> Outcome<usize> {
        if let Some(&index) = self.variables.get(&symbol) {
            return Ok(index);
        }
        let storage = *symbol.storage().expect("the symbol is a variable or parameter");
        let (layout, dimensions, is_external) = match symbol {
            Symbol::Variable { declaration, variable, .. } => {
                (declaration.layout(variable), &variable.dimensions, declaration.linkage == Some(Linkage::Extern))
            }
            Symbol::Parameter(parameter) | Symbol::Result(parameter) => {
                (parameter.layout(), &parameter.dimensions, false)
            }
            _ => unreachable!("no other symbol has a storage"),
        };
        let too_large = || error(Code::Value, symbol.span(), format!("{} does not fit in 64-bit memory", quoted(name)));
        if layout.is_none() && !is_unsized(dimensions) {
            return Err(too_large());
        }
        let (size, align) = (layout.map(|layout| layout.size), storage.alignment());
        let mut offset = None;
        if !is_external && storage.ty.class() != TypeClass::Opaque {
            let space = storage.space.unqualified();
            let segments = match function {
                Some(index) if matches!(space, StateSpace::Param | StateSpace::Local) => {
                    &mut self.out.functions[index].frame
                }
                _ => &mut self.out.segments,
            };
            let (end, size) = (segments.entry(space).or_default(), size.unwrap_or(0));
            *end = Layout { size, align }.end_after(*end).ok_or_else(too_large)?;
            offset = Some(*end - size);
        }
        let (bytes, relocations) = (Vec::new(), Vec::new());
        self.out.variables.push(ResolvedVariable {
            name,
            storage,
            symbol,
            function,
            offset,
            size,
            align,
            bytes,
            relocations,
        });
        self.variables.insert(symbol, self.out.variables.len() - 1);
        Ok(self.out.variables.len() - 1)
    }

    /// Puts every `.extern .shared` array without a length at the end of the static shared memory.
    fn place_dynamic_shared(&mut self) {
        let is_dynamic =
            |it: &&mut ResolvedVariable<'m, I>| it.storage.space == StateSpace::Shared && it.size.is_none();
        let dynamic: Vec<_> = self.out.variables.iter_mut().filter(is_dynamic).collect();
        let Some(align) = dynamic.iter().map(|variable| variable.align).max() else { return };
        let end = self.out.segments.entry(StateSpace::Shared).or_default();
        let start = end.checked_next_multiple_of(align);
        *end = start.unwrap_or(*end);
        dynamic.into_iter().for_each(|variable| variable.offset = start);
    }

    /// What `name` stands for in `scope`, with its declaration. An error points at `span`.
    fn look_up(
        &mut self,
        name: &'m str,
        scope: &Scope<'m, I>,
        span: Span,
    ) -> Outcome<(Binding, Option<Symbol<'m, I>>)> {
        match scope.resolve(name) {
            Some(symbol) => Ok((self.bind(name, symbol, &|| scope.is_global(name), span)?, Some(symbol))),
            None => Ok((Binding::Special(SpecialRegister::named(name).ok_or_else(|| undeclared(name, span))?), None)),
        }
    }

    fn bind(
        &mut self,
        name: &'m str,
        symbol: Symbol<'m, I>,
        is_global: &dyn Fn() -> bool,
        span: Span,
    ) -> Outcome<Binding> {
        if let Some(&binding) = self.locals.get(&symbol) {
            return Ok(binding);
        }
        Ok(match (symbol, symbol.storage()) {
            (_, Some(&storage @ Storage { space: StateSpace::Reg, .. })) => {
                let Some(current) = self.current else { return Err(not_a_constant(name, span)) };
                let registers = &mut self.out.functions[current].registers;
                let binding = Binding::Register(registers.len());
                registers.push(ResolvedRegister { name, storage, symbol, is_global: is_global() });
                self.locals.insert(symbol, binding);
                binding
            }
            (_, Some(_)) => Binding::Variable(self.variable(name, symbol, self.current.filter(|_| !is_global()))?),
            (Symbol::Label(label), _) => Binding::Label(self.labels[&label.id()]),
            (Symbol::CallPrototype(_), _) => Binding::CallPrototype,
            _ => self.function_named(name, span).map(Binding::Function)?,
        })
    }

    fn function_named(&self, name: &str, span: Span) -> Outcome<usize> {
        self.out.function_indices.get(name).copied().ok_or_else(|| undeclared(name, span))
    }

    fn enter(&mut self, function: &'m Function<I>) -> Outcome {
        let index = self.out.function_indices.get(function.name.as_str()).copied();
        self.current = index.filter(|&index| self.out.functions[index].function.id() == function.id());
        // The tables are replaced, since clearing them would take as long as the largest function for each small one.
        (self.locals, self.labels) = Default::default();
        let Some(index) = self.current else { return Ok(()) };
        let mut length = 0;
        for statement in function.statements() {
            match statement {
                Statement::Instruction(_) => length += 1,
                Statement::Label(label) => drop(self.labels.insert(label.id(), length)),
                _ => {}
            }
        }
        self.out.functions[index].code.reserve_exact(length);
        // Compilers give nearly every result a register of its own.
        self.locals.reserve(length);
        let mut bind_all = |list: &'m [_], symbol_of: fn(_) -> Symbol<'m, I>| -> Outcome<Vec<_>> {
            let symbols = list.iter().map(symbol_of);
            symbols.map(|it| self.bind(it.name().map_or("_", |name| name), it, &|| false, it.span())).collect()
        };
        let parameters = bind_all(&function.parameters, Symbol::Parameter)?;
        let results = bind_all(&function.results, Symbol::Result)?;
        let resolved = &mut self.out.functions[index];
        if function.is_kernel() {
            // A kernel's parameters are where the host puts them.
            for (binding, layout) in parameters.iter().zip(place_parameters(&function.parameters, self.architecture)) {
                if let Binding::Variable(variable) = *binding
                    && let Some(offset) = &mut self.out.variables[variable].offset
                {
                    *offset = layout.offset;
                    resolved.frame.insert(StateSpace::Param, layout.offset + layout.size);
                }
            }
        }
        (resolved.parameters, resolved.results) = (parameters, results);
        Ok(())
    }

    fn declaration(&mut self, declaration: &'m Declaration, scope: &Scope<'m, I>) -> Outcome {
        for (name, symbol) in single_variables(declaration) {
            let index = self.variable(name, symbol, self.current)?;
            let Symbol::Variable { variable, .. } = symbol else { continue };
            let Some(initializer) = &variable.initializer else { continue };
            let mut address_of = |name: &'m str| match self.look_up(name, scope, variable.span)? {
                (target @ (Binding::Variable(_) | Binding::Function(_)), _) => Ok(target),
                _ => Err(not_a_constant(name, variable.span)),
            };
            let data = data::evaluate(initializer, declaration.storage.ty, variable.span, &mut address_of)?;
            let resolved = &mut self.out.variables[index];
            if resolved.size.is_some_and(|size| size < data.bytes.len() as u64) {
                let message = format!("the initialiser of {} is larger than the variable", quoted(name));
                return Err(error(Code::Type, variable.span, message));
            }
            (resolved.bytes, resolved.relocations) = (data.bytes, data.relocations);
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: &'m Instruction<I>, function: usize, scope: &Scope<'m, I>) -> Outcome {
        let mut mentioned = mem::take(&mut self.mentioned_names);
        instruction.for_each_name(|_| true, |name| mentioned.push(name));
        let mut names = Vec::with_capacity(mentioned.len());
        for name in mentioned.drain(..) {
            let (binding, symbol) = self.look_up(name, scope, instruction.span)?;
            names.push((name, binding, symbol));
        }
        self.mentioned_names = mentioned;
        self.out.functions[function].code.push(ResolvedInstruction { instruction, names: names.into() });
        Ok(())
    }

    fn target_list(
        &mut self,
        symbol: Symbol<'m, I>,
        list: &TargetList,
        function: usize,
        scope: &Scope<'m, I>,
    ) -> Outcome {
        let mut targets = Vec::new();
        for target in &list.targets {
            for member in 0..target.count.unwrap_or(1) {
                let name = target.count.map_or(target.name.to_string(), |_| format!("{}{member}", target.name));
                targets.push(match (symbol, scope.resolve(&name)) {
                    (Symbol::BranchTargets(_), Some(Symbol::Label(label))) => self.labels[&label.id()],
                    (Symbol::BranchTargets(_), _) => return Err(undeclared(&name, list.span)),
                    _ => self.function_named(&name, list.span)?,
                });
            }
        }
        let lists = &mut self.out.functions[function].target_lists;
        self.locals.insert(symbol, Binding::TargetList(lists.len()));
        lists.push(targets);
        Ok(())
    }

    fn unless_failed(&mut self, step: impl FnOnce(&mut Self) -> Outcome) {
        if self.outcome.is_ok() {
            self.outcome = step(self);
        }
    }
}

impl<'m, I: InstructionSet> Observer<'m, I> for Resolver<'m, I> {
    fn item(&mut self, item: &'m Item<I>, scope: &Scope<'m, I>) {
        self.current = None;
        self.unless_failed(|this| match item {
            Item::Declaration(declaration) => this.declaration(declaration, scope),
            Item::Invalid(invalid) => Err(unparsed(invalid)),
            _ => Ok(()),
        });
    }

    fn function(&mut self, function: &'m Function<I>) {
        self.unless_failed(|this| this.enter(function));
    }

    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        let Some(function) = self.current else {
            let name = scope.function().map_or("", |function| &function.name);
            let twice = || error(Code::Redeclared, statement.span(), format!("{} is defined twice", quoted(name)));
            return self.unless_failed(|_| Err(twice()));
        };
        self.unless_failed(|this| match statement {
            Statement::Instruction(instruction) => this.instruction(instruction, function, scope),
            Statement::Declaration(declaration) => this.declaration(declaration, scope),
            Statement::BranchTargets(list) => this.target_list(Symbol::BranchTargets(list), list, function, scope),
            Statement::CallTargets(list) => this.target_list(Symbol::CallTargets(list), list, function, scope),
            Statement::Invalid(invalid) => Err(unparsed(invalid)),
            _ => Ok(()),
        });
    }
}

impl<'m, I> ResolvedFunction<'m, I> {
    fn empty(function: &'m Function<I>) -> Self {
        Self {
            function,
            parameters: Vec::new(),
            results: Vec::new(),
            registers: Vec::new(),
            code: Vec::new(),
            target_lists: Vec::new(),
            code_indices: OnceLock::new(),
            frame: HashMap::default(),
        }
    }
}

/// The variables of a declaration that are in memory. The members of a range are left to be placed when they are used.
fn single_variables<'m, I: 'm>(declaration: &'m Declaration) -> impl Iterator<Item = (&'m str, Symbol<'m, I>)> {
    let in_memory =
        declaration.variables.iter().filter(|it| it.count.is_none() && declaration.storage.space != StateSpace::Reg);
    in_memory.map(move |variable| (variable.name.as_str(), Symbol::Variable { declaration, variable, index: None }))
}

pub(super) fn error(code: Code, span: Span, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(code, span, message))
}

fn undeclared(name: &str, span: Span) -> Box<Diagnostic> {
    error(Code::Undeclared, span, format!("{} is not declared", quoted(name)))
}

fn not_a_constant(name: &str, span: Span) -> Box<Diagnostic> {
    error(Code::Type, span, format!("{} has no address that an initialiser could hold", quoted(name)))
}

fn unparsed(invalid: &Invalid) -> Box<Diagnostic> {
    error(Code::Syntax, invalid.span, format!("{} could not be parsed", quoted(invalid.text())))
}
