//! What instructions work on.

use super::{Component, Expr, Literal, Name, SpecialRegister, parts};

parts! {
    /// A value that an instruction reads or writes.
    #[derive(Eq, Hash)]
    pub enum Operand {
        /// A register, variable, label or function: `%r1`, `p`, `buffer`.
        ///
        /// Only the declaration tells which, since a register needs no `%` and a variable may have one.
        /// A [`Scope`](crate::scope::Scope) finds it.
        Name(Name),
        /// One element of a vector register: `%v.x`.
        Component(Name, Component),
        /// A negated predicate: `!%p1`.
        Not(Name),
        /// A special register: `%tid.x`. Where a function declares that name for something else, it is a `Name`.
        Special(SpecialRegister),
        /// A literal or constant expression: `-1`, `0f3F800000`, `WARP_SZ * 2`.
        Immediate(Expr),
        /// A symbol or register plus a constant: `buffer+4`.
        Offset(Box<Offset>),
        /// The address of an array's element: `table[2]`.
        Element(Box<Element>),
        /// Operands in braces: `{%f1, %f2}`.
        Vector(Box<[Operand]>),
        /// `_`, a result that is thrown away.
        Sink,
    }

    /// `base+offset`
    #[derive(Eq, Hash)]
    pub struct Offset {
        /// The symbol or register.
        pub base: Name,
        /// What is added to it.
        pub offset: Expr,
    }

    /// `array[index]`
    #[derive(Eq, Hash)]
    pub struct Element {
        /// The array.
        pub array: Name,
        /// A constant, a register, or a register plus a constant. It counts elements, not bytes.
        pub index: Operand,
    }
}

/// A place in memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(deny_unknown_fields, rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Address {
    /// `[base]` or `[base+offset]`
    Based {
        /// A register or a variable.
        base: Name,
        /// Bytes from there.
        #[cfg_attr(feature = "serde", serde(default))]
        offset: Option<Expr>,
    },
    /// `[16]`
    Absolute(Expr),
    /// `table[%r1+1]`
    Element(Box<Element>),
}

const _: () = assert!(size_of::<Operand>() <= 24 && size_of::<Option<Operand>>() <= 24 && size_of::<Address>() <= 32);

impl Operand {
    /// The register or symbol, if the operand is one or is built on one: `%v.x`, `!p`, `a+4`, `a[1]`.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) | Self::Component(name, _) | Self::Not(name) => Some(name),
            Self::Offset(offset) => Some(&offset.base),
            Self::Element(element) => Some(&element.array),
            Self::Special(_) | Self::Immediate(_) | Self::Vector(_) | Self::Sink => None,
        }
    }

    /// The value, if the operand is an integer constant.
    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Self::Immediate(expr) => expr.as_i64(),
            _ => None,
        }
    }
}

impl Address {
    /// The register, variable or array that it starts from.
    pub fn base(&self) -> Option<&Name> {
        match self {
            Self::Based { base, .. } => Some(base),
            Self::Element(element) => Some(&element.array),
            Self::Absolute(_) => None,
        }
    }

    /// The bytes from the base, or from 0 without one. `None` for an array's element, and for an invalid constant.
    pub fn offset(&self) -> Option<i64> {
        match self {
            Self::Based { offset: None, .. } => Some(0),
            Self::Based { offset: Some(offset), .. } | Self::Absolute(offset) => offset.as_i64(),
            Self::Element(_) => None,
        }
    }

    /// The source of a `mov` that computes it: `%rd1+8` for `[%rd1+8]`.
    pub fn to_operand(&self) -> Operand {
        match self.clone() {
            Self::Based { base, offset: None } => Operand::Name(base),
            Self::Based { base, offset: Some(offset) } => Operand::Offset(Box::new(Offset { base, offset })),
            Self::Absolute(address) => Operand::Immediate(address),
            Self::Element(element) => Operand::Element(element),
        }
    }
}

impl Offset {
    /// `base+offset`
    pub fn new(base: Name, offset: impl Into<Expr>) -> Self {
        Self { base, offset: offset.into() }
    }
}

impl Element {
    /// `array[index]`
    pub fn new(array: Name, index: impl Into<Operand>) -> Self {
        Self { array, index: index.into() }
    }
}

impl From<Name> for Operand {
    /// A special register's name gives [`Operand::Special`], as in parsing.
    fn from(name: Name) -> Self {
        SpecialRegister::named(&name).map_or(Self::Name(name), Self::Special)
    }
}

impl From<SpecialRegister> for Operand {
    #[inline]
    fn from(register: SpecialRegister) -> Self {
        Self::Special(register)
    }
}

impl From<Literal> for Operand {
    #[inline]
    fn from(literal: Literal) -> Self {
        Self::Immediate(literal.into())
    }
}

impl From<Expr> for Operand {
    fn from(expr: Expr) -> Self {
        Self::Immediate(expr)
    }
}

impl From<Name> for Address {
    fn from(base: Name) -> Self {
        Self::Based { base, offset: None }
    }
}
