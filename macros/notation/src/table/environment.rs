//! Evaluates facts for one statement.
//!
//! The logic has three values. A caller may know only the modifiers, or also the operands and the module's header. A
//! term that depends on anything unknown is `None`, and the checker reports nothing about it.

use super::{Access, BinaryOp, Declaration, Rule, Shapes, Slot, Space, Syntax, Term, TypeOf, Values, split_words};
use crate::vocabulary::{Architecture, ScalarType, StateSpace, Version};

/// Stands in [`Values`] for a modifier of which it is not known whether or how it is written.
pub const UNDECIDED: u16 = u16::MAX;

/// What a module's header says. A field is `None` if it is unknown.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Header {
    /// The `.version`.
    pub version: Option<Version>,
    /// The architecture in `.target`.
    pub target: Option<Architecture>,
    /// The `.address_size`.
    pub address_size: Option<u32>,
    /// Whether `.target` has `texmode_independent`.
    pub texmode_independent: Option<bool>,
}

/// What facts can ask about a statement's operands, each by its index in the form.
pub trait Operands {
    /// How the operand is written. [`Shapes::NONE`] if it is absent.
    fn shape(&self, index: usize) -> Shapes;
    /// The operand's value, if it is a constant.
    fn value(&self, index: usize) -> Option<i64>;
    /// The number of elements, if the operand is a vector or a list.
    fn length(&self, index: usize) -> Option<i64>;
    /// How many of the operand's elements are `_`.
    fn sinks(&self, index: usize) -> i64;
    /// The type of the register that the operand names, `Some(None)` if it names none, and `None` if that is unknown.
    fn register(&self, index: usize) -> Option<Option<ScalarType>>;
}

/// As much as is known of one statement. `O` gives the answers about its [`Operands`].
pub struct Environment<'a, O: ?Sized> {
    /// The statement's form.
    pub syntax: &'static Syntax,
    /// Its modifiers.
    pub values: &'a Values,
    /// Its operands, if they are known.
    pub operands: Option<&'a O>,
    /// The header of its module.
    pub header: Header,
}

impl<O: ?Sized> Clone for Environment<'_, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O: ?Sized> Copy for Environment<'_, O> {}

impl<'a, O: Operands + ?Sized> Environment<'a, O> {
    /// An environment that knows the modifiers alone.
    pub fn new(syntax: &'static Syntax, values: &'a Values) -> Self {
        Self { syntax, values, operands: None, header: Header::default() }
    }

    /// The spelling of the modifier at `index`. Empty if it is absent.
    pub fn word(&self, index: u8) -> &'static str {
        self.syntax.modifiers[usize::from(index)].word(self.values[usize::from(index)])
    }

    /// The mnemonic's words after the opcode, each with its dot.
    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        (1..self.syntax.mnemonic().len()).flat_map(|index| split_words(self.word(index as u8)))
    }

    /// Whether a fact with the condition `when` applies.
    pub fn applies(&self, when: Option<&Term>) -> Option<bool> {
        when.map_or(Some(true), |term| self.holds(term))
    }

    /// Whether the statement keeps a rule.
    pub fn keeps(&self, rule: &Rule) -> Option<bool> {
        let applies = self.applies(rule.when);
        if applies == Some(false) || self.holds(rule.then)? {
            return Some(true);
        }
        if applies == Some(true) { Some(false) } else { None }
    }

    /// The rules of the form that the statement is known to break.
    pub fn broken_rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.syntax.rules.iter().filter(|rule| self.keeps(rule) == Some(false))
    }

    /// The declarations of an operand that may apply, up to the first that is known to.
    pub fn declarations(&self, slot: &'static Slot) -> impl Iterator<Item = &'static Declaration> {
        let mut is_settled = false;
        slot.declarations.iter().filter(move |declaration| {
            let applies = if is_settled { Some(false) } else { self.applies(declaration.when) };
            is_settled |= applies == Some(true);
            applies != Some(false)
        })
    }

    /// Whether a condition holds.
    pub fn holds(&self, term: &Term) -> Option<bool> {
        self.number(term).map(|number| number != 0)
    }

    /// The value of a term. `None` if it is unknown, or if its arithmetic overflows.
    pub fn number(&self, term: &Term) -> Option<i64> {
        Some(match *term {
            Term::Number(number) => number,
            Term::Unknown => return None,
            Term::Is(index, values) => values.contains(&self.values[usize::from(self.decided(index)?)]).into(),
            Term::Same(a, b) => (self.word(self.decided(a)?) == self.word(self.decided(b)?)).into(),
            Term::Count(index) => first_number(self.word(self.decided(index)?)).unwrap_or(1),
            Term::Extent(letter) => self.extent(letter)?,
            Term::Bits(ty) => self.type_of(ty)?.bits().into(),
            Term::IsFloat(ty) => self.type_is(ty, ScalarType::is_float)?.into(),
            Term::IsSigned(ty) => self.type_is(ty, ScalarType::is_signed)?.into(),
            Term::Given(index) => (self.operands?.shape(index.into()) != Shapes::NONE).into(),
            Term::HasShape(index, shapes) => shapes.has(self.operands?.shape(index.into())).into(),
            Term::IsRegister(index) => self.operands?.register(index.into())?.is_some().into(),
            Term::IsPredicate(index) => (self.operands?.register(index.into())? == Some(ScalarType::Pred)).into(),
            Term::Value(index) => self.operands?.value(index.into())?,
            Term::Length(index) => self.operands?.length(index.into())?,
            Term::Sinks(index) => self.operands?.sinks(index.into()),
            Term::Version => self.header.version.map(|it| 100 * i64::from(it.major) + i64::from(it.minor))?,
            Term::Target(needed) => self.header.target?.meets(needed).into(),
            Term::AddressSize => self.header.address_size?.into(),
            Term::TexmodeIndependent => self.header.texmode_independent?.into(),
            Term::Not(inner) => (!self.holds(inner)?).into(),
            Term::Binary(op, left, right) => self.binary(op, left, right)?,
        })
    }

    /// The type that a fact names. `None` if its modifier is absent.
    pub fn type_of(&self, ty: TypeOf) -> Option<ScalarType> {
        match ty {
            TypeOf::Fixed(ty) => Some(ty),
            TypeOf::Modifier(index) => {
                split_words(self.word(index)).find_map(|word| self.syntax.vocabulary.scalar_type(word))
            }
            TypeOf::Wide(narrow) => self.type_of(*narrow)?.doubled(),
        }
    }

    /// The state space of an access. `None` for the generic space, and for memory that is not a state space.
    pub fn space_of(&self, space: Space) -> Option<StateSpace> {
        match space {
            Space::First => self.words().find_map(StateSpace::of_modifier),
            Space::Fixed(space) => Some(space),
            Space::Modifier(index) => split_words(self.word(index)).find_map(StateSpace::of_modifier),
            Space::Generic | Space::TensorMemory | Space::Texture | Space::Surface | Space::Fabric => None,
        }
    }

    /// The size of an access in bytes.
    pub fn bytes_of(&self, access: &Access) -> Option<u64> {
        if let Some(bytes) = access.bytes {
            return self.number(bytes)?.try_into().ok();
        }
        let lanes = self.words().find_map(|word| word.strip_prefix(".v")?.parse().ok()).unwrap_or(1);
        Some(lanes * u64::from(self.first_type()?.bytes()))
    }

    /// The first data type among the modifiers.
    pub(crate) fn first_type(&self) -> Option<ScalarType> {
        self.words().find_map(|word| self.syntax.vocabulary.scalar_type(word))
    }

    /// `index` again, unless that modifier is [`UNDECIDED`].
    fn decided(&self, index: u8) -> Option<u8> {
        (self.values[usize::from(index)] != UNDECIDED).then_some(index)
    }

    /// Whether a type passes `test`. An absent type does not.
    fn type_is(&self, ty: TypeOf, test: fn(ScalarType) -> bool) -> Option<bool> {
        if let Some(index) = ty.modifier() {
            self.decided(index)?;
        }
        Some(self.type_of(ty).is_some_and(test))
    }

    /// The number after `letter` in a matrix shape such as `.m16n8k8`.
    fn extent(&self, letter: char) -> Option<i64> {
        let shape = self.words().find(|word| matches!(word.as_bytes(), [b'.', b'm', b'0'..=b'9', ..]))?;
        let (_, after_letter) = shape.split_once(letter)?;
        first_number(after_letter)
    }

    fn binary(&self, op: BinaryOp, left: &Term, right: &Term) -> Option<i64> {
        let numbers = || Some((self.number(left)?, self.number(right)?));
        let compare = |test: fn(&i64, &i64) -> bool| numbers().map(|(a, b)| test(&a, &b).into());
        let compute = |operation: fn(i64, i64) -> Option<i64>| numbers().and_then(|(a, b)| operation(a, b));
        match op {
            BinaryOp::Or => self.short_circuit(true, left, right).map(i64::from),
            BinaryOp::And => self.short_circuit(false, left, right).map(i64::from),
            BinaryOp::Equal => compare(i64::eq),
            BinaryOp::NotEqual => compare(i64::ne),
            BinaryOp::Less => compare(i64::lt),
            BinaryOp::LessOrEqual => compare(i64::le),
            BinaryOp::Greater => compare(i64::gt),
            BinaryOp::GreaterOrEqual => compare(i64::ge),
            BinaryOp::Add => compute(i64::checked_add),
            BinaryOp::Subtract => compute(i64::checked_sub),
            BinaryOp::Multiply => compute(i64::checked_mul),
            BinaryOp::Divide => compute(i64::checked_div),
            BinaryOp::Remainder => compute(i64::checked_rem),
        }
    }

    /// `||` or `&&`: a side with the `decisive` value gives the result, even if the other side is unknown.
    fn short_circuit(&self, decisive: bool, left: &Term, right: &Term) -> Option<bool> {
        let left = self.holds(left);
        if left == Some(decisive) {
            return left;
        }
        let right = self.holds(right);
        if right == Some(decisive) || left.is_some() { right } else { None }
    }
}

fn first_number(word: &str) -> Option<i64> {
    word.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
