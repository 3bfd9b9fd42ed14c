//! Checks one instruction against its form's facts: requirements, rules, uniform sets and operands.
//!
//! `requirement.rs` reports what the header lacks, and `advice.rs` suggests fixes. `built.rs` has the checks for
//! instructions that were made in code. The operands go to `check/operand/`.

mod advice;
mod built;
mod requirement;

use std::cmp::Reverse;
use std::rc::Rc;

pub(super) use built::{TextShape, loses_value};

use super::lowest::HeaderFacts;
use super::mnemonic_facts::{self, MnemonicFacts, MnemonicKey};
use super::operand::{Checked, OperandChecker};
use super::valid_cache::InstructionShape;
use super::violation::{Part, Violation};
use super::{Checker, rules};
use crate::analysis::scope::Scope;
use crate::ast::{Instruction, Name, Operand};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::{Environment, Fields, InstructionSet, OperandFacts, OperandRef};
use crate::text::Span;
use crate::vocabulary::ScalarType;

/// A function's first use of a uniform set, such as `.cta_group`. All its other uses must have the same member.
#[derive(Clone)]
pub(crate) struct UniformChoice {
    pub(crate) set: &'static str,
    pub(crate) word: &'static str,
    pub(crate) span: Span,
}

/// The likely cause of a violation. Of an instruction's violations with one cause, only the first is reported.
#[derive(PartialEq)]
enum Mistake {
    Version,
    Target,
    /// A name that is not declared.
    Name(Option<Name>),
    Guard,
    /// Modifiers and operands that do not go together. One wrong word can break several rules, and fit no operand.
    Mismatch,
}

impl Mistake {
    fn of(violation: &Violation) -> Self {
        match violation.diagnostic.code() {
            Code::Version => Self::Version,
            Code::Target => Self::Target,
            Code::Undeclared => Self::Name(violation.name.clone()),
            _ if violation.part == Part::Guard => Self::Guard,
            _ => Self::Mismatch,
        }
    }
}

/// An instruction's operands, with their declarations.
struct OperandsInScope<'a, 'm, I> {
    fields: Fields<'a>,
    scope: &'a Scope<'m, I>,
}

impl<I> OperandFacts for OperandsInScope<'_, '_, I> {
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
        if !symbol.is_register() {
            return Some(None);
        }
        Some(symbol.storage().map(|storage| storage.ty))
    }
}

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// Checks an instruction, and caches its `shape` if it passes.
    pub(super) fn check_instruction(
        &mut self,
        instruction: &'m Instruction<I>,
        shape: Option<InstructionShape>,
        scope: &Scope<'m, I>,
    ) {
        let (syntax, values) = (instruction.facts(), instruction.op.fields().values());
        let mnemonic = Environment::new(syntax, &values);
        let (violations, facts) = self.find_violations(instruction, mnemonic, scope);
        if !violations.is_empty() {
            self.report_all(violations, instruction, scope);
        } else if let Some(shape) = shape {
            self.valid_cache.add(shape, mnemonic.syntax, &facts);
        }
    }

    /// The instruction's violations, and the facts that it was checked against.
    #[inline]
    fn find_violations(
        &mut self,
        instruction: &'m Instruction<I>,
        mnemonic: Environment<'_>,
        scope: &Scope<'m, I>,
    ) -> (Vec<Violation>, Rc<MnemonicFacts>) {
        let fields = instruction.op.fields();
        let syntax = mnemonic.syntax;
        let mut environment = Environment { header: self.header, ..mnemonic };
        let facts = match self.mnemonics.get(&MnemonicKey(syntax, *mnemonic.values)) {
            Some(facts) => Rc::clone(facts),
            None => self.evaluate_facts(&environment),
        };
        if let Some(violation) = facts.text_shape.violation::<I>(fields) {
            return (vec![violation], facts);
        }
        let operands = OperandsInScope { fields, scope };
        environment.operands = Some(&operands);

        let mut violations = if facts.violations.is_empty() { Vec::new() } else { facts.violations.clone() };
        for requirement in &facts.requirements {
            if environment.applies(requirement.when) == Some(true) {
                violations.extend(self.check_requirement(&environment, requirement));
            }
        }
        for rule in &facts.rules {
            if environment.keeps(rule) == Some(false) {
                violations.push(rules::broken(&environment, rule));
            }
        }
        for &index in syntax.uniform {
            if let Err(violation) = self.check_uniform(&environment, index, instruction.span) {
                violations.push(violation);
            }
        }

        let mut operand_checker = OperandChecker { checker: self, instruction, environment, scope, slot: 0 };
        if let Some(guard) = &instruction.guard
            && let Err(violation) = operand_checker.guard(guard)
        {
            violations.push(Violation { part: Part::Guard, ..violation });
        }
        for (slot, declarations) in facts.operands.iter().enumerate() {
            let Some(operand) = fields.operand(slot) else { continue };
            operand_checker.slot = slot;
            let declaration = mnemonic_facts::applying(&environment, declarations).map(|index| &declarations[index]);
            if let Err(violation) = operand_checker.operand(operand, declaration) {
                violations.push(Violation { part: Part::Operand(slot as u8), ..violation });
            }
            violations.extend(built::lost_number(instruction, operand, slot));
        }
        if let Some(header_facts) = &facts.header_facts {
            operand_checker.narrow_search(header_facts);
        }
        (violations, facts)
    }

    /// Notes the member of a uniform set, and fails if the function has used another.
    fn check_uniform(&mut self, environment: &Environment<'_>, index: u8, span: Span) -> Checked {
        let word = environment.word(index);
        if word.is_empty() {
            return Ok(());
        }
        // A fixed `.cta_group::1` counts as a member of `.cta_group`.
        let placeholder = environment.syntax.modifiers[usize::from(index)].placeholder;
        let set = if placeholder.is_empty() { word.split("::").next().unwrap_or(word) } else { placeholder };
        let Some(first) = self.uniform_choices.iter().find(|choice| choice.set == set) else {
            self.uniform_choices.push(UniformChoice { set, word, span });
            return Ok(());
        };
        if first.word == word {
            return Ok(());
        }
        let message = format!("`{word}` cannot be used in a function that uses `{}`", first.word);
        let diagnostic = Diagnostic::new(Code::Rule, Span::default(), message);
        Err(Violation::new(Part::Modifier(index), diagnostic.related_to(first.span, "first used here")))
    }

    /// Reports the first violation of each cause, and adds advice to the first that is reported.
    #[cold]
    fn report_all(&mut self, violations: Vec<Violation>, instruction: &Instruction<I>, scope: &Scope<'m, I>) {
        let mut advice = if !self.diagnostics.is_full() { self.advice(&violations, instruction, scope) } else { None };
        let mut mistakes = Vec::new();
        for mut violation in violations {
            let mistake = Mistake::of(&violation);
            let is_kept_anyway = self.options.keep_all_faults && !matches!(mistake, Mistake::Version | Mistake::Target);
            let follows_from_syntax =
                matches!(&mistake, Mistake::Name(name) if self.may_be_in_unparsed_text(name.as_deref()));
            if follows_from_syntax || (mistakes.contains(&mistake) && !is_kept_anyway) {
                continue;
            }
            mistakes.push(mistake);
            if let Some(advice) = advice.take() {
                let help = match violation.diagnostic.help() {
                    Some(own) if advice.starts_with("for ") => format!("{own}; or {advice}"),
                    _ => advice,
                };
                violation = violation.with_help(help);
            }
            let located = if !self.diagnostics.is_full() {
                violation.locate(instruction, self.module.source())
            } else {
                violation.diagnostic.at(instruction.span)
            };
            self.report(located);
        }
    }

    /// Evaluates a form's facts as far as the modifiers decide them, and caches the result.
    #[cold]
    fn evaluate_facts(&mut self, environment: &Environment<'_>) -> Rc<MnemonicFacts> {
        let syntax = environment.syntax;
        let mut facts = MnemonicFacts {
            violations: Vec::new(),
            requirements: Vec::new(),
            rules: Vec::new(),
            operands: mnemonic_facts::operand_declarations(environment),
            text_shape: TextShape::of(environment),
            header_facts: if self.search.is_some() { HeaderFacts::of(environment) } else { None },
        };
        let mut applying = Vec::new();
        for requirement in syntax.requirements {
            match environment.applies(requirement.when) {
                Some(true) => applying.push(requirement),
                Some(false) => {}
                None => facts.requirements.push(requirement),
            }
        }
        // The highest version comes first, since only the first violation is reported.
        facts.requirements.sort_by_key(|requirement| Reverse(requirement.version));
        facts.violations = self.check_requirements(environment, &applying);
        for rule in syntax.rules {
            match environment.keeps(rule) {
                Some(true) => {}
                Some(false) => facts.violations.push(rules::broken(environment, rule)),
                None => facts.rules.push(rule),
            }
        }
        let facts = Rc::new(facts);
        self.mnemonics.insert(MnemonicKey(syntax, *environment.values), Rc::clone(&facts));
        facts
    }
}
