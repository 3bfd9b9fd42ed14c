//! The canonical print of operands, addresses and constant expressions. The tree has no parentheses, so those that
//! precedence requires are added here.

use super::{PtxUnparser, enclosed};
use crate::ast::{Address, Chain, Element, Expr, Literal, Name, Offset, Operand, SpecialRegister, Unary, UnaryOp};
use crate::table::OperandRef;

const CONDITIONAL: u8 = 0;
const TIGHTEST: u8 = u8::MAX;

impl Expr {
    fn precedence(&self) -> u8 {
        match self {
            Self::Literal(literal) if literal.is_single() => CONDITIONAL,
            Self::Conditional(_) => CONDITIONAL,
            Self::Binary(chain) => chain.rest.iter().map(|(op, _)| op.precedence()).min().unwrap_or(CONDITIONAL),
            Self::Literal(_) | Self::WarpSize | Self::Unary(..) => TIGHTEST,
        }
    }

    fn write_grouped_if(&self, is_needed: bool, out: &mut String) {
        if is_needed { enclosed(out, '(', std::slice::from_ref(self), ')') } else { self.unparse(out) }
    }

    /// Writes the expression as an operand of an operator of this `precedence`, in parentheses if needed.
    fn write_under(&self, precedence: u8, out: &mut String) {
        self.write_grouped_if(self.precedence() <= precedence, out);
    }
}

impl PtxUnparser for Expr {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Literal(literal) => literal.unparse(out),
            Self::WarpSize => out.push_str("WARP_SZ"),
            Self::Unary(node) => {
                let Unary { op, operand } = &**node;
                out.push_str(op.as_str());
                // The negation of `1` needs parentheses, since `-1` would parse as one literal.
                let would_merge = *op == UnaryOp::Negate && matches!(operand, Self::Literal(it) if !it.is_negative());
                operand.write_grouped_if(would_merge || operand.precedence() < TIGHTEST, out);
            }
            Self::Binary(chain) => write_chain(chain, out),
            Self::Conditional(choice) => {
                choice.condition.write_under(CONDITIONAL, out);
                out.push_str(" ? ");
                choice.then.unparse(out);
                out.push_str(" : ");
                choice.otherwise.unparse(out);
            }
        }
    }
}

/// Writes a chain, which applies from the left. If an edit gave it an operator that binds tighter than the previous
/// one, the terms before that operator go in parentheses.
fn write_chain(chain: &Chain, out: &mut String) {
    let levels = || chain.rest.iter().map(|(op, _)| op.precedence());
    let groups = levels().zip(levels().skip(1)).filter(|(before, after)| after > before).count();
    out.extend(std::iter::repeat_n('(', groups));
    let mut previous = levels().next().unwrap_or(CONDITIONAL);
    chain.first.write_under(previous, out);
    for (op, term) in &chain.rest {
        if op.precedence() > previous {
            out.push(')');
        }
        previous = op.precedence();
        out.extend([" ", op.as_str(), " "]);
        term.write_under(previous, out);
    }
}

pub(super) fn offset(out: &mut String, offset: Option<&Expr>) {
    if let Some(offset) = offset {
        out.push('+');
        offset.unparse(out);
    }
}

impl PtxUnparser for Name {
    #[inline]
    fn unparse(&self, out: &mut String) {
        self.0.write(out);
    }
}

impl PtxUnparser for Offset {
    fn unparse(&self, out: &mut String) {
        out.push_str(&self.base);
        offset(out, Some(&self.offset));
    }
}

impl PtxUnparser for Element {
    fn unparse(&self, out: &mut String) {
        out.push_str(&self.array);
        enclosed(out, '[', std::slice::from_ref(&self.index), ']');
    }
}

impl PtxUnparser for Operand {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Name(name) => name.unparse(out),
            Self::Component(name, component) => out.extend([name, component.as_str()]),
            Self::Not(name) => out.extend(["!", name]),
            Self::Special(register) => register.unparse(out),
            Self::Immediate(expr) => expr.unparse(out),
            Self::Offset(offset) => offset.unparse(out),
            Self::Element(element) => element.unparse(out),
            Self::Vector(elements) => enclosed(out, '{', elements, '}'),
            Self::Sink => out.push('_'),
        }
    }
}

impl PtxUnparser for Address {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Based { base, offset: bytes } => {
                out.push('[');
                base.unparse(out);
                offset(out, bytes.as_ref());
                out.push(']');
            }
            Self::Absolute(expr) => enclosed(out, '[', std::slice::from_ref(expr), ']'),
            Self::Element(element) => element.unparse(out),
        }
    }
}

impl PtxUnparser for OperandRef<'_> {
    fn unparse(&self, out: &mut String) {
        match self {
            Self::Value(operand) => operand.unparse(out),
            Self::Address(address) => address.unparse(out),
            Self::List(list) => enclosed(out, '(', list, ')'),
        }
    }
}

impl PtxUnparser for Literal {
    fn unparse(&self, out: &mut String) {
        self.write(out);
    }
}

impl PtxUnparser for SpecialRegister {
    fn unparse(&self, out: &mut String) {
        self.write_name(out);
        if let Some(axis) = self.axis() {
            out.push_str(axis.as_str());
        }
    }
}
