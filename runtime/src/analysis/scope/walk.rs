//! Walks a module in the order of the text, keeps the scope up to date, and reports each node to an [`Observer`].

use std::ptr;

use super::{Entry, Scope, Symbol, initials};
use crate::ast::{Block, Declaration, Function, Item, Label, Module, Statement};

/// Receives the nodes of a walk. An item or statement is reported after its own names are declared.
pub(crate) trait Observer<'m, I> {
    fn item(&mut self, _item: &'m Item<I>, _scope: &Scope<'m, I>) {}
    /// Called before the function's parameters and body are walked.
    fn function(&mut self, _function: &'m Function<I>) {}
    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>);
    /// Called when `symbol` has the same name as an `earlier` symbol in its block. That may be valid, as for a
    /// prototype.
    fn redeclared(&mut self, _symbol: Symbol<'m, I>, _earlier: Symbol<'m, I>) {}
}

impl<'m, I: 'm, F: FnMut(&'m Statement<I>, &Scope<'m, I>)> Observer<'m, I> for F {
    fn statement(&mut self, statement: &'m Statement<I>, scope: &Scope<'m, I>) {
        self(statement, scope);
    }
}

impl<I> Module<I> {
    /// Calls `visit` with every statement of every function, nested ones too, and with the names that it can see.
    ///
    /// ```
    /// use ptx_instr::ast::Statement;
    ///
    /// let module = ptx_instr::parse(".entry k() { .reg .b32 x; { .reg .f64 x; ret; } ret; }")?;
    /// let mut types_of_x = Vec::new();
    /// module.walk(|statement, scope| {
    ///     if let Statement::Instruction(_) = statement {
    ///         types_of_x.push(scope.resolve("x").unwrap().storage().unwrap().ty.to_string());
    ///     }
    /// });
    /// assert_eq!(types_of_x, [".f64", ".b32"]);
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    pub fn walk<'m>(&'m self, mut visit: impl FnMut(&'m Statement<I>, &Scope<'m, I>)) {
        self.observe(&mut visit);
    }

    pub(crate) fn observe<'m>(&'m self, observer: &mut impl Observer<'m, I>) {
        let mut scope = Scope::new();
        for item in &self.items {
            scope.declare_item(item, observer);
            observer.item(item, &scope);
            scope.enter_item(item, observer);
        }
    }
}

impl<I> Function<I> {
    /// Like [`Module::walk`], for this function alone. The scope lacks the names of the module.
    pub fn walk<'m>(&'m self, mut visit: impl FnMut(&'m Statement<I>, &Scope<'m, I>)) {
        Scope::new().function_in_this_block(self, &mut visit);
    }
}

impl<'m, I> Scope<'m, I> {
    /// Adds the names that `item` has at module scope.
    pub(crate) fn declare_item(&mut self, item: &'m Item<I>, observer: &mut impl Observer<'m, I>) {
        match item {
            Item::Declaration(declaration) => self.add_variables(declaration, observer),
            Item::Function(function) => self.add(Symbol::Function(function), observer),
            _ => {}
        }
    }

    /// Walks the parameters and body of an item that [`declare_item`](Self::declare_item) has declared.
    pub(crate) fn enter_item(&mut self, item: &'m Item<I>, observer: &mut impl Observer<'m, I>) {
        if let Item::Function(function) = item {
            self.enter_function(function, observer);
        }
    }

    /// Like [`enter_item`](Self::enter_item), but in a new scope, so that the item need not live as long as the
    /// module's names.
    pub(crate) fn enter_separately(&'m self, item: &'m Item<I>, observer: &mut impl Observer<'m, I>) {
        if let Item::Function(function) = item {
            Scope { outer: Some(self), ..Scope::new() }.function_in_this_block(function, observer);
        }
    }

    fn add(&mut self, symbol: Symbol<'m, I>, observer: &mut impl Observer<'m, I>) {
        if let Some(earlier) = self.declare(symbol) {
            observer.redeclared(symbol, earlier);
        }
    }

    fn add_variables(&mut self, declaration: &'m Declaration, observer: &mut impl Observer<'m, I>) {
        for variable in &declaration.variables {
            self.add(Symbol::Variable { declaration, variable, index: None }, observer);
        }
    }

    fn enter_function(&mut self, function: &'m Function<I>, observer: &mut impl Observer<'m, I>) {
        self.nested(|scope| scope.function_in_this_block(function, observer));
        self.function = None;
        let mut prototypes: Vec<_> = std::mem::take(&mut self.body_prototypes).into_values().collect();
        prototypes.sort_by_key(|prototype| (prototype.span, &prototype.name));
        for prototype in prototypes {
            self.add(Symbol::Function(prototype), observer);
        }
    }

    fn function_in_this_block(&mut self, function: &'m Function<I>, observer: &mut impl Observer<'m, I>) {
        observer.function(function);
        self.function = Some((function, self.entries.len()));
        for result in &function.results {
            self.add(Symbol::Result(result), observer);
        }
        for parameter in &function.parameters {
            self.add(Symbol::Parameter(parameter), observer);
        }
        if let Some(body) = &function.body {
            // A guess at the number of labels, which spares the table most of its growing.
            self.plain.reserve(body.statements.len() / 12);
            self.statements(body, observer);
        }
    }

    /// Declares a prototype in a body. Its name belongs to module scope, but clashes with an earlier name of its block.
    fn add_body_prototype(&mut self, prototype: &'m Function<I>, observer: &mut impl Observer<'m, I>) {
        if let Some((entry, earlier)) = self.find(&prototype.name)
            && entry >= self.block_start
        {
            observer.redeclared(Symbol::Function(prototype), earlier);
        }
        self.non_label_initials |= initials(&prototype.name);
        self.body_prototypes.insert(&prototype.name, prototype);
    }

    /// Records that the walk has reached the label's definition. A block's labels nearly always have consecutive
    /// entries, so the `expected` entry is tried before a look-up, and then advanced.
    fn reach_label(&mut self, label: &Label, expected: &mut usize) {
        if let Some(Entry { symbol: Symbol::Label(declared), is_ahead, .. }) = self.entries.get_mut(*expected)
            && ptr::eq(*declared, label)
        {
            *is_ahead = false;
            *expected += 1;
        } else if let Some(&entry) = self.plain.get(label.name.as_str()) {
            self.entries[entry].is_ahead = false;
        }
    }

    fn statements(&mut self, block: &'m Block<I>, observer: &mut impl Observer<'m, I>) {
        // Labels are declared up front, but a label with the name of a variable or function only at its definition.
        let (mut deferred, mut next_label) = (Vec::new(), self.entries.len());
        for statement in &block.statements {
            let Statement::Label(label) = statement else { continue };
            if self.is_non_label(&label.name) { deferred.push(label) } else { self.add(Symbol::Label(label), observer) }
        }
        let mut deferred = deferred.into_iter().peekable();
        for statement in &block.statements {
            // This common case is tested first, since the `match` below compiles to a slower jump through a table.
            if let Statement::Instruction(_) = statement {
                observer.statement(statement, self);
                continue;
            }
            match statement {
                Statement::Label(label) => {
                    if deferred.next_if(|next| next.id() == label.id()).is_some() {
                        self.add(Symbol::Label(label), observer);
                    }
                    self.reach_label(label, &mut next_label);
                }
                Statement::Declaration(declaration) => self.add_variables(declaration, observer),
                Statement::Prototype(function) => self.add_body_prototype(function, observer),
                Statement::CallPrototype(prototype) => self.add(Symbol::CallPrototype(prototype), observer),
                Statement::CallTargets(list) => self.add(Symbol::CallTargets(list), observer),
                Statement::BranchTargets(list) => self.add(Symbol::BranchTargets(list), observer),
                _ => {}
            }
            observer.statement(statement, self);
            if let Statement::Block(inner) = statement {
                self.nested(|scope| scope.statements(inner, observer));
            }
        }
    }
}
