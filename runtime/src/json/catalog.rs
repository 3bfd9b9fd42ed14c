//! Deserializes the types and special registers that an instruction set or a spec declares.
//!
//! Serde's derived code passes no context down, so the catalog is in a thread-local while a tree is read.

use std::cell::Cell;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ast::Storage;
use crate::table::Catalog;
use crate::text::SpecId;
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
