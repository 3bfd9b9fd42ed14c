//! Translates operands, addresses and the formulas of facts into expressions.

use foldhash::HashMap;
use ptx_instr_runtime::__internal::{Formula, Operation};

use super::{Expr, Piece, Program, Register, Type, Variable};
use crate::ast::{Address, Component, Operand, SpecialRegister};
use crate::resolve::{Binding, Sum};
use crate::view::OperandRef;
use crate::{Comparison, InstructionSet, ResolvedFunction, ResolvedInstruction, ScalarType, StateSpace};

/// Builds the program of one function.
pub struct Translator<'a, 'm, I> {
    pub function: &'a ResolvedFunction<'m, I>,
    pub variables: &'a [Variable<'m>],
    pub program: Program<'m>,
    /// The pieces of each `.param` variable that passes a value to or from a function.
    pub pieces: HashMap<usize, Vec<Piece>>,
}

/// The most pieces of one `.param` variable that are followed.
const MAX_PIECES: usize = 64;

impl<'m, I: InstructionSet> Translator<'_, 'm, I> {
    /// The index of a register whose value is followed. That excludes vectors, and registers of module scope.
    pub fn scalar(&self, binding: Option<Binding>) -> Option<usize> {
        let Binding::Register(index) = binding? else { return None };
        let register = &self.function.registers[index];
        (register.storage.vector.is_none() && !register.is_global).then_some(index)
    }

    pub fn declared_type(&self, register: usize) -> Type {
        self.function.registers[register].storage.ty.into()
    }

    /// The value of a register or the address of a variable. Without a type, a register is read as it is declared.
    pub fn binding(&mut self, binding: Option<Binding>, ty: Option<Type>) -> Expr {
        if let Some(register) = self.scalar(binding) {
            return Expr::Register(register, ty.unwrap_or_else(|| self.declared_type(register)));
        }
        match binding {
            Some(Binding::Variable(variable)) => {
                if self.variables[variable].space == StateSpace::Shared {
                    self.program.shared_variables.push(variable);
                }
                Expr::Variable(variable)
            }
            Some(Binding::Special(special)) => self.special(special),
            _ => Expr::Unknown,
        }
    }

    fn special(&mut self, special: SpecialRegister) -> Expr {
        if let SpecialRegister::Tid(axis) | SpecialRegister::Ntid(axis) = special {
            self.program.features.reads_y_or_z |= axis.map(Component::index) != Some(0);
        }
        Expr::Special(special)
    }

    fn sum(&mut self, sum: Option<Sum>, ty: Option<Type>) -> Expr {
        let Some(Sum { base, index, offset, .. }) = sum else { return Expr::Unknown };
        let mut value = if base.is_some() { self.binding(base, ty) } else { Expr::Constant(0) };
        if let Some((register, scale)) = index {
            let index = self.binding(Some(Binding::Register(register)), None).with(Operation::Multiply, scale);
            value = Expr::apply(Operation::Add, [value, index]);
        }
        match value {
            Expr::Register(_, ty) if offset != 0 => Expr::Wrap(ty, value.with(Operation::Add, offset).into()),
            _ => value.with(Operation::Add, offset),
        }
    }

    pub fn address(&mut self, instruction: &ResolvedInstruction<'m, I>, address: &Address) -> Expr {
        let sum = instruction.address(address);
        let register = self.scalar(sum.and_then(|sum| sum.base));
        self.sum(sum, register.map(|register| Type::unsigned(self.declared_type(register).bits)))
    }

    /// The value of an operand. The elements of a vector, each of the type `ty`, are joined, with the first lowest.
    pub fn value(
        &mut self,
        instruction: &ResolvedInstruction<'m, I>,
        operand: &Operand,
        ty: Option<ScalarType>,
    ) -> Expr {
        let integer_type = ty.map(Type::from);
        match (operand, integer_type) {
            (Operand::Not(name), _) => self.binding(instruction.binding(name), integer_type).with(Operation::Xor, -1),
            (Operand::Special(special), _) => self.special(*special),
            (Operand::Immediate(_), Some(integer_type)) => match ty.and_then(|ty| operand.bits_as(ty)) {
                Some(bits) => Expr::Constant(integer_type.wrap(bits.into())),
                None => Expr::Unknown,
            },
            (Operand::Vector(elements), Some(Type { bits, .. })) if elements.len() * bits as usize <= 128 => {
                elements.iter().rev().fold(Expr::Constant(0), |higher, element| {
                    let element = self.value(instruction, element, ty).with(Operation::Low, bits);
                    Expr::apply(Operation::Or, [higher.with(Operation::ShiftLeft, bits), element])
                })
            }
            (Operand::Vector(_) | Operand::Component(..) | Operand::Sink, _) => Expr::Unknown,
            _ => self.sum(instruction.sum(operand), integer_type),
        }
    }

    /// `None` if the formula names an operand that the instruction leaves out.
    pub fn formula(&mut self, instruction: &ResolvedInstruction<'m, I>, formula: &Formula) -> Option<Expr> {
        let (operation, arguments) = match *formula {
            Formula::Constant(term) => {
                return Some(instruction.evaluate_fact(&term).map_or(Expr::Unknown, |it| Expr::Constant(it.into())));
            }
            Formula::Operand(index) => {
                let field = instruction.facts().operands[usize::from(index)].field;
                return Some(match instruction.operand(field)? {
                    OperandRef::Value(operand) => self.value(instruction, operand, instruction.operand_type(field)),
                    OperandRef::Address(address) => self.address(instruction, address),
                    _ => Expr::Unknown,
                });
            }
            Formula::Loaded(_) => return Some(Expr::Unknown),
            Formula::Apply(operation, arguments) => (operation, arguments),
        };
        let mut arguments = arguments.iter().map(|it| self.formula(instruction, it)).collect::<Option<Vec<_>>>()?;
        self.program.features.uses_cluster |= operation == Operation::InBlock;
        Some(match operation {
            Operation::Compare => compare(instruction.comparison(), instruction.types().last(), arguments),
            Operation::ToGeneric | Operation::FromGeneric | Operation::IsInSpace => match instruction.spaces().next() {
                Some(space) => Expr::InSpace(operation, space.unqualified(), arguments.pop()?.into()),
                None => Expr::Unknown,
            },
            _ => Expr::apply(operation, arguments),
        })
    }

    /// The register that stands for a part of a `.param` variable, if the address is in one that passes a value.
    pub fn piece(&mut self, sum: Sum, offset: i64, bits: u32) -> Option<usize> {
        let (Some(Binding::Variable(index)), None) = (sum.base, sum.index) else { return None };
        let variable = &self.variables[index];
        if variable.space != StateSpace::Param || variable.is_kernel_parameter {
            return None;
        }
        let offset = sum.offset.wrapping_add(offset);
        let pieces = self.pieces.entry(index).or_default();
        if let Some(piece) = pieces.iter().find(|piece| (piece.offset, piece.bits) == (offset, bits)) {
            return Some(piece.register);
        }
        let register = self.program.registers.len();
        (pieces.len() < MAX_PIECES).then(|| {
            pieces.push(Piece { offset, bits, register });
            self.program.registers.push(Register { name: variable.name, definitions: 0 });
            register
        })
    }

    /// The pieces of a parameter, an argument or a result. They are complete once all other code is translated.
    pub fn pieces_of(&self, binding: Option<Binding>) -> Vec<Piece> {
        match (binding, self.scalar(binding)) {
            (_, Some(register)) => vec![Piece { offset: 0, bits: self.declared_type(register).bits, register }],
            (Some(Binding::Variable(variable)), _) => self.pieces.get(&variable).cloned().unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

/// A comparison of two values of the type `ty`. Floats are taken to be numbers, and not NaNs.
fn compare(comparison: Option<Comparison>, ty: Option<ScalarType>, mut sides: Vec<Expr>) -> Expr {
    use Comparison::*;
    let operation = match comparison {
        Some(Eq | Equ) => Operation::Equal,
        Some(Ne | Neu) => Operation::NotEqual,
        Some(Lt | Lo | Ltu) => Operation::Less,
        Some(Le | Ls | Leu) => Operation::LessOrEqual,
        Some(Gt | Hi | Gtu) => Operation::Greater,
        Some(Ge | Hs | Geu) => Operation::GreaterOrEqual,
        _ => return Expr::Unknown,
    };
    if let Some(float) = ty.filter(|ty| ty.is_float()) {
        // A float's bits are a sign and a magnitude, and magnitudes are ordered as integers are.
        for side in &mut sides {
            let magnitude = side.clone().with(Operation::Low, float.bits() - 1);
            let sign = side.clone().with(Operation::Extend, float.bits()).with(Operation::ShiftRight, 127);
            *side = Expr::apply(Operation::Multiply, [magnitude, sign.with(Operation::Or, 1)]);
        }
    }
    Expr::apply(operation, sides)
}
