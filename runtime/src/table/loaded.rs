//! [`Loaded`]: an instruction of a spec, which has no generated struct.
#![allow(unsafe_code)]

use std::alloc;
use std::ptr::NonNull;

use super::layout::Layout;
use super::{Forms, Generated, Table};

/// An instruction of a form that a [`Spec`](crate::spec::Spec) has loaded.
///
/// It has no fields of its own. The methods of [`Instruction`](crate::ast::Instruction) show and change it.
// Invariant: `form` is an allocation of `layout`, which holds what the form's struct would. This value owns it.
#[repr(align(8))]
pub struct Loaded {
    layout: &'static Layout,
    form: NonNull<u8>,
}

// SAFETY: it owns operands, modifiers and a span, all of which are `Send`.
unsafe impl Send for Loaded {}
// SAFETY: they are `Sync` too.
unsafe impl Sync for Loaded {}

// SAFETY: `Table::Loaded` stands for this very type.
unsafe impl Generated for Loaded {
    const TABLE: &'static Table = &Table::Loaded;
}

impl Loaded {
    /// # Safety
    /// `form` comes from [`Layout::allocate`], and is initialised before the result is used or dropped.
    pub(super) unsafe fn from_raw(layout: &'static Layout, form: NonNull<u8>) -> Self {
        Self { layout, form }
    }

    #[inline]
    pub(super) fn form(&self) -> (&'static Layout, NonNull<u8>) {
        (self.layout, self.form)
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // SAFETY: by the invariant, this value owns the allocation and its operands.
        unsafe {
            self.fields_mut().drop_operands();
            alloc::dealloc(self.form.as_ptr(), self.layout.memory);
        }
    }
}
