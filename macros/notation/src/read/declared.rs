//! Parses the arguments of `type(..)` and `special(..)`.

use super::cursor::Cursor;
use super::facts::version_and_targets;
use crate::diagnostic::{Result, fail};
use crate::table::{leak, leak_str};
use crate::vocabulary::{DeclaredRegister, DeclaredType, Rounding, ScalarType, StateSpace, TypeClass, Vocabulary};

const MAX_TYPE_BITS: u32 = 4096;

const CLASSES: &str = "the type's class: `bits`, `unsigned`, `signed` or `float`";

/// The types and special registers that a block has declared so far.
#[derive(Default)]
pub struct Declarations {
    types: Vec<DeclaredType>,
    registers: Vec<DeclaredRegister>,
}

impl Declarations {
    pub fn finish(self) -> &'static Vocabulary {
        leak(Vocabulary { types: self.types.leak(), registers: self.registers.leak() })
    }
}

/// `.b256, 256, bits`
pub fn declare_type(cursor: &mut Cursor<'_>, vocabulary: &mut Declarations) -> Result<()> {
    let location = cursor.location();
    let Some(word) = cursor.eat_prefixed(".") else { return cursor.expected("a new type such as `.b256`") };
    let word = format!(".{word}");
    if StateSpace::from_word(&word).is_some() || Rounding::from_word(&word).is_some() {
        return fail(location, format!("`{word}` is a state space or a rounding, and cannot be a type"));
    }
    comma_before(cursor, "the type's width in bits")?;
    let bits = width(cursor)?;
    comma_before(cursor, CLASSES)?;
    let class = class(cursor)?;
    // A block must go on working once a later release has built its type in.
    if ScalarType::from_word(&word).is_some() {
        return Ok(());
    }

    let ty = DeclaredType { word: leak_str(&word), bits, class };
    match vocabulary.types.iter().find(|earlier| earlier.word == ty.word) {
        Some(earlier) if *earlier != ty => {
            return fail(location, format!("`{}` is already declared with another width or class", ty.word));
        }
        Some(_) => {}
        None => vocabulary.types.push(ty),
    }
    Ok(())
}

/// `%tile_id, .v4.u32, 9.6, sm_130`
pub fn declare_register(cursor: &mut Cursor<'_>, vocabulary: &mut Declarations) -> Result<()> {
    let location = cursor.location();
    let Some(name) = cursor.eat_prefixed("%") else { return cursor.expected("a new register such as `%tile_id`") };
    comma_before(cursor, "the register's type")?;
    let is_vector = eat_vector(cursor);
    let ty = register_type(cursor)?;
    let mut register = DeclaredRegister { name: format!("%{name}").leak(), ty, is_vector, version: None, targets: &[] };
    if cursor.eat(",") {
        (register.version, register.targets) = version_and_targets(cursor)?;
    }

    match vocabulary.registers.iter().find(|earlier| earlier.name == register.name) {
        Some(earlier) if *earlier != register => {
            return fail(location, format!("`%{name}` is already declared with another type, version or target"));
        }
        Some(_) => {}
        None => vocabulary.registers.push(register),
    }
    Ok(())
}

fn comma_before(cursor: &mut Cursor<'_>, next: &str) -> Result<()> {
    if cursor.eat(",") { Ok(()) } else { cursor.expected(&format!("`,` and {next}")) }
}

fn width(cursor: &mut Cursor<'_>) -> Result<u32> {
    let location = cursor.location();
    match u32::try_from(cursor.integer()?) {
        Ok(bits @ 1..=MAX_TYPE_BITS) => Ok(bits),
        _ => fail(location, format!("a type has 1 to {MAX_TYPE_BITS} bits")),
    }
}

fn class(cursor: &mut Cursor<'_>) -> Result<TypeClass> {
    let start = *cursor;
    match cursor.word(CLASSES)? {
        "bits" => Ok(TypeClass::Bits),
        "unsigned" => Ok(TypeClass::Unsigned),
        "signed" => Ok(TypeClass::Signed),
        "float" => Ok(TypeClass::Float),
        _ => start.expected(CLASSES),
    }
}

fn eat_vector(cursor: &mut Cursor<'_>) -> bool {
    let mut ahead = *cursor;
    let is_vector = ahead.eat_prefixed(".") == Some("v4");
    if is_vector {
        *cursor = ahead;
    }
    is_vector
}

fn register_type(cursor: &mut Cursor<'_>) -> Result<ScalarType> {
    let location = cursor.location();
    let Some(word) = cursor.eat_prefixed(".") else { return cursor.expected("a type such as `.u32` or `.v4.u32`") };
    match ScalarType::from_word(&format!(".{word}")) {
        Some(ty) => Ok(ty),
        None => fail(location, format!("`.{word}` is not a built-in type; write one such as `.u32` or `.v4.u32`")),
    }
}
