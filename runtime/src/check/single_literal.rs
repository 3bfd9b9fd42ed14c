//! Warns about a single-precision (`0f`) literal in an expression, where ptxas takes its bits for the low half of a
//! double.

use super::Checker;
use crate::ast::{Expr, Initializer, Instruction, Operand, UnaryOp, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::InstructionSet;
use crate::text::{Span, Token, tokens};

/// The first `0f` literal that an operator computes with.
fn computed_single(expr: &Expr, is_under_operator: bool) -> Option<f32> {
    match expr {
        Expr::Literal(literal) if is_under_operator => match literal.value() {
            single @ Value::F32(_) => single.as_f64().map(|value| value as f32),
            _ => None,
        },
        Expr::Unary(node) => computed_single(&node.operand, is_under_operator || node.op != UnaryOp::Plus),
        Expr::Binary(chain) => {
            let mut terms = std::iter::once(&chain.first).chain(chain.rest.iter().map(|(_, term)| term));
            terms.find_map(|term| computed_single(term, true))
        }
        Expr::Conditional(choice) => {
            [&choice.condition, &choice.then, &choice.otherwise].into_iter().find_map(|it| computed_single(it, true))
        }
        _ => None,
    }
}

fn in_initializer(initializer: &Initializer) -> Option<f32> {
    match initializer {
        Initializer::Constant(Expr::Literal(_)) => None,
        Initializer::Constant(expr) => computed_single(expr, false),
        Initializer::List(elements) => elements.iter().find_map(in_initializer),
        _ => None,
    }
}

impl<I: InstructionSet> Checker<'_, I> {
    pub(super) fn check_single_literals(&mut self, instruction: &Instruction<I>) {
        if !self.options.warnings.contains(Code::SingleLiteralInExpression) {
            return;
        }
        let found = instruction.op.fields().elements().find_map(|operand| match operand {
            Operand::Immediate(expr) => computed_single(expr, false),
            _ => None,
        });
        if let Some(value) = found {
            self.warn_of_single(value, instruction.span);
        }
    }

    pub(super) fn check_single_literals_in(&mut self, initializer: &Initializer, variable: Span) {
        if self.options.warnings.contains(Code::SingleLiteralInExpression)
            && let Some(value) = in_initializer(initializer)
        {
            self.warn_of_single(value, variable);
        }
    }

    #[cold]
    fn warn_of_single(&mut self, value: f32, statement: Span) {
        let source = self.module.source();
        let spelled = format!("0f{:08X}", value.to_bits());
        let is_it = |(token, span): &(Token, Span)| {
            *token == Token::Number && source[span.range()].eq_ignore_ascii_case(&spelled)
        };
        let literal = source.get(statement.range()).and_then(|_| tokens(source, statement.range()).find(is_it));
        let message = format!("in an expression, `{spelled}` is not {value:?}: ptxas takes its bits for a tiny double");
        let help = if value.is_finite() {
            format!("write the result as one literal, or compute with `{:?}`", f64::from(value))
        } else {
            "write the result as one literal".into()
        };
        let place = literal.map_or(statement, |(_, span)| span);
        self.warn(Diagnostic::new(Code::SingleLiteralInExpression, place, message).with_help(help), statement);
    }
}
