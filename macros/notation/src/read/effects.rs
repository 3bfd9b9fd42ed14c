//! Parses the arguments of `effects(..)`.

use super::conditions::{Condition, FactReader, Reference};
use super::cursor::Cursor;
use super::facts::Access;
use crate::diagnostic::{Result, fail};
use crate::table::Effect;

const EFFECTS: &str = "`none`, `side_effect`, `synchronizes`, `convergent`, `asynchronous`, `volatile`, `allocates`, \
    `reads_carry`, `writes_carry`, `branch`, `indexed_branch`, `call`, `return`, `exit`, `trap`, `awaits_registers`, \
    or an access such as `load through a`";

/// The most effects in one list. Each is stored with the list's condition, so this bounds the size of a table.
const MAX_PER_LIST: usize = 16;

/// `side_effect, volatile if .relaxed`
#[derive(Clone, Default)]
pub struct Effects {
    pub effects: Vec<Effect>,
    /// The indirect accesses, each with the operand after `through`.
    pub accesses: Vec<(Access, Reference)>,
    pub when: Option<Condition>,
}

impl FactReader<'_> {
    /// Parses the inside of the parentheses.
    pub fn effects(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Effects>> {
        if cursor.eat_word("none") {
            return Ok(vec![Effects::default()]);
        }
        let mut all = vec![self.effects_with_condition(cursor)?];
        while cursor.eat(";") && !cursor.is_empty() {
            all.push(self.effects_with_condition(cursor)?);
        }
        Ok(all)
    }

    fn effects_with_condition(&mut self, cursor: &mut Cursor<'_>) -> Result<Effects> {
        let mut stated = Effects::default();
        cursor.one_or_more(",", |cursor| self.effect(cursor, &mut stated))?;
        stated.when = self.if_condition(cursor)?;
        Ok(stated)
    }

    fn effect(&mut self, cursor: &mut Cursor<'_>, stated: &mut Effects) -> Result<()> {
        if stated.effects.len() + stated.accesses.len() == MAX_PER_LIST {
            return fail(cursor.location(), format!("a list has at most {MAX_PER_LIST} effects; split it with `;`"));
        }
        if let Some(effect) = cursor.peek_word().and_then(effect_named) {
            cursor.skip(1);
            stated.effects.push(effect);
            return Ok(());
        }
        if cursor.peek_word() == Some("none") {
            return fail(cursor.location(), "`none` cannot stand beside an effect; remove it");
        }
        let Some(access) = self.eat_access(cursor)? else { return cursor.expected(EFFECTS) };
        if !cursor.eat_word("through") {
            return cursor.expected("`through` and the operand that leads to this memory");
        }
        stated.accesses.push((access, self.operand(cursor)?));
        Ok(())
    }
}

fn effect_named(word: &str) -> Option<Effect> {
    Some(match word {
        "branch" => Effect::Branch,
        "indexed_branch" => Effect::IndexedBranch,
        "call" => Effect::Call,
        "return" => Effect::Return,
        "exit" => Effect::Exit,
        "trap" => Effect::Trap,
        "side_effect" => Effect::SideEffect,
        "synchronizes" => Effect::Synchronizes,
        "convergent" => Effect::Convergent,
        "reads_carry" => Effect::ReadsCarry,
        "awaits_registers" => Effect::AwaitsRegisters,
        "writes_carry" => Effect::WritesCarry,
        "asynchronous" => Effect::Asynchronous,
        "volatile" => Effect::Volatile,
        "allocates" => Effect::Allocates,
        _ => return None,
    })
}
