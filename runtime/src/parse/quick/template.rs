//! A *template* is an instruction with placeholder operands. The shortcut makes an instruction by copying a template's
//! bytes into the body, and writing the operands in place.
//!
//! The safe way is slower: it builds an instruction on the stack and moves it into the body, and the processor
//! stalls at each move. `docs/performance.md` has what the `unsafe` here gains. Its soundness
//! rests on the contract of [`Forms`](crate::table::Forms).
#![allow(unsafe_code)]

use std::ptr;

use super::{OperandShapes, make_room};
use crate::ast::{Address, Expr, Guard, Identity, Instruction, Operand, Statement};
use crate::table::{Fields, InstructionSet, OperandMut, Place};
use crate::text::Span;

/// Invariant: `statement` is an instruction without a guard, whose operands own no memory. The offsets are those of its
/// fields.
#[derive(PartialEq)]
pub(crate) struct Template<I> {
    statement: Statement<I>,
    /// The offset of the form's struct within the statement. `None` if the struct is boxed.
    form_offset: Option<usize>,
    /// The offset of `span` within the form's struct.
    span_offset: usize,
    /// The operands are the first `operand_count` of these. They are not boxed, which saves a load.
    operands: [OperandField; OperandShapes::LONGEST],
    operand_count: usize,
}

/// An operand's field in the form's struct.
#[derive(Clone, Copy, PartialEq)]
struct OperandField {
    /// The operand's index in the form.
    index: u8,
    offset: u16,
    ty: FieldType,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum FieldType {
    Value,
    Address,
    List,
}

impl<I: InstructionSet> Template<I> {
    /// The template for the instructions that differ from `op` only in the values of their operands. `None` for a form
    /// that was loaded from a spec.
    pub(super) fn new(op: &I) -> Option<Self> {
        let mut statement = Statement::Instruction(Instruction::<I>::new(op.clone()));
        let statement_address = ptr::from_ref(&statement).addr();
        let mut fields = instruction_of(&mut statement).op.fields_mut();
        if fields.shared().spec().is_some() {
            return None;
        }
        let form_address = fields.shared().as_ptr().addr().get();
        let span_offset = overwrite(fields.reborrow().span_mut(), Span::default()) - form_address;
        let unused = OperandField { index: 0, offset: 0, ty: FieldType::Value, place: Place::Next };
        let (mut operands, mut operand_count) = ([unused; OperandShapes::LONGEST], 0);
        for (index, slot) in fields.shared().syntax().operands.iter().enumerate() {
            let Some(operand) = fields.reborrow().operand_mut(index) else { continue };
            let (address, ty) = match operand {
                OperandMut::Value(it) => (overwrite(it, Operand::Sink), FieldType::Value),
                OperandMut::Address(it) => (overwrite(it, Address::Absolute(Expr::WarpSize)), FieldType::Address),
                OperandMut::List(it) => {
                    let is_absent = it.is_empty();
                    // Even an empty list may own memory, which a template must not.
                    let address = overwrite(it, Vec::new());
                    if is_absent {
                        continue;
                    }
                    (address, FieldType::List)
                }
            };
            let offset = u16::try_from(address - form_address).ok()?;
            *operands.get_mut(operand_count)? = OperandField { index: index as u8, offset, ty, place: slot.place };
            operand_count += 1;
        }
        let is_boxed = !(statement_address..statement_address + size_of::<Statement<I>>()).contains(&form_address);
        let form_offset = if is_boxed { None } else { Some(form_address - statement_address) };
        Some(Self { statement, form_offset, span_offset, operands, operand_count })
    }

    #[inline(always)]
    fn operands(&self) -> &[OperandField] {
        &self.operands[..self.operand_count]
    }

    /// Appends a copy to `statements`. `None` if a hand-written `Clone` made no true copy.
    #[inline(always)]
    pub(crate) fn draft<'a>(&'a self, statements: &'a mut Vec<Statement<I>>) -> Option<Draft<'a, I>> {
        if self.form_offset.is_some() {
            make_room(statements);
            // SAFETY: there is room for one more. Without a box `statement` owns nothing, so its bytes are a new value.
            unsafe {
                let from = ptr::from_ref(&self.statement).cast::<u8>();
                let to = statements.as_mut_ptr().add(statements.len()).cast::<u8>();
                // The compiler inlines the copy of each half, and would call `memcpy` for the whole.
                let half = size_of::<Statement<I>>() / 2 / 16 * 16;
                to.copy_from_nonoverlapping(from, half);
                to.add(half).copy_from_nonoverlapping(from.add(half), size_of::<Statement<I>>() - half);
                statements.set_len(statements.len() + 1);
            }
        } else {
            self.push_clone(statements)?;
        }
        Some(Draft { template: self, statement: statements.last_mut().expect("it was just added") })
    }

    /// `Clone` is a safe trait that a user may implement, so its result is checked before the offsets are used on it.
    #[inline(never)]
    fn push_clone(&self, statements: &mut Vec<Statement<I>>) -> Option<()> {
        let mut clone = self.statement.clone();
        if !self.fits(instruction_of(&mut clone).op.fields()) {
            return None;
        }
        make_room(statements);
        statements.push(clone);
        Some(())
    }

    /// Whether `form` is the same struct as the template's, and has each of the template's operands.
    fn fits(&self, form: Fields<'_>) -> bool {
        let Statement::Instruction(template) = &self.statement else { return false };
        ptr::eq(form.syntax(), template.op.fields().syntax())
            && self.operands().iter().all(|field| form.operand(field.index.into()).is_some())
    }
}

/// Sets a field, and returns its address.
fn overwrite<T>(field: &mut T, value: T) -> usize {
    *field = value;
    ptr::from_mut(field).addr()
}

#[inline(always)]
fn instruction_of<I>(statement: &mut Statement<I>) -> &mut Instruction<I> {
    let Statement::Instruction(instruction) = statement else { unreachable!("a template is an instruction") };
    instruction
}

/// A copy of a template, whose operands are being filled in.
///
/// Invariant: `statement` holds the same struct as the template, and has each of its operands. If that struct is not
/// boxed, it is at the same offset.
pub(crate) struct Draft<'a, I> {
    template: &'a Template<I>,
    statement: &'a mut Statement<I>,
}

impl<I: InstructionSet> Draft<'_, I> {
    #[inline(always)]
    fn form(&mut self) -> *mut u8 {
        match self.template.form_offset {
            Some(offset) => ptr::from_mut(self.statement).cast::<u8>().wrapping_add(offset),
            None => instruction_of(self.statement).op.fields_mut().shared().as_ptr().as_ptr(),
        }
    }

    /// The operands in the order of the text, each with the `Place` that says which punctuation precedes it.
    #[inline(always)]
    pub(crate) fn operands(&mut self) -> impl Iterator<Item = (Place, OperandMut<'_>)> {
        let form = self.form();
        self.template.operands().iter().map(move |field| {
            // SAFETY: by the invariants a field of this type is at this offset, and no two operands share a field.
            let operand = unsafe {
                let pointer = form.add(field.offset.into());
                match field.ty {
                    FieldType::Value => OperandMut::Value(&mut *pointer.cast()),
                    FieldType::Address => OperandMut::Address(&mut *pointer.cast()),
                    FieldType::List => OperandMut::List(&mut *pointer.cast()),
                }
            };
            (field.place, operand)
        })
    }

    /// Sets the guard and the spans, and replaces the id that was copied from the template.
    #[inline(always)]
    pub(crate) fn finish(mut self, guard: Option<Box<Guard>>, span: Span, op_span: Span) {
        // SAFETY: by the invariants the form's `span` is at this offset.
        unsafe { *self.form().add(self.template.span_offset).cast() = op_span };
        let instruction = instruction_of(self.statement);
        instruction.span = span;
        instruction.id = Identity::new();
        if guard.is_some() {
            instruction.guard = guard;
        }
    }
}
