//! The signatures that `call.rs` checks a call against: that of one function or prototype, or those of a `.calltargets`
//! list.

use std::cell::OnceCell;
use std::rc::Rc;
use std::slice;

use foldhash::HashSet;

use super::Checker;
use super::program::narrow_parameter;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Parameter, Storage, TargetList, Value, VectorSize};
use crate::diagnostic::quoted;
use crate::table::InstructionSet;
use crate::vocabulary::ScalarType;

/// The most parameter lists of different shape that one call can fit. With n arguments, it fits n parameters whose last
/// is an unsized array, n parameters whose last is not, and n parameters followed by such an array.
const MOST_FITTING_LENGTHS: usize = 3;

/// Many lists could each name one long range, so only so many members are looked up in a module.
const MAX_RANGE_MEMBERS: u32 = 1 << 16;

/// One of the two lists of a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CallList {
    Results,
    Arguments,
}

/// What a function or a prototype takes and returns.
#[derive(Clone)]
pub(super) struct Signature<'m, I> {
    pub(super) owner: Symbol<'m, I>,
    pub(super) results: &'m [Parameter],
    pub(super) parameters: &'m [Parameter],
}

impl<'m, I> Signature<'m, I> {
    pub(super) fn of(owner: Symbol<'m, I>) -> Option<Self> {
        let (results, parameters) = match owner {
            Symbol::Function(function) => (&function.results, &function.parameters),
            Symbol::CallPrototype(prototype) => (&prototype.results, &prototype.parameters),
            _ => return None,
        };
        Some(Self { owner, results, parameters })
    }

    /// Whether a call may have `count` arguments. An unsized array after other parameters may be left out.
    pub(super) fn takes(&self, count: usize) -> bool {
        count == self.parameters.len() || (self.ends_unsized() && count + 1 == self.parameters.len())
    }

    fn ends_unsized(&self) -> bool {
        matches!(self.parameters, [_, .., last] if last.dimensions == [None])
    }

    pub(super) fn formals(&self, call_list: CallList) -> &'m [Parameter] {
        match call_list {
            CallList::Results => self.results,
            CallList::Arguments => self.parameters,
        }
    }

    /// Whether a call's list may be this long.
    pub(super) fn fits_length(&self, call_list: CallList, length: usize) -> bool {
        match call_list {
            CallList::Results => self.results.len() == length,
            CallList::Arguments => self.takes(length),
        }
    }

    pub(super) fn name(&self) -> String {
        quoted(self.owner.name().map_or("", |name| name))
    }
}

/// The signatures in a `.calltargets` list, condensed so that a call need not go over the list.
///
/// One call fits only a few different lengths, and one argument only a few different types. A check stops at the first
/// that does not fit, so its time does not grow with the list.
pub(super) struct TargetSignatures<'m, I> {
    all: Vec<Signature<'m, I>>,
    /// One signature for each distinct number of results and parameters. The list stops once no call could fit them
    /// all.
    by_length: Vec<Signature<'m, I>>,
    /// The first function that the calling convention cannot call.
    pub(super) narrow: Option<Symbol<'m, I>>,
    /// For each position, one result or parameter of each type. They are collected once a call needs them.
    results: OnceCell<Vec<Vec<&'m Parameter>>>,
    parameters: OnceCell<Vec<Vec<&'m Parameter>>>,
}

impl<'m, I> TargetSignatures<'m, I> {
    fn different_formals(&self, call_list: CallList) -> Vec<Vec<&'m Parameter>> {
        let mut positions: Vec<Vec<&'m Parameter>> = Vec::new();
        let mut seen = HashSet::default();
        for signature in &self.all {
            let formals = signature.formals(call_list);
            positions.resize_with(positions.len().max(formals.len()), Vec::new);
            for (position, formal) in formals.iter().enumerate() {
                let ty = ParameterType::of(formal);
                let array_alignment = if ty.is_array() { Some(ty.align()) } else { None };
                if seen.insert((position, formal.storage.ty, ty.bits(), array_alignment)) {
                    positions[position].push(formal);
                }
            }
        }
        positions
    }
}

/// The signatures of all functions that a call may call.
pub(super) enum CallSignatures<'m, I> {
    One(Signature<'m, I>),
    Listed(Rc<TargetSignatures<'m, I>>),
}

impl<'m, I> CallSignatures<'m, I> {
    /// The signatures to compare the lengths of a call's lists with. A call that fits these lengths fits all.
    pub(super) fn by_length(&self) -> &[Signature<'m, I>] {
        match self {
            Self::One(signature) => slice::from_ref(signature),
            Self::Listed(listed) => &listed.by_length,
        }
    }

    pub(super) fn fit_length(&self, call_list: CallList, length: usize) -> bool {
        self.by_length().iter().all(|signature| signature.fits_length(call_list, length))
    }

    /// Calls `check` with each different result or parameter at `position`, up to the first that fails.
    pub(super) fn try_formals<E>(
        &self,
        call_list: CallList,
        position: usize,
        check: impl FnMut(&'m Parameter) -> Result<(), E>,
    ) -> Result<(), E> {
        let listed = match self {
            Self::One(signature) => return signature.formals(call_list).get(position).into_iter().try_for_each(check),
            Self::Listed(listed) => listed,
        };
        let positions = if call_list == CallList::Results { &listed.results } else { &listed.parameters };
        let positions = positions.get_or_init(|| listed.different_formals(call_list));
        positions.get(position).into_iter().flatten().copied().try_for_each(check)
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Notes the signatures of a `.calltargets` list, for the calls through it.
    pub(super) fn note_signatures(&mut self, list: &'m TargetList, scope: &Scope<'m, I>) {
        let mut all = Vec::new();
        let mut by_length = Vec::new();
        let mut names = HashSet::default();
        let mut lengths = HashSet::default();
        let mut members = Vec::new();
        for target in list.targets.iter().filter(|target| names.insert((target.name.as_str(), target.count))) {
            let Some(count) = target.count else {
                members.extend(scope.resolve(&target.name));
                continue;
            };
            let before = members.len();
            let indices = 0..count.min(MAX_RANGE_MEMBERS - self.directives.range_members_seen);
            members.extend(indices.map_while(|index| scope.resolve(&format!("{}{index}", target.name))));
            self.directives.range_members_seen += (members.len() - before) as u32;
        }
        for signature in members.into_iter().filter_map(Signature::of) {
            let length = (signature.results.len(), signature.parameters.len(), signature.ends_unsized());
            if by_length.len() <= MOST_FITTING_LENGTHS && lengths.insert(length) {
                by_length.push(signature.clone());
            }
            all.push(signature);
        }
        let narrow = all.iter().find(|it| narrow_parameter(it.results, it.parameters).is_some()).map(|it| it.owner);
        let listed = TargetSignatures { all, by_length, narrow, results: OnceCell::new(), parameters: OnceCell::new() };
        self.listed_signatures.insert(list.id(), Rc::new(listed));
    }
}

/// What an argument and its parameter must agree on.
#[derive(Clone, Copy)]
pub(super) struct ParameterType<'m> {
    pub(super) storage: Storage,
    pub(super) dimensions: &'m [Option<u64>],
}

impl<'m> ParameterType<'m> {
    pub(super) fn of(formal: &'m Parameter) -> Self {
        Self { storage: formal.storage, dimensions: &formal.dimensions }
    }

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

    pub(super) fn takes(self, argument: Self) -> bool {
        let is_as_large = match (self.bits(), argument.bits()) {
            (Some(wanted), Some(given)) => wanted == given,
            _ => true,
        };
        if !is_as_large || self.is_array() != argument.is_array() {
            return false;
        }
        if self.is_array() {
            return self.align() == argument.align();
        }
        let (wanted, given) = (self.storage.ty, argument.storage.ty);
        let converts = (is_float(wanted) && is_integer(given)) || (is_integer(wanted) && is_float(given));
        !converts
    }

    pub(super) fn takes_constant(self, value: Value) -> bool {
        let is_other_class =
            if value.as_i64().is_some() { is_float(self.storage.ty) } else { is_integer(self.storage.ty) };
        !self.is_array() && !is_other_class
    }

    pub(super) fn describe(self) -> String {
        match (self.is_array(), self.bits(), self.storage.vector) {
            (true, Some(bits), _) => format!("a `.param` array of {} bytes with `.align {}`", bits / 8, self.align()),
            (true, None, _) => format!("a `.param` array with `.align {}`", self.align()),
            (false, _, Some(vector)) => format!("a `{vector} {}`", self.storage.ty),
            (false, _, None) => format!("a `{}`", self.storage.ty),
        }
    }
}

/// ptxas passes a `.f16x2` as untyped bits.
pub(super) fn is_float(ty: ScalarType) -> bool {
    ty.is_float() && ty != ScalarType::F16x2
}

fn is_integer(ty: ScalarType) -> bool {
    ty.is_signed() || ty.is_unsigned()
}
