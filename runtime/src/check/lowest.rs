//! Finds the lowest header under which a module, an instruction or a form is valid.
//!
//! Most facts only ask for a version and a target, and [`Needs`] adds those up. A few turn on the header themselves, as
//! `requires(8.1 if !sm_90)` does. Each distinct use of those is tried under every header, so one pass is enough.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::known_headers;
use super::mnemonic_facts::{self, MnemonicKey, OperandDeclaration};
use super::operand::OperandChecker;
use crate::ast::{Architecture, Instruction, Version};
use crate::table::{
    Catalog, Environment, Fields, Form, Header, InstructionSet, OperandFacts, OperandRef, Requirement, Rule, Term,
};
use crate::text::Span;
use crate::vocabulary::targets::{self, KnownHeaders};

/// The lowest header under which something is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The lowest `.version` that has the features on that target, and that knows the target.
    pub version: Version,
    /// The lowest `.target`. `None` if no one target has all the features.
    pub target: Option<Architecture>,
}

/// The first statement or directive that asks for each part of a module's [`Requirements`].
///
/// A part is `None` where nothing asks for it, or only a fact that itself turns on the header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Causes {
    /// What needs the version, or else the target that no earlier version has.
    pub version: Option<Span>,
    /// What needs the target.
    pub target: Option<Span>,
}

/// A header that may be the answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    version: Version,
    target: Architecture,
}

impl Candidate {
    /// All that exist, by target and then by version.
    fn all(own_version: Option<Version>, known: &KnownHeaders) -> Vec<Self> {
        let mut candidates = Vec::new();
        for target in known.targets() {
            let first = known.first_version(target);
            for version in known.versions() {
                let effective = targets::effective(version);
                // 5.1 is an early name of 6.0, and an answer only for a module that says so itself.
                let is_offered = effective == version || own_version == Some(version);
                if is_offered && Some(effective) >= first {
                    candidates.push(Self { version, target });
                }
            }
        }
        candidates
    }

    fn has(self, version: Option<Version>, any_of: &[Architecture]) -> bool {
        Some(targets::effective(self.version)) >= version && targets::meets_any(self.target, any_of)
    }
}

/// What the features so far ask for.
#[derive(Default)]
pub(super) struct Needs {
    version: Option<Version>,
    version_cause: Span,
    /// From each list, one must be met. Beside it is what first asked for it.
    targets: Vec<(Vec<Architecture>, Span)>,
    /// What is being checked, and so is the cause of what is added.
    pub(super) place: Span,
}

impl Needs {
    pub(super) fn add(&mut self, version: Option<Version>, targets: &[Architecture]) {
        self.add_for(self.place, version, targets);
    }

    pub(super) fn add_for(&mut self, cause: Span, version: Option<Version>, targets: &[Architecture]) {
        if version > self.version {
            self.version = version;
            self.version_cause = cause;
        }
        if !targets.is_empty() && !self.targets.iter().any(|(known, _)| known == targets) {
            self.targets.push((targets.to_vec(), cause));
        }
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.add_for(other.version_cause, other.version, &[]);
        for (targets, cause) in &other.targets {
            self.add_for(*cause, None, targets);
        }
    }

    pub(super) fn causes(&self, lowest: Requirements, known: &KnownHeaders) -> Causes {
        let is_lowest = |target: &Architecture| lowest.target.is_some_and(|lowest| lowest.number == target.number);
        let demand = |any_of: &[Architecture]| known.targets().position(|target| targets::meets_any(target, any_of));
        let naming_it = self.targets.iter().filter(|(any_of, _)| any_of.iter().any(is_lowest));
        let target = naming_it.min_by_key(|(any_of, _)| Reverse(demand(any_of))).map(|(_, cause)| *cause);
        let version = if self.version == Some(lowest.version) {
            Some(self.version_cause)
        } else if lowest.target.and_then(|target| known.first_version(target)) == Some(lowest.version) {
            target
        } else {
            None
        };
        Causes { version, target }
    }

    fn are_met_by(&self, target: Architecture) -> bool {
        self.targets.iter().all(|(any_of, _)| targets::meets_any(target, any_of))
    }

    fn are_built_in(&self) -> bool {
        let built_in = KnownHeaders::built_in();
        self.version.is_none_or(|version| built_in.has_version(version))
            && self.targets.iter().flat_map(|(any_of, _)| any_of).all(|target| built_in.has_target(*target))
    }

    /// The lowest header, where no fact turns on the header.
    pub(super) fn lowest(&self, known: &KnownHeaders) -> Requirements {
        let target = known.targets().find(|target| self.are_met_by(*target));
        let version = self.version.max(target.and_then(|target| known.first_version(target)));
        Requirements { version: version.unwrap_or(Version::new(1, 0)), target }
    }
}

/// The headers that no [`HeaderFacts`] have ruled out so far.
pub(super) struct HeaderSearch {
    own_version: Option<Version>,
    own_target: Option<Architecture>,
    /// `None` until a fact turns on the header.
    candidates: Option<Vec<Candidate>>,
    tried: HashSet<Usage>,
}

/// All that the [`HeaderFacts`] learn from an instruction. Two that agree in it rule out the same headers.
#[derive(PartialEq, Eq, Hash)]
struct Usage {
    mnemonic: MnemonicKey,
    inputs: Vec<Option<i64>>,
    fitting: Vec<Vec<bool>>,
}

impl HeaderSearch {
    pub(super) fn new(own_version: Option<Version>, own_target: Option<Architecture>) -> Self {
        Self { own_version, own_target, candidates: None, tried: HashSet::default() }
    }

    /// The headers that are left, if any were tried since the last call. What was tried is not tried again.
    pub(super) fn hand_over(&mut self) -> Option<Vec<Candidate>> {
        self.candidates.take()
    }

    /// Keeps only the headers that another search has `left`.
    pub(super) fn keep_only(&mut self, left: Vec<Candidate>) {
        let Some(candidates) = &mut self.candidates else { return self.candidates = Some(left) };
        let left = HashSet::from_iter(left);
        candidates.retain(|candidate| left.contains(candidate));
    }

    /// Whether the answer is surely among the built-in versions and targets.
    pub(super) fn is_built_in(&self, needs: &Needs) -> bool {
        self.candidates.is_none()
            && self.own_target.is_none_or(|own| KnownHeaders::built_in().has_target(own))
            && needs.are_built_in()
    }

    /// Keeps the headers under which an instruction has no fault. `fitting` is as in [`HeaderFacts::hold`].
    fn narrow(
        &mut self,
        facts: &HeaderFacts,
        environment: &Environment<'_>,
        fitting: Vec<Vec<bool>>,
        known: &KnownHeaders,
    ) {
        let inputs = facts.inputs.iter().map(|input| environment.number(input)).collect();
        let mnemonic = MnemonicKey(environment.syntax, *environment.values);
        if !self.tried.insert(Usage { mnemonic, inputs, fitting: fitting.clone() }) {
            return;
        }
        let candidates = self.candidates.get_or_insert_with(|| Candidate::all(self.own_version, known));
        candidates.retain(|candidate| facts.hold(environment, *candidate, &fitting));
    }

    /// The first header that is left and meets `needs`. One that the module's own header covers goes before any other.
    pub(super) fn lowest(self, needs: &Needs, known: &KnownHeaders) -> Requirements {
        let candidates = self.candidates.unwrap_or_else(|| Candidate::all(self.own_version, known));
        let is_enough = |it: &&Candidate| it.has(needs.version, &[]) && needs.are_met_by(it.target);
        // A faulty module may have to go beyond its own. It rather keeps its target than its version.
        let excess = |it: &&Candidate| {
            let is_other_target = self.own_target.is_some_and(|own| !own.meets(it.target));
            let is_later_version = self.own_version.is_some_and(|own| it.version > own);
            (is_other_target, is_later_version)
        };
        match candidates.iter().filter(is_enough).min_by_key(excess) {
            Some(Candidate { version, target }) => Requirements { version: *version, target: Some(*target) },
            None => needs.lowest(known),
        }
    }
}

/// The facts of a form whose outcome, with one choice of modifiers, turns on the version or the target.
#[derive(Default)]
pub(super) struct HeaderFacts {
    requirements: Vec<&'static Requirement>,
    rules: Vec<&'static Rule>,
    /// Each such operand's slot, with the declarations that may apply.
    operands: Vec<(usize, Vec<OperandDeclaration>)>,
    /// All that their conditions look at.
    pub(super) inputs: Vec<&'static Term>,
}

impl HeaderFacts {
    /// `None` if there are none, as for nearly every instruction.
    pub(super) fn of(environment: &Environment<'_>) -> Option<Self> {
        let header = Header { version: None, target: None, ..environment.header };
        let environment = Environment { header, operands: None, ..*environment };
        let mut facts = Self::default();
        for requirement in environment.syntax.requirements {
            if environment.applies(requirement.when) != Some(false) && facts.note_header_inputs(requirement.when) {
                facts.requirements.push(requirement);
            }
        }
        for rule in environment.syntax.rules {
            if environment.keeps(rule).is_none() && facts.note_header_inputs(rule.when.into_iter().chain([rule.then])) {
                facts.rules.push(rule);
            }
        }
        for (slot, declarations) in mnemonic_facts::operand_declarations(&environment).into_iter().enumerate() {
            if facts.note_header_inputs(declarations.iter().filter_map(|declaration| declaration.when)) {
                facts.operands.push((slot, declarations));
            }
        }
        if facts.inputs.is_empty() { None } else { Some(facts) }
    }

    /// Whether one fact's conditions look at the header. If so, notes all that they look at.
    fn note_header_inputs(&mut self, conditions: impl IntoIterator<Item = &'static Term>) -> bool {
        let inputs: Vec<_> = conditions.into_iter().flat_map(inputs_of).collect();
        if !inputs.iter().any(|input| turns_on_header(input)) {
            return false;
        }
        self.inputs.extend(inputs);
        true
    }

    /// Whether none is broken under `candidate`.
    ///
    /// `fitting` says for each of the operands which of its declarations it fits. It is empty if that is not known.
    fn hold(&self, environment: &Environment<'_>, candidate: Candidate, fitting: &[Vec<bool>]) -> bool {
        let header = Header { version: Some(candidate.version), target: Some(candidate.target), ..environment.header };
        let environment = Environment { header, ..*environment };
        for requirement in &self.requirements {
            let applies = environment.applies(requirement.when) == Some(true);
            if applies && !candidate.has(requirement.version, requirement.targets) {
                return false;
            }
        }
        for ((_, declarations), fits) in self.operands.iter().zip(fitting) {
            if mnemonic_facts::applying(&environment, declarations).is_some_and(|index| !fits[index]) {
                return false;
            }
        }
        self.rules.iter().all(|rule| environment.keeps(rule) != Some(false))
    }
}

/// Whether `term` looks at the version or the target.
pub(super) fn turns_on_header(term: &Term) -> bool {
    match *term {
        Term::Version | Term::Target(_) => true,
        Term::Not(inner) => turns_on_header(inner),
        Term::Binary(_, left, right) => turns_on_header(left) || turns_on_header(right),
        _ => false,
    }
}

/// The parts of `term` that are no operators.
pub(super) fn inputs_of(term: &'static Term) -> Vec<&'static Term> {
    match *term {
        Term::Not(inner) => inputs_of(inner),
        Term::Binary(_, left, right) => [inputs_of(left), inputs_of(right)].concat(),
        _ => vec![term],
    }
}

impl<I: InstructionSet> OperandChecker<'_, '_, I> {
    /// Rules out the headers under which this instruction would have a fault.
    #[cold]
    pub(super) fn narrow_search(&mut self, facts: &HeaderFacts) {
        let mut fitting = Vec::new();
        for (slot, declarations) in &facts.operands {
            self.slot = *slot;
            let operand = self.instruction.op.fields().operand(*slot);
            let fits = |declaration| operand.is_none_or(|operand| self.operand(operand, Some(declaration)).is_ok());
            fitting.push(declarations.iter().map(fits).collect());
        }
        if let Some(search) = &mut self.checker.search {
            search.narrow(facts, &self.environment, fitting, &self.checker.known_headers);
        }
    }
}

/// The lowest header for as much as is known of one instruction.
pub(super) fn requirements_of(environment: &Environment<'_>, known: &KnownHeaders) -> Requirements {
    let mut needs = Needs::default();
    for requirement in environment.syntax.requirements {
        if environment.applies(requirement.when) == Some(true) {
            needs.add(requirement.version, requirement.targets);
        }
    }
    let Some(facts) = HeaderFacts::of(environment) else { return needs.lowest(known) };
    let mut search = HeaderSearch::new(None, None);
    search.narrow(&facts, environment, Vec::new(), known);
    search.lowest(&needs, known)
}

/// An instruction's operands, without their declarations.
struct OperandsAsWritten<'a>(&'a dyn Fields);

impl OperandFacts for OperandsAsWritten<'_> {
    fn get(&self, index: usize) -> Option<OperandRef<'_>> {
        self.0.operand(index)
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// The lowest target that has its form, modifiers and operands as they are written, and the lowest version for that.
    ///
    /// What its names stand for may ask for more. [`Module::requirements`](crate::ast::Module::requirements) knows that.
    pub fn requirements(&self) -> Requirements {
        let fields = self.op.fields();
        let values = fields.values();
        let operands = OperandsAsWritten(fields);
        let environment = Environment { operands: Some(&operands), ..Environment::new(self.facts(), &values) };
        if known_headers::named_by([Form(fields.syntax())]).is_empty() {
            return requirements_of(&environment, KnownHeaders::built_in());
        }
        let catalog = Catalog::of::<I>(fields.spec().unwrap_or_default());
        requirements_of(&environment, &known_headers::of_catalog(catalog))
    }
}
