//! One instruction against its form's facts.

mod advice;
mod requirement;

use std::cmp::Reverse;
use std::rc::Rc;

use super::fault::{Fault, Part};
use super::lowest::HeaderFacts;
use super::mnemonic_facts::{self, MnemonicFacts, MnemonicKey};
use super::operand::{Checked, OperandChecker};
use super::repeats::Likeness;
use super::{Checker, rules};
use crate::analysis::scope::Scope;
use crate::ast::{Instruction, Name, Operand};
use crate::diagnostic::{Code, Diagnostic};
use crate::table::{Environment, Fields, InstructionSet, OperandFacts, OperandRef};
use crate::text::Span;
use crate::vocabulary::ScalarType;

/// The first use of a uniform set in a function.
#[derive(Clone)]
pub(crate) struct UniformChoice {
    pub(crate) set: &'static str,
    pub(crate) word: &'static str,
    pub(crate) span: Span,
}

/// What a fault comes from. Of an instruction's faults that come from the same, the first says enough.
#[derive(PartialEq)]
enum Mistake {
    Version,
    Target,
    /// A name that is not declared.
    Name(Option<Name>),
    Guard,
    /// Modifiers and operands that do not go together. One wrong word can break several rules, and fit no operand.
    Misfit,
}

impl Mistake {
    fn of(fault: &Fault) -> Self {
        match fault.diagnostic.code() {
            Code::Version => Self::Version,
            Code::Target => Self::Target,
            Code::Undeclared => Self::Name(fault.name.clone()),
            _ if fault.part == Part::Guard => Self::Guard,
            _ => Self::Misfit,
        }
    }
}

/// An instruction's operands, with their declarations.
struct OperandsInScope<'a, 'm, I> {
    fields: &'a dyn Fields,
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
    /// Returns whether it is plain: it names only registers and labels.
    #[inline]
    pub(super) fn check_instruction(&mut self, instruction: &'m Instruction<I>, scope: &Scope<'m, I>) -> bool {
        let fields = instruction.op.fields();
        let syntax = instruction.facts_of(fields);
        fields.with_values(|values| {
            let likeness = Likeness::of(syntax, values, fields, instruction.guard.as_deref(), scope);
            if !likeness.as_ref().is_some_and(|likeness| self.repeats.has(likeness)) {
                self.check_in_full(instruction, Environment::new(syntax, values), likeness, scope);
            }
            likeness.is_some()
        })
    }

    #[inline(never)]
    fn check_in_full(
        &mut self,
        instruction: &'m Instruction<I>,
        mnemonic: Environment<'_>,
        likeness: Option<Likeness>,
        scope: &Scope<'m, I>,
    ) {
        let (faults, facts) = self.find_faults(instruction, mnemonic, scope);
        if !faults.is_empty() {
            self.report_all(faults, instruction, scope);
        } else if let Some(likeness) = likeness {
            self.repeats.add(likeness, mnemonic.syntax, &facts);
        }
    }

    /// Also gives the facts that the instruction was held against.
    #[inline]
    fn find_faults(
        &mut self,
        instruction: &'m Instruction<I>,
        mnemonic: Environment<'_>,
        scope: &Scope<'m, I>,
    ) -> (Vec<Fault>, Rc<MnemonicFacts>) {
        let fields = instruction.op.fields();
        let syntax = mnemonic.syntax;
        let mut environment = Environment { header: self.header, ..mnemonic };
        let facts = match self.mnemonics.get(&MnemonicKey(syntax, *mnemonic.values)) {
            Some(facts) => Rc::clone(facts),
            None => self.settle_facts(&environment),
        };
        let operands = OperandsInScope { fields, scope };
        environment.operands = Some(&operands);

        let mut faults = if facts.faults.is_empty() { Vec::new() } else { facts.faults.clone() };
        for requirement in &facts.requirements {
            if environment.applies(requirement.when) == Some(true) {
                faults.extend(self.check_requirement(&environment, requirement));
            }
        }
        for rule in &facts.rules {
            if environment.keeps(rule) == Some(false) {
                faults.push(rules::broken(&environment, rule));
            }
        }
        for &index in syntax.uniform {
            if let Err(fault) = self.check_uniform(&environment, index, instruction.span) {
                faults.push(fault);
            }
        }

        let mut operand_checker = OperandChecker { checker: self, instruction, environment, scope, slot: 0 };
        if let Some(guard) = &instruction.guard
            && let Err(fault) = operand_checker.guard(guard)
        {
            faults.push(Fault { part: Part::Guard, ..fault });
        }
        for (slot, declarations) in facts.operands.iter().enumerate() {
            let Some(operand) = fields.operand(slot) else { continue };
            operand_checker.slot = slot;
            let declaration = mnemonic_facts::applying(&environment, declarations).map(|index| &declarations[index]);
            if let Err(fault) = operand_checker.operand(operand, declaration) {
                faults.push(Fault { part: Part::Operand(slot as u8), ..fault });
            }
        }
        if let Some(header_facts) = &facts.header_facts {
            operand_checker.narrow_search(header_facts);
        }
        (faults, facts)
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
        Err(Fault::new(Part::Modifier(index), diagnostic.related_to(first.span, "first used here")))
    }

    /// Reports each mistake once.
    #[cold]
    fn report_all(&mut self, faults: Vec<Fault>, instruction: &Instruction<I>, scope: &Scope<'m, I>) {
        let mut advice = if !self.faults.is_full() { self.advice(&faults, instruction, scope) } else { None };
        let mut mistakes = Vec::new();
        for mut fault in faults {
            let mistake = Mistake::of(&fault);
            let is_kept_anyway = self.options.keep_all_faults && !matches!(mistake, Mistake::Version | Mistake::Target);
            let follows_from_syntax = matches!(&mistake, Mistake::Name(name) if self.may_be_lost(name.as_deref()));
            if follows_from_syntax || (mistakes.contains(&mistake) && !is_kept_anyway) {
                continue;
            }
            mistakes.push(mistake);
            if let Some(advice) = advice.take() {
                let help = match fault.diagnostic.help() {
                    Some(own) if advice.starts_with("for ") => format!("{own}; or {advice}"),
                    _ => advice,
                };
                fault = fault.with_help(help);
            }
            let located = if !self.faults.is_full() {
                fault.locate(instruction, self.module.source())
            } else {
                fault.diagnostic.at(instruction.span)
            };
            self.report(located);
        }
    }

    #[cold]
    fn settle_facts(&mut self, environment: &Environment<'_>) -> Rc<MnemonicFacts> {
        let syntax = environment.syntax;
        let mut facts = MnemonicFacts {
            faults: Vec::new(),
            requirements: Vec::new(),
            rules: Vec::new(),
            operands: mnemonic_facts::operand_declarations(environment),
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
        // The highest demand first: it is the one to report.
        facts.requirements.sort_by_key(|requirement| Reverse(requirement.version));
        facts.faults = self.check_requirements(environment, &applying);
        for rule in syntax.rules {
            match environment.keeps(rule) {
                Some(true) => {}
                Some(false) => facts.faults.push(rules::broken(environment, rule)),
                None => facts.rules.push(rule),
            }
        }
        let facts = Rc::new(facts);
        self.mnemonics.insert(MnemonicKey(syntax, *environment.values), Rc::clone(&facts));
        facts
    }
}
