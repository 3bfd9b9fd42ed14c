//! What compiling a block gives: the table of each form, and the names and comments from which the macro makes types.

use crate::table::Syntax;
use crate::token::{Location, Text};

/// The forms of one block, and the sets that they use.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// The name of the enum of forms: `CpAsync`.
    pub name: String,
    /// What the manual calls the instruction: `cp.async`.
    pub title: String,
    /// The block's `//!` comments.
    pub docs: Vec<Text>,
    /// The first words of its forms, sorted, each once.
    pub opcodes: Vec<String>,
    /// The forms, in the order in which the parser tries them. There is at least one.
    pub forms: Vec<Form>,
    /// The sets that modifiers choose from.
    pub sets: Vec<Set>,
}

/// One Syntax line.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// Its modifiers, operands and facts.
    pub syntax: &'static Syntax,
    /// Its variant in the enum of forms: `F32`.
    pub variant: String,
    /// Where its opcode stands.
    pub location: Location,
    /// Its `///` comments.
    pub docs: Vec<Text>,
}

/// The choices of one or more modifiers, which become one type in Rust.
#[derive(Clone, Debug, PartialEq)]
pub struct Set {
    /// The name of that type: `Rnd`.
    pub name: String,
    /// The set's name in the first line that uses it: `.rnd`.
    pub placeholder: String,
    /// Its `///` comments.
    pub docs: Vec<Text>,
    /// Its choices.
    pub members: Members,
}

/// The choices of a set.
#[derive(Clone, Debug, PartialEq)]
pub enum Members {
    /// One or more members, in the order of their values.
    Listed(Vec<Member>),
    /// A lane selector, which has too many spellings to list.
    Template(Template),
}

/// One choice of a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its variant in the set's enum: `RelaxedSys`.
    pub variant: String,
    /// Its spelling: `.relaxed.sys`.
    pub words: String,
}

/// A letter and some digits: `.bxyzw, where x,y,z,w are from { 0, ..., 7 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    /// The letter.
    pub prefix: char,
    /// How many digits follow the letter.
    pub digits: u8,
    /// How many values each digit has.
    pub radix: u8,
}

/// `facts name { .. }`, for other blocks to use.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedFacts {
    /// The name, which is also a valid identifier in Rust.
    pub name: Text,
    /// Where the group in braces stands.
    pub body: Location,
}
