//! What a form's facts come to for one choice of modifiers. A module repeats few, so each is worked out once.

use super::place::{Fault, Place};
use crate::diagnostic::{Code, Diagnostic, one_of};
use crate::syntax::{Access, Environment, Kind, Requirement, Rule, Term};
use crate::view::Role;
use crate::{ScalarType, Span, StateSpace};

pub(super) struct Plan {
    /// What the modifiers alone get wrong.
    pub(super) faults: Vec<Fault>,
    /// The facts that depend on operands.
    pub(super) requirements: Vec<&'static Requirement>,
    pub(super) rules: Vec<&'static Rule>,
    /// For each slot, the declarations that may apply.
    pub(super) operands: Vec<Vec<Expectation>>,
}

pub(super) struct Expectation {
    /// `None` once it is known to apply.
    pub(super) when: Option<&'static Term>,
    pub(super) role: Role,
    pub(super) wants: Vec<Want>,
}

/// A [`Kind`], with its types and counts looked up.
pub(super) enum Want {
    Typed(Typed),
    Vector(Vec<Want>, Option<i64>, Option<&'static Term>),
    Memory(&'static Access, Option<StateSpace>),
    Other(&'static Kind),
}

#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) ty: ScalarType,
    pub(super) wider: bool,
    pub(super) register: bool,
    pub(super) constant: bool,
}

pub(super) fn expectations(environment: &Environment<'_>) -> Vec<Vec<Expectation>> {
    let expect = |declared: &'static crate::syntax::Declared| Expectation {
        when: declared.when.filter(|when| environment.holds(when).is_none()),
        role: declared.role,
        wants: wants(environment, declared.kinds),
    };
    environment.syntax.operands.iter().map(|slot| environment.declarations(slot).map(expect).collect()).collect()
}

fn wants(environment: &Environment<'_>, kinds: &'static [Kind]) -> Vec<Want> {
    let want = |kind: &'static Kind| match *kind {
        Kind::Typed { ty, wider, register, constant } => environment
            .type_of(ty)
            .map_or(Want::Other(&Kind::Any), |ty| Want::Typed(Typed { ty, wider, register, constant })),
        Kind::Vector(elements, count) => {
            Want::Vector(wants(environment, elements), count.and_then(|it| environment.number(it)), count)
        }
        Kind::Memory(ref access) => Want::Memory(access, environment.space_of(access.space)),
        _ => Want::Other(kind),
    };
    kinds.iter().map(want).collect()
}

/// Whether the rule is kept. `None` if that is not known.
pub(super) fn is_kept(environment: &Environment<'_>, rule: &Rule) -> Option<bool> {
    match environment.applies(rule.when) {
        Some(false) => Some(true),
        applies => environment.holds(rule.then).filter(|holds| *holds || applies.is_some()),
    }
}

/// The written words that make a condition what it is, and the place of the first. Without any, the opcode.
pub(super) fn subject(environment: &Environment<'_>, when: Option<&Term>) -> (String, Place) {
    let mut found = Vec::new();
    when.into_iter().for_each(|when| environment.witnesses(when, &mut found));
    let text = |index: &u8| {
        format!("`{}`", environment.syntax.modifiers[usize::from(*index)].text(environment.values[usize::from(*index)]))
    };
    match found.first() {
        Some(first) => (found.iter().map(text).collect::<Vec<_>>().join(" with "), Place::Modifier(*first)),
        None => {
            let mnemonic: String = std::iter::once(environment.word(0)).chain(environment.words()).collect();
            (format!("`{mnemonic}`"), when.and_then(Term::first_operand).map_or(Place::Mnemonic, Place::Operand))
        }
    }
}

#[cold]
pub(super) fn broken(environment: &Environment<'_>, rule: &Rule) -> Fault {
    let ((cause, cause_at), (other, other_at)) =
        (subject(environment, rule.when), subject(environment, Some(rule.then)));
    let remedies = environment.remedies(rule.then);
    let message = match (rule.message, other_at) {
        (Some(message), _) => message.into(),
        (None, _) if !remedies.is_empty() => format!("{cause} needs {}", one_of(&remedies)),
        (None, Place::Modifier(_)) if rule.when.is_some() => format!("{cause} cannot be combined with {other}"),
        (None, Place::Modifier(_)) => format!("{other} is not allowed here"),
        (None, _) => format!("{cause} is not allowed here"),
    };
    let place = match (rule.then.first_operand(), cause_at) {
        (Some(operand), _) => Place::Operand(operand),
        (None, Place::Mnemonic) => other_at,
        _ => cause_at,
    };
    Fault::new(place, Diagnostic::new(Code::Rule, Span::default(), message))
}
