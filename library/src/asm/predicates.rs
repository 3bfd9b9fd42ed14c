//! Tells which predicates of a basic block have the same value, and which have opposite values.

use foldhash::HashMap;

use crate::InstructionSet;
use crate::ast::Instruction;

/// The value of a predicate: the value with this number, or its opposite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    pub value: usize,
    is_negated: bool,
}

impl Condition {
    pub fn opposite(self) -> Self {
        self.negated_if(true)
    }

    fn negated_if(self, negates: bool) -> Self {
        Self { is_negated: self.is_negated != negates, ..self }
    }
}

/// The comparisons of `setp`, each with the one that gives the opposite result for floating-point values, NaN included.
const FLOAT_OPPOSITES: [[&str; 2]; 7] = [
    [".eq", ".neu"],
    [".ne", ".equ"],
    [".lt", ".geu"],
    [".le", ".gtu"],
    [".gt", ".leu"],
    [".ge", ".ltu"],
    [".num", ".nan"],
];
const INTEGER_OPPOSITES: [[&str; 2]; 5] =
    [[".eq", ".ne"], [".lt", ".ge"], [".le", ".gt"], [".lo", ".hs"], [".ls", ".hi"]];

/// Numbers the values of registers, as it is shown the instructions of a statement block by block.
#[derive(Default)]
pub(super) struct Predicates<'f> {
    registers: HashMap<&'f str, Condition>,
    /// The result of each comparison, by its modifiers and operands, and the values of the registers among those.
    comparisons: HashMap<(String, Vec<Condition>), Condition>,
    values: usize,
}

impl<'f> Predicates<'f> {
    /// Forgets all registers, since a block can be entered from several others.
    pub fn begin_block(&mut self) {
        self.registers = HashMap::default();
    }

    /// What the register holds now.
    pub fn value_of(&mut self, name: &'f str) -> Condition {
        let fresh = self.new_value();
        *self.registers.entry(name).or_insert(fresh)
    }

    /// The condition under which the instruction runs.
    pub fn guard_of<I>(&mut self, instruction: &'f Instruction<I>) -> Option<Condition> {
        instruction.guard.as_deref().map(|guard| self.value_of(&guard.predicate).negated_if(guard.negated))
    }

    /// Gives new values to the registers that the instruction writes.
    pub fn pass<I: InstructionSet>(&mut self, instruction: &'f Instruction<I>) {
        let result = if instruction.guard.is_none() { self.result_of(instruction) } else { None };
        for operand in instruction.operands().filter(|operand| operand.role.is_written()) {
            for name in operand.value.names() {
                // The second result of `setp p|q` is the opposite of the first.
                let value = result.map_or_else(|| self.new_value(), |result| result.negated_if(operand.name == "q"));
                self.registers.insert(name, value);
            }
        }
    }

    fn new_value(&mut self) -> Condition {
        self.values += 1;
        Condition { value: self.values, is_negated: false }
    }

    /// The result of an instruction that copies, negates or computes one predicate.
    fn result_of<I: InstructionSet>(&mut self, instruction: &'f Instruction<I>) -> Option<Condition> {
        let modifiers: Vec<_> = instruction.modifiers().collect();
        let sources: Vec<_> = instruction.operands().filter(|it| it.role.is_read()).map(|it| it.value).collect();
        let values: Vec<_> = sources.iter().flat_map(|it| it.names()).map(|name| self.value_of(name)).collect();
        match (instruction.opcode(), &modifiers[..], &sources[..], &values[..]) {
            (opcode @ ("mov" | "not"), [".pred"], [source], [value]) => {
                Some(value.negated_if((opcode == "not") != source.to_string().starts_with('!')))
            }
            ("setp", [comparison, rest @ .., ty], [a, b], _) if !ty.ends_with("x2") => {
                let opposites = if ty.contains('f') { &FLOAT_OPPOSITES[..] } else { &INTEGER_OPPOSITES[..] };
                let [first, _] = opposites.iter().find(|pair| pair.contains(comparison))?;
                let fresh = self.new_value();
                let key = (format!("{first}{}{ty} {a}, {b}", rest.concat()), values);
                Some(self.comparisons.entry(key).or_insert(fresh).negated_if(first != comparison))
            }
            _ => None,
        }
    }
}
