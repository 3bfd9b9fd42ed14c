//! Lowers `effects(..)`, and adds `side_effect` wherever the form writes to memory.

use super::Lowering;
use super::facts::Applies;
use super::terms::{FALSE, TRUE, logical, not};
use crate::read;
use crate::table::{Access, AccessKind, BinaryOp, Effect, IndirectAccess, Kind, Presence, Slot, StatedEffect, Term};

impl<'a> Lowering<'a> {
    fn effect_facts(&self) -> Vec<&'a read::Effects> {
        self.form.attributes.iter().flat_map(|attributes| &attributes.effects).collect()
    }

    pub fn indirect_accesses(&mut self) -> Vec<IndirectAccess> {
        let mut lowered = Vec::new();
        for fact in self.effect_facts() {
            let applies = self.applies(fact.when.as_ref());
            for (access, name) in &fact.accesses {
                let operand = self.find_operand(name);
                let access = self.access(access);
                if let (Applies::When(when), Some(operand), Some(access)) = (&applies, operand, access) {
                    lowered.push(IndirectAccess { when: *when, operand, access });
                }
            }
        }
        lowered
    }

    /// `None` if the form has no `effects` fact, not even `effects(none)`.
    pub fn effects(&mut self, operands: &[Slot], indirect: &[IndirectAccess]) -> Option<Vec<StatedEffect>> {
        let facts = self.effect_facts();
        if facts.is_empty() {
            return None;
        }
        let mut lowered = Vec::new();
        for fact in facts {
            if let Applies::When(when) = self.applies(fact.when.as_ref()) {
                lowered.extend(fact.effects.iter().map(|&effect| StatedEffect { when, effect }));
            }
        }
        let mut writes = memory_writes(operands, indirect);
        if writes.contains(&TRUE) {
            writes = vec![TRUE];
        }
        for condition in writes {
            if let Applies::When(when) = Applies::under(condition) {
                lowered.push(StatedEffect { when, effect: Effect::SideEffect });
            }
        }
        Some(lowered)
    }
}

/// The condition of each access that writes to memory.
fn memory_writes(operands: &[Slot], indirect: &[IndirectAccess]) -> Vec<Term> {
    let is_there = |index: u8| match operands[usize::from(index)].presence {
        Presence::Required => TRUE,
        Presence::Optional | Presence::WithPrevious => Term::Given(index),
    };
    let mut conditions = Vec::new();
    for (operand, index) in operands.iter().zip(0..) {
        conditions.push(logical(BinaryOp::And, is_there(index), is_written_to(operand)));
    }
    for stated in indirect.iter().filter(|stated| writes(&stated.access)) {
        conditions.push(logical(BinaryOp::And, is_there(stated.operand), stated.when.copied().unwrap_or(TRUE)));
    }
    conditions
}

/// A term is evaluated by recursion, so this bounds the number of declarations that are combined into one.
const MAX_DECLARATIONS: usize = 8;

/// The condition under which the operand is an address that the instruction writes to.
fn is_written_to(operand: &Slot) -> Term {
    let is_write = |kinds: &[Kind]| kinds.iter().any(|kind| matches!(kind, Kind::Memory(access) if writes(access)));
    if operand.declarations.len() > MAX_DECLARATIONS {
        return if operand.declarations.iter().any(|it| is_write(it.kinds)) { TRUE } else { FALSE };
    }
    let mut term = FALSE;
    for declaration in operand.declarations.iter().rev() {
        let applies = declaration.when.copied().unwrap_or(TRUE);
        term = if is_write(declaration.kinds) {
            logical(BinaryOp::Or, applies, term)
        } else {
            logical(BinaryOp::And, not(applies), term)
        };
    }
    term
}

fn writes(access: &Access) -> bool {
    access.kind.is_some_and(|kind| kind != AccessKind::Load)
}
