//! A form's facts, evaluated for one choice of modifiers. A module has few distinct mnemonics, so the checker caches
//! these.

use std::hash::{Hash, Hasher};

use super::instruction::TextShape;
use super::lowest::HeaderFacts;
use super::violation::Violation;
use crate::table::{Access, Declaration, Environment, Kind, Requirement, Role, Rule, Syntax, Term, Values};
use crate::vocabulary::{ScalarType, StateSpace};

/// A form, identified by the address of its static table, and the values of its modifiers.
#[derive(PartialEq, Eq)]
pub(super) struct MnemonicKey(pub(super) *const Syntax, pub(super) Values);

impl Hash for MnemonicKey {
    /// Hashes one word made of the form and its first modifiers. That tells nearly all keys apart, and is much faster.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let fold = |word: u64, value: &u16| word.rotate_left(5) ^ u64::from(*value);
        state.write_u64(self.1[..12].iter().fold(self.0.addr() as u64, fold));
    }
}

/// The facts of a form, evaluated as far as the modifiers decide them.
pub(super) struct MnemonicFacts {
    /// The violations that the modifiers alone cause.
    pub(super) violations: Vec<Violation>,
    /// The requirements and rules that depend on operands, and so are evaluated for each instruction.
    pub(super) requirements: Vec<&'static Requirement>,
    pub(super) rules: Vec<&'static Rule>,
    /// For each slot, the declarations that may apply.
    pub(super) operands: Vec<Vec<OperandDeclaration>>,
    pub(super) text_shape: TextShape,
    /// Computed only when the goal is the lowest header.
    pub(super) header_facts: Option<HeaderFacts>,
}

/// One declaration of an operand in the facts, such as `d: out .f32`.
pub(super) struct OperandDeclaration {
    /// The declaration's condition. `None` if the declaration is known to apply.
    pub(super) when: Option<&'static Term>,
    pub(super) role: Role,
    /// The operand must be one of these.
    pub(super) allowed: Vec<Allowed>,
}

/// A [`Kind`], with its types and counts looked up.
pub(super) enum Allowed {
    Typed(Typed),
    /// The elements, the length if the modifiers settle it, and the term that gives the length.
    Vector(Vec<Allowed>, Option<i64>, Option<&'static Term>),
    Memory(&'static Access, Option<StateSpace>),
    Other(&'static Kind),
}

/// A value of one type: in a register, in a wider one, or as a constant, as the flags allow.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) ty: ScalarType,
    pub(super) wider: bool,
    pub(super) register: bool,
    pub(super) constant: bool,
}

/// For each slot, the declarations that may apply.
pub(super) fn operand_declarations(environment: &Environment<'_>) -> Vec<Vec<OperandDeclaration>> {
    let mut operands = Vec::new();
    for slot in environment.syntax.operands {
        operands.push(
            environment.declarations(slot).map(|declared| OperandDeclaration::new(environment, declared)).collect(),
        );
    }
    operands
}

impl OperandDeclaration {
    fn new(environment: &Environment<'_>, declared: &'static Declaration) -> Self {
        let is_certain = environment.applies(declared.when).is_some();
        Self {
            when: if is_certain { None } else { declared.when },
            role: declared.role,
            allowed: Allowed::all(environment, declared.kinds),
        }
    }
}

/// The index of the declaration that applies. `None` if that is not known, and the operand may then be anything.
#[inline]
pub(super) fn applying(environment: &Environment<'_>, declarations: &[OperandDeclaration]) -> Option<usize> {
    for (index, declaration) in declarations.iter().enumerate() {
        if environment.applies(declaration.when)? {
            return Some(index);
        }
    }
    None
}

impl Allowed {
    fn all(environment: &Environment<'_>, kinds: &'static [Kind]) -> Vec<Self> {
        kinds.iter().map(|kind| Self::new(environment, kind)).collect()
    }

    fn new(environment: &Environment<'_>, kind: &'static Kind) -> Self {
        match *kind {
            Kind::Typed { ty, wider, register, constant } => match environment.type_of(ty) {
                Some(ty) => Self::Typed(Typed { ty, wider, register, constant }),
                None => Self::Other(&Kind::Any),
            },
            Kind::Vector(elements, length_term) => {
                let length = length_term.and_then(|term| environment.number(term));
                Self::Vector(Self::all(environment, elements), length, length_term)
            }
            Kind::Memory(ref access) => Self::Memory(access, environment.space_of(access.space)),
            _ => Self::Other(kind),
        }
    }
}
