//! Gives each type that a block declares a value of [`ScalarType`].
//!
//! That enum is one byte, casts to an integer, and tells its spelling in a `const fn`. A variant with a pointer would
//! end the first two, and grow a section's entries by two thirds. So it has spare variants, which are described here.
//! A `const fn` cannot use a lock or an atomic, hence the `unsafe`.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::sync::{Mutex, PoisonError};

use super::{ScalarType, TypeClass};

/// How many different types can be declared in one process.
pub(crate) const MAX_DECLARED_TYPES: usize = ScalarType::SPARE.len();

pub(super) struct Description {
    pub(super) word: &'static str,
    pub(super) bits: u32,
    pub(super) class: TypeClass,
}

/// Invariant: it is written once, under the lock of `TAKEN`, before its spare variant is handed out. The
/// variants are hidden and no API; making them unnameable with `non_exhaustive` would forbid users' casts.
struct Slot(UnsafeCell<Description>);

// SAFETY: by the invariant, the one write happens before every read.
unsafe impl Sync for Slot {}

static SLOTS: [Slot; MAX_DECLARED_TYPES] =
    [const { Slot(UnsafeCell::new(Description { word: "", bits: 0, class: TypeClass::Bits })) }; MAX_DECLARED_TYPES];

/// How many slots are written.
static TAKEN: Mutex<usize> = Mutex::new(0);

/// Of the spare variant at this index, which the caller holds.
pub(super) const fn description(spare: usize) -> &'static Description {
    // SAFETY: the variant was handed out, so by the invariant its slot is never written again.
    unsafe { &*SLOTS[spare].0.get() }
}

impl ScalarType {
    /// The value for a declared type: the same for the same declaration. `None` past [`MAX_DECLARED_TYPES`].
    pub(crate) fn declared(word: &str, bits: u32, class: TypeClass) -> Option<Self> {
        let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |known: &Description| (known.word, known.bits, known.class) == (word, bits, class);
        if let Some(spare) = (0..*taken).find(|spare| is_same(description(*spare))) {
            return Some(Self::SPARE[spare]);
        }
        let ty = *Self::SPARE.get(*taken)?;
        let wanted = Description { word: String::from(word).leak(), bits, class };
        // SAFETY: the lock is held, and this slot's variant has not been handed out, so nothing reads it.
        unsafe { *SLOTS[*taken].0.get() = wanted };
        *taken += 1;
        Some(ty)
    }
}
