//! Infers from the `operands(..)` facts how each name in an instruction could be declared. The likeliest declaration
//! comes first.

use foldhash::HashMap;

use crate::ast::{Address, Instruction, Name, Operand};
use crate::check::mnemonic_facts::{self, Allowed};
use crate::table::{Environment, InstructionSet, Kind, OperandRef, Space};
use crate::vocabulary::{ScalarType, StateSpace};

/// What a name may stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Register(ScalarType),
    Vector(ScalarType, i64),
    Array(StateSpace),
    Opaque(ScalarType),
    Label,
    Targets,
    Function,
    Prototype,
}

/// The meanings to try last, for a name whose uses ask for different types.
const FALLBACKS: [Meaning; 3] =
    [Meaning::Register(ScalarType::B32), Meaning::Register(ScalarType::B64), Meaning::Register(ScalarType::Pred)];

/// The names of one instruction, in the order of their first uses.
#[derive(Default)]
pub(super) struct Names {
    pub(super) meanings: Vec<(Name, Vec<Meaning>)>,
    indices: HashMap<Name, usize>,
    /// For a call, the results and the parameters of a function that fits it, each in parentheses.
    results: String,
    parameters: String,
}

impl Names {
    pub(super) fn of<I: InstructionSet>(instruction: &Instruction<I>) -> Self {
        let fields = instruction.op.fields();
        let values = fields.values();
        let environment = Environment { operands: Some(&fields), ..Environment::new(instruction.facts(), &values) };
        let declarations = mnemonic_facts::operand_declarations(&environment);
        let is_indirect =
            declarations.iter().flatten().any(|it| matches!(it.allowed[..], [Allowed::Other(Kind::Signature)]));

        let mut names = Self::default();
        if let Some(guard) = &instruction.guard {
            names.add(&guard.predicate, Meaning::Register(ScalarType::Pred));
        }
        for (index, of_operand) in declarations.iter().enumerate() {
            let Some(operand) = fields.operand(index) else { continue };
            for allowed in of_operand.iter().flat_map(|declaration| &declaration.allowed) {
                match allowed {
                    Allowed::Other(Kind::Results) => names.results = signature("result", operand),
                    Allowed::Other(Kind::Arguments) => names.parameters = signature("parameter", operand),
                    Allowed::Other(Kind::Callee) if is_indirect => {
                        names.add_all(operand, Meaning::Register(ScalarType::B64))
                    }
                    _ => names.add_operand(operand, allowed),
                }
            }
        }
        for (name, _) in instruction.names() {
            for meaning in FALLBACKS {
                names.add(name, meaning);
            }
        }
        names
    }

    /// The declaration of `name`, and whether it belongs at module scope.
    pub(super) fn declare(&self, name: &Name, meaning: Meaning) -> (String, bool) {
        let Self { results, parameters, .. } = self;
        let declaration = match meaning {
            Meaning::Register(ty) => format!(".reg {ty} {name};"),
            Meaning::Vector(ty, lanes) => format!(".reg .v{lanes} {ty} {name};"),
            Meaning::Array(space) => format!("{space} .align 16 .b32 {name}[64];"),
            Meaning::Opaque(ty) => format!(".global {ty} {name};"),
            Meaning::Label => format!("{name}:"),
            Meaning::Targets => format!("{name}: .branchtargets {name}_0; {name}_0:"),
            Meaning::Function => format!(".func {results} {name}{parameters} {{ }}"),
            Meaning::Prototype => format!("{name}: .callprototype {results} _ {parameters};"),
        };
        (declaration, matches!(meaning, Meaning::Opaque(_) | Meaning::Function))
    }

    fn add(&mut self, name: &Name, meaning: Meaning) {
        let index = *self.indices.entry(name.clone()).or_insert(self.meanings.len());
        if index == self.meanings.len() {
            self.meanings.push((name.clone(), Vec::new()));
        }
        let (_, meanings) = &mut self.meanings[index];
        if !meanings.contains(&meaning) {
            meanings.push(meaning);
        }
    }

    fn add_all(&mut self, operand: OperandRef<'_>, meaning: Meaning) {
        operand.names().for_each(|name| self.add(name, meaning));
    }

    fn add_operand(&mut self, operand: OperandRef<'_>, allowed: &Allowed) {
        match (operand, allowed) {
            (OperandRef::Value(Operand::Vector(elements)), Allowed::Vector(kinds, count, _)) => {
                if count.is_none_or(|count| count == elements.len() as i64) {
                    for element in elements {
                        kinds.iter().for_each(|kind| self.add_operand(OperandRef::Value(element), kind));
                    }
                }
            }
            (OperandRef::Value(Operand::Vector(_)), _) => {}
            (OperandRef::Value(Operand::Element(element)) | OperandRef::Address(Address::Element(element)), _) => {
                let space = if let Allowed::Memory(_, Some(space)) = allowed { *space } else { StateSpace::Global };
                self.add(&element.array, Meaning::Array(space.unqualified()));
            }
            (OperandRef::Value(Operand::Not(name)), _) => self.add(name, Meaning::Register(ScalarType::Pred)),
            (OperandRef::Value(Operand::Component(name, component)), Allowed::Typed(typed)) => {
                self.add(name, Meaning::Vector(register_for(typed.ty), if component.index() < 2 { 2 } else { 4 }));
            }
            _ => meanings_of(allowed).into_iter().for_each(|meaning| self.add_all(operand, meaning)),
        }
    }
}

fn meanings_of(allowed: &Allowed) -> Vec<Meaning> {
    match allowed {
        Allowed::Typed(typed) => vec![Meaning::Register(register_for(typed.ty))],
        Allowed::Vector(elements, count, _) => match (&elements[0], count.unwrap_or(4)) {
            (Allowed::Typed(typed), lanes @ (2 | 4)) => vec![Meaning::Vector(register_for(typed.ty), lanes)],
            _ => Vec::new(),
        },
        Allowed::Memory(access, _) if access.space == Space::TensorMemory => vec![Meaning::Register(ScalarType::B32)],
        Allowed::Memory(_, space) => {
            let space = space.map_or(StateSpace::Global, StateSpace::unqualified);
            vec![Meaning::Register(ScalarType::B64), Meaning::Array(space)]
        }
        Allowed::Other(Kind::Symbol) => vec![Meaning::Array(StateSpace::Global)],
        // Declaring a sampler would take another texturing mode.
        Allowed::Other(Kind::Opaque(ScalarType::Samplerref)) => Vec::new(),
        Allowed::Other(Kind::Opaque(ty)) => vec![Meaning::Opaque(*ty)],
        Allowed::Other(Kind::Label) => vec![Meaning::Label],
        Allowed::Other(Kind::Targets) => vec![Meaning::Targets],
        Allowed::Other(Kind::Callee) => vec![Meaning::Function],
        Allowed::Other(Kind::Signature) => vec![Meaning::Prototype],
        Allowed::Other(_) => Vec::new(),
    }
}

/// The type to declare a register for `ty` with: untyped bits if possible, since they fit every use of that width.
fn register_for(ty: ScalarType) -> ScalarType {
    let bits = ScalarType::from_word(&format!(".b{}", 8 * ty.bytes()));
    bits.filter(|_| ty != ScalarType::Pred).unwrap_or(ty)
}

fn signature(stem: &str, list: OperandRef<'_>) -> String {
    let mut declared = Vec::new();
    for (index, operand) in list.elements().iter().enumerate() {
        let is_wide = operand.bits_as(ScalarType::B32).is_none() && operand.bits_as(ScalarType::B64).is_some();
        declared.push(format!(".reg .b{} {stem}{index}", if is_wide { 64 } else { 32 }));
    }
    if declared.is_empty() { String::new() } else { format!("({})", declared.join(", ")) }
}

/// The type that nvcc and LLVM give a register of this name.
pub(super) fn by_convention(name: &str) -> Option<Meaning> {
    let (stem, _) = crate::text::split_index(name)?;
    Some(Meaning::Register(match stem {
        "%p" => ScalarType::Pred,
        "%rs" => ScalarType::B16,
        "%r" => ScalarType::B32,
        "%rd" => ScalarType::B64,
        "%f" => ScalarType::F32,
        "%fd" => ScalarType::F64,
        _ => return None,
    }))
}
