//! Evaluates the condition of an `#if`, where some macros may be unknown.

use super::lexer::{Kind, Token};
use super::literal::integer;

const MAX_DEPTH: usize = 64;
/// The most tokens that one evaluation reads. Macros that name one another can make a short condition very long.
const MAX_STEPS: usize = 2048;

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
pub(super) enum MacroValue<'t, 'a> {
    Unknown,
    Undefined,
    Number(i64),
    Body(&'t [Token<'a>]),
}

/// Whether the condition holds. `None` if that is not known, or if it is not an expression.
pub(super) fn holds<'t, 'a>(
    tokens: &'t [Token<'a>],
    value_of: &mut dyn FnMut(&str) -> MacroValue<'t, 'a>,
) -> Option<bool> {
    let value = Evaluator { rest: tokens, value_of, steps: 0 }.whole(tokens, 0);
    value.ok().flatten().map(|value| value.bits != 0)
}

struct Malformed;

/// A precedence-climbing parser that evaluates as it goes.
struct Evaluator<'e, 't, 'a> {
    rest: &'t [Token<'a>],
    value_of: &'e mut dyn FnMut(&str) -> MacroValue<'t, 'a>,
    steps: usize,
}

impl<'t, 'a> Evaluator<'_, 't, 'a> {
    fn whole(&mut self, tokens: &'t [Token<'a>], depth: usize) -> Result<Value, Malformed> {
        let outer = std::mem::replace(&mut self.rest, tokens);
        let value = self.conditional(depth);
        let left = std::mem::replace(&mut self.rest, outer);
        if left.is_empty() { value } else { Err(Malformed) }
    }

    fn next(&mut self) -> Result<&'t Token<'a>, Malformed> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(Malformed);
        }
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
            "defined" => self.defined()?,
            "true" | "false" => integer(&token.text).map(Number::signed),
            name if token.kind == Kind::Name => self.name(name, depth)?,
            number => {
                let bits = integer(number).ok_or(Malformed)?;
                Some(Number { bits, is_unsigned: bits < 0 || number.contains(['u', 'U']) })
            }
        })
    }

    fn defined(&mut self) -> Result<Value, Malformed> {
        let has_parentheses = self.eat("(");
        let name = self.next()?;
        if has_parentheses {
            self.expect(")")?;
        }
        Ok(match (self.value_of)(&name.text) {
            MacroValue::Unknown => None,
            MacroValue::Undefined => Some(Number::signed(0)),
            MacroValue::Number(_) | MacroValue::Body(_) => Some(Number::signed(1)),
        })
    }

    fn name(&mut self, name: &str, depth: usize) -> Result<Value, Malformed> {
        // A call of a macro, or of `__has_include` and its kin.
        if self.eat("(") {
            let mut open = 1;
            while open > 0 {
                let token = self.next()?;
                open = token.open_after(open);
            }
            return Ok(None);
        }
        Ok(match (self.value_of)(name) {
            MacroValue::Unknown => None,
            MacroValue::Undefined => Some(Number::signed(0)),
            MacroValue::Number(value) => Some(Number::signed(value)),
            MacroValue::Body(body) => self.whole(body, depth + 1).unwrap_or(None),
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
