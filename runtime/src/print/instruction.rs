//! Prints an instruction of any form by interpreting the form's table. Modifiers and operands come in the order of the
//! Syntax line.

use super::PtxUnparser;
use crate::ast::Operand;
use crate::table::{Fields, OperandRef, Place, Presence, Shapes, Syntax};
use crate::text::ShortText;

impl Fields<'_> {
    pub(crate) fn write(self, out: &mut String) {
        self.write_mnemonic(out);
        if self.has_plain_operands() {
            let mut separator = const { ShortText::from_ascii(b' ' as u64, 1) };
            for operand in self.operands() {
                separator.write(out);
                separator = const { ShortText::from_ascii(u16::from_le_bytes(*b", ") as u64, 2) };
                match operand {
                    OperandRef::Value(Operand::Name(name)) => name.0.write(out),
                    _ => operand.unparse(out),
                }
            }
        } else {
            self.write_any_operands(out);
        }
        out.push(';');
    }

    #[inline(never)]
    fn write_any_operands(self, out: &mut String) {
        write_operands(self.syntax(), |index| self.value(index), |index| self.operand(index), out);
    }
}

/// Writes what stands between an instruction's mnemonic and its `;`. `value` and `operand` give the modifier and the
/// operand at each index of the form.
#[inline(always)]
pub(crate) fn write_operands<'a>(
    syntax: &Syntax,
    value: impl Fn(usize) -> u16,
    operand: impl Fn(usize) -> Option<OperandRef<'a>>,
    out: &mut String,
) {
    let write_modifier =
        |index: u8, out: &mut String| syntax.modifiers[usize::from(index)].write(value(index.into()), out);
    let mut is_first = true;
    // The `]` or `}` of the tuple or vector that is open.
    let mut closer = None;
    for (index, slot) in syntax.operands.iter().enumerate() {
        let operand = operand(index);
        let is_empty_list = matches!(operand, Some(OperandRef::List([]))) && slot.presence != Presence::Required;
        if is_empty_list || (operand.is_none() && !slot.field.is_empty()) {
            continue;
        }
        if !matches!(slot.place, Place::TupleNext | Place::VectorNext)
            && let Some(close) = closer.take()
        {
            out.push(close);
        }
        if slot.place == Place::AfterPipe {
            out.push('|');
        } else if is_first {
            out.push(' ');
            is_first = false;
        } else {
            out.push_str(", ");
        }
        if slot.place == Place::TupleFirst {
            out.push('[');
            closer = Some(']');
        } else if slot.place == Place::VectorFirst {
            out.push('{');
            closer = Some('}');
        }
        if let Some(minus) = slot.minus {
            write_modifier(minus, out);
        }
        match operand {
            Some(OperandRef::Value(Operand::Name(name))) => name.0.write(out),
            Some(operand) => operand.unparse(out),
            None if slot.shapes == Shapes::SINK => out.push('_'),
            None => out.push_str(slot.name),
        }
        if let Some(selector) = slot.selector {
            write_modifier(selector, out);
        }
    }
    if let Some(close) = closer {
        out.push(close);
    }
}
