//! Deserializes the types and special registers that an instruction set or a spec declares.
//!
//! Serde's derived code passes no context down, so the catalog is in a thread-local while a tree is read.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ast::Storage;
use crate::table::{Catalog, InstructionSet, Syntax};
use crate::text::{ShortText, SpecId};
use crate::vocabulary::{ParseWordError, ScalarType, SpecialRegister};

thread_local! {
    static CATALOG: Cell<Option<Catalog>> = const { Cell::new(None) };
}

/// Runs `read` with `catalog` as the current catalog, and restores the previous one afterwards, even on a panic.
pub(crate) fn with_catalog<T>(catalog: Catalog, read: impl FnOnce() -> T) -> T {
    struct Restore(Option<Catalog>);

    impl Drop for Restore {
        fn drop(&mut self) {
            CATALOG.set(self.0);
        }
    }

    let _outer = Restore(CATALOG.replace(Some(catalog)));
    read()
}

/// A form, with the index of its variant in each enum from the instruction set down.
type FormAndPath = (&'static Syntax, Box<[u32]>);

/// The forms of `I` and of the spec that have this name and opcode. Each thread remembers those that it has found.
pub(super) fn forms_named<I: InstructionSet>(name: &str, opcode: Option<&str>, spec: SpecId) -> Rc<[FormAndPath]> {
    type Key = (TypeId, Option<usize>, Option<ShortText>, ShortText);
    thread_local! {
        static FOUND: RefCell<HashMap<Key, Rc<[FormAndPath]>>> = RefCell::default();
    }
    let key = (TypeId::of::<I>(), spec.index(), opcode.map(Into::into), name.into());
    FOUND.with_borrow_mut(|found| {
        if let Some(forms) = found.get(&key) {
            return Rc::clone(forms);
        }
        let mut forms = Vec::new();
        Catalog::of::<I>(spec).for_each(opcode, &mut |syntax, path| {
            if syntax.name == name {
                forms.push((syntax, path.into()));
            }
        });
        // An unknown name is not remembered, so that input cannot make the cache grow without limit.
        if forms.is_empty() { forms.into() } else { Rc::clone(found.entry(key).or_insert(forms.into())) }
    })
}

/// The spec of the current catalog.
pub(super) fn spec() -> SpecId {
    CATALOG.get().map(|catalog| catalog.spec).unwrap_or_default()
}

impl Serialize for SpecialRegister {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SpecialRegister {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let declared = || {
            let (name, axis) = text.split_at(text.find('.').unwrap_or(text.len()));
            let whole = Self::Declared(CATALOG.get()?.vocabularies().registers().find(|it| it.name == name)?, None);
            if axis.is_empty() { Some(whole) } else { whole.with_axis(axis.parse().ok()?) }
        };
        text.parse::<Self>().or_else(|error| declared().ok_or_else(|| D::Error::custom(error.first().message())))
    }
}

impl Storage {
    /// Reads a variable's type, which may be one that the instruction set or the spec declares.
    pub(crate) fn deserialize_type<'de, D: Deserializer<'de>>(from: D) -> Result<ScalarType, D::Error> {
        let word = String::deserialize(from)?;
        let declared = || CATALOG.get()?.vocabularies().declared_type(&word);
        word.parse().or_else(|error: ParseWordError| declared().ok_or_else(|| D::Error::custom(error)))
    }
}
