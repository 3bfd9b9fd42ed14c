//! What a call must fit: the signature of one function, or those of all in a `.calltargets` list.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashSet;

use super::Checker;
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Parameter, Storage, TargetList, Value, VectorSize};
use crate::diagnostic::quoted;
use crate::table::InstructionSet;
use crate::vocabulary::ScalarType;

/// A call with n arguments fits n parameters, with or without an unsized array as the last, or n and such an array.
const MOST_FITTING_LENGTHS: usize = 3;

/// One of the two lists of a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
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

    /// Whether it takes so many arguments. An unsized array after other parameters may be left out.
    pub(super) fn takes(&self, count: usize) -> bool {
        count == self.parameters.len() || (self.ends_unsized() && count + 1 == self.parameters.len())
    }

    fn ends_unsized(&self) -> bool {
        matches!(self.parameters, [_, .., last] if last.dimensions == [None])
    }

    pub(super) fn formals(&self, side: Side) -> &'m [Parameter] {
        match side {
            Side::Results => self.results,
            Side::Arguments => self.parameters,
        }
    }

    /// Whether a call's list may be this long.
    pub(super) fn fits_length(&self, side: Side, length: usize) -> bool {
        match side {
            Side::Results => self.results.len() == length,
            Side::Arguments => self.takes(length),
        }
    }

    pub(super) fn name(&self) -> String {
        quoted(self.owner.name().map_or("", |name| name))
    }
}

/// The signatures in a `.calltargets` list, condensed so that a call need not go over the list.
///
/// One call fits only a few different lengths, and one argument only a few different layouts. A check stops at the first
/// that does not fit, so its time does not grow with the list.
pub(super) struct Listed<'m, I> {
    all: Vec<Signature<'m, I>>,
    /// One for each number of results and parameters, up to more than any call fits.
    by_length: Vec<Signature<'m, I>>,
    /// For each position, one result or parameter of each layout. They are collected once a call needs them.
    results: OnceCell<Vec<Vec<&'m Parameter>>>,
    parameters: OnceCell<Vec<Vec<&'m Parameter>>>,
}

impl<'m, I> Listed<'m, I> {
    fn different_formals(&self, side: Side) -> Vec<Vec<&'m Parameter>> {
        let mut positions: Vec<Vec<&'m Parameter>> = Vec::new();
        let mut seen = HashSet::default();
        for signature in &self.all {
            let formals = signature.formals(side);
            positions.resize_with(positions.len().max(formals.len()), Vec::new);
            for (position, formal) in formals.iter().enumerate() {
                let layout = Layout::of(formal);
                let array_alignment = if layout.is_array() { Some(layout.align()) } else { None };
                if seen.insert((position, formal.storage.ty, layout.bits(), array_alignment)) {
                    positions[position].push(formal);
                }
            }
        }
        positions
    }
}

/// All that a call may call.
pub(super) enum Callees<'m, I> {
    One(Signature<'m, I>),
    Listed(Rc<Listed<'m, I>>),
}

impl<'m, I> Callees<'m, I> {
    /// A call whose lists are as long as these want is as long as all want.
    pub(super) fn by_length(&self) -> &[Signature<'m, I>] {
        match self {
            Self::One(signature) => std::slice::from_ref(signature),
            Self::Listed(listed) => &listed.by_length,
        }
    }

    /// Calls `check` with each different result or parameter at `position`, up to the first that fails.
    pub(super) fn try_formals<E>(
        &self,
        side: Side,
        position: usize,
        check: impl FnMut(&'m Parameter) -> Result<(), E>,
    ) -> Result<(), E> {
        let listed = match self {
            Self::One(signature) => return signature.formals(side).get(position).into_iter().try_for_each(check),
            Self::Listed(listed) => listed,
        };
        let positions = if side == Side::Results { &listed.results } else { &listed.parameters };
        let positions = positions.get_or_init(|| listed.different_formals(side));
        positions.get(position).into_iter().flatten().copied().try_for_each(check)
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Notes the signatures of a `.calltargets` list, for the calls through it.
    pub(super) fn note_signatures(&mut self, list: &'m TargetList, scope: &Scope<'m, I>) {
        let (mut all, mut by_length) = (Vec::new(), Vec::new());
        let (mut names, mut lengths) = (HashSet::default(), HashSet::default());
        for target in &list.targets {
            if target.count.is_some() || !names.insert(target.name.as_str()) {
                continue;
            }
            let Some(signature) = scope.resolve(&target.name).and_then(Signature::of) else { continue };
            let length = (signature.results.len(), signature.parameters.len(), signature.ends_unsized());
            if by_length.len() <= MOST_FITTING_LENGTHS && lengths.insert(length) {
                by_length.push(signature.clone());
            }
            all.push(signature);
        }
        let listed = Listed { all, by_length, results: OnceCell::new(), parameters: OnceCell::new() };
        self.listed_signatures.insert(list, Rc::new(listed));
    }
}

/// What an argument and its parameter must agree on.
#[derive(Clone, Copy)]
pub(super) struct Layout<'m> {
    pub(super) storage: Storage,
    pub(super) dimensions: &'m [Option<u64>],
}

impl<'m> Layout<'m> {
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

    pub(super) fn takes_constant(self, value: Value) -> bool {
        let is_other_class = if value.as_i64().is_some() { is_float } else { is_integer };
        !self.is_array() && !is_other_class(self.storage.ty)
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
