//! Reads, changes, builds and copies the struct of any form, through its [`Layout`].
//!
//! A field is identified by its index in the form's [`Syntax`], so that one parser, printer and checker serve all
//! forms.
#![allow(unsafe_code)]

use std::fmt;
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr::NonNull;

use super::layout::{Layout, ModifierField, OperandField, PlainOperands, Spelling};
use super::{
    FieldType, FormOf, Generated, LoadedTable, MAX_MODIFIERS, OperandFacts, OperandMut, OperandRef, Parts, Presence,
    Syntax, Table, Values,
};
use crate::ast::{Address, Operand};
use crate::text::{Span, SpecId};

/// A form's struct, or an enum of such.
///
/// # Safety
/// A value holds one form's struct, which `fields` and `fields_mut` return, and besides only the tags of enums and the
/// pointer of a box. Nothing is asked of `Clone`, `PartialEq` or `Drop`, which a user can write.
pub unsafe trait Forms: Sized {
    #[doc(hidden)]
    const TABLE: &'static Table;
    #[doc(hidden)]
    fn build(parts: &mut Parts<'_>) -> Self;
    #[doc(hidden)]
    fn fields(&self) -> Fields<'_>;
    #[doc(hidden)]
    fn fields_mut(&mut self) -> FieldsMut<'_>;
}

// SAFETY: the layout of a `Generated` type has nothing else.
unsafe impl<T: Generated> Forms for T {
    const TABLE: &'static Table = <T as Generated>::TABLE;

    #[inline]
    fn build(parts: &mut Parts<'_>) -> Self {
        let mut value = MaybeUninit::<Self>::uninit();
        // SAFETY: `build` initialises a value of the table.
        unsafe {
            build(<T as Generated>::TABLE, parts, NonNull::from(&mut value).cast());
            value.assume_init()
        }
    }

    #[inline]
    fn fields(&self) -> Fields<'_> {
        // SAFETY: `self` is a value of the table.
        let (layout, form) = unsafe { <T as Generated>::TABLE.find_form(NonNull::from(self).cast()) };
        Fields { layout, form, borrow: PhantomData }
    }

    #[inline]
    fn fields_mut(&mut self) -> FieldsMut<'_> {
        // SAFETY: `self` is a value of the table.
        let (layout, form) = unsafe { <T as Generated>::TABLE.find_form(NonNull::from(self).cast()) };
        FieldsMut(Fields { layout, form, borrow: PhantomData }, PhantomData)
    }
}

/// A shared reference to the struct of any form.
///
/// Invariant: `form` points to a struct of `layout`, which is borrowed for `'a`.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub(super) layout: &'static Layout,
    form: NonNull<u8>,
    borrow: PhantomData<&'a Operand>,
}

// SAFETY: it stands for a shared reference to operands, modifiers and a span, all of which are `Sync`.
unsafe impl Send for Fields<'_> {}
// SAFETY: as above.
unsafe impl Sync for Fields<'_> {}

/// A mutable reference to the struct of any form.
///
/// Invariant: the borrow of the [`Fields`] is exclusive.
pub struct FieldsMut<'a>(Fields<'a>, PhantomData<&'a mut Operand>);

impl<'a> Fields<'a> {
    #[inline]
    pub fn syntax(self) -> &'static Syntax {
        self.layout.syntax
    }

    /// The spec that the form is from, if it was loaded at run time.
    #[inline]
    pub(crate) fn spec(self) -> Option<SpecId> {
        self.layout.spec
    }

    /// How many operands the form has, whether they are present or not.
    #[inline]
    pub(crate) fn slot_count(self) -> usize {
        self.layout.operands.len()
    }

    /// False for a form that is surely no call.
    #[inline]
    pub(crate) fn may_have_callee(self) -> bool {
        self.layout.may_have_callee
    }

    /// A copy, for code that is shared with [`FieldsMut`].
    #[inline]
    pub(crate) fn reborrow(self) -> Self {
        self
    }

    /// The address of the struct.
    #[inline]
    pub(crate) fn as_ptr(self) -> NonNull<u8> {
        self.form
    }

    /// The field at `offset`.
    ///
    /// # Safety
    /// The layout has a field at that offset.
    #[inline(always)]
    unsafe fn at<T>(self, offset: impl Into<usize>) -> NonNull<T> {
        // SAFETY: the field is inside the struct.
        unsafe { self.form.add(offset.into()).cast() }
    }

    #[inline]
    pub fn span(self) -> Span {
        // SAFETY: the layout has the span there.
        unsafe { self.at(self.layout.span_offset).read() }
    }

    /// The operand at `index`, unless it is absent or has no field. An absent list is an empty one.
    #[inline]
    pub fn operand(self, index: usize) -> Option<OperandRef<'a>> {
        // SAFETY: the field is of this layout.
        unsafe { self.operand_at((*self.layout.operands.get(index)?)?) }
    }

    /// # Safety
    /// The layout has that field.
    #[inline(always)]
    unsafe fn operand_at(self, field: OperandField) -> Option<OperandRef<'a>> {
        let OperandField { offset, ty } = field;
        // This most common type is tested here. Inlined, the `match` on the others would take it into a jump table,
        // which is slower.
        if ty == FieldType::Value {
            // SAFETY: the layout has a field of that type there.
            return Some(OperandRef::Value(unsafe { self.at(offset).as_ref() }));
        }
        // SAFETY: as the caller promises.
        unsafe { self.other_operand_at(field) }
    }

    /// Each operand, or `None` for one that is absent or has no field.
    #[inline(always)]
    pub(crate) fn slots(self) -> impl Iterator<Item = Option<OperandRef<'a>>> {
        // SAFETY: the fields are of this layout.
        self.layout.operands.iter().map(move |field| unsafe { self.operand_at((*field)?) })
    }

    /// # Safety
    /// The layout has that field.
    #[inline(never)]
    unsafe fn other_operand_at(self, OperandField { offset, ty }: OperandField) -> Option<OperandRef<'a>> {
        // SAFETY: the layout has a field of that type there.
        unsafe {
            match ty {
                FieldType::Value => None,
                FieldType::OptionalValue => self.at::<Option<_>>(offset).as_ref().as_ref().map(OperandRef::Value),
                FieldType::Address => Some(OperandRef::Address(self.at(offset).as_ref())),
                FieldType::OptionalAddress => self.at::<Option<_>>(offset).as_ref().as_ref().map(OperandRef::Address),
                FieldType::List => Some(OperandRef::List(self.at::<Vec<_>>(offset).as_ref())),
            }
        }
    }

    #[inline(always)]
    fn value_of(self, field: ModifierField) -> u16 {
        // SAFETY: the layout has a number of that width there.
        unsafe { if field.is_wide { self.at(field.offset).read() } else { self.at::<u8>(field.offset).read().into() } }
    }

    /// The value of the modifier at `index`. A fixed word counts as present.
    pub(crate) fn value(self, index: usize) -> u16 {
        // The printer asks for the signs and selectors of operands, which come last.
        let field = self.layout.modifiers.iter().rfind(|field| usize::from(field.index) == index);
        field.map_or(1, |field| self.value_of(*field))
    }

    /// Appends the opcode and the modifiers that follow it.
    #[inline(always)]
    pub(crate) fn write_mnemonic(self, out: &mut String) {
        for Spelling { field, texts } in self.layout.spellings() {
            texts[field.map_or(0, |field| self.value_of(field).into())].write(out);
        }
    }

    /// Whether the operands that are present are written with commas between them, and with nothing else.
    #[inline(always)]
    pub(crate) fn has_plain_operands(self) -> bool {
        let Some(PlainOperands { decorations, after_pipe }) = &self.layout.plain_operands else { return false };
        self.layout.modifiers[*decorations..].iter().all(|field| self.value_of(*field) == 0)
            && after_pipe.is_none_or(|index| self.operand(index).is_none())
    }

    /// The operands that are present.
    #[inline(always)]
    pub(crate) fn operands(self) -> impl Iterator<Item = OperandRef<'a>> {
        self.slots().flatten()
    }

    /// The modifiers' values in one number, which identifies them within the form. `None` if they do not fit.
    #[cfg(feature = "analysis")]
    #[inline(always)]
    pub(crate) fn packed_values(self) -> Option<u128> {
        let length = self.layout.packed_bytes?;
        // SAFETY: the struct begins with that many bytes of modifiers, without padding between them.
        Some(crate::text::ascii::up_to_sixteen(unsafe {
            std::slice::from_raw_parts(self.form.as_ptr(), length.into())
        }))
    }

    /// The value of each modifier. Fixed words count as present.
    #[inline]
    pub fn values(self) -> Values {
        let mut values = [1; MAX_MODIFIERS];
        for field in &self.layout.modifiers {
            values[usize::from(field.index) % MAX_MODIFIERS] = self.value_of(*field);
        }
        values
    }

    /// The values among the operands, with vectors and lists taken apart.
    pub fn elements(self) -> impl Iterator<Item = &'a Operand> {
        self.operands().flat_map(OperandRef::elements)
    }

    pub(crate) fn opcode(self) -> &'static str {
        let syntax = self.syntax();
        if syntax.opcode.is_empty() { syntax.modifiers[0].word(self.value(0)) } else { syntax.opcode }
    }

    /// The struct, if it is an `F`.
    #[inline]
    pub(super) fn downcast<F: FormOf>(self) -> Option<&'a F> {
        // SAFETY: each form has a layout of its own.
        self.is::<F>().then(|| unsafe { self.form.cast().as_ref() })
    }

    #[inline]
    fn is<F: FormOf>(self) -> bool {
        std::ptr::eq(self.layout, &<F::Instruction as Generated>::TABLE.layouts()[usize::from(F::INDEX)])
    }
}

impl<'a> FieldsMut<'a> {
    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.0.slot_count()
    }

    #[inline]
    pub(crate) fn shared(&self) -> Fields<'_> {
        self.0
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> FieldsMut<'_> {
        FieldsMut(self.0, PhantomData)
    }

    #[inline]
    pub(crate) fn span_mut(self) -> &'a mut Span {
        // SAFETY: the layout has the span there.
        unsafe { self.0.at(self.0.layout.span_offset).as_mut() }
    }

    #[inline]
    pub(crate) fn operand_mut(self, index: usize) -> Option<OperandMut<'a>> {
        let Self(fields, _) = self;
        let OperandField { offset, ty } = (*fields.layout.operands.get(index)?)?;
        // SAFETY: the layout has a field of that type there.
        unsafe {
            match ty {
                FieldType::Value => Some(OperandMut::Value(fields.at(offset).as_mut())),
                FieldType::OptionalValue => fields.at::<Option<_>>(offset).as_mut().as_mut().map(OperandMut::Value),
                FieldType::Address => Some(OperandMut::Address(fields.at(offset).as_mut())),
                FieldType::OptionalAddress => fields.at::<Option<_>>(offset).as_mut().as_mut().map(OperandMut::Address),
                FieldType::List => Some(OperandMut::List(fields.at(offset).as_mut())),
            }
        }
    }

    /// The struct, if it is an `F`.
    #[inline]
    pub(super) fn downcast<F: FormOf>(self) -> Option<&'a mut F> {
        // SAFETY: each form has a layout of its own.
        self.0.is::<F>().then(|| unsafe { self.0.form.cast().as_mut() })
    }

    /// Drops the operands.
    ///
    /// # Safety
    /// The struct is not used again.
    pub(super) unsafe fn drop_operands(self) {
        for &OperandField { offset, ty } in self.0.layout.operands.iter().flatten() {
            // SAFETY: the layout has a field of that type there.
            unsafe {
                match ty {
                    FieldType::Value => self.0.at::<Operand>(offset).drop_in_place(),
                    FieldType::OptionalValue => self.0.at::<Option<Operand>>(offset).drop_in_place(),
                    FieldType::Address => self.0.at::<Address>(offset).drop_in_place(),
                    FieldType::OptionalAddress => self.0.at::<Option<Address>>(offset).drop_in_place(),
                    FieldType::List => self.0.at::<Vec<Operand>>(offset).drop_in_place(),
                }
            }
        }
    }
}

/// Initialises a value of `table` from a matched statement.
///
/// # Safety
/// `value` points to memory for a [`Generated`] value of `table`.
unsafe fn build(table: &Table, parts: &mut Parts<'_>, value: NonNull<u8>) {
    let (spec, last) = (parts.spec, parts.path.last().copied());
    let loaded = || &LoadedTable::of(spec).expect("a spec has the form").layouts[last.unwrap_or_default() as usize];
    // SAFETY: each field is written once, with the type that the layout gives it. A modifier's value is checked to be
    // one that its type has.
    unsafe {
        let (layout, form) = table.prepare(value, &mut |_| parts.variant(), &loaded);
        for field in &layout.modifiers {
            let index = usize::from(field.index);
            let (modifier, value) = (&layout.syntax.modifiers[index], parts.binding.values[index]);
            assert!(value <= modifier.count() && (value != 0 || modifier.presence != Presence::Required));
            let place = form.add(field.offset.into());
            if field.is_wide { place.cast().write(value) } else { place.write(value as u8) }
        }
        for (index, field) in layout.operands.iter().enumerate() {
            let Some(OperandField { offset, ty }) = *field else { continue };
            let (place, is_given) = (form.add(offset.into()), parts.has(index));
            match ty {
                FieldType::Value => place.cast().write(parts.take_value(index)),
                FieldType::OptionalValue => place.cast().write(is_given.then(|| parts.take_value(index))),
                FieldType::Address => place.cast().write(parts.take_address(index)),
                FieldType::OptionalAddress => place.cast().write(is_given.then(|| parts.take_address(index))),
                FieldType::List => place.cast().write(parts.take_list(index)),
            }
        }
        form.add(layout.span_offset.into()).cast().write(parts.span);
    }
}

/// `Clone` for a generated type.
#[inline]
pub fn clone<T: Generated>(original: &T) -> T {
    let mut copy = MaybeUninit::<T>::uninit();
    // SAFETY: both are of the table, and `clone_into` initialises the copy.
    unsafe {
        clone_into(T::TABLE, NonNull::from(original).cast(), NonNull::from(&mut copy).cast());
        copy.assume_init()
    }
}

/// # Safety
/// `original` points to a [`Generated`] value of `table`, and `copy` to memory for one.
unsafe fn clone_into(table: &Table, original: NonNull<u8>, copy: NonNull<u8>) {
    /// # Safety
    /// Both point to a `T`, of which `to` is not dropped.
    unsafe fn clone_field<T: Clone>(from: NonNull<u8>, to: NonNull<u8>) {
        // SAFETY: as the caller promises.
        unsafe { to.cast().write(from.cast::<T>().as_ref().clone()) }
    }
    // SAFETY: the copy gets the tags of the original, and so the same layout. The bytes of each operand are then
    // replaced by a clone, and the other fields own nothing.
    unsafe {
        let (layout, from) = table.find_form(original);
        let (_, to) = table.prepare(copy, &mut |offset| original.add(offset).cast().read(), &|| layout);
        to.copy_from_nonoverlapping(from, layout.memory.size());
        for &OperandField { offset, ty } in layout.operands.iter().flatten() {
            let (from, to) = (from.add(offset.into()), to.add(offset.into()));
            match ty {
                FieldType::Value => clone_field::<Operand>(from, to),
                FieldType::OptionalValue => clone_field::<Option<Operand>>(from, to),
                FieldType::Address => clone_field::<Address>(from, to),
                FieldType::OptionalAddress => clone_field::<Option<Address>>(from, to),
                FieldType::List => clone_field::<Vec<Operand>>(from, to),
            }
        }
    }
}

/// Puts a form's struct into the enum of its block.
pub fn into_block<F: FormOf>(form: F) -> F::Instruction {
    let (form, mut block) = (ManuallyDrop::new(form), MaybeUninit::<F::Instruction>::uninit());
    let table = <F::Instruction as Generated>::TABLE;
    // SAFETY: `prepare` makes all of the enum but the struct at `INDEX`, which is an `F`. It is moved there.
    unsafe {
        let (_, place) = table.prepare(NonNull::from(&mut block).cast(), &mut |_| F::INDEX, &|| unreachable!());
        place.cast::<F>().copy_from_nonoverlapping(NonNull::from(&*form), 1);
        block.assume_init()
    }
}

impl PartialEq for Fields<'_> {
    /// Ignores the spans.
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.layout, other.layout)
            && self.layout.modifiers.iter().all(|field| self.value_of(*field) == other.value_of(*field))
            && (0..self.layout.operands.len()).all(|index| self.operand(index) == other.operand(index))
    }
}

impl OperandFacts for Fields<'_> {
    fn get(&self, index: usize) -> Option<OperandRef<'_>> {
        self.operand(index)
    }
}

impl fmt::Debug for Fields<'_> {
    /// Shows the struct, with modifiers in PTX's spelling.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let syntax = self.syntax();
        let mut fields = f.debug_struct(syntax.name);
        for (modifier, value) in syntax.modifiers.iter().zip(self.values()).filter(|(it, _)| !it.field.is_empty()) {
            match value {
                _ if modifier.is_flag() => fields.field(modifier.field, &(value != 0)),
                0 => fields.field(modifier.field, &None::<()>),
                _ => fields.field(modifier.field, &format_args!("{}", modifier.text(value))),
            };
        }
        for (index, slot) in syntax.operands.iter().enumerate().filter(|(_, slot)| !slot.field.is_empty()) {
            match self.operand(index) {
                Some(OperandRef::Value(operand)) => fields.field(slot.field, operand),
                Some(OperandRef::Address(address)) => fields.field(slot.field, address),
                Some(OperandRef::List(list)) => fields.field(slot.field, &list),
                None => fields.field(slot.field, &None::<()>),
            };
        }
        fields.field("span", &self.span()).finish()
    }
}
