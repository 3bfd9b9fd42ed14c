//! Finds the lowest header under which a module, an instruction or a form is valid.
//!
//! Most facts only need a version and a target, and [`Needs`] accumulates those. A few facts depend on the header
//! themselves, as `requires(8.1 if !sm_90)` does. [`HeaderSearch`] tries each distinct use of such a fact under every
//! header, so one pass over the module is enough.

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
/// A part is `None` if nothing needs it, or if only a fact that depends on the header does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Causes {
    /// The node that needs the version. If the version is only the first that knows the target, the node that needs the
    /// target.
    pub version: Option<Span>,
    /// The node that needs the target.
    pub target: Option<Span>,
}

/// A header that may be the answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    version: Version,
    target: Architecture,
}

impl Candidate {
    /// All valid headers, sorted by target and then by version.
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

/// The version and the targets that the features seen so far need.
#[derive(Default)]
pub(super) struct Needs {
    version: Option<Version>,
    version_cause: Span,
    /// Lists of targets, each with the first node that needed it. The module's target must meet one target of each
    /// list.
    targets: Vec<(Vec<Architecture>, Span)>,
    /// The node that is being checked, which [`add`](Self::add) records as the cause.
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

    /// The nodes that make `lowest` the lowest header.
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

    /// The lowest header, provided that no fact depends on the header.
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
    /// `None` until a fact depends on the header.
    candidates: Option<Vec<Candidate>>,
    tried: HashSet<Usage>,
}

/// Everything about an instruction that its [`HeaderFacts`] look at. Instructions with equal usage rule out the same
/// headers.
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

    /// Takes out the remaining headers, if any were tried since the last call. A usage that was tried is not tried
    /// again.
    pub(super) fn take_candidates(&mut self) -> Option<Vec<Candidate>> {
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

    /// Keeps the headers under which an instruction is valid. `fitting` is as in [`HeaderFacts::hold`].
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

    /// The first remaining header that meets `needs`. A header within the module's own is preferred to any other.
    pub(super) fn lowest(self, needs: &Needs, known: &KnownHeaders) -> Requirements {
        let candidates = self.candidates.unwrap_or_else(|| Candidate::all(self.own_version, known));
        let is_enough = |it: &&Candidate| it.has(needs.version, &[]) && needs.are_met_by(it.target);
        // An invalid module may need more than its own header. Raising the version is then preferred to changing the
        // target.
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

/// The facts of a form that, for one choice of modifiers, depend on the version or the target.
#[derive(Default)]
pub(super) struct HeaderFacts {
    requirements: Vec<&'static Requirement>,
    rules: Vec<&'static Rule>,
    /// The slot of each operand whose declaration depends on the header, with the declarations that may apply.
    operands: Vec<(usize, Vec<OperandDeclaration>)>,
    /// Every term that the conditions of these facts look at.
    pub(super) inputs: Vec<&'static Term>,
}

impl HeaderFacts {
    /// `None` if no fact depends on the header, as for nearly every instruction.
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

    /// Returns whether one fact's conditions look at the header. If so, adds their terms to `inputs`.
    fn note_header_inputs(&mut self, conditions: impl IntoIterator<Item = &'static Term>) -> bool {
        let inputs: Vec<_> = conditions.into_iter().flat_map(inputs_of).collect();
        if !inputs.iter().any(|input| depends_on_header(input)) {
            return false;
        }
        self.inputs.extend(inputs);
        true
    }

    /// Whether all of these facts hold under `candidate`.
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
pub(super) fn depends_on_header(term: &Term) -> bool {
    match *term {
        Term::Version | Term::Target(_) => true,
        Term::Not(inner) => depends_on_header(inner),
        Term::Binary(_, left, right) => depends_on_header(left) || depends_on_header(right),
        _ => false,
    }
}

/// The leaves of `term`: its parts that are not operators.
pub(super) fn inputs_of(term: &'static Term) -> Vec<&'static Term> {
    match *term {
        Term::Not(inner) => inputs_of(inner),
        Term::Binary(_, left, right) => [inputs_of(left), inputs_of(right)].concat(),
        _ => vec![term],
    }
}

impl<I: InstructionSet> OperandChecker<'_, '_, I> {
    /// Rules out the headers under which this instruction would be invalid.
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

/// The lowest header for one instruction, or for a mnemonic if `environment` has no operands.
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
struct OperandsAsWritten<'a>(Fields<'a>);

impl OperandFacts for OperandsAsWritten<'_> {
    fn get(&self, index: usize) -> Option<OperandRef<'_>> {
        self.0.operand(index)
    }
}

impl<I: InstructionSet> Instruction<I> {
    /// The lowest target that has the instruction's form, modifiers and operands, and the lowest version for that
    /// target.
    ///
    /// The declarations of its names may need more, which [`Module::requirements`](crate::ast::Module::requirements)
    /// takes into account.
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
