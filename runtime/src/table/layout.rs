//! Where the fields of a form's struct lie in memory, and how the enums around that struct are laid out.
//!
//! Generated types have almost no code, since code for each of several hundred forms takes rustc a long time;
//! `docs/performance.md` has the figures. They have a fixed layout instead, which the runtime computes from the tables:
//!
//! - A form's struct is `repr(C, align(8))`. It has its modifiers and then its operands, each in the order of the table,
//!   and then `span`. An operand has the type that [`Slot::field_type`] names.
//! - A modifier's field holds its [value](super::Values) as a `u8`, or as a `u16` if its choices are wide. That is true of
//!   `bool`, of a set's enum and `Lanes`, and of an `Option` of these two, as [`assert_none_is_zero`] checks.
//! - The enum of a block, and the enum of all built-in instructions, is `repr(u16, align(8))`. Its variants are in the
//!   order of its [`Table`], and each holds one [`Generated`] value, or a `Box` of a form whose table says so.
#![allow(unsafe_code)]

use std::alloc;
use std::ptr::NonNull;
use std::sync::OnceLock;

use ptx_instr_notation::table::decode;

use super::{FieldType, Kind, Loaded, Place, Slot, Syntax, Table, leak};
use crate::ast::{Address, Operand};
use crate::text::{ShortText, Span, SpecId};

/// A type whose layout its table describes: a form's struct, the enum of a block, `Inst` or [`Loaded`].
///
/// # Safety
/// The type is laid out as this module says of `TABLE`, and a [`Table::Set`] has only such types as members.
///
/// The macros name every type and attribute of such a type through this crate, since a user can shadow any other name.
pub unsafe trait Generated: Sized {
    const TABLE: &'static Table;
}

/// A form's struct, such as `isa::fma::FmaF32`.
///
/// # Safety
/// Only `ptx_instr!` implements it. The struct has the layout of the form at `INDEX` in the block of `Instruction`.
pub unsafe trait FormOf: Sized {
    /// The enum of the form's block.
    type Instruction: Generated + From<Self>;
    #[doc(hidden)]
    const INDEX: u16;
}

// SAFETY: that is the contract of `FormOf`.
unsafe impl<F: FormOf> Generated for F {
    const TABLE: &'static Table = &Table::Form(F::Instruction::TABLE, F::INDEX);
}

/// The alignment of every form's struct, and of every enum around one.
const ALIGNMENT: usize = 8;

const _: () = assert!(align_of::<Operand>() <= ALIGNMENT && align_of::<Address>() <= ALIGNMENT);

/// Fails to compile unless the `None` of an optional set is stored as 0, which Rust does but does not promise.
pub const fn assert_none_is_zero<T: Copy>() {
    assert!(size_of::<Option<T>>() == size_of::<T>());
    let none = None::<T>;
    let mut index = 0;
    while index < size_of::<T>() {
        // SAFETY: the byte is inside `none`. Evaluation at compile time refuses one that is not initialised.
        assert!(unsafe { *(&raw const none).cast::<u8>().add(index) } == 0);
        index += 1;
    }
}

/// The table of a form, with the places of its fields.
pub struct Layout {
    pub(super) syntax: &'static Syntax,
    /// The form's position in its block or spec.
    pub(super) index: u32,
    /// The spec that has loaded the form.
    pub(super) spec: Option<SpecId>,
    /// The modifiers that have a field.
    pub(super) modifiers: Box<[ModifierField]>,
    /// How many bytes those fields take. `None` if that is more than 16, or if there is padding between them.
    #[cfg(feature = "analysis")]
    pub(super) packed_bytes: Option<u8>,
    /// For each operand, its field if it has one.
    pub(super) operands: Box<[Option<OperandField>]>,
    pub(super) span_offset: u16,
    /// The size and alignment of the struct.
    pub(super) memory: alloc::Layout,
    /// A copy of `syntax.is_boxed`, which saves a load on the way to every instruction's fields.
    is_boxed: bool,
    pub(super) plain_operands: Option<PlainOperands>,
    /// Whether an operand is a callee, or the form is pasted and so may inherit that fact.
    pub(super) may_have_callee: bool,
    /// The words of the mnemonic, ready to print. They are made when the form is first printed.
    spellings: OnceLock<Box<[Spelling]>>,
}

/// What must be absent so that a form's operands are a plain list with commas.
pub(super) struct PlainOperands {
    /// The index in `Layout::modifiers` from which on the fields are signs and selectors of operands.
    pub(super) decorations: usize,
    /// The index of the `p` in `d|p`.
    pub(super) after_pipe: Option<usize>,
}

impl PlainOperands {
    /// `None` for a form with a fixed operand, a list, a tuple or a spelled-out vector.
    fn of(syntax: &Syntax) -> Option<Self> {
        let after_pipe = syntax.operands.iter().position(|slot| slot.place == Place::AfterPipe);
        let is_plain = |(index, slot): (usize, &Slot)| {
            (slot.place == Place::Next || Some(index) == after_pipe)
                && slot.field_type().is_some_and(|ty| ty != FieldType::List)
        };
        let (mnemonic, on_operands) = syntax.modifiers.split_at(syntax.mnemonic().len());
        let decorations = mnemonic.iter().filter(|modifier| !modifier.field.is_empty()).count();
        (syntax.operands.iter().enumerate().all(is_plain)
            && on_operands.iter().all(|modifier| !modifier.field.is_empty()))
        .then_some(Self { decorations, after_pipe })
    }
}

/// What is printed for one modifier of a mnemonic, or for a run of fixed words.
pub(super) struct Spelling {
    /// `None` for fixed words.
    pub(super) field: Option<ModifierField>,
    /// The text for each of the field's values, from 0 on. Fixed words have only one.
    pub(super) texts: Box<[ShortText]>,
}

#[derive(Clone, Copy)]
pub(super) struct ModifierField {
    /// The modifier's index in the form.
    pub(super) index: u8,
    pub(super) offset: u8,
    pub(super) is_wide: bool,
}

#[derive(Clone, Copy)]
pub(super) struct OperandField {
    pub(super) offset: u16,
    pub(super) ty: FieldType,
}

impl Layout {
    pub(crate) fn new(syntax: &'static Syntax, index: usize, spec: Option<SpecId>) -> Self {
        let mut memory = alloc::Layout::from_size_align(0, ALIGNMENT).expect("the alignment is a power of two");
        let mut append = |field: alloc::Layout| {
            let offset;
            (memory, offset) = memory.extend(field).expect("a form has few fields");
            offset as u16
        };
        let mut modifiers = Vec::new();
        for (index, modifier) in syntax.modifiers.iter().enumerate().filter(|(_, it)| !it.field.is_empty()) {
            let is_wide = modifier.choices.is_wide();
            let offset = append(if is_wide { alloc::Layout::new::<u16>() } else { alloc::Layout::new::<u8>() });
            modifiers.push(ModifierField { index: index as u8, offset: offset as u8, is_wide });
        }
        let mut operands = Vec::with_capacity(syntax.operands.len());
        for slot in syntax.operands {
            operands.push(slot.field_type().map(|ty| OperandField { offset: append(memory_of(ty)), ty }));
        }
        let span_offset = append(alloc::Layout::new::<Span>());
        let mut declarations = syntax.operands.iter().flat_map(|slot| slot.declarations);
        let has_callee = declarations.any(|declared| declared.kinds.iter().any(|kind| matches!(kind, Kind::Callee)));
        Self {
            syntax,
            index: index as u32,
            spec,
            #[cfg(feature = "analysis")]
            packed_bytes: modifiers.iter().try_fold(0, |end, field| {
                (field.offset == end).then_some(end + 1 + u8::from(field.is_wide)).filter(|end| *end <= 16)
            }),
            modifiers: modifiers.into(),
            operands: operands.into(),
            span_offset,
            memory: memory.pad_to_align(),
            is_boxed: syntax.is_boxed,
            plain_operands: PlainOperands::of(syntax),
            may_have_callee: has_callee || !syntax.is_builtin,
            spellings: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn spellings(&self) -> &[Spelling] {
        self.spellings.get_or_init(|| {
            let mut spellings = Vec::new();
            let mut fields = self.modifiers.iter().copied();
            for run in self.syntax.mnemonic().chunk_by(|one, next| one.field.is_empty() && next.field.is_empty()) {
                spellings.push(if run[0].field.is_empty() {
                    let words: String = run.iter().map(|fixed| fixed.word(1)).collect();
                    Spelling { field: None, texts: [words.as_str().into()].into() }
                } else {
                    let texts = (0..=run[0].count()).map(|value| run[0].text(value).as_str().into());
                    Spelling { field: fields.next(), texts: texts.collect() }
                });
            }
            spellings.into()
        })
    }

    /// Memory for the struct, as a `Box` of it would have.
    pub(super) fn allocate(&self) -> NonNull<u8> {
        // SAFETY: the size is not 0, since every form has a span.
        NonNull::new(unsafe { alloc::alloc(self.memory) }).unwrap_or_else(|| alloc::handle_alloc_error(self.memory))
    }
}

fn memory_of(ty: FieldType) -> alloc::Layout {
    match ty {
        FieldType::Value => alloc::Layout::new::<Operand>(),
        FieldType::OptionalValue => alloc::Layout::new::<Option<Operand>>(),
        FieldType::Address => alloc::Layout::new::<Address>(),
        FieldType::OptionalAddress => alloc::Layout::new::<Option<Address>>(),
        FieldType::List => alloc::Layout::new::<Vec<Operand>>(),
    }
}

/// The tables of one `ptx_instr!` block, in a `static`. They are decoded when they are first needed.
pub struct BlockTables {
    encoded: &'static str,
    /// The path of the module that has the block.
    module: &'static str,
    layouts: OnceLock<Box<[Layout]>>,
}

impl BlockTables {
    pub const fn new(encoded: &'static str, module: &'static str) -> Self {
        Self { encoded, module, layouts: OnceLock::new() }
    }

    #[cold]
    fn decode(&self) -> Box<[Layout]> {
        let forms = decode(self.encoded).into_iter().map(|syntax| leak(Syntax { module: self.module, ..syntax }));
        forms.enumerate().map(|(index, syntax)| Layout::new(syntax, index, None)).collect()
    }
}

/// A `&'static BlockTables`. Before Rust 1.89, a constant cannot hold a reference to a `OnceLock`, but a pointer.
#[derive(Clone, Copy)]
pub struct BlockRef(*const BlockTables);

// SAFETY: it stands for a shared reference to a type that is `Sync`.
unsafe impl Send for BlockRef {}
// SAFETY: as above.
unsafe impl Sync for BlockRef {}

impl BlockRef {
    pub const fn new(tables: &'static BlockTables) -> Self {
        Self(tables)
    }

    #[inline]
    pub(super) fn layouts(self) -> &'static [Layout] {
        // SAFETY: `new` has made the pointer from a `'static` reference.
        let tables = unsafe { &*self.0 };
        tables.layouts.get_or_init(|| tables.decode())
    }
}

impl Table {
    /// The layouts of a block's forms. Empty for any other table.
    #[inline]
    pub(super) fn layouts(&self) -> &'static [Layout] {
        if let Self::Block { tables, .. } = self { tables.layouts() } else { &[] }
    }

    /// Finds the form's struct in a value of this table.
    ///
    /// # Safety
    /// `value` points to a [`Generated`] value of this table.
    #[inline(always)]
    pub(super) unsafe fn find_form(&self, mut value: NonNull<u8>) -> (&'static Layout, NonNull<u8>) {
        let mut table = self;
        // SAFETY: each step follows the layout that this module describes.
        unsafe {
            // A set of blocks is the usual case. Its two steps are tested in turn, which is faster than a loop.
            if let Self::Set(members) = *table {
                table = members[usize::from(value.cast::<u16>().read())];
                value = value.add(ALIGNMENT);
            }
            let Self::Block { tables, .. } = *table else { return table.find_other_form(value) };
            let layout = &tables.layouts()[usize::from(value.cast::<u16>().read())];
            (layout, if layout.is_boxed { box_in(value).read() } else { value.add(ALIGNMENT) })
        }
    }

    /// # Safety
    /// As for [`find_form`](Self::find_form).
    unsafe fn find_other_form(&self, value: NonNull<u8>) -> (&'static Layout, NonNull<u8>) {
        // SAFETY: as the caller promises.
        unsafe {
            match *self {
                Self::Set(_) | Self::Block { .. } => self.find_form(value),
                Self::Form(block, index) => (&block.layouts()[usize::from(index)], value),
                Self::Loaded => value.cast::<Loaded>().as_ref().form(),
            }
        }
    }

    /// Makes all of a value of this table but for the form's struct, and returns the memory for that.
    ///
    /// `variant` gives the index of the variant in each enum on the way, and `loaded` is the form for a [`Loaded`].
    ///
    /// # Safety
    /// `value` points to memory for a [`Generated`] value of this table.
    pub(super) unsafe fn prepare(
        &self,
        mut value: NonNull<u8>,
        variant: &mut dyn FnMut(usize) -> u16,
        loaded: &dyn Fn() -> &'static Layout,
    ) -> (&'static Layout, NonNull<u8>) {
        let (mut table, start) = (self, value);
        // SAFETY: each step follows the layout that this module describes. Indexing refuses a variant that an enum
        // lacks.
        unsafe {
            loop {
                match *table {
                    Self::Set(members) => {
                        let tag = variant(value.offset_from_unsigned(start));
                        table = members[usize::from(tag)];
                        value.cast::<u16>().write(tag);
                        value = value.add(ALIGNMENT);
                    }
                    Self::Block { tables, .. } => {
                        let tag = variant(value.offset_from_unsigned(start));
                        let layout = &tables.layouts()[usize::from(tag)];
                        value.cast::<u16>().write(tag);
                        if !layout.is_boxed {
                            return (layout, value.add(ALIGNMENT));
                        }
                        let form = layout.allocate();
                        box_in(value).write(form);
                        return (layout, form);
                    }
                    Self::Form(block, index) => return (&block.layouts()[usize::from(index)], value),
                    Self::Loaded => {
                        let (layout, form) = (loaded(), loaded().allocate());
                        value.cast::<Loaded>().write(Loaded::from_raw(layout, form));
                        return (layout, form);
                    }
                }
            }
        }
    }
}

/// The place of the `Box` in the enum of a block, which follows the tag.
///
/// # Safety
/// `value` points to memory for such an enum, one of whose forms is boxed.
#[inline]
unsafe fn box_in(value: NonNull<u8>) -> NonNull<NonNull<u8>> {
    // SAFETY: the variant is laid out as a `repr(C)` struct of the tag and the box.
    unsafe { value.add(align_of::<Box<u8>>()).cast() }
}
