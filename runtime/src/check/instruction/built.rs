//! Checks what only an instruction that was built or changed in code can get wrong.
//!
//! Assigning to a field can give an instruction whose text the parser refuses, or reads as another instruction. The
//! parser is the judge of that, but printing and parsing is slow. So [`TextShape`] first picks out the suspects.

use crate::ast::{Instruction, Literal};
use crate::check::violation::{Part, Violation};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::parse::from_str_with_spec;
use crate::table::{Environment, Fields, InstructionSet, OperandRef, Presence, Shapes};
use crate::text::Span;
use crate::vocabulary::ScalarType;

/// What the parser expects of the operands of one mnemonic.
pub(in crate::check) struct TextShape {
    /// Whether the modifiers that stand only together, as in `{.sem.scope}`, are all present or all absent.
    has_whole_groups: bool,
    /// For each slot, how it may be written, and whether it must be present or absent.
    slots: Vec<(Shapes, Option<bool>)>,
}

impl TextShape {
    pub(in crate::check) fn of(environment: &Environment<'_>) -> Self {
        let (syntax, values) = (environment.syntax, environment.values);
        let is_split = |index: usize| {
            syntax.modifiers[index].presence == Presence::WithPrevious
                && (values[index] == 0) != (values[index - 1] == 0)
        };
        let slots = syntax
            .operands
            .iter()
            .map(|slot| (environment.shapes(slot), slot.present.and_then(|it| environment.holds(it))));
        Self { has_whole_groups: !(0..syntax.modifiers.len()).any(is_split), slots: slots.collect() }
    }

    /// Whether the text of an instruction with this mnemonic is certain to parse as the same instruction.
    fn surely_reads_back(&self, fields: Fields<'_>) -> bool {
        let (mut has_previous, mut has_gap, mut lacks_list) = (true, false, false);
        for (index, (slot, &(shapes, is_wanted))) in fields.syntax().operands.iter().zip(&self.slots).enumerate() {
            if slot.field.is_empty() {
                continue;
            }
            let operand = written(fields, index);
            let is_wanted = if slot.presence == Presence::WithPrevious { Some(has_previous) } else { is_wanted };
            has_previous = operand.is_some();
            if is_wanted.is_some_and(|is_wanted| is_wanted != operand.is_some()) {
                return false;
            }
            // The parser fills optional operands from the left.
            let is_free = slot.presence == Presence::Optional && is_wanted.is_none();
            let Some(operand) = operand else {
                lacks_list |= is_free && shapes == Shapes::LIST;
                has_gap |= is_free && shapes != Shapes::LIST;
                continue;
            };
            // Only a list could be taken for an absent list, as for the results of a `call`.
            has_gap |= std::mem::take(&mut lacks_list) && operand.shape() == Shapes::LIST;
            let is_listed = slot.values.is_empty()
                || matches!(operand, OperandRef::Value(it) if it.as_i64().is_some_and(|it| slot.values.contains(&it)));
            // A sign or a selector could become a part of a constant.
            let is_decorated = slot.minus.into_iter().chain(slot.selector).any(|index| fields.value(index.into()) != 0);
            if is_decorated && operand.shape() != Shapes::NAME {
                return false;
            }
            if (is_free && has_gap) || !shapes.has(operand.shape()) || !is_listed {
                return false;
            }
        }
        self.has_whole_groups
    }

    /// The violation, if the instruction's text does not parse as the same instruction.
    #[inline]
    pub(super) fn violation<I: InstructionSet>(&self, fields: Fields<'_>) -> Option<Violation> {
        if self.surely_reads_back(fields) { None } else { read_back::<I>(fields).err() }
    }
}

/// The operand at `index`, if it is printed.
fn written(fields: Fields<'_>, index: usize) -> Option<OperandRef<'_>> {
    let is_optional = fields.syntax().operands[index].presence != Presence::Required;
    fields.operand(index).filter(|operand| !(is_optional && matches!(operand, OperandRef::List([]))))
}

#[cold]
fn read_back<I: InstructionSet>(fields: Fields<'_>) -> Result<(), Violation> {
    let mut text = String::new();
    fields.write(&mut text);
    let op: I = from_str_with_spec(&text, fields.spec().unwrap_or_default()).map_err(|error| {
        let violation = Violation::of(error.first().code(), error.first().message());
        if let Some(help) = error.first().help() { violation.with_help(help) } else { violation }
    })?;
    // The operands themselves are not compared: out of its function, a name may parse as a special register.
    let (read, slots) = (op.fields(), 0..fields.syntax().operands.len());
    let has_same_operands =
        || slots.into_iter().all(|index| written(read, index).is_some() == written(fields, index).is_some());
    if std::ptr::eq(read.syntax(), fields.syntax()) && read.values() == fields.values() && has_same_operands() {
        return Ok(());
    }
    Err(Violation::of(Code::Operands, format!("{} would be read as another instruction: {read:?}", quoted(&text))))
}

/// The violation, if a Rust number in the operand at `slot` would not keep its value.
#[inline]
pub(super) fn lost_number<I: InstructionSet>(
    instruction: &Instruction<I>,
    operand: OperandRef<'_>,
    slot: usize,
) -> Option<Violation> {
    operand.rust_numbers().next()?;
    let ty = instruction.operand_type(instruction.facts().operands[slot].field)?;
    let lost = operand.rust_numbers().find(|number| !number.keeps_value_as(ty))?;
    Some(Violation::new(Part::Operand(slot as u8), loses_value(lost, ty)))
}

#[cold]
pub(in crate::check) fn loses_value(number: &Literal, ty: ScalarType) -> Diagnostic {
    let shown = number.value().as_f64().map_or_else(|| number.to_string(), |float| format!("{float:?}"));
    Diagnostic::new(
        Code::Value,
        Span::default(),
        format!("the Rust number {shown} would not keep its value as a `{ty}`"),
    )
    .with_help(
        "give a number of the operand's type, or parse the constant from text to have its bits taken as they are",
    )
}
