//! Parses the arguments of `computes(..)`, and the formulas in them and in `orders(..)`.

use super::conditions::{Condition, FactReader, Reference};
use super::cursor::Cursor;
use crate::diagnostic::{Result, fail};
use crate::table::{Operation, Term};
use crate::token::Delimiter;

/// `d = a + b if !.sat`
#[derive(Clone)]
pub struct Computation {
    pub result: Reference,
    pub value: Formula,
    pub when: Option<Condition>,
}

#[derive(Clone)]
pub enum Formula {
    Constant(Condition),
    Operand(Reference),
    Loaded(Reference),
    Apply(Operation, Vec<Formula>),
}

/// The formulas that `let` has named so far.
type Locals<'a> = [(&'a str, Formula)];

/// The binary operators, from the lowest precedence on, as in Rust. A longer spelling comes before its prefix.
const OPERATORS: [&[(&str, Operation)]; 7] = [
    &[
        ("==", Operation::Equal),
        ("!=", Operation::NotEqual),
        ("<=", Operation::LessOrEqual),
        (">=", Operation::GreaterOrEqual),
        ("<", Operation::Less),
        (">", Operation::Greater),
    ],
    &[("|", Operation::Or)],
    &[("^", Operation::Xor)],
    &[("&", Operation::And)],
    &[("<<", Operation::ShiftLeft), (">>", Operation::ShiftRight)],
    &[("+", Operation::Add), ("-", Operation::Subtract)],
    &[("*", Operation::Multiply), ("/", Operation::Divide), ("%", Operation::Remainder)],
];

/// Each function with its number of arguments.
const FUNCTIONS: [(&str, Operation, usize); 15] = [
    ("min", Operation::Min, 2),
    ("max", Operation::Max, 2),
    ("compare", Operation::Compare, 2),
    ("select", Operation::Select, 3),
    ("low", Operation::Low, 2),
    ("extend", Operation::Extend, 2),
    ("ones", Operation::Ones, 1),
    ("width", Operation::Width, 1),
    ("lane", Operation::Lane, 0),
    ("from_lane", Operation::FromLane, 2),
    ("ballot", Operation::Ballot, 1),
    ("to_generic", Operation::ToGeneric, 1),
    ("from_generic", Operation::FromGeneric, 1),
    ("is_in_space", Operation::IsInSpace, 1),
    ("in_block", Operation::InBlock, 2),
];

impl Formula {
    fn operators(&self) -> usize {
        let Self::Apply(_, arguments) = self else { return 0 };
        1 + arguments.iter().map(Self::operators).sum::<usize>()
    }
}

impl FactReader<'_> {
    /// Parses the inside of the parentheses of `computes`.
    pub fn computations(&mut self, cursor: Cursor<'_>) -> Result<Vec<Computation>> {
        let (mut locals, mut computations) = (Vec::new(), Vec::new());
        cursor.separated(";", |cursor| {
            if cursor.eat_word("let") {
                let name = cursor.word("a name")?;
                cursor.expect("=")?;
                locals.push((name, self.formula(cursor, &locals)?));
                return Ok(());
            }
            let result = match cursor.eat_group(Delimiter::Bracket) {
                Some(address) => address.whole(|address| self.operand(address))?,
                None => self.operand(cursor)?,
            };
            cursor.expect("=")?;
            let value = self.formula(cursor, &locals)?;
            computations.push(Computation { result, value, when: self.if_condition(cursor)? });
            Ok(())
        })?;
        Ok(computations)
    }

    pub fn formula(&mut self, cursor: &mut Cursor<'_>, locals: &Locals<'_>) -> Result<Formula> {
        self.operators_from(cursor, locals, 0)
    }

    /// A formula whose operators are all of this level of [`OPERATORS`], or tighter.
    fn operators_from(&mut self, cursor: &mut Cursor<'_>, locals: &Locals<'_>, level: usize) -> Result<Formula> {
        let Some(operators) = OPERATORS.get(level) else { return self.factor(cursor, locals) };
        let mut left = self.operators_from(cursor, locals, level + 1)?;
        while let Some(&(spelling, operation)) = operators.iter().find(|(spelling, _)| cursor.at(spelling)) {
            cursor.eat(spelling);
            self.count_operators(1, cursor.location())?;
            left = Formula::Apply(operation, vec![left, self.operators_from(cursor, locals, level + 1)?]);
        }
        Ok(left)
    }

    fn factor(&mut self, cursor: &mut Cursor<'_>, locals: &Locals<'_>) -> Result<Formula> {
        for (prefix, operation, left) in [("!", Operation::Xor, -1), ("-", Operation::Subtract, 0)] {
            if cursor.eat(prefix) {
                self.count_operators(1, cursor.location())?;
                let left = Formula::Constant(Condition::Settled(Term::Number(left)));
                return Ok(Formula::Apply(operation, vec![left, self.factor(cursor, locals)?]));
            }
        }
        if let Some(inner) = cursor.eat_group(Delimiter::Parenthesis) {
            return inner.whole(|inner| self.formula(inner, locals));
        }
        if let Some(address) = cursor.eat_group(Delimiter::Bracket) {
            return Ok(Formula::Loaded(address.whole(|address| self.operand(address))?));
        }
        if cursor.at(".") || cursor.at_digit() || cursor.peek_word() == Some("bits") {
            return Ok(Formula::Constant(self.unary(cursor)?));
        }
        let start = *cursor;
        let name = cursor.word("a formula")?;
        if let Some(arguments) = cursor.eat_group(Delimiter::Parenthesis) {
            let Some(&(_, operation, count)) = FUNCTIONS.iter().find(|function| function.0 == name) else {
                return start.expected(&any_of(FUNCTIONS.iter().map(|function| function.0)));
            };
            self.count_operators(1, start.location())?;
            let arguments = arguments.separated(",", |argument| self.formula(argument, locals))?;
            if arguments.len() != count {
                return fail(start.location(), format!("the number of arguments of `{name}` must be {count}"));
            }
            return Ok(Formula::Apply(operation, arguments));
        }
        if let Some((_, formula)) = locals.iter().rev().find(|(local, _)| *local == name) {
            self.count_operators(formula.operators(), start.location())?;
            return Ok(formula.clone());
        }
        Ok(Formula::Operand(self.reference(name.into(), start.location())))
    }
}

/// The words in backticks, for the message that one of them is expected.
pub fn any_of<'a>(words: impl Iterator<Item = &'a str>) -> String {
    format!("one of `{}`", words.collect::<Vec<_>>().join("`, `"))
}
