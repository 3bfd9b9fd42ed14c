//! What a form's facts come to for one choice of modifiers. A module repeats few, so each is worked out once.

use std::hash::{Hash, Hasher};

use super::fault::{Fault, Part};
use super::lowest::HeaderFacts;
use crate::diagnostic::{Code, Diagnostic, one_of, quoted};
use crate::table::{Access, Environment, Kind, Requirement, Role, Rule, Syntax, Term, Values};
use crate::text::Span;
use crate::vocabulary::{ScalarType, StateSpace};

/// A form and its modifiers.
#[derive(PartialEq, Eq)]
pub(super) struct PlanKey(pub(super) *const Syntax, pub(super) Values);

impl Hash for PlanKey {
    /// Folded into one word, which tells nearly all keys apart in a fraction of the time.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let fold = |word: u64, value: &u16| word.rotate_left(5) ^ u64::from(*value);
        state.write_u64(self.1[..12].iter().fold(self.0.addr() as u64, fold));
    }
}

pub(super) struct Plan {
    /// What the modifiers alone get wrong.
    pub(super) faults: Vec<Fault>,
    /// The facts that depend on operands.
    pub(super) requirements: Vec<&'static Requirement>,
    pub(super) rules: Vec<&'static Rule>,
    /// For each slot, the declarations that may apply.
    pub(super) operands: Vec<Vec<Expectation>>,
    /// Only where the lowest header is asked for.
    pub(super) header_facts: Option<HeaderFacts>,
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
    let expect = |declared: &'static crate::table::Declared| Expectation {
        when: declared.when.filter(|when| environment.holds(when).is_none()),
        role: declared.role,
        wants: wants(environment, declared.kinds),
    };
    environment.syntax.operands.iter().map(|slot| environment.declarations(slot).map(expect).collect()).collect()
}

/// The index of the declaration that applies. Where that is not known, none is held against the operand.
#[inline]
pub(super) fn applying(environment: &Environment<'_>, expectations: &[Expectation]) -> Option<usize> {
    for (index, expectation) in expectations.iter().enumerate() {
        if environment.applies(expectation.when)? {
            return Some(index);
        }
    }
    None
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

/// A part of a statement as a message names it, and its place.
type Mention = (String, Part);

/// The written words, and then the operand, that make a condition what it is.
fn mentions(environment: &Environment<'_>, term: Option<&Term>) -> Vec<Mention> {
    let Environment { syntax, values, operands, .. } = environment;
    let word = |index: u8| {
        let text = syntax.modifiers[usize::from(index)].text(values[usize::from(index)]);
        (format!("`{text}`"), Part::Modifier(index))
    };
    let operand = |index: u8| {
        let text = quoted(&operands.as_ref()?.get(index.into())?.to_string());
        Some((format!("{text} as `{}`", syntax.operands[usize::from(index)].name), Part::Operand(index)))
    };
    let mut words = Vec::new();
    term.into_iter().for_each(|term| environment.witnesses(term, &mut words));
    words.into_iter().map(word).chain(term.and_then(Term::first_operand).and_then(operand)).collect()
}

fn joined(mentions: &[Mention]) -> String {
    mentions.iter().map(|(text, _)| &**text).collect::<Vec<_>>().join(" with ")
}

/// What a fact with this condition is about. If no word decides that, it starts with the whole mnemonic.
pub(super) fn subject(environment: &Environment<'_>, when: Option<&Term>) -> Mention {
    let mut mentions = mentions(environment, when);
    let place = mentions.first().map_or(Part::Mnemonic, |(_, place)| *place);
    if !matches!(place, Part::Modifier(_)) {
        let mnemonic: String = std::iter::once(environment.word(0)).chain(environment.words()).collect();
        mentions.insert(0, (format!("`{mnemonic}`"), Part::Mnemonic));
    }
    (joined(&mentions), place)
}

#[cold]
pub(super) fn broken(environment: &Environment<'_>, rule: &Rule) -> Fault {
    let mut clashing = mentions(environment, rule.when);
    for mention in mentions(environment, Some(rule.then)) {
        if !clashing.contains(&mention) {
            clashing.push(mention);
        }
    }
    let ((cause, _), remedies) = (subject(environment, rule.when), environment.remedies(rule.then));
    let message = match (rule.message, &*clashing) {
        (Some(message), _) => message.into(),
        _ if !remedies.is_empty() => format!("{cause} needs {}", one_of(&remedies)),
        (_, []) => format!("{cause} is not allowed here"),
        (_, [(only, _)]) => format!("{only} is not allowed here"),
        (_, [others @ .., (last, _)]) => format!("{} cannot be combined with {last}", joined(others)),
    };
    let place = rule.then.first_operand().map(Part::Operand).or(clashing.first().map(|(_, place)| *place));
    Fault::new(place.unwrap_or(Part::Mnemonic), Diagnostic::new(Code::Rule, Span::default(), message))
}
