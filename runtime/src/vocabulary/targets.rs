//! The versions and targets that exist.

use super::{Architecture, FeatureSet, Version};

/// The last minor version of each major one, from 1 on.
const LAST_MINORS: [u16; 9] = [5, 3, 2, 3, 1, 5, 8, 8, 5];

pub(crate) const NEWEST_VERSION: Version = Version::new(LAST_MINORS.len() as u16, LAST_MINORS[LAST_MINORS.len() - 1]);
pub(crate) const NEWEST_TARGET: Architecture =
    Architecture::new(ARCHITECTURES[ARCHITECTURES.len() - 1].0, FeatureSet::Baseline);

/// Each architecture, with the first `.version` of its plain, `f` and `a` target. 0 where there is none.
const ARCHITECTURES: &[(u16, [u16; 3])] = &[
    (10, [10, 0, 0]),
    (11, [10, 0, 0]),
    (12, [12, 0, 0]),
    (13, [12, 0, 0]),
    (20, [20, 0, 0]),
    (21, [20, 0, 0]),
    (30, [30, 0, 0]),
    (32, [40, 0, 0]),
    (35, [31, 0, 0]),
    (37, [41, 0, 0]),
    (50, [40, 0, 0]),
    (52, [41, 0, 0]),
    (53, [42, 0, 0]),
    (60, [50, 0, 0]),
    (61, [50, 0, 0]),
    (62, [50, 0, 0]),
    (70, [60, 0, 0]),
    (72, [61, 0, 0]),
    (75, [63, 0, 0]),
    (80, [70, 0, 0]),
    (86, [71, 0, 0]),
    (87, [74, 0, 0]),
    (88, [90, 0, 0]),
    (89, [78, 0, 0]),
    (90, [78, 0, 80]),
    (100, [86, 88, 86]),
    (103, [88, 88, 88]),
    (107, [94, 94, 94]),
    (110, [90, 90, 90]),
    (101, [86, 88, 86]),
    (120, [87, 88, 87]),
    (121, [88, 88, 88]),
];

const FEATURE_SETS: [FeatureSet; 3] = [FeatureSet::Baseline, FeatureSet::Family, FeatureSet::Specific];

/// Every version, from the lowest on.
pub(crate) fn versions() -> impl Iterator<Item = Version> {
    (1..).zip(LAST_MINORS).flat_map(|(major, last)| (0..=last).map(move |minor| Version::new(major, minor)))
}

/// Whether ptxas knows `version`. It looks up ten times the major plus the minor, so 8.10 passes for 9.0.
pub(crate) fn is_released(version: Version) -> bool {
    let key = |version: Version| 10 * u32::from(version.major) + u32::from(version.minor);
    versions().any(|released| key(released) == key(version))
}

/// Every target, from the lowest on.
pub(crate) fn all() -> impl Iterator<Item = Architecture> {
    let targets =
        ARCHITECTURES.iter().flat_map(|(number, _)| FEATURE_SETS.map(|features| Architecture::new(*number, features)));
    targets.filter(|target| first_version(*target).is_some())
}

/// The first `.version` that knows `target`.
pub(crate) fn first_version(target: Architecture) -> Option<Version> {
    let (_, versions) = ARCHITECTURES.iter().find(|(number, _)| *number == target.number)?;
    Some(versions[target.features as usize]).filter(|version| *version > 0).map(|it| Version::new(it / 10, it % 10))
}

/// Whether `target` meets one of these. An empty list asks for nothing.
pub(crate) fn meets_any(target: Architecture, any_of: &[Architecture]) -> bool {
    any_of.is_empty() || any_of.iter().any(|needed| target.meets(*needed))
}

/// The version whose features ptxas grants. 5.1 was the name of 6.0 before its release.
pub(crate) fn effective(version: Version) -> Version {
    if version == Version::new(5, 1) { Version::new(6, 0) } else { version }
}
