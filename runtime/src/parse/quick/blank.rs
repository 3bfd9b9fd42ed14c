//! An instruction with blank operands, from which its like is made by copying bytes and filling in.
//!
//! Generated code builds an instruction on the stack and moves it out through each enum around it, and the processor
//! stalls at each move. `docs/performance.md` has what the `unsafe` here gains. It rests on the contract of [`Forms`].
//!
//! [`Forms`]: crate::table::Forms
#![allow(unsafe_code)]

use std::any::Any;
use std::ptr;

use crate::ast::{Address, Expr, Guard, Instruction, Operand, Statement};
use crate::table::{Fields, InstructionSet, OperandMut, Place};
use crate::text::Span;

/// Invariant: `statement` is an instruction without a guard, whose operands own nothing. The offsets are those of its parts.
#[derive(PartialEq)]
pub(crate) struct Blank<I> {
    statement: Statement<I>,
    /// Of the form's struct in the statement. `None` if it is boxed.
    form_offset: Option<usize>,
    /// Of `span` in the form's struct.
    span_offset: usize,
    holes: Box<[Hole]>,
}

/// An operand's field in the form's struct.
#[derive(Clone, Copy, PartialEq)]
struct Hole {
    /// Of the operand in the form.
    index: u8,
    offset: usize,
    ty: HoleType,
    place: Place,
}

#[derive(Clone, Copy, PartialEq)]
enum HoleType {
    Value,
    Address,
    List,
}

impl<I: InstructionSet> Blank<I> {
    /// For the instructions that differ from `op` only in what their operands are.
    pub(super) fn new(op: &I) -> Self {
        let mut blank = Statement::Instruction(Instruction::<I>::new(op.clone()));
        let statement_address = ptr::from_ref(&blank).addr();
        let fields = instruction_of(&mut blank).op.fields_mut();
        let form_address = ptr::from_mut(fields).addr();
        let span_offset = overwrite(fields.span_mut(), Span::default()) - form_address;
        let holes = fields.syntax().operands.iter().enumerate().filter_map(|(index, slot)| {
            let (address, ty) = match fields.operand_mut(index)? {
                OperandMut::Value(it) => (overwrite(it, Operand::Sink), HoleType::Value),
                OperandMut::Address(it) => (overwrite(it, Address::Absolute(Expr::WarpSize)), HoleType::Address),
                OperandMut::List(it) => {
                    let is_absent = it.is_empty();
                    (Some(overwrite(it, Vec::new())).filter(|_| !is_absent)?, HoleType::List)
                }
            };
            Some(Hole { index: index as u8, offset: address - form_address, ty, place: slot.place })
        });
        let holes = holes.collect();
        let form_offset = form_address.checked_sub(statement_address).filter(|it| *it < size_of::<Statement<I>>());
        Self { statement: blank, form_offset, span_offset, holes }
    }

    /// Appends a copy to `statements`. `None` if a hand-written `Clone` made no true copy.
    #[inline(always)]
    pub(crate) fn draft<'a>(&'a self, statements: &'a mut Vec<Statement<I>>) -> Option<Draft<'a, I>> {
        if self.form_offset.is_some() {
            statements.reserve(1);
            // SAFETY: there is room for one more. Without a box `statement` owns nothing, so its bytes are a new value.
            unsafe {
                ptr::copy_nonoverlapping(&self.statement, statements.as_mut_ptr().add(statements.len()), 1);
                statements.set_len(statements.len() + 1);
            }
        } else {
            self.push_clone(statements)?;
        }
        Some(Draft { blank: self, statement: statements.last_mut().expect("it was just added") })
    }

    /// `Clone` is a safe trait that a user may implement, so its result is checked before the offsets are used on it.
    #[inline(never)]
    fn push_clone(&self, statements: &mut Vec<Statement<I>>) -> Option<()> {
        let mut clone = self.statement.clone();
        if !self.fits(instruction_of(&mut clone).op.fields()) {
            return None;
        }
        statements.push(clone);
        Some(())
    }

    /// Whether `form` is the same struct as the blank's, with an operand in each hole.
    fn fits(&self, form: &dyn Fields) -> bool {
        let Statement::Instruction(blank) = &self.statement else { return false };
        Any::type_id(form as &dyn Any) == Any::type_id(blank.op.fields() as &dyn Any)
            && self.holes.iter().all(|hole| form.operand(hole.index.into()).is_some())
    }
}

/// Sets a field, and returns its address.
fn overwrite<T>(field: &mut T, value: T) -> usize {
    *field = value;
    ptr::from_mut(field).addr()
}

#[inline(always)]
fn instruction_of<I>(blank: &mut Statement<I>) -> &mut Instruction<I> {
    let Statement::Instruction(instruction) = blank else { unreachable!("a blank is an instruction") };
    instruction
}

/// Invariant: `statement` holds the same struct as the blank's `statement`, with an operand in each hole. If that struct is
/// not boxed, it is at the same offset.
pub(crate) struct Draft<'a, I> {
    blank: &'a Blank<I>,
    statement: &'a mut Statement<I>,
}

impl<I: InstructionSet> Draft<'_, I> {
    #[inline(always)]
    fn form(&mut self) -> *mut u8 {
        match self.blank.form_offset {
            Some(offset) => ptr::from_mut(self.statement).cast::<u8>().wrapping_add(offset),
            None => ptr::from_mut(instruction_of(self.statement).op.fields_mut()).cast(),
        }
    }

    /// The operands in the order of the text, each with how it joins the one before.
    #[inline(always)]
    pub(crate) fn operands(&mut self) -> impl Iterator<Item = (Place, OperandMut<'_>)> {
        let form = self.form();
        self.blank.holes.iter().map(move |hole| {
            // SAFETY: by the invariants a field of this type is at this offset, and each hole is another field.
            let operand = unsafe {
                let field = form.add(hole.offset);
                match hole.ty {
                    HoleType::Value => OperandMut::Value(&mut *field.cast()),
                    HoleType::Address => OperandMut::Address(&mut *field.cast()),
                    HoleType::List => OperandMut::List(&mut *field.cast()),
                }
            };
            (hole.place, operand)
        })
    }

    /// Sets all that is no operand.
    #[inline(always)]
    pub(crate) fn finish(mut self, guard: Option<Box<Guard>>, span: Span, op_span: Span) {
        // SAFETY: by the invariants the form's `span` is at this offset.
        unsafe { *self.form().add(self.blank.span_offset).cast() = op_span };
        let instruction = instruction_of(self.statement);
        instruction.span = span;
        if guard.is_some() {
            instruction.guard = guard;
        }
    }
}
