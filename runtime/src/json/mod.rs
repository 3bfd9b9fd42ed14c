//! Serde for the tree. `docs/json.md` has the format.
//!
//! Most nodes derive their implementations in `ast/`. This file has the module's versioned wrapper and the few nodes
//! that need more.
//!
//! - `instruction.rs` writes and reads an instruction of any form. `stored.rs` is what it reads into.
//! - `former_forms.rs` migrates the forms that earlier releases had under other names.
//! - `catalog.rs` makes a spec's declarations known while a tree is read.

mod catalog;
mod former_forms;
mod instruction;
mod stored;

pub(crate) use catalog::with_catalog;
pub use instruction::{deserialize_op, serialize_op};
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error, Visitor};
use serde::ser::{SerializeStruct, SerializeStructVariant};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::ast::{Address, Instruction, Item, Module};
use crate::diagnostic::{PtxParseError, quoted};
use crate::parse::Reader;
use crate::parse::shadowing::SpecialResolver;
use crate::print::PtxUnparser;
use crate::table::{Catalog, InstructionSet, Lanes};
use crate::text::{SourceText, Spanned};

/// The version of the format. Raise it only if the previous release could not read what is written now.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<Items> {
    #[serde(deserialize_with = "known_version")]
    format_version: u32,
    items: Items,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        FORMAT_VERSION => Ok(FORMAT_VERSION),
        other => {
            Err(D::Error::custom(format!("the format version is {other}, and this release reads {FORMAT_VERSION}")))
        }
    }
}

impl<I: Serialize> Serialize for Module<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Document { format_version: FORMAT_VERSION, items: &self.items }.serialize(to)
    }
}

impl<'de, I: InstructionSet + DeserializeOwned> Deserialize<'de> for Module<I> {
    /// Prints the tree and parses it again, and fails unless that gives the same tree. No string can thus add or hide a
    /// statement.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let spec = catalog::spec();
        let document = with_catalog(Catalog::of::<I>(spec), || Document::<Vec<Item<I>>>::deserialize(from))?;
        let mut module = Self { items: document.items, source: SourceText::empty(spec) };
        // A stored tree may have `special` for a name that its function declares, or `name` for a special register that
        // a spec declares. Both are corrected here.
        module.functions_mut().for_each(|function| SpecialResolver::new::<I>(spec).function(function));
        let text = module.to_ptx();
        let mut reader = Reader::new(&module.source);
        let read_back = reader.read(&text, 0, |stream| stream.items());
        let errors = reader.take_errors();
        let differs = |index: &usize| module.items.get(*index) != read_back.get(*index);
        let Some(index) = (0..module.items.len().max(read_back.len())).find(differs) else { return Ok(module) };
        let place = read_back.get(index).map_or(0..0, |item| item.span().range());
        let reason = match errors.iter().find(|error| place.contains(&error.span().range().start)) {
            Some(error) => format!("{}, at {}", error.message(), quoted(&text[error.span().range()])),
            None => "its text would read back as something else".into(),
        };
        Err(D::Error::custom(format!("item {index} is not valid PTX: {reason}")))
    }
}

// `Instruction` and `Address` leave an absent field out of JSON. A binary format finds fields by position, so there the
// field must be written.

impl<I: Serialize> Serialize for Instruction<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let has_guard = self.guard.is_some() || !to.is_human_readable();
        let mut fields = to.serialize_struct("Instruction", 1 + usize::from(has_guard))?;
        if has_guard {
            fields.serialize_field("guard", &self.guard)?;
        }
        fields.serialize_field("op", &self.op)?;
        fields.end()
    }
}

impl Serialize for Address {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Based { base, offset } => {
                let has_offset = offset.is_some() || !to.is_human_readable();
                let mut fields = to.serialize_struct_variant("Address", 0, "based", 1 + usize::from(has_offset))?;
                fields.serialize_field("base", base)?;
                if has_offset {
                    fields.serialize_field("offset", offset)?;
                }
                fields.end()
            }
            Self::Absolute(expr) => to.serialize_newtype_variant("Address", 1, "absolute", expr),
            Self::Element(element) => to.serialize_newtype_variant("Address", 2, "element", element),
        }
    }
}

impl<const PREFIX: char, const N: usize, const RADIX: u8> Serialize for Lanes<PREFIX, N, RADIX> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl<'de, const PREFIX: char, const N: usize, const RADIX: u8> Deserialize<'de> for Lanes<PREFIX, N, RADIX> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_text(from)
    }
}

/// Reads a string and parses it.
pub fn deserialize_text<'de, T: FromStr<Err = PtxParseError>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Text<T>(PhantomData<T>);

    impl<T: FromStr<Err = PtxParseError>> Visitor<'_> for Text<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a string")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
            text.parse().map_err(|error: PtxParseError| E::custom(error.first().message()))
        }
    }

    from.deserialize_str(Text(PhantomData))
}
