//! What a block means: its forms and sets, each with its name in Rust, and each form with the facts that apply to it.
//!
//! Within a form, modifiers and operands go by their indices.

mod declared;
mod effects;
mod facts;
mod registers;

pub use declared::{DeclaredRegister, DeclaredType, Vocabulary};
pub use effects::{Effect, IndirectAccess, StatedEffect};
pub use facts::{
    Access, AccessKind, AddressWidth, BinaryOp, Declaration, FeatureSet, Kind, Requirement, Role, Rule, Run, Space,
    Target, Term, TypeOf, Version, Written,
};
pub use registers::{RegisterCount, RegisterUse};

use crate::token::{Location, Text};
use crate::vocabulary::{Rounding, ScalarType, StateSpace};

/// The forms of one block.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// Of the enum of forms: `CpAsync`.
    pub name: String,
    /// What the manual calls it: `cp.async`.
    pub title: String,
    /// The block's `//!` comments.
    pub docs: Vec<Text>,
    /// The first words of its forms, sorted, each once.
    pub opcodes: Vec<String>,
    /// In the order in which they are tried. There is at least one.
    pub forms: Vec<Form>,
    /// The sets that its modifiers choose from.
    pub sets: Vec<Set>,
}

impl Instruction {
    /// What can be written for a modifier of one of its forms. Empty for a [`Template`].
    pub fn choices<'a>(&'a self, modifier: &'a Modifier) -> Vec<&'a str> {
        match &modifier.kind {
            ModifierKind::Fixed(words) | ModifierKind::Flag { words, .. } => vec![words],
            ModifierKind::Set { set, .. } => match &self.sets[*set].members {
                Members::Listed(members) => members.iter().map(|member| member.words.as_str()).collect(),
                Members::Template(_) => Vec::new(),
            },
        }
    }
}

/// One Syntax line.
#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// Of its struct: `FmaF32`.
    pub name: String,
    /// Its variant in the enum of forms: `F32`.
    pub variant: String,
    /// Of its opcode.
    pub location: Location,
    /// Its `///` comments.
    pub docs: Vec<Text>,
    /// The line, evenly spaced.
    pub line: String,
    /// The instruction's dotted name. Empty if the first word is one of several.
    pub opcode: String,
    /// Whether the enum of forms holds it in a `Box`.
    pub is_boxed: bool,
    /// The first is the opcode. After the mnemonic's come those that stand on operands.
    pub modifiers: Vec<Modifier>,
    /// Members of tuples, pairs and vectors are operands of their own.
    pub operands: Vec<Operand>,
    /// The versions and targets that it needs.
    pub requirements: Vec<Requirement>,
    /// What its sets allow and ptxas does not.
    pub rules: Vec<Rule>,
    /// The modifiers whose set must have the same member throughout a function.
    pub uniform: Vec<u8>,
    /// How it bears on its kernel's budget of registers.
    pub registers: Vec<RegisterCount>,
    /// What it does besides giving its results. `None` if that is not stated.
    pub effects: Option<Vec<StatedEffect>>,
    /// The memory that its descriptors and handles lead to.
    pub indirect_accesses: Vec<IndirectAccess>,
}

/// The opcode, a modifier, or the selector or sign of an operand.
///
/// In a statement it has a value: 0 if it is absent, and else its choice, counted from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    /// What can be written.
    pub kind: ModifierKind,
    /// Whether it must be.
    pub presence: Presence,
    /// Where.
    pub position: Position,
}

/// What can be written for a modifier. Words have their dots, except in an opcode.
#[derive(Clone, Debug, PartialEq)]
pub enum ModifierKind {
    /// A word that is always there, and has no field: `.f32`.
    Fixed(String),
    /// Words that are there or not: `{.xorsign.abs}`.
    Flag {
        /// Its `bool` field.
        field: String,
        /// All of them.
        words: String,
    },
    /// A member of a set: `.rnd`.
    Set {
        /// Its field.
        field: String,
        /// The set's name in this line.
        placeholder: String,
        /// An index into [`Instruction::sets`].
        set: usize,
    },
}

/// Whether a modifier or an operand must be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// It must.
    Required,
    /// It may.
    Optional,
    /// It is there exactly when the one before is, as `.scope` is in `{.sem.scope}`.
    WithPrevious,
}

/// Where a modifier stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// In the dotted name, where it cannot move.
    Head,
    /// Anywhere after the dotted name.
    Free,
    /// On an operand, as a selector or a minus sign.
    OnOperand,
}

/// The choices of one or more modifiers, and their type in Rust.
#[derive(Clone, Debug, PartialEq)]
pub struct Set {
    /// Of its type: `Rnd`.
    pub name: String,
    /// Its name in the first line that uses it: `.rnd`.
    pub placeholder: String,
    /// Its `///` comments.
    pub docs: Vec<Text>,
    /// Its choices.
    pub members: Members,
}

/// The choices of a set.
#[derive(Clone, Debug, PartialEq)]
pub enum Members {
    /// One or more, in the order of their values.
    Listed(Vec<Member>),
    /// Too many to list.
    Template(Template),
}

/// One choice of a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// Its variant: `RelaxedSys`.
    pub variant: String,
    /// Its spelling: `.relaxed.sys`.
    pub words: String,
}

/// A letter and some digits: `.bxyzw, where x,y,z,w are from { 0, ..., 7 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    /// The letter.
    pub prefix: char,
    /// How many digits follow.
    pub digits: u8,
    /// How many values each has.
    pub radix: u8,
}

/// The members of a set, in order, as words of the vocabulary.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// All are data types.
    Types(Vec<ScalarType>),
    /// All are state spaces.
    Spaces(Vec<StateSpace>),
    /// All are roundings.
    Roundings(Vec<Rounding>),
}

impl Set {
    /// What its members are, if they are all of one kind. Its type converts into the enum of that kind.
    pub fn meaning(&self) -> Option<Meaning> {
        let Members::Listed(members) = &self.members else { return None };
        if let Some(types) = members.iter().map(|member| ScalarType::from_word(&member.words)).collect() {
            return Some(Meaning::Types(types));
        }
        if let Some(spaces) = members.iter().map(|member| StateSpace::from_word(&member.words)).collect() {
            return Some(Meaning::Spaces(spaces));
        }
        let roundings: Option<_> = members.iter().map(|member| Rounding::from_word(&member.words)).collect();
        roundings.map(Meaning::Roundings)
    }
}

/// One operand of a form.
#[derive(Clone, Debug, PartialEq)]
pub struct Operand {
    /// As the manual spells it.
    pub name: String,
    /// `None` for `_` and for a number.
    pub field: Option<String>,
    /// What the notation allows. Declarations narrow it.
    pub shape: Shape,
    /// How it joins the one before.
    pub place: Place,
    /// Whether it must be written.
    pub presence: Presence,
    /// The only values that it can have, if any.
    pub values: Vec<i64>,
    /// The modifier that follows it.
    pub selector: Option<u8>,
    /// The modifier that is its minus sign.
    pub minus: Option<u8>,
    /// When an optional operand is there, if that is known.
    pub present: Option<Term>,
    /// Its role where no declaration applies.
    pub role: Role,
    /// The first whose condition holds applies.
    pub declarations: Vec<Declaration>,
}

/// What the notation allows for an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `a`
    Value,
    /// `16`, or a name with a set of numbers.
    Constant,
    /// `{ mask }`
    Braces,
    /// `[a]`
    Address,
    /// `(param-list)`
    List,
    /// `_`
    Sink,
}

/// How an operand joins the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// After a comma, or as the first.
    Next,
    /// `p` in `d|p`.
    AfterPipe,
    /// `a` in `[a, b]`.
    TupleFirst,
    /// `b` in `[a, b]`.
    TupleNext,
    /// `a` in `{a, b}`.
    VectorFirst,
    /// `b` in `{a, b}`.
    VectorNext,
}

/// `facts name { .. }`, for other blocks to use.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedFacts {
    /// It is also an identifier in Rust.
    pub name: Text,
    /// Of the group in braces.
    pub body: Location,
}
