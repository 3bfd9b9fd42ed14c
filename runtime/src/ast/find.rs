//! Look-ups and iterators on modules and functions: the header's values, functions, variables and instructions.

use std::slice;

use super::{
    Architecture, Block, Declaration, Function, Instruction, Item, Module, Statement, TargetSpecifier, Variable,
    Version,
};
use crate::text::is_in_range;

impl<I> Module<I> {
    /// The `.version`.
    pub fn version(&self) -> Option<Version> {
        for item in &self.items {
            if let Item::Version(directive) = item {
                return Some(directive.version);
            }
        }
        None
    }

    /// The target in `.target`. If there are several, the last counts. `None` without one, or if it has an unknown
    /// suffix.
    pub fn target(&self) -> Option<Architecture> {
        self.last_target()?.architecture()
    }

    /// The last target in `.target`, as opposed to an option such as `debug`.
    pub(crate) fn last_target(&self) -> Option<TargetSpecifier> {
        self.target_specifiers().filter(|specifier| specifier.number().is_some()).last()
    }

    /// The `.address_size`, which is 32 unless the module says otherwise.
    pub fn address_size(&self) -> u32 {
        for item in &self.items {
            if let Item::AddressSize(size) = item {
                return size.bits;
            }
        }
        32
    }

    pub(crate) fn has_target_option(&self, option: TargetSpecifier) -> bool {
        self.target_specifiers().any(|specifier| specifier == option)
    }

    fn target_specifiers(&self) -> impl Iterator<Item = TargetSpecifier> {
        self.items
            .iter()
            .flat_map(|item| if let Item::Target(target) = item { &target.specifiers[..] } else { &[] })
            .copied()
    }

    /// The kernels and functions, with their prototypes.
    pub fn functions(&self) -> impl Iterator<Item = &Function<I>> {
        self.items.iter().filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None })
    }

    /// The kernels and functions that have a body.
    pub fn definitions(&self) -> impl Iterator<Item = &Function<I>> {
        self.functions().filter(|function| function.body.is_some())
    }

    /// The kernels and functions, to change them.
    pub fn functions_mut(&mut self) -> impl Iterator<Item = &mut Function<I>> {
        self.items.iter_mut().filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None })
    }

    /// The kernels that have a body.
    pub fn kernels(&self) -> impl Iterator<Item = &Function<I>> {
        self.functions().filter(|function| function.is_kernel() && function.body.is_some())
    }

    /// The kernel or function of this name: its definition, or else its prototype.
    pub fn function(&self, name: &str) -> Option<&Function<I>> {
        self.functions().filter(|function| function.name == name).max_by_key(|function| function.body.is_some())
    }

    /// The kernel or function of this name, to change it.
    pub fn function_mut(&mut self, name: &str) -> Option<&mut Function<I>> {
        self.functions_mut().filter(|function| function.name == name).max_by_key(|function| function.body.is_some())
    }

    /// The variables at module scope, each with its declaration.
    pub fn variables(&self) -> impl Iterator<Item = (&Declaration, &Variable)> {
        let declarations =
            self.items.iter().filter_map(|item| if let Item::Declaration(it) = item { Some(it) } else { None });
        declarations.flat_map(|declaration| declaration.variables.iter().map(move |variable| (declaration, variable)))
    }

    /// The variable of this name at module scope, with its declaration.
    pub fn variable(&self, name: &str) -> Option<(&Declaration, &Variable)> {
        self.variables().filter(|(_, variable)| variable.declares(name)).last()
    }

    /// The instructions of all functions.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<I>> {
        self.functions().flat_map(Function::instructions)
    }

    /// The instructions of all functions, to change them.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction<I>> {
        self.functions_mut().flat_map(Function::instructions_mut)
    }
}

impl<I> Function<I> {
    /// All statements in the order of the text. A block comes before its own statements.
    pub fn statements(&self) -> impl Iterator<Item = &Statement<I>> {
        let mut open: Vec<slice::Iter<'_, _>> = self.body.iter().map(|body| body.statements.iter()).collect();
        std::iter::from_fn(move || {
            loop {
                let Some(statement) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                if let Statement::Block(Block { statements, .. }) = statement {
                    open.push(statements.iter());
                }
                return Some(statement);
            }
        })
    }

    /// All instructions, also those in nested blocks.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<I>> {
        self.statements()
            .filter_map(|statement| if let Statement::Instruction(it) = statement { Some(it) } else { None })
    }

    /// All instructions, to change them.
    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction<I>> {
        let mut open: Vec<slice::IterMut<'_, _>> =
            self.body.iter_mut().map(|body| body.statements.iter_mut()).collect();
        std::iter::from_fn(move || {
            loop {
                match open.last_mut()?.next() {
                    Some(Statement::Instruction(instruction)) => return Some(instruction),
                    Some(Statement::Block(block)) => open.push(block.statements.iter_mut()),
                    Some(_) => {}
                    None => {
                        open.pop();
                    }
                }
            }
        })
    }
}

impl Variable {
    /// Whether `name` is this variable, or a member of this range.
    pub fn declares(&self, name: &str) -> bool {
        is_in_range(name, &self.name, self.count)
    }
}
