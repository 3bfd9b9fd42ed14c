//! Declarations that take a special register's name, such as `.reg .u32 %clock;`.
//!
//! A statement is read without regard to declarations, so `%clock` first becomes [`Operand::Special`]. In the rare body
//! that declares such a name, a second pass makes the uses that it reaches plain names.

use crate::ast::{Address, Function, Instruction, Name, Operand, SpecialRegister, Statement};
use crate::table::{InstructionSet, OperandMut};

/// The special registers that cannot be seen, without their axes.
#[derive(Default)]
struct Shadowed(Vec<SpecialRegister>);

impl<I: InstructionSet> Function<I> {
    pub(crate) fn resolve_shadowed_specials(&mut self) {
        let mut shadowed = Shadowed::default();
        for parameter in self.results.iter().chain(&self.parameters) {
            shadowed.add(parameter.name.as_deref().and_then(SpecialRegister::named));
        }
        if let Some(body) = &mut self.body {
            shadowed.block(&mut body.statements);
        }
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// Makes plain names of the special registers that are among `declared`.
    pub(crate) fn shadow_specials(&mut self, declared: &[Name]) {
        Shadowed(declared.iter().filter_map(|name| SpecialRegister::named(name)).collect()).instruction(self);
    }
}

pub(super) fn resolve_shadowed_specials<I: InstructionSet>(statements: &mut [Statement<I>]) {
    Shadowed::default().block(statements);
}

impl Shadowed {
    fn add(&mut self, registers: impl IntoIterator<Item = SpecialRegister>) {
        for register in registers {
            if !self.0.contains(&register) {
                self.0.push(register);
            }
        }
    }

    /// As in ptxas, even a label hides a special register only from its own place on.
    fn block<I: InstructionSet>(&mut self, statements: &mut [Statement<I>]) {
        let outer = self.0.len();
        for statement in statements {
            match statement {
                Statement::Instruction(instruction) if !self.0.is_empty() => self.instruction(instruction),
                Statement::Block(inner) => self.block(&mut inner.statements),
                Statement::Declaration(declaration) => {
                    for variable in declaration.variables.iter().filter(|it| SpecialRegister::may_be_named(&it.name)) {
                        self.add(SpecialRegister::declared_by(&variable.name, variable.count));
                    }
                }
                Statement::Label(label) => self.add(SpecialRegister::named(&label.name)),
                Statement::CallPrototype(prototype) => self.add(SpecialRegister::named(&prototype.name)),
                Statement::CallTargets(list) | Statement::BranchTargets(list) => {
                    self.add(SpecialRegister::named(&list.name));
                }
                _ => {}
            }
        }
        self.0.truncate(outer);
    }

    fn instruction<I: InstructionSet>(&self, instruction: &mut Instruction<I>) {
        let fields = instruction.op.fields_mut();
        for index in 0..fields.syntax().operands.len() {
            match fields.operand_mut(index) {
                Some(OperandMut::Value(operand)) => self.operand(operand),
                Some(OperandMut::Address(Address::Element(element))) => self.operand(&mut element.index),
                Some(OperandMut::List(list)) => self.operands(list),
                Some(OperandMut::Address(_)) | None => {}
            }
        }
    }

    fn operands(&self, operands: &mut [Operand]) {
        for operand in operands {
            self.operand(operand);
        }
    }

    fn operand(&self, operand: &mut Operand) {
        match operand {
            Operand::Special(register) if self.0.contains(&register.without_axis()) => {
                let name = Name::trusted(&register.name());
                *operand = match register.axis() {
                    Some(axis) => Operand::Component(name, axis),
                    None => Operand::Name(name),
                };
            }
            Operand::Element(element) => self.operand(&mut element.index),
            Operand::Vector(elements) => self.operands(elements),
            _ => {}
        }
    }
}
