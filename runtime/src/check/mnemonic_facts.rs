//! What a form's facts come to for one choice of modifiers. A module repeats few, so each is worked out once.

use std::hash::{Hash, Hasher};

use super::fault::Fault;
use super::lowest::HeaderFacts;
use crate::table::{Access, Declaration, Environment, Kind, Requirement, Role, Rule, Syntax, Term, Values};
use crate::vocabulary::{ScalarType, StateSpace};

/// A form and its modifiers.
#[derive(PartialEq, Eq)]
pub(super) struct MnemonicKey(pub(super) *const Syntax, pub(super) Values);

impl Hash for MnemonicKey {
    /// Folded into one word, which tells nearly all keys apart in a fraction of the time.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let fold = |word: u64, value: &u16| word.rotate_left(5) ^ u64::from(*value);
        state.write_u64(self.1[..12].iter().fold(self.0.addr() as u64, fold));
    }
}

/// The facts of a form, as far as the modifiers settle them.
pub(super) struct MnemonicFacts {
    /// What the modifiers alone get wrong.
    pub(super) faults: Vec<Fault>,
    /// The facts that depend on operands.
    pub(super) requirements: Vec<&'static Requirement>,
    pub(super) rules: Vec<&'static Rule>,
    /// For each slot, the declarations that may apply.
    pub(super) operands: Vec<Vec<OperandDeclaration>>,
    /// Only where the lowest header is asked for.
    pub(super) header_facts: Option<HeaderFacts>,
}

/// One declaration of an operand in the facts, such as `d: out .f32`.
pub(super) struct OperandDeclaration {
    /// `None` once it is known to apply.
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

/// The index of the declaration that applies. Where that is not known, none is held against the operand.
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
