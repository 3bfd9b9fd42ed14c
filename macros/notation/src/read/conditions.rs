//! Parses the conditions and numbers in facts. `lower::terms` later turns each into a [`Term`] for each form.

use super::cursor::Cursor;
use crate::diagnostic::{Result, fail};
use crate::table::{BinaryOp, Shapes, Term};
use crate::token::{Delimiter, Location};
use crate::vocabulary::Architecture;

/// A word, set or operand that a fact names. It must exist in at least one of the fact's forms.
#[derive(Clone)]
pub struct Reference {
    /// Its index among the block's references.
    pub id: usize,
    /// With its dot, if it has one.
    pub text: String,
    pub location: Location,
}

#[derive(Clone)]
pub enum Condition {
    /// A term that is the same in every form: a number, a part of the shape, or a question about the header.
    Settled(Term),
    /// `.ftz`, `.rnd`
    Modifier(Reference),
    /// `cache_policy`
    Operand(Reference),
    /// `{.u64, .s64}`
    AnyOf(Vec<Condition>),
    /// `.dtype in {.f16, .f32}`
    In(Reference, Vec<Reference>),
    OfType(TypeFunction, TypeName),
    OfOperand(OperandFunction, Reference),
    Not(Box<Condition>),
    Binary(BinaryOp, Box<Condition>, Box<Condition>),
}

#[derive(Clone, Copy)]
pub enum TypeFunction {
    Bits,
    IsFloat,
    IsSigned,
}

#[derive(Clone, Copy)]
pub enum OperandFunction {
    HasShape(Shapes),
    IsRegister,
    IsPredicate,
    Value,
    Length,
    Sinks,
}

#[derive(Clone)]
pub enum TypeName {
    /// `type`
    First,
    /// A type or a set of them.
    Word(Reference),
    /// `wide(..)`
    Wide(Box<TypeName>),
}

/// The binary operators, from the lowest precedence on. A longer spelling comes before its prefix.
const OPERATORS: [&[(&str, BinaryOp)]; 5] = [
    &[("||", BinaryOp::Or)],
    &[("&&", BinaryOp::And)],
    &[
        ("==", BinaryOp::Equal),
        ("!=", BinaryOp::NotEqual),
        ("<=", BinaryOp::LessOrEqual),
        (">=", BinaryOp::GreaterOrEqual),
        ("<", BinaryOp::Less),
        (">", BinaryOp::Greater),
    ],
    &[("+", BinaryOp::Add), ("-", BinaryOp::Subtract)],
    &[("*", BinaryOp::Multiply), ("/", BinaryOp::Divide), ("%", BinaryOp::Remainder)],
];

const FUNCTIONS: &str = "`bits`, `float`, `signed`, `imm`, `vector`, `sink`, `reg`, `pred`, `value`, `len` or `sinks`";

/// Bounds the depth of the tree, which later stages walk by recursion.
const MAX_OPERATORS: usize = 200;

/// Reads the parts of one attribute.
pub struct FactReader<'a> {
    references: &'a mut Vec<Reference>,
    operators: usize,
}

impl<'a> FactReader<'a> {
    pub fn new(references: &'a mut Vec<Reference>) -> Self {
        Self { references, operators: 0 }
    }

    pub fn reference(&mut self, text: String, location: Location) -> Reference {
        let reference = Reference { id: self.references.len(), text, location };
        self.references.push(reference.clone());
        reference
    }

    /// One word: `.shared::cta`.
    pub fn word(&mut self, cursor: &mut Cursor<'_>) -> Result<Reference> {
        cursor.expect(".")?;
        let location = cursor.location();
        let word = cursor.qualified("a modifier")?;
        Ok(self.reference(format!(".{word}"), location))
    }

    /// One or more words: `.async.global`.
    fn words(&mut self, cursor: &mut Cursor<'_>) -> Result<Reference> {
        cursor.expect(".")?;
        let location = cursor.location();
        let words = cursor.one_or_more(".", |word| word.qualified("a modifier"))?;
        Ok(self.reference(format!(".{}", words.join(".")), location))
    }

    pub fn operand(&mut self, cursor: &mut Cursor<'_>) -> Result<Reference> {
        let location = cursor.location();
        let name = cursor.hyphenated("an operand's name")?;
        Ok(self.reference(name, location))
    }

    /// `.u32`, `.dtype`, `type` or `wide(..)`.
    pub fn type_name(&mut self, cursor: &mut Cursor<'_>) -> Result<TypeName> {
        if cursor.at(".") {
            return Ok(TypeName::Word(self.word(cursor)?));
        }
        if cursor.eat_word("type") {
            return Ok(TypeName::First);
        }
        if cursor.eat_word("wide") {
            let narrow = cursor.group(Delimiter::Parenthesis, "`(`")?.whole(|inner| self.type_name(inner))?;
            return Ok(TypeName::Wide(Box::new(narrow)));
        }
        cursor.expected("a type or a kind of operand")
    }

    pub fn condition(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        self.binary(cursor, 0)
    }

    pub fn count_operators(&mut self, count: usize, location: Location) -> Result<()> {
        self.operators += count;
        if self.operators > MAX_OPERATORS {
            return fail(location, "this fact is too long; split it");
        }
        Ok(())
    }

    /// An expression whose operators are all of this level of [`OPERATORS`], or tighter.
    fn binary(&mut self, cursor: &mut Cursor<'_>, level: usize) -> Result<Condition> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary(cursor) };
        let mut left = self.binary(cursor, level + 1)?;
        while let Some(&(spelling, op)) = operators.iter().find(|(spelling, _)| cursor.at(spelling)) {
            cursor.eat(spelling);
            self.count_operators(1, cursor.location())?;
            let right = self.binary(cursor, level + 1)?;
            left = Condition::Binary(op, Box::new(left), Box::new(right));
        }
        Ok(left)
    }

    pub fn unary(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        if cursor.eat("!") {
            self.count_operators(1, cursor.location())?;
            return Ok(Condition::Not(Box::new(self.unary(cursor)?)));
        }
        if let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) {
            return inner.whole(|inner| self.condition(inner));
        }
        if let Some(inner) = cursor.eat_group(Delimiter::Brace) {
            let members = inner.separated(",", |member| {
                self.count_operators(1, member.location())?;
                self.condition(member)
            })?;
            return Ok(Condition::AnyOf(members));
        }
        if cursor.at(".") {
            return self.modifier(cursor);
        }
        if cursor.at("-") || cursor.at_digit() {
            return Ok(Condition::Settled(Term::Number(number(cursor)?)));
        }
        self.named(cursor)
    }

    fn modifier(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        let words = self.words(cursor)?;
        if !cursor.eat_word("in") {
            return Ok(Condition::Modifier(words));
        }
        let members = cursor.group(Delimiter::Brace, "members in braces")?;
        Ok(Condition::In(words, members.separated(",", |member| self.words(member))?))
    }

    /// A condition that begins with a name: a function call, a variable, a target or an operand.
    fn named(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        let start = *cursor;
        let name = cursor.word("a condition")?;
        if let Some(argument) = cursor.eat_group(Delimiter::Parenthesis) {
            if let Some(function) = type_function(name) {
                return Ok(Condition::OfType(function, argument.whole(|inner| self.type_name(inner))?));
            }
            if let Some(function) = operand_function(name) {
                return Ok(Condition::OfOperand(function, argument.whole(|inner| self.operand(inner))?));
            }
            return start.expected(FUNCTIONS);
        }
        if let Some(term) = variable(name) {
            return Ok(Condition::Settled(term));
        }
        *cursor = start;
        if at_target(*cursor) {
            return Ok(Condition::Settled(Term::Target(target(cursor)?)));
        }
        Ok(Condition::Operand(self.operand(cursor)?))
    }
}

fn type_function(name: &str) -> Option<TypeFunction> {
    Some(match name {
        "bits" => TypeFunction::Bits,
        "float" => TypeFunction::IsFloat,
        "signed" => TypeFunction::IsSigned,
        _ => return None,
    })
}

fn operand_function(name: &str) -> Option<OperandFunction> {
    Some(match name {
        "imm" => OperandFunction::HasShape(Shapes::CONSTANT),
        "vector" => OperandFunction::HasShape(Shapes::BRACES),
        "sink" => OperandFunction::HasShape(Shapes::SINK),
        "reg" => OperandFunction::IsRegister,
        "pred" => OperandFunction::IsPredicate,
        "value" => OperandFunction::Value,
        "len" => OperandFunction::Length,
        "sinks" => OperandFunction::Sinks,
        _ => return None,
    })
}

fn variable(name: &str) -> Option<Term> {
    Some(match name {
        "_" => Term::Unknown,
        "version" => Term::Version,
        "address_size" => Term::AddressSize,
        "texmode_independent" => Term::TexmodeIndependent,
        "m" => Term::Extent('m'),
        "n" => Term::Extent('n'),
        "k" => Term::Extent('k'),
        _ => return None,
    })
}

/// An integer, or a version: `8.4` is 804.
fn number(cursor: &mut Cursor<'_>) -> Result<i64> {
    let number = cursor.integer()?;
    if !cursor.eat(".") {
        return Ok(number);
    }
    Ok(number.saturating_mul(100).saturating_add(cursor.integer()?))
}

pub fn at_target(cursor: Cursor<'_>) -> bool {
    cursor.peek_word().is_some_and(|word| word.starts_with("sm_"))
}

pub fn target(cursor: &mut Cursor<'_>) -> Result<Architecture> {
    let Some(target) = cursor.peek_word().and_then(Architecture::from_word) else {
        return cursor.expected("a target such as `sm_90` or `sm_100f`");
    };
    cursor.skip(1);
    Ok(target)
}
