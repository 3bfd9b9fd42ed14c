//! Parses the arguments of `registers(..)`.

use super::conditions::{Condition, FactReader};
use super::cursor::Cursor;
use crate::diagnostic::Result;
use crate::table::RegisterUse;

/// `raises value(count) if .inc`
#[derive(Clone)]
pub struct RegisterCount {
    pub usage: RegisterUse,
    pub count: Condition,
    pub when: Option<Condition>,
}

impl FactReader<'_> {
    pub fn register_count(&mut self, cursor: &mut Cursor<'_>) -> Result<RegisterCount> {
        let usage = match cursor.peek_word() {
            Some("needs") => RegisterUse::Needs,
            Some("raises") => RegisterUse::Raises,
            Some("lowers") => RegisterUse::Lowers,
            _ => return cursor.expected("`needs`, `raises` or `lowers`"),
        };
        cursor.skip(1);
        Ok(RegisterCount { usage, count: self.condition(cursor)?, when: self.if_condition(cursor)? })
    }
}
