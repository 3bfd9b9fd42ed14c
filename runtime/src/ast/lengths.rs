//! How an array's lengths are stored. One that JavaScript would round is a string.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const LARGEST_EXACT: u64 = (1 << 53) - 1;

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "an array's length")]
enum Length {
    Small(u64),
    Large(String),
}

pub(super) fn serialize<S: Serializer>(lengths: &[Option<u64>], to: S) -> Result<S::Ok, S::Error> {
    if !to.is_human_readable() {
        return lengths.serialize(to);
    }
    let store = |length: u64| {
        if length <= LARGEST_EXACT { Length::Small(length) } else { Length::Large(length.to_string()) }
    };
    to.collect_seq(lengths.iter().map(|length| length.map(store)))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Option<u64>>, D::Error> {
    if !from.is_human_readable() {
        return Vec::deserialize(from);
    }
    let load = |length| match length {
        Length::Small(length) => Ok(length),
        Length::Large(digits) => digits.parse().map_err(D::Error::custom),
    };
    Vec::<Option<Length>>::deserialize(from)?.into_iter().map(|length| length.map(load).transpose()).collect()
}
