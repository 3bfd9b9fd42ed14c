//! Evaluates an expression in the lanes of a warp.

use ptx_instr_runtime::__internal::Operation;

use super::Execution;
use super::value::{Certainty, Lanes, Object, Pointer, Value};
use crate::StateSpace;
use crate::lint::program::Expr;

/// The distance between the shared memories of two blocks of a cluster. The block that is run comes first.
pub const BLOCK_STRIDE: i128 = 1 << 24;

impl Execution<'_, '_> {
    pub fn evaluate(&self, expr: &Expr) -> Value {
        match expr {
            Expr::Unknown => Value::UNKNOWN,
            Expr::Constant(number) => Value::constant(*number),
            Expr::Register(register, ty) => self.warp.frame.registers[*register].value.clone().wrap(*ty),
            Expr::Special(register) => self.special(*register),
            Expr::Variable(index) => {
                let mut address = Value::constant(self.kernel.address_of(*index).into());
                let space = Some(self.kernel.programs.variables[*index].space);
                address.pointer = Some(Pointer { object: Object::Variable(*index), space, is_generic: false });
                address
            }
            Expr::Wrap(ty, inner) => self.evaluate(inner).wrap(*ty),
            Expr::InSpace(operation, space, address) => convert(*operation, *space, self.evaluate(address)),
            Expr::Apply(operation, arguments) => self.apply(*operation, arguments),
        }
    }

    /// The number that an expression has in all executing lanes, if they are known to agree.
    pub fn common(&self, expr: &Expr) -> Option<i128> {
        self.evaluate(expr).common(self.lanes)
    }

    fn apply(&self, operation: Operation, arguments: &[Expr]) -> Value {
        let argument = |index: usize| arguments.get(index).map_or_else(|| Value::constant(0), |it| self.evaluate(it));
        match operation {
            Operation::Lane => Value::per_lane(|lane| lane as i128),
            Operation::Select => self.select(&argument(0), &argument(1), &argument(2)),
            Operation::FromLane => match argument(0) {
                value if value.known == 0 => value,
                value => value.exchange(&argument(1), self.sure),
            },
            Operation::Ballot => self.ballot(&argument(0)),
            Operation::InBlock => {
                let distance = Value::combine(Operation::Multiply, &argument(1), &Value::constant(BLOCK_STRIDE));
                let mut address = argument(0);
                let pointer = address.pointer.take();
                address = Value::combine(Operation::Remainder, &address, &Value::constant(BLOCK_STRIDE));
                address = Value::combine(Operation::Add, &address, &distance);
                address.pointer = pointer;
                address
            }
            _ => Value::combine(operation, &argument(0), &argument(1)),
        }
    }

    fn select(&self, condition: &Value, yes: &Value, no: &Value) -> Value {
        let surely = condition.lanes_where(|number| number != 0);
        let mut chosen = Value::choose(surely, condition.known & !surely, self.lanes, yes, no);
        chosen.is_uniform &= condition.is_uniform;
        chosen.is_polled |= condition.is_polled;
        if condition.known != 0 {
            chosen.certainty = chosen.certainty.max(condition.certainty);
        }
        chosen
    }

    fn ballot(&self, vote: &Value) -> Value {
        let is_known = self.kernel.block.is_some() && self.lanes & !(self.sure & vote.known) == 0;
        let mut mask = Value::constant((vote.lanes_where(|number| number != 0) & self.lanes).into());
        mask.known = if is_known { Lanes::MAX } else { 0 };
        // Which lanes are here may itself follow from an assumed value.
        let is_assumed = vote.is_assumed() || (self.warp.has_split && self.lanes != self.warp.live);
        mask.certainty = if is_assumed { Certainty::Assumed } else { vote.certainty };
        (mask.is_uniform, mask.is_polled) = (false, vote.is_polled);
        mask
    }
}

/// Converts or tests an address. A generic address has the same number here as the address in its state space.
///
/// A conversion that does not fit the address changes nothing. Compilers convert before they know the space, so only
/// an access at the result is wrong.
fn convert(operation: Operation, space: StateSpace, mut address: Value) -> Value {
    let Some(pointer) = &mut address.pointer else {
        return if operation == Operation::IsInSpace { Value::UNKNOWN } else { address };
    };
    match (operation, pointer.space) {
        (Operation::IsInSpace, Some(actual)) => return Value::constant(-i128::from(actual == space)),
        (Operation::IsInSpace, None) => return Value::assumed(-i128::from(space == StateSpace::Global)),
        (_, None) if space == StateSpace::Global => (pointer.space, pointer.is_generic) = (Some(space), false),
        (_, Some(actual)) if actual == space => pointer.is_generic = operation == Operation::ToGeneric,
        _ => {}
    }
    address
}
