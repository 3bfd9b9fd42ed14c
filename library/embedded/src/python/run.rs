//! One way through a Python file to a call: it follows names back to their assignments and to the callers of their
//! functions, and chooses an outcome wherever a condition is not known.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use tree_sitter::Node;

use super::outline::{Binding, BindingKind, BranchKind, Call, Outline, Place};
use super::syntax::{Argument, Parameter, argument, bare_condition, children, field, spelling};
use super::value::Value;
use crate::asm::Choices;

/// How deep expressions, assignments and callers are followed.
const MAX_DEPTH: usize = 100;

/// What a choice is about. Within a run, each question has one answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Question<'t> {
    /// The outcome of a condition, by its scope and spelling.
    Condition(usize, &'t str),
    /// Which of several values an expression has, by its scope and spelling.
    Member(usize, &'t str),
    /// Which call has entered the function of this scope.
    Caller(usize),
}

/// What a finished run has taken for granted.
pub(super) struct Way {
    /// Whether the call is reached only under some condition.
    pub is_conditional: bool,
    /// Whether several choices were made, which may exclude one another.
    pub is_speculative: bool,
    /// The outermost call whose arguments were used.
    pub caller: Option<Range<usize>>,
}

pub(super) struct Run<'r, 't> {
    pub outline: &'r Outline<'t>,
    choices: &'r mut Choices,
    budget: &'r mut usize,
    depth: usize,
    /// The variables of the comprehensions that are being evaluated.
    pub locals: Vec<(&'t str, Value)>,
    answers: HashMap<Question<'t>, usize>,
    /// The branches that the call and its callers stand in.
    entered: Vec<usize>,
    /// Where each choice that was made stands. The arms of one `if` count as one choice.
    guesses: HashSet<usize>,
    /// Whether open questions are left open.
    is_finished: bool,
    is_impossible: bool,
    caller: Option<Range<usize>>,
}

impl<'r, 't> Run<'r, 't> {
    pub fn new(outline: &'r Outline<'t>, call: Place, choices: &'r mut Choices, budget: &'r mut usize) -> Self {
        let mut run = Self {
            outline,
            choices,
            budget,
            depth: 0,
            locals: Vec::new(),
            answers: HashMap::default(),
            entered: Vec::new(),
            guesses: HashSet::default(),
            is_finished: false,
            is_impossible: false,
            caller: None,
        };
        run.enter(call);
        run
    }

    /// `None` if the choices contradict the conditions around the call.
    pub fn finish(mut self) -> Option<Way> {
        self.is_finished = true;
        let mut is_conditional = false;
        for branch in std::mem::take(&mut self.entered) {
            if let BranchKind::Arm { test, outcome, place, .. } = self.outline.branches[branch].kind {
                is_conditional = true;
                let is_contradicted = !self.guesses.is_empty() && self.evaluate(test, place).truth() == Some(!outcome);
                self.is_impossible |= is_contradicted;
            }
        }
        let is_speculative = self.guesses.len() > 1;
        is_conditional |= self.answers.keys().any(|question| !matches!(question, Question::Caller(_)));
        (!self.is_impossible).then_some(Way { is_conditional, is_speculative, caller: self.caller })
    }

    /// Takes `work` from the budget. `None` if that is used up.
    pub fn spend(&mut self, work: usize) -> Option<()> {
        *self.budget = self.budget.saturating_sub(work);
        (*self.budget > 0).then_some(())
    }

    /// Runs `job` one level deeper. `None` if that is too deep, or too much work.
    pub fn nested<T>(&mut self, job: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.spend(1).filter(|()| self.depth < MAX_DEPTH)?;
        self.depth += 1;
        let result = job(self);
        self.depth -= 1;
        result
    }

    /// Picks one of this many options. `at` is the byte of the file that tells this choice from others.
    pub fn choose(&mut self, question: Question<'t>, options: usize, at: usize) -> Option<usize> {
        if let Some(answer) = self.answers.get(&question) {
            return Some(*answer).filter(|answer| *answer < options);
        }
        if options == 0 || self.is_finished {
            return None;
        }
        self.guesses.insert(at);
        Some(*self.answers.entry(question).or_insert(self.choices.choose(options)))
    }

    /// The outcome of a condition. It is chosen if it cannot be computed.
    pub fn decide(&mut self, test: Node<'t>, place: Place, statement: usize) -> Option<bool> {
        if let Some(truth) = self.evaluate(test, place).truth() {
            return Some(truth);
        }
        // A condition on the variable of a comprehension has another outcome for each member.
        if !self.locals.is_empty() {
            return None;
        }
        let (question, is_negated) = self.question(test, place);
        Some((self.choose(question, 2, statement)? == 0) != is_negated)
    }

    fn question(&self, test: Node<'t>, place: Place) -> (Question<'t>, bool) {
        let (test, is_negated) = bare_condition(test, self.outline.text);
        (Question::Condition(place.scope, spelling(test, self.outline.text)), is_negated)
    }

    /// Takes it for granted that the program gets to `place`.
    fn enter(&mut self, place: Place) {
        for branch in self.branches_around(place) {
            if let BranchKind::Arm { test, outcome, place, .. } = self.outline.branches[branch].kind {
                let (question, is_negated) = self.question(test, place);
                self.answers.entry(question).or_insert(usize::from(outcome == is_negated));
                self.entered.push(branch);
            }
        }
    }

    fn branches_around(&mut self, place: Place) -> Vec<usize> {
        self.outline.branches_around(place.branch).take_while(|_| self.spend(1).is_some()).collect()
    }

    /// The value that `name` has at `place`.
    pub fn value_of(&mut self, name: &'t str, place: Place) -> Option<Value> {
        if let Some((_, value)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Some(value.clone());
        }
        let outline = self.outline;
        let visible = std::iter::successors(Some(place.scope), |scope| outline.scopes[*scope].parent);
        let scope = visible
            .filter(|scope| *scope == place.scope || !outline.scopes[*scope].is_class)
            .find(|scope| !outline.bindings(*scope, name).is_empty())
            .filter(|_| !outline.shared_names.contains(name))?;
        // A function of the module runs when the whole module has run.
        let offset = if scope == 0 && place.scope != 0 { usize::MAX } else { place.offset };
        let locals = std::mem::take(&mut self.locals);
        let value = self.nested(|this| this.last_value(name, outline.bindings(scope, name), Place { offset, ..place }));
        self.locals = locals;
        value.filter(|value| !matches!(value, Value::Unknown(_))).or_else(|| self.listed_value(name, place))
    }

    /// The value from the last of `bindings` that has run before `place`.
    fn last_value(&mut self, name: &'t str, bindings: &'r [Binding<'t>], place: Place) -> Option<Value> {
        let (earlier, later) = bindings.split_at(bindings.partition_point(|binding| binding.from <= place.offset));
        let around: HashSet<_> = self.branches_around(place).into_iter().collect();
        // A later assignment in a loop around the place may have run in an earlier round.
        let changing_loops = around.iter().filter_map(|branch| match &self.outline.branches[*branch].kind {
            BranchKind::Loop(span) if later.first().is_some_and(|it| it.from <= span.end) => Some(span.start),
            _ => None,
        });
        let earliest = changing_loops.max().unwrap_or(0);
        let guesses_before = self.guesses.len();
        for binding in earlier.iter().rev().take_while(|binding| binding.from >= earliest) {
            let branches = self.branches_around(binding.place);
            let own: Vec<_> = branches.into_iter().take_while(|branch| !around.contains(branch)).collect();
            if self.has_run(&own)? {
                // An assignment before an `if` may be a mere placeholder, which one of its arms always replaces.
                if own.is_empty() && self.guesses.len() > guesses_before {
                    self.guesses.insert(binding.from);
                }
                return self.bound_value(name, binding);
            }
        }
        self.is_impossible |= earliest == 0 && !earlier.is_empty() && !self.is_finished;
        None
    }

    /// Whether the program has gone through all these branches, which are listed from the innermost on.
    fn has_run(&mut self, branches: &[usize]) -> Option<bool> {
        self.spend(1)?;
        for branch in branches.iter().rev() {
            let BranchKind::Arm { test, outcome, place, statement } = self.outline.branches[*branch].kind else {
                return None;
            };
            if self.decide(test, place, statement)? != outcome {
                return Some(false);
            }
        }
        Some(true)
    }

    fn bound_value(&mut self, name: &'t str, binding: &Binding<'t>) -> Option<Value> {
        let place = binding.place;
        match &binding.kind {
            BindingKind::Assign(value, path) => self.evaluate(*value, place).member_at(path),
            BindingKind::Extend(more) => self.value_of(name, place)?.plus(self.evaluate(*more, place)),
            BindingKind::Append(more) => {
                self.value_of(name, place)?.plus(Value::List(vec![self.evaluate(*more, place)]))
            }
            BindingKind::Iterate(values, path) => {
                // The values are computed once, before the loop.
                let place = Place { branch: self.outline.branches[place.branch].parent?, ..place };
                let members = self.evaluate(*values, place).into_members()?;
                self.one_of(members, *values, place)?.member_at(path)
            }
            BindingKind::Parameter { position, default } => {
                let caller = self.caller_of(place.scope)?;
                let is_bound = self.outline.scopes[place.scope].is_method;
                let position = position.and_then(|position| position.checked_sub(usize::from(is_bound)));
                match argument(caller.node, Parameter { position, keywords: &[name] }, self.outline.text) {
                    Argument::Given(value) => Some(self.evaluate(value, caller.place)),
                    Argument::Absent => Some(self.evaluate((*default)?, Place { scope: 0, ..place })),
                    Argument::Unpacked => None,
                }
            }
            BindingKind::Other => None,
        }
    }

    /// Chooses one of `members`, as the value of the expression `subject`.
    pub fn one_of(&mut self, mut members: Vec<Value>, subject: Node<'t>, place: Place) -> Option<Value> {
        let question = Question::Member(place.scope, spelling(subject, self.outline.text));
        let index = self.choose(question, members.len(), subject.start_byte())?;
        Some(members.swap_remove(index))
    }

    fn caller_of(&mut self, scope: usize) -> Option<&'r Call<'t>> {
        let (callers, question) = (self.outline.callers(scope), Question::Caller(scope));
        let is_new = !self.answers.contains_key(&question);
        // A chain of callers counts as one choice.
        let caller = &self.outline.calls[callers[self.choose(question, callers.len(), usize::MAX)?]];
        if is_new {
            self.enter(caller.place);
            self.caller = Some(caller.node.byte_range());
        }
        Some(caller)
    }

    /// A value of `name` that a condition around `place` lists, as `assert name in ("a", "b")` does.
    fn listed_value(&mut self, name: &'t str, place: Place) -> Option<Value> {
        let text = self.outline.text;
        for branch in self.branches_around(place) {
            let BranchKind::Arm { test, outcome, place: at, .. } = self.outline.branches[branch].kind else { continue };
            let (test, is_negated) = bare_condition(test, text);
            let wanted = if outcome == is_negated { "not in" } else { "in" };
            if let [subject, list] = children(test)[..]
                && at.scope == place.scope
                && spelling(subject, text) == name
                && field(test, "operators").is_some_and(|operator| operator.kind() == wanted)
                && self.outline.bindings(place.scope, name).iter().all(|binding| binding.from <= at.offset)
            {
                let members = self.evaluate(list, at).into_members()?;
                return self.one_of(members, subject, at);
            }
        }
        None
    }
}
