//! Facts about a form, as the macro emits them. `docs/facts.md` says what they mean.

use super::{AccessKind, AddressWidth, Effect, Environment, RegisterUse, Role, Shapes, Slot, Term};
use crate::ast::{Architecture, Version};
use crate::vocabulary::{ScalarType, StateSpace};

#[derive(Clone, Copy)]
pub struct Requirement {
    pub when: Option<&'static Term>,
    pub version: Option<Version>,
    /// Any one of them will do.
    pub targets: &'static [Architecture],
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub when: Option<&'static Term>,
    pub then: &'static Term,
    pub message: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct RegisterCount {
    pub when: Option<&'static Term>,
    pub usage: RegisterUse,
    pub count: &'static Term,
}

#[derive(Clone, Copy)]
pub struct StatedEffect {
    pub when: Option<&'static Term>,
    pub effect: Effect,
}

/// Memory that a descriptor or handle leads to.
#[derive(Clone, Copy)]
pub struct IndirectAccess {
    pub when: Option<&'static Term>,
    pub operand: u8,
    pub access: Access,
}

/// A declaration of an operand.
pub struct Declared {
    pub when: Option<&'static Term>,
    pub role: Role,
    pub kinds: &'static [Kind],
}

#[derive(Clone, Copy)]
pub enum Kind {
    Typed {
        ty: TypeOf,
        wider: bool,
        register: bool,
        constant: bool,
    },
    /// Any integer, or one of these runs: first, last, step.
    Integer(&'static [(i64, i64, i64)]),
    Vector(&'static [Kind], Option<&'static Term>),
    Sink,
    Special,
    Symbol,
    Label,
    Targets,
    Opaque(ScalarType),
    Callee,
    Signature,
    Arguments,
    Results,
    Any,
    Memory(Access),
}

#[derive(Clone, Copy)]
pub enum TypeOf {
    Fixed(ScalarType),
    /// A word of the block's vocabulary, with its dot.
    Declared(&'static str),
    Modifier(u8),
    Wide(&'static TypeOf),
}

#[derive(Clone, Copy)]
pub struct Access {
    /// `None` if the address is only named.
    pub kind: Option<AccessKind>,
    pub space: Space,
    /// Where a generic address must point.
    pub within: Option<StateSpace>,
    /// `None` for the first type's size times the vector length.
    pub bytes: Option<&'static Term>,
    pub width: AddressWidth,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    First,
    Fixed(StateSpace),
    Modifier(u8),
    Generic,
    TensorMemory,
    Texture,
    Surface,
    Fabric,
}

impl Environment<'_> {
    /// Whether a fact with this condition applies. `None` if that is not known.
    pub fn applies(&self, when: Option<&Term>) -> Option<bool> {
        when.map_or(Some(true), |term| self.holds(term))
    }

    /// The declarations of `slot` that may apply, up to the first that surely does.
    pub fn declarations<'s>(&'s self, slot: &'static Slot) -> impl Iterator<Item = &'static Declared> + 's {
        let mut is_settled = false;
        slot.declarations.iter().filter(move |declared| {
            let applies = if is_settled { Some(false) } else { self.applies(declared.when) };
            is_settled |= applies == Some(true);
            applies != Some(false)
        })
    }

    pub fn type_of(&self, ty: TypeOf) -> Option<ScalarType> {
        match ty {
            TypeOf::Fixed(ty) => Some(ty),
            TypeOf::Declared(word) => self.syntax.vocabulary.declared_type(word),
            TypeOf::Modifier(index) => {
                super::split_words(self.word(index)).find_map(|word| self.syntax.vocabulary.scalar_type(word))
            }
            TypeOf::Wide(narrow) => self.type_of(*narrow)?.doubled(),
        }
    }

    /// The state space of an access. `None` for the generic space and for memory that has none.
    pub fn space_of(&self, space: Space) -> Option<StateSpace> {
        match space {
            Space::First => self.words().find_map(StateSpace::of_modifier),
            Space::Fixed(space) => Some(space),
            Space::Modifier(index) => super::split_words(self.word(index)).find_map(StateSpace::of_modifier),
            Space::Generic | Space::TensorMemory | Space::Texture | Space::Surface | Space::Fabric => None,
        }
    }

    pub(crate) fn bytes_of(&self, access: &Access) -> Option<u64> {
        if let Some(bytes) = access.bytes {
            return self.number(bytes)?.try_into().ok();
        }
        let lanes = self.words().find_map(|word| word.strip_prefix(".v")?.parse().ok()).unwrap_or(1);
        Some(lanes * u64::from(self.words().find_map(|word| self.syntax.vocabulary.scalar_type(word))?.bytes()))
    }

    /// What can be written for `slot`, given the modifiers.
    pub(crate) fn shapes(&self, slot: &'static Slot) -> Shapes {
        let mut shapes = Shapes::NONE;
        let mut is_settled = false;
        for declared in self.declarations(slot) {
            is_settled = self.applies(declared.when) == Some(true);
            shapes = declared.kinds.iter().fold(shapes, |shapes, kind| shapes | self.shapes_of(kind, declared.role));
        }
        if is_settled && slot.shapes == Shapes::VALUE { shapes } else { slot.shapes }
    }

    fn shapes_of(&self, kind: &Kind, role: Role) -> Shapes {
        match *kind {
            Kind::Typed { ty, register, constant, .. } => {
                let is_source = role == Role::Read && constant;
                let is_predicate = self.type_of(ty) == Some(ScalarType::Pred);
                Shapes::NAME.when(register)
                    | Shapes::CONSTANT.when(is_source)
                    | Shapes::OFFSET.when(is_source && register)
                    | Shapes::NOT.when(is_predicate && register && role == Role::Read)
            }
            Kind::Integer(_) => Shapes::CONSTANT,
            Kind::Vector(elements, count) => {
                let takes_sinks = elements.iter().any(|element| matches!(element, Kind::Sink | Kind::Any));
                let fits_a_register =
                    count.and_then(|count| self.number(count)).is_none_or(|count| matches!(count, 2 | 4));
                Shapes::VECTOR
                    | Shapes::VECTOR_WITH_SINK.when(takes_sinks)
                    | Shapes::VECTOR_REGISTER.when(fits_a_register)
            }
            Kind::Sink => Shapes::SINK,
            Kind::Special | Kind::Symbol => {
                Shapes::NAME | Shapes::OFFSET | Shapes::ELEMENT.when(matches!(kind, Kind::Symbol))
            }
            Kind::Label | Kind::Targets | Kind::Callee | Kind::Signature => Shapes::NAME,
            Kind::Opaque(_) => Shapes::NAME | Shapes::ELEMENT,
            Kind::Memory(_) => Shapes::NAME | Shapes::OFFSET | Shapes::CONSTANT,
            Kind::Arguments | Kind::Results | Kind::Any => Shapes::VALUE,
        }
    }
}
