//! Any form, in the order of its Syntax line.

use super::PtxUnparser;
use crate::ast::Operand;
use crate::table::{Fields, OperandRef, Place, Presence, Shapes};

impl dyn Fields {
    pub(crate) fn write(&self, out: &mut String) {
        let (syntax, values) = (self.syntax(), self.values());
        for (modifier, value) in syntax.mnemonic().iter().zip(values) {
            modifier.write(value, out);
        }
        let write_modifier = |index: u8, out: &mut String| {
            syntax.modifiers[usize::from(index)].write(values[usize::from(index)], out);
        };
        let (mut is_first, mut closer) = (true, None);
        for (index, slot) in syntax.operands.iter().enumerate() {
            let operand = self.operand(index);
            let is_empty_list = matches!(operand, Some(OperandRef::List([]))) && slot.presence != Presence::Required;
            if is_empty_list || (operand.is_none() && !slot.field.is_empty()) {
                continue;
            }
            if let Some(close) = closer.take_if(|_| !matches!(slot.place, Place::TupleNext | Place::VectorNext)) {
                out.push(close);
            }
            match slot.place {
                Place::AfterPipe => out.push('|'),
                _ if std::mem::take(&mut is_first) => out.push(' '),
                _ => out.push_str(", "),
            }
            if let Place::TupleFirst | Place::VectorFirst = slot.place {
                let (open, close) = if slot.place == Place::TupleFirst { ('[', ']') } else { ('{', '}') };
                out.push(open);
                closer = Some(close);
            }
            slot.minus.inspect(|index| write_modifier(*index, out));
            match operand {
                Some(OperandRef::Value(Operand::Name(name))) => out.push_str(name),
                Some(operand) => operand.unparse(out),
                None if slot.shapes == Shapes::SINK => out.push('_'),
                None => out.push_str(slot.name),
            }
            slot.selector.inspect(|index| write_modifier(*index, out));
        }
        closer.into_iter().for_each(|close| out.push(close));
        out.push(';');
    }
}
