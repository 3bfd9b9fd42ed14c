//! Suggests a fix for an instruction that breaks a rule or has operands of the wrong type.
//!
//! Each candidate is run through the checker, and only a valid one is suggested.

use crate::analysis::scope::Scope;
use crate::ast::{Instruction, Operand};
use crate::check::violation::{Part, Violation};
use crate::check::{Checker, Goal};
use crate::diagnostic::{Code, quoted};
use crate::parse::{Mnemonic, Reader};
use crate::print::PtxUnparser;
use crate::table::{Catalog, Environment, InstructionSet, OperandRef};
use crate::vocabulary::{ScalarType, TypeClass};

impl<'m, I: InstructionSet> Checker<'m, I> {
    /// A single change that fixes all `violations` of `instruction`, if there is one.
    #[cold]
    pub(super) fn advice(
        &self,
        violations: &[Violation],
        instruction: &Instruction<I>,
        scope: &Scope<'m, I>,
    ) -> Option<String> {
        let first = violations.first()?;
        let code = first.diagnostic.code();
        let text = instruction.op.to_ptx();
        match first.part {
            // A message with a semicolon already says what to change.
            _ if code == Code::Rule && first.diagnostic.message().contains("; ") => None,
            Part::Mnemonic | Part::Modifier(_) if code == Code::Rule => self.other_modifiers(&text, scope, |_, _| true),
            Part::Operand(slot) if code == Code::Type => {
                match instruction.op.fields().operand(slot.into()) {
                    // Another type would take the constant as another number.
                    Some(OperandRef::Value(Operand::Immediate(_))) => return None,
                    Some(OperandRef::Address(_)) if first.diagnostic.help().is_some() => return None,
                    _ => {}
                }
                let declared = types_of_invalid_operands(violations, instruction, scope);
                // Suggest another number format only if an operand is declared with it, since a `.b32` register may
                // hold any.
                let may_replace = |old, new| {
                    is_same_format(old, new)
                        || declared.iter().any(|&it| it == new || (is_integer(it) && is_integer(new)))
                };
                self.other_order(violations, &text, scope).or_else(|| {
                    Some(format!("for these operands, {}", self.other_modifiers(&text, scope, may_replace)?))
                })
            }
            _ => None,
        }
    }

    /// A change of one modifier that makes `text` valid. `may_replace(old, new)` says whether a type may be replaced.
    fn other_modifiers(
        &self,
        text: &str,
        scope: &Scope<'m, I>,
        may_replace: impl Fn(ScalarType, ScalarType) -> bool,
    ) -> Option<String> {
        let (written, operands) = text.split_at(text.find([' ', '\t', ';'])?);
        let mnemonic = Mnemonic::of(written);
        let catalog = Catalog::of::<I>(self.module.source.spec);
        let mut fixes = mnemonic.fixes(catalog);
        fixes.retain(|fix| mnemonic.replaced_types(fix.edit).is_none_or(|(old, new)| may_replace(old, new)));
        let mut verdicts = self.try_all(fixes.iter().map(|fix| fix.spell() + operands), scope).into_iter();
        fixes.retain(|_| verdicts.next() == Some(true));
        mnemonic.advice(&mnemonic.likeliest(&fixes, catalog), None)
    }

    /// Suggests swapping two operands, if both are invalid and the swap makes the instruction valid.
    fn other_order(&self, violations: &[Violation], text: &str, scope: &Scope<'m, I>) -> Option<String> {
        let [Violation { part: Part::Operand(one), .. }, Violation { part: Part::Operand(other), .. }] = violations
        else {
            return None;
        };
        let spans = Reader::new(&self.module.source).try_instruction::<I>(text)?.spans(text)?;
        let one = spans.operand_at(usize::from(*one))?.range();
        let other = spans.operand_at(usize::from(*other))?.range();
        let between = text.get(one.end..other.start)?;
        let (first, second) = (&text[one.clone()], &text[other.clone()]);
        let swapped = [&text[..one.start], second, between, first, &text[other.end..]].concat();
        if self.try_all([swapped], scope) != [true] {
            return None;
        }
        Some(format!("swap {} and {}", quoted(first), quoted(second)))
    }

    /// For each text, whether it would be a valid instruction here.
    fn try_all(&self, texts: impl IntoIterator<Item = String>, scope: &Scope<'m, I>) -> Vec<bool> {
        let mut reader = Reader::new(&self.module.source);
        let instructions: Vec<_> = texts.into_iter().map(|text| reader.try_instruction::<I>(&text)).collect();
        let mut trial = Checker::new(self.module, self.options, Goal::Diagnostics);
        trial.header = self.header;
        let mut verdicts = Vec::new();
        for instruction in &instructions {
            trial.uniform_choices.clone_from(&self.uniform_choices);
            verdicts.push(instruction.as_ref().is_some_and(|instruction| {
                let fields = instruction.op.fields();
                let values = fields.values();
                trial
                    .find_violations(instruction, Environment::new(instruction.facts_of(fields), &values), scope)
                    .0
                    .is_empty()
            }));
        }
        verdicts
    }
}

/// The declared types of the registers in the operands that `violations` are about.
fn types_of_invalid_operands<I: InstructionSet>(
    violations: &[Violation],
    instruction: &Instruction<I>,
    scope: &Scope<'_, I>,
) -> Vec<ScalarType> {
    let operands = violations.iter().filter_map(|violation| match violation.part {
        Part::Operand(slot) => instruction.op.fields().operand(slot.into()),
        _ => None,
    });
    let names = operands.flat_map(|operand| operand.names());
    names.filter_map(|name| Some(scope.resolve(name)?.storage()?.ty)).collect()
}

fn is_integer(ty: ScalarType) -> bool {
    ty.is_signed() || ty.is_unsigned()
}

/// Whether two types differ at most in width, sign or lanes. Untyped bits go with any type.
fn is_same_format(one: ScalarType, other: ScalarType) -> bool {
    let format = |ty: ScalarType| match ty.as_str().split('x').next() {
        _ if is_integer(ty) => Some("integer"),
        Some(".f16" | ".f32" | ".f64") => Some("IEEE 754"),
        element => element,
    };
    one.class() == TypeClass::Bits || other.class() == TypeClass::Bits || format(one) == format(other)
}
