//! Parses the constraints of an `asm` statement, such as `=r`, into the kind and type of each operand.

use ptx_instr_runtime::__internal::quoted;

use super::dialect::Dialect;
use super::host::Statement;
use crate::ScalarType;
use crate::diagnostic::{Code, Diagnostic};

/// The help that lists the constraint letters.
pub(super) const LETTERS: &str = "`h` is a register of 16 bits, `r` of 32, `l` of 64 and `q` of 128; \
                                  `f` is `.f32`, `d` is `.f64`, and `n` is an integer constant";

/// What an operand of the statement is, going by its constraint.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    Register(Register),
    /// An integer constant, with its value if that is known.
    Constant(Option<i64>),
    /// An input that shares the register of the output with this number.
    Tied(usize),
    /// An operand that stands for text which only the compiler knows.
    Opaque,
}

impl Operand {
    pub fn is_untyped(&self) -> bool {
        matches!(self, Self::Register(register) if register.is_untyped)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Register {
    pub ty: ScalarType,
    /// Whether the constraint is `X`, which takes any operand, so that `ty` is a guess.
    pub is_untyped: bool,
    /// Whether the register has a value when the statement begins.
    pub is_input: bool,
    pub is_output: bool,
    /// Whether the constraint has `&`, so that the register is shared with no input.
    pub is_early_clobber: bool,
}

/// The operands of a statement. A wrong constraint gives an error, and an opaque operand.
pub(super) fn operands(statement: &Statement, diagnostics: &mut Vec<Diagnostic>) -> Vec<Operand> {
    let mut operands = Vec::new();
    for index in 0..statement.constraints.len() {
        let operand = read(statement, index, &mut operands).unwrap_or_else(|(problem, help)| {
            let (text, name) = (quoted(&statement.constraints[index].text), statement.operand_name(index));
            let message = format!("the constraint {text} of `{name}` {problem}");
            diagnostics
                .push(Diagnostic::new(Code::Operands, statement.constraint_place(index), message).with_help(help));
            Operand::Opaque
        });
        operands.push(operand);
    }
    operands
}

/// Parses the constraint with this index. The error has the end of a message, and a help.
fn read(statement: &Statement, index: usize, earlier: &mut [Operand]) -> Result<Operand, (&'static str, &'static str)> {
    let constraint = &statement.constraints[index];
    let letter = constraint.text.trim_start_matches(['=', '+', '&', '%', ' ']);
    let modifiers = &constraint.text[..constraint.text.len() - letter.len()];
    let is_output = modifiers.contains(['=', '+']);
    match (constraint.is_output, is_output) {
        (Some(_), _) if matches!(letter, "memory" | "cc") => {
            return Err(("is a clobber", "add `:` before it, so that it follows the third `:`"));
        }
        (Some(true), false) => return Err(("stands among the outputs", "begin it with `=` or `+`, or move it down")),
        (Some(false), true) => return Err(("stands among the inputs", "remove the `=` or `+`, or move it up")),
        _ => {}
    }
    let ty = match letter.trim_end() {
        "b" => ScalarType::Pred,
        "c" | "h" => ScalarType::B16,
        "r" => ScalarType::B32,
        "X" if statement.dialect == Dialect::Llvm => ScalarType::B32,
        "l" | "N" => ScalarType::B64,
        "q" => ScalarType::B128,
        "f" => ScalarType::F32,
        "d" => ScalarType::F64,
        "n" | "i" if is_output => return Err(("makes an output a constant", LETTERS)),
        "n" | "i" => return Ok(Operand::Constant(constraint.value)),
        "m" if statement.dialect == Dialect::Cuda => {
            return Err(("is not allowed in device code", "pass the address as `l`, and add the clobber `memory`"));
        }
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
    let (is_untyped, is_early_clobber) = (letter == "X", modifiers.contains('&'));
    Ok(Operand::Register(Register { ty, is_untyped, is_input, is_output, is_early_clobber }))
}
