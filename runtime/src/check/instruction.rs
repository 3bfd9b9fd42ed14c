//! One instruction against its form's facts.

use std::rc::Rc;

use super::Checker;
use super::fault::{Fault, Part};
use super::lowest::{self, HeaderFacts};
use super::operand::Site;
use super::plan::{self, Plan, PlanKey};
use crate::analysis::scope::Scope;
use crate::ast::{Instruction, Operand};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::{Environment, Fields, InstructionSet, OperandFacts, OperandRef, Requirement};
use crate::text::Span;
use crate::vocabulary::ScalarType;

/// The first use of a uniform set in a function.
pub(super) struct Choice {
    set: &'static str,
    word: &'static str,
    span: Span,
}

/// An instruction's operands, with their declarations.
struct Resolved<'a, 'm, I> {
    fields: &'a dyn Fields,
    scope: &'a Scope<'m, I>,
}

impl<I> OperandFacts for Resolved<'_, '_, I> {
    fn get(&self, index: usize) -> Option<OperandRef<'_>> {
        self.fields.operand(index)
    }

    fn register_type(&self, index: usize) -> Option<Option<ScalarType>> {
        let name = match self.get(index) {
            Some(OperandRef::Value(Operand::Special(register))) => return Some(Some(register.ty())),
            Some(OperandRef::Value(operand)) => operand.name(),
            Some(OperandRef::Address(address)) => address.base(),
            _ => None,
        };
        let Some(name) = name else { return Some(None) };
        let symbol = self.scope.resolve(name)?;
        Some(symbol.storage().filter(|_| symbol.is_register()).map(|storage| storage.ty))
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    pub(super) fn check_instruction(&mut self, instruction: &'m Instruction<I>, scope: &Scope<'m, I>) {
        let fields = instruction.op.fields();
        let (syntax, values) = (fields.syntax(), fields.values());
        let mut environment = Environment { header: self.header, ..Environment::new(syntax, &values) };
        let plan = match self.plans.get(&PlanKey(syntax, values)) {
            Some(plan) => Rc::clone(plan),
            None => self.make_plan(&environment),
        };
        let resolved = Resolved { fields, scope };
        environment.operands = Some(&resolved);

        let mut faults = if plan.faults.is_empty() { Vec::new() } else { plan.faults.clone() };
        for requirement in plan.requirements.iter().filter(|it| environment.applies(it.when) == Some(true)) {
            faults.extend(self.apply(&environment, requirement));
        }
        let is_broken = |rule: &&&_| plan::is_kept(&environment, rule) == Some(false);
        faults.extend(plan.rules.iter().filter(is_broken).map(|rule| plan::broken(&environment, rule)));
        faults.extend(syntax.uniform.iter().filter_map(|index| self.choose(&environment, *index, instruction.span)));

        let mut site = Site { checker: self, instruction, environment, scope, slot: 0 };
        if let Some(guard) = &instruction.guard {
            faults.extend(site.guard(guard).err().map(|fault| Fault { part: Part::Guard, ..fault }));
        }
        for (slot, expectations) in plan.operands.iter().enumerate() {
            let Some(operand) = fields.operand(slot) else { continue };
            site.slot = slot;
            let expectation = plan::applying(&environment, expectations).map(|index| &expectations[index]);
            if let Err(fault) = site.operand(operand, expectation) {
                faults.push(Fault { part: Part::Operand(slot as u8), ..fault });
            }
        }
        if let Some(facts) = &plan.header_facts {
            site.narrow_search(facts);
        }
        if !faults.is_empty() {
            self.report_all(faults, instruction);
        }
    }

    /// Notes the member of a uniform set. The fault, if the function has used another.
    fn choose(&mut self, environment: &Environment<'_>, index: u8, span: Span) -> Option<Fault> {
        let word = Some(environment.word(index)).filter(|word| !word.is_empty())?;
        // A fixed `.cta_group::1` counts as a member of `.cta_group`.
        let placeholder = environment.syntax.modifiers[usize::from(index)].placeholder;
        let set = if placeholder.is_empty() { word.split("::").next()? } else { placeholder };
        let Some(first) = self.choices.iter().find(|choice| choice.set == set) else {
            self.choices.push(Choice { set, word, span });
            return None;
        };
        (first.word != word).then(|| {
            let message = format!("`{word}` cannot be used in a function that uses `{}`", first.word);
            let diagnostic = Diagnostic::new(Code::Rule, Span::default(), message);
            Fault::new(Part::Modifier(index), diagnostic.related_to(first.span, "first used here"))
        })
    }

    #[cold]
    fn report_all(&mut self, faults: Vec<Fault>, instruction: &Instruction<I>) {
        let mut codes = Vec::new();
        for fault in faults {
            // One version and one target say enough about a statement.
            let code = fault.diagnostic.code();
            if (code == Code::Undeclared && self.has_lost_declarations)
                || (matches!(code, Code::Version | Code::Target) && codes.contains(&code))
            {
                continue;
            }
            codes.push(code);
            let located =
                if self.faults.is_full() { *fault.diagnostic } else { fault.locate(instruction, self.module.source()) };
            self.report(located);
        }
    }

    fn apply(&mut self, environment: &Environment<'_>, requirement: &Requirement) -> Vec<Fault> {
        // One that turns on the header need not apply under another.
        if !requirement.when.is_some_and(lowest::turns_on_header) {
            self.needs.add(requirement.version, requirement.targets);
        }
        let subject = || plan::subject(environment, requirement.when);
        let unmet = self.unmet(|| subject().0, requirement.version, requirement.targets);
        unmet.into_iter().map(|diagnostic| Fault::new(subject().1, diagnostic)).collect()
    }

    #[cold]
    fn make_plan(&mut self, environment: &Environment<'_>) -> Rc<Plan> {
        let syntax = environment.syntax;
        let mut plan = Plan {
            faults: Vec::new(),
            requirements: Vec::new(),
            rules: Vec::new(),
            operands: plan::expectations(environment),
            header_facts: self.search.as_ref().and_then(|_| HeaderFacts::of(environment)),
        };
        // The highest demand first: it is the one to report.
        let mut requirements: Vec<_> = syntax.requirements.iter().collect();
        requirements.sort_by_key(|requirement| std::cmp::Reverse(requirement.version));
        for requirement in requirements {
            match environment.applies(requirement.when) {
                Some(true) => plan.faults.extend(self.apply(environment, requirement)),
                Some(false) => {}
                None => plan.requirements.push(requirement),
            }
        }
        for rule in syntax.rules {
            match plan::is_kept(environment, rule) {
                Some(true) => {}
                Some(false) => plan.faults.push(plan::broken(environment, rule)),
                None => plan.rules.push(rule),
            }
        }
        let plan = Rc::new(plan);
        self.plans.insert(PlanKey(syntax, *environment.values), Rc::clone(&plan));
        plan
    }
}
