//! Conditions and numbers in facts, and their values. What cannot be known is `None`.

use super::{OperandRef, Shapes, Syntax, TypeOf, Values, split_words};
use crate::ast::{Architecture, BinaryOp, Operand, Value, Version};
use crate::vocabulary::ScalarType;

/// A condition is a number that is 0 or 1. Modifiers and operands go by their indices.
#[derive(Clone, Copy)]
pub enum Term {
    Number(i64),
    Unknown,
    /// The modifier has one of these values.
    Is(u8, &'static [u16]),
    /// Two modifiers have the same words.
    Same(u8, u8),
    /// The first number in a modifier's word.
    Count(u8),
    /// The number after this letter in the shape.
    Extent(char),
    Bits(TypeOf),
    IsFloat(TypeOf),
    IsSigned(TypeOf),
    Given(u8),
    HasShape(u8, Shapes),
    IsRegister(u8),
    IsPredicate(u8),
    Value(u8),
    Length(u8),
    Sinks(u8),
    /// 804 for 8.4.
    Version,
    Target(Architecture),
    AddressSize,
    TexmodeIndependent,
    Not(&'static Term),
    Binary(BinaryOp, &'static Term, &'static Term),
}

/// What a module's header says.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Header {
    pub version: Option<Version>,
    pub target: Option<Architecture>,
    pub address_size: Option<u32>,
    pub texmode_independent: Option<bool>,
}

/// What is known of an instruction's operands.
pub trait OperandFacts {
    fn get(&self, index: usize) -> Option<OperandRef<'_>>;

    /// The type of the register that the operand names, `Some(None)` if it names none, and `None` if that is unknown.
    fn register_type(&self, _index: usize) -> Option<Option<ScalarType>> {
        None
    }
}

/// As much as is known of one instruction.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub syntax: &'static Syntax,
    pub values: &'a Values,
    pub operands: Option<&'a dyn OperandFacts>,
    pub header: Header,
}

impl<'a> Environment<'a> {
    /// Knows the modifiers alone.
    pub fn new(syntax: &'static Syntax, values: &'a Values) -> Self {
        Self { syntax, values, operands: None, header: Header::default() }
    }

    pub(crate) fn word(&self, index: u8) -> &'static str {
        self.syntax.modifiers[usize::from(index)].word(self.values[usize::from(index)])
    }

    /// The words after the opcode.
    pub(crate) fn words(&self) -> impl Iterator<Item = &'static str> {
        (1..self.syntax.mnemonic().len()).flat_map(|index| split_words(self.word(index as u8)))
    }

    pub fn holds(&self, term: &Term) -> Option<bool> {
        self.number(term).map(|number| number != 0)
    }

    pub fn number(&self, term: &Term) -> Option<i64> {
        let operand = |index: u8| self.operands.map(|operands| operands.get(index.into()));
        let register = |index: u8| self.operands?.register_type(index.into());
        Some(match *term {
            Term::Number(number) => number,
            Term::Unknown => return None,
            Term::Is(index, values) => values.contains(&self.values[usize::from(index)]).into(),
            Term::Same(a, b) => (self.word(a) == self.word(b)).into(),
            Term::Count(index) => first_number(self.word(index)).unwrap_or(1),
            Term::Extent(letter) => self.extent(letter)?,
            Term::Bits(ty) => self.type_of(ty)?.bits().into(),
            Term::IsFloat(ty) => self.type_of(ty).is_some_and(ScalarType::is_float).into(),
            Term::IsSigned(ty) => self.type_of(ty).is_some_and(ScalarType::is_signed).into(),
            Term::Given(index) => operand(index)?.is_some().into(),
            Term::HasShape(index, shapes) => operand(index)?.is_some_and(|it| shapes.has(Shapes::of(it))).into(),
            Term::IsRegister(index) => register(index)?.is_some().into(),
            Term::IsPredicate(index) => (register(index)? == Some(ScalarType::Pred)).into(),
            Term::Value(index) => match operand(index)?? {
                OperandRef::Value(Operand::Immediate(constant)) => rounded_up(constant.evaluate().ok()?)?,
                _ => return None,
            },
            Term::Length(index) => match operand(index)?? {
                OperandRef::Value(Operand::Vector(elements)) => elements.len() as i64,
                OperandRef::List(elements) => elements.len() as i64,
                _ => return None,
            },
            Term::Sinks(index) => {
                let elements = operand(index)?.map_or(&[][..], OperandRef::elements);
                elements.iter().filter(|element| matches!(element, Operand::Sink)).count() as i64
            }
            Term::Version => self.header.version.map(|it| 100 * i64::from(it.major) + i64::from(it.minor))?,
            Term::Target(needed) => self.header.target?.meets(needed).into(),
            Term::AddressSize => self.header.address_size?.into(),
            Term::TexmodeIndependent => self.header.texmode_independent?.into(),
            Term::Not(inner) => (!self.holds(inner)?).into(),
            Term::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => self.logical(op, left, right)?.into(),
            Term::Binary(op, left, right) => arithmetic(op, self.number(left)?, self.number(right)?)?,
        })
    }

    /// The number after `letter` in a matrix shape such as `.m16n8k8`.
    fn extent(&self, letter: char) -> Option<i64> {
        let shape = self.words().find(|word| matches!(word.as_bytes(), [b'.', b'm', b'0'..=b'9', ..]))?;
        let (_, after_letter) = shape.split_once(letter)?;
        first_number(after_letter)
    }

    /// `&&` or `||`. One side can decide it while the other is unknown.
    fn logical(&self, op: BinaryOp, left: &Term, right: &Term) -> Option<bool> {
        let decisive = op == BinaryOp::Or;
        let left = self.holds(left);
        if left == Some(decisive) {
            return left;
        }
        let right = self.holds(right);
        if right == Some(decisive) || left.is_some() { right } else { None }
    }

    /// The modifiers that are written and that give `term` its value, for a message to name.
    pub(crate) fn witnesses(&self, term: &Term, found: &mut Vec<u8>) {
        let mut add = |index: u8| {
            if self.values[usize::from(index)] != 0 && !found.contains(&index) {
                found.push(index);
            }
        };
        match *term {
            Term::Is(index, _) | Term::Count(index) => add(index),
            Term::Bits(TypeOf::Modifier(index)) | Term::IsFloat(TypeOf::Modifier(index)) => add(index),
            Term::IsSigned(TypeOf::Modifier(index)) => add(index),
            Term::Same(a, b) => {
                add(a);
                add(b);
            }
            Term::Not(inner) => self.witnesses(inner, found),
            Term::Binary(op, left, right) => {
                let is_logical = matches!(op, BinaryOp::And | BinaryOp::Or);
                for side in [left, right] {
                    if !is_logical || self.holds(side) == self.holds(term) {
                        self.witnesses(side, found);
                    }
                }
            }
            _ => {}
        }
    }

    /// The words or operands of which any one would make the false `term` true. Empty if it is not that simple.
    pub(crate) fn remedies(&self, term: &Term) -> Vec<&'static str> {
        match *term {
            Term::Is(index, values) => {
                let words = values.iter().map(|value| self.syntax.modifiers[usize::from(index)].word(*value));
                words.filter(|word| !word.is_empty()).collect()
            }
            Term::Given(index) => vec![self.syntax.operands[usize::from(index)].name],
            Term::Binary(BinaryOp::Or, left, right) => [self.remedies(left), self.remedies(right)].concat(),
            Term::Binary(BinaryOp::And, left, right) => {
                self.remedies(if self.holds(left) == Some(false) { left } else { right })
            }
            _ => Vec::new(),
        }
    }
}

impl Term {
    /// The first operand that it is about.
    pub(crate) fn first_operand(&self) -> Option<u8> {
        match *self {
            Self::Given(index) | Self::HasShape(index, _) | Self::IsRegister(index) | Self::IsPredicate(index) => {
                Some(index)
            }
            Self::Value(index) | Self::Length(index) | Self::Sinks(index) => Some(index),
            Self::Not(inner) => inner.first_operand(),
            Self::Binary(_, left, right) => left.first_operand().or(right.first_operand()),
            _ => None,
        }
    }
}

/// An integer, or the one next above a float as an `.f32`. So `> 0` and `<= 1` are exact, and false for a NaN.
fn rounded_up(value: Value) -> Option<i64> {
    value.as_i64().or_else(|| Some((value.as_f64()? as f32).ceil() as i64))
}

/// Any operator but `&&` and `||`. `None` if it overflows.
fn arithmetic(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::Divide => a.checked_div(b),
        BinaryOp::Remainder => a.checked_rem(b),
        _ => op.compare(Some(a.cmp(&b))).map(i64::from),
    }
}

fn first_number(word: &str) -> Option<i64> {
    word.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
