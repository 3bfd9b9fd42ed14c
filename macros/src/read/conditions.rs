//! Conditions and numbers in facts.

use std::cell::Cell;
use std::rc::Rc;

use proc_macro2::{Delimiter, Span};

use super::attributes::{Target, TypeName};
use super::tokens::Cursor;
use crate::errors::{Result, fail};

/// A word, set or operand that a fact names. It must exist in at least one of the fact's forms.
#[derive(Clone)]
pub struct Reference {
    /// With its dot, if it has one.
    pub text: String,
    pub span: Span,
    pub is_found: Rc<Cell<bool>>,
}

#[derive(Clone)]
pub enum Condition {
    Number(i64),
    /// A runtime `Term` without fields.
    Header(&'static str),
    Target(Target),
    Extent(char),
    Modifier(Reference),
    Operand(Reference),
    AnyOf(Vec<Condition>),
    In(Reference, Vec<Reference>),
    /// A runtime `Term` of a type.
    OfType(&'static str, TypeName),
    /// `imm(a)` and its kin.
    OfOperand(String, Reference),
    Not(Box<Condition>),
    /// The runtime's `BinaryOp`, and its two sides.
    Binary(&'static str, Box<[Condition; 2]>),
}

/// From the loosest to the tightest. A longer spelling comes before its prefix.
const OPERATORS: [&[(&str, &str)]; 5] = [
    &[("||", "Or")],
    &[("&&", "And")],
    &[
        ("==", "Equal"),
        ("!=", "NotEqual"),
        ("<=", "LessOrEqual"),
        (">=", "GreaterOrEqual"),
        ("<", "Less"),
        (">", "Greater"),
    ],
    &[("+", "Add"), ("-", "Subtract")],
    &[("*", "Multiply"), ("/", "Divide"), ("%", "Remainder")],
];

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

    fn reference(&mut self, text: String, span: Span) -> Reference {
        let reference = Reference { text, span, is_found: Rc::default() };
        self.references.push(reference.clone());
        reference
    }

    /// One word: `.shared::cta`.
    pub fn word(&mut self, cursor: &mut Cursor<'_>) -> Result<Reference> {
        cursor.expect(".")?;
        let span = cursor.span();
        Ok(self.reference(format!(".{}", cursor.qualified("a modifier")?), span))
    }

    /// One or more words: `.async.global`.
    pub fn words(&mut self, cursor: &mut Cursor<'_>) -> Result<Reference> {
        let mut words = self.word(cursor)?;
        while cursor.eat(".") {
            words.text = format!("{}.{}", words.text, cursor.qualified("a modifier")?);
        }
        self.references.pop();
        Ok(self.reference(words.text, words.span))
    }

    pub fn operand(&mut self, cursor: &mut Cursor<'_>) -> Result<Reference> {
        let span = cursor.span();
        Ok(self.reference(cursor.hyphenated("an operand's name")?, span))
    }

    /// `if condition`, if that comes next.
    pub fn guard(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Condition>> {
        cursor.eat_word("if").then(|| self.condition(cursor)).transpose()
    }

    pub fn condition(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        self.binary(cursor, 0)
    }

    fn count_operator(&mut self, span: Span) -> Result<()> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS { fail(span, "this fact is too long; split it") } else { Ok(()) }
    }

    fn binary(&mut self, cursor: &mut Cursor<'_>, level: usize) -> Result<Condition> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary(cursor) };
        let mut left = self.binary(cursor, level + 1)?;
        while let Some((_, name)) = operators.iter().find(|(spelling, _)| cursor.eat(spelling)) {
            self.count_operator(cursor.span())?;
            left = Condition::Binary(name, Box::new([left, self.binary(cursor, level + 1)?]));
        }
        Ok(left)
    }

    fn unary(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        if cursor.eat("!") {
            self.count_operator(cursor.span())?;
            return Ok(Condition::Not(Box::new(self.unary(cursor)?)));
        }
        if let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) {
            return inner.whole(|inner| self.condition(inner));
        }
        if let Some(inner) = cursor.eat_group(Delimiter::Brace) {
            let member =
                |inner: &mut Cursor<'_>| self.count_operator(inner.span()).and_then(|()| self.condition(inner));
            return inner.separated(",", member).map(Condition::AnyOf);
        }
        if cursor.at(".") {
            let words = self.words(cursor)?;
            if !cursor.eat_word("in") {
                return Ok(Condition::Modifier(words));
            }
            let Some(members) = cursor.eat_group(Delimiter::Brace) else { return cursor.expected("members in braces") };
            return Ok(Condition::In(words, members.separated(",", |member| self.words(member))?));
        }
        if cursor.at("-")
            || cursor.peek_word().is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit()))
        {
            let number = cursor.integer()?;
            let minor = cursor.eat(".").then(|| cursor.integer()).transpose()?;
            return Ok(Condition::Number(
                minor.map_or(number, |minor| number.saturating_mul(100).saturating_add(minor)),
            ));
        }
        self.named(cursor)
    }

    fn named(&mut self, cursor: &mut Cursor<'_>) -> Result<Condition> {
        let before = *cursor;
        let word = cursor.word("a condition")?;
        if let Some(argument) = cursor.eat_group(Delimiter::Parenthesis) {
            let mut of_type = |term| Ok(Condition::OfType(term, argument.whole(|inner| self.type_name(inner))?));
            return match word {
                "bits" => of_type("Bits"),
                "float" => of_type("IsFloat"),
                "signed" => of_type("IsSigned"),
                "imm" | "vector" | "sink" | "reg" | "pred" | "value" | "len" => {
                    Ok(Condition::OfOperand(word.into(), argument.whole(|inner| self.operand(inner))?))
                }
                _ => before
                    .expected("`bits`, `float`, `signed`, `imm`, `vector`, `sink`, `reg`, `pred`, `value` or `len`"),
            };
        }
        Ok(match word {
            "version" => Condition::Header("Version"),
            "address_size" => Condition::Header("AddressSize"),
            "texmode_independent" => Condition::Header("TexmodeIndependent"),
            "m" | "n" | "k" => Condition::Extent(word.as_bytes()[0].into()),
            _ => {
                *cursor = before;
                if word.starts_with("sm_") {
                    Condition::Target(Target::read(cursor)?)
                } else {
                    Condition::Operand(self.operand(cursor)?)
                }
            }
        })
    }

    /// `.u32`, `.dtype`, `type` or `wide(..)`.
    pub fn type_name(&mut self, cursor: &mut Cursor<'_>) -> Result<TypeName> {
        if cursor.eat_word("type") {
            return Ok(TypeName::First);
        }
        if !cursor.eat_word("wide") {
            return if cursor.at(".") {
                self.word(cursor).map(TypeName::Word)
            } else {
                cursor.expected("a type or a kind of operand")
            };
        }
        let Some(narrow) = cursor.eat_group(Delimiter::Parenthesis) else { return cursor.expected("`(`") };
        Ok(TypeName::Wide(Box::new(narrow.whole(|inner| self.type_name(inner))?)))
    }
}
