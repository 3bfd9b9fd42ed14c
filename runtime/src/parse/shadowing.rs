//! Decides which names are special registers, where a statement alone does not tell.
//!
//! The parser reads a statement without regard to declarations, and knows only the built-in special registers. A second
//! pass corrects the rare bodies where that is wrong:
//!
//! - After `.reg .u32 %clock;`, `%clock` becomes a plain name.
//! - A register that a block or a spec declares with `special(..)` becomes an [`Operand::Special`].

use crate::ast::{Address, Function, Instruction, Name, Operand, SpecialRegister, Statement};
use crate::table::{Catalog, DeclaredRegister, FieldsMut, InstructionSet, OperandMut};
use crate::text::{SpecId, is_in_range};

/// Walks a function or block, and corrects the operands that name special registers.
pub(crate) struct SpecialResolver {
    /// The special registers that the instruction set and the spec declare.
    declared: Vec<&'static DeclaredRegister>,
    /// The special registers that a declaration in scope hides, without their axes.
    shadowed: Vec<SpecialRegister>,
}

impl<I: InstructionSet> Instruction<I> {
    /// Replaces the operation with `op`, which was parsed from changed text. Each name stays what it was in the old
    /// operation: a special register or a plain name.
    pub(crate) fn replace_op(&mut self, mut op: I) {
        let operands = self.op.fields().elements().chain(op.fields().elements());
        let declared = operands.filter_map(|operand| match operand {
            Operand::Special(SpecialRegister::Declared(register, _)) => Some(*register),
            _ => None,
        });
        let mut resolver = SpecialResolver { declared: declared.collect(), shadowed: Vec::new() };
        self.names().for_each(|(name, _)| resolver.shadow(name));
        resolver.operands_of(op.fields_mut());
        self.op = op;
    }
}

impl SpecialResolver {
    #[inline]
    pub(crate) fn new<I: InstructionSet>(spec: SpecId) -> Self {
        Self { declared: Catalog::declared_registers::<I>(spec), shadowed: Vec::new() }
    }

    /// Whether `text` may name a special register that is not built in.
    #[inline]
    pub(super) fn is_needed_for(&self, text: &str) -> bool {
        self.declared.iter().any(|register| text.contains(register.name))
    }

    pub(crate) fn function<I: InstructionSet>(mut self, function: &mut Function<I>) {
        for name in function.results.iter().chain(&function.parameters).filter_map(|it| it.name.as_ref()) {
            self.shadow(name);
        }
        if let Some(body) = &mut function.body {
            self.block(&mut body.statements);
        }
    }

    fn named(&self, name: &str) -> Option<SpecialRegister> {
        let declared = || Some(SpecialRegister::Declared(self.declared.iter().find(|it| it.name == name)?, None));
        SpecialRegister::named(name).or_else(declared)
    }

    /// The declared special register that `name` stands for in the current scope.
    fn visible(&self, name: &str) -> Option<SpecialRegister> {
        self.named(name).filter(|it| matches!(it, SpecialRegister::Declared(..)) && !self.shadowed.contains(it))
    }

    fn shadow(&mut self, name: &str) {
        self.add(self.named(name));
    }

    fn add(&mut self, registers: impl IntoIterator<Item = SpecialRegister>) {
        for register in registers {
            if !self.shadowed.contains(&register) {
                self.shadowed.push(register);
            }
        }
    }

    /// Shadows the registers that `name<count>` declares, or without a count `name` alone.
    fn shadow_variable(&mut self, name: &str, count: Option<u32>) {
        if count.is_none() {
            return self.shadow(name);
        }
        if SpecialRegister::may_be_named(name) {
            self.add(SpecialRegister::declared_by(name, count));
        }
        let in_range = self.declared.iter().filter(|register| is_in_range(register.name, name, count));
        self.add(Vec::from_iter(in_range.map(|register| SpecialRegister::Declared(register, None))));
    }

    /// Corrects the operands in a block. As in ptxas, a name hides a special register only from its declaration on,
    /// even if it is a label.
    pub(super) fn block<I: InstructionSet>(&mut self, statements: &mut [Statement<I>]) {
        let outer = self.shadowed.len();
        for statement in statements {
            match statement {
                Statement::Instruction(instruction) => self.operands_of(instruction.op.fields_mut()),
                Statement::Block(inner) => self.block(&mut inner.statements),
                Statement::Declaration(declaration) => {
                    declaration
                        .variables
                        .iter()
                        .for_each(|variable| self.shadow_variable(&variable.name, variable.count));
                }
                Statement::Label(label) => self.shadow(&label.name),
                Statement::CallPrototype(prototype) => self.shadow(&prototype.name),
                Statement::CallTargets(list) | Statement::BranchTargets(list) => self.shadow(&list.name),
                _ => {}
            }
        }
        self.shadowed.truncate(outer);
    }

    #[inline]
    pub(super) fn operands_of(&self, mut fields: FieldsMut<'_>) {
        if self.declared.is_empty() && self.shadowed.is_empty() {
            return;
        }
        for index in 0..fields.shared().syntax().operands.len() {
            match fields.reborrow().operand_mut(index) {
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
            Operand::Special(register) if self.shadowed.contains(&register.without_axis()) => {
                let name = Name::trusted(&register.name());
                *operand = match register.axis() {
                    Some(axis) => Operand::Component(name, axis),
                    None => Operand::Name(name),
                };
            }
            Operand::Name(name) => {
                if let Some(register) = self.visible(name) {
                    *operand = Operand::Special(register);
                }
            }
            Operand::Component(name, axis) => {
                if let Some(element) = self.visible(name).and_then(|register| register.with_axis(*axis)) {
                    *operand = Operand::Special(element);
                }
            }
            Operand::Element(element) => self.operand(&mut element.index),
            Operand::Vector(elements) => self.operands(elements),
            _ => {}
        }
    }
}
