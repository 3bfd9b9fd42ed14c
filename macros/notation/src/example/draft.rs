//! A statement that is partly chosen, and the values of terms for it. What is not yet known is `None`.

use super::header::Header;
use super::operands::Argument;
use crate::model::{BinaryOp, Form, Instruction, Position, Term, TypeOf, Vocabulary, Written};
use crate::spelling::{starts_with_digit, words_of};
use crate::vocabulary::{ScalarType, TypeClass};

#[derive(Clone)]
pub struct Draft<'a> {
    pub instruction: &'a Instruction,
    pub vocabulary: &'a Vocabulary,
    pub form: &'a Form,
    /// For each modifier, what can be written.
    pub choices: Vec<Vec<&'a str>>,
    /// For each modifier, 0 if it is absent, and else its choice, counted from 1.
    pub values: Vec<Option<u16>>,
    /// For each operand, `None` if it is absent.
    pub arguments: Option<Vec<Option<Argument>>>,
    pub header: Option<Header>,
}

/// A built-in or a declared type.
#[derive(Clone)]
pub struct Type {
    /// Of a register that holds it.
    pub register: String,
    pub bits: u32,
    pub class: TypeClass,
}

impl Type {
    /// A packed or a narrow type lives in a register of untyped bits.
    pub fn builtin(ty: ScalarType) -> Self {
        let bits = ty.bits();
        let is_plain = bits >= 8 && ty.word()[2..] == bits.to_string();
        let register = if is_plain || ty == ScalarType::Pred {
            ty.word().into()
        } else {
            format!(".b{}", bits.next_power_of_two().max(8))
        };
        Self { register, bits, class: ty.class() }
    }

    fn doubled(&self) -> Option<Self> {
        let letter = self.register.get(..2)?;
        ScalarType::from_word(&format!("{letter}{}", 2 * self.bits)).map(Self::builtin)
    }
}

impl<'a> Draft<'a> {
    pub fn new(instruction: &'a Instruction, vocabulary: &'a Vocabulary, form: &'a Form) -> Self {
        let choices = form.modifiers.iter().map(|modifier| instruction.choices(modifier)).collect();
        let values = vec![None; form.modifiers.len()];
        Self { instruction, vocabulary, form, choices, values, arguments: None, header: None }
    }

    /// The words of a modifier. Empty if it is absent.
    pub fn choice(&self, index: usize) -> Option<&'a str> {
        match usize::from(self.values[index]?) {
            0 => Some(""),
            value => Some(self.choices[index][value - 1]),
        }
    }

    /// The opcode and the modifiers that are chosen so far.
    pub fn mnemonic(&self) -> String {
        let mut mnemonic = String::new();
        for (index, modifier) in self.form.modifiers.iter().enumerate() {
            if modifier.position != Position::OnOperand {
                mnemonic += self.choice(index).unwrap_or_default();
            }
        }
        mnemonic
    }

    /// Whether a fact with this condition surely applies.
    pub fn applies(&self, when: Option<&Term>) -> bool {
        when.is_none_or(|term| self.holds(term) == Some(true))
    }

    pub fn breaks_a_rule(&self) -> bool {
        self.form.rules.iter().any(|rule| self.applies(rule.when.as_ref()) && self.holds(&rule.then) == Some(false))
    }

    pub fn holds(&self, term: &Term) -> Option<bool> {
        Some(self.number(term)? != 0)
    }

    pub fn number(&self, term: &Term) -> Option<i64> {
        Some(match *term {
            Term::Number(number) => number,
            Term::Unknown => return None,
            Term::Is(index, ref values) => values.contains(&self.values[usize::from(index)]?).into(),
            Term::Same(left, right) => (self.choice(left.into())? == self.choice(right.into())?).into(),
            Term::Count(index) => first_number(self.choice(index.into())?).unwrap_or(1),
            Term::Extent(letter) => self.extent(letter)?,
            Term::Bits(ref ty) => self.type_of(ty)?.bits.into(),
            Term::IsFloat(ref ty) => (self.type_of(ty)?.class == TypeClass::Float).into(),
            Term::IsSigned(ref ty) => (self.type_of(ty)?.class == TypeClass::Signed).into(),
            Term::Given(index) => self.argument_is(index, |_| true)?,
            Term::HasShape(index, Written::Constant) => self.argument_is(index, |it| it.value.is_some())?,
            Term::HasShape(index, Written::InBraces) => self.argument_is(index, |it| it.length.is_some())?,
            Term::HasShape(index, Written::Sink) => self.argument_is(index, |it| it.text == "_")?,
            Term::IsRegister(index) => self.argument_is(index, |it| it.class.is_some())?,
            Term::IsPredicate(index) => self.argument_is(index, |it| it.class == Some(TypeClass::Predicate))?,
            Term::Value(index) => self.argument(index)??.value?,
            Term::Length(index) => self.argument(index)??.length?,
            Term::Sinks(_) => 0,
            Term::Version => self.header?.version.number(),
            Term::Target(needed) => self.header?.target.meets(needed).into(),
            Term::AddressSize => self.header?.address_size().unwrap_or(32).into(),
            Term::TexmodeIndependent => 0,
            Term::Not(ref inner) => (!self.holds(inner)?).into(),
            Term::Binary(op, ref left, ref right) => binary(op, self.number(left), self.number(right))?,
        })
    }

    pub fn type_of(&self, ty: &TypeOf) -> Option<Type> {
        match ty {
            TypeOf::Fixed(ty) => Some(Type::builtin(*ty)),
            TypeOf::Declared(word) => self.type_in(word),
            TypeOf::Modifier(index) => self.type_in(self.choice((*index).into())?),
            TypeOf::Wide(half) => self.type_of(half)?.doubled(),
        }
    }

    /// The first type among these words.
    pub fn type_in(&self, words: &str) -> Option<Type> {
        for word in words_of(words).map(|word| format!(".{word}")) {
            if let Some(ty) = self.vocabulary.types.iter().find(|ty| ty.word == word) {
                return Some(Type { register: word, bits: ty.bits, class: ty.class });
            }
            if let Some(ty) = ScalarType::from_word(&word) {
                return Some(Type::builtin(ty));
            }
        }
        None
    }

    /// The number after this letter in `.m16n8k32`.
    fn extent(&self, letter: char) -> Option<i64> {
        let mnemonic = self.mnemonic();
        let shape = words_of(&mnemonic).skip(1).find(|word| word.strip_prefix('m').is_some_and(starts_with_digit))?;
        first_number(shape.split_once(letter)?.1)
    }

    fn argument(&self, index: u8) -> Option<Option<&Argument>> {
        Some(self.arguments.as_ref()?[usize::from(index)].as_ref())
    }

    fn argument_is(&self, index: u8, test: impl Fn(&Argument) -> bool) -> Option<i64> {
        Some(self.argument(index)?.is_some_and(test).into())
    }
}

fn binary(op: BinaryOp, left: Option<i64>, right: Option<i64>) -> Option<i64> {
    let either_is = |truth: bool| [left, right].into_iter().flatten().any(|side| (side != 0) == truth);
    match op {
        BinaryOp::Or if either_is(true) => Some(1),
        BinaryOp::And if either_is(false) => Some(0),
        BinaryOp::Or | BinaryOp::And => left.and(right).map(|side| (side != 0).into()),
        BinaryOp::Equal => Some((left? == right?).into()),
        BinaryOp::NotEqual => Some((left? != right?).into()),
        BinaryOp::Less => Some((left? < right?).into()),
        BinaryOp::LessOrEqual => Some((left? <= right?).into()),
        BinaryOp::Greater => Some((left? > right?).into()),
        BinaryOp::GreaterOrEqual => Some((left? >= right?).into()),
        BinaryOp::Add => left?.checked_add(right?),
        BinaryOp::Subtract => left?.checked_sub(right?),
        BinaryOp::Multiply => left?.checked_mul(right?),
        BinaryOp::Divide => left?.checked_div(right?),
        BinaryOp::Remainder => left?.checked_rem(right?),
    }
}

fn first_number(word: &str) -> Option<i64> {
    word.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
