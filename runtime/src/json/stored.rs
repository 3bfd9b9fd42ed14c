//! An instruction as it is stored, before it is matched with a form. Reading one allocates little.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::ast::Operand;
use crate::table::{Content, same};
use crate::text::ShortText;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stored {
    pub(super) opcode: Option<Word>,
    pub(super) form: Word,
    /// Stored only if the name of the form may be ambiguous.
    pub(super) mnemonic: Option<Word>,
    #[serde(default)]
    pub(super) modifiers: Entries<Modifier>,
    #[serde(default)]
    pub(super) operands: Entries<StoredOperand>,
}

/// A string that is usually short.
pub(super) struct Word(ShortText);

/// A modifier's spelling, or whether a flag is set.
pub(super) enum Modifier {
    Flag(bool),
    Words(Word),
}

/// An object with the key `address` or `list`, or else an [`Operand`].
pub(super) struct StoredOperand(pub(super) Content);

/// The members of an object, which are few.
pub(super) struct Entries<T>(pub(super) Vec<(Word, T)>);

impl<T> Entries<T> {
    /// The value of `key`. Of several, the last counts.
    pub(super) fn get(&self, key: &str) -> Option<&T> {
        self.0.iter().rfind(|(own, _)| same(own, key)).map(|(_, value)| value)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| &**key)
    }
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Deref for Word {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.0.as_str()
    }
}

/// Implements `Deserialize` for a type, with these methods of a visitor.
macro_rules! visited {
    ($ty:ty $(where $parameter:ident)?, $expected:literal, { $($methods:tt)+ }) => {
        impl<'de $(, $parameter: Deserialize<'de>)?> Visitor<'de> for Reader<$ty> {
            type Value = $ty;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($expected)
            }

            $($methods)+
        }

        impl<'de $(, $parameter: Deserialize<'de>)?> Deserialize<'de> for $ty {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_any(Reader::<Self>(PhantomData))
            }
        }
    };
}

struct Reader<T>(PhantomData<T>);

visited!(Word, "a string", {
    fn visit_str<E: Error>(self, text: &str) -> Result<Word, E> {
        Ok(text.into())
    }
});

visited!(Modifier, "a modifier's spelling, or true or false", {
    fn visit_bool<E: Error>(self, is_set: bool) -> Result<Modifier, E> {
        Ok(Modifier::Flag(is_set))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Modifier, E> {
        Ok(Modifier::Words(text.into()))
    }
});

visited!(Entries<T> where T, "an object", {
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<T>, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key()? {
            entries.push((key, map.next_value()?));
        }
        Ok(Entries(entries))
    }
});

visited!(StoredOperand, "an operand", {
    fn visit_str<E: Error>(self, text: &str) -> Result<StoredOperand, E> {
        Operand::deserialize(StrDeserializer::new(text)).map(|operand| StoredOperand(Content::Value(operand)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<StoredOperand, A::Error> {
        let one_key = || A::Error::custom("an operand is an object with one key");
        let key: Word = map.next_key()?.ok_or_else(one_key)?;
        let content = match &*key {
            "address" => Content::Address(map.next_value()?),
            "list" => Content::List(map.next_value()?),
            key => Content::Value(Operand::deserialize(MapAccessDeserializer::new(AfterKey { key, map: &mut map }))?),
        };
        if map.next_key::<IgnoredAny>()?.is_some() { Err(one_key()) } else { Ok(StoredOperand(content)) }
    }
});

/// The one entry of a map whose key has already been read.
struct AfterKey<'a, A> {
    key: &'a str,
    map: &'a mut A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for AfterKey<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        seed.deserialize(StrDeserializer::new(self.key)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}
