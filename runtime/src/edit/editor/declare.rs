//! New registers, variables, parameters and labels, under names that nothing else has.

use foldhash::HashMap;

use super::{Editor, Node, Tree};
use crate::ast::{Declaration, Function, Item, Name, Parameter, Storage, Variable};
use crate::diagnostic::quoted;
use crate::edit::fresh::register_type;
use crate::edit::taken::TakenNames;
use crate::edit::{EditError, EditErrorKind};
use crate::parse::from_str_with_spec;
use crate::table::InstructionSet;
use crate::text::Span;
use crate::visit::Visit;
use crate::vocabulary::{ScalarType, StateSpace};

/// Each set is collected when it is first needed.
#[derive(Default)]
pub(super) struct Names {
    /// At module scope. A function's new name must not hide one, since new code may use it.
    global: Option<TakenNames>,
    /// By the key of the function.
    local: HashMap<usize, TakenNames>,
    /// All of the module. A new variable there must not be hidden in any function.
    all: Option<TakenNames>,
    /// What functions have been given.
    given: TakenNames,
    /// The registers, variables and parameters that this edit declares, and that the tree does not have yet.
    pub(super) declared: TakenNames,
}

impl Names {
    pub(super) fn of_function<I: InstructionSet>(&mut self, function: &Function<I>) -> &mut TakenNames {
        self.local.entry(function.key()).or_insert_with(|| {
            let mut names = TakenNames::default();
            names.visit_function(function);
            names
        })
    }

    fn of_module<I: InstructionSet>(&mut self, tree: &Tree<'_, I>) -> &mut TakenNames {
        self.global.get_or_insert_with(|| {
            let mut names = TakenNames::default();
            let Tree::Module(module) = tree else { return names };
            for item in &module.items {
                match item {
                    Item::Function(function) => names.add(&function.name, false),
                    _ => names.visit_item(item),
                }
            }
            names
        })
    }
}

impl<I: InstructionSet> Editor<'_, I> {
    /// Declares a new register at the top of `function`, and returns its name.
    pub fn declare_register(&mut self, function: &Function<I>, ty: ScalarType) -> Name {
        let storage = Storage::new(StateSpace::Reg, register_type(ty));
        let name = self.local_name(function, &Name::trusted("%edit"), false);
        self.names.declared.add(&name, false);
        self.function(function).declarations.push(Declaration::new(storage, Variable::new(name.clone())).into());
        name
    }

    /// Declares one variable or range at the top of `function`: a [`Declaration`], or `".shared .b32 counts[32];"`.
    ///
    /// Returns its name, which has a number added if the wished one is taken.
    pub fn declare(&mut self, function: &Function<I>, declaration: impl ToString) -> Name {
        let Some(mut declaration) = self.single_variable(&declaration.to_string()) else { return placeholder() };
        if let Some(linkage) = declaration.linkage {
            let message = format!("a variable in a body cannot be `{linkage}`; use `declare_in_module`");
            self.fail(EditError::new(EditErrorKind::Unsupported, message));
        }
        let variable = &mut declaration.variables[0];
        let name = self.local_name(function, &variable.name, variable.count.is_some());
        self.names.declared.add(&name, variable.count.is_some());
        variable.name = name.clone();
        self.function(function).declarations.push(declaration.into());
        name
    }

    /// As [`declare`](Self::declare), at module scope: before the first function, and after what it is initialised with.
    pub fn declare_in_module(&mut self, declaration: impl ToString) -> Name {
        let Some(mut declaration) = self.single_variable(&declaration.to_string()) else { return placeholder() };
        let Tree::Module(module) = self.tree else {
            let message = "the editor of one function cannot declare at module scope; use `Module::edit`";
            self.fail(EditError::new(EditErrorKind::Unsupported, message));
            return placeholder();
        };
        let all = self.names.all.get_or_insert_with(|| {
            let mut names = TakenNames::default();
            names.visit_module(module);
            names
        });
        let variable = &mut declaration.variables[0];
        let is_range = variable.count.is_some();
        let name = all.take(&variable.name, is_range, &[&self.names.given]);
        self.names.of_module(&self.tree).add(&name, is_range);
        self.names.declared.add(&name, is_range);
        variable.name = name.clone();
        self.queue.globals.push(declaration);
        name
    }

    /// Adds a last parameter to `function` and its prototypes: a [`Parameter`], or `".param .u64 log"`.
    ///
    /// Returns its name, which has a number added if the wished one is taken. Whoever launches a kernel must pass the new
    /// argument. For a `.func`, [`replace`](Self::replace) or remove each call in the same edit: it is an error if one is
    /// left, or if the function has an alias or its address is taken.
    pub fn add_parameter(&mut self, function: &Function<I>, parameter: impl ToString) -> Name {
        let mut parameter: Parameter = match from_str_with_spec(&parameter.to_string(), self.spec) {
            Ok(parameter) => parameter,
            Err(error) => {
                self.fail(error.into());
                return placeholder();
            }
        };
        let definition = match self.tree {
            Tree::Module(module) if function.body.is_none() => module.function(&function.name).unwrap_or(function),
            _ => function,
        };
        if definition.parameters.last().is_some_and(|last| last.dimensions.contains(&None)) {
            let reason = "ends with a parameter of open length, which must stay the last";
            self.fail(EditError::about(EditErrorKind::Unsupported, &function.name, reason).at(function));
        }
        let wish = parameter.name.take().unwrap_or_else(|| Name::trusted("param"));
        let name = self.local_name(definition, &wish, false);
        self.names.declared.add(&name, false);
        parameter.name = Some(name.clone());
        parameter.span = Span::default();
        self.function(function);
        self.queue.parameters.entry(function.name.clone()).or_default().push(parameter);
        name
    }

    /// A name for a new label in `function`. No other call gives it again.
    pub fn fresh_label(&mut self, function: &Function<I>) -> Name {
        self.local_name(function, &Name::trusted("$L__edit"), false)
    }

    pub(super) fn local_name(&mut self, function: &Function<I>, wish: &Name, is_range: bool) -> Name {
        self.names.of_module(&self.tree);
        self.names.of_function(function);
        let Names { global, local, given, .. } = &mut self.names;
        let name = local.entry(function.key()).or_default().take(wish, is_range, global.as_ref().as_slice());
        given.add(&name, is_range);
        name
    }

    fn single_variable(&mut self, text: &str) -> Option<Declaration> {
        // As an item, it can have the types that the instruction set declares.
        match from_str_with_spec::<Item<I>>(text, self.spec) {
            Ok(Item::Declaration(mut declaration)) if declaration.variables.len() == 1 => {
                declaration.span = Span::default();
                declaration.variables[0].span = Span::default();
                return Some(declaration);
            }
            Ok(_) => {
                let message = format!("expected the declaration of one variable, found {}", quoted(text));
                self.fail(EditError::new(EditErrorKind::Unsupported, message));
            }
            Err(error) => self.fail(error.into()),
        }
        None
    }
}

/// Stands for a name once the edit has failed.
fn placeholder() -> Name {
    Name::trusted("%undeclared")
}
