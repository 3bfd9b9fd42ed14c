//! What a constraint makes of its operand.

use super::host::Statement;
use crate::ScalarType;
use crate::diagnostic::{Code, Diagnostic};
use ptx_instr_runtime::__internal::quoted;

pub(super) const LETTERS: &str = "`h` is a register of 16 bits, `r` of 32, `l` of 64 and `q` of 128; \
                                  `f` is `.f32`, `d` is `.f64`, and `n` is an integer constant";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    Register(Register),
    /// With its value, if that is known.
    Constant(Option<i64>),
    /// An input in the register of this output.
    Tied(usize),
    /// It stands for text that only the compiler knows.
    Opaque,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Register {
    pub ty: ScalarType,
    /// It has a value when the statement begins.
    pub is_input: bool,
    pub is_output: bool,
    /// `&`
    pub is_early_clobber: bool,
}

/// The operands of a statement. One whose constraint is wrong gives a fault, and is opaque.
pub(super) fn operands(statement: &Statement, faults: &mut Vec<Diagnostic>) -> Vec<Operand> {
    let mut operands = Vec::new();
    for index in 0..statement.constraints.len() {
        let operand = read(statement, index, &mut operands).unwrap_or_else(|(problem, help)| {
            let (text, name) = (quoted(&statement.constraints[index].text), statement.operand_name(index));
            let message = format!("the constraint {text} of `{name}` {problem}");
            faults.push(Diagnostic::new(Code::Operands, statement.constraint_place(index), message).with_help(help));
            Operand::Opaque
        });
        operands.push(operand);
    }
    operands
}

/// It fails with what is wrong, and a help.
fn read(statement: &Statement, index: usize, earlier: &mut [Operand]) -> Result<Operand, (&'static str, &'static str)> {
    let constraint = &statement.constraints[index];
    let letter = constraint.text.trim_start_matches(['=', '+', '&', '%', ' ']);
    let modifiers = &constraint.text[..constraint.text.len() - letter.len()];
    let is_output = modifiers.contains(['=', '+']);
    match (constraint.is_output, is_output) {
        (Some(true), false) => return Err(("stands among the outputs", "begin it with `=` or `+`, or move it down")),
        (Some(false), true) => return Err(("stands among the inputs", "remove the `=` or `+`, or move it up")),
        _ => {}
    }
    let ty = match letter.trim_end() {
        "b" => ScalarType::Pred,
        "c" | "h" => ScalarType::B16,
        "r" => ScalarType::B32,
        "l" | "N" => ScalarType::B64,
        "q" => ScalarType::B128,
        "f" => ScalarType::F32,
        "d" => ScalarType::F64,
        "n" | "i" if is_output => return Err(("makes an output a constant", LETTERS)),
        "n" | "i" => return Ok(Operand::Constant(constraint.value)),
        "C" | "m" | "*m" => return Ok(Operand::Opaque),
        other => {
            let Ok(tied) = other.parse::<usize>() else { return Err(("is none that PTX has", LETTERS)) };
            return match earlier.get_mut(tied) {
                Some(Operand::Register(output)) if output.is_output && !is_output => {
                    output.is_input = true;
                    Ok(Operand::Tied(tied))
                }
                Some(Operand::Opaque) => Ok(Operand::Opaque),
                _ => Err(("names no output", "a number ties an input to the output with that number")),
            };
        }
    };
    let is_input = !modifiers.contains('=');
    Ok(Operand::Register(Register { ty, is_input, is_output, is_early_clobber: modifiers.contains('&') }))
}
