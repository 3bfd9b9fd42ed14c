//! Checks an initialiser against its variable's shape and type.

use foldhash::HashSet;

use super::declarations::is_extern;
use super::feature::{Feature, Features};
use super::storage::is_opaque;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Declaration, Expr, Initializer, Literal, Name, NodeId, SpecialRegister, Storage, Value, Variable};
use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::table::InstructionSet;
use crate::text::{Span, Spanned};
use crate::vocabulary::{ScalarType, StateSpace, TypeClass};

pub(super) type Checked<T = ()> = Result<T, Box<Diagnostic>>;

/// Checks one initialiser, and stops at its first error.
pub(super) struct InitializerChecker<'c, 'm, I> {
    checker: &'c Checker<'m, I>,
    scope: &'c Scope<'m, I>,
    pub(super) storage: &'m Storage,
    variable: &'m Variable,
    /// The variables that follow `variable` in its declaration. The scope already has them, but ptxas does not yet.
    later_variables: &'c HashSet<NodeId>,
    pub(super) features: Features,
    /// The indices of the invalid element, innermost first. They are added as the recursion returns.
    path: Vec<usize>,
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_initializer(
        &mut self,
        declaration: &'m Declaration,
        variable: &'m Variable,
        initializer: &Initializer,
        later_variables: &HashSet<NodeId>,
        scope: &Scope<'m, I>,
    ) {
        let storage = &declaration.storage;
        let span = variable.span;
        if !matches!(storage.space, StateSpace::Global | StateSpace::Const) {
            let message = format!("a variable in `{}` cannot have an initialiser", storage.space);
            let error = Diagnostic::new(Code::Rule, span, message);
            return self
                .report(error.with_help("set it with an instruction; only `.global` and `.const` are initialised"));
        }
        if is_extern(declaration) {
            let message = format!("{} is `.extern`, so it cannot have an initialiser", quoted(&variable.name));
            let error = Diagnostic::new(Code::Rule, span, message);
            return self.report(error.with_help("remove the initialiser, or write `.visible` to define it here"));
        }
        let mut checker = InitializerChecker {
            checker: self,
            scope,
            storage,
            variable,
            later_variables,
            features: Features::default(),
            path: Vec::new(),
        };
        let outcome = checker.array(initializer, &variable.dimensions);
        let InitializerChecker { features, path, .. } = checker;
        self.require_features(span, features);
        self.check_single_literals_in(initializer, span);
        match outcome {
            Ok(()) => {}
            Err(error) if path.is_empty() => self.report(*error),
            Err(error) => {
                let indices: String = path.iter().rev().map(|index| format!("[{index}]")).collect();
                self.report(error.label(format!("in the element {}", quoted(&indices))));
            }
        }
    }
}

impl<'m, I: InstructionSet> InitializerChecker<'_, 'm, I> {
    pub(super) fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, self.variable.span, message)
    }

    /// The place of a name in the initialiser.
    pub(super) fn span_of(&self, name: &str) -> Span {
        self.checker.word_in(self.variable.span, name)
    }

    /// Checks the elements of a list. ptxas also takes named fields in the place of a list, and ignores their names and
    /// types.
    fn each(&mut self, list: &Initializer, check: impl Fn(&mut Self, &Initializer) -> Checked) -> Checked {
        let elements = match list {
            Initializer::List(elements) => elements,
            Initializer::Fields(fields) => return fields.iter().try_for_each(|(_, value)| self.field_value(value)),
            _ => return Ok(()),
        };
        for (index, element) in elements.iter().enumerate() {
            if let Err(error) = check(self, element) {
                self.path.push(index);
                return Err(error);
            }
        }
        Ok(())
    }

    fn array(&mut self, initializer: &Initializer, dimensions: &[Option<u64>]) -> Checked {
        let Some((length, inner)) = dimensions.split_first() else { return self.element(initializer) };
        let Some(count) = list_length(initializer) else {
            let error = self.error(Code::Type, "an array is initialised with a list, not with a single value");
            return Err(error.with_help("write one level of `{ }` for each dimension").into());
        };
        if let Some(length) = *length
            && length != 0
            && length < count as u64
        {
            let message = format!("the list has {count} elements, but the array has room for {length}");
            let help = if inner.is_empty() {
                "remove some, or make the array longer"
            } else {
                "write one level of `{ }` for each dimension, or make the array longer"
            };
            return Err(self.error(Code::Type, message).with_help(help).into());
        }
        self.each(initializer, |checker, element| checker.array(element, inner))
    }

    #[inline]
    fn element(&mut self, initializer: &Initializer) -> Checked {
        let Some(vector) = self.storage.vector else { return self.scalar(initializer) };
        if list_length(initializer) == Some(vector.lanes() as usize) {
            return self.each(initializer, Self::scalar);
        }
        let message = format!("a `{vector}` is initialised with a list of exactly {} values", vector.lanes());
        Err(self.error(Code::Type, message).with_help("write each vector in its own `{ }`, in full").into())
    }

    fn scalar(&mut self, initializer: &Initializer) -> Checked {
        let ty = self.storage.ty;
        if is_opaque(ty) {
            return self.fields(initializer);
        }
        if matches!(ty, ScalarType::F16 | ScalarType::F16x2) {
            let error = self.error(Code::Type, format!("a variable of type `{ty}` cannot have an initialiser"));
            return Err(error.with_help(format!("declare it as `.b{}`, and give its bits", ty.bits())).into());
        }
        match initializer {
            Initializer::Constant(expr) => self.number(self.evaluate(expr)?.as_f64().is_some()),
            Initializer::Address { symbol, generic, offset } => {
                self.address(symbol, *generic, offset.as_deref())?;
                self.holds_address(&[ScalarType::U32, ScalarType::U64], "an address", "`.u64`")
            }
            Initializer::Masked(mask, value) => self.masked(mask, value),
            Initializer::List(_) | Initializer::Fields(_) => {
                let error = self.error(Code::Type, format!("a `{ty}` is initialised with one value, not with a list"));
                Err(error.with_help("remove the `{ }`, or declare one more dimension").into())
            }
        }
    }

    #[inline]
    pub(super) fn evaluate(&self, expr: &Expr) -> Checked<Value> {
        expr.evaluate().map_err(|error| self.error(Code::Value, error.to_string()).into())
    }

    #[inline]
    fn number(&self, is_float: bool) -> Checked {
        let ty = self.storage.ty;
        if ty.class() == TypeClass::Bits || ty.is_float() == is_float {
            return Ok(());
        }
        let (found, example) = if is_float { ("a float", "`1`") } else { ("an integer", "`1.0`") };
        let error = self.error(Code::Type, format!("a `{ty}` cannot be initialised with {found}"));
        Err(error.with_help(format!("constants never convert: write it like {example}")).into())
    }

    fn integer(&self, expr: &Expr, role: &str) -> Checked {
        match self.evaluate(expr)?.as_u64() {
            Some(_) => Ok(()),
            None => Err(self.error(Code::Type, format!("{role} must be an integer")).into()),
        }
    }

    fn holds_address(&self, types: &[ScalarType], what: &str, usual: &str) -> Checked {
        let ty = self.storage.ty;
        if types.contains(&ty) {
            return Ok(());
        }
        let error = self.error(Code::Type, format!("a `{ty}` cannot be initialised with {what}"));
        Err(error.with_help(format!("declare the variable as {usual}")).into())
    }

    fn masked(&mut self, mask: &Literal, value: &Initializer) -> Checked {
        self.features.add(Feature::new("a mask in an initialiser", 7, 1));
        if !selects_one_byte(mask) {
            let message = format!("the mask {} does not select one whole byte", quoted(&mask.to_string()));
            return Err(self
                .error(Code::Value, message)
                .with_help("write `0xFF`, `0xFF00`, `0xFF0000` and so on")
                .into());
        }
        match value {
            Initializer::Address { symbol, generic, offset } => {
                self.address(symbol, *generic, offset.as_deref())?;
                self.holds_address(&[ScalarType::U8, ScalarType::U32, ScalarType::U64], "a byte of an address", "`.u8`")
            }
            Initializer::Constant(expr) => {
                self.features.add(Feature::new("a mask on a constant", 7, 2));
                self.integer(expr, "what a mask applies to")?;
                self.number(false)
            }
            _ => Err(self.error(Code::Type, "a mask applies to an integer or an address").into()),
        }
    }

    fn address(&mut self, name: &Name, is_generic: bool, offset: Option<&Expr>) -> Checked {
        if let Some(offset) = offset {
            self.integer(offset, "an offset")?;
        }
        if is_generic {
            self.features.add(Feature::new("generic()", 3, 1));
        }
        let Some(symbol) = self.resolve(name)? else { return Ok(()) };
        let (message, help) = match (symbol, symbol.storage().map(|storage| storage.space)) {
            (_, Some(StateSpace::Global | StateSpace::Const)) => {
                self.features.add(Feature::new("an address in an initialiser", 2, 1));
                return Ok(());
            }
            (Symbol::Function(_), _) if is_generic => {
                ("is a function, which has no generic address".into(), "remove `generic( )`")
            }
            (Symbol::Function(_), _) if offset.is_some() => {
                ("is a function, whose address takes no offset".into(), "remove the offset")
            }
            (Symbol::Function(function), _) => {
                self.features.add(if function.is_kernel() {
                    Feature::new("a kernel in an initialiser", 3, 1).on(35)
                } else {
                    Feature::new("a function in an initialiser", 2, 1).on(20)
                });
                return Ok(());
            }
            (_, Some(space)) => (
                format!("is in `{space}`, so its address is not a constant"),
                "an initialiser can name only functions, and variables in `.global` or `.const`",
            ),
            (_, None) => {
                ("is a label, which an initialiser cannot name".into(), "for a jump table, use `.branchtargets`")
            }
        };
        let error = Diagnostic::new(Code::Type, self.span_of(name), format!("{} {message}", quoted(name)));
        Err(error.related_to(symbol.span(), "declared here").with_help(help).into())
    }

    /// Resolves a name in the initialiser. `None` if its declaration may be in text that could not be parsed.
    fn resolve(&self, name: &Name) -> Checked<Option<Symbol<'m, I>>> {
        match self.scope.resolve(name) {
            Some(Symbol::Variable { variable, .. }) if self.later_variables.contains(&variable.id()) => {
                let message = format!("{} is used before its declaration", quoted(name));
                let error = Diagnostic::new(Code::Undeclared, self.span_of(name), message);
                Err(error.related_to(variable.span, "declared here").with_help("declare it first").into())
            }
            None if SpecialRegister::named(name).is_some() => {
                let message = format!("{} is a special register, not a constant", quoted(name));
                Err(Diagnostic::new(Code::Type, self.span_of(name), message).with_help("read it with `mov`").into())
            }
            None if !self.checker.has_unparsed_declarations => {
                Err(self.checker.undeclared(name, self.span_of(name), self.scope).into())
            }
            symbol => Ok(symbol),
        }
    }
}

/// The number of elements between the braces. `None` for a single value.
pub(super) fn list_length(initializer: &Initializer) -> Option<usize> {
    match initializer {
        Initializer::List(elements) => Some(elements.len()),
        Initializer::Fields(fields) => Some(fields.len()),
        _ => None,
    }
}

fn selects_one_byte(mask: &Literal) -> bool {
    let Some(bits) = mask.value().as_u64() else { return false };
    (0..8).any(|byte| bits == 0xFF << (8 * byte))
}
