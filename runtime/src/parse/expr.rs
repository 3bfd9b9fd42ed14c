//! Parses literals and constant expressions, by precedence climbing.

use super::{Parsed, PtxTokenStream};
use crate::ast::{BinaryOp, Chain, Conditional, Expr, Literal, Unary, UnaryOp, Value};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::limits::MAX_NESTING;
use crate::text::{Token, short_decimal};

const NESTED: &str = "expressions";

/// An expression with the height of its tree. The height is tracked because left operands deepen the tree without any
/// recursion in the parser.
type ExprAndHeight = (Expr, usize);

fn f32_value(literal: &Literal) -> Option<f32> {
    match literal.value() {
        Value::F32(value) => Some(value),
        _ => None,
    }
}

impl PtxTokenStream<'_> {
    #[inline]
    pub(super) fn literal(&mut self, negative: bool) -> Parsed<Literal> {
        if self.token != Token::Number {
            return Err(self.expected("a number"));
        }
        let literal = Literal::read(self.word(), negative).map_err(|reason| self.invalid_number(reason, negative))?;
        self.bump();
        Ok(literal)
    }

    #[cold]
    fn invalid_number(&self, reason: &str, negative: bool) -> Box<Diagnostic> {
        let message = format!("invalid number {}: {reason}", quoted(self.word()));
        let value = match self.f32_at_cursor() {
            Some(value) if negative => value,
            _ => return Diagnostic::new(Code::Syntax, self.span, message).into(),
        };
        let message = format!("{message}; write `{}`", Literal::from(-value));
        let help = format!("where the type has 64 bits, write `{}`", Literal::from(f64::from(-value)));
        Diagnostic::new(Code::Syntax, self.span, message).with_help(help).into()
    }

    /// The value of the current token, if it is a `0f` literal.
    fn f32_at_cursor(&self) -> Option<f32> {
        f32_value(&Literal::read(self.word(), false).ok()?)
    }

    #[inline]
    pub(super) fn signed_literal(&mut self) -> Parsed<Literal> {
        let negative = self.eat(Token::Minus);
        self.literal(negative)
    }

    #[inline]
    pub(super) fn integer_literal(&mut self, negative: bool) -> Parsed<Literal> {
        let span = self.span;
        let literal = self.literal(negative)?;
        match literal.value().as_i64() {
            Some(_) => Ok(literal),
            None => Err(Diagnostic::new(Code::Syntax, span, "expected an integer, found a float").into()),
        }
    }

    /// Parses a size, count or index: an integer literal or `WARP_SZ`, never an expression.
    #[inline]
    pub(super) fn count<T: TryFrom<u64>>(&mut self) -> Parsed<T> {
        let span = self.span;
        let value = if let Some(value) = self.eat_with(short_decimal) {
            Some(value)
        } else if self.eat_word("WARP_SZ") {
            Some(32)
        } else {
            self.integer_literal(false)?.value().as_u64()
        };
        if let Some(value) = value
            && let Ok(count) = T::try_from(value)
        {
            return Ok(count);
        }
        let message = format!("this number must fit in {} bits", 8 * size_of::<T>());
        Err(Diagnostic::new(Code::Value, span, message).into())
    }

    #[inline]
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        if self.token != Token::Number {
            return Ok(self.conditional(0)?.0);
        }
        let literal = self.literal(false)?;
        self.expr_after(literal)
    }

    /// Parses the rest of an expression that starts with `first`.
    #[inline]
    pub(super) fn expr_after(&mut self, first: Literal) -> Parsed<Expr> {
        if matches!(self.token, Token::Comma | Token::Semicolon | Token::CloseBracket | Token::CloseBrace) {
            return Ok(Expr::Literal(first));
        }
        if first.is_single() {
            return self.lone_f32(first);
        }
        Ok(self.conditional_after((Expr::Literal(first), 0), 0)?.0)
    }

    /// Makes an expression of a `0f` literal, which no operator may follow.
    fn lone_f32(&self, literal: Literal) -> Parsed<Expr> {
        match self.binary_op() {
            Some(_) => Err(self.f32_in_expression(f32_value(&literal))),
            None => Ok(Expr::Literal(literal)),
        }
    }

    fn at_f32_literal(&self) -> bool {
        matches!(self.word().as_bytes(), [b'0', b'f' | b'F', ..])
    }

    /// The error for a `0f` literal in an expression. The help does not suggest parentheses: ptxas accepts them, but
    /// then computes on the literal's raw bits.
    fn f32_in_expression(&self, value: Option<f32>) -> Box<Diagnostic> {
        let error = Diagnostic::new(Code::Syntax, self.span, "a `0f` literal cannot be part of an expression");
        match value {
            Some(value) => error.with_help(format!("write it as `{}`", Literal::from(f64::from(value)))).into(),
            None => error.into(),
        }
    }

    fn conditional(&mut self, depth: usize) -> Parsed<ExprAndHeight> {
        if self.at_f32_literal() {
            let literal = self.literal(false)?;
            return Ok((self.lone_f32(literal)?, 0));
        }
        let first = self.unary(depth)?;
        self.conditional_after(first, depth)
    }

    fn conditional_after(&mut self, first: ExprAndHeight, depth: usize) -> Parsed<ExprAndHeight> {
        let (condition, height) = self.binary(first, 0, depth)?;
        if !self.eat(Token::Question) {
            return Ok((condition, height));
        }
        let depth = self.nest_deeper(depth, NESTED)?;
        let (then, then_height) = self.conditional(depth)?;
        self.expect(Token::Colon, "`:`")?;
        let (otherwise, otherwise_height) = self.conditional(depth)?;
        let height = self.nest_deeper(height.max(then_height).max(otherwise_height), NESTED)?;
        Ok((Expr::Conditional(Box::new(Conditional { condition, then, otherwise })), height))
    }

    fn binary_op(&self) -> Option<BinaryOp> {
        BinaryOp::from_word(self.word())
    }

    /// Extends `left` with all following operators whose precedence is above `floor`, and their operands.
    fn binary(&mut self, mut left: ExprAndHeight, floor: u8, depth: usize) -> Parsed<ExprAndHeight> {
        while let Some(level) = self.binary_op().map(BinaryOp::precedence)
            && level > floor
        {
            let (first, mut height) = left;
            let mut rest = Vec::new();
            while let Some(op) = self.binary_op()
                && op.precedence() == level
            {
                self.bump();
                // Each right operand is also a level of the tree, so counting it is no stricter than the limit on the
                // height.
                let depth = depth + 1;
                let term = self.unary(depth)?;
                let (term, term_height) = self.binary(term, level, depth)?;
                height = height.max(term_height);
                rest.push((op, term));
            }
            left = (Expr::Binary(Box::new(Chain { first, rest })), self.nest_deeper(height, NESTED)?);
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Parsed<ExprAndHeight> {
        // Parentheses add a level here and none to the tree, so printed text may need twice the tree's height.
        if depth > 2 * MAX_NESTING {
            self.nest_deeper(depth, NESTED)?;
        }
        let op = match self.token {
            Token::Number if self.at_f32_literal() => {
                return Err(self.f32_in_expression(self.f32_at_cursor()));
            }
            Token::Number => return Ok((Expr::Literal(self.literal(false)?), 0)),
            Token::Name if self.word() == "WARP_SZ" => {
                self.bump();
                return Ok((Expr::WarpSize, 0));
            }
            Token::OpenParen => {
                self.bump();
                let cast = |word: &str| match word {
                    ".s64" => Some(UnaryOp::ToSigned),
                    ".u64" => Some(UnaryOp::ToUnsigned),
                    _ => None,
                };
                let Some(op) = self.eat_with(cast) else { return self.parenthesized(depth) };
                self.expect(Token::CloseParen, "`)`")?;
                op
            }
            _ => self.eat_with(UnaryOp::from_word).ok_or_else(|| self.expected_constant())?,
        };
        if op == UnaryOp::Negate && self.token == Token::Number {
            return Ok((Expr::Literal(self.literal(true)?), 0));
        }
        let (operand, height) = self.unary(depth + 1)?;
        Ok((Expr::Unary(Box::new(Unary { op, operand })), self.nest_deeper(height, NESTED)?))
    }

    fn parenthesized(&mut self, depth: usize) -> Parsed<ExprAndHeight> {
        if self.token == Token::DotWord {
            return Err(self.expected("`.s64` or `.u64`, the only casts"));
        }
        let inner = self.conditional(depth + 1)?;
        self.expect(Token::CloseParen, "`)`")?;
        Ok(inner)
    }

    #[cold]
    fn expected_constant(&self) -> Box<Diagnostic> {
        let error = self.expected("a constant");
        if !matches!(self.token, Token::Name | Token::Mnemonic) {
            return error;
        }
        if self.text[..self.previous_end as usize].ends_with('(') && self.peek_second().0 == Token::CloseParen {
            let error = Diagnostic::new(Code::Syntax, self.span, "only a constant can stand in parentheses");
            return error.with_help(format!("write {} without them", quoted(self.word()))).into();
        }
        let help = "a name can only come first, as in `name+4`; all other arithmetic takes an instruction";
        error.with_help(help).into()
    }
}
