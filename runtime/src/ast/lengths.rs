//! Serde for an array's lengths and a section's offsets. A number above 2^53 - 1, which JavaScript would round, is
//! stored as a string.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Length(#[serde(with = "one")] u64);

pub(super) fn serialize<S: Serializer>(lengths: &[Option<u64>], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(lengths.iter().map(|length| length.map(Length)))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Option<u64>>, D::Error> {
    let lengths = Vec::<Option<Length>>::deserialize(from)?;
    Ok(lengths.into_iter().map(|length| length.map(|Length(length)| length)).collect())
}

/// The same encoding for a field that holds a single number.
pub(super) mod one {
    use super::{Deserialize, Deserializer, Error, Serialize, Serializer};

    const LARGEST_EXACT: u64 = (1 << 53) - 1;

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an array's length, or an offset")]
    enum Stored {
        Small(u64),
        Large(String),
    }

    pub(in crate::ast) fn serialize<S: Serializer>(number: &u64, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() && *number > LARGEST_EXACT { to.collect_str(number) } else { number.serialize(to) }
    }

    pub(in crate::ast) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        if !from.is_human_readable() {
            return u64::deserialize(from);
        }
        match Stored::deserialize(from)? {
            Stored::Small(number) => Ok(number),
            Stored::Large(digits) => digits.parse().map_err(D::Error::custom),
        }
    }
}
