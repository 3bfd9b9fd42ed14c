//! The registers that occur in a function, and the ways in which a statement accesses one. `scan.rs` numbers them.

use std::fmt;
use std::ops::Range;

use foldhash::{HashMap, HashMapExt};

use crate::analysis::scope::Symbol;
use crate::ast::{Component, NodeId, VectorSize};
use crate::vocabulary::ScalarType;

const COMPONENTS: [Component; 4] = [Component::X, Component::Y, Component::Z, Component::W];

/// A place that holds one value: a scalar register, one component of a vector register, or the carry flag.
///
/// Two registers of one name in different scopes are not equal. A register prints as `%r1`, `%v.x` or `CC.CF`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Register<'f> {
    pub(super) index: usize,
    name: &'f str,
    component: Option<Component>,
    ty: Option<ScalarType>,
    is_global: bool,
    /// Whether the register counts as live everywhere because `in_flight.rs` found too many reads at waits to list
    /// them.
    pub(super) is_pinned: bool,
}

impl<'f> Register<'f> {
    /// The name, without a component.
    pub fn name(self) -> &'f str {
        self.name
    }

    /// The component, if this is a part of a vector register.
    pub fn component(self) -> Option<Component> {
        self.component
    }

    /// The declared type. `None` for the carry flag.
    pub fn ty(self) -> Option<ScalarType> {
        self.ty
    }

    /// Whether the register is declared at module scope. Any function may then use it, so it counts as live everywhere.
    pub fn is_global(self) -> bool {
        self.is_global
    }

    /// Whether the register may be read where no access records that. No write of it is then dead, or kills an earlier
    /// value.
    pub(super) fn is_always_live(self) -> bool {
        self.is_global || self.is_pinned
    }
}

impl fmt::Display for Register<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.component {
            Some(component) => f.pad(&format!("{}{component}", self.name)),
            None => f.pad(self.name),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    pub(super) register: usize,
    pub(super) action: Action,
}

/// A statement reads before it writes, whatever the order of its accesses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Read,
    /// A write after which the old value is gone.
    Overwrite,
    /// A write that the old value may survive, in whole or in part.
    Merge,
}

/// Numbers registers in the order of their first uses, so that the size of a declared range does not matter.
pub(super) struct Numbering<'f> {
    pub(super) registers: Vec<Register<'f>>,
    /// For each register, by its declaration and its index in a range, the number of its first component.
    first_lanes: HashMap<(NodeId, u32), usize>,
    carry: Option<usize>,
}

impl<'f> Numbering<'f> {
    /// A numbering with room for `expected` registers.
    pub(super) fn new(expected: usize) -> Self {
        Self { registers: Vec::with_capacity(expected), first_lanes: HashMap::with_capacity(expected), carry: None }
    }

    /// The numbers of a register's components: one for a scalar. The range is empty if `symbol` is not a register.
    pub(super) fn lanes<I>(
        &mut self,
        symbol: Symbol<'f, I>,
        name: &'f str,
        is_global: impl Fn() -> bool,
    ) -> Range<usize> {
        let Some(storage) = symbol.storage().filter(|_| symbol.is_register()) else { return 0..0 };
        let count = storage.vector.map_or(1, VectorSize::lanes) as usize;
        let first = *self.first_lanes.entry((symbol.id(), symbol.index().unwrap_or(0))).or_insert_with(|| {
            let first = self.registers.len();
            for (lane, &component) in COMPONENTS[..count].iter().enumerate() {
                let component = if count > 1 { Some(component) } else { None };
                let ty = Some(storage.ty);
                self.registers.push(Register {
                    index: first + lane,
                    name,
                    component,
                    ty,
                    is_global: is_global(),
                    is_pinned: false,
                });
            }
            first
        });
        first..first + count
    }

    pub(super) fn carry(&mut self) -> usize {
        *self.carry.get_or_insert_with(|| {
            let index = self.registers.len();
            self.registers.push(Register {
                index,
                name: "CC.CF",
                component: None,
                ty: None,
                is_global: false,
                is_pinned: false,
            });
            index
        })
    }
}
