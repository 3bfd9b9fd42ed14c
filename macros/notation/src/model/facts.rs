//! The facts of one form. What the form itself settles is folded away, and a fact that never applies is left out.
//!
//! `docs/facts.md` says how each is written. A `when` of `None` always holds.

use std::fmt;

use crate::token::Text;
use crate::vocabulary::{ScalarType, StateSpace};

/// `requires(7.8, sm_90 if .cluster)`
#[derive(Clone, Debug, PartialEq)]
pub struct Requirement {
    /// Its condition.
    pub when: Option<Term>,
    /// The lowest version.
    pub version: Option<Version>,
    /// Any one of them will do.
    pub targets: Vec<Target>,
}

/// A version of PTX.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// 7 in `7.8`.
    pub major: u16,
    /// 8 in `7.8`.
    pub minor: u16,
}

impl Version {
    /// As [`Term::Version`] has it.
    pub(crate) fn number(self) -> i64 {
        100 * i64::from(self.major) + i64::from(self.minor)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// `sm_90a`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// Its number.
    pub number: u16,
    /// Its suffix.
    pub features: FeatureSet,
}

impl Target {
    /// Whether a module for this target has what `needed` has.
    pub(crate) fn meets(self, needed: Self) -> bool {
        self.features >= needed.features
            && match needed.features {
                FeatureSet::Baseline => self.number >= needed.number,
                FeatureSet::Family => self.number >= needed.number && self.number / 10 == needed.number / 10,
                FeatureSet::Specific => self.number == needed.number,
            }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match self.features {
            FeatureSet::Baseline => "",
            FeatureSet::Family => "f",
            FeatureSet::Specific => "a",
        };
        write!(f, "sm_{}{suffix}", self.number)
    }
}

/// The suffix of a target. Each has all that those before it have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FeatureSet {
    /// It has none.
    Baseline,
    /// `f`
    Family,
    /// `a`
    Specific,
}

/// `rule(when => then, "message")`
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Its condition.
    pub when: Option<Term>,
    /// What must hold.
    pub then: Term,
    /// What to say if it does not.
    pub message: Option<Text>,
}

/// What `operands(..)` says about one operand.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// Its condition.
    pub when: Option<Term>,
    /// What the instruction does with the operand.
    pub role: Role,
    /// The operand is of any one of them.
    pub kinds: Vec<Kind>,
}

/// What an instruction does with an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It is read. So are the registers of an address, whatever happens to the memory there.
    Read,
    /// It is written.
    Written,
    /// It is both, as an accumulator is.
    Both,
}

impl Role {
    /// Whether its value before the instruction matters.
    pub const fn is_read(self) -> bool {
        !matches!(self, Self::Written)
    }

    /// Whether the instruction changes it.
    pub const fn is_written(self) -> bool {
        !matches!(self, Self::Read)
    }
}

/// What an operand can be.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `.u32`, `reg .type+`, `imm .f32`
    Typed {
        /// Its type.
        ty: TypeOf,
        /// Whether a wider register will do.
        wider: bool,
        /// Whether it can be a register.
        register: bool,
        /// Whether it can be a constant.
        constant: bool,
    },
    /// `imm(..)`: an integer in one of these runs, or any if there are none.
    Integer(Vec<Run>),
    /// `[kind; count]`, where the count may be open.
    Vector(Vec<Kind>, Option<Term>),
    /// `_`
    Sink,
    /// `special`
    Special,
    /// `symbol`
    Symbol,
    /// `label`
    Label,
    /// `targets`
    Targets,
    /// `texref`, `samplerref` or `surfref`
    Opaque(ScalarType),
    /// `callee`
    Callee,
    /// `signature`
    Signature,
    /// `arguments`
    Arguments,
    /// `results`
    Results,
    /// `any`
    Any,
    /// `load`, `store`, `atomic`, `update` or `address`
    Memory(Access),
}

/// `24..=256 by 8`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The lowest value.
    pub first: i64,
    /// No value is higher.
    pub last: i64,
    /// From one value to the next.
    pub step: i64,
}

/// A type, which may depend on the statement.
#[derive(Clone, Debug, PartialEq)]
pub enum TypeOf {
    /// Always this one.
    Fixed(ScalarType),
    /// Always this one, which the block declares. The word has its dot.
    Declared(String),
    /// The one that this modifier names.
    Modifier(u8),
    /// The one of twice the width.
    Wide(Box<TypeOf>),
}

/// The memory at an address.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    /// `None` if the address is only named.
    pub kind: Option<AccessKind>,
    /// Where it lies.
    pub space: Space,
    /// Where a generic address must point.
    pub within: Option<StateSpace>,
    /// `None` for the first type's size times the vector length.
    pub bytes: Option<Term>,
    /// Which registers can hold the address.
    pub width: AddressWidth,
}

/// Whether a 32-bit register can hold an address in a module of 64-bit addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressWidth {
    /// It can, since ptxas widens it.
    Any,
    /// `wide`: not a global or a generic one.
    WideIfGlobal,
    /// `always wide`: in no state space.
    AlwaysWide,
}

/// What happens to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// It is read.
    Load,
    /// It is written.
    Store,
    /// It is read and written in one step.
    Atomic,
    /// It is read and written.
    Update,
}

/// The state space of an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The statement's first state space, else the generic one.
    First,
    /// Always this one.
    Fixed(StateSpace),
    /// The one that this modifier names.
    Modifier(u8),
    /// `generic`
    Generic,
    /// `tmem`
    TensorMemory,
    /// `texture`
    Texture,
    /// `surface`
    Surface,
    /// `fabric`
    Fabric,
}

/// A number. A condition is one that is 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// The same for every statement of the form.
    Number(i64),
    /// It cannot be known.
    Unknown,
    /// The modifier has one of these values.
    Is(u8, Vec<u16>),
    /// Two modifiers have the same words.
    Same(u8, u8),
    /// The first number in a modifier's word.
    Count(u8),
    /// The number after this letter in the shape.
    Extent(char),
    /// `bits(.type)`
    Bits(TypeOf),
    /// `float(.type)`
    IsFloat(TypeOf),
    /// `signed(.type)`
    IsSigned(TypeOf),
    /// The optional operand is there.
    Given(u8),
    /// The operand is written so.
    HasShape(u8, Written),
    /// `reg(a)`
    IsRegister(u8),
    /// `pred(a)`
    IsPredicate(u8),
    /// `value(a)`
    Value(u8),
    /// `len(a)`
    Length(u8),
    /// `sinks(a)`
    Sinks(u8),
    /// The module's version: 804 for 8.4.
    Version,
    /// The module's target meets this one.
    Target(Target),
    /// The module's address size.
    AddressSize,
    /// The module's target has `texmode_independent`.
    TexmodeIndependent,
    /// `!`
    Not(Box<Term>),
    /// An operator and its two sides.
    Binary(BinaryOp, Box<Term>, Box<Term>),
}

/// How an operand is written in a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// `imm(a)`
    Constant,
    /// `vector(a)`
    InBraces,
    /// `sink(a)`
    Sink,
}

/// An operator, as in Rust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl BinaryOp {
    /// How it is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    /// An operator binds more tightly than those with a lower number.
    pub const fn precedence(self) -> u8 {
        match self {
            Self::Or => 0,
            Self::And => 1,
            Self::Equal | Self::NotEqual | Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 2,
            Self::Add | Self::Subtract => 3,
            Self::Multiply | Self::Divide | Self::Remainder => 4,
        }
    }
}

impl Term {
    /// Whether it holds, if that is the same for every statement of the form.
    pub fn truth(&self) -> Option<bool> {
        match self {
            Self::Number(number) => Some(*number != 0),
            _ => None,
        }
    }
}
