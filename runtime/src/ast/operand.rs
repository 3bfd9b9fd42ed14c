//! The nodes for the operands of instructions: values and addresses.

use super::{Component, Expr, Literal, Name, SpecialRegister, parts};

parts! {
    /// A value that an instruction reads or writes.
    ///
    /// ```
    /// use ptx_instr::Operand;
    ///
    /// assert!(matches!("%tid.x".parse()?, Operand::Special(_)));
    /// assert_eq!("buffer+4".parse::<Operand>()?.name().unwrap(), "buffer");
    /// assert_eq!("WARP_SZ * 2".parse::<Operand>()?.as_i64(), Some(64));
    /// assert_eq!(Operand::from(1.0_f32).to_string(), "0f3F800000");
    /// # Ok::<(), ptx_instr::PtxParseError>(())
    /// ```
    #[derive(Eq, Hash)]
    pub enum Operand {
        /// A register, variable, label or function: `%r1`, `p`, `buffer`.
        ///
        /// Only the name's declaration tells which of these it is, since a register needs no `%` and a variable may
        /// have one. A [`Scope`](crate::scope::Scope) finds the declaration.
        Name(Name),
        /// One element of a vector register: `%v.x`.
        Component(Name, Component),
        /// A negated predicate: `!%p1`.
        Not(Name),
        /// A special register: `%tid.x`. In a function that declares the same name, the operand is a `Name` instead.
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
        /// The constant that is added to the base.
        pub offset: Expr,
    }

    /// `array[index]`
    #[derive(Eq, Hash)]
    pub struct Element {
        /// The array.
        pub array: Name,
        /// A constant, a register, or a register plus a constant. The index counts elements, not bytes.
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
        /// The offset in bytes from the base.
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
    /// `[base+offset]`, or `[base]` if the offset is 0.
    pub fn new(base: &Name, offset: i64) -> Self {
        Self::Based { base: base.clone(), offset: (offset != 0).then(|| offset.into()) }
    }

    /// The register, variable or array that the address starts from.
    pub fn base(&self) -> Option<&Name> {
        match self {
            Self::Based { base, .. } => Some(base),
            Self::Element(element) => Some(&element.array),
            Self::Absolute(_) => None,
        }
    }

    /// The offset in bytes from the base, or the absolute address. `None` for an array's element, and for an invalid
    /// constant.
    pub fn offset(&self) -> Option<i64> {
        match self {
            Self::Based { offset: None, .. } => Some(0),
            Self::Based { offset: Some(offset), .. } | Self::Absolute(offset) => offset.as_i64(),
            Self::Element(_) => None,
        }
    }

    /// The operand with which a `mov` computes this address: `%rd1+8` for `[%rd1+8]`.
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

impl<T: Into<Self>, const N: usize> From<[T; N]> for Operand {
    /// A vector: `{a, b}`.
    fn from(elements: [T; N]) -> Self {
        Self::Vector(elements.map(Into::into).into())
    }
}

macro_rules! from_references {
    ($($from:ty => $to:ty),+) => {$(
        impl From<&$from> for $to {
            fn from(node: &$from) -> Self {
                node.clone().into()
            }
        }
    )+};
}

from_references!(Name => Operand, Name => Address, Operand => Operand, Address => Address);
