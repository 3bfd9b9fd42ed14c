//! A form's effects: those that are stated, and those that follow from the memory that it writes.

use super::Lowering;
use super::facts::Applies;
use super::terms::{FALSE, TRUE, logical, not};
use crate::model::{Access, AccessKind, BinaryOp, Effect, IndirectAccess, Kind, Operand, Presence, StatedEffect, Term};
use crate::read;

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
                    lowered.push(IndirectAccess { when: when.clone(), operand, access });
                }
            }
        }
        lowered
    }

    /// `None` if no fact states any, not even `none`.
    pub fn effects(&mut self, operands: &[Operand], indirect: &[IndirectAccess]) -> Option<Vec<StatedEffect>> {
        let facts = self.effect_facts();
        if facts.is_empty() {
            return None;
        }
        let mut lowered = Vec::new();
        for fact in facts {
            if let Applies::When(when) = self.applies(fact.when.as_ref()) {
                lowered.extend(fact.effects.iter().map(|&effect| StatedEffect { when: when.clone(), effect }));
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

/// For each access that writes, when it happens.
fn memory_writes(operands: &[Operand], indirect: &[IndirectAccess]) -> Vec<Term> {
    let is_there = |index: u8| match operands[usize::from(index)].presence {
        Presence::Required => TRUE,
        Presence::Optional | Presence::WithPrevious => Term::Given(index),
    };
    let mut conditions = Vec::new();
    for (operand, index) in operands.iter().zip(0..) {
        conditions.push(logical(BinaryOp::And, is_there(index), is_written_to(operand)));
    }
    for stated in indirect.iter().filter(|stated| writes(&stated.access)) {
        conditions.push(logical(BinaryOp::And, is_there(stated.operand), stated.when.clone().unwrap_or(TRUE)));
    }
    conditions
}

/// Later stages walk a term by recursion, so one is not built from more declarations than this.
const MAX_DECLARATIONS: usize = 8;

/// When the declaration that applies to an operand is of an address that is written.
fn is_written_to(operand: &Operand) -> Term {
    let is_write = |kinds: &[Kind]| kinds.iter().any(|kind| matches!(kind, Kind::Memory(access) if writes(access)));
    if operand.declarations.len() > MAX_DECLARATIONS {
        return if operand.declarations.iter().any(|it| is_write(&it.kinds)) { TRUE } else { FALSE };
    }
    let mut term = FALSE;
    for declaration in operand.declarations.iter().rev() {
        let applies = declaration.when.clone().unwrap_or(TRUE);
        term = if is_write(&declaration.kinds) {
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
