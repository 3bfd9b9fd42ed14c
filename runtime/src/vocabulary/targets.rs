//! The versions and targets that exist, for checking a module's header and for finding the lowest one.
//!
//! The built-in ones are those that ptxas knows. A pasted block or a spec adds any others that its facts name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub(crate) use ptx_instr_notation::vocabulary::meets_any;

use super::{Architecture, FeatureSet, Version};

/// ptxas assembles for linking only from this version on.
pub(crate) const FIRST_LINKING_VERSION: Version = Version::new(3, 1);

/// The last minor version of each major one, from 1 on.
const LAST_MINORS: [u16; 9] = [5, 3, 2, 3, 1, 5, 8, 8, 5];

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

/// The newest PTX version of a CUDA release from 10.0 on. The numbers of earlier releases are PTX versions too.
pub(crate) fn version_of_cuda(release: Version) -> Option<Version> {
    let version = match (release.major, release.minor) {
        (10, minor @ 0..=2) => Version::new(6, minor + 3),
        (12, minor @ 6..=9) => Version::new(8, minor - 1),
        (major @ 11..=13, minor) => Version::new(major - 4, minor),
        _ => return None,
    };
    is_released(version).then_some(version)
}

/// Whether `target` is one of the built-in targets, which are those that ptxas knows.
pub fn is_built_in_target(target: Architecture) -> bool {
    KnownHeaders::built_in().has_target(target)
}

/// The built-in targets from the lowest on, each with the first `.version` that knows it.
pub fn built_in_targets() -> impl Iterator<Item = (Architecture, Version)> {
    KnownHeaders::built_in().targets.iter().copied()
}

/// The versions and targets that a header may have.
#[derive(Clone)]
pub struct KnownHeaders {
    /// In ascending order.
    versions: Vec<Version>,
    /// In the order of [`rank`], each with the first version that knows it.
    targets: Vec<(Architecture, Version)>,
}

impl KnownHeaders {
    /// The versions and targets that ptxas knows.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<KnownHeaders> = LazyLock::new(KnownHeaders::from_tables);
        &BUILT_IN
    }

    fn from_tables() -> Self {
        let mut versions = Vec::new();
        for (major, last_minor) in (1..).zip(LAST_MINORS) {
            versions.extend((0..=last_minor).map(|minor| Version::new(major, minor)));
        }
        let mut targets = Vec::new();
        for &(number, first_versions) in ARCHITECTURES {
            for (features, first) in FEATURE_SETS.into_iter().zip(first_versions) {
                if first != 0 {
                    targets.push((Architecture::new(number, features), Version::new(first / 10, first % 10)));
                }
            }
        }
        Self { versions, targets }
    }

    /// The built-in ones, and the `new` ones.
    pub(crate) fn with(new: &NewHeaders) -> Self {
        let mut known = Self::built_in().clone();
        known.versions.extend(&new.versions);
        known.versions.sort_unstable();
        for ((number, features), first) in new.with_implied_targets() {
            // If no fact names a version with the target, every version is accepted for it.
            known.targets.push((Architecture::new(number, features), first.unwrap_or(Version::new(1, 0))));
        }
        known.targets.sort_unstable_by_key(|(target, _)| rank(*target));
        known
    }

    /// Every version, from the lowest on.
    pub(crate) fn versions(&self) -> impl Iterator<Item = Version> {
        self.versions.iter().copied()
    }

    /// Every target, from the lowest on.
    pub fn targets(&self) -> impl Iterator<Item = Architecture> {
        self.targets.iter().map(|(target, _)| *target)
    }

    /// The newest version.
    pub fn newest_version(&self) -> Version {
        *self.versions.last().expect("some are built in")
    }

    /// The newest architecture, without a suffix.
    pub(crate) fn newest_target(&self) -> Architecture {
        let (newest, _) = self.targets.last().expect("some are built in");
        Architecture::new(newest.number, FeatureSet::Baseline)
    }

    pub(crate) fn has_version(&self, version: Version) -> bool {
        self.versions.binary_search(&version).is_ok()
    }

    /// Whether a header may name `target`.
    pub fn has_target(&self, target: Architecture) -> bool {
        self.first_version(target).is_some()
    }

    /// The first `.version` that knows `target`. `None` if the target is not known.
    pub(crate) fn first_version(&self, target: Architecture) -> Option<Version> {
        let index = self.targets.binary_search_by_key(&rank(target), |(known, _)| rank(*known)).ok()?;
        Some(self.targets[index].1)
    }
}

/// Orders targets from the lowest on. `sm_101` was renamed, and comes after its new name.
fn rank(target: Architecture) -> (u16, bool, FeatureSet) {
    if target.number == 101 { (110, true, target.features) } else { (target.number, false, target.features) }
}

/// By a target's number and suffix, the lowest version that is named with it, if any is.
type FirstVersions = BTreeMap<(u16, FeatureSet), Option<Version>>;

/// The most new versions, and the most new targets. The search for the lowest header tries every pair of them.
const MAX_NEW: usize = 64;

/// The versions and targets that facts name, and that are not built in.
#[derive(Default)]
pub(crate) struct NewHeaders {
    versions: BTreeSet<Version>,
    targets: FirstVersions,
}

impl NewHeaders {
    /// Adds the version and the targets that one fact names together, as `requires(9.6, sm_130)` does.
    pub(crate) fn add(&mut self, version: Option<Version>, targets: &[Architecture]) {
        if let Some(version) = version
            && !KnownHeaders::built_in().has_version(version)
            && self.versions.len() < MAX_NEW
        {
            self.versions.insert(version);
        }
        for &target in targets {
            if self.targets.len() < MAX_NEW || self.targets.contains_key(&(target.number, target.features)) {
                add_target(&mut self.targets, target, version);
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.versions.is_empty() && self.targets.is_empty()
    }

    /// Every architecture has a plain target, and one that has an `f` target has an `a` target too.
    fn with_implied_targets(&self) -> FirstVersions {
        let mut all = FirstVersions::new();
        for (&(number, features), &first) in &self.targets {
            add_target(&mut all, Architecture::new(number, FeatureSet::Baseline), first);
            if features == FeatureSet::Family {
                add_target(&mut all, Architecture::new(number, FeatureSet::Specific), first);
            }
        }
        // A version that is named with the target itself outweighs one that is implied.
        for (&target, &first) in &self.targets {
            let implied = all.entry(target).or_default();
            *implied = first.or(*implied);
        }
        all
    }
}

fn add_target(targets: &mut FirstVersions, target: Architecture, version: Option<Version>) {
    if KnownHeaders::built_in().has_target(target) {
        return;
    }
    let first = targets.entry((target.number, target.features)).or_default();
    if let Some(version) = version
        && first.is_none_or(|first| version < first)
    {
        *first = Some(version);
    }
}

/// Whether ptxas knows `version`. It looks up ten times the major plus the minor, so 8.10 passes for 9.0.
pub(crate) fn is_released(version: Version) -> bool {
    let key = |version: Version| 10 * u32::from(version.major) + u32::from(version.minor);
    KnownHeaders::built_in().versions().any(|released| key(released) == key(version))
}

/// The version whose features ptxas grants. 5.1 was the name of 6.0 before its release.
pub(crate) fn effective(version: Version) -> Version {
    if version == Version::new(5, 1) { Version::new(6, 0) } else { version }
}
