//! Evaluates the condition of an `#if`, where some macros may be unknown.

use super::expand::{Budget, Expansion, Input, TooLarge, split_off_group};
use super::lexer::{Kind, Token};
use super::literal::integer;
use super::macros::Definition;

const MAX_DEPTH: usize = 64;
/// The most tokens that one evaluation reads. Macros that name one another can make a short condition very long.
const MAX_STEPS: usize = 4096;

/// The value of an expression, or `None` if that is not known.
type Value = Option<Number>;

/// The preprocessor computes with 64 bits, which are unsigned if either operand is.
#[derive(Clone, Copy)]
struct Number {
    bits: i64,
    is_unsigned: bool,
}

impl Number {
    fn signed(value: impl Into<i64>) -> Self {
        Self { bits: value.into(), is_unsigned: false }
    }

    /// The mathematical value of the bits, as a signed or as an unsigned number.
    fn widened(self, is_unsigned: bool) -> i128 {
        if is_unsigned { (self.bits as u64).into() } else { self.bits.into() }
    }
}

/// What a name means in a condition.
#[derive(Clone, Copy)]
pub(super) enum MacroValue<'a> {
    Unknown,
    Undefined,
    /// It is defined, and its value is not known.
    Defined,
    Number(i64),
    Macro(Definition<'a>),
}

type ValueOf<'v, 'a> = &'v mut dyn FnMut(&str, &mut Budget) -> Result<MacroValue<'a>, TooLarge>;

/// Whether the condition holds. `None` if that is not known, or if it is not an expression.
pub(super) fn holds<'a>(tokens: &'a [Token<'a>], value_of: ValueOf<'_, 'a>) -> Option<bool> {
    let tokens = expand(Unexpanded { rest: tokens, value_of }).ok()?;
    let mut evaluator = Evaluator { rest: &tokens };
    let value = evaluator.conditional(0).ok()??;
    evaluator.rest.is_empty().then_some(value.bits != 0)
}

/// A condition as it is written.
struct Unexpanded<'v, 'a> {
    rest: &'a [Token<'a>],
    value_of: ValueOf<'v, 'a>,
}

impl<'a> Input<'a> for Unexpanded<'_, 'a> {
    fn next(&mut self, _: &mut Budget) -> Result<Option<Token<'a>>, TooLarge> {
        Ok(self.rest.split_off_first().cloned())
    }

    fn look_up(&mut self, name: &mut Token<'a>, budget: &mut Budget) -> Result<Option<Definition<'a>>, TooLarge> {
        if matches!(&*name.text, "defined" | "true" | "false" | "not" | "and" | "or") {
            return Ok(None);
        }
        match (self.value_of)(&name.text, budget)? {
            MacroValue::Macro(definition) => return Ok(Some(definition)),
            MacroValue::Number(value) => (name.kind, name.text) = (Kind::Number, value.to_string().into()),
            MacroValue::Unknown | MacroValue::Defined => name.kind = Kind::Unknown,
            MacroValue::Undefined => {}
        }
        Ok(None)
    }
}

/// Replaces the macros and each `defined X`. What has an unknown value becomes a token of the kind `Unknown`.
fn expand<'a>(condition: Unexpanded<'_, 'a>) -> Result<Vec<Token<'a>>, TooLarge> {
    let mut expansion = Expansion::new(condition, Budget(MAX_STEPS));
    let mut tokens = Vec::new();
    while let Some(mut token) = expansion.next()? {
        if token.is("defined") {
            let mut name = expansion.next_unexpanded()?;
            if name.as_ref().is_some_and(|open| open.is("(")) {
                name = expansion.next_unexpanded()?;
                expansion.next_unexpanded()?;
            }
            let value = name.map(|name| (expansion.input.value_of)(&name.text, &mut expansion.budget)).transpose()?;
            (token.kind, token.text) = match value {
                None | Some(MacroValue::Unknown) => (Kind::Unknown, token.text),
                Some(MacroValue::Undefined) => (Kind::Number, "0".into()),
                Some(_) => (Kind::Number, "1".into()),
            };
        }
        tokens.push(token);
    }
    Ok(tokens)
}

struct Malformed;

/// A precedence-climbing parser that evaluates as it goes.
struct Evaluator<'t, 'a> {
    rest: &'t [Token<'a>],
}

impl<'t, 'a> Evaluator<'t, 'a> {
    fn next(&mut self) -> Result<&'t Token<'a>, Malformed> {
        self.rest.split_off_first().ok_or(Malformed)
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.first().is_some_and(|token| token.is(text)) && self.next().is_ok()
    }

    fn expect(&mut self, text: &str) -> Result<(), Malformed> {
        if self.eat(text) { Ok(()) } else { Err(Malformed) }
    }

    fn conditional(&mut self, depth: usize) -> Result<Value, Malformed> {
        let condition = self.binary(1, depth)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.conditional(depth + 1)?;
        self.expect(":")?;
        let otherwise = self.conditional(depth + 1)?;
        let is_unsigned = [then, otherwise].into_iter().flatten().any(|side| side.is_unsigned);
        let chosen = condition.and_then(|condition| if condition.bits != 0 { then } else { otherwise });
        Ok(chosen.map(|chosen| Number { is_unsigned, ..chosen }))
    }

    fn binary(&mut self, least: u8, depth: usize) -> Result<Value, Malformed> {
        let mut left = self.unary(depth)?;
        while let Some(operator) = self.rest.first()
            && let precedence = precedence(&operator.text)
            && precedence >= least
        {
            self.next()?;
            let right = self.binary(precedence + 1, depth + 1)?;
            left = apply(&operator.text, left, right);
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Result<Value, Malformed> {
        if depth > MAX_DEPTH {
            return Err(Malformed);
        }
        let token = self.next()?;
        Ok(match &*token.text {
            "!" | "not" => self.unary(depth + 1)?.map(|value| Number::signed(value.bits == 0)),
            "-" => self.unary(depth + 1)?.map(|value| Number { bits: value.bits.wrapping_neg(), ..value }),
            "~" => self.unary(depth + 1)?.map(|value| Number { bits: !value.bits, ..value }),
            "+" => self.unary(depth + 1)?,
            "(" => {
                let value = self.conditional(depth + 1)?;
                self.expect(")")?;
                value
            }
            "true" | "false" => integer(&token.text).map(Number::signed),
            // A call of an unknown macro, or of `__has_include` and its kin.
            _ if token.kind != Kind::Number && self.rest.first().is_some_and(|open| open.is("(")) => {
                split_off_group(&mut self.rest);
                None
            }
            _ if token.kind == Kind::Unknown => None,
            _ if token.kind == Kind::Name => Some(Number::signed(0)),
            number => {
                let bits = integer(number).ok_or(Malformed)?;
                Some(Number { bits, is_unsigned: bits < 0 || number.contains(['u', 'U']) })
            }
        })
    }
}

/// The precedence of a binary operator, or 0 for any other token.
fn precedence(operator: &str) -> u8 {
    match operator {
        "||" | "or" => 1,
        "&&" | "and" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | "<=" | ">" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => 0,
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    let truths = [left, right].map(|side| side.map(|value| value.bits != 0));
    match operator {
        "||" | "or" if truths.contains(&Some(true)) => return Some(Number::signed(1)),
        "&&" | "and" if truths.contains(&Some(false)) => return Some(Number::signed(0)),
        _ => {}
    }
    let (left, right) = (left?, right?);
    let is_unsigned = left.is_unsigned || (right.is_unsigned && !matches!(operator, "<<" | ">>"));
    let (left, right) = (left.widened(is_unsigned), right.widened(is_unsigned));
    let truth = |holds: bool| Some(Number::signed(holds));
    let shift = u32::try_from(right).ok().filter(|count| *count < 64);
    let result = match operator {
        "||" | "or" => return truth(false),
        "&&" | "and" => return truth(true),
        "==" => return truth(left == right),
        "!=" => return truth(left != right),
        "<" => return truth(left < right),
        "<=" => return truth(left <= right),
        ">" => return truth(left > right),
        ">=" => return truth(left >= right),
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "<<" => left << shift?,
        ">>" => left >> shift?,
        "+" => left + right,
        "-" => left - right,
        "*" => left.wrapping_mul(right),
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    };
    // Unsigned arithmetic wraps, and a signed overflow has no defined result.
    Some(Number { bits: if is_unsigned { result as i64 } else { result.try_into().ok()? }, is_unsigned })
}
