//! A call's operands against its callee's signature.

use std::ptr;

use super::Checker;
use super::operand::{Checked, Found, Site};
use super::place::Fault;
use super::plan::Want;
use crate::ast::{Initializer, Name, Operand, Parameter, Storage, TargetList, Value, VectorSize};
use crate::diagnostic::{Code, quoted};
use crate::scope::{Scope, Symbol};
use crate::syntax::Kind;
use crate::view::OperandRef;
use crate::{InstructionSet, ScalarType, StateSpace};

/// What a function or a prototype takes and returns.
#[derive(Clone)]
pub(super) struct Signature<'m, I> {
    owner: Symbol<'m, I>,
    results: &'m [Parameter],
    parameters: &'m [Parameter],
}

impl<'m, I> Signature<'m, I> {
    fn of(owner: Symbol<'m, I>) -> Option<Self> {
        let (results, parameters) = match owner {
            Symbol::Function(function) => (&function.results, &function.parameters),
            Symbol::CallPrototype(prototype) => (&prototype.results, &prototype.parameters),
            _ => return None,
        };
        Some(Self { owner, results, parameters })
    }

    /// Whether it takes so many arguments. An unsized array after other parameters may be left out.
    fn takes(&self, count: usize) -> bool {
        let ends_unsized = matches!(self.parameters, [_, .., last] if last.dimensions == [None]);
        count == self.parameters.len() || (ends_unsized && count + 1 == self.parameters.len())
    }

    fn is_like(&self, other: &Self) -> bool {
        let are_alike = |own: &[Parameter], others: &[Parameter]| {
            own.iter().map(|it| (it.storage, &it.dimensions)).eq(others.iter().map(|it| (it.storage, &it.dimensions)))
        };
        are_alike(self.results, other.results) && are_alike(self.parameters, other.parameters)
    }

    fn name(&self) -> String {
        quoted(self.owner.name().map_or("", |name| name))
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Notes the different signatures in a `.calltargets` list, so that a call through it need not go over the list.
    pub(super) fn note_signatures(&mut self, list: &'m TargetList, scope: &Scope<'m, I>) {
        // One call can hardly fit more.
        const MOST: usize = 32;
        let named = list.targets.iter().filter(|target| target.count.is_none());
        let mut different: Vec<Signature<'m, I>> = Vec::new();
        for signature in named.filter_map(|target| Signature::of(scope.resolve(&target.name)?)) {
            if different.len() < MOST && !different.iter().any(|earlier| earlier.is_like(&signature)) {
                different.push(signature);
            }
        }
        self.listed_signatures.insert(list, different);
    }
}

/// What an argument and its parameter must agree on.
#[derive(Clone, Copy)]
struct Layout<'m> {
    storage: Storage,
    dimensions: &'m [Option<u64>],
}

impl Layout<'_> {
    fn element_bits(self) -> u64 {
        u64::from(self.storage.ty.bits() * self.storage.vector.map_or(1, VectorSize::lanes))
    }

    /// `None` for an unsized array.
    fn bits(self) -> Option<u64> {
        self.dimensions.iter().try_fold(self.element_bits(), |bits, length| bits.checked_mul((*length)?))
    }

    fn align(self) -> u64 {
        self.storage.align.map_or(self.element_bits() / 8, u64::from)
    }

    fn is_array(self) -> bool {
        !self.dimensions.is_empty()
    }

    fn takes(self, argument: Self) -> bool {
        let is_as_large = self.bits().zip(argument.bits()).is_none_or(|(wanted, given)| wanted == given);
        let (wanted, given) = (self.storage.ty, argument.storage.ty);
        match (self.is_array(), argument.is_array()) {
            (true, true) => is_as_large && self.align() == argument.align(),
            (false, false) => {
                is_as_large && !(is_float(wanted) && is_integer(given) || is_integer(wanted) && is_float(given))
            }
            _ => false,
        }
    }

    fn takes_constant(self, value: Value) -> bool {
        let is_other_class = if value.as_i64().is_some() { is_float } else { is_integer };
        !self.is_array() && !is_other_class(self.storage.ty)
    }

    fn describe(self) -> String {
        match (self.is_array(), self.bits(), self.storage.vector) {
            (true, Some(bits), _) => format!("a `.param` array of {} bytes with `.align {}`", bits / 8, self.align()),
            (true, None, _) => format!("a `.param` array with `.align {}`", self.align()),
            (false, _, Some(vector)) => format!("a `{vector} {}`", self.storage.ty),
            (false, _, None) => format!("a `{}`", self.storage.ty),
        }
    }
}

/// ptxas passes a `.f16x2` as untyped bits.
fn is_float(ty: ScalarType) -> bool {
    ty.is_float() && ty != ScalarType::F16x2
}

fn is_integer(ty: ScalarType) -> bool {
    ty.is_signed() || ty.is_unsigned()
}

fn wants_kind(wants: &[Want], is_it: fn(&Kind) -> bool) -> bool {
    wants.iter().any(|want| matches!(want, Want::Other(kind) if is_it(kind)))
}

impl<'m, I: InstructionSet> Site<'_, 'm, I> {
    /// An argument or result list. Its length is checked at the callee, since an empty list need not be written.
    pub(super) fn list(&mut self, list: &[Operand], wants: &[Want]) -> Checked {
        let are_results = wants_kind(wants, |kind| matches!(kind, Kind::Results));
        let signatures = self.signatures();
        for (index, operand) in list.iter().enumerate() {
            let found = self.find(operand)?;
            for signature in &signatures {
                let (formals, is_as_long) = match are_results {
                    true => (signature.results, signature.results.len() == list.len()),
                    false => (signature.parameters, signature.takes(list.len())),
                };
                if is_as_long {
                    let passed = Self::pass(operand, &found, &formals[index], are_results);
                    passed
                        .map_err(|fault| if let Some(name) = operand.name() { fault.at_name(name) } else { fault })?;
                }
            }
        }
        Ok(())
    }

    /// One argument or result against its parameter.
    fn pass(operand: &Operand, found: &Found<'m, I>, formal: &Parameter, is_result: bool) -> Checked {
        let wanted = Layout { storage: formal.storage, dimensions: &formal.dimensions };
        let given = match (operand, found) {
            (_, Found::Sink) if is_result && *operand == Operand::Sink => return Ok(()),
            (_, Found::Constant(value)) if !is_result && wanted.takes_constant(*value) => return Ok(()),
            (_, Found::Constant(_)) if !is_result => None,
            (Operand::Name(_), Found::Register { symbol, .. }) => {
                symbol.storage().map(|storage| Layout { storage: *storage, dimensions: &[] })
            }
            (Operand::Name(_), Found::Symbol { symbol: Symbol::Variable { declaration, variable, .. }, .. })
                if declaration.storage.space == StateSpace::Param =>
            {
                Some(Layout { storage: declaration.storage, dimensions: &variable.dimensions })
            }
            _ => {
                let (part, third) = if is_result { ("a result", "`_`") } else { ("an argument", "a constant") };
                let fault = Fault::of(Code::Call, format!("{} cannot be {part}", quoted(&operand.to_string())));
                let help = format!("use a whole register, a `.param` variable that the body declares, or {third}");
                return Err(Self::blame(fault, found).with_help(help));
            }
        };
        if given.is_some_and(|given| wanted.takes(given)) {
            return Ok(());
        }
        let message = format!(
            "the callee {} {}, but {} is {}",
            if is_result { "returns" } else { "takes" },
            wanted.describe(),
            quoted(&operand.to_string()),
            given.map_or_else(|| found.describe(), Layout::describe)
        );
        Err(Fault::of(Code::Call, message).declared_at(formal))
    }

    /// Further checks on an operand that fits, if it is a callee or a signature.
    #[inline]
    pub(super) fn call_part(&mut self, found: &Found<'m, I>, wants: &[Want]) -> Checked {
        match (wants, found) {
            ([Want::Other(Kind::Callee)], _) => self.callee(found),
            ([Want::Other(Kind::Signature)], Found::Symbol { symbol: Symbol::Variable { variable, .. }, .. })
                if variable.dimensions.is_empty() || variable.initializer.is_none() =>
            {
                let message = format!("{} is no table of functions", quoted(&variable.name));
                let fault = Fault::of(Code::Call, message).declared_at(*variable);
                Err(fault.with_help("name an array that is initialised with functions, or a `.callprototype`"))
            }
            _ => Ok(()),
        }
    }

    fn callee(&self, found: &Found<'m, I>) -> Checked {
        let is_indirect = self.part(|kind| matches!(kind, Kind::Signature)).is_some();
        let refuse =
            |message: &str, help: &str| Err(Self::blame(Fault::of(Code::Call, message), found).with_help(help));
        match *found {
            Found::Symbol { symbol: Symbol::Function(function), .. } if function.is_kernel() => {
                refuse("a kernel cannot be called", "move its body into a `.func`")
            }
            Found::Symbol { .. } if is_indirect => {
                refuse("a call by name takes no prototype or list of targets", "remove the last operand")
            }
            Found::Register { .. } if !is_indirect => refuse(
                "a call through a register must say what it calls",
                "add a `.callprototype`, a `.calltargets` list or a table of functions as the last operand",
            ),
            Found::Register { ty, lanes, .. } if lanes > 1 || is_float(ty) || !matches!(ty.bits(), 32 | 64) => {
                refuse(&format!("{} cannot hold the address of a function", found.describe()), "use a `.u64` register")
            }
            _ => self.signatures().iter().try_for_each(|signature| self.lengths(signature)),
        }
    }

    fn lengths(&self, signature: &Signature<'m, I>) -> Checked {
        let length = |is_it| if let Some(OperandRef::List(list)) = self.part(is_it) { list.len() } else { 0 };
        let arguments = length(|kind| matches!(kind, Kind::Arguments));
        let results = length(|kind| matches!(kind, Kind::Results));
        let (verb, noun, wanted, given) = if !signature.takes(arguments) {
            ("takes", "argument", signature.parameters.len(), arguments)
        } else if signature.results.len() != results {
            ("returns", "result", signature.results.len(), results)
        } else {
            return Ok(());
        };
        let plural = if wanted == 1 { "" } else { "s" };
        let message = format!("{} {verb} {wanted} {noun}{plural}, but the call has {given}", signature.name());
        Err(Fault::of(Code::Call, message).declared_at(&signature.owner))
    }

    /// The operand that is declared as this part of a call.
    fn part(&self, is_it: fn(&Kind) -> bool) -> Option<OperandRef<'m>> {
        let mut slots = self.environment.syntax.operands.iter();
        let slot = slots.position(|slot| slot.declarations.iter().any(|declared| declared.kinds.iter().any(is_it)))?;
        self.instruction.op.fields().operand(slot)
    }

    /// All that the call must fit. Of a table, ptxas looks only at the first function.
    fn signatures(&self) -> Vec<Signature<'m, I>> {
        let of_name = |name: &Name| Signature::of(self.scope.resolve(name)?);
        let part = self.part(|kind| matches!(kind, Kind::Signature));
        let Some(OperandRef::Value(Operand::Name(name))) =
            part.or_else(|| self.part(|kind| matches!(kind, Kind::Callee)))
        else {
            return Vec::new();
        };
        match self.scope.resolve(name) {
            Some(Symbol::CallTargets(list)) => {
                self.checker.listed_signatures.get(&ptr::from_ref(list)).cloned().unwrap_or_default()
            }
            Some(Symbol::Variable { variable, .. }) => match &variable.initializer {
                Some(Initializer::List(table)) => match table.first() {
                    Some(Initializer::Address { symbol, .. }) => Vec::from_iter(of_name(symbol)),
                    _ => Vec::new(),
                },
                _ => Vec::new(),
            },
            symbol => Vec::from_iter(symbol.and_then(Signature::of)),
        }
    }
}
