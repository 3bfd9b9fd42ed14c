//! The forms and types that a stored tree may name. Serde's derived code passes no context down, so the thread has it.

use std::cell::Cell;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::table::Catalog;
use crate::text::SpecId;
use crate::vocabulary::ScalarType;

thread_local! {
    static CATALOG: Cell<Option<Catalog>> = const { Cell::new(None) };
}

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

pub(super) fn spec() -> SpecId {
    CATALOG.get().map(|catalog| catalog.spec).unwrap_or_default()
}

impl Serialize for ScalarType {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for ScalarType {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let word = String::deserialize(from)?;
        match Self::from_word(&word).or_else(|| CATALOG.get()?.vocabularies().declared_type(&word)) {
            Some(ty) => Ok(ty),
            None => word.parse::<Self>().map_err(|error| D::Error::custom(error.first().message())),
        }
    }
}
