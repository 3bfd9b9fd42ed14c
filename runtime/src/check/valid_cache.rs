//! Skips the check of an instruction that differs from an earlier, valid one only in which registers it names.
//!
//! An [`InstructionShape`] holds all that the result of the check can depend on. Nearly all of a compiler's output is
//! found in the cache.

use std::hash::{Hash, Hasher};

use foldhash::HashSet;

use super::lowest::inputs_of;
use super::mnemonic_facts::{Allowed, MnemonicFacts};
use crate::analysis::scope::{Scope, Symbol};
use crate::ast::{Address, Expr, Instruction, Name, Operand, Value};
use crate::table::{InstructionSet, Kind, OperandRef, Syntax, Term};
use crate::vocabulary::{ScalarType, StateSpace};

/// An instruction's form and modifiers, and the kind of each operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct InstructionShape {
    /// The address of the form's static table.
    syntax: usize,
    modifiers: u128,
    operands: OperandKinds,
}

impl Hash for InstructionShape {
    /// Hashes two words, which the hasher takes in one round.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let fold = |wide: u128| wide as u64 ^ ((wide >> 64) as u64).rotate_left(4);
        state.write_u64(fold(self.modifiers) ^ (self.syntax as u64).rotate_left(20));
        state.write_u64(fold(self.operands.0));
    }
}

/// The kinds of the operands, as up to 15 bytes after a leading 1. A register's byte is the index of its type, and the
/// other kinds have the constants below.
#[derive(Clone, Copy, PartialEq, Eq)]
struct OperandKinds(u128);

const ABSENT: u8 = 255;
const INTEGER: u8 = 254;
const SINGLE: u8 = 253;
const DOUBLE: u8 = 252;
const LABEL: u8 = 251;
/// Before the base of an address.
const BASE: u8 = 250;
const BASE_WITH_OFFSET: u8 = 249;
/// Before and after the registers of a vector.
const BRACE: u8 = 248;
const _: () = assert!(ScalarType::ALL.len() <= BRACE as usize);

impl OperandKinds {
    #[inline]
    fn push(&mut self, mark: u8) -> Option<()> {
        if self.0 >> 120 != 0 {
            return None;
        }
        self.0 = self.0 << 8 | u128::from(mark);
        Some(())
    }

    #[inline(always)]
    fn push_operand<I>(&mut self, operand: Option<OperandRef<'_>>, scope: &Scope<'_, I>) -> Option<()> {
        // This common case is tested first, since the `match` below compiles to a slower jump through a table.
        if let Some(OperandRef::Value(Operand::Name(name))) = operand {
            return self.push(name_mark(name, scope)?);
        }
        let mark = match operand {
            Some(OperandRef::Value(Operand::Immediate(constant))) => constant_mark(constant)?,
            Some(OperandRef::Value(Operand::Vector(elements))) => {
                self.push(BRACE)?;
                for element in elements {
                    let Operand::Name(name) = element else { return None };
                    self.push(name_mark(name, scope)?)?;
                }
                BRACE
            }
            Some(OperandRef::Address(Address::Based { base, offset })) => {
                match offset {
                    None => self.push(BASE)?,
                    Some(offset) if constant_mark(offset)? == INTEGER => self.push(BASE_WITH_OFFSET)?,
                    Some(_) => return None,
                }
                name_mark(base, scope)?
            }
            Some(_) => return None,
            None => ABSENT,
        };
        self.push(mark)
    }

    fn has_constant(self) -> bool {
        self.0.to_le_bytes().iter().any(|mark| matches!(*mark, INTEGER | SINGLE | DOUBLE))
    }
}

#[inline(always)]
fn name_mark<I>(name: &Name, scope: &Scope<'_, I>) -> Option<u8> {
    match scope.member_range(name) {
        Some(range) => range.register_type_index,
        None => other_name_mark(name, scope),
    }
}

#[inline(never)]
fn other_name_mark<I>(name: &Name, scope: &Scope<'_, I>) -> Option<u8> {
    match scope.resolve(name)? {
        Symbol::Label(_) => Some(LABEL),
        symbol => symbol.storage()?.register_type_index(),
    }
}

#[inline]
fn constant_mark(constant: &Expr) -> Option<u8> {
    let Expr::Literal(literal) = constant else { return None };
    if literal.is_rust_number() {
        return None;
    }
    Some(match literal.value() {
        Value::Signed(_) | Value::Unsigned(_) => INTEGER,
        Value::F32(_) => SINGLE,
        Value::F64(_) => DOUBLE,
    })
}

impl InstructionShape {
    /// `None` if the instruction has an operand other than a scalar register, a label or a literal, or does not fit the
    /// key.
    #[inline]
    pub(super) fn of<I: InstructionSet>(instruction: &Instruction<I>, scope: &Scope<'_, I>) -> Option<Self> {
        let (guard, fields) = (instruction.guard.as_ref(), instruction.op.fields());
        let syntax = instruction.facts_of(fields);
        if guard.is_some_and(|guard| name_mark(&guard.predicate, scope) != ScalarType::Pred.index()) {
            return None;
        }
        let mut operands = OperandKinds(1);
        for operand in fields.slots() {
            operands.push_operand(operand, scope)?;
        }
        // An instruction that bears on the register budget must be noted in each function, so it is never cached.
        if !syntax.registers.is_empty() {
            return None;
        }
        Some(Self { syntax: std::ptr::from_ref(syntax).addr(), modifiers: fields.packed_values()?, operands })
    }
}

/// The shapes of the instructions that have passed under the current header.
#[derive(Default)]
pub(super) struct ValidCache(HashSet<InstructionShape>);

impl ValidCache {
    #[inline(always)]
    pub(super) fn has(&self, shape: &InstructionShape) -> bool {
        self.0.contains(shape)
    }

    /// Adds a valid instruction, unless its validity depends on more than its shape.
    pub(super) fn add(&mut self, shape: InstructionShape, syntax: &Syntax, facts: &MnemonicFacts) {
        let has_constant = shape.operands.has_constant();
        let declarations = || facts.operands.iter().flatten();
        let mut conditions = (facts.requirements.iter().filter_map(|requirement| requirement.when))
            .chain(facts.rules.iter().flat_map(|rule| rule.when.into_iter().chain([rule.then])))
            .chain(declarations().filter_map(|declaration| declaration.when))
            .chain(facts.header_facts.iter().flat_map(|facts| facts.inputs.iter().copied()));
        // Every field is named, so that a new kind of fact cannot be forgotten here. If its verdict depends on more
        // than the shape, such as on the enclosing function, it must keep the form out of the cache.
        #[rustfmt::skip]
        let Syntax {
            name: _, module: _, is_builtin: _, opcode: _, line: _, is_boxed: _, modifiers: _, requirements: _, rules: _,
            registers: _, effects: _, indirect_accesses: _, computations: _, orders: _, vocabulary: _, operands,
            uniform,
        } = syntax;
        let needs_more = !uniform.is_empty()
            || (has_constant && operands.iter().any(|slot| !slot.values.is_empty()))
            || (has_constant && conditions.any(looks_at_value))
            || declarations().flat_map(|declaration| &declaration.allowed).any(|kind| needs_more(kind, has_constant));
        if !needs_more {
            self.0.insert(shape);
        }
    }
}

fn looks_at_value(term: &'static Term) -> bool {
    inputs_of(term).iter().any(|input| matches!(input, Term::Value(_)))
}

/// Whether an operand of this kind can be valid or invalid with the same shape.
fn needs_more(kind: &Allowed, has_constant: bool) -> bool {
    match kind {
        Allowed::Other(Kind::Integer(runs)) => has_constant && !runs.is_empty(),
        Allowed::Vector(_, _, length) => has_constant && length.is_some_and(looks_at_value),
        // What may be done with a parameter depends on the function and on the guard.
        Allowed::Memory(_, space) => space.is_some_and(|space| space.unqualified() == StateSpace::Param),
        Allowed::Typed(_) | Allowed::Other(_) => false,
    }
}
